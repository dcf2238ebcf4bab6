"""Choose the monomials by which to multiply some polynomials, so that their terms meet others.

A monomial is a vector of exponents, in which a^p and a^(1/p) lie along axes of their own. A random
linear form of that vector stands for it, so that quotients can be counted in arrays.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from sipspaces.kernel.algebra import EULER, Atom, Monomial, Poly, exponent, lift, multiply
from sipspaces.kernel.normal_form import is_number

SCALE = 2 * 3 * 4 * 5 * 6 * 7  # makes the usual fractions in exponents whole
MAX_PAIRS = 600_000


def multipliers(
    polys: Sequence[Poly], support: Sequence[Monomial]
) -> Iterator[tuple[int, Monomial]]:
    """Pairs k, q such that q polys[k] has terms in the support; those with the fewest others first.

    q divides by no variable. If it has a symbolic power it must match two terms, not just one.
    """
    monomials = {m: None for f in polys for m in f.terms}
    place = {m: i for i, m in enumerate(monomials)}
    owner = np.array([k for k, f in enumerate(polys) for _ in f.terms], dtype=int)
    member = np.array([place[m] for f in polys for m in f.terms], dtype=int)
    support = support[: 1 + MAX_PAIRS // max(len(member), 1)]
    table, whole, symbolic = _exponents([*monomials, *support])
    own, targets = table[: len(place)], table[len(place) :]
    random = np.random.default_rng(0)
    form, salt = (random.integers(2**62, size=n) for n in (table.shape[1], len(polys)))
    allowed = np.asarray((targets[:, None, whole] >= own[None, :, whole]).all(axis=2))
    plain = np.asarray((targets[:, None, symbolic] == own[None, :, symbolic]).all(axis=2))
    s, entry = np.nonzero(allowed[:, member])
    m, k = member[entry], owner[entry]
    keys = (targets @ form)[s] - (own @ form)[m] + salt[k]
    _, first, hits = np.unique(keys, return_index=True, return_counts=True)
    s, m, k = s[first], m[first], k[first]
    size = np.array([len(f.terms) for f in polys], dtype=int)[k]
    wanted = (hits > 1) | plain[s, m] | (size == 2)
    listed = list(monomials)
    for i in np.lexsort((first, k, size - hits)):
        if wanted[i]:
            yield int(k[i]), _quotient(support[s[i]], listed[m[i]])


def _exponents(monomials: Sequence[Monomial]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The exponent vectors, the axes that a multiplier may not lower, and the symbolic axes."""
    rows = [_coordinates(m) for m in monomials]
    axes = {axis: i for i, axis in enumerate(dict.fromkeys(axis for row in rows for axis in row))}
    table = np.zeros((len(rows), len(axes)), dtype=np.int64)
    for i, row in enumerate(rows):
        for axis, value in row.items():
            table[i, axes[axis]] = value
    curved = {atom for atom, along in axes if along not in ((), "sign")}
    free = {atom for atom, _ in axes if is_number(atom.poly) and atom is not EULER}
    whole = [along == () and atom not in curved | free for atom, along in axes]
    symbolic = [atom in curved - free and along != () for atom, along in axes]
    return table, np.array(whole, dtype=bool), np.array(symbolic, dtype=bool)


@lru_cache(maxsize=1 << 16)
def _coordinates(m: Monomial) -> dict[tuple[Atom, Hashable], int]:
    row: dict[tuple[Atom, Hashable], int] = {}
    for atom, odd, e in m:
        row |= {
            (atom, n): min(max(int(c * SCALE), -(2**40)), 2**40) for n, c in lift(e).terms.items()
        }
        if odd != (e % 2 if isinstance(e, int) else 0) or e == 0:
            row[atom, "sign"] = 2 - odd if e == 0 else 1
    return row


def _quotient(s: Monomial, m: Monomial) -> Monomial:
    quotient = multiply(s, tuple((atom, odd, exponent(-e)) for atom, odd, e in m))
    return tuple(x for x in quotient if x[1:] != (0, 0) or (x in s and x not in m))
