"""The search for a contradiction, with rising effort.

At each node: simplify; try to close it with one sum; split into the cases that it needs; or take a
step that may lead nowhere, such as a guessed case, which costs effort. Every second unit of effort
allows larger sums. Results are remembered, so more effort or a new slice of time repeats no work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from sipspaces.kernel.algebra import Rejected
from sipspaces.kernel.logic import NEGATIVE, NONNEGATIVE, NONZERO, NULL, Relation, negate
from sipspaces.prove import polyhedra
from sipspaces.prove.facts.integrands import is_quadratic
from sipspaces.prove.moves import cases, pointwise, rewriting, roots
from sipspaces.prove.moves.elimination import elimination
from sipspaces.prove.moves.monotone import by_mean_value
from sipspaces.prove.node import Move, Node, Proof, remembered
from sipspaces.prove.samples import is_hopeless
from sipspaces.prove.sums import positivity, stages
from sipspaces.prove.sums.products import is_plainly_absurd
from sipspaces.prove.terms import factors, is_transcendental, relations

EFFORTS = 12
MAX_DEPTH = 80
SPLIT = "whole sums were tried before a split"
Attempt = Callable[[], Proof | None]


def refute(node: Node, effort: int) -> Proof | None:
    """Steps that lead from the node to a contradiction."""
    if node.ctx.absurd:
        return []
    if node.proof is None and node.failed < effort:
        node.search.check_time()
        try:
            if len(node.done) < MAX_DEPTH and not is_hopeless(node):
                node.proof = _search(node, effort)
        except (Rejected, RecursionError):
            pass  # The kernel's limits rule this branch out.
        node.failed = effort
    return node.proof


@remembered
def simplified(node: Node) -> Move | None:
    """A step that loses nothing."""
    quickly = partial(refute, effort=0)
    has_equation = any(r.signs == NULL and not r.poly.pointwise for r in node.relations)
    return (
        rewriting.first_applicable(node, rewriting.zero_vectors(node))
        or (pointwise.equality_cases(node, quickly) if has_equation else None)
        or pointwise.settled_signs(node, quickly)
        or rewriting.first_applicable(node, rewriting.substitutions(node))
        or rewriting.first_applicable(node, rewriting.unfoldings(node))
        or rewriting.first_applicable(node, rewriting.parallel_vectors(node))
        or roots.raised_equation(node)
        or roots.logarithm(node, False)
        or pointwise.without_absolute_bound(node, quickly)
        or pointwise.one_sided_events(node, partial(refute, effort=1))
        or _correlations(node)
    )


def _correlations(node: Node) -> Move | None:
    """Show that the argument of each asin lies in [-1, 1], from the facts that have no asin."""
    sides = (1 - a.arguments[0] * side for a in node.atoms("asin") for side in (1, -1))
    for gap in (g for g in sides if node.ctx.signs(g) & NEGATIVE and ("asin", g) not in node.done):
        plain = node.without(lambda f: any(a.kind == "asin" for a in f.atoms))
        if (
            not gap.pointwise
            and (proof := refute(plain.suppose(Relation(gap, NEGATIVE)), 0)) is not None
        ):
            steps: Proof = [{"have": Relation(gap, NONNEGATIVE), "proof": proof}]
            return steps, node.then(steps, ("asin", gap))
    return None


def _search(node: Node, effort: int) -> Proof | None:
    if move := simplified(node):
        return _after(move, effort)
    if case := cases.needed_case(node) or cases.degenerate_case(node):
        return _first(_before_cases(node, case, effort))
    return _first(_without_cases(node, effort))


def _before_cases(node: Node, case: Relation, effort: int) -> Iterator[Attempt]:
    """A short try without the case. None for "not zero", which is dropped later if not used."""
    real = case.signs != NONZERO and not any(map(is_plainly_absurd, _branches(node, case, False)))
    if real:
        yield partial(stages.of_products, node, 0, 0)
    if real and SPLIT not in node.done and not node.ctx.clauses and cases.kinks(node) != 1:
        yield from (partial(stages.of_products, node, 0, stage) for stage in stages.EARLY_STAGES)
        yield partial(positivity.of_squares, node, 0)
    if real:
        yield lambda: _after(roots.squared_sizes(node), effort)
    yield partial(_split, node, case, effort, real and not node.ctx.clauses)


def _without_cases(node: Node, effort: int) -> Iterator[Attempt]:
    quadratic, cheaper = is_quadratic(node), partial(refute, effort=effort - 1)
    analytic = any(map(node.atoms, ("log", "asin", "erf")))  # Larger sums seldom help there.
    for level in range(min(max(effort - 4 * analytic, 0) // 2 + 1, len(stages.REACHES))):
        yield partial(stages.of_products, node, level, 0)
        yield partial(positivity.of_squares_or_shorter, node, level)
        if quadratic:
            yield lambda: _after(roots.without_root(node), effort)
        yield from (
            partial(stages.of_products, node, level, stage) for stage in stages.LATER_STAGES
        )
        if level == 0 and node.about_functions:
            yield partial(polyhedra.suggest, node)
            solve = partial(refute, effort=effort)
            if not quadratic:
                yield partial(pointwise.by_tangent_plane, node, solve)
            yield lambda: _after(
                pointwise.no_exceptions(node, partial(refute, effort=effort)), effort
            )
        if level == 0 and effort:
            if case := cases.coefficient_case(node):
                yield partial(_split, node, case, effort)
            yield lambda: _after(roots.without_root(node), effort - 1)
            yield lambda: _after(roots.logarithm(node, True), effort - 1)
            yield lambda: _after(elimination(node), effort)
            if node.about_functions:
                yield lambda: _after(pointwise.by_chord(node, cheaper), effort)
            yield partial(by_mean_value, node, cheaper, effort)
    if effort:
        yield lambda: _after(pointwise.equality_cases(node, cheaper), effort)
        if case := cases.wanted_case(node):
            free = analytic and (case.signs == NONZERO or node.ctx.signs(case.poly) == NONZERO)
            yield partial(_split, node, case, effort - (not free))
    if effort > 1 and (case := cases.guessed_case(node)):
        yield partial(_split, node, case, effort - 2)


def _first(attempts: Iterator[Attempt]) -> Proof | None:
    return next((proof for attempt in attempts if (proof := attempt()) is not None), None)


def _after(move: Move | None, effort: int) -> Proof | None:
    rest = None if move is None else refute(move[1], effort)
    return None if move is None or rest is None else [*move[0], *rest]


def _is_part_of_goal(node: Node, case: Relation) -> bool:
    """Whether the case is one of the ways in which a claim with several parts can fail."""
    return any(case in relations(clause) for clause in node.ctx.clauses)


@remembered
def _branches(node: Node, case: Relation, tried: bool) -> tuple[Node, Node]:
    if tried:
        holds, fails = _branches(node, case, False)
        return holds.then([], SPLIT), fails.then([], SPLIT)
    fails = node.suppose(negate(case), case)
    if _is_part_of_goal(node, case) and any(map(is_transcendental, factors(case.poly))):
        fails = fails.forgetting(case.poly)  # One part of the claim is seldom of use for the next.
    return node.suppose(case, case), fails


@remembered
def _is_needless(node: Node, case: Node) -> bool:
    """Whether the proof of a case makes no use of the case."""
    return node.search.draft.checks(node.ctx, case.proof or [])


def _split(node: Node, case: Relation, effort: int, tried: bool = False) -> Proof | None:
    node.search.attempt("case splits")
    holds, fails = _branches(node, case, tried)
    first = refute(holds, effort)
    if first is None or _is_needless(node, holds):
        return first
    second = refute(fails, effort + 1 if case.signs == NONZERO and not effort else effort)
    if second is None:
        return None
    if _is_part_of_goal(node, case) or len(repr(first)) < len(repr(second)):  # On the side.
        return [{"have": negate(case), "proof": first}, *second]
    return [{"have": case, "proof": second}, *first]
