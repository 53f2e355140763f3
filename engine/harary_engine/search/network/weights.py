"""A fitted network, and its whole-number form for the kernels.

    a cell's features = clamp(the sum of the two players' views' vectors, over its patterns)
    the hidden units  = relu(hidden_bias + turn_bias * the turn's later stones
                             + the cells' total features @ hidden)
    the mover's logit = output . the hidden units
                        + second_output . relu(second_bias + the hidden units @ second)
    the volatility    = volatility[0] . the hidden units + volatility[1] . the second layer's
    a move's logit    = (policy + clamp(the hidden units) @ context) . its cell's features

The context lets the whole board say which features count, such as those of attack or of defence.
The volatility is the log of how far a search is expected to move the logit, against USUAL_ERROR.

The first half of the lanes speaks for the mover and the second for the opponent. The opponent's
view adds its vector with the halves swapped, so one accumulator serves whoever is to move.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame
from harary_engine.kernel.records import LANES, in_pairs
from harary_engine.search.network.line_patterns import is_five_in_a_row, line_views
from harary_engine.search.network.set_patterns import set_views
from harary_engine.search.network.views import Views

# A server checks a network's file, and must not import numba.
if TYPE_CHECKING:
    from harary_engine.kernel.jit import Record

# The whole numbers that stand for 1.0.
FEATURE_ONE = 64
POLICY_ONE = 32
HIDDEN_ONE = 1024
OUTPUT_ONE = 256
CONTEXT_ONE = 512
SECOND_SHIFT = 9
FEATURE_TOP = 255
# Hidden units drop this many bits, so that the output's sum fits in 32.
HIDDEN_SHIFT = 8
UNIT_ONE = (FEATURE_ONE * HIDDEN_ONE) >> HIDDEN_SHIFT
# The total features fill 16 bits without a sign. With this added, they can be multiplied as signed.
TOTAL_OFFSET = -(1 << 15)
UNIT_TOP = 4
"""Where the context clamps a hidden unit."""
USUAL_ERROR = 0.8

Floats = NDArray[np.float32]


class Weights(NamedTuple):
    view_vectors: Floats
    policy: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    turn_bias: Floats
    context: Floats
    second: Floats
    second_bias: Floats
    second_output: Floats
    volatility: Floats


def views_of(game: BoardGame) -> Views:
    return line_views() if is_five_in_a_row(game) else set_views(game.rules)


def swap_halves(vectors: Floats, axis: int = -1) -> Floats:
    return np.roll(vectors, LANES // 2, axis)


def players_vectors(view_vectors: Floats, views: Views) -> Floats:
    """[player, view]: what it adds to a cell, with the first player as the mover."""
    one = FEATURE_ONE << views.extra_bits
    rounded = (np.round(view_vectors * one) / one).astype(np.float32, copy=False)
    return np.stack([rounded, swap_halves(rounded)])


def load_weights(state: "Record", weights: Weights, views: Views) -> None:
    def by_mover(array: Floats, one: int, axis: int = -1) -> NDArray[np.int32]:
        both = np.stack([array, swap_halves(array, axis)])
        return np.asarray(np.round(both * one), np.int32)

    # The last row is for NO_VIEW.
    vectors = players_vectors(weights.view_vectors, views) * (FEATURE_ONE << views.extra_bits)
    first, second = np.pad(vectors, ((0, 0), (0, 1), (0, 0))).astype(np.int16)
    by_pattern = first.take(views.of_pattern[0], 0) + second.take(views.of_pattern[1], 0)
    state.pattern_vector[: len(by_pattern)] = by_pattern
    state.extra_bits = views.extra_bits
    state.policy[:] = by_mover(weights.policy, UNIT_ONE * CONTEXT_ONE)
    state.context[:] = in_pairs(by_mover(weights.context, CONTEXT_ONE))
    hidden = by_mover(weights.hidden, HIDDEN_ONE, axis=0)
    state.hidden[:] = in_pairs(hidden)
    bias = np.round(weights.hidden_bias * HIDDEN_ONE * FEATURE_ONE).astype(np.int64)
    state.hidden_bias[:] = bias - TOTAL_OFFSET * hidden[0].sum(axis=0, dtype=np.int64)
    state.turn_bias[:] = np.round(weights.turn_bias * HIDDEN_ONE * FEATURE_ONE)
    state.second[:] = in_pairs(np.round(weights.second * (1 << SECOND_SHIFT)))
    state.second_bias[:] = np.round(weights.second_bias * (UNIT_ONE << SECOND_SHIFT))
    state.output[:] = np.round(np.stack([weights.output, weights.second_output]) * OUTPUT_ONE)
    state.volatility[:] = np.round(weights.volatility * OUTPUT_ONE)
