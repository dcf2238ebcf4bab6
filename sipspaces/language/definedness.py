"""The conditions that a statement silently assumes, since it speaks only where it is defined.

They are for showing to the reader. The kernel and the evaluator work out definedness themselves.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import inf

from sipspaces.language.estimates import estimate
from sipspaces.language.knowledge import Knowledge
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

_ZERO, _ONE = Number(Fraction(0)), Number(Fraction(1))
_EXPECTATIONS = ("E", "moment", "Var", "Cov")


def conditions(statement: Statement) -> list[Formula]:
    """What must hold for every part of `statement` to be defined, bar what plainly does.

    A condition is left out if it follows from the binders, the hypothesis and those that are kept.

    Two forms go beyond the language: ``r = floor(r)`` says that r is an integer, and
    ``abs(E(e)) < inf`` that a Gaussian expectation converges.

    >>> from sipspaces.language import parse_statement, to_text
    >>> claim = parse_statement("forall t in (0, 1); x in normed: norm(x/norm(x)) < 1/t")
    >>> [to_text(condition) for condition in conditions(claim)]
    ['norm(x) != 0']
    """
    binders, known = Knowledge(statement), Knowledge(statement)
    if statement.hypothesis and not statement.equivalence:
        known.assume(statement.hypothesis)
    gaussian = statement.space is not None and statement.space.kind == "gaussian"
    found: list[Formula] = []
    for node in dict.fromkeys(node for root in _roots(statement) for node in walk(root)):
        found += _needs(node, known)
        if gaussian and isinstance(node, Call) and _may_diverge(node, binders):
            found.append(Comparison((Call("abs", (node,)), Variable("inf")), ("<",)))
    return _independent(list(dict.fromkeys(found)), known)


def _independent(found: list[Formula], known: Knowledge) -> list[Formula]:
    """Those that do not follow from simpler ones that are kept."""
    kept = set()
    for condition in sorted(found, key=_complexity):
        if not known.implies(condition):
            kept.add(condition)
            known.assume(condition)
    return [condition for condition in found if condition in kept]


def _complexity(condition: Formula) -> tuple[int, bool]:
    """The size; among equals, a > 0 comes before the weaker a >= 0 and a != 0."""
    strict = isinstance(condition, Comparison) and condition.relations == (">",)
    return sum(1 for _ in walk(condition)), not strict


def _roots(statement: Statement) -> Iterator[Expr | Formula]:
    for binder in statement.binders:
        domain = binder.domain
        parameters = (
            (domain.low, domain.high) if isinstance(domain, Interval) else [domain.exponent]
        )
        yield from filter(None, parameters)
    yield from filter(None, (*statement.definitions, statement.hypothesis, statement.conclusion))


def _needs(node: Expr | Formula, known: Knowledge) -> Iterator[Formula]:
    match node:
        case Operation("/", _, divisor) if not known.range(divisor).nonzero:
            yield _compared(divisor, "!=")
        case Operation("^", base, exponent):
            yield from _power_needs(base, exponent, known)
        case Call("spow", (base, exponent)):
            yield from _zero_base_needs(base, exponent, known)
        case Call("sqrt", (a,)) if known.range(a).low < 0:
            yield _compared(a, ">=")
        case Call("log", (a,)) if not known.range(a).positive:
            yield _compared(a, ">")
        case Call("asin", (a,)):
            values = known.range(a)
            if values.low < -1 or values.high > 1:
                yield Comparison((Negative(_ONE), a, _ONE), ("<=", "<="))
        case Call("Gamma", (a,)) if not known.range(a).positive:
            yield Disjunction((_compared(a, ">"), _compared(a, "!=", Call("floor", (a,)))))


def _power_needs(base: Expr, exponent: Expr, known: Knowledge) -> Iterator[Formula]:
    r = estimate(exponent)
    if known.range(base).low < 0:
        if r is None:
            whole = _compared(exponent, "=", Call("floor", (exponent,)))
            yield Disjunction((_compared(base, ">="), whole))
        elif r % 1:
            yield _compared(base, ">=" if r > 0 else ">")
            return
    yield from _zero_base_needs(base, exponent, known)


def _zero_base_needs(base: Expr, exponent: Expr, known: Knowledge) -> Iterator[Formula]:
    exponents = known.range(exponent)
    if exponents.low < 0 and not known.range(base).nonzero:
        nonzero = _compared(base, "!=")
        yield nonzero if exponents.nonzero else Disjunction((nonzero, _compared(exponent, ">=")))


def _compared(left: Expr, relation: Relation, right: Expr = _ZERO) -> Comparison:
    return Comparison((left, right), (relation,))


def _may_diverge(call: Call, known: Knowledge) -> bool:
    integrands = call.arguments if call.function in _EXPECTATIONS else ()
    return not all(_is_tame(node, known) for integrand in integrands for node in walk(integrand))


def _is_tame(node: Expr | Formula, known: Knowledge) -> bool:
    """Whether `node` has no pole and grows at most like exp|X|, if the same is true below it."""
    match node:
        case Operation("/", _, divisor) if divisor.sort is Sort.POINTWISE:
            return known.range(divisor).low > 0
        case Operation("^", base, exponent) | Call("spow", (base, exponent)):
            if exponent.sort is Sort.POINTWISE:
                return base.sort is Sort.SCALAR and _degree(exponent) <= 1
            return base.sort is Sort.SCALAR or known.range(exponent).low >= 0
        case Call("exp", (exponent,)):
            return _degree(exponent) <= 1 or known.range(exponent).high < inf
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
