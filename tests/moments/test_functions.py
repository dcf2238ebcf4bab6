"""Moment functions against their definitions, in every kind of number."""

import itertools
import math
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
import sympy
from flint import arb, ctx

from sipspaces import InputError
from sipspaces.moments import (
    Constant,
    Features,
    Gaussian,
    LinearKernel,
    LogNormal,
    PolynomialKernel,
    RBFKernel,
    independent_sum,
)

POINTS = [(Fraction(1, 2), 0), (Fraction(-1, 4), 1), (1, Fraction(1, 2))]
NEW = Fraction(1, 4), Fraction(-1, 2)
C = [Fraction(1, 2), -1, Fraction(3, 4)]


def dot(x, y):
    return float(x[0] * y[0] + x[1] * y[1])


def rbf(x, y):
    return math.exp(-(math.dist(x, y) ** 2) / 2)


def quadratic(x, y):
    return (dot(x, y) + 1) ** 2


def gaussian(k):
    @cache
    def moment(*xs):
        rest = xs[1:]
        pairs = (k(xs[0], y) * moment(*rest[:i], *rest[i + 1 :]) for i, y in enumerate(rest))
        return sum(pairs) if xs else 1

    return moment


def lognormal(k):
    return lambda *xs: math.exp(sum(k(x, y) for x in xs for y in xs) / 2)


def weighted(*xs):
    return float(2 * math.prod(x[0] for x in xs) + 3 * math.prod(x[1] for x in xs))


def times(m, n):
    return lambda *xs: m(*xs) * n(*xs)


def split(m, n):
    return lambda *xs: sum(
        m(*itertools.compress(xs, s)) * n(*itertools.compress(xs, [not t for t in s]))
        for s in itertools.product((0, 1), repeat=len(xs))
    )


G, R, L = Gaussian(LinearKernel()), Gaussian(RBFKernel("1/2")), LogNormal(LinearKernel())
F = Features(weights=[2, 3])
CASES = {
    "linear": (G, gaussian(dot)),
    "polynomial": (Gaussian(PolynomialKernel(2)), gaussian(quadratic)),
    "rbf": (R, gaussian(rbf)),
    "own": (Gaussian(lambda x, y: (x @ y + 1) ** 2), gaussian(quadratic)),
    "lognormal": (L, lognormal(dot)),
    "features": (F, weighted),
    "constant": (Constant(lambda x: x[0] + 2), lambda *xs: math.prod(x[0] + 2.0 for x in xs)),
    "mixture": (3 * G + L, lambda *xs: 3 * gaussian(dot)(*xs) + lognormal(dot)(*xs)),
    "two gaussians": (G * R, times(gaussian(dot), gaussian(rbf))),
    "two lognormals": (L * L, times(lognormal(dot), lognormal(dot))),
    "no structure": (G * L, times(gaussian(dot), lognormal(dot))),
    "modulated": ((G * F) * (2 * G), lambda *xs: 2 * gaussian(dot)(*xs) ** 2 * weighted(*xs)),
    "independent": (independent_sum(G, L), split(gaussian(dot), lognormal(dot))),
    "independent, with mass": (independent_sum(F, G), split(weighted, gaussian(dot))),
}


def contracted(moment, k, *fixed):
    """M(v, ..., v, *fixed) by the definition."""
    total = 0
    for chosen in itertools.combinations_with_replacement(range(3), k):
        orders = len(set(itertools.permutations(chosen)))
        weight = orders * float(math.prod(C[i] for i in chosen))
        total += weight * moment(*(POINTS[i] for i in chosen), *fixed)
    return total


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize(
    ("order", "kind"), [(2, float), (4, float), (6, float), (4, Fraction), (4, "ball")]
)
def test_the_form_and_its_derivatives_are_the_sums_that_define_them(name, order, kind):
    function, moment = CASES[name]
    c = [arb(float(x)) if kind == "ball" else kind(x) for x in C]
    span, p = function.span(POINTS, order=order), order
    form, rows = contracted(moment, p), [contracted(moment, p - 1, x) for x in POINTS]
    hessian = [[p * (p - 1) * contracted(moment, p - 2, x, y) for y in POINTS] for x in POINTS]
    pairs = [
        (span.form(c), form),
        (span.gradient(c), p * np.array(rows)),
        (span.hessian(c), hessian),
        (span.at(c, [NEW]), [contracted(moment, p - 1, NEW)]),
        (span.norm(c), form ** (1 / p)),
        (span.sip(c, [0, 2, 0]), 2 * rows[1] * form ** (2 / p - 1)),
    ]
    for value, expected in pairs:
        assert np.array(value, dtype=float) == pytest.approx(np.array(expected), rel=1e-9)
    assert isinstance(span.form(c), {float: float, Fraction: sympy.Expr, "ball": arb}[kind])


@pytest.mark.parametrize("name", CASES)
def test_entries_and_tensors(name):
    function, moment = CASES[name]
    x, y, z = POINTS
    assert float(function(x, y, z)) == pytest.approx(moment(x, y, z))
    assert float(function(x, y, x, z)) == pytest.approx(moment(x, y, x, z))
    floats = np.array(POINTS, dtype=float)
    assert function.span(floats, order=4).tensor()[2, 0, 1, 1] == pytest.approx(moment(z, x, y, y))
    assert function(floats, floats, x, y) == pytest.approx([moment(w, w, x, y) for w in POINTS])


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("zero", [0, 0.0, arb(0)])
def test_the_zero_vector(name, zero):
    span = CASES[name][0].span(POINTS, order=4)
    c = [zero] * 3
    assert span.norm(c) == 0 and span.sip(c, C) == 0
    assert (span.hessian(c) == 0).all() and span.at(c, [NEW])[0] == 0


def test_balls_follow_the_precision_and_may_contain_zero():
    span = (R + Features()).span([[0], [1]], order=4)
    span.form([arb(1), arb(-1)])
    with ctx.workprec(300):
        form = span.form([arb(1), arb(-1)])
        assert form.overlaps(12 * (1 - arb(-0.5).exp()) ** 2 + 1) and form.rad() < 1e-80
    assert span.form([arb(0, 1e-9), arb(0, 1e-9)]).abs_upper() < 1e-30


def test_the_eight_term_formula():
    x, y, z, w = sympy.symbols("a b c d")
    k1, k2 = sympy.Function("k1"), sympy.Function("k2")
    m1, m2 = Gaussian(k1), Gaussian(k2)
    eight = m1(x, y, z, w) + m2(x, y, z, w)
    eight += k2(x, z) * k1(y, w) + k2(y, z) * k1(x, w) + k2(x, y) * k1(z, w)
    eight += k2(z, w) * k1(x, y) + k2(x, w) * k1(y, z) + k2(y, w) * k1(x, z)
    assert sympy.expand(independent_sum(m1, m2)(x, y, z, w) - eight) == 0


def test_the_reproducing_kernel_is_the_sip_of_lp():
    x, y = [1, 1], [1, 0]
    assert Features().reproducing_kernel(x, y, order=4) == 1 / sympy.sqrt(2)
    assert Features().reproducing_kernel(y, x, order=4) == 1
    assert R.reproducing_kernel(x, y, order=2) == sympy.exp(sympy.Rational(-1, 2))


def test_symbolic_parameters():
    g = sympy.Symbol("g")
    assert (g * Gaussian(RBFKernel(g)))(0, 1) == g * sympy.exp(-g)


def test_a_kernel_in_floats_never_passes_for_exact():
    for kernel in (lambda x, y: math.exp(-abs(x - y)), lambda x, y: np.exp(-abs(x - y))):
        assert Gaussian(kernel)(0, 1) == math.exp(-1)
        with pytest.raises(InputError, match="SymPy"):
            Gaussian(kernel).span([0, 1], order=2).form([arb(1), arb(1)])


def test_points_may_be_anything_that_the_kernel_takes():
    assert Gaussian(lambda a, b: len(set(a) & set(b)))("ab", "ab", "bc", "bc") == 6


def test_large_spans_need_no_tensor():
    points = np.random.default_rng(0).normal(size=(300, 3))
    c = np.ones(300)
    variance = (points.sum(axis=0) ** 2).sum()
    assert G.span(points, order=12).form(c) == pytest.approx(10395 * variance**6)
    assert G.span(points, order=12).norm(1e200 * c) == pytest.approx(
        1e200 * 10395 ** (1 / 12) * variance**0.5
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: -1 * G, "must be positive"),
        (lambda: Features(weights=[1, -1]), "0 or more"),
        (lambda: F(1, 2), "1 features but 2 weights"),
        (lambda: G([1, 2], [1]), "coordinates"),
        (lambda: G.span(POINTS, order=3), "even"),
        (lambda: G.span(POINTS, order=4).norm([1, 2]), "3 points"),
        (lambda: G(1.0, float("nan")), "finite"),
        (lambda: Gaussian("rbf"), "RBFKernel"),
        (lambda: Gaussian(max)(1, 2), "not positive semidefinite"),
        (lambda: Gaussian(lambda x, y: 1 + 1e-8 * (x != y))(1.0, 2.0), "not positive semi"),
        (lambda: Gaussian(lambda x, y: x)(1, 2), "not symmetric"),
        (lambda: L.span(np.zeros(500), order=8).form(np.ones(500)), "limit"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_norms_of_high_order_stay_within_floats(scale):
    span = Features().span([[scale, scale]], order=100)
    assert span.norm([1.0]) / scale == pytest.approx(2**0.01)
    assert span.sip([1.0], [3.0]) / scale**2 == pytest.approx(3 * 2**0.02)


def test_a_norm_beyond_floats_is_refused_and_works_in_balls():
    span = LogNormal(LinearKernel()).span([30], order=4)
    with pytest.raises(InputError, match="too large for floats"):
        span.norm([1.0])
    assert span.norm([arb(1)]).log().contains(1800)


def test_frames_of_points_are_matched_by_name():
    frame = pytest.importorskip("pandas").DataFrame({"a": [1, 0], "b": [2, 3]})
    function, swapped = Features(), frame[["b", "a"]]
    assert function(frame, swapped).tolist() == [5, 9]
    assert function.span(frame, order=2).at([1, 0], swapped).tolist() == [5, 6]
    with pytest.raises(InputError, match="have the columns"):
        function(frame, frame.rename(columns={"a": "c"}))


def test_a_tensor_of_floats_is_exactly_symmetric():
    tensor = Gaussian(RBFKernel(0.5)).span([0.0, 1.0, 2.0], order=4).tensor()
    assert all((tensor == tensor.transpose(p)).all() for p in itertools.permutations(range(4)))


def test_the_reproducing_kernel_goes_row_by_row():
    values = Features().reproducing_kernel(np.array([[1.0, 2.0], [1.0, 0.0]]), [1, 1], order=4)
    assert values == pytest.approx([9 / math.sqrt(17), 1])
    assert Gaussian(RBFKernel())(np.zeros((0, 2)), [1, 1]).shape == (0,)


@pytest.mark.parametrize("far", [1e5 + 0.1, 1e9, 1e15])
def test_floats_that_cancel_in_a_span(far):
    """The difference of the two features is a standard normal variable."""
    span = Gaussian(LinearKernel()).span([[far, 0], [far, 1]], order=4)
    values = span.form([1, -1]), span.norm([1, -1]), span.sip([1, -1], [2, -2])
    assert values == pytest.approx((3, 3**0.25, 2 * 3**0.5), 1e-9)


def test_near_and_equal_points_in_floats():
    near = Gaussian(RBFKernel(1)).span([0.0, 1e-9], order=2)
    assert near.norm([1, -1]) == pytest.approx(2**0.5 * 1e-9, 1e-9, 0)
    equal = LogNormal(RBFKernel(1)).span([0.3, 0.3], order=4)
    assert equal.norm([0.1, -0.1]) == equal.sip([0.1, -0.1], [1, 0]) == 0
    own = Gaussian(lambda x, y: np.exp(-((x - y) ** 2))).span([0.3, 0.3], order=2)
    assert own.norm([1, -1]) == 0
