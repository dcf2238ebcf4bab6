"""A statement with one unknown constant, and the claims that are made from it."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from lark import Token

from sipspaces.language import InputError, parse_term, parse_typed, to_text
from sipspaces.language.advice import Adviser
from sipspaces.language.hints import explained
from sipspaces.language.samples import value_at
from sipspaces.latex import plain_text
from sipspaces.numbers import Real
from sipspaces.syntax import limits
from sipspaces.syntax.building import fraction
from sipspaces.syntax.errors import Source
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.parser import parse
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import (
    Apply,
    Binder,
    Claim,
    Expr,
    Interval,
    Number,
    Statement,
    Variable,
    walk,
)

Values = Mapping[str, Fraction]

MOST_PARAMETERS = 2
EXTREME = 1e7
_RESERVED = {"forall", "in", "let", "and", "or", "claim", "false", "inf", "pi"}


@dataclass(frozen=True)
class Question:
    """For which values of the free `name` does the statement hold?

    >>> Question.read("C", "forall a in R: a <= C + a^2").claim("1/4").text
    'forall a in R: a <= 1/4 + a^2'
    """

    name: str
    statement: Statement
    is_whole: bool = False
    """Whether the constant stands where only a whole number can, as in ``n in C..inf``."""

    @classmethod
    def read(cls, name: str, text: str) -> Question:
        if not re.fullmatch(r"[^\W\d]\w*", name) or name in _RESERVED:
            raise InputError(f"{name!r} cannot name a constant\nGive a name such as C first.")
        source = Source(_plain(name, text))
        tree, _ = parse(source, "typed", limits.CLAIM, explained)
        if len(found := list(tree.find_data("statement"))) != 1:
            raise InputError(f"best takes one claim, and this text has {len(found)}")
        if any(tree.find_data("citations")):
            raise InputError("best takes a claim that cites nothing\nLeave out 'using'.")
        try:
            question = cls(name, _Reader(source, Variable(name)).statement(found[0]))
        except InputError:
            whole = Variable(name, is_whole=True)
            question = cls(name, _Reader(source, whole).statement(found[0]), True)
        if not uses(question.statement, name):
            raise InputError(f"the claim does not use {name}\nWrite it where the constant stands.")
        return question

    @classmethod
    def of_relation(cls, name: str, relation: Any, where: str | None) -> Question:
        """From a SymPy relation. The assumptions on the constant's symbol play no part."""
        if not isinstance(relation, getattr(sys.modules.get("sympy"), "Basic", ())):
            raise InputError("best takes the text of a claim, or a SymPy relation with any where=")
        from sipspaces.calculus.sympy_claims import claims_of

        s = claims_of([relation], where)[0][0].statement
        binders = tuple(binder for binder in singly(s) if binder.names != (name,))
        return cls.read(name, to_text(replace(s, binders=binders)))

    def at(self, value: object) -> Statement:
        """The statement with a fraction, or the text of an expression, for the constant."""
        return substituted(self.statement, {self.name: parse_term(str(value))})

    def claim(self, value: object) -> Claim:
        """The same as a user would have typed it. Raises `InputError` if it is then refused."""
        return parse_typed(to_text(self.at(value)))[0]

    def for_every_value(self) -> Statement:
        binder = Binder((self.name,), Interval(is_whole=self.is_whole))
        return replace(self.statement, binders=(binder, *self.statement.binders))

    def pinned(self, values: Values) -> Question:
        """The question in which these scalars have one value each."""
        binders = []
        for binder in singly(self.statement):
            if (value := values.get(binder.names[0])) is not None:
                end, is_whole = fraction(value), self.statement.scalars[binder.names[0]].is_whole
                binder = replace(binder, domain=Interval(end, end, True, True, is_whole))
            binders.append(binder)
        return replace(self, statement=replace(self.statement, binders=tuple(binders)))

    @property
    def scalars(self) -> list[str]:
        """Those on which the constant may depend: all that are bound before its first use."""
        binders = list(singly(self.statement))
        first = next((k for k, b in enumerate(binders) if uses(b, self.name)), len(binders))
        return [b.names[0] for b in binders[:first] if b.names[0] in self.statement.scalars]

    @property
    def parameters(self) -> tuple[str, ...]:
        """Its sizes and exponents, unless the claim has no other variable."""
        s = self.statement
        nodes = (node for root in s.roots for node in walk(root) if isinstance(node, Apply))
        powers = [node.arguments for node in nodes if node.op in ("^", "spow")]
        exponents = {n for base, r in powers for n in names_in(r) if names_in(base) - {n}}
        exponents |= {n for n in self.scalars if uses(s.space, n)}
        names = [n for n in self.scalars if n in exponents or s.scalars[n].is_whole]
        return tuple(names[: min(MOST_PARAMETERS, max(len(s.domains) - 1, 0))])

    @property
    def coefficients(self) -> list[str]:
        """Scalars that stand apart from the variables, as t does in ``t > 0; a, b in R``."""
        s = self.statement
        if len(s.scalars) < len(s.domains):
            return self.scalars
        return [n for n in self.scalars if (n,) in [b.names for b in s.binders[:-1]]]

    def scale(self, is_large: bool) -> str | None:
        """Its largest or smallest term at the ends of its ranges, if that is of an extreme size.

        >>> Question.read("C", "forall x in [0, 30]: exp(-x) >= C").scale(is_large=False)
        'exp(-30)'
        """
        s, sizes = self.statement, dict[str, float]()
        for k in (0, -1):
            corner = {name: u.ends[k] for name, u in s.scalars.items() if u.ends}
            for node in (u for root in s.roots for u in walk(root)):
                if isinstance(node, Apply | Number) and names_in(node) <= corner.keys():
                    size = float_at(term := substituted(node, corner), {})
                    text = to_text(term) if size > 0 else f"-({to_text(term)})"
                    if 1e-300 < abs(size) < 1e300:
                        sizes |= {text: abs(size), f"1/({text})": 1 / abs(size)}
        extreme = (u for u in sizes if not 1 / EXTREME < sizes[u] < EXTREME)
        return (max if is_large else min)(extreme, key=sizes.__getitem__, default=None)


def uses(tree: object, name: str) -> bool:
    """Whether the name is free in a statement or in any part of one."""
    return substituted(tree, {name: Apply("pi")}) != tree


def float_at(term: Expr, values: Mapping[str, Fraction | int]) -> float:
    """NaN where the term is undefined, or has a name without a value."""
    value = value_at(term, {name: Real.of(x) for name, x in values.items()})
    return math.nan if value is None else float(value)


def ends(interval: Interval, values: Mapping[str, Fraction | int]) -> tuple[float, float]:
    """The ends where earlier scalars have these values. One that is not known is infinite."""
    low, high = (float_at(u, values) if u else math.nan for u in (interval.low, interval.high))
    return -math.inf if math.isnan(low) else low, math.inf if math.isnan(high) else high


def singly(statement: Statement) -> Iterator[Binder]:
    """The binders, with one name in each."""
    for binder in statement.binders:
        for name in binder.names:
            shapes = tuple(u for u in binder.shapes if u[0] == name)
            yield replace(binder, names=(name,), shapes=shapes)


def _plain(name: str, text: str) -> str:
    """The text without LaTeX, whose reader must be told that the name is a number."""
    binder = f"forall {name} in R"
    bound, count = re.subn(r"\bforall\b|∀", f"{binder};", text, count=1)
    bound, added = (bound, f"{binder};") if count else (f"{binder}: {text}", f"{binder}: ")
    if (plain := plain_text(bound)) == bound:
        return text
    return plain.replace(added, "forall" * count, 1)


class _Reader(Adviser):
    def __init__(self, source: Source, constant: Variable) -> None:
        super().__init__(source)
        self._constant = constant.name
        self.names[constant.name] = constant

    def bind(self, name: Token, meaning: Expr) -> None:
        if name == self._constant:
            cause = f"{name} is the constant that is sought, so the claim must not bind it"
            raise self.error(name, cause, f"Leave {name} unbound.")
        super().bind(name, meaning)
