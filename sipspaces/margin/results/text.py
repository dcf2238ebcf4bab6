"""A solution as text and as JSON."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from flint import fmpq

from sipspaces.margin.certify.enclosure import Enclosure
from sipspaces.margin.results.quantities import Hyperplane, Quantities

_LISTED = 20  # numbers of a list that the text shows
_SHORT = 30  # characters of a fraction that the text shows beside its decimal


def fraction_text(x: Fraction) -> str:
    """Python refuses to print a very long integer, and FLINT does not."""
    return str(fmpq(x.numerator, x.denominator))


def _texts(numbers: Iterable[object] | None) -> list[str] | None:
    return None if numbers is None else [str(x) for x in numbers]


def labels_json(labels: tuple[Any, Any]) -> dict[str, str]:
    return {"positive_label": str(labels[1]), "negative_label": str(labels[0])}


def _hyperplane(plane: Hyperplane | None) -> dict[str, Any] | None:
    return plane and {"functional": _texts(plane.functional), "offset": str(plane.offset)}


def solution_json(best: Quantities) -> dict[str, Any]:
    def on_support(numbers: Sequence[Enclosure] | None) -> list[str] | None:
        return None if numbers is None else _texts(numbers[i] for i in best.support)

    result = {
        "separable": best.separable,
        **labels_json(best.labels),
        "space": best._model.name,
        "digits": best.digits,
        "margin": str(best.margin),
        "offset": str(best.offset),
        "functional": _texts(best.functional),
        "w": _texts(best.w),
        "support": best.support,
        "active": best.active,
        "multipliers": on_support(best.multipliers),
        "scaled_multipliers": on_support(best.scaled_multipliers),
        "duality_gap": str(best.duality_gap),
        "unique": best.unique,
        "alternative": _hyperplane(best.alternative),
        "notes": best.notes,
    }
    if isinstance(best.margin, Enclosure) and (margin := best.margin.exact) is not None:
        exact = [x.exact for x in (best.offset, *(best.functional or ()))]
        fractions = [fraction_text(x) for x in exact if x is not None]
        result["exact"] = {
            "margin": fraction_text(margin),
            "offset": fractions[0],
            "functional": fractions[1:],
        }
    if best._problem.soft:
        result["cost"] = None if best.cost is None else str(best.cost)
        result["budget"] = str(best.budget)
        result["slacks"] = on_support(best.slacks)
        result["offset_range"] = _texts(best.offset_range)
        result["unit_form"] = _hyperplane(best.unit_form)
    return result


def _beside(x: Enclosure | float) -> str:
    """The fraction in brackets, if it is short and the decimal is not all of it."""
    exact = x.exact if isinstance(x, Enclosure) else None
    if exact is None or len(fraction_text(exact)) > _SHORT or Decimal(str(x)) == exact:
        return ""
    return f"({fraction_text(exact)})"


def _number(x: Enclosure | float) -> str:
    return f"{x}  {_beside(x)}".rstrip()


def shortened(items: Sequence[str]) -> list[str]:
    more = len(items) - _LISTED
    return [*items[:_LISTED], f"and {more} more"] if more > 1 else list(items)


def _column(numbers: Sequence[Enclosure], names: Sequence[str]) -> list[str]:
    """One number a line, after its name."""
    names = [*map(printable, names[: _LISTED + 1])]
    width = max(map(len, names), default=0)
    texts = [str(x) for x in numbers[: _LISTED + 1]]
    pad = " " * any(text.startswith("-") for text in texts)
    texts = [text if text.startswith("-") else pad + text for text in texts]
    longest = max(map(len, texts), default=0)
    lines = [
        f"{name:{width}}  {text:{longest}}  {_beside(x)}".rstrip()
        for name, text, x in zip(names, texts, numbers, strict=False)
    ]
    return shortened(lines + [""] * (len(numbers) - len(lines)))


def _errors(best: Quantities) -> str:
    wrong, settled = best._misclassified()
    share = f"{wrong} of the {best._model.count} points"
    return (
        share
        if settled
        else f"{share} for certain; others are on the boundary, or too near to tell"
    )


def printable(label: object) -> str:
    return str(label) if str(label).isprintable() else repr(str(label))


def solution_text(best: Quantities, columns: Sequence[str] | None = None) -> str:
    soft, n = best._problem.soft, len(best.functional or ())
    names = [*(columns or (f"x{j + 1}" for j in range(n)))]
    table = {"margin": [_number(best.margin)]}
    if best.functional:
        table["functional"] = _column(best.functional, names)
    table["offset"] = [_number(best.offset)]
    if (other := best._optimum.alternative) and (plane := best.alternative):
        table["alternative"] = _column(
            [*(plane.functional or ()), plane.offset], [*names, "offset"]
        )
    if not other and not best.unique:
        table["offset range"] = _column(best.offset_range, ["from", "to"])
    if soft and best.cost is not None:
        table["cost"] = [_number(best.cost)]
    if soft:
        table["total slack"] = [_number(best.budget)]
        table["misclassified"] = [_errors(best)]
    rows = [f"row {i}" for i in best.support]
    if best.multipliers is None:
        table["support"] = shortened(rows)
    else:
        table["multipliers"] = _column([best.multipliers[i] for i in best.support], rows)
    gap = best.duality_gap
    table["duality gap"] = ["0" if gap.exact == 0 else f"about {gap}"]
    lines = [
        f"{title if not k else '':14}{line}"
        for title, entries in table.items()
        for k, line in enumerate(entries)
    ]
    negative, positive = map(printable, best.labels)
    digits = f"{best.digits} digit{'s' * (best.digits != 1)}"
    accuracy = (
        f"Solved exactly, and shown to {digits}" if gap.exact == 0 else f"Certified to {digits}"
    )
    heading = [
        f"The best {'soft' if soft else 'hard'} margin in {best._model.name}, for {positive}"
        f" (positive) against {negative}.",
        f"{accuracy}. {len(best.support)} of the {best._model.count} points support it; rows count"
        " from 0.",
    ]
    notes = [textwrap.fill(f"Note: {note}", 100) for note in best.notes]
    return "\n\n".join(filter(None, map("\n".join, (heading, lines, notes))))
