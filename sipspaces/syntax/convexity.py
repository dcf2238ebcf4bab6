"""The types of values and gradients of functions, and of convex sets with their projections."""

from __future__ import annotations

from lark import Token

from sipspaces.syntax.building import compared
from sipspaces.syntax.domains import CLASSES, HILBERT, LP, REALS
from sipspaces.syntax.errors import Source
from sipspaces.syntax.maps import MapBuilder
from sipspaces.syntax.operations import FUNCTIONS
from sipspaces.syntax.parser import Node
from sipspaces.syntax.tree import Apply, Expr, Formula, Space, Variable, children
from sipspaces.syntax.types import Type

_TAKING_A_NAME = ("[]", "value", "grad", "infimum", "proj", "outside")


class ConvexityBuilder(MapBuilder):
    """A function or a set has no value itself, and stands only first in one of its operations."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.classes: dict[str, Space] = {}
        """The domain of each bound function or set."""

    def expression(self, node: Node) -> Expr:
        result = super().expression(node)
        is_own = isinstance(result, Apply) and result.op in _TAKING_A_NAME
        for part in children(result)[is_own:]:
            self.require_value(node, part)
        return result

    def require_value(self, at: Node | Token, part: Expr | Formula) -> None:
        if isinstance(part, Expr) and part.type.is_nonlinear:
            form = "x in C, or proj(C, x)" if part.type is Type.SET else "its value, as in f(x)"
            raise self.error(at, f"{part.type.indefinite} stands here by itself", f"Write {form}.")

    def operation(self, at: Token, op: str, *operands: Expr) -> Expr:
        for operand in operands:
            self.require_value(at, operand)
        return super().operation(at, op, *operands)

    def comparison(self, relations: list[Token], operands: tuple[Expr, ...]) -> Formula:
        for operand in operands:
            self.require_value(relations[0], operand)
        return super().comparison(relations, operands)

    def applied(self, at: Token, function: Expr, argument: Expr) -> Expr:
        if not function.type.is_nonlinear:
            return super().applied(at, function, argument)
        x = self._point(at, self._class_of(at, function, Type.FUNCTION), argument)
        return Apply("value", (function, x), Type.SCALAR.varying(x.type.is_pointwise))

    def call(self, at: Token, op: str, arguments: tuple[Expr, ...]) -> Expr:
        if self.own_function(op):
            return super().call(at, op, arguments)
        if op not in FUNCTIONS or FUNCTIONS[op].takes != "points":
            for argument in arguments if op in FUNCTIONS else ():
                self.require_value(at, argument)
            return super().call(at, op, arguments)
        self.check_form(at, op, arguments)
        own = self._class_of(at, arguments[0], Type.FUNCTION if op == "grad" else Type.SET)
        x, row = self._point(at, own, arguments[1]), CLASSES[own.class_name]
        is_functional = op == "grad" and own.domain not in (REALS, HILBERT)
        if op == "grad" and not row.has_gradient:
            remedy = "Use convex(V) or differentiable(V, smooth=L)."
            raise self.error(at, f"a function of the class {row.name} has no gradient", remedy)
        if op == "proj" and own.domain not in (REALS, HILBERT):
            if own.domain != LP:
                remedy = "Use hilbert, or lp(p) with 1 < p < inf."
                raise self.error(at, f"in {own.domain.name} there may be no nearest point", remedy)
            self.require(at, op, "sip")
        kind = Type.DUAL.varying(x.type.is_pointwise) if is_functional else x.type
        return Apply(op, (arguments[0], x), kind)

    def infimum(self, at: Token, function: Expr) -> Expr:
        self._class_of(at, function, Type.FUNCTION)
        return super().infimum(at, function)

    def membership(self, at: Token, x: Expr, convex_set: Expr) -> Formula:
        x = self._point(at, self._class_of(at, convex_set, Type.SET), x)
        return compared(
            Apply("outside", (convex_set, x), Type.SCALAR.varying(x.type.is_pointwise)), "="
        )

    def _class_of(self, at: Token, name: Expr, wanted: Type) -> Space:
        own = name.arguments[0] if isinstance(name, Apply) and name.op == "[]" else name
        if name.type is not wanted or not isinstance(own, Variable):
            form = "C in convex_set(hilbert)" if wanted is Type.SET else "f in convex(hilbert)"
            raise self.error(at, f"expected {wanted.indefinite} here", f"Bind one as in  {form}.")
        return self.classes[own.name]

    def _point(self, at: Token, own: Space, x: Expr) -> Expr:
        """The argument as a point of the space on which the function is, or in which the set is."""
        self.require_value(at, x)
        if own.domain != REALS:
            (x,) = self._vectors(at, "this", (x,))
        if x.type.is_map or x.type.is_vector == (own.domain == REALS):
            wanted = "a number" if own.domain == REALS else "a vector"
            raise self.error(at, f"expected {wanted} here, not {x.type.indefinite}")
        return x
