"""Find a contradiction with sums of squares, by semidefinite programming.

A square is that of a combination of items c u_1 x ... x u_k, where c is a monomial in the atoms and
the u are vectors or functions. With k = 0 it is the square of a number, with k = 1 the integral of
a square, and k = 2 gives Cauchy-Schwarz. Only items of the right homogeneity are kept, and sign
changes and permutations of the u split the problem into blocks.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations

from flint import fmpq, fmpq_mat

from sipspaces.kernel.algebra import ONE, Monomial, Poly, apply, multiply, product, term, total
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NONNEGATIVE, NULL, within
from sipspaces.kernel.normal_form import is_number
from sipspaces.prove.closing.grading import Grading, Parity
from sipspaces.prove.closing.monomials import monomials, scalars
from sipspaces.prove.closing.products import (
    STRICT,
    Column,
    Reach,
    as_proof,
    in_common_form,
    matched,
)
from sipspaces.prove.closing.symmetry import Tensor, Word, irreducible_tensors
from sipspaces.prove.fact import Fact
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.integrands import half_line_variable, integrands, is_quadratic
from sipspaces.prove.summands import summed_vectors
from sipspaces.prove.terms import degree, top_degree
from sipspaces.prove.work import Price
from sipspaces.solvers import Matrix, Vector, solve_semidefinite

SHORT = 12  # bits, of a solution that is not worth simplifying
TIDYING_WORK = 1e5


@dataclass(frozen=True)
class Size:
    """How far to look."""

    length: int  # of the longest word
    slack: int  # the degree allowed above the target's
    items: int  # the root of the sum of the squares of the blocks' sizes
    work: float  # for the solver
    weights: int = 3  # the most facts that multiply one sum of squares


@dataclass(frozen=True)
class Block:
    """weight * (a sum of squares of combinations of the items)."""

    weight: tuple[Fact, ...]
    items: tuple[tuple[Monomial, Tensor], ...]


class Squares:
    """The search for a contradiction in which `target` has the highest degree."""

    def __init__(
        self, goal: Goal, facts: Sequence[Fact], target: Fact, families: list[list[Poly]]
    ) -> None:
        self.goal, self.ctx = goal, goal.ctx
        self.facts = in_common_form(self.ctx, [target, *(f for f in facts if f is not target)])
        self.target = self.facts[0].poly
        equations = [atom.poly - self.ctx.normal(f) for atom, f in self.ctx.equals.items()]
        self.families, self.functions = families, [u for members in families for u in members]
        equations += [u for u in self.functions if len(u.terms) > 1]
        products = (apply("integral", u * v) for u in summed_vectors(goal) for v in self.functions)
        equations += [f - self.ctx.normal(f) for f in products]
        self.grading = Grading(self.ctx, [*(f.poly for f in self.facts), *equations], self.target)
        self.scalars = scalars(self.facts)
        self._inner, self._pairing = cache(self._inner_product), cache(self._tensor_product)
        self._entries, self._by_grade = cache(self._block_entries), cache(self._graded_monomials)
        self._tensors = cache(self._graded_tensors)
        pairs = combinations(range(len(families[0])), 2)
        inner = [top_degree(self._inner(u, v)) for u, v in pairs] if is_quadratic(goal) else []
        inner += map(degree, integrands(goal)) if half_line_variable(goal) else []
        # Polarised, an inner product has degree 2; a moment given as a number keeps its own.
        self._top = max([top_degree(self.target), *inner])
        self._solved: dict[tuple[Block, ...], float] = {}

    def attempt(self, size: Size) -> Proof | None:
        blocks = tuple(self._blocks(size))
        fits = 0 < sum(len(block.items) ** 2 for block in blocks) <= size.items**2
        if not fits or self._solved.get(blocks, 0) >= size.work:
            return None
        self.goal.search.tried["sums of squares"] = None
        self._solved[blocks] = size.work
        matrices = [self._entries(block) for block in blocks]
        entries = (entry for matrix in matrices for row in matrix for entry in row)
        seeds = dict.fromkeys([*self.target.terms, *(m for f in entries for m in f.terms)])
        meter = self.goal.search.meter
        meter.spend(Price.SEMIDEFINITE_PROGRAM)
        meter.spend(Price.MATRIX_TERM, sum(len(f.terms) for q in matrices for r in q for f in r))
        meter.spend(Price.SOLVER_STEP, min(size.work, sum(len(q) ** 4 / 4 for q in matrices)))
        limit = max(map(degree, seeds))
        columns = matched(self.goal, self.facts, seeds, Reach(1, 0, 1, 4 * size.items))
        columns = [column for column in columns if top_degree(column.poly) <= limit]
        free = [column for column in columns if column.signs == NULL]
        signed = [column for column in columns if column.signs != NULL]
        cones: list[list[list[Vector]]] = [
            [[dict(f.terms.items()) for f in row] for row in q] for q in matrices
        ]
        cones += [[[column.vector]] for column in signed]
        solve = partial(solve_semidefinite, cones, [c.vector for c in free], {STRICT: fmpq(1)})
        solution = solve(size.work)
        if solution is None:
            return None
        if _length(solution) > SHORT and (simpler := solve(TIDYING_WORK, low_rank=True)):
            solution = min(solution, simpler, key=_length)
        grams, weights = solution
        used = [(signed[k - len(blocks)], q[0][0]) for k, q in grams.items() if k >= len(blocks)]
        used += [(column, w) for column, w in zip(free, weights, strict=True) if w]
        terms = [(column.facts, column.cited(w)) for column, w in used]
        for k, block in enumerate(blocks):
            if k in grams:
                weight = Column(block.weight, ONE, ONE, NONNEGATIVE).cited(fmpq(1))
                terms.append((block.weight, [*weight, self._rule(block, grams[k])]))
        return as_proof(terms)

    def _blocks(self, size: Size) -> Iterator[Block]:
        top = self._top + size.slack
        by_grade = self._by_grade(top, 30 * size.items)
        lengths = [
            k for k in range(size.length + 1) if len(self.families[0]) ** k <= 12 * size.items
        ]
        for weight in self._weights(size):
            f = self.ctx.normal(product(g.poly for g in weight))
            room, first = top - top_degree(f), next(iter(f.terms), ())
            if room < 0 or not f.terms or self.grading.parity(first):
                continue
            groups: dict[tuple[Word, Hashable], list[tuple[Monomial, Tensor]]] = defaultdict(list)
            for shape, tensor, square, least, word in (
                t for k in lengths for t in self._tensors(k)
            ):
                for m in by_grade.get(self.grading.missing(first, square), ()):
                    if 2 * degree(m) + least <= room + 1e-9:
                        groups[shape, self.grading.parity(m) ^ word].append((m, tensor))
            for (shape, _), items in groups.items():  # A lone monomial is a column already.
                if len(items) > 1 or len(items[0][1]) > 1 or (shape[1:] == (1,) and not weight):
                    yield Block(weight, tuple(items))

    def _weights(self, size: Size) -> Iterator[tuple[Fact, ...]]:
        """What a sum of squares may be multiplied by: 1, and products of nonnegative things."""
        top, terms = self._top + size.slack, len(self.target.terms)
        simple = [
            f
            for f in self.facts
            if f.simple and f.signs != NULL and (f.cost <= 1 or is_number(f.poly))
            if top_degree(f.poly) < top or len(f.poly.terms) < terms
        ]
        for letter in self.scalars:
            atom, universal = letter[0], self.ctx.universal
            is_square = (
                atom.kind == "integral"
                and letter[2] == 1
                and within(universal.termwise(atom.arguments[0]), NONNEGATIVE)
            )
            for f in () if is_square else (term((letter,)), -term((letter,))):
                if within(self.ctx.signs(f), NONNEGATIVE):
                    simple.append(Fact(f, NONNEGATIVE, (f,)))
        for n in range(
            1 + min(size.weights, 3 if len(simple) <= 6 else 2 if len(simple) <= 10 else 1)
        ):
            yield from (c for c in combinations(simple, n) if sum(is_number(f.poly) for f in c) < 2)

    def _graded_monomials(self, top: float, most: int) -> dict[Hashable, list[Monomial]]:
        """The coefficients c, by the degrees of c^2."""
        table: dict[Hashable, list[Monomial]] = defaultdict(list)
        for m in monomials(self.ctx, self.scalars, top / 2, most):
            table[tuple(2 * d for d in self.grading.of(m))].append(m)
        return table

    def _graded_tensors(self, k: int) -> list[tuple[Word, Tensor, Monomial, float, Parity]]:
        """Each tensor with its family and shape, a word's square, its degree and its parity."""
        found, start = [], 0
        for n, members in enumerate(self.families if k == 1 else self.families[:1]):
            for shape, local in irreducible_tensors(len(members), k):
                tensor = tuple((tuple(u + start for u in w), c) for w, c in local)
                word = [term(next(iter(self.functions[u].terms))) for u in tensor[0][0]]
                (square,) = product(apply("integral", u * u) for u in word).terms
                (whole,) = product(word).terms
                if (value := product(self._inner(u, u) for u in tensor[0][0])).terms:
                    parity = self.grading.parity(whole)
                    found.append(((n, *shape), tensor, square, top_degree(value), parity))
            start += len(members)
        return found

    def _inner_product(self, u: int, v: int) -> Poly:
        return self.ctx.normal(apply("integral", self.functions[u] * self.functions[v]))

    def _tensor_product(self, s: Tensor, t: Tensor) -> Poly:
        return total(product(map(self._inner, w, x)) * (c * d) for w, c in s for x, d in t)

    def _block_entries(self, block: Block) -> list[list[Poly]]:
        weight = product(f.poly for f in block.weight)
        return [
            [
                self.ctx.normal(term(multiply(m, n)) * weight * self._pairing(s, t))
                for n, t in block.items[: i + 1]
            ]
            for i, (m, s) in enumerate(block.items)
        ]

    def _rule(self, block: Block, gram: Matrix) -> Step:
        """The kernel's rule for a block, with its tensors written out as plain words."""
        rows = [{(m, w): c for w, c in t if gram[i][i]} for i, (m, t) in enumerate(block.items)]
        words = list(dict.fromkeys(word for row in rows for word in row))
        change = fmpq_mat([[row.get(word, 0) for word in words] for row in rows])
        return {
            "squares": [[term(m), *(self.functions[u] for u in w)] for m, w in words],
            "gram": (change.transpose() * fmpq_mat(gram) * change).tolist(),
        }


def _length(solution: tuple[dict[int, Matrix], list[fmpq]]) -> int:
    """About the number of bits that it takes to write a solution."""
    grams, weights = solution
    entries = [*(x for q in grams.values() for row in q for x in row), *weights]
    return sum(int(x.p * x.q).bit_length() for x in entries)
