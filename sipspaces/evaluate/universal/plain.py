"""A hypothesis about all vectors, written as a claim with the numbers of one instance put in.

A proof of either text proves the hypothesis. Each is defined wherever the hypothesis is.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partialmethod, reduce
from typing import Any

import numpy as np

from sipspaces.evaluate.claim import Link, links
from sipspaces.evaluate.evaluation import REPEATED, Evaluation, is_conjunctive
from sipspaces.evaluate.universal.scope import Scope, extended
from sipspaces.evaluate.universal.symbols import SymbolicArithmetic
from sipspaces.language import parse_term, to_text
from sipspaces.numbers import Real, Undecided, exact_text
from sipspaces.numbers.arithmetic import Value
from sipspaces.syntax.building import compared, number
from sipspaces.syntax.domains import HILBERT, LP
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Binder,
    Comparison,
    Conjunction,
    Disjunction,
    Expr,
    Formula,
    Interval,
    Named,
    Number,
    Space,
    Statement,
    Variable,
)
from sipspaces.syntax.types import Type

MOST_NODES = 1500


def in_the_space(at: Evaluation, scope: Scope) -> str:
    """The claim about every L^p with the instance's p. It cannot name the instance's vectors.

    For ``all(norm(u + v) <= K*norm(u) for u, v in normed)`` at K = 2 in l^3, it is
    ``forall u, v in lp(3): norm(u + v) <= 2*norm(u)``.
    """
    if not any(isinstance(domain, Space) for domain in scope.domains.values()):
        raise Undecided("the hypothesis is about numbers alone")

    def closed(node: Expr) -> Expr:
        if node.type is Type.SCALAR and at.claim.free(node).isdisjoint(scope.domains):
            return _spelled(at(node))
        match node:
            case Named(_, definition):
                return closed(definition)
            case Apply("sum" | "prod" as op, (first, *rest)):
                join, others = "+" if op == "sum" else "*", replace(node, arguments=tuple(rest))
                return closed(Apply(join, (first, others), node.type) if rest else first)
            case Bind(op, _, body) if terms := at.each(node, lambda: closed(node.body)):
                return reduce(lambda a, b: Apply(REPEATED[op], (a, b), body.type), terms)
            case Apply(op, arguments) if op != "[]":
                return replace(node, arguments=tuple(map(closed, arguments)))
        if isinstance(node, Number) or (isinstance(node, Variable) and node.name in scope.domains):
            return node
        raise Undecided("the hypothesis speaks of the instance's own vectors")

    p = at.exponent
    is_euclidean = p is not None and (p - 2).sign() == 0
    space = Space(HILBERT) if is_euclidean else Space(LP, p and _spelled(p))
    domains = {n: space if isinstance(d, Space) else Interval() for n, d in scope.domains.items()}
    return _claim(
        at, scope, domains, lambda u: compared(closed(u.left), u.relation, closed(u.right))
    )


def in_coordinates(at: Evaluation, scope: Scope) -> str:
    """The claim about real numbers t1, t2, ..., which are the coordinates of the bound names."""
    names, f = [f"t{k + 1}" for k in range(sum(scope.lengths(at)))], _Writing()
    inner = extended(at, f, scope.values(at, f, [_Term(Variable(name)) for name in names]))

    def written(link: Link) -> Formula:
        if link.is_loewner or (link.type.is_pointwise and not link.everywhere):
            raise Undecided("the comparison is not one of coordinates")
        pairs = np.broadcast(*map(np.asarray, inner.aligned(link.left, link.right)))
        parts = [compared(_term(a).node, link.relation, _term(b).node) for a, b in pairs]
        return _joined(list(parts), link.everywhere)

    return _claim(inner, scope, dict.fromkeys(names, Interval()), written)


def _claim(
    at: Evaluation,
    scope: Scope,
    domains: dict[str, Interval | Space],
    written: Callable[[Link], Formula],
) -> str:
    def formula(node: Formula) -> Formula:
        if isinstance(node, Comparison):
            return _joined(list(map(written, links(node))), True)
        return _joined(at.parts(node, formula), is_conjunctive(node))

    groups = {d: tuple(n for n in domains if domains[n] == d) for d in domains.values()}
    binders = tuple(Binder(names, domain) for domain, names in groups.items())
    guard = formula(scope.guard) if scope.guard.parts else None
    return to_text(Statement(binders, (), guard, formula(scope.body)))


def _joined(parts: list[Formula], conjunctive: bool) -> Formula:
    if len(parts) < 2:
        return parts[0] if parts else compared(number(0), "<" if conjunctive else ">", 1)
    return Conjunction(tuple(parts)) if conjunctive else Disjunction(tuple(parts))


def _spelled(x: Value) -> Expr:
    if (text := exact_text(Real.of(x))) is None:
        raise Undecided("a value has no closed form")
    return parse_term(text)


class _Term:
    """An expression in the unknown coordinates, which arithmetic makes longer."""

    def __init__(self, node: Expr, nodes: int = 1) -> None:
        if nodes > MOST_NODES:
            raise Undecided("the hypothesis is too long in coordinates")
        self.node, self.nodes = node, nodes

    def _operated(self, op: str, reflected: bool, other: Value) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        value = None if isinstance(other, _Term) else Real.of(other).fraction()
        if value == 0 and op == "*":
            return Real.of(0)
        if value == 0 and op == "/" and not reflected:
            return Real.of(1) / 0  # It is undefined.
        if value == int(op in "*/") and (op in "+*" or not reflected):
            return self
        return _applied(op, other, self) if reflected else _applied(op, self, other)

    __add__, __radd__ = partialmethod(_operated, "+", False), partialmethod(_operated, "+", True)
    __sub__, __rsub__ = partialmethod(_operated, "-", False), partialmethod(_operated, "-", True)
    __mul__, __rmul__ = partialmethod(_operated, "*", False), partialmethod(_operated, "*", True)
    __truediv__ = partialmethod(_operated, "/", False)
    __rtruediv__ = partialmethod(_operated, "/", True)

    def __neg__(self) -> _Term:
        return _applied("neg", self)


def _term(x: Value) -> _Term:
    return x if isinstance(x, _Term) else _Term(_spelled(x))


def _applied(op: str, *arguments: Value) -> _Term:
    terms = list(map(_term, arguments))
    return _Term(Apply(op, tuple(u.node for u in terms)), 1 + sum(u.nodes for u in terms))


class _Writing(SymbolicArithmetic):
    """Writes each operation down. What the evaluator defines everywhere stays so."""

    def _call(self, name: str, *arguments: Value) -> Value:
        return _applied(name, *arguments)

    _abs, _sign = partialmethod(_call, "abs"), partialmethod(_call, "sign")
    _maximum, _power = partialmethod(_call, "max"), partialmethod(_call, "^")

    def _if_zero(self, test: _Term, then: Value, otherwise: Value) -> Value:
        return then + (otherwise - then) * self.abs(self.sign(test))

    def _abs_power(self, x: Value, exponent: Value) -> Value:
        if isinstance(exponent, Real) and exponent.known_sign() > 0:
            e = exponent.fraction() or Fraction(1, 2)
            size = x if e % 2 == 0 else self.abs(x)
            return size if e == 1 else self.power(size, exponent)
        is_nonzero = self.abs(self.sign(x))
        return is_nonzero * self.power(self.abs(x) + 1 - is_nonzero, exponent)
