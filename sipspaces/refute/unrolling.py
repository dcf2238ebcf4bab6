"""A claim at particular whole numbers, written out so that it has no indices.

At n = 2, ``x[1..n] in R: sum(x[i] for i in 1..n) >= 0`` becomes ``x[1] + x[2] >= 0``, about two
variables named ``x[1]`` and ``x[2]``. This only guides the search: what it finds is confirmed
against the claim itself.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import Any, TypeVar, cast

from sipspaces.evaluate import Compiled, Evaluation, Instance, Link, links
from sipspaces.evaluate.evaluation import DIMENSION, TooLarge, empty_value, is_conjunctive
from sipspaces.evaluate.instance import Between
from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.refute.recurrences import Recurrences
from sipspaces.spaces.building import built
from sipspaces.syntax.building import compared, fraction, number
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Binder,
    Comparison,
    Conjunction,
    Disjunction,
    Expr,
    Formula,
    Indicator,
    Interval,
    Named,
    Number,
    Probability,
    Quantifier,
    Space,
    Statement,
    Universal,
    Variable,
    walk,
)

MOST_PARTS = 60_000
MOST_MEMBERS = 1_000
LONG_TERM = 16
SHORT_SUM = 4
"""Up to this many terms are joined by +, so that the optimiser can measure against each."""
TRUE, FALSE = Conjunction(()), Disjunction(())
_PART_WORK = 0.02

T = TypeVar("T")


def sizing_names(claim: Compiled) -> dict[str, Interval]:
    """The whole numbers, and those families of them that decide which terms there are."""
    deciding: list[Expr | Formula] = []
    for node in claim.nodes:
        match node:
            case Bind() | Quantifier():
                deciding += [end for interval in node.ranges for end in interval.ends]
                deciding += filter(None, [node.condition])
            case Apply("[]", (_, *indices)):
                deciding += indices
            case Apply("@^", (_, exponent)):
                deciding.append(exponent)
            case Apply(op, arguments) if op in OPERATIONS and OPERATIONS[op].takes == "wholes":
                deciding += arguments
    names = set().union(*map(names_in, deciding))
    ranges = [r for family in claim.families.values() for r in family.ranges]
    ranges += [d for d in claim.domains.values() if isinstance(d, Interval)]
    parts = (
        u for root in (*deciding, *(end for r in ranges for end in r.ends)) for u in walk(root)
    )
    every_dimension = Interval(number(1), None, True, is_whole=True)
    return ({DIMENSION: every_dimension} if Apply("dim") in parts else {}) | {
        name: binder.domain
        for binder in claim.statement.binders
        if isinstance(binder.domain, Interval) and binder.domain.is_whole
        for name in binder.names
        if name in names or name in binder.singles
    }


class Unrolled:
    """`statement` is the claim where the names of `wholes` have those exact values.

    Raises `Undefined` if the claim is then defined nowhere, and `TooLarge`.

    >>> from sipspaces.language import parse_statement, to_text
    >>> text = "forall n in 1..inf; a[1..n] in R: sum(a[i]/i for i in 1..n if i != 2) <= n^2"
    >>> to_text(Unrolled(Compiled(parse_statement(text)), {"n": Real.of(3)}).statement.conclusion)
    'a[1]/1 + a[3]/3 <= 9'
    """

    def __init__(self, claim: Compiled, wholes: Mapping[str, Value]) -> None:
        self._claim, self._wholes, s = claim, wholes, claim.statement
        self._at = Evaluation(claim, Instance(wholes), EXACT)
        self._known: dict[Hashable, tuple[Expr, int]] = {}
        self._parts = self._events = 0
        self._own: set[str] = set()
        """The names of the hypotheses about all vectors that have been entered."""
        self.demands: list[Link] = []
        """What the claim's binders demand, and those of `statement` do not."""
        self.parts: Mapping[str, list[str]] = {}
        """The unknowns of each variable that has several."""
        self.names: dict[str, Value] = {}
        """For each name of the claim but the wholes, its variable or the lists of its members'."""
        self._domains: dict[str, Interval | Space] = {}
        self._bind_names()
        self._at.scope = {**self.names, **wholes}

        self._recurrences = recurrences = self._new_recurrences()
        given = [] if s.equivalence else list(self._conjuncts(s.hypothesis))
        left = recurrences.solve(given)
        either = self._formula(s.hypothesis or TRUE) if s.equivalence else None
        lets = [Named(named.name, self._term(named)) for named in s.definitions]
        conclusion = self._formula(s.conclusion)
        if conclusion == TRUE:  # It is still to be counted where the hypotheses hold.
            conclusion = compared(number(0), "<", 1)
        lets += [Named(name, value) for name, value in recurrences.definitions.items()]
        binders = self._binders(self._unknowns(left))
        hypothesis, self.derived = either or joined(left, True), recurrences.definitions
        self.statement = Statement(binders, tuple(lets), hypothesis, conclusion, s.equivalence)
        claim.charge(_PART_WORK * self._parts)

    def _new_recurrences(self) -> Recurrences:
        return Recurrences(self._domains)

    def _unknowns(self, hypotheses: list[Formula]) -> dict[str, Interval | Space]:
        """What is left to search for. A subclass may take out the hypotheses that it meets."""
        return self._recurrences.unknowns

    def _each_part(self, formula: Formula, visit: Callable[[Formula], T]) -> list[T]:
        return self._at.parts(formula, visit)

    def _bind_names(self) -> None:
        values = {n: fraction(x.integer()) for n, x in self._wholes.items() if type(x) is not list}
        for binder in self._claim.statement.binders:
            domain, shapes = self._sized(substituted(binder.domain, values)), dict(binder.shapes)
            for name in (name for name in binder.names if name not in self._wholes):
                spans = [self._at.span(interval) for interval in shapes.get(name, ())]
                self.names[name] = self._named(name, spans, (), domain)
        self._space = self._sized(substituted(self._claim.statement.space, values))
        try:
            if self._space and self._space.construction:
                built(self._space.construction)
        except InputError as error:  # At these whole numbers, the space has no norm.
            raise Undefined(str(error)) from None

    def _sized(self, domain: T) -> T:
        """The domain, with the dimension that the whole numbers now give it."""
        if not isinstance(domain, Space) or not domain.member.is_vector:
            return domain
        if not (size := Apply("dim") if DIMENSION in self._wholes else domain.size):
            return domain
        if (n := self._at.whole(size)) < 1:
            raise Undefined("the dimension of the space is below 1")
        if n > MOST_MEMBERS:
            raise TooLarge(
                f"it has over {MOST_MEMBERS:,} coordinates, which are too many to search"
            )
        return cast(T, replace(domain, dimension=n, size=number(n)))

    def _named(
        self, name: str, spans: list[range], index: tuple[int, ...], domain: Interval | Space
    ) -> Value:
        if spans:
            return [self._named(name, spans[1:], (*index, k), domain) for k in spans[0]]
        if len(self._domains) >= MOST_MEMBERS:
            raise TooLarge(f"it has over {MOST_MEMBERS:,} variables, which are too many to search")
        own = f"{name}{list(index)}" if index else name
        self._domains[own] = domain
        return Variable(own, domain.member) if isinstance(domain, Space) else Variable(own)

    def _binders(self, domains: dict[str, Interval | Space]) -> tuple[Binder, ...]:
        binders = [Binder((name,), domain) for name, domain in domains.items()]
        is_needed = not self._claim.is_joint or self._claim.domain.member.is_vector
        if self._space and is_needed and not any(type(b.domain) is Space for b in binders):
            # The space needs a member, even if every family is empty.
            binders.append(Binder(("any member",), self._space))
        return tuple(binders)

    def _conjuncts(
        self, formula: Formula | None, repeated: bool = False
    ) -> Iterator[tuple[Formula, bool]]:
        """The unrolled parts of a hypothesis, and whether each comes from an ``all``."""
        if isinstance(formula, Comparison):
            yield from ((self._link(link), repeated) for link in links(formula))
        elif formula and is_conjunctive(formula):
            inner = repeated or isinstance(formula, Quantifier)
            for part in self._each_part(formula, lambda u: list(self._conjuncts(u, inner))):
                yield from part
        elif formula:
            yield self._formula(formula), repeated

    def _formula(self, formula: Formula) -> Formula:
        if isinstance(formula, Comparison):
            return joined([self._link(link) for link in links(formula)], True)
        if isinstance(formula, Universal):
            return self._universal(formula)
        parts = self._each_part(formula, self._formula)
        # The last index comes first, as it is the one that smaller sizes have not tried.
        order = -1 if isinstance(formula, Quantifier) else 1
        return joined(parts[::order], is_conjunctive(formula))

    def _universal(self, node: Universal) -> Formula:
        """Its own names stay as they are."""
        outside, domains = self._own, list[Interval | Space]()
        self._own = outside | set(node.names)
        for domain in node.domains:
            if isinstance(domain, Interval):
                low, high = (end and self._term(end) for end in (domain.low, domain.high))
                domain = replace(domain, low=low, high=high)
            domains.append(self._space if self._space and type(domain) is Space else domain)
        condition, body = node.condition and self._formula(node.condition), self._formula(node.body)
        self._own = outside
        return Universal(node.names, tuple(domains), body, condition)

    def _link(self, link: Link) -> Formula:
        left, right = self._term(link.left), self._term(link.right)
        if isinstance(left, Number) and isinstance(right, Number):
            sign = (left.value > right.value) - (left.value < right.value)
            return TRUE if sign in link.signs else FALSE
        return compared(left, link.relation, right)

    def _term(self, node: Expr) -> Expr:
        key, before = (self._at.key(node), bool(self._own)), self._parts
        if key not in self._known:
            term = self._written(node)
            # A long sum that does not depend on some index, such as a mean, is written only once.
            is_repeated = not self._at.indices.keys() <= self._claim.free(node)
            is_sampled = (
                self._claim.domain.is_gaussian
                and not self._claim.is_joint
                and node.type.is_pointwise
            )
            is_long = self._parts > before + LONG_TERM and not isinstance(term, Number | Variable)
            if is_repeated and is_long and not is_sampled and not self._own:
                term = self._recurrences.shared(term)
            self._known[key] = term, 1 if type(term) is Variable else self._parts - before + 1
        elif not isinstance(self._known[key][0], Number):
            self._parts += self._known[key][1] - 1
        self._parts += 1
        if self._parts > MOST_PARTS:
            raise TooLarge(f"it has over {MOST_PARTS:,} parts, which are too many to search")
        return self._known[key][0]

    def _written(self, node: Expr) -> Expr:
        at = self._at
        match node:
            case Variable(name) if name in at.indices:
                return number(at.indices[name])
            case Variable(name) if name in self._own:
                return node
            case Variable() | Apply("[]"):
                value = at.member(node) if isinstance(node, Apply) else at.scope[node.name]
                return value if isinstance(value, Variable) else Number(value.fraction())
            case Named():
                return self._term(node.definition)
            case Apply("dim") if DIMENSION in self._wholes:
                return number(at.dimension)
            case Apply():
                return self._folded(replace(node, arguments=tuple(map(self._term, node.arguments))))
            case Probability() | Indicator():
                self._events += 1
                event = self._formula(node.event)
                self._events -= 1
                return replace(node, event=event)
            case Bind():
                terms = at.each(node, lambda: self._term(node.body)) or [empty_value(node)]
                if len(terms) == 1 or (node.op == "sum" and len(terms) <= SHORT_SUM):
                    return reduce(lambda a, b: self._folded(Apply("+", (a, b), node.type)), terms)
                return self._folded(Apply(node.op, tuple(terms), node.type))
        return node

    def _folded(self, node: Apply) -> Expr:
        """The node, or its value if that is a rational number."""
        row = OPERATIONS.get(node.op)
        numbers = [Real.of(u.value) for u in node.arguments if isinstance(u, Number)]
        if len(numbers) < len(node.arguments) or node.type.is_vector or (row and row.needs):
            return node
        value: Fraction | None = self._at.apply(node, numbers).fraction()
        return node if value is None else Number(value)

    def restored(self, flat: Compiled, instance: Instance) -> Instance:
        """The instance of the claim itself that an exact one of `statement` stands for."""
        at = Evaluation(flat, instance, EXACT)
        spans = [name for name, x in instance.values.items() if isinstance(x, Between)]
        if spans and any("[" in name for name in (*spans, *self.derived)):
            raise Undecided("a member of a family cannot be given by an interval")

        def value(entry: Any) -> Value:
            if isinstance(entry, list):
                return list(map(value, entry))
            if entry.name not in self.derived:
                return instance.values[entry.name]
            return at(entry) + at.zero if entry.type.is_pointwise else at(entry)

        values = {name: value(entry) for name, entry in self.names.items()}
        return replace(instance, values={**self._wholes, **values})


def joined(parts: list[Formula], conjunctive: bool) -> Formula:
    """Their ``and`` or their ``or``, with what is plainly true or false worked out."""
    neutral, decisive = (TRUE, FALSE) if conjunctive else (FALSE, TRUE)
    kept = tuple(part for part in parts if part != neutral)
    if decisive in kept:
        return decisive
    return kept[0] if len(kept) == 1 else replace(neutral, parts=kept)
