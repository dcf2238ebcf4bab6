"""``sipspaces solve``."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from sipspaces.cli.options import AsJson, DecimalMark, Header
from sipspaces.cli.status import Status
from sipspaces.language import InputError, parse_norm


def solve(
    file: Annotated[
        Path, typer.Argument(help="A CSV, TSV or LIBSVM file with a point in each row.")
    ],
    p: Annotated[
        list[str] | None,
        typer.Option(
            "--p", metavar="P", help="The data carry the p-norm: 1, 3/2, inf... [default: 2]"
        ),
    ] = None,
    space: Annotated[
        list[str] | None,
        typer.Option(metavar="NORM", help='Another smooth norm, such as "lp(3, weights=[1, 2])".'),
    ] = None,
    digits: Annotated[int, typer.Option(metavar="N", help="Significant digits to certify.")] = 50,
    cost: Annotated[
        str | None, typer.Option(metavar="C", help="Soft margin: the cost of a unit of slack.")
    ] = None,
    budget: Annotated[
        str | None, typer.Option(metavar="C", help="Soft margin: the most slack in total.")
    ] = None,
    label: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN",
            help="The labels, by name or number from 1. [default: the column headed label, class or"
            " target, or else the last]",
        ),
    ] = None,
    columns: Annotated[
        str | None,
        typer.Option(
            metavar="A,B,...", help="The coordinates, by name or number from 1. [default: the rest]"
        ),
    ] = None,
    header: Header = None,
    decimal: DecimalMark = None,
    positive: Annotated[
        str | None,
        typer.Option(metavar="LABEL", help="The positive class. [default: the larger label]"),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw plane data to a .png, .pdf or .svg.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the maximum-margin hyperplane, to certified digits.

    \b
    Examples:
      sipspaces solve iris.csv --p 3
      sipspaces solve noisy.csv --p 3/2 --cost 10 --json
      sipspaces solve three.csv --p 1.5,2,3,4 --plot figure.png
      sipspaces solve iris.csv --columns petal_length,petal_width --plot petals.png

    The functional is in canonical form, y (functional.x + offset) >= 1, and the margin is 1 over
    its dual norm. Several norms are solved in turn, and drawn side by side.

    Exit status: 0 solved, 1 the data cannot be separated, 2 bad input.
    """
    from sipspaces import margin
    from sipspaces.figures import require_drawable, save_figure
    from sipspaces.margin.data.points import Points, read_labels
    from sipspaces.margin.results.plots import require_plane
    from sipspaces.numbers import Undecided
    from sipspaces.spaces import Lp
    from sipspaces.spaces.building import built

    exponents = [x.strip() for each in p or ([] if space else ["2"]) for x in each.split(",")]
    spaces = [*map(Lp, exponents), *(built(parse_norm(text)[1]) for text in space or [])]
    if plot:
        require_drawable(plot)
    options: dict[str, Any] = {"digits": digits, "cost": cost, "budget": budget}
    answers = []
    with _progress() as report:
        report(f"reading {file.name}")
        table = margin.read_data(file, label=label, columns=columns, header=header, decimal=decimal)
        try:
            read_labels(table.y, len(table.y), None)
        except InputError as error:
            hint = "\nIf the labels are in another column, name it with --label."
            raise InputError(f"{file}: {error}.{hint * (label is None)}") from None
        if plot:
            require_plane(Points(table.X).floats, "; choose two with --columns A,B")
        try:
            for norm in spaces:
                answer = margin.max_margin(
                    table.X, table.y, norm, positive=positive, progress=report, **options
                )
                answers.append(answer)
                if isinstance(answer, margin.Inseparable):
                    break
            report("enclosing the multipliers")
            if as_json:
                each = [answer.to_json() | {"columns": table.columns} for answer in answers]
                output = json.dumps(each[0] if len(each) == 1 else {"solutions": each})
            else:
                output = "\n\n".join(
                    x.text(table.columns) if isinstance(x, margin.Solution) else x.text("--cost C")
                    for x in answers
                )
        except Undecided as error:
            raise InputError(str(error)) from None
    print(output)
    solutions = [answer for answer in answers if isinstance(answer, margin.Solution)]
    if not solutions:
        if plot:
            print(f"warning: there is no margin, so {plot} was not drawn", file=sys.stderr)
        raise typer.Exit(Status.MATHEMATICAL_NO)
    if plot:
        save_figure(margin.plot(solutions, axis_names=table.columns), plot)


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """Shows the stage and the time so far on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("")
        yield lambda stage: bar.update(task, description=stage)
