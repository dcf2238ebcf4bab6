"""Claims whose formulas are LaTeX between dollar signs: each is replaced by its plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from sipspaces.language.text import to_text
from sipspaces.latex.formulas import FormulaReader
from sipspaces.latex.links import Link, links
from sipspaces.latex.macros import Macros
from sipspaces.latex.rows import sentences
from sipspaces.latex.symbols import is_formula, laid_out
from sipspaces.latex.tokens import Token, Tokens, texts, tokenize
from sipspaces.latex.universals import flattened, says_all
from sipspaces.latex.vocabulary import ARROWS
from sipspaces.syntax.building import all_of
from sipspaces.syntax.errors import InputError, Source
from sipspaces.syntax.tree import Disjunction

LONGEST = 20_000
"""Tokens of one formula or display."""

_PARTS = re.compile(
    r'(?s)#[^\r\n]*|"(?:\\"|[^"\r\n])*"|“[^”\r\n]*”|(?P<claim>\b(?:claim|false)\b)|(?P<stop>[:;])'
    r"|(?P<opening>\$\$|\$|\\\[|\\\()"
)
_CLOSING = {r"\[": r"\]", r"\(": r"\)"}
_ENDED = re.compile(r"(\s|#[^\r\n]*)*(\Z|(claim|false)\b)")
_HYPOTHESIS = re.compile(r"(?:(?!\b(?:claim|false)\b)(?:#[^\r\n]*+|[^#]))*?((?<!<)=>|[⇒⟹])")
_BLANK = re.compile(r"(\s|#[^\r\n]*)*")


@contextmanager
def shallow(at: Token) -> Iterator[None]:
    """Refuses a formula that is nested more deeply than the reader can follow."""
    try:
        yield
    except RecursionError:
        raise at.error("this formula is nested too deeply") from None


def symbols(at: Token, tokens: list[Token]) -> list[Token]:
    """The laid-out symbols of a formula of a size that can be read."""
    if len(tokens) > LONGEST:
        raise at.error(f"this formula is too long: the limit is {LONGEST:,} tokens")
    return laid_out(tokens)


def translated(source: Source, macros: Macros | None = None) -> str:
    r"""The text with each formula in LaTeX replaced by a plain one, on the same lines.

    >>> translated(Source(r"forall a, b in R: $2ab \le a^2 + b^2$"))
    'forall a, b in R: 2*a*b <= a^2 + b^2'
    """
    text, done, place = source.text, "", 0
    start = frame = 0  # Where the claim begins in `done`, and where its last binder or let ends.
    while part := _PARTS.search(text, place):
        done, place = done + text[place : part.start()], part.end()
        if not part["opening"]:
            if part["claim"]:
                start = frame = len(done)
            done += part[0]
            frame = len(done) if part["stop"] else frame
            continue
        at = Token(part[0], source, part.start())
        closing = _CLOSING.get(at.text, at.text)
        end = _end(source, place, closing, at)
        prefix = "\n" * done.count("\n", 0, start) + done[start:frame]
        reader = FormulaReader(Source(f"{prefix} 0 = 0", source.name))
        before, after = done[frame:], text[end + len(closing) :]
        is_alone = bool(_BLANK.fullmatch(before) and _ENDED.match(after))
        with shallow(at):
            tokens = list((macros or Macros()).expanded(Tokens(tokenize(source, place, end))))
            is_premise = bool(re.match(r"\s*(<?=>|[⇔⟺⇒⟹]|and\b)", after))
            laid = symbols(at, tokens)
            if not (is_alone or is_formula(laid)):
                done += f"({to_text(reader.expression(laid, at))})"
            elif _HYPOTHESIS.match(after):
                done += _hypothesis(reader, at, laid, is_premise)
            else:
                done += _plain(reader, _link(reader, at, laid, is_alone, is_premise), is_alone)
        done += "\n" * text.count("\n", place, end)
        place = end + len(closing)
    return done + text[place:]


def _end(source: Source, start: int, closing: str, at: Token) -> int:
    r"""Where the formula ends. A dollar sign inside ``\text{...}`` does not end it."""
    depth = 0
    for sign in re.compile(r"(?s)\\.|[{}$]").finditer(source.text, start):
        if depth <= 0 and source.text.startswith(closing, sign.start()):
            return sign.start()
        depth += (sign[0] == "{") - (sign[0] == "}")
    raise at.error(f"{closing} is missing after this, or a brace is never closed")


def _hypothesis(reader: FormulaReader, at: Token, tokens: list[Token], is_premise: bool) -> str:
    """A formula before =>. With no maps, a "for all" that is set off may just repeat a binder."""
    flat, link = flattened(tokens), None
    if any(map(says_all, flat)) and not ARROWS & set(texts(flat)):
        if not (reader.statement.has_maps or reader.statement.classes):
            with suppress(InputError):
                link = _link(reader, at, tokens, False, is_premise)
        tokens, is_premise = flat, True
    formula = (link or _link(reader, at, tokens, False, is_premise)).conclusion
    read = Link(at, (formula,), reader.statement.conclusion).within(reader.statement).hypothesis
    assert read
    return f"({to_text(read)})" if isinstance(read, Disjunction) else to_text(read)


def _link(
    reader: FormulaReader, at: Token, tokens: list[Token], is_alone: bool, is_premise: bool
) -> Link:
    if is_premise and not (ARROWS | {r"\quad", "&", r"\\"}) & set(texts(tokens)):
        found = [Link(at, (), reader.formula(tokens, at))]
    else:
        found = list(links(reader, sentences(reader, tokens, is_one=False)[0], apart=False))
    if not found:
        raise at.error("this formula is empty")
    first = found[0]
    if any(
        (link.hypotheses, link.is_equivalence) != (first.hypotheses, False) for link in found[1:]
    ):
        raise found[1].at.error("this is a claim of its own", "State one implication at a time.")
    if first.hypotheses and not is_alone:
        remedy = "Write all the hypotheses before one =>."
        raise at.error("a formula with a condition or an arrow must be the whole claim", remedy)
    return replace(first, conclusion=all_of([link.conclusion for link in found]))


def _plain(reader: FormulaReader, link: Link, is_alone: bool) -> str:
    whole = link.within(reader.statement)
    text = to_text(replace(whole, binders=(), lets=()))
    return f"({text})" if isinstance(whole.conclusion, Disjunction) and not is_alone else text
