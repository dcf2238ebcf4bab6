"""Solutions as a data scientist's program meets them: frames, sparse data, pickles and threads."""

import copy
import pickle
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import flint
import mpmath
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from threadpoolctl import threadpool_info, threadpool_limits

from sipspaces import InputError
from sipspaces.margin import gram_classifier, max_margin, moment_classifier, read_data
from sipspaces.margin.data import files
from sipspaces.moments import LinearKernel, RBFKernel
from sipspaces.numbers import Undecided
from sipspaces.spaces import Lp, WeightedLp

X, Y = [[0, 0], [2, 1], [1, 3]], [-1, 1, 1]
K = np.array(X) @ np.transpose(X)


@pytest.mark.parametrize("solve", [max_margin, lambda *a: moment_classifier(*a, LinearKernel())])
def test_the_columns_of_a_frame_are_matched_by_name(solve):
    frame = pd.DataFrame({"a": [0, 2], "b": [0, 0]})
    best, turned = solve(frame, [0, 1]), frame[["b", "a"]]
    for points in (turned, turned.assign(c=9), [turned.iloc[0], turned.iloc[1]], frame.to_numpy()):
        assert best.predict(points) == [0, 1]
    with pytest.raises(InputError, match="columns"):
        best.predict(frame.rename(columns={"a": "c"}))


def test_a_gram_frame_is_matched_by_name():
    frame = pd.DataFrame(K, index=[*"uvw"], columns=[*"uvw"])
    assert gram_classifier(frame[[*"wuv"]], Y).predict(frame[[*"vwu"]]) == Y


@pytest.mark.parametrize(
    ("solve", "points"),
    [
        (lambda: max_margin(X, Y, Lp("pi")), X),
        (lambda: max_margin(X, Y, Lp(1), cost=1), X),
        (lambda: max_margin(X, Y, budget=5), X),
        (lambda: max_margin(X, Y, WeightedLp(3, [1, 2]), budget="1/2"), X),
        (lambda: moment_classifier(X, Y, RBFKernel(1), order=4), X),
        (lambda: gram_classifier(K, Y), K),
    ],
)
def test_a_solution_is_pickled_and_copied(solve, points):
    best = solve()
    early = pickle.loads(pickle.dumps(best))
    expected = best.to_json(), str(best.decision_function(points))
    for other in (early, pickle.loads(pickle.dumps(best)), copy.deepcopy(best)):
        assert (other.to_json(), str(other.decision_function(points))) == expected


def test_a_witness_is_pickled():
    answer = max_margin([0, 1, 2], "aba")
    assert pickle.loads(pickle.dumps(answer)) == copy.deepcopy(answer) == answer


def test_threads_get_right_digits_and_leave_the_settings_alone(agrees):
    """With the cost 10 no slack pays, so the margin is half the distance of the two points."""

    def solved(digits):
        return str(max_margin([[0, 0], [2, 1]], [0, 1], Lp(3), cost=10, digits=digits).margin)

    interval, asked = sys.getswitchinterval(), [10, 150, 40, 90] * 4
    with threadpool_limits(2), ThreadPoolExecutor(4) as pool:
        before = flint.ctx.prec, threadpool_info()
        sys.setswitchinterval(1e-5)
        try:
            margins = list(pool.map(solved, asked))
        finally:
            sys.setswitchinterval(interval)
        assert (flint.ctx.prec, threadpool_info()) == before
    for margin, digits in zip(margins, asked, strict=True):
        assert agrees(margin, mpmath.cbrt(9) / 2, digits)


@pytest.mark.parametrize("far", [10**30, 10**80])
def test_a_far_origin_does_not_blur_the_boundary(far):
    points = [[far, 0], [far + 2, 1]]
    assert max_margin(points, "ab", Lp(3), digits=5).predict(points) == ["a", "b"]


@pytest.mark.parametrize("options", [{}, {"cost": 1}, {"budget": 1}])
@pytest.mark.parametrize(("rows", "dtype"), [(20, float), (90, float), (20, np.float32)])
def test_a_gram_matrix_of_rounded_floats(rows, dtype, options, agrees):
    points = np.random.default_rng(0).normal(size=(rows, 3)).astype(dtype)
    y = points[:, 0] > 0
    points[y, 0] += 0.5
    best = gram_classifier(points @ points.T, y, **options)
    truth = max_margin(points, y, **options)
    assert (8 if dtype is float else 1) <= best.digits <= 15
    assert agrees(best.margin, truth.margin, best.digits)
    assert agrees(best.offset, truth.offset, best.digits)
    assert best.separable and best.predict(points @ points.T) == truth.predict(points)


def test_a_gram_matrix_from_scikit_learn(agrees):
    pairwise = pytest.importorskip("sklearn.metrics.pairwise")
    points = np.random.default_rng(0).normal(size=(12, 3))
    best = gram_classifier(pairwise.rbf_kernel(points, gamma=0.5), points[:, 0] > 0)
    truth = moment_classifier(points, points[:, 0] > 0, RBFKernel("1/2"))
    assert best.digits >= 8 and agrees(best.margin, truth.margin, best.digits)


def test_rounding_alone_does_not_separate_a_gram_matrix():
    points, y = np.random.default_rng(0).normal(size=(12, 2)), [0, 1] * 6
    assert not max_margin(points, y).separable
    assert not gram_classifier(points @ points.T, y, cost=1).separable
    with pytest.raises(Undecided, match="rounding"):
        gram_classifier(points @ points.T, y)
    with pytest.raises(InputError, match="semidefinite"):
        gram_classifier([[10**15, 10**15 + 1], [10**15 + 1, 10**15]], [0, 1])


def test_sparse_data_cost_what_their_entries_do(tmp_path):
    """The nearest points of the hulls are the means of 20 unit vectors each, 1/sqrt(10) apart."""
    rows = range(40)
    (tmp_path / "wide.txt").write_text("".join(f"{i % 2} {2500 * (i + 1)}:1\n" for i in rows))
    table = read_data(tmp_path / "wide.txt")
    matrix = csr_array(([1] * 40, (rows, [2500 * i + 2499 for i in rows])))
    for points in (table.X, matrix):
        best = max_margin(points, table.y, digits=10)
        assert best._problem.data.floats.size < 2000
        assert float(best.margin) == pytest.approx(0.1**0.5 / 2)
        assert [float(best.functional[j]) for j in (2499, 2500, 99_999)] == pytest.approx(
            [-1, 0, 1]
        )
        assert best.predict(points[:2]) == ["0", "1"]


def test_a_large_table_is_kept_compact(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_LISTS", 0)
    rows = (f"{i % 2}.25," * 50 + f"{i % 2}\n" for i in range(2000))
    (tmp_path / "large.csv").write_text("".join(rows))
    tracemalloc.start()
    table = read_data(tmp_path / "large.csv")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * 50 * 2000
    best = max_margin(table.X[:4], table.y[:4])
    assert (float(best.margin), best.predict(table.X[:2])) == (
        pytest.approx(50**0.5 / 2),
        ["0", "1"],
    )
