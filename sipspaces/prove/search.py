"""The search for a contradiction, with rising effort.

At each node: simplify; try to close it with one sum; try a change of form; else split into cases.
Results are remembered, so a higher effort or a new slice of time repeats no work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from sipspaces.kernel.algebra import ONE, Poly, Rejected, apply, power, term
from sipspaces.kernel.functions import ABSTRACT, is_number
from sipspaces.kernel.logic import NONZERO, NULL, POSITIVE, Relation, negate
from sipspaces.prove import cases, integrals, normed, pointwise, powers, rewriting
from sipspaces.prove.cited import guessed
from sipspaces.prove.facts import Fact, distinct, given, multiplied
from sipspaces.prove.instances import cite
from sipspaces.prove.monotone import MEAN_VALUE, by_mean_value
from sipspaces.prove.node import Node, Proof, remembered, supposing
from sipspaces.prove.products import Reach, by_products, degree
from sipspaces.prove.rewriting import UNFOLDED
from sipspaces.prove.roots import rationalised, without_root
from sipspaces.prove.samples import fails_for_other_norms, is_hopeless
from sipspaces.prove.squares import Size, by_squares

REACHES = (Reach(2, 0, 2, 400, 1), Reach(2, 1, 2, 1500), Reach(3, 1, 2, 5000), Reach(3, 2, 3, 15000))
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
    return _first(_attempts(node, effort))


def _attempts(node: Node, effort: int) -> Iterator[Callable[[], Proof | None]]:
    solve = partial(refute, effort=effort)
    needed = cases.needed_case(node)
    quadratic = _is_quadratic(node)
    case = needed or cases.degenerate_case(node)
    if not case or case.signs != NONZERO:
        for level in range(1 if case else effort + 1):
            for stage in range(len(STAGES) + 1):
                yield partial(_by_products, node, level, stage)
                if stage == 0:
                    yield partial(_by_squares, node, level)
                if stage == 0 and quadratic and not case and node.done.count("root") < 4:
                    yield lambda: _after(without_root(node, False), effort)
            if not node.local and not case and not quadratic:
                yield partial(pointwise.by_tangent_plane, node, partial(refute, effort=level))
    if case and case.signs != NONZERO and "root" not in node.done and not node.local:
        yield lambda: _after(without_root(node, False, binomials=True), effort)
    if case:
        yield partial(_split, node, case, effort)
        return
    if not node.local:
        yield lambda: _after(pointwise.no_exceptions(node, solve), effort)
        yield lambda: _after(pointwise.equality_cases(node, solve), effort)
    if node.done.count("root") < 1 + 2 * effort:
        yield lambda: _after(without_root(node, False), effort)
    if node.done.count(MEAN_VALUE) < (3, 3, 4, 5)[effort]:
        yield partial(by_mean_value, node, solve, effort + 1)
    if node.done.count(GUESS) < (1, 2, 5, 8)[effort]:
        yield lambda: _split(node, cases.speculative_case(node, effort), effort, GUESS)


def _is_quadratic(node: Node) -> bool:
    """Whether all integrals are inner products, about which squares say all that there is."""
    degrees = {m and sum(e if isinstance(e, int) and e % 2 == odd else 9 for _, odd, e in m) for m in integrals.integrands(node)}
    return degrees == {2} and not any(r.poly.pointwise for r in node.relations)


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
    if node.atoms("integral") or fails_for_other_norms(node):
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
    if first is not None and node.search.draft.checks(node.ctx, first):
        return first
    second = None if first is None else refute(fails, effort)
    if first is None or second is None:
        return None
    if len(repr(first)) < len(repr(second)):  # The shorter case is dealt with on the side.
        return [{"have": negate(case), "proof": first}, *second]
    return [{"have": case, "proof": second}, *first]


@remembered
def _cited(node: Node) -> list[Fact]:
    facts = [f for source in guessed(node) for f in cite(node, source, simple=True, ask=True)]
    return [*facts, *powers.raised(node, [*given(node), *facts, *_triangles(node)])]


@remembered
def _of_integrals(node: Node) -> list[Fact]:
    if node.local or _is_quadratic(node):
        return []
    facts = [*integrals.holder(node), *integrals.minkowski(node)]
    return [*integrals.integrated(node), *facts, *powers.raised(node, facts)]


def _of_norms(node: Node) -> list[Fact]:
    abstract = UNFOLDED not in node.done and not node.local
    return [*normed.functionals(node), *powers.binomial_squares(node)] if abstract else []


def _triangles(node: Node) -> list[Fact]:
    return [] if node.local else normed.triangles(node)


STAGES = (_cited, _of_norms, _of_integrals, powers.means, powers.convex_sums, powers.tangents)


@remembered
def _by_products(node: Node, effort: int, stage: int) -> Proof | None:
    """Stage 0 has the basic facts. Each other adds one family; with more effort, the last adds all."""
    own = given(node)
    facts = [*own, *powers.elementary(node), *_triangles(node)]
    more = list(STAGES[stage - 1](node)) if stage else []
    if effort and stage == len(STAGES):
        families = [found for family in STAGES if (found := family(node))]
        if _of_norms(node) and (shared := normed.shared_functionals(node)):
            families.append(shared)
        more = [f for found in families for f in found] if more or len(families) > 1 else []
    if stage and not more:
        return None
    facts = distinct(node.ctx, [*facts, *more])
    return by_products(node, facts, len(own) or len(facts), REACHES[effort])


@remembered
def _by_squares(node: Node, effort: int) -> Proof | None:
    ctx = node.ctx
    vectors = normed.vectors(node).items() if UNFOLDED in node.done else ()
    masses = (ctx.normal(apply("integral", power(v, 0, p))) for p, vs in vectors for v in vs)
    plain = {f * (1 / f.lead) for f in masses if f.terms and p_is_two(ctx)}
    own = [f for f in given(node) if f.poly.terms and f.signs != NONZERO]
    positive = [f for f in own if f.signs == POSITIVE]
    own = [f for f in own if f.signs == NULL or f.poly * (1 / f.poly.lead) not in plain] or positive
    goals = [f for f in own if f.signs != NULL] or own
    if not goals:
        return None
    goal = max(goals, key=lambda f: (max(map(degree, f.poly.terms)), f.signs == POSITIVE, len(f.poly.terms)))
    extra = [*(f for f in powers.elementary(node) if f.simple), *([] if node.local else integrals.integrated(node))]
    if UNFOLDED not in node.done and effort:
        extra += _triangles(node)
    facts = distinct(ctx, [*(f if f is goal else rationalised(ctx, f) for f in own), *extra])
    atoms = dict.fromkeys(x[0].poly for m in goal.poly.terms for x in m if ctx.atom_signs(x[0]) == POSITIVE and not is_number(x[0].poly))
    sums = [f for f in positive if f is not goal and len(f.poly.terms) <= 3]
    scales = [[], *([sums] if 1 < len(sums) <= 3 else []), *([f] for f in sums), *([Fact(a, POSITIVE, (a,))] for a in atoms if len(a.terms) == 1)]
    size = SIZES[effort]
    sizes = [replace(size, length=k, weights=w) for w in (0, 1, 3) for k in range(1, size.length + 1)]
    return _first(
        partial(by_squares, node, facts, multiplied(ctx, [goal, *scale]), size)
        for scale in scales[: (1, 2, 4, 8)[effort]]
        for size in sizes
    )


def p_is_two(ctx):
    return ctx.p is not None and ctx.p.constant == 2
