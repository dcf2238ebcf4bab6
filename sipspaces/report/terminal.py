"""Results on a terminal. Users' text is passed as `Text`, so it is never read as markup."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from sipspaces.language.reader import UNNAMED
from sipspaces.report.notations import inline_text, printable
from sipspaces.report.result import Result
from sipspaces.report.wording import remark, tally

# Green belongs to proofs alone.
_STYLES = {
    "proved": "bold green",
    "refuted": "bold red",
    "tested": "yellow",
    "unknown": "magenta",
    "unchecked": "dim",
}


def tracked(settled: Iterable[int], total: int) -> Iterator[int]:
    """`settled`, with a progress bar on standard error if that is a terminal."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.file.isatty()
    ) as progress:
        yield from progress.track(settled, total=total, description="Checking")


def print_results(results: Sequence[Result], *, details: bool, require_proof: bool) -> None:
    """A table of verdicts, then in full each result that is unexpected, or all of them."""
    console = Console(highlight=False)
    if len(results) == 1:
        console.print(_in_full(results[0]), soft_wrap=True)
        return
    files = [(source, list(group)) for source, group in groupby(results, lambda r: r.claim.source)]
    for index, (source, group) in enumerate(files):
        if len(files) > 1:
            heading = "\n" * bool(index) + printable(source or "(typed)")
            console.print(Text(heading, "bold"), soft_wrap=True)
        console.print(_table(group, console.width))
    unexpected = [r for r in results if not r.as_expected(require_proof=require_proof)]
    for result in results if details else unexpected:
        console.print()
        console.print(_in_full(result), soft_wrap=True)
    names = "; ".join(map(_label, unexpected))
    closing = f"Not as expected: {names}." if unexpected else "All as expected."
    console.print(Text(f"\n{tally(results)}. {closing}"), soft_wrap=True)


def _label(result: Result) -> str:
    """A claim's name, or the statement if it was typed without one."""
    return printable(result.claim.text) if result.name == UNNAMED else result.name


def _in_full(result: Result) -> Text:
    text = Text(str(result))
    text.highlight_regex(rf"(?m)(?<=^Verdict: ){result.verdict}", _STYLES[result.verdict])
    return text


def _table(results: Sequence[Result], width: int) -> Table:
    # A name stays on one line, so that it can be copied. A bare statement may wrap.
    short = all(r.name != UNNAMED and len(r.name) <= width // 2 for r in results)
    table = Table(
        Column("Claim", overflow="fold", no_wrap=short),
        Column("Verdict", no_wrap=True),
        Column("Seconds", justify="right", no_wrap=True),
        Column("Remark", overflow="fold"),
        box=box.SIMPLE_HEAD,
        show_edge=False,
    )
    for result in results:
        table.add_row(
            Text(_label(result)),
            Text(result.verdict, _STYLES[result.verdict]),
            f"{result.seconds:.2f}",
            Text(inline_text(remark(result))),
        )
    return table
