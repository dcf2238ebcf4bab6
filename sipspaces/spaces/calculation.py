"""One call of a space's method: its arguments in one arithmetic, and the geometry on top."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np
import sympy

from sipspaces.calculus.sympy_bridge import is_number, real_symbol, to_real, to_sympy
from sipspaces.calculus.sympy_classes import Enclosed, limit_of_quotient
from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.numbers.exact import EXACT, is_zero
from sipspaces.numbers.normal_form import PRECISIONS
from sipspaces.spaces.arguments import exactly, is_sympy, listed, spelled
from sipspaces.spaces.definition import Norm, SpaceDefinition, Values, Vector, axes
from sipspaces.spaces.representer import representer
from sipspaces.spaces.sympy_arithmetic import SYMBOLIC

_UNREAL = (sympy.I, sympy.nan, sympy.oo, -sympy.oo, sympy.zoo)
_NUDGE = Fraction(1, 10**30)


@dataclass
class Calculation:
    """As a context, it turns a value that does not exist into an `InputError`."""

    space: SpaceDefinition
    f: Arithmetic
    values: Values
    vectors: list[Value]
    offset: Value
    floating: bool = False
    shape: tuple[int, ...] = (-1,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        if isinstance(error, Undefined):
            raise InputError(f"{self.space} is undefined at these values: {error}") from None

    @cached_property
    def formulas(self) -> Norm:
        return self.space.formulas(self.f, self.values)

    def result(self, value: Value) -> Value:
        """A number or vector as the user gets it: in floats or SymPy, and in the shape given."""
        if not isinstance(value, np.ndarray):
            return self._number(value)
        return np.array(list(map(self._number, value)), dtype=object).reshape(self.shape).tolist()

    def _number(self, value: Value) -> Value:
        number = float(value) if self.floating else to_sympy(value)
        if math.isnan(number) if self.floating else _is_unbounded(number):
            raise Undecided("no ball encloses the result")
        return number

    def sides(self, x: Value, y: Value, norm: Norm | None = None) -> tuple[Value, Value]:
        """sip_minus(x, y) and sip_plus(x, y)."""
        norm = norm or self.formulas
        return -self._plus(norm, x, -y), self._plus(norm, x, y)

    def _plus(self, norm: Norm, x: Value, y: Value) -> Value:
        """Where the chain rule for symbols has no formula and gives nan, it is a `Limit`."""
        value = norm.sip_plus(x, y)
        if self.f is not SYMBOLIC or not value.has(sympy.nan):
            return value
        t = sympy.Dummy("t", positive=True)
        limit = limit_of_quotient(norm.norm(x + y * t), norm.norm(x), t)
        if value is sympy.nan:
            return limit
        cases = (case for whole in value.atoms(sympy.Piecewise) for case in whole.args)
        gaps = {case: case.cond for case in cases if case.expr is sympy.nan}
        gaps = {case: where for case, where in gaps.items() if where is not sympy.true}
        rest = value.xreplace({case: case.func(0, where) for case, where in gaps.items()})
        return sympy.Piecewise((limit, sympy.Or(*gaps.values())), (rest, True))

    def _differ(self, norm: Norm, x: Value, y: Value) -> bool:
        """Whether the two sides differ; with symbols, whether they do at generic values."""
        if self.f is EXACT:
            minus, plus = self.sides(x, y, norm)
            return bool((plus - minus).sign())
        with suppress(ValueError, ArithmeticError, LookupError, TypeError):
            sample = self._generic()
            at = replace(self, f=EXACT, values={k: sample(v) for k, v in self.values.items()})
            exact = at.formulas if norm is self.formulas else at.dual_formulas
            return bool(exact and at._differ(exact, *map(np.frompyfunc(sample, 1, 1), (x, y))))
        return False

    def _generic(self) -> Callable[[Any], Real]:
        """Evaluation at one point in general position."""
        entries = chain(self.values.values(), *self.vectors)
        found = sorted(set().union(*(entry.free_symbols for entry in entries)), key=str)
        point = {s: sympy.Rational(1009 + 97 * k, 1000 if k else 900) for k, s in enumerate(found)}
        return lambda value: to_real(value.subs(point))

    def is_smooth(self, norm: Norm, x: Value) -> bool:
        """The gap between the two sides is a seminorm of y, so it is 0 if it is on every axis.

        For a plain p-norm one direction decides, if its coordinates are distinct and positive.
        """
        ramp = self.f.vector([self.f.number(i + 1) for i in range(len(x))])
        directions = [ramp] if hasattr(norm, "is_p_norm") else axes(len(x), self.f)
        return not any(self._differ(norm, x, y) for y in directions)

    def require_numbers(self, question: str) -> None:
        if any(
            getattr(u, "free_symbols", None) for u in chain(self.values.values(), *self.vectors)
        ):
            raise InputError(f"{question} depends on the values of the symbols; give numbers")

    def sip(self, x: Value, y: Value) -> Value:
        if self._differ(self.formulas, x, y):
            raise self._no_sip(x)
        if self.f is EXACT or not self.is_smooth(self.formulas, x):
            return self._plus(self.formulas, x, y)
        return self.f.total(self.dual(x) * y)

    def _no_sip(self, x: Value) -> InputError:
        return InputError(
            f"the norm is not smooth at {self._spelled(x)}, and the limits from the two sides"
            " differ; use sip_plus or sip_minus"
        )

    def dual(self, x: Value) -> Value:
        if not self.is_smooth(self.formulas, x):
            cause = "so more than one functional supports it there"
            raise InputError(f"the norm is not smooth at {self._spelled(x)}, {cause}")
        f, norm = self.f, self.formulas
        if f is not EXACT or hasattr(norm, "is_p_norm"):
            gradient = norm.dual(x)
            if f is EXACT or not any(u.has(*_UNREAL) for u in gradient):
                return gradient
        # A part may have a kink that the whole lacks, where the chain rule for gradients fails.
        return f.vector([self._plus(norm, x, e) for e in axes(len(x), f)])

    def _spelled(self, x: Value) -> str:
        return f"x = {spelled(x)}" if self.f is EXACT else "x"

    @cached_property
    def dual_formulas(self) -> Norm | None:
        return self.space.dual_formulas(self.f, self.values)

    def dual_norm(self, functional: Value) -> Value:
        if self.dual_formulas:
            return self.dual_formulas.norm(functional)
        return self.formulas.norm(self.riesz(functional))

    def riesz(self, functional: Value) -> Value:
        """The duality map of the dual space, or else a search, whose result is given in floats."""
        f, dual = self.f, self.dual_formulas
        if dual and (f is not EXACT or self.is_smooth(dual, functional)):
            return dual.dual(functional)
        if f is not EXACT:
            raise InputError("the dual of this norm has no known closed form, so it needs numbers")
        if dual:
            # A functional nearby attains its norm at a vertex, which may serve this one too.
            size = dual.norm(functional)
            near = functional + f.vector([size * _NUDGE / 7**i for i in range(len(functional))])
            w = dual.dual(near) * (size / dual.norm(near))
            if (f.total(w * functional) - size * size).sign() == 0:
                return w
        self.floating = True
        return representer(self.formulas, functional)

    def dual_sip(self, first: Value, second: Value) -> Value:
        if self.dual_formulas and self._differ(self.dual_formulas, first, second):
            raise InputError("the dual norm is not smooth there, so its s.i.p. is not unique")
        return self.f.total(self.riesz(first) * second)

    def height(self, by_normal: bool) -> tuple[Value, Value]:
        """The value of a hyperplane's equation at a point, and the norm of its functional."""
        point, given = self.vectors
        size = self.formulas.norm(given) if by_normal else self.dual_norm(given)
        if is_zero(size):
            raise InputError("a hyperplane needs a normal or a functional that is not 0")
        functional = self.dual(given) if by_normal else given
        return self.f.total(functional * point) + self.offset, size

    def brackets_zero(self, low: Value, high: Value) -> Value:
        """Whether low <= 0 <= high; with symbols, that condition."""
        if not all(map(is_number, (low, high))):
            return sympy.Eq(low, 0) if low == high else sympy.And(low <= 0, high >= 0)
        signs = [to_real(side).sign() for side in (low, high)]
        if signs[0] != 1 and signs[1] != -1 and None in signs:
            raise Undecided("the s.i.p. is 0 to many digits, but could not be shown to be 0")
        return signs[0] != 1 and signs[1] != -1


def _is_unbounded(value: Value) -> bool:
    """Whether it has no closed form, and balls of a moderate precision say nothing of it."""
    if not isinstance(value, Enclosed):
        return False
    return not any(value.value.ball(bits).is_finite() for bits in PRECISIONS[:2])


def symbols_of(space: SpaceDefinition) -> dict[str, Value]:
    """The user's symbol for each parameter, or a new one for a name that was given in text."""
    return {name: space.symbols.get(name, real_symbol(name)) for name in space.parameters}


def expression_of(value: object) -> Value:
    return to_sympy(value if is_sympy(value) else exactly(value))


def in_coordinates(
    space: SpaceDefinition, vectors: Sequence[Vector], offset: object
) -> Calculation:
    """Exact numbers serve if they can, and SymPy expressions otherwise."""
    rows = [listed(vector, "a vector of at least one coordinate") for vector in vectors]
    shape: tuple[int, ...] = (-1,)
    for k, row in enumerate(rows):
        if all(isinstance(line, list) and len(line) == 1 for line in row) and len(row) > 1:
            rows[k] = list(chain(*row))  # a column
        elif isinstance(row[0], list | tuple) and (wanted := space.shape):
            if [len(listed(line, "a row")) for line in row] != [wanted[1]] * wanted[0]:
                raise InputError(f"{space} needs a matrix of {wanted[0]} by {wanted[1]} entries")
            rows[k], shape = list(chain(*row)), wanted
    lengths = [len(row) for row in rows]
    if len(set(lengths)) > 1:
        raise InputError(f"the vectors have {lengths[0]} and {lengths[1]} coordinates")
    if space.dimension not in (None, lengths[0]):
        cause = f"the space has dimension {space.dimension}"
        raise InputError(
            f"{cause}, and a vector has {lengths[0]} coordinate{'s' * (lengths[0] > 1)}"
        )
    given = [*chain(*rows), offset]
    for value in given:
        if is_sympy(value) and (not isinstance(value, sympy.Expr) or value.has(*_UNREAL)):
            raise InputError(f"{value} is not a finite real number")
    exact = not space.parameters and all(map(is_number, given))
    f: Arithmetic = EXACT if exact else SYMBOLIC
    read = exactly if exact else expression_of
    floating = exact and any(isinstance(value, float | np.floating) for value in given)
    entries = [f.vector(list(map(read, row))) for row in rows]
    return Calculation(space, f, symbols_of(space), entries, read(offset), floating, shape)
