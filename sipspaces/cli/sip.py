"""``sipspaces sip``."""

from __future__ import annotations

import json
import re
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sipspaces.cli.status import Status
from sipspaces.language import InputError

if TYPE_CHECKING:
    from sipspaces.derivations import Derivation
    from sipspaces.spaces import NormedSpace


class Format(Enum):
    TEXT = "text"
    LATEX = "latex"
    SYMPY = "sympy"
    NUMPY = "numpy"


def sip(
    norm: Annotated[str, typer.Argument(help='A space such as "lp(p)", or a norm in x1, x2, ...')],
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="How to write the result.")
    ] = Format.TEXT,
    steps: Annotated[bool, typer.Option("--steps", help="Show the derivation.")] = False,
    at: Annotated[
        str | None, typer.Option(metavar="X", help='Give values at this x, as in "1,1/2".')
    ] = None,
    along: Annotated[str | None, typer.Option(metavar="Y", help="The y of sip(x, y).")] = None,
    digits: Annotated[int, typer.Option(min=1, max=10_000, help="Digits of each value.")] = 15,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw a plane norm, as .png, .pdf or .svg."),
    ] = None,
    timeout: Annotated[float, typer.Option(help="Seconds for the triangle inequality.")] = 4,
    as_json: Annotated[bool, typer.Option("--json", help="Write one JSON object.")] = False,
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
    from sipspaces.figures import save_figure
    from sipspaces.numbers import Undecided

    if re.fullmatch(r"--[a-z][\w-]*(=\S*)?", norm):
        raise InputError(f"there is no option {norm}; see sipspaces sip --help")
    if along is not None and at is None:
        raise InputError("--along needs --at, the x of sip(x, y)")
    if form in (Format.SYMPY, Format.NUMPY) and (at is not None or steps):
        raise InputError(f"--format {form.value} writes a formula alone, with no --at or --steps")
    try:
        derivation = derive(norm, timeout=timeout)
        x, y = (None if u is None else _vector(u, derivation.space) for u in (at, along))
        if x is None:
            text, entry = _formulas(derivation, form, steps), derivation.to_json()
            entry |= {"output": text} if steps or form is not Format.TEXT else {}
        else:
            text, entry = _values(derivation, x, y, digits, form)
        if plot:
            save_figure(derivation.plot(x), plot)
    except NotANorm as fault:
        found = {"verdict": "refuted", "axiom": fault.axiom, "counterexample": fault.counterexample}
        print(json.dumps(found) if as_json else fault)
        raise typer.Exit(Status.MATHEMATICAL_NO) from None
    except Undecided as error:
        raise InputError(f"the values are out of reach: {error}") from None
    print(json.dumps(entry) if as_json else text)


def _formulas(derivation: Derivation, form: Format, steps: bool) -> str:
    if form is Format.NUMPY:
        return derivation.to_numpy().rstrip()
    if form is Format.SYMPY:
        heading = "# This is sip_plus(x, y). sip_minus(x, y) is -sip_plus(x, -y).\n"
        expression = derivation.as_expr("sip" if derivation.smooth else "sip_plus")
        return f"{derivation._caveats()}{heading * (not derivation.smooth)}{expression}"
    return (derivation.to_latex if form is Format.LATEX else derivation.to_text)(steps=steps)


def _values(
    derivation: Derivation, x: Any, y: Any, digits: int, form: Format
) -> tuple[str, dict[str, Any]]:
    from sipspaces.derivations.values import values_at
    from sipspaces.report.notations import as_latex, as_text

    values, axioms = values_at(derivation.space, x, y, digits), derivation._axioms
    lines = [*values.lines(), *[axioms.sentence] * (axioms.verdict != "proved")]
    text = (as_latex if form is Format.LATEX else as_text)(lines)
    return text, values.to_json() | {"verdict": axioms.verdict}


def _vector(text: str, space: NormedSpace) -> Any:
    """A function of t, or coordinates, which may be bracketed. A matrix has ; between its rows."""
    if space.construction.option("on"):
        return text
    if ";" in text and "," in text and not hasattr(space, "shape"):
        raise InputError(f"{text} has both commas and semicolons; write a vector as 1.5,2.5")
    bare = re.sub(r"[\[\]]", "", text).strip()
    if wrapped := re.fullmatch(r"\(((?:[^()]|\([^()]*\))*[,;](?:[^()]|\([^()]*\))*)\)", bare):
        bare = wrapped[1]
    spaced = re.fullmatch(r"(-?[\d./]+\s+)+-?[\d./]+", bare)
    entries = bare.split() if spaced else re.split(r"[,;](?![^()]*\))", bare)
    if not all(entry.strip() for entry in entries):
        raise InputError(f"a coordinate of '{text}' is empty; write a vector as 1,0,1/2")
    return entries
