"""Proofs about functionals, operators, q-norms and hypotheses about all values as they are read."""

import re
from pathlib import Path

import pytest

from sipspaces.language import parse_statement, to_latex, to_text
from sipspaces.prove import explain
from sipspaces.prove.shortening.rewriting import shorten
from sipspaces.prove.work import Meter
from sipspaces.refute import Refuter
from tests.prove.test_text import text

EXERCISES = Path(__file__).parents[2] / "benchmarks" / "operator_exercises.sip"
NAMED = dict(re.findall(r"^claim (\w+): (.*)$", EXERCISES.read_text(), re.MULTILINE))

PHRASES = {
    NAMED["bounded_below"]: ["it is enough to show that norm(inv(A)(v)) <= 1/c for each unit"],
    NAMED["inverse_antitone"]: [
        "Let v be any vector. We must show that sip(inv(B)(v), v) <= sip(inv(A)(v), v).",
        "sip((B - A)(inv(B)(v)), inv(B)(v))",
        "as A <= B and A >= 0",
    ],
    NAMED["anticommutator"]: ["= norm(v - 2*P(v) - 2*Q(v))^2/4 >= 0"],
    NAMED["inverse_of_product"]: [
        "As A*B is invertible, inv(A*B)*A*B = Id.",
        "(inv(A*B)*A*B - Id)*inv(B)*inv(A)",
    ],
    NAMED["resolvent_contraction"]: ["Let w = inv(Id + t*A)(v), so that v = "],
    NAMED["reid"]: ["Let R be the positive square root of A, so that A = R^2."],
    NAMED["idempotent_norm"]: ["norm(A^2)", "A = A^2"],
    NAMED["distance_to_kernel"]: ["by the definition of the dual norm and u(y) = 0"],
    NAMED["neumann"]: ["Adding ("],
    NAMED["det_positive"]: ["Let e[i] be an orthonormal basis of eigenvectors of A", "λ[i] >= 0"],
    NAMED["trace_monotone"]: ["(with A := B - A"],
    NAMED["parallelogram_reversed"]: ["By the hypothesis at u = x + y and v = x - y"],
    NAMED["mean_of_image"]: ["By linearity, E(A(X)) = A(E(X))."],
    "forall P, Q in projection(hilbert): P <= Q <=> Q*P = P": [
        "First assume that P <= Q. We show that Q*P = P.",
        "Conversely, assume that Q*P = P.",
    ],
    "forall t in [0, 1]; A, B in symmetric(hilbert): (t*A + (1 - t)*B)^2 <= t*A^2 + (1 - t)*B^2": [
        "t*(1 - t)*norm(A(v) - B(v))^2"
    ],
    "forall f in functions: norm(f, 2)^2 <= norm(f, 1)*norm(f, inf)": ["almost everywhere"],
    "forall n in 1..inf; x in lp(inf, dim=n): norm(x, 1) <= n*norm(x)": ["n*norm(x, inf)"],
    "forall a, b in [0, inf): all(a <= (1 + e)*b + sqrt(e) for e in (0, 1)) => a <= b": [
        "By the intermediate value theorem"
    ],
    "forall s in (0, inf); X in random: all(E(exp(t*X)) <= exp(s^2*t^2/2) for t in R)"
    " => E(X) = 0": ["By the hypothesis at t = E(X)/s^2"],
    "forall x, y in smooth: all(norm(x + t*y) >= norm(x) for t in R) => sip(x, y) = 0": [
        "By the definition of the derivative of the norm at x"
    ],
}
SAMPLE = """bounded_functional duality_monotone riesz between_derivatives jacobson perturbed_inverse
    condition_number dissipative_resolvent geometric_sum sum_of_operators norm_from_order null_form
    antisymmetry arithmetic_harmonic gradient_step isometry normal_operator sum_of_projections
    rank_one_norm numerical_radius strict_sum frobenius trace_of_inverse no_commutator
    det_of_orthogonal smooth_monotone accretive_step""".split()  # noqa: SIM905
DIRECT = ["inverse_difference", "eigenvalue_bound", "subdifferential", "mccarthy", "neumann"]


@pytest.fixture
def short(prove, check):
    def certificate(claim):
        check(found := shorten(prove(claim), Meter()))
        return found

    return certificate


@pytest.mark.parametrize(("claim", "phrases"), PHRASES.items())
def test_the_text_has_these_phrases(short, claim, phrases):
    written = text(short(claim))
    for phrase in phrases:
        assert phrase in written, written


@pytest.mark.parametrize("name", SAMPLE)
def test_a_proof_has_a_text_in_both_notations_before_and_after_shortening(prove, check, name):
    found = prove(NAMED[name])
    check(shorter := shorten(found, Meter()))
    for certificate in (found, shorter):
        parts = [part for line in explain(certificate) for part in line.parts]
        assert all(to_latex(part) for part in parts if not isinstance(part, str))
        assert not re.search(
            r"The certificate has|outcome|support\(|eigenv\w+\(", text(certificate)
        )


@pytest.mark.parametrize("name", DIRECT)
def test_no_link_of_a_direct_proof_is_refuted(short, name):
    binders, _, rest = NAMED[name].partition(": ")
    given = rest.rpartition("=>")[0]
    unit = "; v in normed" * (name == "inverse_difference")
    given = "norm(v) = 1" if unit else given
    for line in explain(short(NAMED[name])):
        if line.is_link:
            link = f"{to_text(line.parts[0])} {line.parts[1]} {to_text(line.parts[2])}"
            claim = parse_statement(f"{binders}{unit}: {given}{' => ' * bool(given)}{link}")
            assert Refuter(claim).run(100) is None, link


def test_steps_that_are_not_needed_are_left_out(short):
    steps = short(NAMED["between_derivatives"])["proof"]
    assert "approach" not in str(steps)
    assert "operator_norm" not in str(steps)


def test_a_lemma_for_numbers_is_proved_in_its_place(short):
    assert "Lemma" not in text(short(NAMED["fenchel_young"]))


def test_a_lemma_about_eigenvalues_loses_its_idle_hypothesis(short):
    assert "trace(A) >= λ[i]" not in text(short(NAMED["trace_of_inverse"]))


def test_a_term_that_is_nonzero_only_because_the_goal_fails_is_given_no_reason(short):
    claim = "adjoint(A) = -A => sip(A(x + y), x + y) = 0"
    assert "adjoint(A)" in text(short(f"forall A in linear(hilbert); x, y in hilbert: {claim}"))
