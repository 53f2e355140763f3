"""The states that a search has met: a hash table to find them, and a heap of those still open."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.machine import Words
from harary_engine.kernel.words import scramble
from harary_engine.solvers.river.moves import words_named

NO_NODE = 0
"""Node 0 is never used, so that zeroed memory is an empty table."""
START = 1
UNREACHED = 1 << 62

NODE = np.dtype(
    [
        ("cost", np.int64),
        ("parent", np.int32),
        ("move", np.int32),
        ("heap_index", np.int32),
        ("closed_before", np.int32),
        ("is_wanted", np.bool_),
        ("is_on_path", np.bool_),
    ],
    align=True,
)
# The cheapest wanted move so far is `best_move` from `best_node`, and ends at `best_cost`.
TOTALS = words_named(
    "node_count", "open_count", "last_closed", "moves_tried", "best_cost", "best_node", "best_move"
)


class Graph(NamedTuple):
    totals: Record
    nodes: Record
    keys: Words
    slots: NDArray[np.int32]
    """Node numbers by the hash of their key. Its size is a power of two."""
    heap: NDArray[np.int32]


@inline
def _is_same(left: Words, right: Words) -> bool:
    difference = 0
    for word in range(len(left)):
        difference |= left[word] ^ right[word]
    return difference == 0


@inline
def home_of(graph: Graph, key: Words) -> int:
    mixed = 0
    for word in range(len(key)):
        mixed = scramble(mixed ^ key[word])
    return mixed & (len(graph.slots) - 1)


@inline
def slot_of(graph: Graph, key: Words, home: int) -> int:
    """The slot that holds the node of `key`, or else the empty one where it belongs."""
    slot, mask = home, len(graph.slots) - 1
    while graph.slots[slot] != NO_NODE and not _is_same(graph.keys[graph.slots[slot]], key):
        slot = (slot + 1) & mask
    return slot


@inline
def node_for(graph: Graph, key: Words, home: int) -> int:
    """The node of `key`. A new one is unreached, at the end of the heap."""
    slot, totals = slot_of(graph, key, home), graph.totals
    if graph.slots[slot] == NO_NODE:
        node = graph.slots[slot] = totals.node_count
        for word in range(len(key)):
            graph.keys[node, word] = key[word]
        graph.nodes[node].cost = UNREACHED
        _place(graph, node, totals.open_count)
        totals.node_count += 1
        totals.open_count += 1
    return int(graph.slots[slot])


@inline
def _place(graph: Graph, node: int, index: int) -> None:
    graph.heap[index] = node
    graph.nodes[node].heap_index = index


@inline
def _cost_at(graph: Graph, index: int) -> int:
    cost: int = graph.nodes[graph.heap[index]].cost
    return cost


@inline
def least_open_cost(graph: Graph) -> int:
    return _cost_at(graph, 0)


@routine
def lower_cost(graph: Graph, node: int, cost: int) -> None:
    graph.nodes[node].cost = cost
    index = int(graph.nodes[node].heap_index)
    while index and _cost_at(graph, (index - 1) // 2) > cost:
        _place(graph, int(graph.heap[(index - 1) // 2]), index)
        index = (index - 1) // 2
    _place(graph, node, index)


@routine
def close_cheapest(graph: Graph) -> None:
    """Take the top of the heap off it, and chain it to the nodes closed earlier."""
    totals = graph.totals
    graph.nodes[graph.heap[0]].closed_before = totals.last_closed
    totals.last_closed = graph.heap[0]
    totals.open_count -= 1
    sinking, index = int(graph.heap[totals.open_count]), 0
    while 2 * index + 1 < totals.open_count:
        child = 2 * index + 1
        if child + 1 < totals.open_count and _cost_at(graph, child + 1) < _cost_at(graph, child):
            child += 1
        if _cost_at(graph, child) >= graph.nodes[sinking].cost:
            break
        _place(graph, int(graph.heap[child]), index)
        index = child
    _place(graph, sinking, index)


@kernel
def index_nodes(graph: Graph, first: int, end: int) -> None:
    """Enter nodes in the hash table, whose keys were copied in."""
    for node in range(first, end):
        key = graph.keys[node]
        graph.slots[slot_of(graph, key, home_of(graph, key))] = node
