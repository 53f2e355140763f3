"""The graph neural network that guides the search. It proves nothing, and starts untrained.

Each empty cell holds a vector. Each layer passes messages: the live sets gather their cells'
vectors, and the cells then gather their sets'. From the last vectors, the policy head gives each
cell's odds as the move to try, and the value head the chance that Maker wins soon.
"""

import math

import numpy as np

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.lanes import broadcast, larger, row, set_row, sum_lanes
from harary_engine.kernel.records import LANES, widen
from harary_engine.solvers.plane.cards.live_sets import KINDS, MAX_SETS, ROLES
from harary_engine.solvers.plane.cards.matrices import (
    ROWS_AT_ONCE,
    add_product,
    add_to_row,
    rectified,
)
from harary_engine.solvers.plane.cards.window import CELLS

LAYERS = 5
NODE_ROWS = CELLS + -CELLS % ROWS_AT_ONCE
PEAK, SUM = 0, 1
# Brings the sum over the cells to about the size of their peak.
SUM_SCALE = 1 / 32
# Any more look the same to the network.
MOST_WALL_STEPS, MOST_STONES_LEFT = 7, 23

LAYER_WEIGHTS = np.dtype(
    [
        ("kinds", np.float32, (KINDS, LANES)),
        ("inward", np.float32, (ROLES, LANES)),
        ("outward", np.float32, (ROLES, LANES)),
        ("mix", np.float32, (LANES, LANES)),
        ("mix_bias", np.float32, (1, LANES)),
        ("update", np.float32, (LANES, LANES)),
    ]
)
TURN_WEIGHTS = np.dtype(
    [
        ("start", np.float32, (1, LANES)),
        ("policy", np.float32, (1, LANES)),
        ("pools", np.float32, (2, LANES, LANES)),
        ("pool_bias", np.float32, (1, LANES)),
        ("value", np.float32, (1, LANES)),
    ]
)
WEIGHTS = np.dtype(
    [
        ("layers", LAYER_WEIGHTS, LAYERS),
        ("turns", TURN_WEIGHTS, 2),
        ("wall_steps", np.float32, (MOST_WALL_STEPS + 1, LANES)),
        ("stones_left", np.float32, (MOST_STONES_LEFT + 1, LANES)),
    ]
)

ACTIVATIONS = np.dtype(
    [
        ("cells", np.float32, (LAYERS + 1, NODE_ROWS, LANES)),
        ("sets", np.float32, (LAYERS, MAX_SETS, LANES)),
        ("gathered", np.float32, (LAYERS, NODE_ROWS, LANES)),
        ("hidden", np.float32, (LAYERS, NODE_ROWS, LANES)),
        ("pooled", np.float32, (2, LANES)),
        ("summary", np.float32, (1, LANES)),
        ("surprisal", np.float32, 512),  # of each node as the move: minus its log probability
    ]
)


@inline
def wall_rows(live: Record, node: int) -> tuple[int, int]:
    across, upright = widen(live.wall_steps[0, node]), widen(live.wall_steps[1, node])
    return min(across, MOST_WALL_STEPS), min(upright, MOST_WALL_STEPS)


@routine
def _layer(weights: Record, live: Record, activations: Record, layer: int) -> None:
    cells, updated = activations.cells[layer], activations.cells[layer + 1]
    sets, gathered = activations.sets[layer], activations.gathered[layer]
    hidden = activations.hidden[layer]
    for node in range(live.node_count):
        set_row(gathered, node, row(cells, node))
        set_row(updated, node, row(cells, node))
        set_row(hidden, node, row(weights.mix_bias, 0))
    for number in range(live.set_count):
        edges = range(widen(live.first_edge[number]), widen(live.first_edge[number + 1]))
        vector = row(weights.kinds, live.kind[number])
        for edge in edges:
            vector += row(weights.inward, live.edge_role[edge]) * row(cells, live.edge_node[edge])
        vector = set_row(sets, number, rectified(vector))
        for edge in edges:
            message = row(weights.outward, live.edge_role[edge]) * vector
            add_to_row(gathered, live.edge_node[edge], message)
    add_product(hidden, gathered, weights.mix, live.node_count)
    for node in range(live.node_count):
        set_row(hidden, node, rectified(row(hidden, node)))
    add_product(updated, hidden, weights.update, live.node_count)


@inline
def _policy(heads: Record, live: Record, activations: Record) -> None:
    """The potential alone orders the moves until the network has learned better."""
    top = -math.inf
    for node in range(live.node_count):
        learned = sum_lanes(row(activations.cells[LAYERS], node) * row(heads.policy, 0))
        activations.surprisal[node] = learned + math.log(live.potential[node])
        top = max(top, activations.surprisal[node])
    mass = 0.0
    for node in range(live.node_count):
        mass += math.exp(np.float32(activations.surprisal[node] - top))
    for node in range(live.node_count):
        activations.surprisal[node] = top + math.log(mass) - activations.surprisal[node]


@inline
def _value(heads: Record, live: Record, activations: Record) -> float:
    peak = amount = broadcast(0.0)
    for node in range(live.node_count):
        peak = larger(peak, row(activations.cells[LAYERS], node))
        amount += rectified(row(activations.cells[LAYERS], node))
    set_row(activations.pooled, PEAK, peak)
    set_row(activations.pooled, SUM, amount * SUM_SCALE)
    summary = row(heads.pool_bias, 0)
    for pool in range(2):
        for lane in range(LANES):
            summary += broadcast(activations.pooled[pool, lane]) * row(heads.pools[pool], lane)
    return sum_lanes(set_row(activations.summary, 0, rectified(summary)) * row(heads.value, 0))


@routine
def evaluate(weights: Record, live: Record, activations: Record, turn: int) -> float:
    """The log odds of Maker's chance. Each node's surprisal is left in `activations`."""
    heads = weights.turns[turn]
    start = row(heads.start, 0) + row(weights.stones_left, min(live.stones_left, MOST_STONES_LEFT))
    for node in range(live.node_count):
        across, upright = wall_rows(live, node)
        walls = row(weights.wall_steps, across) + row(weights.wall_steps, upright)
        set_row(activations.cells[0], node, start + walls)
    for layer in range(LAYERS):
        _layer(weights.layers[layer], live, activations, layer)
    _policy(heads, live, activations)
    return _value(heads, live, activations)
