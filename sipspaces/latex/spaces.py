"""The names that a paper gives to the claim's one space of vectors."""

from __future__ import annotations

from collections.abc import Sequence

from sipspaces.latex.ellipses import agree
from sipspaces.latex.names import is_new, letters_of
from sipspaces.latex.scope import Scope
from sipspaces.latex.tokens import Token, texts
from sipspaces.syntax.building import number
from sipspaces.syntax.domains import HILBERT, LP

_LETTERS = frozenset("EHVX")  # Another, such as B, C or S, may be a ball or another subset.


def is_inner_product_space(scope: Scope) -> bool:
    space = scope.statement.space
    return bool(space and (space.domain.exponent == 2 or space.exponent == number(2)))


def is_own_exponent(scope: Scope, tokens: Sequence[Token]) -> bool:
    """Whether the tokens are the p of the claim's space."""
    if not (space := scope.statement.space) or not tokens or is_new(scope, tokens[:1]):
        return False
    own = space.exponent or (space.domain.exponent and number(space.domain.exponent))
    if texts(tokens) == [r"\infty"]:
        return not own and space.domain == LP
    is_term = tokens[0].text not in ("*", r"\star")
    return bool(own and is_term and agree(own, scope.expression(tokens, tokens[0])))


def is_whole_space(scope: Scope, tokens: Sequence[Token]) -> bool:
    r"""Whether the tokens are ``X``, ``\mathcal{H}``, ``L^p`` or ``\mathbb{R}^n``, and fit it."""
    space = scope.statement.space
    if not space or not space.member.is_vector or not tokens:
        return False
    letter, scripts = letters_of(tokens[0]), {t.text: t.parts[0] for t in tokens[1:] if t.parts}
    if not tokens[1:]:
        if is_letter := letter in _LETTERS and is_new(scope, tokens):
            scope.require_sole(tokens[0], "its space", tokens[0].text)
        return is_letter or letter == space.domain.name
    if len(scripts) != len(tokens) - 1 or not scripts.keys() <= {"^", "_"}:
        return False
    size = space.size or (space.dimension and number(space.dimension))

    def is_size(written: list[Token]) -> bool:
        if size:
            return agree(size, scope.expression(written, written[0]))
        return space.domain == HILBERT and len(written) == 1 and written[0].text.isalpha()

    if tokens[0].text == r"\mathbb{R}":
        return scripts.keys() == {"^"} and is_size(scripts["^"])
    exponent, *sizes = (scripts[sign] for sign in "^_" if sign in scripts)
    is_lp = letter in ("L", "l", "ell") and is_own_exponent(scope, exponent)
    return is_lp and all(map(is_size, sizes))
