"""Der and Lee, section 2: semi-inner-product spaces."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st
from independent import derived_sip, norm, phi, signed_power

import sipspaces as ss
from sipspaces.spaces import Stable
from sipspaces.testing import assert_equal, assert_less, assume, exact, theorem, unchecked
from sipspaces.testing.strategies import exponents, spaces, vectors

alphas = st.sampled_from([Fraction(a) for a in ("3/2", "7/4", "4/3", "6/5", "19/10")])


@theorem(
    "Example 1: in l^p the limit (1) is the sum of phi_p(x)_i y_i",
    p=exponents(),
    x=vectors(3, nonzero=True),
    y=vectors(3),
    instances=40,
)
def lp_sip_formula(p, x, y):
    """The formula that is derived symbolically from the norm, the space's own s.i.p. and the
    paper's formula agree, in dimension 3."""
    assert_equal(derived_sip(x, y, p), phi(x, p) @ y)
    assert_equal(ss.Lp(p).sip(x, y), phi(x, p) @ y)


@theorem(
    "Theorem 2(i): every functional f is sip(w, .) for some w",
    space=spaces((2, 3)),
    f=lambda space: vectors(space.dimension),
    instances=25,
)
def riesz_representation(space, f):
    """Such a w is computed, and sip(w, .) is compared with f on a basis, in dimension 2 or 3."""
    w = space.riesz(f)
    assert_equal([space.sip(w, e) for e in np.eye(len(f), dtype=int)], f)


@theorem(
    "After (4): a hyperplane through 0 has a normal, in the sense of the s.i.p.",
    space=spaces(3),
    f=vectors(3, nonzero=True),
    z=vectors(3),
    instances=25,
)
def hyperplane_normal(space, f, z):
    """The representer w of f is orthogonal to each x with f(x) = 0, in dimension 3."""
    x = z - f * (f @ z) / (f @ f)
    assert_equal(space.sip(space.riesz(f), x), 0)


@theorem(
    "After (4): James's orthogonality implies that of the s.i.p., in other smooth spaces too",
    space=spaces(2),
    x=vectors(2, nonzero=True),
    y=vectors(2, nonzero=True),
    instances=25,
)
def james_converse_sampled(space, x, y):
    """If sip(x, y) is not 0, then a small step along y, of the opposite sign, shortens x. The
    spaces have dimension 2."""
    slope = exact(space.sip(x, y)).known_sign()
    assume(slope != 0)
    assert_less(space.norm(x - y * Fraction(slope, 10**200)), space.norm(x))


def normalised_covariation(a, b, alpha):
    """(2) and (3) for sum a_k Z_k and sum b_k Z_k. The spectral measure has an atom for each k."""
    pairs = exact([pair for pair in zip(a, b, strict=True) if any(pair)])
    radii = np.array([norm(pair, Fraction(2)) for pair in pairs])
    s1, s2, masses = pairs[:, 0] / radii, pairs[:, 1] / radii, radii**alpha
    spread = (abs(s1) ** alpha @ masses) ** (1 / alpha)
    return (signed_power(s1, alpha - 1) * s2) @ masses / spread ** (alpha - 2)


@theorem(
    "(3): the s.i.p. of stable variables is their normalised covariation, for 1 < alpha < 2",
    alpha=alphas,
    a=vectors(3, nonzero=True),
    b=vectors(3),
    instances=25,
)
def stable_sip(alpha, a, b):
    """For combinations of three independent variables, the integral (2) against the spectral
    measure is compared with the derivative of the squared spread."""
    assert_equal(Stable(alpha).sip(a, b), normalised_covariation(a, b, alpha))


@theorem(
    "(4): Cambanis's formula for the s.i.p. in fractional moments, for 1 < p < alpha < 2",
    alpha=alphas,
    share=st.sampled_from([Fraction(1, 2), Fraction(1, 4), Fraction(2, 3)]),
    a=vectors(2, nonzero=True),
    b=vectors(2, nonzero=True),
    instances=4,
)
def cambanis_stable(alpha, share, a, b):
    """For combinations of two independent variables, the moments come from the characteristic
    function, by rigorous quadrature. That route is close to the formula's proof, so this tests
    mainly its constant."""
    p = 1 + share * (alpha - 1)
    by_moments = exact(Stable(alpha).sip_from_moments(a, b, p)).ball(64)  # More bits are slow.
    assert_equal(by_moments, normalised_covariation(a, b, alpha))


def optimal_values(space, x, z):
    """The least and the greatest w*(z) among the solutions of (6) for x: +1 and -x: -1.

    Those are the functionals of least norm with w*(x) = 1, that is, the ones that support x.
    """
    square = exact(space.norm(x)) ** 2
    return exact(space.sip_minus(x, z)) / square, exact(space.sip_plus(x, z)) / square


@theorem(
    "Sections 2 and 3.1: uniform convexity alone makes the maximum-margin hyperplane unique;"
    " 2 points",
    false=True,
    x=vectors(2, nonzero=True),
    z=vectors(2),
)
def unique_by_uniform_convexity(x, z):
    """Take the points x and -x with opposite labels, in a plane whose norm is the 1-norm plus the
    2-norm, which is uniformly convex. Every functional that supports x is optimal, and their
    values at z fill the interval from least to greatest. Only the prose is loose: Theorem 3 also
    assumes smoothness, and is not affected."""
    least, greatest = optimal_values(ss.space("abs(x1) + abs(x2) + sqrt(x1^2 + x2^2)"), x, z)
    assert_equal(least, greatest)


@theorem(
    "Sections 2 and 3.1: it is unique if the space is smooth as well; 2 points",
    space=spaces(2),
    x=vectors(2, nonzero=True),
    z=vectors(2),
    instances=20,
)
def unique_by_uniform_convexity_corrected(space, x, z):
    """For the same two points the interval is a single value, and the solver finds it."""
    least, greatest = optimal_values(space, x, z)
    assert_equal(least, greatest)
    assert_equal(exact(ss.max_margin([x, -x], [1, -1], space).functional) @ z, least)


@unchecked("After Definition 1: every Banach space has an s.i.p.")
def sip_exists():
    """It chooses one supporting functional on each line, by the Hahn-Banach theorem and the axiom
    of choice. The kernel takes supporting functionals as an axiom."""


@unchecked("Theorem 1: a Banach space has a unique s.i.p. if and only if it is smooth")
def sip_unique_iff_smooth():
    """It speaks of all s.i.p.s of a space, and a claim can name only the two extreme ones. The
    case of L^p has an entry."""


@unchecked("Before Theorem 2: a uniformly convex space is reflexive, and has nearest points")
def reflexive_with_nearest_points():
    """Both hold in every finite dimension, so no instance could tell against them. The closed
    convex set must not be empty."""


@unchecked("Theorem 2(ii): the dual space is uniformly smooth and uniformly convex")
def dual_is_uniform():
    """Uniformity differs from plain smoothness and strict convexity only in infinite dimension,
    and a claim cannot state the quantifiers over epsilon and delta. The dual of L^p is L^q, which
    the entries of Example 1 cover."""


@unchecked("Example 2: the span of a stable process is a Banach space")
def stable_span_is_banach():
    """Completeness concerns infinite sequences. The span must first be closed, and alpha must be
    at least 1 for the spread to be a norm."""
