"""Cheap ways to discard a candidate: it is false, vacuous or trivial."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations, islice, permutations
from typing import NoReturn

from sipspaces.evaluate import Link, Outcome, from_json, judge, links
from sipspaces.language import parse_formula, to_text
from sipspaces.numbers import Undecided, Undefined
from sipspaces.refute import Counterexample, Refuter
from sipspaces.refute.refuter import compiled
from sipspaces.repairs.restrictions import MOST_PAIRS, Phrases, conjuncts, readings
from sipspaces.syntax.building import all_of, compared, fraction, number
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Conjunction,
    Disjunction,
    Expr,
    Formula,
    Interval,
    Number,
    Quantifier,
    Space,
    Statement,
    walk,
)
from sipspaces.syntax.types import Type
from sipspaces.verdicts.outcome import Json
from sipspaces.verdicts.side_proofs import proves

MOST_KNOWN, MOST_SUMMANDS = 12, 6
PROBING_WORK = 400


class _Found(Exception):
    """Ends a search at its first counterexample, which need not be made simple."""


class Counterexamples:
    """Those found so far. A near statement mostly fails at one of them, and needs no search."""

    def __init__(self, seed: int, deadline: float) -> None:
        self.known: list[Json] = []
        self.seed, self.deadline = seed, deadline

    def add(self, data: Json) -> None:
        self.known = [data, *(u for u in self.known if u != data)][:MOST_KNOWN]

    def add_renamings(self, data: Json, names: tuple[str, ...]) -> None:
        for order in islice(permutations(data["values"].get(name) for name in names), 6):
            self.add({**data, "values": data["values"] | dict(zip(names, order, strict=True))})
        self.add(data)

    def refute(self, statement: Statement, work: float) -> bool:
        """Whether it fails at a known one, or at one that so much work finds."""
        prover = partial(proves, deadline=self.deadline)
        claim = compiled(statement, prover)
        for data in self.known:
            with suppress(ValueError, Undefined, Undecided):  # It may be of another space.
                if judge(claim, from_json(statement, data)).outcome is Outcome.FAILS:
                    self.add(data)
                    return True
        with suppress(_Found):
            return bool(
                work and Refuter(statement, self.seed, self._keep, prover).run(work, self.deadline)
            )
        return True

    def _keep(self, found: Counterexample) -> NoReturn:
        self.add(found.to_json())
        raise _Found


class Substance:
    """Whether a candidate says something, which exact instances have to show.

    Each test is a claim for the refuter: "the hypotheses imply that the instance is dull". A
    candidate is not blamed for what the original's hypotheses already imply.
    """

    def __init__(self, original: Statement, seed: int, deadline: float) -> None:
        self._original, self._instances = original, Counterexamples(seed, deadline)

    def _escapes(self, statement: Statement, *dull: Formula) -> bool:
        """Whether some instance meets the hypotheses, is defined, and is in no way `dull`."""
        never = _linkwise(statement.conclusion, _never)
        parts = tuple(filter(None, (*dull, never)))
        probe = replace(statement, conclusion=Disjunction(parts), equivalence=False)
        return not parts or self._instances.refute(probe, PROBING_WORK)

    @cached_property
    def _avoidable(self) -> list[Formula]:
        """The degenerate cases that the original avoids, all at once."""
        phrases = Phrases(self._original)
        cases = list(phrases.read(_degenerate(phrases)))
        if self._escapes(self._original, *cases):
            return cases
        kept: list[Formula] = []
        for case in cases:
            kept += [case] * self._escapes(self._original, *kept, case)
        return kept

    def has(self, candidate: Statement, *, strict: bool, tight: bool) -> bool:
        """With `strict`, an inequality may not be an equation. With `tight`, it must nearly be."""
        given, bound = conjuncts(candidate.hypothesis), set(candidate.domains)
        assumed = readings(given)
        if all(part in given for part in conjuncts(candidate.conclusion)) or any(
            link.left == link.right or link in assumed for link in links(candidate.conclusion)
        ):
            return False
        is_emptier = _repeats(candidate) > _repeats(self._original)
        if is_emptier or _used(self._original) & bound - _used(candidate):
            return False
        cases = [case for case in self._avoidable if names_in(case) <= bound]
        if candidate.space != self._original.space:
            # That two vectors must be equal there may be just what it says.
            cases = [case for case in cases if len(names_in(case)) == 1]
        own = _linkwise(candidate.conclusion, _equal if strict else _never)
        if not self._escapes(candidate, *cases, *filter(None, [own])):
            return False
        if len(candidate.scalars) == len(bound) > 0 and not self._has_a_second_point(candidate):
            return False
        if tight and not self._passes(candidate, _loose):
            return False
        is_suspect = tight or (strict and candidate.hypothesis != self._original.hypothesis)
        partings = map(_parted_by, range(MOST_SUMMANDS))
        if is_suspect and not all(self._passes(candidate, test) for test in partings):
            return False
        tests = (_apart_at(0), _apart_at(1))
        return all(
            self._passes(candidate, test) or not self._passes(self._original, test)
            for test in tests
        )

    def needs_its_hypothesis(self, candidate: Statement) -> bool:
        bare = replace(candidate, hypothesis=None, equivalence=False)
        return not candidate.hypothesis or self._instances.refute(bare, PROBING_WORK)

    def _passes(self, statement: Statement, test: Callable[[Link], Formula | None]) -> bool:
        dull = _linkwise(statement.conclusion, test)
        return dull is None or self._escapes(statement, dull)

    def _has_a_second_point(self, candidate: Statement) -> bool:
        first = self._instances.known[0]["values"] if self._instances.known else {}
        same = [f"{name} = {value}" for name, value in first.items() if isinstance(value, str)]
        return not same or self._escapes(candidate, parse_formula(" and ".join(same)))


def _used(statement: Statement) -> set[str]:
    return set[str]().union(*map(names_in, statement.roots))


def _repeats(statement: Statement) -> int:
    """How many of its parts are like ``x - x`` or ``max(a, a)``."""
    nodes = (u for root in statement.roots for u in walk(root) if isinstance(u, Apply))
    operands = (u.arguments for u in nodes if u.op in ("-", "/", "min", "max"))
    return sum(len(set(parts)) < len(parts) for parts in operands)


def _degenerate(phrases: Phrases) -> Iterator[str]:
    """A variable is zero, constant or at an end of its range, or two are alike."""
    statement = phrases.statement
    for name, interval in statement.scalars.items():
        yield from (f"{name} = {to_text(end)}" for end in interval.ends)
    for domain, names in phrases.groups():
        size = _size(domain)
        for name in names:
            yield phrases.each(size.format("{0}") + " = 0", name)
            if name in statement.families:
                first = ", ".join(to_text(u.ends[0]) for u in statement.families[name].ranges)
                yield phrases.each(size.format(f"{{0}} - {name}[{first}]") + " = 0", name)
        for pair in islice(combinations(names, 2), MOST_PAIRS):
            yield phrases.each(size.format("{0} - {1}") + " = 0", *pair)


def _size(domain: Interval | Space) -> str:
    if isinstance(domain, Interval):
        return "{0}"
    if domain.member.is_vector:
        return "E(norm({0} - E({0})))" if domain.is_random else "norm({0})"
    return "Var({0})" if domain.domain.is_probability else "integral(({0})^2)"


def _linkwise(formula: Formula, test: Callable[[Link], Formula | None]) -> Formula | None:
    """The formula with its test in place of each comparison that has one."""
    if isinstance(formula, Quantifier):
        body = _linkwise(formula.body, test)
        return body and replace(formula, op="all", body=body)
    if isinstance(formula, Conjunction | Disjunction):
        parts = [_linkwise(part, test) for part in formula.parts]
    else:
        parts = list(map(test, links(formula)))
    found = list(filter(None, parts))
    return all_of(found) if found else None


def _sides(link: Link) -> tuple[Expr, Expr]:
    """The smaller side and the larger. Vectors give their norms."""
    sides = link.left, link.right
    a, b = (_applied("norm", u) if u.type.is_vector else u for u in sides)
    return (b, a) if link.relation[0] == ">" else (a, b)


def _applied(op: str, *arguments: Expr) -> Apply:
    is_pointwise = any(u.type.is_pointwise for u in arguments)
    return Apply(op, arguments, Type.SCALAR.varying(is_pointwise))


def _never(link: Link) -> Formula:
    """False wherever both sides are defined."""
    return compared(_applied("abs", _applied("-", *_sides(link))), "<", fraction(-1))


def _equal(link: Link) -> Formula:
    return _never(link) if link.relation in ("=", "!=") else compared(link.left, "=", link.right)


def _apart_at(level: int) -> Callable[[Link], Formula | None]:
    """The sides have nothing to do with each other, since that number lies between them."""

    def test(link: Link) -> Formula | None:
        small, large = _sides(link)
        numbers = [u for u in (link.left, link.right) if not names_in(u)]
        is_zero = any(isinstance(u, Number) and not u.value for u in numbers)
        if (
            is_zero
            or link.is_loewner
            or link.relation == "!="
            or (level and (numbers or link.relation == "="))
        ):
            return None
        return Comparison(
            (small, number(level), large), ("=" if link.relation == "=" else "<=",) * 2
        )

    return test


def _parted_by(k: int) -> Callable[[Link], Formula | None]:
    """The k-th summand lies between the sides, so that the others count only by their sign."""

    def test(link: Link) -> Formula | None:
        sides = small, large = _sides(link)
        terms = [u for side in sides for u in _summands(side) if u not in sides]
        if link.relation in ("=", "!=") or k >= len(terms):
            return None
        return Comparison((small, terms[k], large), ("<=", "<="))

    return test


def _summands(term: Expr) -> list[Expr]:
    """Those that are added, and not subtracted."""
    match term:
        case Apply("+", (left, right)):
            return [*_summands(left), *_summands(right)]
        case Apply("-", (left, _)):
            return _summands(left)
    return [term]


def _loose(link: Link) -> Formula | None:
    """The sides never come within a tenth of each other."""
    sides = _sides(link)
    if link.relation in ("=", "!=") or link.is_loewner or number(0) in sides:
        return None
    gap = _applied("*", number(10), _applied("abs", _applied("-", *sides)))
    return compared(gap, ">=", _applied("max", *(_applied("abs", u) for u in sides)))
