"""The ``sipspaces`` command."""

import io
import signal
import sys
from typing import Annotated

import typer

from sipspaces import __version__
from sipspaces.cli.admissible import admissible
from sipspaces.cli.check import check
from sipspaces.cli.holder import holder
from sipspaces.cli.moment import moment
from sipspaces.cli.replay import replay
from sipspaces.cli.sip import sip
from sipspaces.cli.solve import solve
from sipspaces.cli.status import Status
from sipspaces.language import InputError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
# A statement may begin with a minus sign.
app.command(context_settings={"ignore_unknown_options": True})(check)
app.command()(replay)
app.command(context_settings={"ignore_unknown_options": True})(sip)
app.command(context_settings={"ignore_unknown_options": True})(moment)
app.command()(holder)
app.command()(admissible)
app.command()(solve)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"sipspaces {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Checked proofs and exact counterexamples for claims about norms, semi-inner-products and
    moments.
    """


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="sipspaces")
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(Status.BAD_INPUT)
