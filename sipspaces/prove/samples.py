"""Random values for the atoms, to see in floats which side questions are hopeless."""

from __future__ import annotations

from collections.abc import Iterable
from zlib import crc32

import numpy as np
from scipy import special

from sipspaces.kernel.algebra import Atom, Exponent, Poly, lift
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NEGATIVE,
    NULL,
    POSITIVE,
    Formula,
    Junction,
    Relation,
    negate,
)
from sipspaces.prove.node import Node, remembered

COUNT = 2500
FUNCTIONS = {
    "base": lambda x: x,
    "log": lambda x: np.log(abs(x)),
    "asin": np.arcsin,
    "erf": special.erf,
    "Gamma": special.gamma,
    "pow": np.power,
    "e": lambda: np.full(COUNT, np.e),
    "pi": lambda: np.full(COUNT, np.pi),
}


class Samples:
    """Integrals and norms count as free variables. `feasible` marks where the facts clearly hold."""

    def __init__(self, ctx: Context, facts: Iterable[Formula]) -> None:
        self._ctx, self._atoms = ctx, dict[Atom, np.ndarray]()
        self.feasible = np.ones(COUNT, dtype=bool)
        for fact in facts:
            self.feasible &= self.holds(fact)

    def refute(self, relation: Relation) -> bool:
        """Whether the relation clearly fails somewhere where the facts hold."""
        normal = Relation(self._ctx.normal(relation.poly), relation.signs)
        return bool((self.feasible & self.holds(negate(normal))).any())

    def holds(self, formula: Formula) -> np.ndarray:
        if isinstance(formula, Junction):
            parts = [self.holds(part) for part in formula.parts] or [np.full(COUNT, formula.every)]
            return np.asarray(np.all(parts, axis=0) if formula.every else np.any(parts, axis=0))
        if not isinstance(formula, Relation):
            return np.zeros(COUNT, dtype=bool)
        with np.errstate(all="ignore"):
            terms = self._terms(formula.poly)
            value, noise = terms.sum(axis=0), 1e-7 * abs(terms).sum(axis=0)
            sign = np.select([value > noise, value < -noise, noise == 0], [POSITIVE, NEGATIVE, NULL])
        return np.asarray((sign & formula.signs) > 0)

    def _terms(self, f: Poly) -> np.ndarray:
        terms = np.zeros((len(f.terms), COUNT))
        for i, (m, c) in enumerate(f.terms.items()):
            terms[i] = float(c) if c.height_bits() < 1000 else np.nan
            for atom, odd, e in m:
                x = self._atom(atom)
                size = abs(x) ** self._value(e)
                terms[i] *= np.where(x == 0, 0, np.where(size < 1e-100, np.nan, size * np.sign(x) ** odd))
        return terms

    def _value(self, e: Exponent) -> np.ndarray | float:
        return np.asarray(self._terms(lift(e)).sum(axis=0)) if isinstance(e, Poly) else float(e)

    def _atom(self, atom: Atom) -> np.ndarray:
        if atom not in self._atoms:
            if atom.kind in FUNCTIONS:
                value = FUNCTIONS[atom.kind](*map(self._value, atom.arguments))  # type: ignore[operator]
            else:
                random = np.random.default_rng(crc32(atom.key.encode()))
                value = np.exp(random.normal(0, random.choice([0.3, 0.8, 1.6], COUNT)))
                signs = self._ctx.atom_signs(atom)
                sides = [s for s, bit in ((1, POSITIVE), (-1, NEGATIVE)) if signs & bit] or [0]
                value *= random.choice(sides, COUNT)
            self._atoms[atom] = value
        return self._atoms[atom]


@remembered
def samples(node: Node) -> Samples:
    return Samples(node.ctx, [*node.relations, *node.ctx.clauses])


def is_hopeless(node: Node) -> bool:
    """Whether the facts can all be true, where the search knows nothing but them."""
    opaque = any(node.atoms(kind) for kind in ("integral", "norm", "support"))
    return (node.local or not opaque) and bool(samples(node).feasible.any())
