"""The conditions that a statement assumes, since it speaks only where it is defined.

They come from the same rows of the table of operations as the kernel's assumptions. One is left
out only if the kernel's rules show that it follows.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from sipspaces.language.inverses import invertible
from sipspaces.syntax import operations
from sipspaces.syntax.building import compared
from sipspaces.syntax.constructions import requirements, scalar_parts
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.laws import LAWS
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.substitution import instantiated, substituted
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Comparison,
    Conjunction,
    Disjunction,
    Expr,
    Formula,
    Indicator,
    Interval,
    Predicate,
    Quantifier,
    Space,
    Statement,
    Universal,
    Variable,
    children,
    walk,
)
from sipspaces.syntax.types import Type


def conditions(statement: Statement) -> list[Formula]:
    """What must hold, beside the binders and the hypothesis, for the statement to be defined.

    Four forms go beyond the language: ``A is invertible``; ``r = floor(r)``, which says that r is
    an integer; ``inf(f) > -inf``, that f is bounded below; and ``abs(E(e)) < inf``, that a mean
    under a Gaussian or named law converges.

    >>> from sipspaces.language import parse_statement, to_text
    >>> claim = parse_statement("forall t in (0, 1); x in normed: norm(x/norm(x)) < 1/t")
    >>> [to_text(condition) for condition in conditions(claim)]
    ['norm(x) != 0']
    """
    # Imported late, so that a process that only reads claims does not wait for the kernel.
    from sipspaces.language.consequences import Consequences
    from sipspaces.language.convergence import laws_of, may_diverge

    known, laws = Consequences(statement), laws_of(statement)
    needs = cache(partial(_gathered, own=partial(_needs, statement=statement)))
    givens, of_domains = list(givens_of(statement)), list(_of_space(statement))
    of_domains += _natural_exponents(*_whole_ends(statement))
    of_domains += (c for law in _laws(statement).values() for c in law_conditions(law))
    roots = (*givens, *_parts_of_space(statement), *of_domains, *statement.roots)
    needed = dict.fromkeys([*(c for root in roots for c in needs(root)), *of_domains])
    pending = [condition for condition in needed if not known.is_trivial(condition)]
    urgent = {condition for given in givens for condition in needs(given)}
    pending.sort(key=lambda condition: (condition not in urgent, _complexity(condition)))
    kept: dict[Formula, Formula] = {}

    def is_defined(formula: Formula) -> bool:
        return set(pending).isdisjoint(needs(formula))

    while pending or (givens and any(laws.values())):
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

    def finite(node: Expr | Formula) -> Iterator[Formula]:
        if not isinstance(node, Apply) or node.op not in OPERATIONS:
            return
        if OPERATIONS[node.op].takes == "integrands" and may_diverge(node, laws, known):
            size = Apply("norm" if node.type.is_vector else "abs", (node,))
            yield compared(size, "<", Variable("inf"))

    # In other domains a claim is made for the functions whose integrals are finite.
    roots = statement.roots if any(laws.values()) else ()
    shown += (c for root in statement.roots for c in _gathered(root, _bounded_below))
    return list(dict.fromkeys([*shown, *(c for root in roots for c in _gathered(root, finite))]))


def _bounded_below(node: Expr | Formula) -> Iterator[Formula]:
    if isinstance(node, Apply) and node.op == "infimum":
        yield compared(node, ">", Apply("neg", (Variable("inf"),)))


def law_conditions(law: Apply) -> Iterator[Formula]:
    """What the parameters of a named law must meet, one comparison at a time."""
    if text := LAWS[law.op].defined_if:
        yield from _conjuncts(substituted(operations.formula(text), _parameters(law)))


def _parameters(law: Apply) -> dict[str, Expr]:
    return dict(zip(LAWS[law.op].parameters, law.arguments, strict=True))


def _laws(statement: Statement) -> dict[str, Apply]:
    return {n: d.law for n, d in statement.domains.items() if isinstance(d, Space) and d.law}


def _gathered(root: Expr | Formula, own: Callable[[Any], Iterable[Formula]]) -> list[Formula]:
    """What each node needs, innermost first. A term of a sum needs it at each of its indices."""

    @cache
    def below(node: Expr | Formula) -> list[Formula]:
        found = [*(c for child in children(node) for c in below(child)), *own(node)]
        return list(dict.fromkeys(_at_each_index(node, found)))

    return below(root)


def _at_each_index(node: Expr | Formula, found: list[Formula]) -> list[Formula]:
    if isinstance(node, Universal):  # It skips the instances at which it is undefined.
        return [c for c in found if names_in(c).isdisjoint(node.names)]
    if not isinstance(node, Bind | Quantifier):
        return found
    given = list(map(_between, map(Variable, node.names), node.ranges))
    return [
        Quantifier("all", node.names, c, node.ranges, node.condition)
        if names_in(c).intersection(node.names)
        else c
        for c in found
        if c not in given
    ]


def _needs(node: Expr | Formula, statement: Statement) -> Iterator[Formula]:
    for interval in node.ranges if isinstance(node, Bind | Quantifier) else ():
        yield from _natural_exponents(*interval.ends)
    match node:
        case Variable(name, Type.POINTWISE) if law := _laws(statement).get(name):
            yield from law_conditions(law)
        case Apply("[]", (Variable(name), *indices)):
            for index, interval in zip(indices, statement.families[name].ranges, strict=True):
                yield from (*_natural_exponents(index), _between(index, interval))
        case Apply("/", (_, Indicator(event))):
            yield event
        case Apply("inv", (operator,)):
            yield invertible(operator)
        case Apply("@^", (operator, k)):
            yield from _natural_exponents(k)
            yield Disjunction((compared(k, ">="), invertible(operator)))
        case Apply(op, arguments) if op in OPERATIONS:
            wholes = arguments if OPERATIONS[op].takes == "wholes" else ()
            yield from _natural_exponents(*wholes)
            yield from (instantiated(condition, node) for condition in OPERATIONS[op].conditions)
        case Bind("max" | "min", names, ranges=ranges, condition=None):
            some: Formula = compared(ranges[-1].ends[0], "<=", ranges[-1].ends[1])
            yield Quantifier("any", names[:-1], some, ranges[:-1]) if names[1:] else some
        case Bind("max" | "min", names, ranges=ranges, condition=chosen) if chosen:
            yield Quantifier("any", names, chosen, ranges)


def _natural_exponents(*wholes: Expr) -> Iterator[Formula]:
    """A power of a whole number is one only if its exponent is not negative."""
    powers = (u for whole in wholes for u in walk(whole) if isinstance(u, Apply) and u.op == "^")
    return (compared(power.arguments[1], ">=") for power in powers)


def _between(index: Expr, interval: Interval) -> Comparison:
    return Comparison((interval.ends[0], index, interval.ends[1]), ("<=", "<="))


def givens_of(statement: Statement) -> Iterator[Formula]:
    """What the binders and the hypothesis say, one comparison at a time."""
    for name, interval in statement.scalars.items():
        yield from _within(Variable(name), interval)
    for name in statement.elements:
        yield from _within(Variable(name, Type.POINTWISE), statement.domains[name])
    for name, family in statement.families.items():
        names = tuple(f"index {k}" for k in range(len(family.ranges)))
        kind = Type.SCALAR.varying(isinstance(family.domain, Space))
        member = Apply("[]", (Variable(name, kind), *map(Variable, names)), kind)
        for bound in _within(member, family.domain):
            yield Quantifier("all", names, bound, family.ranges)
    if statement.hypothesis and not statement.equivalence:
        yield from _conjuncts(statement.hypothesis)


def _support(space: Space) -> Interval:
    """Where a variable of a named law almost surely lies. A density gives the ends no mass."""
    if not (law := space.law):
        return Interval()
    row = LAWS[law.op]
    ends = (operations.term(end) if end else None for end in (row.low, row.high))
    low, high = (substituted(end, _parameters(law)) for end in ends)
    return Interval(low, high, not row.density, not row.density)


def _within(value: Expr, domain: Interval | Space) -> Iterator[Formula]:
    interval = _support(domain) if isinstance(domain, Space) else domain
    if interval.low:
        yield compared(value, ">=" if interval.low_closed else ">", interval.low)
    if interval.high:
        yield compared(value, "<=" if interval.high_closed else "<", interval.high)


def _conjuncts(formula: Formula) -> Iterator[Formula]:
    match formula:
        case Conjunction(parts):
            yield from (conjunct for part in parts for conjunct in _conjuncts(part))
        case Comparison():
            yield from (compared(*link) for link in formula.links())
        case Quantifier("all", body=body):
            yield from (replace(formula, body=part) for part in _conjuncts(body))
        case _:
            yield formula


def _of_space(statement: Statement) -> Iterator[Formula]:
    """What makes the space one, and smooth if the statement has ``sip``, ``dual`` or ``proj``."""
    if (space := statement.space) and space.construction:
        yield from requirements(space.construction)
    elif space and space.exponent:
        used = {u.op for u in _operations(statement) if u.op != "proj" or u.type.is_vector}
        yield compared(space.exponent, ">" if used & {"sip", "dual", "proj"} else ">=", 1)
    if space and space.size:
        yield from (*_natural_exponents(space.size), compared(space.size, ">=", 1))


def _whole_ends(statement: Statement) -> Iterator[Expr]:
    for binder in statement.binders:
        shapes = [interval for _, ranges in binder.shapes for interval in ranges]
        for interval in (binder.domain, *shapes):
            yield from interval.ends if isinstance(interval, Interval) and interval.is_whole else ()


def _parts_of_space(statement: Statement) -> Iterator[Expr]:
    if statement.space and statement.space.construction:
        yield from scalar_parts(statement.space.construction)
    yield from (parameter for law in _laws(statement).values() for parameter in law.arguments)
    classes = (space.nonlinear for space in statement.classes.values())
    yield from (constant for own in classes if own for _, constant in own.options)


def _operations(statement: Statement) -> Iterator[Apply]:
    nodes = dict.fromkeys(node for root in statement.roots for node in walk(root))
    return (node for node in nodes if isinstance(node, Apply))


def _complexity(condition: Formula) -> tuple[int, bool]:
    """The size of its largest term; among equals, a > 0 comes before a >= 0 and a != 0."""
    if isinstance(condition, Quantifier):
        return _complexity(condition.body)
    parts = condition.parts if isinstance(condition, Disjunction) else (condition,)
    terms = (
        u for part in parts if isinstance(part, Comparison | Predicate) for u in children(part)
    )
    strict = isinstance(condition, Comparison) and condition.relations == (">",)
    strict |= isinstance(condition, Predicate)
    return max((sum(1 for _ in walk(term)) for term in terms), default=0), not strict


def _merged(shown: list[Formula]) -> list[Formula]:
    """With a > 0 in place of a >= 0 and a != 0, and with no alternative to a shown predicate."""
    inverses = {condition for condition in shown if isinstance(condition, Predicate)}
    shown = [c for c in shown if not isinstance(c, Disjunction) or inverses.isdisjoint(c.parts)]
    stronger: dict[Formula, Formula] = {}
    for term in (c.operands[0] for c in shown if isinstance(c, Comparison)):
        halves = compared(term, ">="), compared(term, "!=")
        if all(half in shown for half in halves):
            stronger.update(dict.fromkeys(halves, compared(term, ">")))
    return list(dict.fromkeys(stronger.get(condition, condition) for condition in shown))
