"""The claim language: its grammar, its typed tree and its printers."""

from sipspaces.language.definedness import conditions
from sipspaces.language.errors import InputError
from sipspaces.language.latex import to_latex
from sipspaces.language.reader import (
    parse_claims,
    parse_formula,
    parse_norm,
    parse_statement,
    parse_term,
    parse_typed,
    read_claims,
)
from sipspaces.language.text import to_text

__all__ = [
    "InputError",
    "conditions",
    "parse_claims",
    "parse_formula",
    "parse_norm",
    "parse_statement",
    "parse_term",
    "parse_typed",
    "read_claims",
    "to_latex",
    "to_text",
]
