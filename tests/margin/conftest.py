from fractions import Fraction
from pathlib import Path

import mpmath
import pytest

from sipspaces.margin import read_data

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture(autouse=True)
def _many_digits():
    with mpmath.workdps(200):
        yield


@pytest.fixture(scope="session")
def iris():
    return read_data(DATA / "iris.csv")[:2]


def number(x):
    """From the printed text, since that is what must be right."""
    x = Fraction(str(x))
    return mpmath.mpf(x.numerator) / x.denominator


def p_norm(v, p):
    return max(map(abs, v)) if p == mpmath.inf else sum(abs(a) ** p for a in v) ** (1 / p)


def _agrees(shown, truth, digits=50):
    """Within one unit of the last of that many digits; of that many places if the truth is 0."""
    truth = truth if isinstance(truth, mpmath.mpf) else number(truth)
    return abs(number(shown) - truth) <= (abs(truth) * 10 or 1) * mpmath.mpf(10) ** -digits


def _assert_optimal(best, X, y, p, cost=0, budget=0, digits=45):
    """Weak duality, worked out in mpmath from the printed numbers. The labels are -1 and 1."""
    p = mpmath.inf if p == "inf" else number(p)
    q = 1 if p == mpmath.inf else mpmath.inf if p == 1 else p / (p - 1)
    X, y = [[number(a) for a in x] for x in X], [int(sign) for sign in y]
    u, multipliers = ([number(a) for a in v] for v in (best.functional, best.multipliers))
    small, cost, budget = mpmath.mpf(10) ** -digits, number(cost), number(budget)
    values = (s * (mpmath.fdot(x, u) + number(best.offset)) for x, s in zip(X, y, strict=True))
    slack = sum(max(0, 1 - value) for value in values)
    signed = [a * sign for a, sign in zip(multipliers, y, strict=True)]
    w, top = [mpmath.fdot(column, signed) for column in zip(*X, strict=True)], max(multipliers)
    assert cost or slack <= budget + small
    assert min(multipliers) >= 0
    assert abs(sum(signed)) <= small * top
    assert not cost or top <= cost * (1 + small)
    primal = p_norm(u, q) ** 2 / 2 + cost * slack
    assert abs(primal - (sum(multipliers) - p_norm(w, p) ** 2 / 2 - budget * top)) <= small * primal
    assert abs(number(best.margin) * p_norm(u, q) - 1) <= small
    assert best.support == [i for i, a in enumerate(multipliers) if a > 0]


@pytest.fixture(scope="session")
def agrees():
    return _agrees


@pytest.fixture(scope="session")
def assert_optimal():
    return _assert_optimal
