"""Arithmetic on SymPy expressions, and conversion between those and exact numbers."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import sympy
from flint import arb

from sipspaces.calculus.trees import FUNCTIONS
from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, exact_text
from sipspaces.numbers.arithmetic import ExactScalars
from sipspaces.numbers.implicit import midpoint
from sipspaces.numbers.normal_form import PRECISIONS, Atom, Form, to_fmpq
from sipspaces.numbers.printing import reachable_text
from sipspaces.spaces.arithmetic import EXACT, ExactArithmetic, Matrix, Value, coordinatewise
from sipspaces.spaces.space import NormedSpace
from sipspaces.spaces.terms import exactly
from sipspaces.syntax.operations import PRIMITIVES

_NAMES = {FUNCTIONS[name]: name for name in PRIMITIVES if name in FUNCTIONS}
_PICKLED_BITS = 512
_LONGEST = 2000  # characters of a closed form


class Enclosed(sympy.AtomicExpr):  # type: ignore[misc]
    """A real number with no closed form. `float` and `evalf` give any number of correct digits."""

    is_number = is_real = is_finite = is_commutative = True
    value: Real

    def __new__(cls, value: Real) -> Enclosed:
        self: Enclosed = sympy.AtomicExpr.__new__(cls)
        self.value = value
        return self

    def __deepcopy__(self, _: object) -> Enclosed:
        return self

    def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
        """The calculation behind it cannot be pickled, so the copy has a fixed enclosure."""
        ball = self.value.ball(_PICKLED_BITS)
        return _enclosed_in, (midpoint(ball), midpoint(ball.rad()))

    def _hashable_content(self) -> tuple[int]:
        return (id(self.value),)

    def _eval_evalf(self, bits: int) -> Value:
        for more in (16, bits + 64):
            if (ball := self.value.ball(bits + more)).rel_accuracy_bits() >= bits:
                return sympy.Float(sympy.Rational(midpoint(ball)), precision=bits)
        if abs(ball) < ball.rad() * 2 and ball.rad() * 2**bits < 1:
            return sympy.Float(0)
        raise Undecided(f"so many digits are out of reach; the number lies in {ball.str(20)}")

    def _sympystr(self, _: object) -> str:
        return reachable_text(self.value, 15)

    def _latex(self, _: object) -> str:
        return self._sympystr(None).replace("...", r"\ldots").replace("+/-", r"\pm")


def _enclosed_in(centre: Fraction, radius: Fraction) -> Enclosed:
    return Enclosed(Real.enclosed(lambda: arb(to_fmpq(centre)) + arb(0, 1) * to_fmpq(radius)))


def to_sympy(value: object) -> Value:
    """A number or expression as a SymPy expression. Text is read as a number, never run.

    >>> to_sympy(Real.of(8) ** Real.of("1/2")), to_sympy("0.5")
    (2*sqrt(2), 1/2)
    """
    if isinstance(value, sympy.Basic):
        return value
    number = exactly(value)
    text = exact_text(number)
    if number.form is None or text is None or (len(text) > _LONGEST and number.fraction() is None):
        return Enclosed(number)
    return _from_form(number.form)


def to_real(value: object) -> Real:
    """A number, or a SymPy expression for which `is_number` holds, as an exact number."""
    if not isinstance(value, sympy.Basic):
        return exactly(value)
    if isinstance(value, Enclosed):
        return value.value
    if value.is_Rational or value.is_Float:
        return Real.of(Fraction(value.p, value.q) if value.is_Rational else str(value))
    if value in (sympy.pi, sympy.E):
        return Real.pi() if value == sympy.pi else Real.of(1).exp()
    arguments = [to_real(argument) for argument in value.args]
    if value.is_Add:
        return sum(arguments, Real.of(0))
    if value.is_Mul:
        return math.prod(arguments, start=Real.of(1))
    if value.is_Pow:
        return arguments[0] ** arguments[1]
    return ExactScalars().call(_NAMES[value.func], *arguments)


def is_number(value: Value) -> bool:
    """Whether the value holds no symbol, and no function that exact numbers lack."""
    if isinstance(value, Enclosed) or not isinstance(value, sympy.Basic):
        return True
    if value.is_Add or value.is_Mul or value.is_Pow or value.func in _NAMES:
        return all(map(is_number, value.args))
    return bool(value.is_Rational or value.is_Float or value in (sympy.pi, sympy.E))


def is_unbounded(value: Value) -> bool:
    """Whether it has no closed form, and balls of a moderate precision say nothing of it."""
    if not isinstance(value, Enclosed):
        return False
    return not any(value.value.ball(bits).is_finite() for bits in PRECISIONS[:2])


def _from_form(form: Form) -> Value:
    return sympy.Add(
        *(
            sympy.Rational(int(c.p), int(c.q))
            * sympy.Mul(*(_power(_from_atom(atom), sympy.Rational(e)) for atom, e in monomial))
            for monomial, c in form.terms.items()
        )
    )


def _from_atom(atom: Atom) -> Value:
    if atom.name == "pi":
        return sympy.pi
    argument = _from_form(atom.arguments[0])
    return argument if atom.is_radicand else atom.sign * FUNCTIONS[atom.name](argument)


def _power(base: Value, exponent: Value) -> Value:
    """SymPy overflows when it looks for roots of integers beyond the range of floats."""
    return sympy.Pow(base, exponent, evaluate=not (base.is_Integer and base > 2**1000))


def parameters(space: NormedSpace) -> dict[str, Value]:
    """The user's symbol for each parameter, or a new one for a name that was given in text."""
    return {n: space.symbols.get(n, sympy.Symbol(n, real=True)) for n in space.parameters}


def _exact_first(name: str, formula: Callable[..., Value], arity: int = 1) -> Any:
    """A method that leaves numbers to exact arithmetic, since SymPy can misjudge their signs."""

    def method(*arguments: Value) -> Value:
        if all(map(is_number, arguments)):
            return to_sympy(getattr(EXACT, name)(*map(to_real, arguments)))
        return formula(*arguments)

    return coordinatewise(method, arity)


def _if_zero(test: Value, then: Value, otherwise: Value) -> Value:
    if is_number(test):
        return otherwise if to_real(test).known_sign() else then
    return sympy.Piecewise((then, sympy.Eq(test, 0)), (otherwise, True))


def _abs_power(x: Value, exponent: Value) -> Value:
    return x if x.is_zero else sympy.Abs(x) ** exponent


class SymbolicArithmetic(ExactArithmetic):
    """Numbers are SymPy expressions. A power of a symbolic norm is written for x != 0."""

    number = staticmethod(to_sympy)
    abs = _exact_first("abs", sympy.Abs)
    sign = _exact_first("sign", sympy.sign)
    abs_power = _exact_first("abs_power", _abs_power, 2)
    maximum = _exact_first("maximum", sympy.Max, 2)
    power = coordinatewise(sympy.Pow, 2)
    call = coordinatewise(lambda name, x: FUNCTIONS[name](x), 2)
    if_zero = coordinatewise(_if_zero, 3)

    @staticmethod
    def pi() -> Value:
        return sympy.pi

    def root(self, function: Callable[[Value], Value]) -> Value:
        raise InputError("an Orlicz norm has no closed form, so it needs numbers, not symbols")

    def spectrum(self, matrix: Matrix) -> list[tuple[Value, Matrix]]:
        if not all(is_number(entry) for row in matrix for entry in row):
            raise InputError("singular values need numbers, not symbols, unless p is even")
        pairs = EXACT.spectrum([list(map(to_real, row)) for row in matrix])
        return [(to_sympy(s), [list(map(to_sympy, row)) for row in p]) for s, p in pairs]


SYMBOLIC = SymbolicArithmetic()
