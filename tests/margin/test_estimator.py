import pickle

import numpy as np
import pytest

pytest.importorskip("sklearn")

from sklearn.exceptions import NotFittedError
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from sipspaces import InputError
from sipspaces.margin import MaxMarginClassifier
from sipspaces.moments import Features, LinearKernel, PolynomialKernel, RBFKernel


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("p", [2, 3])
def test_check_estimator(p):
    results = check_estimator(MaxMarginClassifier(p))
    assert sum(result["status"] == "passed" for result in results) > 45


@pytest.mark.parametrize(("moments", "kernel"), [(None, "linear"), (RBFKernel(1), "rbf")])
def test_at_order_2_it_is_svc(moments, kernel):
    random = np.random.default_rng(0)
    X, new = random.normal(size=(2, 40, 2))
    y = np.where(X[:, 0] + random.normal(size=40) > 0, "yes", "no")
    ours = MaxMarginClassifier(moments=moments).fit(X, y)
    peer = SVC(kernel=kernel, gamma=1, tol=1e-9).fit(X, y)
    assert ours.decision_function(new) == pytest.approx(peer.decision_function(new), abs=1e-5)
    assert list(ours.predict(new)) == list(peer.predict(new))


@pytest.mark.parametrize(
    ("moments", "X", "y"),
    [
        (LinearKernel(), [[1e9], [1e9 + 2]], [0, 1]),
        (LinearKernel(), [[1e30], [1.0000000000000002e30]], [0, 1]),
        (PolynomialKernel(3), np.arange(2000, 2020)[:, None], [0] * 5 + [1] * 10 + [0] * 5),
        (None, [[1e17, 3], [1e17 + 16, 0]], [0, 1]),
        (None, np.array([[10**18], [10**18 + 2]]), [0, 1]),
    ],
)
def test_points_far_from_the_origin_are_predicted_rightly(moments, X, y):
    fitted = MaxMarginClassifier(moments=moments).fit(X, y)
    copy = pickle.loads(pickle.dumps(fitted))
    assert list(fitted.predict(X)) == list(copy.predict(X)) == y
    assert list(fitted.decision_function(X) > 0) == y


def test_a_refit_keeps_nothing_of_the_old_fit():
    X = [[0], [1], [2]]
    fitted = MaxMarginClassifier(C=None).fit(X, [0, 1, 1])
    assert not hasattr(fitted.set_params(moments=RBFKernel(1)).fit(X, [0, 1, 0]), "coef_")
    assert list(fitted.set_params(moments=None).predict(X)) == [0, 1, 0]
    with pytest.raises(InputError, match="cannot be separated"):
        fitted.fit(X, [0, 1, 0])
    with pytest.raises(NotFittedError):
        fitted.predict(X)


def test_a_form_that_is_flat_at_the_solution():
    """The functional is (1, 0) in every l^p, and so is w = (x_1 + x_2)/2 - x_0."""
    X, y = [[0, 0], [2, 1], [2, -1]], [0, 1, 1]
    fitted = MaxMarginClassifier(p=4, moments=Features(), C=None).fit(X, y)
    assert fitted.decision_function([*X, [3, 7]]) == pytest.approx([-1, 1, 1, 2])
    assert fitted.dual_coef_[0] == pytest.approx([-0.5, 0.25, 0.25])
