"""Hypothesis strategies for exact instances, the degenerate ones among them."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import chain
from typing import TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, configuration, given, seed, settings
from hypothesis import strategies as st

from sipspaces.evaluate import Evaluation, Instance
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.exact import EXACT
from sipspaces.strategies.layout import Layout

T = TypeVar("T")
Point = list[Fraction]

# Every choice is an index below 100. Hypothesis mixes larger constants from whatever modules
# are loaded into its integers, and the draws for one seed would then vary.
_SMALL = sorted(
    {Fraction(n, d) for n in range(1, 10) for d in range(1, 8)}, key=lambda x: x.denominator
)
_FAR = [Fraction(10) ** (sign * k) for k in (1, 2, 3, 6, 12, 30) for sign in (1, -1)]


def sizes() -> st.SearchStrategy[Fraction]:
    """Positive rationals: small ones, very large or very small ones, and ones close to 1."""
    near_one = [1 + sign * x for x in _FAR if x < 1 for sign in (1, -1)]
    return st.sampled_from(_SMALL + _FAR + near_one)


def rationals() -> st.SearchStrategy[Fraction]:
    """Zero, 1 and the `sizes`, with either sign."""
    size = st.one_of(st.sampled_from([Fraction(0), Fraction(1)]), sizes())
    return st.builds(lambda x, sign: sign * x, size, st.sampled_from([1, -1]))


@st.composite
def vectors(draw: st.DrawFn, count: int, dimension: int) -> list[Point]:
    """Vectors that are each free, or a multiple of an earlier one plus perhaps a small change."""
    drawn: list[Point] = []
    for _ in range(count):
        x = draw(st.lists(rationals(), min_size=dimension, max_size=dimension))
        related = draw(st.booleans())
        if drawn and related:
            earlier, a = draw(st.sampled_from(drawn)), draw(rationals())
            b = draw(st.sampled_from([Fraction(0), Fraction(1, 100), Fraction(1, 10**9)]))
            x = [a * u + b * v for u, v in zip(earlier, x, strict=True)]
        drawn.append(x)
    return drawn


@st.composite
def scalars(draw: st.DrawFn, low: Real | None, high: Real | None) -> Real:
    """Numbers between two ends, of which None is infinite. The ends themselves are among them."""
    step = abs(draw(rationals()))
    if low is not None and high is not None:
        return low + (high - low) * draw(st.sampled_from([step / (1 + step), 1 / (1 + step)]))
    if high is not None:
        return high - step
    return Real.of(draw(rationals())) if low is None else low + step


@st.composite
def points(draw: st.DrawFn, layout: Layout) -> list[Real]:
    """Exact points of a layout."""
    drawn = draw(vectors(len(layout.elements), layout.dimension))
    coordinates = [[Real.of(x) for x in vector] for vector in drawn]
    weights = [Real.of(draw(sizes())) for _ in range(layout.size)[layout.weights]]
    values = dict(zip(layout.elements, map(EXACT.vector, coordinates), strict=True))
    for name, interval in layout.scalars.items():
        at = Evaluation(layout.claim, Instance(values, EXACT.vector(weights)), EXACT)
        low = high = None
        with suppress(Undefined, Undecided):
            low, high = (at.value(end) if end else None for end in (interval.low, interval.high))
        values[name] = draw(scalars(low, high))
    return [*(values[name] for name in layout.scalars), *chain(*coordinates), *weights]


def examples(strategy: st.SearchStrategy[T], count: int, random_seed: int) -> list[T]:
    """About `count` draws, the same for the same seed. No file is left behind.

    >>> examples(rationals(), 20, 1) == examples(rationals(), 20, 1)
    True
    """
    drawn: list[T] = []

    @seed(random_seed)
    @quietly(count, Phase.generate)
    @given(strategy)
    def collect(example: T) -> None:
        drawn.append(example)

    with leaving_no_files():
        collect()
    return drawn


def quietly(count: int, *phases: Phase) -> settings:
    """Settings under which Hypothesis only draws: it times, stores and prints nothing."""
    return settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=phases,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        report_multiple_bugs=False,
    )


@contextmanager
def leaving_no_files() -> Iterator[None]:
    """Keeps the caches of Hypothesis out of the working directory."""
    home = configuration.storage_directory(intent_to_write=False).home_directory
    with tempfile.TemporaryDirectory() as scratch:
        configuration.set_hypothesis_home_dir(scratch)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(home)
