"""Check the steps of a proof. Every proof is by contradiction, and a case split is a `have`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from flint import fmpq

from sipspaces.kernel import algebra, rules
from sipspaces.kernel.algebra import Atom, Poly, Rejected, as_atom, product, total
from sipspaces.kernel.context import Context
from sipspaces.kernel.factoring import cleared
from sipspaces.kernel.functions import ABSTRACT, is_linear, require_vector
from sipspaces.kernel.gaussian import MayDiverge, require_moments
from sipspaces.kernel.logic import (
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    Signs,
    both,
    implies,
    mapped,
    negate,
    plus,
    times,
    within,
)
from sipspaces.kernel.translate import Meaning, Reader
from sipspaces.language import parse_formula, parse_term

Step = Mapping[str, Any]


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise Rejected(f"a certificate has {type(value).__name__} where it needs a string")
    return value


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
        ctx = Context(claim.kind, claim.p, claim.scope, claim.dimension)
        ctx = ctx.assume(claim.ranges).assume(claim.premise)
        return claim, ctx if vacuous else ctx.assume(negate(claim.conclusion))
    except MayDiverge:
        return opening(replace(claim, kind="random"), vacuous=vacuous)


@dataclass
class Checker:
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
                return ctx.assume(Relation(algebra.ZERO, self._signs_of_zero(ctx, terms)))
            case {"replace": old, "by": new}:
                return _replace(ctx, self.term(ctx, old), self.term(ctx, new))
            case {"unfold": text}:
                return _unfold(ctx, self.term(ctx, text))
            case {"mean_value": str(name), "of": function, "from": low, "to": high}:
                t, a, b = _fresh(ctx, name), self.term(ctx, low), self.term(ctx, high)
                ctx = ctx.assume(TRUE, {name: t.poly})
                return _mean_value(ctx, ctx.normal(self.term(ctx, function)), t, a, b)
            case {"dependent": list(texts), "coefficients": list(names)}:
                return _dependent(ctx, [self.term(ctx, text) for text in texts], names)
        raise Rejected("a step is of no known form")

    def implication(self, ctx: Context, fact: Step) -> rules.Implication:
        """An instance of an axiom or of a lemma.

        What speaks of the whole space is read with the names of `ctx.universal` only. A number t
        chosen at one point depends on that point, where an "almost everywhere" about t may fail.
        """
        whole = ctx.universal
        p = self.term(whole, fact["p"]) if "p" in fact else ctx.p
        match fact:
            case {"rule": str(name), "terms": list(texts)}:
                terms = [self.term(whole, text) for text in texts]
                if name in rules.NORM_RULES and p is not None:
                    for vector in terms:
                        require_vector(whole, whole.normal(vector), p)
                    return rules.NORM_RULES[name](p, *terms)
                if name in rules.INTEGRAL_RULES:
                    return rules.INTEGRAL_RULES[name](*terms)
                raise Rejected(f"there is no rule {name!r} in this domain")
            case {"squares": list(words), "gram": list(gram)}:
                matrix = [[self.number(entry) for entry in row] for row in gram]
                return rules.squares([[self.term(ctx, u) for u in w] for w in words], matrix)
            case {"lemma": str(name), "values": dict(texts)} if name in self.lemmas:
                lemma = self.lemmas[name]
                names = whole if lemma.kind else ctx
                values = {key: self.term(names, text) for key, text in texts.items()}
                return _instance(whole, lemma, values, p)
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

    def term(self, ctx: Context, text: Any) -> Poly:
        return Reader(ctx.scope, ctx.p).term(parse_term(as_text(text)))

    def formula(self, ctx: Context, text: Any) -> Formula:
        return Reader(ctx.scope, ctx.p).formula(parse_formula(as_text(text)))

    def number(self, text: Any) -> fmpq:
        if not re.fullmatch(r"-?[0-9]+(/[1-9][0-9]*)?", as_text(text)):
            raise Rejected("an entry of a matrix is not a fraction")
        return fmpq(text)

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
    if atom is None or atom in ctx.normal(value).atoms or value.pointwise > atom.pointwise:
        raise Rejected("only an atom can be replaced, and by a simpler term")
    if not within(ctx.signs(atom.poly - value), NULL):
        raise Rejected("an atom is replaced by a term that is not known to equal it")
    return ctx.substitute(atom, ctx.normal(value))


def _unfold(ctx: Context, f: Poly) -> Context:
    """Write an L^p norm or its support functional in terms of integrals."""
    atom = as_atom(ctx.normal(f))
    if atom is None or atom.kind not in ("norm", "support") or ctx.p == ABSTRACT.poly:
        raise Rejected("only an L^p norm or its support functional can be unfolded")
    premise, value, known = rules.unfolded(atom)
    if ctx.simplify(premise) != TRUE:
        raise Rejected("the exponent of a norm that is unfolded may be too small")
    return ctx.substitute(atom, value, known)


def _mean_value(ctx: Context, g: Poly, t: Atom, a: Poly, b: Poly) -> Context:
    """Choose t for g on [a, b]. One number cannot serve all points if these differ among them."""
    if ctx.universal is ctx and (g.pointwise or a.pointwise or b.pointwise):
        raise Rejected("the mean value theorem is used at all points at once")
    inside = any(atom.kind == "integral" and t in atom.below for atom in g.atoms)
    if inside and (ctx.universal is not ctx or ctx.kind == "gaussian"):
        raise Rejected("only a finite sum is differentiated term by term, and not at one point")
    if not within(ctx.signs(b - a), POSITIVE):
        raise Rejected("the interval of the mean value theorem may be empty")
    return ctx.assume(rules.mean_value(g, t, a, b))


def _dependent(ctx: Context, vectors: list[Poly], names: list[str]) -> Context:
    """Name the coefficients with which one of too many vectors is a combination of earlier ones."""
    if ctx.p is None or ctx.dimension is None or ctx.universal is not ctx:
        raise Rejected("vectors are called dependent in a space of no given dimension")
    if len(vectors) <= ctx.dimension or not all(is_linear(ctx.normal(v)) for v in vectors):
        raise Rejected("the vectors that are called dependent need not be")
    new = {name: _fresh(ctx, name).poly for name in names}
    if len(new) != len(vectors) - 1:
        raise Rejected("each of the dependent vectors but the last needs a coefficient of its own")
    return ctx.assume(rules.dependent(ctx.p, vectors, list(new.values())), new)


def _fresh(ctx: Context, name: str) -> Atom:
    if as_text(name) in ctx.scope or not name.isidentifier():
        raise Rejected(f"{name!r} is not a new name")
    return Atom.of("scalar", name)


def _instance(
    ctx: Context, lemma: Meaning, texts: Mapping[str, Poly], p: Poly | None
) -> rules.Implication:
    """A lemma with terms for its variables, if the present space is one of those it is about."""
    if texts.keys() != lemma.variables.keys():
        raise Rejected("a lemma needs one value for each of its variables")
    values = {lemma.variables[name]: value for name, value in texts.items()}
    elements = [ctx.normal(value) for atom, value in values.items() if atom.pointwise]
    if lemma.kind and any(value.pointwise > atom.pointwise for atom, value in values.items()):
        raise Rejected("a scalar of a lemma is given a pointwise value")
    if lemma.dimension is not None:
        fits = ctx.dimension is not None and ctx.dimension <= lemma.dimension
        if not fits or not all(map(is_linear, elements)):
            raise Rejected(f"a lemma about dimension {lemma.dimension} is used in a larger space")
    if lemma.p == ABSTRACT.poly:
        if p is None:
            raise Rejected("a lemma about norms is used where there is none")
        values[ABSTRACT] = p
        for vector in elements:
            require_vector(ctx, vector, p)
    elif lemma.kind:
        narrower = {"random": ("random", "gaussian"), "gaussian": ("gaussian",)}.get(lemma.kind)
        if ctx.kind is None or ctx.p == ABSTRACT.poly or (narrower and ctx.kind not in narrower):
            raise Rejected(f"a lemma about {lemma.kind} is used in another domain")
        if lemma.kind == "gaussian" and not all(map(is_linear, elements)):
            raise Rejected("a lemma about Gaussian variables is used on others")
    for element in elements if ctx.kind == "gaussian" else ():
        require_moments(ctx, element)
    premise, conclusion = both(lemma.ranges, lemma.premise), lemma.conclusion
    return (
        mapped(premise, lambda f: algebra.replace(f, values)),
        mapped(conclusion, lambda f: algebra.replace(f, values)),
    )
