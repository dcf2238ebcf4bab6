"""l^p against its definition, and against the formula that SymPy derives."""

import random
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy

from sipspaces import derive
from sipspaces.evaluate import Compiled, Evaluation, Instance
from sipspaces.language import parse_statement
from sipspaces.numbers import Real, decimal_text
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import FLOATS, Floats
from sipspaces.spaces import Lp

MP = mpmath.MPContext()
MP.dps = 120
P = sympy.Symbol("p", positive=True)


def quotient(p, x, y, side):
    """(norm(x + t y)^2 - norm(x)^2)/(2t) at a tiny t."""

    def norm(v):
        if p == "inf":
            return max(map(abs, v))
        q = MP.mpf(p)
        return MP.fsum(abs(c) ** q for c in v) ** (1 / q)

    t = side * MP.mpf(10) ** -50
    return float(
        (norm([a + t * b for a, b in zip(x, y, strict=True)]) ** 2 - norm(x) ** 2) / (2 * t)
    )


def vector_pairs(count):
    rng = random.Random(0)
    pairs = [[[rng.randint(-2, 2) for _ in range(3)] for _ in "xy"] for _ in range(count)]
    return [*pairs, [[0, 0, 0], [1, 2, 3]]]


@pytest.mark.parametrize("p", ["1", "1.5", "2", "3", "inf"])
def test_one_sided_sips_are_the_limits(p):
    for x, y in vector_pairs(15):
        assert float(Lp(p).sip_plus(x, y)) == pytest.approx(quotient(p, x, y, 1))
        assert float(Lp(p).sip_minus(x, y)) == pytest.approx(quotient(p, x, y, -1))


@pytest.mark.parametrize("p", [Fraction(3, 2), Fraction(4)])
def test_the_derived_formula_is_the_one_that_claims_are_evaluated_with(p):
    statement = parse_statement("forall p in (1, inf); x, y in lp(p): sip(x, y) = 0")
    claim, sip = Compiled(statement), statement.conclusion.operands[0]
    names = sympy.symbols("x1:4 y1:4", real=True)
    formula = derive(Lp(P, dim=3)).as_expr("sip_plus")
    for x, y in vector_pairs(5):
        derived = formula.subs(zip([*names, P], [*x, *y, sympy.Rational(p)], strict=True))
        exact = {
            "p": Real.of(p),
            "x": EXACT.vector([*map(Real.of, x)]),
            "y": EXACT.vector([*map(Real.of, y)]),
        }
        value = Evaluation(claim, Instance(exact), EXACT)(sip)
        assert (
            abs(sympy.Rational(decimal_text(value, 40).replace("...", "")) - derived.n(60)) < 1e-37
        )
        floats = {
            name: Floats(np.array(v, float)[..., None])
            for name, v in {"p": p, "x": x, "y": y}.items()
        }
        assert Evaluation(claim, Instance(floats), FLOATS)(sip).value == pytest.approx(
            float(derived)
        )


def test_the_formula_for_any_dimension_is_the_one_for_symbols():
    x, y = sympy.IndexedBase("x", real=True), sympy.IndexedBase("y", real=True)
    n = sympy.Symbol("n", integer=True, positive=True)
    general = derive(Lp(P)).as_expr().subs(n, 3).doit()
    us, vs = [x[i] for i in (1, 2, 3)], [y[i] for i in (1, 2, 3)]
    point = dict(zip([P, *us, *vs], map(sympy.Rational, ["2.5", 1, 0, -2, 3, 1, 5]), strict=True))
    for formula in (general, Lp(P).sip(us, vs)):
        assert float(formula.subs(point)) == pytest.approx(
            quotient("2.5", [1, 0, -2], [3, 1, 5], 1)
        )


def test_exact_in_exact_out():
    assert Lp(3).sip([1, 2], [1, 1]) == 5 / sympy.cbrt(9)
    assert Lp(4).norm([sympy.sqrt(2), "1/2"]) == sympy.Rational(65, 16) ** sympy.Rational(1, 4)
    assert Lp(3).dual([0, 0]) == [0, 0]
    assert Lp(float("inf")).norm([Fraction(1, 3), -2]) == 2


def test_floats_in_floats_out_without_overflow():
    assert Lp(3).norm(np.array([1e200, 1e200])) == pytest.approx(2 ** (1 / 3) * 1e200)


def test_symbols_at_a_kink():
    a = sympy.Symbol("a", real=True)
    assert Lp(1).sip_plus([1, 0], [2, a]) == 2 + abs(a)
    assert Lp("inf").sip_minus([1, a], [1, 3]).subs(a, 1) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Lp(0.5), "p >= 1"),
        (lambda: Lp("three"), "not a finite number"),
        (lambda: Lp(3).sip([1, 2], [1]), "2 and 1 coordinates"),
        (lambda: Lp(3).norm([]), "at least one"),
        (lambda: Lp(3).norm(["print(1)"]), "not a finite number"),
        (lambda: Lp(1).sip([1, 0], [1, 1]), "sip_plus"),
        (lambda: Lp("inf").dual([1, -1]), "not smooth"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
