"""What a hypothesis about E(exp(t Z)) for all t of an interval says of a part of a sum."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from sipspaces.kernel.algebra import EULER, POINT, Poly, is_member, lift
from sipspaces.kernel.binding import replace
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NONNEGATIVE, Relation
from sipspaces.prove.lines import UNKNOWN, Line
from sipspaces.prove.quotients import ratio
from sipspaces.prove.tails.events import logarithm_of_bound
from sipspaces.prove.tails.parts import Part
from sipspaces.prove.terms import factors, linear_in


class Generating(NamedTuple):
    """E(exp(t variable)) <= exp(exponent), where t is the unknown of a line."""

    variable: Poly
    exponent: Poly


class Fit(NamedTuple):
    """The hypothesis at `weight` times t says that E(exp(t term)) <= exp(exponent).

    The weight may hold the index of the line. The term of a single member has its `place`.
    """

    line: Line
    weight: Poly
    exponent: Poly
    place: Poly | None

    def steps(self, t: Poly) -> list[Step]:
        one = [{"instance": [self.place]}] if self.place else []
        return [self.line.step(self.weight * t), *one]


def generating(line: Line) -> Iterator[Generating]:
    for gap in line.gaps:
        for atom in dict.fromkeys(x[0] for x in factors(gap) if x[0].kind in ("integral", "mean")):
            terms = list(atom.arguments[0].terms)
            if len(terms) != 1 or [x[0] for x in terms[0]] != [EULER]:
                continue
            z, rest = linear_in(lift(terms[0][0][2]), UNKNOWN)
            limit = logarithm_of_bound(line.goal, Relation(gap, NONNEGATIVE), atom.poly)
            if limit and not rest.terms and UNKNOWN not in z.atoms:
                yield Generating(z, limit)


def fits(line: Line, part: Part) -> Iterator[Fit]:
    """A hypothesis for all indices serves each term of a sum, or one member."""
    k, j = line.index, part.index
    members = (a for a in sorted(part.term.atoms, key=repr) if is_member(a) and POINT in a.free)
    places = [j.poly] if j else list(dict.fromkeys(a.arguments[1] for a in members))
    for place in places if k else [None] * (not j):
        at = partial(replace, values={k: place} if k and place else {})
        for z, limit in generating(line):
            if w := ratio(line.goal, part.term, at(z)):
                own = replace(w, {j: k.poly}) if j and k else w
                yield Fit(
                    line, own, replace(at(limit), {UNKNOWN: w * UNKNOWN.poly}), None if j else place
                )
