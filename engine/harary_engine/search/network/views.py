"""What the network's first layer is given.

A *pattern* is something that a cell sees, and selects a vector. A *view* is one player's part in a
pattern, with mirror images counted as one. Each view has a vector to learn.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NO_VIEW = -1
# What a stone sees counts for less, at first, than what an empty cell does.
STONE_WORTH = 0.3


class Views(NamedTuple):
    of_pattern: NDArray[np.int64]
    """[player, pattern], or NO_VIEW."""
    worth: NDArray[np.float64]
    """[view]: the size at which its vector starts. It is 0 for a view with no stone."""
    pace: NDArray[np.float64]
    """[view]: its share of the learning rate."""
    extra_bits: int
    """Of precision in the sums, which are dropped to make the features."""
    from_empty_cells: int
    """How many views are an empty cell's. They come first, and the rest are a stone's."""
