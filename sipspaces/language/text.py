"""Printing trees in the claim language, with the brackets that reading them back needs."""

from __future__ import annotations

from enum import IntEnum
from typing import Any

from sipspaces.language.tree import (
    Binder,
    Call,
    Comparison,
    Conjunction,
    Construction,
    Disjunction,
    Expr,
    Formula,
    Interval,
    Named,
    Negative,
    Number,
    Operation,
    Pi,
    Probability,
    Space,
    Statement,
    Variable,
)


class Binding(IntEnum):
    """How tightly the outermost operator of a printed expression binds."""

    SUM = 1
    PRODUCT = 2
    SIGN = 3
    POWER = 4
    ATOM = 5


Printed = tuple[str, Binding]


class TextPrinter:
    """The walk over a tree, and its plain-text notation. A subclass gives another notation."""

    def render(self, node: Expr | Formula | Statement) -> str:
        if isinstance(node, Statement):
            return self.statement(node)
        return self.formula(node) if isinstance(node, Formula) else self.expression(node)[0]

    def word(self, word: str) -> str:
        """A relation, connective or other fixed word."""
        return word

    def name(self, name: str) -> str:
        return name

    def brackets(self, inside: str) -> str:
        return f"({inside})"

    def at_least(self, binding: Binding, printed: Printed) -> str:
        return printed[0] if printed[1] >= binding else self.brackets(printed[0])

    def after_operator(self, binding: Binding, printed: Printed) -> str:
        """A right operand, bracketed also if it begins with a sign."""
        if printed[0].startswith("-"):
            return self.brackets(printed[0])
        return self.at_least(binding, printed)

    def number(self, number: Number) -> Printed:
        if number.value.denominator != 1 and not number.spelling:
            return str(number.value), Binding.PRODUCT
        text = number.spelling or str(number.value)
        return text, Binding.SIGN if number.value < 0 else Binding.ATOM

    def negative(self, operand: Printed) -> Printed:
        return "-" + self.after_operator(Binding.SIGN, operand), Binding.SIGN

    def operation(self, operator: str, left: Printed, right: Printed) -> Printed:
        if operator == "^":
            base, exponent = self.at_least(Binding.ATOM, left), self.at_least(Binding.POWER, right)
            return f"{base}^{exponent}", Binding.POWER
        if operator in "+-":
            return (
                f"{left[0]} {operator} {self.after_operator(Binding.PRODUCT, right)}",
                Binding.SUM,
            )
        factor = self.after_operator(Binding.SIGN, right)
        return f"{self.at_least(Binding.PRODUCT, left)}{operator}{factor}", Binding.PRODUCT

    def call(self, function: str, arguments: list[str]) -> Printed:
        return f"{function}({', '.join(arguments)})", Binding.ATOM

    def exponent(self, node: Expr) -> Printed:
        return self.expression(node)

    def indicator(self, event: str) -> str:
        return f"1[{event}]"

    def expression(self, node: Expr) -> Printed:
        match node:
            case Number():
                return self.number(node)
            case Pi():
                return self.word("pi"), Binding.ATOM
            case Variable(name) | Named(name):
                return self.name(name), Binding.ATOM
            case Negative(operand):
                return self.negative(self.expression(operand))
            case Call("indicator", (Probability(event),)):
                return self.indicator(self.formula(event)), Binding.ATOM
            case Call(function, arguments):
                return self.call(function, [self.render(argument) for argument in arguments])
            case Probability(event):
                return self.call("P", [self.formula(event)])
        # A long sum is a deep chain of left operands: follow it by a loop, not by recursion.
        chain = []
        while isinstance(node, Operation):
            chain.append(node)
            node = node.left
        printed = self.expression(node)
        for link in reversed(chain):
            right = self.exponent if link.operator == "^" else self.expression
            printed = self.operation(link.operator, printed, right(link.right))
        return printed

    def formula(self, node: Formula) -> str:
        if isinstance(node, Comparison):
            links = (f" {self.word(r)} {self.render(right)}" for _, r, right in node.links())
            return self.render(node.operands[0]) + "".join(links)
        conjunction = isinstance(node, Conjunction)
        if not node.parts:
            return f"0 {self.word('=' if conjunction else '!=')} 0"
        return f" {self.word('and' if conjunction else 'or')} ".join(
            self.brackets(self.formula(part))
            if isinstance(part, Disjunction | type(node))
            else self.formula(part)
            for part in node.parts
        )

    def interval(self, interval: Interval) -> str:
        if interval.low is None and interval.high is None:
            return self.word("R")
        low = self.render(interval.low) if interval.low else "-" + self.word("inf")
        high = self.render(interval.high) if interval.high else self.word("inf")
        return f"{'(['[interval.low_closed]}{low}, {high}{')]'[interval.high_closed]}"

    def argument(self, item: Any) -> str:
        """A construction, or any argument of one."""
        match item:
            case Construction(name, arguments, options):
                named = (f"{self.option(key)}={self.argument(value)}" for key, value in options)
                return self.call(name, [*map(self.argument, arguments), *named])[0]
            case tuple():
                return f"[{', '.join(map(self.argument, item))}]"
            case Interval(low, high):
                start = self.render(low) if low else "-" + self.word("inf")
                return f"[{start}, {self.argument(high)}]"
        return self.word("inf") if item is None else self.render(item)

    def option(self, key: str) -> str:
        return key

    def space(self, space: Space) -> str:
        if space.construction:
            return self.argument(space.construction)
        if space.kind != "lp":
            return space.kind
        exponent = self.render(space.exponent) if space.exponent else "inf"
        return f"lp({exponent}, dim={space.dimension})" if space.dimension else f"lp({exponent})"

    def binder(self, binder: Binder) -> str:
        domain = binder.domain
        written = self.interval(domain) if isinstance(domain, Interval) else self.space(domain)
        return f"{', '.join(map(self.name, binder.names))} {self.word('in')} {written}"

    def statement(self, node: Statement) -> str:
        pieces = []
        if node.binders:
            binders = f"{self.word(';')} ".join(map(self.binder, node.binders))
            pieces.append(f"{self.word('forall')} {binders}{self.word(':')}")
        for named in node.definitions:
            definition = f"{self.name(named.name)} = {self.render(named.definition)}"
            pieces.append(f"{self.word('let')} {definition}{self.word(';')}")
        if node.hypothesis:
            pieces += [
                self.formula(node.hypothesis),
                self.word("<=>" if node.equivalence else "=>"),
            ]
        return " ".join([*pieces, self.formula(node.conclusion)])


def to_text(node: Expr | Formula | Statement) -> str:
    """`node` in the claim language.

    >>> from sipspaces.language import parse_formula
    >>> to_text(parse_formula("((‖x‖)²) ≤ (a·b) − (c+d)"))
    'norm(x)^2 <= a*b - (c + d)'
    """
    return TextPrinter().render(node)
