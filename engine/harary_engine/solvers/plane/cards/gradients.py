"""Backpropagation through `evaluate`, and the optimiser that follows the gradients."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.bits import with_bits
from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.lanes import Rows, broadcast, row, set_row, sum_lanes, where_above
from harary_engine.kernel.records import LANES, widen
from harary_engine.solvers.plane.cards.board import BOARD, set_up, turned_cell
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
    MOST_STONES_LEFT,
    NODE_ROWS,
    PEAK,
    SUM,
    SUM_SCALE,
    evaluate,
    wall_rows,
)

# Chances differ by a few hundredths a move, so their errors are small beside those of the moves.
VALUE_WEIGHT = 30.0
MOMENTUM, VARIANCE_MOMENTUM = 0.9, 0.99
LEAST_SPREAD = 0.02
Floats: TypeAlias = NDArray[np.float32]

SCRATCH = np.dtype(
    [
        ("activations", ACTIVATIONS),
        # The gradient of the loss along each of these activations.
        ("cells", np.float32, (NODE_ROWS, LANES)),
        ("hidden", np.float32, (NODE_ROWS, LANES)),
        ("gathered", np.float32, (NODE_ROWS, LANES)),
        ("pooled", np.float32, (2, LANES)),
        ("mix_transposed", np.float32, (LAYERS, LANES, LANES)),
        ("update_transposed", np.float32, (LAYERS, LANES, LANES)),
        ("board", BOARD),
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
    heads: Record, gradients: Record, scratch: Record, error: float, best: int
) -> None:
    activations = scratch.activations
    add_to_row(gradients.value, 0, row(activations.summary, 0) * error)
    summary = through_rectifier(row(activations.summary, 0), row(heads.value, 0) * error)
    add_to_row(gradients.pool_bias, 0, summary)
    for pool in range(2):
        for lane in range(LANES):
            add_to_row(
                gradients.pools[pool], lane, broadcast(activations.pooled[pool, lane]) * summary
            )
            scratch.pooled[pool, lane] = sum_lanes(row(heads.pools[pool], lane) * summary)
    # Cells that tie for a lane's peak are alike, so the first takes the gradient for them all.
    unclaimed, below_peak = row(scratch.pooled, PEAK), row(activations.pooled, PEAK) * (1 - 1e-6)
    for node in range(scratch.live.node_count):
        cell = row(activations.cells[LAYERS], node)
        claimed = where_above(cell, below_peak, unclaimed)
        unclaimed -= claimed
        gradient = claimed + through_rectifier(cell, row(scratch.pooled, SUM) * SUM_SCALE)
        if best != NO_NODE:
            excess = broadcast(math.exp(-activations.surprisal[node]) - (node == best))
            add_to_row(gradients.policy, 0, cell * excess)
            gradient += row(heads.policy, 0) * excess
        set_row(scratch.cells, node, gradient)


@routine
def _back_through_layer(weights: Record, gradients: Record, scratch: Record, layer: int) -> None:
    activations, live, count = scratch.activations, scratch.live, scratch.live.node_count
    cells, hidden = activations.cells[layer], activations.hidden[layer]
    _clear(scratch.hidden, count)
    _clear(scratch.gathered, count)
    add_transposed_product(gradients.update, hidden, scratch.cells, count)
    add_product(scratch.hidden, scratch.cells, scratch.update_transposed[layer], count)
    for node in range(count):
        gradient = through_rectifier(row(hidden, node), row(scratch.hidden, node))
        add_to_row(gradients.mix_bias, 0, set_row(scratch.hidden, node, gradient))
    add_transposed_product(gradients.mix, activations.gathered[layer], scratch.hidden, count)
    add_product(scratch.gathered, scratch.hidden, scratch.mix_transposed[layer], count)
    for node in range(count):
        add_to_row(scratch.cells, node, row(scratch.gathered, node))
    for number in range(live.set_count):
        edges = range(widen(live.first_edge[number]), widen(live.first_edge[number + 1]))
        vector, gradient = row(activations.sets[layer], number), broadcast(0.0)
        for edge in edges:
            role, received = live.edge_role[edge], row(scratch.gathered, live.edge_node[edge])
            add_to_row(gradients.outward, role, vector * received)
            gradient += row(weights.outward, role) * received
        gradient = through_rectifier(vector, gradient)
        add_to_row(gradients.kinds, live.kind[number], gradient)
        for edge in edges:
            role, node = live.edge_role[edge], live.edge_node[edge]
            add_to_row(gradients.inward, role, row(cells, node) * gradient)
            add_to_row(scratch.cells, node, row(weights.inward, role) * gradient)


@inline
def _back_through_inputs(gradients: Record, scratch: Record, turn: int) -> None:
    live, total = scratch.live, broadcast(0.0)
    for node in range(live.node_count):
        total += row(scratch.cells, node)
        for steps in wall_rows(live, node):
            add_to_row(gradients.wall_steps, steps, row(scratch.cells, node))
    add_to_row(gradients.turns[turn].start, 0, total)
    add_to_row(gradients.stones_left, min(live.stones_left, MOST_STONES_LEFT), total)


@inline
def _transpose(target: Rows, matrix: Rows) -> None:
    for i in range(LANES):
        for k in range(LANES):
            target[k, i] = matrix[i, k]


@kernel
def add_gradients(
    scratches: NDArray[Any],
    window: Record,
    weights: Record,
    gradients: Record,
    examples: NDArray[Any],
    symmetries: NDArray[np.int64],
) -> float:
    """Add the gradient of the examples' loss, each under its symmetry. Returns that loss: the
    cross entropy of the chances and of the moves."""
    scratch, loss = with_bits(scratches)[0], 0.0
    for layer in range(LAYERS):
        _transpose(scratch.mix_transposed[layer], weights.layers[layer].mix)
        _transpose(scratch.update_transposed[layer], weights.layers[layer].update)
    for number in range(len(examples)):
        example = with_bits(examples)[number]
        turn = example.position.turn
        set_up(scratch.board, window, example.position, symmetries[number])
        list_live_sets(scratch.live, scratch.board, window, widen(example.stones_left))
        odds = evaluate(weights, scratch.live, scratch.activations, turn)
        move = turned_cell(window, symmetries[number], example.move)
        best = widen(scratch.live.node_of[move] if move >= 0 else NO_NODE)
        loss += VALUE_WEIGHT * (math.log1p(math.exp(odds)) - example.chance * odds)
        loss += 0.0 if best == NO_NODE else scratch.activations.surprisal[best]
        error = VALUE_WEIGHT * (1 / (1 + math.exp(-odds)) - example.chance)
        _back_through_heads(weights.turns[turn], gradients.turns[turn], scratch, error, best)
        for layer in range(LAYERS - 1, -1, -1):
            _back_through_layer(weights.layers[layer], gradients.layers[layer], scratch, layer)
        _back_through_inputs(gradients, scratch, turn)
    return loss


@kernel
def adam(
    latest: Floats,
    averaged: Floats,
    gradients: Floats,
    means: Floats,
    variances: Floats,
    rate: float,
    averaging: float,
) -> None:
    """One step of Adam on `latest`, which `averaged` then moves towards."""
    single = np.float32
    for i in range(len(latest)):
        # The floor keeps the state of a weight that no example uses from becoming subnormal.
        gradient = gradients[i] + single(1e-12)
        means[i] += single(1 - MOMENTUM) * (gradient - means[i])
        variances[i] += single(1 - VARIANCE_MOMENTUM) * (gradient * gradient - variances[i])
        latest[i] -= single(rate) * means[i] / (np.sqrt(variances[i]) + single(LEAST_SPREAD))
        averaged[i] += single(averaging) * (latest[i] - averaged[i])
