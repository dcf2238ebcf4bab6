"""Induction on a whole number of the claim, with the claim or a stronger statement as hypothesis.

The families stay fixed and a new index k runs up to n, so the claim's own hypotheses stay in force.
"""

from __future__ import annotations

from collections.abc import Generator, Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import ONE, OVER_INDICES, POINT, Atom, Poly, as_atom, content, lift
from sipspaces.kernel.checker import opening
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONZERO,
    NULL,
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
from sipspaces.kernel.statements import meaning
from sipspaces.kernel.sums.wholes import is_nonnegative
from sipspaces.prove.facts.sums import against_one
from sipspaces.prove.goal import Goal, Metered, Move, Proof, View
from sipspaces.prove.instantiation import instantiated
from sipspaces.prove.models import is_possible, somewhere
from sipspaces.prove.samples import is_hopeless
from sipspaces.prove.summands import (
    index_and_term,
    members_in,
    outermost,
    places,
    summed,
    sums_in,
    terms_in,
    within_sums,
)
from sipspaces.prove.tactic import Argument, Attempt, showing, simplification, tactic
from sipspaces.prove.tactics.invariants import invariants
from sipspaces.prove.tactics.links import Solution, links, solutions, solved
from sipspaces.prove.tactics.quantifiers import MAX_WITNESSES, maxima, no_term_above, witnesses
from sipspaces.prove.tactics.sums_of_products import of_products
from sipspaces.prove.tactics.walks import (
    Invariant,
    Walk,
    earlier_ends,
    increment,
    order_of,
    upper_end,
)
from sipspaces.prove.tactics.within_sums import rewritten_terms, unfolded
from sipspaces.prove.terms import conjuncts, factors, is_counting, linear_in, relations


@tactic(4)
def induction(goal: Goal) -> Iterator[Attempt]:
    """Each hypothesis is a view of the claim, as nothing tells a hard step from a false one.

    Induction comes first where the claim is about the members of a recurrence.
    """
    if not goal.search.is_indexed or goal.view is not View.UNDECIDED or goal.marks:
        return
    if not any(map(order_of, goal.ctx.universals)):
        yield Attempt.closing(lambda: None, delay=0.5)
    said, ctx = opening(meaning(goal.search.claim.statement), vacuous=True)
    naming, named = Proof(), goal.marked(induction)
    for name in islice(goal.fresh_names("jil"), MAX_WITNESSES):
        if any(not part.every for part in outermost(both(*named.ctx.clauses))):
            naming.append({"witness": name})
            named = named.then(naming[-1:])
    premises = replace(named, ctx=Metered(ctx, goal.search.meter).assume(TRUE, named.ctx.scope))
    hypothesis, held = both(said.ranges, said.premise), _held(premises, said.conclusion)
    bounds = [step for atom in held for step in no_term_above(premises, atom) or ()]
    if bounds:
        own, marks = premises.atoms("sum"), {(maxima, atom) for atom in held}
        premises = premises.then(bounds, marks=premises.marks | marks)
        premises = premises.without(lambda f: any(atom not in own for atom in sums_in([f])))
    naming += bounds
    starts = [(premises, said.conclusion), *_at_the_witness(premises, naming, said.conclusion)]
    walks = [(g, walk) for g, claim in starts for walk in _walks(g, claim, hypothesis, held)]
    for n, (premises, walk) in enumerate(sorted(walks, key=lambda x: not _looks_back(x[1]))):
        for solution in islice(solutions(premises, walk.k), 1) if n == 0 else ():
            argument = _solved(named, premises, solution, walk)
            yield Attempt(_checked(goal, naming, argument), share=1)
        for invariant in dict.fromkeys(invariants(premises, walk)):
            for plan in _plans(premises, walk, invariant):
                argument = _checked(goal, naming, _argument(named, premises, walk, plan))
                yield Attempt(argument, delay=plan.delay, share=plan.share)


def _at_the_witness(
    premises: Goal, naming: Proof, claim: Formula
) -> Iterator[tuple[Goal, Formula]]:
    """A claim about all j is one about the j at which it fails, with time running beside it."""
    names = [step["witness"] for step in naming if "witness" in step]
    if isinstance(claim, Ranging) and claim.every and len(names) == 1:
        j, (_, low, high) = premises.ctx.scope[names[0]], claim.index.arguments
        body = _at(claim.body, claim.index, j)
        wholes = {a for f in terms_in(body) for a in f.atoms if a.kind == "whole"}
        if wholes - j.atoms - low.atoms - high.atoms:
            yield replace(premises, ctx=premises.ctx.assume(between(low, j, high))), body


def _solved(goal: Goal, premises: Goal, solution: Solution, walk: Walk) -> Argument:
    """Show the closed form of a recurrence, and go on with that in its place.

    The claim needs an induction of its own if it sums over the members, or has other recurrences.
    """
    own = solution.walk
    steps = yield from inducted(premises, own.claim, own.k, own.low, own.high)
    goal, premises = (solved(g.then(steps), solution) for g in (goal, premises))
    inner = within_sums(a for f in terms_in(walk.claim) for a in f.atoms)
    own_members = (a for a in inner if a.arguments[:1] == solution.member.arguments[:1])
    if any(a.free - {POINT} for a in own_members) or any(links(goal)):
        rest = yield from _argument(goal, premises, walk, Invariant(walk.claim))
        return [*steps, *(rest or ())]
    return [*steps, *(yield replace(goal, marks=goal.marks - {(induction, None)}))]


def _plans(premises: Goal, walk: Walk, invariant: Invariant) -> Iterator[Invariant]:
    """The invariant unless a model breaks it, and first with the step that its gap grows."""

    def fails(fact: Formula, high: Poly) -> bool:
        k = Atom.of("index", "$0", walk.low + invariant.skipped, high)
        return is_possible(premises, somewhere([k], negate(_at(fact, walk.k, k.poly))))

    if not fails(invariant.fact, walk.high):
        via = increment(premises, walk, invariant.fact) if invariant.via == TRUE else None
        if via and not fails(via, walk.high - 1):
            yield replace(invariant, via=via)
            invariant = replace(invariant, share=0.2)
        yield invariant


@simplification(9.4, atoms=["prod"])
def sizes_of_products(goal: Goal) -> Iterator[Move]:
    """What the factors say of a product is recorded before it counts as a mere number."""
    if goal.has_had(induction) and not goal.one_term and not goal.has_had(sizes_of_products):
        steps: Proof = [{"use": source} for source in against_one(goal)]
        if steps and not any(r.signs == NULL for r in goal.relations):
            yield steps, goal.then(steps).marked(sizes_of_products)


@tactic(9.5, final=True)
def sums_as_numbers(goal: Goal) -> Iterator[Attempt]:
    """The step of an induction seldom needs more of its sums than that they are numbers."""
    if goal.has_had(induction) and not goal.one_term and not goal.has_had(sums_as_numbers):
        plain = goal.then(one_term=True)
        if not (hopeless := is_hopeless(plain)):
            yield Attempt.by(([], plain))
        sums = any(a.kind in OVER_INDICES for r in goal.relations for a in r.poly.atoms)
        if sums or hopeless:
            yield Attempt.by(([], goal.marked(sums_as_numbers)), cost=0.5 * (sums != hopeless))


@tactic(8.5, final=True)
def cases_of_a_step(goal: Goal) -> Iterator[Attempt]:
    """In the step to k + 1, a maximum is attained there or before, and (-1)^k is 1 or -1."""

    def argument(case: Relation) -> Argument:
        steps = yield from showing(goal, case)
        return [*steps, *(yield goal.then(steps))]

    ctx = goal.ctx
    for k in [cut for cut in ctx.cuts if as_atom(cut)][-1:] if goal.has_had(induction) else ():
        named = (j for name, j in ctx.scope.items() if goal.has_had(witnesses, name))
        cases = [k - j for j in named if ctx.signs(k + 1 - j) == NONNEGATIVE]
        signs = (a.poly for a in goal.atoms("pow") if a.arguments[0] == -ONE)
        cases += (f for f in signs if ctx.signs(f) == NONZERO and _is_compared(goal, f))
        yield from (Attempt(argument(Relation(f, NONNEGATIVE))) for f in cases[:1])


def _is_compared(goal: Goal, f: Poly) -> bool:
    """Whether f is in an inequality with members. An identity needs no cases."""
    polys = (r.poly for r in goal.relations if r.signs not in (NULL, NONZERO))
    return any(f.atoms <= g.atoms and members_in([g]) for g in polys)


def _held(premises: Goal, conclusion: Formula) -> list[Atom]:
    """Beside a recurrence, a maximum over all the steps stays fixed while k runs."""
    found = (x[0] for r in relations(conclusion) for x in factors(r.poly))
    recurs = any(map(order_of, premises.ctx.universals))
    return [
        atom for atom in dict.fromkeys(found) if recurs and atom.kind == "max" and not atom.free
    ]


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
    cuts: Proof = [{"split": end} for end in earlier_ends(fact, k)]
    rest, first = replace(goal, ctx=onward).then(cuts), Proof()
    rest = rest.then(marks=goal.marks.union(_detours(rest, fact, k)))
    if via != TRUE:
        bare = goal.ctx.assume(between(low, k.poly, high - 1), onward.scope)
        first = [{"have": via, "proof": (yield replace(rest, ctx=bare.suppose(negate(via))))}]
        rest = rest.then(first, view=View.PLAIN, opaque=True)
        rest.proof = _at_its_rate(rest, fact, k, via)
    return [step | {"base": at_base, "proof": [*cuts, *first, *(yield rest)]}]


def _at_its_rate(goal: Goal, fact: Formula, k: Atom, via: Formula) -> Proof | None:
    """The end of a step, if the gap at k + 1 is `via` plus q times that at k, for a q^k in it."""
    if not isinstance(fact, Relation) or not isinstance(via, Relation):
        return None
    rates = (a.arguments[0] for a, _, _ in factors(fact.poly) if a.kind == "pow" and k in a.below)
    later = binding.replace(fact.poly, {k: k.poly + 1})
    proofs: Iterator[Proof] = ([{"sum": [[later], [-q, fact.poly], [-via.poly]]}] for q in rates)
    return next((proof for proof in proofs if goal.search.draft.checks(goal.ctx, proof)), None)


def _detours(goal: Goal, fact: Formula, k: Atom) -> Iterator[tuple[object, Hashable]]:
    """Marks that keep a recurrence from leading from the step's old members to yet others."""
    old, new = (
        members_in(map(goal.ctx.normal, terms_in(_at(fact, k, k.poly + d)))) for d in (0, 1)
    )
    names, fresh = {a.arguments[0] for a in old}, [a for a in new if a not in old]
    first = [a for a in members_in(r.poly for r in goal.relations) if k not in a.below]
    for rule in filter(order_of, goal.ctx.universals):
        for place in set(places(goal, rule, [*old, *first])) - set(places(goal, rule, fresh)):
            brought = members_in(terms_in(_at(rule.body, rule.index, place[0])))
            if any(a.arguments[0] in names and a not in old + new for a in brought):
                yield instantiated, (rule, place)


def new_whole(goal: Goal) -> Atom:
    return Atom.of("whole", next(goal.fresh_names("kmjl")))


def _argument(goal: Goal, premises: Goal, walk: Walk, invariant: Invariant) -> Argument:
    """The values before the base are cases of their own."""
    low, cases = walk.low + invariant.skipped, Proof()
    spoken = {a for f in terms_in(both(invariant.fact, *premises.ctx.universals)) for a in f.atoms}
    premises = premises.without(  # A hypothesis such as f[n] >= c would lead the steps astray.
        lambda f: bool(members_in([f])) and any(_is_parameter(a) for a in f.atoms - spoken)
    )
    steps = yield from inducted(premises, invariant.fact, walk.k, low, walk.high, invariant.via)
    for skipped in range(invariant.skipped):
        beyond = Relation(walk.high - walk.low - skipped - 1, NONNEGATIVE)
        cases += yield from showing(goal.then(cases), beyond)
    steps = [*cases, *steps, {"instance": [walk.high]}]
    if (n := as_atom(walk.high)) and any(
        _expanded(goal, n, r.poly) != r.poly for r in goal.relations
    ):
        expansions = rewritten_terms(replace(goal, view=View.UNFOLDED))
        steps = [*(step for move in expansions for step in move[0]), *steps]
    end = goal.then(steps)
    at_once = [] if end.ctx.absurd else of_products(end.then(one_term=True), 0, 0)
    return [*steps, *((yield end) if at_once is None else at_once)]


def _is_parameter(atom: Atom) -> bool:
    return atom.kind == "scalar" and not atom.is_indexed


def _checked(goal: Goal, first: Proof, argument: Argument) -> Argument:
    """The induction is sought from the premises alone, where a step may mean something else."""
    proof = [*first, *((yield from argument) or ())]
    return proof if goal.search.draft.checks(goal.ctx, proof) else None


def _walks(
    premises: Goal, conclusion: Formula, hypothesis: Formula, held: list[Atom]
) -> Iterator[Walk]:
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
    for n in (a for a in reversed(premises.search.variables.values()) if a.kind == "whole"):
        values = {n: k.poly} | {atom: atom.poly for atom in held}
        claim = mapped(conclusion, partial(binding.replace, values=values))
        claim = mapped(claim, partial(_expanded, premises, k))
        for low in _starts(premises, n, atoms) if n in atoms else ():
            yield Walk(k, low, n.poly, claim, hypothesis)


def _looks_back(walk: Walk) -> bool:
    """Whether the claim has sums over the past of each step, so that k counts time."""
    inner = within_sums(a for f in terms_in(walk.claim) for a in f.atoms)
    ends = (upper_end(a) for a in inner if a.kind == "sum")
    return any(end.free and walk.k in end.atoms for end in ends)


def _expanded(goal: Goal, k: Atom, f: Poly) -> Poly:
    """f with inner products for the squared norms in its sums that change from step to step."""
    values = {}
    for atom in sums_in([f]) if goal.ctx.p == lift(2) else ():
        j, body = index_and_term(atom)
        norms = (a for a in body.atoms if a.kind == "norm")
        if any(k in b.below and b.free == {POINT} for a in norms for b in a.below):
            values[atom] = summed((j,), unfolded(replace(goal, view=View.UNFOLDED), body))
    return binding.replace(f, values)


def _at(formula: Formula, old: Atom, value: Poly) -> Formula:
    return mapped(formula, lambda f: binding.replace(f, {old: value}))


def _starts(premises: Goal, n: Atom, atoms: set[Atom]) -> list[Poly]:
    """The greatest known lower bounds on n that are made of the claim's own whole numbers."""
    ctx, lows = premises.ctx, dict[Poly, None]()
    for f in (f * side for f in map(content, ctx.known) for side in (1, -1)):
        slope, rest = linear_in(f, n)
        signs = ctx.signs(f) if is_counting(f) and slope.constant == 1 else -1
        if within(signs, NONNEGATIVE) and rest.atoms <= atoms:
            lows[-rest + int(signs == POSITIVE)] = None
    best = (a for a in lows if not any(b != a and is_nonnegative(ctx, b - a) for b in lows))
    return sorted(best, key=lambda low: not low.atoms)
