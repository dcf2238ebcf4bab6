"""Find a contradiction on the Gram matrix of a goal's points and gradients.

This is the dual of Drori and Teboulle's performance estimation problem, with symbols for the
parameters. The facts are linear in the function values and the inner products. Each is multiplied
by a polynomial in the parameters, and what is left must be a sum of squared norms. A multiplier is
a sum of squares times a product of the parameters' own inequalities.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Any

from flint import fmpq

from sipspaces.kernel.algebra import (
    MAP,
    ONE,
    SPACE,
    Atom,
    Factor,
    Monomial,
    Poly,
    apply,
    as_atom,
    power,
    product,
    term,
    total,
)
from sipspaces.kernel.logic import NONNEGATIVE, NONZERO, NULL, POSITIVE, within
from sipspaces.prove.closing.monomials import monomials, scalars
from sipspaces.prove.closing.products import STRICT, as_proof
from sipspaces.prove.fact import Fact, multiplied
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.maps.gram import as_squares
from sipspaces.prove.maps.scalings import Grade, Scalings
from sipspaces.prove.terms import degree
from sipspaces.prove.work import Price
from sipspaces.solvers import Matrix, echelon, solve_semidefinite

MAX_ITEMS, MAX_MONOMIALS, MAX_PRODUCTS = 36, 60, 60
MAX_WEIGHT = 4  # inequalities between the parameters in one product
PRUNING_WORK = 500
TRUTH = Fact(ONE, POSITIVE, ())
QUADRATIC = ("inner", "pairing", "functional", "value", "infimum")


@dataclass(frozen=True, eq=False)
class Block:
    """fact * weight * (a sum of squares of combinations of the items).

    The items may be vectors. One item of a `strict` block, or of an equation's, is not squared.
    """

    fact: Fact
    weight: tuple[Fact, ...]
    items: tuple[Poly, ...]
    strict: bool = False

    @property
    def is_linear(self) -> bool:
        return self.strict or self.fact.signs == NULL


class Estimation:
    """`lines` are the numbers that play the part of vectors, as points and slopes on R do."""

    def __init__(self, goal: Goal, facts: Sequence[Fact], lines: frozenset[Atom]) -> None:
        self.goal, self.ctx, self.lines = goal, goal.ctx, lines
        self._split, self._grade = cache(self._parts), cache(self._first_grade)
        facts = [f for f in facts if f.signs != NONZERO and f.poly.terms]
        main = [f for f in facts if any(self._split(m)[1] for m in f.poly.terms)]
        self.bounds = [f for f in facts if f not in main]
        self.numbers = self._numbers(main)
        self.facts = [g for f in main for g in self._of_second_degree(f, main)]
        coefficients = (term(self._split(m)[0]) for f in facts for m in f.poly.terms)
        letters = scalars([Fact(f, NULL, ()) for f in coefficients])
        self.words = self._words()
        self.scalings = Scalings([*(f.poly for f in (*self.facts, *self.bounds)), *self.words])
        self.units = self._units(letters)
        self.letters = [x for x in letters if term((x,)) not in self.units]
        signed = (term((x,), side) for x in self.letters for side in (1, -1))
        own = (Fact(f, self.ctx.signs(f), (f,)) for f in signed)
        self.generators = [f for f in (*own, *self.bounds) if f.signs in (POSITIVE, NONNEGATIVE)]

    @property
    def least_degree(self) -> int:
        return max((self._degree(f.poly) for f in self.facts), default=0)

    def attempt(self, top: int, work: float) -> Proof | None:
        """A sum whose terms have a degree of at most `top` in the parameters."""
        blocks = list(self._blocks(top)) if self.facts else []
        if not any(block.strict for block in blocks) or _cost(blocks) > 4 * work:
            return None
        if max(len(block.items) for block in blocks) > MAX_ITEMS:
            return None
        self.goal.search.tried["the Gram matrix of the points and gradients"] = None
        matrices = {block: self._matrix(block) for block in blocks}
        if (solution := self._solved(matrices, work)) is None:
            return None
        solution = self._pruned(matrices, solution, work)
        proof = as_proof(u for block, q in solution.items() for u in self._terms(block, q))
        return proof if self.goal.search.draft.checks(self.ctx, proof) else None

    def _solved(self, matrices: dict[Block, Any], work: float) -> dict[Block, Matrix] | None:
        meter = self.goal.search.meter
        free = [block for block in matrices if block.fact.signs == NULL]
        cones = [block for block in matrices if block.fact.signs != NULL]
        meter.spend(Price.SEMIDEFINITE_PROGRAM)
        meter.spend(Price.SOLVER_STEP, min(work, _cost(cones)))
        meter.spend(
            Price.PROGRAM_TERM, sum(len(u) for q in matrices.values() for r in q for u in r)
        )
        columns = [matrices[block][0][0] for block in free]
        found = solve_semidefinite([matrices[b] for b in cones], columns, {STRICT: fmpq(1)}, work)
        if found is None:
            return None
        equations = {block: [[w]] for block, w in zip(free, found[1], strict=True) if w}
        return {cones[k]: q for k, q in sorted(found[0].items())} | equations

    def _pruned(
        self, matrices: dict[Block, Any], solution: dict[Block, Matrix], work: float
    ) -> dict[Block, Matrix]:
        """The solver uses all that it may, so facts and weights are left out while it succeeds."""
        meter = self.goal.search.meter
        until, tried = meter.work + PRUNING_WORK, set[object]()
        while meter.work < until:
            sizes: defaultdict[object, fmpq] = defaultdict(fmpq)
            for block, q in solution.items():
                key = block.fact if block.fact is not TRUTH else block
                sizes[key] += sum(abs(row[k]) for k, row in enumerate(q))
            if not (untried := [key for key in sizes if key not in tried]):
                break
            tried.add(least := min(untried, key=lambda key: (isinstance(key, Block), sizes[key])))
            kept = {b: matrices[b] for b in solution if least not in (b, b.fact)}
            solution = self._solved(kept, work) or solution
        return solution

    def _parts(self, m: Monomial) -> tuple[Monomial, Monomial]:
        """The parameters of a monomial, and its unknowns."""
        own = tuple(x for x in m if self._size((x,)) or SPACE in x[0].free)
        return tuple(x for x in m if x not in own), own

    def _size(self, m: Monomial) -> float:
        """The degree in the vectors, where a value of a function counts as an inner product."""
        sizes = (
            (2 * (a.kind in QUADRATIC) + (a.kind == "length" or a in self.lines), e)
            for a, _, e in m
        )
        return sum(size * (1 if isinstance(e, Poly) else float(e)) for size, e in sizes if size)

    def _degree(self, f: Poly) -> int:
        own = (tuple(x for x in self._split(m)[0] if x[0].poly not in self.units) for m in f.terms)
        return round(max(map(degree, own), default=0))

    def _numbers(self, facts: list[Fact]) -> list[Poly]:
        """The norms that the Gram matrix does not account for, the `lines`, and perhaps 1."""
        factors = (x for f in facts for m in f.poly.terms for x in m)
        is_hilbert = self.ctx.measure.exponent == ONE * 2
        norms = (a for a, _, e in factors if a.kind == "length" and (e != 2 or not is_hilbert))
        found = [atom.poly for atom in dict.fromkeys([*norms, *sorted(self.lines, key=repr)])]
        has_odd = any(self._size(m) == 1 for f in facts for m in f.poly.terms)
        return found + [ONE] * has_odd

    def _of_second_degree(self, f: Fact, others: list[Fact]) -> Iterator[Fact]:
        """The fact, and if it is linear in the norms, its products with them and with its like."""

        def is_linear(g: Fact) -> bool:
            return all(self._size(m) <= 1 for m in g.poly.terms)

        yield f
        if is_linear(f):
            own = [Fact(u, self.ctx.signs(u), (u,)) for u in self.numbers if u != ONE]
            own = [g for g in own if f.signs == NULL or within(g.signs, NONNEGATIVE)]
            own += filter(is_linear, others[: others.index(f)])
            yield from (multiplied(self.ctx, [f, g]) for g in own[:MAX_PRODUCTS])

    def _words(self) -> list[Poly]:
        """A basis of the vectors that matter. It has x - z where only that difference does."""
        rows: defaultdict[object, dict[Poly, fmpq]] = defaultdict(dict)
        for n, f in enumerate(self.facts):
            for m, c in f.poly.terms.items():
                fixed, own = self._split(m)
                if (pair := self._as_inner_product(own)) is not None:
                    for u, v in (pair, pair[::-1]):
                        rows[n, fixed, u][v] = rows[n, fixed, u].get(v, 0) + c
        basis = sorted(
            {v for row in rows.values() for v in row}, key=lambda v: (-len(repr(v)), repr(v))
        )
        reduced, pivots = echelon(
            [{k: row[v] for k, row in rows.items() if v in row} for v in basis]
        )
        return [total(v * reduced[i, j] for j, v in enumerate(basis)) for i in range(len(pivots))]

    def _as_inner_product(self, m: Monomial) -> tuple[Poly, Poly] | None:
        if len(m) == 1 and self.ctx.measure.exponent == ONE * 2 and MAP not in m[0][0].free:
            atom, _, e = m[0]
            if (atom.kind, e) in (("inner", 1), ("length", 2)):
                return atom.arguments[0], atom.arguments[-1]
        return None

    def _units(self, letters: list[Factor]) -> list[Poly]:
        """Positive parameters that could be scaled to 1. Their powers only balance the terms."""
        own = [term((x,)) for x in letters if as_atom(term((x,)))]
        own = [f for f in own if self.ctx.signs(f) == POSITIVE]
        constants = [c for atom in self.ctx.known if atom.kind == "smooth" for c in atom.arguments]
        own.sort(key=lambda f: f not in constants)
        return [own[k] for k in echelon([_as_column(self._grade(f)) for f in own])[1]]

    def _first_grade(self, f: Poly) -> Grade:
        return self.scalings.grade(f)

    def _balanced(self, f: Poly, times: int, lacking: Grade) -> Poly | None:
        """f times whole powers of the units, such that so many copies have the grade."""
        gap = tuple(a - times * b for a, b in zip(lacking, self._grade(f), strict=True))
        key = (Estimation, self, gap, times)
        if key not in self.goal.memory:
            columns = [_as_column(self._grade(u)) for u in self.units]
            reduced, pivots = echelon([*columns, _as_column(gap)])
            es = [reduced[k, len(columns)] / times for k in range(len(columns))]
            fits = len(pivots) == len(columns) and all(e.q == 1 for e in es)
            powers = (power(u, int(e) % 2, e) for u, e in zip(self.units, es, strict=True) if e)
            self.goal.memory[key] = product(powers) if fits else None
        scale: Poly | None = self.goal.memory[key]
        return scale and f * scale

    def _blocks(self, top: int) -> Iterator[Block]:
        wanted = self._grade(self.facts[0].poly)
        every = [term(m) for m in monomials(self.ctx, self.letters, top, MAX_MONOMIALS)]
        positive = [f for f in self.generators if f.signs == POSITIVE]
        units = [Fact(u, POSITIVE, (u,)) for u in self.units]
        equations = [f for f in self.bounds if f.signs == NULL]
        own = [u for f in self.facts for m in f.poly.terms if (u := term(self._split(m)[1])) != ONE]
        for f in (*self.facts, *equations, *self._products_of_norms(), TRUTH):
            if (room := top - self._degree(f.poly)) < 0:
                continue
            lacking = self._less(wanted, [f])
            if f.signs == NULL:
                others = dict.fromkeys([ONE, *own * (f in equations)])
                found = (
                    self._balanced(m * u, 1, lacking)
                    for m in self._up_to(every, room)
                    for u in others
                )
                yield from (Block(f, (), (u,)) for u in found if u)
                continue
            for weight in (
                self._products(positive, room, combinations_with_replacement)
                if f.signs == POSITIVE
                else ()
            ):
                if scale := self._balanced(ONE, 1, self._less(lacking, weight)):
                    yield Block(f, weight, (scale,), strict=True)
            for weight in self._products(self.generators, room, combinations):
                low = self._up_to(every, (room - sum(self._degree(g.poly) for g in weight)) // 2)
                for more in (c for n in range(len(units) + 1) for c in combinations(units, n)):
                    rest = self._less(lacking, (*weight, *more))
                    for words in (self.words, self.numbers or [ONE]) if f is TRUTH else ([ONE],):
                        items = (self._balanced(m * w, 2, rest) for m in low for w in words)
                        if kept := tuple(filter(None, items)):
                            yield Block(f, (*weight, *more), kept)

    def _products_of_norms(self) -> Iterator[Fact]:
        """Those that occur are nonnegative. So is a norm, and its square is one of the vectors."""
        own = {self._split(m)[1]: None for f in self.facts for m in f.poly.terms}
        for f in (term(m) for m in own if m):
            if within(self.ctx.termwise(f), NONNEGATIVE) and not self._as_inner_product(
                next(iter(f.terms))
            ):
                yield Fact(f, NONNEGATIVE, (f,))

    def _less(self, grade: Grade, facts: Sequence[Fact]) -> Grade:
        grades = [self._grade(f.poly) for f in facts]
        return tuple(a - sum(own) for a, *own in zip(grade, *grades, strict=True))

    def _up_to(self, polys: list[Poly], top: int) -> list[Poly]:
        return [f for f in polys if self._degree(f) <= top]

    def _products(self, facts: list[Fact], top: int, choose: Any) -> Iterator[tuple[Fact, ...]]:
        chosen = (c for n in range(min(top, MAX_WEIGHT) + 1) for c in choose(facts, n))
        return (c for c in chosen if sum(self._degree(f.poly) for f in c) <= top)

    def _matrix(self, block: Block) -> list[list[dict[Any, fmpq]]]:
        ctx, fixed = self.ctx, product(f.poly for f in (block.fact, *block.weight))

        def entry(a: Poly, b: Poly) -> dict[Any, fmpq]:
            both = a if block.is_linear else apply("inner", a, b) if SPACE in a.free else a * b
            terms: dict[Any, fmpq] = dict(ctx.normal(fixed * ctx.normal(both)).terms.items())
            self.goal.search.meter.spend(Price.MODELLED_TERM, len(terms))
            return terms | ({STRICT: fmpq(1)} if block.strict else {})

        return [[entry(a, b) for b in block.items[: i + 1]] for i, a in enumerate(block.items)]

    def _terms(self, block: Block, q: Matrix) -> Iterator[tuple[Sequence[Fact], list[Any]]]:
        facts = [*block.weight, block.fact]
        cited = [x for f in facts for x in f.factors]
        if block.is_linear:
            yield facts, [block.items[0] * q[0][0], *cited]
        for c, v in () if block.is_linear else as_squares(q, block.items):
            if SPACE in v.free:
                yield facts, [ONE * c, *cited, *[apply("length", v)] * 2]
            elif len(v.terms) == 1:
                yield facts, [v * v * c, *cited]
            else:
                yield facts, [ONE * c, *cited, {"squares": [[v]], "gram": [[fmpq(1)]]}]


def _as_column(grade: Grade) -> dict[int, fmpq]:
    return {k: fmpq(x) for k, x in enumerate(grade)}


def _cost(blocks: list[Block]) -> float:
    return sum((len(b.items) * (len(b.items) + 1) / 2) ** 2 for b in blocks)
