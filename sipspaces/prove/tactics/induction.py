"""Induction on a whole number of the claim, with the claim or a stronger statement as hypothesis.

The families stay fixed and a new index k runs up to n, so the claim's own hypotheses stay in force.
"""

from __future__ import annotations

from collections.abc import Generator, Hashable, Iterator
from dataclasses import replace
from itertools import islice

from sipspaces.kernel import algebra
from sipspaces.kernel.algebra import Atom, Poly, content
from sipspaces.kernel.checker import opening
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    POSITIVE,
    TRUE,
    Formula,
    Ranging,
    Relation,
    between,
    both,
    mapped,
    negate,
    within,
)
from sipspaces.kernel.rules.indices import effect
from sipspaces.kernel.translate import meaning
from sipspaces.prove.goal import Goal, Proof, View
from sipspaces.prove.summands import members_in, outermost, places, terms_in
from sipspaces.prove.tactic import Argument, Attempt, showing, tactic
from sipspaces.prove.tactics.invariants import Invariant, Walk, invariants, order_of
from sipspaces.prove.tactics.quantifiers import MAX_WITNESSES, instantiated
from sipspaces.prove.terms import conjuncts, is_counting, linear_in


@tactic(4, delay=0.5)
def induction(goal: Goal) -> Iterator[Attempt]:
    """Each hypothesis is a view of the claim, as nothing tells a hard step from a false one."""
    if not goal.search.is_indexed or goal.view is not View.UNDECIDED or goal.marks:
        return
    said, ctx = opening(meaning(goal.search.claim.statement), vacuous=True)
    naming, named = Proof(), goal.marked(induction)
    for name in islice(goal.fresh_names("jil"), MAX_WITNESSES):
        if any(not part.every for part in outermost(both(*named.ctx.clauses))):
            naming.append({"witness": name})
            named = named.then(naming[-1:])
    premises = replace(named, ctx=ctx.assume(TRUE, named.ctx.scope))
    for walk in _walks(premises, said.conclusion, both(said.ranges, said.premise)):
        for invariant in invariants(premises, walk):
            argument = _argument(named, premises, walk, invariant)
            yield Attempt(_checked(goal, naming, argument), share=invariant.share)


def inducted(
    goal: Goal, fact: Formula, k: Atom, low: Poly, high: Poly, via: Formula = TRUE
) -> Generator[Goal, Proof, Proof]:
    """Within an argument, `yield from` this gives the step that shows a fact for k in low..high.

    The step from k to k + 1 first shows `via`, without the induction hypothesis.
    """
    goal.search.tried["induction"] = None
    step = {"induction": fact, "over": [[k.arguments[0], low, high]]}
    base, onward = (case for _, case in effect(goal.search.draft, goal.ctx, step).cases)
    at_base = yield replace(goal, ctx=base)
    rest, first = replace(goal, ctx=onward), Proof()
    rest = rest.then(marks=goal.marks.union(_detours(rest, fact, k)))
    if via != TRUE:
        bare = goal.ctx.assume(between(low, k.poly, high - 1), onward.scope)
        first = [{"have": via, "proof": (yield replace(rest, ctx=bare.suppose(negate(via))))}]
        rest = rest.then(first, view=View.PLAIN, opaque=True)
    return [step | {"base": at_base, "proof": [*first, *(yield rest)]}]


def _detours(goal: Goal, fact: Formula, k: Atom) -> Iterator[tuple[object, Hashable]]:
    """Marks that keep a recurrence from leading from the step's old members to yet others."""
    old, new = (
        members_in(map(goal.ctx.normal, terms_in(_at(fact, k, k.poly + d)))) for d in (0, 1)
    )
    names, fresh = {a.arguments[0] for a in old}, [a for a in new if a not in old]
    for rule in filter(order_of, goal.ctx.universals):
        for place in set(places(goal, rule, old)) - set(places(goal, rule, fresh)):
            brought = members_in(terms_in(_at(rule.body, rule.index, place[0])))
            if any(a.arguments[0] in names and a not in old + new for a in brought):
                yield instantiated, (rule, place)


def new_whole(goal: Goal) -> Atom:
    return Atom.of("whole", next(goal.fresh_names("kmjl")))


def _argument(goal: Goal, premises: Goal, walk: Walk, invariant: Invariant) -> Argument:
    """The values before the base are cases of their own."""
    low, cases = walk.low + invariant.skipped, Proof()
    steps = yield from inducted(premises, invariant.fact, walk.k, low, walk.high, invariant.via)
    for skipped in range(invariant.skipped):
        beyond = Relation(walk.high - walk.low - skipped - 1, NONNEGATIVE)
        cases += yield from showing(goal.then(cases), beyond)
    steps = [*cases, *steps, {"instance": [walk.high]}]
    return [*steps, *(yield goal.then(steps))]


def _checked(goal: Goal, first: Proof, argument: Argument) -> Argument:
    """The induction is sought from the premises alone, where a step may mean something else."""
    proof = [*first, *((yield from argument) or ())]
    return proof if goal.search.draft.checks(goal.ctx, proof) else None


def _walks(premises: Goal, conclusion: Formula, hypothesis: Formula) -> Iterator[Walk]:
    """Along the index of a claimed all(...), or along each whole number, the last named first."""
    k, parts = new_whole(premises), conjuncts(conclusion)
    if all(isinstance(part, Ranging) and part.every for part in parts):
        ranging = [part for part in parts if isinstance(part, Ranging)]
        if len({part.index.arguments[1:] for part in ranging}) == 1:
            claim = both(*(_at(part.body, part.index, k.poly) for part in ranging))
            _, first, last = ranging[0].index.arguments
            yield Walk(k, first, last, claim, hypothesis)
        return
    atoms = {atom for f in terms_in(conclusion) for atom in f.atoms}
    for n in reversed(premises.search.variables.values()):
        if n.kind == "whole" and n in atoms and (low := _start(premises, n, atoms)):
            yield Walk(k, low, n.poly, _at(conclusion, n, k.poly), hypothesis)


def _at(formula: Formula, old: Atom, value: Poly) -> Formula:
    return mapped(formula, lambda f: algebra.replace(f, {old: value}))


def _start(premises: Goal, n: Atom, atoms: set[Atom]) -> Poly | None:
    """The greatest known lower bound on n that is made of the claim's own whole numbers."""
    ctx, best = premises.ctx, None
    for f in (f * side for f in map(content, ctx.known) for side in (1, -1)):
        slope, rest = linear_in(f, n)
        signs = ctx.signs(f) if is_counting(f) and slope.constant == 1 else -1
        if within(signs, NONNEGATIVE) and rest.atoms <= atoms:
            low = -rest + int(signs == POSITIVE)
            best = low if best is None or within(ctx.signs(low - best), NONNEGATIVE) else best
    return best
