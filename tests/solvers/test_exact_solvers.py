"""Each solution is checked by substitution, on problems that are built to have one or none."""

from math import comb
from random import Random

import pytest
from flint import fmpq

from sipspaces.kernel.rules.integrals import is_positive_semidefinite
from sipspaces.prove.closing.symmetry import irreducible_tensors
from sipspaces.solvers import nullspace, solve_linear, solve_semidefinite


def combination(columns, weights):
    keys = {key for column in columns for key in column}
    sums = {k: sum(c.get(k, 0) * w for c, w in zip(columns, weights, strict=True)) for k in keys}
    return {key: value for key, value in sums.items() if value}


def random_columns(random, count, rows, scales=(1,)):
    scale = [random.choice(scales) for _ in range(rows)]
    return [
        {
            i: fmpq(n * scale[i], random.randint(1, 7))
            for i in range(rows)
            if (n := random.randint(-3, 3))
        }
        for _ in range(count)
    ]


@pytest.mark.parametrize("scales", [(1,), (1, 10**4, 10**9)])
@pytest.mark.parametrize("seed", range(10))
def test_a_feasible_linear_program_is_solved_exactly(seed, scales):
    random = Random(seed)
    columns = random_columns(random, 12, 6, scales)
    target = combination(columns, [-1, *(fmpq(random.randint(1, 4), 3) for _ in columns[1:])])
    x = solve_linear(columns, target, {0}, [1] * 12)
    assert combination(columns, [x.get(j, 0) for j in range(12)]) == target
    assert all(value > 0 for j, value in x.items() if j)


def test_a_program_that_is_feasible_only_in_floats_has_no_solution():
    columns = [{"a": fmpq(1), "b": fmpq(1)}]
    assert solve_linear(columns, {"a": fmpq(1), "b": 1 + fmpq(1, 10**20)}, (), [1]) is None


@pytest.mark.parametrize("seed", range(5))
def test_the_nullspace_of_seven_columns_in_four_rows_has_dimension_three(seed):
    columns = random_columns(Random(seed), 7, 4)
    basis = nullspace(columns)
    assert len(basis) == 3
    assert all(any(x) and not combination(columns, x) for x in basis)


def as_squares(coefficients, **options):
    """A Gram matrix of the polynomial with these coefficients, in the basis 1, x, x^2, ..."""
    size = len(coefficients) // 2 + 1
    block = [[{i + j: fmpq(1)} for j in range(i + 1)] for i in range(size)]
    target = {k: fmpq(c) for k, c in enumerate(coefficients) if c}
    solution = solve_semidefinite([block], [], target, 1e7, **options)
    return solution and solution[0][0]


@pytest.mark.parametrize(
    "coefficients",
    [
        [5, -2, 3, 1, 1],  # positive
        [1, -4, 6, -4, 1],  # (x - 1)^4
        [4, 0, -4, 0, 1],  # (x^2 - 2)^2, with irrational zeros
        [1, -6, 10, -6, 9],  # (3x - 1)^2 (x^2 + 1)
    ],
)
def test_a_nonnegative_polynomial_gets_an_exact_gram_matrix(coefficients):
    gram = as_squares(coefficients)
    assert is_positive_semidefinite(gram)
    size = range(len(gram))
    sums = [sum(gram[i][k - i] for i in size if k - i in size) for k in range(len(coefficients))]
    assert sums == coefficients


def test_a_polynomial_that_is_barely_negative_gets_none():
    assert as_squares([1 - fmpq(1, 10**15), -2, 1]) is None


@pytest.mark.parametrize("letters", [2, 3, 4])
def test_the_tensors_of_each_shape_are_as_many_as_the_hook_content_formula_says(letters):
    shapes = [shape for shape, _ in irreducible_tensors(letters, 3)]
    assert shapes.count((3,)) == comb(letters + 2, 3)
    assert shapes.count((2, 1)) == letters * (letters**2 - 1) // 3
    assert shapes.count((1, 1, 1)) == comb(letters, 3)


@pytest.mark.parametrize("entry", [fmpq(10**400), fmpq(1, 10**400)])
def test_an_entry_beyond_the_floats_is_solved_for_exactly(entry):
    columns = [{"a": entry, "b": fmpq(1)}, {"b": fmpq(-1)}]
    assert solve_linear(columns, {"a": fmpq(1)}, (), [1, 1]) == {0: 1 / entry, 1: 1 / entry}
