"""Claims about convex and smooth functions and projections, at finitely many points."""

from pathlib import Path

import pytest

from sipspaces.language import parse_typed, read_claims
from sipspaces.prove import Prover

FILE = Path(__file__).parents[2] / "benchmarks" / "function_exercises.sip"
EXERCISES = {claim.name: claim.text for claim in read_claims(FILE)}
NAMES = """
    convex_ratio strong_expansive strong_upper unique_minimiser zero_gradient self_bounding
    smooth_chord_gradients best_contraction order_of_constants projected_step gradient_mapping
    fixed_point minimiser_is_fixed idempotent distance_is_lipschitz barycentre proximal_gradient
    tangent_distance trapezoid momentum_step equal_values dual_step
"""
STEP = (
    "forall L in (0, inf); h in (0, {}/L]; f in convex(hilbert, smooth=L); x, z in hilbert:"
    " grad(f, z) = 0 => f(x - h*grad(f, x)) - f(z) <= L*norm(x - z)^2/(4*L*h + {})"
)
FALSE = [
    STEP.format(1, 2.001),  # Drori and Teboulle's bound is attained by a Huber function.
    STEP.format(2, 2),
    "forall f in convex(hilbert); z in hilbert: f(z) = inf(f) => grad(f, z) = 0",
    "forall m, L in (0, inf); f in convex(normed, strong=m, smooth=L): m <= L",
    "forall C in convex_set(lp(4)); x, y in lp(4): norm(proj(C, x) - proj(C, y)) <= norm(x - y)",
    "forall C in convex_set(hilbert); x, y in C: 2*x - y in C",
]


@pytest.mark.parametrize("name", NAMES.split())
def test_is_proved(prove, name):
    prove(EXERCISES[name])


@pytest.mark.parametrize(
    "claim",
    [
        "forall m in (0, inf); f in convex(hilbert, strong=m); x, y in hilbert:"
        " f(x) = f(y) => m*norm(x - y)^2/8 <= f(x) - inf(f)",
        "forall C, D in convex_set(lp(3)); x in lp(3):"
        " all(u in D for u in C) => norm(x - proj(D, x)) <= norm(x - proj(C, x))",
    ],
)
def test_a_point_that_the_claim_does_not_name_is_found(prove, claim):
    prove(claim)


def test_a_point_is_its_own_projection_exactly_if_it_is_in_the_set(prove):
    prove("forall C in convex_set(lp(3)); x in lp(3): x in C <=> proj(C, x) = x")


def test_the_tight_bound_of_one_step_is_proved_for_every_step_size(prove):
    prove(STEP.format(1, 2))


@pytest.mark.parametrize("claim", FALSE)
def test_a_near_miss_is_not_proved(claim):
    assert Prover(*parse_typed(claim), {}).run(300) is None


def test_a_rate_is_proved_whose_case_of_equality_has_long_fractions(prove):
    """Each step multiplies the gap of m x^2/2 by (1 - m/L)^2, which is the worst case."""
    prove(
        "forall L in (0, inf); f in convex(hilbert, strong=L/4, smooth=L); x, z in hilbert:"
        " let y = x - grad(f, x)/L; grad(f, z) = 0 =>"
        " f(y - grad(f, y)/L) - f(z) <= (3/4)^4*(f(x) - f(z))"
    )
