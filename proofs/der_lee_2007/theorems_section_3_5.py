"""Der and Lee, section 3.5: moment functions."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
from hypothesis import strategies as st
from independent import discrete_normals

import sipspaces as ss
from sipspaces.margin import moment_classifier
from sipspaces.moments import Features, Gaussian, LinearKernel, LogNormal, admissibility
from sipspaces.spaces import WeightedLp
from sipspaces.testing import assert_equal, assume, exact, theorem, unchecked
from sipspaces.testing.strategies import kernels, rationals, separable_data, vectors

even = st.sampled_from([4, 2, 6])
ATOMS, MASSES = discrete_normals(2)
SIGNS = np.array(list(product((1, -1), repeat=2)), dtype=object)


def points(p):
    return st.lists(vectors(2), min_size=p, max_size=p)


@theorem(
    "Opening of 3.5: the moment function determines the s.i.p.; orders 2, 4, 6",
    p=even,
    x=vectors(2, nonzero=True),
    y=vectors(2),
    instances=20,
)
def moments_give_the_sip(p, x, y):
    """sip(Phi(x), Phi(y)) = M(x, ..., x, y)/M(x, ..., x)^((p - 2)/p), for Gaussian features that
    are written out on 49 atoms."""
    M = Gaussian(LinearKernel())
    by_moments = exact(M(*[x] * (p - 1), y)) / exact(M(*[x] * p)) ** Fraction(p - 2, p)
    assert_equal(WeightedLp(p, MASSES).sip(ATOMS @ x, ATOMS @ y), by_moments)


@theorem(
    "(21): the sum over pairings is the moment of explicit features; orders 2, 4, 6",
    xs=even.flatmap(points),
    instances=30,
)
def gaussian_permutations_corrected_explicit(xs):
    """G(x) = x1 Z1 + x2 Z2 has the linear kernel. The product of its values is summed over 49
    atoms, on which Z1 and Z2 have the moments of independent normal variables up to order 7."""
    integral = np.prod(ATOMS @ np.array(xs).T, axis=1) @ MASSES
    assert_equal(Gaussian(LinearKernel())(*xs), integral)


@theorem(
    "After (21): the sum has (p - 1)!/(2^(p/2 - 1) (p/2 - 1)!) terms",
    p=st.sampled_from(range(2, 14, 2)),
)
def gaussian_term_count(p):
    """The terms of the symbolic formula are counted for each even p up to 12, and so is their sum
    when every covariance is 1."""
    printed = Fraction(math.factorial(p - 1), 2 ** (p // 2 - 1) * math.factorial(p // 2 - 1))
    assert_equal(ss.gaussian_moment([1] * p).n_terms, printed)
    assert_equal(Gaussian(LinearKernel())(*[1] * p), printed)


@theorem(
    "After (21): the Gaussian moment classifier is the kernel SVM at even orders; 2 to 5 points",
    p=st.sampled_from([4, 6, 8, 10, 20]),
    kernel=kernels(),
    data=separable_data(2, (2, 5)),
    x=vectors(2),
    instances=20,
)
def gaussian_classifier_is_the_svm(p, kernel, data, x):
    """The paper says this of p = 2, and that p > 2 gives the geometry of the p-norm. On Gaussian
    variables that norm is ((p - 1)!!)^(1/p) times the 2-norm. So the decision function is the
    same, and only the margin grows by that factor. Orders from 4 to 20 are tried. The solver uses
    this form of the norm, so the next entry checks it without."""
    svm = moment_classifier(*data, kernel, order=2)
    assume(svm.separable)
    higher = moment_classifier(*data, Gaussian(kernel), order=p)
    assert_equal(higher.decision_function([x]), svm.decision_function([x]))
    assert_equal(higher.margin, svm.margin * exact(math.prod(range(1, p, 2))) ** Fraction(1, p))


@theorem(
    "After (21): the same holds for Gaussian features that are written out; 2 to 4 points",
    p=even,
    data=separable_data(2, (2, 4)),
    instances=6,
)
def gaussian_features_give_the_svm(p, data):
    """No moment formula is used: (18) is solved in L^p on the 49 atoms, and compared with the
    Euclidean solution."""
    X, y = data
    explicit = ss.max_margin(X @ ATOMS.T, y, WeightedLp(p, MASSES), digits=20)
    euclidean = ss.max_margin(X, y)
    assert_equal(exact(explicit.functional) @ ATOMS, euclidean.functional)
    assert_equal(explicit.offset, euclidean.offset)


@theorem(
    "(22): the log-normal classifier is a kernel SVM too, which the paper does not claim;"
    " p = 4 and 2 or 3 points",
    false=True,
    data=separable_data(1, (2, 3)),
    x=vectors(1),
)
def lognormal_classifier_is_the_svm(data, x):
    """The process is exp(G) for the linear kernel, and order 4 is compared with the SVM of its own
    second moments. The counterexample bears out the paper's remark that features other than
    Gaussian ones give new classifiers."""
    assume(abs(data.X).max() <= 2 and abs(x).max() <= 2)
    M = LogNormal(LinearKernel())
    second, fourth = (moment_classifier(*data, M, order=p) for p in (2, 4))
    assert_equal(fourth.decision_function([x]), second.decision_function([x]))


@theorem(
    "Before (22): equal kernels give equal classifiers, which the paper denies;"
    " p = 4 and 2 or 3 points",
    false=True,
    data=separable_data(2, (2, 3)),
    x=vectors(2),
)
def equal_kernels_equal_classifiers(data, x):
    """The features x1 Z1 + x2 Z2 have the linear kernel, whether Z1 and Z2 are normal variables or
    random signs."""
    random_signs = Features(lambda z: SIGNS @ z, weights=["1/4"] * 4)
    normal = moment_classifier(*data, Gaussian(LinearKernel()), order=4)
    signs = moment_classifier(*data, random_signs, order=4)
    assert_equal(normal.decision_function([x]), signs.decision_function([x]))


@theorem(
    "Before (22): the features f(G(x)) give a moment function; p = 4 and 2 points",
    f=st.sampled_from(["t^2", "t^2 - 1", "t^3", "t^2 + t"]),
    xs=points(2),
    instances=12,
)
def transformed_gaussian_admissible(f, xs):
    """For a polynomial f, the tensor is computed from the kernel. An exact test then finds it to
    be the moments of some measure."""
    tensor = Gaussian(LinearKernel(), feature=f).span(xs, order=4).tensor()
    assert_equal(admissibility(tensor).verdict == "yes", True)


@theorem(
    "After (22): the product of independent features has the moment function M1 M2; orders 2, 4, 6",
    xs=even.flatmap(points),
    masses=st.tuples(rationals(positive=True), rationals(positive=True)),
    instances=15,
)
def independent_product_explicit(xs, masses):
    """One factor is Gaussian, and the other takes the two coordinates of x with given masses.
    Their product is integrated over the product of the two measures."""
    products = [np.outer(ATOMS @ x, x) for x in xs]
    integral = MASSES @ np.prod(products, axis=0) @ masses
    first, second = Gaussian(LinearKernel()), Features(weights=masses)
    assert_equal(first(*xs) * second(*xs), integral)
    assert_equal((first * second)(*xs), integral)


@unchecked("Before (22): a kernel on any set has a Gaussian feature map")
def gaussian_feature_map_exists():
    """It asserts that a process exists on a set of any size, which needs Kolmogorov's extension
    theorem. The case of a finite set has an entry."""
