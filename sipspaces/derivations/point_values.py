"""The norm and both sides of formula (1) at given vectors, exactly and to any number of digits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sipspaces.calculus.sympy_bridge import is_number, to_real
from sipspaces.derivations.notation import LEFT_SIDES
from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, exact_text
from sipspaces.numbers.printing import reachable_text
from sipspaces.report.wording import equated
from sipspaces.spaces import Lebesgue, NormedSpace
from sipspaces.verdicts import Math, Step

_LONGEST = 200  # characters of a closed form that is shown beside its digits


@dataclass(frozen=True)
class Number:
    """`digits` are cut and end in dots if more follow. Where they cannot be had, an enclosure."""

    exact: str | None
    digits: str

    @classmethod
    def of(cls, value: Real, digits: int) -> Number:
        written = reachable_text(value, digits)
        if "nan" in written or "inf" in written:
            raise Undecided("no ball encloses one of them")
        return cls(exact_text(value), written)

    @property
    def decimal(self) -> str:
        """The digits alone, or the centre of the enclosure."""
        return self.digits.replace("...", "").strip("[]").partition("+/-")[0].strip() or "0"

    def equation(self, name: Math) -> Math:
        short = [Math.of_exact(self.exact)] if self.exact and len(self.exact) <= _LONGEST else []
        forms = [name, *short, Math.of_digits(self.digits)]
        return equated(*{form.text: form for form in forms}.values())


@dataclass(frozen=True)
class Values:
    """Given y, `numbers` has both sides. Without it there is `dual`, unless x is a kink."""

    numbers: dict[str, Number]
    smooth: bool
    dual: Sequence[Number] = ()

    def lines(self) -> Iterator[Step]:
        shown = dict(self.numbers)
        if "plus" in shown and shown["plus"] == shown["minus"] and self.smooth:
            shown = {"norm": shown["norm"], "sip": shown["plus"]}
        yield from (Step((number.equation(LEFT_SIDES[key]),)) for key, number in shown.items())
        for i, number in enumerate(self.dual, 1):
            yield Step((number.equation(Math(f"dual(x)_{i}", f"J(x)_{{{i}}}")),))
        if not self.smooth:
            yield Step(("The norm is not smooth at x, so its s.i.p. is not unique there.",))
        if not self.smooth and "plus" not in shown:
            yield Step(("Give a direction y with --along for its least and greatest value.",))

    def to_json(self) -> dict[str, Any]:
        numbers = self.numbers.items()
        entry = {
            **{key: number.decimal for key, number in numbers},
            "exact": {key: number.exact for key, number in numbers if number.exact},
            "enclosures": {key: n.digits for key, n in numbers if "+/-" in n.digits},
            "dual": [number.decimal for number in self.dual],
        }
        return {**{k: v for k, v in entry.items() if v}, "smooth_at_x": self.smooth}


def values_at(space: NormedSpace, x: Any, y: Any, digits: int) -> Values:
    """The norm of x with both sides along y, or with the duality map if y is None."""
    if space.parameters:
        name = space.parameters[0]
        raise InputError(f"values need a number for {name}; write one, or begin  let {name} = 2;")

    def written(value: Any) -> Number:
        if not (isinstance(value, Real) or is_number(value)):
            raise InputError("values need vectors of numbers, or functions of t alone")
        return Number.of(to_real(value), digits)

    with space.calculation(x, *([] if y is None else [y])) as at:
        point = at.vectors[0]
        numbers = {"norm": written(at.formulas.norm(point))}
        smooth = at.is_smooth(at.formulas, point)
        if y is not None:
            minus, plus = at.sides(*at.vectors)
            upper = written(plus)
            both = {"plus": upper, "minus": upper if smooth else written(minus)}
            return Values(numbers | both, smooth)
        if smooth and not isinstance(space, Lebesgue):
            return Values(numbers, smooth, list(map(written, at.dual(point))))
        return Values(numbers, smooth)
