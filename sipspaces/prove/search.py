"""The search for a contradiction, with rising effort.

At each node: simplify; try to close it with one sum; try a change of form; else split into cases.
Results are remembered, so a higher effort or a new slice of time repeats no work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from sipspaces.kernel.algebra import ONE, Poly, Rejected, apply, power, term
from sipspaces.kernel.functions import ABSTRACT
from sipspaces.kernel.logic import NONZERO, NULL, POSITIVE, Relation, negate
from sipspaces.prove import cases, integrals, normed, pointwise, powers, rewriting
from sipspaces.prove.cited import guessed
from sipspaces.prove.facts import Fact, distinct, given
from sipspaces.prove.instances import cite
from sipspaces.prove.monotone import MEAN_VALUE, by_mean_value
from sipspaces.prove.node import Node, Proof, remembered, supposing
from sipspaces.prove.products import Reach, by_products, degree
from sipspaces.prove.rewriting import UNFOLDED
from sipspaces.prove.roots import without_root
from sipspaces.prove.samples import is_hopeless
from sipspaces.prove.squares import Size, by_squares

REACHES = (Reach(1, 0, 2, 500), Reach(2, 1, 2, 1500), Reach(3, 1, 2, 5000), Reach(3, 2, 3, 15000))
SIZES = (Size(2, 0, 30, 1e5), Size(3, 0, 70, 1e6), Size(4, 2, 110, 4e6), Size(4, 2, 200, 2e7))
EFFORTS = range(len(REACHES))
ABSTRACTLY, GUESS = "norms are left as they are", "a case that was only a guess"
MAX_DEPTH = 80


def refute(node: Node, effort: int) -> Proof | None:
    """Steps that lead from the node to a contradiction."""
    if node.ctx.absurd:
        return []
    if "proof" not in node.memory and node.memory.get("failed", -1) < effort:
        try:
            hopeless = len(node.done) > MAX_DEPTH or is_hopeless(node)
            proof = None if hopeless else _search(node, effort)
        except (Rejected, RecursionError):
            proof = None
        node.memory |= {"failed": effort} if proof is None else {"proof": proof}
    return node.memory.get("proof")


def _search(node: Node, effort: int) -> Proof | None:
    if move := _simplified(node):
        return _after(move, effort)
    if routes := _routes(node):
        return _first(partial(refute, route, effort) for route in routes)
    solve = partial(refute, effort=effort)
    case = cases.needed_case(node) or (cases.degenerate_case(node) if effort else None)

    def attempts() -> Iterator[Callable[[], Proof | None]]:
        level = 0 if case else effort
        for lower in range(level + 1):
            yield partial(_by_products, node, lower)
            if not node.local and (not case or cases.needed_case(node) is None):
                yield partial(pointwise.by_tangent_plane, node, partial(refute, effort=lower))
            yield partial(_by_squares, node, lower)
        if case:
            yield partial(_split, node, case, effort)
            return
        if not node.local:
            yield lambda: _after(pointwise.no_exceptions(node, solve), effort)
            yield lambda: _after(pointwise.equality_cases(node, solve), effort)
        if node.done.count("root") < 2 * effort:
            yield lambda: _after(without_root(node, False), effort)
        if node.done.count(MEAN_VALUE) < (0, 2, 3, 5)[effort]:
            yield partial(by_mean_value, node, solve, effort + 1)
        if node.done.count(GUESS) < (1, 2, 5, 8)[effort]:
            yield lambda: _split(node, cases.speculative_case(node, effort), effort, GUESS)

    return _first(attempts())


def _first(attempts: Iterator[Callable[[], Proof | None]]) -> Proof | None:
    return next((proof for attempt in attempts if (proof := attempt()) is not None), None)


def _after(move: tuple[Proof, Node] | None, effort: int) -> Proof | None:
    rest = None if move is None else refute(move[1], effort)
    return None if move is None or rest is None else [*move[0], *rest]


@remembered
def _simplified(node: Node) -> tuple[Proof, Node] | None:
    quickly = partial(refute, effort=0)
    if move := rewriting.first_applicable(node, rewriting.zero_vectors(node)):
        return move
    if not node.local and any(r.signs == NULL and not r.poly.pointwise for r in node.relations):
        if move := pointwise.equality_cases(node, quickly):
            return move
    if not node.local and (move := pointwise.settled_signs(node, quickly)):
        return move
    for rewrites in (rewriting.substitutions, rewriting.unfoldings):
        if move := rewriting.first_applicable(node, rewrites(node)):
            return move
    return without_root(node, True) if node.done.count("root") < 4 else None


@remembered
def _routes(node: Node) -> list[Node]:
    """An L^p space is a normed space and a space of functions, and a proof may see it as either."""
    p = node.ctx.p
    if p is None or p == ABSTRACT.poly or UNFOLDED in node.done or ABSTRACTLY in node.done:
        return []
    unfolded, abstract = node.then([], UNFOLDED), node.then([], ABSTRACTLY)
    if node.atoms("integral"):
        return [unfolded]
    return [unfolded, abstract] if p.constant == 2 else [abstract, unfolded]


@remembered
def _branches(node: Node, case: Relation, *done: str) -> tuple[Node, Node]:
    return node.suppose(case, case, *done), node.suppose(negate(case), case, *done)


def _split(node: Node, case: Relation | None, effort: int, *done: str) -> Proof | None:
    if case is None:
        return None
    node.search.attempt("case splits")
    holds, fails = _branches(node, case, *done)
    first = refute(holds, effort)
    second = None if first is None else refute(fails, effort)
    if first is None or second is None:
        return None
    if len(repr(first)) < len(repr(second)):  # The shorter case is dealt with on the side.
        return [{"have": negate(case), "proof": first}, *second]
    return [{"have": case, "proof": second}, *first]


@remembered
def _lemma_facts(node: Node) -> list[Fact]:
    facts = [f for source in guessed(node) for f in cite(node, source, simple=True, ask=True)]
    if not node.local:
        facts += [*integrals.integrated(node), *integrals.holder(node), *integrals.minkowski(node)]
    facts += powers.raised(node, [*given(node), *facts, *_triangles(node)])
    return [*facts, *powers.convexity(node), *powers.binomial_squares(node)]


def _triangles(node: Node) -> list[Fact]:
    return [] if node.local else normed.triangles(node)


@remembered
def _by_products(node: Node, effort: int) -> Proof | None:
    own = given(node)
    basic = [*own, *powers.elementary(node), *_triangles(node)]
    if proof := by_products(node, distinct(node.ctx, basic), len(own) or len(basic), REACHES[effort]):
        return proof
    more = list(_lemma_facts(node))
    if UNFOLDED not in node.done and not node.local:
        more += [*normed.functionals(node), *(normed.shared_functionals(node) if effort else ())]
    facts = distinct(node.ctx, [*basic, *more])
    return by_products(node, facts, len(own) or len(facts), REACHES[effort]) if more else None


@remembered
def _by_squares(node: Node, effort: int) -> Proof | None:
    ctx = node.ctx
    masses = [ctx.normal(apply("integral", power(v, 0, p))) for p, vs in normed.vectors(node).items() for v in vs] if UNFOLDED in node.done else []
    plain = {f * (1 / abs(f.lead)) for f in masses if f.terms}
    own = [f for f in given(node) if f.poly.terms and (f.poly * (1 / abs(f.poly.lead)) not in plain or f.signs != 6)]
    goals = [f for f in own if f.signs not in (NONZERO, NULL)] or [f for f in own if f.signs == NULL]
    if not goals:
        return None
    goal = max(goals, key=lambda f: (max(map(degree, f.poly.terms)), f.signs == POSITIVE, len(f.poly.terms)))
    extra = [*powers.elementary(node), *([] if node.local else integrals.integrated(node))]
    if UNFOLDED not in node.done and effort:
        extra += _triangles(node)
    facts = distinct(ctx, [*own, *extra])
    positive = [x[0].poly for m in goal.poly.terms for x in m if ctx.atom_signs(x[0]) == POSITIVE]
    scales: list[Poly] = list(dict.fromkeys([ONE, *positive]))[: (1, 1, 3, 6)[effort]]
    return _first(partial(by_squares, node, facts, goal, scale, SIZES[effort]) for scale in scales)
