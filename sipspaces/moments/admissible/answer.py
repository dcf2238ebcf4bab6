"""The answer on a tensor, in words and as JSON."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from flint import fmpq_poly

from sipspaces.moments.admissible.evidence import Conjugates, Separation
from sipspaces.moments.admissible.tensor import Form, Tensor
from sipspaces.moments.polynomials import polynomials
from sipspaces.numbers import Real, decimal_text, exact_text

_SHORT = 30  # characters of an exact number that the text shows
_DIGITS = 12
_ROUNDED = (
    " That is under 1e-13 of the size of its terms: if the entries were rounded, the exact ones may"
    " be admissible."
)


class Atom(NamedTuple):
    """A point mass, and the value there of each point's feature.

    The numbers are exact text, or correct leading digits followed by dots where they are algebraic
    of degree 3 or more. `Admissibility.to_json` has those exactly too.
    """

    weight: str
    features: tuple[str, ...]


def _number(x: Real) -> str:
    return exact_text(x) or decimal_text(x, _DIGITS)


def _brief(x: Real) -> str:
    text = _number(x)
    return text if len(text) <= _SHORT else decimal_text(x, _DIGITS)


def _record(atom: Atom) -> dict[str, Any]:
    """In JSON a number that is cut short has no dots, and its atom is marked as not exact."""
    cells = atom.weight, *atom.features
    weight, *features = (cell.replace("...", "") for cell in cells)
    return {"weight": weight, "features": features, "exact": "..." not in "".join(cells)}


def _in_t(polynomial: fmpq_poly) -> str:
    terms = {(k,): c for k, c in enumerate(polynomial.coeffs())}
    return str(polynomials(1).from_dict(terms)).format("t")


def _wrapped(text: str, indent: str = "") -> str:
    """Lines that break before a sign, and never within a term."""
    joined = text.replace("+ ", "+\0").replace("- ", "-\0")
    options: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    lines = textwrap.fill(
        joined, 96, initial_indent=indent, subsequent_indent=2 * indent, **options
    )
    return lines.replace("\0", " ")


class Admissibility:
    """A verdict of "yes", "no" or "undecided", with its evidence.

    >>> from sipspaces.moments import admissibility
    >>> admissibility([[2, 1], [1, 2]]).reason
    'It is the moment function of a measure with 2 atoms.'
    """

    def __init__(
        self,
        tensor: Tensor,
        names: Sequence[str],
        *,
        atoms: list[Conjugates] | None = None,
        hilbert: int = 0,
        separation: Separation | None = None,
        rounded: bool = False,
    ) -> None:
        self._tensor, self._names, self._hilbert = tensor, names, hilbert
        self._separation, self._rounded = separation, rounded
        self._atoms = atoms and sorted(atoms, key=lambda a: (a.count, [x[0] for x in a.features]))

    @property
    def verdict(self) -> Literal["yes", "no", "undecided"]:
        """A yes and a no have passed an exact check."""
        if self._atoms is not None or self._hilbert:
            return "yes"
        return "no" if self._separation else "undecided"

    @property
    def atoms(self) -> list[Atom] | None:
        """A Waring decomposition: M is the sum of weight times the p-th power of features."""
        if self._atoms is None:
            return None
        return [Atom(_number(w), tuple(map(_number, xs))) for w, *xs in self._numbers()]

    @property
    def form(self) -> str | None:
        """After a no: a nonnegative form, with a variable for each point's feature."""
        return self._text(self._separation.form) if self._separation else None

    @property
    def pairing(self) -> str | None:
        """The negative number that the integral of that form would have to be."""
        return str(self._tensor.pairing(self._separation.form)) if self._separation else None

    @property
    def reason(self) -> str:
        """The ground for the verdict, in words."""
        if self._atoms == []:
            return "It is 0, which is the moment function of zero features."
        if self._atoms:
            count = sum(a.count for a in self._atoms)
            it = "Up to the rounding of its floats, it" if self._rounded else "It"
            return f"{it} is the moment function of a measure with {count} atom{'s' * (count > 1)}."
        if self._rounded:
            return (
                "Its floats are within their rounding of the edge of the admissible tensors, so"
                " they cannot settle this. Give the entries as exact numbers."
            )
        if self._hilbert:
            return (
                f"Its catalecticant is positive semidefinite, and its features span {self._hilbert}"
                " dimensions. At this order every nonnegative form in so few variables is a sum of"
                " squares (Hilbert), so none pairs negatively with it."
            )
        if self._separation:
            return (
                "The form f below is nonnegative, yet its integral over the features would be"
                f" {self.pairing}.{_ROUNDED * self._is_close}"
            )
        return (
            "Its catalecticant is positive semidefinite, which in this size is not enough. The"
            " searches, which are limited in size, found neither atoms nor a nonnegative form"
            " that pairs negatively with it."
        )

    @property
    def _is_close(self) -> bool:
        """Whether the pairing is so small beside its terms that floats could have changed it."""
        assert self._separation
        form = self._separation.form
        terms = [c * self._tensor[tuple(map(int, a))] for a, c in form.terms()]
        return bool(abs(sum(terms)) * 10**13 < sum(map(abs, terms)))

    def _numbers(self) -> Iterator[tuple[Real, ...]]:
        for a in self._atoms or ():
            yield from zip(a.weights(), *map(a.values, a.features), strict=True)

    def _text(self, form: Form) -> str:
        return str(form).format(*self._names)

    def _multiplier(self, evidence: Separation) -> str:
        power = f"^{evidence.power}" * (evidence.power > 1)
        return f"({self._text(evidence.base)}){power}" if evidence.power else "1"

    def to_json(self) -> dict[str, Any]:
        """The verdict and all of its evidence, exactly, as ``sipspaces admissible --json``."""
        record: dict[str, Any] = {"verdict": self.verdict, "reason": self.reason}
        record |= {"points": list(self._names), "order": self._tensor.order}
        if self._atoms is not None:
            record["atoms"] = list(map(_record, self.atoms or ()))
        if algebraic := [a for a in self._atoms or () if a.count > 2]:
            record["algebraic"] = [
                {
                    "roots_of": _in_t(a.polynomial),
                    "weight": _in_t(a.weight),
                    "features": list(map(_in_t, a.features)),
                }
                for a in algebraic
            ]
        if evidence := self._separation:
            squares = [{"weight": str(w), "root": self._text(q)} for w, q in evidence.squares]
            record |= {"form": self.form, "pairing": self.pairing}
            record |= {"multiplier": self._multiplier(evidence), "squares": squares}
        return record

    def __repr__(self) -> str:
        return f"<admissible: {self.verdict}. {self.reason}>"

    def __str__(self) -> str:
        points = f"point{'s' * (self._tensor.n > 1)} {', '.join(self._names)}"
        lines = [f"Tensor of order {self._tensor.order} on the {points}."]
        lines += [f"Admissible: {self.verdict}.", _wrapped(self.reason)]
        if self._atoms:
            lines += self._table()
        if evidence := self._separation:
            lines += self._proof(evidence)
        return "\n".join(lines)

    def _table(self) -> Iterator[str]:
        rows = [["weight", *self._names], *(list(map(_brief, row)) for row in self._numbers())]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        yield from ("  " + "  ".join(map(str.rjust, row, widths)) for row in rows)
        if any("..." in cell for row in rows for cell in row):
            yield "Dots mark numbers that are cut short; --json (or to_json) has them exactly."

    def _proof(self, evidence: Separation) -> Iterator[str]:
        if not evidence.power:
            yield _wrapped(f"f = ({self._text(evidence.squares[0][1])})^2", "  ")
            return
        yield _wrapped(f"f = {self.form}", "  ")
        yield _wrapped(
            f"It is nonnegative because {self._multiplier(evidence)}*f is a sum of"
            f" {len(evidence.squares)} squares, which --json (or to_json) lists."
        )
