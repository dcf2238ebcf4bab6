"""Comparisons of exact numbers and enclosures. One fails only if it is certainly false."""

from __future__ import annotations

import ast
import inspect
import linecache
import math
import numbers
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal
from types import FrameType
from typing import Any

import numpy as np
import sympy
from flint import arb, ctx

from sipspaces.calculus.sympy_bridge import is_number
from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, exact_text
from sipspaces.numbers.balls import sign_of
from sipspaces.numbers.printing import reachable_text
from sipspaces.report.characters import in_prose
from sipspaces.spaces.arguments import exactly
from sipspaces.testing.machine_numbers import FLOAT_ADVICE
from sipspaces.verdicts.outcome import Failure, Math, Side

__tracebackhide__ = True  # pytest leaves out the frames of this module
LEAST_DIGITS = 12
"""Enclosures that overlap count as equal only if they agree to this many digits."""
_BITS = 192
_SHOWN_DIGITS = (10, 20, 40)
_LONGEST_FORM = 60  # characters

_record: ContextVar[list[float]] = ContextVar("record")


class Violation(AssertionError):
    """A comparison that is certainly false."""

    def __init__(self, failure: Failure) -> None:
        values = " and ".join(side.digits.text for side in failure.sides)
        super().__init__(f"{failure.comparison.text} fails: the sides are {values}")
        self.failure = failure


def exact(value: Any) -> Any:
    """A number as one that keeps track of its error; a list, at any depth, as an array of them.

    Use it to mix SymPy numbers with a solver's enclosures, or for a fractional power of a fraction.

    >>> assert_equal(exact(8) ** exact("1/3") * exact([1, sympy.sqrt(2)]), [2, sympy.sqrt(8)])
    """
    if isinstance(value, list | tuple | np.ndarray | sympy.MatrixBase):
        return np.frompyfunc(_number, 1, 1)(np.array(value, dtype=object))
    return _number(value)


def _number(value: Any) -> Real:
    if isinstance(value, arb):
        return Real.enclosed(lambda: value)
    if isinstance(value, np.bool_):
        return Real.of(int(value))
    if isinstance(value, sympy.Basic):
        rounded = value.has(sympy.Float)
        if not rounded and not is_number(value):
            raise InputError(f"{value} is not a real number that can be enclosed")
    else:
        rounded = isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational)
        if not isinstance(value, Real | numbers.Real | Decimal | str):
            raise InputError(f"expected a number, or lists of numbers of one length, not {value!r}")
    if rounded:
        raise InputError(f"{value} {FLOAT_ADVICE}")
    return exactly(value)


@dataclass(frozen=True)
class _Pair:
    """Two numbers, and the sign of their difference if it is known."""

    left: Real
    right: Real
    index: tuple[int, ...]
    sign: int | None

    @property
    def digits(self) -> float:
        """To how many they agree: significant ones, or decimal places if either may be 0."""
        if self.sign is not None:
            return math.inf
        a, b = self.left.ball(_BITS), self.right.ball(_BITS)
        with ctx.workprec(_BITS):
            size = abs(a).min(abs(b)) if sign_of(a) and sign_of(b) else arb(1)
            digits = -((a - b).abs_upper() / size.abs_lower()).log() / arb(10).log()
        return math.floor(float(digits)) if digits.is_finite() else 0


def _pairs(left: Any, right: Any) -> list[_Pair]:
    a, b = (np.asarray(exact(side), dtype=object) for side in (left, right))
    if a.shape != b.shape and a.ndim and b.ndim:
        raise InputError(f"the two sides have the shapes {a.shape} and {b.shape}")
    if not (a.size and b.size):
        raise InputError("a side is empty, so there is nothing to compare")
    both: Any = np.broadcast(a, b)
    indexed = zip(np.ndindex(both.shape), both, strict=True)
    return [_Pair(x, y, index, _sign(x - y)) for index, (x, y) in indexed]


def _sign(x: Real) -> int | None:
    """Only a closed form is worth more than one enclosure."""
    sign = sign_of(x.ball(_BITS))
    return x.sign() if sign is None and x.form is not None else sign


def assert_equal(left: Any, right: Any) -> None:
    """left = right, in every entry. Enclosures must overlap, and be narrow enough to mean it.

    >>> assert_equal(sympy.sqrt(3 + 2 * sympy.sqrt(2)), 1 + sympy.sqrt(2))
    """
    _require(_pairs(left, right), "=", (0,))


def assert_at_most(left: Any, right: Any) -> None:
    """left <= right, in every entry. Numbers that `assert_equal` accepts pass too."""
    _require(_pairs(left, right), "<=", (-1, 0))


def assert_less(left: Any, right: Any) -> None:
    """left < right for certain, in every entry."""
    _require(_pairs(left, right), "<", (-1,))


def assert_unequal(left: Any, right: Any) -> None:
    """left != right for certain, in some entry."""
    pairs = _pairs(left, right)
    differing = [pair for pair in pairs if pair.sign]
    _require((differing or [p for p in pairs if p.sign is None] or pairs)[:1], "!=", (-1, 1))


def _require(pairs: list[_Pair], relation: str, signs: tuple[int, ...]) -> None:
    for pair in pairs:
        if pair.sign is not None and pair.sign not in signs:
            raise Violation(_failure(pair, relation, _arguments(inspect.stack(0)[2].frame)))
    digits = [pair.digits for pair in pairs]
    if (least := min(digits)) < (LEAST_DIGITS if 0 in signs else math.inf):
        raise Undecided(
            f"two enclosures overlap, and fix only {max(least, 0)} digits"
            if 0 in signs
            else "two enclosures overlap, so neither is known to be the larger"
        )
    _record.get([]).extend(digits)


@contextmanager
def recording() -> Iterator[list[float]]:
    """For each pair of numbers compared within the block, the digits to which that was settled."""
    token = _record.set([])
    try:
        yield _record.get()
    finally:
        _record.reset(token)


def _arguments(frame: FrameType) -> list[str]:
    """The source of the two arguments of the call that the frame is making, if it can be read."""
    at = inspect.getframeinfo(frame, 0)
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse("".join(linecache.getlines(at.filename, frame.f_globals)))):
            if isinstance(node, ast.Call) and len(node.args) == 2:
                ends = (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset)
                if ends == at.positions:
                    return list(map(ast.unparse, node.args))
    return ["left", "right"]


def _failure(pair: _Pair, relation: str, sources: list[str]) -> Failure:
    for count in _SHOWN_DIGITS:
        digits = [reachable_text(x, count) for x in (pair.left, pair.right)]
        if not pair.sign or not _alike(*digits):
            break
    entry = f" at {list(pair.index)}" if pair.index else ""
    sides = zip(sources, (pair.left, pair.right), digits, strict=True)
    return Failure(
        _code(f" {relation} ".join(sources) + entry),
        tuple(Side(_code(source), _closed(x), Math.of_digits(d)) for source, x, d in sides),
    )


def _alike(a: str, b: str) -> bool:
    return a.replace("...", "").rstrip("0.") == b.replace("...", "").rstrip("0.")


def _code(source: str) -> Math:
    return Math(source, rf"\texttt{{{in_prose(source)}}}")


def _closed(x: Real) -> Math | None:
    text = exact_text(x)
    return Math.of_exact(text) if text and len(text) <= _LONGEST_FORM else None
