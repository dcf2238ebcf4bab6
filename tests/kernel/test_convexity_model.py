"""The axioms of functions and convex sets hold for concrete ones in R and in R^n with a p-norm."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np
import pytest

from sipspaces.kernel.algebra import OF_A_POINT, OF_LETTERS, Atom, as_atom
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.derivative import derivative
from sipspaces.kernel.logic import both
from sipspaces.kernel.statements import meaning
from sipspaces.language import parse_statement

from .draw import fuzz
from .map_model import MapModel
from .test_maps_model import added

SPACES = {"hilbert": [2], "lp(p)": [1, 2, 3], "normed": [1, np.inf]}


@dataclass
class Function:
    """Its constants are the best ones, or else safe. One that does not exist is infinite."""

    value: Callable
    gradient: Callable
    convex: float = -np.inf
    lipschitz: float = np.inf
    smooth: float = np.inf
    infimum: float = -np.inf
    increasing: bool = False


def functions(space, a):
    """Some functions on the space, made from the functional a."""
    size = space.norm(a, space.q)
    found = [
        Function(lambda x: a @ x, lambda x: a, 0, size, 0, -np.inf if size else 0, all(a >= 0)),
        Function(lambda x: (a @ x) ** 2 / 2, lambda x: (a @ x) * a, 0, np.inf, size**2, 0),
        Function(lambda x: space.norm(x) - 1, lambda x: space.support(x, a), 0, 1, np.inf, -1),
        Function(lambda x: np.floor(abs(a) @ x), lambda x: 0 * a, increasing=True),
        Function(lambda x: max(sum(x), 0), lambda x: 0 * a + (sum(x) > 0), 0, increasing=True),
        Function(
            lambda x: np.sin(a @ x),
            lambda x: np.cos(a @ x) * a,
            *(-(size**2), size, size**2, -np.sign(size)),
        ),
    ]
    square = Function(lambda x: x @ x + a @ x, lambda x: 2 * x + a, 2, np.inf, 2, -(a @ a) / 4)
    return found + [square] * 2 * (space.p == 2)


class ConvexModel(MapModel):
    """A set is a box, onto which every p-norm projects by clipping. R is read as R^1."""

    def _letter(self, name, is_operator=True):
        atom = as_atom(name)
        return self._atom(atom) if atom.kind == "gradient" else super()._letter(name, is_operator)

    def _atom(self, atom):
        if atom.kind not in OF_LETTERS:
            return super()._atom(atom)
        letter, rest = as_atom(atom.arguments[0]), atom.arguments[1:]
        own, is_real = self._variable(*letter.arguments), letter.kind.startswith("real")
        if atom.kind in OF_A_POINT:
            x = np.array([self.value(rest[0])]) if is_real else self.vector(rest[0])
            found = self._at_a_point(atom.kind, own, x)
            return found[0] if atom.kind in ("slope", "clipped") else found
        c = self.value(rest[0]) if rest else 0
        return float(
            {
                "infimum": np.nan_to_num(own.infimum, neginf=0),
                "bounded below": own.infimum > -np.inf,
                "differentiable": own.smooth < np.inf,
                "increasing": own.increasing,
                "convex": c <= own.convex,
                "lipschitz": c >= own.lipschitz,
                "smooth": c >= own.smooth,
            }[atom.kind]
        )

    def _at_a_point(self, kind, own, x):
        if kind == "value":
            return float(own.value(x))
        if kind in ("gradient", "slope"):
            return own.gradient(x)
        if kind == "outside":
            return float(not np.allclose(x, np.clip(x, *own), rtol=0, atol=1e-12))
        return np.clip(x, *own) * (kind == "clipped" or 1 < self.p < np.inf)


class ConvexDraw(Random):
    """f and C are on the space, and g and D on R. The context does not know their classes."""

    def __init__(self, seed, space):
        super().__init__(seed)
        self.domain, self.log, self.checker = space, [], Checker({})
        n, p = self.choice([0, 1, 2, 3, 3]), self.choice(SPACES[space])
        rng = np.random.default_rng(seed)
        values = {"p": p, "": 1, "x": rng.normal(size=n), "y": rng.normal(size=n)}
        values |= {"a": rng.normal(), "b": rng.normal(), "t": self.choice([-1, 0, 0.3, 1, 2])}
        for f, box, own in (("f", "C", MapModel(n, p, {})), ("g", "D", MapModel(1, 2, {}))):
            values[f] = self.choice(functions(own, rng.normal(size=own.n)))
            values[box] = np.sort(2 * rng.normal(size=(2, own.n)), axis=0)
            for key in ("convex", "lipschitz", "smooth"):
                best = np.nan_to_num(getattr(values[f], key), posinf=5, neginf=-5)
                values[f"{key}_{f}"] = best + self.choice([0, 0, 0, -0.5, 0.5])
        self.model = ConvexModel(n, p, values)
        numbers = ", ".join(name for name in values if "_" in name)
        binders = f"p in [1, inf); a, b, t, {numbers} in R; x, y in V; f in convex(V)"
        binders += "; g in convex(R); C in convex_set(V); D in convex_set(R)"
        claim = meaning(parse_statement(f"forall {binders.replace('V', space)}: 0 = 0"))
        self.ctx = opening(claim, vacuous=True)[1].keeping(_is_of_no_class, {})

    def read(self, text):
        self.log.append(text)
        return self.checker.term(self.ctx, text)

    def filled(self, form):
        """Each @ stands for a vector and each $ for a number, and | parts the choices."""
        vectors = ["x", "y", "x", "y", "0", "(a*x - y)", "proj(C, x + y)", "(f(x)*y + x - x)"]
        vectors += ["grad(f, y)"] * (self.domain == "hilbert")
        numbers = ["a", "b", "0", "proj(D, a)", "grad(g, b)", "f(x)", "norm(grad(f, y))"]
        sorts, text = {"@": vectors, "$": numbers}, self.choice(form.split("|"))
        return "".join(self.choice(sorts[c]) if c in sorts else c for c in text)


def _is_of_no_class(f):
    return not any(atom.kind in OF_LETTERS for atom in f.atoms)


AXIOMS = [
    "subgradient; f; @; @; convex_f",
    "subgradient; g; $; $; convex_g",
    "subgradient; f; @; @",
    "lipschitz; f; @; @; lipschitz_f",
    "lipschitz; g; $; $; lipschitz_g",
    "lipschitz_gradient; f; @; @; smooth_f",
    "lipschitz_gradient; g; $; $; smooth_g",
    "increasing; g; a; $|a + abs($)|a + abs($)",
    "infimum; f; @",
    "infimum; g; $",
    "segment; C; @|proj(C, @); @|proj(C, @); t",
    "segment; D; $|proj(D, $); $|proj(D, $); t",
    "projected; C; @",
    "projected; D; $",
    "nearest; C; @; @|proj(C, @)",
    "nearest; D; $; $|proj(D, $)",
    "equal_points; f(x); f(x + t*y)|f(x + t*(t - 1)*y)",
    "equal_points; grad(f, x); grad(f, x + t*y)|grad(f, x + t*(t - 1)*y)",
    "equal_points; proj(C, x); proj(C, x + t*y)|proj(C, x + t*(t - 1)*y)",
    "equal_points; grad(g, a); grad(g, a + t*b)|grad(g, a + t*(t - 1))",
]


@pytest.mark.parametrize("form", AXIOMS)
def test_an_axiom_is_true(form):
    """A draw counts only if it meets the premise."""
    name, *forms = form.split("; ")

    def check(draw):
        fact = {"rule": name, "terms": [draw.filled(text) for text in forms]}
        premise, conclusion = draw.checker.implication(draw.ctx, fact)
        if not draw.model.holds(premise):
            return False
        assert draw.model.holds(both(conclusion, draw.ctx.simplify(conclusion))), fact
        return True

    fuzz(check, 45, tuple(SPACES), kind=ConvexDraw)


def test_a_term_keeps_its_value_in_normal_form():
    forms = "f(@ - @)|g($*$)|norm(grad(f, @) - $*grad(f, @))|norm(proj(C, $*@) - @)^2|inf(f)*$"

    def check(draw):
        f = draw.read(draw.filled(forms + "|indicator(@ in C)|indicator($ in D)"))
        assert np.isclose(draw.model.value(f), draw.model.value(draw.ctx.normal(f)))

    fuzz(check, 90, tuple(SPACES), kind=ConvexDraw)


def test_the_derivative_of_a_value_is_the_limit_of_its_quotients():
    def check(draw):
        f = draw.read(draw.filled("f(@ + t*@)|t*f(t^2*@ - t*@)|g($*t)|g(f(t*@) + t)"))
        slope, *conditions = derivative(f, Atom.of("scalar", "t"))
        if not draw.model.holds(both(*conditions)):
            return False
        low, high = (draw.model.given(t=draw.model.values["t"] + h) for h in (-1e-5, 1e-5))
        quotient = (high.value(f) - low.value(f)) / 2e-5
        assert np.isclose(draw.model.value(slope), quotient, rtol=1e-4, atol=1e-5)
        return True

    fuzz(check, 90, tuple(SPACES), kind=ConvexDraw)


def test_some_point_is_below_each_number_above_the_infimum():
    def check(draw):
        said = added(draw, {"infimum": "g", "below": draw.filled("$|inf(g) + b"), "name": "c"})
        grid = np.sinh(np.linspace(-6, 6, 601))
        assert any(draw.model.given(c=c).holds(said) for c in sorted(grid, key=abs))

    fuzz(check, 30, tuple(SPACES), kind=ConvexDraw)


@pytest.mark.parametrize(
    ("space", "text"),
    [
        ("hilbert", "f(y) - f(x) >= sip(grad(f, x), y - x) + c*norm(y - x)^2/4"),
        ("hilbert", "norm(x - proj(C, x)) <= norm(grad(f, y)) or x + c*y in C"),
        ("hilbert", "x != y => f(x - c*grad(f, x)) - inf(f) <= norm(dual(y) - dual(x))"),
        ("normed", "grad(f, x)(y - x) + sip_minus(x, y) <= norm(grad(f, y) - c*grad(f, x))"),
        ("normed", "x in C => indicator(grad(f, x) = grad(f, y)) + sip_plus(y, x) > f(0)"),
        ("smooth", "sip(x, y) <= c*dual(x)(y) + f(x)"),
    ],
)
def test_a_lemma_on_the_line_says_what_it_says_in_one_dimension(space, text):
    binders = f"c in R; f in convex({space}, smooth=3); C in convex_set({space}); x, y in {space}"
    lemma = meaning(parse_statement(f"forall {binders}: {text}"))
    texts, truths = {"c": "t", "f": "g", "C": "D", "x": "a", "y": "b"}, set()

    def check(draw):
        fact = {"lemma": "lemma", "values": texts, "on_line": True}
        said = Checker({"lemma": lemma}).implication(draw.ctx, fact)
        values = {name: draw.model.values[own] for name, own in texts.items()}
        line = ConvexModel(1, 2, values | {v: np.array([values[v]]) for v in "xy"} | {"": 2})
        stated = both(lemma.ranges, lemma.premise), lemma.conclusion
        truths.update(found := list(map(line.holds, stated)))
        assert list(map(draw.model.holds, said)) == found

    fuzz(check, 30, ("hilbert",), kind=ConvexDraw)
    assert truths == {True, False}
