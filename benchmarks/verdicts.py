"""Checks a file of labelled claims, and scores the verdicts by family and level.

A claim's family is its name up to the first underscore. Its level is given by a comment
"# level: N" above it. The exit status is 1 if a verdict is wrong or a certificate is refused.
"""

import re
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

import sipspaces as ss
from sipspaces.cli.check import Search
from sipspaces.kernel.algebra import ABSTRACT, Atom, Rejected
from sipspaces.kernel.binding import replace
from sipspaces.kernel.checker import opening
from sipspaces.kernel.logic import both, implies, mapped
from sipspaces.kernel.statements import Meaning, meaning
from sipspaces.prove.library import cited_lemmas, standard_library
from sipspaces.syntax.domains import NORMED, REALS
from sipspaces.syntax.tree import Statement

BENCHMARK = Path(__file__).with_name("benchmark.sip")


def read_levels(path: Path) -> dict[str, str]:
    pattern = r"^# level: (\d+)\n(?:#.*\n)*(?:claim|false) (\w+)"
    found = re.findall(pattern, path.read_text(encoding="utf-8-sig"), re.MULTILINE)
    return {name: level for level, name in found}


def score(results: Iterable[ss.Result], false: bool) -> str:
    """How many of the false claims were refuted, or of the true ones proved."""
    settled = [
        r.as_expected(require_proof=True) for r in results if r.claim.expected_false == false
    ]
    return f"{sum(settled)}/{len(settled)}" if settled else "-"


def score_table(results: list[ss.Result], levels: dict[str, str], false: bool) -> Table:
    families = defaultdict(list)
    for result in results:
        families[result.name.partition("_")[0]].append(result)
    columns = sorted(set(levels.values()))
    heading = "False, refuted" if false else "True, proved"
    table = Table(heading, *(f"Level {level}" for level in columns), "All", box=box.SIMPLE_HEAD)
    for family, members in [*families.items(), ("all", results)]:
        by_level = ([r for r in members if levels.get(r.name) == level] for level in columns)
        table.add_row(family, *(score(group, false) for group in (*by_level, members)))
    return table


def library_lemma(statement: Statement) -> str | None:
    """The library's lemma that says just what the statement says, whatever its letters."""
    claim = meaning(statement)
    lemmas = standard_library().meanings.items()
    return next((name for name, lemma in lemmas if _is_renaming(claim, lemma)), None)


def _is_renaming(claim: Meaning, lemma: Meaning) -> bool:
    """Whether the lemma, with the claim's letters, gives the claim with no further step."""
    own, theirs = ([_sort(a) for a in m.variables.values()] for m in (claim, lemma))
    if claim.families or lemma.families:
        return False
    if claim.domain != lemma.domain or sorted(own) != sorted(theirs):
        return False
    failing = opening(claim)[1]
    for order in permutations(claim.variables.values()):
        if [_sort(atom) for atom in order] == theirs:
            names = {a: b.poly for a, b in zip(lemma.variables.values(), order, strict=True)}
            said = implies(both(lemma.ranges, lemma.premise), lemma.conclusion)
            if claim.statement.has_maps:
                names[ABSTRACT] = claim.exponent
            with suppress(Rejected):  # The lemma is about another kind of space.
                instance = mapped(said, partial(replace, values=names))
                if not failing.absurd and failing.assume(instance).absurd:
                    return True
    return False


def _sort(variable: Atom) -> str:
    return "scalar" if variable.kind == "whole" else variable.kind


def named_inequalities(certificate: dict) -> list[str]:
    """The library's lemmas about L^p or integrals that the proof itself cites."""
    meanings = standard_library().meanings
    cited = dict.fromkeys(cited_lemmas(certificate["proof"]))
    return [n for n in cited if n in meanings and meanings[n].domain not in (REALS, NORMED)]


def print_names(heading: str, names: list[str]) -> None:
    print(f"{heading}: {', '.join(names) or 'none'}")


def main(
    file: Annotated[Path, typer.Argument()] = BENCHMARK,
    timeout: float = 10,
    jobs: int = 1,
    seed: int = 0,
    only: Search | None = None,
) -> None:
    search = only.value if only else None
    results = list(ss.check_all(file, timeout=timeout, jobs=jobs, seed=seed, only=search))
    proved, refuted = ([r for r in results if r.verdict == v] for v in ("proved", "refuted"))
    for false in (False, True):
        Console().print(score_table(results, read_levels(file), false))
    for what, settled in (("proof", proved), ("refutation", refuted)):
        if seconds := [result.seconds for result in settled]:
            print(
                f"Median {what}: {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s"
            )
    undecided = [r for r in results if r.verdict in ("tested", "unknown")]
    if search != "refute":
        print_names("Not proved", [r.name for r in undecided if not r.claim.expected_false])
    if search != "prove":
        print_names("Not refuted", [r.name for r in undecided if r.claim.expected_false])
    lemmas = ((r.name, library_lemma(r.claim.statement)) for r in proved)
    print_names("Themselves library lemmas", [f"{n} ({lemma})" for n, lemma in lemmas if lemma])
    named = ((r.name, named_inequalities(r.certificate)) for r in proved)
    resting = [f"{name} ({', '.join(cited)})" for name, cited in named if cited]
    print_names("Rest on a named inequality of the library", resting)
    wrong = [r.name for r in proved + refuted if not r.as_expected()]
    refused = [r.name for r in proved if not ss.replay(r.certificate)]
    print_names("Wrong verdicts", wrong)
    print_names(f"Certificates refused on replay, of {len(proved)}", refused)
    raise typer.Exit(bool(wrong or refused))


if __name__ == "__main__":
    try:
        typer.run(main)
    except ss.InputError as error:
        sys.exit(f"error: {error}")
