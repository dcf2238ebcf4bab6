"""Given the plain binders, what the LaTeX printer writes reads back as the same formula."""

import runpy
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sipspaces.language import (
    InputError,
    parse_statement,
    parse_term,
    read_claims,
    to_latex,
    to_text,
)
from sipspaces.language.text import TextPrinter
from sipspaces.latex import plain_text
from sipspaces.syntax.substitution import rebuilt
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Comparison,
    Conjunction,
    Named,
    Number,
    Quantifier,
    Universal,
    Variable,
    children,
)

ROOT = Path(__file__).parents[2]


def form(node, indices):
    """What is left of a tree without the grouping of products and the names of indices.

    It is a rational number, and the other factors in order.
    """
    match node:
        case Number(value):
            return value, []
        case Apply("^", (Number(10), Number(power))):
            return 10**power, []
        case Apply("^", (Number(10), Apply("neg", (Number(power),)))):
            return Fraction(10) ** -power, []
        case Apply("sqrt", (base,)):
            return form(Apply("^", (base, parse_term("1/2"))), indices)
        case Apply("neg", (operand,)):
            constant, rest = form(operand, indices)
            return -constant, rest
        case Named("norm", definition, is_built_in=True):
            return form(definition, indices)
        case Apply("exponent", (q,)):
            return form(q, indices)
        case Apply("@^", (operator, Apply("neg", (Number(1),)))):
            return form(Apply("inv", (operator,)), indices)
        case Apply("()", (function, vector)) if is_of_duals(function):
            return form(as_sips(function, vector), indices)
        case Apply("*" | "@", (left, right)):
            (a, first), (b, second) = form(left, indices), form(right, indices)
            return a * b, first + second
        case Apply("/", (top, bottom)):
            constant, rest = form(top, indices)
            return constant, [*rest, ("over", form(bottom, indices))]
    return 1, [shape(node, indices)]


def is_of_duals(function):
    is_sum = isinstance(function, Apply) and function.op in ("+", "-", "*", "/", "neg")
    parts = [part for part in function.arguments if part.type.is_dual] if is_sum else []
    return all(map(is_of_duals, parts)) if parts else getattr(function, "op", "") == "dual"


def as_sips(function, vector):
    if function.op == "dual":
        return Apply("sip", (*function.arguments, vector))
    parts = (as_sips(part, vector) if part.type.is_dual else part for part in function.arguments)
    return Apply(function.op, tuple(parts))


def shape(node, indices):
    match node:
        case Variable(name):
            return indices.index(name) if name in indices else name
        case Named(name, _, arguments):
            return name, [form(argument, indices) for argument in arguments]
        case Bind() | Quantifier():
            loops = []
            while True:
                for name, ends in zip(node.names, node.ranges, strict=True):
                    loops.append([form(end, indices) for end in ends.ends])
                    indices = (*indices, name)
                loops += conjuncts(node.condition, indices) if node.condition else []
                is_repeated = isinstance(node.body, Bind) and node.body.op == node.op
                if not (is_repeated and node.op in ("sum", "prod")):
                    return node.op, loops, form(node.body, indices)
                node = node.body
        case Universal(names, domains, body, condition):
            indices = (*indices, *names)
            sides = [conjuncts(side, indices) for side in (condition, body) if side]
            return list(map(TextPrinter().written_domain, domains)), sides
        case Conjunction():
            return conjuncts(node, indices)
    kind = node.relations if isinstance(node, Comparison) else getattr(node, "op", "")
    return type(node), kind, [form(child, indices) for child in children(node)]


def conjuncts(formula, indices):
    if isinstance(formula, Conjunction):
        return [u for part in formula.parts for u in conjuncts(part, indices)]
    if isinstance(formula, Comparison):
        return [(form(a, indices), r, form(b, indices)) for a, r, b in formula.links()]
    return [form(formula, indices)]


def meaning(statement):
    def with_one_name(node):
        is_q_norm = isinstance(node, Apply) and node.op in ("norm_q", "norm_inf")
        if is_q_norm and node.arguments[0].type.is_vector:
            vector, q, *_ = *node.arguments, None
            return Apply("norm", (vector,)) if q == statement.space.exponent else node
        return node

    sides = (rebuilt(u, with_one_name) for u in (statement.hypothesis, statement.conclusion) if u)
    return statement.equivalence, [conjuncts(side, ()) for side in sides]


def fault(statement):
    """How the statement's LaTeX is misread, if it is."""
    body = replace(statement, binders=(), lets=())
    frame, latex = to_text(statement).removesuffix(to_text(body)), to_latex(body)
    try:
        read = parse_statement(plain_text(f"{frame} ${latex}$"))
    except InputError as error:
        return f"{to_text(statement)}\n{error}"
    return None if meaning(read) == meaning(statement) else f"{latex}\n{to_text(read)}"


def faults(claims):
    return list(filter(None, (fault(claim.statement) for claim in claims)))


def test_claims_of_the_main_benchmarks_read_back():
    names = ("benchmark", "sums", "independence", "operators", "functions", "further")
    paths = (ROOT / "benchmarks" / f"{name}.sip" for name in names)
    assert not faults(claim for path in paths for claim in read_claims(path))


@pytest.mark.audit
def test_every_claim_of_the_project_reads_back():
    folders = ("benchmarks", "proofs", "sipspaces")
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*.sip"))
    assert not faults(claim for path in paths for claim in read_claims(path))


@pytest.mark.audit
@pytest.mark.parametrize("kind", ["plain", "sums", "joint"])
def test_generated_claims_read_back(kind, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    generated = runpy.run_path(str(ROOT / "benchmarks" / "soundness.py"))["generated"]
    assert not faults(islice(generated(0, kind), 100))


FRAME = """forall n in 1..inf; a, e, d, J, rate, α_1, c[1..n], K1[1..n, 1..n] in R;
    X, E, Z[1..n] in random; x, y in hilbert: let h(u) = u^2; let w[i] = c[i] + 1;"""
LEAVES = "a e d J rate α_1 X E 2 0.5 1e-3 pi n c[n] K1[1,n] Z[1] w[1] norm(x) factorial(n)"
SHORT_FORMS = """(@+@) (@-@) (@*@) (@*@) (@/@) (@^@) (-@) abs(@) sqrt(@) exp(@) log(@) sin(@) erf(@)
    E(@) Var(@) Cov(@,@) h(@) max(@,@) spow(@,@) P(@>@) indicator(@<=@) E(@|X) Gamma(@)
    norm(@*x-y) sip(x,@*y) sip_plus(@*x,y) norm(dual(@*x)) moment(@) moment(@,@)"""
FORMS = [
    *SHORT_FORMS.split(),
    "sum(@*c[i] for i in 1..n)",
    "sum(c[i]*@ for i in 1..n)",
    "prod(c[i]*@ for i in 1..n)",
    "max(c[i]/@ for i in 1..n)",
    "min(@*t for t in 0..n if t != 2)",
    "sum(K1[i, k1]*@ for i, k1 in 1..n if i < k1)",
    "P(any(Z[i] > @ for i in 1..n) or @ < @ and @ < @ | Z[j] for j in 1..n - 1)",
]


def filled(template, parts):
    return template.replace("@", "{}").format(*parts)


EXPRESSIONS = st.recursive(
    st.sampled_from(LEAVES.split()),
    lambda inner: st.sampled_from(FORMS).flatmap(
        lambda form: st.tuples(*[inner] * form.count("@")).map(lambda parts: filled(form, parts))
    ),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(EXPRESSIONS, EXPRESSIONS)
def test_any_expression_reads_back(left, right):
    try:
        statement = parse_statement(f"{FRAME} {left} <= {right}")
    except InputError:
        assume(False)
    assert not fault(statement)


MAPS_FRAME = """forall n in 1..inf; a, d, c[1..n] in R; A, I, T, P, B[1..n] in linear(hilbert);
    x, y1, z[1..n] in hilbert; u in dual(hilbert): let S = A - T;"""
# In a form, @ is an operator, # a vector, % a number and & a functional.
MAP_FORMS = {
    "@": "A I T P S Id B[1] (@+@) (@-@) (@*@) (%*@) (@*%) (@/%) (-@) (@^2) (@^n) (@^(-n)) inv(@)"
    " adjoint(@) outer(#,#) sum(B[i]*@~for~i~in~1..n) sum(outer(z[i],#)~for~i~in~1..n)",
    "#": "x y1 z[n] (#+#) (%*#) (#*%) (#/%) (-#) (@)(#) (@)(#) (@)(0) sum(B[i](#)~for~i~in~1..n)",
    "%": "a d 2 c[1] dim(hilbert) norm(@) norm(#) norm(&) sip(#,#) (&)(#) trace(@) det(@) (%^2)"
    " (%*%) (%+%) (%/%) log(%)",
    "&": "u dual(#) (&-&) (%*&) (&*@)",
}


@st.composite
def with_maps(draw, template, depth=3):
    def part(kind):
        forms = [u for u in MAP_FORMS[kind].split() if depth or not MAP_FORMS.keys() & set(u)]
        return draw(with_maps(draw(st.sampled_from(forms)), depth - 1))

    return "".join(part(c) if c in MAP_FORMS else c for c in template).replace("~", " ")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from(["@ <= @", "# = #", "% < %", "& != &"]).flatmap(with_maps))
def test_any_expression_with_maps_reads_back(formula):
    assert not fault(parse_statement(f"{MAPS_FRAME} {formula}"))


@pytest.mark.parametrize(
    "hypothesis",
    [
        "all(norm(A(v)) <= norm(w) for v, w in lp(p, dim=n))",
        "all(norm(A(x)) <= norm(x, 1) for x in lp(p, dim=n)) and a > 0",
        "a > 0 or all(u(v) <= t for t in (a, inf) for v in lp(p, dim=n) if v != 0 and a < 1)",
        "all(k <= r for k in [0, 1] for r in [k, 2) if a < 1)",
        "all(t1 <= alpha or t1 > 2 for t1, alpha in R if t1 < 0 or alpha = 1)",
        "all(u(v) <= i for v in lp(p, dim=n) for i in 1..n)",
        "all(u(v) <= i for i in 1..n for v in lp(p, dim=n))",
    ],
)
def test_a_hypothesis_about_all_vectors_reads_back(hypothesis):
    frame = "forall a in R; n in 1..inf; p in [1, inf); x in lp(p, dim=n);"
    maps = "A in linear(lp(p, dim=n)); u in dual(lp(p, dim=n))"
    assert not fault(parse_statement(f"{frame} {maps}: {hypothesis} => a = 0"))


CLASSES = """forall n in 1..inf; a, d in R; f in convex(normed); g, P1, h[1..n] in convex(R);
    C in convex_set(normed); S[1..2] in convex_set(R); x, y in normed; X in random:
    let gstar = inf(g);"""
VALUES = "a d 2 X gstar inf(f) inf(g) inf(h[1]) f(x) f(0) P1(a)"
FORMS = """(@+@) (@-@) (@-@) (@*@) (@/@) (@^@) (-@) abs(@) log(@) E(@) g(@) grad(g,@) f(@*x-y)
    proj(S[1],@) grad(f,@*x)(y) (@*grad(f,x)-grad(f,y))(@*x) norm(grad(f,@*y)) indicator(@*x~in~C)
    sum(@*h[i](a)~for~i~in~1..n) sum(h[i](@)~for~i~in~1..n) min(h[i](@)~for~i~in~1..n)
    prod(inf(h[i])~for~i~in~1..n) P(@~in~S[2])"""


@st.composite
def with_functions(draw, depth=3):
    if not depth or not draw(st.integers(0, 4)):
        return draw(st.sampled_from(VALUES.split()))
    first, *rest = draw(st.sampled_from(FORMS.split())).replace("~", " ").split("@")
    return first + "".join(draw(with_functions(depth - 1)) + part for part in rest)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(with_functions(), st.sampled_from(["", "x in C and all(f(u) >= a for u in C) =>"]))
def test_generated_terms_with_functions_and_sets_read_back(term, hypothesis):
    assert not fault(parse_statement(f"{CLASSES} {hypothesis} {term} <= a"))
