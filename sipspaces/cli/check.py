"""``sipspaces check``."""

import json
import sys
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, suppress
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from sipspaces.cli.options import AsJson, Format, format_option, refuse_option
from sipspaces.cli.progress import tracked
from sipspaces.cli.status import Status
from sipspaces.language import InputError
from sipspaces.latex import Paper
from sipspaces.repairs import sequel
from sipspaces.report import Result
from sipspaces.report.notations import printable
from sipspaces.syntax.tree import Claim
from sipspaces.verdicts import Batch, CertificateStore, Settings, checked_batch, gather
from sipspaces.verdicts.jobs import dask_executor
from sipspaces.verdicts.outcome import Json
from sipspaces.verdicts.sources import unannotated


class Search(Enum):
    PROVE = "prove"
    REFUTE = "refute"


def check(
    sources: Annotated[
        list[str],
        typer.Argument(
            help="Statements in quotes, .sip files, .tex files with annotations, Python files of"
            " theorems, or directories. In a directory, the files named theorems_*.py are run.",
        ),
    ],
    timeout: Annotated[float, typer.Option(help="Seconds for each claim.")] = 10,
    jobs: Annotated[
        int | None, typer.Option(help="Claims checked at once. [default: the cores, up to 4]")
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Use the workers of this Dask scheduler."),
    ] = None,
    seed: Annotated[int, typer.Option(help="Seed of the search for counterexamples.")] = 0,
    only: Annotated[Search | None, typer.Option(help="Run one of the two searches alone.")] = None,
    require_proof: Annotated[
        bool, typer.Option("--require-proof", help="Exit with 1 if a claim is only tested.")
    ] = False,
    repair: Annotated[
        bool,
        typer.Option(
            "--repair",
            help="For each refuted claim, seek the nearest true ones, for up to twice the timeout.",
        ),
    ] = False,
    certificates: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each proof to DIR/NAME.json.")
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write a report: FILE.html, .md or .tex."),
    ] = None,
    replay: Annotated[
        str | None,
        typer.Option(
            metavar="CODE", help="Try only the counterexample of a theorem with this code."
        ),
    ] = None,
    details: Annotated[
        bool, typer.Option("--details", help="Show every proof and counterexample in full.")
    ] = False,
    form: Annotated[
        Format,
        format_option(Format.TEXT, Format.LATEX, help="latex writes every result in full."),
    ] = Format.TEXT,
    as_json: AsJson = False,
) -> None:
    """Prove or refute claims, and test theorems written in Python.

    \b
    Examples:
      sipspaces check "forall x, y in lp(4): sip(x, y) = sip(y, x)"
      sipspaces check "forall X in random: E(X)^2 <= E(X^2)" --format latex
      sipspaces check paper.tex --repair
      sipspaces check proofs mine.sip --certificates out --report audit.html

    \b
    A statement:  forall a in DOMAIN; x, y in DOMAIN: IF and IF => THEN
      R, (0, inf), [1, 2]             abs sign spow sqrt exp log min max
                                      Gamma erf sin cos tan atan cosh ...
      n in 1..inf; x[1..n] in DOMAIN  sum(x[i] for i in 1..n) prod all any
      hilbert, smooth, normed, lp(p)  norm sip sip_plus sip_minus dual
      functions, random, gaussian     integral moment E Var Cov P cumulant
      dual(V), linear(V), positive(V) u(x) A(x) Id inv adjoint trace det
      convex(V, smooth=L, strong=m)   f(x) grad(f, x) inf(f)
      lipschitz(V, M), convex_set(V)  x in C  proj(C, x)

    \b
    Verdicts:
      proved   the kernel accepted a proof, for every dimension, p and n
      refuted  an exact counterexample was confirmed
      tested   it held on the instances tried, which is not a proof
      unknown  nothing could be established

    Exit status: 0 all is as expected, 1 a mathematical "no", 2 bad input, 3 an internal
    contradiction.
    """
    for source in sources:
        refuse_option(source, "check", short=True)
    latex = form is Format.LATEX
    if latex and as_json:
        raise InputError("choose one of --format latex and --json")
    settings = Settings(timeout, seed, only.value if only else None)
    if report:
        from sipspaces.report.document import require_report_path, write_report

        require_report_path(report)
    groups = gather(sources, replay)
    batch, notes = checked_batch(groups, settings, sequel=sequel(repair)), unannotated(groups)
    claims = {i: o.claim for i, o in enumerate(batch.outcomes) if isinstance(o.claim, Claim)}
    names = {index: claim.name for index, claim in claims.items()}
    store = CertificateStore(certificates, names) if certificates else None
    files: dict[int, Path] = {}

    def save(index: int) -> None:
        if store and index in claims and index not in files:
            if certificate := batch.outcomes[index].certificate:
                files[index] = store.write(index, certificate)
            elif aside := store.set_aside(index, claims[index].text):
                print(f"note: the proof of another statement is now {aside}", file=sys.stderr)

    with dask_executor(cluster) as executor:
        interrupted = _run(batch, jobs, executor, save)
    results = [Result.of(outcome) for outcome in batch.outcomes]

    def show() -> None:
        if as_json:
            counts = [group.unannotated for group in groups if isinstance(group, Paper)]
            others = {"unannotated": sum(counts)} if counts else {}
            print(json.dumps({**_listed(results, files), **others, "interrupted": interrupted}))
        elif latex:
            print("\n\n".join(result.to_latex() for result in results))
        elif len(results) == 1 and not sys.stdout.isatty():
            print(results[0])
        else:
            from sipspaces.report.terminal import print_results

            print_results(results, details=details, require_proof=require_proof)
        for note in notes if not as_json else ():
            print(printable(note), file=sys.stderr if latex else sys.stdout)

    # These run from last to first, and all of them run even if a disk is full or a pipe is closed.
    with ExitStack() as steps:
        steps.callback(show)
        if report:
            steps.callback(write_report, results, report, notes)
        for index in claims:
            steps.callback(save, index)
    raise typer.Exit(_status(results, interrupted, require_proof))


def _listed(results: list[Result], files: dict[int, Path]) -> dict[str, list[Json]]:
    """The results as JSON. What cannot be checked is kept apart, so that no script counts it."""
    lists: dict[str, list[Json]] = {"claims": []}
    for index, result in enumerate(results):
        entry = result.to_json() | ({"certificate": str(files[index])} if index in files else {})
        key = "unchecked" if result.verdict == "unchecked" else "claims"
        lists.setdefault(key, []).append(entry)
    return lists


def _run(
    batch: Batch, jobs: int | None, executor: Executor | None, save: Callable[[int], None]
) -> bool:
    """Runs the batch, saves each claim as it is settled, and says whether it was interrupted."""
    try:
        with batch.running(jobs, executor) as settled:
            for index in tracked(settled, len(batch.outcomes)):
                with suppress(InputError):  # It is tried again at the end, and reported then.
                    save(index)
    except KeyboardInterrupt:
        print("Interrupted. These are the results so far.", file=sys.stderr)
        return True
    return False


def _status(results: list[Result], interrupted: bool, require_proof: bool) -> Status:
    if any(result.conflict for result in results):
        return Status.CONTRADICTION
    if interrupted:
        return Status.INTERRUPTED
    expected = all(result.as_expected(require_proof=require_proof) for result in results)
    return Status.AS_EXPECTED if expected else Status.MATHEMATICAL_NO
