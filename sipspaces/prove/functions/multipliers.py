"""The polynomials in the parameters by which a fact may be multiplied.

Each is a sum of squares times a product of the parameters' own inequalities, as in Schmüdgen's
theorem. Only terms with the homogeneity of the first fact are kept.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement

from flint import fmpq

from sipspaces.kernel.algebra import ONE, Poly, as_atom, power, product, term
from sipspaces.kernel.logic import NONNEGATIVE, NULL, POSITIVE
from sipspaces.prove.closing.monomials import monomials, scalars
from sipspaces.prove.fact import Fact
from sipspaces.prove.functions.unknowns import Unknowns
from sipspaces.prove.maps.scalings import Grade, Scalings
from sipspaces.prove.terms import degree
from sipspaces.solvers import echelon

MAX_MONOMIALS = 60
MAX_WEIGHT = 4  # inequalities between the parameters in one product
TRUTH = Fact(ONE, POSITIVE, ())
Choice = Callable[[list[Fact], int], Iterable[tuple[Fact, ...]]]


@dataclass(frozen=True, eq=False)
class Block:
    """fact * weight * (a sum of squares of combinations of the items).

    The items may be vectors. The one item of a `strict` block, or of an equation's, is not squared.
    """

    fact: Fact
    weight: tuple[Fact, ...]
    items: tuple[Poly, ...]
    strict: bool = False

    @property
    def is_linear(self) -> bool:
        return self.strict or self.fact.signs == NULL


class Multipliers:
    def __init__(self, unknowns: Unknowns) -> None:
        self._of, ctx, facts = unknowns, unknowns.ctx, [*unknowns.facts, *unknowns.bounds]
        self._grade = cache(Scalings([*(f.poly for f in facts), *unknowns.vectors]).grade)
        self._scale = cache(self._power_of_units)
        coefficients = (term(unknowns.split(m)[0]) for f in facts for m in f.poly.terms)
        letters = scalars([Fact(f, NULL, ()) for f in coefficients])
        self.units = self._units([term((x,)) for x in letters])
        """Positive parameters that could be scaled to 1. Their powers only balance the terms."""
        self._letters = [x for x in letters if term((x,)) not in self.units]
        signed = (term((x,), side) for x in self._letters for side in (1, -1))
        known = (*(Fact(f, ctx.signs(f), (f,)) for f in signed), *unknowns.bounds)
        self._inequalities = [f for f in known if f.signs in (POSITIVE, NONNEGATIVE)]

    def degree(self, f: Poly) -> int:
        """In the parameters that are no units."""
        own = (self._of.split(m)[0] for m in f.terms)
        counted = (tuple(x for x in m if x[0].poly not in self.units) for m in own)
        return round(max(map(degree, counted), default=0))

    def blocks(self, top: int) -> Iterator[Block]:
        """Those whose terms have at most this degree."""
        every = [term(m) for m in monomials(self._of.ctx, self._letters, top, MAX_MONOMIALS)]
        equations = [f for f in self._of.bounds if f.signs == NULL]
        for f in (*self._of.facts, *equations, *self._of.signs(), TRUTH):
            room = top - self.degree(f.poly)
            lacking = self._less(self._grade(self._of.facts[0].poly), [f])
            if f.signs == NULL:
                others = dict.fromkeys([(), *self._of.monomials * (f in equations)])
                items = [m * term(u) for m in self._up_to(every, room) for u in others]
                yield from (Block(f, (), (u,)) for u in self._balanced(items, 1, lacking))
            else:
                yield from self._strict(f, room, lacking) if f.signs == POSITIVE else ()
                yield from self._squares(f, room, lacking, every)

    def _strict(self, f: Fact, room: int, lacking: Grade) -> Iterator[Block]:
        positive = [g for g in self._inequalities if g.signs == POSITIVE]
        for weight in self._products(positive, room, combinations_with_replacement):
            if scale := self._balanced([ONE], 1, self._less(lacking, weight)):
                yield Block(f, weight, scale, strict=True)

    def _squares(self, f: Fact, room: int, lacking: Grade, every: list[Poly]) -> Iterator[Block]:
        units = [Fact(u, POSITIVE, (u,)) for u in self.units]
        parities = [c for n in range(len(units) + 1) for c in combinations(units, n)]
        kinds = (self._of.vectors, self._of.numbers or [ONE]) if f is TRUTH else ([ONE],)
        for own in self._products(self._inequalities, room, combinations):
            low = self._up_to(every, (room - sum(self.degree(g.poly) for g in own)) // 2)
            for weight, words in (((*own, *more), words) for more in parities for words in kinds):
                items = [m * w for m in low for w in words]
                if kept := self._balanced(items, 2, self._less(lacking, weight)):
                    yield Block(f, weight, kept)

    def _units(self, letters: list[Poly]) -> list[Poly]:
        """A constant of smoothness is preferred, so that a step size counts as h L."""
        ctx = self._of.ctx
        constants = [c for atom in ctx.known if atom.kind == "smooth" for c in atom.arguments]
        own = [f for f in letters if as_atom(f) and ctx.signs(f) == POSITIVE]
        own.sort(key=lambda f: f not in constants)
        return [own[k] for k in echelon([_as_column(self._grade(f)) for f in own])[1]]

    def _balanced(self, items: list[Poly], times: int, wanted: Grade) -> tuple[Poly, ...]:
        """Each item times whole powers of the units, such that so many copies have the grade."""
        gaps = (self._less(wanted, [Fact(f, NULL, ())] * times) for f in items)
        scales = (self._scale(gap, times) for gap in gaps)
        return tuple(f * scale for f, scale in zip(items, scales, strict=True) if scale)

    def _power_of_units(self, grade: Grade, times: int) -> Poly | None:
        columns = [_as_column(self._grade(u)) for u in self.units]
        reduced, pivots = echelon([*columns, _as_column(grade)])
        exponents = [reduced[k, len(columns)] / times for k in range(len(columns))]
        if len(pivots) > len(columns) or any(e.q > 1 for e in exponents):
            return None
        return product(
            power(u, int(e) % 2, e) for u, e in zip(self.units, exponents, strict=True) if e
        )

    def _less(self, grade: Grade, facts: Sequence[Fact]) -> Grade:
        grades = [self._grade(f.poly) for f in facts]
        return tuple(a - sum(own) for a, *own in zip(grade, *grades, strict=True))

    def _up_to(self, polys: list[Poly], top: int) -> list[Poly]:
        return [f for f in polys if self.degree(f) <= top]

    def _products(self, facts: list[Fact], top: int, choose: Choice) -> Iterator[tuple[Fact, ...]]:
        chosen = (c for n in range(min(top, MAX_WEIGHT) + 1) for c in choose(facts, n))
        return (c for c in chosen if sum(self.degree(f.poly) for f in c) <= top)


def _as_column(grade: Grade) -> dict[int, fmpq]:
    return {k: fmpq(x) for k, x in enumerate(grade)}
