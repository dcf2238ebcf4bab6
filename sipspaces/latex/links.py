"""From the sentences of a display to plain statements, one for each link of a chain."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from sipspaces.language.reader import parse_statement
from sipspaces.language.text import to_text
from sipspaces.latex.events import negation
from sipspaces.latex.formulas import FormulaReader, without_infinity
from sipspaces.latex.index_ranges import Loops, chains
from sipspaces.latex.names import letters_of
from sipspaces.latex.rows import Sentence
from sipspaces.latex.tokens import Token, split, texts
from sipspaces.latex.vocabulary import ARROWS, RELATIONS
from sipspaces.syntax.building import all_of, compared
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Conjunction,
    Expr,
    Formula,
    Quantifier,
    Relation,
    Space,
    Statement,
    Variable,
    walk,
)
from sipspaces.syntax.types import Type

_REVERSED: dict[Relation, Relation] = {">": "<", ">=": "<="}


@dataclass(frozen=True)
class Link:
    """``hypotheses => conclusion``, and the token at which it is stated."""

    at: Token
    hypotheses: tuple[Formula, ...]
    conclusion: Formula
    is_equivalence: bool = False

    def within(self, frame: Statement) -> Statement:
        """The statement with the binders and hypotheses of the `frame`, as its text reads."""
        assumed = [u for h in (frame.hypothesis, *self.hypotheses) for u in conjuncts(h)]
        own = replace(frame, hypothesis=all_of(assumed) if assumed else None)
        own = replace(own, conclusion=self.conclusion, equivalence=self.is_equivalence)
        try:
            return parse_statement(to_text(own))
        except InputError as error:
            cause, *shown = str(error).split("\n")
            raise self.at.error(cause, "\n".join(["It reads as", *shown])) from None


def conjuncts(formula: Formula | None) -> list[Formula]:
    if isinstance(formula, Conjunction):
        return [u for part in formula.parts for u in conjuncts(part)]
    return [formula] if formula else []


def links(reader: FormulaReader, sentences: Sequence[Sentence], *, apart: bool) -> Iterator[Link]:
    """What the sentences claim. The links of their chains may be kept `apart`."""
    for sentence in sentences:
        if not sentence.tokens:
            raise sentence.tail[0].error("these conditions belong to no formula")
        at = sentence.tokens[0]
        with reader.builder.indexing():
            loops = Loops(reader)
            assumed = _assumed(reader, loops, sentence)
            is_last_alone = sentence is sentences[-1] and sentences[1:] and sentence.is_closed
            is_shared = is_last_alone and not any(other.tail for other in sentences[:-1])
            if (assumed and is_shared) or (sentence.is_tail_inside and (assumed or loops.loops)):
                place = (sentence.tail or sentence.unsure[0])[0]
                cause = "this condition may be meant for its own row, or for the whole display"
                raise place.error(
                    cause, "Put it in the annotation, or give the row its own display."
                )
            found = list(_sentence_links(reader, sentence.tokens, at, apart=apart))
            for link in found:
                _require_outermost(reader, sentence.tail, link)
                if link.is_equivalence and (assumed or (apart and reader.statement.hypothesis)):
                    (left,), right = link.hypotheses, link.conclusion
                    both = [Link(link.at, (left,), right), Link(link.at, (right,), left)]
                else:
                    both = [link]
                yield from (_conditioned(loops, assumed, one) for one in both)


def _require_outermost(reader: FormulaReader, tail: list[Token], link: Link) -> None:
    """In "A => B for all t", a t that only A has may be meant to range within A."""
    named = {name for token in tail for name in reader.bound(letters_of(token) or "")}
    before, after = set[str]().union(*map(names_in, link.hypotheses)), names_in(link.conclusion)
    if named & (before ^ after if link.is_equivalence else before - after):
        cause = "this may range over one side of the arrow, or over the whole claim"
        raise tail[0].error(cause, "A claim's binders range over the whole of it.")


def _conditioned(loops: Loops, assumed: list[Formula], link: Link) -> Link:
    if loops.loops and link.hypotheses:
        remedy = r"Write it in brackets with its formula: (a_i > 0 \text{ for all } i)."
        raise loops.loops[0].at.error(
            "this index may range over one side of the arrow, or both", remedy
        )
    conclusion = loops.over("all", link.conclusion) if loops.loops else link.conclusion
    return replace(link, hypotheses=(*assumed, *link.hypotheses), conclusion=conclusion)


def _assumed(reader: FormulaReader, loops: Loops, sentence: Sentence) -> list[Formula]:
    """The conditions of a sentence, but for those that the binders and hypotheses state."""
    at, statement = sentence.tokens[0], reader.statement
    stated = set(_stated(statement))
    assumed = reader.conditions(loops, sentence.tail, at)
    for tokens in sentence.unsure:
        count = len(loops.loops)
        own = reader.conditions(loops, tokens, at)
        if not any(chain.relations for chain in chains(reader, tokens, at)):
            raise tokens[0].error("this states nothing: it has no = or inequality sign")
        for condition in own if len(loops.loops) == count else ():
            if not set(_ordered(condition)) <= stated and not _is_bound(
                statement, condition, sentence
            ):
                said, beside = "...", to_text(condition)
                remedy = r"Write \text{ and } before a claim, or \text{ if } before a condition."
                raise tokens[0].two_readings(f"{said} and {beside}", f"{beside} => {said}", remedy)
        assumed += own
    return [u for u in assumed if not set(_ordered(u)) <= stated]


def _is_bound(statement: Statement, condition: Formula, sentence: Sentence) -> bool:
    """Whether it only compares free names or their sizes, as x > 0 and norm(y) = 1 do.

    Nobody claims that of every x, unless it follows from a hypothesis or a law.
    """
    condition = condition.body if isinstance(condition, Quantifier) else condition
    # In a < b, c < d neither part leads.
    is_alike = len(sentence.tokens) == 3 and not any(token.parts for token in sentence.tokens)
    if not isinstance(condition, Comparison) or is_alike or ARROWS & set(texts(sentence.tokens)):
        return False
    tied = names_in(statement.hypothesis) if statement.hypothesis else set()
    tied |= {
        n for n, domain in statement.domains.items() if isinstance(domain, Space) and domain.law
    }
    for side in filter(names_in, condition.operands):
        side = side.arguments[1] if isinstance(side, Apply) and side.op == "outside" else side
        is_simple = isinstance(side, Apply) and side.op in ("abs", "norm", "[]")
        name = side.arguments[0] if isinstance(side, Apply) and is_simple else side
        if not isinstance(name, Variable) or name.name in tied:
            return False
    return bool(names_in(condition))


def _ordered(formula: Formula | None) -> Iterator[Formula]:
    """The links of a formula, each with its smaller side first."""
    for part in conjuncts(formula):
        if not isinstance(part, Comparison):
            yield part
            continue
        for a, relation, b in part.links():
            is_falling = relation in _REVERSED
            yield compared(b, _REVERSED[relation], a) if is_falling else compared(a, relation, b)


def _stated(statement: Statement) -> Iterator[Formula]:
    yield from _ordered(statement.hypothesis)
    for named in statement.definitions:
        yield compared(named, "=", named.definition)
    for binder in statement.binders:
        for name in binder.singles if binder.within else ():
            kind = Type.VECTOR if isinstance(binder.domain, Space) else Type.SCALAR
            assert binder.within
            yield compared(Apply("outside", (binder.within, Variable(name, kind))), "=")
    for name, ends in statement.scalars.items():
        if ends.low:
            yield compared(ends.low, "<=", Variable(name))
            yield compared(ends.low, "<=" if ends.low_closed else "<", Variable(name))
        if ends.high:
            yield compared(Variable(name), "<=", ends.high)
            yield compared(Variable(name), "<=" if ends.high_closed else "<", ends.high)


def _sentence_links(
    reader: FormulaReader, tokens: list[Token], at: Token, *, apart: bool
) -> Iterator[Link]:
    sides, arrows = split(tokens, ARROWS)
    if not arrows:
        yield from _chain_links(reader, tokens, at, (), apart=apart)
    for (left, right), arrow in zip(pairwise(sides), arrows, strict=True):
        if arrow.text == r"\impliedby":
            left, right = right, left
        premise = (reader.formula(left, arrow),)
        if arrow.text == r"\iff":
            yield Link(arrow, premise, reader.formula(right, arrow), is_equivalence=True)
        else:
            yield from _chain_links(reader, right, arrow, premise, apart=apart)


def _chain_links(
    reader: FormulaReader,
    tokens: list[Token],
    at: Token,
    premise: tuple[Formula, ...],
    *,
    apart: bool,
) -> Iterator[Link]:
    written = set(texts(tokens))
    if not apart or written & {r"\lor", r"\exists", ",", r"\in"}:
        yield Link(at, premise, reader.formula(tokens, at))
        return
    for clause in split(tokens, [r"\land"])[0]:
        sides, relations = split(without_infinity(clause), RELATIONS)
        is_cut = (
            relations and [r"\dots"] not in map(texts, sides) and not written & {r"\wedge", r"\vee"}
        )
        if not is_cut:
            yield Link(next(iter(clause), at), premise, reader.formula(clause, at))
            continue
        for (left, right), relation in zip(pairwise(sides), relations, strict=True):
            if texts(right) == [r"\cases"] and right is sides[-1]:
                for condition, value in _cases(reader, right[0]):
                    conclusion = reader.formula([*left, relation, *value], relation)
                    yield Link(value[0], (*premise, condition), conclusion)
            else:
                yield Link(relation, premise, reader.formula([*left, relation, *right], relation))


def _cases(reader: FormulaReader, cases: Token) -> Iterator[tuple[Formula, list[Token]]]:
    """The condition of each case, and the tokens of its value."""
    earlier: list[Formula] = []
    for row in split(cases.parts[0], [r"\\"])[0]:
        cells = [
            [t for t in cell if t.text not in (r"\quad", ".")] for cell in split(row, ["&"])[0]
        ]
        value, *beside = (
            cell[: -1 if texts(cell[-1:]) in ([","], [";"]) else None] for cell in cells
        )
        said = [token for cell in beside for token in cell]
        if not value and not said:
            continue
        if not value or not said:
            raise (value or said)[0].error("a case needs a value, then & and its condition")
        if texts(said) == [r"\otherwise"] and earlier:
            condition = all_of([negation(u, said[0]) for u in earlier])
        else:
            condition = reader.formula(said[said[0].text == r"\forall" :], said[0])
            earlier.append(condition)
        if any(isinstance(u, Expr) and u.type.is_pointwise for u in walk(condition)):
            raise said[0].error(
                "cases of what is random are not read", r"Write \mathbf{1}\{X > 0\}."
            )
        yield condition, value
