"""Every public object survives pickling and copying, also once its caches are filled."""

import copy
import pickle

import pytest
import sympy
from flint import arb

from sipspaces import moments as m


def of_moment(x):
    return str(x), x.conditions, x.n_terms, x.as_expr(), x.is_number and x.decimal(9)


def of_function(function):
    return function(1, 1, 2, 2), function(1.0, 2.0)


def of_span(span):
    return span.norm([1, 2]), span.form([1.0, 2.0]), str(span.form([arb(1), arb(2)]))


CASES = [
    (lambda: m.gaussian_moment("X^2*Y^2"), of_moment),
    (lambda: m.gaussian_moment("relu(X)*relu(Y)", "1,1/3;1/3,pi"), of_moment),
    (lambda: m.gaussian_moment("abs(X)*exp(t*X^2)", scalars="t", mean="u"), of_moment),
    (lambda: m.gaussian_moment("X^2", [[sympy.Symbol("s", positive=True)]]), of_moment),
    (lambda: m.gaussian_moment("X*Y", [[1, 0.5], [0.5 + 1e-16, 1]]), of_moment),
    (lambda: m.gaussian_moment("+".join(["X^2"] * 240), 1), of_moment),
    (lambda: m.gaussian_moment([1] * 16), lambda x: next(x.iter_text())),
    (lambda: m.pairing_shapes("X^2*Y^2*Z^2"), str),
    (lambda: m.admissibility([3, 0, 6, -3, 18, -15, 57]), m.Admissibility.to_json),
    (lambda: m.admissibility([1, 1, 0, 1, 1]), m.Admissibility.to_json),
    (lambda: m.holder_inequalities(2)[0], lambda x: (x.claim, x.certificate)),
    (lambda: m.Gaussian(m.RBFKernel("1/2"), feature="t^2 - 1"), of_function),
    (lambda: 2 * m.LogNormal(min) + m.Constant(3) * m.Features(weights=[2]), of_function),
    (lambda: m.independent_sum(m.Gaussian(m.PolynomialKernel(2)), m.Constant()), of_function),
    (lambda: m.Gaussian(m.LinearKernel()).span([1.0, 2.0], order=4), of_span),
    (lambda: m.Gaussian(min, feature="abs(t)").span([1, 2], order=2), of_span),
]


@pytest.mark.parametrize(("make", "observe"), CASES)
def test_a_copy_gives_the_same_results(make, observe):
    original = make()
    expected = observe(original)
    assert observe(pickle.loads(pickle.dumps(original))) == expected
    assert observe(copy.deepcopy(original)) == expected
