"""TeX's tokens, each with its place in the source, and a queue from which arguments are taken."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from sipspaces.latex.paper_files import MARK
from sipspaces.syntax.errors import InputError, Source

_ANNOTATION = re.compile(rf"{MARK}.*(\n[ \t]*{MARK}.*)*")
# What TeX does not read as commands.
_VERBATIM = re.compile(
    r"\\begin\s*\{(?P<kind>(?i:\w*(verbatim|listing|minted|code|alltt|comment|filecontents)\*?))\}"
    r"(?s:.*?)\\end\{(?P=kind)\}"
    r"|\\(verb|lstinline)\b\*?(\{.*?\}|(?P<fence>.).*?(?P=fence))"
    r"|\\(url|href)\s*\{[^{}\n]*[%$][^{}\n]*\}"
)
_PRIVATE_NAME = re.compile(r"\\[A-Za-z]*@[A-Za-z@]*")
_FORMS = {
    "macro": "\\{}",
    "begin_environment": "\\begin{{{}}}",
    "end_environment": "\\end{{{}}}",
}


@dataclass(frozen=True, eq=False, slots=True)
class Token:
    r"""A character, a command such as ``\le`` or ``\begin{align}``, or an annotation.

    In a formula that is laid out, a fraction, a script or a pair of brackets has `parts`.
    """

    text: str
    source: Source
    position: int
    is_spaced: bool = False
    """Whether white space comes before it in the source."""
    has_gap: bool = False
    r"""Whether a space that is printed, such as ``\,``, comes before it."""
    is_primitive: bool = False
    r"""Whether it keeps LaTeX's own meaning, as in ``\let`` or ``\operatorname``."""
    parts: tuple[list[Token], ...] = ()
    phrase: str = ""
    """The words that it stands for, such as "for all" or "if"."""

    @property
    def line(self) -> int:
        return self.source.line(self.position)

    @property
    def word(self) -> str:
        r"""The words of ``\text{...}``, and nothing for another token."""
        return self.text[6:-1] if self.text.startswith("\\text{") else ""

    def like(self, text: str, *parts: list[Token]) -> Token:
        """Another token at the same place."""
        return replace(self, text=text, parts=parts)

    def error(self, cause: str, remedy: str | None = None) -> InputError:
        return self.source.error(self.position, cause, remedy)

    def two_readings(self, first: str, second: str, remedy: str) -> InputError:
        return self.error("this has two readings", f"  {first}\n  {second}\n{remedy}")


def tokenize(source: Source, start: int = 0, end: int | None = None) -> Iterator[Token]:
    r"""The tokens of the text, without verbatim passages and comments other than annotations.

    >>> [token.text for token in tokenize(Source(r"\frac a2 % half"))]
    ['\\frac', 'a', '2']
    """
    text = source.text[start:end]
    walker = LatexWalker(text, latex_context=LatexContextDb(), tolerant_parsing=True)
    state = walker.make_parsing_state(in_math_mode=True, math_mode_delimiter="$")
    place, is_at_letter = 0, False
    while True:
        try:
            found = walker.get_token(place, parsing_state=state)
        except LatexWalkerEndOfStream:
            return
        name = _FORMS.get(found.tok, "{}").format(found.arg) if found.arg != "\n\n" else r"\par"
        place = found.pos + found.len
        if found.tok == "comment":
            if not (annotation := _ANNOTATION.match(text, found.pos)):
                continue
            name, place = annotation[0], annotation.end()
        elif passage := _VERBATIM.match(text, found.pos):
            place = passage.end()
            continue
        elif is_at_letter and (private := _PRIVATE_NAME.match(text, found.pos)):
            name, place = private[0], private.end()
        elif name in (r"\makeatletter", r"\makeatother"):
            is_at_letter = name == r"\makeatletter"
        is_spaced = text[found.pos - 1 : found.pos].isspace()
        yield Token(name, source, start + found.pos, is_spaced)


class Tokens(deque[Token]):
    """The tokens that are still to be read."""

    @property
    def next(self) -> str:
        return self.ahead(0)

    def ahead(self, distance: int) -> str:
        """The text of a coming token, or nothing past the end."""
        return self[distance].text if distance < len(self) else ""

    def take(self, *texts: str) -> Token | None:
        """The next token, if it is one of these."""
        return self.popleft() if self and self[0].text in texts else None

    def push(self, tokens: Sequence[Token]) -> None:
        self.extendleft(reversed(tokens))

    def until(self, closing: str, owner: Token) -> list[Token]:
        """The tokens before the first `closing` outside braces, which is dropped."""
        found, depth = list[Token](), 0
        while self and depth >= 0:
            token = self.popleft()
            if token.text == closing and not depth:
                return found
            depth += (token.text == "{") - (token.text == "}")
            found.append(token)
        raise owner.error(f"{closing} is missing after this")

    def argument(self, owner: Token) -> list[Token]:
        """A command's argument: what stands in braces, or else one token."""
        if self.next in ("", "}"):
            raise owner.error(f"{owner.text} lacks an argument")
        return self.until("}", owner) if self.take("{") else [self.popleft()]

    def optional(self, owner: Token) -> list[Token] | None:
        """A command's argument in square brackets, if it has one."""
        return self.until("]", owner) if self.take("[") else None


def spelling(tokens: Sequence[Token]) -> str:
    """The texts of the tokens, with a space wherever the source has one."""
    return "".join(" " * token.is_spaced + token.text for token in tokens).strip()


def texts(tokens: Iterable[Token]) -> list[str]:
    return [token.text for token in tokens]


def written(tokens: Sequence[Token]) -> str:
    """The texts of the tokens and of all their parts, run together."""
    return "".join(texts(descendants(tokens)))


def split(tokens: Sequence[Token], at: Container[str]) -> tuple[list[list[Token]], list[Token]]:
    """The runs of tokens between the separators, and the separators."""
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.text in at:
            runs.append([])
        else:
            runs[-1].append(token)
    return runs, [token for token in tokens if token.text in at]


def descendants(tokens: Sequence[Token]) -> Iterator[Token]:
    """The tokens and all their parts, in the order of the source."""
    for token in tokens:
        yield token
        for part in token.parts:
            yield from descendants(part)
