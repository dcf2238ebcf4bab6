"""From a parse tree to the construction of a particular space."""

from __future__ import annotations

import re
from typing import Any

from lark import Token

from sipspaces.language import limits
from sipspaces.language.constructions import COORDINATE, POINT, SIGNATURES, dimension, is_family
from sipspaces.language.errors import InputError, Source, suggestion
from sipspaces.language.hints import DECIMAL_FORM
from sipspaces.language.sorts import TypedBuilder
from sipspaces.language.syntax import Node, own_tokens, subtrees
from sipspaces.language.tree import Construction, Expr, Interval, Number, Sort, Variable, walk

_OWN_VARIABLES = {"norm": COORDINATE, "kernel": POINT, "function": re.compile("t")}
_OWN_VARIABLES["any"] = re.compile(".+")
_DIRECTION = re.compile(r"[xy][0-9]+|[xy]_(i|[0-9]+)")


class DescriptionBuilder(TypedBuilder):
    """Builds constructions. With `free` set, a name that is not bound is a parameter."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.free = False
        self._own: re.Pattern[str] | None = None

    def variable(self, name: Token) -> Expr:
        if self._own and self._own.fullmatch(name):
            return Variable(str(name))
        if self.free and name not in self.names:
            if _DIRECTION.fullmatch(name) or name in ("x", "y"):
                remedy = (
                    "A norm is written in the coordinates x1, x2, ..., as in abs(x1) + abs(x2)."
                )
                raise self.error(name, f"{name} is neither a coordinate nor a parameter", remedy)
            return Variable(str(name))
        return super().variable(name)

    def parameter(self, node: Node) -> Expr:
        """An end of an interval or a number in a space, which depends on earlier scalars only."""
        if node.data in ("list", "construction", "option"):
            raise self.error(node, "expected a number here")
        value = self.expression(node)
        if any(getattr(part, "sort", Sort.SCALAR) is not Sort.SCALAR for part in walk(value)):
            remedy = "State the condition as a hypothesis, before =>."
            raise self.error(node, "a domain may depend on earlier scalars only", remedy)
        return value

    def in_own_variables(self, kind: str, node: Node) -> Expr:
        """A norm in x1, x2, ..., a kernel in s and t, or a function of t."""
        self._own = _OWN_VARIABLES[kind]
        value = self.parameter(node)
        self._own = None
        return value

    def construction(self, node: Node) -> Construction:
        name = own_tokens(node)[0]
        form, kinds, option_kinds = SIGNATURES[name]
        given = [item for item in subtrees(node) if item.data != "option"]
        if kinds[-1] == "...":
            kinds = (*kinds[:-1], *kinds[-2:-1] * (len(given) - len(kinds) + 1))
        if len(given) != len(kinds):
            at = given[len(kinds)] if len(given) > len(kinds) else name
            cause = f"{name} takes {len(kinds)} argument{'s' * (len(kinds) > 1)} without a name"
            decimal = len(given) > len(kinds) and given[-1].data == given[-2].data == "number"
            raise self.error(at, cause, f"{DECIMAL_FORM} " * decimal + f"Write {form}.")
        self._enter(node)
        arguments = tuple(map(self._item, kinds, given))
        options: dict[str, Any] = {}
        for item in subtrees(node):
            if item.data == "option":
                key = own_tokens(item)[0]
                if key not in option_kinds or key in options:
                    cause = f"{key} is given twice" if key in options else f"{name} has no {key}"
                    remedy = None if key in options else suggestion(key, option_kinds)
                    raise self.error(key, cause, remedy or f"Write {form}.")
                options[str(key)] = self._item(option_kinds[key], subtrees(item)[0])
        self._nesting -= 1
        return self.checked(name, Construction(str(name), arguments, tuple(options.items())))

    def checked(self, at: Node | Token, space: Construction) -> Construction:
        try:
            n = dimension(space)
        except InputError as error:
            raise self.error(at, str(error)) from None
        most = limits.DIMENSION if space.name == "lp" and is_family(space) else limits.COORDINATES
        if n is not None and n > most:
            raise self.error(at, f"the dimension is {n}, and the limit is {most}")
        return space

    def _item(self, kind: str, node: Node) -> Any:
        match kind:
            case "space" if node.data == "construction":
                return self.construction(node)
            case "space":
                raise self.error(node, "expected a space", "Write lp(3), or normed(a norm).")
            case "exponent" if sign_of_infinity(node) > 0:
                return None
            case "exponent" | "number":
                return self.parameter(node)
            case "count":
                return self._count(node)
            case "norm" | "kernel" | "function":
                return self.in_own_variables(kind, node)
        if node.data != "list":
            example = {"matrix": "[[2, 1], [1, 2]]", "interval": "[0, 1]"}.get(kind, "[1, 2, 3]")
            raise self.error(node, "expected a list", f"Write, for example, {example}.")
        entries = subtrees(node)
        if kind == "interval":
            return self._ends(node, entries)
        nested = kind == "matrix" or (kind == "points" and entries[0].data == "list")
        return tuple(self._item("vector" if nested else "number", entry) for entry in entries)

    def _count(self, node: Node) -> Number:
        match self.parameter(node):
            case Number(value) if value.denominator == 1 and 1 <= value <= limits.DIMENSION:
                return Number(value)
        cause = f"expected a whole number from 1 to {limits.DIMENSION}"
        raise self.error(node, cause, "Write lp(p, dim=2), or lp(p) for every dimension.")

    def _ends(self, node: Node, entries: list[Node]) -> Interval:
        signs = [sign_of_infinity(entry) for entry in entries]
        if len(entries) != 2 or signs[0] > 0 or signs[1] < 0:
            raise self.error(node, "expected an interval", "Write [0, 1] or [-inf, inf].")
        ends = zip(signs, entries, strict=True)
        low, high = (None if infinite else self.parameter(end) for infinite, end in ends)
        return Interval(low, high)


def sign_of_infinity(node: Node) -> int:
    """1 for inf, -1 for -inf, and 0 for anything else."""
    if node.data == "signed" and subtrees(node)[0].data == "infinity":
        return -1 if own_tokens(node)[0].type == "MINUS" else 1
    return int(node.data == "infinity")
