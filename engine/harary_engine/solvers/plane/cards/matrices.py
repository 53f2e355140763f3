"""Matrices of floats whose rows are vectors of LANES, and the rectifier between layers."""

from harary_engine.kernel.jit import inline, routine
from harary_engine.kernel.lanes import LANES, Lanes, Rows, larger, row, set_row, where_above

# A product works on this many rows at once, so arrays of rows are padded to a multiple of it.
ROWS_AT_ONCE = 4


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
    """`sums[:count] += rows[:count] @ matrix`, and likewise for the rows that pad `count`."""
    for i in range(0, count, ROWS_AT_ONCE):
        a, b, c, d = row(sums, i), row(sums, i + 1), row(sums, i + 2), row(sums, i + 3)
        for k in range(LANES):
            factors = row(matrix, k)
            a += factors * rows[i, k]
            b += factors * rows[i + 1, k]
            c += factors * rows[i + 2, k]
            d += factors * rows[i + 3, k]
        _set_four_rows(sums, i, a, b, c, d)


@routine
def add_transposed_product(sums: Rows, left: Rows, right: Rows, count: int) -> None:
    """`sums += left[:count].T @ right[:count]`."""
    for k in range(0, LANES, ROWS_AT_ONCE):
        a, b, c, d = row(sums, k), row(sums, k + 1), row(sums, k + 2), row(sums, k + 3)
        for i in range(count):
            factors = row(right, i)
            a += factors * left[i, k]
            b += factors * left[i, k + 1]
            c += factors * left[i, k + 2]
            d += factors * left[i, k + 3]
        _set_four_rows(sums, k, a, b, c, d)


@inline
def _set_four_rows(rows: Rows, first: int, a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> None:
    set_row(rows, first, a)
    set_row(rows, first + 1, b)
    set_row(rows, first + 2, c)
    set_row(rows, first + 3, d)
