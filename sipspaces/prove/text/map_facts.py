"""The axioms of maps and the instances of general statements, each as it is said and why."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sipspaces.kernel.algebra import MAP, SPACE, Poly, Rejected, apply, as_atom, term
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NULL, POSITIVE, Relation
from sipspaces.kernel.opaque.words import applied
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.links import Values, ascending
from sipspaces.prove.text.means import lawless
from sipspaces.prove.text.naming import Part, listed
from sipspaces.prove.text.own_terms import general_statement
from sipspaces.prove.text.words import ID, composed, form, image, less
from sipspaces.syntax import tree
from sipspaces.syntax.building import compared
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import Apply, Comparison, Expr, Variable

OF_EQUATIONS = ("zero", "left_inverse", "right_inverse", "power_commutes")
"""The rules that equate maps or vectors."""
_BELOW = " is bounded by the derivative of the norm there"


@dataclass(frozen=True)
class Saying:
    """A formula and its reason. If it says that a form is nonnegative, `form` is that form."""

    said: tree.Formula
    reason: tuple[Part, ...]
    form: Expr | None = None


def as_written(ctx: Context, f: Poly) -> Expr:
    """A term that is simplified only if that makes it shorter, so no square is multiplied out."""
    display = Display(lawless(ctx))
    return min(display.term(f), display.shortest(f), key=length)


def size(function: Poly, node: Expr, v: Expr) -> Expr:
    """norm(T(v)) for an operator, and the value at v for a functional."""
    return Apply("norm", (image(node, v),)) if SPACE in function.free else image(node, v)


def and_zeros(ctx: Context, terms: Iterable[Poly]) -> list[Part]:
    """The end of a reason, with an equation for each of these terms that a fact makes 0."""
    display, parts = Display(ctx), list[Part]()
    for f in terms if ctx.measure.exponent and not ctx.measure.is_joint_law else ():
        with suppress(Rejected):
            size = apply("length", f) if f.free & {SPACE, MAP} else f
            if f.atoms and ctx.signs(size) == NULL and (size == f or ctx.normal(f).terms):
                parts += [" and ", display.formula(Relation(size, NULL))]
    return parts


def saying(checker: Checker, ctx: Context, fact: Step) -> Saying | None:
    """What the fact concludes, if it is one of those that have a wording of their own."""
    if "for_all" in fact:
        return _instance(checker, ctx, fact)
    if not ctx.measure.exponent or "rule" not in fact or "p" in fact:
        return None
    terms = [checker.term(ctx, text) for text in fact["terms"]]
    nodes = [as_written(ctx, f) for f in terms]
    match fact["rule"], nodes:
        case "operator_norm", [function, v]:
            bound = Apply("*", (Apply("norm", (function,)), Apply("norm", (v,))))
            kind = "operator" if SPACE in terms[0].free else "dual"
            parts = (applied(terms[0], term(m)) for m in terms[1].terms)
            reason = (f"by the definition of the {kind} norm", *and_zeros(ctx, parts))
            return Saying(compared(size(terms[0], function, v), "<=", bound), reason)
        case "extreme", [function, v, y]:
            norms = Apply("*", (Apply("norm", (v,)), image(function, y)))
            name = "sip" if ctx.signs(ctx.measure.exponent - 1) == POSITIVE else "sip_plus"
            bound = Apply("*", (Apply("norm", (function,)), Apply(name, (v, y))))
            reason = ("as a functional that attains its norm at ", v, _BELOW)
            return Saying(compared(norms, "<=", bound), reason)
        case "left_inverse" | "right_inverse" as rule, [operator]:
            pair = (Apply("inv", (operator,)), operator)
            both = composed(*(pair if rule == "left_inverse" else pair[::-1]))
            return Saying(compared(both, "=", ID), ("as ", operator, " is invertible"))
        case "power_commutes", [operator, k]:
            pair = (Apply("@^", (operator, k)), operator)
            said = compared(Apply("@", pair), "=", Apply("@", pair[::-1]))
            return Saying(said, ("as powers of one operator commute",))
        case "multiplicative", [a, b]:
            product = Apply("*", (Apply("det", (a,)), Apply("det", (b,))))
            said = compared(Apply("det", (composed(a, b),)), "=", product)
            return Saying(said, ("as the determinant is multiplicative",))
    return None


def _instance(checker: Checker, ctx: Context, fact: Step) -> Saying | None:
    general = checker.formula(ctx, fact["for_all"])
    if not isinstance(general, Relation) or not (atom := as_atom(general.poly)):
        return None
    said, source = general_statement(ctx, atom) or (Display(ctx).universal(atom), "")
    values = [as_written(ctx, checker.term(ctx, text)) for text in fact["at"]]
    if isinstance(said, tree.Universal):
        return Saying(body_at(said, values), ("by ", source or said, *places(said, values)))
    assert isinstance(said, Comparison)
    if said.relations[0] in ("<", ">"):
        conclusion = ctx.simplify(checker.implication(ctx, fact)[1])
        is_strict = isinstance(conclusion, Relation)
        return Saying(
            body_at(said, values) if is_strict else Display(ctx).formula(conclusion), ("as ", said)
        )
    small, big, _ = ascending(said)
    return Saying(body_at(said, values), ("as ", said), form(less(big, small), values[0]))


def body_at(said: tree.Formula, values: Sequence[Expr]) -> tree.Formula:
    """What a general statement or a comparison of operators says at these values."""
    if isinstance(said, tree.Universal):
        return substituted(said.body, dict(zip(said.names, values, strict=True)))
    assert isinstance(said, Comparison)
    return Comparison(tuple(form(side, values[0]) for side in said.operands), said.relations)


def places(said: tree.Universal, values: Sequence[Expr]) -> list[Part]:
    """For example " at u = x + y and v = z". A value that has its own name needs no equation."""
    pairs = list(zip(map(Variable, said.names), values, strict=True))
    taken = {u.name for value in values for u in tree.walk(value) if isinstance(u, Variable)}
    if taken & {*said.names}:
        return [" at ", *listed([[value] for value in values])]
    return [" at ", *listed([[compared(name, "=", value)] for name, value in pairs])]


def multiple_of(ctx: Context, f: Poly, node: Expr) -> Poly | None:
    """The rational number k with f = k*node, if there is one. For 0 = k*0 it is 1."""
    with suppress(Rejected):
        value = Values(ctx)
        f, g = ctx.normal(f), value(node)
        if not (f.terms and g.terms):
            return None if f.terms or g.terms else f + 1
        k = f * 0 + f.lead / g.lead
        return k if f == k * g or (MAP not in f.free and value.agree(f, k * g)) else None
    return None


def vanishing(said: tree.Formula | None) -> Iterator[tuple[Expr, Comparison]]:
    """The difference of the sides of each equation in a conjunction, and that equation."""
    if isinstance(said, Comparison):
        for a, relation, b in said.links():
            if relation == "=":
                yield less(a, b), compared(a, "=", b)
    for part in said.parts if isinstance(said, tree.Conjunction) else ():
        yield from vanishing(part)


def equations_of(hypothesis: tree.Formula | None) -> tuple[tuple[Expr, tuple[Part, ...]], ...]:
    """The terms that a hypothesis makes 0, each with the reason that quotes it."""
    return tuple((zero, ("as ", said)) for zero, said in vanishing(hypothesis))
