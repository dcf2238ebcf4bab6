"""A claim in which each function or set is a formula with unknown numbers.

Such a claim binds only numbers and vectors. It only guides the search: what it finds is written as
tables, and is confirmed against the claim itself.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any

from sipspaces.evaluate import links
from sipspaces.evaluate.evaluation import is_conjunctive
from sipspaces.evaluate.nonlinear.members import PREFIX
from sipspaces.evaluate.nonlinear.universals import as_lower_bound, sets_of_corners
from sipspaces.refute.nonlinear.shapes import KINKED, LEVELS, POINTS, shape
from sipspaces.syntax.building import all_of, compared, number
from sipspaces.syntax.domains import HILBERT, REALS, Domain, Maps
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import (
    Apply,
    Binder,
    Comparison,
    Conjunction,
    Expr,
    Formula,
    Interval,
    Named,
    Number,
    Quantifier,
    Space,
    Statement,
    Universal,
    Variable,
)
from sipspaces.syntax.types import Type


def lowerings(statement: Statement) -> list[Lowering]:
    """Those that differ, with the plainest formulas first."""
    found = [Lowering(statement, level) for level in range(LEVELS)]
    return [u for k, u in enumerate(found) if u.shapes not in [v.shapes for v in found[:k]]]


def floored(statement: Statement) -> set[str]:
    """The functions whose infimum it uses."""
    bounds = (
        bound for u in statement.nodes if type(u) is Universal and (bound := as_lower_bound(u))
    )
    nodes = (*statement.nodes, *(bound.operands[1] for bound in bounds))
    return {_name(u.arguments[0]) for u in nodes if isinstance(u, Apply) and u.op == "infimum"}


class Lowering:
    """`statement` is the `original` with the formulas of one level.

    Hypotheses are met by construction where they can be. A formula is centred where its gradient
    is to be 0. A point that is to lie in a set is projected on it, or else is one of its corners.
    """

    def __init__(self, original: Statement, level: int) -> None:
        self.original, self._classes = original, original.classes
        self._facts = list(_facts(None if original.equivalence else original.hypothesis))
        self.floored = floored(original)
        self._centres: dict[str, Expr] = {}
        self._corners: dict[str, list[Expr]] = {name: [] for name in self._classes}
        self.projected: dict[str, Expr] = {}
        """The set on which each of these variables is projected."""
        self._met: list[Formula] = []
        self._find_centres(level)
        unmet = self._place_points()
        self.shapes = {name: self._shape(name, level) for name in self._classes}
        has_curvature = any(
            d.domain != REALS and d.nonlinear and d.nonlinear.option(key)
            for d in self._classes.values()
            for key in ("strong", "smooth")
        )
        self.is_made_euclidean = has_curvature and original.domain.is_any_norm
        self._known: dict[int, tuple[Any, Any]] = {}
        given = [u for u in _parts(original.hypothesis) if u not in self._met] + unmet
        self.statement = Statement(
            tuple(u for binder in original.binders for u in self._binders(binder)),
            self.lowered(original.lets),
            self.lowered(all_of(given)) if given else None,
            self.lowered(original.conclusion),
            original.equivalence,
        )

    def _is_fixed(self, x: Expr) -> bool:
        """Whether it is one point, which no function or set decides."""
        return (
            not x.type.is_pointwise and names_in(x) <= self.original.domains.keys() - self._classes
        )

    def _find_centres(self, level: int) -> None:
        for fact in self._facts:
            for link in links(as_lower_bound(fact) or fact):
                for a, b in [(link.left, link.right), (link.right, link.left)]:
                    match _plain(a), link.relation, _plain(b):
                        case Apply("grad", (own, z)), "=", Number(value) if not value:
                            if level == KINKED and self._may_have_wells(own):
                                continue
                        case Apply("value", (own, z)), "=" | "<=" | ">=", Apply("infimum", (f,)):
                            # A minimiser may also be a kink, at which the gradient is not 0.
                            if f != own or (level == KINKED and self._may_have_kinks(own)):
                                continue
                        case _:
                            continue
                    if self._is_fixed(z) and _name(own) not in self._centres:
                        self._centres[_name(own)] = z
                        self._met += [fact] * (len(links(as_lower_bound(fact) or fact)) == 1)

    def _may_have_kinks(self, function: Expr) -> bool:
        own = self._classes[_name(function)].nonlinear
        return own is not None and own.name == "convex" and not own.option("smooth")

    def _may_have_wells(self, function: Expr) -> bool:
        name = _name(function)
        return name in self.floored and self._classes[name].class_name == "differentiable"

    def _place_points(self) -> list[Formula]:
        """Returns what the binders demand of points that are not projected."""
        s, demands = self.original, list[Formula]()
        for binder in s.binders:
            demands += (_inside(s, n, binder.within) for n in binder.names if binder.within)
        places = [
            (fact, link.left.arguments[0], link.left.arguments[1])
            for fact in (*(u for demand in demands for u in _facts(demand)), *self._facts)
            for link in links(fact)
            if isinstance(link.left, Apply) and link.left.op == "outside"
        ]
        counts = Counter(_name(x) for _, _, x in places)
        equations = (u for fact in self._facts for u in links(fact) if u.relation == "=")
        derived = {_name(side) for u in equations for side in (u.left, u.right)} | {""}
        for fact, own, x in places:
            name = _name(x)
            is_free = counts[name] == 1 and name not in derived and isinstance(own, Variable)
            if (is_free or s.equivalence) and not x.type.is_pointwise:
                if isinstance(domain := s.domains.get(name), Space) or domain == Interval():
                    self.projected[name] = own
                    self._met.append(fact)
            elif self._is_fixed(x):
                self._corners[_name(own)].append(x)
                self._met.append(fact)
            elif name in s.families and not x.type.is_pointwise:
                first = (r.ends[0] for r in s.families[name].ranges)
                self._corners[_name(own)].append(
                    Apply("[]", (Variable(name, x.type), *first), x.type)
                )
        # A corner must not depend on its own set.
        for corners in self._corners.values():
            corners[:] = [x for x in corners if names_in(x).isdisjoint(self.projected)]
        self._met = [u for u in self._met if not _is_lost(u, self.projected)]
        return [u for u in demands if _name(_subject(u)) not in self.projected]

    def _shape(self, name: str, level: int) -> list[str]:
        own = self._classes[name].nonlinear
        assert own is not None
        is_floored, is_centred = name in self.floored, name in self._centres
        kind, *roles = shape(own, level, is_floored, not (is_floored or is_centred))
        if kind == "hull":
            return [kind, *roles]
        needs_centre = kind in ("cones", "steps") or "knot" in roles or "tilt" not in roles
        return [kind, "level", *["centre"] * (needs_centre and not is_centred), *roles]

    def _unknowns(self, name: str) -> Iterator[tuple[str, str, Interval | Space]]:
        """The role, the name and the domain of each."""
        own = self._classes[name]
        points = Interval() if own.domain == REALS else self.lowered(own.base)
        for k, role in enumerate(self.shapes[name][1:]):
            yield role, f"{role} {k} of {name}", points if role in POINTS else Interval()

    def _binders(self, binder: Binder) -> Iterator[Binder]:
        if binder.names[0] not in self._classes:
            yield replace(binder, domain=self.lowered(binder.domain), within=None)
            return
        ranges = dict(binder.shapes)
        for name in binder.names:
            for _, own, domain in self._unknowns(name):
                yield Binder((own,), domain, ((own, ranges[name]),) if name in ranges else ())

    def _member(self, name: str, indices: tuple[Expr, ...]) -> Expr:
        domain, parts = self._classes[name], list[tuple[str, Expr]]()
        assert domain.nonlinear is not None
        for role, own, where in self._unknowns(name):
            x = Variable(own, Type.VECTOR if isinstance(where, Space) else Type.SCALAR)
            parts.append((role, Apply("[]", (x, *indices), x.type) if indices else x))
        parts += [("corner", self.lowered(x)) for x in self._corners[name]]
        if domain.member is Type.FUNCTION and "centre" not in dict(parts):
            origin = Number(Fraction(0), domain.base.member)
            parts.append(("centre", self.lowered(self._centres.get(name, origin))))
        parts += [(key, self.lowered(value)) for key, value in domain.nonlinear.options]
        parts += [("floored", number(1))] * (name in self.floored)
        is_bowl = name in self.floored and self.shapes[name][0] == "bent"
        if domain.class_name == "differentiable" and not is_bowl:
            parts.append(("concave", dict(parts)["smooth"]))
        op = PREFIX + " ".join([self.shapes[name][0], *(role for role, _ in parts)])
        return Apply(op, tuple(x for _, x in parts), domain.member)

    def lowered(self, node: Any) -> Any:
        """Any part of the claim, with the formulas put in."""
        if isinstance(node, tuple):
            return tuple(map(self.lowered, node))
        if isinstance(node, Domain):
            return HILBERT if self.is_made_euclidean and node.is_any_norm else node
        if not is_dataclass(node) or isinstance(node, Maps):
            return node
        if id(node) not in self._known:
            self._known[id(node)] = self._changed(node), node
        return self._known[id(node)][0]

    def _changed(self, node: Any) -> Any:
        if isinstance(node, Variable | Apply) and (name := _name(node)):
            indices = self.lowered(node.arguments[1:]) if isinstance(node, Apply) else ()
            if name in self._classes:
                return self._member(name, indices)
            if name in self.projected:
                return Apply("nearest", (self.lowered(self.projected[name]), node), node.type)
        match node:
            case Universal() if bound := as_lower_bound(node):
                return self.lowered(bound)
            case Universal() if sets := sets_of_corners(node, self.original.domain.exponent == 2):
                body, corners = self.lowered(node.body), (self.lowered(u).arguments for u in sets)
                named = (dict(zip(node.names, u, strict=True)) for u in product(*corners))
                return all_of([substituted(body, values) for values in named])
            case Comparison((Apply("outside") as distance, _)):
                return compared(self.lowered(distance), "<=")  # No plan need solve an inequality.
        parts: Mapping[str, Any] = {f.name: getattr(node, f.name) for f in fields(node)}
        return replace(node, **{key: self.lowered(part) for key, part in parts.items()})


def _name(node: Expr) -> str:
    """That of a variable, or of the family of a member. Anything else has none."""
    own = node.arguments[0] if isinstance(node, Apply) and node.op == "[]" else node
    return own.name if isinstance(own, Variable) else ""


def _plain(node: Expr) -> Expr:
    return _plain(node.definition) if isinstance(node, Named) else node


def _parts(formula: Formula | None) -> list[Formula]:
    if isinstance(formula, Conjunction):
        return [u for part in formula.parts for u in _parts(part)]
    return [formula] if formula else []


def _facts(formula: Formula | None) -> Iterator[Formula]:
    """The comparisons and `Universal`s that are joined by ``and`` and ``all``."""
    for part in _parts(formula):
        if isinstance(part, Quantifier) and is_conjunctive(part):
            yield from _facts(part.body)
        elif isinstance(part, Comparison | Universal):
            yield part


def _inside(statement: Statement, name: str, convex_set: Expr) -> Formula:
    """That a variable, or each member of a family, lies in the set."""
    domain = statement.domains[name]
    x: Expr = Variable(name, domain.member if isinstance(domain, Space) else Type.SCALAR)
    ranges = statement.families[name].ranges if name in statement.families else ()
    indices = tuple(f"index {k}" for k in range(len(ranges)))
    if ranges:
        x = Apply("[]", (x, *(Variable(k, is_whole=True) for k in indices)), x.type)
    inside = compared(Apply("outside", (convex_set, x)), "=")
    return Quantifier("all", indices, inside, ranges) if ranges else inside


def _subject(formula: Formula) -> Expr:
    """The x of ``x in C``, or else the left side."""
    left = links(formula.body if isinstance(formula, Quantifier) else formula)[0].left
    return left.arguments[1] if isinstance(left, Apply) and left.op == "outside" else number(0)


def _is_lost(fact: Formula, projected: Mapping[str, Expr]) -> bool:
    """Whether it puts in a set a point that is made of projected ones, and so is no corner."""
    x = _subject(fact) if isinstance(fact, Comparison) else number(0)
    return _name(x) not in projected and not names_in(x).isdisjoint(projected)
