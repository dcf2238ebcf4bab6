"""From the rows and columns of a display to its sentences, without the remarks beside them.

A row goes on with the one before it, or begins a new sentence, or states a condition. Where its
layout does not tell which, it is refused.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sipspaces.latex.names import function_of, letters_of
from sipspaces.latex.scope import Scope
from sipspaces.latex.symbols import (
    BREAKS,
    ends_operand,
    has_relation,
    is_formula,
    is_number,
    starts_operand,
)
from sipspaces.latex.tokens import Token, descendants, spelling, split, texts
from sipspaces.latex.universals import flattened
from sipspaces.latex.vocabulary import ARROWS, INFIX, RELATIONS, TIMES

_PUNCTUATION = frozenset(",;.")
_SEPARATORS = BREAKS | _PUNCTUATION
_TENDS_TO = (r"\to", r"\rightarrow")
_REASON = re.compile(
    r"[(\[]?\s*(by|since|because|as|using|from|due to|cf|see|via)\b", re.IGNORECASE
)
# Other words are dropped only if they name a result, as "n odd" and "in mean" do not.
_CITATION = re.compile(
    r"\b[A-Z][^ ),.]|ref\b|cite|^\W*(\d|[ivx]+\))|(ity|ness|ence|etry)\b|lemma|theorem|definition"
    r"|rule|law|property|bound\b|formula|assumption|hypothesis|induction|trivial|obvious"
    r"|expan[ds]|rearrang|simplif|telescop"
)
_QUALIFIER = re.compile(
    r"\b(if|iff|when\w*|where|provid\w*|unless|otherwise|assum\w*|suppos\w*|only|some|not|except"
    r"|given|such|subject|implies|then|probability|large|small|enough|sufficiently|approx\w*|up to"
    r"|w\.? ?(h\.? ?)?p"
    r"|for (all|every|each|any)|in (law|distribution))\b"
    r"|\b(for|with|on|in|and|or)$|[<>=]|^\W*(for|with|on)\b",
    re.IGNORECASE,
)


@dataclass
class Sentence:
    """A formula, perhaps with arrows, and what is said beside it."""

    tokens: list[Token] = field(default_factory=list)
    tail: list[Token] = field(default_factory=list)
    """Its conditions."""
    unsure: list[list[Token]] = field(default_factory=list)
    """The comparisons that are set beside it with no word, as conditions or as further claims."""
    is_closed: bool = False
    """Whether a condition has come after the formula."""
    is_tail_inside: bool = False
    """Whether the formula goes on after a condition, which may then be meant for one link alone."""


@dataclass
class _Piece:
    """The tokens between two separators, and those that stand before it."""

    before: list[str]
    tokens: list[Token] = field(default_factory=list)
    is_aligned: bool = False
    """Whether an alignment mark stands at one of its relations."""


def sentences(
    scope: Scope, tokens: Sequence[Token], *, is_one: bool
) -> tuple[list[Sentence], dict[Token, str]]:
    """The sentences of a display, and for each token the label of its row or of the next with one.

    A display that `is_one` formula, as ``multline`` is, breaks its lines anywhere.
    """
    found: list[Sentence] = []
    labels: dict[Token, str] = {}
    waiting: list[Token] = []
    columns, is_stopped = 0, False
    rows = []
    for row in split(tokens, [r"\\", r"\intertext"])[0]:
        waiting += row
        for label in (token for token in row if token.text == r"\label"):
            labels |= dict.fromkeys(waiting, spelling(label.parts[0]))
            waiting = []
        rows.append(_without_remark(scope, [token for token in row if token.text != r"\label"]))
    rows = [row for row in rows if set(texts(row)) - _SEPARATORS]
    for row, later in zip(rows, [*rows[1:], []], strict=False):
        opening = next((text for text in texts(later) if text not in BREAKS), "")
        count = len(found)
        for piece in _pieces(_with_premise(row), [r"\\", *[","] * is_stopped]):
            if not found or not _attach(found, piece, columns, opening in RELATIONS, is_one):
                found.append(_begun(piece))
        columns = len(found) - count or columns
        is_stopped = next(t for t in reversed(texts(row)) if t not in BREAKS) in _PUNCTUATION
    for token in (token for token in tokens if token.text == r"\intertext"):
        if _QUALIFIER.search(spelling(token.parts[0])) and "$" in texts(token.parts[0]):
            raise token.error("this text may state a condition", "Put it in the annotation.")
    return found, labels


def _without_remark(scope: Scope, row: list[Token]) -> list[Token]:
    """The row up to a reason, or a number in brackets, that is set off at its end."""
    for place, token in enumerate(row):
        before = [text for text in texts(row[:place]) if text not in _SEPARATORS][-1:]
        if place and not all(map(ends_operand, before)):
            continue
        is_set_off = not place or row[place - 1].text in _SEPARATORS
        inside = token.parts[0] if token.text in ("()", "[]") else []
        first = next(iter(inside), token)
        is_name = function_of(scope, first) or scope.bound(letters_of(first) or "")
        is_reason = bool(_REASON.match(first.word)) or first.text == r"\because"
        rest = [t for t in row[place:] if t.text not in _SEPARATORS]
        if is_reason or (
            first.word and not is_name and before and (is_set_off or first.word[0] == "(")
        ):
            _require_no_condition(rest, is_reason=is_reason)
            return row[:place]
        is_mark = all(is_number(t.text) or t.text in ("*", r"\star", r"\dagger") for t in inside)
        if before and row[place - 1].text in BREAKS and inside and is_mark and not rest[1:]:
            return row[:place]
    return row


def _require_no_condition(remark: list[Token], *, is_reason: bool) -> None:
    """A remark is dropped only if nothing in it may qualify the claim, or go on with it."""
    tokens = list(descendants(remark))
    has_formula = any(token.text in RELATIONS | {r"\in"} for token in tokens)
    is_qualified = any(
        token.text in (r"\forall", r"\exists") or _QUALIFIER.search(token.word) for token in tokens
    )
    is_going_on = any(
        (token.word and after.text in RELATIONS | TIMES | {"+"}) or after.text in _TENDS_TO
        for token, after in pairwise(tokens)
    )
    is_cited = any(_CITATION.search(token.word) for token in tokens)
    is_plain = is_cited and not (is_qualified or has_formula)
    if is_going_on or (is_qualified and has_formula) or not (is_reason or is_plain):
        remedy = r"Begin a reason with \text{by} or \text{since}, and a condition with \text{if}."
        raise tokens[0].error("these words may be a remark, or part of the claim", remedy)


def _with_premise(row: list[Token]) -> list[Token]:
    """The row, with brackets around a hypothesis that ends in "for all ..." before its arrow."""
    (premise, *_), arrows = split(row, ARROWS)
    flat = flattened(premise)
    if not arrows or r"\forall" not in texts(flat[1:]) or not starts_operand(flat[0].text):
        return row
    return [flat[0].like("()", flat), *row[len(premise) :]]


def _pieces(row: list[Token], before: list[str]) -> Iterator[_Piece]:
    """The row, cut at each separator between two operands. A condition keeps all the rest."""
    piece, pending = _Piece(before), list[Token]()
    for place, token in enumerate(row):
        if token.text in _SEPARATORS:
            pending.append(token)
            continue
        last = piece.tokens[-1].text if piece.tokens else ""
        is_apart = (
            pending and ends_operand(last) and (starts_operand(token.text) or token.text == "-")
        )
        if "." in texts(pending) and last and not set(texts(pending)) & BREAKS:
            raise pending[0].error("this is not expected here")
        is_premise = piece.tokens and ARROWS & set(texts(row[place:]))
        is_condition = token.text == r"\forall" and not is_premise
        if not piece.tokens:
            piece.before += texts(pending)
        elif is_apart or is_condition:
            yield piece
            piece = _Piece(texts(pending))
        elif "&" in texts(pending) and (token.text in RELATIONS or last in RELATIONS):
            piece.is_aligned = True
        if is_condition:
            piece.tokens = row[place:]
            break
        piece.tokens.append(token)
        pending = []
    yield piece


def _begun(piece: _Piece) -> Sentence:
    """A new sentence, which may open with "for all x, ..."."""
    tokens = piece.tokens
    if tokens[0].text != r"\forall":
        return Sentence(tokens)
    while tokens[-1].text in _SEPARATORS:
        tokens = tokens[:-1]
    for ends in ([":"], BREAKS, [","]):
        cuts = [k for k, token in enumerate(tokens) if token.text in ends and k > 1]
        if cuts:
            cut = cuts[-1] if "," in ends else cuts[0]
            first, *others = _pieces(tokens[cut + 1 :] or tokens[cut:], [])
            if others:
                raise others[0].tokens[0].error("it is not clear where the conditions end")
            return Sentence(first.tokens, _tail(tokens[:cut]))
    return Sentence([], _tail(tokens))


def _tail(tokens: list[Token]) -> list[Token]:
    """Conditions, without their spacing. Refuses what looks like a further claim among them."""
    runs, words = split(tokens[1:], [*_SEPARATORS, r"\land", r"\forall", ":"])
    compared = [
        (run, word) for run, word in zip(runs, [*words, None], strict=True) if has_relation(run)
    ]
    for run, word in compared[1:]:
        sides = split(run, RELATIONS | {r"\in"})[0]
        is_plain = any(len(side) == 1 and not side[0].parts for side in sides)
        if not is_plain or (word and word.text == r"\forall"):
            remedy = "Give each claim a row of its own, and put conditions in the annotation."
            raise run[0].error("this may be a condition, or a further claim", remedy)
    if colon := next((token for token in tokens if token.text == ":"), None):
        raise colon.error("the conditions before this may belong to either formula")
    found = [tokens[0]]
    for token in tokens[1:]:
        is_between = token.text in _SEPARATORS and ends_operand(found[-1].text)
        found += [token.like(",")] if is_between else [token] * (token.text not in _SEPARATORS)
    return [
        t
        for t, after in zip(found, [*texts(found[1:]), ","], strict=True)
        if t.text != "," or after not in INFIX - {"-"}
    ]


def _attach(
    found: list[Sentence], piece: _Piece, columns: int, relation_follows: bool, is_one: bool
) -> bool:
    """Adds the piece to the last sentence, and says whether it belongs there."""
    sentence, tokens, first = found[-1], piece.tokens, piece.tokens[0]
    is_row, is_stopped = r"\\" in piece.before, bool(_PUNCTUATION & set(piece.before))
    last = sentence.tokens[-1].text if sentence.tokens else "+"
    is_complete = ends_operand(last) and is_formula(split(sentence.tokens, ARROWS)[0][-1])
    is_bracketed = texts(tokens) == ["()"] and is_complete and (not is_row or is_formula(tokens))
    if is_bracketed and (is_formula(tokens) or r"\forall" in texts(first.parts[0])):
        tokens = [first.like(r"\forall"), *first.parts[0]]
    elif is_bracketed:
        raise first.error("this may be a factor, or a remark", r"Write \cdot, or \tag{...}.")
    if tokens[0].text == r"\forall":
        sentence.tail += _tail(tokens)
        sentence.is_closed = True
        return True
    is_going_on = not is_complete or first.text in INFIX - {"-"}
    if not is_going_on and not is_stopped and not is_formula(tokens):
        if is_row and relation_follows and first.text != "-":
            raise first.error("this row may go on with the product above, or begin a new chain")
        if not is_row and piece.before.count("&") > 1 and first.text != "-":
            raise first.error("this may be a factor, or a remark", r"Write \cdot, or \tag{...}.")
        is_going_on = True
    if not is_going_on and not is_stopped and first.text == "-" and not piece.is_aligned:
        is_going_on = is_one or (is_row and r"\quad" in piece.before)
        if not is_going_on:
            remedy = r"End a formula with a comma, or indent its next line with \quad."
            raise first.two_readings("a = b - c = d", "a = b and -c = d", remedy)
    if is_going_on:
        if is_row and (
            columns > 1 or (first.text in ARROWS and found[1:] and not _has_arrow(sentence))
        ):
            raise first.error(
                "this may go on from any of the formulas above", "Give each its own display."
            )
        if is_row and last == first.text == "-":
            raise first.two_readings("a - b", "a - (-b)", "Write the sign once.")
        sentence.is_tail_inside |= sentence.is_closed
        is_repeated = is_row and last == first.text and last in INFIX
        comma = [first.like(",")] * (
            is_stopped and ends_operand(last) and first.text not in INFIX - {"-"}
        )
        sentence.tokens += [*comma, *tokens[is_repeated:]]
        return True
    if is_row and not (texts(tokens[1:2]) == [r"\in"] and tokens[-1].text[0] not in "[("):
        if is_one and not is_stopped:
            raise first.two_readings("a = b*c = d", "a = b and c = d", r"Write \cdot or a comma.")
        return False
    if piece.is_aligned and "&" in piece.before:
        return False
    if set(piece.before) == {","} and ARROWS & set(texts(tokens)) and not _has_arrow(sentence):
        for premise in (*sentence.unsure, tokens):
            sentence.tokens += [first.like(","), *premise]
        sentence.unsure, sentence.is_closed = [], bool(sentence.tail)
        return True
    if sentence.unsure and set(piece.before) == {","}:
        sentence.unsure[-1] += [first.like(","), *tokens]
    else:
        sentence.unsure.append(list(tokens))
    sentence.is_closed = True
    return True


def _has_arrow(sentence: Sentence) -> bool:
    return bool(ARROWS & set(texts(sentence.tokens)))
