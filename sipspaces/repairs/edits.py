"""Small changes to what a statement says: a relation, a sign, a power, the order of arguments.

An edited tree is only ever printed and read again, so its types need not be right.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any

from sipspaces.language import parse_statement, to_text
from sipspaces.syntax.building import negative, number, square
from sipspaces.syntax.domains import Domain, Maps
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Expr,
    Formula,
    Interval,
    Named,
    Number,
    Relation,
    Space,
    Statement,
    Variable,
    walk,
)
from sipspaces.verdicts import Math

EXCHANGE = "exchange"
_SIPS = ("sip", "sip_plus", "sip_minus")
_OPPOSITES = {"+": "-", "-": "+", "*": "/", "/": "*", "min": "max", "max": "min"}
_OPPOSITES |= {"sip_plus": "sip_minus", "sip_minus": "sip_plus", "sin": "cos", "cos": "sin"}
_SIGNS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "=": "="}
# What each relation may become, and how far away that is.
_RELATIONS: dict[Relation, dict[Relation, float]] = {
    "<": {"<=": 1.1, ">": 2, ">=": 2.4},
    ">": {">=": 1.1, "<": 2, "<=": 2.4},
    "<=": {"<": 1.2, ">=": 2, "=": 2.6},
    ">=": {">": 1.2, "<=": 2, "=": 2.6},
    "=": {"<=": 2.7, ">=": 2.7},
    "!=": {},
}


@dataclass(frozen=True)
class Edit:
    """A changed statement. `change` completes "it holds ...", and each `kind` gives one repair."""

    statement: Statement
    kind: str
    distance: float
    change: tuple[str | Math, ...]
    needs_proof: bool = False
    """Whether it moves the claim out of the refuter's sight, so that a test would mean little."""

    def read(self) -> Statement:
        """The statement as a reader of its text gets it. Raises `InputError` if it is refused."""
        return parse_statement(to_text(self.statement))


Place = tuple[Any, Callable[[Any], Statement]]
"""A node, and a function that gives the statement with another node there."""


def places(statement: Statement) -> Iterator[Place]:
    """Each place in the conclusion, then in the definitions and in the hypothesis."""

    def below(node: Any, put: Callable[[Any], Statement], names: list[str]) -> Iterator[Place]:
        for name in names:
            yield from at(getattr(node, name), lambda new, n=name: put(replace(node, **{n: new})))

    def at(node: Any, put: Any) -> Iterator[Place]:
        if isinstance(node, tuple):
            for k, part in enumerate(node):
                yield from at(part, lambda new, k=k: put(with_item(node, k, new)))
        elif is_dataclass(node) and not isinstance(node, Space):
            is_use = isinstance(node, Named) and not any(node is own for own in heads)
            yield from [(node, put)] * (is_use or not isinstance(node, Named))
            yield from below(node, put, ["arguments"] if is_use else [*_fields(node)])

    heads = tuple(map(replace, statement.lets))
    whole = replace(statement, lets=heads)
    return below(whole, lambda new: new, ["conclusion", "lets", "hypothesis"])


def with_item(items: tuple[Any, ...], k: int, new: Any) -> tuple[Any, ...]:
    return (*items[:k], new, *items[k + 1 :])


def everywhere(statement: Statement, change: Callable[[Any], Any]) -> Statement:
    """The statement with `change` applied to each node, in its ``let`` names too."""

    def inside(node: Any) -> Any:
        if isinstance(node, tuple):
            return tuple(map(inside, node))
        if not is_dataclass(node) or isinstance(node, type | Domain | Maps):
            return node
        return change(replace(node, **{name: inside(u) for name, u in _fields(node).items()}))

    return replace(statement, **{name: inside(u) for name, u in _fields(statement).items()})


def _fields(node: Any) -> dict[str, Any]:
    return {field.name: getattr(node, field.name) for field in fields(node)}


def instead(new: Expr | Math, old: Expr | Math, occurrences: int = 1) -> tuple[str | Math, ...]:
    new, old = (u if isinstance(u, Math) else Math.of(u) for u in (new, old))
    return "with ", new, " in place of " + "one " * (occurrences > 1), old


def is_equation(formula: Formula) -> bool:
    """Whether it has no inequality, so that hardly any change holds by chance."""
    comparisons = (u for u in walk(formula) if isinstance(u, Comparison))
    return all(set(u.relations) == {"="} for u in comparisons)


def _is_sip(node: Any) -> bool:
    return isinstance(node, Apply) and node.op in _SIPS and len(set(node.arguments)) > 1


def _reversed(node: Apply) -> Apply:
    return replace(node, arguments=node.arguments[::-1])


def exchanged(statement: Statement) -> Edit | None:
    """The statement in Lumer's convention, if that makes a difference.

    >>> edit = exchanged(parse_statement("forall x, y in smooth: let s = sip(x, y); s = 0"))
    >>> to_text(edit.statement)
    'forall x, y in smooth: let s = sip(y, x); s = 0'
    """
    nodes = (node for root in statement.roots for node in walk(root))
    if statement.domain.exponent == 2 or not any(map(_is_sip, nodes)):
        return None
    changed = everywhere(statement, lambda u: _reversed(u) if _is_sip(u) else u)
    return Edit(changed, EXCHANGE, 1, ("with the arguments of sip exchanged",))


def relations(statement: Statement) -> Iterator[Edit]:
    """Strict to weak, the other direction, an equation to an inequality, half an equivalence."""
    for node, put in places(statement):
        for k, old in enumerate(node.relations if isinstance(node, Comparison) else ()):
            for new, distance in _RELATIONS[old].items():
                whole_chain = tuple(new if u == old else u for u in node.relations)
                for signs in dict.fromkeys([with_item(node.relations, k, new), whole_chain]):
                    edited = put(changed := replace(node, relations=signs))
                    words = instead(Math.of(changed), Math.of(node))
                    if node == statement.conclusion and not signs[1:]:
                        words = instead(Math(new, _SIGNS[new]), Math(old, _SIGNS[old]))
                    kind = "relation" if new[0] == old[0] or new == "=" else "direction"
                    yield Edit(edited, kind, distance, words)
    if given := statement.hypothesis:
        forward = replace(statement, equivalence=False)
        converse = replace(forward, hypothesis=statement.conclusion, conclusion=given)
        if statement.equivalence:
            yield Edit(forward, "implication", 1.9, ("from left to right",))
        yield Edit(
            converse, "implication", 1.9 if statement.equivalence else 3.4, ("from right to left",)
        )


def slips(statement: Statement) -> Iterator[Edit]:
    """One symbol that may have been mistyped or left out, or two numbers that changed places."""
    least = 2.1 if is_equation(statement.conclusion) else 3.3
    found = list(places(statement))
    sizes = [Variable(name) for name, u in statement.scalars.items() if u.is_whole]
    counts = Counter(node for node, _ in found)
    for node, put in found:
        for new, distance in _near(node, statement):
            yield Edit(put(new), "slip", least + distance, _described(new, node, counts[node]))
        if isinstance(node, Interval) and len(node.ends) == 2:
            for side, end in zip(("low", "high"), node.ends, strict=True):
                for new in _neighbours(end):
                    edited = put(replace(node, **{side: new}))  # type: ignore[arg-type]
                    yield Edit(edited, "slip", least + 0.3, (*instead(new, end), " in a range"))
        for name in sizes if isinstance(node, Comparison) else ():
            for k, side in enumerate(node.operands):
                for new in (Apply("*", (name, side)), Apply("/", (side, name))):
                    edited = put(replace(node, operands=with_item(node.operands, k, new)))
                    yield Edit(edited, "slip", least + 0.35 - k / 100, instead(new, side))
    numbers = dict.fromkeys(node for node, _ in found if isinstance(node, Number) and node.value)
    for a, b in combinations(list(numbers)[:6], 2):
        edited = everywhere(statement, partial(_swapped, a, b))
        words = "with ", Math.of(a), " and ", Math.of(b), " exchanged"
        yield Edit(edited, "slip", least + 0.6, words)


def _swapped(a: Number, b: Number, node: Any) -> Any:
    return b if node == a else a if node == b else node


def _described(new: Expr, old: Expr, occurrences: int) -> tuple[str | Math, ...]:
    match new, old:
        case Apply("+" | "-", (_, term)), Apply("+" | "-", (_, same)) if term == same:
            return "with the other sign before ", Math.of(term)
    return instead(new, old, occurrences)


def _near(node: Any, statement: Statement) -> Iterator[tuple[Expr, float]]:
    match node:
        case Apply("^", (base, exponent)):
            yield base, 0.2
            for other in _neighbours(exponent):
                if other not in (number(0), number(1)):
                    yield Apply("^", (base, other)), 0.3
        case Apply("neg" | "abs" | "sqrt" | "inv" | "adjoint", (inner,)):
            yield inner, 0.2
        case Apply("@" | "outer", (left, right)) if left != right and left.type == right.type:
            yield _reversed(node), -0.3  # Their order matters.
        case Apply("@^", (base, exponent)):
            yield from ((replace(node, arguments=(base, k)), 0.3) for k in _neighbours(exponent))
        case Apply(op) if op in _OPPOSITES:
            yield replace(node, op=_OPPOSITES[op]), 0.5 * (op in "*/")
            if op in ("-", "/"):
                yield _reversed(node), 0.1
            if op in ("+", "-") and node.arguments[1] == number(1):
                yield node.arguments[0], 0.3
    if _is_sip(node) and statement.domain.exponent != 2:
        yield _reversed(node), -0.9 if is_equation(statement.conclusion) else -1.5
    is_call = isinstance(node, Apply) and (node.is_call or node.op == "[]")
    if (is_call or isinstance(node, Variable | Named)) and not node.type.is_vector:
        yield from [(square(node), 0.3), (Apply("abs", (node,)), 0.4), (negative(node), 0.5)]
        yield Apply("sqrt", (node,)), 0.5
    if isinstance(node, Variable):
        if node.type.is_operator and "adjoint" in statement.domain.offers:
            yield Apply("adjoint", (node,), node.type), 0.2
        if node.is_whole:
            yield from ((other, 0.3) for other in _neighbours(node))
        domains = statement.domains
        siblings = (n for n in domains if n != node.name and domains[n] == domains.get(node.name))
        yield from ((Variable(name), 0.7) for name in siblings)


def _neighbours(node: Expr) -> list[Expr]:
    """One more and one less."""
    match node:
        case Number(value):
            return [Number(value + 1), Number(value - 1)]
        case Apply("+" | "-" as op, (rest, Number(value))):
            steps = (value + 1, value - 1)
            return [Apply(op, (rest, Number(k))) if k else rest for k in steps]
    return [Apply(op, (node, number(1))) for op in "+-"]
