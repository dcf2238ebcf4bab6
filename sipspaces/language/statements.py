"""From a parse tree to a typed statement: binders, their domains, definitions and the body."""

from __future__ import annotations

from fractions import Fraction
from typing import cast, get_args

from lark import Token

from sipspaces.language.constructions import COORDINATE, SIGNATURES, dimension, reserved
from sipspaces.language.descriptions import DescriptionBuilder, sign_of_infinity
from sipspaces.language.errors import Source, suggestion
from sipspaces.language.estimates import Point, clearly_below, estimate, sample_points
from sipspaces.language.sorts import VECTOR_SPACES
from sipspaces.language.syntax import Node, own_tokens, parts_named, subtrees
from sipspaces.language.tree import (
    Binder,
    Construction,
    Expr,
    Interval,
    Named,
    Sort,
    Space,
    SpaceKind,
    Statement,
    Variable,
)

_KINDS = tuple(kind for kind in get_args(SpaceKind) if kind != "concrete")
_REALS = ("R", "ℝ")


class StatementBuilder(DescriptionBuilder):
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

    def norm(self, node: Node) -> tuple[tuple[Binder, ...], Construction]:
        """A space or an expression in coordinates, with the ranges of some of its parameters."""
        self.free = True
        groups = (binder for group in parts_named(node, "binders") for binder in subtrees(group))
        binders = tuple(map(self._binder, groups))
        lets, body = subtrees(node)[-2:]
        for assignment in subtrees(lets):
            value = self.in_own_variables("norm", subtrees(assignment)[0])
            self._bind(own_tokens(assignment)[0], value)
        if self.space or any(map(COORDINATE.fullmatch, self._scalars)):
            remedy = "Write  forall p in (1, inf): (abs(x1)^p + abs(x2)^p)^(1/p)"
            raise self.error(node, "only the parameters of a norm are bound", remedy)
        if body.data == "construction":
            return binders, self.construction(body)
        if body.data == "name" and own_tokens(body)[0] in (*_KINDS, *SIGNATURES):
            name = str(own_tokens(body)[0])
            form = SIGNATURES[name][0] if name in SIGNATURES else "lp(2), lp(p) or gram([[2]])"
            raise self.error(body, f"{name} is not one particular norm", f"Write {form}.")
        norm = self.in_own_variables("norm", body)
        return binders, self.checked(body, Construction("normed", (norm,)))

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
        sign = sign_of_infinity(node)
        if sign == 0:
            return self.parameter(node)
        if sign != side:
            raise self.error(node, "this interval is empty", "Write (-inf, b) or (a, inf).")
        if closed:
            remedy = "Write [1, inf) or (-inf, 0]. For p = inf, make a second claim in lp(inf)."
            raise self.error(node, "inf is not a real number, so its end is open", remedy)
        return None

    def _named(self, node: Node) -> Interval | Space:
        if not own_tokens(node):
            return self._constructed(subtrees(node)[0])
        name, arguments = own_tokens(node)[0], subtrees(node)
        if name == "lp":
            raise self.error(name, "lp needs its exponent", "Write lp(3) or lp(p, dim=2).")
        if name not in (*_KINDS, *_REALS):
            if name in SIGNATURES:
                raise self.error(name, f"{name} needs its parts", f"Write {SIGNATURES[name][0]}.")
            known = dict.fromkeys([*_KINDS, *SIGNATURES])
            listing = f"The domains are R, intervals, {', '.join(known)}."
            raise self.error(name, f"there is no domain {name}", suggestion(name, known) or listing)
        if arguments:
            raise self.error(arguments[0], f"{name} takes no arguments")
        return Interval() if name in _REALS else Space(cast(SpaceKind, str(name)))

    def _constructed(self, node: Node) -> Space:
        self.likely_domain = "(1, inf)"
        space = self.construction(node)
        self.likely_domain = "R"
        n = dimension(space)
        if space.name == "lp" and {key for key, _ in space.options} <= {"dim"}:
            written = next(item for item in subtrees(node) if item.data != "option")
            return Space("lp", self._exponent(written, space.arguments[0]), n)
        if space.option("on"):
            remedy = "Write lp(p): a claim there is made for every measure."
            raise self.error(node, "functions on an interval are no domain of a claim", remedy)
        if n is None:
            raise self.error(node, "this space needs its dimension", "Add, for example, dim=3.")
        if self.space is None and (taken := reserved(space, self._scalars)):
            cause = f"the name {taken} is kept for the variables of a space"
            raise self.error(node, cause, "Choose another name, or bind it after the vectors.")
        return Space("concrete", None, n, space)

    def _exponent(self, node: Node, exponent: Expr | None) -> Expr | None:
        if exponent is None:
            self.not_smooth = "here p = inf"
            return None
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


def _at(point: Point) -> str:
    """The point in words, left out when its values are too long to help."""
    short = all(-(10**6) < v < 10**6 and Fraction(v).denominator < 10**6 for v in point.values())
    if not short:
        return " for some values in range"
    return " at " + ", ".join(f"{name} = {value}" for name, value in point.items()) if point else ""
