"""Counterexamples with matrices and functionals, each checked again with NumPy."""

import numpy as np
import pytest

import sipspaces as ss
from sipspaces.evaluate import matrices
from sipspaces.language import parse_statement, parse_term
from sipspaces.numbers.exact import EXACT
from sipspaces.refute import Refuter, forms
from sipspaces.syntax.values import constant
from sipspaces.verdicts.side_proofs import proves

norm, inv, det, same = np.linalg.norm, np.linalg.inv, np.linalg.det, np.allclose
SMOOTHNESS = (
    "all(norm(u + v)^2 + norm(u - v)^2 <= 2*norm(u)^2 + 2*K^2*norm(v)^2 for u, v in normed)"
)


def least(a):
    return np.linalg.eigvalsh(a + a.T).min() / 2


def unit(a):
    return np.eye(len(a))


def is_positive(*all_of_them):
    return all(same(a, a.T) and least(a) > -1e-9 for a in all_of_them)


def floats(value):
    if isinstance(value, list):
        return np.array(list(map(floats, value)))
    return np.inf if value == "inf" else float(constant(parse_term(value)))


def counterexample(text, work=3000, prover=None):
    data = Refuter(parse_statement(text), proves=prover).run(work).to_json()
    named = data["values"] | {key: data[key] for key in ("p", "weights") if key in data}
    return {name: floats(value) for name, value in named.items()}


FALSE = {
    "forall A, B in linear(normed): inv(A*B) = inv(A)*inv(B)": lambda A, B, p: (
        not same(inv(A @ B), inv(A) @ inv(B))
    ),
    "forall A, B in positive(hilbert): A <= B => A^2 <= 10*B^2": lambda A, B: (
        is_positive(A, B, B - A) and least(10 * B @ B - A @ A) < 0
    ),
    "forall A, B in linear(hilbert): A*B = 0 => B*A = 0": lambda A, B: (
        same(A @ B, 0) and not same(B @ A, 0)
    ),
    "forall A, B in linear(hilbert): A*B = B*A => adjoint(A)*B = B*adjoint(A)": lambda A, B: (
        same(A @ B, B @ A) and not same(A.T @ B, B @ A.T)
    ),
    "forall A in linear(hilbert): A^2 = A => norm(A) <= 10": lambda A: (
        same(A @ A, A) and norm(A, 2) > 10
    ),
    "forall A in linear(normed): A^2 = A and norm(A) <= 1 => norm(Id - A) <= 1": lambda A, p: (
        same(A @ A, A) and norm(A, p) <= 1 < norm(unit(A) - A, p)
    ),
    "forall A in linear(hilbert): A^3 = 0 => A^2 = 0": lambda A: (
        same(A @ A @ A, 0) and not same(A @ A, 0)
    ),
    "forall A in linear(hilbert): adjoint(A)*A = Id => A^4 = Id": lambda A: (
        same(A.T @ A, unit(A)) and not same(np.linalg.matrix_power(A, 4), unit(A))
    ),
    "forall A in linear(hilbert): adjoint(A) = -A => det(A) = 0": lambda A: (
        same(A.T, -A) and abs(det(A)) > 1e-9
    ),
    "forall t in R; A in linear(hilbert); x in hilbert: A(x) = t*x => adjoint(A)(x) = t*x": (
        lambda t, A, x: same(A @ x, t * x) and not same(A.T @ x, t * x)
    ),
    "forall P, Q in projection(hilbert): P*Q + Q*P + 0.249*Id >= 0": lambda P, Q: (
        is_positive(P, Q) and same(P @ P, P) and same(Q @ Q, Q) and least(2 * P @ Q) < -0.249
    ),
    "forall A, B in symmetric(hilbert): Id <= A <= 7*Id and Id <= B <= 7*Id => A*B >= 0": (
        lambda A, B: (
            all(is_positive(u - unit(u), 7 * unit(u) - u) for u in (A, B)) and least(A @ B) < 0
        )
    ),
    "forall A, B in positive(hilbert): trace(B*A*B*A^2*B) >= 0": lambda A, B: (
        is_positive(A, B) and np.trace(B @ A @ B @ A @ A @ B) < 0
    ),
    "forall u in dual(normed); x, y in normed: u(x) = norm(u)*norm(x) and u(y) = u(x) > 0"
    " and norm(x) = norm(y) => x = y": lambda u, x, y, p: (
        same([u @ x, u @ y], norm(u, {1: np.inf, np.inf: 1}[p]) * norm(x, p))
        and same(norm(x, p), norm(y, p))
        and not same(x, y)
    ),
    "forall n in 1..inf; x in lp(2, dim=n): norm(x, 1)*norm(x, inf) <= 2*norm(x)^2": lambda n, x: (
        len(x) == n == 10 and norm(x, 1) * norm(x, np.inf) > 2 * x @ x
    ),
    "forall A[1..2] in symmetric(hilbert); e[1..2] in rademacher:"
    " E(norm(e[1]*A[1] + e[2]*A[2])^2) <= norm(A[1]^2 + A[2]^2)": lambda A: (
        norm(A[0] + A[1], 2) ** 2 + norm(A[0] - A[1], 2) ** 2 > 2 * norm((A @ A).sum(axis=0), 2)
    ),
    "forall A in linear(hilbert); e[1..dim(hilbert)] in hilbert:"
    " all(norm(e[i]) = 1 for i in 1..dim(hilbert))"
    " => trace(A) = sum(sip(A(e[i]), e[i]) for i in 1..dim(hilbert))": lambda A, e: (
        e.shape == A.shape
        and same(norm(e, axis=1), 1)
        and not same(np.trace(e @ A @ e.T), np.trace(A))
    ),
    "forall A in linear(hilbert): all(sip(A(u), u) = 0 for u in hilbert) => A = 0": lambda A: (
        same(A.T, -A) and A.any()
    ),
}


@pytest.mark.parametrize("text", FALSE)
def test_a_false_claim_gets_a_true_counterexample(text):
    assert FALSE[text](**counterexample(text))


def test_counterexamples_are_small():
    found = counterexample("forall A, B in positive(hilbert): A <= B => A^2 <= B^2")
    assert all(a.shape == (2, 2) and set(abs(a).flat) <= {0, 1, 2} for a in found.values())


@pytest.mark.parametrize(
    "text",
    [
        "forall A, B in positive(hilbert): 0 < A <= B => inv(B) <= inv(A)",
        "forall A, B in positive(hilbert): A*B = B*A => A*B >= 0",
        "forall A in linear(hilbert); x in hilbert: adjoint(A)*A = Id => norm(A(x)) = norm(x)",
        "forall P, Q in projection(hilbert): P*Q = 0 => (P + Q)^2 = P + Q",
        "forall p in (1, inf); x in lp(p); u in dual(lp(p)):"
        " u(x) = (norm(u)^2 + norm(x)^2)/2 <=> u = dual(x)",
        "forall k in 0..inf; A in linear(normed): norm(A^k) <= norm(A)^k",
        "forall X in random(hilbert): outer(E(X), E(X)) <= E(outer(X, X))",
        "forall A in linear(lp(2, dim=3)): A^2 = -Id or norm(A^2) <= norm(A)^2",
        f"forall K in [1, inf); f, g in dual(normed): {SMOOTHNESS}"
        " => norm(f + g)^2 + norm(f - g)^2 >= 2*norm(f)^2 + 2*norm(g)^2/K^2",
    ],
)
def test_a_true_claim_is_tested(text):
    refuter = Refuter(parse_statement(text))
    assert refuter.run(400) is None
    assert refuter.tested >= 15


def test_a_hypothesis_about_all_vectors_needs_its_proof():
    text = (
        f"forall K in [1, inf); x, y in normed: {SMOOTHNESS}"
        " => norm(x + y)^2 + norm(x - y)^2 >= 2*norm(x)^2 + 2*norm(y)^2/K^2"
    )
    assert Refuter(parse_statement(text), proves=lambda *_: (False, 1.0)).run(1000) is None
    k, x, y, p = counterexample(text, prover=proves).values()
    assert 2 <= p <= k * k + 1  # Ball, Carlen and Lieb's constant is sqrt(p - 1).
    sides = norm(x + y, p) ** 2 + norm(x - y, p) ** 2, norm(x, p) ** 2 + norm(y, p) ** 2 / k**2
    assert sides[0] < 2 * sides[1]


@pytest.mark.parametrize("d", [1, 2, 3, 4])
def test_each_form_has_its_structure(d):
    def made(form, a):
        return np.array(form(EXACT, matrices.constant(EXACT, a)), float).reshape(d, d)

    one = np.eye(d)
    for a in np.random.default_rng(d).integers(-2, 3, (5, d, d)):
        p, q, e = (made(f, a) for f in (forms.projection, forms.orthogonal, forms.idempotent))
        assert is_positive(p, made(forms.positive, a))
        assert same([p @ p, q.T @ q, e @ e], [p, one, e])
        assert same(np.linalg.matrix_power(made(forms.nilpotent, a), d), 0)
        assert same(np.linalg.matrix_power(made(forms.square_zero, a), 2), 0)
        assert same(det(made(forms.singular, a)), 0)
        ends = [matrices.constant(EXACT, u) for u in (one, one + a.T @ a)]
        inside = made(lambda f, u, ends=ends: forms.between(f, u, *ends), a + a.T)
        assert is_positive(inside - one, one + a.T @ a - inside)


def test_matrices_are_shown_as_matrices_with_a_vector_that_shows_the_failure():
    result = ss.check("forall A, B in positive(hilbert): A <= B => A^2 <= B^2", only="refute")
    a, b = (floats(result.counterexample["values"][name]) for name in "AB")
    vector, left, right = (side.exact.text for side in result.failures[0].witness)
    v = floats(vector.strip("()").split(", "))
    assert (floats(left), floats(right)) == (v @ a @ a @ v, v @ b @ b @ v)
    assert floats(left) > floats(right)
    assert f"A^2 = {(a @ a).astype(int).tolist()}" in str(result)
    assert r"\begin{pmatrix}" in result._repr_markdown_()
