"""Functions and convex sets: their types, their shown conditions and the errors made with them."""

import pytest

from sipspaces.language import InputError, parse_statement, to_text
from sipspaces.language.definedness import conditions
from sipspaces.syntax.building import number
from sipspaces.syntax.substitution import rebuilt, substituted
from sipspaces.syntax.types import Type

WORDS = "grad proj convex lipschitz increasing convex_set strong value infimum outside"
FRAME = "forall a in R; f in convex(hilbert); C in convex_set(hilbert); x, y in hilbert:"


@pytest.mark.parametrize(
    "text",
    [
        "forall m, L in (0, inf); f in convex(lp(3), strong=m, smooth=2*L): f(0) >= inf(f)",
        "forall f in lipschitz(R, 2); g in increasing(R); X in random: E(f(g(X))) >= 0",
        "forall n in 1..inf; f[1..n] in convex(R); C in convex_set(R); a[1..n] in C:"
        " f[1](a[n]) in C",
        "forall f in differentiable(normed, smooth=1); x in normed: grad(f, x)(x) <= f(x)",
        f"{FRAME} let h(u) = f(u) - inf(f) + indicator(u in C); h(proj(C, x)) >= 0",
    ],
)
def test_a_claim_prints_as_it_is_typed(text):
    assert to_text(parse_statement(text)) == text


@pytest.mark.parametrize(
    ("space", "kind"), [("R", Type.SCALAR), ("hilbert", Type.VECTOR), ("lp(2)", Type.DUAL)]
)
def test_the_space_gives_a_gradient_its_type(space, kind):
    claim = parse_statement(f"forall f in convex({space}); x in {space}: grad(f, x) = 0")
    assert claim.conclusion.operands[0].type is kind


def test_a_changed_tree_keeps_its_classes_and_sets():
    text = "forall L in R; f in convex(R, smooth=L); C in convex_set(R); a in C: f(a) <= L"
    claim = parse_statement(text)
    assert rebuilt(claim, lambda node: node) == claim
    assert to_text(substituted(claim, {"L": number(2)})).endswith(
        "f in convex(R, smooth=2); C in convex_set(R); a in C: f(a) <= 2"
    )


@pytest.mark.parametrize("word", WORDS.split())
@pytest.mark.parametrize(
    "text",
    [
        "forall @ in R; a in (0, @): a*@ <= @^2",
        "forall n in 1..inf; @[1..n] in R: @[1] <= @[n]",
        "forall @ in linear(hilbert); x in hilbert: let h(u) = @(u); @(x) = h(x)",
        "forall a in R: let @(t) = t; let h(t) = @(t) + 1; h(a) > @(a)",
        "forall a in R: let @(s, t) = t; let h(t) = indicator(@(t, t) = 0); h(a) > @(a, a)",
    ],
)
def test_a_claim_may_use_the_words_as_its_own_names(text, word):
    own, other = (parse_statement(text.replace("@", name)) for name in (word, "name"))
    assert to_text(own) == to_text(other).replace("name", word) == text.replace("@", word)


def test_a_function_called_neg_is_not_shown_as_a_minus_sign():
    text = "forall a in R: let neg(t) = max(-t, 0); let h(t) = neg(t) + 1; h(a) > 0"
    assert to_text(parse_statement(text)) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"{FRAME} inf(f) <= 1/f(x)", ["f(x) != 0", "inf(f) > -inf"]),
        (f"{FRAME} f(x) > 0 and grad(f, x) != 0 => log(f(x))/norm(grad(f, x)) > 0", []),
        ("forall a in R; f in convex(R, smooth=1/a): f(0) = 0", ["a != 0"]),
        (
            "forall p in R; C in convex_set(lp(1 + (p - pi)^2)): proj(C, 0) in C",
            ["1 + (p - pi)^2 > 1"],
        ),
        ("forall f in convex(R); X in gaussian: E(f(X)) >= f(0)", ["abs(E(f(X))) < inf"]),
        ("forall f in convex(R); X in uniform(0, 1): E(f(X)) >= f(1/2)", []),
        ("forall f in lipschitz(R, 1); X in gaussian: Var(f(X)) <= Var(X)", []),
        ("forall A in positive(hilbert): det(A)^(1/dim(hilbert)) >= 0", []),
        ("forall A in linear(hilbert): sqrt(det(A)) >= 0", ["det(A) >= 0"]),
        ("forall A in linear(hilbert): sum(norm(A)^k for k in 1..dim(hilbert)) >= 0", []),
        (
            "forall p, q in [1, inf); t in [0, 1]; f in functions: let r = 1/((1 - t)/p + t/q);"
            " norm(f, r) <= norm(f, p)^(1 - t)*norm(f, q)^t",
            [],
        ),
        ("forall t in [0, 1]: 1/(1 - 2*t) + log(1 - t) > 0", ["1 - 2*t != 0", "1 - t > 0"]),
        ("forall t in [-1, 1]: log(t*t) < 1", ["t*t > 0"]),
    ],
)
def test_the_conditions_that_are_shown(text, shown):
    assert list(map(to_text, conditions(parse_statement(text)))) == shown


@pytest.mark.parametrize(
    ("marked", "advice"),
    [
        ("forall f in convex(hilbert, @2): 0 = 0", "smooth=..."),
        ("forall f in convex(hilbert, @mu=2): 0 = 0", "strong=..."),
        ("forall f in smooth(@hilbert, 2): 0 = 0", "differentiable(V, smooth=L)"),
        ("forall f in @strongly_convex(hilbert, 2): 0 = 0", "convex(V, strong=m)"),
        ("forall f in @concave(R): 0 = 0", "-f(x)"),
        ("forall f in @decreasing(R): 0 = 0", "increasing(R)"),
        ("forall f in convex(@[0, 1]): 0 = 0", "whole space"),
        ("forall f in @convex(R, strong=2, smooth=1): 0 = 0", "no function"),
        ("forall f in @lipschitz(R, -1): 0 = 0", "negative"),
        ("forall f in lipschitz(R, 1): @grad(f, 0) = 0", "no gradient"),
        ("forall C in convex_set(normed): @proj(C, 0) = 0", "no nearest point"),
        ("forall C in convex_set(lp(1)): @proj(C, 0) = 0", "inside (1, inf)"),
        ("forall a in R: @f(a) > 0", "f in convex(R)"),
        (f"{FRAME} @grad(f)(x) = 0", "grad(f, x)"),
        (f"{FRAME} grad @f(x) = 0", "grad(f, x)"),
        (f"{FRAME} grad(@x, f) = 0", "grad(f, x)"),
        (f"{FRAME} grad(@g, x) = 0", "g in convex(hilbert)"),
        (f"{FRAME} f@'(x) = 0", "grad(f, x)"),
        (f"{FRAME} @proj_C(x) = 0", "proj(C, x)"),
        (f"{FRAME} x @not in C", "x != proj(C, x)"),
        (f"{FRAME} x@, y in C", "x in C and y in C"),
        (f"{FRAME} x in @D", "D in convex_set(hilbert)"),
        (
            f"{FRAME} let h(D) = indicator(all(f(u) >= 0 for u in @D)); h(C) = 1 => f(x) >= 0",
            "no parameter",
        ),
        (f"{FRAME} a @in (0, 1)", "0 <= a <= 1"),
        (f"{FRAME} x = @argmin(f)", "f(z) = inf(f)"),
        (f"{FRAME} x = @prox(f, y)", "u + h*grad(f, u) = x"),
        (f"{FRAME} @min(f) = 0", "inf(f)"),
        (f"{FRAME} f(x) >= @fstar", "let fstar = inf(f);"),
        (f"{FRAME} f @>= 0", "f(x)"),
    ],
)
def test_the_error_points_at_the_place_and_gives_the_form(marked, advice):
    with pytest.raises(InputError) as raised:
        parse_statement(marked.replace("@", ""))
    cause, line, caret, *remedy = str(raised.value).splitlines()
    assert marked.partition("@")[2].startswith(line[caret.index("^") :][:5])
    assert advice in " ".join([cause, *remedy])
