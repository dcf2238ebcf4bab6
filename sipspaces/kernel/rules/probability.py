"""The axioms, the two steps and the uses of lemmas that only a claim with a joint law has."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import (
    NOTHING,
    POINT,
    SPACE,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    expectation,
    index_of,
    listing,
    power,
)
from sipspaces.kernel.binding import bind, new_index
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Implication,
    Junction,
    Quantified,
    Relation,
    both,
    terms_in,
    within,
)
from sipspaces.kernel.probability.dependence import Dependence
from sipspaces.kernel.probability.expectations import without
from sipspaces.kernel.probability.hypotheses import Hypotheses, Pattern, integrands
from sipspaces.kernel.probability.integrability import Integrability
from sipspaces.kernel.probability.joint_law import JointLaw, dependence
from sipspaces.kernel.probability.variables import items, sources
from sipspaces.kernel.reading import Texts, fresh
from sipspaces.kernel.rules.families import Template
from sipspaces.kernel.rules.indices import Effect, entered
from sipspaces.kernel.rules.lemmas import assignment, at_values
from sipspaces.kernel.rules.maps import require_space
from sipspaces.kernel.statements import Meaning, meaning
from sipspaces.kernel.translate import indicator
from sipspaces.syntax.domains import FUNCTIONS, RANDOM

Step = Mapping[str, Any]
_GIVEN = Atom.of("element", "|")


def implication(
    read: Texts, ctx: Context, fact: Step, lemmas: Mapping[str, Meaning]
) -> Implication | None:
    """An instance of an axiom or a lemma, or None if it is one that every claim may use."""
    whole, of = ctx.universal, dependence(ctx)
    given = read.variables(whole, fact["given"]) if "given" in fact else NOTHING
    match fact:
        case {"rule": "integrate", "terms": [text], "given": _}:
            g = read.term(whole, text)
            _require(of, expectation(g, given))
            positive = Relation(expectation(g, given), NONNEGATIVE)
            return Quantified(True, Relation(g, NONNEGATIVE)), positive
        case {"rule": str(name), "terms": list(texts)} if name in _AXIOMS and "p" not in fact:
            return TRUE, _AXIOMS[name](of, given, *(read.term(whole, text) for text in texts))
        case {"lemma": str(name), "values": dict()} if name in lemmas and "over" not in fact:
            lemma = lemmas[name]
            if lemma.statement.has_joint_law or "given" in fact:
                return _of_law(read, whole, lemma, fact, given)
    return None


def tower(of: Dependence, given: Poly, f: Poly) -> Formula:
    """A mean is that of the conditional mean: f is E(g | B), and all that B gives is given."""
    mean = as_atom(f)
    g, coarser = mean.arguments[:2] if mean and mean.kind == "mean" else (None, NOTHING)
    g = mean.arguments[0] if mean and mean.kind == "integral" else g
    if g is None or not of.is_function_of(coarser, given):
        raise Rejected("the tower property needs a mean that is given no more than the inner one")
    _require(of, listing(f, given, expectation(g, NOTHING)))
    return _equal(f, expectation(expectation(g, given), coarser))


def known(of: Dependence, given: Poly, h: Poly, g: Poly) -> Formula:
    """E(h g | A) = h E(g | A) for a function h of A, such as X + Y given X + Y."""
    if not of.is_function_of(h, given) or SPACE in h.free:
        raise Rejected("what is taken out of a conditional mean is not known to be given")
    _require(of, listing(h, expectation(g, given)))
    return _equal(expectation(h * g, given), h * expectation(g, given))


def linear(of: Dependence, given: Poly, total: Poly, g: Poly) -> Formula:
    """E(S g | A) is the sum of the means of its terms, even where S g has a simpler form."""
    atom = as_atom(total)
    if atom is None or atom.kind != "sum":
        raise Rejected("a term is not one sum")
    k = new_index(*index_of(atom).arguments[1:], avoiding=(total, g, given))
    f = binding.replace(atom.arguments[1], {index_of(atom): k.poly})
    means = bind("sum", k, expectation(f * g, given))
    if given != NOTHING or SPACE in means.free:
        _require(of, means)
    return _equal(expectation(total * g, given), means)


def independent(of: Dependence, given: Poly, f: Poly, g: Poly) -> Formula:
    """E(f g) = E(f) E(g), for functions of two arguments of a hypothesis of independence."""
    stated = (items(fact.poly) for fact in of.said.independent if fact == Pattern(fact.poly))
    lists = ([u.poly for u in entries] for entries in stated)
    halves = ((u, listing(*us[:n], *us[n + 1 :])) for us in lists for n, u in enumerate(us))
    if not any(of.is_function_of(f, a) and of.is_function_of(g, b) for a, b in halves):
        raise Rejected("two terms are not known to be independent")
    means = expectation(f, NOTHING), expectation(g, NOTHING)
    _require(of, listing(*means))
    return _equal(expectation(f * g, NOTHING), means[0] * means[1])


def same_law(of: Dependence, given: Poly, f: Poly, old: Poly, new: Poly) -> Formula:
    """A variable may be replaced by a term of its law, if both are independent of the rest."""
    variable = as_atom(old)
    if variable is None or variable not in sources(old) or new not in of.alike(variable):
        raise Rejected("two terms are not known to have one law")
    rest, g = without(f, [variable]), binding.replace(f, {variable: new}, at_point=True)
    if not of.are_independent(old, rest) or not of.are_independent(new, rest):
        raise Rejected("a variable that is replaced is not known to be independent of the rest")
    _require(of, listing(g, expectation(f, NOTHING)))
    return _equal(expectation(f, NOTHING), expectation(g, NOTHING))


_AXIOMS: dict[str, Any] = {
    rule.__name__: rule for rule in (tower, known, linear, independent, same_law)
}


def _equal(f: Poly, g: Poly) -> Formula:
    return Relation(apply("length", f - g) if SPACE in (f - g).free else f - g, NULL)


def _require(of: Dependence, f: Poly) -> None:
    if not Integrability(of).is_exact(f):
        raise Rejected("a mean is not known to be finite, or holds a number that the proof chose")


def dominated(read: Texts, ctx: Context, step: Step) -> Effect:
    """g has the moments of h, once the steps refute |g| > |h| at any indices and any outcome."""
    inside, indices = ctx, dict[Atom, Poly]()
    for ends in step.get("over", []):
        inside, k, *range_ends = entered(read, inside, ends)
        low, high = (binding.replace(end, indices) for end in range_ends)
        indices[k] = Atom.of("index", "@" + k.arguments[0], low, high).poly
    g, h = (read.term(inside, step[key]) for key in ("dominated", "by"))
    _require(of := dependence(inside), listing(g, h))
    size = Integrability(of).size(h)
    if ctx.universal is not ctx or size is None or not size.value.atoms.isdisjoint(indices):
        raise Rejected("what dominates a term has no known moment, or does so at one outcome only")
    assert isinstance(ctx.measure, JointLaw)
    bound = tuple(filter(None, map(as_atom, indices.values())))
    sizes = (*of.said.sizes, (Pattern(binding.replace(g, indices), bound), size))
    after = ctx.under(replace(ctx.measure, said=replace(of.said, sizes=sizes)))
    larger = Relation(power(g, 0, 1) - power(h, 0, 1), POSITIVE)
    return Effect(after, (("proof", inside.suppose(larger)),))


def distribution(read: Texts, ctx: Context, step: Step) -> Effect:
    """Two variables have one law, once the steps refute P(f <= t) != P(g <= t) for a new t.

    The real laws fix a t at which they differ, if they do. So t is exact, as the claim's own are.
    """
    t, of = fresh(ctx, step["distribution"]), dependence(ctx)
    f, g = (read.term(ctx, text) for text in step["of"])
    _require(of, listing(f, g))
    if ctx.universal is not ctx or SPACE in f.free | g.free:
        raise Rejected("only random numbers have a distribution function, and not at one outcome")
    assert isinstance(ctx.measure, JointLaw)
    said = replace(of.said, names=of.said.names | {t.arguments[0]})
    inside = ctx.under(replace(ctx.measure, said=said)).assume(TRUE, {t.arguments[0]: t.poly})
    below = [apply("integral", indicator(Relation(t.poly - u, NONNEGATIVE))) for u in (f, g)]
    after = ctx.assume(Relation(apply("same_law", listing(f, g)), POSITIVE))
    return Effect(after, (("proof", inside.suppose(Relation(below[0] - below[1], NONZERO))),))


def _of_law(read: Texts, ctx: Context, lemma: Meaning, fact: Step, given: Poly) -> Implication:
    """A lemma about a joint law, or one about random variables under the law given a list."""
    of, inner = dependence(ctx), listing(_GIVEN.poly) if "given" in fact else NOTHING
    if "given" in fact:
        if lemma.statement.has_joint_law or lemma.domain not in (RANDOM, FUNCTIONS):
            raise Rejected("only a lemma about all random variables is used conditionally")
        lemma = meaning(lemma.statement, joint=True, given=inner)
        if list(_sure(lemma.conclusion)) or not all(_sure(lemma.premise)):
            raise Rejected("a lemma that is used conditionally concludes nothing almost surely")
    values, families, typical = assignment(read, ctx, lemma, fact["values"])
    values[_GIVEN] = given
    for atom, value in typical.items():
        if POINT not in atom.free and not of.is_function_of(value, given):
            raise Rejected("a scalar of a lemma is given a pointwise value")
    require_space(ctx, lemma, values, typical)
    _require_laws(of, Hypotheses.of(lemma), values, families, typical)
    for integrand in integrands(lemma, inner):
        _require(of, binding.replace(expectation(integrand.poly, inner), values, families))
    said = at_values(lemma, values, families)
    _require(of, listing(given, *terms_in(both(*said))))
    return said


def _require_laws(
    of: Dependence,
    lemma: Hypotheses,
    values: dict[Atom, Poly],
    families: Mapping[str, Template],
    typical: dict[Atom, Poly],
) -> None:
    """A variable of a named or Gaussian law takes one of the claim's own, which no other holds."""
    for atom, value in typical.items():
        name, own = atom.arguments[0], as_atom(value)
        if name not in lemma.laws and name not in lemma.gaussians:
            continue
        indices = tuple(k.poly for k in families[name].indices) if name in families else None
        if own is None or own.kind != "element" or indices not in (None, own.arguments[1:]):
            raise Rejected("a variable of a named law is given a value that is not a variable")
        if name in lemma.gaussians:
            fits = own.arguments[0] in of.said.gaussians
        else:
            law, theirs = of.law(own), lemma.laws[name]
            others = listing(*(f for other, f in typical.items() if other is not atom))
            pairs = zip(law.parameters if law else (), theirs.parameters, strict=False)
            fits = law is not None and law.row is theirs.row
            fits &= all(within(of.signs(a - binding.replace(b, values)), NULL) for a, b in pairs)
            fits &= all(other.arguments[0] != own.arguments[0] for other in sources(others))
        if not fits:
            raise Rejected("a variable of a lemma is not known to have its law")


def _sure(formula: Formula) -> Iterator[bool]:
    """For each part that speaks of all outcomes or of some, whether it says "almost surely"."""
    if isinstance(formula, Junction):
        yield from (every for part in formula.parts for every in _sure(part))
    elif not isinstance(formula, Relation):
        yield from [formula.every] * isinstance(formula, Quantified)
        yield from _sure(formula.body)
