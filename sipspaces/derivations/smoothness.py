"""Where a norm fails to be smooth. The chain rule names the places; claims examine them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sipspaces.calculus.chain_rule import Kink
from sipspaces.calculus.derived_operations import is_call
from sipspaces.calculus.formulas import Formulas
from sipspaces.language import InputError, to_text
from sipspaces.numbers import Undecided
from sipspaces.spaces import Lebesgue, NormedSpace
from sipspaces.syntax.building import compared
from sipspaces.syntax.substitution import rebuilt
from sipspaces.syntax.tree import Binder, Claim, Expr, Formula
from sipspaces.verdicts.norm_axioms import about_vectors, on_coordinates, settled
from sipspaces.verdicts.outcome import Json

_MOST_EXAMINED = 8


@dataclass(frozen=True)
class Smoothness:
    """`kinks` and `gaps` lack those that were proved never to occur.

    `example` holds an x and a y, and any parameters, at which the two sides differ.
    """

    kinks: tuple[Kink, ...]
    gaps: tuple[Expr, ...]
    example: Json | None = None


def smoothness(
    space: NormedSpace, scalars: Sequence[Binder], derived: Formulas, seconds: float
) -> Smoothness:
    """Each question gets that many seconds."""
    bound = {name for binder in scalars for name in binder.names}
    if not derived.kinks or not bound >= set(space.parameters) or isinstance(space, Lebesgue):
        return Smoothness(derived.kinks, derived.gaps)
    zeros = [compared(gap, "=") for gap in derived.gaps]
    places = list(dict.fromkeys([*(kink.condition for kink in derived.kinks), *zeros]))
    claims = dict(_never(places[:_MOST_EXAMINED], scalars, space.dimension or 0))
    general = about_vectors("smoothness", space.construction, scalars)
    direct, *outcomes = settled([general, *claims.values()], seconds)
    empty = {c for c, outcome in zip(claims, outcomes, strict=True) if outcome.verdict == "proved"}
    points = [o.counterexample["values"] for o in outcomes if o.counterexample and not scalars]
    found = (example for point in points for example in _kinks_at(space, list(point.values())))
    return Smoothness(
        tuple(kink for kink in derived.kinks if kink.condition not in empty),
        tuple(gap for gap, zero in zip(derived.gaps, zeros, strict=True) if zero not in empty),
        direct.counterexample["values"] if direct.counterexample else next(found, None),
    )


def _never(
    places: Sequence[Formula], scalars: Sequence[Binder], n: int
) -> Iterator[tuple[Formula, Claim]]:
    """For each condition that the language can state, the claim that no x != 0 meets it."""
    for place in places:
        with suppress(InputError):
            plain = to_text(rebuilt(place, _unmarked))
            yield place, on_coordinates("no kink", scalars, n, f"({plain})", "0 = 1")


def _unmarked(node: object) -> object:
    return node.arguments[0] if is_call(node, "part", "nonzero") else node


def _kinks_at(space: NormedSpace, x: list[str]) -> Iterator[Json]:
    for k in range(len(x)):
        y = [str(int(i == k)) for i in range(len(x))]
        with suppress(InputError, Undecided), space.calculation(x, y) as at:
            minus, plus = at.sides(*at.vectors)
            if (plus - minus).sign():
                yield {"x": x, "y": y}
