"""``sipspaces sip``."""

from __future__ import annotations

import json
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sipspaces.cli.options import AsJson, Format, format_option, refuse_option
from sipspaces.cli.status import Status
from sipspaces.language import InputError

if TYPE_CHECKING:
    from sipspaces.derivations import Derivation
    from sipspaces.spaces import NormedSpace


_FORMATS = Format.TEXT, Format.LATEX, Format.SYMPY, Format.NUMPY


def sip(
    norm: Annotated[str, typer.Argument(help='A space such as "lp(p)", or a norm in x1, x2, ...')],
    form: Annotated[
        Format, format_option(*_FORMATS, help="How to write the result.")
    ] = Format.TEXT,
    steps: Annotated[bool, typer.Option("--steps", help="Show the derivation.")] = False,
    at: Annotated[
        str | None, typer.Option(metavar="X", help='Give values at this x, as in "1,1/2".')
    ] = None,
    along: Annotated[str | None, typer.Option(metavar="Y", help="The y of sip(x, y).")] = None,
    digits: Annotated[
        int, typer.Option(metavar="N", min=1, max=10_000, help="Digits of each value.")
    ] = 15,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw a plane norm, as .png, .pdf or .svg."),
    ] = None,
    timeout: Annotated[float, typer.Option(help="Seconds for the triangle inequality.")] = 4,
    as_json: AsJson = False,
) -> None:
    """Derive the semi-inner-product of a norm, from both sides.

    \b
    Examples:
      sipspaces sip "lp(p)" --steps
      sipspaces sip "(x1^4 + x1^2*x2^2 + x2^4)^(1/4)" --format latex
      sipspaces sip "forall a in (0, 1): a*abs(x1) + sqrt(x1^2 + x2^2)"
      sipspaces sip "max(abs(x1), abs(x2))" --at 1,1 --along 1,3 --plot ball.png
      sipspaces sip "lp(3, on=[0, 1])" --at "exp(t)" --along "t" --digits 40

    \b
    Spaces:
      lp(p)  lp(p, dim=3)  lp(p, weights=[1, 2])  lp(p, on=[0, inf], density=exp(-t))
      gram([[2, 1], [1, 2]])  kernel(exp(-(s - t)^2), [0, 1, 2])
      mapped(lp(3), [[1, 0], [0, 1], [1, 1]])  direct_sum(p, lp(2, dim=2), lp(1, dim=3))
      schatten(p, 2, 3)  orlicz(exp(t^2) - 1)  stable(alpha)

    Exit status: 0 done, 1 it is not a norm, 2 bad input.
    """
    from sipspaces.derivations import NotANorm, derive
    from sipspaces.figures import require_drawable, save_figure
    from sipspaces.numbers import Undecided

    refuse_option(norm, "sip")
    if along is not None and at is None:
        raise InputError("--along needs --at, the x of sip(x, y)")
    if form in (Format.SYMPY, Format.NUMPY) and (at is not None or steps):
        raise InputError(f"--format {form.value} writes a formula alone, with no --at or --steps")
    if plot:
        require_drawable(plot)
    try:
        derivation = derive(norm, timeout=timeout)
        x, y = (None if u is None else _vector(u, derivation.space) for u in (at, along))
        if x is None:
            text, entry = _formulas(derivation, form, steps), derivation.to_json()
        else:
            text, entry = _values(derivation, x, y, digits, form)
        if plot:
            save_figure(derivation.plot(at=x), plot)
    except NotANorm as fault:
        found = {"verdict": "refuted", "axiom": fault.axiom, "counterexample": fault.counterexample}
        print(json.dumps(found) if as_json else fault)
        raise typer.Exit(Status.MATHEMATICAL_NO) from None
    except Undecided as error:
        raise InputError(f"the values are out of reach: {error}") from None
    if form is not Format.TEXT or (steps and x is None):
        entry[form.value] = text
    print(json.dumps(entry) if as_json else text)


def _formulas(derivation: Derivation, form: Format, steps: bool) -> str:
    from sipspaces.derivations.derivation import sympy_text

    if form is Format.NUMPY:
        return derivation.to_numpy().rstrip()
    if form is Format.SYMPY:
        return sympy_text(derivation)
    return (derivation.to_latex if form is Format.LATEX else derivation.to_text)(steps=steps)


def _values(
    derivation: Derivation, x: Any, y: Any, digits: int, form: Format
) -> tuple[str, dict[str, Any]]:
    from sipspaces.derivations.derivation import report_at
    from sipspaces.report.notations import as_latex, as_text

    lines, entry = report_at(derivation, x, y, digits)
    return (as_latex if form is Format.LATEX else as_text)(lines), entry


def _vector(text: str, space: NormedSpace) -> Any:
    """A function of t, or coordinates, which may be bracketed. A matrix has ; between its rows."""
    from sipspaces.spaces import Lebesgue
    from sipspaces.spaces.arguments import cells_in, rows_in

    if isinstance(space, Lebesgue):
        return text
    if ";" in text and "," in text and not space.shape:
        raise InputError(f"{text} has both commas and semicolons; write a vector as 1.5,2.5")
    rows = [cells_in(row) for row in rows_in(_without_round_brackets(text.strip()))]
    if not (rows and all(row and all(row) for row in rows)):
        raise InputError(f"a coordinate of '{text}' is empty; write a vector as 1,0,1/2")
    if all(len(row) == 1 for row in rows):
        return [cell for (cell,) in rows]
    return rows[0] if len(rows) == 1 else rows


def _without_round_brackets(text: str) -> str:
    """(1, 2) as 1, 2. The first bracket of (1 + 2)/3, (4) closes early, and stays."""
    depths = accumulate((c == "(") - (c == ")") for c in text[:-1])
    return text[1:-1] if text.endswith(")") and all(depths) else text
