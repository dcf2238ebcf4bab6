"""Moments as LaTeX for amsmath, in lines that fit a page.

Widths are in points, estimated for 10-point Computer Modern.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sipspaces.language.latex import LatexPrinter, width
from sipspaces.language.text import Binding, Printed
from sipspaces.syntax.building import number
from sipspaces.syntax.tree import Apply, Expr

LINE = 335  # the text of the article class is 345 points wide
_RELATION, _INDENT, _SIGN = 14, 10, 12.3
_DIGITS = 44  # of a long whole number, on one line
_SCRIPT = 0.8
_BREAKS = re.compile(r"(?= [-+] | \\cdot )|(?<=\\,)|(?<=\\backslash )|(?<=[)0-9])(?=/)")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.| [-+] |\S")
_FONTS = (r"\mathbb", r"\mathit", r"\mathrm", r"\operatorname")
_WIDTHS = dict.fromkeys(_FONTS, 0.0) | dict.fromkeys("0123456789/", 5.0)
_WIDTHS |= dict.fromkeys("()[]|,", 4.0) | dict.fromkeys((" + ", " - ", r"\times"), _SIGN)
_WIDTHS |= dict.fromkeys((r"\exp", r"\log", r"\max", r"\min", r"\sin", r"\cos"), 19.0)
_WIDTHS |= {r"\left": 5, r"\right": 5, r"\bigl": 1, r"\bigr": 1, r"\,": 1.7, r"\cdot": 7.3}
_WIDTHS |= {r"\arcsin": 28, r"\sqrt": 10, "-": 7.8, "M": 10.8, "W": 10.8, "m": 8.8}


def sigma(i: int, j: int) -> Expr:
    """The covariance of the variables i and j, as `Typesetter` knows it."""
    return Apply("covariance", (number(i), number(j)))


class Typesetter(LatexPrinter):
    """Writes Cov(X, Y) as sigma_XY, and Cov(X1, X2) as sigma_12."""

    def __init__(self, variables: Sequence[str]) -> None:
        super().__init__()
        numbered = [m for name in variables if (m := re.fullmatch(r"(\D+)([0-9]+)", name))]
        if len(numbered) == len(variables) and len({m[1] for m in numbered}) == 1:
            self._indices, gap = [m[2] for m in numbered], ""
        else:
            self._indices, gap = [self.name(name) for name in variables], " "
        self._gap = "," if any(width(index) > 1 for index in self._indices) else gap

    def apply(self, node: Apply, arguments: list[Printed]) -> Printed:
        if node.op != "covariance":
            return super().apply(node, arguments)
        indices = self._gap.join(self._indices[int(i)] for i, _ in arguments)
        return rf"\sigma_{{{indices}}}", Binding.ATOM


def measure(latex: str) -> float:
    r"""The width of a formula.

    >>> measure("12 + 3"), measure(r"\frac{1}{23}"), measure("1_{23}^{4}")
    (27.3, 12.4, 13.5)
    """
    return _group(iter(_TOKEN.findall(latex)))


def _group(tokens: Iterator[str]) -> float:
    """The width up to the closing brace. Two scripts stand above each other, as in a fraction."""

    def argument() -> float:
        token = next(tokens)
        return _group(tokens) if token == "{" else _group(iter([token]))

    total = script = 0.0
    for token in tokens:
        if token == "}":
            break
        if token in "_^":
            script = max(script, _SCRIPT * argument() + 0.5)
            continue
        total, script = total + script, 0.0
        if token == "{":
            total += _group(tokens)
        elif token == r"\frac":
            total += max(argument(), argument()) + 2.4
        else:
            total += _WIDTHS.get(token, 8.9 if token.lstrip("\\")[:1].isupper() else 5.8)
    return total + script


def _pieces(latex: str) -> Iterator[str]:
    """The text cut before each sign and factor that stands outside braces and tall brackets."""
    piece, depth = "", 0
    for part in _BREAKS.split(latex):
        piece += part
        depth += part.count("{") + part.count(r"\left") - part.count("}") - part.count(r"\right")
        if not depth:
            yield piece
            piece = ""


def _lines(latex: str, start: float) -> list[str]:
    """Lines break before a sign, and within a term only if it is longer than a line.

    A number that is longer than a line goes on after a backslash.
    """
    terms = [""]
    for piece in _pieces(re.sub(rf"[0-9]{{{_DIGITS}}}(?=[0-9]{{5}})", r"\g<0>\\backslash ", latex)):
        terms += [""] * piece.startswith((" +", " -"))
        terms[-1] += piece
    lines, used = [""], start
    for term in terms:
        fits = measure(term) < LINE - start - _INDENT and r"\backslash" not in term
        for part in [term] if fits else _pieces(term):
            size, cut = measure(part), lines[-1].endswith(r"\backslash ")
            if cut or (lines[-1] and used + size > LINE):
                joined = cut or part.startswith((" ", "/"))
                lines.append("" if joined else r" \times ")
                used = start - _RELATION + _INDENT + measure(lines[-1])
            lines[-1] += part
            used += size
    return lines


def equation(left: str, right: str, relation: str = "=", conditions: Sequence[str] = ()) -> str:
    r"""An align* environment, which may run over several pages.

    >>> print(equation("x", "a + b"))
    \begin{align*}
    x &= a + b
    \end{align*}
    """
    start = measure(left) + _RELATION
    widest = max(map(measure, _pieces(right)))
    above = start + measure(right) > LINE and (start > LINE / 4 or start + widest + _SIGN > LINE)
    lines = _lines(right, _RELATION if above else start)
    for k, condition in enumerate(conditions):
        lines += _lines(rf"\text{{{'and' if k else 'if'} }} {condition}", start)
    head = "".join(f"&{x} \\\\\n" for x in _lines(left, _RELATION)) if above else f"{left} "
    rest = " \\\\\n&\\quad ".join(line.strip() for line in lines)
    body = f"\\begin{{align*}}\n{head}&{relation} {rest}\n\\end{{align*}}"
    return f"{{\\allowdisplaybreaks\n{body}}}" if len(lines) > 10 else body


def in_notebook(latex: str) -> str:
    """The environment alone, as a notebook has no pages to break."""
    return latex[latex.index(r"\begin") : latex.rindex("align*}") + len("align*}")]
