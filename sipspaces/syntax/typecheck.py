"""Builds typed expressions: gives each node its type, and refuses what has no meaning."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import chain, count

from lark import Token

from sipspaces.syntax import limits
from sipspaces.syntax.domains import LP, RANDOM, REALS, Domain
from sipspaces.syntax.errors import InputError, Source
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.operations import FUNCTIONS
from sipspaces.syntax.parser import Node, own_tokens, subtrees
from sipspaces.syntax.terms import TermBuilder, relation_of
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Comparison,
    Expr,
    Formula,
    Indicator,
    Interval,
    Named,
    Number,
    Predicate,
    Quantifier,
    Space,
    Variable,
    children,
    walk,
)
from sipspaces.syntax.types import Type


class TypedBuilder(TermBuilder):
    """Builds the expressions of one statement, given the names bound so far and its space."""

    def __init__(self, source: Source) -> None:
        super().__init__(source, limits.CLAIM)
        self.is_family = self._indices
        self.space: Space | None = None
        self.has_probability = False
        self.own: re.Pattern[str] | None = None
        """The variables of the particular space that is being read, such as x1 and x2."""
        self.functions: dict[str, tuple[Node, dict[str, Expr]]] = {}
        """The text of each ``let h(a) = ...``, and the names that were bound before it."""
        self._arguments: dict[str, Expr] = {}
        self._in_use = frozenset[str]()  # An index that another hides may still be in a condition.
        self._extents: dict[int, tuple[Expr | Formula, int, int]] = {}

    @property
    def domain(self) -> Domain:
        return self.space.domain if self.space else REALS

    def remedy(self, fault: str, word: str) -> str | None:
        """What to write instead of the word. Messages for people override this."""
        return None

    def expression(self, node: Node) -> Expr:
        result = super().expression(node)
        self._check_extent(node, result)
        return result

    def variable(self, name: Token) -> Expr:
        if self.own and self.own.fullmatch(name) and name not in self._arguments:
            return Variable(str(name))
        if name not in self.names and name not in FUNCTIONS:
            raise self.error(name, f"the name {name} is not bound", self.remedy("name", name))
        if name not in self.names or self.own_function(name):
            raise self.error(name, f"{name} is a function", f"Write {self._form(name)}.")
        if self._indices(name):
            raise self.error(name, f"{name} is a family", f"Write a member, as in {name}[i].")
        return self.names[name]

    def _indices(self, name: str) -> int:
        """How many indices the name takes."""
        match self.names.get(name):
            case Named(_, Bind("family", indices)):
                return len(indices)
            case Variable(own):
                return len(self.families.get(own, ()))
        return 0

    def member(self, name: Token, indices: list[Node]) -> Expr:
        if (wanted := self._indices(name)) != len(indices):
            cause = f"{name} has {wanted} {'index' if wanted == 1 else 'indices'}"
            cause = cause if wanted else f"{name} is not a family"
            raise self.error(name, cause, None if wanted else self.remedy("family", name))
        family, values = self.names[name], tuple(self.whole(u, "an index") for u in indices)
        if isinstance(family, Named):
            return Named(str(name), self._body_at(name, values), values, is_member=True)
        return Apply("[]", (family, *values), family.type)

    def whole(self, node: Node, role: str) -> Expr:
        value = self.expression(node)
        if not is_whole(value):
            remedy = "Use whole numbers, names bound as in  n in 1..inf,  and + - * ^."
            raise self.error(node, f"{role} must be a whole number", remedy)
        return value

    def index(self, name: Token) -> Variable:
        """An index gets another name if its own is in use, so that it captures nothing."""
        taken = self._in_use = self._in_use.union(self.names, *map(names_in, self.names.values()))
        others = chain("jklmi", (f"{name}{k}" for k in count(1)))
        return Variable(
            next(n for n in chain([str(name)], others) if n not in taken), is_whole=True
        )

    def range(self, node: Node) -> Interval:
        low, high = (self.whole(end, "an end of a range") for end in subtrees(node))
        return Interval(low, high, True, True, is_whole=True)

    def filter(self, node: Node) -> Formula:
        condition = self.formula(node)
        sides = (
            u for part in walk(condition) if isinstance(part, Comparison) for u in part.operands
        )
        if not all(map(is_whole, sides)) or Predicate in map(type, walk(condition)):
            raise self.error(node, "the condition after 'if' may compare whole numbers only")
        return condition

    def generated(self, node: Node) -> Bind | Quantifier:
        outside = self._in_use
        result, self._in_use = super().generated(node), outside
        if isinstance(result, Bind) and result.type.is_vector and result.op not in ("sum", "list"):
            cause = f"{result.op} takes numbers, not vectors"
            raise self.error(node, cause, "The length of a vector is norm(x).")
        return result

    def parameter(self, node: Node, is_end: bool = False) -> Expr:
        """An end of an interval or a number in a space, which depends on earlier scalars only."""
        if node.data in ("list", "construction", "option"):
            raise self.error(node, "expected a number here")
        value = self.expression(node)
        if any(isinstance(u, Expr) and u.type is not Type.SCALAR for u in walk(value)):
            remedy = "State the condition as a hypothesis, before =>."
            raise self.error(node, "a domain may depend on earlier scalars only", remedy)
        is_indexed = names_in(value) & self.families.keys() or Bind in map(type, walk(value))
        if Indicator in map(type, walk(value)):
            raise self.error(node, "a domain may not hold an indicator", "Use min, max or sign.")
        if is_indexed and is_end:
            remedy = "State the condition as a hypothesis, before =>."
            raise self.error(node, "a domain may not depend on a family or a sum", remedy)
        rows = (FUNCTIONS.get(u.op) for u in walk(value) if isinstance(u, Apply) and not is_end)
        if is_indexed or any(row and isinstance(row.body, Bind) for row in rows):
            cause = "a space and its numbers may not hold a family, a sum or a binomial"
            raise self.error(node, cause, "Write the terms out.")
        return value

    def count(self, node: Node) -> Number:
        match self.parameter(node):
            case Number(value) if value.denominator == 1 and 1 <= value <= limits.DIMENSION:
                return Number(value)
        cause = f"expected a whole number from 1 to {limits.DIMENSION}"
        remedy = "Write lp(p, dim=2), lp(p, dim=n) after n in 1..inf, or lp(p) for every dimension."
        raise self.error(node, cause, remedy)

    def operation(self, at: Token, op: str, *operands: Expr) -> Expr:
        result = Apply(op, operands, self.operation_type(at, op, [u.type for u in operands]))
        self._check_extent(at, result)
        return result

    def operation_type(self, at: Token, op: str, types: list[Type]) -> Type:
        left, right = types[0], types[-1]
        if op != "neg" and (left.is_vector or right.is_vector):
            if op in "+-" and left.shape != right.shape:
                raise self.error(at, f"{left.indefinite} and {right.indefinite} cannot be added")
            if op == "^":
                remedy = "Write norm(x)^2 for a squared length."
                raise self.error(at, "a vector has no powers", remedy)
            if op == "/" and right.is_vector:
                raise self.error(at, "nothing can be divided by a vector", "Divide by norm(x).")
            if op == "*" and left.is_vector and right.is_vector:
                raise self.error(at, "two vectors cannot be multiplied", "Write sip(x, y).")
        return Type.joint(types)

    def call(self, at: Token, op: str, arguments: tuple[Expr, ...]) -> Expr:
        self.check_form(at, op, arguments)
        if self.own_function(op):
            return Named(op, self._body_at(op, arguments), arguments)
        row = FUNCTIONS[op]
        if row.takes == "wholes" and not all(map(is_whole, arguments)):
            raise self.error(at, f"{op} takes whole numbers", "For other numbers, use Gamma.")
        if row.needs is None:
            if any(argument.type.is_vector for argument in arguments):
                cause = f"{op} takes numbers, not vectors"
                raise self.error(at, cause, "The length of a vector is norm(x).")
            return Apply(op, arguments, Type.joint(argument.type for argument in arguments))
        self.require(at, op, row.needs)
        joint = Type.joint(argument.type for argument in arguments)
        if row.takes == "integrands":
            if joint.is_vector and op != "E":
                remedy = "The variance of a random vector is E(norm(X - E(X))^2)."
                raise self.error(at, f"{op} takes numbers, not vectors", remedy)
            if op == "cumulant":
                return self._cumulant(at, arguments)
            return Apply(op, arguments, joint.varying(False))
        shape = Type.SCALAR if op != "dual" else Type.VECTOR if joint.is_dual else Type.DUAL
        return Apply(op, self._vectors(at, op, arguments), shape.varying(joint.is_pointwise))

    def _cumulant(self, at: Token, arguments: tuple[Expr, ...]) -> Expr:
        # Imported late, so that the proof of another claim trusts less code.
        from sipspaces.syntax.cumulants import cumulant

        try:
            return cumulant(arguments)
        except InputError as error:
            raise self.error(at, str(error)) from None

    def _body_at(self, name: str, arguments: tuple[Expr, ...]) -> Expr:
        """The body of a function is read anew at each use, as its arguments may have any type."""
        (text, earlier), outside = self.functions[name], (self.names, self._arguments)
        self._arguments = dict(zip(map(str, parameters_of(text)), arguments, strict=True))
        self.names = earlier | self._arguments
        body = self.expression(subtrees(text)[0])
        self.names, self._arguments = outside
        return body

    def probability(self, at: Token, event: Formula) -> Expr:
        self.require(at, "P", "probability")
        return super().probability(at, self._event(at, event))

    def indicator(self, at: Token, event: Formula) -> Expr:
        return Indicator(self._event(at, event), Type.SCALAR.varying(_is_pointwise(event)))

    def _event(self, at: Token, event: Formula) -> Formula:
        if Predicate in map(type, walk(event)):
            remedy = "State it as a hypothesis or a conclusion."
            raise self.error(at, "what is said of a joint law is not an event", remedy)
        return event

    def variables(self, node: Node) -> tuple[Expr, ...]:
        found = super().variables(node)
        for part, variable in zip(subtrees(node), found, strict=True):
            if not variable.type.is_pointwise:
                raise self.error(part, "expected a random variable or a random vector here")
        return found

    def predicate(self, at: Token, arguments: tuple[Expr, ...]) -> Formula:
        self.require(at, str(at), "probability")
        if at != "independent" and len({argument.type for argument in arguments}) > 1:
            raise self.error(at, "a random variable and a random vector cannot have one law")
        return super().predicate(at, arguments)

    def require_order(self, at: Token, kind: Type) -> None:
        remedy = "Compare them with = or !=, or compare their norms."
        raise self.error(at, "vectors have no order", remedy)

    def comparison(self, relations: list[Token], operands: tuple[Expr, ...]) -> Formula:
        if any(operand.type.is_vector for operand in operands):
            for token in relations:
                if relation_of(token) not in ("=", "!="):
                    self.require_order(token, Type.joint(u.type for u in operands))
            operands = self._vectors(relations[0], "this comparison", operands)
        return super().comparison(relations, operands)

    def _vectors(self, at: Token, user: str, operands: tuple[Expr, ...]) -> tuple[Expr, ...]:
        """The operands as vectors of one space, a bare 0 being its zero vector."""
        kind = next((u.type for u in operands if u.type.is_vector), Type.VECTOR).varying(False)
        vectors = tuple(
            replace(u, type=kind) if isinstance(u, Number) and u.value == 0 else u for u in operands
        )
        if not all(vector.type.is_vector for vector in vectors):
            remedy = "The length of a vector is norm(x), and the size of a scalar is abs(a)."
            raise self.error(at, f"{user} has a scalar where it needs a vector", remedy)
        if others := [u.type.varying(False) for u in vectors if u.type.shape != kind.shape]:
            first, last = sorted([kind, *others[:1]], key=list(Type).index)
            remedy = "The value of dual(x) at y is sip(x, y)." if last.is_dual else "Write A(x)."
            raise self.error(at, f"{user} mixes {first.indefinite} with {last.indefinite}", remedy)
        return vectors

    def _form(self, name: str) -> str:
        own = self.own_function(name)
        return f"{name}({', '.join(own.names)})" if own else FUNCTIONS[name].form

    def check_form(self, at: Token, op: str, arguments: tuple[Expr, ...]) -> None:
        if at != op and self.own_function(op):
            raise self.error(at, f"{at} has two readings, as the claim defines its own {op}")
        if op not in FUNCTIONS and not self.own_function(op):
            cause = f"{op} is not a function" if op in self.names else f"there is no function {op}"
            raise self.error(at, cause, self.remedy("function", op))
        form = self._form(op)
        arity = form.count(",") + 1
        if "..." not in form and len(arguments) != arity:
            cause = f"{op} takes {arity} argument{'s' * (arity > 1)}, not {len(arguments)}"
            decimal = len(arguments) > arity and all(isinstance(a, Number) for a in arguments[-2:])
            remedy = self.remedy("decimal" if decimal else "arity", op)
            raise self.error(at, cause, remedy or f"Write {form}.")

    def require(self, at: Token, op: str, structure: str) -> None:
        """Refuse an operation that the claim's space does not have."""
        if self.has_probability and structure in RANDOM.offers:
            return
        if structure not in self.domain.offers:
            place = f"in {self.domain.name}" if self.space else "among scalars alone"
            raise self.error(at, f"{op} has no meaning {place}", self.remedy("place", op))
        if self.space and self.domain == LP and not self.space.exponent and structure != "norm":
            cause = f"{op} needs 1 < p < inf, but here p = inf"
            raise self.error(at, cause, self.remedy("kink", op))

    def _check_extent(self, at: Node | Token, expression: Expr) -> None:
        depth, size = self._extent(expression)
        if depth > limits.DEPTH:
            cause = f"this expression is too deep: the limit is {limits.DEPTH} levels"
            raise self.error(at, cause, "Each term of a sum is a level: group them in brackets.")
        # Arguments that a function does not use are in no tree, so all that is built counts too.
        if size > limits.NODES or len(self._extents) > 5 * limits.NODES:
            cause = f"this expression is too large once written out: the limit is {limits.NODES}"
            raise self.error(at, cause + " parts")

    def _extent(self, node: Expr | Formula) -> tuple[int, int]:
        """Depth and size with ``let`` names expanded, found without expanding them."""
        if id(node) not in self._extents:
            parts = (*children(node), *(node.arguments if isinstance(node, Named) else ()))
            below = [self._extent(part) for part in parts]
            depth = 1 + max((d for d, _ in below), default=0)
            # Keeping the node alive keeps its id from being reused.
            self._extents[id(node)] = (node, depth, 1 + sum(size for _, size in below))
        return self._extents[id(node)][1:]


def is_whole(node: Expr) -> bool:
    """Whether it is arithmetic on whole numbers. A power is one if its exponent is not negative."""
    match node:
        case Number(value, Type.SCALAR):
            return value.denominator == 1
        case Variable():
            return node.is_whole
        case Named(_, definition):
            return is_whole(definition)
        case Apply("dim"):
            return True
        case Apply("^", (_, Apply("neg"))):
            return False
        case Apply("+" | "-" | "*" | "^" | "neg" | "[]" | "abs" | "min" | "max", arguments):
            return all(map(is_whole, arguments))
    return isinstance(node, Apply) and node.op in FUNCTIONS and FUNCTIONS[node.op].takes == "wholes"


def _is_pointwise(event: Expr | Formula) -> bool:
    if isinstance(event, Expr):
        return event.type.is_pointwise
    return any(map(_is_pointwise, children(event)))


def parameters_of(definition: Node) -> list[Token]:
    """The names in the brackets of ``h(a, b) = ...`` or ``K[i, j] = ...``."""
    return [token for token in own_tokens(definition)[1:] if token.type == "NAME"]
