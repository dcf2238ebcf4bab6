"""Formulas as MathML that wraps. Browsers never break a formula, so it is cut into small ones."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import unescape
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

_OPENING, _CLOSING, _BARS = set("([{⟨⌊"), set(")]}⟩⌋"), set("|‖")
_ARROWS, _RELATIONS, _SIGNS = set("⟹⟺"), set("=≠<≤>≥⪯⪰≺≻"), set("+−±")
# A line may end after these, best places first. Only the last may lie inside brackets.
_BREAKS = ({":"}, {";"}, _ARROWS, {"and", "or"}, _RELATIONS, _SIGNS, _SIGNS | {",", "·"})
_BEFORE_A_TERM = _OPENING.union(*_BREAKS)
_SHORT = 9  # symbols that are never parted


def mathml(latex: str) -> str:
    r"""HTML for the LaTeX of this package's printer. The spans are to be inline blocks.

    >>> print(mathml(r"\alpha < 1"))
    <math><mi>α</mi><mo form="infix">&lt;</mo><mn>1</mn></math>
    """
    # A matrix is a group, or every bracket in its row would grow with it.
    latex = re.sub(r"\\begin\{pmatrix\}.*?\\end\{pmatrix\}", r"{\g<0>}", latex)
    # The converter knows the double bar by its name alone after a size.
    row = convert_to_element(latex.replace(r"\|", r"\Vert "))[0]
    for element in row.iter():
        _mend(element)
    for element in row.iter():
        if element.tag == "mrow":
            _space_signs(list(element))
    return _wrapping(list(row), 0)


def with_punctuation(html: str) -> str:
    """Moves the punctuation beside a formula into it, as a browser would break the line between.

    >>> print(with_punctuation(f"({mathml('x')}), so"))
    <math><mtext>(</mtext><mi>x</mi><mtext>),</mtext></math> so
    """
    html = re.sub(r"\(((?:<span[^>]*>)*<math>)", r"\1<mtext>(</mtext>", html)
    return re.sub(r"(</math>(?:</span>)*)([,.;:)]+)", r"<mtext>\2</mtext>\1", html)


def _mend(element: Element) -> None:
    """The converter writes characters as references, and spaces some of them unlike TeX."""
    text = element.text = unescape(element.text or "")
    text = element.text = {r"\Vert": "‖", r"\{": "{", r"\}": "}"}.get(text, text)
    if text in _BARS:
        element.attrib = {"stretchy": "false", **element.attrib, "lspace": "0", "rspace": "0"}
    elif text in set("±⪯⪰≺≻"):
        element.tag = "mo"
    elif text in _ARROWS:
        element.tag, element.attrib = "mo", {"lspace": "0.6em", "rspace": "0.6em"}
    elif element.tag == "mo" and re.fullmatch(r"\w+|[/∞…]", text):
        element.tag = "mi"


def _symbol(element: Element) -> str:
    """The symbol itself, without the scripts that a closing bracket may carry."""
    base = element[0] if element.tag in ("msub", "msup", "msubsup") else element
    return (base.text or "").strip()


def _space_signs(row: list[Element]) -> None:
    """Fixes which signs stand between two terms, as cutting the row would hide that."""
    visible = [element for element in row if element.tag != "mspace"]
    bars: list[str] = []
    for before, element in pairwise([Element("mo"), *visible]):
        previous = _symbol(before)
        opens = previous in _BARS and bars[-1:] != [previous]
        if previous in _BARS:
            bars = [*bars, previous] if opens else bars[:-1]
        if element.tag == "mo" and element.text in _SIGNS | _RELATIONS | {"·", ","}:
            first = element is visible[0] or opens or previous in _BEFORE_A_TERM
            element.set("form", "prefix" if first and element.text in _SIGNS else "infix")


def _wrapping(row: list[Element], level: int) -> str:
    if level == len(_BREAKS) or len(row) <= _SHORT:
        return f"<math>{''.join(tostring(element, 'unicode') for element in row)}</math>"
    pieces = [_wrapping(piece, level + 1) for piece in _cut(row, level)]
    return pieces[0] if len(pieces) == 1 else f'<span class="formula">{"".join(pieces)}</span>'


def _cut(row: list[Element], level: int) -> Iterator[list[Element]]:
    """`row` in pieces, each ending in a symbol of that level and the space after it."""
    piece: list[Element] = []
    depth, complete = 0, False
    for element in row:
        if complete and element.tag != "mspace":
            yield piece
            piece, complete = [], False
        piece.append(element)
        symbol = _symbol(element)
        depth += (symbol in _OPENING) - (symbol in _CLOSING)
        if symbol in _BREAKS[level] and element.get("form") != "prefix":
            complete = not depth or level == len(_BREAKS) - 1
    yield piece
