"""Lines of prose and mathematics as plain text, LaTeX or Markdown. Prose never becomes markup."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sipspaces.report import typesetting
from sipspaces.verdicts import Math, Step


def printable(prose: str) -> str:
    """`prose` with a space for each control character, which a terminal might obey."""
    return "".join(character if character.isprintable() else " " for character in prose)


def _markdown_prose(prose: str) -> str:
    # MathJax runs on the rendered page, and matches no delimiter across elements.
    entities = re.sub(r"[!#&*<>\[\]_`|~]", lambda match: f"&#{ord(match[0])};", printable(prose))
    return re.sub(r"[$\\]", lambda match: f"<span>&#{ord(match[0])};</span>", entities)


def inline_text(parts: Iterable[str | Math]) -> str:
    return "".join(printable(part) if isinstance(part, str) else part.text for part in parts)


def inline_latex(parts: Iterable[str | Math]) -> str:
    r"""
    >>> print(inline_latex(["100% of ", Math("pi", r"\pi")]))
    100\% of $\pi$
    """
    return "".join(
        typesetting.prose(printable(p)) if isinstance(p, str) else typesetting.formula(p.latex)
        for p in parts
    )


def inline_markdown(parts: Iterable[str | Math]) -> str:
    return "".join(
        _markdown_prose(p) if isinstance(p, str) else f"${p.latex.strip()}$" for p in parts
    )


def _labelled(step: Step) -> tuple[str | Math, ...]:
    return (f"({step.label}) ", *step.parts) if step.label else step.parts


def as_text(steps: Iterable[Step]) -> str:
    return "\n".join("  " * step.depth + inline_text(_labelled(step)) for step in steps)


def as_latex(steps: Iterable[Step]) -> str:
    """Paragraphs for the body of a document that loads amsmath and amssymb.

    They are to be set ragged right, since a line that is mostly a formula cannot be justified.
    """
    return "\n\n".join(
        rf"\noindent\hangindent={2 * step.depth + 2}em"
        + rf"\hspace*{{{2 * step.depth}em}}" * bool(step.depth)
        + ("" if step.depth else " ")
        + inline_latex(_labelled(step))
        for step in steps
    )


def as_markdown(steps: Iterable[Step]) -> str:
    return "\n\n".join("&emsp;" * step.depth + inline_markdown(_labelled(step)) for step in steps)
