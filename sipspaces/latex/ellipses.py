r"""The terms that dots stand for, as in ``x_1 + \cdots + x_n``.

A general term is taken from the terms on either side of the dots. It is accepted only if it runs
through the neighbouring terms in steps of one, and no other general term explains as many.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from fractions import Fraction
from math import factorial
from typing import Any

from sipspaces.language.text import to_text
from sipspaces.latex.scope import Scope
from sipspaces.latex.tokens import Token
from sipspaces.syntax.building import fraction, number
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.substitution import rebuilt, substituted
from sipspaces.syntax.tree import Apply, Bind, Expr, Interval, Named, Number, Variable, walk
from sipspaces.syntax.typecheck import is_whole

Term = tuple[str, Expr | None]
"""A sign and a value, which is None for dots."""

_NEAR = 12  # How far from the dots a first term is looked for.
_REMEDY = r"Write it with \sum or \prod and the range of its index."


def shifted(value: Expr, amount: int) -> Expr:
    """``value + amount``, with the whole numbers added up.

    >>> from sipspaces.language import parse_term
    >>> to_text(shifted(parse_term("n - 1"), 1))
    'n'
    """
    match value:
        case Number(own):
            return fraction(own + amount)
        case Apply("neg", (Number(own),)):
            return fraction(amount - own)
        case Apply("+" | "-" as sign, (rest, Number(own))):
            return shifted(rest, amount + int(own) * (1 if sign == "+" else -1))
    return Apply("+" if amount > 0 else "-", (value, number(abs(amount)))) if amount else value


def _drawn(*key: object) -> Fraction:
    return Fraction(zlib.crc32(repr(key).encode()) + 2)


def _sample(node: Expr, seed: int, raised: Mapping[str, int] = {}) -> Fraction:
    """The value at a pseudo-random point, where functions too have pseudo-random values."""
    match node:
        case Number(value):
            return value
        case Variable(name):
            drawn = _drawn(seed, name)
            return drawn % 41 + 20 + raised.get(name, 0) if node.is_whole else drawn
        case Named(_, definition):
            return _sample(definition, seed, raised)
        case Apply(op, arguments):
            values = [_sample(argument, seed, raised) for argument in arguments]
            match op, values:
                case "+" | "-", [a, b]:
                    return a + b if op == "+" else a - b
                case "neg", [a]:
                    return -a
                case "*", [a, b]:
                    return a * b
                case "/", [a, b] if b:
                    return a / b
                case "Id", []:
                    return Fraction(1)
                case "^" | "sqrt", [1, *_]:
                    return values[0]
                case "^" | "@^", [a, b] if a and b.denominator == 1 and abs(b) * _bits(a) < 20_000:
                    return a ** int(b)
                case "factorial", [a] if 0 <= a < 1000:
                    return Fraction(factorial(int(a)))
            return _drawn(seed, op, *map(hash, values))
    return _drawn(seed, to_text(node))


def _bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def agree(one: Expr, other: Expr) -> bool:
    """Whether two expressions are the same but for arithmetic, as 1 and q^0 are."""
    return all(_sample(one, seed) == _sample(other, seed) for seed in range(4))


@dataclass(frozen=True)
class _Run:
    """The terms `general` at index = first, first + step, ..., last."""

    general: Expr
    index: str
    first: Expr
    last: Expr
    step: int

    def at(self, end: Expr, steps: int) -> Expr:
        return substituted(self.general, {self.index: shifted(end, steps * self.step)})

    def following(self, end: Expr, way: int, terms: Sequence[Term], sign: str) -> int:
        """How many of the terms continue the run beyond one of its ends."""
        for count, (own, value) in enumerate(terms):
            if own != sign or not value or not agree(value, self.at(end, way * (count + 1))):
                return count
        return len(terms)

    def resembles(self, value: Expr | None) -> bool:
        near = (self.at(end, k) for end in (self.first, self.last) for k in range(-_NEAR, _NEAR))
        return value is not None and any(agree(value, term) for term in near)

    def bind(self, op: str) -> Bind:
        low, high = (self.first, self.last)[:: self.step]
        ends = Interval(low, high, True, True, is_whole=True)
        return Bind(op, (self.index,), self.general, self.general.type, (ends,))


def filled(scope: Scope, at: Token, op: str, terms: Sequence[Term]) -> list[tuple[str, Expr]]:
    """The terms, with a `Bind` of the operation `op` in place of each run that has dots."""
    values = [value for _, value in terms]
    if None not in values:
        return [(sign, value) for sign, value in terms if value]
    dots = values.index(None)
    sign, around = terms[dots][0], terms[max(dots - 1, 0) : dots + 2]
    if len(around) < 3 or not (first := around[0][1]) or not (last := around[2][1]):
        raise at.error("dots need a term on each side", "Sums and products are finite.")
    if {own for own, _ in around} != {sign}:
        raise at.error("the signs around these dots differ", _REMEDY)
    before, after, found = terms[: dots - 1][::-1], terms[dots + 2 :], []
    for run in _runs(scope, at, first, last):
        back, on = (
            run.following(run.first, -1, before, sign),
            run.following(run.last, 1, after, sign),
        )
        ends = shifted(run.first, -back * run.step), shifted(run.last, on * run.step)
        found.append((back, on, replace(run, first=ends[0], last=ends[1])))
    if not found:
        raise at.error("the terms around these dots show no general term", _REMEDY)
    (back, on, run), *others = sorted(found, key=lambda entry: -entry[0] - entry[1])
    for other in (other for b, o, other in others if b + o == back + on):
        if not all(agree(run.at(run.first, k), other.at(other.first, k)) for k in (1, 2, 3, 4)):
            raise at.two_readings(to_text(run.bind(op)), to_text(other.bind(op)), _REMEDY)
    if any(run.resembles(value) for _, value in (*before[back:][:1], *after[on:][:1])):
        raise at.error("the terms around these dots do not go in steps of one", _REMEDY)
    return filled(scope, at, op, [*before[back:][::-1], (sign, run.bind(op)), *after[on:]])


def _runs(scope: Scope, at: Token, first: Expr, last: Expr) -> Iterator[_Run]:
    with scope.builder.indexing():
        index = scope.builder.declare(at, "i")
    holes: list[tuple[Expr, Expr]] = []
    try:
        general = _common(first, last, index, holes)
    except ValueError:
        holes = []
    for step in _steps(scope, *holes[0]) if holes else ():
        yield _Run(general, index.name, *holes[0], step)
    # Or else the last term is the general one, as in 1 + q + ... + q^n.
    parts = (
        u
        for u in reversed(list(walk(last)))
        if isinstance(u, Expr) and _is_count(u) and names_in(u)
    )
    for part in dict.fromkeys(u for u in parts if isinstance(u, Variable) or not holes):
        general = rebuilt(last, lambda u, part=part: index if u == part else u)  # type: ignore[misc]
        for start in map(number, range(_NEAR)):
            if agree(first, substituted(general, {index.name: start})):
                yield _Run(general, index.name, start, part, 1)


def _is_count(node: Any) -> bool:
    """Whether it is a whole number that involves no family."""
    if not isinstance(node, Expr) or not is_whole(node):
        return False
    return not any(isinstance(u, Apply) and u.op == "[]" for u in walk(node))


def _common(first: Any, last: Any, index: Variable, holes: list[tuple[Expr, Expr]]) -> Any:
    """What two trees share, with the index where they differ, or else `ValueError`."""
    if first == last:
        return first
    is_alike = type(first) is type(last) and not isinstance(first, Number | Variable)
    if isinstance(first, Apply) and is_alike:
        is_alike = first.op == last.op and not (first.op in ("+", "-") and _is_count(first))
    if not is_alike and _is_count(first) and _is_count(last):
        holes.append((first, last))
        return _moving(first, last, index, *holes[0])
    if isinstance(first, tuple) and isinstance(last, tuple):
        return tuple(_common(a, b, index, holes) for a, b in zip(first, last, strict=True))
    if type(first) is not type(last) or not is_dataclass(first) or isinstance(first, type):
        raise ValueError
    parts = ((f.name, getattr(first, f.name), getattr(last, f.name)) for f in fields(first))
    return replace(first, **{name: _common(a, b, index, holes) for name, a, b in parts})


def _moving(first: Expr, last: Expr, index: Variable, start: Expr, end: Expr) -> Expr:
    """What goes from `first` to `last` in steps of one, as the index goes from `start` to `end`."""
    for sign, opposite in ("+-", "-+"):
        offset = Apply(opposite, (first, start))
        if agree(Apply(sign, (offset, end)), last):
            if sign == "+" and agree(offset, fraction(constant := _sample(offset, 0))):
                return shifted(index, int(constant))
            if isinstance(start, Number):
                return Apply(sign, (shifted(first, int(opposite + str(start.value))), index))
            return Apply(sign, (offset, index))
    raise ValueError


def _steps(scope: Scope, first: Expr, last: Expr) -> list[int]:
    """Whether the index rises or falls. From k to n it may do either, unless the binders say."""
    length = Apply("-", (last, first))
    slopes = {n: _sample(length, 0, {n: 1}) - _sample(length, 0) for n in names_in(length)}
    rising, falling = ({n for n, s in slopes.items() if s * way > 0} for way in (1, -1))
    if not (rising and falling):
        return [1 if rising or (not falling and _sample(length, 0) > 0) else -1]

    def is_below(small: set[str], large: set[str]) -> bool:
        scalars = scope.statement.scalars.items()
        ends = [(i.high, large) for n, i in scalars if n in small]
        ends += [(i.low, small) for n, i in scalars if n in large]
        return any(end and names_in(end) & others for end, others in ends)

    return [1] if is_below(falling, rising) else [-1] if is_below(rising, falling) else [1, -1]
