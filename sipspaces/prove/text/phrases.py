"""The sentence that states one cited fact, with its reason."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from functools import reduce
from itertools import groupby, pairwise, takewhile

from sipspaces.kernel.algebra import (
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    content,
    inverse,
    lift,
    power,
)
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.derivative import derivative
from sipspaces.kernel.logic import NONNEGATIVE, NULL, TRUE, Relation, Signs, both, mapped
from sipspaces.kernel.translate import Reader
from sipspaces.language import parse_term, to_text
from sipspaces.prove.library import standard_library
from sipspaces.prove.terms import relations
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.links import comparisons
from sipspaces.prove.text.means import lawless
from sipspaces.prove.text.naming import Part, listed
from sipspaces.prove.text.words import parsed
from sipspaces.syntax import tree
from sipspaces.syntax.building import all_of, number, sum_of
from sipspaces.syntax.domains import HILBERT, NORMED, REALS
from sipspaces.syntax.tree import Apply, Comparison, Expr, Variable

Shown = Callable[[Poly, Signs], tuple[str, Poly]]
_COMMON = re.compile(
    "triangle|monotonicity of (exp|log|pow|neg|prod|a pow)|vexity of (exp|a power$)|concavity|add"
    "|submultiplicativity|norm of the identity|definition of the operator norm"
    "|range of (sin|cos)|absolute value"
    "|Cauchy-Schwarz inequality$|^(Hölder|Minkowski|Young|Jensen|Markov|Lyapunov)'s|-[GH]M|telesc"
)
LONGEST_VALUE = 64  # characters
REASONS = {
    "attained": "By the choice of the functional, ",
    "bounded": "As the functional has norm at most 1, ",
    "extreme": "Comparing two functionals that support one vector, ",
    "definite": "Since its norm is 0, ",
    "limit": "As the function tends to its limit, ",
    "tower": "By the tower property, ",
    "known": "Taking out what is known, ",
    "linear": "By linearity, ",
    "independent": "By independence, ",
    "same_law": "Putting in a term of the same law, ",
    "supremum": "By the definition of the supremum, almost everywhere ",
    "least": "As the supremum is the least bound, ",
    "point_mass": "As a sum of nonnegative terms is at least each of them, ",
    "trace": "Computing the trace in the orthonormal basis, ",
    "determinant": "As the determinant is the product of the eigenvalues, ",
    "vanish": "A nonnegative function with integral 0 vanishes, so almost everywhere ",
}


def running(indices: Sequence[tuple[str, Expr, Expr]]) -> list[Part]:
    """For example "i and j from 1 to n", for indices with the ends of their ranges."""
    items: list[list[Part]] = []
    for (low, high), group in groupby(indices, key=lambda row: row[1:]):
        names = listed([[Variable(name)] for name, _, _ in group])
        items.append([*names, " from ", low, " to ", high])
    return listed(items)


def stated(
    checker: Checker, ctx: Context, bare: Context, fact: Step, shown_as: Shown
) -> list[Part]:
    """What a rule or lemma concludes, with no full stop; nothing if it goes without saying.

    `shown_as` gives the line that says that a term has some signs, and the factor that it lacks.
    """
    premise, conclusion = checker.implication(ctx, fact)
    premise = ctx.simplify(premise)
    ctx, bare = lawless(ctx), lawless(bare)  # What the laws make of its means is said apart.
    notation, name = Display(ctx), fact.get("rule")
    terms = [checker.term(ctx, text) for text in fact.get("terms", ())]
    if name == "integrate" and ctx.measure.is_joint_law:
        g = ctx.universal.normal(terms[0])
        label, factor = shown_as(g, NONNEGATIVE)
        source: list[Part] = [label or notation.outer.formula(Relation(g, NONNEGATIVE))]
        if factor.constant is None:
            source += [" times ", notation.outer.term(ctx.normal(factor))]
        means = "Taking conditional means in " if "given" in fact else "Taking means in "
        return [means, *source, " gives ", notation.formula(mapped(conclusion, ctx.normal))]
    if name == "integrate":
        integrand = notation.outer.term(ctx.universal.normal(terms[0]))
        return ["Its integrand being nonnegative, ", _nonnegative(notation.integral(integrand))]
    if name in ("lp_power", "lp_support"):
        p = checker.term(ctx, fact["p"]) if "p" in fact else lift(ctx.p or 1)
        v, *u = terms
        return definition(ctx, apply("support", v, ZERO, *u, p) if u else apply("norm", v, p))
    if name == "vanish":
        varying = [x for x in ctx.factored(terms[0])[1] if x[0].free]
        zero = content(varying[0][0]) if len(varying) == 1 else ctx.normal(terms[0])
        conclusion, name = Relation(zero, NULL), "definite" if ctx.p and len(varying) == 1 else name
    elif name is None:
        as_cited = conclusion
        numbers = all(not ctx.normal(r.poly).atoms for r in relations(conclusion))
        conclusion = mapped(conclusion, bare.normal if numbers else ctx.normal)
        if ctx.measure.is_joint_law:
            conclusion = min(conclusion, as_cited, key=lambda form: length(notation.formula(form)))
    parts: list[Part] = [REASONS[name]] if name else [*by_lemma(checker, ctx, fact), ", "]
    if premise != TRUE:
        parts += ["if ", notation.formula(premise), " then "]
    return [*parts, Display(ctx, norms=name != "vanish").formula(conclusion)]


def is_auxiliary(name: str) -> bool:
    """Whether the search stated the lemma itself. No other has a space in its name."""
    return " " in name


def is_in_order(name: str) -> bool:
    """Whether it is the claim for one order of its variables."""
    return " in order" in name


def order_in(lemma: tree.Statement) -> tree.Formula:
    """The hypotheses that compare two variables, as one chain if they make one."""
    links = [
        u for u in comparisons(lemma.hypothesis) if all(isinstance(v, Variable) for v in u.operands)
    ]
    if links and all(a.operands[1] == b.operands[0] for a, b in pairwise(links)):
        names = (links[0].operands[0], *(link.operands[1] for link in links))
        return Comparison(names, tuple(link.relations[0] for link in links))
    return all_of(links or comparisons(lemma.hypothesis))


def own_name(name: str) -> str:
    """A user's lemma has a prime if the library has its name."""
    return name.rstrip("'")


def is_common(name: str) -> bool:
    """Whether a reader knows the lemma by its title, and need not be shown its statement."""
    return bool(_COMMON.search(standard_library().titles.get(name, "")))


def by_lemma(checker: Checker, ctx: Context, fact: Step) -> list[Part]:
    """Its title, and its values unless they are plain from what it says."""
    name = fact["lemma"]
    known = standard_library().titles.get(name)
    title = "the lemma below" if is_auxiliary(name) else known or f"the lemma {own_name(name)}"
    plain = known and checker.lemmas[name].domain in (REALS, NORMED, HILBERT)
    plain = plain and not checker.lemmas[name].families and "over" not in fact
    values = [] if plain or is_common(name) else fact["values"].items()
    if checker.lemmas[name].statement.has_maps and known and not is_common(name):
        is_compound = any(" " in str(value) for value in fact["values"].values())
        values = fact["values"].items() if is_compound else []
    parts: list[Part] = [f"By {title}"]
    parts += [" for conditional means"] * ("given" in fact)
    parts += [" at each outcome"] * (fact.get("at_outcome") is True and ctx.measure.is_joint_law)
    index = fact.get("over", [])[:1]
    if name in ("holder", "young"):
        t = checker.term(ctx, fact["values"]["t"])
        pair = [[Display(ctx).shortest(inverse(f))] for f in (t, 1 - t)]
        parts += [" with the exponents ", *listed(pair)]
    if fact.get("weight", "1") != "1":
        parts += [" for the weights ", parsed(ctx, fact["weight"])]
    elif index and known:
        parts.append(" for sums")
    wholes = {key for key, atom in checker.lemmas[name].variables.items() if atom.kind == "whole"}
    items: list[list[Part]] = []
    for key, value in values:
        if known and key in wholes:
            continue
        *indices, text = value if isinstance(value, list) else [value]
        indices = index if index and checker.lemmas[name].variables[key].free else indices
        head = f"{key}[{', '.join(indices)}]" if indices else key
        if (
            head != text
            and (said := _value(ctx, indices, parsed(ctx, text)))
            and to_text(said) != head
        ):
            items.append([parse_term(head), " := ", said])
    if items and checker.lemmas[name].statement.has_maps:
        return [*parts, " (with ", *listed(items), ")"]
    return [*parts, *([" with ", *listed(items)] if items else [])]


def _value(ctx: Context, indices: list[str], node: Expr) -> Expr | None:
    """With a joint law it is simplified. One that stays long is left to be read off the result."""
    if not (ctx.measure.is_joint_law or ctx.measure.exponent):
        return node
    inside = copy(ctx)
    inside.scope = ctx.scope | {name: Atom.of("whole", name).poly for name in indices}
    with suppress(Rejected):
        f, display = Reader(inside.scope, None)(node), Display(inside)
        node = min(
            node if ctx.measure.is_joint_law else display.term(f), display.shortest(f), key=length
        )
    return node if length(node) <= LONGEST_VALUE else None


def definition(ctx: Context, f: Poly) -> list[Part]:
    """A norm or a semi-inner-product as an integral; nothing for norm(x)^2 = sip(x, x)."""
    atom, bare = next(iter(f.terms))[0][0], Display(ctx, norms=False)
    v, p = atom.arguments[0], atom.arguments[-1]
    if atom.kind == "norm":
        if p == lift(2) and len(v.terms) == 1:
            return []
        mass = ctx.normal(apply("integral", power(v, 0, p)))
        sides = (bare.term(power(f, 0, p)), bare.term(mass))
        return ["Expanding, " if p == lift(2) else "By definition, ", Comparison(sides, ("=",))]
    norm, integrand = apply("norm", v, p), power(v, 1, p - 1) * atom.arguments[2]
    value = power(norm, 0, ctx.tidy(2 - p)) * ctx.normal(apply("integral", integrand))
    sides = (bare.term(norm * f), bare.term(value))
    return ["By the formula for the semi-inner-product, ", Comparison(sides, ("=",))]


def dependence(ctx: Context, step: Step) -> list[Part]:
    vectors, names = list(map(parse_term, step["dependent"])), map(Variable, step["coefficients"])
    terms = [Apply("*", (a, v)) for a, v in zip(names, vectors, strict=False)]
    cases = [Comparison((v, sum_of(terms[:k])), ("=",)) for k, v in enumerate(vectors)]
    return [
        f"In dimension {ctx.dimension} there are numbers with ",
        tree.Disjunction(tuple(cases[::-1])),
    ]


def mean_value(checker: Checker, ctx: Context, step: Step, later: list[Step]) -> list[Part]:
    after, t = checker.step(ctx, step), Variable(step["mean_value"])
    g = after.normal(checker.term(after, step["of"]))
    slope, *conditions = derivative(g, Atom.of("scalar", t.name))
    ends = (parsed(ctx, step["from"]), t, parsed(ctx, step["to"]))
    if not g.terms:  # For the function 0, the theorem only chooses a number.
        return ["Choose ", t, " with ", Comparison(ends, ("<", "<"))]
    inside = after.suppose(both(*conditions))
    display = Display(after if inside.absurd else inside)
    parts: list[Part] = [
        "The mean value theorem for ",
        Display(after).shortest(g),
        " gives a point ",
    ]
    parts += [Comparison(ends, ("<", "<")), " at which its derivative ", display.shortest(slope)]
    parts.append(" is the difference quotient")
    settled = reduce(checker.step, takewhile(lambda s: "have" in s, later), after)
    if not settled.absurd and settled.simplify(both(*conditions)) != TRUE:
        parts += [". That needs it to be continuous, and differentiable inside; if it is not, let "]
        parts += [t, " be a point where this fails"]
    return parts


def _nonnegative(value: Expr) -> Comparison:
    return Comparison((value, number(0)), (">=",))
