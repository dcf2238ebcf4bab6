"""Repairs of claims about operators."""

import pytest

from sipspaces.language import parse_statement, to_text
from sipspaces.repairs.edits import slips
from sipspaces.repairs.restrictions import hypotheses, spaces


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (
            slips,
            "forall A, B in linear(normed): inv(A*B) = inv(A)*inv(B)",
            "forall A, B in linear(normed): inv(A*B) = inv(B)*inv(A)",
        ),
        (
            spaces,
            "forall A in linear(hilbert): norm(A^2) = norm(A)^2",
            "forall A in symmetric(hilbert): norm(A^2) = norm(A)^2",
        ),
        (
            spaces,
            "forall A in symmetric(hilbert): trace(A) >= 0",
            "forall A in positive(hilbert): trace(A) >= 0",
        ),
        (
            spaces,
            "forall A in linear(normed); x in normed: all(A(u) = u for u in normed) => x = 0",
            "forall A in linear(hilbert); x in hilbert: all(A(u) = u for u in hilbert) => x = 0",
        ),
        (
            hypotheses,
            "forall A, B in positive(hilbert): A*B >= 0",
            "forall A, B in positive(hilbert): A*B = B*A => A*B >= 0",
        ),
    ],
)
def test_an_edit_is_among_the_candidates(source, text, expected):
    assert expected in [to_text(edit.statement) for edit in source(parse_statement(text))]
