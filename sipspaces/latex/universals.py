r"""Hypotheses about all vectors or numbers: ``... \quad \forall u, v \in X,\ t \in [0, 1]``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

from sipspaces.language.text import to_text
from sipspaces.latex.convexity import sets_in
from sipspaces.latex.index_ranges import is_name
from sipspaces.latex.names import letters_of, spelled
from sipspaces.latex.scope import Scope, TooMuch
from sipspaces.latex.spaces import is_whole_space
from sipspaces.latex.symbols import BREAKS, ends_operand, starts_operand
from sipspaces.latex.tokens import Token, split, texts
from sipspaces.latex.vocabulary import INDEX_LETTERS, RELATIONS
from sipspaces.syntax import limits
from sipspaces.syntax.building import all_of
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Conjunction, Expr, Formula, Interval, Space, Universal
from sipspaces.syntax.types import Type

_Run = list[Token]
_FORM = (
    r"Write, for example, (... \text{ for all } u, v \in X,\ t \in [0, 1] \text{ with } u \ne 0)."
)


def says_all(word: Token) -> bool:
    """Whether a word that opens a condition is "for all", and not "if", "where" or the like."""
    is_all = re.search(r"(?i)\b(all|every|each|any)\b", word.phrase or "all")
    return word.text == r"\forall" and bool(is_all)


def flattened(tokens: Sequence[Token]) -> _Run:
    r"""A hypothesis on one line, without the spacing and brackets that set off its ``\forall``."""
    found: _Run = []
    gap: _Run = []
    for token in tokens:
        if token.text in (*BREAKS, ",", "."):
            gap.append(token)
            continue
        follows = bool(found) and ends_operand(found[-1].text)
        is_apart = starts_operand(token.text) or (token.text == "-" and texts(gap) != ["&"])
        if follows and token.text == "()" and texts(token.parts[0][:1]) == [r"\forall"]:
            found += token.parts[0]
        else:
            found += [gap[0].like(","), token] if follows and gap and is_apart else [token]
        gap = []
    return found


@dataclass
class _Declared:
    """A name, and what follows it. If nothing does, its use tells whether it is a vector."""

    name: _Run
    where: _Run = field(default_factory=list)


def _key(name: _Run) -> str:
    return (letters_of(name[0]) or "") + "".join(spelled(t.parts[0]) or "?" for t in name[1:])


def _is_plain_name(tokens: _Run) -> bool:
    return is_name(tokens) and "'" not in texts(tokens) and "?" not in _key(tokens)


class Quantified:
    """What stands after the word "for all", sorted into names and conditions."""

    def __init__(self, scope: Scope, word: Token, tail: Sequence[Token]) -> None:
        self.scope, self.word = scope, word
        self.declared: list[_Declared] = []
        self.conditions: list[_Run] = []
        self.members: list[_Run] = []
        """The conditions that a name lies in a bound convex set."""
        self.fault: InputError | None = None
        runs, words = split(tail, [r"\forall"])
        for run, opening in zip(runs, [word, *words], strict=True):
            if self.conditions:
                self.fault = opening.error(
                    "a condition before this may be a further formula", _FORM
                )
            elif self.declared and not says_all(opening) and opening.phrase.lower() != "for":
                self.conditions.append(run)
            elif says_all(opening) or opening.phrase.lower() in ("for", "whenever"):
                self._sort(run, opening)

    @property
    def is_continuous(self) -> bool:
        """Whether it plainly speaks of a space or of real numbers, and not of an index."""
        sets = (u.where[1] for u in self.declared if texts(u.where[:1]) == [r"\in"] and u.where[1:])
        return any(u.text not in ("{}", "[]", r"\mathbb{N}", r"\mathbb{Z}") for u in sets) or any(
            _key(u.name) not in INDEX_LETTERS and not u.where for u in self.declared
        )

    def _is_fresh(self, name: _Run, may_hide: bool) -> bool:
        if not _is_plain_name(name) or _key(name) in (_key(u.name) for u in self.declared):
            return False
        return may_hide or not self.scope.bound(_key(name))

    def _sort(self, run: _Run, opening: Token) -> None:
        waiting: list[_Run] = []
        pieces, signs = split(run, [",", ";", ":", r"\land"])
        for piece, before in zip(pieces, [opening, *signs], strict=True):
            sides, relations = split(piece, RELATIONS | {r"\in"})
            may_hide = says_all(opening) and (
                texts(relations) in ([], [r"\in"]) or not self.declared
            )
            name = sides[len(sides) == 3]
            if not piece:
                continue
            if not self._is_fresh(name, may_hide) or sides[3:] or (waiting and sides[2:]):
                if before.text == r"\land":
                    self.fault = before.error("this may join a condition, or a formula", _FORM)
                self.declared, waiting = [*self.declared, *map(_Declared, waiting)], []
                self.conditions.append(piece)
            elif not relations:
                waiting.append(name)
            else:
                where = piece if sides[2:] else piece[len(name) :]
                for each in (*waiting, name):
                    self._declare(each, where)
                waiting = []
        self.declared += map(_Declared, waiting)

    def _declare(self, name: _Run, where: _Run) -> None:
        if texts(where[-2:]) == [r"\setminus", "{}"] and texts(where[-1].parts[0]) == ["0"]:
            self.conditions.append([*name, where[-2].like("!="), *where[-1].parts[0]])
            where = where[:-2]
        elif texts(where[:1]) == ["!="]:
            self.conditions.append([*name, *where])
            where = []
        if texts(where[:1]) == [r"\in"] and sets_in(self.scope, where[1:]):
            self.members.append([*name, *where])
            where = []
        self.declared.append(_Declared(name, where))

    def formula(self, body: Sequence[Token]) -> Formula:
        """The body for all values of the names. A name with no domain has the one that fits."""
        if self.fault or len(self.declared) > limits.INDICES:
            raise self.fault or self.word.error(f"at most {limits.INDICES} names may follow this")
        space = self.scope.statement.space
        kinds: list[Interval | Space] = [space] if space and space.member.is_vector else []
        readings, faults = [], []
        for guess in product([*kinds, Interval()], repeat=sum(not u.where for u in self.declared)):
            try:
                with self.scope.builder.indexing():
                    readings.append(self._read(body, list(guess)))
            except TooMuch:
                raise
            except InputError as fault:
                faults.append(fault)
        if readings[1:]:
            raise self.word.two_readings(to_text(readings[0]), to_text(readings[1]), _FORM)
        if not readings:
            raise faults[0]
        return readings[0]

    def _read(self, body: Sequence[Token], guess: list[Interval | Space]) -> Formula:
        scope, names, domains = self.scope, [], []
        for declared in self.declared:
            domain = self._domain(declared) if declared.where else guess.pop(0)
            key, at = _key(declared.name), declared.name[0]
            is_real = r"\mathbb{R}" in texts(declared.where) or isinstance(domain, Space)
            is_real |= any(run[0] is at for run in self.members)
            is_interval = texts(declared.where[:1]) == [r"\in"] and key not in "ijk"
            if key in INDEX_LETTERS and not (is_real or is_interval):
                remedy = rf"Write {key} = 1, \dots, n, or {key} \in [0, 1] \subset \mathbb{{R}}."
                raise at.error(f"{key} may be a whole number or any real one", remedy)
            kind = Type.VECTOR if isinstance(domain, Space) else Type.SCALAR
            names.append(scope.builder.declare_any(at, [*scope.bound(key), key][0], kind))
            domains.append(domain)
        conditions = [scope.formula(run, self.word) for run in self.conditions]
        for run, condition in zip(self.conditions, conditions, strict=True):
            parts = condition.parts if isinstance(condition, Conjunction) else (condition,)
            if texts(run) != ["()"] and any(names_in(u).isdisjoint(names) for u in parts):
                remedy = 'Put the formula and its "for all" in brackets, or else the condition.'
                raise run[0].error("this may be a condition, or a further hypothesis", remedy)
        conditions = [*(scope.formula(run, self.word) for run in self.members), *conditions]
        joined = all_of(conditions) if conditions else None
        return Universal(tuple(names), tuple(domains), scope.formula(body, self.word), joined)

    def _domain(self, declared: _Declared) -> Interval | Space:
        where, space = declared.where, self.scope.statement.space
        if where[0].text != r"\in":
            return self._limited(declared)
        written = where[1:-2] if texts(where[-2:]) == [r"\subset", r"\mathbb{R}"] else where[1:]
        if texts(written) == [r"\mathbb{R}"]:
            return Interval()
        if space and is_whole_space(self.scope, written):
            return space
        if texts(written) in (["[]"], ["()"], ["[)"], ["(]"]):
            at = written[0]
            match split(at.parts[0], [","])[0]:
                case [low, high]:
                    return self._interval(at, low, high, "[" in at.text, "]" in at.text)
        remedy = r"Write the whole space as X or H, and numbers as \mathbb{R} or an interval."
        raise [*written, where[0]][0].error("this set may be any subset", remedy)

    def _limited(self, declared: _Declared) -> Interval:
        """The interval of ``t > 0`` or ``0 < t < 1``."""
        sides, relations = split(declared.where, RELATIONS)
        ways = {sign.text[0] for sign in relations}
        if ways not in ({"<"}, {">"}):
            raise relations[0].error("expected a space or an interval here", _FORM)
        ends = [sides[0], sides[-1]]
        closed = [bool(relations[1:]) and "=" in relations[0].text, "=" in relations[-1].text]
        way = 1 if ways == {"<"} else -1
        (low, high), (low_closed, high_closed) = ends[::way], closed[::way]
        return self._interval(relations[0], low, high, low_closed, high_closed)

    def _interval(
        self, at: Token, low: _Run, high: _Run, low_closed: bool, high_closed: bool
    ) -> Interval:
        first: Expr | None = None
        last: Expr | None = None
        if texts(low) not in ([], ["-", r"\infty"]):
            first = self.scope.expression(low, at)
        if texts(high) not in ([], [r"\infty"], ["+", r"\infty"]):
            last = self.scope.expression(high, at)
        return Interval(first, last, low_closed, high_closed)
