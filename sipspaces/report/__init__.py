"""Outcomes for people and for scripts: text, LaTeX, Markdown and JSON."""

from sipspaces.report.result import Result, Results

__all__ = ["Result", "Results"]
