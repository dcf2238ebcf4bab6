"""Each strategy keeps its promise, reaches the degenerate cases, and shrinks to the plainest."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
import sympy
from hypothesis import HealthCheck, Phase, find, given, seed, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

import sipspaces as ss
from sipspaces.moments import Gaussian
from sipspaces.testing import assert_at_most, assert_equal, assert_less, strategies


def quietly(count, *phases):
    return settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=phases,
        suppress_health_check=list(HealthCheck),
    )


def examples(strategy, count, random_seed):
    drawn = []
    seed(random_seed)(quietly(count, Phase.generate)(given(strategy)(lambda x: drawn.append(x))))()
    return drawn


def simplest(strategy, condition=lambda _: True):
    search = quietly(2000, Phase.generate, Phase.shrink)
    return find(strategy, condition, settings=search, random=Random(0))


def separable(X, y):
    rows = -y[:, None] * np.column_stack([X, np.ones(len(y))])
    costs = np.zeros(rows.shape[1])
    return linprog(costs, rows.astype(float), -np.ones(len(y)), bounds=(None, None)).status == 0


def test_exponents():
    assert all(p > 1 for p in examples(strategies.exponents(), 100, 0))
    assert {1, "inf"} <= set(examples(strategies.exponents(smooth=False), 100, 0))
    assert simplest(strategies.exponents()) == 2


def test_vectors():
    drawn = examples(strategies.vectors((2, 3), nonzero=True), 100, 0)
    assert {len(x) for x in drawn} == {2, 3}
    assert all(x.any() and {type(a) for a in x} == {Fraction} for x in drawn)
    assert simplest(strategies.vectors(), lambda x: min(x) < 0).tolist() == [-1]


def test_smooth_spaces_have_no_kink_on_the_axes_or_the_diagonal():
    drawn = examples(strategies.spaces(3), 60, 0)
    assert len({type(space) for space in drawn}) == 5
    assert all(space.is_smooth_at(x) for space in drawn for x in ([1, 0, 0], [1, 1, 1]))
    kinked = simplest(strategies.spaces(2, smooth=False), lambda s: not s.is_smooth_at([1, 0]))
    assert str(kinked) == "lp(1, dim=2)"


def test_orthogonal_pairs_meet_the_definition_of_james():
    spaces = strategies.spaces((2, 3), smooth=False)
    cases = spaces.flatmap(lambda s: st.tuples(st.just(s), strategies.orthogonal_pairs(s)))
    drawn = examples(cases, 20, 0)
    assert sum(any(y) for _, (_, y) in drawn) > 10
    for space, (x, y) in drawn:
        assert_less(0, space.norm(x))
        for t in (Fraction(1, 1000), Fraction(-1, 1000)):
            assert_at_most(space.norm(x), space.norm(x + t * y))


def test_orthogonality_in_l4_is_found_to_be_one_sided():
    space = ss.Lp(4)
    x, y = simplest(strategies.orthogonal_pairs(space), lambda p: space.sip(p[1], p[0]) != 0)
    assert (len(x), x**3 @ y) == (2, 0)


def test_covariances():
    drawn = [sympy.Matrix(K) for K in examples(strategies.covariances(3), 60, 0)]
    assert all(K == K.T and K.is_positive_semidefinite for K in drawn)
    assert {K.rank() for K in drawn} >= {1, 2, 3}
    regular = examples(strategies.covariances(singular=False), 30, 0)
    assert all(sympy.Matrix(K).is_positive_definite for K in regular)
    assert simplest(strategies.covariances(2)).tolist() == [[1, 0], [0, 1]]


def test_kernels_and_moment_functions_are_symmetric_and_obey_cauchy_schwarz():
    x, y = [1, "1/2"], [0, -1]
    gaussian = strategies.kernels().map(Gaussian)
    for M in examples(gaussian, 15, 0) + examples(strategies.moment_functions(), 25, 0):
        assert_equal(M(x, y), M(y, x))
        assert_at_most(M(x, x, y, y) ** 2, M(x, x, x, x) * M(y, y, y, y))


@pytest.mark.parametrize(
    ("strategy", "expected", "plainest"),
    [
        (strategies.separable_data, True, [[0], [1]]),
        (strategies.overlapping_data, False, [[0], [0]]),
    ],
)
def test_data_sets(strategy, expected, plainest):
    drawn = examples(strategy(), 60, 0) + examples(strategy(3, 5), 40, 0)
    assert all(set(y) == {-1, 1} and separable(X, y) == expected for X, y in drawn)
    assert any(len({tuple(x) for x in X}) < len(X) for X, _ in drawn)
    assert {2, 3} <= {sympy.Matrix(X - X[0]).rank() for X, _ in drawn if X.shape == (5, 3)}
    assert simplest(strategy()).X.tolist() == plainest


@pytest.mark.parametrize("size", [0, (3, 2), 2.0, None, (1, 2, 3)])
def test_a_bad_size_is_refused_at_once(size):
    with pytest.raises(ss.InputError, match="dim must be a whole number"):
        strategies.separable_data(size)
