"""Putting terms in the place of variables, and binding indices, so that no index is captured."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from itertools import count
from typing import cast

from sipspaces.kernel.algebra import (
    ARGUMENT,
    BINDERS,
    MAP,
    OVER_ALL_POINTS,
    Atom,
    Exponent,
    Poly,
    apply,
    index_of,
    is_member,
    is_polynomial,
    power,
    product,
    total,
)


def replace(
    f: Poly,
    values: Mapping[Atom, Poly],
    families: Mapping[str, Callable[..., Poly]] | None = None,
    *,
    at_point: bool = False,
) -> Poly:
    """f with terms in the place of some variables, and functions in that of some families.

    The functions must bring in no index of their own. An index is known by its name, and none is
    captured. If `at_point`, variables keep their place inside integrals and conditional means.
    """
    indices = {k.arguments[0]: value for k, value in values.items() if k.kind == "index"}
    within = partial(replace, families=families, at_point=at_point)
    if not families and f.atoms.isdisjoint(values) and f.free.isdisjoint(indices):
        return f

    def factor(atom: Atom, odd: int, e: Exponent) -> Poly:
        if atom.kind == "index" and atom.arguments[0] in indices:
            value = indices[atom.arguments[0]]
        elif atom in values:
            value = values[atom]
        elif ARGUMENT in values and MAP not in atom.free:  # Any argument inside it is its own.
            value = within(atom.poly, {a: g for a, g in values.items() if a is not ARGUMENT})
        elif not families and atom.below.isdisjoint(values) and atom.free.isdisjoint(indices):
            value = atom.poly
        elif at_point and atom.kind in (*OVER_ALL_POINTS, "mean"):
            value = replace(atom.poly, {k: g for k, g in values.items() if k.kind == "index"})
        elif atom.kind in BINDERS:
            old = index_of(atom)
            ends = (within(end, values) for end in old.arguments[1:])
            k = new_index(*ends, avoiding=(atom.poly, *values.values()))
            hidden = {a for a in values if old.arguments[0] in a.free and is_member(a)} | {old}
            renaming = {a: v for a, v in values.items() if a not in hidden} | {old: k.poly}
            parts = (within(g, renaming) for g in atom.arguments[1:])
            value = bind(atom.kind, k, *parts)
        else:
            inner = [a if isinstance(a, str) else within(a, values) for a in atom.arguments]
            function = families.get(atom.arguments[0]) if families and is_member(atom) else None
            value = function(*inner[1:]) if function else Atom.of(atom.kind, *inner).poly
        if (odd, e) == (1, 1):
            return value
        return power(value, odd, within(e, values) if isinstance(e, Poly) else e)

    return total(product(factor(*x) for x in m) * c for m, c in f.terms.items())


def new_index(low: Poly, high: Poly, *, avoiding: Iterable[Poly]) -> Atom:
    """An index for this range, whose name is not free in the range or in these terms."""
    taken = low.free.union(high.free, *(f.free for f in avoiding))
    return Atom.of("index", next(f"#{n}" for n in count() if f"#{n}" not in taken), low, high)


@lru_cache(maxsize=1 << 14)
def bind(kind: str, k: Atom, *parts: Poly) -> Poly:
    """The sum, product or maximum over k. Its index is named by the sums inside, so that equal
    sums are one atom.
    """
    name, low, high = k.arguments
    taken = low.free.union(high.free, *(f.free - {name} for f in parts))
    inside = max(map(_binders, (low, high, *parts)))
    own = Atom.of(
        "index", next(str(n) for n in count(inside + 1) if str(n) not in taken), low, high
    )
    renamed = parts if own is k else (replace(f, {k: own.poly}) for f in parts)
    return apply(kind, own.poly, *renamed)


@lru_cache(maxsize=1 << 14)
def _binders(f: Exponent | str) -> int:
    """The most indices that one monomial binds, which exchanging its sums does not change."""

    def of_factor(atom: Atom, odd: int, e: Exponent) -> int:
        inner = max(map(_binders, atom.arguments), default=0) + (atom.kind in BINDERS)
        return inner * (cast(int, e) if is_polynomial(odd, e) else 1) + _binders(e)

    if not isinstance(f, Poly) or not any(a.kind in BINDERS for a in f.atoms):
        return 0
    return max(sum(of_factor(*x) for x in m) for m in f.terms)
