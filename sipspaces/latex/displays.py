r"""Walking through a .tex file and those that it inputs, to find its displays and annotations.

Nothing is run. In running text a macro is expanded only if it leads to a display, a definition or
an ``\input``.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sipspaces.language.files import read_text
from sipspaces.latex.macros import DEFINING, Macro, Macros
from sipspaces.latex.paper_files import INPUTS, MARK, input_path
from sipspaces.latex.tokens import Token, Tokens, spelling, texts, tokenize
from sipspaces.latex.vocabulary import commands
from sipspaces.syntax.errors import InputError, Source

MOST_FILES, MOST_CHARACTERS = 500, 5_000_000
INLINE = re.compile(rf"(?m)^[ \t]*{MARK}[ \t]*inline[ \t\r]*$")
"""The line by which an annotation is about the next formula in the running text."""

_MOST_GROUPS = 255  # As in TeX.
_END_OF_FILE = r"\atEndOfFile"
_DISPLAY = re.compile(
    r"\\begin\{(equation|align|alignat|flalign|gather|multline|eqnarray|IEEEeqnarray|displaymath"
    r"|dmath)\*?\}|\\\["
)
_CLOSING = {r"\[": r"\]", r"\(": r"\)"}
_CONDITIONAL = re.compile(
    r"\\if(?!f$|thenelse|toggle|bool|def$|undef$|str|csdef|blank|numcomp)[A-Za-z@]*$"
)
_PROGRAMMING = commands("csname expandafter futurelet loop")
_STRUCTURAL = DEFINING | {"\\" + name for name in INPUTS} | {r"\]", "$", r"\iffalse"}
_MATHEMATICS = commands("le leq leqslant ge geq geqslant frac sum") | {"^"}
_COMMENTED_OUT = re.compile(r"(\s*%.*\n)*?\s*%.*(\\begin\{(eq|al|ga|mu|fl)|\\\[|\$\$)")
# These are part of TeX, and define no mathematics.
_SYSTEM_FILES = ("glyphtounicode", "xy", "xypic", "epsf", "amssym", "amssym.def", "pdfcolor")


@dataclass(frozen=True)
class Display:
    """A display with its macros expanded, or only its `opening` if it has no annotation."""

    opening: Token
    annotation: Token | None
    tokens: list[Token]


class Document:
    """One reading of a file. `macros` are those in force at the display that was last given."""

    def __init__(self, path: Path) -> None:
        self.macros = Macros()
        self._folder, self._files, self._characters = path.parent, 0, 0
        self._open_files: list[Path] = []
        self._tokens = Tokens(self._read(path))
        self._groups: list[bool] = []
        """For each open group, whether it may be an argument."""
        self._conditionals = 0
        self._math = ""
        """What closes the mathematics that is being passed over."""
        self._last_use: tuple[Source, int] | None = None

    def displays(self) -> Iterator[Display]:
        tokens, annotation, takes_argument = self._tokens, None, False
        while tokens:
            token = tokens.popleft()
            text = token.text
            if text == r"\end{document}" and len(self._open_files) == 1:
                break
            if text[0] == "%":
                if annotation or self._math:
                    cause = "each display has one annotation, which stands before it"
                    raise token.error(cause, "Continue a long one on the next line with % sip:.")
                if _COMMENTED_OUT.match(token.source.text, token.position + len(text)):
                    raise token.error("the display after this annotation is commented out")
                annotation = token
            elif macro := self.macros.get(token):
                takes_argument = not self._follow(token, macro)
            elif opening := self._opening(token) or self._inline(token, annotation):
                yield self._display(opening, annotation)
                annotation = None
            elif annotation and not self._math and text in _MATHEMATICS:
                remedy = "Use equation, align, gather, multline, eqnarray, \\[ or $$."
                raise token.error("the display after an annotation is of no known kind", remedy)
            elif text in ("{", "}"):
                takes_argument = self._group(text == "{", takes_argument)
            else:
                takes_argument = text == "]" or (text[1:].isalpha() and not self._obey(token))
                if text.startswith((r"\begin", r"\end")) and not text.startswith(r"\endinput"):
                    self._group(text.startswith(r"\begin"), False)
        if annotation:
            remedy = "For the next formula in the running text, add the line  % sip: inline"
            raise annotation.error("no display follows this annotation", remedy)

    def _group(self, opens: bool, may_be_argument: bool) -> bool:
        """Opens or closes a group, and says whether a further argument may follow."""
        if opens and len(self._groups) >= _MOST_GROUPS:
            raise self._tokens[0].error(f"more than {_MOST_GROUPS} groups are open here")
        if opens:
            self._groups.append(may_be_argument)
            self.macros.open_group()
        elif self._groups:
            may_last = self._groups.pop()
            self.macros.close_group(may_last=may_last)
            return may_last
        return False

    def _opening(self, token: Token) -> Token | None:
        """The token, if it opens a display. Two dollar signs are one such token."""
        text, tokens = token.text, self._tokens
        if (
            text == self._math
            or text == r"\par"
            or (text == "$" and self._math == "$$" and tokens.take("$"))
        ):
            self._math = ""
        elif text == "$" and not self._math:
            if tokens.next == "$" and not tokens[0].is_spaced:
                return tokens.popleft().like("$$")
            self._math = "$"
        elif text == r"\(" and not self._math:
            self._math = r"\)"
        elif _DISPLAY.fullmatch(text):
            return token
        return None

    def _inline(self, token: Token, annotation: Token | None) -> Token | None:
        """The token, if it has opened a formula in the text that the annotation asks for."""
        is_opened = (token.text, self._math) in (("$", "$"), (r"\(", r"\)"))
        if not (is_opened and annotation and INLINE.search(annotation.text)):
            return None
        self._math = ""
        return token

    def _display(self, opening: Token, annotation: Token | None) -> Display:
        closing = _CLOSING.get(opening.text, opening.text.replace("begin", "end"))
        if not annotation:
            self._math = closing
            if closing.startswith(r"\end"):
                self._group(True, False)
            return Display(opening, None, [])
        if "alignat" in closing or "IEEE" in closing:
            self._tokens.argument(opening)
        found, depth = list[Token](), 0
        self.macros.open_group()
        for token in self.macros.expanded(self._tokens):
            depth += (token.text == "{") - (token.text == "}")
            is_closed = closing == "$$" and token.text == "$" and self._tokens.take("$")
            if is_closed or (token.text == closing and (depth <= 0 or closing not in ("$", r"\)"))):
                self.macros.close_group(may_last=False)
                return Display(opening, annotation, found)
            if token.text[0] == "%":
                raise token.error("an annotation stands before its display, not inside it")
            found.append(token)
        raise opening.error(f"{closing} is missing after this")

    def _follow(self, use: Token, macro: Macro) -> bool:
        """Expands a macro in running text if that matters, and says whether it did."""
        reached = self.macros.reached(use)
        seen = set(texts(reached))
        is_math = any(_DISPLAY.fullmatch(t.replace(r"\end", r"\begin")) for t in seen)
        if not (is_math or seen & _STRUCTURAL):
            if use.text.startswith((r"\begin{", r"\end{")):
                self._group(use.text.startswith(r"\begin"), False)
            return False
        if (
            macro.doubt
            or seen & _PROGRAMMING
            or (any(map(_CONDITIONAL.match, seen)) and r"\fi" in seen)
        ):
            for number, token in enumerate(reached):
                names = [t.text for t in reached[number + 1 : number + 4] if t.text[0] == "\\"]
                if token.text in DEFINING and names:
                    self.macros.doubt(names[0], f"{use.text} may define it")
            return False
        if use.text.startswith(r"\begin{"):
            self._group(True, False)
        elif use.text.startswith(r"\end{"):
            self._tokens.appendleft(use.like(r"\endgroup"))
        if (use.source, use.position) != self._last_use:
            self.macros.spent = 0
        self._last_use = use.source, use.position
        self.macros.expand(use, macro, self._tokens)
        return True

    def _obey(self, command: Token) -> bool:
        """Carries out a definition, a conditional or an input, and says whether it was one."""
        text, tokens = command.text, self._tokens
        is_global = text == r"\global" and tokens.next in DEFINING
        if text in DEFINING or is_global:
            own = tokens.popleft() if is_global else command
            self.macros.define(own, tokens, is_global=is_global, is_sure=not self._conditionals)
        elif text == r"\newif":
            tokens.argument(command)
        elif text == r"\iffalse":
            self._skip_false(command)
        elif _CONDITIONAL.match(text):
            self._conditionals += 1
        elif text == r"\fi":
            self._conditionals = max(self._conditionals - 1, 0)
        elif text[1:] in INPUTS:
            self._input(command)
        elif text == r"\endinput" and not self._conditionals:
            while tokens.next != _END_OF_FILE:
                tokens.popleft()
        elif text == _END_OF_FILE:
            self._open_files.pop()
        return text in DEFINING or is_global or text in (r"\par", r"\fi", _END_OF_FILE)

    def _skip_false(self, command: Token) -> None:
        depth = 1
        while depth:
            if self._tokens.next == _END_OF_FILE:
                raise command.error(r"\fi is missing after this")
            text = self._tokens.popleft().text
            depth += bool(_CONDITIONAL.match(text)) - (text == r"\fi")
            if text == r"\else" and depth == 1:
                self._conditionals += 1
                return

    def _input(self, command: Token) -> None:
        written = self._tokens.argument(command) if self._tokens.next == "{" else self._bare_name()
        self.macros.spent = 0
        name = spelling(list(self.macros.expanded(Tokens(written))))
        if name in _SYSTEM_FILES and not input_path(self._folder, name):
            return
        if not (path := input_path(self._folder, name)):
            remedy = "Only files in the paper's own folder, or below it, are read."
            raise command.error(f"there is no file {name} in this folder", remedy)
        if path.resolve() in self._open_files:
            raise command.error(f"{name} inputs itself")
        self._tokens.push(self._read(path))

    def _bare_name(self) -> list[Token]:
        found: list[Token] = []
        while len(self._tokens.next) == 1 and not (found and self._tokens[0].is_spaced):
            found.append(self._tokens.popleft())
        return found

    def _read(self, path: Path) -> list[Token]:
        # An accent in another encoding matters only in an annotated display, which refuses it.
        source = Source(read_text(path, errors="replace"), str(path))
        if "\0" in source.text:
            raise InputError(f"{path}: this is not UTF-8 text\nSave the file as UTF-8, not UTF-16.")
        self._files, self._characters = self._files + 1, self._characters + len(source.text)
        if self._files > MOST_FILES or self._characters > MOST_CHARACTERS:
            limit = f"{MOST_FILES} files and {MOST_CHARACTERS:,} characters"
            raise InputError(f"{path}: this paper is too large: the limit is {limit}")
        self._open_files.append(path.resolve())
        return [*tokenize(source), Token(_END_OF_FILE, source, len(source.text))]
