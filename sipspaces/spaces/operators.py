"""A matrix on a space: the way to its norm and its numerical range that the space allows."""

from __future__ import annotations

import math
import numbers
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
from flint import arb

from sipspaces.calculus.derived_operations import MATRIX_NORMS
from sipspaces.calculus.sympy_bridge import to_sympy
from sipspaces.calculus.sympy_classes import Enclosed
from sipspaces.kernel import Rejected
from sipspaces.kernel.concrete.carrying import convexity, decided
from sipspaces.kernel.concrete.seminorms import FIRST, gauge
from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, compare, exact_text
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import Ball, precision, workprec
from sipspaces.numbers.exact import EXACT, is_zero
from sipspaces.numbers.implicit import midpoint
from sipspaces.spaces.arguments import exactly, listed
from sipspaces.spaces.calculation import Calculation
from sipspaces.spaces.cones import MOST_COORDINATES, Bounds, Objective, ball_axes, highest, narrowed
from sipspaces.spaces.definition import SpaceDefinition
from sipspaces.spaces.enclosure import Enclosure, NumericalRange, between
from sipspaces.spaces.jets import BALLS, JetArithmetic
from sipspaces.spaces.models import LpImage, Model, Quadratic, is_absolute, model_of
from sipspaces.spaces.numerical_ranges import Growth, JetGrowth, LpGrowth, lp_growth_ceiling
from sipspaces.spaces.operator_norms import (
    Stretch,
    ball_p_norm,
    lp_bounds,
    lp_closed_form,
    rank_one_factors,
    simple_vectors,
)
from sipspaces.spaces.top_eigenvalue import balls_of, identity, top_eigenvalue, top_eigenvector
from sipspaces.spaces.witnesses import climbed, simplest
from sipspaces.syntax.constructions import coordinates, norm_of
from sipspaces.syntax.tree import Apply, Construction, Expr, walk

MOST_ROWS = 40
MOST_DIGITS = 50
_MOST_IN_LP = 5  # In more dimensions no search of any reasonable length beats interpolation.
_WORK = 800_000  # for an effort of 1, in nodes of the norm's expression times the dimension
_DEAR = {"orlicz": 500} | dict.fromkeys(MATRIX_NORMS, 60)  # what these count as, in nodes
_DEARER: dict[type, int] = {LpGrowth: 2, JetGrowth: 10}
_VAST_POWER = re.compile(r"\^\(?-?(\d+/)?\d{3}")
_FAINTEST = arb(2) ** -200


def operator_on(space: SpaceDefinition, matrix: object, digits: object, effort: object) -> Operator:
    """Reads what a user passed."""
    if space.construction.option("on"):
        raise InputError(f"a matrix acts on coordinates, and the vectors of {space} are functions")
    if space.parameters:
        raise InputError(f"this needs numbers, and {space} depends on {space.parameters[0]}")
    if not isinstance(digits, numbers.Integral) or not 1 <= int(digits) <= MOST_DIGITS:
        raise InputError(f"digits is a whole number from 1 to {MOST_DIGITS}, not {digits!r}")
    if not isinstance(effort, numbers.Real) or not 0 < float(effort) < math.inf:
        raise InputError(f"effort is a positive number, not {effort!r}")
    wanted = "a square matrix, as a list of rows"
    rows = [listed(row, wanted) for row in listed(matrix, wanted)]
    n = len(rows)
    for place, row in enumerate(rows, 1):
        if len(row) != n:
            cause = f"the number of rows is {n}, and the length of row {place} is {len(row)}"
            raise InputError(f"the matrix is not square: {cause}")
    if space.dimension not in (None, n):
        raise InputError(f"the space has dimension {space.dimension}, and the matrix is {n} by {n}")
    if n > MOST_ROWS:
        raise InputError(f"the matrix has {n} rows, and the limit is {MOST_ROWS}")
    a = np.array([list(map(_entry, row)) for row in rows], dtype=object)
    return Operator(space, a, int(digits), float(effort))


def _entry(value: object) -> Real:
    if getattr(value, "free_symbols", None):
        raise InputError(f"the matrix needs numbers, and its entry {value} has a symbol")
    return exactly(value)


@dataclass(frozen=True)
class Operator:
    """Closed forms come first. A space that is an image of l^p is searched as l^p itself."""

    space: SpaceDefinition
    a: Value
    digits: int
    effort: float

    def norm(self) -> Enclosure:
        a, model, exact = self.a, self._model, self.space.formulas(EXACT, {})
        with workprec(self._bits):
            if self._is_diagonal:
                return self._largest(identity(len(a)), lambda x: abs(x @ a @ x))
            if corners := self._corners(simple_vectors):
                return self._largest(corners, lambda x: exact.norm(a @ x) / exact.norm(x))
            if isinstance(model, Quadratic):
                square = a.T @ model.gram @ a
                value = top_eigenvalue(square, model.gram).abs_power(Real.of(Fraction(1, 2)))
                stretch = Stretch(self._ball_norm, balls_of(a))
                return self._near(value, stretch, top_eigenvector(square, model.gram))
            if self._lp:
                return self._lp_norm(*self._lp)
            at = Calculation(self.space, EXACT, {}, [], 0)
            if (factors := rank_one_factors(a)) and at.dual_formulas:
                value = exact.norm(factors[0]) * at.dual_norm(factors[1])
                stretch = Stretch(self._ball_norm, balls_of(a))
                return self._near(value, stretch, balls_of(at.riesz(factors[1])))
            self._require_searchable()
            stretch = Stretch(self._ball_norm, balls_of(a))
            return self._between(stretch, self._searched(stretch, self._start(stretch)))

    def numerical_range(self) -> NumericalRange:
        with workprec(self._bits):
            return NumericalRange(-replace(self, a=-self.a)._growth(), self._growth())

    def _growth(self) -> Enclosure:
        a, model, exact = self.a, self._model, self.space.formulas(EXACT, {})
        if self._is_diagonal:
            return self._largest(identity(len(a)), lambda x: x @ a @ x)
        if corners := self._corners(_outward_vectors):
            return self._largest(corners, lambda x: exact.sip_plus(x, a @ x) / exact.norm(x) ** 2)
        if isinstance(model, Quadratic):
            symmetric = (model.gram @ a + a.T @ model.gram) / 2
            growth = Growth(self._ball_norm, balls_of(a), self._step)
            value = top_eigenvalue(symmetric, model.gram)
            return self._near(value, growth, top_eigenvector(symmetric, model.gram))
        if self._lp:
            return self._lp_growth(*self._lp)
        self._require_searchable()
        jets = self.space.formulas(JetArithmetic(len(a) + 1), {})
        growth = JetGrowth(self._ball_norm, balls_of(a), self._step, jets)
        return self._between(growth, self._searched(growth, self._start(growth)))

    # The space.

    @cached_property
    def _expression(self) -> Expr:
        return norm_of(self.space.construction, coordinates(len(self.a)))

    @cached_property
    def _model(self) -> Model | None:
        return model_of(self._expression, len(self.a))

    @cached_property
    def _lp(self) -> tuple[Real, Value] | None:
        """p and T A T^(-1), if an invertible T makes the space l^p for a finite p."""
        model = self._model
        if isinstance(model, LpImage) and model.p and model.inverse is not None:
            return model.p, model.rows @ self.a @ model.inverse
        return None

    @cached_property
    def _is_conditional(self) -> bool:
        """Whether a formula of the user's is in it, whose shape does not make it a norm."""
        if self._model or not _has_formula(self.space.construction):
            return False
        with suppress(Rejected, ArithmeticError):
            shape = gauge(self._expression)
            return not (shape.degree == FIRST and all(map(decided, convexity(shape, len(self.a)))))
        return True

    @cached_property
    def _generic(self) -> Value:
        """A vector in general position."""
        return EXACT.vector([arb(k + 2).log().sin().mid() for k in range(len(self.a))])

    @cached_property
    def _ball_norm(self) -> Callable[[Value], Ball]:
        """Where balls say nothing, as at a double singular value, a vector nearby is taken."""
        norm = self.space.formulas(BALLS, {}).norm

        def enclosed(x: Value) -> Ball:
            if (size := norm(x)).is_finite():
                return size
            nudge = self._generic * (highest(abs(x)) / 2 ** (precision() // 3))
            return norm(x + nudge) + norm(nudge) * arb(0, 1)

        return lambda x: arb(0) if all(c.is_zero() for c in x) else enclosed(x)

    def _require_searchable(self) -> None:
        x, norm = self._generic, self._ball_norm
        if not (norm(x) * 3).overlaps(norm(x * -3)):
            raise InputError("this is not a norm: norm(-3*x) is not 3*norm(x) for every x")
        if len(self.a) > MOST_COORDINATES:
            limit = f"the limit for a search in {self.space} is {MOST_COORDINATES}"
            raise InputError(f"the matrix has {len(self.a)} rows, and {limit}")

    # Closed forms.

    @property
    def _is_diagonal(self) -> bool:
        """Whether it is a multiple of Id, or diagonal for a norm that rises with each |x_i|."""
        a = self.a
        is_scalar = all(map(is_zero, (a - identity(len(a)) * a[0, 0]).flat))
        return is_scalar or (_is_diagonal(a) and is_absolute(self._expression))

    def _corners(self, of_lp: Callable[[Value], list[Value]]) -> Sequence[Value] | None:
        """A few vectors, one of which is known to be best. `of_lp` gives them for p = 1 and inf."""
        a, model, axes = self.a, self._model, identity(len(self.a))
        if not isinstance(model, LpImage):
            return None
        if model.inverse is None:
            return model.vertices
        b = model.rows @ a @ model.inverse
        if model.is_polyhedral or _is_diagonal(b):
            return [model.inverse @ x for x in (axes if model.p else of_lp(b))]
        return None

    def _largest(self, vectors: Sequence[Value], value: Callable[[Value], Real]) -> Enclosure:
        values = list(map(value, vectors))
        best = max(range(len(values)), key=lambda k: values[k].ball(precision()).mid())
        return self._exactly(EXACT.largest(values), vectors[best])

    def _near(self, value: Real, objective: Objective, x: Value) -> Enclosure:
        """An exact value, and a simple vector that nearly attains it."""
        ball = value.ball(precision())
        enough = ball - self._allowance(objective, ball)
        return self._exactly(value, self._witness(objective, x, enough)[0])

    def _exactly(self, value: Real, x: Value) -> Enclosure:
        number = _expression_of(value)
        return self._finished(Enclosure(number, number, digits=self.digits), x)

    # Searches.

    def _lp_norm(self, p: Real, b: Value) -> Enclosure:
        stretch = Stretch(ball_p_norm(p), balls_of(b))
        known = lp_bounds(stretch, b, p)
        if (value := lp_closed_form(b, p)) is None:
            return self._between(stretch, self._searched(stretch, known))
        known = replace(known, upper=highest([value.ball(precision())]))
        return self._near(value, stretch, self._searched(stretch, known).vector)

    def _lp_growth(self, p: Real, b: Value) -> Enclosure:
        """For p < 2 the transpose is searched, in the dual space, where the rate is smooth."""
        growth = searched = LpGrowth(p, balls_of(b), self._step)
        if compare(p, 2) == -1:
            searched = LpGrowth(p / (p - 1), balls_of(b.T), self._step)
        ceiling, axes = lp_growth_ceiling(b, p), identity(len(b))
        starts = [*map(balls_of, _outward_vectors(b if searched is growth else b.T))]
        starts += [*ball_axes(len(b)), top_eigenvector(b + b.T, axes)]
        found = self._searched(searched, searched.best_of(starts, ceiling))
        if searched is not growth:
            x = searched.support(found.vector / highest(abs(found.vector)))
            x = EXACT.vector([c.mid().sgn() * abs(c).max(_FAINTEST) for c in x])
            found = replace(found, vector=x)
        return self._between(growth, found)

    def _start(self, objective: Objective) -> Bounds:
        return objective.best_of(ball_axes(len(self.a)))

    def _searched(self, objective: Objective, known: Bounds) -> Bounds:
        def allowance(lower: Ball) -> Ball:
            return self._allowance(objective, lower) / 2

        found = narrowed(objective, known, allowance, self._steps(objective))
        if not found.upper.is_finite():
            raise Undecided("the search found no upper bound; a larger effort may")
        if found.upper <= found.lower + allowance(found.lower):
            return found
        return climbed(objective, found, highest([abs(found.upper) + abs(found.lower)]))

    def _steps(self, objective: Objective) -> int:
        """Work is counted and not timed, so that load cannot change a result."""
        n = len(self.a)
        if self._lp and n > _MOST_IN_LP:
            return 0
        nodes = sum(_DEAR.get(u.op, 1) for u in walk(self._expression) if isinstance(u, Apply))
        cost = n * (4 * n if self._lp else nodes) * _DEARER.get(type(objective), 1)
        return math.ceil(Fraction(self.effort) * _WORK / cost)

    def _between(self, objective: Objective, found: Bounds) -> Enclosure:
        """The lower bound is the value at the vector that the user gets."""
        allowed = self._allowance(objective, found.lower)
        spare = max(found.upper - found.lower, allowed / 100, key=lambda c: c.mid()) / 50
        x, lower = self._witness(objective, found.vector, found.lower - spare)
        if not lower.is_finite():
            raise Undecided("no ball encloses the result")
        if lower > found.upper:
            raise InputError("this is not a norm: it is not convex, or not homogeneous")
        result = between(midpoint(lower), midpoint(found.upper), self.digits)
        is_sharp = bool(Real.of(result.width).ball() < allowed)
        return self._finished(replace(result, is_sharp=is_sharp), x)

    def _witness(self, objective: Objective, x: Value, enough: Ball) -> tuple[Value, Ball]:
        """A vector of fractions in the space's own coordinates, and a bound below its value."""
        model, there = self._model, identity(len(x))
        if self._lp and isinstance(model, LpImage):
            there, x = model.rows, balls_of(model.inverse) @ x
        return simplest(x, lambda y: objective.vertex(balls_of(there @ y)).value, enough)

    def _finished(self, result: Enclosure, x: Value) -> Enclosure:
        vector = np.array(list(map(_expression_of, x)), dtype=object).reshape(
            self.space.shape or -1
        )
        return replace(result, vector=vector.tolist(), is_conditional=self._is_conditional)

    def _allowance(self, objective: Objective, value: Ball) -> Ball:
        """The width asked for. An end of a range may be 0, so the size of A counts too."""
        floor = objective.scale / 8 if isinstance(objective, Growth) else arb(0)
        return abs(value).max(floor) / 10**self.digits if value.is_finite() else arb(0)

    @property
    def _step(self) -> Ball:
        """For difference quotients, whose error is then well below the width."""
        return arb(2) ** -(4 * self.digits + 8)

    @property
    def _bits(self) -> int:
        """A third of them hold the nudge at a double singular value, which is below the step."""
        return 6 * (4 * self.digits + 8)


def _expression_of(value: Real) -> Value:
    """SymPy would work out a power such as 2^1000001, and try to factor it under a root."""
    is_vast = value.fraction() is None and _VAST_POWER.search(exact_text(value) or "")
    return Enclosed(value) if is_vast else to_sympy(value)


def _is_diagonal(a: Value) -> bool:
    return all(i == j or is_zero(a[i, j]) for i, j in np.ndindex(a.shape))


def _outward_vectors(a: Value) -> list[Value]:
    """The signs of each row, with 1 on the diagonal. The rate for p = inf is largest at one."""
    signs = [[1 if i == j else c.known_sign() for j, c in enumerate(r)] for i, r in enumerate(a)]
    return [EXACT.vector(list(map(Real.of, row))) for row in signs]


def _has_formula(construction: object) -> bool:
    if not isinstance(construction, Construction):
        return False
    own = construction.name in ("normed", "orlicz")
    return own or any(map(_has_formula, construction.arguments))
