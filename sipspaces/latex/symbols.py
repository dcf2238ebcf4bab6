"""From a formula's tokens to what it prints: one spelling for each symbol, and nested brackets.

Sizes, fonts and thin spaces go. A pair of brackets becomes one token, named by both of them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, islice

from sipspaces.latex import vocabulary as known
from sipspaces.latex.tokens import Token, Tokens, spelling, split, texts
from sipspaces.latex.vocabulary import INFIX, RELATIONS, SCRIPTS, SPELLINGS
from sipspaces.syntax.parser import PREDICATES

BREAKS = frozenset(["&", r"\\", r"\quad"])
"""What parts the rows and columns of a display. Inside brackets it means nothing."""
_SIZE = re.compile(r"\\(?:[bB]igg?([lrm]?)|m?(l)eft|m?(r)ight|(m)iddle)")
_SIDED = {
    "l": {"|": r"\lvert", r"\|": r"\lVert", "<": r"\langle", r"\mid": r"\lvert"},
    "r": {"|": r"\rvert", r"\|": r"\rVert", ">": r"\rangle", r"\mid": r"\rvert"},
    "m": {"|": r"\mid"},
    "": {"<": r"\langle", ">": r"\rangle"},
}
_OPENING = {"(": "(", "[": "[", r"\{": "{", r"\langle": "⟨", r"\lvert": "|", r"\lVert": "‖"}
_CLOSING = {")": ")", "]": "]", r"\}": "}", r"\rangle": "⟩", r"\rvert": "|", r"\rVert": "‖"}
_PAIRS = ("()", "[]", "{}", "⟨⟩", "||", "‖‖", "[)", "(]")
_BARE_BAR = {"|": "|", "‖": r"\|"}
_JOINED = {("<", "="): "<=", (">", "="): ">=", (":", "="): ":=", ("=", ":"): ":="}
_JOINED |= {(r"\not", "="): "!="}
_INNER = re.compile(r"\\(begin|end)\{(aligned(at)?|split|gathered|multlined|subarray)\}")
_CASES = re.compile(r"\\begin\{(d?cases|array)\}")
_LENGTH = re.compile(r"-?[\d.]* ?(p[tx]|em|ex|mm|cm|in|mu|\\jot|\\\w+skip\w*)")
_CONDITION = re.compile(r"(?i)(\\text\w*|\W)*(if|for|when|whenever|provided|unless|assuming)\b")
_INVISIBLE = "Braces print nothing. Write brackets, or leave the braces out."


def laid_out(tokens: Iterable[Token]) -> list[Token]:
    r"""The symbols of a formula whose macros are expanded.

    >>> from sipspaces.latex.tokens import Source, tokenize
    >>> texts(laid_out(tokenize(Source(r"\bigl(a + b\bigr)^2 \leq 12\,\mathbf{c}"))))
    ['()', '^', '<=', '12', 'c']
    """
    queue = Tokens(tokens)
    if queue.next == r"\begin{array}" and queue[-1].text == r"\end{array}":
        queue.pop()
        queue.argument(queue.popleft())
    return _nested(_symbols(queue))


def starts_operand(text: str) -> bool:
    return bool(text) and text not in INFIX | SCRIPTS | BREAKS and text != "!"


def ends_operand(text: str) -> bool:
    return bool(text) and text not in INFIX | BREAKS


def has_relation(tokens: Sequence[Token]) -> bool:
    return any(token.text in RELATIONS or token.text == r"\in" for token in tokens)


def is_formula(tokens: Sequence[Token]) -> bool:
    """Whether the tokens have a relation or a predicate, or are brackets around a formula."""
    if texts(tokens) in (["()"], ["{}"]):
        return is_formula(tokens[0].parts[0])
    return has_relation(tokens) or any(t.word.replace("\\", "") in PREDICATES for t in tokens)


def is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]*\.?[0-9]+", text))


def _symbols(tokens: Iterable[Token]) -> list[Token]:
    queue, found, has_gap = Tokens(tokens), list[Token](), False
    while queue:
        if queue.take(*known.THIN_SPACES):
            has_gap = True
        elif stacking := queue.take(r"\over", r"\choose"):
            kind = r"\frac" if stacking.text == r"\over" else r"\binom"
            return [stacking.like(kind, _inner(found), _inner(_symbols(queue)))]
        elif made := _number(queue) or _symbol(queue, found[-1].text if found else ""):
            found += [replace(made[0], has_gap=has_gap), *made[1:]]
            has_gap = False
    return found


def _number(queue: Tokens) -> list[Token]:
    first, digits = queue[0], ""
    while queue and not (digits and queue[0].is_spaced):
        is_point = queue.next == "." and "." not in digits and is_number(queue.ahead(1))
        if not (is_number(queue.next) or (is_point and not queue[1].is_spaced)):
            break
        digits += queue.popleft().text
    return [first.like(digits)] if digits else []


def _argument(owner: Token, queue: Tokens) -> list[Token]:
    if queue.next in ("", "{", "}"):
        return _symbols(queue.argument(owner))
    return _symbol(queue, "")


def _symbol(queue: Tokens, previous: str) -> list[Token]:
    """What the next command or character prints."""
    token = queue.popleft()
    text = SPELLINGS.get(token.text, token.text)
    if text == "{":
        return _ungrouped(token, _symbols(queue.until("}", token)), previous, queue.next)
    if size := _SIZE.fullmatch(text):
        return _delimiter(token, "".join(size.groups("")), queue)
    if text in ("^", "_"):
        return _script(token.like(text), queue)
    if text in known.ARGUMENTS:
        queue.take("*")
        return _command(token.like(text), queue, previous)
    if text in (r"\label", r"\intertext", r"\shortintertext", r"\eqref", r"\ref", r"\hspace"):
        queue.take("*")
        content = queue.argument(token)
        shown = {r"\label": text, r"\hspace": r"\quad"}.get(text, "\\text{(by)}")
        return [token.like(r"\intertext" if "inter" in text else shown, content)]
    if inner := _INNER.fullmatch(text):
        if inner[1] == "begin" and queue.next == "[" and queue.ahead(2) == "]":
            queue.optional(token)
        if inner[1] == "begin" and inner[2] in ("alignedat", "subarray"):
            queue.argument(token)
        return []
    if text != r"\begin{array}" and _CASES.fullmatch(text):
        return [_cases(token, queue)]
    if text == r"\\":
        queue.take("*")
        if queue.next == "[" and _LENGTH.match(spelling(list(islice(queue, 1, 9)))):
            queue.optional(token)
    if text == "." and queue.next == queue.ahead(1) == ".":
        del queue[1], queue[0]
        text = r"\dots"
    if (text, queue.next) in _JOINED:
        text = _JOINED[text, queue.popleft().text]
    if text == "!" and queue.next == "=" and not queue[0].is_spaced and token.is_spaced:
        raise token.two_readings("a != b", "factorial(a) = b", r"Write a \ne b, or a! = b.")
    if token.text == r"\inf":  # Over an index it is a minimum, but a function may have none.
        return [replace(token.like(text), phrase=token.text)]
    return [] if text in known.SILENT else [token.like(text)]


def _delimiter(size: Token, side: str, queue: Tokens) -> list[Token]:
    """A bar keeps what its size tells: on which side it stands, or which other bar it matches."""
    written = spelling(queue.argument(size))
    text = SPELLINGS.get(written, written)
    if text in SCRIPTS or text in known.ARGUMENTS or not text:
        raise size.error(f"{size.text} stands before a bracket or a bar")
    if text == r"\{" and queue.next == r"\begin{array}":
        array = queue.popleft()
        queue.argument(array)
        return [_cases(array, queue)]
    if not side and text in ("|", r"\|"):
        return [size.like(size.text + text)]
    return [] if text == "." else [size.like(_SIDED[side].get(text, text))]


def _cases(opening: Token, queue: Tokens) -> Token:
    rows = queue.until(opening.text.replace("begin", "end"), opening)
    return opening.like(r"\cases", _nested(_symbols(rows)))


def _script(sign: Token, queue: Tokens) -> list[Token]:
    is_digit = is_number(queue.next)
    content = _argument(sign, queue)
    if (
        is_digit
        and queue
        and not queue[0].is_spaced
        and (more := _number(Tokens(islice(queue, 9))))
    ):
        script, rest = sign.text + content[0].text, more[0].text
        remedy = f"Only one digit is in the script. Write {sign.text}{{{script[1:]}{rest}}}."
        raise sign.two_readings(f"a{script}{rest}", f"a{script}*{rest}", remedy)
    content = [t.like(",") if t.text == r"\\" else t for t in content]
    if content and set(texts(content)) == {r"\prime"}:
        return [sign.like("'")] * len(content)
    return [sign.like(sign.text, _inner(content))] if content else []


def _command(token: Token, queue: Tokens, previous: str) -> list[Token]:
    """A command with arguments."""
    text = token.text
    if text in known.TEXTS:
        return _text(token, queue.argument(token))
    option = queue.optional(token) if text in (r"\sqrt", r"\smash", r"\color") else None
    if text in known.UNPRINTED or text == r"\textcolor":
        if _CONDITION.match(spelling(queue.argument(token))):
            raise token.error("this may state a condition", "Put it in the annotation.")
        return []
    if text in (r"\overset", r"\underset", r"\stackrel"):
        return _annotated(token, _argument(token, queue), _argument(token, queue))
    parts = [_argument(token, queue) for _ in range(known.ARGUMENTS[text])]
    if text in known.FONTS | known.UPRIGHT:
        return _in_font(token, parts[0], previous, queue.next)
    if text in (r"\underbrace", r"\overbrace") and (script := queue.take("_", "^")):
        _argument(script, queue)
    if text in known.WRAPPERS:
        return _ungrouped(token, parts[0], previous, queue.next)
    if text == r"\substack":
        return parts[0]
    return [token.like(text, *map(_inner, parts + ([_symbols(option)] if option else [])))]


def _annotated(token: Token, note: list[Token], base: list[Token]) -> list[Token]:
    """A relation with a reason above it, or a sum sign with its range."""
    if base and base[0].text in known.BIG_OPERATORS:
        return [*base, token.like("_" if token.text == r"\underset" else "^", _inner(note))]
    if len(base) != 1 or base[0].text not in RELATIONS | known.ARROWS:
        raise token.error(f"{token.text} is read on a relation or a sum sign only")
    return [base[0].like(base[0].text, note)]


def _in_font(font: Token, content: list[Token], previous: str, following: str) -> list[Token]:
    written = "".join(" " * t.has_gap + (t.word or t.text) for t in content).replace(r"\_", "_")
    is_double = font.text in (r"\mathbb", r"\Bbb", r"\mathbbm", r"\mathds")
    if written == "1" and font.text in known.FONTS:
        return [font.like(r"\mathbb{1}")]
    if len(written) == 1 and (is_double or (font.text == r"\operatorname" and written in "EPJ")):
        return [font.like(rf"\mathbb{{{written}}}")]
    if font.text in known.UPRIGHT and content[1:] and re.fullmatch(r"[\w\\ .]+", written):
        is_operator = font.text == r"\operatorname"
        return [replace(word, is_primitive=is_operator) for word in _words(font, written)]
    return _ungrouped(font, content, previous, following)


def _text(command: Token, content: list[Token]) -> list[Token]:
    """Words, and the formulas between dollar signs among them."""
    runs, _ = split([t for t in content if t.text not in known.SILENT], ("$", r"\(", r"\)"))
    found = []
    for number, run in enumerate(runs):
        if number % 2:
            found += _symbols(run)
            continue
        spaces = known.THIN_SPACES | {"{", "}", r"\quad", r"\qquad"} | known.TEXTS
        words = spelling([t.like(" ") if t.text in spaces else t for t in run])
        if re.fullmatch(r"[^\W_]", words) and len(runs) == 1:
            found.append(command.like(words))
        elif words.strip(".,;)" if number else ".,;"):
            found += _words(command, words)
        elif "," in words:
            found.append(command.like(","))
    return found


def _words(place: Token, words: str) -> list[Token]:
    words = " ".join(words.split())
    for phrase, meaning in known.PHRASES.items():
        if said := phrase.fullmatch(words.strip("(),;. ")):
            return [replace(place.like(meaning), phrase=said[0])] if meaning else []
    return [place.like(f"\\text{{{words}}}")]


def _ungrouped(brace: Token, content: list[Token], previous: str, following: str) -> list[Token]:
    """Braces print nothing, so they are dropped, unless their author may have meant brackets.

    After a function they hold its argument.
    """
    printed = [text for text in texts(content) if text not in SCRIPTS]
    depths = list(accumulate((text in _OPENING) - (text in _CLOSING) for text in printed))
    bars = accumulate(text.endswith("|") for text in printed)
    outside = [text for text, d, b in zip(printed, depths, bars, strict=True) if not d + b % 2]
    is_sum = bool({"+", "-"} & set(outside[1:] if outside[:1] == printed[:1] else outside))
    is_bound = previous in known.TIMES | {"-", "/"} or ends_operand(previous)
    is_bound &= previous not in _OPENING and not previous.endswith("|")
    after = SPELLINGS.get(following, following)
    is_bound |= after in known.TIMES | {"^", "/", "!", "(", "{"} or after.isalnum()
    is_bracketed = content and content[-1].text in _CLOSING and all(depths[:-1])
    if previous in known.FUNCTION_COMMANDS and content[1:] and not (is_bracketed or is_sum):
        return [brace.like("("), *content, brace.like(")")]
    if is_sum and is_bound and not has_relation(content):
        raise brace.two_readings("a*(b + c)", "a*b + c", _INVISIBLE)
    is_applied = len(outside) == 2 and printed[-1] in _CLOSING and printed[0].isalpha()
    if after == "^" and outside[1:] and not (is_applied or outside[1:] == ["!"]):
        raise brace.two_readings("(a*b)^c", "a*b^c", _INVISIBLE)
    return content


def _inner(symbols: list[Token]) -> list[Token]:
    return [token for token in _nested(symbols) if token.text not in BREAKS]


def _nested(symbols: list[Token]) -> list[Token]:
    """Pairs the brackets. A bar that is marked for one side and has no partner is a plain bar."""
    found: list[Token] = []
    opened: list[int] = []
    for token in symbols:
        closing = _CLOSING.get(token.text, "")
        while closing and opened and closing not in _BARE_BAR and _unmark(found, opened[-1]):
            opened.pop()
        pair = _OPENING[found[opened[-1]].text] + closing if opened else ""
        if pair in _PAIRS:
            start = opened.pop()
            inside = [t for t in found[start + 1 :] if t.text not in BREAKS | {r"\label"}]
            found[start:] = [found[start].like(pair, _with_angles(inside))]
        elif closing and closing not in _BARE_BAR:
            raise token.error("this bracket closes none of its kind")
        else:
            opened += [len(found)] if token.text in _OPENING else []
            found.append(token.like(_BARE_BAR[closing]) if closing else token)
    for start in opened:
        if not _unmark(found, start):
            raise found[start].error("this bracket is never closed")
    return _with_angles(found)


def _unmark(tokens: list[Token], place: int) -> bool:
    if bar := _BARE_BAR.get(_OPENING[tokens[place].text]):
        tokens[place] = tokens[place].like(bar)
    return bool(bar)


def _with_angles(tokens: list[Token]) -> list[Token]:
    """``<x, y>`` is a pair of brackets wherever its signs cannot both be relations."""
    found, start = list[Token](), None
    for place, token in enumerate(tokens):
        if token.text == ">" and start is not None and "," in texts(found[start:]):
            after = tokens[place + 1].text if tokens[place + 1 :] else ""
            before = [text for text in texts(found[:start]) if text not in BREAKS][-1:]
            if not any(map(ends_operand, before)) or not (starts_operand(after) or after == "-"):
                found[start:], start = [found[start].like("⟨⟩", found[start + 1 :])], None
                continue
        if token.text in RELATIONS | BREAKS:
            start = len(found) if token.text == "<" else None
        found.append(token)
    return found
