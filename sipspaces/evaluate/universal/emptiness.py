"""Showing that no real point meets some sign conditions on polynomials over Q.

The test is complete for linear conditions, for one variable, for forms in two variables, and for
one quadratic beside linear equations. Otherwise it may fail to see that a set is empty.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import Any

from flint import fmpq, fmpq_poly

from sipspaces.numbers.balls import workprec
from sipspaces.solvers.definiteness import complete_squares

Polynomial = Any  # an fmpq_mpoly
Sign = tuple[Polynomial, frozenset[int]]
"""The polynomial has one of these signs."""

MOST_ROWS = 200
_ZERO = frozenset({0})


def is_empty(conditions: Sequence[Sign]) -> bool:
    """True only if no point meets them all.

    >>> from flint import fmpq_mpoly_ctx
    >>> x, y, z = fmpq_mpoly_ctx.get(("x", "y", "z"), "lex").gens()
    >>> is_empty([(x * x + y * y + z * z - x * y - y * z, frozenset({-1}))])
    True
    """
    if any(p.is_constant() and sign_of(p.leading_coefficient()) not in s for p, s in conditions):
        return True
    conditions = [(p, signs) for p, signs in conditions if not p.is_constant()]
    for p, signs in conditions:
        if signs == _ZERO and p.total_degree() == 1:
            return is_empty(_eliminated(conditions, p))
    for k, (p, signs) in enumerate(conditions):
        if p.total_degree() == 2 and (simpler := _as_squares(p, signs)) is not None:
            return is_empty([*conditions[:k], *conditions[k + 1 :], *simpler])
    used = sorted({k for p, _ in conditions for k in variables_of(p)})
    if len(used) == 1:
        return _is_empty_on_a_line(conditions, used[0])
    if len(used) == 2 and all(len(set(map(sum, p.monoms()))) == 1 for p, _ in conditions):
        # Signs are constant on rays, so the second variable need only be -1, 0 and 1.
        return all(is_empty([(p.subs({used[1]: c}), s) for p, s in conditions]) for c in (1, -1, 0))
    linear = [(p, signs) for p, signs in conditions if p.total_degree() == 1]
    return _is_empty_polyhedron(linear) or any(is_empty([u]) for u in _combinations(conditions))


def sign_of(x: Any) -> int:
    return int(x > 0) - int(x < 0)


def variables_of(p: Polynomial) -> list[int]:
    return [k for k, degree in enumerate(p.degrees()) if degree > 0]


def _eliminated(conditions: Sequence[Sign], equation: Polynomial) -> list[Sign]:
    """The conditions on the hyperplane where the linear `equation` is 0."""
    k, values = variables_of(equation)[0], list(equation.context().gens())
    values[k] = values[k] - equation / equation.derivative(k).leading_coefficient()
    return [(p.compose(*values), signs) for p, signs in conditions]


def _as_squares(p: Polynomial, signs: frozenset[int]) -> list[Sign] | None:
    """Linear conditions in place of one that asks a sum of squares not to be positive."""
    if {1, -1} <= signs:
        return None
    ring, used = p.context(), variables_of(p)
    basis = [*(ring.gens()[k] for k in used), ring.constant(1)]
    form = [[p[(a * b).monoms()[0]] / (1 if a is b else 2) for b in basis] for a in basis]
    for side in (side for side in (1, -1) if side not in signs):
        squares, failure = complete_squares([[x * side for x in row] for row in form])
        if failure is None and 0 not in signs:
            return [(ring.constant(0), signs)]
        if failure is None:
            return [(sum(b * c for b, c in zip(basis, u, strict=True)), _ZERO) for _, u in squares]
    return None


def _combinations(conditions: Sequence[Sign]) -> Iterator[Sign]:
    """Conditions that follow from two, by adding the multiple that cancels the constant term."""
    for (p, signs), (q, given) in product(conditions, repeat=2):
        origin = (0,) * p.context().nvars()
        if p is not q and p[origin] and q[origin] and len(signs & {1, -1}) < 2:
            factor = -p[origin] / q[origin]
            if all(s == 0 or s * sign_of(factor) in signs for s in given):
                yield p + q * factor, signs


def _is_empty_polyhedron(conditions: Sequence[Sign]) -> bool:
    """Fourier-Motzkin elimination. A row says p > 0 if it is strict, and otherwise p >= 0."""
    rows = [(p * side, 0 not in s) for p, s in conditions for side in (1, -1) if -side not in s]
    for k in sorted({k for p, _ in rows for k in variables_of(p)}):
        sides: dict[int, dict[str, tuple[Polynomial, bool]]] = {-1: {}, 0: {}, 1: {}}
        for p, is_strict in rows:
            slope = p.derivative(k).leading_coefficient()
            scaled = p / abs(slope or p.leading_coefficient() or 1)
            sides[sign_of(slope)][f"{scaled} {is_strict}"] = scaled, is_strict
        if len(sides[1]) * len(sides[-1]) > MOST_ROWS:
            return False
        pairs = product(sides[1].values(), sides[-1].values())
        rows = [*sides[0].values(), *((p + q, a or b) for (p, a), (q, b) in pairs)]
    return any(sign_of(p.leading_coefficient()) < is_strict for p, is_strict in rows)


def _is_empty_on_a_line(conditions: Sequence[Sign], k: int) -> bool:
    """Signs are constant between the roots, and a factor with simple roots changes sign at each."""
    polynomials = []
    for p, _ in conditions:
        terms = {powers[k]: c for powers, c in p.terms()}
        polynomials.append(fmpq_poly([terms.get(j, 0) for j in range(max(terms) + 1)]))
    simple = [p // p.gcd(p.derivative()) for p in polynomials]
    points = _separators(math.prod(simple))
    between = [[sign_of(p(x)) for p in polynomials] for x in points]
    at_roots = [
        [0 if q(x) * q(y) < 0 else sign_of(p(x)) for p, q in zip(polynomials, simple, strict=True)]
        for x, y in pairwise(points)
    ]
    return not any(
        all(sign in signs for sign, (_, signs) in zip(row, conditions, strict=True))
        for row in between + at_roots
    )


def _separators(p: Any) -> list[fmpq]:
    """Rationals below, between and above the distinct real roots."""
    with workprec(64):
        balls = [root.real for root, _ in p.numer().complex_roots() if root.imag.is_zero()]
    spans = sorted(
        (u.mid().fmpq() - u.rad().fmpq(), u.mid().fmpq() + u.rad().fmpq()) for u in balls
    )
    assert all(a[1] < b[0] for a, b in pairwise(spans)), "Arb isolates the roots"
    middles = [(a[1] + b[0]) / 2 for a, b in pairwise(spans)]
    return [spans[0][0] - 1, *middles, spans[-1][1] + 1] if spans else [fmpq(0)]
