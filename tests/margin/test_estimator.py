import numpy as np
import pytest

pytest.importorskip("sklearn")

from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from sipspaces.margin import MaxMarginClassifier
from sipspaces.moments import RBFKernel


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
