"""The potentials of steps along subgradients, for claims that do not show one.

Steps h[k] g[k] bound the sum of 2 h[k] (f(x[k]) - f(z)) by norm(x[0] - z)^2 plus the sum of
h[k]^2 norm(g[k])^2. For steps in the dual of L^p the distance is twice the Bregman divergence of
norm^2/2, and the last sum is divided by p - 1.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from sipspaces.kernel.algebra import HALF, MAP, Atom, Poly, apply, index_of, inside, inverse
from sipspaces.kernel.binding import bind
from sipspaces.kernel.convexity.terms import gradient, is_real
from sipspaces.kernel.opaque.words import applied
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.functions.points import class_of
from sipspaces.prove.goal import Goal
from sipspaces.prove.iterations.iteration import Iteration, duals
from sipspaces.prove.iterations.potentials import Plan, maxima_in, with_terms
from sipspaces.prove.maps.vocabulary import coordinates, is_hilbert
from sipspaces.prove.summands import sums_in
from sipspaces.prove.terms import linear_in


class _Descent(NamedTuple):
    """The step has x - h grad(f, x), or the same with `dual` for x."""

    f: Poly
    x: Poly
    h: Poly
    dual: Poly | None = None

    def distance(self, z: Poly) -> Poly:
        across = applied(self.dual, z) if self.dual else apply("inner", self.x, z)
        return apply("length", self.x) ** 2 - across * 2 + apply("length", z) ** 2


def regrets(goal: Goal, method: Iteration, gap: Poly) -> Iterator[Plan]:
    """That bound, for a gap with a sum or a minimum of the values of f, and each point z."""
    k, p = method.k.poly, goal.ctx.measure.exponent
    for step, z in product(_descents(goal, method), _fixed_points(goal)):
        value = apply("value", step.f, step.x)
        for whole in (*maxima_in(gap), *sums_in([gap])):
            (_, low, high), body = index_of(whole).arguments, with_terms(whole.poly, [whole], k)
            if p and low == method.low and value.atoms <= body.atoms:
                loss = value + body - whole.poly if whole.kind == "max" else value
                noise = (step.h * _gradient_bound(goal, method, step, gap)) ** 2 * inverse(p - 1)
                rise = noise - step.h * (loss - apply("value", step.f, z)) * 2
                i = Atom.of("index", "$0", low, k - 1)
                bound = method.at(step.distance(z), low) + bind("sum", i, method.at(rise, i.poly))
                plan = Plan(_within(goal, method, bound, high + 1), step.distance(z), high + 1)
                if step.dual:
                    u = step.h * gradient(step.f, step.x) * int(high == method.high)
                    x, u = (method.at(v, method.end(plan.last)) for v in (step.x, u))
                    plan = replace(plan, lemmas=(lemma("bregman_young", p=p, x=x, y=z, u=u),))
                yield plan
                break


def with_curvature(goal: Goal, method: Iteration, plan: Plan) -> Iterator[Plan]:
    """If a step adds w f(x[k]) to the claim, the potential w (1/h - m) norm(x[k] - z)^2/2.

    It serves the shrinking steps for an m-strongly convex f, at the first of which it is 0.
    """
    k, inner = method.k.poly, replace(goal, ctx=goal.ctx.assume(method.running(plan.last)))
    for step, z in product(_descents(goal, method), _fixed_points(goal)):
        if (
            (m := class_of(inner.then([{"instance": [k + method.shift]}]), step.f).get("convex"))
            and m.terms
            and method.k in step.h.atoms
        ):
            cut = inner.then([{"split": k - 1}]).ctx
            rise = cut.normal(plan.bound - method.at(plan.bound, k + 1))
            value = Atom.of("value", step.f, step.x)
            w = linear_in(cut.normal(with_terms(rise, maxima_in(rise), k)), value)[0]
            weight = _within(goal, method, w * (inverse(step.h) - m) * HALF, plan.last)
            if weight.terms and not goal.ctx.normal(method.at(weight, method.low)).terms:
                yield replace(plan, potential=plan.potential + weight * step.distance(z))


def _within(goal: Goal, method: Iteration, f: Poly, last: Poly) -> Poly:
    return goal.ctx.assume(method.running(last + 1)).normal(f)


def _fixed_points(goal: Goal) -> list[Poly]:
    return [a.poly for a in goal.search.variables.values() if a.kind == "vector"]


def _descents(goal: Goal, method: Iteration) -> Iterator[_Descent]:
    """The steps along a gradient at the present iterate, with a size that does not depend on it."""
    atoms = sorted(inside(*method.step), key=repr)
    vectors = [a.arguments[-1] for a in atoms if a.kind in ("length", "nearest")]
    ctx = goal.ctx.assume(method.running(method.high))
    for atom, v in product((a for a in atoms if a.kind == "gradient"), vectors):
        f, x = atom.arguments
        words = {w: c for w, c in coordinates(v).items() if not _has(w, "nearest")}
        slopes = [c for w, c in words.items() if atom in inside(w)]
        own = [(c, dual) for y, c, dual in duals(goal, v) if y == x] if MAP in v.free else []
        is_plain = x in words and is_hilbert(goal)
        is_now = any(a.arguments[1] == method.k.poly for a in method.states(x))
        for c, dual in [(words[x], None)] if is_plain else own:
            h = ctx.normal(-slopes[0] * inverse(c)) if len(slopes) == 1 else None
            if h and is_now and not is_real(f) and not method.states(h):
                yield _Descent(f, x, h, dual)


def _has(f: Poly, kind: str) -> bool:
    return any(atom.kind == kind for atom in inside(f))


def _gradient_bound(goal: Goal, method: Iteration, step: _Descent, gap: Poly) -> Poly:
    """The norm of the gradient if the claim has it, and otherwise a known bound on that."""
    size = goal.ctx.normal(apply("length", gradient(step.f, step.x)))
    stated = sorted(inside(*(a.poly for a in goal.ctx.known), *method.step), key=repr)
    bounds = [a.arguments[1] for a in stated if a.kind == "lipschitz" and a.arguments[0] == step.f]
    for atom in (a for a in size.atoms if a.poly == size):
        lines = (linear_in(g, atom) for g in method.step)
        bounds += (-b * inverse(a) for a, b in lines if a.constant and not method.states(b))
    return bounds[0] if bounds and not _has(gap, "gradient") else size
