"""Making the records that hold a kernel's state, and reading their narrow fields."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

CACHE_LINE = 64
LANES = 32
"""The numbers in one vector of lanes.py. It is here for modules that must not import numba."""

# Fields are narrow to stay in the cache; arithmetic on them is done in int64.
widen = cast(Callable[[Any], int], np.int64)


def in_pairs(matrix: NDArray[Any]) -> NDArray[Any]:
    """Interleave each two rows, as `matrix_product` in lanes.py takes them."""
    return matrix.reshape(-1, 2, LANES).swapaxes(1, 2).reshape(matrix.shape)


def aligned_zeros(size: int) -> NDArray[np.uint8]:
    """Bytes that start on a cache line, since a vector that is split over two loads slowly."""
    padded = np.zeros(size + CACHE_LINE, np.uint8)
    start = -padded.ctypes.data % CACHE_LINE
    return padded[start : start + size]


def aligned_records(dtype: np.dtype[Any]) -> NDArray[Any]:
    """An array of one such record."""
    return aligned_zeros(dtype.itemsize).view(dtype)
