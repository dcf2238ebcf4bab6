"""Ways to change an instance by one number t, and ways to find the t that meets an equation.

Both are written once for exact numbers and floats. None is known to apply: `equations` tries them.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from functools import partial
from itertools import islice, permutations

import numpy as np

from sipspaces.evaluate import Instance
from sipspaces.evaluate.evaluation import unit_vector
from sipspaces.evaluate.layout import Layout
from sipspaces.evaluate.matrices import constant
from sipspaces.numbers import Real, simplest_between
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import Numbers

MAX_PIVOTS = 4

Change = Callable[[Numbers, Instance, Value], Instance]
Sides = Callable[[Fraction | int], tuple[Value, Value]]
"""The two sides of the equation, given t."""
Solver = Callable[[Numbers, Sides], Value]


# Solvers. Each assumes a shape for the equation, and finds its coefficients from a few values.


def linear(f: Numbers, sides: Sides) -> Value:
    """left - right = a + b t."""
    at_zero, at_one = (_gap(sides(t)) for t in (0, 1))
    return at_zero / (at_zero - at_one)


def fractional(f: Numbers, sides: Sides, probes: tuple[Fraction | int, ...] = (2, 3, 4)) -> Value:
    """left - right = (a + b t)/(c + d t), which keeps cross-ratios."""
    (r, s, t), (u, v, w) = probes, (_gap(sides(t)) for t in probes)
    first, second = u * (v - w) * (s - r), w * (v - u) * (s - t)
    return (first * t - second * r) / (first - second)


def homogeneous(f: Numbers, sides: Sides) -> Value:
    """left/right = c t^k."""
    at_one, at_two = (left / right for left, right in map(sides, (1, 2)))
    return f.power(at_one, -1 / _degree(f, at_two / at_one))


def binomial(f: Numbers, sides: Sides) -> Value:
    """left - right = a + b t^k."""
    a, at_one, at_two = (_gap(sides(t)) for t in (0, 1, 2))
    return f.power(a / (a - at_one), 1 / _degree(f, (at_two - a) / (at_one - a)))


def quadratic(branch: int, f: Numbers, sides: Sides) -> Value:
    """left - right = a t^2 + b t + c. Branch 0 assumes that c = 0, and gives the other root."""
    step = Fraction(1, 8)
    below, c, above = (_gap(sides(t)) for t in (-step, 0, step))
    a, b = (above + below) / 2 - c, (above - below) / 2
    if not branch:
        return -b / a * step
    return (branch * f.power(b * b - 4 * a * c, f.number(Fraction(1, 2))) - b) / (2 * a) * step


def squared(solver: Solver, f: Numbers, sides: Sides) -> Value:
    """The same shape for left^2 - right^2, as when the sides are Euclidean norms."""
    return solver(f, lambda t: tuple(side * side for side in sides(t)))


def _gap(sides: tuple[Value, Value]) -> Value:
    return sides[0] - sides[1]


def _degree(f: Numbers, ratio: Value) -> Value:
    """The k with 2^k = ratio. For an exact ratio it is guessed to be a simple rational."""
    k = f.call("log", ratio) / f.call("log", f.number(2))
    if not isinstance(k, Real):
        return k
    near, slack = Fraction(float(k)), Fraction(1, 10**13)
    return f.number(simplest_between(near - slack, near + slack))


_NEAR_ZERO = partial(fractional, probes=(0, Fraction(1, 64), Fraction(1, 32)))
_RATIONAL: tuple[Solver, ...] = (linear, _NEAR_ZERO, partial(squared, _NEAR_ZERO))
_QUADRATIC: tuple[Solver, ...] = (partial(quadratic, 1), partial(quadratic, -1))
_SQUARED: tuple[Solver, ...] = tuple(partial(squared, solver) for solver in _QUADRATIC)
_ANY: tuple[Solver, ...] = (*_RATIONAL, *_QUADRATIC, *_SQUARED, binomial)
_OTHER_ROOT: tuple[Solver, ...] = (partial(quadratic, 0), partial(squared, partial(quadratic, 0)))


class Style(Enum):
    """Which perturbations a plan uses."""

    SCALING = "normalise whole vectors where that will do"
    RATIONAL = "take no roots"
    COORDINATES = "change one number for each equation"


@dataclass(frozen=True)
class Perturbation:
    """A change, and the solvers worth trying. If it `collapses` at t = 0, that t is of no use."""

    change: Change
    solvers: tuple[Solver, ...]
    collapses: bool = False


def perturbations(layout: Layout, names: Collection[str], style: Style) -> Iterator[Perturbation]:
    """The perturbations of these names for an equation of scalars, the likeliest first."""
    solvers = _RATIONAL if style is Style.RATIONAL else _ANY
    vectors = [name for name in reversed(layout.elements) if name in names]
    unit = partial(unit_vector, layout.dimension)
    if style is Style.SCALING:
        for scaled in [[name] for name in vectors] + [vectors] * (len(vectors) > 1):
            yield Perturbation(partial(_scale, scaled), (homogeneous, binomial), collapses=True)
    scalars = [name for name in layout.scalars if name in names]
    singly = [Perturbation(partial(_set, name), (*solvers, fractional)) for name in scalars[::-1]]
    scaling = (linear,) if style is Style.RATIONAL else (linear, homogeneous, binomial)
    jointly = [Perturbation(partial(_scale, scalars), scaling, collapses=True)] * (len(scalars) > 1)
    # One of many numbers can seldom make up for all the others, and stay in its interval.
    yield from jointly + singly if len(scalars) > MAX_PIVOTS else singly + jointly
    if style is Style.RATIONAL:
        yield from islice(mass_shifts(layout), MAX_PIVOTS)
    for name in vectors:
        if name in layout.claim.operators:
            rows = layout.rows(name)
            for row in np.unique(rows)[::-1][:MAX_PIVOTS]:
                axis = partial(constant, entries=rows == row)
                yield Perturbation(partial(_set_coordinate, name, axis), solvers)
            continue
        used = int(
            layout.free[
                (layout.elements[name].start - len(layout.scalars)) // layout.dimension
            ].sum()
        )
        for i in range(used)[::-1][:MAX_PIVOTS]:
            yield Perturbation(partial(_set_coordinate, name, partial(unit, i)), solvers)
        if style is Style.RATIONAL:
            yield Perturbation(partial(_chord, name, partial(unit, 0)), _OTHER_ROOT, collapses=True)
    if style is Style.SCALING:
        yield from _of_whole_vectors(
            layout, [x for x in vectors if x not in layout.claim.operators]
        )


def shifts(
    layout: Layout, names: Collection[str], style: Style, of_operators: bool = False
) -> Iterator[Perturbation]:
    """The perturbations x + t, which solve an equation of vectors with a t for each coordinate."""
    for name in reversed(layout.elements):
        if name in names and (name in layout.claim.operators) == of_operators:
            yield Perturbation(
                partial(_shift, name), _RATIONAL if style is Style.RATIONAL else _ANY
            )


def _of_whole_vectors(layout: Layout, vectors: list[str]) -> Iterator[Perturbation]:
    if layout.claim.domain.has_weights:
        yield from shifts(layout, vectors, Style.RATIONAL)
        yield from islice(mass_shifts(layout), MAX_PIVOTS)
    for x, y in permutations(vectors[:3], 2):
        for sign in (1, -1):
            yield Perturbation(partial(_dilate, x, y, sign), (homogeneous,), collapses=True)
            yield Perturbation(
                partial(_stretch_diagonal, x, y, sign), (homogeneous,), collapses=True
            )
        yield Perturbation(partial(_parallel, x, y), (lambda f, sides: f.number(1),))


def mass_shifts(layout: Layout) -> Iterator[Perturbation]:
    """Add mass t to an atom. A probability takes it from the last atom."""
    last, unit = layout.dimension - 1, partial(unit_vector, layout.dimension)

    def add_mass(i: int, f: Numbers, at: Instance, t: Value) -> Instance:
        direction = unit(i, f) - unit(last, f) if layout.claim.domain.is_probability else unit(i, f)
        return replace(at, weights=at.weights + direction * t)

    if layout.claim.domain.has_weights:
        for i in range(last + (not layout.claim.domain.is_probability)):
            yield Perturbation(partial(add_mass, i), (linear, _NEAR_ZERO))


def _set(name: str, f: Numbers, at: Instance, t: Value) -> Instance:
    return at.with_values({name: t})


def _shift(name: str, f: Numbers, at: Instance, t: Value) -> Instance:
    return at.with_values({name: at.values[name] + t})


def _scale(names: list[str], f: Numbers, at: Instance, t: Value) -> Instance:
    return at.with_values({name: at.values[name] * t for name in names})


def _set_coordinate(
    name: str, axis: Callable[[Numbers], Value], f: Numbers, at: Instance, t: Value
) -> Instance:
    return at.with_values({name: f.if_zero(axis(f), at.values[name], t)})


def _chord(
    name: str, axis: Callable[[Numbers], Value], f: Numbers, at: Instance, t: Value
) -> Instance:
    """A line through a basis vector meets the unit sphere again in a rational point."""
    return at.with_values({name: axis(f) + (at.values[name] - axis(f)) * t})


def _dilate(x: str, y: str, sign: int, f: Numbers, at: Instance, t: Value) -> Instance:
    """Scale x - y or x + y, and keep y."""
    centre = at.values[y] * sign
    return at.with_values({x: centre + (at.values[x] - centre) * t})


def _stretch_diagonal(x: str, y: str, sign: int, f: Numbers, at: Instance, t: Value) -> Instance:
    """Scale one of x - y and x + y, and keep the other."""
    u, v = at.values[x], at.values[y] * sign
    middle, half = (u + v) / 2, (u - v) * t / 2
    return at.with_values({x: middle + half, y: (middle - half) * sign})


def _parallel(x: str, y: str, f: Numbers, at: Instance, t: Value) -> Instance:
    return at.with_values({x: at.values[y] * at.values[x][0]})
