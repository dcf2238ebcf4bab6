"""Linear programs in floats, by the dual simplex method of HiGHS. Its answers only suggest."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sipspaces.solvers.matrices import Array


class SparseColumns(NamedTuple):
    """A matrix by its entries, in the order of their columns."""

    values: Array
    rows: Array
    columns: Array


def minimise(
    costs: Array, matrix: SparseColumns, right: Array, lower: Array, upper: Array, most_pivots: int
) -> tuple[Array, Array] | None:
    """An x within its bounds with matrix x = right and the least costs.x, and its reduced costs.

    The limit is on pivots and not on seconds, so that a busy machine gives the same answer.
    """
    import highspy

    program, solver = highspy.HighsLp(), highspy.Highs()  # type: ignore[no-untyped-call]
    program.num_col_, program.num_row_ = len(costs), len(right)
    program.col_cost_, program.col_lower_, program.col_upper_ = costs, lower, upper
    program.row_lower_ = program.row_upper_ = right
    program.a_matrix_.start_ = np.searchsorted(matrix.columns, np.arange(len(costs) + 1)).tolist()
    program.a_matrix_.index_ = matrix.rows.tolist()
    program.a_matrix_.value_ = matrix.values.tolist()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("simplex_iteration_limit", most_pivots)
    solver.passModel(program)
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    solution = solver.getSolution()
    return np.array(solution.col_value), np.array(solution.col_dual)
