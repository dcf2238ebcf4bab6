"""Formula (1) for l^p with a symbolic p: this package in dimension 8, and SymPy's limit in 2."""

import time

import sympy
from sympy.core.cache import clear_cache

import sipspaces as ss

p, t = sympy.Symbol("p", positive=True), sympy.Symbol("t", real=True)
x, y = sympy.symbols("x1:9", real=True), sympy.symbols("y1:9", real=True)
POINT = {p: 3, **dict.fromkeys(x + y, 0), x[0]: 1, x[1]: -2, y[0]: 1, y[1]: 1}
RIGHT = -3 / 9 ** (1 / 3)


def derived():
    """With the check that it is a norm, the duality map, the dual norm and the text."""
    derivation = ss.derive(ss.Lp(p, dim=8))
    str(derivation)
    return derivation.as_expr()


def limit():
    def square(s):
        return sum(abs(u + s * v) ** p for u, v in zip(x[:2], y[:2], strict=True)) ** (2 / p)

    return sympy.limit((square(t) - square(0)) / (2 * t), t, 0)


def measured(method):
    """The least processor time of three runs with an empty cache, and the value at a point."""
    times = []
    for _ in range(3):
        clear_cache()
        start = time.process_time()
        formula = method()
        times.append(time.process_time() - start)
    value = formula.subs(POINT).evalf()
    right = value.is_finite and abs(value - RIGHT) < 1e-12
    return min(times), "right" if right else f"wrong ({value} for {RIGHT:.6f})"


if __name__ == "__main__":
    ours, theirs = measured(derived), measured(limit)
    print(f"sipspaces, dimension 8:   {ours[0]:.3f} s, {ours[1]}")
    print(f"SymPy limit, dimension 2: {theirs[0]:.3f} s, {theirs[1]}")
    print(f"ratio: {theirs[0] / ours[0]:.1f}")
