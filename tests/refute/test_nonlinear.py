"""Counterexamples with functions and sets. What is found is checked again with NumPy."""

from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

import sipspaces as ss
from sipspaces.evaluate import Compiled, to_json
from sipspaces.evaluate.grid import Grid
from sipspaces.evaluate.layout import Layout
from sipspaces.language import parse_statement
from sipspaces.numbers.exact import EXACT
from sipspaces.refute import Refuter
from sipspaces.refute.nonlinear.extensions import extensions
from sipspaces.refute.nonlinear.lifting import lifted
from sipspaces.refute.nonlinear.lowering import lowerings
from sipspaces.refute.rounding import exact

STEPS = "let x1 = x0 - grad(f, x0); let x2 = x1 - grad(f, x1);"
fractions = np.vectorize(Fraction, otypes=[object])


def found(claim):
    counterexample = Refuter(parse_statement(claim)).run(5000)
    assert counterexample
    return counterexample.to_json()["values"]


def rows_of(table):
    return {tuple(fractions(u["at"])): (Fraction(u["value"]), fractions(u["grad"])) for u in table}


def test_two_gradient_steps_come_near_a_tenth():
    values = found(
        f"forall f in convex(hilbert, smooth=1); x0, z in hilbert: {STEPS}"
        " grad(f, z) = 0 => f(x2) - f(z) <= 0.0999*norm(x0 - z)^2"
    )
    rows, start, z = rows_of(values["f"]), fractions(values["x0"]), fractions(values["z"])
    for (x, (a, g)), (y, (b, h)) in permutations(rows.items(), 2):
        assert a >= b + h @ np.subtract(x, y) + (g - h) @ (g - h) / 2
    x = start - rows[tuple(start)][1]
    x = x - rows[tuple(x)][1]
    assert not rows[tuple(z)][1].any()
    assert 0.0999 < (rows[tuple(x)][0] - rows[tuple(z)][0]) / ((start - z) @ (start - z)) <= 0.1


def test_a_worst_case_that_no_formula_has():
    values = found(
        f"forall f in differentiable(hilbert, smooth=1); x0 in hilbert: {STEPS}"
        " min(norm(grad(f, x0))^2, norm(grad(f, x1))^2,"
        " norm(grad(f, x2))^2) <= 0.49*(f(x0) - inf(f))"
    )
    rows, x, sizes = rows_of(values["f"]), fractions(values["x0"]), []
    for (u, (a, g)), (v, (b, h)) in permutations(rows.items(), 2):
        step = np.subtract(u, v)
        assert a >= b + (g + h) @ step / 2 + ((g - h) @ (g - h) - step @ step) / 4
    gap = rows[tuple(x)][0] - min(value - g @ g / 2 for value, g in rows.values())
    for _ in range(3):
        sizes.append((g := rows[tuple(x)][1]) @ g)
        x = x - g
    assert 0.49 < min(sizes) / gap <= 0.5


@pytest.mark.parametrize(
    "claim",
    [
        "forall f in convex(hilbert); X in random(hilbert): E(f(X)) <= f(E(X))",
        "forall f in convex(R); e in rademacher; a in R: E(f(a*e)) <= f(0)",
        "forall f in increasing(R); x in hilbert: f(norm(x)) <= f(0)",
        "forall f[1..2] in convex(R); x in R: f[1](x) = f[2](x)",
        "forall f in convex(R); z in R: f(z) = inf(f) => grad(f, z) = 0",
        "forall f in differentiable(R, smooth=1); x in R: grad(f, x) = 0 => f(x) = inf(f)",
        "forall f in convex(hilbert); x, u in hilbert: x - u = grad(f, u) => f(x) <= f(u)",
        "forall f in convex(normed, smooth=1); x in normed: norm(grad(f, x)) <= norm(x)",
        "forall n in 1..inf; C in convex_set(R); x[1..n] in C: sum(x[i] for i in 1..n) in C",
        "forall C in convex_set(lp(4)); x in lp(4): 0 in C => norm(proj(C, x)) <= norm(x)",
    ],
)
def test_false_claims(claim):
    found(claim)


@pytest.mark.parametrize(
    "claim",
    [
        "forall f in convex(hilbert); X in random(hilbert): E(f(X)) >= f(E(X))",
        "forall C in convex_set(R); x in R; y in C: abs(proj(C, x) - y) <= abs(x - y)",
        "forall f in differentiable(hilbert, smooth=1): norm(grad(f, 0))^2 <= 2*(f(0) - inf(f))",
    ],
)
def test_true_claims_are_tested(claim):
    refuter = Refuter(parse_statement(claim))
    assert refuter.run(700) is None
    assert refuter.tested > 30


@pytest.mark.parametrize("extra", ["", " + inf(f)"])
@pytest.mark.parametrize(
    "domain",
    [
        "convex(V)",
        "convex(V, strong=1)",
        "convex(V, strong=1, smooth=3)",
        "convex(V, strong=2, smooth=2)",
        "convex(V, smooth=2, lipschitz=1)",
        "differentiable(V, smooth=2)",
        "lipschitz(V, 2)",
        "increasing(R)",
    ],
)
def test_every_formula_lies_in_its_class(domain, extra):
    """The claim is always false, so an instance lifts just if its table extends."""
    for space in ("R", "hilbert")[: 1 + ("V" in domain)]:
        text = f"forall f in {domain}; x, y, z in V: 0*(f(x) + f(y) + f(z){extra}) < 0"
        claim = Compiled(parse_statement(text.replace("V", space)))
        for lowering in lowerings(claim.statement):
            layout = Layout(Compiled(lowering.statement), 2)
            for point in Grid(layout, np.random.default_rng(0)).sample(4).T.tolist():
                instance = layout.instance(EXACT.vector(list(map(exact, point))), EXACT)
                own = lifted(claim, lowering, to_json(lowering.statement, instance))
                assert own
                (extension,) = extensions(claim.statement, own.to_json())
                assert space != "R" or extension.spline or (extra and "differ" in domain)


def test_a_table_is_shown_with_its_formula():
    rows = [("-1", "1/2", "-1"), ("3", "5/2", "1")]
    data = {"values": {"f": [dict(zip(("at", "value", "grad"), u, strict=True)) for u in rows]}}
    (huber,) = extensions(parse_statement("forall f in convex(R, smooth=1): 1 < 0"), data)
    assert list(map(ss.language.to_text, huber.formulas)) == ["t^2/2", "t - 1/2"]
    assert huber.spline.knots == (1,)


def test_a_function_of_one_variable_is_plotted():
    result = ss.check("forall f in convex(R); a in R: f(a) + f(-a) <= 2*f(0)", only="refute")
    assert "One such function is:" in str(result)
    assert "data:image/png;base64," in result._repr_markdown_()
    curve = result.plot().axes[0].lines[0]
    for row in result.counterexample["values"]["f"]:
        t, value = (float(Fraction(row[key])) for key in ("at", "value"))
        assert np.interp(t, *curve.get_data()) == pytest.approx(value, abs=0.02)
