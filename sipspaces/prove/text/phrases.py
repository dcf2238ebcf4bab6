"""The sentence that states one cited fact, with its reason."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import gcd, lcm

from flint import fmpq

from sipspaces.kernel.algebra import ONE, ZERO, Atom, Poly, apply, lift, power, product, term, total
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import TRUE, both, mapped
from sipspaces.kernel.rules import derivative
from sipspaces.language import parse_term, to_text, tree
from sipspaces.language.tree import Call, Comparison, Expr, Negative, Operation, Variable
from sipspaces.prove.library import standard_library
from sipspaces.prove.notation import Notation
from sipspaces.prove.trees import number, square, sum_of

Part = str | Expr | tree.Formula | tree.Statement
REASONS = {
    "attained": "By the choice of the functional, ",
    "bounded": "As the functional has norm at most 1, ",
    "extreme": "Comparing two functionals that support one vector, ",
    "definite": "Since its norm is 0, ",
    "vanish": "A nonnegative function with integral 0 vanishes, so almost everywhere ",
}


def stated(checker: Checker, ctx: Context, fact: Step) -> list[Part]:
    """What a rule or lemma concludes, with no full stop; nothing if it goes without saying."""
    if "squares" in fact:
        return _squares(checker, ctx, fact)
    premise, conclusion = checker.implication(ctx, fact)
    notation, name = Notation(ctx), fact.get("rule")
    terms = [checker.term(ctx, text) for text in fact.get("terms", ())]
    if name == "integrate":
        g = notation.outer.term(ctx.universal.normal(terms[0]))
        return ["Its integrand being nonnegative, ", _nonnegative(notation.integral(g))]
    if name in ("lp_power", "lp_support"):
        p = checker.term(ctx, fact["p"]) if "p" in fact else lift(ctx.p or 1)
        v, *u = terms
        return definition(ctx, apply("support", v, ZERO, *u, p) if u else apply("norm", v, p))
    if name is None or name == "vanish":
        conclusion = mapped(conclusion, ctx.normal)
    parts: list[Part] = [REASONS[name] if name else f"By {lemma_title(fact['lemma'])}, "]
    if (open_premise := ctx.simplify(premise)) != TRUE:
        parts += ["if ", notation.formula(open_premise), " then "]
    return [*parts, Notation(ctx, norms=name != "vanish").formula(conclusion)]


def is_auxiliary(name: str) -> bool:
    """Whether the search stated the lemma itself. No other has a space in its name."""
    return " " in name


def lemma_title(name: str) -> str:
    if is_auxiliary(name):
        return "the lemma below"
    return standard_library().titles.get(name) or f"the lemma {name.rstrip(chr(39))}"


def definition(ctx: Context, f: Poly) -> list[Part]:
    """A norm or a semi-inner-product as an integral; nothing for norm(x)^2 = sip(x, x)."""
    atom, bare = next(iter(f.terms))[0][0], Notation(ctx, norms=False)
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
    *vectors, last = map(parse_term, step["dependent"])
    terms = [
        Operation("*", Variable(a), v) for a, v in zip(step["coefficients"], vectors, strict=True)
    ]
    return [
        f"In dimension {ctx.dimension} there are numbers for which ",
        Comparison((last, sum_of(terms)), ("=",)),
        ", or for which an earlier vector is such a combination of those before it",
    ]


def mean_value(checker: Checker, ctx: Context, step: Step) -> list[Part]:
    after, name = checker.step(ctx, step), step["mean_value"]
    t = Atom.of("scalar", name)
    slope, *conditions = derivative(after.normal(checker.term(after, step["of"])), t)
    smooth = after.simplify(both(*conditions)) == TRUE
    c, m = after.factored(slope)
    forms = [Notation(after).term(f) for f in (term(m, c), after.normal(slope))]
    between = (parse_term(step["from"]), Variable(name), parse_term(step["to"]))
    return [
        "The mean value theorem for ",
        parse_term(step["of"]),
        " gives a point ",
        Comparison(between, ("<", "<") if smooth else ("<=", "<=")),
        " at which the derivative "
        if smooth
        else " at which this is not smooth, or the derivative ",
        min(forms, key=lambda form: len(to_text(form))),
        " is the difference quotient",
    ]


def _nonnegative(value: Expr) -> Comparison:
    return Comparison((value, number(0)), (">=",))


def _squares(checker: Checker, ctx: Context, fact: Step) -> list[Part]:
    notation = Notation(ctx)
    words = [[checker.term(ctx, text) for text in word] for word in fact["squares"]]
    length, terms = len(words[0]) - 1, list[Expr]()
    for weight, row in _decomposed([[fmpq(x) for x in row] for row in fact["gram"]]):
        used = [(w, c) for w, c in zip(words, row, strict=True) if c]
        if length <= 1:
            inner = notation.term(total(product(w) * c for w, c in used))
        else:
            inner = sum_of([_tensor(notation, w[0] * c, w[1:]) for w, c in used])
        if length > 1 or (length and ctx.p == lift(2)):
            whole = square(Call("norm", (inner,)))
        else:
            whole = notation.integral(square(inner)) if length else square(inner)
        terms.append(whole if weight == 1 else Operation("*", notation.term(lift(weight)), whole))
    space = "spaces" if ctx.p == lift(2) else "L^2 spaces"
    place = f"In the tensor product of the {space}, " if length > 1 else "Plainly "
    return [place, _nonnegative(sum_of(terms))]


def _decomposed(gram: list[list[fmpq]]) -> Iterator[tuple[fmpq, list[fmpq]]]:
    """The matrix as a sum of d v v', with coprime integers in each v."""
    for k in range(len(gram)):
        if pivot := gram[k][k]:
            row = gram[k]
            unit = fmpq(gcd(*(int(x.p) for x in row)), lcm(*(int(x.q) for x in row)))
            yield unit**2 / pivot, [x / unit for x in row]
            gram = [[x - r[k] * y / pivot for x, y in zip(r, row, strict=True)] for r in gram]


def _tensor(notation: Notation, scale: Poly, slots: Sequence[Poly]) -> Expr:
    tensor = Call("tensor", tuple(map(notation.term, slots)))
    size = scale * (-1 if scale.lead < 0 else 1)
    whole = tensor if size == ONE else Operation("*", notation.term(size), tensor)
    return Negative(whole) if scale.lead < 0 else whole
