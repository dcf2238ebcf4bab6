"""From a parse tree to expressions and formulas, with no regard to what the names stand for."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import cast

from lark import Token, Tree

from sipspaces.syntax.domains import NORMED
from sipspaces.syntax.errors import InputError, Source
from sipspaces.syntax.limits import CERTIFICATE, INDICES, NESTING, Limits
from sipspaces.syntax.parser import Node, own_tokens, parse, parts_named, position, subtrees
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Comparison,
    Conditional,
    Conjunction,
    Disjunction,
    Expr,
    Formula,
    Indicator,
    Interval,
    Named,
    Number,
    Predicate,
    Probability,
    Quantifier,
    Relation,
    Space,
    Universal,
    Variable,
)
from sipspaces.syntax.types import Type

NESTED_BARS = "nested ‖ have no safe reading", "Write norm(...), as in norm(x/norm(x))."
NO_MAP = "only a functional or an operator can be applied", "Write every product with *."
_MEANS = ("E", "Var", "Cov", "P")
_OPERATORS = {"PLUS": "+", "MINUS": "-", "TIMES": "*", "OVER": "/"}
_RELATIONS = {"==": "=", "≠": "!=", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">="}
_TO_ASCII = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")


class TermBuilder:
    """Builds untyped trees. A subclass gives types by overriding the methods that make nodes."""

    def __init__(self, source: Source, limits: Limits, names: Mapping[str, Expr] | None = None):
        self.source = source
        self.is_family: Callable[[str], object] = lambda name: True
        """If E is none, ``E[X]`` is a mean. In a certificate any name may be a family."""
        self.names = dict(names or {})
        self.families: dict[str, tuple[Interval, ...]] = {}
        self._limits = limits
        self.nesting = 0
        self._inside_bars = False

    def error(self, at: Node | Token, cause: str, remedy: str | None = None) -> InputError:
        return self.source.error(position(at), cause, remedy)

    def variable(self, name: Token) -> Expr:
        return self.names.get(name) or Variable(str(name))

    def is_map(self, name: str) -> bool:
        """Whether the name is that of a map or a bound function, which hides a built-in one."""
        kind = self.names[name].type if name in self.names else Type.SCALAR
        return (kind.is_map or kind is Type.FUNCTION) and name not in self.families

    def applied(self, at: Token, function: Expr, argument: Expr) -> Expr:
        if not self.names:
            raise self.error(at, *NO_MAP)
        return Apply("()", (function, argument))

    def q_norm(self, at: Token, f: Expr, q: Expr | None) -> Expr:
        """``norm(f, q)``, where None is inf."""
        return Apply("norm", (f, q)) if q else Apply("norm_inf", (f,))

    def infimum(self, at: Token, function: Expr) -> Expr:
        return Apply("infimum", (function,))

    def membership(self, at: Token, x: Expr, convex_set: Expr) -> Formula:
        return Comparison((Apply("outside", (convex_set, x)), Number(Fraction(0))), ("=",))

    def set_named(self, node: Node) -> Expr | None:
        """The convex set that stands where a domain does, if one does."""
        name = (
            next(iter(own_tokens(node)), "") if node.data == "space" and not subtrees(node) else ""
        )
        own = self.names.get(name)
        return own if own and own.type is Type.SET and name not in self.families else None

    def dimension(self, at: Token, space: Node) -> Expr:
        return Apply("dim")

    def own_function(self, name: str) -> Bind | None:
        """The function of that name that a ``let`` defines."""
        match self.names.get(name):
            case Named(_, Bind("function") as function):
                return function
        return None

    def called(self, name: Token) -> str:
        """The function that a name stands for before a bracket."""
        return "log" if name == "ln" and not self.own_function(name) else str(name)

    def operation(self, at: Token, op: str, *operands: Expr) -> Expr:
        return Apply(op, operands)

    def call(self, at: Token, op: str, arguments: tuple[Expr, ...]) -> Expr:
        return Apply(op, arguments)

    def member(self, name: Token, indices: list[Node]) -> Expr:
        return Apply("[]", (Variable(str(name)), *map(self.expression, indices)))

    def index(self, name: Token) -> Variable:
        """The variable of a ``for`` clause."""
        return Variable(str(name), is_whole=True)

    def range(self, node: Node) -> Interval:
        low, high = map(self.expression, subtrees(node))
        return Interval(low, high, True, True, is_whole=True)

    def filter(self, node: Node) -> Formula:
        return self.formula(node)

    def generated(self, node: Node) -> Bind | Quantifier:
        """``op(body for ... if ...)``. Its several conditions are read as one, at the end."""
        op, (body, clauses), outside = (
            next(iter(own_tokens(node)), "list"),
            subtrees(node),
            self.names,
        )
        self.names, names, ranges, conditions = dict(outside), [], [], []
        for clause in subtrees(clauses):
            if clause.data != "loop":
                conditions.append(self.filter(clause))
                continue
            if not _is_counted(clause):
                remedy = "Write a range, as in  for i in 1..n."
                raise self.error(clause, "only all(...) runs over a space or an interval", remedy)
            interval = self.range(subtrees(clause)[0])
            for name in own_tokens(clause):
                self.names[str(name)] = index = self.index(name)
                names.append(index.name)
                ranges.append(interval)
        if len(set(names)) < len(names) or len(names) > INDICES:
            raise self.error(clauses, f"the indices must be distinct, and at most {INDICES}")
        joined = Conjunction(tuple(conditions)) if conditions[1:] else next(iter(conditions), None)
        allowed = ("all", "any") if node.data == "quantifier" else ("sum", "prod", "max", "min")
        if isinstance(op, Token) and op not in allowed:
            kind = "a comparison" if node.data == "quantifier" else "a term"
            raise self.error(op, f"{kind} with 'for' belongs in one of {', '.join(allowed)}")
        result: Bind | Quantifier
        if node.data == "quantifier":
            result = Quantifier(str(op), tuple(names), self.formula(body), tuple(ranges), joined)
        else:
            term = self.expression(body)
            result = Bind(str(op), tuple(names), term, term.type, tuple(ranges), joined)
        self.names = outside
        return result

    def universal(self, node: Node) -> Formula:
        """``all(body for u in V ...)``. A change to or from a range begins an inner ``all``."""
        (op,), (body, clauses) = own_tokens(node), subtrees(node)
        own = list(takewhile(lambda u: not _is_counted(u), subtrees(clauses)))
        if is_counted := not own:
            own = list(takewhile(lambda u: u.data != "loop" or _is_counted(u), subtrees(clauses)))
        if rest := subtrees(clauses)[len(own) :]:
            body = Tree("quantifier", [op, body, Tree("indices", [*rest])])
        if is_counted:
            outer: Node = Tree("quantifier", [op, body, Tree("indices", [*own])])
            return cast(Formula, self.generated(outer))
        outside, names, domains, conditions = self.names, [], [], []
        self.names = dict(outside)
        for clause in own:
            if clause.data != "loop":
                conditions.append(self.formula(clause))
                continue
            domain = self.continuum(written := subtrees(clause)[0])
            convex_set = self.set_named(written)  # A name of this clause may hide it.
            for name in own_tokens(clause):
                kind = Type.VECTOR if isinstance(domain, Space) else Type.SCALAR
                self.names[str(name)] = variable = Variable(self.index(name).name, kind)
                names.append(variable.name)
                domains.append(domain)
                if convex_set:
                    conditions.append(self.membership(name, variable, convex_set))
        if len(set(names)) < len(names) or len(names) > INDICES:
            raise self.error(clauses, f"the names must be distinct, and at most {INDICES}")
        joined = Conjunction(tuple(conditions)) if conditions[1:] else next(iter(conditions), None)
        result = Universal(tuple(names), tuple(domains), self.formula(body), joined)
        self.names = outside
        return result

    def continuum(self, node: Node) -> Interval | Space:
        """The domain of a `Universal`. With no types, any space is that of the claim."""
        if node.data == "space":
            return Interval() if own_tokens(node) in (["R"], ["ℝ"]) else Space(NORMED)
        *ends, closing = subtrees(node)
        low, high = (None if sign_of_infinity(end) else self.expression(end) for end in ends)
        return Interval(low, high, bool(own_tokens(node)), closing.data == "square_close")

    def probability(self, at: Token, event: Formula) -> Expr:
        return Probability(event)

    def indicator(self, at: Token, event: Formula) -> Expr:
        return Indicator(event)

    def variables(self, node: Node) -> tuple[Expr, ...]:
        """What stands after a bar or in a predicate."""
        return tuple(map(self.expression, subtrees(node)))

    def conditional(self, at: Token, mean: Expr, given: tuple[Expr, ...]) -> Expr:
        if not isinstance(mean, Apply | Probability) or at not in _MEANS:
            raise self.error(at, "only E, Var, Cov and P take a bar")
        return Conditional(mean, given, mean.type.varying(True))

    def predicate(self, at: Token, arguments: tuple[Expr, ...]) -> Formula:
        return Predicate(str(at), arguments)

    def comparison(self, relations: list[Token], operands: tuple[Expr, ...]) -> Formula:
        return Comparison(operands, tuple(map(relation_of, relations)))

    def formula(self, node: Node) -> Formula:
        if node.data == "comparison":
            return self.comparison(own_tokens(node), tuple(map(self.expression, subtrees(node))))
        if node.data == "membership":
            first = Token("NAME", "in", position(subtrees(node)[1]))
            return self.membership(first, *map(self.expression, subtrees(node)))
        self.enter(node)
        if node.data == "quantifier":
            loops = parts_named(subtrees(node)[1], "loop")
            is_plain = own_tokens(node)[0] != "all" or all(map(_is_counted, loops))
            result = cast(Formula, self.generated(node)) if is_plain else self.universal(node)
        elif node.data == "predicate":
            result = self.predicate(own_tokens(node)[0], self.variables(subtrees(node)[0]))
        else:
            parts = tuple(map(self.formula, subtrees(node)))
            result = Conjunction(parts) if node.data == "conjunction" else Disjunction(parts)
        self.nesting -= 1
        return result

    def expression(self, node: Node) -> Expr:
        tokens = own_tokens(node)
        match node.data:
            case "number":
                return self._number(tokens[0], tokens[0].translate(_TO_ASCII))
            case "name":
                return self.variable(tokens[0])
            case "pi":
                return Apply("pi")
            case "infinity":
                raise self.error(node, "inf can only end an interval, or be the p of lp(inf)")
        self.enter(node)
        if node.data in ("generator", "listing"):
            result = cast(Expr, self.generated(node))
        else:
            result = self._compound(node.data, tokens, subtrees(node))
        self.nesting -= 1
        return result

    def enter(self, node: Node) -> None:
        self.nesting += 1
        if self.nesting > NESTING:
            raise self.error(node, f"this is nested too deeply: the limit is {NESTING} levels")

    def _compound(self, rule: str, tokens: list[Token], parts: list[Node]) -> Expr:
        first = tokens[0]
        if rule in ("member", "event") and tokens[1:] == ["["]:
            if first in _MEANS and not self.is_family(first):
                rule = "call" if rule == "member" else rule
            elif rule == "event" or parts[-1].data == "variables":
                remedy = "Only E, Var, Cov and P take square brackets for round ones."
                raise self.error(first, f"expected an index of {first}", remedy)
        if parts[-1].data == "variables":
            mean = self._compound(rule, tokens, parts[:-1])
            return self.conditional(first, mean, self.variables(parts[-1]))
        if rule == "event":
            if first not in ("P", "indicator"):
                remedy = "A comparison becomes a number in P(...) or in indicator(...)."
                raise self.error(first, f"{first} takes expressions, not a comparison", remedy)
            build = self.probability if first == "P" else self.indicator
            return build(first, self.formula(parts[0]))
        if rule == "member":
            return self.member(first, parts)
        if rule == "bars":
            return self._norm(first, parts[0])
        if rule == "absolute" and parts[0].data == "absolute":
            raise self.error(first, "double bars have no safe reading", "Write norm(x) or ‖x‖.")
        if rule == "call" and self.is_map(first):
            if parts[1:]:
                raise self.error(first, f"{first} takes one vector", f"Write {first}(x).")
            return self.applied(first, self.variable(first), self.expression(parts[0]))
        if rule == "call" and not self.own_function(first):
            if first == "dim" and not parts[1:]:
                return self.dimension(first, parts[0])
            if first == "norm" and len(parts) == 2:
                q = None if sign_of_infinity(parts[1]) > 0 else self.expression(parts[1])
                return self.q_norm(first, self.expression(parts[0]), q)
        operands = tuple(map(self.expression, parts))
        match rule:
            case "infimum":
                return self.infimum(first, *operands)
            case "applied":
                return self.applied(first, *operands)
            case "signed":
                return (
                    self.operation(first, "neg", *operands)
                    if first.type == "MINUS"
                    else operands[0]
                )
            case "power":
                return self.operation(first, "^", *operands)
            case "superscript":
                exponent = self._number(first, first.translate(_TO_ASCII).lstrip("-"))
                signed = Apply("neg", (exponent,)) if first.startswith("⁻") else exponent
                return self.operation(first, "^", operands[0], signed)
            case "absolute":
                return self.call(first, "abs", operands)
            case "angles":
                return self.call(first, "sip", operands)
            case "call" if first == "P" or (first == "indicator" and first not in self.names):
                remedy = f"Write, for example, {first}(X > 0)."
                raise self.error(first, f"{first} takes a comparison", remedy)
            case "call":
                return self.call(first, self.called(first), operands)
        result = operands[0]
        for token, operand in zip(tokens, operands[1:], strict=True):
            result = self.operation(token, _OPERATORS[token.type], result, operand)
        return result

    def _norm(self, bars: Token, inside: Node) -> Expr:
        if self._inside_bars:
            raise self.error(bars, *NESTED_BARS)
        self._inside_bars = True
        vector = self.expression(inside)
        self._inside_bars = False
        return self.call(bars, "norm", (vector,))

    def _number(self, at: Token, spelling: str) -> Number:
        most = self._limits.digits
        if len(spelling) > most:
            raise self.error(at, f"this number is too long: the limit is {most} digits")
        if spelling.isdigit():
            return Number(Fraction(int(spelling)))
        if abs(int(spelling.lower().partition("e")[2] or 0)) > most:
            raise self.error(at, f"this number is out of range: the limit is 1e±{most}")
        return Number(Fraction(spelling), spelling=spelling)


def _is_counted(clause: Node) -> bool:
    """Whether it is a ``for`` over a range of whole numbers."""
    return clause.data == "loop" and subtrees(clause)[0].data == "range"


def sign_of_infinity(node: Node) -> int:
    """1 for inf, -1 for -inf, and 0 for anything else."""
    if node.data == "signed" and subtrees(node)[0].data == "infinity":
        return -1 if own_tokens(node)[0].type == "MINUS" else 1
    return int(node.data == "infinity")


def relation_of(token: Token) -> Relation:
    """The relation that `token` spells."""
    return cast(Relation, _RELATIONS.get(token, str(token)))


@lru_cache(maxsize=1 << 12)
def parse_term(text: str, maps: frozenset[str] = frozenset()) -> Expr:
    """An untyped expression: any name is a variable, any function an operation, all are scalars.

    The names in `maps` can be applied.

    >>> parse_term("support(v, u)").op
    'support'
    """
    source = Source(text)
    (tree,) = subtrees(parse(source, "term", CERTIFICATE)[0])
    return _untyped(source, maps).expression(tree)


@lru_cache(maxsize=1 << 10)
def parse_formula(text: str, maps: frozenset[str] = frozenset()) -> Formula:
    """An untyped formula, as `parse_term` reads an expression."""
    source = Source(text)
    (tree,) = subtrees(parse(source, "condition", CERTIFICATE)[0])
    return _untyped(source, maps).formula(tree)


def _untyped(source: Source, maps: frozenset[str]) -> TermBuilder:
    return TermBuilder(source, CERTIFICATE, {name: Variable(name, Type.OPERATOR) for name in maps})
