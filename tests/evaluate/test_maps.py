"""Functionals, operators and q-norms, against NumPy and the definitions."""

from fractions import Fraction

import numpy as np
import pytest

from sipspaces.evaluate import Compiled, Instance, Outcome, evaluation_at, from_json, judge, to_json
from sipspaces.language import parse_statement
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import FLOATS, Floats

inv, power, norm = np.linalg.inv, np.linalg.matrix_power, np.linalg.norm


def texts(array):
    return np.asarray(array).astype(str).tolist()


def outcome(text, extra=None, **values):
    claim = Compiled(parse_statement(text))
    data = {"values": {name: texts(x) for name, x in values.items()}, **(extra or {})}
    return judge(claim, from_json(claim.statement, data)).outcome


def both_values(space, term, values):
    """The term in exact numbers and in floats, as flat arrays."""
    head = f"forall A, B in linear({space}); x, y in {space}; u in dual({space})"
    claim = Compiled(parse_statement(f"{head}: let r = {term}; r = r"))
    exact = from_json(claim.statement, {"values": {n: texts(v) for n, v in values.items()}})
    floats = Instance({n: Floats(np.tile(v.reshape(-1, 1), 2) * 1.0) for n, v in values.items()})
    node = claim.statement.lets[0]
    with np.errstate(all="ignore"):
        rough = evaluation_at(claim, floats, FLOATS)(node).value
    first = rough[..., 0] if np.ndim(rough) else rough
    return np.array(evaluation_at(claim, exact, EXACT)(node), float).ravel(), np.ravel(first)


def drawn(d, seed):
    rng = np.random.default_rng(seed)
    shapes = {"A": (d, d), "B": (d, d), "x": d, "y": d, "u": d}
    while True:
        values = {name: rng.integers(-4, 5, shape) for name, shape in shapes.items()}
        if abs(np.linalg.det(values["A"])) > 0.5 and all(v.any() for v in values.values()):
            return values


def support(x, p):
    return np.sign(x) * abs(x) ** (p - 1) * norm(x, p) ** (2 - p)


TERMS = [
    ("hilbert", "A*B - 2*Id", lambda A, B, **_: A @ B - 2 * np.eye(len(A))),
    ("hilbert", "(A*B)(x)", lambda A, B, x, **_: A @ B @ x),
    ("hilbert", "inv(A)*adjoint(B)", lambda A, B, **_: inv(A) @ B.T),
    ("hilbert", "A^5 + A^(-2) + B^0", lambda A, **_: power(A, 5) + power(A, -2) + power(A, 0)),
    ("hilbert", "outer(x, y)", lambda x, y, **_: np.outer(x, y)),
    ("hilbert", "trace(A*B) + dim(hilbert)", lambda A, B, **_: np.trace(A @ B) + len(A)),
    ("hilbert", "det(A + B)", lambda A, B, **_: np.linalg.det(A + B)),
    ("hilbert", "norm(A)", lambda A, **_: norm(A, 2)),
    ("hilbert", "u*A + dual(x)", lambda A, u, x, **_: u @ A + x),
    ("lp(1)", "norm(A) + norm(u)", lambda A, u, **_: norm(A, 1) + norm(u, np.inf)),
    ("lp(inf)", "norm(A) + norm(u)", lambda A, u, **_: norm(A, np.inf) + norm(u, 1)),
    ("lp(3)", "u(x) + norm(u)", lambda u, x, **_: u @ x + norm(u, 1.5)),
    ("lp(3)", "dual(u)", lambda u, **_: support(u, 1.5)),
    ("lp(3)", "sip(u, dual(x))", lambda u, x, **_: support(u, 1.5) @ support(x, 3)),
]


@pytest.mark.parametrize("d", [1, 2, 3, 5])
@pytest.mark.parametrize(("space", "term", "expected"), TERMS, ids=[row[1] for row in TERMS])
def test_values_agree_with_numpy(space, term, expected, d):
    values = drawn(d, d)
    for found in both_values(space, term, values):
        assert found == pytest.approx(np.ravel(expected(**values)), rel=1e-9, abs=1e-9)


@pytest.mark.parametrize("p", ["3/2", "3", "7"])
def test_other_operator_norms_agree_with_a_scan_of_the_circle(p):
    values, q = drawn(2, 7), float(Fraction(p))
    angles = np.linspace(0, np.pi, 200_001)
    circle = np.array([np.cos(angles), np.sin(angles)])
    expected = (norm(values["A"] @ circle, q, axis=0) / norm(circle, q, axis=0)).max()
    for found in both_values(f"lp({p})", "norm(A)", values):
        assert found == pytest.approx([expected], rel=1e-6)


def test_q_norms_of_a_vector():
    values = drawn(3, 1)
    expected = norm(values["x"], 2.5) + norm(values["x"], np.inf)
    for found in both_values("lp(1, dim=3)", "norm(x, 5/2) + norm(x, inf)", values):
        assert found == pytest.approx([expected])


@pytest.mark.parametrize("relation", ["<", "<=", ">", ">="])
def test_the_loewner_order_is_that_of_the_symmetric_part(relation):
    rng, seen = np.random.default_rng(0), set()
    for _ in range(150):
        d = rng.integers(1, 4)
        b, k = rng.integers(-1, 2, (2, d, d))
        a = b.T @ b * rng.choice([1, -1]) + k - k.T + np.eye(d, dtype=int) * rng.integers(-1, 2)
        least = np.linalg.eigvalsh((a + a.T) * (1 if ">" in relation else -1)).min()
        holds = least > (-1e-9 if "=" in relation else 1e-9)
        seen.add(holds)
        found = outcome(f"forall A in linear(hilbert): A {relation} 0", A=a)
        assert found is (Outcome.HOLDS if holds else Outcome.FAILS)
    assert len(seen) == 2


@pytest.mark.parametrize(
    ("matrix", "classes"),
    [
        ([[1, 1], [0, 0]], "linear"),
        ([[2, 1], [0, 2]], "linear"),
        ([[1, 2], [2, 1]], "linear symmetric"),
        ([[0, 1], [1, 5]], "linear symmetric"),
        ([[1, 1], [1, 1]], "linear symmetric positive"),
        ([["1/2", "1/2"], ["1/2", "1/2"]], "linear symmetric positive projection"),
    ],
)
@pytest.mark.parametrize("name", ["linear", "symmetric", "positive", "projection"])
def test_membership_of_a_class_is_checked(matrix, classes, name):
    expected = Outcome.FAILS if name in classes.split() else Outcome.VACUOUS
    assert outcome(f"forall A in {name}(hilbert): A = 0", A=matrix) is expected
    family = f"forall A[1..2] in {name}(hilbert): A[1] = 0"
    assert outcome(family, A=[[[1, 0], [0, 1]], matrix]) is expected


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("forall A in linear(hilbert): inv(A) = 0", {"A": [[1, 2], [2, 4]]}),
        ("forall k in -3..3; A in linear(hilbert): A^k = 0", {"k": -2, "A": [[0]]}),
        ("forall q in R; x in lp(2, dim=2): norm(x, q) < 0", {"q": "1/2", "x": [1, 1]}),
        ("forall n in 0..3; x in lp(2, dim=n): norm(x) < 0", {"n": 0, "x": [1]}),
    ],
)
def test_what_is_undefined_refutes_nothing(text, values):
    assert outcome(text, **values) is Outcome.UNDEFINED


def test_q_norms_of_functions():
    weights = {"weights": ["1/4", "3/4"]}
    text = "forall q in R; X in random: norm(X, q) = 5/2 and norm(X, inf) = 4"
    assert outcome(text, weights, q=1, X=[-4, 2]) is Outcome.HOLDS
    assert outcome(text, weights, q=2, X=[-4, 2]) is Outcome.FAILS
    assert outcome(text, weights, q="1/2", X=[-4, 2]) is Outcome.UNDEFINED


def test_vectors_have_exactly_n_coordinates():
    text = "forall n in 1..inf; x in lp(2, dim=n): norm(x, 1) < 0"
    assert outcome(text, n=2, x=[1, 1]) is Outcome.FAILS
    assert outcome(text, n=3, x=[1, 1]) is Outcome.VACUOUS


def test_random_operators_are_averaged_and_compared_at_each_outcome():
    a, b = np.array([[1, 2], [0, 1]]), np.array([[0, 1], [3, -1]])
    head = "forall A[1..2] in linear(hilbert); e[1..2] in rademacher: let S = sum(e[i]*A[i] for i in 1..2);"  # noqa: E501
    mean = (norm(a + b, 2) + norm(a - b, 2)) / 2
    assert outcome(f"{head} abs(E(norm(S)) - {mean:.9f}) < 1e-8", A=[a, b]) is Outcome.HOLDS
    assert outcome(f"{head} E(S^2) = A[1]^2 + A[2]^2", A=[a, b]) is Outcome.HOLDS
    assert outcome(f"{head} E(det(S)) = det(A[1]) + det(A[2])", A=[a, b]) is Outcome.HOLDS
    assert outcome(f"{head} adjoint(S)*S >= 0", A=[a, b]) is Outcome.HOLDS
    assert outcome(f"{head} S <= 3*Id", A=[a, b]) is Outcome.FAILS


def test_json_gives_rows_and_refuses_other_shapes():
    statement = parse_statement("forall A[1..1] in linear(normed); u in dual(normed): u*A[1] = u")
    data = {"values": {"A": [[["1", "2"], ["3", "4"]]], "u": ["1", "0"]}, "p": "inf"}
    assert to_json(statement, from_json(statement, data)) == data
    for wrong in ([["1", "2"]], ["1", "2", "3", "4"], [["1"]], [["1", "2"], ["3"]], []):
        with pytest.raises(ValueError, match=r"matrix|dimension"):
            from_json(statement, {"values": {"A": [wrong], "u": ["1", "0"]}, "p": "inf"})
