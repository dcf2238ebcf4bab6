"""What a formula is read against: the bound names, and the plain language's rules of types."""

from __future__ import annotations

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import lark

from sipspaces.language.advice import Adviser
from sipspaces.language.latex import GREEK
from sipspaces.language.reader import statement_tree
from sipspaces.latex.tokens import Token, Tokens
from sipspaces.latex.vocabulary import LOEWNER
from sipspaces.syntax.building import number
from sipspaces.syntax.errors import InputError, Source
from sipspaces.syntax.parser import Node
from sipspaces.syntax.tree import Apply, Expr, Formula, Named, Statement, Variable
from sipspaces.syntax.typecheck import TypedBuilder, is_whole
from sipspaces.syntax.types import Type

_MOST_FACTORS = 20_000  # Bars and sums are read on trial, so the length alone bounds nothing.


class TooMuch(InputError):
    """A refusal that no other reading of the formula can avoid."""


@dataclass(frozen=True)
class Factor:
    """One factor of a product, with the sign before it. Dots have no value."""

    sign: str
    value: Expr | None
    at: Token
    remaining: int
    """How many tokens were still to be read before its sign."""
    is_transposed: bool = False


class Builder(Adviser):
    """The plain reader, whose errors point into the LaTeX once that is being read."""

    place: Token | None = None

    def error(self, at: Node | lark.Token, cause: str, remedy: str | None = None) -> InputError:
        return self.place.error(cause, remedy) if self.place else super().error(at, cause, remedy)

    def at(self, place: Token, text: str) -> lark.Token:
        """Stands for a token of the plain language, at a place in the LaTeX."""
        self.place = place
        return lark.Token("NAME", text)

    @contextmanager
    def indexing(self) -> Iterator[None]:
        """The indices that are declared in the block are forgotten after it."""
        outside = self.names, self._in_use
        self.names = dict(self.names)
        try:
            yield
        finally:
            self.names, self._in_use = outside

    def count_indices(self, name: str) -> int:
        return self._indices(name)

    def declare(self, place: Token, name: str) -> Variable:
        self.names[name] = index = TypedBuilder.index(self, self.at(place, name))
        return index

    def declare_any(self, place: Token, name: str, kind: Type) -> str:
        """Binds a name for all vectors or numbers. One that hides another gets a new letter."""
        letters = (name, *("uvwz" if kind.is_vector else "ts"))
        free = next((letter for letter in letters if letter not in self.names), name)
        own = TypedBuilder.index(self, self.at(place, free)).name
        self.names[name] = Variable(own, kind)
        return own

    def member_at(self, place: Token, name: str, indices: tuple[Expr, ...]) -> Expr:
        family, self.place = self.names[name], place
        if isinstance(family, Named):
            return Named(name, self._body_at(name, indices), indices, is_member=True)
        return Apply("[]", (family, *indices), family.type)


def key_of(name: str) -> str:
    """What LaTeX can tell of a name.

    >>> key_of("α_1") == key_of("alpha1")
    True
    """
    letters = unicodedata.normalize("NFKC", name).replace("_", "")
    return "".join(GREEK.get(letter, letter) for letter in letters)


class Scope(ABC):
    """Builds typed trees. Its subclass supplies the grammar, on which the notations call back."""

    def __init__(self, frame: Source) -> None:
        """The `frame` is a plain statement, whose binders and lets are used."""
        self.builder = Builder(frame)
        self.statement: Statement = self.builder.statement(statement_tree(frame))
        self.mean = "E" if self.builder.has_probability else "integral"
        self.dummy: str | None = None
        """The variable of the integral that is being read, as x is in f(x) dx."""
        self.in_event = False
        """Whether the formula that is being read stands under P or an indicator."""
        self.first_in_sum: Token | None = None
        self._sole: dict[str, str] = {}
        self._factors = 0

    @abstractmethod
    def expression(self, tokens: Sequence[Token], at: Token) -> Expr:
        """All of the tokens as one expression. If there are none, the error is `at` that token."""

    @abstractmethod
    def formula(self, tokens: Sequence[Token], at: Token) -> Formula:
        """All of the tokens as one formula."""

    @abstractmethod
    def factors(self, tokens: Tokens, at: Token, stop: Container[str] = ()) -> list[Factor]:
        """The factors with which the tokens begin, up to one of the functions in `stop`."""

    @abstractmethod
    def product(self, factors: Sequence[Factor]) -> Expr:
        """The factors, multiplied."""

    def spend(self, at: Token, amount: int = 1) -> None:
        self._factors += amount
        if self._factors > _MOST_FACTORS:
            cause = "this formula is too long, or its bars can be paired in too many ways"
            raise TooMuch(at.error(cause, r"Split it, and write \lvert and \rvert."))

    def bound(self, key: str) -> list[str]:
        """The bound names that LaTeX may write in this way."""
        return [name for name in self.builder.names if key_of(name) == key]

    def is_index(self, name: str) -> bool:
        own = (*self.statement.domains, *(named.name for named in self.statement.lets))
        return name in self.builder.names and name not in own

    def operation(self, at: Token, op: str, *operands: Expr) -> Expr:
        return self.builder.operation(self.builder.at(at, op), op, *operands)

    def call(self, at: Token, op: str, *arguments: Expr) -> Expr:
        """A built-in function, which one of the claim's own must not hide."""
        if self.builder.own_function(op):
            raise at.error(f"this has two readings, as the claim defines its own {op}")
        return self.builder.call(self.builder.at(at, op), op, arguments)

    def root(self, at: Token, base: Expr, order: Expr) -> Expr:
        return self.operation(at, "^", base, self.operation(at, "/", number(1), order))

    def compared(self, relations: Sequence[Token], operands: Sequence[Expr]) -> Formula:
        for sign in (sign for sign in relations if sign.text in LOEWNER):
            if not any(operand.type.is_operator for operand in operands):
                raise sign.error(f"{sign.text} is read between operators only", r"Write \le or <.")
        own = [self.builder.at(relations[0], LOEWNER.get(u.text, u.text)) for u in relations]
        return self.builder.comparison(own, tuple(operands))

    def whole(self, tokens: Sequence[Token], at: Token) -> Expr:
        value = self.expression(tokens, at)
        if not is_whole(value):
            remedy = "Use whole numbers, and names bound as in  n in 1..inf."
            raise at.error("an index, or an end of its range, must be a whole number", remedy)
        return value

    def require_sole(self, at: Token, what: str, written: str) -> None:
        """A claim has one norm and one measure, so two names for either would be run together."""
        if self._sole.setdefault(what, written) != written:
            raise at.error(f"the formula writes {what} in two ways, which may mean two things")


def negated(scope: Scope, at: Token, value: Expr) -> Expr:
    """-2*a rather than -(2*a), as the plain language reads it."""
    if isinstance(value, Apply) and value.op in ("*", "/"):
        return replace(
            value, arguments=(negated(scope, at, value.arguments[0]), value.arguments[1])
        )
    return scope.operation(at, "neg", value)
