"""Quadratic forms that are known to be nonnegative: the norm, hypotheses, and operator bounds.

In a Hilbert space their arguments are vectors. For traces they are operators, and trace(W* W) takes
the place of the squared norm.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

from sipspaces.kernel import algebra
from sipspaces.kernel.algebra import HALF, SPACE, Atom, Poly, Rejected, apply, lift
from sipspaces.kernel.binding import replace
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE, Relation, within
from sipspaces.kernel.opaque.translate import loewner
from sipspaces.kernel.opaque.words import IDENTITY, derived, letter, map_of, spelled, word
from sipspaces.kernel.universals import variables_of
from sipspaces.prove.fact import given
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.maps.vocabulary import atoms_of, measured, universals
from sipspaces.prove.terms import linear_in

VECTORS = Atom.of("vector", "?a"), Atom.of("vector", "?b")
OPERATORS = Atom.of("linear", "?a"), Atom.of("linear", "?b")
Citing = Callable[[Poly], list[Any]]
"""The factors of a term in a sum that are the value of a form at an argument."""


@dataclass(frozen=True, eq=False)
class Form:
    """`bilinear` is a term in the two `arguments`. If `is_zero`, the form is known to be 0."""

    cite: Citing
    bilinear: Poly
    arguments: tuple[Atom, Atom]
    is_zero: bool = False
    steps: tuple[Step, ...] = ()
    """They must come before a sum that cites it."""

    def between(self, a: Poly, b: Poly) -> Poly:
        values = (a, b) if self.arguments == VECTORS else (apply("map", a), apply("map", b))
        return replace(self.bilinear, dict(zip(self.arguments, values, strict=True)))


def form(goal: Goal, cite: Citing, arguments: tuple[Atom, Atom] = VECTORS) -> Form | None:
    """The form, by polarisation, if what is cited is known and is quadratic in its argument."""
    ctx, draft = goal.ctx, goal.search.draft
    a, b = (u.poly if SPACE in u.free else map_of(u.poly) for u in arguments)

    def value(v: Poly) -> Poly:
        return ctx.normal(algebra.product(draft.factor(ctx, x)[0] for x in cite(v)))

    with suppress(Rejected):
        signs = draft.factor(ctx, cite(a)[0])[1]
        side = -1 if signs != NULL and within(signs, NONPOSITIVE) else 1
        bilinear = (value(a + b) - value(a) - value(b)) * (HALF * side)
        upwards = (lambda v: [*cite(v), lift(-1)]) if side < 0 else cite
        found = Form(upwards, bilinear, arguments, signs == NULL)
        multiples = (found.between(a * c, b) - bilinear * c for c in (-1, 2))
        is_bilinear = not any(ctx.normal(gap).terms for gap in multiples)
        if bilinear.terms and is_bilinear and (within(signs, NONNEGATIVE) or side < 0):
            return found
    return None


def by_lemma(name: str, argument: str, values: Mapping[str, Poly]) -> Citing:
    return lambda v: [lemma(name, **values, **{argument: v})]


def _distinct(forms: Iterator[Form | None]) -> list[Form]:
    seen: dict[Poly, Form] = {}
    for found in filter(None, forms):
        seen.setdefault(found.bilinear * (1 / abs(found.bilinear.lead)), found)
    return list(seen.values())


@remembered
def stated(goal: Goal) -> list[Form]:
    """The hypotheses that are quadratic in one vector, such as A <= B."""

    def instance(atom: Atom, v: Poly) -> list[Any]:
        return [{"for_all": Relation(atom.poly, POSITIVE), "at": [v]}]

    single = (atom for atom in universals(goal) if len(variables_of(atom)) == 1)
    return _distinct(form(goal, partial(instance, atom)) for atom in single)


@remembered
def vector_forms(goal: Goal, with_products: bool) -> list[Form]:
    """The squared norm comes first. Products of operators that commute are added on request."""
    cited: list[Citing] = [lambda v: [apply("length", v)] * 2]
    for operator, c in _norm_bounds(goal):
        cited.append(by_lemma("operator_square", "x", {"A": operator, "c": c}))
        if not _is_symmetric(goal, operator):
            cited.append(by_lemma("adjoint_square", "x", {"A": operator, "c": c}))
        for signed in (operator, -operator):
            cited.append(by_lemma("numerical_bound", "x", {"A": signed, "c": c}))
    for a, b in combinations(positives(goal), 2) if with_products else ():
        cited.append(by_lemma("commuting_product", "x", {"A": a, "B": b}))
    if any(atom.kind == "trace" for atom in atoms_of(goal)):
        traced = (map_of(atom.arguments[0]) for atom in atoms_of(goal) if atom.kind == "trace")
        turned = (u for f in traced for u in (f, _halves_exchanged(f)))
        cited += (by_lemma("below_trace", "x", {"A": a}) for a in (*positives(goal), *turned))
    first, *others = (form(goal, cite) for cite in cited)
    return _distinct(iter([first, *stated(goal), *others]))


def _halves_exchanged(operator: Poly) -> Poly:
    """W W* for the word W* W."""
    letters = spelled(operator)[0]
    return word(letters[len(letters) // 2 :] + letters[: len(letters) // 2])


def _is_symmetric(goal: Goal, operator: Poly) -> bool:
    return not goal.ctx.normal(derived("adjoint", operator) - operator).terms


def _norm_bounds(goal: Goal) -> Iterator[tuple[Poly, Poly]]:
    """Each operator with a norm, and a term that is at least that norm: a given one, or itself."""
    for operator in measured(atoms_of(goal), maps=True):
        size = Atom.of("length", operator)
        if goal.ctx.atom_signs(size) == NULL:
            continue
        lines = [(f, *linear_in(f.poly, size)) for f in given(goal) if size in f.poly.atoms]
        bounds = [
            -rest * (1 / slope.lead)
            for f, slope, rest in lines
            if slope.constant and (slope.lead < 0 or f.signs == NULL) and size not in rest.atoms
            if not any(atom.kind in ("length", "inner") for atom in rest.atoms)
        ]
        yield operator, bounds[0] if len(bounds) == len(lines) == 1 else size.poly


@remembered
def positives(goal: Goal) -> list[Poly]:
    """The operators of the stated forms."""
    return [_operator(goal, own) for own in stated(goal) if not own.is_zero]


def _operator(goal: Goal, own: Form) -> Poly:
    """The symmetric T for which the form is sip(T(v), v)."""
    functional = replace(own.bilinear, {VECTORS[0]: IDENTITY})
    at_b = goal.ctx.normal(apply("representer", letter(functional)))
    return goal.ctx.normal(replace(at_b, {VECTORS[1]: IDENTITY}))


@remembered
def trace_forms(goal: Goal) -> list[Form]:
    """trace(W* A W B) >= 0, for the operator A of any form, and B that of Id or a stated one."""
    found = [form(goal, by_lemma("trace_square", "W", {}), OPERATORS)]
    v = Atom.of("vector", name := next(goal.fresh_names("vwuz"))).poly
    for own in (f for f in vector_forms(goal, False)[1:] if not f.is_zero):
        said = loewner(a := _operator(goal, own), ">=")
        proof = [{"counter": said, "names": [name]}, {"sum": [[-own.between(v, v)], own.cite(v)]}]
        steps = () if own in stated(goal) else ({"have": said, "proof": proof},)
        shown = goal.then(steps)
        for b in (IDENTITY, *positives(goal)):
            new = form(shown, by_lemma("trace_form", "W", {"A": a, "B": b}), OPERATORS)
            found.append(new and dataclasses.replace(new, steps=steps))
    return _distinct(iter(found))
