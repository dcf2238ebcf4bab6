"""Formulas about operators and functions as texts print them, each above its plain reading."""

from itertools import pairwise
from pathlib import Path

import pytest

from sipspaces.latex import plain_text


def formulas(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    for line, following in pairwise(lines):
        if line.startswith("forall"):
            frame = line
        elif following.startswith(" "):
            yield pytest.param(frame, line, following.strip(), id=line)


CASES = [*formulas("operator_formulas.txt"), *formulas("function_formulas.txt")]


@pytest.mark.parametrize(("frame", "latex", "plain"), CASES)
def test_a_formula_reads_as_its_author_means_it(frame, latex, plain):
    assert plain_text(f"{frame} ${latex}$") == f"{frame} {plain}"
