"""The claim language for people: reading with advice, printing, files and added conditions."""

from sipspaces.language.definedness import conditions
from sipspaces.language.latex import to_latex
from sipspaces.language.reader import (
    parse_claims,
    parse_norm,
    parse_statement,
    parse_typed,
    read_claims,
)
from sipspaces.language.text import to_text
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.terms import parse_formula, parse_term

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
