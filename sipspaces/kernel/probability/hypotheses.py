"""What a claim says of the law of its variables, read once from its text and never simplified."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Self

from sipspaces.kernel.algebra import (
    NOTHING,
    ONE,
    POINT,
    ZERO,
    Atom,
    Poly,
    as_atom,
    is_member,
    power,
)
from sipspaces.kernel.logic import (
    ANY,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Junction,
    Ranging,
    Relation,
    Signs,
    both,
    negate,
    terms_in,
    within,
)
from sipspaces.kernel.probability.recurrences import Recurrence, solved
from sipspaces.kernel.probability.variables import items, parts, sources, varying
from sipspaces.kernel.statements import Meaning, reader_of
from sipspaces.kernel.translate import Reader
from sipspaces.syntax import operations, tree
from sipspaces.syntax.laws import LAWS, Law


@dataclass(frozen=True)
class Pattern:
    """A term, for all values of the indices that meet a condition on whole numbers."""

    poly: Poly
    indices: tuple[Atom, ...] = ()
    condition: Formula = TRUE


@dataclass(frozen=True)
class Size:
    """A term of size s has a finite moment of order 1/s. It is bounded if s is 0.

    If `barely`, this is known only for every size above s: a Gaussian variable has barely size 0.
    """

    value: Poly
    barely: bool = False


BOUNDED, ALL_MOMENTS, INTEGRABLE = Size(ZERO), Size(ZERO, barely=True), Size(ONE)


@dataclass(frozen=True)
class NamedLaw:
    row: Law
    parameters: tuple[Poly, ...]

    def read(self, text: str, **more: Poly) -> Poly:
        """A term of the row, with values for its other names."""
        factors = (power(f, 1, 1) for f in self.parameters)  # A density is then one monomial.
        scope = dict(zip(self.row.parameters, factors, strict=True))
        return Reader(scope | more, None)(operations.term(text))


@dataclass(frozen=True, eq=False)
class Hypotheses:
    """It holds what the claim states outright, and not what it states in one case of several."""

    names: frozenset[str]
    """The claim's own variables. Any other scalar was chosen by the proof."""
    p: Poly | None
    laws: dict[str, NamedLaw]
    gaussians: frozenset[str]
    independent: tuple[Pattern, ...]
    same_law: tuple[Pattern, ...]
    lipschitz: tuple[Pattern, ...]
    """The functions that are bound with a Lipschitz constant."""
    sizes: tuple[tuple[Pattern, Size], ...]
    bounded_above: tuple[Pattern, ...]
    recurrences: tuple[Recurrence, ...]
    """Those that give a sequence from independent ones."""
    sequences: dict[str, Atom]
    """The index of each family that has only one, if a known term holds two of its members."""
    contexts: dict[Any, Any] = field(default_factory=dict, init=False)
    """The contexts in which questions about these hypotheses have been answered."""

    @classmethod
    def of(cls, claim: Meaning) -> Self:
        facts = list(_leaves(both(claim.ranges, claim.premise)))
        lists = {
            op: tuple(
                replace(fact, poly=atom.arguments[0])
                for fact, signs in facts
                if signs == POSITIVE and (atom := as_atom(fact.poly)) and atom.kind == op
            )
            for op in ("independent", "same_law", "lipschitz")
        }
        above = [
            replace(fact, poly=varying(fact.poly) * side)
            for fact, signs in facts
            for side, allowed in ((1, NONPOSITIVE), (-1, NONNEGATIVE))
            if POINT in fact.poly.free and within(signs, allowed)
        ]
        bounded = (u for u in above if is_nonnegative(u.poly) or replace(u, poly=-u.poly) in above)
        sizes = [(u, BOUNDED) for u in bounded]
        stated = terms_in(both(claim.premise, claim.conclusion))
        outside = {x[0] for f in stated for m in f.terms for x in m if not x[0].free}
        suprema = sorted((atom for atom in outside if atom.kind == "sup"), key=repr)
        sizes += [(Pattern(atom.arguments[0]), BOUNDED) for atom in suprema]
        sizes += [(u, INTEGRABLE) for u in integrands(claim) if POINT in u.poly.free]
        zeros = [fact for fact, signs in facts if signs == NULL and fact.condition == TRUE]
        constants = [fact.poly for fact in zeros if not fact.indices]
        steps = ((fact.indices[0], fact.poly) for fact in zeros if len(fact.indices) == 1)
        rules = (rule for k, f in steps for rule in solved(k, f, constants))
        entries = (u.term for fact in lists["independent"] for u in items(fact.poly) if u.indices)
        drivers = {a.arguments[0] for f in entries for a in sources(f)}
        domains = claim.statement.domains.items()
        spaces = {name: domain for name, domain in domains if isinstance(domain, tree.Space)}
        return cls(
            names=frozenset({*claim.variables, *claim.families}),
            p=claim.exponent,
            laws={name: _named(claim, space.law) for name, space in spaces.items() if space.law},
            gaussians=frozenset(name for name, space in spaces.items() if space.domain.is_gaussian),
            sizes=tuple(sizes),
            bounded_above=tuple(above),
            recurrences=tuple(u for u in rules if u.is_driven_by(drivers)),
            sequences={
                name: Reader(claim.scope, None).index(family.ranges[0])
                for name, family in claim.statement.families.items()
                if len(family.ranges) == 1 and any(_members(name, u.poly)[1:] for u, _ in sizes)
            },
            **lists,
        )


def _members(name: str, f: Poly) -> list[Atom]:
    return [atom for atom in f.atoms if is_member(atom) and atom.arguments[0] == name]


def _named(claim: Meaning, law: tree.Apply) -> NamedLaw:
    return NamedLaw(LAWS[law.op], tuple(map(Reader(claim.scope, None), law.arguments)))


def is_nonnegative(f: Poly) -> bool:
    """Whether the form of f shows that it is >= 0."""

    def of_atom(atom: Atom) -> bool:
        return atom.kind == "length" or (atom.kind == "sum" and is_nonnegative(atom.arguments[1]))

    factors = (x for m in f.terms for x in m)
    return all(c > 0 for c in f.terms.values()) and all(not x[1] or of_atom(x[0]) for x in factors)


def _leaves(
    fact: Formula, indices: tuple[Atom, ...] = (), condition: Formula = TRUE
) -> Iterator[tuple[Pattern, Signs]]:
    """The relations that a fact states almost surely, for all indices that pass its filters."""
    if isinstance(fact, Relation):
        yield Pattern(fact.poly, indices, condition), fact.signs
    elif isinstance(fact, Junction):
        for n, part in enumerate(fact.parts):
            others = () if fact.every else (*fact.parts[:n], *fact.parts[n + 1 :])
            if all(map(_is_filter, others)):
                yield from _leaves(part, indices, both(condition, *map(negate, others)))
    elif fact.every:
        more = (fact.index,) if isinstance(fact, Ranging) else ()
        yield from _leaves(fact.body, (*indices, *more), condition)


def _is_filter(fact: Formula) -> bool:
    if isinstance(fact, Relation):
        kinds = {atom.kind for atom in parts(fact.poly)}
        return fact.signs != ANY and kinds <= {"whole", "index", "base"}
    return isinstance(fact, Junction) and all(map(_is_filter, fact.parts))


class _Integrands(Reader):
    """Collects each integrand f, as the formula that f has some sign, in place of definedness."""

    def assume(self, condition: Formula) -> None:
        pass

    def universal(self, node: tree.Universal, read: Callable[[Reader, Any], Formula]) -> Formula:
        return TRUE  # Its integrands count only once it is used at some values.

    def mean(self, f: Poly) -> Poly:
        super().assume(Relation(f, ANY))
        return super().mean(f)

    def at(self, row: operations.Op | Law, arguments: list[Poly]) -> Self:
        own = super().at(row, arguments)
        own.defined = self.defined
        return own

    def apply(self, node: tree.Apply, arguments: list[Poly]) -> Poly:
        if node.op == "*" and arguments[0] == arguments[1]:  # The square in a variance stays one.
            return power(arguments[0], 0, 2)
        return super().apply(node, arguments)


def integrands(claim: Meaning, given: Poly = NOTHING) -> list[Pattern]:
    """The terms that the claim takes to be integrable, even where their means cancel."""
    statement = claim.statement
    plain = reader_of(statement, statement.space, null=False, joint=True)
    reader = _Integrands(plain.scope, plain.p)
    reader.defined, reader.given = [], given
    for side in filter(None, (statement.hypothesis, statement.conclusion)):
        reader.claimed(side)
    return list(dict.fromkeys(_collected(both(*reader.defined))))


def _collected(
    fact: Formula, indices: tuple[Atom, ...] = (), condition: Formula = TRUE
) -> Iterator[Pattern]:
    """Each integrand, under the filters around it. None is left out, since a lemma needs all."""
    if isinstance(fact, Relation):
        yield from [Pattern(fact.poly, indices, condition)] * (fact.signs == ANY)
    elif isinstance(fact, Junction):
        filters = [] if fact.every else [u for u in fact.parts if not any(_collected(u))]
        for part in fact.parts:
            yield from _collected(part, indices, both(condition, *map(negate, filters)))
    else:
        more = (fact.index,) if isinstance(fact, Ranging) else ()
        yield from _collected(fact.body, (*indices, *more), condition)
