"""``sipspaces moment``."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sipspaces.cli.options import AsJson, DecimalMark, Format, Header, format_option, refuse_option
from sipspaces.language import InputError

if TYPE_CHECKING:
    from sipspaces.moments import GaussianMoment, PairingShapes

Output = tuple[Iterable[str], list[str], dict[str, Any]]  # text in parts, remarks, and JSON


def moment(
    expression: Annotated[
        str, typer.Argument(help='An expression such as "X^2*Y^2", or powers such as 2,2.')
    ],
    cov: Annotated[
        str | None,
        typer.Option(
            metavar="ROWS|FILE",
            help='The covariance, as in "1,1/2;1/2,1" or "1,r;r,1", or a file such as k.csv.'
            " Rows follow the variables in natural order (X2 before X10), unless the file names"
            " them. [default: symbols]",
        ),
    ] = None,
    mean: Annotated[
        str | None, typer.Option(metavar="LIST", help='The means, as in "1,m". [default: 0]')
    ] = None,
    scalars: Annotated[
        str, typer.Option(metavar="NAMES", help="Names that are constants and not variables.")
    ] = "",
    form: Annotated[Format, format_option(*Format, help="How to write the formula.")] = Format.TEXT,
    compact: Annotated[
        bool, typer.Option("--compact", help="Write one term for each shape of pairing.")
    ] = False,
    digits: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=10_000, help="Give a number to so many digits too."),
    ] = None,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw the pairings, to order 8, as .png, .pdf or .svg."),
    ] = None,
    header: Header = None,
    decimal: DecimalMark = None,
    as_json: AsJson = False,
) -> None:
    """Work out a moment of jointly Gaussian variables, exactly.

    \b
    Examples:
      sipspaces moment "X^2*Y^2"
      sipspaces moment "X^2*Y^2" --cov "1,1/2;1/2,1" --mean "1,0"
      sipspaces moment "He(3, X)*Y*exp(t*Y)" --scalars t --format latex
      sipspaces moment "relu(X)*relu(Y)" --format numpy
      sipspaces moment 2,2,2,2,2,2,2,2 --compact

    The expression is a polynomial in the variables, the Hermite polynomials He(n, X) and H(n, X),
    exp of linear or quadratic forms, and sin, cos, sinh, cosh, abs, sign, relu, max and min of
    linear forms. It may hold E, Var and Cov.
    """
    from sipspaces import moments
    from sipspaces.figures import require_drawable, save_figure
    from sipspaces.moments.tables import read_covariance

    refuse_option(expression, "moment")
    if (compact or plot) and (mean is not None or scalars):
        raise InputError("--compact and --plot show pairings, so they take no --mean or --scalars")
    if compact and (cov is not None or form not in (Format.TEXT, Format.LATEX)):
        raise InputError("--compact takes no --cov, and is written as text or latex only")
    is_file = cov and re.fullmatch(r".*\.[A-Za-z]{2,}", cov)
    if not is_file and (header is not None or decimal):
        raise InputError("--header and --decimal describe a file, as in --cov k.csv")
    if plot:
        require_drawable(plot)
    figure = moments.draw_pairings(expression) if plot else None
    if compact:
        text, notes, record = _compact(moments.pairing_shapes(expression), form)
    else:
        matrix = read_covariance(str(cov), header, decimal) if is_file else cov
        value = moments.gaussian_moment(expression, matrix, mean=mean, scalars=scalars)
        text, notes, record = _full(value, form, digits)
        if as_json and (cov is None or not value.is_number):
            record = {"formula": value.iter_text(), "terms": value.n_terms} | record
    if figure and plot:
        save_figure(figure, plot)
    if as_json:
        _print_json(record if form is Format.TEXT else record | {form.value: "".join(text)})
    else:
        mark = {Format.LATEX: "% ", Format.SYMPY: "# "}.get(form, "")
        sys.stdout.writelines(text)
        print("", *(mark + note for note in notes), sep="\n")


def _print_json(record: dict[str, Any]) -> None:
    """A formula comes in parts, which are written as they come."""
    if "formula" in record:
        sys.stdout.write('{"formula": "')
        sys.stdout.writelines(json.dumps(part)[1:-1] for part in record.pop("formula"))
        print('",', json.dumps(record)[1:])
    else:
        print(json.dumps(record))


def _full(result: GaussianMoment, form: Format, digits: int | None) -> Output:
    writers: dict[Format, Callable[[], str]] = {
        Format.LATEX: result.to_latex,
        Format.SYMPY: lambda: str(result.as_expr()),
        Format.NUMPY: result.to_numpy,
        Format.C: result.to_c,
    }
    written = writers[form]().rstrip("\n") if form in writers else ""
    record: dict[str, Any] = {}
    notes = []
    if conditions := result.conditions:
        record["conditions"] = conditions
        notes.append(f"where {' and '.join(conditions)}")
    if result.is_number:
        record["value"] = value = str(result)
        # Telling which digits the rounding affects needs the formula for a general covariance.
        is_long = result.adjusted_cov and len(result.variables) > 5
        if digits or not (value.lstrip("-").isdigit() or is_long):
            decimal = result.decimal(digits or 15)
            notes += [f"= {decimal}"] * (decimal != value)
        if digits:
            record["enclosure" if "+/-" in decimal else "decimal"] = decimal.replace("...", "")
    elif digits:
        raise InputError("--digits needs a number, but symbols are left; give --cov in numbers")
    if adjusted := result.adjusted_cov:
        record["adjusted_cov"] = [list(map(str, row)) for row in adjusted]
        notes.append("for a covariance within the rounding of the one given, which --json lists")
    if form is Format.SYMPY and re.search(r"\bc_[0-9]+_[0-9]+\b", written):
        names = ", ".join(result.variables)
        notes.append(f"c_i_j is the covariance of the i-th and j-th of {names}")
    for name in result.variables if form is Format.TEXT else ():
        if re.fullmatch(r"([A-Z][0-9]*){2,}", name):
            notes.append(f"{name} is read as one variable; a product is written with *")
    is_code = form in (Format.NUMPY, Format.C)
    return [written] if written else result.iter_text(), [] if is_code else notes, record


def _compact(shapes: PairingShapes, form: Format) -> Output:
    text = shapes.to_latex() if form is Format.LATEX else str(shapes).replace(" + ", "\n+ ")
    note = (
        "where [n] sums the n different terms got by exchanging variables of equal power:"
        f" {shapes.n_terms:,} terms in all"
    )
    rows = [shape._asdict() | {"coefficient": str(shape.coefficient)} for shape in shapes]
    record = {"shapes": rows, "terms": shapes.n_terms}
    return [text], [note] * (shapes.n_terms > len(shapes)), record
