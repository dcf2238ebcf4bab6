"""The plan of a report, whatever its format: errata, sections, and what was not checked."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from pathlib import Path

from sipspaces.language.files import read_text
from sipspaces.language.reader import UNNAMED
from sipspaces.report.plots import picture
from sipspaces.report.result import Result
from sipspaces.report.wording import Parts, account, remark, stated
from sipspaces.verdicts import Step

_BELONGS = re.compile(r"(?P<name>.+)_(?:(?P<corrected>corrected)(?:_.+)?|reading_.+)")
_DENIED = "refuted as expected"
_EVIDENCE = {"proved": "Proof", "refuted": "Counterexample"}


@dataclass(eq=False)
class Section:
    """A claim file, with the Python file of the same name after ``theorems_``."""

    heading: str
    preface: list[str]
    entries: list[Entry] = field(default_factory=list)

    @property
    def counts(self) -> Counter[str]:
        return Counter(entry.result.verdict for entry in self.entries)


@dataclass(eq=False)
class Entry:
    """A result as the report shows it. `role` is its part in an erratum, if it has one."""

    number: int
    result: Result
    section: Section | None = None
    place: str = ""
    note: str = ""
    role: str = ""

    @property
    def heading(self) -> str:
        name = self.result.name
        return self.result.claim.title or (f"Claim {self.number}" if name == UNNAMED else name)

    @property
    def denied(self) -> bool:
        """Whether it is refuted as it was meant to be, and no part of an erratum."""
        return self.result.claim.expected_false and self.result.as_expected() and not self.role

    @property
    def status(self) -> str:
        if not self.result.as_expected():
            return f"{self.result.verdict}, not as expected"
        return _DENIED if self.denied else self.result.verdict

    @property
    def statement(self) -> Parts:
        return stated(self.result)

    @property
    def remark(self) -> Parts:
        parts = remark(self.result)
        return ("fails at ", *parts) if parts and self.result.verdict == "refuted" else parts

    @property
    def picture(self) -> str:
        return picture(self.result.functions)

    @property
    def evidence(self) -> tuple[str, list[Step]]:
        """A label, and the lines that unfold under it."""
        return _EVIDENCE.get(self.result.verdict, "What was tried"), account(self.result)


class Outline:
    """Each result is in one erratum, or has no role in its section, or is `unchecked`."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.entries = [Entry(number, result) for number, result in enumerate(results, 1)]
        files = {r.claim.source: Path(r.claim.source).absolute() for r in results if r.claim.source}
        root = Path(os.path.commonpath([file.parent for file in files.values()] or [Path()]))
        lines = {source: _lines(file) for source, file in files.items()}
        sections: dict[str, Section] = {}
        for entry in self.entries:
            claim, name, text = entry.result.claim, "Claims", []
            if claim.source:
                file, text = files[claim.source].relative_to(root), lines[claim.source]
                name = (file.parent / file.stem.removeprefix("theorems_")).as_posix()
                entry.place = f"{claim.name}, {file.as_posix()}:{claim.line}"
                entry.note = " ".join(_comment(text[: claim.line - 1][::-1])[::-1]).strip()
            if entry.result.verdict != "unchecked":
                entry.section = sections.setdefault(name, _section(name, text))
                entry.section.entries.append(entry)
        self.sections = list(sections.values())
        self.errata = _errata(self.entries)
        self.unchecked = [entry for entry in self.entries if not entry.section]
        self.unexpected = [entry for entry in self.entries if not entry.result.as_expected()]

    @property
    def refutations(self) -> str:
        """Says that not every refutation is an erratum, if both kinds occur."""
        others = sum(entry.denied for entry in self.entries)
        if not (others and self.errata):
            return ""
        return (
            f"Apart from the errata, {others} {'entry is' if others == 1 else 'entries are'}"
            f" {_DENIED}, as happens when the source itself says that a statement fails."
        )


def _lines(file: Path) -> list[str]:
    """The lines of a claim file, for its comments. A pipe cannot be read a second time."""
    readable = file.suffix not in (".py", ".tex") and file.is_file()
    return read_text(file).split("\n") if readable else []


def _comment(lines: list[str]) -> list[str]:
    """The text of the comment lines with which `lines` begins."""
    run = takewhile(lambda line: line.startswith("#"), map(str.strip, lines))
    return [line.lstrip("#").strip() for line in run]


def _section(name: str, lines: list[str]) -> Section:
    """A comment that opens the file and stands apart is the preface, and may begin with a title."""
    opening = _comment(lines)
    if "".join(lines[len(opening) : len(opening) + 1]).strip():
        return Section(name, [])
    paragraphs = [list(group) for filled, group in groupby(opening, bool) if filled]
    heading = paragraphs.pop(0)[0] if paragraphs and len(paragraphs[0]) == 1 else name
    return Section(heading, [" ".join(paragraph) for paragraph in paragraphs])


def _errata(entries: list[Entry]) -> list[list[Entry]]:
    """Each refuted NAME that is marked false and has a NAME_corrected, with what belongs to it."""
    groups = {e: [e] for e in entries if e.result.claim.expected_false and e.result.as_expected()}
    corrections = set()
    for entry in entries:
        if not (entry.section and (match := _BELONGS.fullmatch(entry.result.name))):
            continue
        if owners := [printed for printed in groups if printed.result.name == match["name"]]:
            groups[max(owners, key=lambda owner: _nearness(owner, entry))].append(entry)
            if match["corrected"]:
                corrections.add(entry)
    errata = [
        sorted(group, key=corrections.__contains__)
        for group in groups.values()
        if corrections.intersection(group)
    ]
    for printed, *others in errata:
        printed.role = "As printed"
        for entry in others:
            entry.role = "Corrected" if entry in corrections else "Another reading"
    return errata


def _nearness(one: Entry, other: Entry) -> tuple[bool, bool]:
    """Several papers may use one name. A correction belongs to the nearest of them."""
    first, second = (Path(entry.result.claim.source or "") for entry in (one, other))
    return one.section is other.section, first.parent == second.parent
