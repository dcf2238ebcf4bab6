"""``sipspaces admissible``."""

import json
from pathlib import Path
from typing import Annotated

import typer

from sipspaces.cli.options import AsJson, DecimalMark, Header
from sipspaces.cli.status import Status


def admissible(
    file: Annotated[Path, typer.Argument(help="A table with a row for each entry of the tensor.")],
    header: Header = None,
    decimal: DecimalMark = None,
    as_json: AsJson = False,
) -> None:
    """Decide whether a symmetric tensor is a moment function.

    A row of FILE says how often each point occurs among the arguments, and then gives the entry.
    Entries that are left out are 0, and a header may name the points.

    \b
    Example, in which the second entry is M(x, x, x, y) = -4:
      x,y,value
      4,0,5
      3,1,-4
      2,2,14
      1,3,-22
      0,4,50

    \b
    Verdicts, each checked exactly:
      yes        with atoms, or by one of Hilbert's cases
      no         with a nonnegative form whose integral would be negative
      undecided  neither was found

    With --json, all the evidence is written. Exit status: 0 yes, 1 no or undecided, 2 bad input.
    """
    from sipspaces.moments import admissibility

    answer = admissibility(file, header=header, decimal=decimal)
    print(json.dumps(answer.to_json()) if as_json else answer)
    raise typer.Exit(Status.AS_EXPECTED if answer.verdict == "yes" else Status.MATHEMATICAL_NO)
