"""Bars and other pairs: absolute values, norms and semi-inner-products."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sipspaces.language.text import to_text
from sipspaces.latex import maps
from sipspaces.latex.ellipses import agree
from sipspaces.latex.names import is_new, letters_of
from sipspaces.latex.products import applied
from sipspaces.latex.scope import Scope, TooMuch
from sipspaces.latex.spaces import is_inner_product_space
from sipspaces.latex.symbols import ends_operand, starts_operand
from sipspaces.latex.tokens import Token, Tokens, descendants, split, texts, written
from sipspaces.syntax.building import number
from sipspaces.syntax.domains import HILBERT
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.tree import Apply, Expr, Number, Variable, walk

_MARK_SIDES = r"Write \lvert and \rvert, \lVert and \rVert, or \mid for a condition."
_DEEPEST = 6  # Bars of one kind inside one another.
_MOST_UNPAIRED = 101  # Bars among which one that conditions is looked for.
_SPACE_LETTERS = frozenset("BEFHUVXYZ")  # Another, such as A or M, may be a matrix that weights.
_Depths = set[tuple[int, bool]]


def is_bar(text: str) -> bool:
    return text == r"\mid" or (text.endswith("|") and text != "||")


def _depths(tokens: Sequence[Token], bar: str, *, is_nested: bool) -> Iterator[_Depths]:
    """After each token, how many bars may be open, and whether the last token opened one.

    An inner bar after an operand does not open before a sign, a space or a bar, so |a| - 2|b| and
    |a||b| + |c||d| have one reading. Tokens that are not nested follow a closing bar.
    """
    states, before = {(0, False)}, not is_nested
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        if token.text != bar:
            states = {(depth, False) for depth, _ in states}
        else:
            may_open = after and (starts_operand(after.text) or after.text == "-")
            leans_back = after and (
                after.text in ("-", bar) or (after.has_gap and not token.has_gap)
            )
            closed = {(d - 1, False) for d, is_new in states if d and before and not is_new}
            states = closed | {
                (depth + 1, True)
                for depth, is_new in states
                if may_open
                and depth < _DEEPEST
                and not (leans_back and before and not is_new and (depth or is_nested))
            }
        before = ends_operand(token.text)
        yield states


def _is_paired(tokens: Sequence[Token], bar: str, *, is_nested: bool) -> bool:
    return (0, False) in [{(0, False)}, *_depths(tokens, bar, is_nested=is_nested)][-1]


def between_bars(scope: Scope, tokens: Tokens) -> Expr:
    """The size that the first token opens. Every bar that could close it is tried."""
    opening, *rest = tokens
    readings: list[tuple[Expr, Tokens]] = []
    faults = []
    scope.spend(opening, len(rest) // 20)
    for end, states in enumerate(_depths(rest, opening.text, is_nested=True), 1):
        is_close = (0, False) in states and ends_operand(rest[end - 1].text)
        if is_close and texts(rest[end : end + 1]) == [opening.text]:
            scope.spend(opening, len(rest) // 20)
            after = Tokens(rest[end + 1 :])
            if _is_paired(list(after), opening.text, is_nested=False):
                try:
                    readings.append((size(scope, opening, rest[:end], after), after))
                except TooMuch:
                    raise
                except InputError as fault:
                    faults.append(fault)
        if readings[1:]:
            first, second = (to_text(value) + "*..." * bool(left) for value, left in readings)
            raise opening.two_readings(first, second, _MARK_SIDES)
    if not readings:
        raise faults[0] if faults else opening.error("this bar has no partner", _MARK_SIDES)
    tokens.clear()
    tokens.extend(readings[0][1])
    return readings[0][0]


def at_condition(tokens: Sequence[Token]) -> tuple[list[Token], list[Token] | None]:
    """What stands before the bar of ``E[X | Y]`` and after it. There may be no such bar."""
    counts, fitting = Counter(texts(tokens)), list[int]()
    for place, (before, bar) in enumerate(pairwise(tokens), 1):
        is_single = is_bar(bar.text) and not bar.text.endswith(r"\|")
        if is_single and counts[bar.text] % 2 and ends_operand(before.text):
            if counts[bar.text] > _MOST_UNPAIRED:
                raise bar.error("one of these bars has no partner", _MARK_SIDES)
            sides = tokens[:place], tokens[place + 1 :]
            if all(_is_paired([bar.like(","), *side], bar.text, is_nested=False) for side in sides):
                fitting.append(place)
    if fitting[1:]:
        raise tokens[fitting[0]].error("either this bar or a later one may condition", _MARK_SIDES)
    if not fitting:
        return list(tokens), None
    return list(tokens[: fitting[0]]), list(tokens[fitting[0] + 1 :])


def size(scope: Scope, opening: Token, inside: list[Token], after: Tokens) -> Expr:
    """An absolute value or a norm, with the subscript that comes `after` it."""
    is_double = opening.text.endswith((r"\|", "‖"))
    if not is_double and (inner := _doubled(opening, inside)):
        if _doubled(opening, inner) and opening.text == "|":
            raise opening.error("three bars may name another norm", r"Write \lVert x \rVert.")
        inside, is_double = inner, True
    value, script = scope.expression(inside, opening), _subscript(after)
    if value.type.is_operator and not is_double:
        remedy = r"Write \|A\| for the norm, and \det A for the determinant."
        raise opening.error("single bars take a number, not an operator", remedy)
    if value.type.is_operator:
        return maps.operator_norm(scope, script or opening.like("_", []), value, after)
    if value.type.is_vector and not (is_double or script):
        raise opening.error("single bars take a number, not a vector", r"Write \|x\| for norm(x).")
    if value.type.is_vector:
        scope.require_sole(opening, "the bars of a norm", "double" if is_double else "single")
        if _is_own_norm(scope, script := script or opening.like("_", []), value):
            return scope.call(opening, "norm", value)
        return _coordinate_norm(scope, script, value)
    if script and is_double and value.type.is_pointwise:
        return _integral_norm(scope, script, value)
    is_norm = opening.text.endswith((r"\|", "‖")) or (is_double and value.type.is_pointwise)
    if script or is_norm:
        remedy = r"Write |a| for the size of a number, and \|f\|_p for the p-norm of a function."
        raise opening.error("a norm takes a vector, or a function and its exponent", remedy)
    return scope.call(opening, "abs", value)


def _doubled(opening: Token, inside: list[Token]) -> list[Token] | None:
    """The x of ``||x||``, given what is between the outer bars."""
    if opening.text == "||":
        return inside[0].parts[0] if texts(inside) == ["||"] else None
    is_framed = len(inside) > 2 and inside[0].text == inside[-1].text == opening.text
    is_one_pair = is_framed and ends_operand(inside[-2].text)
    if is_one_pair and _is_paired(inside[1:-1], opening.text, is_nested=True):
        return inside[1:-1]
    return None


def _subscript(tokens: Tokens) -> Token | None:
    power = tokens.take("^") if tokens.ahead(1) == "_" else None
    script = tokens.take("_")
    tokens.push([power] if power else [])
    return script


def _exponent(scope: Scope, script: Token) -> tuple[str, list[Token]]:
    r"""The letter of the space, if any, and the tokens of p, in ``_p`` or ``_{L^p(\mu)}``."""
    content = script.parts[0]
    if texts(content[:2]) in ([letter, sign] for letter in ("L", "l", r"\ell") for sign in "^_"):
        if texts(content[2:]) not in ([], ["()"]):
            raise script.error("this subscript names no norm that is known")
        if content[2:]:
            scope.require_sole(script, "its measure", written(content[2:]))
        return content[0].text, content[1].parts[0]
    return "", content


def _is_own_norm(scope: Scope, script: Token, value: Expr) -> bool:
    """Whether the subscript names the claim's space or its exponent."""
    space, is_dual = scope.statement.space, value.type.is_dual
    letter, content = _exponent(scope, script)
    is_starred = bool({"*", r"\star", "'"} & set(texts(descendants(content))))
    is_space = is_new(scope, content[:1]) and letters_of(content[0]) in _SPACE_LETTERS
    is_gradient = any(isinstance(u, Apply) and u.op == "grad" for u in walk(value))
    may_be_dual = is_dual or (is_gradient and scope.builder.domain == HILBERT)
    if is_starred and may_be_dual and (len(content) == 1 or is_space):
        return True
    if not content or (is_space and len(content) == 1):
        if not is_dual:
            scope.require_sole(script, "its norm", "".join(texts(content)))
        if content and not is_dual:
            scope.require_sole(script, "its norm's subscript", "a space")
        return True
    assert space
    own = space.exponent or (space.domain.exponent and number(space.domain.exponent))
    if own and is_dual:
        own = Apply("/", (own, Apply("-", (own, number(1)))))
    if texts(content) == [r"\infty"]:
        is_own = space.domain.name == "lp" and space.exponent == (number(1) if is_dual else None)
    elif is_starred or (letter == "L" and value.type.is_pointwise):
        raise _disagreement(script)
    else:
        is_own = bool(own and agree(own, scope.expression(content, script)))
    if is_own and not is_dual:  # The 2-norm beside that of E is most likely another one.
        scope.require_sole(script, "its norm's subscript", "an exponent")
    return is_own


def _disagreement(script: Token) -> InputError:
    remedy = "Bind the vectors in lp(p) with this exponent. Only lp(p, dim=n) has further norms."
    return script.error("this subscript does not agree with the space of the vector", remedy)


def _q(scope: Scope, script: Token) -> Expr | None:
    """The exponent that the subscript gives, or None for infinity."""
    content = _exponent(scope, script)[1]
    return None if texts(content) == [r"\infty"] else scope.expression(content, script)


def _coordinate_norm(scope: Scope, script: Token, value: Expr) -> Expr:
    """Another q-norm of a vector of ``lp(p, dim=n)``."""
    space = scope.statement.space
    is_mean = _exponent(scope, script)[0] == "L" and value.type.is_pointwise
    if value.type.is_dual or is_mean or not (space and (space.dimension or space.size)):
        raise _disagreement(script)
    q = _q(scope, script)
    return scope.builder.q_norm(scope.builder.at(script, "norm"), value, q)


def _integral_norm(scope: Scope, script: Token, value: Expr) -> Expr:
    """The p-norm of a function or a random variable. It is written out if p may be below 1."""
    p = _q(scope, script)
    if p is None or _is_at_least_one(scope, p):
        return scope.builder.q_norm(scope.builder.at(script, "norm"), value, p)
    power = scope.operation(script, "^", scope.call(script, "abs", value), p)
    return scope.root(script, scope.call(script, scope.mean, power), p)


def _is_at_least_one(scope: Scope, p: Expr | None) -> bool:
    if isinstance(p, Variable) and p.name in scope.statement.scalars:
        return _is_at_least_one(scope, scope.statement.scalars[p.name].low)
    return isinstance(p, Number) and p.value >= 1


def _is_duality(scope: Scope, script: Token) -> bool:
    r"""Whether the subscript names a space and its dual, as ``X^*, X`` does."""
    letters = [t for t in script.parts[0] if t.text not in ("^", "'", ",", r"\times")]
    return len(letters) == 2 and len(set(texts(letters))) == 1 and is_new(scope, letters[:1])


def pairing(scope: Scope, brackets: Token, after: Tokens) -> Expr:
    r"""``\langle x, y \rangle``, Lumer's ``[y, x]``, and in a Hilbert space ``(x, y)``."""
    inside, is_symmetric = brackets.parts[0], is_inner_product_space(scope)
    places, _ = split(inside, [",", ";"])
    if len(places) == 1 and is_symmetric:
        left, right = at_condition(inside)
        places = [left, right] if right else places
    values = [scope.expression(place, brackets) for place in places[:2]]
    is_of_functions = all(value.type.is_pointwise for value in values) and len(places) == 2
    if is_of_functions and brackets.text == "⟨⟩" and not scope.builder.has_probability:
        return scope.call(brackets, "integral", scope.operation(brackets, "*", *values))
    if len(places) != 2 or not any(value.type.is_vector for value in values):
        remedy = "For random variables write the mean of their product."
        raise brackets.error("these brackets are read as a pair of vectors only", remedy)
    if all(value.type.is_operator for value in values):
        return maps.paired(scope, brackets, values[0], values[1], _subscript(after))
    if any(value.type.is_operator for value in values):
        remedy = r"Apply it first, as in \langle Ax, y \rangle."
        raise brackets.error("an operator is paired with an operator only", remedy)
    x, y = values[:: -1 if brackets.text == "[]" else 1]
    op = "sip"
    if script := _subscript(after):
        if op := {"+": "sip_plus", "-": "sip_minus"}.get("".join(texts(script.parts[0])), ""):
            return scope.call(brackets, op, x, y)
        is_duality = x.type.is_dual != y.type.is_dual and _is_duality(scope, script)
        if not (is_duality or _is_own_norm(scope, script, y if x.type.is_dual else x)):
            raise _disagreement(script)
    if x.type.is_vector and y.type.is_vector and x.type.is_dual != y.type.is_dual:
        return applied(scope, brackets, *((x, y) if x.type.is_dual else (y, x)))
    if brackets.text not in ("⟨⟩", "[]") and not is_symmetric:
        first, second = (to_text(Apply("sip", pair)) for pair in ((x, y), (y, x)))
        raise brackets.two_readings(first, second, r"Write \langle x, y \rangle for sip(x, y).")
    return scope.call(brackets, "sip", x, y)
