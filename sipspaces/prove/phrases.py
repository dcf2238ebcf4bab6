"""The words and formulas for one cited fact, and for one sum."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import gcd, lcm
from typing import Any

from flint import fmpq

from sipspaces.kernel.algebra import ONE, ZERO, Poly, apply, lift, power, product, total
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NULL, POSITIVE, TRUE, mapped, times
from sipspaces.language import to_text, tree
from sipspaces.language.tree import Call, Comparison, Expr, Negative, Number, Operation
from sipspaces.prove.notation import SYMBOLS, Notation

Part = str | Expr | tree.Formula | tree.Statement
REASONS = {
    "attained": "By the choice of the support functional, ",
    "bounded": "A support functional has norm at most 1, so ",
    "extreme": "Comparing two support functionals at one vector, ",
    "definite": "Since its norm is 0, ",
    "integrate": "Integrating a nonnegative function, ",
    "vanish": "A nonnegative function with integral 0 vanishes, so almost everywhere ",
}
LONGEST_IDENTITY = 400  # characters; a longer one cites its terms by number


def stated(checker: Checker, ctx: Context, fact: Step, *, inline: bool = False) -> list[Part]:
    """A sentence that gives a rule's or lemma's conclusion and the reason; empty for a triviality."""
    if "squares" in fact:
        return _squares(checker, ctx, fact)
    premise, conclusion = checker.implication(ctx, fact)
    notation, name = Notation(ctx), fact.get("rule")
    if name == "integrate":
        g = notation.outer.term(ctx.universal.normal(checker.term(ctx, fact["terms"][0])))
        c, m = ctx.universal.factored(checker.term(ctx, fact["terms"][0]))
        if not inline and len(m) == 1 and c == 1:
            return []
        integral = Call("E" if ctx.kind in ("random", "gaussian") else "integral", (g,))
        return [REASONS[name], Comparison((integral, _number(0)), (">=",)), "."]
    if name in ("lp_power", "lp_support"):
        v, *u = (checker.term(ctx, text) for text in fact["terms"])
        p = checker.term(ctx, fact["p"]) if "p" in fact else lift(ctx.p or 1)
        return definition(ctx, apply("support", v, ZERO, *u, p) if u else apply("norm", v, p))
    if name in ("attained", "bounded", "extreme", "definite"):
        said = notation.formula(conclusion)
    else:
        said = Notation(ctx, norms=name is None).formula(mapped(conclusion, ctx.normal))
    parts: list[Part] = [REASONS[name] if name else f"By the lemma {fact['lemma']}, "]
    if (open_premise := ctx.simplify(premise)) != TRUE:
        parts += ["if ", notation.formula(open_premise), " then "]
    return [*parts, said, "."]


def definition(ctx: Context, f: Poly) -> list[Part]:
    """A norm or a semi-inner-product as an integral; empty for norm(x)^2 = sip(x, x)."""
    atom, bare = next(iter(f.terms))[0][0], Notation(ctx, norms=False)
    v, p = atom.arguments[0], atom.arguments[-1]
    if atom.kind == "norm":
        mass = ctx.normal(apply("integral", power(v, 0, p)))
        if p == lift(2) and len(v.terms) == 1 and ctx.normal(f) == f:
            return []
        sides = (bare.term(power(f, 0, p)), bare.term(mass))
        return ["By the definition of the norm, ", Comparison(sides, ("=",)), "."]
    norm, integrand = apply("norm", v, p), power(v, 1, p - 1) * atom.arguments[2]
    value = power(norm, 0, ctx.tidy(2 - p)) * ctx.normal(apply("integral", integrand))
    sides = (bare.term(norm * f), bare.term(value))
    return ["By the formula for the semi-inner-product, ", Comparison(sides, ("=",)), "."]


def identity(
    checker: Checker,
    ctx: Context,
    rows: list[list[Any]],
    doubtful: Sequence[int],
    cited: Mapping[int, str],
) -> list[Part]:
    """The sum as "one term = the rest >= 0", with the term of the failing goal on the left."""
    notation = Notation(ctx)
    values = [[checker.factor(ctx, x) for x in row] for row in rows]
    signs = [reduce(times, (s for _, s in row), POSITIVE) for row in values]
    pivot = max(doubtful or range(len(rows)), key=lambda i: (signs[i] != NULL, len(repr(rows[i]))))
    splits = [_split(row, pairs) for row, pairs in zip(rows, values, strict=True)]
    scale, left = splits[pivot]
    unit = 1 / abs(scale.lead)
    if len(left) == 1:
        left, scale = [(None, left[0][1] * (-1 if scale.lead > 0 else 1))], scale * (1 / scale.lead)
    else:
        scale = -scale * unit
    lhs = _product(notation, scale, [f for _, f in left])
    others = [(s * unit, factors) for i, (s, factors) in enumerate(splits) if i != pivot]
    rest = [s for i, s in enumerate(signs) if i != pivot]
    relation = SYMBOLS[NULL if set(rest) <= {NULL} else POSITIVE if POSITIVE in rest else 6]
    terms = [_product(notation, s, [f for _, f in factors]) for s, factors in others]
    whole = Comparison((lhs, _sum(terms), _number(0)), ("=", relation))
    if len(to_text(whole)) <= LONGEST_IDENTITY and not any(
        "squares" in x for r in rows for x in r if isinstance(x, dict)
    ):
        return ["Then ", whole]
    parts: list[Part] = []
    for s, factors in others:
        named = [cited[id(x)] for x, _ in factors if isinstance(x, dict)]
        weight = _product(notation, s, [f for x, f in factors if not isinstance(x, dict)])
        parts += [", "] * bool(parts)
        if weight == _number(1) and named:
            parts.append(" times ".join(named))
        else:
            parts += [" times ".join([*named, ""]), weight]
    return ["Adding up ", *parts, " gives ", Comparison((lhs, _number(0)), (relation,))]


def _split(row: list[Any], values: list[tuple[Poly, int]]) -> tuple[Poly, list[tuple[Any, Poly]]]:
    """The product of a term's one-term factors, and its other factors."""
    pairs = [(x, f) for x, (f, _) in zip(row, values, strict=True)]
    small = [pair for pair in pairs if len(pair[1].terms) == 1 and not isinstance(pair[0], dict)]
    return product(f for _, f in small), [pair for pair in pairs if pair not in small]


def _product(notation: Notation, scale: Poly, factors: Sequence[Poly]) -> Expr:
    scale = notation.ctx.normal(scale)
    size = scale * (-1 if scale.lead < 0 else 1)
    parts = [notation.term(f) for f in ([] if size == ONE and factors else [size]) + list(factors)]
    whole = reduce(lambda a, b: Operation("*", a, b), parts)
    return Negative(whole) if scale.lead < 0 else whole


def _sum(terms: Sequence[Expr]) -> Expr:
    def add(a: Expr, b: Expr) -> Expr:
        return Operation("-", a, b.operand) if isinstance(b, Negative) else Operation("+", a, b)

    return reduce(add, terms) if terms else _number(0)


def _squares(checker: Checker, ctx: Context, fact: Step) -> list[Part]:
    notation = Notation(ctx)
    words = [[checker.term(ctx, text) for text in word] for word in fact["squares"]]
    terms = []
    for weight, row in _decomposed([[fmpq(x) for x in row] for row in fact["gram"]]):
        used = [(w, c) for w, c in zip(words, row, strict=True) if c]
        if len(words[0]) <= 2:
            inner = notation.term(total(product(w) * c for w, c in used))
        else:
            inner = _sum([_tensor(notation, w[0] * c, w[1:]) for w, c in used])
        if len(words[0]) == 1:
            square = _square(inner)
        elif len(words[0]) > 2 or ctx.p == lift(2):
            square = _square(Call("norm", (inner,)))
        else:
            square = Call(
                "E" if ctx.kind in ("random", "gaussian") else "integral", (_square(inner),)
            )
        terms.append(square if weight == 1 else Operation("*", notation.term(lift(weight)), square))
    note = ", with the norm of a tensor product of L^2 spaces." if len(words[0]) > 2 else "."
    return ["As a sum of squares, ", Comparison((_sum(terms), _number(0)), (">=",)), note]


def _decomposed(gram: list[list[fmpq]]) -> Iterator[tuple[fmpq, list[fmpq]]]:
    """The matrix as a sum of d v v', with coprime integers in each v."""
    for k in range(len(gram)):
        if pivot := gram[k][k]:
            row = gram[k]
            unit = fmpq(gcd(*(int(x.p) for x in row)), lcm(*(int(x.q) for x in row)))
            yield unit**2 / pivot, [x / unit for x in row]
            gram = [[x - r[k] * y / pivot for x, y in zip(r, row, strict=True)] for r in gram]


def _tensor(notation: Notation, scale: Poly, slots: Sequence[Poly]) -> Expr:
    tensor, size = (
        Call("tensor", tuple(map(notation.term, slots))),
        scale * (-1 if scale.lead < 0 else 1),
    )
    whole = tensor if size == ONE else Operation("*", notation.term(size), tensor)
    return Negative(whole) if scale.lead < 0 else whole


def _square(base: Expr) -> Expr:
    return Operation("^", base, _number(2))


def _number(n: int) -> Number:
    return Number(Fraction(n))
