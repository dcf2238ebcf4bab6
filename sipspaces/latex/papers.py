"""The claims of a paper: one for each link of each display that has an annotation."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sipspaces.language.text import to_text
from sipspaces.latex import aliases
from sipspaces.latex.displays import INLINE, Display, Document
from sipspaces.latex.dollar_formulas import shallow, symbols, translated
from sipspaces.latex.formulas import FormulaReader
from sipspaces.latex.links import links
from sipspaces.latex.macros import Macros
from sipspaces.latex.paper_files import MARK
from sipspaces.latex.rows import sentences
from sipspaces.latex.tokens import Token
from sipspaces.syntax.errors import Source
from sipspaces.syntax.limits import NAME_LENGTH
from sipspaces.syntax.tree import Claim

# A name becomes that of a certificate's file, which on Windows must not be that of a device.
_UNFIT = re.compile(r"(?i)[^\w:.+-]|^\W|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))")


def claims_of(path: Path) -> tuple[list[Claim], int]:
    """The claims of a .tex file, and the number of its displays that have no annotation."""
    document, claims, others = Document(path), list[Claim](), 0
    for display in document.displays():
        if display.annotation:
            with shallow(display.opening):
                reader = _reader(display.annotation, document.macros)
                claims += _display_claims(display, reader, document.macros)
        else:
            others += 1
    counts, seen, named = Counter(claim.name for claim in claims), Counter[str](), []
    for claim in claims:
        seen[claim.name] += 1
        number = f".{seen[claim.name]}" if counts[claim.name] > 1 else ""
        while number and claim.name + number in counts:
            number += "_"
        named.append(replace(claim, name=claim.name + number))
    return named, others


def _reader(annotation: Token, macros: Macros) -> FormulaReader:
    """The annotation is completed to a statement, whose conclusion each link then replaces."""
    lines = INLINE.sub("", aliases.LINE.sub("", annotation.text))
    said = re.sub(rf"(?m)^[ \t]*{MARK}", "", lines).strip().rstrip(";:.")
    if re.match(r"(?!forall\b|let\b|∀|[^:]*\bfor\b)[^:]*(\bin\b|∈)", said):
        said = f"forall {said}"
    last = re.split("[:;]", said)[-1].strip()
    if re.match(r"forall\b|∀", said) and ":" not in said:
        ending = ":"
    else:
        ending = ";" if re.match(r"let\b", last) else " =>" * bool(last)
    name = annotation.source.name
    padded = (
        "\n" * (annotation.line - 1 + lines[: -len(lines.lstrip())].count("\n"))
        + f"{said}{ending} 0 = 0"
    )
    return FormulaReader(Source(translated(Source(padded, name), macros), name))


def _display_claims(display: Display, reader: FormulaReader, macros: Macros) -> Iterator[Claim]:
    opening = display.opening
    assert display.annotation
    tokens = aliases.renamed(reader, display.annotation, macros, symbols(opening, display.tokens))
    found, labels = sentences(reader, tokens, is_one="multline" in opening.text)
    if not found:
        raise opening.error("this display is empty")
    last = next(reversed(labels.values()), f"line{opening.line}")
    for link in links(reader, found, apart=True):
        statement = link.within(reader.statement)
        name = _UNFIT.sub("_", labels.get(link.at, last))[: NAME_LENGTH - 5] or "_"
        yield Claim(
            name, statement, to_text(statement), source=link.at.source.name, line=link.at.line
        )
