"""Maximum-margin classifiers in normed spaces, to any number of digits, all of them certified.

>>> from sipspaces.spaces import Lp
>>> max_margin([[1000.1], [1000.2]], ["no", "yes"], Lp(3), digits=20).functional
(20.000000000000000000,)
"""

from typing import TYPE_CHECKING

from sipspaces.margin.api import gram_classifier, max_margin, moment_classifier
from sipspaces.margin.certify.enclosure import Enclosure
from sipspaces.margin.data.files import read_data
from sipspaces.margin.results.plots import plot
from sipspaces.margin.results.solution import Inseparable, Solution

if TYPE_CHECKING:
    from sipspaces.margin.estimator import MaxMarginClassifier as MaxMarginClassifier

__all__ = [
    "Enclosure",
    "Inseparable",
    "Solution",
    "gram_classifier",
    "max_margin",
    "moment_classifier",
    "plot",
    "read_data",
]


def __getattr__(name: str) -> object:
    """The estimator needs scikit-learn, an extra, so it is imported on first use."""
    if name != "MaxMarginClassifier":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from sipspaces.margin.estimator import MaxMarginClassifier

    return MaxMarginClassifier
