"""Printing trees in the claim language, with the brackets that reading them back needs."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby
from operator import itemgetter
from typing import Any

from sipspaces.language.inverses import INVERTIBLE
from sipspaces.syntax.domains import HILBERT, LP, RANDOM, REALS
from sipspaces.syntax.fold import Fold
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Binder,
    Comparison,
    Conditional,
    Conjunction,
    Construction,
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
    Space,
    Statement,
    Universal,
    Variable,
)


class Binding(IntEnum):
    """How tightly the outermost operator of a printed expression binds."""

    SUM = 1
    REACH = 2
    """That of a sum sign, which takes in the rest of a product."""
    PRODUCT = 3
    SIGN = 4
    POWER = 5
    ATOM = 6


Printed = tuple[str, Binding]


class TextPrinter(Fold[Printed]):
    """The plain-text notation of a tree. A subclass gives another notation."""

    def __init__(self) -> None:
        super().__init__({})

    def render(self, node: Expr | Formula | Statement) -> str:
        if isinstance(node, Statement):
            return self.statement(node)
        return self.formula(node) if isinstance(node, Formula) else self(node)[0]

    def word(self, word: str) -> str:
        """A relation, connective or other fixed word."""
        return "in" if word == "has law" else word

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
                f"{left[0]} {operator} {self.after_operator(Binding.REACH, right)}",
                Binding.SUM,
            )
        factor = self.after_operator(Binding.SIGN, right)
        return f"{self.at_least(Binding.PRODUCT, left)}{operator}{factor}", Binding.PRODUCT

    def call(self, function: str, arguments: list[str]) -> Printed:
        return f"{function}({', '.join(arguments)})", Binding.ATOM

    def indicator(self, event: str) -> str:
        return f"indicator({event})"

    def exponent(self, node: Expr) -> Printed:
        return self(node)

    def __call__(self, node: Expr) -> Printed:
        if isinstance(node, Apply) and node.op in ("^", "@^"):
            return self.operation("^", self(node.arguments[0]), self.exponent(node.arguments[1]))
        return super().__call__(node)

    def variable(self, node: Variable) -> Printed:
        return self.name(node.name), Binding.ATOM

    def named(self, node: Named) -> Printed:
        if node.is_member:
            return self.member(self.name(node.name), [*map(self.exponent, node.arguments)])
        if node.arguments:
            written = self.call if node.is_built_in else self.defined
            return written(node.name, [self.render(u) for u in node.arguments])
        return self.name(node.name), Binding.ATOM

    def defined(self, function: str, arguments: list[str]) -> Printed:
        """A function that the claim defines, whose name may be that of a built-in one."""
        return self.name(function) + self.brackets(", ".join(arguments)), Binding.ATOM

    def member(self, family: str, indices: list[Printed]) -> Printed:
        return f"{family}[{', '.join(text for text, _ in indices)}]", Binding.ATOM

    def bind(self, node: Bind) -> Printed:
        return self.generator(node), Binding.ATOM

    def generator(self, node: Bind | Quantifier) -> str:
        loops = zip(node.names, node.ranges, strict=True)
        clauses = [f"for {self.name(name)} in {self.interval(ends)}" for name, ends in loops]
        clauses += [f"if {self.formula(node.condition)}"] if node.condition else []
        op = "" if node.op == "list" else node.op
        return f"{op}({self.render(node.body)} {' '.join(clauses)})"

    def universal(self, node: Universal) -> str:
        clauses = [f"for {members}" for members in self.memberships(node)]
        clauses += [f"if {self.formula(node.condition)}"] if node.condition else []
        return f"all({self.formula(node.body)} {' '.join(clauses)})"

    def memberships(self, node: Universal) -> Iterator[str]:
        """``u, v in V``, for each run of names that have one domain."""
        for domain, pairs in groupby(zip(node.names, node.domains, strict=True), itemgetter(1)):
            yield self.membership([name for name, _ in pairs], domain)

    def membership(self, names: list[str], domain: Interval | Space) -> str:
        return f"{', '.join(map(self.name, names))} {self.word('in')} {self.written_domain(domain)}"

    def written_domain(self, domain: Interval | Space) -> str:
        return self.interval(domain) if isinstance(domain, Interval) else self.space(domain)

    def listing(self, variables: tuple[Expr, ...]) -> str:
        """What stands after a bar or in a predicate. A lone generator needs no brackets."""
        match variables:
            case (Bind("list") as alone,):
                return self.generator(alone)[1:-1]
        return ", ".join(map(self.render, variables))

    def probability(self, node: Probability) -> Printed:
        return self.call("P", [self.formula(node.event)])

    def event(self, node: Indicator) -> Printed:
        return self.indicator(self.formula(node.event)), Binding.ATOM

    def conditional(self, node: Conditional) -> Printed:
        mean = node.mean
        op, parts = (mean.op, mean.arguments) if isinstance(mean, Apply) else ("P", (mean.event,))
        inside = ", ".join(map(self.render, parts))
        return self.call(op, [f"{inside} {self.word('|')} {self.listing(node.given)}"])

    def apply(self, node: Apply, arguments: list[Printed]) -> Printed:
        match node:
            case Apply("pi" | "Id", ()):
                return self.word(node.op), Binding.ATOM
            case Apply("infimum"):
                return self.call("inf", [arguments[0][0]])
            case Apply("()" | "value"):
                function, (argument, _) = arguments
                return self.at_least(Binding.ATOM, function) + self.brackets(argument), Binding.ATOM
            case Apply("@"):
                return self.operation("*", *arguments)
            case Apply("dim"):
                return self.call("dim", [self.fixed_space(Space(HILBERT))])
            case Apply("norm_q", (_, q)):
                return self.call("norm", [arguments[0][0], self.render(q)])
            case Apply("norm_inf"):
                return self.call("norm", [arguments[0][0], self.word("inf")])
            case Apply("exponent"):
                return arguments[0]
            case Apply("[]", (_, *indices)):
                return self.member(arguments[0][0], [*map(self.exponent, indices)])
            case Apply("neg", (_,)):
                return self.negative(*arguments)
            case Apply("+" | "-" | "*" | "/"):
                return self.operation(node.op, *arguments)
        return self.call(node.op, [text for text, _ in arguments])

    def relation(self, node: Comparison, sign: str) -> str:
        return self.word(sign)

    def formula(self, node: Formula) -> str:
        match node:
            case Comparison((Apply("outside", (convex_set, x)), Number(value)), ("=",)) if (
                not value
            ):
                return f"{self.render(x)} {self.word('in')} {self.render(convex_set)}"
        if isinstance(node, Comparison):
            links = (f" {self.relation(node, r)} {self.render(u)}" for _, r, u in node.links())
            return self.render(node.operands[0]) + "".join(links)
        if isinstance(node, Quantifier):
            return self.generator(node)
        if isinstance(node, Universal):
            return self.universal(node)
        if isinstance(node, Predicate) and node.op == INVERTIBLE:
            return f"{self.render(node.arguments[0])} {self.word('is invertible')}"
        if isinstance(node, Predicate):
            return self.call(node.op, [self.listing(node.arguments)])[0]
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
        if not interval.ends and not interval.is_whole:
            return self.word("R")
        low = self.render(interval.low) if interval.low else "-" + self.word("inf")
        high = self.render(interval.high) if interval.high else self.word("inf")
        if interval.is_whole:
            return self.range(low, high)
        return f"{'(['[interval.low_closed]}{low}, {high}{')]'[interval.high_closed]}"

    def range(self, low: str, high: str) -> str:
        return f"{low}..{high}"

    def shaped(self, name: str, ranges: tuple[Interval, ...]) -> str:
        """A bound name, with the ranges of its indices if it is a family."""
        ends = ", ".join(map(self.interval, ranges))
        return self.name(name) + f"[{ends}]" * bool(ranges)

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
        if space.law:
            return self.law(space.law.op, [self.render(u) for u in space.law.arguments])
        if own := space.nonlinear:
            keys = (f"{self.option(key)}=" * (key != own.name) for key, _ in own.options)
            numbers = (key + self.render(u) for key, (_, u) in zip(keys, own.options, strict=True))
            base = self.word("R") if space.domain == REALS else self.fixed_space(space)
            return self.call(own.name, [base, *numbers])[0]
        if space.is_random or space.maps:
            return self.call((space.maps or RANDOM).name, [self.fixed_space(space)])[0]
        return self.fixed_space(space)

    def law(self, name: str, parameters: list[str]) -> str:
        return self.call(name, parameters)[0] if parameters else name

    def fixed_space(self, space: Space) -> str:
        """The space itself, or the V of ``random(V)``."""
        if space.construction:
            return self.argument(space.construction)
        if space.domain != LP:
            return space.domain.name
        exponent = self.render(space.exponent) if space.exponent else "inf"
        size = self.render(space.size) if space.size else space.dimension
        return f"lp({exponent}, dim={size})" if size else f"lp({exponent})"

    def binder(self, binder: Binder) -> str:
        domain = binder.domain
        written = self.render(binder.within) if binder.within else self.written_domain(domain)
        names = (self.shaped(name, dict(binder.shapes).get(name, ())) for name in binder.names)
        has_law = isinstance(domain, Space) and domain.law
        return f"{', '.join(names)} {self.word('has law' if has_law else 'in')} {written}"

    def statement(self, node: Statement) -> str:
        pieces = []
        if node.binders:
            binders = f"{self.word(';')} ".join(map(self.binder, node.binders))
            pieces.append(f"{self.word('forall')} {binders}{self.word(':')}")
        for named in node.lets:
            head, body = self.name(named.name), named.definition
            if isinstance(body, Bind) and named.template:
                own = tuple(map(Variable, body.names))
                head, body = (
                    self.render(Named(named.name, body, own, body.op == "family")),
                    body.body,
                )
            definition = f"{head} = {self.render(body)}"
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
