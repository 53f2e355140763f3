"""Listing a node's moves, and choosing the one to search next."""

import math

from harary_engine.kernel.bits import NO_CELL
from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.records import widen
from harary_engine.solvers.plane.cards.field import (
    BREAKER,
    MAKER,
    is_empty,
    key_after,
    key_view,
    turned_cell,
)
from harary_engine.solvers.plane.cards.live_sets import NO_NODE, list_live_sets
from harary_engine.solvers.plane.cards.network import evaluate
from harary_engine.solvers.plane.cards.state import (
    HOPELESS,
    MAX_MOVES,
    SURPRISE_STEPS,
    Shared,
    find_node,
)

MOST_SURPRISE = 255
# By player: what a nat of surprise takes from an untried move, and how far a move's turn is
# brought forward while it has had little work.
DOUBT = (0.02, 0.1)
CURIOSITY = (0.03, 0.1)
# How far Maker's move may fall behind the next best before he leaves it.
PATIENCE = 0.02
# Outside practice each of Maker's stones costs this much, which keeps the search from following
# the network's hopes down one long line.
HASTE = 0.12
# Under a limit on the stones, a guess above this cost for each stone left is made dearer still.
COST_A_STONE_LEFT = 0.1
OVERRUN = 3.0
BUSY_PENALTY = 0.4
# Without this, a move could be within its bound here and past it one ply down, for ever.
ROUNDING = 1e-4


@inline
def _is_open(frame: Record, cell: int) -> bool:
    return not frame.is_narrowed or cell in frame.replies


@inline
def _insert_move(node: Record, cell: int, surprise: float) -> None:
    """Keep the least surprising moves, in order."""
    steps, place = min(surprise * SURPRISE_STEPS, MOST_SURPRISE), widen(node.move_count)
    while place and node.surprises[place - 1] > steps:
        if place < MAX_MOVES:
            node.moves[place] = node.moves[place - 1]
            node.surprises[place] = node.surprises[place - 1]
        place -= 1
    if place < MAX_MOVES:
        node.moves[place], node.surprises[place] = cell, steps
        node.move_count = min(node.move_count + 1, MAX_MOVES)


@inline
def _guess(worker: Record, cost: float) -> float:
    if not worker.is_practice:
        stones = len(worker.field.stones)
        overrun = max(cost - COST_A_STONE_LEFT * (worker.most_stones - stones), 0.0)
        cost += HASTE * stones + OVERRUN * overrun
    return min(cost, HOPELESS)


@routine
def list_moves(worker: Record, shared: Shared, frame: Record) -> None:
    """Ask the network for the node's cost and moves, unless Breaker has only one reply."""
    node, live = frame.node, worker.live
    node.move_count, node.guess = 0, 0.0
    if frame.is_narrowed and len(frame.replies) == 1:
        for cell in frame.replies:
            _insert_move(node, cell, 0.0)
    else:
        list_live_sets(live, worker.field, shared.window)
        odds = evaluate(shared.weights, live, worker.seen, worker.field.turn)
        node.guess = _guess(worker, math.log1p(math.exp(-odds)))
        for number in range(live.node_count):
            if _is_open(frame, live.cell[number]):
                _insert_move(node, live.cell[number], worker.seen.surprise[number])
        if frame.is_narrowed:
            for cell in frame.replies:
                if live.node_of[cell] == NO_NODE:
                    _insert_move(node, cell, HOPELESS)
    node.symmetry = key_view(worker.field, shared.window)
    orient_moves(worker, shared, frame)


@routine
def orient_moves(worker: Record, shared: Shared, frame: Record) -> None:
    """Turn the moves of a node from the table to fit this copy of its position.

    Another thread may have been writing the node, so no move is trusted to be legal.
    """
    node, field, window = frame.node, worker.field, shared.window
    view = key_view(field, window)
    symmetry, node.symmetry = window.between[node.symmetry, view], view
    for i in range(node.move_count):
        cell = turned_cell(window, symmetry, node.moves[i]) if node.moves[i] >= 0 else NO_CELL
        node.moves[i] = cell if is_empty(field, window, cell) else NO_CELL
        if node.moves[i] != NO_CELL:
            frame.child_keys[i] = key_after(field, window, cell)


@routine
def weigh_moves(worker: Record, shared: Shared, frame: Record, bound: float) -> bool:
    """Set the node's cost from its moves, and pick the next. Returns whether any move is open.

    Maker takes the least cost and Breaker the greatest, so `sign * cost` is what the mover wants
    low. An untried move is thought worse than the node's guess by its surprise.
    """
    node, turn = frame.node, worker.field.turn
    sign = 1.0 if turn == MAKER else -1.0
    doubt, curiosity = DOUBT[turn] * (1 + 2 * node.guess), CURIOSITY[turn] * math.sqrt(node.work)
    best = best_tried = first = second = math.inf
    least_surprise, next_cost = -1.0, 0.0
    frame.best_move = frame.next_move = NO_CELL
    for i in range(node.move_count):
        cell, key = node.moves[i], frame.child_keys[i]
        if cell == NO_CELL or not _is_open(frame, cell):
            continue
        least_surprise = node.surprises[i] if least_surprise < 0 else least_surprise
        surprise = (node.surprises[i] - least_surprise) / SURPRISE_STEPS
        child, work = shared.table[find_node(shared.table, key)], 0.0
        if child.key == key:
            cost, work = child.cost + frame.step, child.work
            if sign * cost < best_tried:
                best_tried, frame.best_move = sign * cost, cell
            cost = 0.0 if turn == MAKER and child.is_proved else cost
        else:
            cost = max(node.guess + sign * doubt * surprise, 0.0)
        best = min(best, sign * cost)
        rank = sign * cost - curiosity * math.exp(-surprise) / (1 + work)
        rank = cost if frame.takes_easiest else rank
        if turn == BREAKER and shared.busy[key & len(shared.busy) - 1] == key:
            rank += BUSY_PENALTY
        first, second = min(first, rank), min(second, max(first, rank))
        if rank == first:
            frame.next_move, frame.next_work, next_cost = cell, work, cost
    if frame.next_move == NO_CELL:
        return False
    node.cost = min(sign * best, HOPELESS)
    if turn == MAKER:
        bound = min(max(bound, next_cost), next_cost + second - first + PATIENCE)
    frame.next_bound = bound - frame.step + ROUNDING
    return True
