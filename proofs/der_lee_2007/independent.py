"""What the theorems set against the package's solver. Nothing here uses duality or that solver."""

import math
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import sympy
from flint import arb, arb_mat, ctx, fmpq
from hypothesis import strategies as st

import sipspaces as ss
from sipspaces import Undecided
from sipspaces.testing import exact

# Nearer to 1 or to infinity, a coordinate that is 0 would take `primal` thousands of digits.
moderate_exponents = st.sampled_from(list(map(Fraction, ["2", "3", "4", "3/2", "4/3", "5/2"])))

BITS = 1000
WANTED = arb(10) ** -50
NEWTON_STEPS = 200
OPERATIONS = {
    sympy.Add: lambda *terms: sum(terms),
    sympy.Mul: lambda *factors: math.prod(factors),
    sympy.Pow: pow,
    sympy.Abs: abs,
    sympy.sign: lambda a: a.known_sign(),
}


def norm(x, p):
    return sum(a.abs_power(exact(p)) for a in exact(x)) ** (1 / p)


def signed_power(x, r):
    """sign(x_i) |x_i|^r, for r > 0. It is continuous, so an enclosure may contain 0."""
    sides = [((abs(a) + a) / 2, (abs(a) - a) / 2) for a in exact(x)]
    return np.array([plus.abs_power(exact(r)) - minus.abs_power(exact(r)) for plus, minus in sides])


def phi(x, p):
    """The paper's phi_p(x) = x^<p - 1>/norm(x)^(p - 2), for x != 0."""
    return signed_power(x, p - 1) / norm(x, p) ** (p - 2)


@cache
def _derived_formula(dim):
    formula = ss.derive("lp(p)").as_expr()
    (n,) = (symbol for symbol in formula.free_symbols if str(symbol) == "n")
    return formula.subs(n, dim).doit()


def derived_sip(x, y, p):
    """Formula (1) as `derive` works it out from the norm of l^p, for x != 0."""
    values = {"p": exact(p)}
    for name, vector in (("x", x), ("y", y)):
        values |= {f"{name}[{i}]": a for i, a in enumerate(exact(vector), 1)}

    def value(node):
        if node.is_Rational:
            return exact(node)
        if node.is_symbol:
            return values[str(node)]
        return OPERATIONS[node.func](*map(value, node.args))

    return value(_derived_formula(len(x)))


def primal(X, y, p):
    """Encloses every solution (u, b) of (6) in l^p: least norm(u, q) with y_i (u.x_i + b) >= 1.

    A solution has the least norm among the (u, b) that meet its active constraints with equality.
    So each set of constraints is tried, and all that may be feasible and best are kept.
    """
    with ctx.workprec(BITS):
        q, rows = _ball(p / (p - 1)), range(len(y))
        faces = (list(face) for size in rows for face in combinations(rows, size + 1))
        candidates, bound = [], arb("inf")
        for face in faces:
            if len(set(y[face])) == 2 and (u := _least_on_face(X[face], y[face], q)) is not None:
                heights = _balls(X) @ u
                b = y[face[0]] - heights[face[0]]
                room = [y[i] * (heights[i] + b) - 1 for i in rows if i not in face]
                size = sum(_power(a, q) for a in u)
                if not any(r < 0 for r in room):
                    candidates.append((size, [*u, b]))
                if all(r > 0 for r in room) and size.upper() < bound:
                    bound = size.upper()
        best = [solution for size, solution in candidates if not size > bound]
        hull = best[0]
        for other in best[1:]:
            hull = list(map(arb.union, hull, other))
    return exact(hull[:-1]), exact(hull[-1])


def _least_on_face(X, y, q):
    """Encloses the u = start + N t of least q-norm with u.(x_i - x_0) = y_i - y_0, if there is one.

    Newton's method finds a point u, and the gradient g of sum |u_k|^q/q there bounds its distance
    d from the minimum in the largest coordinate: growth(d) <= (g(u) - g(u*)).(u - u*) <= |N'g| d.
    """
    differences, heights = sympy.Matrix(X[1:] - X[0]), sympy.Matrix(y[1:] - y[0])
    try:
        general, free = differences.gauss_jordan_solve(heights)
    except ValueError:
        return None
    start = _balls(general.subs(dict.fromkeys(free, 0)).T.tolist())[0]
    if not free:
        return start
    N = _balls(general.jacobian(free).tolist())
    t = _solve(N.T @ N, -N.T @ start)

    def objective(t):
        return sum(_power(a, q) for a in start + N @ t).mid()

    for _ in range(NEWTON_STEPS):
        u = start + N @ t
        slope = N.T @ np.array([_signed(a, q - 1) for a in u])
        residual, size = sum(map(abs, slope)), sum(map(abs, u))
        if q < 2:
            distance = residual * size ** (2 - q) / (q - 1)
        else:
            distance = _power(residual * 2 ** (q - 2), 1 / (q - 1))
        if distance < WANTED * size:
            return u + arb(0, distance.abs_upper())
        floor = size * WANTED**4
        curvature = np.array([(q - 1) * (abs(a.mid()) + floor) ** (q - 2) for a in u])
        step = _solve((N.T * curvature) @ N, -slope)
        while objective(_middle(t + step)) > objective(t):
            step = step / 8
        # The length q - 1 is the right one for a coordinate whose optimum is 0.
        t = min((_middle(t + step * length) for length in (1, q - 1)), key=objective)
    raise Undecided("the independent primal solver did not converge")


def _power(a, r):
    """|a|^r. Arb's own power is not a number for a ball around 0."""
    return abs(a) ** r if a > 0 or a < 0 else (a.abs_upper() ** r).union(0)


def _signed(a, r):
    return a**r if a > 0 else -((-a) ** r) if a < 0 else arb(0, _power(a, r).abs_upper())


def _solve(matrix, right):
    column = arb_mat([[a] for a in right])
    try:
        return _middle(arb_mat(matrix.tolist()).solve(column, algorithm="approx").entries())
    except ZeroDivisionError:
        raise Undecided("the independent primal solver met a singular system") from None


def _middle(balls):
    return np.array([a.mid() for a in balls])


def _ball(fraction):
    return arb(fmpq(int(fraction.numerator), int(fraction.denominator)))


def _balls(rows):
    return np.array([[_ball(a) for a in row] for row in rows])


def contracted(tensor, c, times):
    """The sum of c_i c_j ... tensor[..., i, j] over that many indices."""
    for _ in range(times):
        tensor = tensor @ c
    return tensor


def discrete_normals(dim):
    """Atoms and masses of independent variables with the normal moments up to order 7."""
    masses = {0: "7/18", 1: "1/4", 2: "1/20", 3: "1/180"}
    atoms = list(product(range(-3, 4), repeat=dim))
    weights = [sympy.prod(sympy.Rational(masses[abs(z)]) for z in atom) for atom in atoms]
    return np.array(atoms, dtype=object), weights
