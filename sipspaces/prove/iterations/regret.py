"""The potential of steps along subgradients, whatever the claim makes of it.

Steps h[k] g[k] bound the sum of 2 h[k] (f(x[k]) - f(z)) by norm(x[0] - z)^2 plus the sum of
h[k]^2 norm(g[k])^2. For steps in the dual of L^p the distance is twice the Bregman divergence of
norm^2/2, and the last sum is divided by p - 1.
"""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import MAP, ONE, Atom, Poly, apply, as_atom, index_of, inside, inverse
from sipspaces.kernel.binding import bind, replace
from sipspaces.kernel.convexity.terms import gradient
from sipspaces.kernel.logic import NULL
from sipspaces.kernel.opaque.words import applied
from sipspaces.prove.goal import Goal
from sipspaces.prove.iterations.iteration import Iteration
from sipspaces.prove.iterations.potentials import Plan, maxima_in
from sipspaces.prove.maps.vocabulary import coordinates, is_hilbert
from sipspaces.prove.summands import sums_in
from sipspaces.prove.terms import linear_in


def regrets(goal: Goal, method: Iteration, gap: Poly) -> Iterator[Plan]:
    """The plans for a gap with a sum or a minimum of the values of f, one for each point z."""
    k, p = method.k, goal.ctx.measure.exponent
    points = [a.poly for a in goal.search.variables.values() if a.kind == "vector"]
    for f, x, h, own in _gradient_steps(goal, method):
        value = apply("value", f, x)
        for whole in (*maxima_in(gap), *sums_in([gap])):
            j, body = index_of(whole), replace(whole.arguments[1], {index_of(whole): k.poly})
            if p and j.arguments[1] == method.low and value.atoms <= body.atoms:
                loss = value + body - whole.poly if whole.kind == "max" else value
                noise = (h * _gradient_bound(goal, method, f, x, gap)) ** 2 * inverse(p - 1)
                i = Atom.of("index", "$0", method.low, k.poly - 1)
                for z in points:
                    rise = goal.ctx.normal(noise - h * (loss - apply("value", f, z)) * 2)
                    across = applied(own, z) if MAP in own.free else apply("inner", x, z)
                    distance = apply("length", x) ** 2 - across * 2 + apply("length", z) ** 2
                    bound = method.at(distance, method.low) + bind(
                        "sum", i, method.at(rise, i.poly)
                    )
                    yield Plan(bound, distance, j.arguments[2] + 1)
                break


def _gradient_steps(goal: Goal, method: Iteration) -> Iterator[tuple[Poly, Poly, Poly, Poly]]:
    """f, x, h and u, where the step has u - h grad(f, x), and u is x or its dual."""
    atoms = sorted(inside(*method.step), key=repr)
    vectors = [a.arguments[-1] for a in atoms if a.kind in ("length", "nearest")]
    for atom in (a for a in atoms if a.kind == "gradient"):
        f, x = atom.arguments
        if (point := as_atom(x)) and point.arguments[1:] == (method.k.poly,):
            for words in map(coordinates, vectors):
                slopes = [c for w, c in words.items() if atom in inside(w) and not _is_projected(w)]
                own = [w for w in words if point in inside(w) and atom not in inside(w)]
                if len(slopes) == len(own) == 1 and (is_hilbert(goal) or MAP in own[0].free):
                    size = apply("length", x) if MAP in own[0].free else ONE
                    h = goal.ctx.normal(-slopes[0] * inverse(words[own[0]]) * size)
                    h = replace(h, {a: ONE for a in size.atoms if a.kind == "length"})
                    if not method.states(h):
                        yield f, x, h, own[0] * size


def _is_projected(word: Poly) -> bool:
    return any(atom.kind == "nearest" for atom in word.atoms)


def _gradient_bound(goal: Goal, method: Iteration, f: Poly, x: Poly, gap: Poly) -> Poly:
    """The norm of the gradient if the claim has it, and otherwise a known bound on that."""
    size = goal.ctx.normal(apply("length", gradient(f, x)))
    if any(atom.kind == "gradient" for atom in inside(gap)):
        return size
    stated = sorted(inside(*(a.poly for a in goal.ctx.known), *method.step), key=repr)
    bounds = [a.arguments[1] for a in stated if a.kind == "lipschitz" and a.arguments[0] == f]
    for atom in (a for a in size.atoms if a.poly == size):
        lines = (linear_in(g, atom) for g in method.step)
        bounds += (-b * inverse(a) for a, b in lines if a.constant and not method.states(b))
    return next((c for c in bounds if goal.ctx.signs(c) != NULL), size)
