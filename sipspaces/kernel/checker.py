"""Check the steps of a proof. Every proof is by contradiction, and a case split is a `have`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING, Any

from sipspaces.kernel.algebra import (
    FOR_ALL,
    LETTERS,
    MAP,
    SPACE,
    ZERO,
    MayDiverge,
    Poly,
    Rejected,
    apply,
    as_atom,
    inside,
    product,
    total,
)
from sipspaces.kernel.context import Context
from sipspaces.kernel.factoring import cleared
from sipspaces.kernel.logic import (
    NULL,
    POSITIVE,
    TRUE,
    Implication,
    Relation,
    Signs,
    both,
    implies,
    negate,
    plus,
    terms_in,
    times,
    within,
)
from sipspaces.kernel.measures import Measure
from sipspaces.kernel.normal_form import require_vector
from sipspaces.kernel.reading import Texts, fresh
from sipspaces.kernel.rules import integrals, lemmas, mean_value, norms
from sipspaces.kernel.statements import Meaning
from sipspaces.syntax.domains import MAPS, RANDOM, REALS

if TYPE_CHECKING:
    from sipspaces.kernel.rules.indices import Effect

Step = Mapping[str, Any]


@contextmanager
def noting(place: str) -> Iterator[None]:
    """Lets every error through, with a note of the place in the certificate where it arose."""
    try:
        yield
    except Exception as error:
        error.add_note(place)
        raise


def opening(claim: Meaning, *, vacuous: bool = False) -> tuple[Meaning, Context]:
    """The context in which the claim fails, or if `vacuous`, in which its premise holds.

    A Gaussian claim with an expectation that may diverge is read as one about all random variables.
    """
    try:
        dimension = None if claim.statement.is_opaque else claim.dimension
        ctx = Context(claim.domain, claim.p, claim.scope, dimension, measure_of(claim))
        atoms = {a for f in terms_in(both(claim.premise, claim.conclusion)) for a in f.atoms}
        hidden = (atom.below for atom in atoms if atom.kind in FOR_ALL)
        variables = (claim.variables | claim.families).values()
        ctx.stated = frozenset(atoms.difference(*hidden).union(variables))
        ctx.arities = {name: len(u.ranges) for name, u in claim.statement.families.items()}
        ctx = ctx.assume(claim.ranges).assume(claim.premise)
        return claim, ctx if vacuous else ctx.assume(negate(claim.conclusion))
    except MayDiverge:
        if any(atom.kind == "assumed" for atom in inside(*terms_in(claim.premise))):
            raise  # An instance that diverges is skipped, where in `random` it would be finite.
        return opening(replace(claim, domain=RANDOM), vacuous=vacuous)


def measure_of(claim: Meaning) -> Measure | None:
    said = claim.statement
    if said.has_joint_law:
        from sipspaces.kernel.probability.joint_law import JointLaw

        return JointLaw.of(claim)
    if said.has_maps:
        from sipspaces.kernel.opaque.space import OpaqueSpace

        finite = said.is_finite_dimensional
        return OpaqueSpace(exponent=claim.exponent, is_finite_dimensional=finite)
    return Measure(is_counting=True) if said.has_coordinates else None


@dataclass
class Checker(Texts):
    """Applies steps to contexts. `lemmas` holds only statements whose proofs have been checked."""

    lemmas: dict[str, Meaning]

    def refutes(self, ctx: Context, steps: list[Step]) -> None:
        """Check that the steps lead from the context to a contradiction."""
        if not isinstance(steps, list):
            raise Rejected("a proof is not a list of steps")
        for number, step in enumerate(steps, 1):
            if not ctx.absurd:
                with noting(f"step {number}"):
                    ctx = self.step(ctx, step)
        if not ctx.absurd:
            with noting(f"the end of step {len(steps)}" if steps else "the start"):
                raise Rejected("a proof ends before it reaches a contradiction")

    def step(self, ctx: Context, step: Step) -> Context:
        match step:
            case {"have": text, "proof": proof}:
                fact = self.formula(ctx, text)
                self.refutes(ctx.suppose(negate(fact)), proof)
                return ctx.assume(fact)
            case {"use": fact}:
                return ctx.assume(implies(*self.implication(ctx, fact)))
            case {"sum": list(terms)}:
                return ctx.assume(Relation(ZERO, self._signs_of_zero(ctx, terms)))
            case {"replace": old, "by": new}:
                return _replace(ctx, self.term(ctx, old), self.term(ctx, new))
            case {"unfold": text}:
                return norms.unfold(ctx, self.term(ctx, text))
            case {"mean_value": str(name), "of": function, "from": low, "to": high}:
                t, a, b = fresh(ctx, name), self.term(ctx, low), self.term(ctx, high)
                ctx = ctx.assume(TRUE, {name: t.poly})
                return mean_value.choose_point(ctx, ctx.normal(self.term(ctx, function)), t, a, b)
            case {"dependent": list(texts), "coefficients": list(names)}:
                new = {name: fresh(ctx, name).poly for name in names}
                return norms.name_dependence(ctx, [self.term(ctx, text) for text in texts], new)
            case {"approach": _} | {"root": _} | {"let": _} if ctx.measure.exponent:
                from sipspaces.kernel.rules.maps import STEPS

                return next(STEPS[key] for key in STEPS if key in step)(self, ctx, step)
            case {"infimum": _}:
                from sipspaces.kernel.rules.convexity import near_infimum

                return near_infimum(self, ctx, step)
            case {"counter": _} | {"assumed_at": list()}:
                from sipspaces.kernel.rules.universals import assumed, counter

                return (counter if "counter" in step else assumed)(self, ctx, step)
        found = self.effect(ctx, step)
        for key, case in found.cases:
            self.refutes(case, step[key])
        return found.after

    def effect(self, ctx: Context, step: Step) -> Effect:
        """What a step about indices or a joint law does. Only such a proof loads their rules."""
        if "dominated" in step or "distribution" in step:
            from sipspaces.kernel.rules.probability import distribution, dominated

            return (dominated if "dominated" in step else distribution)(self, ctx, step)
        from sipspaces.kernel.rules.indices import effect

        return effect(self, ctx, step)

    def implication(self, ctx: Context, fact: Step) -> Implication:
        """An instance of an axiom or of a lemma.

        What speaks of the whole space is read with the names of `ctx.universal` only. A number t
        chosen at one point depends on that point, where an "almost everywhere" about t may fail.
        """
        if any(variable.kind in LETTERS for variable in ctx.stated):
            from sipspaces.kernel.rules import convexity

            if said := convexity.implication(self, ctx, fact, self.lemmas):
                return said
        if ctx.measure.exponent:
            from sipspaces.kernel.rules import maps

            if said := maps.implication(self, ctx, fact, self.lemmas):
                return said
        if ctx.measure.is_joint_law:
            from sipspaces.kernel.rules.probability import implication

            if said := implication(self, ctx, fact, self.lemmas):
                return said
        whole = ctx.universal
        p = self.term(whole, fact["p"]) if "p" in fact else ctx.p
        match fact:
            case {"rule": "limit", "terms": [text]}:  # It is about numbers, not about the space.
                return mean_value.limit(self.term(ctx, text))
            case {"for_all": _, "at": list()}:
                from sipspaces.kernel.rules.universals import instance

                return instance(self, ctx, fact)
            case {"rule": "supremum" | "least" | "point_mass" as name, "terms": list(texts)}:
                from sipspaces.kernel.rules.suprema import RULES

                return RULES[name](whole, *(self.term(whole, text) for text in texts))
            case {"rule": str(name), "terms": list(texts)}:
                terms = [self.term(whole, text) for text in texts]
                if name in norms.NORM_RULES and p is not None:
                    for vector in terms:
                        require_vector(whole, whole.normal(vector), p)
                    return norms.NORM_RULES[name](p, *terms)
                if name in integrals.INTEGRAL_RULES:
                    return integrals.INTEGRAL_RULES[name](*terms)
                raise Rejected(f"there is no rule {name!r} in this domain")
            case {"squares": list(words), "gram": list(gram)}:
                matrix = [[self.number(entry) for entry in row] for row in gram]
                return integrals.squares([[self.term(ctx, u) for u in w] for w in words], matrix)
            case {"lemma": str(name), "values": dict(texts)} if name in self.lemmas:
                lemma = self.lemmas[name]
                if lemma.statement.is_opaque or "given" in fact:
                    raise Rejected("this use of a lemma needs a claim with a joint law, or maps")
                if "over" in fact:
                    from sipspaces.kernel.rules.families import counted

                    return counted(self, ctx, lemma, fact)
                names = ctx if lemma.domain == REALS else whole
                return lemmas.instance(self, names, lemma, texts, p)
        raise Rejected("a fact is neither an axiom nor an earlier lemma")

    def factor(self, ctx: Context, factor: Any) -> tuple[Poly, Signs]:
        """A term with its known signs, or the conclusion of a rule whose premise is known."""
        if not isinstance(factor, dict):
            f = self.term(ctx, factor)
            return ctx.normal(f), ctx.signs(f)
        premise, conclusion = self.implication(ctx, factor)
        if ctx.simplify(premise) != TRUE or not isinstance(conclusion, Relation):
            raise Rejected("a rule or lemma is used where its premise is not known")
        return ctx.normal(conclusion.poly), conclusion.signs

    def _signs_of_zero(self, ctx: Context, terms: list[Any]) -> Signs:
        """The signs that a sum of products can have, when by arithmetic it is 0."""
        if not all(isinstance(factors, list) for factors in terms):
            raise Rejected("a term of a sum is not a list of factors")
        rows = [[self.factor(ctx, factor) for factor in factors] for factors in terms]
        whole = ctx.normal(total(product(f for f, _ in row) for row in rows))
        if cleared(ctx, whole)[1].terms:
            raise Rejected("the terms of a sum do not cancel")
        return reduce(plus, (reduce(times, (s for _, s in row), POSITIVE) for row in rows), NULL)


def _replace(ctx: Context, old: Poly, value: Poly) -> Context:
    """Write a term for an atom that is known to equal it."""
    atom = as_atom(ctx.normal(old))
    if atom is None or atom in ctx.normal(value).atoms or value.free - atom.free:
        raise Rejected("only an atom can be replaced, and by a simpler term")
    gap = apply("length", atom.poly - value) if atom.free & {SPACE, MAP} else atom.poly - value
    if not within(ctx.signs(gap), NULL):
        raise Rejected("an atom is replaced by a term that is not known to equal it")
    if MAP in atom.free:
        from sipspaces.kernel.opaque.words import letter

        own, name = as_atom(letter(atom.poly)), letter(ctx.normal(value))
        if own is None or own.kind not in MAPS or own in name.atoms:
            raise Rejected("of the maps only a variable can be replaced, and by a simpler term")
        return ctx.substitute(own, apply("map", ctx.normal(value)))
    return ctx.substitute(atom, ctx.normal(value))
