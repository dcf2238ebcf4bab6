"""Reduce a fact about integrals to one about a single point."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import (
    Poly,
    apply,
    content,
    inverse,
    is_polynomial,
    power,
    term,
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
from sipspaces.prove.closing.products import LINEAR, by_products
from sipspaces.prove.facts.fact import fact, given
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.facts.integrands import nonnegative, ranges
from sipspaces.prove.goal import Goal, Move, Proof, Solve, remembered
from sipspaces.prove.tactics.tangent_planes import planes
from sipspaces.prove.terms import coordinates, factors, outside, relations


@remembered
def at_a_point(goal: Goal, failure: Formula) -> Goal:
    """The goal at which `failure` holds at some point, less the facts about other integrals."""
    polys = [r.poly for r in relations(failure)] + [r.poly for r in goal.relations if r.poly.free]
    polys += [r.poly for c in goal.ctx.clauses for r in relations(c) if r.poly.free]
    kept = {x[0] for f in polys for x in factors(goal.ctx.normal(f))}

    def elsewhere(f: Poly) -> bool:
        return any(
            a.kind in ("integral", "norm", "support") and a not in kept for a, _, _ in factors(f)
        )

    quiet = goal.without(elsewhere)
    quiet.ctx.clauses = [c for c in quiet.ctx.clauses if not any(_somewhere(c))]
    return quiet.suppose(failure)


def by_tangent_plane(goal: Goal, solve: Solve) -> Proof | None:
    """A contradiction from integrating one pointwise inequality."""
    for g, _ in planes(goal, False):
        goal.search.attempt("reduction to a pointwise inequality")
        if (steps := _everywhere(goal, g, solve)) is not None:
            said = Relation(apply("integral", g), NONNEGATIVE)
            integral = fact(goal.ctx, said, rule("integrate", g), steps)
            if proof := by_products(goal, [integral, *given(goal)], 1, LINEAR):
                return proof
    return None


def by_chord(goal: Goal, solve: Solve) -> Move | None:
    """For a <= X <= b, bound a function of X by its chord, whose mean depends on E(X) alone."""
    for g, _ in planes(goal, False)[:1] if "chord" not in goal.done else ():
        elements = {x[0] for x in factors(g) if x[0].kind == "element"}
        for x, (a, b) in ranges(goal).items():
            goal.wanted[Relation(b - a, POSITIVE)] = None
            chord = (b - x.poly) * outside(g, {x: a}) + (x.poly - a) * outside(g, {x: b})
            gap = goal.ctx.normal(g * (b - a) - chord)
            if (
                elements == {x}
                and gap.terms
                and (steps := _everywhere(goal, gap, solve)) is not None
            ):
                steps = [*steps, {"use": rule("integrate", gap)}]
                return steps, goal.then(steps, "chord")
    return None


def equality_cases(goal: Goal, solve: Solve) -> Move | None:
    """Where a fact says that the integral of some g >= 0 is not positive, g = 0 everywhere."""
    for g, relation in () if goal.local else planes(goal, True):
        vanishes = within(goal.ctx.signs(apply("integral", g)), NONPOSITIVE)
        new = ("vanish", relation) not in goal.done
        if vanishes and new and (steps := _everywhere(goal, g, solve)) is not None:
            steps = [*steps, {"use": rule("vanish", g)}]
            return steps, goal.then(steps, ("vanish", relation))
    return None


def settled_signs(goal: Goal, solve: Solve) -> Move | None:
    """Show that what is under an absolute value in an integrand has one sign everywhere."""
    inside = (
        x for atom in goal.atoms("integral") for x in factors(atom.arguments[0]) if not goal.local
    )
    for atom in dict.fromkeys(a for a, odd, e in inside if a.free and not is_polynomial(odd, e)):
        signs = goal.ctx.atom_signs(atom)
        for g in (content(atom), -content(atom)) if signs & POSITIVE and signs & NEGATIVE else ():
            if ("sign", g) not in goal.done and (steps := _everywhere(goal, g, solve)):
                return steps, goal.then(steps, ("sign", g))
    return None


def without_absolute_bound(goal: Goal, solve: Solve) -> Move | None:
    """From |g| <= c everywhere, -c <= g <= c."""
    for f in nonnegative(goal) if not goal.local else ():
        sizes = [m for m, c in f.terms.items() if c < 0 and len(m) == 1 and m[0][1:] == (0, 1)]
        for m in (m for m in sizes if ("bound", f) not in goal.done and term(m).free):
            rest, inner = f - term(m, f.terms[m]), content(m[0][0]) * f.terms[m]
            upper, lower = (_everywhere(goal, rest + inner * side, solve) for side in (1, -1))
            if upper is not None and lower is not None:
                return [*upper, *lower], goal.then([*upper, *lower], ("bound", f))
    return None


def one_sided_events(goal: Goal, solve: Solve) -> Move | None:
    """Write the sign of |L| - t with those of L - t and L + t, which have Gaussian formulas."""
    for atom in goal.atoms("integral") if goal.ctx.domain.is_gaussian and not goal.local else ():
        ((m, _),) = atom.arguments[0].terms.items()
        for base, odd, _ in (x for x in m if x[0].kind == "base" and x[2] == 0):
            parts = coordinates(content(base))
            inner = [n for n in parts if n]
            if len(inner) != 1 or len(inner[0]) != 1 or inner[0][0][1:] != (0, 1):
                continue
            form, t = content(inner[0][0][0]), -parts[()] * inverse(parts[inner[0]])
            goal.wanted[Relation(t, POSITIVE)] = None
            low, high = (power(form - t * side, odd, 0) for side in (1, -1))
            pieces = (1 + low - high) * power(parts[inner[0]], 1, 0) if odd else low + high - 1
            gap = term(m) - term(tuple(x for x in m if x[0] is not base)) * pieces
            if goal.ctx.signs(t) == POSITIVE and ("sides", atom) not in goal.done:
                proof = solve(at_a_point(goal, Relation(gap, NONZERO)))
                steps: Proof = [{"have": Relation(gap, NULL), "proof": proof}]
                steps += [{"use": rule("integrate", gap * side)} for side in (1, -1)]
                return None if proof is None else (steps, goal.then(steps, ("sides", atom)))
    return None


def no_exceptions(goal: Goal, solve: Solve) -> Move | None:
    """Show that something holds everywhere, of which a fact says that it fails somewhere."""
    for body in (body for clause in goal.ctx.clauses for body in _somewhere(clause)):
        goal.search.attempt("reduction to a pointwise inequality")
        if ("nowhere", body) not in goal.done and (
            proof := solve(at_a_point(goal, body))
        ) is not None:
            steps: Proof = [{"have": negate(body), "proof": proof}]
            return steps, goal.then(steps, ("nowhere", body))
    return None


def _somewhere(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Quantified) and not formula.every:
        yield formula.body
    for part in formula.parts if isinstance(formula, Junction) else ():
        yield from _somewhere(part)


def _everywhere(goal: Goal, g: Poly, solve: Solve) -> Proof | None:
    if within(goal.ctx.signs(g), NONNEGATIVE):
        return []
    proof = solve(at_a_point(goal, Relation(g, NEGATIVE)))
    return None if proof is None else [{"have": Relation(g, NONNEGATIVE), "proof": proof}]
