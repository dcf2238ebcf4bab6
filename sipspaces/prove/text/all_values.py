"""The lines for the steps that choose among all vectors or numbers, or take a fact at some."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from sipspaces.kernel.algebra import (
    ONE,
    SPACE,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    content,
    inverse,
)
from sipspaces.kernel.binding import replace as replaced
from sipspaces.kernel.checker import Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.derivative import derivative
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    both,
    negate,
)
from sipspaces.kernel.opaque.words import applied
from sipspaces.kernel.translate import Reader
from sipspaces.kernel.universals import at_values
from sipspaces.prove.text.display import Display
from sipspaces.prove.text.identities import IdentityBlock
from sipspaces.prove.text.links import Values
from sipspaces.prove.text.map_facts import (
    as_written,
    body_at,
    places,
    size,
)
from sipspaces.prove.text.means import lawless
from sipspaces.prove.text.naming import Line, Part, listed
from sipspaces.prove.text.own_terms import Setting
from sipspaces.prove.text.page import Aim
from sipspaces.prove.text.reasons import simplified
from sipspaces.prove.text.words import image
from sipspaces.syntax import tree
from sipspaces.syntax.building import compared
from sipspaces.syntax.substitution import rebuilt, substituted
from sipspaces.syntax.tree import Apply, Comparison, Expr, Variable


@dataclass
class ValuesBlock(IdentityBlock):
    """Where the kernel names a counterexample, the text shows the goal at an arbitrary value."""

    def _after(self, step: Step) -> Context:
        try:
            return self.checker.step(self.plain, step)
        except Rejected:
            self.goal.denied = True
            return self.checker.step(self.ctx, step)

    def _read(self, said: tree.Formula, ctx: Context | None = None) -> Formula:
        reader = Reader((ctx or self.plain).scope, self.plain.p)
        reader.defined = []
        return reader.claimed(said)

    def _is_goal(self, fact: Formula) -> bool:
        """Whether the fact and the goal follow from each other by simplification alone."""
        with suppress(Rejected):
            if self.goal.said:
                goal = self._read(self.goal.said)
                return all(
                    self.bare.assume(TRUE, self.plain.scope).assume(a).assume(negate(b)).absurd
                    for a, b in ((goal, fact), (fact, goal))
                )
        return False

    def _reduce(
        self, sentence: Sequence[Part], aim: tree.Formula, plain: Context, ctx: Context, rest: Any
    ) -> None:
        """Say that it is enough to show `aim`, and show it."""
        outer, place = self.goal, len(self.lines)
        self.goal, self.plain, self.ctx = Aim(aim, outer.name), plain, ctx
        self.lines.append(Line("", self.depth, tuple(sentence)))
        self.write(rest)
        if self.goal.denied:
            self.lines[place] = Line("", self.depth, (*sentence, " Suppose that this fails."))
        self.goal, self.is_done = outer, True
        outer.stated = outer.ends_a_chain = False

    def _remains(self, fact: Formula, said: tree.Formula) -> list[Part]:
        return (
            []
            if self._is_goal(fact)
            else ["We show that ", said, f", which gives {self.goal.name}. "]
        )

    def _approach(self, step: Step, later: list[Step]) -> None:
        after, name = self.checker.step(self.ctx, step), Variable(step["name"])
        limit, new = self.checker.term(self.ctx, step["approach"]), after.scope[step["name"]]
        s, atom = Atom.of("scalar", step["for"]), as_atom(limit)
        assert atom
        g = self.checker.term(after.assume(TRUE, {step["for"]: s.poly}), step["keeping"])
        named = self.plain.assume(TRUE, {name.name: new})
        display = Display(named)
        if atom.kind != "length":
            x, y, _ = atom.arguments
            near = (apply("length", x + new * y) - apply("length", x)) * inverse(new)
            kept, given = Relation(replaced(g, {s: near}), POSITIVE), Relation(new, POSITIVE)
            kept = Relation(named.assume(given).normal(kept.poly * new), POSITIVE)
            opening: list[Part] = ["By the definition of the derivative of the norm at "]
            opening += [display.term(x), ", there is a small ", compared(name, ">")]
            if "below" in step:
                bound = self.checker.term(self.ctx, step["below"])
                opening += [", below ", display.term(bound), ","]
            self._choose(step, after, opening, given, kept)
            return
        function = atom.arguments[0]
        value, length = applied(function, new), apply("length", new)
        near = apply("length", value) if SPACE in function.free else value
        kept = Relation(replaced(g, {s: near}), POSITIVE)
        is_unit = after.suppose(Relation(length - 1, NONZERO)).absurd
        given = Relation(1 - length, NULL if is_unit else NONNEGATIVE)
        vector: list[Part] = ["unit vector ", name] if is_unit else ["vector ", name]
        short = compared(Apply("norm", (name,)), "=" if is_unit else "<=", 1)
        written = as_written(named, function)

        def said(at: Expr) -> tree.Formula:
            """That g is not positive there, with the terms in s on the left if they can be."""
            if g == s.poly:
                inside = at.arguments[0] if isinstance(at, Apply) and at.op == "norm" else None
                return compared(inside, "=") if inside else compared(at, "<=")
            if (own := self._goal_at(limit, at)) is not None:
                return own
            return display.formula(
                Relation(replaced(g, {s: Atom.of("written", at).poly}), NONPOSITIVE)
            )

        goal = Relation(replaced(g, {s: limit}), NONPOSITIVE)
        is_goal = self._is_goal(goal)
        aim = said(size(function, written, name)) if is_goal or g == s.poly else None
        aim = aim or display.formula(negate(kept))
        signed = Relation(near, NONNEGATIVE)
        nonzero = Relation(limit, POSITIVE)
        for more in (TRUE, signed, both(signed, nonzero)) if self.ctx.assume(goal).absurd else ():
            plain = named.assume(both(given, more))
            if self.ctx.signs(limit) & NULL and more not in (TRUE, signed):
                break
            if self._checks(ctx := plain.assume(kept), later):
                parts = [] if g == s.poly else self._remains(goal, display.formula(goal))
                if more not in (TRUE, signed):
                    parts += ["We may assume that ", compared(written, "!="), ". "]
                limits: list[list[Part]] = [] if is_unit else [[short]]
                if more != TRUE and SPACE not in function.free:
                    limits.append([compared(image(written, name), ">=")])
                parts += [] if g == s.poly else ["By the definition of the norm, "]
                parts += ["It" if g == s.poly else "it", " is enough to show that ", aim]
                parts += [" for each ", *vector, *([" with ", *listed(limits)] if limits else [])]
                self.known += tuple(Values(plain).facts(short, "as ", quote=True))
                self._reduce([*parts, "."], aim, plain, ctx, later)
                return
        opening = ["By the definition of ", display.term(limit), ", there is a ", *vector]
        opening += [] if is_unit else [" of norm at most 1"]
        self._choose(step, after, opening, given, kept)

    def _goal_at(self, limit: Poly, new: Expr) -> tree.Formula | None:
        """The goal, with another term wherever it has this norm."""
        value, goal = Values(self.plain), self.goal.said

        def change(node: Any) -> Any:
            is_norm = isinstance(node, Apply) and node.op == "norm"
            return new if is_norm and value(node) == self.plain.normal(limit) else node

        with suppress(Rejected):
            if isinstance(goal, Comparison) and (changed := rebuilt(goal, change)) != goal:
                return changed
        return None

    def _choose(
        self, step: Step, after: Context, opening: list[Part], given: Formula, kept: Relation
    ) -> None:
        """Name a vector or a step at which something stays positive."""
        plain = self._after(step)
        if plain.simplify(both(given, kept)) != TRUE:
            self.goal.denied, plain = True, after
        said = Display(self.plain.assume(TRUE, after.scope)).formula(kept)
        is_sure = after.simplify(kept) == TRUE
        if not is_sure:
            opening = ["Choose ", Variable(step["name"])]
        label = self.say(*opening, " with ", said, "." if is_sure else ", if there is one.")
        self.ctx, self.plain = after, plain
        if is_sure:
            self._note(kept, label, said)

    def _counter(self, step: Step, later: list[Step]) -> None:
        after, fact = (
            self.checker.step(self.ctx, step),
            self.checker.formula(self.ctx, step["counter"]),
        )
        assert isinstance(fact, Relation)
        atom = as_atom(self.ctx.normal(fact.poly)) or as_atom(fact.poly)
        assert atom
        new = {name: after.scope[name] for name in step["names"]}
        names, general = [*map(Variable, new)], Display(self.plain).universal(atom)
        if self._is_goal(fact) and isinstance(self.goal.said, Comparison):
            general = self.goal.said
        guard, body = at_values(atom, list(new.values()))
        plain, aim = self.plain.assume(guard, new), body_at(general, names)
        kinds = {"vector" if SPACE in f.free else "number" for f in new.values()}
        noun = f"{kinds.pop()}{'s' * (len(new) > 1)}" if len(kinds) == 1 else "values"
        where: list[Part] = [" with ", Display(plain).formula(guard)] * (guard != TRUE)
        if isinstance(general, Comparison) and general.relations[0] in ("<", ">"):
            plain = plain.assume(Relation(apply("length", *new.values()), POSITIVE))
            noun = "nonzero vector"
        fails, some = self.ctx.simplify(negate(fact)) == TRUE, listed([[u] for u in names])
        if fails and self._checks(ctx := plain.assume(negate(body)), later):
            parts = [*self._remains(fact, general), "Let ", *some, f" be any {noun}", *where]
            self._reduce([*parts, ". We must show that ", aim, "."], aim, plain, ctx, later)
            return
        ending = " fails." if fails else " fails, if there is such a choice."
        self.say(
            f"Choose {'a ' * (len(new) == 1)}{noun} ", *some, *where, " at which ", aim, ending
        )
        self.goal.denied, self.ctx, self.plain = True, after, after

    def _assumed(self, step: Step) -> None:
        after, plain = self.checker.step(self.ctx, step), self._after(step)
        index = step.get("index", "")
        named = self.plain.assume(TRUE, {index: Atom.of("whole", index).poly} if index else {})
        values = [as_written(named, self.checker.term(named, u)) for u in step["assumed_at"]]
        before, self.ctx, self.plain, count = self.ctx, after, plain, self.count
        for general, _ in plain.general if isinstance(plain, Setting) else ():
            inner = general.body if isinstance(general, tree.Quantifier) else general
            fits = isinstance(inner, tree.Universal) and len(inner.names) == len(values)
            if not fits or (inner is general) == bool(index):
                continue
            assert isinstance(inner, tree.Universal)
            with suppress(Rejected):
                said = body_at(inner, values)
                if isinstance(general, tree.Quantifier):
                    own = _at_index(general, inner, index, values)
                    said = replace(general, names=(index,), body=own)
                elif isinstance(said, Comparison):
                    said = simplified(lawless(plain), said)
                fact = self._read(said)
                holds = _follows(plain, fact) or _follows(after, fact)
                if not holds or (before.simplify(fact) == TRUE and self.lines):
                    continue
                if not _follows(plain, fact):
                    self.goal.denied, self.plain = True, after
                label = self.say("By the hypothesis", *places(inner, values), ", ", said, ".")
                self._note(fact, label, said)
                self._remember(before, after, label)
        for atom in before.known if self.count == count and not index else ():
            with suppress(Rejected, ValueError):  # It is an instance of one for each index.
                if atom.kind == "assumed":
                    at = [self.checker.term(before, u) for u in step["assumed_at"]]
                    fact = at_values(atom, at)[1]
                    if _follows(plain, fact):
                        said = Display(lawless(plain)).statement(fact)
                        where = listed([[value] for value in values])
                        self._note(fact, self.say("At ", *where, " this gives ", said, "."), said)

    def _intermediate_value(self, step: Step) -> bool:
        """The mean value theorem for the sign of a function says no more than that one."""
        after, t = self.checker.step(self.ctx, step), Atom.of("scalar", step["mean_value"])
        whole = self.checker.term(after, step["of"])
        factors = [x for m in whole.terms for x in m]
        if not step["of"].startswith("sign(") or any(x[1:] != (1, 0) for x in factors):
            return False
        g, name = reduce(lambda f, x: f * content(x[0]), factors, ONE), Variable(t.arguments[0])
        low, high = (self.checker.term(after, step[key]) for key in ("from", "to"))
        display = Display(self.plain.assume(TRUE, after.scope))
        ends = (display.term(low), name, display.term(high))
        if t not in g.atoms and after.signs((t.poly - low) * (high - t.poly)) == POSITIVE:
            self.say("Choose ", name, " with ", Comparison(ends, ("<", "<")), ".")
            return True
        if after.simplify(derivative(g, t)[1]) != TRUE:
            return False
        function, where = display.shortest(g), Comparison(ends, ("<=", "<="))
        if after.suppose(Relation(g, NONZERO)).absurd:
            plain = self._after(step)
            is_as_sharp = plain.signs(t.poly) == after.signs(t.poly)
            if not (is_as_sharp and plain.suppose(Relation(g, NONZERO)).absurd):
                self.goal.denied, self.plain = True, self.ctx
            opening = "By the intermediate value theorem there is a point "
            self.say(opening, where, " with ", compared(function, "="), ".")
            return True
        self.say(
            *("Choose ", where, " with ", compared(function, "="), ", if there is such a point."),
            " If not, that function has one sign throughout, by the intermediate value theorem,",
            *(" and ", name, " is any inner point."),
        )
        return True


def _follows(ctx: Context, fact: Formula) -> bool:
    return ctx.simplify(fact) == TRUE or ctx.simplify(fact) in ctx.universals


def _at_index(
    general: tree.Quantifier, inner: tree.Universal, index: str, values: Sequence[Expr]
) -> tree.Formula:
    """The body of a hypothesis at each index, with that index under this name, at the values."""
    return body_at(substituted(inner, {general.names[0]: Variable(index)}), values)
