"""Fails unless an index past the end raises, in each way that the kernels are written."""

import sys

import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.jit import Record, inline, kernel, routine

SIZE = 4
ROW = np.dtype([("cells", np.int64, SIZE), ("after", np.int64, SIZE)])
STATE = np.dtype([("rows", ROW, SIZE), ("after", ROW)])
WAYS = ("kernel", "routine", "inline function", "record's field", "nested record", "recursion")


@inline
def read_inline(array: NDArray[np.int64], index: int) -> int:
    return array[index]


@routine
def read(array: NDArray[np.int64], index: int) -> int:
    return array[index]


@routine
def write_field(state: Record, row: int, cell: int) -> int:
    state.rows[row].cells[cell] = 1
    return 0


@routine
def descend(state: Record, depth: int, last: int) -> int:
    here = state.rows[0].cells[depth]
    return here if depth == last else here + descend(state, depth + 1, last)


@kernel
def reach(array: NDArray[np.int64], state: Record, way: int, index: int) -> int:
    if way == 0:
        return array[index]
    if way == 1:
        return read(array, index)
    if way == 2:
        return read_inline(array, index)
    if way == 3:
        return write_field(state, 0, index)
    if way == 4:
        return write_field(state, index, 0)
    return descend(state, index - index, index)


# Spare room follows each array, so that an unchecked index does no harm here.
array = np.zeros(2 * SIZE, np.int64)[:SIZE]
state = np.zeros(1, STATE).view(np.recarray)[0]
missed = []
for way, name in enumerate(WAYS):
    reach(array, state, way, SIZE - 1)
    try:
        reach(array, state, way, SIZE)
        missed.append(name)
    except IndexError:
        pass
if missed:
    sys.exit(f"An index past the end went unnoticed in: {', '.join(missed)}")
