"""Formulas as LaTeX (amsmath), in lines that fit a page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from sipspaces.language.latex import LatexPrinter, width
from sipspaces.language.text import Binding, Printed
from sipspaces.language.tree import Call, Expr, Number

LINE = 60  # the width of a line, in letters; a page of 10-point text holds about 64
_BREAKS = re.compile(r"(?= [-+] )|(?<=\\,)")


def sigma(i: int, j: int) -> Expr:
    """The covariance of the variables i and j, as `Typesetter` knows it."""
    return Call("covariance", (Number(Fraction(i)), Number(Fraction(j))))


class Typesetter(LatexPrinter):
    """Writes Cov(X, Y) as sigma_XY, and Cov(X1, X2) as sigma_12."""

    def __init__(self, variables: Sequence[str]) -> None:
        numbered = [m for name in variables if (m := re.fullmatch(r"(\D+)([0-9]+)", name))]
        if len(numbered) == len(variables) and len({m[1] for m in numbered}) == 1:
            self._indices, gap = [m[2] for m in numbered], ""
        else:
            self._indices, gap = [self.name(name) for name in variables], " "
        self._gap = "," if any(width(index) > 1 for index in self._indices) else gap

    def expression(self, node: Expr) -> Printed:
        match node:
            case Call("covariance", (Number(i), Number(j))):
                first, second = self._indices[int(i)], self._indices[int(j)]
                return rf"\sigma_{{{first}{self._gap}{second}}}", Binding.ATOM
        return super().expression(node)


def _width(latex: str) -> float:
    """Scripts are narrower than letters, and operators are wider."""
    scripts = sum(map(len, re.findall(r"[_^]\{([\w,]*)\}", latex)))
    return (
        width(latex)
        - 0.25 * scripts
        + 1.3 * len(re.findall(" [-+] ", latex))
        + 0.3 * latex.count(r"\,")
    )


def _pieces(latex: str) -> Iterator[str]:
    """The text cut before each sign and factor that stands outside braces and tall brackets."""
    piece, depth = "", 0
    for part in _BREAKS.split(latex):
        piece += part
        depth += part.count("{") + part.count(r"\left") - part.count("}") - part.count(r"\right")
        if not depth:
            yield piece
            piece = ""


def _lines(latex: str, first: float) -> list[str]:
    """Lines break before a sign, and within a term only if it is longer than a line."""
    terms = [""]
    for piece in _pieces(latex):
        terms += [""] * piece.startswith((" +", " -"))
        terms[-1] += piece
    lines, used = [""], first
    for term in terms:
        parts = [term] if _width(term) < LINE - 8 else list(_pieces(term))
        for part in parts:
            size = _width(part)
            if lines[-1] and used + size > LINE:
                lines.append("" if part.startswith((" +", " -")) else r" \times ")
                used = first + 2
            lines[-1] += part
            used += size
    return lines


def equation(left: str, right: str, relation: str = "=") -> str:
    r"""An align* environment, which may run over several pages.

    >>> print(equation("x", "a + b"))
    \begin{align*}
    x &= a + b
    \end{align*}
    """
    above = _width(left) > LINE / 4 and _width(left) + _width(right) > LINE - 4
    lines = _lines(right, 3 if above else _width(left) + 3)
    head = "".join(f"&{line} \\\\\n" for line in _lines(left, 0)) if above else f"{left} "
    gap = " \\\\\n" + r"&\quad"
    body = f"\\begin{{align*}}\n{head}&{relation} {gap.join(lines)}\n\\end{{align*}}"
    return f"{{\\allowdisplaybreaks\n{body}}}" if len(lines) > 10 else body


def in_notebook(latex: str) -> str:
    """The environment alone, as a notebook has no pages to break."""
    return latex[latex.index(r"\begin") : latex.rindex("align*}") + len("align*}")]
