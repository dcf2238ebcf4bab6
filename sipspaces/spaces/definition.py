"""What defines a space. A new space supplies `formulas` and `require_norm`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from sipspaces.calculus.derived_operations import MATRIX_NORMS, has_call
from sipspaces.calculus.slopes import slope
from sipspaces.language import InputError
from sipspaces.language.latex import LatexPrinter
from sipspaces.language.text import TextPrinter
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.numbers.exact import EXACT, is_zero
from sipspaces.syntax import constructions
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Construction, Expr
from sipspaces.syntax.values import value_of

Values = Mapping[str, Value]
Vector = Any


class Norm(Protocol):
    """The formulas of one norm, in one kind of number."""

    def norm(self, x: Value) -> Value: ...

    def sip_plus(self, x: Value, y: Value) -> Value:
        """The limit of (norm(x + t y)^2 - norm(x)^2)/(2t) as t falls to 0."""

    def dual(self, x: Value) -> Value:
        """The coordinates of the functional sip(x, .), where the norm is smooth."""

    def dual_norm(self) -> Norm | None:
        """The norm of the dual space, if it has a closed form."""


@dataclass(frozen=True)
class ExpressionNorm:
    """At the origin, where a quotient in it may be 0/0, the norm is 0."""

    f: Arithmetic
    expression: Expr
    values: Values

    def _named(self, x: Value) -> dict[str, Value]:
        return {f"x{i + 1}": u for i, u in enumerate(self.f.coordinates(x))}

    def norm(self, x: Value) -> Value:
        try:
            return value_of(self.expression, {**self.values, **self._named(x)}, self.f)
        except Undefined:
            if self._is_origin(x):
                return self.f.number(0)
            raise

    def _is_origin(self, x: Value) -> bool:
        return all(map(is_zero, self.f.coordinates(x)))

    def sip_plus(self, x: Value, y: Value, kinks: bool = True) -> Value:
        if self._is_origin(x):
            return self.f.number(0)
        start = {**self.values, **self._named(x)}
        return self.norm(x) * slope(self.expression, start, self._named(y), self.f, kinks=kinks)

    def dual(self, x: Value) -> Value:
        basis = axes(len(self.f.coordinates(x)), self.f)
        return self.f.vector([self.sip_plus(x, axis, kinks=False) for axis in basis])

    def dual_norm(self) -> None:
        return None


def axes(n: int, f: Arithmetic) -> list[Value]:
    """The vectors of the standard basis."""
    return [f.vector([f.number(int(i == j)) for j in range(n)]) for i in range(n)]


def known(terms: Iterable[Expr], values: Values) -> list[Real] | None:
    """The exact values of the terms, unless one has a parameter that has no value."""
    terms = list(terms)
    if any(names_in(term) - values.keys() for term in terms):
        return None
    return [value_of(term, values, EXACT) for term in terms]


class SpaceDefinition(ABC):
    """A construction with its formulas. `symbols` are the user's SymPy symbols, by name."""

    shape: tuple[int, int] | None = None
    """The rows and columns of a vector, if it is a matrix."""

    def __init__(self, construction: Construction, symbols: Mapping[str, Any]) -> None:
        self.construction, self.symbols = construction, dict(symbols)
        self.dimension = constructions.dimension(construction)
        self.parameters = sorted(constructions.parameters(construction))
        if taken := constructions.reserved(construction, self.parameters):
            raise InputError(f"the name {taken} is kept for the variables of a space")
        try:
            self.require_norm({})
        except (Undefined, Undecided) as error:
            raise InputError(f"{self} cannot be formed: {error}") from None

    @abstractmethod
    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        """The norm in the arithmetic `f`, in which the parameters have these values."""

    @abstractmethod
    def require_norm(self, values: Values) -> None:
        """Raises `InputError` if its parts plainly give no norm. Parameters may lack a value."""

    def dual_formulas(self, f: Arithmetic, values: Values) -> Norm | None:
        """The dual norm: the space's own formulas, or those that its shape gives."""
        if (own := self.formulas(f, values).dual_norm()) or not self.dimension:
            return own
        # Imported late, because checking a claim seldom needs SymPy.
        from sipspaces.calculus.dual_norms import dual_expression

        norm = constructions.norm_of(self.construction, constructions.coordinates(self.dimension))
        dual = dual_expression(norm, self.dimension)
        if dual is None or has_call(dual, *MATRIX_NORMS):
            return None
        return ExpressionNorm(f, dual, values)

    def __str__(self) -> str:
        return TextPrinter().argument(self.construction)

    def __repr__(self) -> str:
        return f"<space {self}>"

    def _repr_latex_(self) -> str:
        return f"${LatexPrinter().argument(self.construction)}$"
