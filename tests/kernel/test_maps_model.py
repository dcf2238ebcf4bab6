"""The laws, axioms and steps of maps, of facts about all values and of suprema hold in models."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

import numpy as np
import pytest

from sipspaces.kernel import Rejected
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import implies
from sipspaces.kernel.statements import meaning
from sipspaces.language import parse_statement

from .draw import fuzz
from .map_model import SPACES, MapDraw
from .model import Lebesgue, Model, agree, sign_set

HILBERT = ["hilbert", "finite"]


def drawn(check, count, spaces=tuple(SPACES)):
    """Each text that is drawn is well sorted, so the kernel may refuse only what cancels to 0."""

    def strictly(draw):
        try:
            check(draw)
        except (Rejected, RecursionError) as error:
            assert "no norm in this domain" in str(error)
            raise

    fuzz(strictly, count, spaces, kind=MapDraw)


@pytest.mark.parametrize("sort", ["scalar", "vector", "operator", "functional"])
def test_a_term_keeps_its_value_in_a_normal_form_that_is_final(sort):
    def check(draw):
        f = draw.read(text := getattr(draw, sort)(2))
        simpler, before = draw.ctx.normal(f), draw.model.whole(f)
        assert np.allclose(before, draw.model.whole(simpler), rtol=1e-6, atol=1e-7), text
        assert draw.ctx.revised(draw.ctx.clauses, ()).normal(simpler) == simpler, text
        assert sort != "scalar" or sign_set(before) & draw.ctx.signs(f), text

    drawn(check, 100)


def test_an_inner_product_of_words_has_one_form_and_keeps_its_value():
    def check(draw):
        adjoints = {"A": "adjoint(A)", "inv(A)": "inv(adjoint(A))", "S": "S", "P": "P", "Id": "Id"}
        ends = ["x", "y", *["eigenvector(S, 1)", "eigenvector(P, 1)"] * draw.is_finite]
        letters, (x, y) = draw.choices(list(adjoints), k=4), draw.choices(ends, k=2)
        forms = set()
        for cut in range(5):
            left = "*".join(["Id", *(adjoints[name] for name in reversed(letters[:cut]))])
            f = draw.read(f"sip(({left})({x}), ({'*'.join(['Id', *letters[cut:]])})({y}))")
            forms.add(simpler := draw.ctx.normal(f))
            assert np.isclose(draw.model.value(f), draw.model.value(simpler)), (letters, x, y)
        assert len(forms) == 1 or "eigen" in x + y, (letters, x, y)

    drawn(check, 50, HILBERT)


AXIOMS = {
    "attained": ["@", "@"],
    "bounded": ["@", "@", "@"],
    "operator_norm": ["#|%", "@"],
    "extreme": ["support(x, Id)|support(x, Id, y)|%", "x", "@"],
    "zero": ["#|%", "A|B|B - A|x", "#"],
    "left_inverse": ["#"],
    "right_inverse": ["#"],
    "power_commutes": ["#", "k|a|k - 1"],
    "trace": ["#", "S|P|Id"],
    "determinant": ["S|S*S + a*Id|#", "S|Id"],
    "multiplicative": ["#", "#"],
}


@pytest.mark.parametrize("name", AXIOMS)
def test_an_axiom_is_true(name):
    def check(draw):
        terms = [draw.filled(draw.choice(text.split("|")), 1) for text in AXIOMS[name]]
        said = implies(*draw.checker.implication(draw.ctx, {"rule": name, "terms": terms}))
        assert draw.model.holds(said), terms
        assert draw.model.holds(draw.ctx.simplify(said)), terms

    is_finite = name in ("trace", "determinant", "multiplicative")
    drawn(check, 20, ["finite"] if is_finite else tuple(SPACES))


def added(draw, step):
    """The fact that a step adds, before it is simplified."""
    with patch.object(Context, "assume", autospec=True, side_effect=Context.assume) as spy:
        draw.checker.step(draw.ctx, step)
    return spy.call_args.args[1]


def test_a_norm_is_approached_on_some_vector():
    def check(draw):
        text = draw.choice([draw.operator, draw.functional])(1)
        g = draw.choice(["s - a", "1 - s^2", "1/s", "sign(s) - b", "1/2 - sign(s)^2"])
        said = added(draw, {"approach": f"norm({text})", "for": "s", "keeping": g, "name": "v"})
        t = np.atleast_2d(draw.model.whole(draw.read(text)))
        top = np.linalg.svd(t)[2][0] if draw.model.n else np.zeros(0)
        assert any(draw.model.given(v=top * side).holds(said) for side in (1, -1)), (text, g)

    drawn(check, 30, HILBERT)


def test_a_derivative_of_the_norm_is_approached_at_some_step():
    def check(draw):
        x, y, g = draw.vector(1), draw.vector(1), draw.choice(["s - a", "b - s - t", "1 - sign(t)"])
        step = {"approach": f"support({x}, {y}, {y})", "for": "s", "keeping": g, "name": "t"}
        said = added(draw, step | {"below": "b"})
        assert any(draw.model.given(t=t).holds(said) for t in (0.1, 0.01, 0.001)), (x, y, g)

    drawn(check, 30)


def test_a_root_and_a_named_vector_exist():
    def check(draw):
        text = draw.choice(["Q", "P", "Q + Id", "adjoint(A)*A", "-Id", "Q*Q"])
        said = added(draw, {"root": text, "name": "T", "commuting": ["Q", "A", "P"]})
        values, basis = np.linalg.eigh(draw.model.whole(draw.read(text)))
        root = basis * np.sqrt(np.where(values > 1e-10, values, 0)) @ basis.T
        assert draw.model.given(T=root).holds(said), text
        said = added(draw, {"let": "v", "be": (text := draw.vector(1))})
        assert draw.model.given(v=draw.model.vector(draw.read(text))).holds(said), text

    drawn(check, 20, HILBERT)


def test_what_is_said_of_all_values_has_its_instances_or_else_a_witness():
    def check(draw):
        inner = draw.choice(["t*a <= norm(v)", "all(norm(v - r*x) >= t*b for r in [t, 1])"])
        fact = f"all({inner} or u(v) > {draw.scalar(1)} for t in (-1, 2] for v in normed if t != a)"
        model, (t, v) = draw.model, (draw.scalar(1), draw.vector(1))
        said = implies(*draw.checker.implication(draw.ctx, {"for_all": fact, "at": [t, v]}))
        numbers = (*model.numbers, model.value(draw.read(t)))
        vectors = (*model.vectors, model.vector(draw.read(v)))
        assert replace(model, numbers=numbers, vectors=vectors).holds(said), (fact, t, v)
        said = added(draw, {"counter": fact, "names": ["c", "d"]})
        choices = (model.given(c=c, d=d) for c in model.numbers for d in model.vectors)
        assert any(choice.holds(said) for choice in choices), fact

    drawn(check, 20)


class Counting(Model):
    def _atom(self, kind, arguments, point):
        if kind == "sup":
            return max(abs(self.value(arguments[0], other)) for other in self.points)
        return super()._atom(kind, arguments, point)


def test_suprema_and_the_masses_of_coordinates():
    claim = "forall a in R; n in 1..inf; x, y in lp(2, dim=n): 0 = 0"
    ctx, checker = opening(meaning(parse_statement(claim)), vacuous=True)[1], Checker({})
    for seed in range(60):
        draw = Random(seed)
        n, (f, g) = draw.randint(1, 3), draw.choices(["x", "-2*x*y", "a*x - 3*y", "x^2", "a"], k=2)
        elements = {name: draw.choices([-2, 0, 1, 3], k=n) for name in "xy"}
        model = Counting({"a": draw.randint(-2, 3), "n": n}, elements, Lebesgue([1] * n), n)
        size = checker.term(ctx, f"norm({f}, inf)")
        assert agree(model.value(size), model.value(ctx.normal(size)))
        rules = {"supremum": [f], "least": [f, f"a + norm({g}, inf)"], "point_mass": [f]}
        for name, terms in rules.items():
            assert model.holds(implies(*checker.implication(ctx, {"rule": name, "terms": terms})))
