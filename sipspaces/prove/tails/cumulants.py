"""Bounds E(exp(r Y)) <= exp(K(r)) on a sum Y, from a bound on each of its terms."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import (
    EULER,
    HALF,
    NOTHING,
    ONE,
    POINT,
    Atom,
    Poly,
    apply,
    exp,
    expectation,
    inverse,
    lift,
    power,
    total,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    both,
    is_one_signed,
    mapped,
    within,
)
from sipspaces.kernel.probability.integrability import Integrability
from sipspaces.kernel.probability.joint_law import JointLaw, dependence
from sipspaces.kernel.probability.variables import multiples, sources
from sipspaces.kernel.statements import meaning
from sipspaces.prove.facts.instances import lemma, rule
from sipspaces.prove.goal import Goal
from sipspaces.prove.lines import UNKNOWN, lines
from sipspaces.prove.quotients import ratio
from sipspaces.prove.script import Script, Steps
from sipspaces.prove.summands import Naming, for_terms, index_and_term, length, summed, sums_in
from sipspaces.prove.tails.events import logarithm_of_bound
from sipspaces.prove.tails.known_means import Raised, equations, put_in, settled
from sipspaces.prove.tails.parts import Part, splittings
from sipspaces.prove.tails.stated import Fit, fits
from sipspaces.prove.terms import conjuncts, factors, linear_in, relations

RATE = Atom.of("scalar", "?rate")
"""Stands for r > 0 until a value is chosen."""
At = Callable[[Poly], Poly]


@dataclass(frozen=True)
class Bound:
    """E(exp(r term)) <= exp(exponent), by a lemma at these values or else by a known fact."""

    exponent: Poly
    lemma: str | None = None
    values: dict[str, Poly] = field(default_factory=dict)
    premise: Formula = TRUE
    spread: Poly = ONE
    """A measure of the size of the term, such as its variance, which is >= 0."""
    rate: Poly | None = None
    """The one value of r of which a hypothesis speaks."""
    assumed: Fit | None = None
    """A hypothesis about all rates, which is used at the one that is chosen."""


@dataclass(frozen=True)
class Cumulant:
    """A bound for each part, and how its exponent is raised by the hypotheses on means."""

    parts: list[tuple[Part, Bound, Raised]]

    @property
    def exponent(self) -> Poly:
        return total(part.total(raised.value) for part, _, raised in self.parts)

    @property
    def premises(self) -> list[Relation]:
        """Those of its lemmas that are about numbers and hold no index."""
        found = (r for _, bound, _ in self.parts for r in conjuncts(bound.premise))
        return [r for r in found if isinstance(r, Relation) and not r.poly.free]

    @property
    def spreads(self) -> list[Relation]:
        found = (part.total(part.mean(bound.spread)) for part, bound, _ in self.parts)
        return [
            Relation(self.parts[0][0].goal.ctx.normal(f), NONNEGATIVE) for f in found if not f.free
        ]

    def spread_steps(self, script: Script) -> Steps:
        for part, bound, _ in self.parts:
            said = Relation(part.total(f := part.mean(bound.spread)), NONNEGATIVE)
            if POINT in f.free or script.goal.ctx.simplify(said) == TRUE:
                continue
            if part.index and f.free:
                inner = script.at_any_index(named := Naming(script.goal, (part.index,)), part.term)
                yield from inner.show(Relation(named(f), NONNEGATIVE))
                script.add(named.each(Relation(f, NONNEGATIVE), inner.proof))
            else:
                yield from script.show(Relation(f, NONNEGATIVE))

    def steps(self, script: Script, at: At) -> Steps:
        """Show the bound on the whole, where `at` puts in the value of r."""
        yield from script.show(mapped(both(*self.premises), at))
        done = list[tuple[Poly, Poly]]()
        for part, bound, raised in self.parts:
            yield from _of_part(script, part, bound, raised, at)
            y, c = (at(part.total(f)) for f in (RATE.poly * part.term, raised.value))
            if done:
                x, a = map(total, zip(*done, strict=True))
                script.add({"use": lemma("independent_pair", X=x, a=a, Y=y, b=c)})
            done.append((y, c))


def _of_part(script: Script, part: Part, bound: Bound, raised: Raised, at: At) -> Steps:
    k, y, c = part.index, at(RATE.poly * part.term), at(raised.value)
    if bound.assumed:
        script.add(*bound.assumed.steps(at(RATE.poly)))
    yield from _made_integrable(script, part, at)
    named = Naming(script.goal, (k,) if k else ())
    inner = script.at_any_index(named, part.term) if k else script
    mean = expectation(exp(y), part.given)
    put_in(inner, raised.equations, named)
    if bound.lemma:
        source = lemma(bound.lemma, **{key: named(at(f)) for key, f in bound.values.items()})
        yield from inner.use(
            {**source, "given": named(part.given)} if part.so_far.terms else source
        )
    else:
        yield from inner.show(Relation(named(exp(at(bound.exponent)) - mean), NONNEGATIVE))
    yield from raised.steps(inner, lambda f: named(at(f)))
    if raised.products:
        ends = {"a": named(at(bound.exponent)), "b": named(c)}
        inner.add({"use": lemma("exp_bound_rises", m=named(mean), **ends)})
    if k and part.so_far.terms:
        _along_martingale(script, inner, named, at(RATE.poly * part.so_far), mean, c)
    elif k:
        script.add(named.each(Relation(exp(c) - mean, NONNEGATIVE), inner.proof))
        script.use_for_all(for_terms(script.goal, "independent_terms", k, {"X": y, "c": c}))


def _made_integrable(script: Script, part: Part, at: At) -> Steps:
    """Show the kernel a bound on the exponentials, if no hypothesis states one outright."""
    ctx, k, y = script.goal.ctx, part.index, at(RATE.poly * part.term)
    if not ctx.measure.is_joint_law or Integrability(dependence(ctx)).is_finite(exp(y)):
        return
    w, z = next(part.weighted())
    high, below, t = part.highest(z), part.highest(-z), at(RATE.poly * w)
    if high and below:
        top = (t * (high - below) + power(t, 0, 1) * (high + below)) * HALF
    else:
        top = at(RATE.poly * (part.highest(part.term) or part.term))
    named = Naming(script.goal, (k,) if k else ())

    def dominated(f: Poly, bound: Poly, inner: Script) -> None:
        inner.add({"use": lemma("exp_monotone", a=named(f), b=named(bound))})
        ends = {"dominated": named(exp(f)), "by": named(exp(bound))}
        script.add(ends | {"over": named.ranges, "proof": inner.proof})

    inner = script.at_any_index(named, part.term) if k else Script(script.goal)
    for f in (high and high - z, below and below + z):
        yield from inner.show(Relation(named(f), NONNEGATIVE) if f else TRUE)
    yield from inner.show(below_top := Relation(named(top - y), NONNEGATIVE))
    if k and part.so_far.terms:
        script.add(named.each(below_top, inner.proof))
        inner, whole = script.at_any_index(named), at(RATE.poly * part.so_far)
        upto = Atom.of("index", k.arguments[0], k.arguments[1], named(k.poly))
        terms = {key: binding.replace(f, {k: upto.poly}) for key, f in (("a", whole), ("c", top))}
        inner.use_for_all(_from_the_start(for_terms(inner.goal, "rise_by_steps", upto, terms)))
        dominated(whole, summed((upto,), terms["c"]), inner)
        inner = script.at_any_index(named)
    dominated(y, top, inner)


def _from_the_start(source: Step) -> Step:
    """A lemma about steps, whose sequence starts one place before the first step."""
    return {**source, "values": {**source["values"], "m": source["values"]["m"] - 1}}


def _along_martingale(
    script: Script, inner: Script, named: Naming, y: Poly, mean: Poly, c: Poly
) -> None:
    """The past factors out of the conditional mean, so each step multiplies E(exp(y)) by exp(c)."""
    (k,) = named.indices
    before = exp(binding.replace(y, {k: k.poly - 1}))
    gap = named(before * (exp(c) - mean))
    inner.add({"split": named(k.poly - 1)}, {"use": rule("integrate", gap)})
    grows = apply("integral", before) * exp(c) - apply("integral", exp(y))
    script.add(named.each(Relation(grows, NONNEGATIVE), inner.proof))
    source = for_terms(script.goal, "growth_by_steps", k, {"a": apply("integral", exp(y)), "c": c})
    script.use_for_all(_from_the_start(source))


def cumulants(goal: Goal, y: Poly, target: Poly, *, tail: bool) -> Iterator[Cumulant]:
    """One for each kind of bound that fits some part. The means in the target are to be kept."""
    ctx = goal.ctx
    if isinstance(law := ctx.measure, JointLaw):  # The kernel's laws take r as the claim's own.
        ctx = ctx.under(replace(law, said=replace(law.said, names=law.said.names | {"?rate"})))
    goal = replace(goal, ctx=ctx.assume(Relation(RATE.poly, POSITIVE)))
    kept = target.atoms.union(*(index_and_term(a)[1].atoms for a in sums_in([target])))

    def raised(part: Part, bound: Bound) -> tuple[Part, Bound, Raised]:
        rises = partial(may_be_positive, goal)
        return part, bound, Raised.of(goal.ctx, bound.exponent, part.own_facts, kept, rises)

    for parts in splittings(goal, y):
        found = [dict(_bounds(part, tail)) for part in parts]
        for kind in dict.fromkeys(chain(*found)) if all(found) else ():
            chosen = (bounds.get(kind) or next(iter(bounds.values())) for bounds in found)
            yield Cumulant(list(map(raised, parts, chosen)))


def may_be_positive(goal: Goal, f: Poly) -> bool:
    """Whether f is not plainly negative, as 1 - exp(r) is at r = 1."""
    return goal.ctx.signs(binding.replace(f, {RATE: ONE})) & POSITIVE != 0


def _bounds(part: Part, tail: bool) -> Iterator[tuple[Hashable, Bound]]:
    yield from enumerate([*_stated(part), *_for_all_rates(part)])
    bounded = [(w, z) for w, z in part.weighted() if part.highest(z) and part.highest(-z)]
    if not bounded and (closed := _closed_form(part)):
        yield "closed form", closed
        return
    for w, z in bounded[:1] or part.weighted():
        yield from _by_lemmas(part, w, z, tail)


def _stated(part: Part) -> Iterator[Bound]:
    """From a hypothesis that bounds E(exp(r term)), or its logarithm, for one r."""
    goal = part.goal
    for fact in (r for r in part.facts if is_one_signed(r.signs)):
        f, weak = fact.poly, replace(fact, signs=fact.signs | NULL)
        for atom in dict.fromkeys(x[0] for x in factors(f) if x[0].kind in ("integral", "mean")):
            powers = [lift(e) for m in atom.arguments[0].terms for a, _, e in m if a is EULER]
            if len(powers) != 1 or not (limit := logarithm_of_bound(goal, weak, atom.poly)):
                continue
            for rate in (ratio(goal, powers[0], w * z) for w, z in part.weighted()):
                if rate and not rate.free and goal.ctx.signs(rate) != NEGATIVE:
                    yield Bound(limit, rate=rate)


def _for_all_rates(part: Part) -> Iterator[Bound]:
    """From a hypothesis that bounds E(exp(t Z)) for all t of an interval."""
    ctx = part.goal.ctx
    for fit in (fit for line in lines(part.goal) for fit in fits(line, part)):
        exponent = ctx.normal(binding.replace(fit.exponent, {UNKNOWN: RATE.poly}))
        guard = fit.line.guard(fit.weight * RATE.poly)
        strict = [r for r in conjuncts(guard) if r == Relation(RATE.poly, POSITIVE)]
        premise = both(ctx.simplify(guard), *strict)  # Other bounds allow the rate 0.
        yield Bound(exponent, premise=premise, assumed=fit)


def _closed_form(part: Part) -> Bound | None:
    """The kernel's own formula for a named law, which may hold for small r only."""
    ctx, measure = part.goal.ctx, part.goal.ctx.measure
    laws = measure.said.laws if isinstance(measure, JointLaw) else {}
    premise = both(
        *(
            Relation(law.read(law.row.rate) - RATE.poly * linear_in(part.term, a)[0], POSITIVE)
            for a in sources(part.term)
            if (law := laws.get(a.arguments[0])) and law.row.rate
        ),
        *(
            Relation(1 - RATE.poly * c * law.parameters[1] * 2, POSITIVE)
            for a in sources(part.term)
            if (law := laws.get(a.arguments[0])) and law.row.is_gaussian
            if (c := multiples(part.term).get(((a, 0, 2),)))
        ),
    )
    if any(r.poly.free for r in relations(premise)):
        return None
    ctx = ctx.assume(premise)
    mean = ctx.normal(expectation(exp(RATE.poly * part.term), part.given))
    if any(RATE in a.below for a in mean.atoms if a.kind in ("integral", "mean")):
        return None
    return Bound(ctx.normal(apply("log", mean)), premise=premise)


def _by_lemmas(part: Part, w: Poly, z: Poly, tail: bool) -> Iterator[tuple[Hashable, Bound]]:
    """The library's lemmas for the term w z, by the known bounds on z."""
    ctx, t, high, below = part.goal.ctx, RATE.poly * w, part.highest(z), part.highest(-z)
    cited = partial(_cited, part)
    if high and below:
        spread = (w * (high + below)) ** 2
        yield "Hoeffding", cited("hoeffding_lemma", spread, a=-below, b=high, t=t, X=z)
    for x, top, low, s in ((z, high, below, t), (-z, below, high, -t)) if high and below else ():
        if top and low and ctx.signs(top) == POSITIVE and within(ctx.signs(low), NONPOSITIVE):
            x, s = x * inverse(top), s * top
            yield "Poisson", cited("poisson_lemma", x, t=s, X=x)
            q = part.total(part.mean(x)) * inverse(length(part.index) if part.index else ONE)
            q = settled(ctx, q, equations(ctx, part.goal.relations))
            yield "binomial", cited("binomial_lemma", ONE, q=q, t=s, X=x)
    if within(ctx.signs(w), NONPOSITIVE):
        t, z, high, below = -t, -z, below, high
    if not high:
        return
    mean = expectation(z, part.given)
    variance, centred = (z - mean) ** 2, ctx.normal(high - part.mean(z))
    centred = settled(ctx, centred, equations(ctx, part.facts))
    for name in ("bennett", "bernstein")[: 2 - tail]:
        for n, b in enumerate(
            dict.fromkeys([centred, ctx.normal(high + (below or -part.mean(z)))])
        ):
            if ctx.signs(b) & POSITIVE and not (tail and b.free):
                yield (name, n), cited(f"centred_{name}", variance, b=b, t=t, X=z)
        if ctx.signs(high) & POSITIVE and not (tail and high.free):
            yield name, cited(f"{name}_lemma", z * z, b=high, t=t, X=z)
    if within(ctx.signs(high), NONPOSITIVE):
        yield "one side", cited("one_sided_lemma", z * z, t=t, X=z)


def _cited(part: Part, name: str, spread: Poly, **values: Poly) -> Bound:
    lemmas, x = part.goal.search.draft.lemmas, values["X"]
    gap = part.goal.ctx.normal((x - values.get("a", 0)) * (values.get("b", 1) - x))
    if not gap.terms and f"{name}_at_ends" in lemmas:
        name += "_at_ends"
    said = lemmas[name]
    if part.given != NOTHING:
        said = meaning(said.statement, joint=True, given=part.given)
    at = partial(binding.replace, values={said.variables[key]: f for key, f in values.items()})
    (conclusion,) = relations(said.conclusion)
    (exponent,) = (lift(e) for m in conclusion.poly.terms for atom, _, e in m if atom is EULER)
    premise = mapped(both(said.ranges, said.premise), at)
    return Bound(part.goal.ctx.normal(at(exponent)), name, values, premise, spread)
