"""The scalings of vectors, operators and numbers under which some terms are homogeneous."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import cache

from flint import fmpq

from sipspaces.kernel.algebra import DIMENSION, Atom, Monomial, Poly
from sipspaces.kernel.normal_form import is_number
from sipspaces.prove.closing.multipliers import SCALE
from sipspaces.solvers import nullspace

_MULTILINEAR = ("length", "inner", "image", "pairing", "map", "adjoint", "base", "representer")
Grade = tuple[int, ...]


class Scalings:
    """Atoms whose names begin with ? are not scaled, as they stand for the arguments of forms."""

    def __init__(self, polys: Iterable[Poly]) -> None:
        self._columns: defaultdict[Hashable, dict[Hashable, fmpq]] = defaultdict(dict)
        self._of_term, self._of_monomial = cache(self._term), cache(self._monomial)
        for f in polys:
            self._of_term(f)
        axes = list(self._columns)
        found = nullspace([self._columns[axis] for axis in axes])
        self._scalings = [dict(zip(axes, x, strict=True)) for x in found]

    def grade(self, f: Poly) -> Grade:
        """The degrees of the first term under each scaling."""
        weights = self._of_monomial(next(iter(f.terms), ())).items()
        return tuple(int(sum(s.get(a, 0) * w for a, w in weights) * SCALE) for s in self._scalings)

    def _term(self, f: Poly) -> dict[Hashable, int]:
        first, *others = [self._of_monomial(m) for m in f.terms] or [{}]
        for n, other in enumerate([first, *others]):
            for axis in {**first, **other}:
                self._columns[axis][f, n] = fmpq(other.get(axis, 0) - first.get(axis, 0))
        return first

    def _monomial(self, m: Monomial) -> dict[Hashable, int]:
        found = Counter[Hashable]()
        for atom, _, e in m:
            own = self._atom(atom) if isinstance(e, int) else {(atom, e): 1}
            found.update({axis: w * (e if isinstance(e, int) else 1) for axis, w in own.items()})
        return found

    def _atom(self, atom: Atom) -> dict[Hashable, int]:
        name = atom.arguments[0] if atom.arguments else "?"
        is_fixed = isinstance(name, str) and name.startswith("?")
        if is_fixed or atom.kind == "projection" or atom is DIMENSION or is_number(atom.poly):
            return {}
        if atom.kind == "inverse":
            return {axis: -w for axis, w in self._of_term(atom.arguments[0]).items()}
        if atom.kind not in (*_MULTILINEAR, "trace"):
            return {atom: 1}
        found = Counter[Hashable]()
        for f in atom.arguments:
            found.update(self._of_term(f))
        return found
