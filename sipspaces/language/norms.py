"""Reads a norm on its own, where a name that is not bound is a parameter."""

from __future__ import annotations

import re

from lark import Token

from sipspaces.language.advice import Adviser
from sipspaces.syntax.constructions import COORDINATE, SIGNATURES
from sipspaces.syntax.descriptions import Descriptions
from sipspaces.syntax.domains import DOMAINS
from sipspaces.syntax.parser import Node, own_tokens, subtrees
from sipspaces.syntax.tree import Binder, Construction, Expr, Named, Variable

_DIRECTION = re.compile(r"[xy]|[xy][0-9]+|[xy]_(i|[0-9]+)")


class NormBuilder(Adviser):
    """Builds a space or an expression in coordinates. Each ``let`` is written out."""

    def norm(self, node: Node) -> tuple[tuple[Binder, ...], Construction]:
        binders, spaces = self.binders(node), Descriptions(self)
        lets, body = subtrees(node)[-2:]
        self.own = COORDINATE
        for let in subtrees(lets):
            self.definition(let)
        self.own = None
        if self.space or any(map(COORDINATE.fullmatch, self.scalars)):
            remedy = "Write  forall p in (1, inf): (abs(x1)^p + abs(x2)^p)^(1/p)"
            raise self.error(node, "only the parameters of a norm are bound", remedy)
        if self.families or any(interval.is_whole for interval in self.scalars.values()):
            remedy = "Bind each by its own name, in an interval such as [1, inf)."
            raise self.error(node, "the parameters of a norm are real numbers", remedy)
        if body.data == "construction":
            return binders, spaces.construction(body)
        if body.data == "name" and own_tokens(body)[0] in (*DOMAINS, *SIGNATURES):
            name = str(own_tokens(body)[0])
            form = SIGNATURES[name][0] if name in SIGNATURES else "lp(2), lp(p) or gram([[2]])"
            raise self.error(body, f"{name} is not one particular norm", f"Write {form}.")
        norm = spaces.in_own_variables(COORDINATE, body)
        return binders, spaces.checked(body, Construction("normed", (norm,)))

    def expression(self, node: Node) -> Expr:
        value = super().expression(node)
        return value.definition if isinstance(value, Named) else value

    def variable(self, name: Token) -> Expr:
        if name in self.names or (self.own and self.own.fullmatch(name)):
            return super().variable(name)
        if _DIRECTION.fullmatch(name):
            remedy = "A norm is written in the coordinates x1, x2, ..., as in abs(x1) + abs(x2)."
            raise self.error(name, f"{name} is neither a coordinate nor a parameter", remedy)
        return Variable(str(name))
