"""The search for a contradiction, with rising effort.

At each goal: simplify; try to close it with one sum; split into the cases that it needs; or take a
step that may lead nowhere, such as a guessed case, which costs effort. Every second unit of effort
allows larger sums. Results are remembered, so more effort or a new slice of time repeats no work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from sipspaces.kernel.algebra import Rejected
from sipspaces.kernel.logic import NEGATIVE, NONNEGATIVE, NONZERO, NULL, Relation, negate
from sipspaces.prove import polyhedra
from sipspaces.prove.closing import positivity, stages
from sipspaces.prove.closing.products import is_plainly_absurd
from sipspaces.prove.facts.integrands import is_quadratic
from sipspaces.prove.goal import Goal, Move, Proof, remembered
from sipspaces.prove.samples import is_hopeless
from sipspaces.prove.tactics import cases, pointwise, rewriting, roots
from sipspaces.prove.tactics.elimination import elimination
from sipspaces.prove.tactics.mean_value import by_mean_value
from sipspaces.prove.terms import factors, is_transcendental, relations

EFFORTS = 12
MAX_DEPTH = 80
SPLIT = "whole sums were tried before a split"
Attempt = Callable[[], Proof | None]


def refute(goal: Goal, effort: int) -> Proof | None:
    """Steps that lead from the goal to a contradiction."""
    if goal.ctx.absurd:
        return []
    if goal.proof is None and goal.failed < effort:
        goal.search.check_time()
        try:
            if len(goal.done) < MAX_DEPTH and not is_hopeless(goal):
                goal.proof = _search(goal, effort)
        except (Rejected, RecursionError):
            pass  # The kernel's limits rule this branch out.
        goal.failed = effort
    return goal.proof


@remembered
def simplified(goal: Goal) -> Move | None:
    """A step that loses nothing."""
    quickly = partial(refute, effort=0)
    has_equation = any(r.signs == NULL and not r.poly.free for r in goal.relations)
    return (
        rewriting.first_applicable(goal, rewriting.zero_vectors(goal))
        or (pointwise.equality_cases(goal, quickly) if has_equation else None)
        or pointwise.settled_signs(goal, quickly)
        or rewriting.first_applicable(goal, rewriting.substitutions(goal))
        or rewriting.first_applicable(goal, rewriting.unfoldings(goal))
        or rewriting.first_applicable(goal, rewriting.parallel_vectors(goal))
        or roots.raised_equation(goal)
        or roots.logarithm(goal, False)
        or pointwise.without_absolute_bound(goal, quickly)
        or pointwise.one_sided_events(goal, partial(refute, effort=1))
        or _correlations(goal)
    )


def _correlations(goal: Goal) -> Move | None:
    """Show that the argument of each asin lies in [-1, 1], from the facts that have no asin."""
    sides = (1 - a.arguments[0] * side for a in goal.atoms("asin") for side in (1, -1))
    for gap in (g for g in sides if goal.ctx.signs(g) & NEGATIVE and ("asin", g) not in goal.done):
        plain = goal.without(lambda f: any(a.kind == "asin" for a in f.atoms))
        if (
            not gap.free
            and (proof := refute(plain.suppose(Relation(gap, NEGATIVE)), 0)) is not None
        ):
            steps: Proof = [{"have": Relation(gap, NONNEGATIVE), "proof": proof}]
            return steps, goal.then(steps, ("asin", gap))
    return None


def _search(goal: Goal, effort: int) -> Proof | None:
    if move := simplified(goal):
        return _after(move, effort)
    if case := cases.needed_case(goal) or cases.degenerate_case(goal):
        return _first(_before_cases(goal, case, effort))
    return _first(_without_cases(goal, effort))


def _before_cases(goal: Goal, case: Relation, effort: int) -> Iterator[Attempt]:
    """A short try without the case. None for "not zero", which is dropped later if not used."""
    real = case.signs != NONZERO and not any(map(is_plainly_absurd, _branches(goal, case, False)))
    if real:
        yield partial(stages.of_products, goal, 0, 0)
    if real and SPLIT not in goal.done and not goal.ctx.clauses and cases.kinks(goal) != 1:
        yield from (partial(stages.of_products, goal, 0, stage) for stage in stages.EARLY_STAGES)
        yield partial(positivity.of_squares, goal, 0)
    if real:
        yield lambda: _after(roots.squared_sizes(goal), effort)
    yield partial(_split, goal, case, effort, real and not goal.ctx.clauses)


def _without_cases(goal: Goal, effort: int) -> Iterator[Attempt]:
    quadratic, cheaper = is_quadratic(goal), partial(refute, effort=effort - 1)
    analytic = any(map(goal.atoms, ("log", "asin", "erf")))  # Larger sums seldom help there.
    for level in range(min(max(effort - 4 * analytic, 0) // 2 + 1, len(stages.REACHES))):
        yield partial(stages.of_products, goal, level, 0)
        yield partial(positivity.of_squares_or_shorter, goal, level)
        if quadratic:
            yield lambda: _after(roots.without_root(goal), effort)
        yield from (
            partial(stages.of_products, goal, level, stage) for stage in stages.LATER_STAGES
        )
        if level == 0 and goal.about_functions:
            yield partial(polyhedra.suggest, goal)
            solve = partial(refute, effort=effort)
            if not quadratic:
                yield partial(pointwise.by_tangent_plane, goal, solve)
            yield lambda: _after(
                pointwise.no_exceptions(goal, partial(refute, effort=effort)), effort
            )
        if level == 0 and effort:
            if case := cases.coefficient_case(goal):
                yield partial(_split, goal, case, effort)
            yield lambda: _after(roots.without_root(goal), effort - 1)
            yield lambda: _after(roots.logarithm(goal, True), effort - 1)
            yield lambda: _after(elimination(goal), effort)
            if goal.about_functions:
                yield lambda: _after(pointwise.by_chord(goal, cheaper), effort)
            yield partial(by_mean_value, goal, cheaper, effort)
    if effort:
        yield lambda: _after(pointwise.equality_cases(goal, cheaper), effort)
        if case := cases.wanted_case(goal):
            free = analytic and (case.signs == NONZERO or goal.ctx.signs(case.poly) == NONZERO)
            yield partial(_split, goal, case, effort - (not free))
    if effort > 1 and (case := cases.guessed_case(goal)):
        yield partial(_split, goal, case, effort - 2)


def _first(attempts: Iterator[Attempt]) -> Proof | None:
    return next((proof for attempt in attempts if (proof := attempt()) is not None), None)


def _after(move: Move | None, effort: int) -> Proof | None:
    rest = None if move is None else refute(move[1], effort)
    return None if move is None or rest is None else [*move[0], *rest]


def _is_part_of_goal(goal: Goal, case: Relation) -> bool:
    """Whether the case is one of the ways in which a claim with several parts can fail."""
    return any(case in relations(clause) for clause in goal.ctx.clauses)


@remembered
def _branches(goal: Goal, case: Relation, tried: bool) -> tuple[Goal, Goal]:
    if tried:
        holds, fails = _branches(goal, case, False)
        return holds.then([], SPLIT), fails.then([], SPLIT)
    fails = goal.suppose(negate(case), case)
    if _is_part_of_goal(goal, case) and any(map(is_transcendental, factors(case.poly))):
        fails = fails.forgetting(case.poly)  # One part of the claim is seldom of use for the next.
    return goal.suppose(case, case), fails


@remembered
def _is_needless(goal: Goal, case: Goal) -> bool:
    """Whether the proof of a case makes no use of the case."""
    return goal.search.draft.checks(goal.ctx, case.proof or [])


def _split(goal: Goal, case: Relation, effort: int, tried: bool = False) -> Proof | None:
    goal.search.attempt("case splits")
    holds, fails = _branches(goal, case, tried)
    first = refute(holds, effort)
    if first is None or _is_needless(goal, holds):
        return first
    second = refute(fails, effort + 1 if case.signs == NONZERO and not effort else effort)
    if second is None:
        return None
    if _is_part_of_goal(goal, case) or len(repr(first)) < len(repr(second)):  # On the side.
        return [{"have": negate(case), "proof": first}, *second]
    return [{"have": case, "proof": second}, *first]
