"""Products of two means of one variable, where the claim offers no independent copy of it.

Such a fact says that the double mean of a symmetric h(x, y) is negative. So its mean over y is
negative at some value c of X, and it is enough to show that h(X, c) >= 0. The kernel names no value
of a variable, but the mean value theorem finds one, as a jump of a distribution function.
"""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import (
    HALF,
    ONE,
    POINT,
    Atom,
    Poly,
    apply,
    inverse,
    power,
    term,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    TRUE,
    Relation,
    both,
    implies,
)
from sipspaces.kernel.translate import indicator
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.functions.points import has_functions
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.joint_laws import blocks
from sipspaces.prove.points import everywhere
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.values.classes import has_values
from sipspaces.syntax.domains import RANDOM

_COPY = Atom.of("scalar", "#")


@tactic(31.2, atoms=["integral"], when=has_functions, delay=0.125)
def typical_values(goal: Goal) -> Iterator[Attempt]:
    if goal.ctx.domain != RANDOM or not goal.about_functions:
        return
    for r in (r for r in goal.relations if r.signs in (POSITIVE, NEGATIVE) and not r.poly.free):
        f = goal.ctx.normal(r.poly) * (1 if r.signs == NEGATIVE else -1)
        own = {b for a in f.atoms if a.kind == "integral" for b in blocks(a.arguments[0])}
        for x in own if len(own) == 1 and has_values(f) else ():
            if x.kind == "element" and (h := _kernel(f, x)):
                yield Attempt(_at_a_value(goal, h, x), 0.125)


def _kernel(f: Poly, x: Atom) -> Poly | None:
    """A symmetric h in X and its copy, whose double mean is f, if f has a product of two means."""
    rows = []
    for m, c in f.terms.items():
        means = [u for u in m if u[0].kind == "integral"]
        parts = [a.arguments[0] for a, _, e in means for _ in range(1 + (e == 2))]
        if parts[2:] or any(u[1:] not in ((1, 1), (0, 2)) for u in means):
            return None
        rows.append((term(tuple(u for u in m if u not in means), c * HALF), *parts, ONE, ONE))
    h = total(
        row[0] * u * replace(v, {x: _COPY.poly}, at_point=True)
        for row in rows
        for u, v in (row[1:3], row[2:0:-1])
    )
    return h if any(POINT in row[2].free for row in rows) else None


def _at_a_value(goal: Goal, h: Poly, x: Atom) -> Argument:
    name = next(goal.fresh_names("tsr"))
    t = Atom.of("scalar", name).poly
    c = t * inverse(1 - t * t)  # It takes all values as t goes from -1 to 1.
    mean = replace(goal.ctx.normal(apply("integral", h)), {_COPY: x.poly}, at_point=True)
    is_low = Relation(mean, NEGATIVE)
    u = indicator(is_low) * (x.poly * (1 - t * t) - t - 1) + 1  # 0 where X = c and the mean is low
    jump = 1 - power(1 - indicator(is_low) * 2, 1, 0)
    choice: Proof = [
        {"mean_value": name, "of": apply("integral", power(u, 1, 0)), "from": -ONE, "to": ONE}
    ]
    at_c = replace(h, {_COPY: c})
    named = goal.without(lambda f: not f.free and has_values(f))
    named.ctx = named.ctx.assume(TRUE, {name: t})
    own = (r for r in goal.relations if blocks(r.poly) == [x])
    is_possible = both(*(Relation(replace(r.poly, {x: c}, at_point=True), r.signs) for r in own))
    shown = yield from everywhere(named.suppose(is_possible), at_c)
    at_any = implies(is_possible, Relation(replace(mean, {x: c}, at_point=True), NONNEGATIVE))
    at_an_end = [
        {"have": Relation(t, NONZERO), "proof": []},
        {"sum": [[u], [-x.poly, 1 - t * t], [t]]},
    ]
    missed: Proof = [
        {"have": is_low, "proof": []},
        {"have": Relation(1 - t * t, NONZERO), "proof": at_an_end},
        {"replace": x.poly, "by": c},
    ]
    proof: Proof = [
        *choice,
        {"have": at_any, "proof": [*shown, {"use": rule("integrate", at_c)}]},
        {"have": Relation(u, NONZERO), "proof": missed},
        {"have": Relation(jump, NONNEGATIVE), "proof": [{"have": is_low, "proof": []}]},
        {"use": rule("vanish", jump)},
        {"have": Relation(mean, NONNEGATIVE), "proof": []},
        {"use": rule("integrate", mean)},
    ]
    return proof if goal.search.draft.checks(goal.ctx, proof) else None
