"""Matrices of floats whose rows are vectors of LANES, and the rectifier between layers."""

from harary_engine.kernel.jit import inline, routine
from harary_engine.kernel.lanes import Lanes, Rows, larger, row, set_row, where_above
from harary_engine.kernel.records import LANES

# A product works on this many rows at once, so arrays of rows are padded to a multiple of it.
# The sums of more rows would not fit in the registers of AVX2.
ROWS_AT_ONCE = 2


@inline
def add_to_row(rows: Rows, number: int, vector: Lanes) -> None:
    set_row(rows, number, row(rows, number) + vector)


@inline
def rectified(vector: Lanes) -> Lanes:
    return larger(vector, 0.0)


@inline
def through_rectifier(output: Lanes, gradient: Lanes) -> Lanes:
    """The gradient before a rectifier, from its output and the gradient after it."""
    return where_above(output, 0.0, gradient)


@routine
def add_product(sums: Rows, rows: Rows, matrix: Rows, count: int) -> None:
    """`sums[:count] += rows[:count] @ matrix`, and likewise for a row that pads `count`."""
    for i in range(0, count, ROWS_AT_ONCE):
        one, other = row(sums, i), row(sums, i + 1)
        for k in range(LANES):
            factors = row(matrix, k)
            one += factors * rows[i, k]
            other += factors * rows[i + 1, k]
        set_row(sums, i, one)
        set_row(sums, i + 1, other)


@routine
def add_transposed_product(sums: Rows, left: Rows, right: Rows, count: int) -> None:
    """`sums += left[:count].T @ right[:count]`."""
    for k in range(0, LANES, ROWS_AT_ONCE):
        one, other = row(sums, k), row(sums, k + 1)
        for i in range(count):
            factors = row(right, i)
            one += factors * left[i, k]
            other += factors * left[i, k + 1]
        set_row(sums, k, one)
        set_row(sums, k + 1, other)
