"""The fitted network for five in a row, and its whole-number form for the kernels.

    a cell's features = clamp(the sum, over its 4 lines, of the two players' views' vectors)
    a move's logit    = policy . features
    the mover's logit = output . relu(hidden_bias + the empty cells' total features @ hidden)

The first half of the lanes speaks for the mover and the second for the opponent. The opponent's
view adds its vector with the halves swapped, so one accumulator serves whoever is to move.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.files import MB, check_version, writing
from harary_engine.kernel.jit import Record
from harary_engine.kernel.lanes import LANES
from harary_engine.npz import read_arrays
from harary_engine.search.network.line_patterns import views

WEIGHTS_FILE = Path(__file__).with_name("five_in_a_row.npz")
VERSION = 1
LARGEST_UNPACKED = 64 * MB

# The whole numbers that stand for 1.0.
FEATURE_ONE = 64
POLICY_ONE = 32
HIDDEN_ONE = 1024
OUTPUT_ONE = 256
FEATURE_TOP = 255
# Hidden units drop this many bits, so that the output's sum fits in 32.
HIDDEN_SHIFT = 8

Floats = NDArray[np.float32]


class Weights(NamedTuple):
    view_vectors: Floats
    policy: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats


def swap_halves(vectors: Floats, axis: int = -1) -> Floats:
    return np.roll(vectors, LANES // 2, axis)


def pattern_vectors(view_vectors: Floats) -> Floats:
    """What each pattern adds to a cell, with the first player as the mover."""
    rounded = (np.round(view_vectors * FEATURE_ONE) / FEATURE_ONE).astype(np.float32)
    first, second = views().of_pattern
    vectors: Floats = rounded[first] + swap_halves(rounded)[second]
    return vectors


def read_weights(path: Path) -> Weights:
    arrays = read_arrays(path, LARGEST_UNPACKED)
    check_version(path, int(arrays.get("version", 1)), VERSION)
    return Weights(*(arrays[name].astype(np.float32) for name in Weights._fields))


def write_weights(weights: Weights, path: Path) -> None:
    with writing(path) as file:
        np.savez_compressed(file, version=VERSION, **weights._asdict())


@cache
def shipped_weights() -> Weights:
    return read_weights(WEIGHTS_FILE)


def load_weights(state: Record, weights: Weights) -> None:
    state.pattern_vector[:] = pattern_vectors(weights.view_vectors) * FEATURE_ONE
    state.policy[:] = np.round(np.stack([weights.policy, swap_halves(weights.policy)]) * POLICY_ONE)
    hidden = np.stack([weights.hidden, swap_halves(weights.hidden, axis=0)])
    state.hidden[:] = np.round(hidden * HIDDEN_ONE)
    state.hidden_bias[:] = np.round(weights.hidden_bias * HIDDEN_ONE * FEATURE_ONE)
    state.output[:] = np.round(weights.output * OUTPUT_ONE)
