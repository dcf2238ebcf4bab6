"""The three ways to pose a maximum-margin problem."""

from __future__ import annotations

import numbers
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.margin.certify.enclosure import Enclosure
from sipspaces.margin.certify.multipliers import Placement
from sipspaces.margin.certify.optimum import ZERO, Optimum, Overlap, constant_optimum
from sipspaces.margin.data.points import read_labels
from sipspaces.margin.models.base import Model
from sipspaces.margin.models.linear import LinearModel
from sipspaces.margin.problem import Problem
from sipspaces.margin.results.solution import Inseparable, Solution, inseparable
from sipspaces.margin.solve.polyhedral import Polyhedral
from sipspaces.margin.solve.search import Progress, Search
from sipspaces.numbers import Undecided, compare, rational
from sipspaces.spaces import Lp, NormedSpace

if TYPE_CHECKING:
    from sipspaces.moments import MomentFunction

MAX_DIGITS = 4000
MAX_COST = 10**500
_TIE_DIGITS = 0, 100, 700  # beyond those asked for


def max_margin(
    X: Any,
    y: Any,
    space: NormedSpace | None = None,
    *,
    digits: int = 50,
    cost: object = None,
    budget: object = None,
    positive: object = None,
    features: Callable[[list[Fraction]], Any] | None = None,
    progress: Progress | None = None,
) -> Solution | Inseparable:
    """The hyperplane furthest from the points X, measured in the space, which is l^2 by default.

    It solves Der and Lee's (18): maximise sum lambda_i - norm(sum lambda_i y_i x_i)^2/2. A `cost`
    c charges c for each unit of slack, and a `budget` bounds the total slack. The `positive`
    label is the larger one by default. `features` maps a point to the list that stands for it.
    `progress` is called with a line of text at each stage. Floats are read as the decimals that
    they print as.

    >>> best = max_margin([[0, 0], [2, 1], [1, 3]], [-1, 1, 1], Lp(3), digits=12)
    >>> best.margin, best.functional, best.support
    (1.02155029203, (0.800000000000, 0.400000000000), [0, 1, 2])
    """
    model = LinearModel(X, Lp(2) if space is None else space, features)
    return _solve(model, y, digits, cost, budget, positive, progress)


def moment_classifier(
    X: Any,
    y: Any,
    moments: MomentFunction | Any,
    *,
    order: int = 2,
    digits: int = 50,
    cost: object = None,
    budget: object = None,
    positive: object = None,
    progress: Progress | None = None,
) -> Solution | Inseparable:
    """Program (20) for a moment function at an even order. A kernel stands for its Gaussian one.

    At order 2 this is the kernel SVM. The other options are those of `max_margin`.

    >>> from sipspaces.moments import PolynomialKernel
    >>> best = moment_classifier([-1, 0, 1], "aba", PolynomialKernel(2), digits=6)
    >>> best.decision_function([2]), best.predict(["1/2"])
    ((-7.00000,), ['b'])
    """
    from sipspaces.margin.models.forms import MomentModel

    if not isinstance(order, numbers.Integral) or order % 2:
        raise InputError(
            f"moments fix the norm only at an even order, not at {order}; for any other p give"
            " explicit features: max_margin(X, y, Lp(p), features=...)"
        )
    return _solve(MomentModel(X, moments, order), y, digits, cost, budget, positive, progress)


def gram_classifier(
    K: Any,
    y: Any,
    *,
    digits: int = 50,
    cost: object = None,
    budget: object = None,
    positive: object = None,
    progress: Progress | None = None,
) -> Solution | Inseparable:
    """Vardeman's program for a Gram matrix K: minimise beta' K beta/2, with f(x_i) = K_i.beta + b.

    A new point is the list of its kernel values with the training points.

    >>> gram_classifier([[1, -1], [-1, 1]], [-1, 1], cost="1/4", digits=3).coefficients
    (-0.250, 0.250)
    """
    from sipspaces.margin.models.forms import GramModel

    return _solve(GramModel(K), y, digits, cost, budget, positive, progress)


def _solve(
    model: Model,
    y: Any,
    digits: int,
    cost: object,
    budget: object,
    positive: object,
    progress: Progress | None,
) -> Solution | Inseparable:
    if not isinstance(digits, numbers.Integral) or not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"digits must be a whole number from 1 to {MAX_DIGITS}, not {digits!r}")
    if cost is not None and budget is not None:
        raise InputError("give a cost or a budget, not both; the solution tells the other")
    price, allowance = _amount("the cost", cost), _amount("the budget", budget)
    if price == 0:
        raise InputError("the cost must be positive: at cost 0 every constant is optimal")
    signs, labels = read_labels(list(y) if isinstance(y, str) else y, model.count, positive)
    data, geometry = model.posed(signs)
    problem = Problem(data, geometry, price and price * data.unit**2, allowance)
    found: Optimum | Overlap
    if allowance and allowance >= problem.most_slack:
        found = constant_optimum(problem, None)
    else:
        found = _optimum(model, problem, int(digits), progress or (lambda _: None))
    if isinstance(found, Overlap):
        if allowance and not model.has_known_relations():
            raise Undecided(
                f"the budget is too small, as equal points force a slack of {found.total}. The"
                " least budget is not known, as the features may be dependent in other ways"
            )
        if not price:
            return inseparable(model, problem, found, labels)
        found = constant_optimum(problem, found)
    if (
        found.certificate
        and (most := geometry.reliable_digits(found.certificate.trial.pair)) < digits
    ):
        found, digits = found.blurred(10**-most), int(most)
    return Solution(model, problem, found, labels, int(digits))


def _optimum(model: Model, problem: Problem, digits: int, progress: Progress) -> Optimum | Overlap:
    with np.errstate(all="ignore"):
        if isinstance(model, LinearModel) and model.polyhedral:
            return Polyhedral(problem, model.cube, progress).run()
        if problem.cost and not 1 < problem.cost * MAX_COST < MAX_COST**2:
            raise InputError(
                "the cost times the square of the data's spread must lie between 1e-500 and 1e500"
            )
        found = _searched(problem, digits, progress)
        if isinstance(found, Overlap) and found.total == problem.budget:
            return _at_least_budget(problem, found, digits, progress)
        return found


def _searched(problem: Problem, digits: int, progress: Progress) -> Optimum | Overlap:
    """The support depends on which way a near tie falls, so more digits are spent to settle it."""
    placed = None
    for extra in _TIE_DIGITS:
        search = Search(problem, digits + extra, progress)
        try:
            found = search.run()
        except Undecided:
            if placed is None:
                raise
            break
        if isinstance(found, Overlap):
            return found
        if placed is None or found.gap < placed.certificate.gap:
            placed = Placement(problem, found)
        if not (search.succeeded and placed.has_near_tie()):
            break
    assert placed is not None
    return placed.optimum


def _at_least_budget(problem: Problem, least: Overlap, digits: int, progress: Progress) -> Optimum:
    """No rounded functional meets the least budget, but every large cost has the same solution.

    A cost is large enough once its multipliers are positive wherever the weights of the least slack
    are, and below the cost wherever those are below 1: then the two slacks are equal.
    """
    for cost in (Fraction(16) ** (k * k) for k in range(1, 9)):
        found = _searched(replace(problem, cost=cost, budget=None), digits, progress)
        if isinstance(found, Optimum) and found.dual.certain:
            cap, known = cost / problem.data.unit**2, found.dual.multipliers or {}
            if all(known.get(i, ZERO).sign() == 1 for i in least.weights) and all(
                least.weights.get(i) == 1 or compare(x, cap) == -1 for i, x in known.items()
            ):
                return found
    raise Undecided(f"{least.total} is the least budget, and degenerate; try a slightly larger one")


def _amount(name: str, value: object) -> Fraction | None:
    if value is None:
        return None
    try:  # Of a result's budget or cost the upper end is taken, which is never too little.
        amount = value.upper if isinstance(value, Enclosure) else rational(value)
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    if amount < 0:
        raise InputError(f"{name} cannot be negative, and is {value}")
    return amount
