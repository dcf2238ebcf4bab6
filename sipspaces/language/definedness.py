"""The conditions that a statement assumes, since it speaks only where it is defined.

They come from the same rows of the table of operations as the kernel's assumptions. One is left
out only if the kernel's rules show that it follows.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from sipspaces.syntax.building import compared
from sipspaces.syntax.constructions import requirements, scalar_parts
from sipspaces.syntax.fold import instantiated
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Conjunction,
    Disjunction,
    Expr,
    Formula,
    Statement,
    Variable,
    walk,
)


def conditions(statement: Statement) -> list[Formula]:
    """What must hold, beside the binders and the hypothesis, for the statement to be defined.

    Two forms go beyond the language: ``r = floor(r)`` says that r is an integer, and
    ``abs(E(e)) < inf`` that a Gaussian expectation converges.

    >>> from sipspaces.language import parse_statement, to_text
    >>> claim = parse_statement("forall t in (0, 1); x in normed: norm(x/norm(x)) < 1/t")
    >>> [to_text(condition) for condition in conditions(claim)]
    ['norm(x) != 0']
    """
    # Imported late, so that a process that only reads claims does not wait for the kernel.
    from sipspaces.language.consequences import Consequences
    from sipspaces.language.convergence import may_diverge

    known, needs = Consequences(statement), cache(_needs)
    givens, of_space = list(_givens(statement)), list(_of_space(statement))
    roots = (*givens, *_parts_of_space(statement), *of_space, *statement.roots)
    needed = dict.fromkeys([*(c for root in roots for c in needs(root)), *of_space])
    pending = [condition for condition in needed if not known.is_trivial(condition)]
    urgent = {condition for given in givens for condition in needs(given)}
    pending.sort(key=lambda condition: (condition not in urgent, _complexity(condition)))
    expectations = list(_expectations(statement))
    kept: dict[Formula, Formula] = {}

    def is_defined(formula: Formula) -> bool:
        return set(pending).isdisjoint(needs(formula))

    while pending or (givens and expectations):
        # A hypothesis says nothing where it is undefined, so its own conditions come first.
        for given in list(filter(is_defined, givens)):
            known.assume(given)
            givens.remove(given)
        ready = filter(is_defined, pending if givens else pending[:1])
        if implied := list(filter(known.implies, ready)):
            pending = [condition for condition in pending if condition not in implied]
        elif pending:
            condition = pending.pop(0)
            kept[condition] = known.pruned(condition)
            known.assume(condition)
    shown = _merged([kept[condition] for condition in needed if condition in kept])
    divergent = (Apply("abs", (node,)) for node in expectations if may_diverge(node, known))
    return shown + [compared(size, "<", Variable("inf")) for size in divergent]


def _needs(root: Expr | Formula) -> list[Formula]:
    """The conditions of each operation in the tree, innermost first."""
    nodes = (node for node in dict.fromkeys(walk(root)) if isinstance(node, Apply))
    rows = ((node, OPERATIONS[node.op]) for node in nodes if node.op in OPERATIONS)
    return [instantiated(condition, node) for node, row in rows for condition in row.conditions]


def _givens(statement: Statement) -> Iterator[Formula]:
    for name, interval in statement.scalars.items():
        if interval.low:
            yield compared(Variable(name), ">=" if interval.low_closed else ">", interval.low)
        if interval.high:
            yield compared(Variable(name), "<=" if interval.high_closed else "<", interval.high)
    if statement.hypothesis and not statement.equivalence:
        yield from _conjuncts(statement.hypothesis)


def _conjuncts(formula: Formula) -> Iterator[Formula]:
    match formula:
        case Conjunction(parts):
            yield from (conjunct for part in parts for conjunct in _conjuncts(part))
        case Comparison():
            yield from (compared(*link) for link in formula.links())
        case _:
            yield formula


def _of_space(statement: Statement) -> Iterator[Formula]:
    """What makes the space one, and smooth if the statement has ``sip`` or ``dual``."""
    if (space := statement.space) and space.construction:
        yield from requirements(space.construction)
    elif space and space.exponent:
        used = {OPERATIONS[node.op].needs for node in _operations(statement)}
        yield compared(space.exponent, ">" if used & {"sip", "dual"} else ">=", 1)


def _parts_of_space(statement: Statement) -> Iterator[Expr]:
    if statement.space and statement.space.construction:
        yield from scalar_parts(statement.space.construction)


def _operations(statement: Statement) -> Iterator[Apply]:
    nodes = dict.fromkeys(node for root in statement.roots for node in walk(root))
    return (node for node in nodes if isinstance(node, Apply))


def _expectations(statement: Statement) -> Iterator[Apply]:
    """In other domains a claim is made for the functions whose integrals are finite."""
    nodes = _operations(statement) if statement.domain.is_gaussian else ()
    return (node for node in nodes if node.op in OPERATIONS and OPERATIONS[node.op].needs)


def _complexity(condition: Formula) -> tuple[int, bool]:
    """The size of its largest term; among equals, a > 0 comes before a >= 0 and a != 0."""
    parts = condition.parts if isinstance(condition, Disjunction) else (condition,)
    terms = (term for part in parts if isinstance(part, Comparison) for term in part.operands)
    strict = isinstance(condition, Comparison) and condition.relations == (">",)
    return max(sum(1 for _ in walk(term)) for term in terms), not strict


def _merged(shown: list[Formula]) -> list[Formula]:
    """With a > 0 in place of a >= 0 and a != 0."""
    stronger: dict[Formula, Formula] = {}
    for term in (c.operands[0] for c in shown if isinstance(c, Comparison)):
        halves = compared(term, ">="), compared(term, "!=")
        if all(half in shown for half in halves):
            stronger.update(dict.fromkeys(halves, compared(term, ">")))
    return list(dict.fromkeys(stronger.get(condition, condition) for condition in shown))
