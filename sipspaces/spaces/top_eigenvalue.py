"""The largest value of x'Mx/x'Gx, for a symmetric M and a positive definite G."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial, reduce

import numpy as np
from flint import acb_mat, arb, arb_mat, fmpq, fmpq_mat, fmpq_poly

from sipspaces.numbers import Real, Undecided, simplest_between
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import Ball, precision, workprec
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.implicit import midpoint
from sipspaces.numbers.normal_form import to_fmpq
from sipspaces.solvers.definiteness import complete_squares

_HALF = Fraction(1, 2)
_SIMPLE = 10**6  # the largest denominator of an eigenvalue that is guessed
_MOST_GUESSED = 6  # the largest matrix with irrational entries for which one is
_GUARD_BITS = 64


def balls_of(a: Value) -> Value:
    """An array of exact numbers as one of balls, at the precision in force."""
    bits = precision()
    return np.frompyfunc(lambda entry: entry.ball(bits), 1, 1)(a)


def identity(n: int) -> Value:
    return np.frompyfunc(Real.of, 1, 1)(np.eye(n, dtype=object))


def top_eigenvalue(m: Value, g: Value) -> Real:
    """The largest root of det(M - z G), in closed form if it is rational or quadratic.

    With irrational entries, a quadratic one is found only in the plane.

    >>> top_eigenvalue(identity(3) + 1, identity(3))
    Real(4)
    """
    if None not in (entries := [entry.fraction() for entry in (*m.flat, *g.flat)]):
        n, exact = len(m), list(map(to_fmpq, entries))
        quotient = fmpq_mat(n, n, exact[n * n :]).solve(fmpq_mat(n, n, exact[: n * n]))
        factors = (factor for factor, _ in quotient.charpoly().factor()[1])
        largest: Real = reduce(EXACT.maximum, (_top_root(tuple(f.coeffs())) for f in factors))
        return largest
    if len(m) == 1:
        return Real.of(m[0, 0] / g[0, 0])
    if len(m) == 2:
        mixed = m[0, 0] * g[1, 1] + m[1, 1] * g[0, 0] - 2 * m[0, 1] * g[0, 1]
        low, high = (a[0, 0] * a[1, 1] - a[0, 1] * a[0, 1] for a in (m, g))
        return _quadratic_root(low, -mixed, high)
    value = Real.enclosed(partial(_enclosure, m, g))
    if len(m) <= _MOST_GUESSED and (ball := value.ball()).is_finite():
        guess = simplest_between(midpoint(ball - 2 * ball.rad()), midpoint(ball + 2 * ball.rad()))
        with suppress(Undecided):
            if guess.denominator < _SIMPLE:
                squares, negative = complete_squares((g * guess - m).tolist())
                if negative is None and len(squares) < len(m):
                    return Real.of(guess)
    return value


def top_eigenvector(m: Value, g: Value) -> Value:
    """Exact balls near a vector that attains the largest value. The largest coordinate is 1."""
    left, right = (arb_mat(balls_of(a).tolist()).mid() for a in (g, m))
    quotient = acb_mat(left.solve(right, algorithm="approx"))
    values, vectors = quotient.eig(right=True, algorithm="approx")
    k = max(range(len(m)), key=lambda k: values[k].real.mid())
    column = [vectors[i, k] for i in range(len(m))]
    pivot = max(column, key=lambda z: abs(z).mid())
    return EXACT.vector([(z / pivot).real.mid() for z in column])


def _quadratic_root(c: Real, b: Real, a: Real) -> Real:
    """The larger root of a z^2 + b z + c, where a > 0 and the roots are real."""
    return ((b * b - 4 * a * c).abs_power(Real.of(_HALF)) - b) / (2 * a)


@lru_cache(maxsize=64)
def _top_root(coefficients: tuple[fmpq, ...]) -> Real:
    """Of an irreducible polynomial with real roots. It is kept, so that equal roots cancel."""
    if len(coefficients) == 2:
        return Real(-coefficients[0] / coefficients[1])
    if len(coefficients) == 3:
        return _quadratic_root(*(Real(c / coefficients[2]) for c in coefficients))
    roots: Value = fmpq_poly(list(coefficients)).complex_roots
    return Real.opaque(lambda: reduce(arb.max, (root.real for root, _ in roots())))


def _enclosure(m: Value, g: Value) -> Ball:
    """From the quotient at one vector up to a z for which z G - M is positive definite."""
    bits = precision()
    with workprec(bits + _GUARD_BITS), suppress(ZeroDivisionError):
        top, bottom = balls_of(m), balls_of(g)
        if all(ball.is_finite() for ball in (*top.flat, *bottom.flat)):
            x = top_eigenvector(m, g)
            low = (x @ top @ x) / (x @ bottom @ x)
            step = (abs(top).sum() / bottom.trace()).abs_upper() / 2**bits + low.rad()
            for _ in range(bits):
                if _is_definite(bottom * (high := (low + step).upper()) - top):
                    return low.union(high)
                step *= 4
    return arb("nan")


def _is_definite(a: Value) -> bool:
    """True only if every symmetric matrix in these balls is positive definite."""
    while len(a) and a[0, 0] > 0:
        a = a[1:, 1:] - np.outer(a[1:, 0], a[0, 1:]) / a[0, 0]
    return not len(a)
