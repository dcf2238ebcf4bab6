"""Changes to an instance that give its operators and functionals what the hypotheses ask of them.

Classes and bounds in the Loewner order are read from the claim. For any other hypothesis, none of
the changes is known to apply: `equations` tries them in turn.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import permutations, product

import numpy as np

from sipspaces.evaluate import Compiled, Instance, evaluation_at
from sipspaces.evaluate.claim import is_positive
from sipspaces.evaluate.layout import Layout
from sipspaces.evaluate.matrices import constant, length, places
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import Array, Floats, Numbers
from sipspaces.refute import forms
from sipspaces.refute.cases import Case, Condition
from sipspaces.syntax.tree import Apply, Expr, Number, Space, Variable
from sipspaces.syntax.types import Type

MOST_UNKNOWNS = 16
"""Of a linear system."""
MOST_NAMES = 3

Change = Callable[[Numbers, Instance], Instance]


@dataclass(frozen=True, eq=False)
class Structure:
    """A step of a plan that needs no solver. It makes about `effort` evaluations."""

    changes: tuple[Change, ...]
    effort: int = 3

    def apply(self, claim: Compiled, instance: Instance, f: Numbers) -> Instance:
        for change in self.changes:
            instance = change(f, instance)
        return instance


def classes(layout: Layout, case: Case) -> list[Structure]:
    """Puts each operator in its class, and between its given bounds that use no later operator."""
    claim, changes = layout.claim, list[Change]()
    later = set(claim.operators)
    for name, space in claim.operators.items():
        assert space.maps is not None
        low, high = (_bound(claim, case, name, side, later) for side in (1, -1))
        later.remove(name)
        if space.maps.is_idempotent:
            changes.append(partial(_formed, claim, name, forms.projection))
            continue
        if is_positive(space) and low is None:
            low = Number(Fraction(0), Type.OPERATOR)
        if low or high:
            changes.append(partial(_confined, claim, name, low, high))
    return [Structure(tuple(changes))] if changes else []


def _bound(claim: Compiled, case: Case, name: str, side: int, later: set[str]) -> Expr | None:
    """The last B of a given A >= B, for side 1, or of a given A <= B."""
    found = None
    for given in (c for c in case.givens if c.is_loewner and c.everywhere):
        for own, other, sign in ((given.left, given.right, side), (given.right, given.left, -side)):
            is_known = later.isdisjoint(claim.sources(claim.free(other)))
            if own == Variable(name, Type.OPERATOR) and sign in given.signs and is_known:
                found = found if other.type.is_pointwise else other
    return found


def _formed(claim: Compiled, name: str, form: forms.Form, f: Numbers, at: Instance) -> Instance:
    return at.with_values({name: _charged(claim, form(f, at.values[name]))})


def _confined(
    claim: Compiled, name: str, low: Expr | None, high: Expr | None, f: Numbers, at: Instance
) -> Instance:
    values = evaluation_at(claim, at, f)
    ends = (end and values(end) for end in (low, high))
    return at.with_values({name: _charged(claim, forms.between(f, at.values[name], *ends))})


def _charged(claim: Compiled, a: Value, passes: int = 10) -> Value:
    """The matrix, once the work of so many products has been counted."""
    work = 0.02 + 4e-6 * a.value.size if isinstance(a, Floats) else 0.005 * a.size
    claim.charge(passes * work * length(a) ** 0.25)
    return a


def structures(layout: Layout, condition: Condition) -> Iterator[Structure]:
    """The changes to the maps of a condition that might meet it, the least restrictive first."""
    claim, used = layout.claim, layout.claim.sources(condition.names)
    kinds = {n: d.member for n, d in claim.domains.items() if n in used and isinstance(d, Space)}
    names = [name for name in reversed(layout.elements) if name in kinds]
    operators, functionals, vectors = (
        [name for name in names if kinds[name] is kind][:MOST_NAMES]
        for kind in (Type.OPERATOR, Type.DUAL, Type.VECTOR)
    )
    formed = partial(partial, _formed, claim)
    unknowns = [name for name in operators + functionals if _is_solvable(layout, condition, name)]
    solved = {name: _Linear(layout, condition, name) for name in unknowns}
    effort = layout.dimension**2 + 3
    yield from (Structure((change,), effort) for change in solved.values())
    for form, name in product(forms.FORMS[:-2], operators):
        yield Structure((formed(name, form),))
    for form, (other, name) in product(forms.FORMS, permutations(operators[1::-1], 2)):
        if name in solved:
            yield Structure((formed(other, form), solved[name]), effort)
    for name in (name for name in solved if name in operators):
        # Symmetric operators that commute are diagonal in one basis.
        diagonal = [formed(other, _diagonal_member(claim, other)) for other in operators]
        yield Structure((*diagonal, _Linear(layout, condition, name, is_diagonal=True)), effort)
    for form in forms.FORMS if operators else ():
        yield Structure(tuple(formed(name, form) for name in operators))
    for u, x in product(functionals, vectors):
        dual = Apply("dual", (Variable(x, Type.VECTOR),), Type.DUAL)
        yield from (Structure((partial(_norming, claim, u, dual, s),)) for s in (True, False))


def _is_solvable(layout: Layout, condition: Condition, name: str) -> bool:
    is_plain = condition.type.is_vector and not condition.type.is_pointwise
    return condition.is_equation and is_plain and len(layout.rows(name)) <= MOST_UNKNOWNS


def _diagonal_member(claim: Compiled, name: str) -> forms.Form:
    maps = claim.operators[name].maps
    if maps and maps.is_idempotent:
        return lambda f, a: forms.projection(f, forms.diagonal(f, 2 * a - 1))
    return forms.diagonal


def _norming(
    claim: Compiled, u: str, dual_of_x: Expr, scaled: bool, f: Numbers, at: Instance
) -> Instance:
    """u = dual(x), or a positive multiple. These are the cases of equality in u(x) <= |u| |x|."""
    dual = evaluation_at(claim, at, f)(dual_of_x)
    return at.with_values({u: dual * f.abs(at.values[u][0]) if scaled else dual})


@dataclass(frozen=True, eq=False)
class _Linear:
    """Solves an equation of vectors or of maps that is affine in one map, such as A B = B A.

    Elimination takes the last entries as pivots, and the others keep their values. The solution
    0 is undefined, so that a plan looks on for a less trivial one.
    """

    layout: Layout
    equation: Condition
    name: str
    is_diagonal: bool = False

    def _basis(self) -> Array:
        """A row for each direction in which the map may move."""
        rows = self.layout.rows(self.name)
        free = rows[places(self.layout.dimension).diagonal()] if self.is_diagonal else rows
        return np.unique(free)[:, None] == rows

    def __call__(self, f: Numbers, at: Instance) -> Instance:
        def gap(value: Value) -> Value:
            moved = evaluation_at(self.layout.claim, at.with_values({self.name: value}), f)
            return moved(self.equation.left) - moved(self.equation.right)

        start, basis = at.values[self.name], [constant(f, row) for row in self._basis()]
        residual = gap(start)
        steps = _solution(f, [gap(start + step) - residual for step in basis], residual)
        value = sum((step * steps[k] for k, step in enumerate(basis)), start)
        value = f.if_zero(value, f.number(0), _charged(self.layout.claim, value, length(residual)))
        if not self.is_diagonal:
            value = value * f.sign(f.positive(f.total(f.abs(value)), "the solution is trivial"))
        return at.with_values({self.name: value})


def _solution(f: Numbers, columns: list[Value], residual: Value) -> Value:
    """A t with sum t_k columns_k + residual = 0 if there is one, by Gauss-Jordan elimination."""
    zero, one, rows = f.number(0), f.number(1), length(residual)
    system, pivots = _stacked([*columns, residual]), []
    for i in range(rows):
        row = system[:, i]
        pivot = _last_nonzero(f, row[:-1])
        lead = f.total(pivot * row[:-1])
        row = f.if_zero(lead, zero, row / f.if_zero(lead, one, lead))
        factors = f.total(system[:-1] * pivot[:, None]) - constant(f, np.eye(rows)[i])
        system = system - row[:, None] * factors
        pivots.append(pivot)
    return -sum(pivot * system[-1][i] for i, pivot in enumerate(pivots))


def _stacked(vectors: list[Value]) -> Value:
    if not isinstance(vectors[0], Floats):
        return np.array(vectors, dtype=object)
    parts = np.broadcast_arrays(*(x.value for x in vectors), *(x.size for x in vectors))
    return Floats(np.array(parts[: len(vectors)]), np.array(parts[len(vectors) :]))


def _last_nonzero(f: Numbers, row: Value) -> Value:
    """1 at the last entry that is not zero, and 0 elsewhere."""
    is_used = (
        ~row.is_tie() if isinstance(row, Floats) else np.array([x.known_sign() for x in row]) != 0
    )
    mask = is_used & (np.cumsum(is_used[::-1], axis=0)[::-1] == 1)
    return Floats(1.0 * mask, 0.0 * mask) if isinstance(row, Floats) else constant(f, mask)
