"""Claims about functionals and operators, with one or two for each method."""

from pathlib import Path

import pytest

from sipspaces.language import parse_typed, read_claims
from sipspaces.prove import Prover

FILE = Path(__file__).parents[2] / "benchmarks" / "operator_exercises.sip"
EXERCISES = {claim.name: claim.text for claim in read_claims(FILE)}
NAMES = """
    fenchel_young duality_monotone dual_clarkson riesz between_derivatives neumann push_through
    woodbury idempotent_norm geometric_sum mean_of_image inverse_antitone square_below
    norm_from_order antisymmetry cayley sum_of_projections rank_one_norm trace_schwarz
    trace_monotone det_positive convex_space_modulus
"""
OTHERS = [
    "forall k in 1..inf; A in linear(hilbert): norm(A^k) <= norm(A)^k",
    "forall A, B in linear(hilbert): det(A*(A + B)) = det(A)*det(A + B)",
    "forall A in linear(smooth); x, y in smooth:"
    " all(norm(A(u)) = norm(u) for u in smooth) => sip(A(x), A(y)) = sip(x, y)",
]
FALSE = [
    "forall A, B in positive(hilbert): A <= B => A^2 <= B^2",
    "forall A, B in linear(hilbert): A <= B and B <= A => A = B",
    "forall A in linear(normed): norm(A^2) = norm(A)^2",
    "forall u, v in dual(lp(4)): norm(u + v)^4 + norm(u - v)^4 <= 8*(norm(u)^4 + norm(v)^4)",
]


@pytest.mark.parametrize("claim", [*(EXERCISES[name] for name in NAMES.split()), *OTHERS])
def test_is_proved(prove, claim):
    prove(claim)


@pytest.mark.parametrize("claim", FALSE)
def test_a_near_miss_is_not_proved(claim):
    assert Prover(*parse_typed(claim), {}).run(300) is None
