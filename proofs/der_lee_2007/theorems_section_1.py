"""Der and Lee, section 1: what the introduction quotes from functional analysis."""

from itertools import combinations

import numpy as np
from hypothesis import strategies as st

import sipspaces as ss
from sipspaces.testing import assert_equal, theorem, unchecked
from sipspaces.testing.strategies import rationals


@theorem(
    "Introduction: a metric space embeds isometrically in a Banach space; 5 points",
    lengths=st.lists(rationals(positive=True), min_size=10, max_size=10),
    instances=20,
)
def metric_embeds(lengths):
    """Every metric on 5 points is that of the shortest paths for some lengths of the 10 edges. Each
    point goes to the list of its distances, in l^inf. That space is not uniformly convex, so the
    paper's theory does not apply to it."""
    d, edges = np.zeros((5, 5), dtype=object), list(combinations(range(5), 2))
    for (i, j), length in zip(edges, lengths, strict=True):
        d[i, j] = d[j, i] = length
    for k in range(5):
        d = np.minimum(d, d[:, [k]] + d[[k], :])
    for i, j in edges:
        assert_equal(ss.Lp("inf").norm(d[i] - d[j]), d[i, j])


@unchecked("Introduction: the isometry and the embedding exist for spaces of any size")
def isometries_exist():
    """They assert that maps between infinite spaces exist, and a claim has one space and no
    existential quantifier. A finite case of each has an entry."""
