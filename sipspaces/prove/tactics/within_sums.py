"""Rewrite the terms of a sum, so that the kernel can take it apart into simpler sums."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import (
    Atom,
    Exponent,
    Poly,
    apply,
    inverse,
    lift,
    power,
    product,
    replace,
    term,
    total,
)
from sipspaces.kernel.logic import NULL, Relation
from sipspaces.prove.goal import Goal, Move, Proof, View
from sipspaces.prove.scheduler import at_once
from sipspaces.prove.summands import (
    MAX_DEPTH,
    Indices,
    Naming,
    hypotheses,
    indices_of,
    members_in,
    summed,
    term_of,
    terms_in,
)
from sipspaces.prove.tactic import Argument, simplification
from sipspaces.prove.tactics.quantifiers import instantiated
from sipspaces.prove.terms import linear_in


@simplification(21, atoms=["sum"])
def rewritten_terms(goal: Goal) -> Iterator[Move]:
    """norm(v)^p becomes an integral, and cos(s[i] + t[j]) what its addition formula gives."""
    for atom in goal.atoms("sum"):
        (m,) = atom.poly.terms
        if goal.has_had(rewritten_terms, atom) or goal.ctx.normal(atom.poly) != atom.poly:
            continue
        indices = indices_of(m, MAX_DEPTH)
        body = term_of(m, indices)[0]
        values = dict(_additions(goal, body, indices))
        new = _unfolded(goal, replace(body, values) if values else body)
        if new != body and (steps := at_once(_each(goal, indices, Relation(body - new, NULL)))):
            value = goal.ctx.normal(summed(indices, new))
            equation = {"have": Relation(atom.poly - value, NULL), "proof": steps}
            steps = [equation, {"replace": atom.poly, "by": value}]
            yield steps, goal.then(steps).marked(rewritten_terms, atom)


@simplification(22, atoms=["sum"])
def raised_hypotheses(goal: Goal) -> Iterator[Move]:
    """A fact about the norms of all members is restated for the integrals that the sums have."""
    usable = goal.view is View.UNFOLDED and not goal.local and not goal.one_term
    for fact in goal.ctx.universals if usable else ():
        if not goal.has_had(raised_hypotheses, fact):
            k = Atom.of("index", "$0", *fact.index.arguments[1:])
            own = [replace(f, {fact.index: k.poly}) for f in terms_in(fact)]
            steps = Proof()
            for raised in (r for f in own if f.free == {"$0"} for r in _raised(goal, k, f)):
                steps += at_once(_each(goal, (k,), raised)) or []
            if steps:
                after = goal.then(steps)
                done = {
                    (raised_hypotheses, r)
                    for r in (fact, *after.ctx.universals[len(goal.ctx.universals) :])
                }
                yield steps, after.then(marks=after.marks | done)


def _raised(goal: Goal, k: Atom, f: Poly) -> Iterator[Relation]:
    f = goal.ctx.normal(f)
    norms = [x[0] for m in f.terms for x in m if x[0].kind == "norm" and x[0].free]
    for h in hypotheses(goal, (k,), [f]) if norms else ():
        slope, rest = linear_in(f, norm := norms[0])
        if h.relation.poly != f:
            continue
        if (new := _unfolded(goal, f)) != f:
            yield Relation(new, h.relation.signs)
        elif slope.constant and norm not in rest.atoms:
            bound, (v, p) = -rest * inverse(slope), norm.arguments
            gap = apply("integral", power(v, 0, p)) - power(bound, 0, p)
            yield Relation(goal.ctx.normal(gap * slope), h.relation.signs)


def _each(goal: Goal, indices: Indices, relation: Relation) -> Argument:
    named = Naming(goal.without(lambda f: bool(members_in([f]))), indices)
    steps, failing = instantiated(named.failing(relation))
    return [named.each(relation, [*steps, *(yield failing.then(one_term=True))])]


def _unfolded(goal: Goal, f: Poly) -> Poly:
    """f with integrals for the norms at an index, where their powers are multiples of p."""

    def value(atom: Atom, odd: int, e: Exponent) -> Poly:
        if atom.kind == "norm" and atom.free:
            v, p = atom.arguments
            if isinstance(n := goal.ctx.tidy(lift(e) * inverse(p)), int) and n > 0:
                return apply("integral", power(v, 0, p)) ** n
        return term(((atom, odd, e),))

    new = total(product(value(*x) for x in m) * c for m, c in f.terms.items())
    return goal.ctx.normal(new) if goal.view is View.UNFOLDED and new != f else f


def _additions(goal: Goal, f: Poly, indices: Indices) -> Iterator[tuple[Atom, Poly]]:
    """The values that the library's addition formulas give, where they part two indices."""
    names = [k.arguments[0] for k in indices]
    for atom in (x[0] for m in f.terms for x in m if len(x[0].free) == 2 <= len(names)):
        if f"{atom.kind}_addition" in goal.search.draft.lemmas:
            (u,) = atom.arguments
            a = Poly({m: c for m, c in u.terms.items() if names[0] in term(m).free})
            source = {"lemma": f"{atom.kind}_addition", "values": {"a": a, "b": u - a}}
            said = goal.search.draft.implication(goal.ctx, source)[1]
            if isinstance(said, Relation) and len(a.free) == 1:
                yield atom, atom.poly - said.poly
