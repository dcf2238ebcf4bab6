"""The conditions that a statement silently assumes, since it speaks only where it is defined.

They are for showing to the reader. The kernel and the evaluator work out definedness themselves.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import inf

from sipspaces.language.estimates import estimate
from sipspaces.language.ranges import range_of
from sipspaces.language.tree import (
    Call,
    Comparison,
    Disjunction,
    Expr,
    Formula,
    Interval,
    Named,
    Negative,
    Number,
    Operation,
    Relation,
    Sort,
    Statement,
    Variable,
    walk,
)

Scalars = Mapping[str, Interval]

_ZERO, _ONE = Number(Fraction(0)), Number(Fraction(1))
_EXPECTATIONS = ("E", "moment", "Var", "Cov")


def conditions(statement: Statement) -> list[Formula]:
    """What must hold for every part of `statement` to be defined, bar what plainly does.

    Two forms go beyond the language: ``r = floor(r)`` says that r is an integer, and
    ``abs(E(e)) < inf`` that a Gaussian expectation converges.

    >>> from sipspaces.language import parse_statement, to_text
    >>> claim = parse_statement("forall t in (0, 1); x in normed: norm(x/norm(x)) < 1/t")
    >>> [to_text(condition) for condition in conditions(claim)]
    ['norm(x) != 0']
    """
    scalars = statement.scalars
    gaussian = statement.space is not None and statement.space.kind == "gaussian"
    found: list[Formula] = []
    for node in dict.fromkeys(node for root in _roots(statement) for node in walk(root)):
        found += _needs(node, scalars)
        if gaussian and isinstance(node, Call) and _may_diverge(node, scalars):
            found.append(Comparison((Call("abs", (node,)), Variable("inf")), ("<",)))
    return list(dict.fromkeys(found))


def _roots(statement: Statement) -> Iterator[Expr | Formula]:
    for binder in statement.binders:
        domain = binder.domain
        parameters = (
            (domain.low, domain.high) if isinstance(domain, Interval) else [domain.exponent]
        )
        yield from filter(None, parameters)
    yield from filter(None, (*statement.definitions, statement.hypothesis, statement.conclusion))


def _needs(node: Expr | Formula, scalars: Scalars) -> Iterator[Formula]:
    match node:
        case Operation("/", _, divisor) if not range_of(divisor, scalars).nonzero:
            yield _compared(divisor, "!=")
        case Operation("^", base, exponent):
            yield from _power_needs(base, exponent, scalars)
        case Call("spow", (base, exponent)):
            yield from _zero_base_needs(base, exponent, scalars)
        case Call("sqrt", (a,)) if range_of(a, scalars).low < 0:
            yield _compared(a, ">=")
        case Call("log", (a,)) if not range_of(a, scalars).positive:
            yield _compared(a, ">")
        case Call("asin", (a,)):
            values = range_of(a, scalars)
            if values.low < -1 or values.high > 1:
                yield Comparison((Negative(_ONE), a, _ONE), ("<=", "<="))
        case Call("Gamma", (a,)) if not range_of(a, scalars).positive:
            yield Disjunction((_compared(a, ">"), _compared(a, "!=", Call("floor", (a,)))))


def _power_needs(base: Expr, exponent: Expr, scalars: Scalars) -> Iterator[Formula]:
    r = estimate(exponent)
    if range_of(base, scalars).low < 0:
        if r is None:
            whole = _compared(exponent, "=", Call("floor", (exponent,)))
            yield Disjunction((_compared(base, ">="), whole))
        elif r % 1:
            yield _compared(base, ">=" if r > 0 else ">")
            return
    yield from _zero_base_needs(base, exponent, scalars)


def _zero_base_needs(base: Expr, exponent: Expr, scalars: Scalars) -> Iterator[Formula]:
    exponents = range_of(exponent, scalars)
    if exponents.low < 0 and not range_of(base, scalars).nonzero:
        nonzero = _compared(base, "!=")
        yield nonzero if exponents.nonzero else Disjunction((nonzero, _compared(exponent, ">=")))


def _compared(left: Expr, relation: Relation, right: Expr = _ZERO) -> Comparison:
    return Comparison((left, right), (relation,))


def _may_diverge(call: Call, scalars: Scalars) -> bool:
    integrands = call.arguments if call.function in _EXPECTATIONS else ()
    return not all(_is_tame(node, scalars) for integrand in integrands for node in walk(integrand))


def _is_tame(node: Expr | Formula, scalars: Scalars) -> bool:
    """Whether `node` has no pole and grows at most like exp|X|, if the same is true below it."""
    match node:
        case Operation("/", _, divisor) if divisor.sort is Sort.POINTWISE:
            return range_of(divisor, scalars).low > 0
        case Operation("^", base, exponent) | Call("spow", (base, exponent)):
            if exponent.sort is Sort.POINTWISE:
                return base.sort is Sort.SCALAR and _degree(exponent) <= 1
            return base.sort is Sort.SCALAR or range_of(exponent, scalars).low >= 0
        case Call("exp", (exponent,)):
            return _degree(exponent) <= 1 or range_of(exponent, scalars).high < inf
        case Call("Gamma"):
            return node.sort is Sort.SCALAR
    return True


def _degree(expression: Expr) -> float:
    """A bound on the polynomial growth of `expression` in the random variables."""
    if expression.sort is Sort.SCALAR:
        return 0
    match expression:
        case Variable():
            return 1
        case Named(_, inner) | Negative(inner):
            return _degree(inner)
        case Operation("+" | "-", left, right):
            return max(_degree(left), _degree(right))
        case Operation("*", left, right):
            return _degree(left) + _degree(right)
        case Operation("/", left, right) if right.sort is Sort.SCALAR:
            return _degree(left)
        case Call("abs" | "min" | "max", arguments):
            return max(map(_degree, arguments))
    return inf
