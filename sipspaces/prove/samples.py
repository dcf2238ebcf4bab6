"""Random values for the atoms, to see in floats which side questions are hopeless."""

from __future__ import annotations

from collections.abc import Iterable
from zlib import crc32

import numpy as np
from scipy import special

from sipspaces.kernel.algebra import Atom, Exponent, Poly, lift
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NEGATIVE,
    NULL,
    POSITIVE,
    Formula,
    Junction,
    Relation,
    negate,
)
from sipspaces.prove.node import Node, remembered
from sipspaces.prove.terms import relations

COUNT = 1500
FUNCTIONS = {
    "base": lambda x: x,
    "log": lambda x: np.log(abs(x)),
    "asin": np.arcsin,
    "erf": special.erf,
    "Gamma": special.gamma,
    "pow": np.power,
    "e": lambda: np.full(COUNT, np.e),
    "pi": lambda: np.full(COUNT, np.pi),
}


class Samples:
    """`feasible` marks the samples at which the facts clearly hold.

    Integrals and norms count as free variables; but given q, each norm is that of l^q.
    """

    def __init__(self, ctx: Context, facts: Iterable[Formula], q: float | None = None) -> None:
        self._ctx, self._q, self._atoms = ctx, q, dict[Atom, np.ndarray]()
        self.feasible = np.ones(COUNT, dtype=bool)
        for fact in facts:
            self.feasible &= self.holds(fact)

    def refute(self, relation: Relation) -> bool:
        """Whether the relation clearly fails somewhere where the facts hold."""
        normal = Relation(self._ctx.normal(relation.poly), relation.signs)
        return bool((self.feasible & self.holds(negate(normal))).any())

    def holds(self, formula: Formula) -> np.ndarray:
        if isinstance(formula, Junction):
            parts = [self.holds(part) for part in formula.parts] or [np.full(COUNT, formula.every)]
            return np.asarray(np.all(parts, axis=0) if formula.every else np.any(parts, axis=0))
        if not isinstance(formula, Relation):
            return np.zeros(COUNT, dtype=bool)
        with np.errstate(all="ignore"):
            terms = self._terms(formula.poly)
            value, noise = terms.sum(axis=0), 1e-7 * abs(terms).sum(axis=0)
            sign = np.select(
                [value > noise, value < -noise, noise == 0], [POSITIVE, NEGATIVE, NULL]
            )
        return np.asarray((sign & formula.signs) > 0)

    def _terms(self, f: Poly) -> np.ndarray:
        terms = np.zeros((len(f.terms), *self._shape(f.pointwise)))
        for i, (m, c) in enumerate(f.terms.items()):
            terms[i] = float(c) if c.height_bits() < 1000 else np.nan
            for atom, odd, e in m:
                x = self._atom(atom)
                size = abs(x) ** self._value(e)
                terms[i] *= np.where(
                    x == 0, 0, np.where(size < 1e-100, np.nan, size * np.sign(x) ** odd)
                )
        return terms

    def _value(self, e: Exponent) -> np.ndarray | float:
        return np.asarray(self._terms(lift(e)).sum(axis=0)) if isinstance(e, Poly) else float(e)

    def _shape(self, pointwise: bool) -> tuple[int, ...]:
        return (3, COUNT) if pointwise and self._q else (COUNT,)

    def _atom(self, atom: Atom) -> np.ndarray:
        if atom not in self._atoms:
            if atom.kind in FUNCTIONS:
                value = FUNCTIONS[atom.kind](*map(self._value, atom.arguments))  # type: ignore[operator]
            elif self._q and atom.kind in ("norm", "support"):
                v, *rest = (
                    self._value(a) + np.zeros(self._shape(True)) for a in atom.arguments[:-1]
                )
                value = (abs(v) ** self._q).sum(axis=0) ** (1 / self._q)
                if rest:
                    value = (np.sign(v) * abs(v / value) ** (self._q - 1) * rest[1]).sum(axis=0)
            else:
                shape = self._shape(atom.pointwise)
                random = np.random.default_rng(crc32(atom.key.encode()))
                value = np.exp(random.normal(0, random.choice([0.3, 0.8, 1.6], shape)))
                signs = self._ctx.atom_signs(atom)
                sides = [s for s, bit in ((1, POSITIVE), (-1, NEGATIVE)) if signs & bit] or [0]
                value *= random.choice(sides, shape)
            self._atoms[atom] = value
        return self._atoms[atom]


@remembered
def samples(node: Node) -> Samples:
    return Samples(node.ctx, [*node.relations, *node.ctx.clauses])


def is_hopeless(node: Node) -> bool:
    """Whether the facts can all be true, where the search knows nothing but them."""
    opaque = any(node.atoms(kind) for kind in ("integral", "norm", "support"))
    return (node.local or not opaque) and bool(samples(node).feasible.any())


def fails_for_other_norms(node: Node) -> bool:
    """Whether the facts can be true in some smooth space, so that the p of L^p must matter."""
    ctx = node.ctx
    facts = [
        *node.relations,
        *ctx.clauses,
        *(Relation(a.poly - f, NULL) for a, f in ctx.equals.items()),
    ]
    scalar = not any(r.poly.pointwise for fact in facts for r in relations(fact))
    return scalar and any(Samples(ctx, facts, q).feasible.any() for q in (1.05, 20))
