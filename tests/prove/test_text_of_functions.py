"""Proofs about convex, smooth and Lipschitz functions and convex sets as they are read."""

import pytest

from sipspaces.kernel.algebra import ONE
from sipspaces.kernel.checker import opening
from sipspaces.kernel.convexity.terms import has
from sipspaces.kernel.statements import meaning
from sipspaces.language import parse_statement, to_latex, to_text
from sipspaces.prove import explain
from sipspaces.prove.shortening.rewriting import shorten
from sipspaces.prove.text.function_facts import in_words
from sipspaces.prove.work import Meter

SMOOTH = "forall L in (0, inf); f in convex(hilbert, smooth=L); "
PHRASES = {
    "forall f in convex(normed); x, y in normed: (grad(f, x) - grad(f, y))(x - y) >= 0": [
        "By convexity at x and y, f(y) >= f(x) + grad(f, x)(y - x).",
        "Adding (1) and (2) gives",
    ],
    SMOOTH + "x0, z in hilbert: let x1 = x0 - grad(f, x0)/L;"
    " grad(f, z) = 0 => f(x1) - f(z) <= L*norm(x0 - z)^2/6": [
        "g0 = grad(f, x0)",
        "with grad(f, z) = 0, f(z) >= f(x",
        "gives f(x1) - f(z) <= L*norm(x0 - z)^2/6 - ",
    ],
    SMOOTH + "h in [0, 2/L]; x, y in hilbert:"
    " norm(x - h*grad(f, x) - (y - h*grad(f, y))) <= norm(x - y)": [
        "each with the weight 2*h",
        "<= norm(x - y)^2 - h*(2 - L*h)*norm(",
        "For the signs we use h <= 2/L.",
    ],
    "forall L in (0, inf); f in differentiable(R, smooth=L); x in R:"
    " f(x - grad(f, x)/L) <= f(x) - grad(f, x)^2/(2*L)": ["By the descent lemma"],
    "forall m in (0, inf); f in convex(hilbert, strong=m); x, y in hilbert:"
    " f(y) <= f(x) + sip(grad(f, x), y - x) + norm(grad(f, x) - grad(f, y))^2/(2*m)": [
        "By strong convexity at y and x",
        "Rearranging (1) gives",
    ],
    "forall C in convex_set(hilbert); x, y in hilbert:"
    " norm(proj(C, x) - proj(C, y)) <= norm(x - y)": ["By the variational inequality"],
    "forall C in convex_set(normed); x, y in C: (x + y)/2 in C": [
        "Since C is convex, (x + y)/2 in C, which proves the claim."
    ],
    "forall f in convex(normed); z in normed: grad(f, z) = 0 => f(z) = inf(f)": [
        "By the definition of the infimum, there is a point u with f(z) > f(u)."
    ],
    "forall f in convex(R); X in random: f(E(X)) <= E(f(X))": [
        "f(X) >= f(E(X)) + grad(f, E(X))*(X - E(X))."
    ],
    "forall f, g in increasing(R); X in random: E(f(X)*g(X)) >= E(f(X))*E(g(X))": [
        "By Chebyshev's association inequality"
    ],
    SMOOTH + "n in 1..inf; x[0..n], z in hilbert:"
    " all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1)"
    " => f(x[n]) - f(z) <= L*norm(x[0] - z)^2/(2*n)": ["norm(x[k] - z)^2", "induction on k"],
    "forall n in 1..inf; f[1..n] in convex(hilbert); x, z in hilbert:"
    " sum(f[i](x) - f[i](z) for i in 1..n) <= sum(sip(grad(f[i], x), x - z) for i in 1..n)": [
        "f[i](z) >= f[i](x) + sip(grad(f[i], x), z - x)."
    ],
}


def written(certificate):
    lines = explain(shorten(certificate, Meter()))
    assert all(to_latex(u) for line in lines for u in line.parts if not isinstance(u, str))
    return "\n".join(
        "".join(u if isinstance(u, str) else to_text(u) for u in line.parts) for line in lines
    )


@pytest.mark.parametrize("claim", PHRASES)
def test_it_reads_as_in_a_paper(prove, claim):
    text = written(prove(claim))
    assert "The certificate has" not in text
    assert "dual(" not in text
    assert [phrase for phrase in PHRASES[claim] if phrase not in text] == []


def test_an_equivalent_comparison_is_not_its_own_reason(prove):
    last = "(f(c) - f(a))/(c - a) <= (f(c) - f(b))/(c - b)"
    claim = f"forall f in convex(R); a, b, c in R: a < b < c => (f(b) - f(a))/(b - a) <= {last}"
    assert f"as {last}" not in written(prove(claim))


def test_a_class_in_a_condition_is_said_in_words():
    ctx = opening(meaning(parse_statement("forall f in convex(R): f(0) <= f(1)")))[1]
    parts = in_words(ctx, has("lipschitz", ctx.scope["f"], ONE))
    said = "".join(u if isinstance(u, str) else to_text(u) for u in parts)
    assert said == "f is Lipschitz with the constant 1"


@pytest.mark.parametrize(
    ("claim", "phrase"),
    [
        (
            "forall x, y in smooth: all(norm(x + t*y)^2 >= norm(x)^2 - t^2 for t in (0, 1])"
            " => sip(x, y) >= 0",
            "there is a small d > 0, below 1,",
        ),
        (
            "forall a, b in [0, inf): all(a <= (1 + e)*b + sqrt(e) for e in (0, 1)) => a <= b",
            "By the intermediate value theorem",
        ),
    ],
)
def test_a_limit_in_a_hypothesis_has_its_words(prove, claim, phrase):
    assert phrase in written(prove(claim))
