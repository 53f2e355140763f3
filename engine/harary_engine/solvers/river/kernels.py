"""Dijkstra's search forward, and the walk back that finds every cheapest path."""

from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.machine import Words, prefetch
from harary_engine.kernel.words import is_stopped
from harary_engine.solvers.river.graph import (
    NO_NODE,
    START,
    Graph,
    close_cheapest,
    home_of,
    least_open_cost,
    lower_cost,
    node_for,
    slot_of,
)
from harary_engine.solvers.river.moves import Rules, Scratch, cross, list_moves, move_number

DONE, FULL, STOPPED = range(3)
FORWARD, BACK = 1, -1
FROM, TO, MOVE_NUMBER = LINK_COLUMNS = range(3)


@kernel
def explore(rules: Rules, graph: Graph, scratch: Scratch, to_the_end: bool, stop: Words) -> int:
    """Close nodes, cheapest first: all of them, or all that cost no more than the best wanted move.

    It can be called again to go on, in a larger graph if this one was FULL.
    """
    totals = graph.totals
    while totals.open_count and (to_the_end or least_open_cost(graph) <= totals.best_cost):
        if is_stopped(stop):
            return STOPPED
        node = int(graph.heap[0])
        count = _look_around(rules, graph, scratch, node)
        if totals.node_count + count > len(graph.nodes):
            return FULL
        close_cheapest(graph)
        totals.moves_tried += count
        for index in range(count):
            move = scratch.moves[index]
            cross(rules, graph.keys[node], move, scratch.key)
            _relax(rules, graph, node, move, node_for(graph, scratch.key, move.home))
    return DONE


@routine
def _look_around(rules: Rules, graph: Graph, scratch: Scratch, node: int) -> int:
    """List a node's moves, and start fetching what they reach, so that the waits overlap."""
    count = list_moves(rules, graph.keys[node], scratch)
    for index in range(count):
        move = scratch.moves[index]
        cross(rules, graph.keys[node], move, scratch.key)
        move.home = home_of(graph, scratch.key)
        prefetch(graph.slots, move.home)
    for index in range(count):
        likely = int(graph.slots[scratch.moves[index].home])
        prefetch(graph.keys[likely], 0)
        prefetch(graph.nodes, likely)
    return count


@inline
def _relax(rules: Rules, graph: Graph, node: int, move: Record, reached: int) -> None:
    cost, totals = graph.nodes[node].cost + rules.costs[move.load], graph.totals
    if cost < graph.nodes[reached].cost:
        graph.nodes[reached].parent = node
        graph.nodes[reached].move = move_number(rules, move)
        lower_cost(graph, reached, cost)
    if move.is_wanted:
        graph.nodes[reached].is_wanted = True
        if cost < totals.best_cost:
            totals.best_cost = cost
            totals.best_node, totals.best_move = node, move_number(rules, move)


@kernel
def tight_links(
    rules: Rules, graph: Graph, scratch: Scratch, node: int, way: int, links: Words, stop: Words
) -> tuple[int, int]:
    """List moves of cheapest solutions in `links`. Returns their number, and the next node.

    BACK marks those solutions' nodes. It starts from the last closed node and takes each in turn,
    until `links` might overflow; a move back is a move forward undone. After that, FORWARD gives
    the moves on from one node.
    """
    count, room = 0, len(links) - len(scratch.moves)
    while node != NO_NODE and count <= room and not is_stopped(stop):
        here = graph.nodes[node]
        if here.is_wanted and here.cost == graph.totals.best_cost:
            here.is_on_path = True
        if here.is_on_path:
            count = _add_links(rules, graph, scratch, node, way, links, count)
        node = int(here.closed_before) if way == BACK else NO_NODE
    return count, node


@inline
def _add_links(
    rules: Rules, graph: Graph, scratch: Scratch, node: int, way: int, links: Words, count: int
) -> int:
    for index in range(_look_around(rules, graph, scratch, node)):
        move = scratch.moves[index]
        cross(rules, graph.keys[node], move, scratch.key)
        number = graph.slots[slot_of(graph, scratch.key, move.home)]
        other = graph.nodes[number]
        is_tight = other.cost == graph.nodes[node].cost + way * rules.costs[move.load]
        if is_tight and (way == BACK or other.is_on_path):
            other.is_on_path = True
            links[count, FROM], links[count, TO] = node, number
            links[count, MOVE_NUMBER] = move_number(rules, move)
            count += 1
    return count


@kernel
def trace_back(graph: Graph, moves: Words) -> int:
    """Write the best wanted move and those before it, last first. Returns their number."""
    moves[0] = graph.totals.best_move
    count, node = 1, graph.totals.best_node
    while node != START:
        moves[count] = graph.nodes[node].move
        count, node = count + 1, graph.nodes[node].parent
    return count
