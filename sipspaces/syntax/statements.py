"""From a parse tree to a typed statement: binders, their domains, definitions and the body."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from lark import Token

from sipspaces.syntax import limits
from sipspaces.syntax.convexity import ConvexityBuilder
from sipspaces.syntax.domains import CLASSES, DOMAINS, HILBERT, LP, MAPS, RANDOM, REALS
from sipspaces.syntax.errors import Source
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.laws import LAWS
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.parser import Node, own_tokens, parse, parts_named, subtrees
from sipspaces.syntax.terms import TermBuilder, relation_of, sign_of_infinity
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Binder,
    Construction,
    Expr,
    Interval,
    Named,
    Space,
    Statement,
    Variable,
    shared_space,
)
from sipspaces.syntax.typecheck import is_whole, parameters_of


def parse_statement(text: str) -> Statement:
    """The typed tree of a statement.

    >>> parse_statement("forall a in R; x in normed: norm(a*x) = abs(a)*norm(x)").elements
    ('x',)
    """
    source = Source(text)
    return StatementBuilder(source).statement(parse(source, "statement", limits.CLAIM)[0])


class _Template(TermBuilder):
    """Builds the body of a defined function as it is shown. Each use reads its text anew."""

    def call(self, at: Token, op: str, arguments: tuple[Expr, ...]) -> Expr:
        own = super().call(at, op, arguments)
        return Named(op, own, arguments) if self.own_function(op) and op in OPERATIONS else own


class StatementBuilder(ConvexityBuilder):
    """Builds one statement, binding its names in the order in which they appear."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.scalars: dict[str, Interval] = {}

    def statement(self, node: Node) -> Statement:
        binders = self.binders(node)
        definitions, *sides = (part for part in subtrees(node) if part.data != "binders")
        lets = tuple(map(self.definition, subtrees(definitions)))
        equivalence = any(token.type == "IFF" for token in own_tokens(node))
        self.in_hypothesis = not equivalence
        hypothesis = self.formula(sides[0]) if sides[1:] else None
        self.in_hypothesis = False
        return Statement(binders, lets, hypothesis, self.formula(sides[-1]), equivalence)

    def continuum(self, node: Node) -> Interval | Space:
        domain = self.interval(node) if node.data == "interval" else self._named(node)
        if isinstance(domain, Space) and (domain != self.space or not domain.member.is_vector):
            remedy = "Write the space in which the claim's own vectors are bound."
            raise self.error(node, "all(...) runs over the claim's vectors or over numbers", remedy)
        return domain

    def bind(self, name: Token, meaning: Expr) -> None:
        if name in self.names:
            raise self.error(name, f"the name {name} is bound twice", "Choose another name.")
        self.names[str(name)] = meaning

    def definition(self, node: Node) -> Named:
        name, parameters = own_tokens(node)[0], parameters_of(node)
        (body,) = subtrees(node)
        if not parameters:
            named = Named(str(name), self.expression(body))
            self.require_value(body, named)
        else:
            if len(set(parameters)) < len(parameters) or (name, node.data) == ("P", "function"):
                raise self.error(name, "a function needs a name but P, and distinct parameters")
            own = {str(parameter): Variable(str(parameter)) for parameter in parameters}
            untyped = _Template(self.source, limits.CLAIM, self.names | own)
            untyped.is_family, untyped.families = self.is_family, self.families
            template = untyped.expression(body)
            kind = "function" if node.data == "function" else "family"
            named = Named(str(name), Bind(kind, tuple(own), template))
            self.functions[str(name)] = node, dict(self.names)
        self.bind(name, named)
        return named

    def binders(self, node: Node) -> tuple[Binder, ...]:
        groups = parts_named(node, "binders")
        return tuple(self._binder(binder) for group in groups for binder in subtrees(group))

    def _binder(self, node: Node) -> Binder:
        *bound, written = subtrees(node)
        domain: Interval | Space
        if written.data == "comparison":
            last, domain = self.limited(written, is_alone=not bound)
            bound.append(last)
        elif written.data in ("interval", "range"):
            domain = self.interval(written)
        else:
            domain = self._named(written)
        if isinstance(domain, Space) and domain.domain != REALS:
            self._share(written, domain)
        names, shapes = [own_tokens(part)[0] for part in bound], []
        for name, part in zip(names, bound, strict=True):
            if ranges := tuple(map(self.interval, subtrees(part))):
                if len(ranges) > limits.INDICES or any(len(r.ends) < 2 for r in ranges):
                    cause = f"a family has at most {limits.INDICES} indices, with finite ranges"
                    raise self.error(part, cause, f"Write  n in 1..inf; {name}[1..n] in ...")
                shapes.append((str(name), ranges))
        for name in names:
            if isinstance(domain, Space):
                self.bind(name, Variable(str(name), domain.member))
            else:
                self.bind(name, Variable(str(name), is_whole=domain.is_whole))
        within = cast("Variable | None", self.set_named(written))
        binder = Binder(tuple(map(str, names)), domain, tuple(shapes), within)
        if isinstance(domain, Space) and domain.nonlinear:
            self.classes.update(dict.fromkeys(binder.names, domain))
        if self.classes and self.space and self.space.construction:
            remedy = "Use lp(p), lp(p, dim=n), hilbert, smooth or normed."
            raise self.error(written, "a particular space cannot stand beside a function", remedy)
        self.families.update(shapes)
        if isinstance(domain, Interval):
            self.scalars.update(dict.fromkeys(binder.singles, domain))
        return binder

    def _share(self, at: Node, new: Space) -> None:
        """All vectors lie in one space, and all that is random shares one probability."""
        self.has_probability |= new.is_random or new.domain.is_probability
        spaces = {
            replace(new, is_random=False, maps=None, nonlinear=None),
            *filter(None, [self.space]),
        }
        others = [space for space in spaces if not space.domain.is_probability]
        if others[1:] or (self.has_probability and not all(u.member.is_vector for u in others)):
            remedy = "Bind all vectors in the same space, and no functions beside other variables."
            raise self.error(at, "a claim speaks of one space only", remedy)
        if self.has_probability and any(space.construction for space in others):
            remedy = "Use lp(p), lp(p, dim=n), hilbert, smooth or normed."
            raise self.error(at, "a particular space cannot stand beside random variables", remedy)
        self.space = shared_space(spaces)

    def interval(self, node: Node) -> Interval:
        low, high, *closing = subtrees(node)
        if node.data == "range":
            for end in (end for end in (low, high) if not sign_of_infinity(end)):
                self.whole(end, "an end of a range")
            first, last = self._end(low, -1, False), self._end(high, 1, False)
            return Interval(first, last, first is not None, last is not None, is_whole=True)
        low_closed, high_closed = bool(own_tokens(node)), closing[0].data == "square_close"
        ends = self._end(low, -1, low_closed), self._end(high, 1, high_closed)
        return Interval(*ends, low_closed, high_closed)

    def limited(self, node: Node, is_alone: bool) -> tuple[Node, Interval]:
        """The name that ``a > 0``, ``0 < a`` or ``0 < a <= 1`` binds, and its interval."""
        sides, relations = subtrees(node), [relation_of(token) for token in own_tokens(node)]
        k = 0 if len(sides) == 2 and sides[0].data in ("name", "bound") else 1
        remedy = "Write  forall a, b > 0; 0 < t <= a; c in R: c != 0 => ..."
        if {relation[0] for relation in relations} not in ({"<"}, {">"}):
            raise self.error(own_tokens(node)[-1], "a binder gives an interval", remedy)
        if sides[3:] or (k and not is_alone) or sides[k].data not in ("name", "bound"):
            raise self.error(node, "a chain in a binder binds one name, between its ends", remedy)
        ends: dict[int, tuple[Expr | None, bool]] = {-1: (None, False), 1: (None, False)}
        for place, relation in enumerate(relations):
            is_before = place < k
            side, closed = -1 if is_before == ("<" in relation) else 1, "=" in relation
            ends[side] = self._end(sides[place + (not is_before)], side, closed), closed
        return sides[k], Interval(ends[-1][0], ends[1][0], ends[-1][1], ends[1][1])

    def _end(self, node: Node, side: int, closed: bool) -> Expr | None:
        sign = sign_of_infinity(node)
        if sign == 0:
            return self.parameter(node, is_end=True)
        if sign != side:
            raise self.error(node, "this interval is empty", "Write (-inf, b) or (a, inf).")
        if closed:
            remedy = "Write [1, inf) or (-inf, 0]. For p = inf, make a second claim in lp(inf)."
            raise self.error(node, "inf is not a real number, so its end is open", remedy)
        return None

    def _named(self, node: Node) -> Interval | Space:
        if not own_tokens(node):
            return self.constructed(subtrees(node)[0])
        name, arguments = own_tokens(node)[0], subtrees(node)
        if convex_set := self.set_named(node):
            if not isinstance(convex_set, Variable) or convex_set.name != name:
                remedy = "Write the name under which the set is bound, and no parameter for it."
                raise self.error(name, "a range is a convex set that a binder names", remedy)
            own = self.classes[name]
            return Interval() if own.domain == REALS else own.base
        if name in CLASSES:
            return self._class(name, arguments)
        if name in LAWS:
            if len(arguments) != len(LAWS[name].parameters):
                raise self.error(name, f"this law is written {LAWS[name].form}")
            parameters = tuple(self.parameter(part, is_end=True) for part in arguments)
            return Space(RANDOM, law=Apply(str(name), parameters))
        if name == RANDOM.name and arguments:
            return replace(self._vectors_in(name, *arguments), is_random=True)
        if name in MAPS:
            return self._maps(name, arguments)
        if name == "lp":
            raise self.error(name, "lp needs its exponent", "Write lp(3) or lp(p, dim=2).")
        if name not in (*DOMAINS, "R", "ℝ"):
            raise self.error(name, f"there is no domain {name}", self.remedy("domain", name))
        if arguments:
            raise self.error(arguments[0], f"{name} takes no arguments", self.remedy("law", name))
        return Space(DOMAINS[name]) if name in DOMAINS else Interval()

    def _class(self, name: Token, arguments: list[Node]) -> Space:
        """``convex(V, strong=m)`` and its kin. A number with no key is that of ``lipschitz``."""
        row, options = CLASSES[name], dict[str, Expr]()
        remedy = (
            f"Write {row.form}, where V is R or a space."
            if "V" in row.form
            else f"Write {row.form}."
        )
        is_real = [own_tokens(u) for u in arguments[:1] if u.data == "name"] in ([["R"]], [["ℝ"]])
        if not arguments or not (is_real or "V" in row.form):
            raise self.error(name, f"this is not the form of {name}", remedy)
        for part in arguments[1:]:
            key, value = (
                (own_tokens(part)[0], subtrees(part)[0])
                if part.data == "assignment"
                else (name, part)
            )
            if (
                key not in row.options
                or key in options
                or (parameters_of(part) and part.data == "assignment")
            ):
                raise self.error(part, f"{name} takes no such number", remedy)
            options[str(key)] = self.parameter(value, is_end=True)
        if not options.keys() >= set(row.required):
            raise self.error(name, f"{name} needs its constant", remedy)
        own = Construction(
            str(name), (), tuple((k, options[k]) for k in row.options if k in options)
        )
        return replace(
            Space(REALS) if is_real else self._vectors_in(name, arguments[0]), nonlinear=own
        )

    def _maps(self, name: Token, arguments: list[Node]) -> Space:
        if not arguments:
            raise self.error(name, f"{name} needs its space", f"Write {name}(hilbert).")
        space = self._vectors_in(name, *arguments)
        if space.construction:
            remedy = "Use lp(p), lp(p, dim=n), hilbert, smooth or normed."
            raise self.error(name, "a particular space has no maps in a claim", remedy)
        if MAPS[name].defined_by and space.domain != HILBERT:
            raise self.error(name, f"{name} needs a Hilbert space", f"Write {name}(hilbert).")
        return replace(space, maps=MAPS[name])

    def _vectors_in(self, name: Token, node: Node, *more: Node) -> Space:
        """The V of ``random(V)``, ``dual(V)`` or ``linear(V)``."""
        named = self._named(node) if node.data == "name" else None
        space = self.constructed(node) if node.data == "construction" else named
        if more or not isinstance(space, Space) or not space.member.is_vector:
            alone = ", or random alone for real variables" * (name == RANDOM.name)
            remedy = f"Write {name}(hilbert) or {name}(lp(p)){alone}."
            raise self.error(node, "expected one space of vectors here", remedy)
        return space

    def constructed(self, node: Node) -> Space:
        options = list(parts_named(node, "option"))
        given = [part for part in subtrees(node) if part.data != "option"]
        keys = [own_tokens(option)[0] for option in options]
        if own_tokens(node)[0] == "lp" and len(given) == 1 and keys in ([], ["dim"]):
            if options and subtrees(options[0])[0].data != "number":
                size = self.parameter(subtrees(options[0])[0])
                if is_whole(size) and names_in(size):
                    return Space(LP, self.exponent(given[0]), size=size)
            n = int(self.count(subtrees(options[0])[0]).value) if options else None
            return Space(LP, self.exponent(given[0]), n)
        # Imported late, so that the proof of a general claim trusts less code.
        from sipspaces.syntax.descriptions import Descriptions

        return Descriptions(self).space(node, self.scalars)

    def exponent(self, node: Node) -> Expr | None:
        return None if sign_of_infinity(node) > 0 else self.parameter(node)
