"""Lemmas about families, and lemmas about functions that are used for sums."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sipspaces.kernel.algebra import (
    LETTERS,
    MAP,
    ONE,
    SPACE,
    Atom,
    Poly,
    Rejected,
    apply,
    inverse,
    lift,
    power,
    product,
    total,
)
from sipspaces.kernel.binding import bind, replace
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONZERO,
    NULL,
    TRUE,
    Formula,
    Implication,
    Junction,
    Quantified,
    Ranging,
    Relation,
    both,
    implies,
)
from sipspaces.kernel.reading import Texts, fresh, require_letter
from sipspaces.kernel.rules.indices import entered
from sipspaces.kernel.statements import Meaning
from sipspaces.kernel.sums.wholes import is_fixed_whole
from sipspaces.syntax.domains import FUNCTIONS, HILBERT, LP, RANDOM
from sipspaces.syntax.tree import Universal


@dataclass(frozen=True)
class Template:
    """The value of a family: a term in some new whole numbers.

    It has been checked for whole numbers only, so it has no value at an index such as 2^(-1).
    """

    ctx: Context
    indices: tuple[Atom, ...]
    body: Poly

    def __call__(self, *values: Poly) -> Poly:
        for value in values:
            require_whole(self.ctx, value)
        return replace(self.body, dict(zip(self.indices, values, strict=True)))

    def with_body(self, body: Poly) -> Template:
        return Template(self.ctx, self.indices, body)


def template(read: Texts, ctx: Context, value: Any) -> Template:
    """From ``["i", "j", "x[i]*y[j]"]``."""
    if not isinstance(value, list) or len(set(value[:-1])) != len(value) - 1:
        raise Rejected("the value of a family is a list of distinct indices and then a term")
    indices = {name: fresh(ctx, name, "whole") for name in value[:-1]}
    inside = ctx.assume(TRUE, {name: k.poly for name, k in indices.items()})
    return Template(ctx, tuple(indices.values()), read.term(inside, value[-1]))


def require_whole(ctx: Context, value: Poly) -> None:
    if not is_fixed_whole(ctx, value):
        raise Rejected("a whole number of a lemma is given a value that may not be whole")


def counted(read: Texts, ctx: Context, lemma: Meaning, fact: Mapping[str, Any]) -> Implication:
    """A lemma about functions, for the measure that gives each index of a range a weight."""
    if lemma.domain not in (FUNCTIONS, RANDOM, LP, HILBERT) or lemma.dimension or lemma.families:
        raise Rejected("only a lemma about every measure is used for a sum")
    if lemma.statement.has_coordinates or Universal in map(type, lemma.statement.nodes):
        raise Rejected("this lemma has no form for sums")
    if fact["values"].keys() != lemma.variables.keys():
        raise Rejected("a lemma needs one value for each of its variables")
    inside, own, low, high = entered(read, ctx, fact["over"])
    k = Atom.of("index", "@" + own.arguments[0], low, high)
    texts = {**fact["values"], "": fact.get("weight", "1")}
    values = {name: replace(read.term(inside, text), {own: k.poly}) for name, text in texts.items()}
    for name, atom in lemma.variables.items():
        if atom.kind in LETTERS:
            require_letter(atom, values[name])
        if atom.kind == "whole" or (not atom.free and k.arguments[0] in values[name].free):
            raise Rejected("a scalar of a lemma about functions is whole, or varies with the index")
    if any(value.free & {SPACE, MAP} for value in values.values()):
        raise Rejected("a lemma is given a vector for a number")
    weight = values[""]

    def of_atom(atom: Atom) -> Poly:
        if atom in lemma.variables.values():
            return values[atom.arguments[0]]
        if atom.is_indexed or atom.kind in ("scalar", "support", "sup"):
            raise Rejected("this lemma has no form for sums")
        if atom.kind == "integral":
            return bind("sum", k, weight * of_term(atom.arguments[0]))
        if atom.kind == "norm" and atom.arguments[1] == lemma.p:
            v, p = map(of_term, atom.arguments)
            return power(bind("sum", k, weight * power(v, 0, p)), 0, inverse(p))
        if atom.kind == "norm":
            raise Rejected("this lemma has no form for sums")
        return apply(atom.kind, *map(of_term, atom.arguments))

    def of_term(f: Poly) -> Poly:
        return total(
            product(power(of_atom(atom), odd, of_term(lift(e))) for atom, odd, e in m) * c
            for m, c in f.terms.items()
        )

    def of_formula(formula: Formula) -> Formula:
        if isinstance(formula, Relation):
            return Relation(of_term(formula.poly), formula.signs)
        if isinstance(formula, Junction):
            return Junction(formula.every, tuple(map(of_formula, formula.parts)))
        if not isinstance(formula, Quantified):
            raise Rejected("this lemma has no form for sums")
        counts, body = Relation(weight, NONZERO), of_formula(formula.body)
        return Ranging(formula.every, k, (implies if formula.every else both)(counts, body))

    mass = Relation(bind("sum", k, weight) - ONE, NULL) if lemma.domain.is_probability else TRUE
    measure = both(Ranging(True, k, Relation(weight, NONNEGATIVE)), mass)
    return both(measure, of_formula(both(lemma.ranges, lemma.premise))), of_formula(
        lemma.conclusion
    )
