"""From a parse tree to the construction of a particular space."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lark import Token

from sipspaces.syntax import limits
from sipspaces.syntax.constructions import (
    COORDINATE,
    POINT,
    SIGNATURES,
    dimension,
    is_family,
    reserved,
)
from sipspaces.syntax.domains import CONCRETE
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.parser import Node, own_tokens, parts_named, subtrees
from sipspaces.syntax.terms import sign_of_infinity
from sipspaces.syntax.tree import Construction, Expr, Interval, Space
from sipspaces.syntax.typecheck import TypedBuilder

OWN_VARIABLES = {"norm": COORDINATE, "kernel": POINT, "function": re.compile("t")}


@dataclass
class Descriptions:
    """Reads constructions, with `builder` for the expressions in them."""

    builder: TypedBuilder

    def space(self, node: Node, scalars: Iterable[str]) -> Space:
        """The domain of a claim that has bound these scalars."""
        space, error = self.construction(node), self.builder.error
        if space.option("on"):
            remedy = "Write lp(p): a claim there is made for every measure."
            raise error(node, "functions on an interval are no domain of a claim", remedy)
        if dimension(space) is None:
            raise error(node, "this space needs its dimension", "Add, for example, dim=3.")
        if self.builder.space is None and (taken := reserved(space, scalars)):
            cause = f"the name {taken} is kept for the variables of a space"
            raise error(node, cause, "Choose another name, or bind it after the vectors.")
        return Space(CONCRETE, None, dimension(space), space)

    def construction(self, node: Node) -> Construction:
        name, builder = own_tokens(node)[0], self.builder
        form, kinds, option_kinds = SIGNATURES[name]
        given = [item for item in subtrees(node) if item.data != "option"]
        if kinds[-1] == "...":
            kinds = (*kinds[:-1], *kinds[-2:-1] * (len(given) - len(kinds) + 1))
        if len(given) != len(kinds):
            at = given[len(kinds)] if len(given) > len(kinds) else name
            cause = f"{name} takes {len(kinds)} argument{'s' * (len(kinds) > 1)} without a name"
            decimal = len(given) > len(kinds) and given[-1].data == given[-2].data == "number"
            remedies = [builder.remedy("decimal", name) if decimal else None, f"Write {form}."]
            raise builder.error(at, cause, " ".join(filter(None, remedies)))
        builder.enter(node)
        arguments = tuple(map(self.item, kinds, given))
        options: dict[str, Any] = {}
        for item in parts_named(node, "option"):
            key = own_tokens(item)[0]
            if key not in option_kinds or key in options:
                cause = f"{key} is given twice" if key in options else f"{name} has no {key}"
                raise builder.error(key, cause, f"Write {form}.")
            options[str(key)] = self.item(option_kinds[key], subtrees(item)[0])
        builder.nesting -= 1
        return self.checked(name, Construction(str(name), arguments, tuple(options.items())))

    def checked(self, at: Node | Token, space: Construction) -> Construction:
        try:
            n = dimension(space)
        except InputError as error:
            raise self.builder.error(at, str(error)) from None
        most = limits.DIMENSION if space.name == "lp" and is_family(space) else limits.COORDINATES
        if n is not None and n > most:
            raise self.builder.error(at, f"the dimension is {n}, and the limit is {most}")
        return space

    def item(self, kind: str, node: Node) -> Any:
        builder = self.builder
        match kind:
            case "space" if node.data == "construction":
                return self.construction(node)
            case "space":
                raise builder.error(node, "expected a space", "Write lp(3), or normed(a norm).")
            case "exponent" if sign_of_infinity(node) > 0:
                return None
            case "exponent" | "number":
                return builder.parameter(node)
            case "count":
                return builder.count(node)
            case "norm" | "kernel" | "function":
                return self.in_own_variables(OWN_VARIABLES[kind], node)
        if node.data != "list":
            example = {"matrix": "[[2, 1], [1, 2]]", "interval": "[0, 1]"}.get(kind, "[1, 2, 3]")
            raise builder.error(node, "expected a list", f"Write, for example, {example}.")
        entries = subtrees(node)
        if kind == "interval":
            return self._ends(node, entries)
        nested = kind == "matrix" or (kind == "points" and entries[0].data == "list")
        return tuple(self.item("vector" if nested else "number", entry) for entry in entries)

    def in_own_variables(self, variables: re.Pattern[str], node: Node) -> Expr:
        """A norm in x1, x2, ..., a kernel in s and t, or a function of t."""
        self.builder.own = variables
        value = self.builder.parameter(node)
        self.builder.own = None
        return value

    def _ends(self, node: Node, entries: list[Node]) -> Interval:
        signs = [sign_of_infinity(entry) for entry in entries]
        if len(entries) != 2 or signs[0] > 0 or signs[1] < 0:
            raise self.builder.error(node, "expected an interval", "Write [0, 1] or [-inf, inf].")
        ends = zip(signs, entries, strict=True)
        low, high = (None if infinite else self.builder.parameter(end) for infinite, end in ends)
        return Interval(low, high)
