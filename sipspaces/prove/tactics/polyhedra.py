"""Turn a solution of the facts about a normed space into a likely counterexample in l^inf.

Give each vector the values of the support functionals f_1, ..., f_n as its coordinates. Since
|f_i(v)| <= norm(v), with equality for v's own functional, the max norm of those is norm(v).
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, product

from flint import fmpq

from sipspaces.kernel.algebra import ABSTRACT, OVER_ALL_POINTS, Atom, Poly, apply, lift, term
from sipspaces.kernel.logic import NONZERO, NULL, POSITIVE, Relation
from sipspaces.prove.fact import fact, given
from sipspaces.prove.facts.normed import functionals, supports
from sipspaces.prove.goal import Goal
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.terms import factors, outside
from sipspaces.prove.work import Price
from sipspaces.solvers import solve_linear
from sipspaces.syntax.domains import NORMED

TRIAL_VALUES = (fmpq(1), fmpq(2), fmpq(1, 2), fmpq(-1), fmpq(3), fmpq(0))
MAX_TRIALS = 12
MAX_CANDIDATES = 8
Point = dict[Atom, Poly]


@tactic(55, atoms=["norm"])
def polyhedral_norms(goal: Goal) -> Iterator[Attempt]:
    """It proves nothing, but it comes once the sums of the same facts have failed."""
    yield Attempt.closing(partial(_suggest, goal))


def _suggest(goal: Goal) -> None:
    """Add to the search's candidates, if the facts are linear once a few atoms are fixed."""
    ctx, search = goal.ctx, goal.search
    if ctx.domain != NORMED or not goal.about_functions or len(search.candidates) >= MAX_CANDIDATES:
        return
    signs = (fact(ctx, r) for r in goal.relations if len(r.poly.terms) == 1 and not r.poly.free)
    facts = [Relation(f.poly, f.signs) for f in (*given(goal), *signs, *functionals(goal))]
    facts = [r for r in facts if r.signs != NONZERO]
    fixed = _nonlinear_atoms(facts)
    for values in islice(product(TRIAL_VALUES, repeat=len(fixed)), MAX_TRIALS):
        search.meter.spend(Price.LINEAR_PROGRAM)
        search.meter.spend(Price.INSTANCE_TERM, sum(len(r.poly.terms) for r in facts))
        point = dict(zip(fixed, map(lift, values), strict=True))
        linear = [Relation(_value(goal, r.poly, point), r.signs) for r in facts]
        if (rest := _solution(linear)) is not None:
            if candidate := _candidate(goal, point | rest):
                search.candidates.append(candidate)
            return


def _nonlinear_atoms(facts: Sequence[Relation]) -> list[Atom]:
    """The scalars, and enough norms that no term has two unknowns or a power of one."""
    atoms = (x[0] for r in facts for x in factors(r.poly))
    fixed = dict.fromkeys(a for a in atoms if a.kind == "scalar" and a is not ABSTRACT)
    for m in (m for r in facts for m in r.poly.terms):
        inner = [x for x in factors(term(m)) if x[0].kind in OVER_ALL_POINTS and x[0] not in fixed]
        inner.sort(key=lambda x: (x in m and x[1:] == (1, 1), x[0].kind == "support"))
        last = [x for x in inner[-1:] if x in m and x[1:] == (1, 1)]
        fixed |= dict.fromkeys(x[0] for x in inner if x not in last)
    return list(fixed)


def _value(goal: Goal, f: Poly, point: Mapping[Atom, Poly]) -> Poly:
    return goal.ctx.normal(outside(goal.ctx.normal(f), point))


def _solution(facts: Sequence[Relation]) -> Point | None:
    """Values z/(1 + s) that meet linear facts; z and s >= 0 meet the strict ones by at least 1."""
    columns: dict[Hashable, dict[Hashable, fmpq]] = {(): {}}
    target: dict[Hashable, fmpq] = {}
    for i, r in enumerate(facts):
        for m, c in r.poly.terms.items():
            if m and (len(m) > 1 or m[0][1:] != (1, 1) or m[0][0].kind not in OVER_ALL_POINTS):
                return None
            columns.setdefault(m[0][0] if m else (), {})[i] = c
        if r.signs != NULL:
            columns[i] = {i: fmpq(-1)}
        if right := int(r.signs == POSITIVE) - r.poly.terms.get((), fmpq(0)):
            target[i] = right
    keys = list(columns)
    free = {j for j, key in enumerate(keys) if isinstance(key, Atom)}
    x = solve_linear(list(columns.values()), target, free, [1] * len(keys)) if target else None
    if x is None:
        return None
    scale = 1 + x.get(0, fmpq(0))
    return {
        key: lift(x.get(j, fmpq(0)) / scale) for j, key in enumerate(keys) if isinstance(key, Atom)
    }


def _candidate(goal: Goal, point: Point) -> dict[str, object] | None:
    p, values = ABSTRACT.poly, dict[str, object]()
    for name, atom in goal.search.variables.items():
        polys = [atom.poly]
        if atom.free:
            polys = [apply("support", v, y, atom.poly, p) for v, y in supports(goal, p)]
        numbers = []
        for f in (_value(goal, f, point) for f in polys):
            number = _value(
                goal,
                f,
                {x[0]: lift(0) for x in factors(f) if x[0].kind in (*OVER_ALL_POINTS, "scalar")},
            )
            numbers.append(number.constant)
        if None in numbers or not numbers:
            return None
        values[name] = list(map(str, numbers)) if atom.free else str(numbers[0])
    return {"values": values, "p": "inf"}
