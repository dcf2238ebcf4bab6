"""The lemmas that a claim cites after ``using``, with the values at which it applies them."""

from __future__ import annotations

from lark import Token

from sipspaces.language.advice import Adviser
from sipspaces.syntax.building import number
from sipspaces.syntax.domains import HILBERT, LP
from sipspaces.syntax.operations import FUNCTIONS
from sipspaces.syntax.parser import Node, own_tokens, subtrees
from sipspaces.syntax.tree import Apply, Bind, Citation, Expr
from sipspaces.syntax.typecheck import TypedBuilder, parameters_of
from sipspaces.syntax.types import Type


class CitationBuilder(Adviser):
    """Builds values from the names of a claim, under its own rules of types and one more.

    A vector of ``lp`` or ``hilbert`` is also a function, so ``abs(x)^p*y`` is pointwise there.
    That is not so beside random variables, whose points are others.
    """

    def __init__(self, claim: Adviser) -> None:
        super().__init__(claim.source)
        self.names, self.functions = claim.names, claim.functions
        self.families, self.scalars = claim.families, claim.scalars
        self.space, self.not_smooth = claim.space, claim.not_smooth
        self.has_probability, self.classes = claim.has_probability, claim.classes
        self._has_points = self.domain in (LP, HILBERT) and not claim.has_probability

    def citation(self, node: Node) -> Citation:
        values: dict[str, Expr] = {}
        for assignment in subtrees(node):
            name = own_tokens(assignment)[0]
            if name in values:
                raise self.error(name, f"{name} is given two values")
            outside, self.names = self.names, dict(self.names)
            indices = []
            for token in parameters_of(assignment):
                self.names[str(token)] = index = TypedBuilder.index(self, token)
                indices.append(index.name)
            value, self.names = self.expression(subtrees(assignment)[0]), outside
            values[str(name)] = (
                Bind("family", tuple(indices), value, value.type) if indices else value
            )
        return Citation(str(own_tokens(node)[0]), tuple(values.items()))

    def operation_type(self, at: Token, op: str, types: list[Type]) -> Type:
        left, right = types[0], types[-1]
        if left.is_operator or right.is_operator:
            return super().operation_type(at, op, types)
        if op in ("+", "-", "neg"):
            linear = left.is_vector and right.is_vector
        else:
            linear = (op != "^" and right is Type.SCALAR) or (op == "*" and left is Type.SCALAR)
        if self._has_points and not linear and (left.is_vector or right.is_vector):
            return Type.POINTWISE
        return super().operation_type(at, op, types)

    def call(self, at: Token, op: str, arguments: tuple[Expr, ...]) -> Expr:
        has_operator = any(argument.type.is_operator for argument in arguments)
        if self._has_points and op not in self.functions and not has_operator:
            self.check_form(at, op, arguments)
            if FUNCTIONS[op].needs in ("integral", "measure"):
                return Apply(op, arguments)
            if FUNCTIONS[op].takes == "numbers" and any(u.type.is_vector for u in arguments):
                return Apply(op, arguments, Type.POINTWISE)
            if FUNCTIONS[op].takes == "vectors" and any(u.type.is_pointwise for u in arguments):
                # A function is checked as a zero would be, which is a vector of either kind.
                stand_ins = tuple(number(0) if u.type.is_pointwise else u for u in arguments)
                return Apply(op, arguments, super().call(at, op, stand_ins).type)
        return super().call(at, op, arguments)
