"""A sum of a certificate as inequalities with weights, and a remainder of squares.

This is how a performance estimate is written. The rows that share an inequality or a square become
one, and all are divided by the multiplier of the goal.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from sipspaces.kernel.algebra import (
    MAP,
    OF_LETTERS,
    ONE,
    OVER_ALL_POINTS,
    SPACE,
    ZERO,
    Poly,
    Rejected,
    as_atom,
    content,
    inverse,
    product,
    term,
)
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    Signs,
    is_one_signed,
    plus,
    times,
    within,
)
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.links import Values, ascending, is_order, scaled
from sipspaces.prove.text.reasons import squares
from sipspaces.syntax.building import negative, number, square, sum_of
from sipspaces.syntax.tree import Apply, Comparison, Expr


@dataclass(frozen=True)
class Inequality:
    """`gap` is nonnegative, or 0 if `is_equation`. `source` is its rule or lemma, if it has one."""

    gap: Poly
    is_equation: bool
    source: Step | None = field(compare=False)


@dataclass
class WeightedSum:
    """The weighted `inequalities` and `remainder` add up to `proved`, and so it is nonnegative.

    `bounds` are the nonnegative factors of the weights whose signs are not plain.
    """

    checker: Checker
    plain: Context
    inequalities: dict[Inequality, Poly] = field(default_factory=dict)
    remainder: dict[Expr, Poly] = field(default_factory=dict)
    bounds: dict[Poly, None] = field(default_factory=dict)
    proved: Poly = ZERO

    @classmethod
    def of(
        cls, checker: Checker, ctx: Context, plain: Context, rows: Sequence[Sequence[Any]]
    ) -> WeightedSum:
        """`ctx` supposes that the goal fails, and must make `proved` negative. `plain` does not."""
        found, failure = cls(checker, plain), NULL
        factors = [[checker.factor(ctx, x) for x in row] for row in rows]
        signs = [reduce(times, (s for _, s in row), POSITIVE) for row in factors]
        side = POSITIVE if reduce(plus, signs) == POSITIVE else NEGATIVE
        for row, values, own in zip(rows, factors, signs, strict=True):
            direct = [checker.factor(plain, x) for x in row]
            if [f for f, _ in direct] != [f for f, _ in values]:
                raise Rejected("a term is so simple only because the goal fails")
            unit = ONE if side == POSITIVE else -ONE
            if not within(reduce(times, (s for _, s in direct), side), NONNEGATIVE):
                found.proved -= unit * product(f for f, _ in direct)
                failure = plus(failure, times(own, side))
            elif all(plain.factored(f)[0] for f, _ in direct):
                found._add(row, direct, unit)
        if failure != POSITIVE:
            raise Rejected("the sum does not prove a weak inequality")
        return found

    def _add(self, row: Sequence[Any], values: list[tuple[Poly, Signs]], unit: Poly) -> None:
        """Each factor is taken with the sign that makes it nonnegative, as their product is."""
        for n, (f, signs) in enumerate(values):
            if signs == NULL:
                source = row[n] if isinstance(row[n], dict) else None
                rest = product(g for k, (g, _) in enumerate(values) if k != n)
                self._take(Inequality(f, True, source), unit * rest)
                return
        weight, cores, facts = ONE, list[Expr](), list[Inequality]()
        for n, (x, (f, signs)) in enumerate(zip(row, values, strict=True)):
            is_square = isinstance(x, dict) and "squares" in x
            if isinstance(x, str) and row.count(x) == 2 and _has_unknowns(f):
                if x not in row[:n]:
                    k, node = self._squared(self.checker.term(self.plain, x))
                    weight, cores = weight * k, [*cores, node]
            elif is_square and _has_unknowns(f):
                cores.append(squares(self.checker, self.plain, x))
            elif isinstance(x, str) and (found := self._as_square(f)):
                k, node = self._squared(found[1])
                weight, cores = weight * k * found[0], [*cores, node]
            elif not is_one_signed(signs):
                raise Rejected("a factor has no sign")
            else:
                f = -f if within(signs, NONPOSITIVE) else f
                odd = [y for y in self.plain.factored(f)[1] if y[1]]
                is_plain = is_square or not odd or is_one_signed(self.plain.termwise(f))
                is_plain &= not any(y[0].kind in OF_LETTERS for y in odd)
                if (isinstance(x, dict) and not is_square) or (_has_unknowns(f) and not is_plain):
                    facts.append(Inequality(f, False, x if isinstance(x, dict) else None))
                else:
                    weight *= f
                    self.bounds |= {} if is_plain else {f: None}
        if len(facts) + len(cores) > 1:
            raise Rejected("a row is a product of inequalities")
        if facts:
            self._take(facts[0], weight)
        else:
            core = cores[0] if cores else number(1)
            self.remainder[core] = self.remainder.get(core, ZERO) + weight

    def _take(self, fact: Inequality, weight: Poly) -> None:
        self.inequalities[fact] = self.inequalities.get(fact, ZERO) + weight

    def _as_square(self, f: Poly) -> tuple[Poly, Poly] | None:
        """A weight and the number of which it has the square, if f is that multiplied out."""
        if len(f.terms) < 3 or any(SPACE in a.free for a in f.atoms) or not _has_unknowns(f):
            return None
        c, m = self.plain.factored(f)
        own = [x for x in m if _has_unknowns(x[0].poly)]
        if [x[1:] for x in own] != [(0, 2)]:
            return None
        weight = term(tuple(x for x in m if x not in own), c)
        return (weight, content(own[0][0])) if self.plain.signs(weight) == POSITIVE else None

    def _squared(self, f: Poly) -> tuple[Poly, Expr]:
        """The square of a number or a norm, with the factor that it has in common apart."""
        atom = as_atom(f)
        is_norm = atom is not None and atom.kind == "length"
        c, m = self.plain.factored(atom.arguments[0] if atom and is_norm else f)
        own = tuple(x for x in m if _has_unknowns(x[0].poly))
        scalar, v = term(tuple(x for x in m if x not in own), c), self.plain.normal(term(own))
        display = Display(self.plain)
        forms = [display.shortest(u) for u in (v, -v)]
        if MAP not in v.free:
            grouped = min((_grouped(display, u) for u in (v, -v)), key=length)
            forms = [grouped, *(u for u in forms if 3 * length(u) < 2 * length(grouped))]
        inner = min(forms, key=length)
        return self.plain.normal(scalar**2), square(Apply("norm", (inner,)) if is_norm else inner)

    def matching(self, goals: Sequence[Comparison]) -> tuple[Expr, Expr, Poly] | None:
        """The sides of a goal or their squares, and the positive multiple of `proved` between."""
        value = Values(self.plain)
        for small, big in _forms(value, goals):
            gap = value(big) - value(small)
            k = value.ratio(self.plain.normal(self.proved), gap) if gap.terms else None
            if k and not _has_unknowns(k) and self.plain.signs(k) == POSITIVE:
                return small, big, self.plain.normal(inverse(k))
        return None

    def written(self, weight: Poly) -> Expr:
        """A weight as a product, which shows its sign."""
        return Display(self.plain).product(self.plain.normal(weight))

    def terms(self, scale: Poly) -> list[Expr]:
        """Those of the remainder."""
        return [scaled(self.written(w * scale), core) for core, w in self.remainder.items()]


def _grouped(display: Display, v: Poly) -> Expr:
    """A combination of points and gradients, with L*(x - z) for L*x - L*z."""
    coefficients = defaultdict[Poly, Poly](lambda: ZERO)
    for m, c in v.terms.items():
        own = tuple(x for x in m if _has_unknowns(x[0].poly))
        coefficients[term(own)] += term(tuple(x for x in m if x not in own), c)
    groups = defaultdict[Poly, Poly](lambda: ZERO)
    for u, k in coefficients.items():
        sign = -1 if -k in groups or max(k.terms.values()) < 0 else 1
        groups[k * sign] += u * sign
    parts = []
    for k, u in groups.items():
        sign = 1 if max(u.terms.values()) > 0 else -1
        parts.append((sign, scaled(display.shortest(k), display.expanded(u * sign))))
    return sum_of([u if s > 0 else negative(u) for s, u in sorted(parts, key=lambda u: -u[0])])


def _forms(value: Values, goals: Sequence[Comparison]) -> Iterator[tuple[Expr, Expr]]:
    for small, big, signs in map(ascending, filter(is_order, goals)):
        if signs == NONNEGATIVE:
            yield small, big
            if value.are(NONNEGATIVE, small, big):
                yield square(small), square(big)
            yield from _solved_for_a_norm(value, value(big) - value(small))


def _solved_for_a_norm(value: Values, gap: Poly) -> Iterator[tuple[Expr, Expr]]:
    """The squares of a norm and its bound, where a nonnegative gap says that it has that bound."""
    for m, c in gap.terms.items():
        if c == -1 and (atom := as_atom(term(m))) and atom.kind == "length":
            sides = [Display(value.ctx).shortest(f) for f in (atom.poly, gap + atom.poly)]
            if value.are(NONNEGATIVE, *sides):
                yield square(sides[0]), square(sides[1])


def _has_unknowns(f: Poly) -> bool:
    """Whether the term is more than a function of the claim's numbers."""
    return any(a.kind in (*OF_LETTERS, *OVER_ALL_POINTS) or SPACE in a.free for a in f.atoms)
