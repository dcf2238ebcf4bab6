"""What a hypothesis about all numbers of an interval says in the limit, at an end or at 0.

The number is written as a + d, a - d or ±1/d for a small d > 0, and the hypothesis is divided by
its lowest power of d. If what is left is negative at d = 0, then it is so at some small d.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from sipspaces.kernel.algebra import (
    HALF,
    MAP,
    ONE,
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    inverse,
    lift,
    power,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.derivative import derivative
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    TRUE,
    Relation,
    mapped,
    within,
)
from sipspaces.prove.fact import fact
from sipspaces.prove.goal import Goal
from sipspaces.prove.lines import UNKNOWN, Line
from sipspaces.prove.script import Script, Steps
from sipspaces.prove.tactic import Argument
from sipspaces.prove.terms import factors, linear_in


@dataclass(frozen=True)
class Limit:
    """At `value`, for 0 < d < `width`, the hypothesis says that `gap` >= 0.

    The gap is continuous in d and in s, which stands for (norm(x + d y) - norm(x))/d. That tends
    to the `slope`, which is the support functional at x, applied to y.
    """

    line: Line
    d: Atom
    s: Atom
    value: Poly
    width: Poly | None
    gap: Poly
    slope: Poly | None

    @property
    def result(self) -> Poly:
        """The gap in the limit."""
        at_zero = replace(self.gap, {self.d: ZERO, self.s: self.slope or ZERO})
        return self.line.goal.ctx.normal(at_zero)

    @property
    def premises(self) -> list[Relation]:
        """The interval is not empty, and the norm is not differentiated at 0."""
        vectors = [x[0].arguments[0] for x in factors(self.slope or ZERO)][:1]
        sizes = [*(apply("length", v) for v in vectors), *filter(None, [self.width])]
        return [Relation(f, POSITIVE) for f in sizes]

    def argument(self, goal: Goal) -> Argument:
        """The step which shows that the result is >= 0."""
        script = Script(goal.suppose(Relation(self.result, NEGATIVE)))
        yield from self._by_quotients(script) if self.slope else self._by_continuity(script)
        proof = [*script.proof, *(yield script.goal)]
        return [{"have": Relation(self.result, NONNEGATIVE), "proof": proof}]

    def _at(self, script: Script, d: Poly) -> Steps:
        value = replace(self.value, {self.d: d})
        yield from script.show(self.line.guard(value))
        script.add(self.line.step(value))

    def _by_quotients(self, script: Script) -> Steps:
        names = {"for": self.s.arguments[0], "name": self.d.arguments[0]}
        is_bounded = self.width or self.d in self.gap.atoms
        below = {"below": self.width or ONE} if is_bounded else {}
        script.add({"approach": self.slope, "keeping": -self.gap, **names, **below})
        yield from self._at(script, self.d.poly)

    def _by_continuity(self, script: Script) -> Steps:
        """Take the d at which the gap is half of its limit.

        The mean value theorem for the sign of their difference names a point at which that sign
        is not continuous. This is the intermediate value theorem.
        """
        d, excess = self.d.poly, self.gap - self.result * HALF
        slope, rest = linear_in(excess, self.d)
        is_linear = self.d not in slope.atoms | rest.atoms
        if is_linear and not self.width and script.goal.ctx.signs(slope) == POSITIVE:
            yield from self._at(script, -rest * inverse(slope))
            return
        far = self.width * HALF if self.width else ONE
        yield from self._at(script, far)
        yield from script.show(Relation(replace(excess, {self.d: far}), POSITIVE))
        ends = {"from": ZERO, "to": far}
        script.add({"mean_value": self.d.arguments[0], "of": power(excess, 1, 0), **ends})
        yield from script.show(Relation(excess, NULL))
        yield from script.show(Relation(d, POSITIVE))
        yield from self._at(script, d)


def limits(line: Line) -> Iterator[Limit]:
    """Those that say something new."""
    ctx = line.goal.ctx
    d, s = (Atom.of("scalar", name) for name in islice(line.goal.fresh_names("dsr"), 2))
    for value, width in _ways(line, d.poly) if line.said.kind == "always" else ():
        for gap in line.gaps:
            with suppress(Rejected):
                found = _limit(line, d, s, gap, value, width)
                if found and not within(ctx.signs(found.result), NONNEGATIVE):
                    yield found


def _ways(line: Line, d: Poly) -> Iterator[tuple[Poly, Poly | None]]:
    """Numbers that tend to each end and to 0 as d does, with the room that they have."""
    ctx = line.goal.ctx
    for side in (1, -1):
        near, far = line.end(side), line.end(-side)
        room = far and far.value * side
        if near:
            yield near.value + d * side, room and room - near.value * side
        else:
            yield inverse(d) * -side + (far.value if far else ZERO), None
        before = not near or ctx.signs(near.value * side) == NEGATIVE
        if before and (not room or ctx.signs(room) == POSITIVE):
            yield d * side, room


def _limit(
    line: Line, d: Atom, s: Atom, gap: Poly, value: Poly, width: Poly | None
) -> Limit | None:
    room = Relation(width - d.poly, POSITIVE) if width else TRUE
    ctx = line.goal.ctx.assume(Relation(d.poly, POSITIVE)).assume(room)
    g, slope = ctx.normal(replace(gap, {UNKNOWN: value})), None
    norms = {x[0] for x in factors(g) if x[0].kind == "length" and d in x[0].below}
    if len(norms) == 1 and MAP not in (v := (norm := norms.pop()).arguments[0]).free:
        y, x = linear_in(v, d)
        if d in x.atoms | y.atoms:
            return None
        supported = [atom.arguments[0] for atom in line.goal.atoms("functional")]
        if x not in supported and (-x in supported or x.lead < 0):
            x, y = -x, -y
        g = ctx.normal(replace(g, {norm: apply("length", x) + d.poly * s.poly}))
        slope = apply("functional", x, y, y)
    if ctx.absurd or g.free or not g.terms:
        return None
    g = fact(ctx, Relation(g, NONNEGATIVE)).poly
    orders = [next((lift(e) for a, _, e in m if a is d), ZERO) for m in g.terms]
    for lowest in orders:
        if all(within(ctx.signs(e - lowest), NONNEGATIVE) for e in orders):
            g = ctx.normal(g * power(d.poly, 0, -lowest))
            break
    continuous = mapped(derivative(g, d)[1], lambda f: replace(f, {d: ZERO, s: slope or ZERO}))
    found = Limit(line, d, s, value, width, g, slope)
    known = line.goal.ctx
    for premise in found.premises:
        known = known.assume(premise)
    return found if not known.absurd and known.simplify(continuous) == TRUE else None
