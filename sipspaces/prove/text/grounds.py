"""What some facts say of a term: its bounds, its sign, and the reason that a reader needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace

from sipspaces.kernel.algebra import HALF, ONE, Factor, Poly, Rejected, content, inverse, lift, term
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    Relation,
    Signs,
    is_one_signed,
    times,
    within,
)
from sipspaces.kernel.normal_form import is_number
from sipspaces.language import to_text
from sipspaces.prove.terms import factors, monic
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.division import coefficient
from sipspaces.prove.text.links import (
    Fact,
    Values,
    difference,
    is_signed,
    places,
    tidied,
)
from sipspaces.prove.text.means import lawless
from sipspaces.prove.text.naming import Part, listed
from sipspaces.syntax.building import compared, number, square
from sipspaces.syntax.tree import Apply, Bind, Expr, Formula, Statement, walk

# What a reader pays, in characters, for a link, a term that is left, and a change of the goal.
LINK, TERM, DETOUR = 25, 14, 50
SQUARING = "by squaring"
_Bound = tuple[Expr, Signs, tuple[Part, ...], int]  # a term, how it compares, why, and at what cost


class Grounds:
    """`formal` has the values of terms before norms are expanded and equations are used."""

    def __init__(self, ctx: Context, facts: Sequence[Fact]) -> None:
        self.ctx, self.value, self.formal = ctx, Values(ctx), Values(_formal(ctx))
        self.display = Display(lawless(ctx))
        self.facts = [replace(fact, gap=ctx.normal(fact.gap)) for fact in facts]
        self._bounds: dict[Poly, list[_Bound]] = {}

    def _is_root(self, node: Expr) -> bool:
        """Whether it is a product with a square root or an absolute value in it."""
        f = self.value(node)
        return len(f.terms) == 1 and any(
            e == HALF or (odd, e) == (0, 1) for _, odd, e in factors(f)
        )

    def _squared(self, node: Expr) -> Expr:
        if isinstance(node, Apply) and node.op == "sqrt":
            return node.arguments[0]
        return min(square(node), self._written(self.formal(square(node))), key=length)

    def _written(self, f: Poly) -> Expr:
        node = self.display.shortest(f)
        if self.ctx.signs(self.value(node) - f) != NULL:
            raise Rejected("a term is not read back as it was written")
        return node

    def _tidy(self, node: Expr, *, numbers: bool = False) -> Expr:
        """The term with exp(0) or a*b/a worked out; only the first kind if `numbers`."""
        if isinstance(node, Apply | Bind):
            is_product, f = node.op in ("*", "/") and not numbers, self.formal(node)
            if is_product and node.op == "/" and not self.ctx.factored(f)[1]:
                f = lift(self.ctx.factored(f)[0])
            fits = len(f.terms) <= 1 and (is_product or not f.atoms)
            if fits and length(short := self.display.term(f)) < length(node):
                return (
                    short if self.ctx.signs(self.value(short) - self.value(node)) == NULL else node
                )
        if not isinstance(node, Apply) or len(list(places(node))) == 1:
            return node
        parts = tuple(self._tidy(part, numbers=numbers) for part in node.arguments)
        return node if parts == node.arguments else tidied(replace(node, arguments=parts))

    def _bounds_of(self, f: Poly) -> list[_Bound]:
        """The terms that a fact compares with f, the signs of each less f, and the reasons."""
        if f not in self._bounds:
            facts = (fact for fact in self.facts if fact.name and f.atoms)
            self._bounds[f] = [bound for fact in facts for bound in self._by(fact, f)]
        return self._bounds[f]

    def _by(self, fact: Fact, f: Poly) -> Iterator[_Bound]:
        """f is a side of the fact, or the inverse of one, or else the fact is solved for it."""
        for (old, new), way in ((fact.sides, POSITIVE), (fact.sides[::-1], NEGATIVE)):
            change = times(fact.signs, way)
            if self.value(old) == f:
                yield new, change, fact.name, 0
                return
            if self.ctx.normal(self.value(old) * f) == ONE and self.value.are(POSITIVE, old, new):
                yield Apply("/", (number(1), new)), times(change, NEGATIVE), fact.name, 0
        k = self.ctx.normal(coefficient(fact.gap, f))
        rest = fact.gap - self.ctx.normal(k * f)
        is_solved = len(rest.terms) == len(fact.gap.terms) - len(k.terms) * len(f.terms)
        if is_solved and is_signed(signs := self.ctx.signs(k)):
            with suppress(Rejected):
                bound = self._written(self.ctx.normal(-rest * inverse(k)))
                change = times(fact.signs, times(signs, NEGATIVE))
                yield bound, change, self._opened(fact), LINK * (1 + bool(k.atoms))

    def _opened(self, fact: Fact) -> tuple[Part, ...]:
        """The reason, with the expansion of a side whose terms it sets free."""
        for side in fact.sides:
            is_mean = isinstance(side, Apply) and side.op == "E"
            if is_mean and _norms(side) and len((f := self.value(side)).terms) > 1:
                return (*fact.in_full, ", where ", compared(side, "=", self.display.expanded(f)))
        return fact.in_full

    def _why_equal(self, a: Expr, b: Expr) -> tuple[Part, ...]:
        """The equations by which the normal form has dropped terms, or else a word for the rest."""
        gap = self.formal(a) - self.formal(b)
        spent = (f for f in self.facts if f.signs == NULL and not f.gap.terms and f.name)
        names = [f.name for f in spent if self.formal(difference(*f.sides)).atoms & gap.atoms]
        is_expanded = self.formal.ctx.factored(gap)[0] or _norms(a) != _norms(b)
        return together(names) or ("expanding",) * bool(is_expanded)

    def _product(self, f: Poly) -> Expr:
        """f in a form that shows its sign."""
        plain = is_one_signed(self.ctx.termwise(f))
        forms = [self.display.product(f), *[self.display.term(f)] * plain]
        return min(forms, key=length)

    def _is_plain(self, a: Expr, b: Expr, gap: Poly) -> bool:
        """Whether a reader sees the sign of the difference without being shown it."""
        if number(0) in (a, b):
            return length(self._product(gap)) + 4 >= max(length(a), length(b))
        kept = self.value(a).terms.keys() | self.value(b).terms.keys()
        flat = len(kept) <= 2 or all(
            letters(self.display.expanded(self.value(u))) == letters(u) for u in (a, b)
        )
        small = len(gap.terms) == 1 and flat and self.formal(a) == self.value(a)
        is_fact = any(f.name and monic(f.gap) == monic(gap) for f in self.facts)
        is_fact = is_fact and self.formal(b) - self.formal(a) == gap and _norms(a) == _norms(b)
        return small or is_number(gap) or is_fact

    def _unsigned(self, f: Poly) -> set[Factor]:
        """The factors on which the sign of a term depends."""
        return {x for x in self.ctx.factored(f)[1] if not is_signed(self.ctx.atom_signs(x[0]))}

    def _sign(self, gap: Poly) -> tuple[Signs, list[tuple[Part, ...]]]:
        """The signs of a term, with the reasons for those of its factors that are not plain."""
        signs, grounds = self.ctx.signs(gap), list[tuple[Part, ...]]()
        signed = (f for f in self.facts if len(f.gap.terms) == 1 and f.gap.atoms <= gap.atoms)
        grounds += [fact.in_full for fact in signed if fact.name and fact.gap.atoms]
        if is_one_signed(signs) and within(self.ctx.termwise(gap), signs):
            return signs, grounds
        c, m = self.ctx.factored(gap)
        whole = self.ctx.termwise(term(m, c))
        cores = [content(a) for a, odd, _ in m if odd] if within(whole, signs) else [gap]
        unknown = [f for f in cores if not is_one_signed(self.ctx.signs(f))]
        for f in (f for f in cores if not is_one_signed(self.ctx.termwise(f))):
            named = [fact for fact in self.facts if fact.name]
            same = [fact for fact in named if monic(fact.gap) == monic(f)]
            if not same and len(doubtful := self._unsigned(f)) > 1:
                same = [fact for fact in named if self._unsigned(fact.gap) == doubtful]
            names = (fact.in_full for fact in same)
            if f not in unknown:
                said = self.display.formula(Relation(f, self.ctx.signs(f)))
                grounds.append(next(names, ("numerically",) if is_number(f) else ("as ", said)))
        if len(unknown) == 1 and not is_one_signed(signs):
            f = unknown[0]
            up = Poly({n: k for n, k in f.terms.items() if k > 0})
            if all(within(self.ctx.termwise(g), NONNEGATIVE) for g in (up, up - f)):
                squares = self.ctx.normal(up * up - (up - f) * (up - f))
                if is_one_signed(own := self.ctx.signs(squares)):
                    rest = term(tuple(x for x in m if content(x[0]) != f), c)
                    said = self.display.formula(Relation(f, own))
                    is_all = monic(f) == monic(gap)
                    grounds.append((SQUARING,) if is_all else ("as ", said, " " + SQUARING))
                    return times(own, self.ctx.termwise(rest)), grounds
        return signs, grounds


def _formal(ctx: Context) -> Context:
    """The context that neither expands the norm of a sum nor drops what a fact makes 0."""
    blind = copy(ctx)
    blind.known = {atom: signs for atom, signs in ctx.known.items() if signs != NULL}
    compound = (a for a in ctx.equals if a.kind == "norm" and len(a.arguments[0].terms) > 1)
    blind.equals = {atom: ctx.equals[atom] for atom in ctx.equals.keys() - {*compound}}
    return blind.revised([], ctx.cuts)


def _norms(node: Expr) -> set[str]:
    """The squared norms of sums that are written in a term."""
    bases = (u.arguments[0] for u in walk(node) if isinstance(u, Apply) and u.op == "^")
    norms = (u for u in bases if isinstance(u, Apply) and u.op == "norm")
    return {"".join(letters(u)) for u in norms if getattr(u.arguments[0], "op", "") in ("+", "-")}


def together(reasons: Sequence[tuple[Part, ...]]) -> tuple[Part, ...]:
    """For example "as a <= b and c = 0"."""
    first, *others = sorted(dict.fromkeys(reasons), key=lambda u: u[0] != "as ") or [()]
    return tuple(
        listed(
            [first, *(u[1:] if u[0] == first[0] and u[0] in ("as ", "by ") else u for u in others)]
        )
    )


def letters(node: Expr | Formula | Statement) -> list[str]:
    """The same for terms that differ in their order only."""
    return sorted(to_text(node))
