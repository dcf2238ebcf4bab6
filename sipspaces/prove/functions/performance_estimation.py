"""Find a contradiction on the Gram matrix of a goal's points and gradients.

This is the dual of Drori and Teboulle's performance estimation problem, with symbols for the
parameters. The facts are linear in the function values and the inner products. Each is multiplied
by a polynomial in the parameters, and what is left must be a sum of squared norms.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from flint import fmpq

from sipspaces.kernel.algebra import ONE, SPACE, Atom, Poly, apply, product
from sipspaces.kernel.logic import NULL
from sipspaces.prove.closing.products import STRICT, as_proof
from sipspaces.prove.fact import Fact
from sipspaces.prove.functions.multipliers import TRUTH, Block, Multipliers
from sipspaces.prove.functions.unknowns import Unknowns
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.maps.gram import as_squares
from sipspaces.prove.work import Price
from sipspaces.solvers import Matrix, solve_semidefinite

MAX_ITEMS = 36  # of one block
PRUNING_WORK = 500


class Estimation:
    """The search for a contradiction among the facts, of which the first is the one that fails."""

    def __init__(self, goal: Goal, facts: Sequence[Fact], lines: frozenset[Atom]) -> None:
        self.goal, self.ctx, self.unknowns = goal, goal.ctx, Unknowns(goal.ctx, facts, lines)
        self.multipliers = Multipliers(self.unknowns)

    @property
    def least_degree(self) -> int:
        return max((self.multipliers.degree(f.poly) for f in self.unknowns.facts), default=0)

    def attempt(self, top: int, work: float) -> Proof | None:
        """A sum whose terms have a degree of at most `top` in the parameters."""
        blocks = list(self.multipliers.blocks(top)) if self.unknowns.facts else []
        if not any(block.strict for block in blocks) or _cost(blocks) > 4 * work:
            return None
        if max(len(block.items) for block in blocks) > MAX_ITEMS:
            return None
        self.goal.search.tried["the Gram matrix of the points and gradients"] = None
        matrices = {block: self._matrix(block) for block in blocks}
        if (solution := self._solved(matrices, work)) is None:
            return None
        solution = self._pruned(matrices, solution, work)
        proof = as_proof(u for block, q in solution.items() for u in self._terms(block, q))
        return proof if self.goal.search.draft.checks(self.ctx, proof) else None

    def _solved(self, matrices: dict[Block, Any], work: float) -> dict[Block, Matrix] | None:
        meter = self.goal.search.meter
        free = [block for block in matrices if block.fact.signs == NULL]
        cones = [block for block in matrices if block.fact.signs != NULL]
        meter.spend(Price.SEMIDEFINITE_PROGRAM)
        meter.spend(Price.SOLVER_STEP, min(work, _cost(cones)))
        meter.spend(
            Price.PROGRAM_TERM, sum(len(u) for q in matrices.values() for r in q for u in r)
        )
        columns = [matrices[block][0][0] for block in free]
        found = solve_semidefinite([matrices[b] for b in cones], columns, {STRICT: fmpq(1)}, work)
        if found is None:
            return None
        equations = {block: [[w]] for block, w in zip(free, found[1], strict=True) if w}
        return {cones[k]: q for k, q in sorted(found[0].items())} | equations

    def _pruned(
        self, matrices: dict[Block, Any], solution: dict[Block, Matrix], work: float
    ) -> dict[Block, Matrix]:
        """The solver uses all that it may, so facts and weights are left out while it succeeds."""
        meter = self.goal.search.meter
        until, tried = meter.work + PRUNING_WORK, set[object]()
        while meter.work < until:
            sizes: defaultdict[object, fmpq] = defaultdict(fmpq)
            for block, q in solution.items():
                key = block.fact if block.fact is not TRUTH else block
                sizes[key] += sum(abs(row[k]) for k, row in enumerate(q))
            if not (untried := [key for key in sizes if key not in tried]):
                break
            tried.add(least := min(untried, key=lambda key: (isinstance(key, Block), sizes[key])))
            kept = {b: matrices[b] for b in solution if least not in (b, b.fact)}
            solution = self._solved(kept, work) or solution
        return solution

    def _matrix(self, block: Block) -> list[list[dict[Any, fmpq]]]:
        ctx, fixed = self.ctx, product(f.poly for f in (block.fact, *block.weight))

        def entry(a: Poly, b: Poly) -> dict[Any, fmpq]:
            both = a if block.is_linear else apply("inner", a, b) if SPACE in a.free else a * b
            terms: dict[Any, fmpq] = dict(ctx.normal(fixed * ctx.normal(both)).terms.items())
            self.goal.search.meter.spend(Price.MODELLED_TERM, len(terms))
            return terms | ({STRICT: fmpq(1)} if block.strict else {})

        return [[entry(a, b) for b in block.items[: i + 1]] for i, a in enumerate(block.items)]

    def _terms(self, block: Block, q: Matrix) -> Iterator[tuple[Sequence[Fact], list[Any]]]:
        facts = [*block.weight, block.fact]
        cited = [x for f in facts for x in f.factors]
        if block.is_linear:
            yield facts, [block.items[0] * q[0][0], *cited]
        for c, v in () if block.is_linear else as_squares(q, block.items):
            if SPACE in v.free:
                yield facts, [ONE * c, *cited, *[apply("length", v)] * 2]
            elif len(v.terms) == 1:
                yield facts, [v * v * c, *cited]
            else:
                yield facts, [ONE * c, *cited, {"squares": [[v]], "gram": [[fmpq(1)]]}]


def _cost(blocks: list[Block]) -> float:
    return sum((len(b.items) * (len(b.items) + 1) / 2) ** 2 for b in blocks)
