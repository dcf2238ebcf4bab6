"""Instances of lemmas whose proofs have been checked."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from sipspaces.kernel.algebra import (
    ABSTRACT,
    LETTERS,
    MAP,
    SPACE,
    Atom,
    Poly,
    Rejected,
    inside,
    is_linear,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    TRUE,
    Formula,
    Implication,
    both,
    mapped,
    terms_in,
)
from sipspaces.kernel.normal_form import require_vector
from sipspaces.kernel.reading import Texts, require_letter
from sipspaces.kernel.statements import Meaning
from sipspaces.kernel.translate import Reader
from sipspaces.syntax import operations
from sipspaces.syntax.domains import MAPS, REALS
from sipspaces.syntax.tree import Apply, Comparison, Universal

if TYPE_CHECKING:
    from sipspaces.kernel.rules.families import Template


def assignment(
    read: Texts, names: Context, lemma: Meaning, texts: Mapping[str, Any]
) -> tuple[dict[Atom, Poly], Mapping[str, Template], dict[Atom, Poly]]:
    """The values of a lemma's variables, those of its families, and a typical value of each."""
    if texts.keys() != lemma.variables.keys() | lemma.families.keys():
        raise Rejected("a lemma needs one value for each of its variables")
    _require_citable(names, lemma)
    values = {atom: read.term(names, texts[name]) for name, atom in lemma.variables.items()}
    typical, families = dict(values), {}
    if lemma.families or any(atom.is_indexed for atom in values):
        from sipspaces.kernel.rules.families import require_whole, template

        families = {name: template(read, names, texts[name]) for name in lemma.families}
        typical |= {atom: families[name].body for name, atom in lemma.families.items()}
        for value in (value for atom, value in typical.items() if atom.kind == "whole"):
            require_whole(names, value)
    for atom, value in typical.items():
        if atom.kind in LETTERS:
            require_letter(atom, value)
        elif atom.kind in MAPS and atom in values:
            values[atom] = _letter_for(atom, value)
        elif atom.kind in MAPS:
            name = atom.arguments[0]
            families[name] = families[name].with_body(_letter_for(atom, value))
            _require_class(names, atom, value)
        elif value.terms and bool(value.free & {SPACE, MAP}) != (SPACE in atom.free):
            raise Rejected("a lemma is given a vector for a number, or a number for a vector")
    return values, families, typical


def _letter_for(variable: Atom, value: Poly) -> Poly:
    from sipspaces.kernel.opaque.words import is_map

    is_operator = MAPS[variable.kind].member.is_operator
    if not is_map(value) or (value.terms and is_operator != (SPACE in value.free)):
        raise Rejected("a map of a lemma is given a value of another kind")
    return Atom.of("map", value).poly


def _require_class(ctx: Context, family: Atom, member: Poly) -> None:
    """The lemma's proof took the equations of the class for granted, even outside the range."""
    for fact in map(operations.formula, MAPS[family.kind].defined_by):
        is_equation = isinstance(fact, Comparison) and fact.relations == ("=",)
        if is_equation and ctx.simplify(Reader({"A": member}, None).formula(fact)) != TRUE:
            raise Rejected(f"a family of a lemma is not {family.kind} at every index")


def _require_citable(ctx: Context, lemma: Meaning) -> None:
    """Its proof may have taken its scalars and suprema to be fixed before the points are."""
    said = lemma.statement
    if said.has_coordinates and not said.is_opaque:
        if not ctx.measure.is_counting:
            raise Rejected("a lemma about coordinates is used in a space that has none")
    elif any(isinstance(u, Apply) and u.op == "norm_inf" for u in said.nodes):
        raise Rejected("a lemma about an essential supremum cannot be cited")
    atoms = inside(*terms_in(lemma.premise)) if Universal in map(type, said.nodes) else ()
    if any(atom.kind == "assumed" for atom in atoms):
        raise Rejected("a lemma about integrals at all values cannot be cited")


def at_values(
    lemma: Meaning, values: Mapping[Atom, Poly], families: Mapping[str, Template]
) -> Implication:
    def instance_of(formula: Formula) -> Formula:
        return mapped(formula, lambda f: replace(f, values, families))

    return instance_of(both(lemma.ranges, lemma.premise)), instance_of(lemma.conclusion)


def instance(
    read: Texts, names: Context, lemma: Meaning, texts: Mapping[str, Any], p: Poly | None
) -> Implication:
    """A lemma with terms for its variables, if the present space is one of those it is about."""
    ctx, (values, families, given) = names.universal, assignment(read, names, lemma, texts)
    elements = [ctx.normal(value) for atom, value in given.items() if atom.free]
    if lemma.domain != REALS and any(value.free - atom.free for atom, value in given.items()):
        raise Rejected("a scalar of a lemma is given a pointwise value")
    if lemma.dimension is not None:
        fits = ctx.dimension is not None and ctx.dimension <= lemma.dimension
        if not fits or not all(map(is_linear, elements)):
            raise Rejected(f"a lemma about dimension {lemma.dimension} is used in a larger space")
    if lemma.p == ABSTRACT.poly:
        if p is None:
            raise Rejected("a lemma about norms is used where there is none")
        values[ABSTRACT] = p
        for vector in elements:
            require_vector(ctx, vector, p)
    elif lemma.domain != REALS:
        own, theirs = ctx.domain, lemma.domain
        narrower = (
            theirs.is_probability > own.is_probability or theirs.is_gaussian > own.is_gaussian
        )
        if own == REALS or ctx.p == ABSTRACT.poly or narrower:
            raise Rejected(f"a lemma about {theirs.name} is used in another domain")
        if theirs.is_gaussian and not all(map(is_linear, elements)):
            raise Rejected("a lemma about Gaussian variables is used on others")
    for element in elements:
        ctx.measure.require_moments(ctx, element)
    return at_values(lemma, values, families)
