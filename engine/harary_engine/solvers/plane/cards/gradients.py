"""How the network's weights should change to fit lessons: `evaluate`, run backwards."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.bits import with_bits
from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.lanes import LANES, Rows, broadcast, row, set_row, sum_lanes, where_above
from harary_engine.kernel.records import widen
from harary_engine.solvers.plane.cards.field import FIELD, set_up, turned_cell
from harary_engine.solvers.plane.cards.live_sets import LIVE_SETS, NO_NODE, list_live_sets
from harary_engine.solvers.plane.cards.matrices import (
    add_product,
    add_to_row,
    add_transposed_product,
    through_rectifier,
)
from harary_engine.solvers.plane.cards.network import (
    ACTIVATIONS,
    LAYERS,
    NODE_ROWS,
    PEAK,
    SUM,
    SUM_SCALE,
    evaluate,
)

# Chances differ by a few hundredths a move, so their errors are small beside those of the moves.
VALUE_WEIGHT = 30.0
MOMENTUM, VARIANCE_MOMENTUM = 0.9, 0.99
LEAST_SPREAD = 0.02
Floats: TypeAlias = NDArray[np.float32]

BLACKBOARD = np.dtype(
    [
        ("seen", ACTIVATIONS),
        # The slope of the loss along each of these activations.
        ("cells", np.float32, (NODE_ROWS, LANES)),
        ("hidden", np.float32, (NODE_ROWS, LANES)),
        ("gathered", np.float32, (NODE_ROWS, LANES)),
        ("pooled", np.float32, (2, LANES)),
        ("mix_transposed", np.float32, (LAYERS, LANES, LANES)),
        ("update_transposed", np.float32, (LAYERS, LANES, LANES)),
        ("field", FIELD),
        ("live", LIVE_SETS),
    ],
    align=True,
)


@inline
def _clear(rows: Rows, count: int) -> None:
    for number in range(count):
        set_row(rows, number, broadcast(0.0))


@routine
def _back_through_heads(
    heads: Record, slopes: Record, board: Record, error: float, best: int
) -> None:
    seen = board.seen
    add_to_row(slopes.value, 0, row(seen.summary, 0) * error)
    summary = through_rectifier(row(seen.summary, 0), row(heads.value, 0) * error)
    add_to_row(slopes.pool_bias, 0, summary)
    for pool in range(2):
        for lane in range(LANES):
            add_to_row(slopes.pools[pool], lane, broadcast(seen.pooled[pool, lane]) * summary)
            board.pooled[pool, lane] = sum_lanes(row(heads.pools[pool], lane) * summary)
    # Cells that tie for a lane's peak are alike, so the first takes the slope for them all.
    unclaimed, below_peak = row(board.pooled, PEAK), row(seen.pooled, PEAK) * (1 - 1e-6)
    for node in range(board.live.node_count):
        cell = row(seen.cells[LAYERS], node)
        claimed = where_above(cell, below_peak, unclaimed)
        unclaimed -= claimed
        slope = claimed + through_rectifier(cell, row(board.pooled, SUM) * SUM_SCALE)
        if best != NO_NODE:
            excess = broadcast(math.exp(-seen.surprise[node]) - (node == best))
            add_to_row(slopes.policy, 0, cell * excess)
            slope += row(heads.policy, 0) * excess
        set_row(board.cells, node, slope)


@routine
def _back_through_layer(weights: Record, slopes: Record, board: Record, layer: int) -> None:
    seen, live, count = board.seen, board.live, board.live.node_count
    _clear(board.hidden, count)
    _clear(board.gathered, count)
    add_transposed_product(slopes.update, seen.hidden[layer], board.cells, count)
    add_product(board.hidden, board.cells, board.update_transposed[layer], count)
    for node in range(count):
        slope = through_rectifier(row(seen.hidden[layer], node), row(board.hidden, node))
        add_to_row(slopes.mix_bias, 0, set_row(board.hidden, node, slope))
    add_transposed_product(slopes.mix, seen.gathered[layer], board.hidden, count)
    add_product(board.gathered, board.hidden, board.mix_transposed[layer], count)
    for node in range(count):
        add_to_row(board.cells, node, row(board.gathered, node))
    cells = seen.cells[layer]
    for number in range(live.set_count):
        edges = range(widen(live.first_edge[number]), widen(live.first_edge[number + 1]))
        vector, slope = row(seen.sets[layer], number), broadcast(0.0)
        for edge in edges:
            role, received = live.edge_role[edge], row(board.gathered, live.edge_node[edge])
            add_to_row(slopes.outward, role, vector * received)
            slope += row(weights.outward, role) * received
        slope = through_rectifier(vector, slope)
        add_to_row(slopes.kinds, live.kind[number], slope)
        for edge in edges:
            role, node = live.edge_role[edge], live.edge_node[edge]
            add_to_row(slopes.inward, role, row(cells, node) * slope)
            add_to_row(board.cells, node, row(weights.inward, role) * slope)


@inline
def _transpose(target: Rows, matrix: Rows) -> None:
    for i in range(LANES):
        for k in range(LANES):
            target[k, i] = matrix[i, k]


@kernel
def add_slopes(
    boards: NDArray[Any],
    window: Record,
    weights: Record,
    slopes: Record,
    lessons: NDArray[Any],
    symmetries: NDArray[np.int64],
) -> float:
    """Add the slope of the lessons' loss, each under its symmetry. Returns that loss: the
    cross entropy of the chances and of the moves."""
    board, loss = with_bits(boards)[0], 0.0
    for layer in range(LAYERS):
        _transpose(board.mix_transposed[layer], weights.layers[layer].mix)
        _transpose(board.update_transposed[layer], weights.layers[layer].update)
    for number in range(len(lessons)):
        lesson = with_bits(lessons)[number]
        turn = lesson.position.turn
        set_up(board.field, window, lesson.position, symmetries[number])
        list_live_sets(board.live, board.field, window)
        odds = evaluate(weights, board.live, board.seen, turn)
        move = turned_cell(window, symmetries[number], lesson.move)
        best = widen(board.live.node_of[move] if move >= 0 else NO_NODE)
        loss += VALUE_WEIGHT * (math.log1p(math.exp(odds)) - lesson.chance * odds)
        loss += 0.0 if best == NO_NODE else board.seen.surprise[best]
        error = VALUE_WEIGHT * (1 / (1 + math.exp(-odds)) - lesson.chance)
        _back_through_heads(weights.turns[turn], slopes.turns[turn], board, error, best)
        for layer in range(LAYERS - 1, -1, -1):
            _back_through_layer(weights.layers[layer], slopes.layers[layer], board, layer)
        for node in range(board.live.node_count):
            add_to_row(slopes.turns[turn].start, 0, row(board.cells, node))
    return loss


@kernel
def adam(
    latest: Floats,
    averaged: Floats,
    slopes: Floats,
    means: Floats,
    variances: Floats,
    rate: float,
    averaging: float,
) -> None:
    """One step of Adam on `latest`, which `averaged` then moves towards."""
    single = np.float32
    for i in range(len(latest)):
        # The floor keeps the state of a weight that no lesson uses from decaying into slow numbers.
        slope = slopes[i] + single(1e-12)
        means[i] += single(1 - MOMENTUM) * (slope - means[i])
        variances[i] += single(1 - VARIANCE_MOMENTUM) * (slope * slope - variances[i])
        latest[i] -= single(rate) * means[i] / (np.sqrt(variances[i]) + single(LEAST_SPREAD))
        averaged[i] += single(averaging) * (latest[i] - averaged[i])
