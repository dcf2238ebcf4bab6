"""Reduce a fact about integrals to one about a single point.

Write the goal as Phi(I_1, ..., I_n) >= 0 with I_j the integral of m_j. Its tangent plane at the
values of the integrals themselves is the integral of

    g = sum_j (dPhi/dI_j) m_j + (Phi - sum_j (dPhi/dI_j) I_j),

where the bracket is zero if Phi is homogeneous, and is a constant under a probability measure. So
it is enough that g >= 0 at each point. For Hölder's inequality that is Young's, with the functions
normalised; for Jensen's it is the tangent line.
"""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import (
    ONE,
    Atom,
    Poly,
    Rejected,
    apply,
    content,
    inverse,
    is_pointwise,
    is_polynomial,
    replace,
    total,
)
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Formula,
    Junction,
    Quantified,
    Relation,
    negate,
    within,
)
from sipspaces.kernel.rules import derivative
from sipspaces.prove.facts import fact, given
from sipspaces.prove.instances import rule
from sipspaces.prove.node import Move, Node, Proof, Solve, remembered
from sipspaces.prove.products import LINEAR, by_products
from sipspaces.prove.terms import factors, linear_in, outside, relations


@remembered
def at_a_point(node: Node, failure: Formula) -> Node:
    """The node at which `failure` holds at some point, less the facts about other integrals."""
    polys = [r.poly for r in relations(failure)] + [
        r.poly for r in node.relations if r.poly.pointwise
    ]
    polys += [r.poly for c in node.ctx.clauses for r in relations(c) if r.poly.pointwise]
    kept = {x[0] for f in polys for x in factors(node.ctx.normal(f))}

    def elsewhere(f: Poly) -> bool:
        return any(
            a.kind in ("integral", "norm", "support") and a not in kept for a, _, _ in factors(f)
        )

    quiet = node.without(elsewhere)
    quiet.ctx.clauses = [c for c in quiet.ctx.clauses if not any(_somewhere(c))]
    return quiet.suppose(failure)


def by_tangent_plane(node: Node, solve: Solve) -> Proof | None:
    """A contradiction from integrating one pointwise inequality."""
    for g, _ in _planes(node, False):
        node.search.attempt("reduction to a pointwise inequality")
        if (steps := _everywhere(node, g, solve)) is not None:
            source = rule("integrate", g)
            integral = fact(
                node.ctx, node.search.draft.implication(node.ctx, source)[1], source, steps
            )  # type: ignore[arg-type]
            if proof := by_products(node, [integral, *given(node)], 1, LINEAR):
                return proof
    return None


def equality_cases(node: Node, solve: Solve) -> Move | None:
    """Where a fact says that the integral of some g >= 0 is not positive, g = 0 everywhere."""
    for g, relation in () if node.local else _planes(node, True):
        if ("vanish", relation) not in node.done and (
            steps := _everywhere(node, g, solve)
        ) is not None:
            steps = [*steps, {"use": rule("vanish", g)}]
            return steps, node.then(steps, ("vanish", relation))
    return None


def settled_signs(node: Node, solve: Solve) -> Move | None:
    """Show that what is under an absolute value in an integrand has one sign everywhere."""
    inside = (
        x for atom in node.atoms("integral") for x in factors(atom.arguments[0]) if not node.local
    )
    for atom in dict.fromkeys(
        a for a, odd, e in inside if a.pointwise and not is_polynomial(odd, e)
    ):
        signs = node.ctx.atom_signs(atom)
        for g in (content(atom), -content(atom)) if signs & POSITIVE and signs & NEGATIVE else ():
            if ("sign", g) not in node.done and (steps := _everywhere(node, g, solve)):
                return steps, node.then(steps, ("sign", g))
    return None


def no_exceptions(node: Node, solve: Solve) -> Move | None:
    """Show that something holds everywhere, of which a fact says that it fails somewhere."""
    for body in (body for clause in node.ctx.clauses for body in _somewhere(clause)):
        node.search.attempt("reduction to a pointwise inequality")
        if ("nowhere", body) not in node.done and (
            proof := solve(at_a_point(node, body))
        ) is not None:
            steps: Proof = [{"have": negate(body), "proof": proof}]
            return steps, node.then(steps, ("nowhere", body))
    return None


def _somewhere(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Quantified) and not formula.every:
        yield formula.body
    for part in formula.parts if isinstance(formula, Junction) else ():
        yield from _somewhere(part)


def _everywhere(node: Node, g: Poly, solve: Solve) -> Proof | None:
    if within(node.ctx.signs(g), NONNEGATIVE):
        return []
    proof = solve(at_a_point(node, Relation(g, NEGATIVE)))
    return None if proof is None else [{"have": Relation(g, NONNEGATIVE), "proof": proof}]


@remembered
def _planes(node: Node, closed: bool) -> list[tuple[Poly, Relation]]:
    """Integrands g whose integral is negative, or if `closed` not positive, by one of the facts."""
    ctx, found = node.ctx, {}
    for relation in node.relations:
        if (
            relation.signs == NONZERO
            or relation.poly.pointwise
            or bool(relation.signs & NULL) != closed
        ):
            continue
        f = ctx.normal(relation.poly)
        atoms = list(dict.fromkeys(x[0] for x in factors(f) if x[0].kind == "integral"))
        slopes = [
            s
            for a in atoms
            for s, rest in [linear_in(f, a)]
            if all(x[0] is not a for x in factors(rest))
        ]
        linear = bool(slopes)
        slopes = [
            s * (1 if ctx.signs(s) == POSITIVE else -1)
            for s in slopes
            if ctx.signs(s) in (POSITIVE, NEGATIVE)
        ]
        for scale in (
            dict.fromkeys([*(s * (1 / abs(s.lead)) for s in slopes), ONE]) if linear else ()
        ):
            for side, signs in ((-1, NONNEGATIVE), (1, NONPOSITIVE)):
                if within(relation.signs, signs) and (
                    g := _tangent(node, ctx.normal(f * inverse(scale)) * side, atoms)
                ):
                    found[g] = found[_stationary(node, g)] = relation
    return [(g, relation) for g, relation in found.items() if g.pointwise]


def _stationary(node: Node, g: Poly) -> Poly:
    """g less the multiples of X - E(X) that make its slope zero where each X is its mean.

    That is the tangent line of Jensen's inequality, also where a hypothesis fixes E(X).
    """
    ctx = node.ctx
    elements = list(dict.fromkeys(x[0] for x in factors(g) if x[0].kind == "element"))
    if ctx.kind != "random" or (
        all(
            is_polynomial(odd, e) or e == 0
            for a, odd, e in factors(g)
            if is_pointwise((a, odd, e)) and a.kind != "log"
        )
        and not any(a.kind == "log" for a in g.atoms)
    ):
        return g
    means = {x: ctx.normal(apply("integral", x.poly)) for x in elements}
    t = Atom.of("scalar", "#")
    try:
        slopes = {x: derivative(outside(g, {x: t.poly}), t)[0] for x in elements}
    except Rejected:
        return g
    tilt = total(outside(slopes[x], {**means, t: m}) * (x.poly - m) for x, m in means.items())
    return ctx.normal(g - tilt)


def _tangent(node: Node, phi: Poly, atoms: list[Atom]) -> Poly | None:
    names = {atom: Atom.of("scalar", f"#{j}") for j, atom in enumerate(atoms)}
    back = {name: atom.poly for atom, name in names.items()}
    plain = outside(phi, {atom: name.poly for atom, name in names.items()})
    try:
        slopes = {
            a: node.ctx.normal(replace(derivative(plain, t)[0], back)) for a, t in names.items()
        }
    except Rejected:
        return None
    g = total(slope * atom.arguments[0] for atom, slope in slopes.items())
    if node.ctx.kind in ("random", "gaussian"):
        g = g + phi - total(slope * atom.poly for atom, slope in slopes.items())
    return node.ctx.normal(g)
