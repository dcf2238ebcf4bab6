"""Letters with their accents and subscripts, as bound names, members of families and functions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from sipspaces.language.latex import GREEK
from sipspaces.latex import vocabulary as known
from sipspaces.latex.scope import Scope, key_of
from sipspaces.latex.symbols import is_number
from sipspaces.latex.tokens import Token, Tokens, descendants, split, texts
from sipspaces.syntax.domains import HILBERT
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.operations import FUNCTIONS
from sipspaces.syntax.parser import PREDICATES
from sipspaces.syntax.tree import Expr
from sipspaces.syntax.types import Type

_VARIANTS = {f"var{name}": name for name in ("epsilon", "phi", "theta", "rho", "sigma", "kappa")}
_LETTERS = frozenset([*GREEK.values(), *_VARIANTS, "ell"])
_MARKS = {"*": "star", r"\star": "star", "'": "prime", "+": "plus", "-": "minus"}
_LONGEST_WORD = 20


def letters_of(token: Token) -> str | None:
    r"""The name that one token spells, such as alpha for ``\alpha`` and xbar for ``\bar x``."""
    text = token.text
    if text in known.ACCENTS:
        inside = [part for part in token.parts[0] if part.text != "_"]
        return (stem := letters_of(inside[0])) and stem + text[1:] if len(inside) == 1 else None
    if double := re.fullmatch(r"\\mathbb\{([^\W\d])\}", text):
        return double[1]
    if text[0] == "\\" and text[1:] in _LETTERS:
        return text[1:]
    word = (token.word or text).replace("\\_", "_")
    return key_of(word.replace("\\", "")) if token.word else key_of(word) * word.isalpha() or None


def spelled(tokens: Sequence[Token]) -> str | None:
    """A subscript as part of a name."""
    words = [
        t.text.lstrip("\\") if t.text.isdigit() or t.text in known.BIG_OPERATORS else letters_of(t)
        for t in tokens
        if t.text != ","
    ]
    return "".join(filter(None, words)) if all(words) else None


def usual_letters(scope: Scope, token: Token) -> str:
    r"""``\varepsilon`` is epsilon, unless it is bound under its own name."""
    stem = letters_of(token) or ""
    usual = _VARIANTS.get(stem, stem)
    if any(key_of(name).startswith(f"var{usual}") for name in scope.builder.names):
        return stem
    if usual in _VARIANTS.values():
        scope.require_sole(token, usual, stem)
    return "eps" if usual == "epsilon" and scope.bound("eps") and not scope.bound(usual) else usual


def is_new(scope: Scope, tokens: Sequence[Token]) -> bool:
    """Whether the tokens are one letter that is not bound."""
    return len(tokens) == 1 and bool(stem := letters_of(tokens[0])) and not scope.bound(stem or "")


def unbound_subscripts(scope: Scope, tokens: Sequence[Token]) -> list[Token]:
    """The letters that are not bound in the subscripts of families, each once."""
    found: dict[str, Token] = {}
    for token, script in zip(tokens, [*tokens[1:], None], strict=False):
        letters = [u for part in token.parts for u in unbound_subscripts(scope, part)]
        names = scope.bound(letters_of(token) or "")
        if script and script.text == "_" and any(map(scope.builder.is_family, names)):
            letters += [u for u in descendants(script.parts[0]) if is_new(scope, [u])]
        found = {u.text: u for u in letters} | found
    return sorted(found.values(), key=lambda token: token.text)


def join_word(scope: Scope, tokens: Tokens) -> None:
    r"""Makes one word of the next letters, if they spell a function or a bound name.

    Each sign for the projection onto a bound set becomes ``\Pi``.
    """
    _join_letters(scope, tokens)
    if tokens.ahead(1) == "_" and (tokens[0].word or tokens.next) in known.PROJECTIONS:
        stem = letters_of(tokens[1].parts[0][0]) if tokens[1].parts[0] else None
        sets = (name for name, own in scope.statement.classes.items() if own.member is Type.SET)
        is_set = stem and any(key_of(name).startswith(stem) for name in sets)
        if is_set and not is_one_name(scope, tokens):
            tokens[0] = tokens[0].like(r"\Pi")


def is_one_name(scope: Scope, tokens: Tokens) -> bool:
    """Whether the next letter with its scripts is a bound name, or a member at bound indices."""
    rest, at = Tokens(tokens), tokens[0]
    try:
        name, script = take_name(scope, rest)
        return not script or bool(member(scope, at, name, script, rest))
    except InputError:
        return False


def _join_letters(scope: Scope, tokens: Tokens) -> None:
    run = list(takewhile(lambda t: t.text.isalnum(), islice(tokens, _LONGEST_WORD)))
    for length in range(len(run), 1, -1):
        word = "".join(texts(run[:length]))
        if word[0].isdigit() or any(t.has_gap or t.is_spaced for t in run[1:length]):
            continue
        is_product = all(t.text.isdigit() or scope.bound(t.text) for t in run[:length])
        if word in scope.builder.names and is_product:
            remedy = rf"Write \mathit{{{word}}} for the name, or part the letters with \,."
            raise run[0].two_readings(word, "*".join(texts(run[:length])), remedy)
        is_identity = word in known.IDENTITIES and scope.builder.domain.member.is_vector
        if is_identity and scope.bound("d") and not (scope.bound(word[0]) or scope.bound(word)):
            raise run[0].two_readings("Id", "Id*d", r"Write \mathrm{Id}, or d\,I.")
        is_identity = is_identity and not scope.bound(word[0])
        if word in scope.builder.names or ((_built_in(word) or is_identity) and not is_product):
            for _ in range(length):
                tokens.popleft()
            tokens.appendleft(run[0].like(f"\\text{{{word}}}"))
            return


def _built_in(word: str) -> str | None:
    name = known.FUNCTION_NAMES.get(word, word)
    return name if name in (*FUNCTIONS, *PREDICATES, "P", "indicator") else None


def function_of(scope: Scope, token: Token) -> str | None:
    """The built-in function that the token names. A bound name hides a letter or a word."""
    text, word = token.text, token.word.replace("\\_", "_") or token.text
    if text in known.BIG_OPERATORS or text == r"\int":
        return text[1:]
    if text == r"\mathbb{1}" or (text == r"\mathbb{I}" and not scope.bound("I")):
        return "indicator"
    if text in known.FUNCTION_COMMANDS:
        word = text[1:]
        is_own = scope.builder.own_function(word) or (word == "Gamma" and scope.bound(word))
        return None if is_own else known.FUNCTION_NAMES.get(word, word)
    is_hidden = (
        scope.builder.own_function(word) if token.is_primitive else scope.bound(key_of(word))
    )
    return None if is_hidden else _built_in(word)


def take_name(scope: Scope, tokens: Tokens) -> tuple[str, Token | None]:
    """The bound name with which the tokens begin, and the subscript that indexes it."""
    token = tokens.popleft()
    stem = token.text[1:] if token.text in known.FUNCTION_COMMANDS else usual_letters(scope, token)
    scripts = [u for u in token.parts[0] if u.text == "_"] if token.text in known.ACCENTS else []
    while script := tokens.take(*known.SCRIPTS):
        scripts.append(script)
    marks = [(script, mark) for script in scripts if (mark := _mark(scope, stem, script))]
    mark = "".join(mark for _, mark in marks)
    below, rest = list[Token](), list[Token]()
    for script in (script for script in scripts if script not in dict(marks)):
        is_subscript = script.text == "_" and texts(script.parts[0]) != ["+"]
        (below if is_subscript else rest).append(script)
    readings = _readings(scope, stem, mark, below)
    if not readings and token.text in known.ACCENTS:
        readings = _readings(scope, token.text[1:] + stem[: 1 - len(token.text)], mark, below)
    stars = [script for script, own in marks if own == "star"]
    starless = _readings(scope, stem, mark.replace("star", "", 1), below) if stars else []
    if adjoints := [u for u in starless if _has_adjoint(scope, u[0], is_named=bool(readings))]:
        if readings:
            remedy = "Bind one of them under another name."
            raise token.two_readings(readings[0][0], f"adjoint({adjoints[0][0]})", remedy)
        readings, rest = adjoints, [stars[0], *rest]
    if not readings:
        raise _unbound(scope, token, stem + mark, below)
    if readings[1:]:
        first, second = (name + "[...]" * bool(index) for name, index in readings[:2])
        raise token.two_readings(first, second, "Bind one of them under another name.")
    tokens.push(rest)
    return readings[0]


def _has_adjoint(scope: Scope, name: str, *, is_named: bool) -> bool:
    """Whether a star may act on the name. On a vector it does so only beside operators."""
    kind, names = scope.builder.names[name].type, scope.builder.names.values()
    is_column = kind.is_vector and not (kind.is_map or is_named) and scope.builder.domain == HILBERT
    return kind.is_operator or (is_column and any(u.type.is_operator for u in names))


def _mark(scope: Scope, stem: str, script: Token) -> str | None:
    """What a star or a prime adds to a name. A sign does so only if that name is bound."""
    sign = "'" if script.text == "'" else "".join(texts(script.parts[0]))
    is_part = sign not in ("+", "-") or scope.bound(stem + _MARKS.get(sign, ""))
    return _MARKS.get(sign) if is_part else None


def _readings(
    scope: Scope, stem: str, mark: str, below: list[Token]
) -> list[tuple[str, Token | None]]:
    indices = scope.builder.count_indices
    found: list[tuple[str, Token | None]] = [
        (name, next(iter(below), None))
        for name in scope.bound(stem + mark)
        if not below or (indices(name) and not below[1:])
    ]
    if below and (word := spelled(below[0].parts[0])) and not below[2:]:
        has_index = any(scope.is_index(letters_of(u) or "") for u in below[0].parts[0])
        keys = dict.fromkeys([stem + mark + word, stem + word + mark] * (not has_index))
        names = (name for key in keys for name in scope.bound(key))
        found += [
            (n, below[1] if below[1:] else None) for n in names if indices(n) >= len(below) - 1
        ]
    return found


def _unbound(scope: Scope, token: Token, stem: str, below: list[Token]) -> InputError:
    if below and scope.bound(stem):
        word = spelled(below[0].parts[0])
        single = f", or a single name such as {stem}_{word}" if word else ""
        remedy = f"Bind a family, as in  n in 1..inf; {stem}[1..n] in R{single}."
        return token.error(f"{stem} is not a family, and has a subscript here", remedy)
    if " " in token.word:
        return token.error("these words are not understood", r"Begin a remark with \quad\text{by}.")
    if remedy := known.OF_FUNCTIONS.get(token.word or token.text, ""):
        return token.error(f"{stem} is not bound", remedy)
    if lacking := known.LACKING.get(token.word or token.text):
        return token.error(f"{stem} is not bound, and the claim language has no {lacking}")
    word = spelled(below[0].parts[0]) if below else None
    name = f"{stem}_{word}" if word else stem
    return token.error(f"the name {name} is not bound", scope.builder.remedy("name", name))


def member(scope: Scope, at: Token, name: str, script: Token | None, tokens: Tokens) -> Expr:
    """A member of a family. Iterates may have their index above, as ``x^{(k)}`` has."""
    wanted = scope.builder.count_indices(name)
    if not script and tokens.next == "^" and wanted == 1:
        is_bracketed = texts(tokens[0].parts[0]) == ["()"]
        script = (
            tokens.take("^") if is_bracketed or scope.builder.names[name].type.is_vector else None
        )
    if not script:
        raise at.error(f"{name} is a family", f"Write a member, as in {name}_i.")
    content = script.parts[0]
    if script.text == "_" and texts(content) == ["()"]:
        raise script.error("this may be a member, or an order statistic", "Drop its brackets.")
    indices, _ = split(content, [","])
    if wanted > 1 and len(indices) == 1:
        indices = [
            [token.like(text)]
            for token in content
            for text in (token.text if is_number(token.text) else [token.text])
        ]
    if len(indices) != wanted:
        cause = f"{name} has {wanted} {'index' if wanted == 1 else 'indices'}"
        raise script.error(cause, "Part indices with commas, as in a_{i,j+1}.")
    for letter in (index[0] for index in indices if is_new(scope, index)):
        remedy = r"A sum ends at + or -, so put its terms in brackets. Or add \text{ for all } i."
        raise letter.error(f"the index {letter.text} is not bound here", remedy)
    values = tuple(scope.whole(index, script) for index in indices)
    return scope.builder.member_at(at, name, values)
