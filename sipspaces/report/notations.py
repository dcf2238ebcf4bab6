"""Lines of prose and mathematics as plain text, LaTeX or Markdown. Prose never becomes markup."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from sipspaces.verdicts import Math, Step

_LATEX_ESCAPES = str.maketrans(
    {
        **{character: "\\" + character for character in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def printable(prose: str) -> str:
    """`prose` with a space for each control character, which a terminal might obey."""
    return "".join(character if character.isprintable() else " " for character in prose)


def _markdown_prose(prose: str) -> str:
    # MathJax runs on the rendered page, and matches no delimiter across elements.
    entities = re.sub(r"[!#&*<>\[\]_`|~]", lambda match: f"&#{ord(match[0])};", printable(prose))
    return re.sub(r"[$\\]", lambda match: f"<span>&#{ord(match[0])};</span>", entities)


def _written(parts: Iterable[str | Math], escape: Callable[[str], str]) -> str:
    return "".join(escape(p) if isinstance(p, str) else f"${p.latex.strip()}$" for p in parts)


def inline_text(parts: Iterable[str | Math]) -> str:
    return "".join(printable(part) if isinstance(part, str) else part.text for part in parts)


def inline_latex(parts: Iterable[str | Math]) -> str:
    r"""
    >>> print(inline_latex(["100% of ", Math("pi", r"\pi")]))
    100\% of $\pi$
    """
    return _written(parts, lambda prose: printable(prose).translate(_LATEX_ESCAPES))


def inline_markdown(parts: Iterable[str | Math]) -> str:
    return _written(parts, _markdown_prose)


def _labelled(step: Step) -> tuple[str | Math, ...]:
    return (f"({step.label}) ", *step.parts) if step.label else step.parts


def as_text(steps: Iterable[Step]) -> str:
    return "\n".join("  " * step.depth + inline_text(_labelled(step)) for step in steps)


def as_latex(steps: Iterable[Step]) -> str:
    """Paragraphs for the body of a document that loads amsmath and amssymb."""
    return "\n\n".join(
        r"\noindent"
        + rf"\hspace*{{{2 * step.depth}em}}" * bool(step.depth)
        + " "
        + inline_latex(_labelled(step))
        for step in steps
    )


def as_markdown(steps: Iterable[Step]) -> str:
    return "\n\n".join("&emsp;" * step.depth + inline_markdown(_labelled(step)) for step in steps)
