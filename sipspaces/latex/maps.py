"""The notations of operators: the identity, inverses and adjoints, norms, traces and dimensions."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from sipspaces.language.text import to_text
from sipspaces.latex.names import function_of, join_word, letters_of
from sipspaces.latex.scope import Factor, Scope
from sipspaces.latex.spaces import is_own_exponent, is_whole_space
from sipspaces.latex.symbols import starts_operand
from sipspaces.latex.tokens import Token, Tokens, split, texts
from sipspaces.latex.vocabulary import BRACKETS, IDENTITIES, STARS
from sipspaces.syntax.building import number
from sipspaces.syntax.domains import HILBERT
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.tree import Apply, Bind, Expr, walk
from sipspaces.syntax.types import Type

IDENTITY = Apply("Id", (), Type.OPERATOR)
NUMBERS_OF_MAPS = ("trace", "det", "dim")
_HILBERT_SCHMIDT = ("F", "HS", "Fro", "fro", "Frob")
_COMPOUND = frozenset(["+", "-", "*", "/", "neg", "@", "@^", "inv", "adjoint", "outer"])
_USE_BRACKETS = "Add brackets to say which is meant."


def identity(scope: Scope, tokens: Tokens) -> Expr | None:
    """``I``, ``I_n`` or ``Id``, if the tokens begin with one that is no bound name."""
    word = letters_of(tokens[0]) or ""
    below = tokens[1].parts[0] if tokens.ahead(1) == "_" else []
    is_hidden = scope.bound(word) or scope.bound(word + _word(below))
    if word not in IDENTITIES or is_hidden or not scope.builder.domain.member.is_vector:
        return None
    at = tokens.popleft()
    if tokens.take("_") and not is_whole_space(scope, below):
        is_size = len(below) == 1 and letters_of(below[0]) in ("d", "n", "N")
        if not is_size or scope.is_index(below[0].text):
            raise below[0].error("the identity takes only the space as a subscript", "Drop it.")
    if scope.bound("Id"):
        raise at.error("the claim binds its own Id, which hides the identity", "Rename it.")
    return scope.builder.variable(scope.builder.at(at, "Id"))


def as_operators(scope: Scope, at: Token, values: Sequence[Expr]) -> list[Expr]:
    r"""Beside an operator, a number stands for that multiple of the identity: ``\lambda - A``.

    A trace or a pairing does not, since there the mismatch may show that a bracket is missing.
    """
    if not any(value.type.is_operator for value in values) or scope.bound("Id"):
        return list(values)

    def multiple(value: Expr) -> Expr:
        ops = {part.op for part in walk(value) if isinstance(part, Apply)}
        if value.type.is_vector or value == number(0) or ops & {"()", "sip", "trace", "det"}:
            return value
        return IDENTITY if value == number(1) else scope.operation(at, "*", value, IDENTITY)

    return list(map(multiple, values))


def marked(scope: Scope, operator: Expr, script: Token) -> Expr | None:
    r"""The operator under ``^{-1}``, ``^*`` or ``^{-\top}``. A power gives None."""
    content = script.parts[0]
    if texts(content) == ["-", "1"]:
        return scope.call(script, "inv", operator)
    is_inverse = texts(content[:1]) == ["-"]
    mark = "".join(texts(content[is_inverse:]))
    if mark in (r"\dagger", "+"):
        remedy = r"Write A^* for the adjoint. The claim language has no pseudo-inverse."
        raise script.two_readings("adjoint(A)", "the pseudo-inverse of A", remedy)
    numbers = [u for u in scope.bound(mark) if not scope.builder.names[u].type.is_vector]
    if numbers and mark == "T":
        remedy = r"Write A^\top for the adjoint, and bind the exponent under another name."
        raise script.two_readings("adjoint(A)", "the power A^T", remedy)
    if numbers or mark not in (*STARS, r"\top", "T", "t", "H"):
        return None
    operator = scope.call(script, "inv", operator) if is_inverse else operator
    if (
        scope.builder.has_functionals
    ):  # In any space, A^* u is u*A. The plain reader checks the rest.
        return Apply("adjoint", (operator,), operator.type)
    return scope.call(script, "adjoint", operator)


def _word(tokens: Sequence[Token]) -> str:
    return "".join(token.word or token.text for token in tokens)


def operator_norm(scope: Scope, script: Token, operator: Expr, after: Tokens) -> Expr:
    """The norm that the subscript names. A square `after` a Hilbert-Schmidt norm ends its root."""
    content = script.parts[0]
    if _word(content) in _HILBERT_SCHMIDT:
        square = _trace_product(scope, script, operator, operator)
        if after.next == "^" and texts(after[0].parts[0]) == ["2"]:
            after.popleft()
            return square
        return scope.call(script, "sqrt", square)
    sides = split(content, [r"\to", r"\rightarrow"])[0]
    if texts(content[1:]) == ["()"] and letters_of(content[0]) in ("L", "B"):
        sides = split(content[1].parts[0], [","])[0]
        is_own = all(is_whole_space(scope, side) for side in sides)
    elif sides[1:]:
        is_own = all(is_whole_space(scope, u) or is_own_exponent(scope, u) for u in sides)
    else:
        is_own = _word(content) in ("", "op", "Op") or is_own_exponent(scope, content)
    if not is_own:
        remedy = r"Write \|A\| for the operator norm, and \|A\|_F for that of Hilbert and Schmidt."
        raise script.error("this subscript names no norm of an operator that is known", remedy)
    # Beside another name for the operator norm, the 2-norm is that of Schatten.
    scope.require_sole(script, "its operator norm", "2" * (texts(content) == ["2"]))
    return scope.call(script, "norm", operator)


def _trace_product(scope: Scope, at: Token, left: Expr, right: Expr) -> Expr:
    product = scope.operation(at, "*", scope.call(at, "adjoint", left), right)
    return scope.call(at, "trace", product)


def paired(scope: Scope, brackets: Token, left: Expr, right: Expr, script: Token | None) -> Expr:
    r"""The commutator ``[A, B]``, and the inner product ``\langle A, B \rangle_F``."""
    if brackets.text == "[]" and not script:
        products = (scope.operation(brackets, "*", *two) for two in ((left, right), (right, left)))
        return scope.operation(brackets, "-", *products)
    if brackets.text != "⟨⟩" or (script and _word(script.parts[0]) not in _HILBERT_SCHMIDT):
        remedy = r"Write [A, B] for the commutator, and \langle A, B \rangle_F for trace(A^* B)."
        raise brackets.error("this pair of operators is not understood", remedy)
    return _trace_product(scope, brackets, left, right)


def number_of(scope: Scope, at: Token, op: str, tokens: Tokens) -> Expr:
    r"""``\dim H``, or a trace or determinant. With no brackets it takes the next operators."""
    if op == "dim":
        return _dimension(scope, at, tokens)
    if brackets := tokens.take(*BRACKETS):
        is_commutator = brackets.text == "[]" and "," in texts(brackets.parts[0])
        inside = scope.expression([brackets] if is_commutator else brackets.parts[0], brackets)
        value = scope.call(at, op, inside)
        if isinstance(inside, Bind) or (isinstance(inside, Apply) and inside.op in _COMPOUND):
            if tokens.next == "^" and op == "trace":
                power = f"({to_text(inside)})^..."
                raise at.two_readings(f"trace{power}", f"trace({power})", _USE_BRACKETS)
            _require_end(scope, at, op, inside, Tokens(tokens))
        return value
    coming = list(tokens)
    factors = scope.factors(tokens, at, stop=(*NUMBERS_OF_MAPS, r"\cdot"))
    own = max(
        (k for k, f in enumerate(factors, 1) if f.value and f.value.type.is_vector), default=1
    )
    inside = scope.product(factors[:own])
    value = scope.call(at, op, inside)
    if factors[own:] and op == "det":
        narrow = scope.product([Factor("", value, at, 0), *factors[own:]])
        wide = Apply(op, (scope.product(factors),))
        raise at.two_readings(to_text(narrow), to_text(wide), _USE_BRACKETS)
    if factors[own:]:
        tokens.clear()
        tokens.extend(coming[-factors[own].remaining :])
    elif (ahead := Tokens(tokens)).take(r"\cdot"):
        _require_end(scope, at, op, inside, ahead)
    return value


def _require_end(scope: Scope, at: Token, op: str, inside: Expr, ahead: Tokens) -> None:
    """Refuses ``tr (A + B) C``, where the operator `ahead` may be part of the argument."""
    rest = None
    with suppress(InputError):
        join_word(scope, ahead)
        if starts_operand(ahead.next) and function_of(scope, ahead[0]) not in NUMBERS_OF_MAPS:
            rest = scope.product(scope.factors(ahead, at, stop=(*NUMBERS_OF_MAPS, r"\cdot")))
    if rest and rest.type.is_operator:
        narrow = Apply("*", (Apply(op, (inside,)), rest))
        wide = Apply(op, (Apply("*", (inside, rest)),))
        remedy = r"Put the whole argument in brackets, and \cdot after them."
        raise at.two_readings(to_text(narrow), to_text(wide), remedy)


def _dimension(scope: Scope, at: Token, tokens: Tokens) -> Expr:
    brackets = tokens.take("()")
    space = brackets.parts[0] if brackets else [tokens.popleft()] if tokens else []
    is_more = not brackets and tokens.next in ("^", "_")
    if is_more or not is_whole_space(scope, space) or scope.builder.domain != HILBERT:
        remedy = r"Write \dim H in a claim about hilbert, or bind n in lp(p, dim=n)."
        raise at.error("only the claim's Hilbert space has a dimension", remedy)
    return Apply("dim")
