"""What to tell someone whose text does not fit the grammar: the place, the cause and the form."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import pairwise

from lark import Token, UnexpectedToken

from sipspaces.language.suggestions import suggestion
from sipspaces.syntax.domains import CLASSES, MAPS
from sipspaces.syntax.errors import InputError, Source
from sipspaces.syntax.operations import FUNCTIONS
from sipspaces.syntax.parser import PREDICATES, Misfit

Hint = tuple[str, str | None]

STATEMENT_FORM = "A statement reads like  forall x, y in lp(3): sip(x, y) <= norm(x)*norm(y)"
CLAIM_FORM = 'Each claim of a file begins  claim NAME:  or  false NAME "a title":'
DECIMAL_FORM = "A decimal takes a point, and no separator for thousands: 1.5, 1000."

_BINDERS_FORM = "Binders read like  forall p in (1, inf); x, y in lp(p):"
_LIMITS_FORM = "Write  a, b in (0, 1)  for both, or part two binders by a semicolon:  a > 0; b < 1"
_BAR_FORM = "Bars are as in 2*|a| and E(X | Y). Write norm(x) for a norm, and 'or' between cases."
_OUTSIDE = "A point is outside a convex set if  x != proj(C, x)."

_LATEX = {
    r"leq?(slant)?": "<=",
    r"geq?(slant)?": ">=",
    r"neq?": "!=",
    r"cdot|times": "*",
    r"infty": "inf",
    r"implies|Rightarrow": "=>",
    r"iff|Leftrightarrow": "<=>",
    r"[dt]?frac": "a/b",
    r"\||[lr]?Vert": "norm(x)",
    r"[lr]angle": "sip(x, y)",
    r"int": "integral(f)",
    r"sqrt": "sqrt(a)",
    r"preceq": "<=",
    r"succeq": ">=",
    r"top": "adjoint(A)",
    r"otimes": "outer(x, y)",
    r"nabla": "grad(f, x)",
    r"Pi": "proj(C, x)",
}
_CHARACTERS = {
    "&": "Join comparisons with 'and'.",
    "{}": "Group with round brackets, as in a^(p - 1).",
    "–—‐‑": "Write - for a minus sign.",
    "∇∂": "Write grad(f, x), which is any subgradient if f is convex and not smooth.",
    "∉": _OUTSIDE,
    "∩": "Write  x in C and x in D.",
    "√": "Write sqrt(a).",
    "∫": "Write integral(f).",
    "÷": "Write a/b.",
    "!": "Write != for 'not equal', and Gamma(n + 1) for a factorial.",
    "$": "Leave out the dollar signs.",
    "→": "Write => for an implication.",
    "~∼": "Write a law as a domain, as in X in normal(m, v).",
    "⊥⫫": "Write independent(X, Y).",
    "∃": "A claim has only 'forall'. To show that something exists, refute its opposite.",
    '"“”': 'A title stands on one line between double quotes: claim NAME "a title":',
    "'’′": "A name has letters, digits and _ only, and a title takes double quotes.",
    ".": "A claim ends without a full stop, and products are written with *.",
}
_ADJOINT = "Write adjoint(A) for an adjoint or a transpose."
_BESIDE_MAPS = {
    "'’′.†⊤": _ADJOINT,
    "@∘": "Write A*B for a product of operators, and A(x) for a value.",
    "⊗": "Write outer(x, y) for the map that sends z to sip(y, z)*x.",
    "⪯⪰≼≽≺≻": "Compare operators with <=, >=, < and >.",
}
_OPERAND_ENDS = {"NUMBER", "NAME", "PI", "_CLOSE", "SUPERSCRIPT", "BARS", "_CLOSING_BAR"}
_OPERAND_STARTS = {"NUMBER", "NAME", "PI", "_OPEN", "ARGUMENT", "BARS", "ANGLE"}
_AFTER_A_NUMBER = {"PLUS", "MINUS", "TIMES", "OVER", "POWER", "RELATION", "EQUAL"}
_AFTER_A_FORMULA = {"$END", "IMPLIES", "IFF", "_AND", "_OR", "_FOR", "CLAIM", "FALSE"}
_RESERVED = {"CLAIM", "FALSE", "PI", "INF", "_FORALL", "_IN", "_LET", "_AND", "_OR"}
_CLOSERS = {"(": ")", "[": "]", "⟨": "⟩"}
_PUNCTUATION = {"COLON": ":", "SEMICOLON": ";", "COMMA": ",", "_IN": "in", "EQUAL": "="}


def explained(source: Source, tokens: list[Token], error: Misfit) -> InputError:
    """The parser's error in words, given the tokens that it has seen."""
    if not isinstance(error, UnexpectedToken):
        return _stray_character(source, tokens, error.pos_in_stream or 0)
    read = tokens if error.token.type == "$END" else tokens[:-1]
    return _misplaced_token(source, read, error.token, error.expected)


def _stray_character(source: Source, read: Sequence[Token], position: int) -> InputError:
    """The error for a character that begins no token, after those already `read`."""
    character = source.text[position]
    if command := re.match(r"\\([A-Za-z]+|\|)", source.text[position:]):
        forms = (form for names, form in _LATEX.items() if re.fullmatch(names, command[1]))
        remedy = f"Write {next(forms, command[1])} in place of {command[0]}."
        cause = "LaTeX is read only in a whole formula between $ signs"
        return source.error(position, cause, remedy)
    shown = character if character.isascii() else unicodedata.name(character, character)
    is_attached = character != "." or source.text[position + 1 : position + 2] in ("T", "H")
    is_function = bool(read) and read[-1] in _functions_in(read)
    tables = (
        {"'’′": f"Write grad({read[-1]}, x) for the derivative at x."} if is_function else {},
        _BESIDE_MAPS if _has_maps(read) and is_attached else {},
        _CHARACTERS,
    )
    rows = (row for table in tables for row in table.items())
    advice = next((text for group, text in rows if character in group), None)
    return source.error(position, f"the character {shown!r} has no meaning here", advice)


def _has_maps(read: Sequence[Token]) -> bool:
    """Whether the last claim binds a functional or an operator."""
    starts = [i for i, token in enumerate(read) if token.type in ("CLAIM", "FALSE")]
    return any(a.type == "_IN" and b in MAPS for a, b in pairwise(read[max(starts, default=0) :]))


def _functions_in(read: Sequence[Token]) -> set[str]:
    """The names that are bound in a class of functions or sets."""
    found, names = set[str](), list[str]()
    for token, after in pairwise(read):
        found.update(names if token.type == "_IN" and after in CLASSES else ())
        names = [] if token.type in ("SEMICOLON", "_FORALL") else [*names, token]
    return found


def _about_sets(read: Sequence[Token], token: Token) -> tuple[Token, Hint] | None:
    """The place and the hint for an ``in`` before no convex set, or a slip with a gradient."""
    kinds = [earlier.type for earlier in read]
    if token == "not" and read and read[-1].type in _OPERAND_ENDS:
        return token, ("'not' is not a word of the claim language", _OUTSIDE)
    if token.type == "NAME" and read and read[-1] in ("grad", "nabla", "inf", "proj"):
        form = {"inf": f"inf({token})", "proj": "proj(C, x)"}.get(read[-1], f"grad({token}, x)")
        if token in _functions_in(read):
            return token, (f"{read[-1]} takes its arguments in brackets", f"Write {form}.")
    opening = "".join(read[-4:]).partition("((")[0] if token == "," else "".join(read[-2:])
    if token in ("[", ",") and opening.removesuffix("(") in CLASSES and "_IN" in kinds[-5:]:
        remedy = "Write R or a space. Bind the points in the interval, or use let for a formula."
        return token, ("a bound function is defined on a whole space", remedy)
    bracket = _open_bracket(read) if token == "," else None
    start = next((k for k, earlier in enumerate(read) if earlier is bracket), len(read))
    place = start - 1 - (token == "..")
    if place < 1 or kinds[place] != "_IN" or token not in ("[", ",", ".."):
        return None
    marks = [kind for kind in kinds[:place] if kind in ("_FORALL", "COLON")]
    listed = (kind for kind in reversed(kinds[:place]) if kind not in ("NAME", "COMMA"))
    if marks[-1:] == ["_FORALL"] or next(listed, "") == "_FOR":
        return None
    name = read[place - 1] if kinds[place - 1] == "NAME" else "a"
    cause = "in a formula, 'in' stands before a convex set only"
    return read[place], (cause, f"Write a chain, as in 0 <= {name} <= 1.")


def _beside_maps(read: Sequence[Token], token: Token) -> Hint | None:
    """The hint for a slip that has a likelier cause in a claim about maps."""
    if not _has_maps(read) or _is_in_binders(read):
        return None
    previous, kinds = read[-1], [earlier.type for earlier in read[-3:]]
    is_power = kinds[-1] == "SUPERSCRIPT" or "POWER" in kinds[kinds[-2] != "MINUS" : -1]
    if token == "(" and is_power:
        return "an operator is missing", "Write (A^2)(x) to apply a power, or * for a product."
    if previous.type == token.type == "NAME" and len(previous) < 3 and previous != "if":
        forms = f"{previous}({token}) to apply a map, and every product with *"
        return "an operator is missing", f"Write {forms}."
    is_after_star = previous == "*" and token.type not in _OPERAND_STARTS
    if is_after_star or (token == "*" and previous.type == "POWER"):
        return f"unexpected '{token}'", _ADJOINT
    if token == "[" and previous.type not in _OPERAND_ENDS:
        return "square brackets are for intervals only", "Write A*B - B*A, sip(x, y) or (a + b)."
    return None


def _among_variables(read: Sequence[Token], token: Token) -> tuple[Token, Hint] | None:
    """The place and the hint for a slip in a list of variables, or in another generator."""
    function, inside = _open_call(read)
    bar = next((t for t in inside if t.type == "_GIVEN"), None)
    has_loop = any(t.type == "_FOR" for t in inside)
    if bar and not has_loop and token.type in ("RELATION", "EQUAL", "_IN", "PREDICATE"):
        quotient = "P(A and B)/P(B)" if function == "P" else "E(X*indicator(B))/P(B)"
        remedy = f"Given an event B, write a quotient: {quotient}."
        return bar, ("variables stand after the bar, not events", remedy)
    is_list = bar or (function and function.type == "PREDICATE")
    if is_list and (token.type == "_FOR" or (token == "," and has_loop)):
        remedy = "Write, for example, independent(Y, (X[i] for i in 1..n))."
        return token, ("a generator needs brackets of its own beside other variables", remedy)
    return None


def _open_call(read: Sequence[Token]) -> tuple[Token | None, list[Token]]:
    """The word before the innermost open bracket, and the tokens directly inside that bracket."""
    bracket = _open_bracket(read)
    start = next((k for k, token in enumerate(read) if token is bracket), 0)
    inside, depth = [], 0
    for token in read[start + 1 :] if start else ():
        depth += (token in _CLOSERS) - (token in _CLOSERS.values())
        inside += [token] * (depth == 0)
    return read[start - 1] if start else None, inside


def _closed_call(read: Sequence[Token]) -> Token | None:
    """The word before the bracket that the last token closes."""
    return _open_call(read[:-1])[0] if read and read[-1].type == "_CLOSE" else None


def _meant_predicate(read: Sequence[Token], token: Token) -> tuple[Token, Hint] | None:
    """The place and the hint for a predicate that is misspelt, or is used as a number."""
    word = _closed_call(read)
    if word and word.type == "PREDICATE" and token.type in _AFTER_A_NUMBER:
        remedy = "Join it to others with 'and', 'or' or =>."
        return word, (f"{word}(...) is a formula, not a number", remedy)
    if word and word not in (*FUNCTIONS, "indicator", *PREDICATES):
        near = suggestion(word, PREDICATES) if token.type in _AFTER_A_FORMULA else None
        return (word, (f"there is no formula {word}(...)", near)) if near else None
    return None


def _misplaced_token(
    source: Source, read: Sequence[Token], token: Token, expected: Collection[str]
) -> InputError:
    """The error for a token, or the end of the text, that cannot follow those already `read`."""
    if "CLAIM" in expected and not read and "NUMBER" not in expected:
        return source.error(token.start_pos or 0, "expected 'claim' or 'false'", CLAIM_FORM)
    if not read and token.type == "$END":
        return InputError(f"the statement is empty\n{STATEMENT_FORM}")
    starts = [i for i, earlier in enumerate(read) if earlier.type in ("CLAIM", "FALSE")]
    read = read[max(starts, default=0) :]
    wants_name = _starts_binder(read) or ("NAME" in expected and "NUMBER" not in expected)
    if token in ("in", "∈", ",") and _starts_binder(read[:-1]) and read[-1].type in _RESERVED:
        token, wants_name = read[-1], True  # pi and inf may begin a chain, so they fail later.
    if read and wants_name and token.type in _RESERVED:
        cause = f"'{token}' is a reserved word"
        return source.error(token.start_pos or 0, cause, "Choose another name.")
    pointed = _among_variables(read, token) or _meant_predicate(read, token)
    if pointed := pointed or _about_sets(read, token):
        return source.error(pointed[0].start_pos or 0, *pointed[1])
    if token.type == "$END" or (token.type in ("CLAIM", "FALSE") and read):
        return _unfinished(source, read, expected)
    following = source.text[token.end_pos :].lstrip()
    hint = _beside_maps(read, token) or _misplaced_word(read, token, expected)
    hint = hint or _misplaced_symbol(read, token, expected, following)
    return source.error(token.start_pos or 0, *hint)


def _unfinished(source: Source, read: Sequence[Token], expected: Collection[str]) -> InputError:
    if bracket := _open_bracket(read):
        remedy = f"Add the matching {_CLOSERS.get(bracket, bracket)}"
        return source.error(bracket.start_pos or 0, f"this {bracket} is never closed", remedy)
    end = read[-1].end_pos or 0
    if "RELATION" in expected:
        return source.error(end, "expected a comparison, such as = or <=", STATEMENT_FORM)
    return source.error(end, "the statement ends too early", _expectation(expected))


def _open_bracket(read: Sequence[Token]) -> Token | None:
    """The innermost bracket left open. Round and square ones pair up, as they do in intervals."""
    stack: list[Token] = []
    for token in read:
        closes_bars = token.type == "BARS" and stack and stack[-1].type == "BARS"
        if closes_bars or token in _CLOSERS.values() or token.type == "_CLOSING_BAR":
            del stack[-1:]
        elif token in _CLOSERS or token.type in ("BARS", "OPENING_BAR"):
            stack.append(token)
    return stack[-1] if stack else None


def _misplaced_word(read: Sequence[Token], token: Token, expected: Collection[str]) -> Hint | None:
    if not read:
        return None
    previous = read[-1]
    if read[0].type in ("CLAIM", "FALSE") and all(t.type != "COLON" for t in read):
        if previous.type == "NAME" and previous.end_pos == token.start_pos:
            return "a claim's name has letters, digits and _ only", CLAIM_FORM
        return f"unexpected '{token}' in the heading of a claim", CLAIM_FORM
    if token.type == "_FORALL":
        return "'forall' comes once, at the start", "Write  forall a in R; x, y in normed: ..."
    if token.type == "_FOR" and previous.type in _OPERAND_ENDS and not _open_bracket(read):
        remedy = "Write all(a[i] > 0 for i in 1..n), or all(norm(A(v)) <= norm(v) for v in normed)."
        return "'for' stands inside all(...), any(...) or a sum", remedy
    if token.type == "CONSTRUCTOR" and previous.type not in _OPERAND_ENDS:
        return f"{token}(...) is a space, not a number", "A space stands alone, or after 'in'."
    if previous.type not in _OPERAND_ENDS or token.type not in _OPERAND_STARTS:
        return None
    if "TIMES" not in expected and token.type != "BARS":
        return None
    if token.startswith("_") and previous.type != "NUMBER":
        return "a subscript has no meaning here", "norm(x) is the norm of the space that x is in."
    if previous.type == "NAME" and previous.end_pos != token.start_pos:
        if previous in ("for", "exists", "if", "not"):
            return f"'{previous}' is not a word of the claim language", STATEMENT_FORM
        if len(previous) > 3 and (near := suggestion(previous, ["forall", "claim", "false"])):
            return f"unexpected '{token}' after '{previous}'", near
    example = f"{previous}*{token}" if token.type in ("NAME", "PI", "NUMBER") else "a*(b + c)"
    if token.type == "NAME" and len(token) == 2 and token.isalpha() and token not in read:
        example = "*".join([previous, *token])
    return "an operator is missing", f"Write every product with *, as in {example}."


def _misplaced_symbol(
    read: Sequence[Token], token: Token, expected: Collection[str], following: str
) -> Hint:
    previous = read[-1] if read else Token("START", "")
    if token.type in ("_GIVEN", "_CLOSING_BAR"):
        return f"unexpected '{token}'", _BAR_FORM
    if token == "<" and previous == "=":
        return "'=<' is not a relation", "Write <=."
    if token == "<" and "NUMBER" in expected:
        return "< and > only compare", "Write sip(x, y) or ⟨x, y⟩ for a semi-inner product."
    if token == ">" and previous.type == "MINUS":
        return "'->' is not an operator", "Write => for an implication."
    if token == "," and previous.type == "NUMBER" and not following[:1].isalpha():
        return "unexpected ','", DECIMAL_FORM
    if token.type == "NUMBER" and previous == "," and read[-2].type == "NUMBER":
        return f"unexpected '{token}'", f"{DECIMAL_FORM} A dimension is written dim={token}."
    if token.type in ("IMPLIES", "IFF"):
        if "RELATION" in expected and "_AND" not in expected:
            return f"expected a comparison before '{token}'", "For 'at least', write >=."
        return f"unexpected '{token}'", "A statement has one => or <=>, outside all brackets."
    if token == "[" and "NUMBER" in expected and re.match(r"[^\[\]]*,", following):
        return "square brackets are for intervals only", "Write sip(x, y) for [x, y]."
    if token == "[" and ("_IN" not in expected or "RELATION" in expected):
        return "square brackets are for intervals only", "Group with round ones, as in 2*(a + b)."
    bracket = _open_bracket(read)
    if bracket and bracket.type == "OPENING_BAR" and "NUMBER" not in expected:
        return f"unexpected '{token}' between bars", _BAR_FORM
    if token == ")" and bracket is None:
        return "this ) closes nothing", None
    if token.type == "POWER" and previous.type == "SUPERSCRIPT":
        return "a power of a power needs brackets", "Write (a^2)^3 or a^(2^3)."
    if token == "," and {"SEMICOLON", "RELATION"} <= set(expected) and _is_in_binders(read):
        return "a comma after a limit has two readings", _LIMITS_FORM
    if _is_in_binders(read) and token.type != "NUMBER" and "NUMBER" not in expected:
        return f"unexpected '{token}'", _BINDERS_FORM
    if token.type == "_IN" and "RELATION" in expected:
        return "'in' cannot stand in a chain", "Write  x in C  by itself, and join it with 'and'."
    if token == "," and {"_IN", "RELATION"} <= set(expected) and not _is_in_binders(read):
        return "unexpected ','", "Write  a > 0 and b > 0,  or  x in C and y in C."
    if "_IN" in expected and ("RELATION" not in expected or _is_in_binders(read)):
        return f"unexpected '{token}'", _BINDERS_FORM
    if token == "," and "_AND" in expected:
        return "unexpected ','", "Join comparisons with 'and'."
    if any(t.type == "_LET" for t in read) and "SEMICOLON" in expected and token == ":":
        return "unexpected ':'", "A definition ends with a semicolon: let q = p/(p - 1);"
    return f"unexpected '{token}'", _expectation(expected)


def _is_in_binders(read: Sequence[Token]) -> bool:
    """Whether the tokens end among the binders, and outside all brackets."""
    marks = [token.type for token in read if token.type in ("_FORALL", "COLON")]
    return marks[-1:] == ["_FORALL"] and not _open_bracket(read)


def _starts_binder(read: Sequence[Token]) -> bool:
    return _is_in_binders(read) and read[-1].type in ("_FORALL", "SEMICOLON", "COMMA")


def _expectation(expected: Collection[str]) -> str:
    if "NUMBER" in expected:
        return "A number, a name or a bracket should come here."
    if "TIMES" not in expected and (marks := [m for t, m in _PUNCTUATION.items() if t in expected]):
        return "Expected " + " or ".join(f"'{mark}'" for mark in marks) + "."
    return STATEMENT_FORM
