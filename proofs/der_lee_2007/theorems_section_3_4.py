"""Der and Lee, section 3.4: classifiers in L^p for even p."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st
from independent import contracted

import sipspaces as ss
from sipspaces.margin import moment_classifier
from sipspaces.moments import Features
from sipspaces.testing import assert_at_most, assert_equal, assume, exact, theorem
from sipspaces.testing.strategies import moment_functions, separable_data, vectors

even = st.sampled_from([4, 2, 6])


def features(x):
    return [x[0], x[1], x[0] * x[1]]


@theorem(
    "(19): it is equivalent to (18), with the same classifier; orders 2, 4, 6 and 2 to 6 points",
    p=even,
    data=separable_data(2),
    x=vectors(2),
    instances=25,
)
def programs_18_and_19(p, data, x):
    """The multipliers of (18) times margin^(2 - q) meet the optimality conditions of the concave
    program (19), and the classifier after (19) is that of (18). The paper writes lambda for both
    sets of multipliers, which differ unless p = 2."""
    X, y = data
    best = ss.max_margin(X, y, ss.Lp(p))
    mu = exact(best.multipliers) * best.margin ** (2 - Fraction(p, p - 1))
    functional = (mu * y @ X) ** (p - 1)
    levels = y * (X @ functional + best.offset)
    assert_at_most(0, mu)
    assert_equal(mu @ y, 0)
    assert_at_most(1, levels)
    assert_equal(levels[best.support], 1)
    assert_equal(best.decision_function([x]), functional @ x + best.offset)


@theorem(
    "(20): with the moments of a feature map, it is (19); orders 2, 4, 6 and 2 to 4 points",
    p=even,
    data=separable_data(2, (2, 4)),
    x=vectors(2),
    instances=15,
)
def programs_19_and_20(p, data, x):
    """For the features (x1, x2, x1 x2), (20) is solved from the moment function alone, and (18)
    from the features. The optimal values of (20) and (19) agree, and so do the classifiers."""
    X, y = data
    moments = Features(features)
    by_moments = moment_classifier(X, y, moments, order=p)
    by_features = ss.max_margin(X, y, ss.Lp(p), features=features)
    mu, nu = exact(by_moments.scaled_multipliers), exact(by_features.scaled_multipliers)
    tensor = exact(moments.span(X, order=p).tensor())
    value_20 = sum(mu) - contracted(tensor, mu * y, p) / p
    value_19 = sum(nu) - sum((nu * y @ np.array([features(z) for z in X])) ** p) / p
    assert_equal(value_20, value_19)
    assert_equal(by_moments.decision_function([x]), by_features.decision_function([x]))


@theorem(
    "After (20): the classifier and its offset are sums of moments; p = 4 and 2 or 3 points",
    moments=moment_functions(),
    data=separable_data(1, (2, 3)),
    x=vectors(1),
    instances=12,
)
def moment_classifier_formula(moments, data, x):
    """The printed sums over the entries of M give the solver's offset, at each
    support point, and its decision function at a new point."""
    X, y = data
    best = moment_classifier(X, y, moments, order=4)
    assume(best.separable)
    c = np.array([*exact(best.scaled_multipliers) * y, 0])
    sums = contracted(exact(moments.span([*X, x], order=4).tensor()), c, 3)
    assert_equal(best.offset, (y - sums[:-1])[best.support])
    assert_equal(best.decision_function([x]), best.offset + sums[-1])
