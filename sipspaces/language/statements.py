"""From a parse tree to a typed statement: binders, their domains, definitions and the body."""

from __future__ import annotations

from fractions import Fraction
from typing import cast, get_args

from lark import Token

from sipspaces.language import limits
from sipspaces.language.errors import Source, suggestion
from sipspaces.language.estimates import Point, clearly_below, estimate, sample_points
from sipspaces.language.sorts import VECTOR_SPACES, TypedBuilder
from sipspaces.language.syntax import Node, own_tokens, parts_named, subtrees
from sipspaces.language.tree import (
    Binder,
    Expr,
    Interval,
    Named,
    Number,
    Sort,
    Space,
    SpaceKind,
    Statement,
    Variable,
    walk,
)

_KINDS = get_args(SpaceKind)
_REALS = ("R", "ℝ")


class StatementBuilder(TypedBuilder):
    """Builds one statement, binding its names in the order in which they appear."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._scalars: dict[str, Interval] = {}

    def statement(self, node: Node) -> Statement:
        binders = tuple(
            self._binder(binder)
            for group in parts_named(node, "binders")
            for binder in subtrees(group)
        )
        lets, *sides = (part for part in subtrees(node) if part.data != "binders")
        definitions = tuple(map(self._definition, subtrees(lets)))
        *hypothesis, conclusion = map(self.formula, sides)
        equivalence = any(token.type == "IFF" for token in own_tokens(node))
        return Statement(
            binders, definitions, hypothesis[0] if hypothesis else None, conclusion, equivalence
        )

    def _bind(self, name: Token, meaning: Expr) -> None:
        if name in self.names:
            raise self.error(name, f"the name {name} is bound twice", "Choose another name.")
        self.names[str(name)] = meaning

    def _definition(self, node: Node) -> Named:
        name = own_tokens(node)[0]
        named = Named(str(name), self.expression(subtrees(node)[0]))
        self._bind(name, named)
        return named

    def _binder(self, node: Node) -> Binder:
        (written,) = subtrees(node)
        domain = self._interval(written) if written.data == "interval" else self._named(written)
        names = tuple(map(str, own_tokens(node)))
        if isinstance(domain, Interval):
            sort = Sort.SCALAR
            self._scalars.update(dict.fromkeys(names, domain))
        elif self.space not in (None, domain):
            remedy = "Bind all vectors, functions or random variables in the same domain."
            raise self.error(written, "a claim speaks of one space only", remedy)
        else:
            sort = Sort.VECTOR if domain.kind in VECTOR_SPACES else Sort.POINTWISE
            self.space = domain
        for name in own_tokens(node):
            self._bind(name, Variable(str(name), sort))
        return Binder(names, domain)

    def _parameter(self, node: Node) -> Expr:
        """An end of an interval or the p of lp(p), which depends on earlier scalars only."""
        value = self.expression(node)
        if any(getattr(part, "sort", Sort.SCALAR) is not Sort.SCALAR for part in walk(value)):
            remedy = "State the condition as a hypothesis, before =>."
            raise self.error(node, "a domain may depend on earlier scalars only", remedy)
        return value

    def _interval(self, node: Node) -> Interval:
        opening, low, high, closing = subtrees(node)
        low_closed, high_closed = opening.data == "square_open", closing.data == "square_close"
        interval = Interval(
            self._end(low, -1, low_closed), self._end(high, 1, high_closed), low_closed, high_closed
        )
        a, b = (estimate(end) if end else None for end in (interval.low, interval.high))
        if a is not None and b is not None:
            no_point = a == b and isinstance(a, Fraction) and not (low_closed and high_closed)
            if no_point or clearly_below(b, a):
                raise self.error(low, "this interval is empty", "The lower end comes first.")
        return interval

    def _end(self, node: Node, side: int, closed: bool) -> Expr | None:
        sign = _sign_of_infinity(node)
        if sign == 0:
            return self._parameter(node)
        if sign != side:
            raise self.error(node, "this interval is empty", "Write (-inf, b) or (a, inf).")
        if closed:
            remedy = "Write [1, inf) or (-inf, 0]. For p = inf, make a second claim in lp(inf)."
            raise self.error(node, "inf is not a real number, so its end is open", remedy)
        return None

    def _named(self, node: Node) -> Interval | Space:
        name, arguments = own_tokens(node)[0], subtrees(node)
        if name not in (*_KINDS, *_REALS):
            listing = f"The domains are R, intervals, {', '.join(_KINDS)}."
            raise self.error(
                name, f"there is no domain {name}", suggestion(name, _KINDS) or listing
            )
        if name == "lp":
            if not arguments:
                raise self.error(name, "lp needs its exponent", "Write lp(3) or lp(p, dim=2).")
            dimension = self._dimension(arguments[1]) if len(arguments) > 1 else None
            return Space("lp", self._exponent(arguments[0]), dimension)
        if arguments:
            raise self.error(arguments[0], f"{name} takes no arguments")
        return Interval() if name in _REALS else Space(cast(SpaceKind, str(name)))

    def _dimension(self, node: Node) -> int:
        match own_tokens(node)[0], self.expression(subtrees(node)[0]):
            case "dim", Number(value) if value.denominator == 1 and 1 <= value <= limits.DIMENSION:
                return value.numerator
        cause = f"expected dim=n, with a whole number n from 1 to {limits.DIMENSION}"
        raise self.error(node, cause, "Write lp(p, dim=2), or lp(p) for every dimension.")

    def _exponent(self, node: Node) -> Expr | None:
        if _sign_of_infinity(node) > 0:
            self.not_smooth = "here p = inf"
            return None
        self.likely_domain = "(1, inf)"
        exponent = self._parameter(node)
        self.likely_domain = "R"
        for point in sample_points(exponent, self._scalars):
            p = estimate(exponent, point)
            if p is not None and clearly_below(p, Fraction(1)):
                cause = f"the exponent of lp must be at least 1, but it is less{_at(point)}"
                raise self.error(
                    node, cause, "Write, for example, forall p in [1, inf); x in lp(p)."
                )
            if p == 1 and isinstance(p, Fraction):
                self.not_smooth = self.not_smooth or f"the exponent is 1{_at(point)}"
        return exponent


def _sign_of_infinity(node: Node) -> int:
    """1 for inf, -1 for -inf, and 0 for anything else."""
    if node.data == "signed" and subtrees(node)[0].data == "infinity":
        return -1 if own_tokens(node)[0].type == "MINUS" else 1
    return int(node.data == "infinity")


def _at(point: Point) -> str:
    """The point in words, left out when its values are too long to help."""
    short = all(-(10**6) < v < 10**6 and Fraction(v).denominator < 10**6 for v in point.values())
    if not short:
        return " for some values in range"
    return " at " + ", ".join(f"{name} = {value}" for name, value in point.items()) if point else ""
