"""The meaning of a whole statement: its variables, what may be assumed, and what is to be shown."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sipspaces.kernel.algebra import (
    ABSTRACT,
    DIMENSION,
    NOTHING,
    ONE,
    Atom,
    Poly,
    Rejected,
    apply,
    lift,
)
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Quantified,
    Relation,
    both,
    implies,
)
from sipspaces.kernel.translate import Reader, in_interval, member_of, over_ranges
from sipspaces.syntax import operations, tree
from sipspaces.syntax.domains import MAPS, RANDOM, REALS, Domain
from sipspaces.syntax.laws import LAWS


@dataclass(frozen=True)
class Meaning:
    """A statement as the kernel reads it: `ranges` and `premise` imply `conclusion`."""

    domain: Domain
    p: Poly | None
    variables: dict[str, Atom]
    scope: dict[str, Poly]
    ranges: Formula
    premise: Formula
    conclusion: Formula
    dimension: int | None
    families: dict[str, Atom]
    """The variable that becomes a member of each family once it is given indices."""
    statement: tree.Statement
    exponent: Poly | None
    """That of the vectors. In an opaque space `p` is None, as vectors have no points there."""


def meaning(
    statement: tree.Statement, *, null: bool = False, joint: bool = False, given: Poly = NOTHING
) -> Meaning:
    """Translate a statement; if `null`, for a space whose measure is zero.

    A lemma is translated as part of a `joint` law, perhaps with all its means conditional.
    """
    space, joint = statement.space, joint or statement.has_joint_law
    if space and space.construction:
        raise Rejected("a proof about a particular space is carried over from a general one")
    reader = reader_of(statement, space, null=null, joint=joint)
    reader.given = given
    return read_with(
        reader, statement, variables_of(statement, joint or statement.has_maps), joint=joint
    )


def read_with(
    reader: Reader, statement: tree.Statement, variables: dict[str, Atom], *, joint: bool
) -> Meaning:
    space, domain, reader.defined = statement.space, statement.domain, []
    ranges: list[Formula] = []
    for binder in (binder for binder in statement.binders if binder.within):
        ranges += _in_set(reader, statement, binder)
    for name in (*statement.scalars, *statement.elements):
        ranges += _in_domain(reader, reader.scope[name], statement.domains[name])
    for name, family in statement.families.items():
        indices, member = _members(reader, statement, name)
        ranges.append(over_ranges(True, indices, both(*_in_domain(reader, member, family.domain))))
    if reader.p is not None:
        p = reader(space.exponent) if space and space.exponent else reader.p
        if p.constant is not None and p.constant < 1:
            raise Rejected("the exponent of lp is less than 1")
        ranges.append(Relation(p - 1, POSITIVE if domain.is_smooth else NONNEGATIVE))
    if statement.is_finite_dimensional:
        ranges.append(Relation(DIMENSION.poly - 1, NONNEGATIVE))
    if space and statement.has_coordinates and not (joint or statement.has_maps):
        count = reader(space.size) if space.size else lift(space.dimension or 0)
        ranges.append(Relation(apply("integral", ONE) - count, NULL))
    hypothesis = reader.claimed(statement.hypothesis) if statement.hypothesis else TRUE
    conclusion = reader.claimed(statement.conclusion)
    if statement.equivalence:
        conclusion = both(implies(hypothesis, conclusion), implies(conclusion, hypothesis))
        hypothesis = TRUE
    premise = both(*reader.defined, hypothesis)
    scope = {**reader.scope, **{named.name: reader(named) for named in statement.definitions}}
    dimension = space.dimension if space else None
    families = {name: variables.pop(name) for name in statement.families}
    own = (RANDOM, None) if joint else (REALS, None) if statement.has_maps else (domain, reader.p)
    facts = both(*ranges), premise, conclusion
    return Meaning(*own, variables, scope, *facts, dimension, families, statement, reader.p)


def _members(reader: Reader, statement: tree.Statement, name: str) -> tuple[list[Atom], Poly]:
    """Indices for the ranges of a family, and its member there. A single name has no indices."""
    indices: list[Atom] = []
    for interval in statement.families[name].ranges if name in statement.families else ():
        indices.append(reader.index(interval, *(k.poly for k in indices)))
    own = reader.scope[name]
    return indices, member_of(own, *(k.poly for k in indices)) if indices else own


def _in_set(reader: Reader, statement: tree.Statement, binder: tree.Binder) -> Iterator[Formula]:
    """What the binder ``x, y in C`` says."""
    assert binder.within is not None
    for indices, x in (_members(reader, statement, name) for name in binder.names):
        yield over_ranges(True, indices, Relation(apply("outside", reader(binder.within), x), NULL))


def _in_domain(reader: Reader, f: Poly, domain: tree.Interval | tree.Space) -> list[Formula]:
    """That f lies in its interval or its class, or almost surely within the support of its law."""
    if isinstance(domain, tree.Space):
        if own_class := domain.nonlinear:
            from sipspaces.kernel.convexity.terms import in_class

            return in_class(f, own_class.name, {key: reader(c) for key, c in own_class.options})
        if domain.maps:
            own = Reader({"A": f}, None)
            return [own.formula(operations.formula(text)) for text in domain.maps.defined_by]
        if domain.law is None:
            return []
        row = LAWS[domain.law.op]
        own = reader.at(row, [reader(parameter) for parameter in domain.law.arguments])
        reader.assume(own.formula(operations.formula(row.defined_if)) if row.defined_if else TRUE)
        low, high = (operations.term(end) if end else None for end in (row.low, row.high))
        support = tree.Interval(low, high, not row.density, not row.density)
        return [Quantified(True, both(*_in_domain(own, f, support)))]
    return in_interval(reader, f, domain)


def variables_of(statement: tree.Statement, is_opaque: bool) -> dict[str, Atom]:
    """Scalars come first."""
    found: dict[str, Atom] = {}
    for binder in sorted(statement.binders, key=lambda b: isinstance(b.domain, tree.Space)):
        if isinstance(binder.domain, tree.Interval):
            kind = "whole" if binder.domain.is_whole else "scalar"
        elif binder.domain.nonlinear:
            kind = "real " * (binder.domain.domain == REALS) + binder.domain.member.name.lower()
        elif binder.domain.maps:
            kind = binder.domain.maps.name
        else:
            member = binder.domain.member
            kind = member.noun if is_opaque and member.is_vector else "element"
        found |= {name: Atom.of(kind, name) for name in binder.names}
    return found


def _named(atom: Atom) -> Poly:
    """What a name stands for. The variable of a map is only its letter."""
    if atom.kind not in MAPS:
        return atom.poly
    from sipspaces.kernel.opaque.words import map_of

    return map_of(atom.poly)


def reader_of(
    statement: tree.Statement, space: tree.Space | None, *, null: bool, joint: bool = False
) -> Reader:
    """A reader for the names of the statement, in this space."""
    variables = variables_of(statement, is_opaque := joint or statement.is_opaque)
    reader = Reader({name: _named(atom) for name, atom in variables.items()}, None, null)
    if space and space.exponent:
        reader.p = reader(space.exponent)
    elif statement.has_coordinates and not is_opaque:
        reader.has_max_norm = True
    elif space and space.domain.member.is_vector:
        reader.p = lift(space.domain.exponent or ABSTRACT.poly)
    return reader
