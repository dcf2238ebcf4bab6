"""Read a goal's facts as linear in some unknowns, with polynomials in parameters as coefficients.

The unknowns are inner products, norms and the values of functions. All else is a parameter.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from flint import fmpq

from sipspaces.kernel.algebra import MAP, ONE, Atom, Monomial, Poly, term, total
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NONNEGATIVE, NONZERO, NULL, within
from sipspaces.prove.fact import Fact, multiplied
from sipspaces.solvers import echelon

QUADRATIC = ("inner", "pairing", "functional", "value", "infimum")
"""The kinds of unknown that count as of the second degree in the vectors."""
MAX_PRODUCTS = 60


class Unknowns:
    """`lines` are the numbers that play the part of vectors, as points and slopes on R do."""

    def __init__(self, ctx: Context, facts: Sequence[Fact], lines: frozenset[Atom]) -> None:
        self.ctx, self._lines, self._is_hilbert = ctx, lines, ctx.measure.is_hilbert
        self.split = cache(self._split)
        facts = [f for f in facts if f.signs != NONZERO and f.poly.terms]
        main = [f for f in facts if any(self.split(m)[1] for m in f.poly.terms)]
        self.bounds = [f for f in facts if f not in main]
        """The facts about the parameters alone."""
        self.numbers = self._numbers(main)
        """The norms that the Gram matrix does not account for, the `lines`, and perhaps 1."""
        self.facts = [g for f in main for g in self._with_products(f, main)]
        self.monomials = list({self.split(m)[1]: None for f in self.facts for m in f.poly.terms})
        self.vectors = self._basis()
        """A basis of the vectors that matter. It has x - z where only that difference does."""

    def signs(self) -> Iterator[Fact]:
        """The products of norms that occur are nonnegative."""
        for m in (m for m in self.monomials if m and not self._as_inner_product(m)):
            if within(self.ctx.termwise(f := term(m)), NONNEGATIVE):
                yield Fact(f, NONNEGATIVE, (f,))

    def _split(self, m: Monomial) -> tuple[Monomial, Monomial]:
        """The parameters of a monomial, and its unknowns."""
        own = tuple(x for x in m if self._degree((x,)))
        return tuple(x for x in m if x not in own), own

    def _degree(self, m: Monomial) -> float:
        def of_atom(atom: Atom) -> int:
            return 2 if atom.kind in QUADRATIC else atom.kind == "length" or atom in self._lines

        return sum(of_atom(atom) * (1 if isinstance(e, Poly) else float(e)) for atom, _, e in m)

    def _numbers(self, facts: list[Fact]) -> list[Poly]:
        terms = [m for f in facts for m in f.poly.terms]
        norms = (x for m in terms for x in m if x[0].kind == "length")
        atoms = [atom for atom, _, e in norms if e != 2 or not self._is_hilbert]
        found = [atom.poly for atom in dict.fromkeys([*atoms, *sorted(self._lines, key=repr)])]
        return found + [ONE] * any(self._degree(m) == 1 for m in terms)

    def _with_products(self, f: Fact, others: list[Fact]) -> Iterator[Fact]:
        """The fact, and if it is linear in the norms, its products with them and with its like."""

        def is_linear(g: Fact) -> bool:
            return all(self._degree(m) <= 1 for m in g.poly.terms)

        yield f
        if is_linear(f):
            own = [Fact(u, self.ctx.signs(u), (u,)) for u in self.numbers if u != ONE]
            own = [g for g in own if f.signs == NULL or within(g.signs, NONNEGATIVE)]
            own += filter(is_linear, others[: others.index(f)])
            yield from (multiplied(self.ctx, [f, g]) for g in own[:MAX_PRODUCTS])

    def _basis(self) -> list[Poly]:
        """The rows of all the quadratic forms in the facts, in echelon form."""
        columns: defaultdict[Poly, defaultdict[object, fmpq]] = defaultdict(
            lambda: defaultdict(fmpq)
        )
        for n, f in enumerate(self.facts):
            for m, c in f.poly.terms.items():
                fixed, own = self.split(m)
                if pair := self._as_inner_product(own):
                    for u, v in (pair, pair[::-1]):
                        columns[v][n, fixed, u] += c
        words = sorted(columns, key=lambda v: (-len(repr(v)), repr(v)))
        reduced, pivots = echelon([columns[v] for v in words])
        return [total(v * reduced[i, j] for j, v in enumerate(words)) for i in range(len(pivots))]

    def _as_inner_product(self, m: Monomial) -> tuple[Poly, Poly] | None:
        if (
            len(m) == 1
            and self._is_hilbert
            and (m[0][0].kind, m[0][2]) in (("inner", 1), ("length", 2))
        ):
            u, v = m[0][0].arguments[0], m[0][0].arguments[-1]
            return None if MAP in u.free else (u, v)
        return None
