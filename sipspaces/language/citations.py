"""The lemmas that a claim cites after ``using``, with the values at which it applies them."""

from __future__ import annotations

from lark import Token

from sipspaces.language.sorts import ELEMENTARY, VECTORS, TypedBuilder
from sipspaces.language.syntax import Node, own_tokens, subtrees
from sipspaces.language.tree import Call, Citation, Expr, Operator, Sort


class CitationBuilder(TypedBuilder):
    """Builds values from the names of a claim, under its own rules of sorts and one more.

    A vector of ``lp`` or ``hilbert`` is also a function, so ``abs(x)^p*y`` is pointwise there.
    """

    def __init__(self, claim: TypedBuilder) -> None:
        super().__init__(claim.source)
        self.names, self.space, self.not_smooth = claim.names, claim.space, claim.not_smooth
        self._has_points = self.space is not None and self.space.kind in ("lp", "hilbert")

    def citation(self, node: Node) -> Citation:
        values: dict[str, Expr] = {}
        for assignment in subtrees(node):
            name = own_tokens(assignment)[0]
            if name in values:
                raise self.error(name, f"{name} is given two values")
            values[str(name)] = self.expression(subtrees(assignment)[0])
        return Citation(str(own_tokens(node)[0]), tuple(values.items()))

    def vector_sort(self, at: Token, operator: Operator, left: Sort, right: Sort) -> Sort:
        if operator in "+-":
            linear = left in VECTORS and right in VECTORS
        else:
            linear = (operator != "^" and right is Sort.SCALAR) or (
                operator == "*" and left is Sort.SCALAR
            )
        if self._has_points and not linear:
            return Sort.POINTWISE
        return super().vector_sort(at, operator, left, right)

    def call(self, at: Token, function: str, arguments: tuple[Expr, ...]) -> Expr:
        if not self._has_points:
            return super().call(at, function, arguments)
        self.check_form(at, function, arguments)
        if function in ("integral", "moment"):
            return Call(function, arguments)
        if function in ELEMENTARY and any(a.sort in VECTORS for a in arguments):
            return Call(function, arguments, Sort.POINTWISE)
        return super().call(at, function, arguments)

    def is_vector_of(self, sort: Sort, operand: Expr) -> bool:
        return operand.sort in (sort, Sort.POINTWISE)
