"""Random values for the atoms, to see in floats which side questions are hopeless."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from zlib import crc32

import numpy as np
from flint import fmpq

from sipspaces.kernel.algebra import OVER_ALL_POINTS, Atom, Exponent, Poly, content
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    Formula,
    Junction,
    Relation,
    negate,
    within,
)
from sipspaces.numbers.floats import NUMPY
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.terms import OF_A_JOINT_LAW, SEALED, is_counting, linear_in, monic, relations
from sipspaces.prove.work import Price

FUNCTIONS: dict[str, Callable[..., np.ndarray | float]] = {
    **NUMPY,
    "base": lambda x: x,
    "log": lambda x: NUMPY["log"](abs(x)),  # The kernel's atom is log|a|.
    "pow": np.power,
    "e": lambda: np.e,
    "pi": lambda: np.pi,
}
COORDINATES = 3
SAMPLES = 1500


class Samples:
    """`feasible` marks the samples at which the facts clearly hold.

    Integrals and norms count as free variables; but given q, each norm is that of l^q.
    """

    def __init__(
        self, goal: Goal, facts: Iterable[Formula], q: float | None = None, count: int = SAMPLES
    ) -> None:
        self._ctx, self._meter, self._q, self._count = goal.ctx, goal.search.meter, q, count
        self._atoms: dict[Atom, np.ndarray] = {}
        self._facts, self._drawn = list(facts), list[Atom]()
        self._select()

    def crowd(self) -> None:
        """Replace the samples by ones near those that are feasible, to fill a small region."""
        if self.feasible.any():
            random = np.random.default_rng(0)
            kept = random.choice(np.flatnonzero(self.feasible), self._count)
            spread = random.choice([0.003, 0.03, 0.2], self._count)
            self._atoms = {
                atom: self._atoms[atom][kept] * np.exp(random.normal(0, spread))
                for atom in self._drawn
            }
            self._select()

    def _select(self) -> None:
        self.feasible = np.ones(self._count, dtype=bool)
        with np.errstate(all="ignore"):
            solved = [f for f in self._facts if isinstance(f, Relation) and self._solve(f)]
        zeros = {monic(f.poly) for f in solved}
        for fact in self._facts:
            met = isinstance(fact, Relation) and fact.signs & NULL and monic(fact.poly) in zeros
            self.feasible &= self.allows(fact) if met else self.holds(fact)

    def refute(self, relation: Relation) -> bool:
        """Whether the relation clearly fails somewhere where the facts hold."""
        normal = Relation(self._ctx.normal(relation.poly), relation.signs)
        return bool((self.feasible & self.holds(negate(normal))).any())

    def allows(self, formula: Formula) -> np.ndarray:
        """Where the formula does not clearly fail."""
        return ~self.holds(negate(formula))

    def holds(self, formula: Formula) -> np.ndarray:
        if isinstance(formula, Junction):
            parts = [*map(self.holds, formula.parts)] or [np.full(self._count, formula.every)]
            return np.asarray(np.all(parts, axis=0) if formula.every else np.any(parts, axis=0))
        if not isinstance(formula, Relation):
            return np.zeros(self._count, dtype=bool)
        with np.errstate(all="ignore"):
            terms = self._terms(formula.poly)
            value, noise = terms.sum(axis=0), 1e-7 * abs(terms).sum(axis=0)
            cases = [value > noise, value < -noise, noise == 0]
        return np.asarray((np.select(cases, [POSITIVE, NEGATIVE, NULL]) & formula.signs) > 0)

    def value(self, e: Exponent) -> np.ndarray | float:
        if not isinstance(e, Poly):
            return float(e)
        with np.errstate(all="ignore"):
            return np.asarray(self._terms(e).sum(axis=0))

    def _solve(self, relation: Relation) -> bool:
        """Meet an equation by choosing the value of an atom that is still free; a norm last."""
        f = relation.poly
        atoms = sorted(f.atoms, key=lambda atom: (atom.kind == "norm", repr(atom)))
        for atom in atoms if relation.signs == NULL and not self._q else ():
            slope, rest = linear_in(f, atom)
            free = atom.kind not in (*FUNCTIONS, "whole") and atom not in self._atoms
            if free and slope.terms and atom not in slope.atoms | rest.atoms:
                self._atoms[atom] = np.asarray(-self.value(rest) / self.value(slope))
                self.feasible &= self.holds(Relation(atom.poly, self._ctx.atom_signs(atom)))
                return True
        return False

    def _terms(self, f: Poly) -> np.ndarray:
        self._meter.spend(Price.SAMPLED_TERM, sum(map(len, f.terms)) * self._count / SAMPLES)
        terms = np.zeros((len(f.terms), *self._shape(bool(f.free))))
        for i, (m, c) in enumerate(f.terms.items()):
            terms[i] = float(c) if c.height_bits() < 1000 else np.nan
            for atom, odd, e in m:
                x = self._atom(atom)
                size = abs(x) ** self.value(e)
                size[size < 1e-100] = np.nan
                terms[i] *= np.where(x == 0, 0, size * np.sign(x) if odd else size)
        return terms

    def _shape(self, pointwise: bool) -> tuple[int, ...]:
        return (COORDINATES, self._count) if pointwise and self._q else (self._count,)

    def _atom(self, atom: Atom) -> np.ndarray:
        if atom not in self._atoms:
            if atom.kind in FUNCTIONS:
                value = FUNCTIONS[atom.kind](*map(self.value, atom.arguments))
            elif self._q and atom.kind in ("norm", "support"):
                value = self._in_lq(atom, self._q)
            else:
                value = np.round(self._draw(atom)) if atom.kind == "whole" else self._draw(atom)
                self._drawn += [atom] * (atom.kind != "whole")
            self._atoms[atom] = value + np.zeros(self._count)
        return self._atoms[atom]

    def _in_lq(self, atom: Atom, q: float) -> np.ndarray:
        v, *rest = (self.value(a) + np.zeros(self._shape(True)) for a in atom.arguments[:-1])
        norm = (abs(v) ** q).sum(axis=0) ** (1 / q)
        support = (np.sign(v) * abs(v / norm) ** (q - 1) * rest[1]).sum(axis=0) if rest else norm
        return np.asarray(support)

    def _draw(self, atom: Atom) -> np.ndarray:
        """Values of all sizes, between the constant bounds that are known."""
        shape = self._shape(bool(atom.free))
        random = np.random.default_rng(crc32(atom.key.encode()))
        size = np.exp(random.normal(0, random.choice([0.3, 0.8, 1.6], shape)))
        low, high = (None if end is None else float(end) for end in bounds(self._ctx, atom))
        if low is not None and high is not None:
            return np.asarray(low + (high - low) * random.beta(0.7, 0.7, shape))
        if low is not None and low >= 0:
            return np.asarray(low + size)
        if high is not None and high <= 0:
            return np.asarray(high - size)
        return np.asarray(size * random.choice([1, -1], shape))


def bounds(ctx: Context, atom: Atom) -> tuple[fmpq | None, fmpq | None]:
    """The ends of the interval that the facts of the form a * atom + b >= 0 leave."""
    ends: dict[bool, list[fmpq]] = {True: [], False: []}
    for other in (atom, *(a for a in ctx.known if a.kind == "base" and atom in a.below)):
        slope, rest = linear_in(content(other), atom)
        if slope.constant and rest.constant is not None:
            for side, signs in ((1, NONNEGATIVE), (-1, NONPOSITIVE)):
                if within(ctx.atom_signs(other), signs):
                    ends[side * slope.constant > 0].append(-rest.constant / slope.constant)
    return max(ends[True], default=None), min(ends[False], default=None)


@remembered
def samples(goal: Goal) -> Samples:
    return Samples(goal, [*goal.relations, *goal.ctx.clauses])


def is_hopeless(goal: Goal) -> bool:
    """Whether the facts can all be true, where the search knows nothing but them."""
    return is_modelled(goal) and bool(samples(goal).feasible.any())


def is_modelled(goal: Goal, more: Iterable[str] = ()) -> bool:
    """An atom that samples cannot model may obey laws that they ignore, so it rules nothing out."""
    if goal.about_functions and any(map(goal.atoms, OVER_ALL_POINTS)):
        return False
    if _hides_facts(goal) or (goal.search.claim.statement.classes and not goal.marks):
        return False
    modelled = (*(SEALED if goal.opaque else SEALED - OF_A_JOINT_LAW), *FUNCTIONS, *more)
    return all(x[0].kind in modelled for x in goal.factors)


def _hides_facts(goal: Goal) -> bool:
    """Whether there are laws of sums, or equal indices, of which samples know nothing."""
    if not goal.search.is_indexed:
        return False
    known = goal.ctx.known
    tied = any(
        a.is_indexed and is_counting(content(a)) and goal.ctx.atom_signs(a) == NULL for a in known
    )
    return tied or not goal.one_term or (goal.local and bool(goal.atoms("max")))


def fails_for_other_norms(goal: Goal) -> bool:
    """Whether the facts can be true in some smooth space, so that the p of L^p must matter."""
    ctx = goal.ctx
    equations = (Relation(a.poly - f, NULL) for a, f in ctx.equals.items())
    facts = [*goal.relations, *ctx.clauses, *equations]
    scalar = not any(r.poly.free for fact in facts for r in relations(fact))
    scalar = scalar and not _hides_facts(goal)
    return scalar and any(Samples(goal, facts, q).feasible.any() for q in (1.05, 20))
