"""The types of functionals, operators and q-norms, and of hypotheses about all vectors."""

from __future__ import annotations

from dataclasses import replace

from lark import Token

from sipspaces.syntax.building import number
from sipspaces.syntax.domains import HILBERT
from sipspaces.syntax.errors import Source
from sipspaces.syntax.operations import FUNCTIONS
from sipspaces.syntax.parser import Node, own_tokens
from sipspaces.syntax.terms import NO_MAP
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Comparison,
    Expr,
    Formula,
    Named,
    Number,
    Quantifier,
    Universal,
    walk,
)
from sipspaces.syntax.typecheck import TypedBuilder, is_whole
from sipspaces.syntax.types import Type


class MapBuilder(TypedBuilder):
    """Adds the forms that act on a space as a whole to those of `TypedBuilder`."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.in_hypothesis = False

    def variable(self, name: Token) -> Expr:
        if name == "Id" and name not in self.names and self.domain.member.is_vector:
            self._require_general(name, "Id")
            return Apply("Id", (), Type.OPERATOR)
        return super().variable(name)

    def is_map(self, name: str) -> bool:
        is_identity = name == "Id" and name not in self.names and self.domain.member.is_vector
        return is_identity or super().is_map(name)

    def applied(self, at: Token, function: Expr, argument: Expr) -> Expr:
        if not function.type.is_map:
            raise self.error(at, *NO_MAP)
        self._require_general(at, "applying a map")
        (argument,) = self._vectors(at, "this map", (argument,))
        if argument.type.is_map:
            cause = f"a map is applied to a vector, not to {argument.type.indefinite}"
            raise self.error(at, cause, "The product of two maps is A*B.")
        value = Type.VECTOR if function.type.is_operator else Type.SCALAR
        return Apply("()", (function, argument), _varying(value, function, argument))

    def operation(self, at: Token, op: str, *operands: Expr) -> Expr:
        left, right = operands[0], operands[-1]
        if op == "*" and left.type.is_map and right.type.is_operator:
            op = "@"
        elif op == "*" and left.type.is_operator and right.type.shape == Type.VECTOR.shape:
            return self.applied(at, left, right)
        elif op == "^" and left.type.is_operator:
            if not is_whole(right):
                raise self.error(at, "an operator has only whole powers")
            op = "@^"
        return super().operation(at, op, *operands)

    def operation_type(self, at: Token, op: str, types: list[Type]) -> Type:
        if op in ("@", "@^"):
            return Type.joint(types)
        if op in ("+", "-") and {t.shape for t in types} == {"operator", "scalar"}:
            remedy = "Write a multiple of the identity, as in A + c*Id."
            raise self.error(at, "an operator and a number cannot be added", remedy)
        if op == "/" and types[1].is_operator:
            raise self.error(at, "nothing can be divided by an operator", "Write A*inv(B).")
        return super().operation_type(at, op, types)

    def call(self, at: Token, op: str, arguments: tuple[Expr, ...]) -> Expr:
        row = None if self.own_function(op) else FUNCTIONS.get(op)
        if row and row.takes == "vectors" and op != "norm":
            self._require_support(at, op, Type.joint(u.type for u in arguments))
        if not row or row.takes != "maps":
            return super().call(at, op, arguments)
        self.check_form(at, op, arguments)
        self.require(at, op, str(row.needs))
        self._require_general(at, op)
        wanted = Type.VECTOR if op == "outer" else Type.OPERATOR
        arguments = tuple(replace(u, type=wanted) if u == number(0) else u for u in arguments)
        if any(u.type.shape != wanted.shape for u in arguments):
            raise self.error(at, f"{op} takes {wanted.noun}s", f"Write {row.form}.")
        value = Type.SCALAR if op in ("trace", "det") else Type.OPERATOR
        return Apply(op, arguments, _varying(value, *arguments))

    def _require_support(self, at: Token, op: str, kind: Type) -> None:
        """Only the dual of an L^p with 1 < p < inf is known to be smooth."""
        if kind.is_operator:
            remedy = "Apply it first, as in sip(A(x), y)."
            raise self.error(at, f"{op} takes vectors, not operators", remedy)
        if kind.is_dual and self.domain.is_any_norm:
            remedy = "Use lp(p) or hilbert. The value of a functional u at x is u(x)."
            raise self.error(at, f"{op} takes no functionals in {self.domain.name}", remedy)
        if kind.is_dual and FUNCTIONS[op].needs == "norm" and self.has_functionals:
            raise self.error(at, f"{op} takes no functionals", "Write sip, for 1 < p < inf.")

    @property
    def has_functionals(self) -> bool:
        return any(not isinstance(u, Named) and u.type.is_dual for u in self.names.values())

    def dimension(self, at: Token, space: Node) -> Expr:
        if space.data != "name" or own_tokens(space) != [HILBERT.name] or self.domain != HILBERT:
            remedy = "Write dim(hilbert) in a claim about hilbert, or bind n in lp(p, dim=n)."
            raise self.error(at, "only the claim's Hilbert space has a dim", remedy)
        return Apply("dim")

    def q_norm(self, at: Token, f: Expr, q: Expr | None) -> Expr:
        """That of a function is short for integral(abs(f)^q)^(1/q)."""
        space, offers = self.space, self.domain.offers
        if q and q.type is not Type.SCALAR:
            raise self.error(at, "the q of norm(f, q) must be a scalar")
        if isinstance(q, Number) and q.value < 1:
            raise self.error(at, "the q of norm(f, q) must be at least 1")
        if f.type.shape == Type.VECTOR.shape:
            if not space or space.construction or not (space.dimension or space.size):
                remedy = "Write norm(x), or bind x in lp(p, dim=n)."
                raise self.error(at, "only a vector of lp(p, dim=n) has other norms", remedy)
            kind = _varying(Type.SCALAR, f)
            return Apply("norm_q", (f, q), kind) if q else Apply("norm_inf", (f,), kind)
        if f.type.is_vector or not (self.has_probability or "integral" in offers):
            remedy = "It is for functions, random variables, and vectors of lp(p, dim=n)."
            raise self.error(at, f"{f.type.indefinite} has no q-norm here", remedy)
        if q is None:
            return Apply("norm_inf", (f,))
        size = Apply("^", (Apply("abs", (f,), f.type), q), f.type)
        mass = Apply("E" if self.has_probability else "integral", (size,))
        root = Apply("/", (number(1), Apply("exponent", (q,))))
        return Named("norm", Apply("^", (mass, root)), (f, q), is_built_in=True)

    def require_order(self, at: Token, kind: Type) -> None:
        if not kind.is_operator:
            super().require_order(at, kind)
        if self.domain != HILBERT:
            remedy = "Compare them with = or !=, or compare their norms."
            raise self.error(at, "operators are ordered only in hilbert", remedy)

    def comparison(self, relations: list[Token], operands: tuple[Expr, ...]) -> Formula:
        numbers = (u for u in operands if not u.type.is_vector and u != number(0))
        if any(u.type.is_operator for u in operands) and any(numbers):
            remedy = "Write a multiple of the identity, as in A <= c*Id."
            raise self.error(relations[0], "an operator is compared with a number", remedy)
        return super().comparison(relations, operands)

    def generated(self, node: Node) -> Bind | Quantifier:
        result = super().generated(node)
        if isinstance(result, Bind) and result.op == "list" and result.type.is_map:
            raise self.error(node, "expected a random variable or a random vector here")
        return result

    def universal(self, node: Node) -> Formula:
        if not self.in_hypothesis:
            cause = "all(...) over a space or an interval may stand only before =>"
            raise self.error(node, cause, "In a conclusion, bind the names after forall.")
        self._require_general(own_tokens(node)[0], "such an all(...)")
        outside = self._in_use
        result, self._in_use = super().universal(node), outside
        return result

    def _event(self, at: Token, event: Formula) -> Formula:
        if any(isinstance(u, Universal) or is_loewner(u) for u in walk(event)):
            remedy = "State it as a hypothesis."
            raise self.error(at, "what is said of all vectors or numbers is not an event", remedy)
        return super()._event(at, event)

    def _require_general(self, at: Token, what: str) -> None:
        if self.space and self.space.construction:
            remedy = "Use lp(p), lp(p, dim=n), hilbert, smooth or normed."
            raise self.error(at, f"{what} has no meaning in a particular space", remedy)


def is_loewner(node: Expr | Formula) -> bool:
    """Whether it compares operators by their order."""
    if not isinstance(node, Comparison) or not node.operands[0].type.is_operator:
        return False
    return not {"=", "!="}.issuperset(node.relations)


def _varying(kind: Type, *parts: Expr) -> Type:
    return kind.varying(any(part.type.is_pointwise for part in parts))
