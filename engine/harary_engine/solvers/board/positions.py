"""Making one node's position from another's, and settling it where that takes no search."""

from typing import NamedTuple

from harary_engine.games.board.limits import MAX_SET_SIZE
from harary_engine.kernel.bits import NO_CELL, Bits, empty_like, lowest, nothing, only
from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.solvers.board.state import (
    ATTACKER,
    DEFENDER,
    UNLIMITED,
    UNSETTLED,
    ZONE_LEVELS,
    sets_of,
)
from harary_engine.solvers.board.zones import guard_zone, set_zone

_FULL_POTENTIAL = 1 << MAX_SET_SIZE


@routine
def play(search: Record, node: Record, child: Record, move: int) -> None:
    """Make `child` the position after `move`, which is a pass if it is NO_CELL."""
    child.mover, child.left = node.mover, node.left - 1
    if child.left == 0:
        child.mover, child.left = 1 - node.mover, search.stones_a_turn
    child.budget = node.budget - (node.mover == ATTACKER and node.budget < UNLIMITED)
    if move == NO_CELL:
        child.budget = node.pass_budget
    search.stones[node.mover], search.stones[1 - node.mover] = only(move), nothing()
    place_stones(search, node, child)


@routine
def place_stones(search: Record, node: Record, child: Record) -> None:
    """Give `child` the node's sets after `search.stones`, less those beyond its budget."""
    top = max(node.end[ATTACKER], node.end[DEFENDER])
    for side in range(2):
        own, blocked = search.stones[side], search.stones[1 - side]
        child.begin[side] = top
        for cells in sets_of(search, node, side):
            search.sets[top] = cells - own
            top += not cells & blocked
        child.end[side] = top
        _drop_distant_sets(search, child, side)
        top = child.end[side]


@inline
def _stones_to_come(search: Record, node: Record, side: int) -> int:
    """How many stones `side` places until the attacker's budget is spent."""
    budget: int = node.budget
    if side == ATTACKER or budget == UNLIMITED:
        return budget
    per_turn: int = search.stones_a_turn
    if node.mover == ATTACKER:
        return max(budget - int(node.left) + per_turn - 1, 0) // per_turn * per_turn
    return int(node.left) + max(budget - 1, 0) // per_turn * per_turn


@inline
def _drop_distant_sets(search: Record, node: Record, side: int) -> None:
    reach = _stones_to_come(search, node, side)
    one_short = two_short = dropped = empty_like(node.live)
    if reach < search.largest_set:
        top = node.begin[side]
        for cells in sets_of(search, node, side):
            short = len(cells) - reach
            search.sets[top] = cells
            top += short <= 0
            one_short |= cells if short == 1 else nothing()
            two_short |= cells if short == 2 else nothing()
            dropped |= cells if short > 0 else nothing()
        node.end[side] = top
    node.dropped[side, 0] = one_short
    node.dropped[side, 1] = one_short | two_short
    node.dropped[side, 2] = dropped


@inline
def weaken(node: Record, child: Record) -> None:
    """Make `child` the same position with a defender who only blocks."""
    child.mover, child.left, child.budget = node.mover, node.left, node.budget
    child.begin[ATTACKER], child.end[ATTACKER] = node.begin[ATTACKER], node.end[ATTACKER]
    child.begin[DEFENDER] = child.end[DEFENDER] = node.end[DEFENDER]
    for level in range(ZONE_LEVELS):
        child.dropped[ATTACKER, level] = child.dropped[DEFENDER, level] = nothing()


@inline
def tighten_budget(search: Record, node: Record, child: Record) -> None:
    """Make `child` the same position with one stone less for the attacker."""
    child.mover, child.left, child.budget = node.mover, node.left, node.budget - 1
    search.stones[ATTACKER] = search.stones[DEFENDER] = nothing()
    place_stones(search, node, child)


@inline
def restore_dropped_sets(node: Record) -> None:
    """Make the answer true of the position with its distant sets, which the table never sees."""
    for level in range(ZONE_LEVELS):
        node.zone[level] |= node.dropped[1 - node.prover, level]
    if node.prover == DEFENDER and node.dropped[ATTACKER, ZONE_LEVELS - 1]:
        node.length = node.budget


@routine
def settle(node: Record, prover: int, stones: int, zone: Bits) -> None:
    """Record an answer. `stones` is the length, if it is the attacker's win."""
    node.prover = prover
    node.length = stones if prover == ATTACKER else UNLIMITED
    set_zone(node, zone)


class _Survey(NamedTuple):
    """Of one side's sets: all their cells, the size of the smallest, and their potential."""

    cells: Bits
    least: int
    potential: int


@routine
def _survey(search: Record, node: Record, side: int) -> _Survey:
    live, least, potential = empty_like(node.live), UNLIMITED, 0
    for cells in sets_of(search, node, side):
        live |= cells
        least = min(least, len(cells))
        potential += _FULL_POTENTIAL >> len(cells)
    return _Survey(live, least, potential)


@routine
def _nearest_cells(search: Record, node: Record, side: int, size: int) -> Bits:
    """The first set of `side` that has `size` cells, or all such sets together if that is 1."""
    found = empty_like(node.live)
    for cells in sets_of(search, node, side):
        if size > 1 and len(cells) == size:
            return cells
        found |= cells if len(cells) == 1 else nothing()
    return found


@routine
def settle_at_sight(search: Record, node: Record) -> None:
    """Settle the node if it takes no search. Either way, note its live cells and any threat."""
    mover, waiter = node.mover, 1 - node.mover
    own, other = _survey(search, node, mover), _survey(search, node, waiter)
    node.prover, node.move = UNSETTLED, NO_CELL
    node.live, node.threat = own.cells | other.cells, nothing()

    attack = own if mover == ATTACKER else other
    if own.least <= node.left:
        finish = _nearest_cells(search, node, mover, own.least)
        node.move = lowest(finish)
        settle(node, mover, own.least, finish if own.least > 1 else finish & only(node.move))
        guard_zone(search, node, waiter, 0)
    elif attack.potential == 0 or _erdos_selfridge_holds(search, node, attack.potential):
        settle(node, DEFENDER, 0, attack.cells)
    elif other.least <= search.stones_a_turn:
        threats = _nearest_cells(search, node, waiter, other.least)
        node.threat = threats if other.least > 1 else only(lowest(threats))
        if other.least == 1 and len(threats) > node.left:
            settle(node, waiter, 1, threats)
            node.move = lowest(threats)
            guard_zone(search, node, mover, node.left)


@inline
def _erdos_selfridge_holds(search: Record, node: Record, potential: int) -> bool:
    """Whether the sum of 2 ** -(empty cells) over the attacker's sets is below one half."""
    alternating = search.stones_a_turn == 1 and node.left == 1
    return bool(alternating and 2 * potential < _FULL_POTENTIAL)
