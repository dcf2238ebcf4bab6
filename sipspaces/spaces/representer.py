"""The Riesz representer by descent, for a norm whose dual has no closed form.

It minimises norm(w)^2/2 - f(w), whose gradient is dual(w) - f. BFGS with a weak Wolfe search also
converges at a kink (Lewis and Overton). It runs in 256 bits, for a result that is given in floats.
"""

from __future__ import annotations

from typing import Any

from flint import arb, arb_mat

from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import workprec
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.implicit import midpoint
from sipspaces.spaces.definition import Norm

_BITS = 256
_SETTLED = 1e-24
_STEPS_FOR_EACH_COORDINATE = 400
_HALVINGS = 120


def representer(norm: Norm, functional: Value) -> Value:
    """The w for which `functional` supports the norm at w, with the same norm as w."""
    if all(c.sign() == 0 for c in functional):
        return functional
    n = len(functional)
    with workprec(_BITS):
        target = _column(functional)
        # A start in general position, so that no trial lands on a kink.
        jitter = arb_mat([[arb(k + 2).log().sin() / 64] for k in range(n)])
        start = _exact(target + jitter * _dot(target, target).sqrt())
        scale = (_dot(target, target) / norm.norm(start).ball(_BITS) ** 2).mid()

        def measured(w: Any) -> tuple[Any, Any]:
            x = _exact(w)
            value = norm.norm(x).ball(_BITS) ** 2 / 2 - _dot(target, w)
            return value.mid(), (_column(norm.dual(x)) - target).mid()

        unit = arb_mat([[int(i == j) for j in range(n)] for i in range(n)])
        w, inverse, quiet = (_column(start) * scale).mid(), unit * scale, 0
        value, gradient = measured(w)
        for _ in range(_STEPS_FOR_EACH_COORDINATE * n):
            direction = -(inverse * gradient).mid()
            rate, low, high, t = _dot(gradient, direction), arb(0), None, arb(1)
            for _ in range(_HALVINGS):
                after, slope = measured((w + direction * t).mid())
                if not after <= value + t * rate / 10**4:
                    high = t
                elif not _dot(slope, direction) >= rate / 2:
                    low = t
                else:
                    break
                t = 2 * t if high is None else (low + high) / 2
            step, change = (direction * t).mid(), slope - gradient
            w, value, gradient = (w + step).mid(), after, slope
            quiet = quiet + 1 if _dot(step, step) <= _SETTLED**2 * _dot(w, w) else 0
            if quiet > n:
                return _exact(w, floor=_dot(w, w).sqrt() * _SETTLED * 10**4)
            if (curvature := _dot(step, change)) > 0:
                turn = unit - step * change.transpose() / curvature
                inverse = turn * inverse * turn.transpose() + step * step.transpose() / curvature
                inverse = inverse.mid()
    raise Undecided("the search for the representer did not settle")


def _dot(a: Any, b: Any) -> Any:
    return (a.transpose() * b)[0, 0].mid()


def _column(x: Value) -> Any:
    return arb_mat([[c.ball(_BITS).mid()] for c in x])


def _exact(column: Any, floor: Any = 0) -> Value:
    entries = column.entries()
    return EXACT.vector([Real.of(0 if abs(c) < floor else midpoint(c)) for c in entries])
