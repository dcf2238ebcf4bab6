"""Events that have names, their complements, and means that are conditioned on an event."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sipspaces.language.text import to_text
from sipspaces.latex.names import letters_of
from sipspaces.latex.scope import Scope, TooMuch
from sipspaces.latex.symbols import is_formula
from sipspaces.latex.tokens import Token, split, texts
from sipspaces.latex.vocabulary import BRACKETS
from sipspaces.syntax.building import all_of, compared, number
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Conjunction,
    Disjunction,
    Expr,
    Formula,
    Indicator,
    Named,
    Probability,
    Quantifier,
    Relation,
    walk,
)

_NEGATED: dict[Relation, Relation] = {"=": "!=", "<": ">=", "<=": ">"}
_NEGATED |= {negated: relation for relation, negated in _NEGATED.items()}
_COMPLEMENT = (["c"], ["C"], [r"\complement"])


def event(scope: Scope, tokens: Sequence[Token], at: Token) -> Formula:
    """A formula that is read at each point, in which a name may stand for an event."""
    outside, scope.in_event = scope.in_event, True
    try:
        return scope.formula(tokens, at)
    finally:
        scope.in_event = outside


def named(scope: Scope, tokens: Sequence[Token]) -> Formula | None:
    r"""The event of ``let A = indicator(...)``, or a complement: ``A^c`` or ``\bar A``."""
    if not tokens or not (letters_of(tokens[0]) or tokens[0].text in (*BRACKETS, r"\bar")):
        return None
    first, *scripts = tokens
    if not set(texts(scripts)) <= {"^", "_"}:
        return None
    if own := _of_indicator(scope, tokens):
        return own
    marks = [u for u in scripts if u.text == "^" and texts(u.parts[0]) in _COMPLEMENT]
    if marks:
        return negation(scope.formula([u for u in tokens if u is not marks[0]], first), first)
    if first.text == r"\bar":
        return negation(scope.formula([*first.parts[0], *scripts], first), first)
    return None


def _of_indicator(scope: Scope, tokens: Sequence[Token]) -> Formula | None:
    try:
        value = scope.expression(tokens, tokens[0])
    except TooMuch:
        raise
    except InputError:
        return None
    while isinstance(value, Named) and isinstance(value.definition, Named):
        value = value.definition
    match value:
        case Named(_, Indicator(own)):
            return own
    return None


def negation(formula: Formula, at: Token) -> Formula:
    """The formula that holds at just the points where this one fails."""
    match formula:
        case Comparison():
            parts: list[Formula] = [compared(a, _NEGATED[r], b) for a, r, b in formula.links()]
        case Conjunction():
            parts = [negation(part, at) for part in formula.parts]
        case Disjunction():
            return all_of([negation(part, at) for part in formula.parts])
        case Quantifier():
            op = "any" if formula.op == "all" else "all"
            return replace(formula, op=op, body=negation(formula.body, at))
        case _:
            raise at.error("write this condition out")
    return Disjunction(tuple(parts)) if parts[1:] else parts[0]


def given(scope: Scope, at: Token, tokens: Sequence[Token]) -> Formula | None:
    """The event after a bar, or None if variables stand there."""
    runs = split(tokens, [","])[0]
    for run in runs:
        if run and not is_formula(run) and _of_indicator(scope, run):
            remedy = r"Write the event out, or write \sigma(A) for the variable."
            raise run[0].error("this may be an event, or its indicator as a variable", remedy)
    if not any(map(is_formula, runs)):
        return None
    if not all(is_formula(run) or texts(run) == [r"\dots"] for run in runs):
        raise at.error("after the bar stand either variables or events, and not both")
    own = event(scope, tokens, at)
    has_equality = any(isinstance(u, Comparison) and "=" in u.relations for u in walk(own))
    if has_equality and not _is_possible(scope, own):
        remedy = f"Assume P({to_text(own)}) > 0 in the annotation, or divide by the probability."
        raise at.error("this event may have probability 0, as for a continuous variable", remedy)
    return own


def _is_possible(scope: Scope, own: Formula) -> bool:
    """Whether the annotation assumes that it has a positive probability."""
    assumed, chance = scope.statement.hypothesis, Probability(own)
    wanted = {to_text(compared(chance, ">")), to_text(compared(number(0), "<", chance))}
    return assumed is not None and any(to_text(part) in wanted for part in _parts(assumed))


def _parts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Conjunction) else (formula,)


def conditioned(scope: Scope, at: Token, mean: Expr, own: Formula) -> Expr:
    """A mean or a probability given the event, as a quotient."""
    builder = scope.builder
    match mean:
        case Probability(other):
            both = builder.probability(builder.at(at, "P"), all_of([*_parts(other), *_parts(own)]))
        case Apply("E", (inside,)):
            mask = builder.indicator(builder.at(at, "indicator"), own)
            both = scope.call(at, "E", scope.operation(at, "*", inside, mask))
        case _:
            raise at.error("only E and P are read given an event", "Write it out in means.")
    return scope.operation(at, "/", both, builder.probability(builder.at(at, "P"), own))
