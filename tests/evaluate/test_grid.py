"""The grid of small points reaches the degenerate instances."""

import numpy as np
import pytest

from sipspaces.evaluate import Compiled
from sipspaces.evaluate.grid import Grid
from sipspaces.evaluate.layout import Layout
from sipspaces.language import parse_statement
from sipspaces.numbers.floats import FLOATS, Floats

CLAIM = "forall r in [1, 2]; s in [r, inf); X, Y in random: E(X) = E(Y)"


def test_instances_are_valid_and_varied():
    layout = Layout(Compiled(parse_statement(CLAIM)), 2)
    instance = layout.instance(Floats(Grid(layout, np.random.default_rng(0)).sample(500)), FLOATS)
    r, s, x, y = (instance.values[name].value for name in "rsXY")
    weights = instance.weights.value
    assert ((r >= 1) & (r <= 2) & (s >= r)).all()
    assert (weights > 0).all()
    assert weights.sum(axis=0) == pytest.approx(1)
    parallel = np.isclose(x[0] * y[1], x[1] * y[0]) & (x * y).all(axis=0)
    for degenerate in (
        r == 1,
        r == 2,
        s == r,
        ~x.any(axis=0),
        parallel,
        weights.min(axis=0) < 0.01,
    ):
        assert 0 < degenerate.mean() < 0.9
