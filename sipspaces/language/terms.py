"""From a parse tree to expressions and formulas, with no regard to what the names stand for."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import cast

from lark import Token

from sipspaces.language.errors import InputError, Source
from sipspaces.language.hints import NESTED_BARS
from sipspaces.language.limits import NESTING, Limits
from sipspaces.language.syntax import Node, own_tokens, position, subtrees
from sipspaces.language.tree import (
    Call,
    Comparison,
    Conjunction,
    Disjunction,
    Expr,
    Formula,
    Negative,
    Number,
    Operation,
    Operator,
    Pi,
    Probability,
    Relation,
    Variable,
)

_OPERATORS: dict[str, Operator] = {"PLUS": "+", "MINUS": "-", "TIMES": "*", "OVER": "/"}
_RELATIONS = {"==": "=", "≠": "!=", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">="}
_TO_ASCII = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")


class TermBuilder:
    """Builds untyped trees. A subclass gives sorts by overriding the methods that make nodes."""

    def __init__(self, source: Source, limits: Limits, names: Mapping[str, Expr] | None = None):
        self.source = source
        self.names = dict(names or {})
        self._limits = limits
        self._nesting = 0
        self._inside_bars = False

    def error(self, at: Node | Token, cause: str, remedy: str | None = None) -> InputError:
        return self.source.error(position(at), cause, remedy)

    def variable(self, name: Token) -> Expr:
        return self.names.get(name) or Variable(str(name))

    def operation(self, at: Token, operator: Operator, left: Expr, right: Expr) -> Expr:
        return Operation(operator, left, right)

    def call(self, at: Token, function: str, arguments: tuple[Expr, ...]) -> Expr:
        return Call(function, arguments)

    def probability(self, at: Token, event: Formula) -> Expr:
        return Probability(event)

    def comparison(self, relations: list[Token], operands: tuple[Expr, ...]) -> Formula:
        return Comparison(operands, tuple(map(relation_of, relations)))

    def formula(self, node: Node) -> Formula:
        if node.data == "comparison":
            return self.comparison(own_tokens(node), tuple(map(self.expression, subtrees(node))))
        self._enter(node)
        parts = tuple(map(self.formula, subtrees(node)))
        self._nesting -= 1
        return Conjunction(parts) if node.data == "conjunction" else Disjunction(parts)

    def expression(self, node: Node) -> Expr:
        tokens = own_tokens(node)
        match node.data:
            case "number":
                return self._number(tokens[0], tokens[0].translate(_TO_ASCII))
            case "name":
                return self.variable(tokens[0])
            case "pi":
                return Pi()
            case "infinity":
                raise self.error(node, "inf can only end an interval, or be the p of lp(inf)")
        self._enter(node)
        result = self._compound(node.data, tokens, subtrees(node))
        self._nesting -= 1
        return result

    def _enter(self, node: Node) -> None:
        self._nesting += 1
        if self._nesting > NESTING:
            raise self.error(node, f"this is nested too deeply: the limit is {NESTING} levels")

    def _compound(self, rule: str, tokens: list[Token], parts: list[Node]) -> Expr:
        first = tokens[0]
        if rule == "event":
            if first != "P":
                raise self.error(first, f"{first} takes expressions, not a comparison")
            return self.probability(first, self.formula(parts[0]))
        if rule == "bars":
            return self._norm(first, parts[0])
        operands = tuple(map(self.expression, parts))
        match rule:
            case "signed":
                return Negative(operands[0]) if first.type == "MINUS" else operands[0]
            case "power":
                return self.operation(first, "^", *operands)
            case "superscript":
                exponent = self._number(first, first.translate(_TO_ASCII).lstrip("-"))
                signed = Negative(exponent) if first.startswith("⁻") else exponent
                return self.operation(first, "^", operands[0], signed)
            case "angles":
                return self.call(first, "sip", operands)
            case "call" if first == "P":
                raise self.error(first, "P takes a comparison", "Write, for example, P(X > 0).")
            case "call":
                return self.call(first, str(first), operands)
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


def relation_of(token: Token) -> Relation:
    """The relation that `token` spells."""
    return cast(Relation, _RELATIONS.get(token, str(token)))
