"""Changes to where a statement is made: a smaller space, another range, a further hypothesis."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, count, permutations
from typing import Any

from sipspaces.evaluate import Link, links
from sipspaces.language import InputError, parse_statement, to_text
from sipspaces.language.latex import LatexPrinter
from sipspaces.language.samples import value_at
from sipspaces.language.text import TextPrinter
from sipspaces.repairs.edits import Edit, everywhere, instead
from sipspaces.syntax.building import all_of, compared, fraction, number
from sipspaces.syntax.domains import FUNCTIONS, HILBERT, LP, MAPS, NORMED, RANDOM, SMOOTH
from sipspaces.syntax.tree import (
    Apply,
    Binder,
    Comparison,
    Conjunction,
    Formula,
    Interval,
    Space,
    Statement,
    Variable,
)
from sipspaces.verdicts import Math

MOST_PAIRS = 6
_NARROWING = ("linear", "symmetric", "positive")


def spaces(statement: Statement) -> Iterator[Edit]:
    """A Hilbert space for any other, a smooth norm for any norm, a probability for a measure."""
    old = statement.space
    yield from _convex_classes(statement)
    if old is None or old.construction:
        return
    yield from _classes(statement)
    euclidean = replace(old, exponent=number(2)) if old.dimension or old.size else Space(HILBERT)
    smaller = {NORMED: [Space(SMOOTH), euclidean], SMOOTH: [euclidean], LP: [euclidean]}
    for rank, new in enumerate({**smaller, FUNCTIONS: [Space(RANDOM)]}.get(old.domain, [])):
        p = old.exponent.name if isinstance(old.exponent, Variable) else None

        def change(node: Any, new: Space = new, p: str | None = p) -> Any:
            match node:
                case Space(law=None) if replace(node.base, exponent=old.exponent) == old:
                    return replace(
                        new, is_random=node.is_random, maps=node.maps, nonlinear=node.nonlinear
                    )
                case Apply("integral"):
                    return replace(node, op="E")
            return number(2) if node == Variable(p or "") else node

        edited = everywhere(without(statement, [p] if p else []), change)
        after, before = (Math(TextPrinter().space(u), LatexPrinter().space(u)) for u in (new, old))
        # A claim that needs strict convexity would pass on the refuter's smooth norms.
        distance, needs_proof = 2.8 + rank / 20 + 0.4 * bool(p), new.domain == SMOOTH
        yield Edit(edited, "space", distance, instead(after, before), needs_proof)


def _convex_classes(statement: Statement) -> Iterator[Edit]:
    """Convex functions with the same constant, in place of smooth or Lipschitz ones."""
    for old in dict.fromkeys(statement.classes.values()):
        if old.nonlinear and old.class_name in ("differentiable", "lipschitz"):
            new = replace(old, nonlinear=replace(old.nonlinear, name="convex"))
            binders = (replace(u, domain=new) if u.domain == old else u for u in statement.binders)
            after, before = (
                Math(TextPrinter().space(u), LatexPrinter().space(u)) for u in (new, old)
            )
            edited = replace(statement, binders=tuple(binders))
            yield Edit(edited, "space", 2.0, instead(after, before))


def _classes(statement: Statement) -> Iterator[Edit]:
    """A narrower class for one operator, or for all of a class: symmetric, then positive."""
    domains, order = statement.domains, [MAPS[name] for name in _NARROWING]
    for old in dict.fromkeys(d for d in domains.values() if isinstance(d, Space)):
        if old.maps not in order or old.domain != HILBERT:
            continue
        group = [name for name in domains if domains[name] == old]
        for rank, maps in enumerate(order[order.index(old.maps) + 1 :]):
            for names in dict.fromkeys([*((name,) for name in group), tuple(group)]):
                distance = 2.4 + rank / 4 + len(names) / 20
                yield replace(
                    ranged(statement, names, replace(old, maps=maps), distance), kind="class"
                )


def without(statement: Statement, names: Sequence[str]) -> Statement:
    binders = (_part(b, [n for n in b.names if n not in names]) for b in statement.binders)
    return replace(statement, binders=tuple(b for b in binders if b.names))


def _part(binder: Binder, names: Sequence[str]) -> Binder:
    shapes = tuple(u for u in binder.shapes if u[0] in names)
    return replace(binder, names=tuple(names), shapes=shapes)


def ranged(
    statement: Statement, names: Sequence[str], new: Interval | Space, distance: float
) -> Edit:
    """The statement with a new range for these names, which have one range now."""
    binders: list[Binder] = []
    for binder in statement.binders:
        moved = replace(_part(binder, [n for n in binder.names if n in names]), domain=new)
        parts = [_part(binder, [n for n in binder.names if n not in names]), moved]
        binders += [u for u in parts[:: -1 if binder.names[0] in names else 1] if u.names]
    shapes = tuple(u for b in binders for u in b.shapes if u[0] in names)
    shown = Binder(tuple(names), new, shapes)
    words = Math(TextPrinter().binder(shown), LatexPrinter().binder(shown))
    is_single = names[0] in statement.scalars and not names[1:]
    if isinstance(new, Interval) and new.low and not new.high and is_single:
        words = Math.of(compared(Variable(names[0]), ">=" if new.low_closed else ">", new.low))
    return Edit(replace(statement, binders=tuple(binders)), "range", distance, ("for ", words))


def ranges(statement: Statement) -> Iterator[Edit]:
    """An end left out, the usual ranges for several numbers at once, and the far side of an end."""
    intervals = {n: d for n, d in statement.domains.items() if isinstance(d, Interval)}
    for old in dict.fromkeys(d for d in intervals.values() if not d.is_whole):
        group = [name for name in intervals if intervals[name] == old]
        for names in dict.fromkeys([*((name,) for name in group), tuple(group)]):
            further = 0.05 * len(names)
            for side in ("low_closed", "high_closed"):
                if getattr(old, side):
                    yield ranged(statement, names, replace(old, **{side: False}), 1.3 + further)  # type: ignore[arg-type]
            for rank, (new, is_inside) in enumerate(_usual(old)):
                is_single = names[0] in statement.scalars and not names[1:]
                if is_inside or is_single:
                    distance = 2.3 + rank / 50 + further + 0.6 * is_single
                    yield ranged(statement, names, new, distance)


def limits(interval: Interval) -> tuple[float, float]:
    """Its ends as floats. One that depends on a variable counts as infinite."""
    low, high = (value_at(end, {}) if end else None for end in (interval.low, interval.high))
    return -math.inf if low is None else float(low), math.inf if high is None else float(high)


def _usual(old: Interval) -> Iterator[tuple[Interval, bool]]:
    """Ranges that end at 0, 1 or -1, wide ones first, and whether each lies inside the old one."""
    low, high = limits(old)
    inner = [fraction(k) for k in (-1, 0, 1) if low < k < high]
    for closed in (True, False):
        yield from ((replace(old, low=k, low_closed=closed), True) for k in inner)
        yield from ((replace(old, high=k, high_closed=closed), True) for k in inner[::-1])
    for a, b in combinations(inner, 2):
        yield Interval(a, b, True, True), True
    for k in (0, 1) if old.low else ():
        if k < low or math.isinf(low):
            yield from ((Interval(number(k), old.low, u, True), False) for u in (True, False))
    if old.high:
        yield Interval(old.high, None, True), False


def fresh(statement: Statement, stem: str) -> str:
    """A name that the statement does not use."""
    taken = set(re.findall(r"\w+", to_text(statement)))
    return next(name for k in count() if (name := f"{stem}{k or ''}") not in taken)


class Phrases:
    """Formulas about a statement's variables. In a template, a family stands for each member."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self._indices = [u for u in "ijk" if u not in statement.domains] + [fresh(statement, "l")]
        self._head = f"forall {'; '.join(map(TextPrinter().binder, statement.binders))}: "

    def read(self, texts: Iterable[str]) -> Iterator[Formula]:
        """Those of the texts that make sense."""
        for text in texts:
            with suppress(InputError):
                yield parse_statement(self._head + text).conclusion

    def member(self, name: str, shift: str = "") -> str:
        return f"{name}[{', '.join(self._loops(name))}{shift}]" if self._loops(name) else name

    def clauses(self, name: str) -> str:
        return "".join(f" for {i} in {ends}" for i, ends in self._loops(name).items())

    def _loops(self, name: str) -> dict[str, str]:
        family = self.statement.families.get(name)
        ends = map(TextPrinter().interval, family.ranges if family else ())
        return dict(zip(self._indices, ends, strict=False))

    def each(self, template: str, *names: str) -> str:
        text = template.format(*map(self.member, names))
        clauses = max(map(self.clauses, names))
        return f"all({text}{clauses})" if clauses else text

    def steps(self, name: str, relation: str) -> str:
        """Each member of a sequence stands in that relation to the next."""
        step = f"{self.member(name)} {relation} {self.member(name, ' + 1')}"
        return f"all({step}{self.clauses(name)} - 1)"

    def groups(self) -> Iterator[tuple[Interval | Space, list[str]]]:
        """The names of each domain, but for named laws, whole numbers, functions and sets."""
        domains = self.statement.domains
        for domain in dict.fromkeys(domains.values()):
            if not (
                domain.law or domain.nonlinear if isinstance(domain, Space) else domain.is_whole
            ):
                yield domain, [name for name in domains if domains[name] == domain]


def _templates(domain: Interval | Space) -> tuple[dict[str, str], dict[str, str]]:
    """Hypotheses on one member of the domain, and on two, each with its kind."""
    if isinstance(domain, Interval):
        return {"{0} != 0": "nonzero"}, {"{0} <= {1}": "order", "{0} != {1}": "nonzero"}
    if domain.is_random:
        return {"E({0}) = 0": "mean"}, {}
    if domain.member.is_operator:
        one = {"norm({0}) <= 1": "norm", "norm({0}) < 1": "norm", "{0} >= 0": "sign"}
        one |= {"adjoint({0})*{0} = {0}*adjoint({0})": "normal"}
        return one, {"{0}*{1} = {1}*{0}": "commuting", "{0} <= {1}": "order"}
    if domain.member.is_vector:
        one = {"{0} != 0": "nonzero", "norm({0}) <= 1": "norm", "norm({0}) = 1": "norm"}
        two = dict.fromkeys((f"sip({{0}}, {{1}}) {u} 0" for u in (">=", "<=", "=")), "angle")
        sizes = {f"norm({{0}}) {u} norm({{1}})": "norm" for u in ("<=", "=")}
        return one, {"{0} != {1}": "nonzero", **two, **sizes}
    if not domain.domain.is_probability:
        return {"{0} >= 0": "sign", "0 <= {0} <= 1": "sign"}, {"{0} <= {1}": "order"}
    one = {"Var({0}) > 0": "nonzero", "Var({0}) = 1": "norm"}
    two = dict.fromkeys((f"Cov({{0}}, {{1}}) {u} 0" for u in (">=", "<=", "=")), "correlation")
    if not domain.domain.is_gaussian:
        one = {
            "{0} >= 0": "sign",
            "{0} > 0": "sign",
            "E({0}) = 0": "mean",
            **one,
            "0 <= {0} <= 1": "sign",
        }
        two |= {"independent({0}, {1})": "independence", "{0} <= {1}": "order"}
    return one, two


def _conditions(phrases: Phrases) -> Iterator[tuple[str, str, float]]:
    """The text of each hypothesis to try, with its kind and how much it asks."""
    families = phrases.statement.families
    for domain, names in phrases.groups():
        one, two = _templates(domain)
        for rank, (template, kind) in enumerate(one.items()):
            texts = [phrases.each(template, name) for name in names]
            yield from ((text, kind, rank / 50) for text in texts)
            yield " and ".join(texts), kind, 0.2 + rank / 50
        for rank, (template, kind) in enumerate(two.items()):
            is_symmetric = "{0} <= " not in template and not template.startswith(("sip", "norm"))
            is_symmetric |= template.startswith("sip") and phrases.statement.domain.exponent == 2
            pairs = (combinations if is_symmetric else permutations)(names, 2)
            for pair in list(pairs)[:MOST_PAIRS]:
                yield phrases.each(template, *pair), kind, 0.1 + rank / 50
        if isinstance(domain, Space) and (domain.is_random or domain.domain.is_probability):
            for rank, predicate in enumerate(
                ("independent", "iid") * bool(names[1:] or names[0] in families)
            ):
                listed = (f"({phrases.member(n)}{phrases.clauses(n)})" for n in names)
                text = f"{predicate}({', '.join(listed)})"
                yield text, "independence", 0.2 + rank / 5
                centred = (phrases.each("E({0}) = 0", name) for name in names)
                yield " and ".join([text, *centred]), "independence", 0.6 + rank / 5
        sequences = [n for n in names if n in families and not families[n].ranges[1:]]
        for name in sequences:
            total = f"sum({phrases.member(name)}{phrases.clauses(name)})"
            yield from ((f"{total} {u}", "total", 0.3) for u in ("<= 1", "= 1", "= 0"))
        for relation in ("<=", ">=") if isinstance(domain, Interval) else ():
            steps = [phrases.steps(name, relation) for name in sequences]
            yield from ((text, "order", 0.3) for text in [*steps, " and ".join(steps)] if text)


def hypotheses(statement: Statement) -> Iterator[Edit]:
    """A sign, a zero mean, independence, an order, a unit norm and their like."""
    if statement.equivalence:
        return
    phrases, given = Phrases(statement), conjuncts(statement.hypothesis)
    for text, kind, extra in _conditions(phrases):
        for formula in phrases.read([text]):
            if added := [part for part in conjuncts(formula) if part not in given]:
                said = readings(added)
                kept = (u for u in given if not (isinstance(u, Comparison) and {*links(u)} <= said))
                edited = replace(statement, hypothesis=all_of([*kept, *added]))
                yield Edit(edited, kind, 3 + extra, ("if ", Math.of(all_of(added))))


def readings(parts: Iterable[Formula]) -> set[Link]:
    """Each link of these formulas from either side, and what it says at once."""
    weaker = {"<": ("<", "<="), ">": (">", ">="), "=": ("=", "<=", ">=")}
    found: set[Link] = set()
    for link in (link for part in parts for link in links(part)):
        for relation in weaker.get(link.relation, (link.relation,)):
            mirrored = relation.translate(str.maketrans("<>", "><"))
            found.add(Link(link.left, relation, link.right))  # type: ignore[arg-type]
            found.add(Link(link.right, mirrored, link.left))  # type: ignore[arg-type]
    return found


def conjuncts(formula: Formula | None) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Conjunction) else (formula,) if formula else ()
