"""Options that several commands share."""

import re
from enum import StrEnum
from typing import Annotated, Any

import typer

from sipspaces.language import InputError

AsJson = Annotated[bool, typer.Option("--json", help="Write one JSON object.")]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether the table has a header, if it is in doubt."),
]
DecimalMark = Annotated[
    str | None,
    typer.Option("--decimal", metavar="point|comma", help="The decimal mark, if it is in doubt."),
]


class Format(StrEnum):
    TEXT = "text"
    LATEX = "latex"
    SYMPY = "sympy"
    NUMPY = "numpy"
    C = "c"


def format_option(*offered: Format, help: str) -> Any:
    """``--format``, for a command that writes these formats."""

    def chosen(name: str) -> Format:
        if name.lower() not in offered:
            raise typer.BadParameter(f"{name!r} is not one of {', '.join(offered)}.")
        return Format(name.lower())

    return typer.Option("--format", parser=chosen, metavar="|".join(offered), help=help)


def refuse_option(argument: str, command: str, *, short: bool = False) -> None:
    """An argument may begin with a minus sign, so a mistyped option arrives as one.

    One with a single dash is refused only if `short`, since -x may be an expression.
    """
    if re.fullmatch(rf"--{'?' * short}[a-z][\w-]*(=\S*)?", argument):
        raise InputError(f"there is no option {argument}; see sipspaces {command} --help")
