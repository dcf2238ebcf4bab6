"""A sum about maps as one identity, whose squares and forms are not multiplied out.

The side of the identity that the goal speaks of stands on the left. Terms that are 0 are left out,
and the equations that make them so are the reason for the identity.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from sipspaces.kernel.algebra import (
    ONE,
    Monomial,
    Poly,
    Rejected,
    as_atom,
    is_polynomial,
    product,
    term,
    total,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    Relation,
    Signs,
    is_one_signed,
    plus,
    times,
    within,
)
from sipspaces.kernel.opaque.vectors import square as square_of_sum
from sipspaces.prove.notation import SYMBOLS
from sipspaces.prove.terms import factors
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.grounds import together
from sipspaces.prove.text.links import (
    Link,
    Values,
    ascending,
    comparisons,
    difference,
    is_order,
    scaled,
    tidied,
)
from sipspaces.prove.text.map_facts import as_written, multiple_of, saying
from sipspaces.prove.text.naming import Part, listed
from sipspaces.prove.text.ranges import RangeBlock
from sipspaces.prove.text.reasons import cited, squares
from sipspaces.syntax.building import compared, negative, number, product_of, sum_of
from sipspaces.syntax.tree import Apply, Comparison, Expr

Reason = tuple[Part, ...]
MAX_ADDED = 100  # characters of a sum of inequalities that is written out and not only described
MAX_RESTATED = 60  # characters of a goal for whose sake an identity is divided by a number


@dataclass(frozen=True)
class Piece:
    """A factor with its signs, and those that it has unless the goal is supposed to fail."""

    value: Poly
    signs: Signs
    plain: Signs
    node: Expr
    reasons: tuple[Reason, ...] = ()
    fact: Step | None = None  # that is to be stated on a line of its own

    @property
    def is_doubtful(self) -> bool:
        return not within(self.plain, self.signs | NULL)


@dataclass(frozen=True)
class Summand:
    scale: Poly
    pieces: tuple[Piece, ...]
    signs: Signs
    plain: Signs

    @property
    def value(self) -> Poly:
        return self.scale * product(piece.value for piece in self.pieces)

    @property
    def doubt(self) -> int:
        """2 if its sign rests on the failure of the goal, and 1 if only that it is not 0 does."""
        return (not within(self.plain, self.signs)) + (not within(self.plain, self.signs | NULL))


@dataclass
class IdentityBlock(RangeBlock):
    """`equations` has terms that are known to be 0, as they are written, with their reasons."""

    equations: tuple[tuple[Expr, Reason], ...] = ()

    def _sum(self, terms: list[list[Any]]) -> None:
        if not self.ctx.measure.exponent or self.ctx.measure.is_joint_law:
            super()._sum(terms)
            return
        try:
            rows = [*map(self._as_squares, _merged([self._summand(row) for row in terms]))]
        except Rejected:
            if self.plain is self.ctx:
                super()._sum(terms)
                return
            self.goal.denied, self.plain = True, self.ctx
            self._sum(terms)
            return
        pivot = max(rows, key=lambda u: (u.doubt, u.signs != NULL, not u.signs & NULL))
        if not self._say_identity(pivot, [row for row in rows if row is not pivot]):
            super()._sum(terms)

    def _summand(self, row: Sequence[Any]) -> Summand:
        scale, pieces, signs, plain = ONE, list[Piece](), POSITIVE, POSITIVE
        for factor in row:
            f, own = self.checker.factor(self.ctx, factor)
            g, direct = self.checker.factor(self.plain, factor)
            if f != g:
                raise Rejected("a term is so simple only because the goal fails")
            signs, plain = times(signs, own), times(plain, direct)
            if isinstance(factor, dict) and "squares" in factor and len(f.terms) == 1:
                scale *= f
                continue
            if isinstance(factor, dict):
                k, piece = self._of_fact(factor, f, own)
            elif len((f := self.checker.term(self.ctx, factor)).terms) == 1 and own != NULL:
                scale *= f
                continue
            else:
                k, piece = self._of_term(f, own, direct)
            scale, pieces = scale * k, [*pieces, piece]
        return Summand(scale, self._with_squares(pieces), signs, plain)

    def _with_squares(self, pieces: list[Piece]) -> tuple[Piece, ...]:
        """The factors, with a^2 - b^2 for a - b and a + b."""
        for a, b in ((a, b) for a in pieces for b in pieces if a is not b):
            is_plain = not (a.fact or b.fact or b.reasons or b.is_doubtful or a.signs == NULL)
            if is_plain and len(b.value.terms) > 1 and _are_conjugate(a.value, b.value):
                f = a.value * b.value
                signs, plain = times(a.signs, b.signs), times(a.plain, b.plain)
                whole = Piece(f, signs, plain, Display(self.ctx).term(f), a.reasons)
                return (whole, *(u for u in pieces if u is not a and u is not b))
        return tuple(pieces)

    def _as_squares(self, row: Summand) -> Summand:
        """The row (a + b)*(a - b) as a^2 - b^2, where a + b is its multiplier."""
        k = ONE * (1 / row.scale.lead)
        signs = self.plain.signs(f := row.scale * k)
        if len(row.pieces) != 1 or not within(signs, NONNEGATIVE):
            return row
        own = Piece(f, self.ctx.signs(f), signs, number(1))
        pieces = self._with_squares([*row.pieces, own])
        return row if pieces[1:] else replace(row, scale=ONE * row.scale.lead, pieces=pieces)

    def _of_term(self, f: Poly, signs: Signs, plain: Signs) -> tuple[Poly, Piece]:
        """A sign, and the term with that sign, which is nonnegative if it has one sign."""
        k = -ONE if signs != NULL and within(signs, NONPOSITIVE) else ONE
        if k != ONE:
            f, signs, plain = -f, times(signs, NEGATIVE), times(plain, NEGATIVE)
        node, reasons = Display(self.ctx).term(f), list[Reason]()
        if (atom := as_atom(f)) and atom.kind == "length" and signs == NULL:
            reasons = [self._equation(atom.arguments[0])[1]]
        elif (
            not within(self.ctx.termwise(f), signs)
            and within(plain, signs | NULL)
            and plain in SYMBOLS
        ):
            names = (
                fact.in_full
                for fact in self.known[::-1]
                if fact.gap.terms and multiple_of(self.ctx, f, difference(*fact.sides[::-1]))
            )
            reasons = [next(names, ("as ", Display(self.ctx).formula(Relation(f, plain))))]
        return k, Piece(f, signs, plain, node, tuple(reasons))

    def _of_fact(self, fact: Step, f: Poly, signs: Signs) -> tuple[Poly, Piece]:
        node: Expr | None = None
        reasons: tuple[Reason, ...] = ()
        said = saying(self.checker, self.ctx, fact)
        if fact.get("rule") == "zero":
            zeros = (self.checker.term(self.ctx, text) for text in fact["terms"][1::3])
            return ONE, Piece(f, NULL, NULL, number(0), tuple(self._equation(e)[1] for e in zeros))
        if "squares" in fact:
            node = squares(self.checker, self.ctx, fact)
        elif said and said.form:
            node, reasons = said.form, (said.reason,)
        elif found := cited(self.checker, self.ctx, fact, self.known):
            node = difference(*found[0].sides[::-1])
        if node is None or not (k := multiple_of(self.ctx, f, node)):
            k = -ONE if signs != NULL and within(signs, NONPOSITIVE) else ONE
            node = Display(self.ctx).shortest(f * k)
        signs = times(signs, POSITIVE if k.lead > 0 else NEGATIVE)
        own = None if reasons or "squares" in fact else fact
        return k, Piece(f * (1 / k.lead), signs, signs, node, reasons, own)

    def _equation(self, zero: Poly) -> tuple[Expr, Reason]:
        """A vector or map that is known to be 0, as an earlier line has it, and the reason."""
        for node, reason in self.equations[::-1]:
            if (k := multiple_of(self.ctx, zero, node)) and abs(k.lead) == 1:
                return (node if k == ONE else negative(node)), reason
        display = Display(self.ctx)
        return display.term(zero), ("as ", display.formula(Relation(zero, NULL)))

    def _say_identity(self, pivot: Summand, others: list[Summand]) -> bool:
        """Whether the terms that would be shown add up, in which case they are shown."""
        nulls = [row for row in others if row.signs == NULL]
        kept = [row for row in others if row.signs != NULL]
        rest = reduce(plus, (row.plain for row in others), NULL)
        is_direct = not plus(rest, pivot.signs) & NULL
        rest = rest if is_direct else reduce(plus, (row.signs for row in others), NULL)
        unit = ONE * (1 / abs(pivot.scale.lead)) if pivot.scale.terms else ONE
        unit *= self._lacking(pivot) if is_direct else ONE
        falls = within(rest, NONPOSITIVE) and rest != NULL
        side = -unit if falls else unit
        turned = self._turned(pivot, -side)
        if turned is None:  # It has no difference whose terms could change places.
            side = -unit if pivot.scale.lead > 0 else unit
        left = turned or self._multiple(pivot, -side)
        right = sum_of([self._multiple(row, side) for row in kept])
        value = Values(self.ctx)
        dropped = total(row.value for row in nulls) * side
        if self.ctx.factored(value(left) - value(right) - dropped)[0]:
            return False
        self.goal.denied |= not is_direct
        labels = {
            repr(piece.fact): self._state(piece.fact)
            for row in (pivot, *others)
            for piece in row.pieces
            if piece.fact
        }

        def why(rows: Sequence[Summand], *, zeros: bool) -> Reason:
            pieces = [u for row in rows for u in row.pieces if (u.signs == NULL) == zeros]
            named = [("by ", labels[repr(u.fact)]) for u in pieces if u.fact]
            return joined([*(r for u in pieces for r in u.reasons), *(r for r in named if r[1])])

        signs = times(rest, self.plain.signs(side))
        links = [Link(left, right, NULL, why(nulls, zeros=True))]
        if kept:
            links.append(Link(right, number(0), times(signs, NEGATIVE), why(kept, zeros=False)))
        alone = len(others) == len(labels) == 1 and len(others[0].pieces) == 1
        if others and not (alone and others[0].scale.constant is not None):
            multiples = self._multiples(kept, side, labels) if length(right) > MAX_ADDED else []
            if multiples:
                zeros = [", ", *links[0].reason] * bool(links[0].reason)
                said = compared(left, SYMBOLS[signs])
                if isinstance(left, Apply) and left.op == "-":
                    said = Comparison(left.arguments[::-1], (SYMBOLS[times(signs, NEGATIVE)],))
                self.say("Adding ", *listed(multiples), " gives ", said, *zeros, ".")
            else:
                self.say_chain(links)
        if not pivot.doubt or self.goal.denied:
            self._go_on("is a contradiction.")
        else:
            self._go_on(f"proves {self.goal.name}.", *self._proviso(pivot))
        return True

    def _multiples(self, rows: list[Summand], k: Poly, labels: dict[str, str]) -> list[list[Part]]:
        """Each row as a nonnegative multiple of an inequality, if all of them are."""
        found: list[list[Part]] = []
        for row in rows:
            if len(row.pieces) != 1 or not within(self.plain.signs(row.scale * k), NONNEGATIVE):
                return []
            piece, scale = row.pieces[0], row.scale * k
            label, gap = labels.get(repr(piece.fact), ""), self.plain.normal(piece.value)
            same = (u for u in self.known[::-1] if self.plain.normal(u.gap) == gap)
            fact = next((u for u in same if u.label == label or not piece.fact), None)
            if fact is None:
                return []
            name: list[Part] = [fact.label] if fact.label else ["the inequality ", fact.said]
            found.append(name if scale == ONE else [self._signed(scale), " times ", *name])
        return sorted(found, key=lambda parts: " times " in parts)

    def _lacking(self, pivot: Summand) -> Poly:
        """The nonnegative factor that the kernel has cancelled from the goal, or else 1."""
        value, goals = Values(self.plain), comparisons(self.goal.said)
        if len(goals) != 1 or len(pivot.pieces) != 1 or pivot.scale.constant is None:
            return ONE
        small, big, signs = ascending(goals[0])
        k = None
        if is_order(goals[0]) and signs != NULL and pivot.pieces[0].is_doubtful:
            k = value.ratio(value(difference(small, big)), self.plain.normal(pivot.pieces[0].value))
        if k is None or not all(is_polynomial(odd, e) for _, odd, e in factors(k)):
            return ONE
        is_short = k.constant is None or length(goals[0]) < MAX_RESTATED
        return k if is_short and k.terms and within(self.plain.signs(k), signs) else ONE

    def _proviso(self, pivot: Summand) -> list[Part]:
        """What is to be said of a multiplier of the goal that may be 0."""
        if not pivot.pieces or pivot.doubt < 2 or not self.plain.signs(pivot.scale) & NULL:
            return []
        case = Display(self.plain).formula(Relation(pivot.scale * (1 / pivot.scale.lead), NULL))
        return [" If ", case, ", there is nothing to prove."]

    def _turned(self, pivot: Summand, k: Poly) -> Expr | None:
        """k times the pivot, with a positive multiplier and its gap as the goal has it."""
        own = max(pivot.pieces, key=lambda piece: piece.is_doubtful, default=None)
        if own is None or own.fact or not within(own.signs, NONNEGATIVE):
            return None
        flip = -1 if within(self.ctx.signs(pivot.scale * k), NONPOSITIVE) else 1
        gap, scale = own.value * flip, pivot.scale * flip
        node = Display(self.ctx).term(gap)
        for said in comparisons(self.goal.said):
            small, big, _ = ascending(said)
            stated = difference(big, small)
            if len(pivot.pieces) == 1 and multiple_of(self.ctx, pivot.value * k, stated) == ONE:
                return stated
            c = multiple_of(self.ctx, gap, stated)
            if c and c.lead > 0 and (c == ONE or length(stated) <= length(node)):
                node, scale = stated, scale * c
        pieces = tuple(replace(u, node=node) if u is own else u for u in pivot.pieces)
        return self._multiple(replace(pivot, scale=scale, pieces=pieces), k)

    def _multiple(self, row: Summand, k: Poly) -> Expr:
        scale = row.scale * k
        plainly = self.plain.termwise(scale)
        signs = plainly if is_one_signed(plainly) else self.plain.signs(scale)
        sign = -1 if within(signs, NONPOSITIVE) and signs != NULL else 1
        counts = Counter(piece.node for piece in row.pieces).items()
        parts = [u if n == 1 else Apply("^", (u, number(n))) for u, n in counts]
        weight = self._signed(scale * sign)
        if any(square_of_sum(x, self.ctx.measure.exponent) for x in factors(scale)):
            weight = self._with_norms(scale * sign)
        whole = scaled(weight, product_of(parts)) if parts else weight
        return whole if sign > 0 else tidied(negative(whole))

    def _signed(self, f: Poly) -> Expr:
        """A multiplier in a form that shows its sign."""
        is_plain = is_one_signed(self.plain.termwise(f))
        return as_written(self.plain, f) if is_plain else Display(self.plain).product(f)

    def _with_norms(self, f: Poly) -> Expr:
        """A multiplier in which the squares of norms stay as they are."""
        display, groups = Display(self.ctx), defaultdict[Monomial, Poly](lambda: ONE * 0)
        for m, c in f.terms.items():
            norms = tuple(x for x in m if x[0].kind == "length")
            groups[norms] += term(tuple(x for x in m if x not in norms), c)
        pairs = ((self._signed(g), display.term(term(m))) for m, g in groups.items())
        return sum_of([scaled(*pair) for pair in pairs])


def joined(reasons: Sequence[Reason]) -> Reason:
    """For example "by (1) and (2), and as a <= b"."""
    groups = (together([r for r in reasons if (r[0] == "as ") == own]) for own in (False, True))
    first, *others = [*filter(None, groups)] or [()]
    return (*first, *(part for group in others for part in (", and ", *group)))


def _are_conjugate(f: Poly, g: Poly) -> bool:
    return len(f.terms) == 2 == len((f * g).terms) and f.terms.keys() == g.terms.keys()


def _merged(rows: list[Summand]) -> list[Summand]:
    """The rows, with those that have the same factors as one."""
    result: dict[object, Summand] = {}
    for n, row in enumerate(rows):
        key: object = frozenset(Counter(u.value for u in row.pieces).items()) or (*row.scale.terms,)
        if (same := result.get(key)) and not (same.scale + row.scale).terms:
            key = n
        elif same:
            signs, plain = plus(same.signs, row.signs), plus(same.plain, row.plain)
            row = Summand(same.scale + row.scale, same.pieces, signs, plain)
        result[key] = row
    return [row for row in result.values() if row.scale.terms]
