"""Conditions that are affine in a bound scalar, and so hold if they do at the ends of its range."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from sipspaces.syntax.building import compared, number
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Expr,
    Formula,
    Interval,
    Named,
    Number,
    Variable,
)
from sipspaces.syntax.types import Type


def at_ends(condition: Formula, scalars: Mapping[str, Interval]) -> Iterator[list[Formula]]:
    """Lists of simpler conditions. The condition holds if all those of one list do.

    >>> from sipspaces.language import parse_statement, to_text
    >>> claim = parse_statement("forall a in R; t in [0, 1]: 1 - t + t*a > 0")
    >>> [to_text(u) for u in next(at_ends(claim.conclusion, claim.scalars))]
    ['1 - 0 + 0*a > 0', '1 - 1 + 1*a > 0']
    """
    for parts in _sufficient(condition):
        for name, interval in scalars.items():
            sides = [part.operands[0] for part in parts]
            is_bounded = interval.ends[1:] and not any(map(names_in, interval.ends))
            if is_bounded and all(name in names_in(u) and _is_affine(u, name) for u in sides):
                yield [substituted(u, {name: end}) for u in parts for end in interval.ends]


def _sufficient(condition: Formula) -> Iterator[list[Comparison]]:
    """Inequalities between a term and a number that together imply the condition."""
    match condition:
        case Comparison((term, Number() as bound), (relation,)) if term.type is Type.SCALAR:
            while isinstance(term, Named):
                term = term.definition
            match term, relation:
                case Apply("/", (top, bottom)), ">=" if top == bound == number(1):
                    yield [compared(bottom, ">"), compared(bottom, "<=", 1)]
                case _, "!=":
                    yield from ([compared(term, sign, bound)] for sign in (">", "<"))
                case _, "<" | "<=" | ">" | ">=":
                    yield [compared(term, relation, bound)]


def _is_affine(term: Expr, name: str) -> bool:
    match term:
        case Named(_, definition):
            return _is_affine(definition, name)
        case Apply("+" | "-" | "neg", parts):
            return all(_is_affine(part, name) for part in parts)
        case Apply("*" | "/", (left, right)) if name not in names_in(right):
            return _is_affine(left, name)
        case Apply("*", (left, right)) if name not in names_in(left):
            return _is_affine(right, name)
    return name not in names_in(term) or isinstance(term, Variable)
