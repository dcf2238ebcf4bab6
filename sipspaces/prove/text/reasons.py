"""The rules and lemmas that a proof cites, as comparisons of written terms with their names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice
from math import gcd, lcm
from typing import Any

from flint import fmpq

from sipspaces.kernel.algebra import (
    MAP,
    POINT,
    SPACE,
    Poly,
    Rejected,
    apply,
    inverse,
    lift,
    product,
    total,
)
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NONNEGATIVE, POSITIVE, Relation, times
from sipspaces.language import parse_formula, parse_term
from sipspaces.prove.notation import SYMBOLS
from sipspaces.prove.terms import monic, relations
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.division import coefficient
from sipspaces.prove.text.function_facts import function_saying
from sipspaces.prove.text.links import Fact, Values, is_signed, scaled
from sipspaces.prove.text.map_facts import OF_EQUATIONS, and_zeros, saying
from sipspaces.prove.text.means import lawless
from sipspaces.prove.text.naming import Part, uncapitalised
from sipspaces.prove.text.own_terms import Setting
from sipspaces.prove.text.phrases import REASONS, by_lemma
from sipspaces.prove.text.words import parsed
from sipspaces.syntax import tree
from sipspaces.syntax.building import compared, negative, square, sum_of
from sipspaces.syntax.substitution import rebuilt, substituted
from sipspaces.syntax.tree import Apply, Bind, Comparison, Expr, Variable

# Tangents are cited as papers cite them: one inequality in u, and the value of u.
_TANGENTS = {
    "exp_tangent": ("exp(u) >= 1 + u", "a - b"),
    "exp_strictly": ("exp(u) > 1 + u", "a - b"),
    "log_tangent": ("log(u) <= u - 1", "a/b"),
    "log_strictly": ("log(u) < u - 1", "a/b"),
}


def cited(checker: Checker, ctx: Context, source: Step, known: Sequence[Fact]) -> list[Fact]:
    """What a rule or lemma concludes. The caller sees to its premise."""
    value, display = Values(ctx), Display(lawless(ctx))
    gaps = list(relations(conclusion := checker.implication(ctx, source)[1]))
    if own := function_saying(checker, ctx, source):
        is_scalar = source.get("rule") not in ("segment", "projected")
        return [replace(u, quoted=False) for u in value.facts(own.said, *own.reason) * is_scalar]
    if own := saying(checker, ctx, source):
        is_scalar = isinstance(own.said, Comparison) and source.get("rule") not in OF_EQUATIONS
        short = simplified(ctx, own.said) if is_scalar else None
        return [replace(fact, quoted=False) for fact in value.facts(short, *own.reason)]
    if "squares" in source:
        with suppress(Rejected):
            if named := list(_cauchy_schwarz(checker, ctx, source, gaps[0].poly))[:1]:
                return named
        said = compared(squares(checker, ctx, source), ">=")
        return [Fact(said, ctx.normal(gaps[0].poly), ())]
    if source.get("rule") == "integrate" and "given" not in source:
        return _integrated(ctx, checker.term(ctx, source["terms"][0]), known)
    if not isinstance(conclusion, Relation) or source.get("rule", "known") not in REASONS:
        return []
    if row := _TANGENTS.get(source.get("lemma", "")):
        values = {key: parsed(ctx, text) for key, text in source["values"].items()}
        u = display.shortest(value(substituted(parse_term(row[1]), values)))
        free = Variable(next((name for name in "uvwzyxs" if name not in ctx.scope), "u"))
        general = substituted(parse_formula(row[0]), {"u": free})
        said = simplified(ctx, substituted(general, {free.name: u}))
        if isinstance(u, Variable):
            return value.facts(said, "as ", quote=True)
        return value.facts(said, "by ", general, " at ", compared(free, "=", u))
    # In the claim's own terms a functional would be hidden.
    display.folds = source.get("rule") not in ("attained", "bounded")
    name = [REASONS[source["rule"]][:-2]] if "rule" in source else by_lemma(checker, ctx, source)

    if "lemma" in source and ctx.measure.exponent:
        texts = (u for u in source["values"].values() if isinstance(u, str))
        vectors = (f for u in texts if (f := checker.term(ctx, u)).free & {SPACE, MAP})
        name = [*name, *and_zeros(ctx, vectors)]

    def forms() -> Iterator[tree.Formula]:
        with suppress(Rejected):
            yield from _instance(checker, ctx, source)
        yield display.formula(Relation(display.ctx.normal(conclusion.poly), conclusion.signs))

    gap = ctx.normal(conclusion.poly)
    facts = (fact for form in forms() for fact in value.facts(form, *uncapitalised(name)))
    same = (fact for fact in facts if value.agree(fact.gap, gap) or value.agree(fact.gap, -gap))
    found = [replace(fact, quoted=False) for fact in islice(same, 1)]
    if source.get("rule") == "bounded":
        return [replace(fact, name=fact.in_full, quoted=True) for fact in found]
    return found


def _cauchy_schwarz(checker: Checker, ctx: Context, source: Step, gap: Poly) -> Iterator[Fact]:
    """The square of the tensor u x v - v x u is twice the gap in the Cauchy-Schwarz inequality."""
    words = [[checker.term(ctx, text) for text in word] for word in source["squares"]]
    display, rows = Display(lawless(ctx)), defaultdict[Poly, Poly](lambda: lift(0))
    for word, c in zip(words, source["gram"][0], strict=True) if len(words[0]) == 3 else ():
        rows[word[1]] += word[0] * word[2] * fmpq(c)
    for u, v in combinations(sorted(map(monic, rows.values()), key=lambda f: len(f.terms)), 2):
        uv, uu, vv = (ctx.normal(apply("integral", f)) for f in (u * v, u * u, v * v))
        if _is_multiple(ctx, uu * vv - uv * uv, gap) and monic(
            ctx.normal(uu * vv - uv * uv)
        ) == monic(ctx.normal(gap)):
            inner = min(display.shortest(uv), display.shortest(-uv), key=length)
            said = compared(square(inner), "<=", scaled(display.shortest(uu), display.shortest(vv)))
            name = ("by the Cauchy-Schwarz inequality",)
            yield Fact(said, ctx.normal(uu * vv - uv * uv), name, quoted=False)


def _instance(checker: Checker, ctx: Context, source: Step) -> Iterator[Comparison]:
    """The lemma's own conclusion at the values."""
    lemma = checker.lemmas.get(source.get("lemma", ""))
    if not lemma or "over" in source or "given" in source or lemma.statement.lets:
        return
    texts, display = source["values"], Display(lawless(ctx))
    singles = (key for key in texts if key not in lemma.families)
    values = {key: display.shortest(checker.term(ctx, texts[key])) for key in singles}
    values |= {key: Variable(f"?{key}") for key in lemma.families}

    def member(node: Any) -> Any:
        match node:
            case Apply("[]", (Variable(name), *indices)) if name[0] == "?":
                *names, body = texts[name[1:]]
                return substituted(parsed(ctx, body), dict(zip(names, indices, strict=True)))
        return node

    if isinstance(said := lemma.statement.conclusion, Comparison):
        yield simplified(ctx, display.renamed(rebuilt(substituted(said, values), member)))


def simplified(ctx: Context, said: Any) -> Comparison:
    value, display = Values(lawless(ctx)), Display(lawless(ctx))

    def shortest(node: Expr) -> Expr:
        if isinstance(node, Apply) and (node.op == "spow" or not node.is_call) and node.op != "[]":
            node = replace(node, arguments=tuple(map(shortest, node.arguments)))
            if node.op == "spow" and value.are(POSITIVE, node.arguments[0]):
                node = Apply("^", node.arguments)
        with suppress(Rejected):
            return min(display.shortest(value(node)), node, key=length)
        return node

    return Comparison(tuple(map(shortest, said.operands)), said.relations)


def _integrated(ctx: Context, g: Poly, known: Sequence[Fact]) -> list[Fact]:
    """The mean of a pointwise fact. That is cited if it has a number, and otherwise spelt out."""
    ctx = ctx.universal
    value, g, display = Values(ctx), ctx.normal(g), Display(lawless(ctx))
    verb = "taking expectations in " if ctx.domain.is_probability else "integrating "
    source = next((fact for fact in known[::-1] if _is_multiple(ctx, g, fact.gap)), None)
    said = source.said if source else restated(ctx, Relation(g, NONNEGATIVE))
    if not isinstance(said, Comparison):
        return []
    name: tuple[Part, ...] = (verb, source.label if source and source.label else said)
    if not source and len(g.terms) > 1 and length(display.product(g)) <= 2 * length(said):
        name = (verb, compared(display.product(g), ">="))
    means = (display.shortest(apply("integral", value(side))) for side in said.operands)
    weak = said.relations[0].rstrip("=") + "="
    return value.facts(Comparison(tuple(means), (weak,)), *name)  # type: ignore[arg-type]


def _is_multiple(ctx: Context, f: Poly, g: Poly) -> bool:
    k = Values(ctx).ratio(f, g)
    return k is not None and not k.free and ctx.signs(k) == POSITIVE


def restated(ctx: Context, fact: Relation, indices: Sequence[Poly] = ()) -> tree.Formula:
    """A fact at each point or index, solved for a summand or integrand of the claim."""
    display, value, f = Display(lawless(ctx)), Values(ctx), ctx.normal(fact.poly)
    plain = display.statement(fact)
    forms: list[tree.Formula] = []
    for node in _integrands(ctx, [display.term(k) for k in indices]) if f.terms else ():
        with suppress(Rejected):
            v = value(node)
            k = ctx.normal(coefficient(f, v)) if v.atoms else v * 0
            varies = k.free or any(index.atoms & k.atoms for index in indices)
            if is_signed(signs := ctx.signs(k)) and not varies and fact.signs in SYMBOLS:
                bound = display.shortest(v - f * inverse(k))
                forms.append(compared(node, SYMBOLS[times(fact.signs, signs)], bound))
    plain = min(
        plain,
        display.formula(Relation(f, fact.signs)),
        key=lambda u: length(u) * (2 if u is plain else 1),
    )
    return next((form for form in forms if length(form) <= length(plain) + 16), plain)


def _integrands(ctx: Context, indices: Sequence[Expr]) -> Iterator[Expr]:
    for node in ctx.written if isinstance(ctx, Setting) else ():
        match node:
            case Bind("sum" | "prod", names) if len(names) == len(indices):
                yield substituted(node.body, dict(zip(names, indices, strict=True)))
            case Apply("E" | "integral", (body,)) if not indices:
                yield body
            case tree.Probability(event) if not indices:
                yield tree.Indicator(event)


def squares(checker: Checker, ctx: Context, source: Step) -> Expr:
    """A Gram matrix of words as a sum of squares, of numbers, norms or random variables."""
    display, terms = Display(lawless(ctx)), list[Expr]()
    words = [[checker.term(ctx, text) for text in word] for word in source["squares"]]
    slots = len(words[0]) - 1
    for weight, row in _decomposed([[fmpq(x) for x in row] for row in source["gram"]]):
        used = [(w, c) for w, c in zip(words, row, strict=True) if c]
        v = ctx.normal(total(product(w) * c for w, c in used))
        if slots > 1:
            tensors = sum_of([_tensor(display, w[0] * c, w[1:]) for w, c in used])
            whole = square(Apply("norm", (tensors,)))
        else:
            inner = min(display.shortest(v), display.shortest(-v), key=length)
            whole = square(Apply("norm", (inner,)) if slots and ctx.p == lift(2) else inner)
        if slots == 1 and ctx.p != lift(2):
            whole = display.integral(whole)
            varying = Poly({m: c for m, c in v.terms.items() if POINT in Poly({m: c}).free})
            if (
                ctx.domain.is_probability
                and v != varying
                and not ctx.normal(apply("integral", v)).terms
            ):
                whole = Apply("Var", (min(*map(display.term, (varying, -varying)), key=length),))
            whole = min(whole, display.term(ctx.normal(apply("integral", v * v))), key=length)
        terms.append(scaled(display.term(lift(weight)), whole))
    return sum_of(terms)


def _decomposed(gram: list[list[fmpq]]) -> Iterator[tuple[fmpq, list[fmpq]]]:
    """The matrix as a sum of d v v', with coprime integers in each v.

    If its diagonal dominates, each v has two entries at most: the squares are of x - y or x + y.
    """
    places = range(len(gram))
    left = [2 * row[k] - sum(map(abs, row)) for k, row in enumerate(gram)]
    if all(rest >= 0 for rest in left):
        for i, j in ((i, j) for i, j in combinations(places, 2) if gram[i][j]):
            c = gram[i][j]
            yield abs(c), [fmpq(int(k == i)) + int(k == j) * c / abs(c) for k in places]
        yield from ((left[i], [fmpq(int(k == i)) for k in places]) for i in places if left[i])
        return
    for k in places:
        if pivot := gram[k][k]:
            row = gram[k]
            unit = fmpq(gcd(*(int(x.p) for x in row)), lcm(*(int(x.q) for x in row)))
            yield unit**2 / pivot, [x / unit for x in row]
            gram = [[x - r[k] * y / pivot for x, y in zip(r, row, strict=True)] for r in gram]


def _tensor(notation: Display, scale: Poly, slots: Sequence[Poly]) -> Expr:
    tensor = Apply("tensor", tuple(map(notation.term, slots)))
    whole = scaled(notation.term(scale * (-1 if scale.lead < 0 else 1)), tensor)
    return negative(whole) if scale.lead < 0 else whole
