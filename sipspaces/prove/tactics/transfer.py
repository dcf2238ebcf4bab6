"""Read the sums over one range as integrals, prove that claim, and use it for the range.

Whatever depends on the index becomes a function, and whatever else is not arithmetic a number.
So all that is known of integrals, from Hölder to Jensen, serves for sums too.
"""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from sipspaces.kernel.algebra import (
    EULER,
    ONE,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    exp,
    index_of,
    inverse,
    is_member,
    lift,
    power,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NULL,
    POSITIVE,
    TRUE,
    Relation,
    both,
    negate,
    within,
)
from sipspaces.kernel.statements import meaning
from sipspaces.language import parse_statement, to_text
from sipspaces.prove.abstraction import Abstraction, as_claim
from sipspaces.prove.goal import Goal, Proof, Search
from sipspaces.prove.library import Entry
from sipspaces.prove.matching import zero_sums
from sipspaces.prove.models import is_possible
from sipspaces.prove.summands import (
    Naming,
    facts_on_sums,
    hypotheses,
    is_first_try,
    left_out,
    members_in,
    summed,
    sums_in,
)
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.tactics.generalising import as_lemma
from sipspaces.prove.tactics.term_by_term import term_by_term
from sipspaces.prove.terms import factors, is_counting, linear_in
from sipspaces.prove.work import Price
from sipspaces.prove.writing import TIDYING_WORK
from sipspaces.syntax.building import all_of
from sipspaces.syntax.domains import FUNCTIONS, RANDOM
from sipspaces.syntax.tree import Claim, Comparison, Conjunction, Expr, Variable


@tactic(39, atoms=["sum"], delay=0.25)
def as_integrals(goal: Goal) -> Iterator[Attempt]:
    """The measure is given by a factor that all terms share, or else it counts."""
    facts = facts_on_sums(goal)
    if not facts or goal.local or goal.one_term or goal.has_had(term_by_term) or goal.ctx.clauses:
        return
    sums = sums_in(f.poly for f in facts)
    ((ends, _),) = Counter(index_of(atom).arguments[1:] for atom in sums).most_common(1)
    k = Atom.of("index", "$0", *ends)
    if not (bodies := [f for atom in sums if (f := _body(atom, k))]):
        return
    shared = (x[0] for m in bodies[0].terms for x in m if x[1:] == (1, 1) and is_member(x[0]))
    weights = [
        a.poly
        for a in shared
        if within(goal.ctx.signs(a.poly), NONNEGATIVE) and len(bodies) > 1
        if all(linear_in(f, a)[0].terms for f in bodies)
    ]
    weights += (gibbs := _shared_exponential(bodies))
    transfers = [Transfer(goal, k, weight) for weight in [*weights[:1], ONE]]
    for t, _ in islice(left_out(goal, k), 1):
        transfers.insert(0, Transfer(goal, k, power(k.poly - t, 0, 0), t))
    shares = [goal.ctx.normal(f * inverse(w)) for w in gibbs for f in bodies] or bodies
    hidden = any(x[0].free and x[0].kind in ("sum", "integral") for f in shares for x in factors(f))
    if is_first_try(goal, as_integrals, (goal.view, *facts)):
        for n, transfer in enumerate(transfers):
            yield Attempt(_through(goal, transfer, bodies), cost=n + hidden)


def _shared_exponential(bodies: list[Poly]) -> list[Poly]:
    """The weights of a Gibbs measure: exp of the part of an exponent that all terms have."""
    exponents = [total(lift(x[2]) for m in f.terms for x in m if x[0] is EULER) for f in bodies]
    first, *others = (e.terms.items() for e in exponents)
    shared = {m: c for m, c in first if others and all((m, c) in own for own in others)}
    return [exp(Poly(shared))] if shared else []


def _through(goal: Goal, transfer: Transfer, bodies: list[Poly]) -> Argument:
    goal.search.tried["reading sums as integrals"] = None
    if not (claim := transfer.claim(bodies)):
        return None
    search = Search(claim, goal.search.library, goal.search.meter)
    if is_possible(Goal(search, search.ctx), TRUE):
        return None
    name = yield from as_lemma(goal, claim)
    _trim(goal, goal.search.library.entries[name])
    named = Naming(goal, (transfer.k,))
    values = {name: named(old) for name, old in transfer.values.items()}
    source = {"lemma": name, "values": values, "over": named.ranges[0]}
    weight = transfer.weight * inverse(transfer.mass)
    steps: Proof = [{"use": source if weight == ONE else source | {"weight": named(weight)}}]
    return [*steps, *(yield goal.then(steps).marked(term_by_term))]


def _trim(goal: Goal, entry: Entry) -> None:
    """Drop the hypotheses that the lemma's proof does not miss. A variable keeps one bound."""
    statement, meter = parse_statement(entry["claim"]), goal.search.meter
    kept = list(statement.hypothesis.parts) if isinstance(statement.hypothesis, Conjunction) else []
    until = meter.work + TIDYING_WORK
    for part in reversed(kept.copy()):
        is_sign = _bounded(part) and to_text(part).endswith(" 0")
        is_domain = is_sign and sum(_bounded(other) == _bounded(part) for other in kept) == 1
        if meter.work < until and len(kept) > 1 and not is_domain:
            others = all_of([other for other in kept if other is not part])
            text = to_text(dataclasses.replace(statement, hypothesis=others))
            with suppress(Rejected):
                for key in (key for key in ("proof", "null") if key in entry):
                    ctx = opening(meaning(parse_statement(text), null=key == "null"))[1]
                    meter.spend(Price.CONTEXT_TERM, len(repr(entry[key])) // 20)
                    Checker(goal.search.draft.lemmas).refutes(ctx, entry[key])
                entry["claim"] = text
                kept.remove(part)


def _bounded(part: object) -> Expr | None:
    """The variable that stands alone on the left of a comparison."""
    left = part.operands[0] if isinstance(part, Comparison) else None
    return left if isinstance(left, Variable) else None


class Transfer(Abstraction):
    """Writes sum(weight f) as mass * integral(f).

    If the goal speaks of the sum of the weights, that is the mass, and the integral is a mean.
    The term at the index `apart` has the weight 0, and is added as a number.
    """

    def __init__(self, goal: Goal, k: Atom, weight: Poly, apart: Poly | None = None) -> None:
        super().__init__(goal)
        self.k, self.weight, self.apart = k, weight, apart
        ctx = goal.ctx
        whole = ctx.normal(summed((k,), weight))
        polys = [r.poly for r in goal.relations if not is_counting(r.poly)]
        inner = [f for a in sums_in(polys) if (f := _body(a, k))]
        spoken = whole.atoms and {x[0] for x in factors(whole)} <= {
            x[0] for f in (*polys, *inner) for x in factors(f)
        }
        is_unit = ctx.signs(whole - 1) == NULL
        is_mean = is_unit or (spoken and ctx.signs(whole) == POSITIVE)
        self.domain = RANDOM if is_mean else FUNCTIONS
        self.mass = whole if is_mean and not is_unit else ONE
        # Jensen's tangent is taken at the mean of a variable, so a logarithm may have to be one.
        plain = [linear_in(f, a)[0] for a in members_in([weight]) for f in inner] or inner
        logs = (as_atom(a.arguments[0]) for f in plain if (a := as_atom(f)) and a.kind == "log")
        self.exponentials = {a for a in logs if a and a.poly not in plain and is_member(a)}
        self.measured = [Relation(whole, NULL)] * bool(
            spoken and not is_mean and is_counting(whole)
        )

    def claim(self, bodies: list[Poly]) -> Claim | None:
        """The goal's facts, as a claim that the longest of them about sums is false."""
        goal, ctx = self.goal, self.goal.ctx
        main = facts_on_sums(goal)
        own = [r for r in goal.relations if not r.poly.free and not sums_in([r.poly])]
        own = [r for r in own if not within(ctx.termwise(r.poly), r.signs)]
        strict = (Relation(a.poly, ctx.signs(a.poly)) for a in sums_in(r.poly for r in main))
        own += (r for r in strict if not r.signs & NULL)
        last = max(main, key=lambda r: (r.signs != NULL, len(repr(r))))
        facts = [self.relation(r) for r in main if r is not last]
        facts += (Relation(apply("integral", ONE) - self(r.poly), NULL) for r in self.measured)
        *facts, failure = self._cancelled([*facts, self.relation(last)])
        conclusion, side = negate(failure), [*own, *self._at_an_index(bodies)]
        used = {atom for r in (*facts, failure) for atom in r.poly.atoms}
        self.variables = {old: new for old, new in self.variables.items() if new in used}
        present = set(map(as_atom, self.variables))
        side = [r for r in side if not is_counting(r.poly) or r.poly.atoms <= present]
        facts += [
            self.relation(r)
            for r in side
            if any(x[0] in present or _body(x[0], self.k) for x in factors(r.poly))
        ]
        plain, signs = Context(self.domain, None, self.scope), self.signs(ctx)
        return as_claim("for integrals", plain, self.domain.name, [*signs, *facts], conclusion)

    def _cancelled(self, facts: list[Relation]) -> list[Relation]:
        """The facts without the factor that a mass gives to all their terms."""
        share = inverse(self(self.mass))
        ctx = Context(self.domain, None, self.scope).assume(both(*self.signs(self.goal.ctx)))
        pairs = ((r, ctx.normal(r.poly * share)) for r in facts)
        return [Relation(f, r.signs) if len(repr(f)) < len(repr(r.poly)) else r for r, f in pairs]

    def _at_an_index(self, bodies: list[Poly]) -> Iterator[Relation]:
        """The facts about all indices, and what is true of the atoms that become functions.

        These need no proof here, since they come back as the premise of the lemma.
        """
        ctx, k = self.goal.ctx, self.k
        for h in hypotheses(self.goal, (k,), bodies):
            if (
                h.condition == TRUE
                and h.place.count(k.poly) == 1
                and h.relation.poly.free == k.free
            ):
                yield h.relation
        atoms = list({x[0]: None for f in bodies for x in factors(f) if x[0].free})
        for atom in (a for a in atoms if a.kind == "support"):
            size = apply("norm", *atom.arguments[2:])
            yield from (Relation(size + atom.poly * side, NONNEGATIVE) for side in (1, -1))
        for sides in zero_sums([a.arguments[0] for a in atoms if a.kind == "norm"]):
            sizes = [ctx.normal(apply("norm", v, ctx.p or ONE)) for v in sides]
            yield from (Relation(total(sizes) - size * 2, NONNEGATIVE) for size in sizes)
        for atom in sums_in(bodies):
            if (f := _body(atom, k)) and within(ctx.signs(f), NONNEGATIVE):
                yield Relation(atom.poly - f, NONNEGATIVE)

    def atom(self, atom: Atom) -> Poly:
        if (body := _body(atom, self.k)) and self.apart is not None:
            single = self.goal.ctx.normal(replace(body, {self.k: self.apart}))
            return self(single) + self(self.mass) * apply("integral", self(body))
        if body:
            own = as_atom(self.weight)
            slope = (
                linear_in(body, own)[0]
                if own
                else self.goal.ctx.normal(body * inverse(self.weight))
            )
            if slope == ONE and self.domain == RANDOM:
                return ONE if self.mass == ONE else super().atom(atom)
            if slope.terms:
                return self(self.mass) * apply("integral", self(slope))
        elif atom in self.exponentials:
            return exp(self.opaque(Atom.of("log", atom.poly)))
        elif atom.kind == "log" and as_atom(atom.arguments[0]) in self.exponentials:
            return self.opaque(atom)
        return super().atom(atom)

    def opaque(self, atom: Atom) -> Poly:
        return self.variable(atom.poly, "f", "element") if atom.free else super().opaque(atom)


def _body(atom: Atom, k: Atom) -> Poly | None:
    """The term at k, of a sum over its range that depends on no other index."""
    if atom.kind != "sum" or atom.free or index_of(atom).arguments[1:] != k.arguments[1:]:
        return None
    return replace(atom.arguments[1], {index_of(atom): k.poly})
