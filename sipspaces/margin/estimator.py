"""The solver as a scikit-learn classifier."""

from __future__ import annotations

from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.margin.api import max_margin, moment_classifier
from sipspaces.margin.precision import FLOATS, Array
from sipspaces.margin.results.solution import Inseparable
from sipspaces.spaces import Lp

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets, type_of_target
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError:
    raise ImportError(
        "the estimator needs scikit-learn; install it with: pip install scikit-learn"
    ) from None


class MaxMarginClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A two-class SVM whose data carry the p-norm. `C` is the cost of slack; None allows none.

    With `moments`, a kernel or a moment function, it is the moment classifier of even order p.
    After `fit`, `coef_` (without moments), `intercept_`, `dual_coef_`, `support_` and `margin_`
    are floats as in `SVC`. `solution_` has the certified numbers, and it predicts wherever floats
    would cancel.

    >>> MaxMarginClassifier(p=3, C=None).fit([[0, 0], [2, 1], [1, 3]], [0, 1, 1]).coef_
    array([[0.8, 0.4]])
    """

    def __init__(self, p: Any = 2, *, C: Any = 1.0, moments: Any = None, digits: int = 17) -> None:
        self.p, self.C, self.moments, self.digits = p, C, moments, digits

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "solution_")

    def fit(self, X: Any, y: Any) -> MaxMarginClassifier:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        X, y = validate_data(self, X, y)
        check_classification_targets(y)
        if type_of_target(y) != "binary":
            raise InputError(
                "Only binary classification is supported. For more classes, wrap the estimator in"
                " OneVsRestClassifier."
            )
        self.classes_, sides = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("there is only one class, and a margin needs two")
        options = {"digits": self.digits, "cost": self.C}
        if self.moments is None:
            best = max_margin(X, sides, Lp(self.p), **options)
        else:
            best = moment_classifier(X, sides, self.moments, order=self.p, **options)
        if isinstance(best, Inseparable):
            raise InputError(
                "the classes cannot be separated; for a soft margin, set C to a number"
            )
        self.support_, self.intercept_ = np.array(best.support, int), FLOATS.array([best.offset])
        self.support_vectors_, self.margin_ = X[self.support_], float(best.margin)
        self.dual_coef_ = best._rough_coefficients()[None, self.support_]
        if best.functional is not None:
            self.coef_ = FLOATS.array([best.functional])
        self.solution_ = best
        return self

    def decision_function(self, X: Any) -> Array:
        check_is_fitted(self)
        return self.solution_._float_decisions(validate_data(self, X, reset=False))

    def predict(self, X: Any) -> Array:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False)
        values = self.solution_._float_decisions(X)
        sides = (values > 0).astype(int)
        if (unsure := values == 0).any():
            sides[unsure] = self.solution_.predict(X[unsure])
        return self.classes_[sides]
