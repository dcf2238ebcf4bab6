"""Find a contradiction with squares on the Gram matrix of short words in the operators.

Each nonnegative form q gives the terms q(v), where v is a combination of words whose coefficients
are monomials in the numbers. A semidefinite program chooses the combinations, and equations between
operators enter as multiples that are 0. This is a Positivstellensatz for operators.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, combinations_with_replacement
from typing import Any

from flint import fmpq

from sipspaces.kernel.algebra import (
    DIMENSION,
    MAP,
    ONE,
    Atom,
    Monomial,
    Poly,
    content,
    product,
    term,
    total,
)
from sipspaces.kernel.logic import NONNEGATIVE, NONZERO, NULL, Relation, within
from sipspaces.kernel.opaque.words import spelled
from sipspaces.prove.closing.monomials import monomials, scalars
from sipspaces.prove.closing.products import STRICT, Reach, as_proof, in_common_form, matched
from sipspaces.prove.fact import Fact, fact
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.maps.equations import vanishing
from sipspaces.prove.maps.forms import VECTORS, Form
from sipspaces.prove.maps.scalings import Scalings
from sipspaces.prove.work import Price
from sipspaces.solvers import Matrix, Vector, solve_semidefinite

MAX_ITEMS = 34  # of one block
MAX_MONOMIALS, MAX_EQUATIONS = 150, 150
SHORT = 40  # bits, of a solution that is not worth simplifying
NUMBERS = Form(lambda f: [{"squares": [[f]], "gram": [[fmpq(1)]]}], VECTORS[0].poly, VECTORS)
"""Stands for the square of a number, whose only word is 1."""


@dataclass(frozen=True)
class Block:
    """weight * (a sum of values of the form at combinations of the items)."""

    form: Form
    weight: tuple[Fact, ...]
    items: tuple[tuple[Monomial, Poly], ...]


@cache
def _degrees(m: Monomial) -> tuple[float, float]:
    """The degrees in vectors, where a trace counts as an inner product, and in numbers."""
    found = [0.0, 0.0]
    for atom, _, e in m:
        own = _top(content(atom)) if atom.kind == "base" else _of_atom(atom)
        size = 1 if isinstance(e, Poly) else float(e)
        found = [found[0] + own[0] * size, found[1] + own[1] * size]
    return found[0], found[1]


def _of_atom(atom: Atom) -> tuple[float, float]:
    if atom.kind in ("inner", "trace") or atom is DIMENSION:
        return 2, 0
    return (1, 0) if atom.kind == "length" and MAP not in atom.arguments[0].free else (0, 1)


def _top(f: Poly) -> tuple[float, float]:
    vectors, numbers = zip(*map(_degrees, f.terms or [()]), strict=True)
    return max(vectors), max(numbers)


def vector_degree(f: Poly) -> float:
    return _top(f)[0]


class Gram:
    """The search for a contradiction in which `target`, a strict fact, has the highest degree."""

    def __init__(self, goal: Goal, target: Fact, facts: Sequence[Fact], forms: list[Form]) -> None:
        self.goal, self.ctx, self.forms = goal, goal.ctx, forms
        usable = (f for f in facts if f is not target and f.signs != NONZERO)
        self.facts = in_common_form(self.ctx, [target, *usable])
        self.target = self.facts[0].poly
        self._entry = cache(self._value)

    def attempt(
        self, words: list[Poly], zeros: Sequence[Poly], slack: int, work: float
    ) -> Proof | None:
        """`zeros` are the equations, and `slack` is the extra degree allowed in the numbers."""
        goal, meter = self.goal, self.goal.search.meter
        blocks = list(self._blocks(words, zeros, slack))
        cost = sum((len(b.items) * (len(b.items) + 1) / 2) ** 2 for b in blocks)
        if not blocks or cost > 4 * work or max(len(b.items) for b in blocks) > MAX_ITEMS:
            return None
        goal.search.tried["squares of words in the operators"] = None
        matrices = [self._matrix(block) for block in blocks]
        entries = [f for matrix in matrices for row in matrix for f in row]
        seeds = dict.fromkeys(m for f in (self.target, *entries) for m in f.terms)
        meter.spend(Price.SEMIDEFINITE_PROGRAM)
        meter.spend(Price.MATRIX_TERM, sum(len(f.terms) for f in entries))
        atoms = {x[0]: None for m in seeds for x in m}
        facts = [*self.facts, *self._zero_forms(words)]
        facts += vanishing(goal, atoms, bare=False, most=MAX_EQUATIONS)
        columns = matched(goal, facts, seeds, Reach(1, 0, 1, len(facts) + 3 * len(seeds)))
        limit = [max(_degrees(m)[k] for m in seeds) for k in (0, 1)]
        columns = [c for c in columns if all(map(float.__le__, _top(c.poly), limit))]
        free = [column for column in columns if column.signs == NULL]
        signed = [column for column in columns if column.signs != NULL]
        cones: list[list[list[Vector]]] = [
            [[dict(f.terms.items()) for f in row] for row in matrix] for matrix in matrices
        ]
        cones += [[[column.vector]] for column in signed]
        solve = partial(solve_semidefinite, cones, [c.vector for c in free], {STRICT: fmpq(1)})
        meter.spend(Price.SOLVER_STEP, min(work, cost))
        if (solution := solve(work)) is None:
            return None
        if _length(solution[0]) > SHORT and (simpler := solve(work, low_rank=True)):
            solution = min(solution, simpler, key=lambda found: _length(found[0]))
        grams, weights = solution
        terms: list[tuple[Sequence[Fact], list[Any]]] = []
        for k, gram in sorted(grams.items(), reverse=True):
            if k < len(blocks):
                terms += self._terms(blocks[k], gram)
            else:
                terms.append(((c := signed[k - len(blocks)]).facts, c.cited(gram[0][0])))
        terms += [(c.facts, c.cited(w)) for c, w in zip(free, weights, strict=True) if w]
        proof = as_proof(terms)  # The normal form drops a vector whose coefficient is 0.
        return proof if goal.search.draft.checks(self.ctx, proof) else None

    def _zero_forms(self, words: list[Poly]) -> Iterator[Fact]:
        for form in (form for form in self.forms if form.is_zero):
            for a, b in combinations_with_replacement(words, 2):
                v = a if a == b else a + b
                yield fact(self.ctx, Relation(form.between(v, v), NULL), form.cite(v)[0])

    def _value(self, form: Form, a: Poly, b: Poly) -> Poly:
        self.goal.search.meter.spend(Price.CONTEXT_TERM, len(form.bilinear.terms))
        return ONE if form is NUMBERS else self.ctx.normal(form.between(a, b))

    def _matrix(self, block: Block) -> list[list[Poly]]:
        weight = product(f.poly for f in block.weight)
        return [
            [
                self.ctx.normal(term(m) * term(n) * weight * self._entry(block.form, b, a))
                for n, b in block.items[: i + 1]
            ]
            for i, (m, a) in enumerate(block.items)
        ]

    def _blocks(self, words: list[Poly], zeros: Sequence[Poly], slack: int) -> Iterator[Block]:
        """Only items whose squares have the homogeneity of the target are kept."""
        forms = [form for form in self.forms if not form.is_zero]
        polys = [*(f.poly for f in self.facts), *(form.bilinear for form in self.forms), *zeros]
        scalings, (most, numbers) = Scalings([*polys, *words]), _top(self.target)
        numbers = max(numbers, *(_top(form.bilinear)[1] for form in forms))
        letters = scalars([*self.facts, *(Fact(f.bilinear, NULL, ()) for f in forms)])
        letters = [x for x in letters if "?" not in x[0].key]
        coefficients = monomials(self.ctx, letters, (most + numbers + slack) / 2, MAX_MONOMIALS)
        wanted = scalings.grade(self.target)
        values = list(self._at_vectors(words)) if most > 2 else []
        if values and any(f.signs == NULL and vector_degree(f.poly) for f in self.facts):
            most += slack  # With a unit vector, a number may be written with its norm.
        for form in [*forms, NUMBERS]:
            own = ONE if form is NUMBERS else form.bilinear
            for weight in self._weights(letters, values, form is NUMBERS):
                fixed = product(term(next(iter(f.poly.terms))) for f in weight)
                used = [
                    sum(x) for x in zip(_top(own), *(_top(f.poly) for f in weight), strict=True)
                ]
                grade = scalings.grade(fixed * own)
                items = tuple(
                    (m, w)
                    for m in coefficients
                    if used[0] + 2 * _degrees(m)[0] <= most
                    and used[1] + 2 * _degrees(m)[1] <= numbers + slack
                    for w in ([ONE] if form is NUMBERS else words)
                    for item in [scalings.grade(term(m) * w)]
                    if all(g + 2 * i == t for g, i, t in zip(grade, item, wanted, strict=True))
                )
                if len(items) > (form is NUMBERS):
                    yield Block(form, weight, items)

    def _at_vectors(self, words: list[Poly]) -> Iterator[Fact]:
        """The value of each form at each bare vector."""
        for form in (form for form in self.forms[1:] if not form.is_zero):
            for v in (v for v in words if not spelled(v)[0]):
                yield Fact(self._entry(form, v, v), NONNEGATIVE, tuple(form.cite(v)), form.steps)

    def _weights(
        self, letters: list[Any], values: list[Fact], any_fact: bool
    ) -> Iterator[tuple[Fact, ...]]:
        """Products of a few facts about the numbers, and for a square of numbers any one fact."""
        signed = [f for f in self.facts if f.signs != NULL]
        simple = [f for f in signed if not vector_degree(f.poly)]
        for f in (term((x,), side) for x in letters for side in (1, -1)):
            is_square = vector_degree(f) > 1 and DIMENSION not in f.atoms
            if within(self.ctx.signs(f), NONNEGATIVE) and not is_square:
                simple.append(Fact(f, NONNEGATIVE, (f,)))
        for n in range(4 if len(simple) <= 5 else 3 if len(simple) <= 10 else 2):
            yield from combinations(simple, n)
        yield from ((f,) for f in values if f.poly.terms)
        for own in (f for f in signed[1:] if any_fact and f not in simple):
            yield from [(own,), *((own, g) for g in simple)]

    def _terms(self, block: Block, gram: Matrix) -> Iterator[tuple[Sequence[Fact], list[Any]]]:
        facts = [*block.weight, Fact(ONE, NULL, (), block.form.steps)]
        weight = [x for f in block.weight for x in f.factors]
        for c, v in as_squares(gram, [term(m) * w for m, w in block.items]):
            yield facts, [ONE * c, *weight, *block.form.cite(v)]


def as_squares(gram: Matrix, items: Sequence[Poly]) -> Iterator[tuple[fmpq, Poly]]:
    """The form with this matrix as a sum of terms c v^2, by symmetric elimination."""
    rows = [list(row) for row in gram]
    for k, row in enumerate(rows):
        if pivot := row[k]:
            line = [x / pivot for x in row]
            for other, c in zip(rows[k + 1 :], line[k + 1 :], strict=True):
                other[:] = [x - c * pivot * y for x, y in zip(other, line, strict=True)]
            yield pivot, total(u * c for u, c in zip(items, line, strict=True))


def _length(grams: dict[int, Matrix]) -> int:
    """About the number of bits that it takes to write a solution."""
    return sum(int(x.p * x.q).bit_length() for q in grams.values() for row in q for x in row)
