r"""A paper's own notations, to which an annotation gives names: ``read $\gamma(T)$ as g``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from sipspaces.latex.dollar_formulas import symbols
from sipspaces.latex.macros import Macros
from sipspaces.latex.names import is_new, letters_of, unbound_subscripts
from sipspaces.latex.norms import is_bar
from sipspaces.latex.paper_files import MARK
from sipspaces.latex.scope import Scope
from sipspaces.latex.symbols import BREAKS, laid_out
from sipspaces.latex.tokens import Token, Tokens, descendants, texts, tokenize
from sipspaces.latex.vocabulary import BIG_OPERATORS, INDEX_LETTERS, INFIX, SCRIPTS, commands

LINE = re.compile(rf"(?m)^[ \t]*{MARK}[ \t]*read[ \t]*(?=\$).*")
"""A line of an annotation that names a notation."""
_FORM = re.compile(
    r"[^$]*\$(?P<notation>.+)\$\s*as\s+(?P<name>\w+)(\[(?P<index>[\w\s,+-]+)\])?[\s;.]*"
)
_RANGING = BIG_OPERATORS | commands("int bigcup bigcap forall exists dots")


@dataclass(frozen=True)
class _Alias:
    notation: list[Token]
    name: str
    index: list[Token]


def renamed(scope: Scope, annotation: Token, macros: Macros, tokens: list[Token]) -> list[Token]:
    """The symbols of a display, with a bound name for each notation that its annotation names."""
    lines = LINE.finditer(annotation.text)
    aliases = [_alias(scope, annotation, line, macros) for line in lines]
    for alias in sorted(aliases, key=lambda u: -len(list(descendants(u.notation)))):
        if (own := _replaced(tokens, alias)) is None:
            raise alias.notation[0].error("the display does not hold this notation")
        tokens = own
    for alias in aliases:
        _require_no_index(scope, alias, tokens)
    return tokens


def _alias(scope: Scope, annotation: Token, line: re.Match[str], macros: Macros) -> _Alias:
    source, start = annotation.source, annotation.position + line.start()
    at = replace(annotation, position=start + line[0].index("$"))
    if not (form := _FORM.fullmatch(line[0])):
        raise at.error("this line is not understood", "Write  read $...$ as NAME  on one line.")

    def part(group: str) -> list[Token]:
        return list(tokenize(source, start + form.start(group), start + form.end(group)))

    if form["name"] not in scope.builder.names:
        remedy = "Bind it in the annotation, or define it there with let."
        raise part("name")[0].error(f"the name {form['name']} is not bound", remedy)
    notation = symbols(at, list(macros.expanded(Tokens(part("notation")))))
    outside = set(texts(_outside_bars(notation)))
    if not notation or notation[0].text in SCRIPTS or outside & (INFIX | BREAKS):
        raise at.error("a notation is one factor, with no sign outside its brackets or bars")
    return _Alias(notation, form["name"], laid_out(part("index")) if form["index"] else [])


def _outside_bars(tokens: Sequence[Token]) -> list[Token]:
    """The tokens, of which each pair of bars with what it holds leaves only the closing one."""
    bars = accumulate(is_bar(token.text) for token in tokens)
    return [token for token, count in zip(tokens, bars, strict=True) if not count % 2]


def _is_same(these: Sequence[Token], those: Sequence[Token]) -> bool:
    return texts(these) == texts(those) and all(
        len(one.parts) == len(other.parts) and all(map(_is_same, one.parts, other.parts))
        for one, other in zip(these, those, strict=True)
    )


def _replaced(tokens: list[Token], alias: _Alias) -> list[Token] | None:
    """The tokens with the name for the notation, or None if they do not hold it."""
    found, place, size, is_met = list[Token](), 0, len(alias.notation), False
    while place < len(tokens):
        token = tokens[place]
        if _is_same(tokens[place : place + size], alias.notation):
            place, is_met = place + size, True
            _require_whole(alias.notation, tokens[place : place + 2])
            found.append(token.like(f"\\text{{{alias.name}}}"))
            found += [token.like("_", alias.index)] if alias.index else []
            continue
        parts = [_replaced(part, alias) for part in token.parts]
        place, is_met = place + 1, is_met or any(parts)
        found.append(token.like(token.text, *map(_either, parts, token.parts)))
    return found if is_met else None


def _either(new: list[Token] | None, old: list[Token]) -> list[Token]:
    return new or old


def _require_whole(notation: list[Token], after: list[Token]) -> None:
    """A script after it may make it another symbol, or belong to its last part alone."""
    marks = texts(after) if texts(after[:1]) == ["^"] else texts(after[:1])
    printed = [text for text in texts(_outside_bars(notation)) if text not in SCRIPTS]
    is_one = printed[1:] in ([], ["()"]) and printed[:1] and printed[0] not in _RANGING
    if {"_", "'"} & set(marks) or (marks[:1] in (["^"], ["!"]) and not is_one):
        remedy = "Name the notation together with it."
        raise after[0].error("this may be part of the notation that is named", remedy)


def _require_no_index(scope: Scope, alias: _Alias, tokens: list[Token]) -> None:
    """A notation that varies in a sum must not become one name, which would be constant there."""
    everything = list(descendants(tokens))
    if not _RANGING & set(texts(everything)):
        return
    runs = (tokens, *(part for token in everything for part in token.parts))
    ranges = {
        letter.text
        for run in runs
        for (sign, first), second in zip(pairwise(run), [*run[2:], None], strict=False)
        for script in (first, second)
        if sign.text in _RANGING and script and (script.text == "_" or script is first)
        for letter in descendants([script] if script.text != "^" else [])
    }
    # The unbound letters that may range with no script to say so.
    loose = set(texts(everything))
    if not loose & commands("int forall exists"):
        loose &= INDEX_LETTERS | set(texts(unbound_subscripts(scope, tokens)))
    has_dots, kept = r"\dots" in texts(everything), texts(descendants(alias.index))
    for letter in descendants([u for token in alias.notation for p in token.parts for u in p]):
        is_shared = is_new(scope, [letter]) and letter.text in loose
        varies = letters_of(letter) and (has_dots or is_shared or letter.text in ranges)
        if varies and letter.text not in kept:
            remedy = f"Name a member of a family, as in  read $...$ as {alias.name}[{letter.text}]."
            raise letter.error("this may vary in the display, and its name would not", remedy)
