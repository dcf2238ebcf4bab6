"""Builds typed expressions: gives each node its sort, and refuses what has no meaning."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from lark import Token

from sipspaces.language import limits
from sipspaces.language.errors import InputError, Source, suggestion
from sipspaces.language.estimates import decimal_order
from sipspaces.language.hints import DECIMAL_FORM, absent_function
from sipspaces.language.syntax import Node, own_tokens, subtrees
from sipspaces.language.terms import TermBuilder, relation_of
from sipspaces.language.text import TextPrinter
from sipspaces.language.tree import (
    Call,
    Expr,
    Formula,
    Number,
    Operation,
    Operator,
    Sort,
    Space,
    children,
)

VECTOR_SPACES = ("lp", "hilbert", "smooth", "normed", "concrete")
_PROBABILITY_SPACES = ("random", "gaussian")
VECTORS = (Sort.VECTOR, Sort.DUAL)

# How each function is written. A form that ends in dots takes any number of arguments.
ELEMENTARY = {
    **{f: f"{f}(a)" for f in ("abs", "sign", "sqrt", "exp", "log", "asin", "erf", "Gamma")},
    "min": "min(a, b, ...)",
    "max": "max(a, b, ...)",
    "spow": "spow(a, b)",
}
_OF_VECTORS = {
    "norm": "norm(x)",
    "dual": "dual(x)",
    **{f: f"{f}(x, y)" for f in ("sip", "sip_plus", "sip_minus")},
}
_INTEGRALS = {
    "integral": "integral(f)",
    "moment": "moment(f, g, ...)",
    "E": "E(X)",
    "Var": "Var(X)",
    "Cov": "Cov(X, Y)",
}
_FORMS = ELEMENTARY | _OF_VECTORS | _INTEGRALS
_DOMAINS: dict[str, Collection[str]] = {
    **dict.fromkeys(("norm", "sip_plus", "sip_minus"), VECTOR_SPACES),
    **dict.fromkeys(("E", "Var", "Cov", "P"), _PROBABILITY_SPACES),
    "sip": ("lp", "hilbert", "smooth", "concrete"),
    "dual": ("lp", "hilbert", "concrete"),
    "integral": ("functions",),
    "moment": ("functions", *_PROBABILITY_SPACES),
}
_ONE_SIDED = "Use sip_plus or sip_minus, which exist in every space"
_INSTEAD = {
    ("sip", "normed"): f"{_ONE_SIDED}, or the domain smooth.",
    ("E", "functions"): "Write integral(...), or use the domain random.",
    **{("integral", kind): "Write E(...)." for kind in _PROBABILITY_SPACES},
    **{("norm", kind): "Write E(abs(X)^p)^(1/p)." for kind in _PROBABILITY_SPACES},
    ("norm", "functions"): "Write integral(abs(f)^p)^(1/p), or use the domain lp(p).",
}
_SYNONYMS = {
    "ln": "log",
    "sgn": "sign",
    "arcsin": "asin",
    "inner": "sip",
    "dot": "sip",
    "mean": "E",
    "M": "moment",
}


class TypedBuilder(TermBuilder):
    """Builds the expressions of one statement, given the names bound so far and its space."""

    def __init__(self, source: Source) -> None:
        super().__init__(source, limits.CLAIM)
        self.space: Space | None = None
        self.not_smooth: str | None = None
        """Why the p of ``lp(p)`` does not stay inside (1, inf), if it does not."""
        self.likely_domain = "R"
        """Where to suggest binding a name that is met unbound."""
        self._extents: dict[int, tuple[Expr | Formula, int, int]] = {}

    def expression(self, node: Node) -> Expr:
        self._require_bound_elements(node)
        result = super().expression(node)
        self._check_extent(node, result)
        return result

    def variable(self, name: Token) -> Expr:
        if name not in self.names:
            raise self._unbound(name, self.likely_domain)
        return self.names[name]

    def _require_bound_elements(self, node: Node) -> None:
        """An unbound name that is a whole argument of ``norm``, ``E`` or the like is no scalar."""
        if node.data not in ("call", "bars", "angles"):
            return
        function = own_tokens(node)[0] if node.data == "call" else "sip"
        for argument in subtrees(node) if function in _DOMAINS else ():
            if argument.data == "name" and (name := own_tokens(argument)[0]) not in self.names:
                usual = next(kind for kind in _DOMAINS[function] if kind != "lp")
                raise self._unbound(name, TextPrinter().space(self.space) if self.space else usual)

    def _unbound(self, name: Token, domain: str) -> InputError:
        if name in _FORMS:
            return self.error(name, f"{name} is a function", f"Write {_FORMS[name]}.")
        if name == "e":
            remedy = "Write exp(1) for Euler's number."
        elif all(letter in self.names for letter in name):
            remedy = f"Write every product with *, as in {'*'.join(name)}."
        else:
            binding = f"Bind it before its first use, as in  forall {name} in {domain}: ..."
            remedy = suggestion(name, self.names) or binding
        return self.error(name, f"the name {name} is not bound", remedy)

    def operation(self, at: Token, operator: Operator, left: Expr, right: Expr) -> Expr:
        if left.sort in VECTORS or right.sort in VECTORS:
            sort = self.vector_sort(at, operator, left.sort, right.sort)
        else:
            sort = _joint_sort((left, right))
        result = Operation(operator, left, right, sort)
        self._check_extent(at, result)
        if operator == "^" and decimal_order(left, right) > limits.MAGNITUDE:
            raise self.error(at, f"this power is out of range: the limit is 10^±{limits.MAGNITUDE}")
        return result

    def vector_sort(self, at: Token, operator: Operator, left: Sort, right: Sort) -> Sort:
        if operator in "+-":
            if left is not right:
                raise self.error(at, f"a {left.value} and a {right.value} cannot be added")
        elif operator == "^":
            raise self.error(at, "a vector has no powers", "Write norm(x)^2 for a squared length.")
        elif operator == "/" and right in VECTORS:
            raise self.error(at, "nothing can be divided by a vector", "Divide by norm(x).")
        elif left in VECTORS and right in VECTORS:
            raise self.error(at, "two vectors cannot be multiplied", "Write sip(x, y).")
        return left if left in VECTORS else right

    def call(self, at: Token, function: str, arguments: tuple[Expr, ...]) -> Expr:
        self.check_form(at, function, arguments)
        if function in ELEMENTARY:
            if any(argument.sort in VECTORS for argument in arguments):
                cause = f"{function} takes numbers, not vectors"
                raise self.error(at, cause, "The length of a vector is norm(x).")
            return Call(function, arguments, _joint_sort(arguments))
        self._check_domain(at, function)
        if function in _INTEGRALS:
            return Call(function, arguments)
        if function in ("sip", "dual") and self.not_smooth:
            cause = f"{function} needs 1 < p < inf, but {self.not_smooth}"
            raise self.error(at, cause, f"{_ONE_SIDED}, or keep p inside (1, inf).")
        vectors = self._vectors(at, function, arguments)
        if function == "dual":
            return Call(function, vectors, VECTORS[vectors[0].sort is Sort.VECTOR])
        return Call(function, vectors)

    def probability(self, at: Token, event: Formula) -> Expr:
        self._check_domain(at, "P")
        return super().probability(at, event)

    def comparison(self, relations: list[Token], operands: tuple[Expr, ...]) -> Formula:
        if any(operand.sort in VECTORS for operand in operands):
            for token in relations:
                if relation_of(token) not in ("=", "!="):
                    remedy = "Compare them with = or !=, or compare their norms."
                    raise self.error(token, "vectors have no order", remedy)
            operands = self._vectors(relations[0], "this comparison", operands)
        return super().comparison(relations, operands)

    def _vectors(self, at: Token, user: str, operands: tuple[Expr, ...]) -> tuple[Expr, ...]:
        """The operands as vectors of one space, a bare 0 being its zero vector."""
        sort = next((o.sort for o in operands if o.sort in VECTORS), Sort.VECTOR)
        vectors = tuple(
            replace(o, sort=sort) if isinstance(o, Number) and o.value == 0 else o for o in operands
        )
        if any(vector.sort is Sort.SCALAR for vector in vectors):
            remedy = "The length of a vector is norm(x), and the size of a scalar is abs(a)."
            raise self.error(at, f"{user} has a scalar where it needs a vector", remedy)
        if not all(self.is_vector_of(sort, vector) for vector in vectors):
            remedy = "The value of dual(x) at y is sip(x, y)."
            raise self.error(at, f"{user} mixes a vector with a dual vector", remedy)
        return vectors

    def is_vector_of(self, sort: Sort, operand: Expr) -> bool:
        return operand.sort is sort

    def check_form(self, at: Token, function: str, arguments: tuple[Expr, ...]) -> None:
        if function not in _FORMS:
            if function in self.names:
                remedy = f"Write every product with *, as in {function}*(...)."
                raise self.error(at, f"{function} is not a function", remedy)
            meant = _SYNONYMS.get(function, function)
            near = absent_function(meant) or suggestion(meant, _FORMS)
            listing = f"The functions are {', '.join(_FORMS)} and P."
            raise self.error(at, f"there is no function {function}", near or listing)
        form = _FORMS[function]
        arity = form.count(",") + 1
        if "..." not in form and len(arguments) != arity:
            decimal = len(arguments) > arity and all(isinstance(a, Number) for a in arguments[-2:])
            cause = f"{function} takes {arity} argument{'s' * (arity > 1)}, not {len(arguments)}"
            kind = self.space.kind if self.space else ""
            remedy = _INSTEAD.get((function, kind), f"Write {form}.")
            raise self.error(at, cause, DECIMAL_FORM if decimal else remedy)

    def _check_domain(self, at: Token, function: str) -> None:
        kind = self.space.kind if self.space else ""
        if kind not in _DOMAINS[function]:
            place = f"in {kind}" if kind else "among scalars alone"
            place = "in a normed space" if kind == "concrete" else place
            homes = (home for home in _DOMAINS[function] if home != "concrete")
            usual = f"It belongs to {', '.join(homes)}."
            remedy = _INSTEAD.get((function, kind), usual)
            raise self.error(at, f"{function} has no meaning {place}", remedy)

    def _check_extent(self, at: Node | Token, expression: Expr) -> None:
        depth, size = self._extent(expression)
        if depth > limits.DEPTH:
            cause = f"this expression is too deep: the limit is {limits.DEPTH} levels"
            raise self.error(at, cause, "Each term of a sum is a level: group them in brackets.")
        if size > limits.NODES:
            cause = f"this expression is too large once written out: the limit is {limits.NODES}"
            raise self.error(at, cause + " parts")

    def _extent(self, node: Expr | Formula) -> tuple[int, int]:
        """Depth and size with ``let`` names expanded, found without expanding them."""
        if id(node) not in self._extents:
            below = [self._extent(child) for child in children(node)]
            depth = 1 + max((d for d, _ in below), default=0)
            # Keeping the node alive keeps its id from being reused.
            self._extents[id(node)] = (node, depth, 1 + sum(size for _, size in below))
        return self._extents[id(node)][1:]


def _joint_sort(operands: tuple[Expr, ...]) -> Sort:
    pointwise = any(operand.sort is Sort.POINTWISE for operand in operands)
    return Sort.POINTWISE if pointwise else Sort.SCALAR
