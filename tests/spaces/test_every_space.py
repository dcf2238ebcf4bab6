"""One suite for every space: the axioms, and every form of the s.i.p. against difference quotients.

The norms here are written out again in mpmath. Small integer coordinates land on kinks often.
"""

import functools
import random
from itertools import combinations

import mpmath
import numpy as np
import pytest
import sympy

import sipspaces as ss
from sipspaces.calculus.formulas import formulas
from sipspaces.calculus.sympy_bridge import to_sympy
from sipspaces.language import parse_norm
from sipspaces.spaces.building import built
from sipspaces.syntax.substitution import rebuilt

MP = mpmath.MPContext()
MP.dps = 150
STEP = MP.mpf(10) ** -60
INF = MP.inf


def p_norm(p, weights=None):
    def norm(x):
        pairs = list(zip(weights or [1] * len(x), x, strict=True))
        if p == INF:
            return max(w * abs(u) for w, u in pairs)
        return MP.fsum(w * abs(u) ** MP.mpf(p) for w, u in pairs) ** (1 / MP.mpf(p))

    return norm


def mapped(norm, matrix):
    return lambda x: norm([MP.fdot(row, x) for row in matrix])


def gram(matrix):
    return lambda x: MP.sqrt(MP.fdot(x, [MP.fdot(row, x) for row in matrix]))


def blocks(p, *parts):
    """The p-sum of norms of consecutive blocks, each given as a norm and a length."""

    def norm(x):
        rest = iter(x)
        return p_norm(p)([part([next(rest) for _ in range(n)]) for part, n in parts])

    return norm


def schatten(p, rows):
    def norm(x):
        n = len(x) // rows
        matrix = MP.matrix([x[i * n : (i + 1) * n] for i in range(rows)])
        return p_norm(p)(list(MP.svd_r(matrix, compute_uv=False)))

    return norm


def luxemburg(young):
    def norm(x):
        if not (size := max(map(abs, x))):
            return size
        return size / MP.findroot(
            lambda s: MP.fsum(young(abs(u) * s / size) for u in x) - 1, (2, 1.9), maxsteps=99
        )

    return norm


def own(function):
    return lambda x: function(*x) if any(x) else 0


RBF = [[MP.exp(-((s - t) ** 2)) for t in range(3)] for s in range(3)]
A = [[1, 0], [1, -1], [1, 2]]
SPACES = {
    "lp(1)": (3, p_norm(1)),
    "lp(3/2)": (3, p_norm(1.5)),
    "lp(2)": (3, p_norm(2)),
    "lp(inf)": (3, p_norm(INF)),
    "lp(3, dim=3)": (3, p_norm(3)),
    "lp(inf, dim=4)": (4, p_norm(INF)),
    "lp(5/2, weights=[1, 2, 3])": (3, p_norm(2.5, [1, 2, 3])),
    "lp(1, weights=[1, 2])": (2, p_norm(1, [1, 2])),
    "lp(inf, weights=[1, 2])": (2, p_norm(INF, [1, 2])),
    "gram([[2, 1], [1, 3]])": (2, gram([[2, 1], [1, 3]])),
    "kernel(exp(-(s - t)^2), [0, 1, 2])": (3, gram(RBF)),
    f"mapped(lp(3), {A})": (2, mapped(p_norm(3), A)),
    f"mapped(lp(1), {A})": (2, mapped(p_norm(1), A)),
    f"mapped(lp(inf), {A[:2]})": (2, mapped(p_norm(INF), A[:2])),
    "direct_sum(1, lp(2, dim=2), lp(3, dim=1))": (3, blocks(1, (p_norm(2), 2), (p_norm(3), 1))),
    "direct_sum(3/2, lp(4, dim=2), lp(1, dim=2))": (4, blocks(1.5, (p_norm(4), 2), (p_norm(1), 2))),
    "direct_sum(inf, lp(2, dim=2), lp(1, dim=2))": (4, blocks(INF, (p_norm(2), 2), (p_norm(1), 2))),
    "schatten(1, 2, 2)": (4, schatten(1, 2)),
    "schatten(1, 2, 3)": (6, schatten(1, 2)),
    "schatten(3/2, 2, 2)": (4, schatten(1.5, 2)),
    "schatten(4, 3, 2)": (6, schatten(4, 3)),
    "schatten(inf, 2, 2)": (4, schatten(INF, 2)),
    "orlicz(exp(t^2) - 1)": (3, luxemburg(lambda t: MP.expm1(t * t))),
    "orlicz(cosh(t) - 1, dim=2)": (2, luxemburg(lambda t: MP.cosh(t) - 1)),
    "orlicz(t*atan(t) + max(t - 1, 0), dim=2)": (
        2,
        luxemburg(lambda t: t * MP.atan(t) + max(t - 1, 0)),
    ),
    "kernel(cos(s - t), [0, 1])": (2, gram([[1, MP.cos(1)], [MP.cos(1), 1]])),
    "sqrt(x1^2 + x2^2)*(9 + sin(x1^2/(x1^2 + x2^2)))": (
        2,
        own(lambda a, b: MP.hypot(a, b) * (9 + MP.sin(a * a / (a * a + b * b)))),
    ),
    "orlicz(t^2 + t, dim=2)": (2, luxemburg(lambda t: t * t + t)),
    "direct_sum(1, orlicz(t^2 + t, dim=1), schatten(3, 1, 2))": (
        3,
        blocks(1, (luxemburg(lambda t: t * t + t), 1), (schatten(3, 1), 2)),
    ),
    "stable(3/2, coefficients=[[1, 0, 2], [1, 1, 0]])": (
        2,
        mapped(p_norm(1.5), [[1, 1], [0, 1], [2, 0]]),
    ),
    "(x1^4 + x1^2*x2^2 + x2^4)^(1/4)": (2, own(lambda a, b: (a**4 + (a * b) ** 2 + b**4) ** 0.25)),
    "max(x1, x2, 0) - min(x1, x2, 0)": (2, own(lambda a, b: max(a, b, 0) - min(a, b, 0))),
    "max(abs(x1), sqrt(x1^2 + x2^2))": (2, p_norm(2)),
    "sqrt(max(x1, 0)^2 + max(x2, 0)^2) + sqrt(min(x1, 0)^2 + min(x2, 0)^2)": (
        2,
        lambda x: sum(p_norm(2)([max(side * u, 0) for u in x]) for side in (1, -1)),
    ),
    "(-(x1^2 + x2^2)^(1/4))^2": (2, p_norm(2)),
    "abs(x1)^(sqrt(3 + 2*sqrt(2)) - sqrt(2)) + abs(x2)": (2, p_norm(1)),
    "abs(abs(x1) - abs(x2)) + 2*abs(x1) + 2*abs(x2)": (
        2,
        own(lambda a, b: abs(abs(a) - abs(b)) + 2 * abs(a) + 2 * abs(b)),
    ),
    "sqrt(x1^2 + abs(x1*x2) + x2^2)": (2, own(lambda a, b: MP.sqrt(a * a + abs(a * b) + b * b))),
    "(x1^4 + 9/4*x1^2*x2^2 + x2^4)/(x1^2 + x2^2)^(3/2)": (
        2,
        own(lambda a, b: (a**4 + 2.25 * (a * b) ** 2 + b**4) / (a * a + b * b) ** 1.5),
    ),
}


def composed(rng, depth):
    """A seminorm of R^3 from sums, maxima, p-sums and linear maps, as text and as a function."""
    if depth == 0:
        row = rng.choice([[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, -1, 0], [0, 1, 1], [1, 0, -2]])
        form = " + ".join(f"({c})*x{i + 1}" for i, c in enumerate(row) if c)
        return f"abs({form})", lambda x: abs(MP.fdot(row, x))
    return joined(rng, [composed(rng, rng.randrange(depth)) for _ in range(rng.choice([2, 2, 3]))])


def joined(rng, parts):
    texts, functions = zip(*parts, strict=True)
    p, weights = rng.choice([1, 1, INF, INF, 2, 3, 1.5]), rng.choices([1, 1, 2], k=len(parts))
    power = "" if p in (1, INF) else f"^{p}"
    terms = [f"{w}*({text}){power}" for w, text in zip(weights, texts, strict=True)]
    text = f"max({', '.join(terms)})" if p == INF else " + ".join(terms)
    norm = p_norm(p, weights)
    return f"({text})^(1/{p})" if power else text, lambda x: norm([f(x) for f in functions])


def random_norm(seed):
    rng = random.Random(seed)
    axes = [(f"abs(x{i + 1})", lambda x, i=i: abs(x[i])) for i in range(3)]
    text, norm = joined(rng, [composed(rng, 2), joined(rng, axes[:2]), axes[2]])
    return text, (3, norm)


SPACES |= dict(map(random_norm, range(8)))
every_space = pytest.mark.parametrize("text", SPACES, ids=lambda text: text[:50])


def quotient(norm, x, y, side):
    x, t = list(map(MP.mpf, x)), side * STEP
    return (norm([u + t * v for u, v in zip(x, y, strict=True)]) ** 2 - norm(x) ** 2) / (2 * t)


@functools.cache
def cases(text):
    """x, y, and the quotients from above and below; at the origin, an axis and a tie too."""
    (n, norm), rng = SPACES[text], random.Random(text)
    special = [[0] * n, [0] * (n - 1) + [1], [1] * n, [1, *[0] * (n - 2), 1]]
    points = special + [rng.choices([-2, -1, 0, 0, 1, 3], k=n) for _ in range(4)]
    pairs = [(x, rng.choices([-3, -1, 1, 2], k=n)) for x in points]
    return [(x, y, quotient(norm, x, y, 1), quotient(norm, x, y, -1)) for x, y in pairs]


@functools.cache
def derivation(text):
    return ss.derive(text, timeout=0.1)


def unchecked(text):
    return built(parse_norm(text)[1])


def near(value, expected):
    return abs(MP.mpf(str(sympy.N(value, 40))) - expected) < 1e-25


def at(letter, vector):
    return {sympy.Symbol(f"{letter}{i + 1}", real=True): u for i, u in enumerate(vector)}


def in_sympy(text):
    return unchecked(text).dimension and not ("schatten" in text or "orlicz" in text)


@every_space
def test_exact_values_are_the_limits(text):
    space = unchecked(text)
    for x, y, plus, minus in cases(text):
        assert near(space.norm(x), SPACES[text][1](list(map(MP.mpf, x))))
        assert near(space.sip_plus(x, y), plus)
        assert near(space.sip_minus(x, y), minus)


@every_space
def test_numpy_functions_are_the_limits(text):
    x, y, plus, minus = (np.array(column, float) for column in zip(*cases(text), strict=True))
    module = {}
    exec(derivation(text).to_numpy(), module)
    for name, expected in (("sip_plus", plus), ("sip_minus", minus)):
        for function in (module[name], derivation(text).as_function(name)):
            assert function(x, y) == pytest.approx(expected, abs=1e-6)
            assert function(x[-1], y[-1]) == pytest.approx(expected[-1], abs=1e-6)


@pytest.mark.parametrize("text", [*filter(in_sympy, SPACES)], ids=lambda t: t[:50])
def test_derived_formulas_are_the_limits_and_every_kink_is_named(text):
    found = derivation(text)
    upper, lower, smooth, dual = map(found.as_expr, ("sip_plus", "sip_minus", "sip", "dual"))
    kinks = formulas(found.space.construction).kinks
    bare = (rebuilt(kink.condition, unmarked) for kink in kinks)
    conditions = [to_sympy(condition, {}, {"second_max": second_max}) for condition in bare]
    for x, y, plus, minus in cases(text):
        point = {s: sympy.Integer(u) for s, u in (at("x", x) | at("y", y)).items()}
        assert near(upper.xreplace(point) if any(x) else upper.subs(point), plus)
        assert near(lower.xreplace(point) if any(x) else lower.subs(point), minus)
        if any(x) and not any(condition.xreplace(point) for condition in conditions):
            assert near(smooth.xreplace(point), minus)
            assert near(sum(f.xreplace(point) * v for f, v in zip(dual, y, strict=True)), plus)


def second_max(*values):
    return sympy.Max(*(sympy.Min(*pair) for pair in combinations(values, 2)))


def unmarked(node):
    return node.arguments[0] if getattr(node, "op", "") == "part" else node


@every_space
def test_the_axioms_of_a_semi_inner_product(text):
    space, norm, sip = unchecked(text), SPACES[text][1], derivation(text).as_function("sip_plus")
    for (x, y, plus, minus), (_, z, *_) in zip(cases(text), cases(text)[1:], strict=False):
        size = float(norm(list(map(MP.mpf, x))))
        assert sip(x, x) == pytest.approx(size**2)
        assert sip(np.multiply(-2, x), np.multiply(3, y)) == pytest.approx(-6 * minus, abs=1e-6)
        assert abs(sip(x, y)) <= size * float(norm(list(map(MP.mpf, y)))) + 1e-9
        excess = sip(x, y) + sip(x, z) - sip(x, np.add(y, z))
        assert excess > -1e-6
        if space.is_smooth_at(x):
            assert excess < 1e-6
            assert plus - minus < 1e-25


@every_space
def test_the_dual_norm_of_the_duality_map_is_the_norm(text):
    space, formula = derivation(text).space, derivation(text).as_expr("dual_norm")
    x = [3, -7, 2, 5, 1, 11][: SPACES[text][0]]
    size, functional = float(SPACES[text][1](list(map(MP.mpf, x)))), space.dual(x)
    if formula is not None and in_sympy(text):
        point = at("f", [sympy.N(f, 30) for f in functional])
        assert float(formula.xreplace(point)) == pytest.approx(size)
    if formula is not None:
        assert float(space.dual_norm(functional)) == pytest.approx(size)
    assert float(np.dot(functional, x)) == pytest.approx(size**2)


@pytest.mark.parametrize(
    ("p", "ends", "density", "x", "y"),
    [
        (3, [0, 1], "1", "t - 1/2", "exp(t)"),
        (1.5, [0, 0.5, INF], "exp(-t)", "1 - 2*t", "t^2"),
        (3, [0, 1, INF], "exp(-t^2/2)", "t^2 - 1", "t^4"),
        (1, [0, 0.5, 1], "1", "max(t - 1/2, 0)", "t - 1"),
    ],
)
def test_functions_on_an_interval(p, ends, density, x, y):
    space = ss.space(f"lp({p}, on=[0, {str(ends[-1]).strip('+')}], density={density})")
    w, u, v = (
        lambda t, f=f: eval(f.replace("^", "**"), {"t": t, "exp": MP.exp}) for f in (density, x, y)
    )
    module = {}
    exec(ss.derive(space).to_numpy(), module)
    for side, name in ((1, "sip_plus"), (-1, "sip_minus")):
        with MP.workdps(50):
            h, points = side * MP.mpf(10) ** -22, sorted({*ends, 0.5})
            squares = [
                MP.quad(lambda t, s=s: abs(u(t) + s * v(t)) ** p * w(t), points) ** (2 / MP.mpf(p))
                for s in (h, 0)
            ]
            expected = float((squares[0] - squares[1]) / (2 * h))
        assert float(getattr(space, name)(x, y)) == pytest.approx(expected, rel=1e-13)
        in_floats = [lambda t, f=f: float(f(t)) for f in (u, v)]
        assert module[name](*in_floats) == pytest.approx(expected, rel=1e-6)
