"""The inner loops of `guided_search`: one side's best-first search, and its meeting the other."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.hanoi.pegs import MAX_PEGS
from harary_engine.kernel.jit import Record, inline, kernel
from harary_engine.kernel.machine import Words, lowest_bit, shift_right
from harary_engine.kernel.records import widen
from harary_engine.kernel.words import is_stopped, scramble
from harary_engine.solvers.hanoi.sweep import Distances

MOST_DISKS = 31
MOST_MOVES = MAX_PEGS * (MAX_PEGS - 1) // 2
NO_NODE = 0
ROOT = 1

NODE = np.dtype(
    [("code", np.int64), ("moves", np.int32), ("parent", np.int32), ("next_in_line", np.int32)]
)
STATE = np.dtype(
    [
        ("pegs", np.int64),
        ("disks", np.int64),
        ("targets", np.int64, MAX_PEGS),
        # For each disk: its group, and the worth of its digit in a code and in its group's table.
        ("group", np.int64, MOST_DISKS),
        ("code_weight", np.int64, MOST_DISKS),
        ("table_weight", np.int64, MOST_DISKS),
        ("group_count", np.int64),
        ("table_start", np.int64, MOST_DISKS),
        # priority = 2 * moves + ahead_weight * (estimate ahead) - behind_weight * (estimate behind)
        ("ahead_weight", np.int64),
        ("behind_weight", np.int64),
        ("too_long", np.int64),
        ("least_priority", np.int64),
        ("node_count", np.int64),
        # The node being expanded.
        ("places", np.int64, MOST_DISKS),
        ("entry", np.int64, MOST_DISKS),
    ]
)


class Side(NamedTuple):
    state: Record
    nodes: NDArray[np.void]
    slots: NDArray[np.int32]
    """A hash table of each position's best node."""
    lines: NDArray[np.int32]
    """For each priority, the last node to join its line."""
    ahead: Distances
    """For each group of disks taken alone, the distances to the far end of the search."""
    behind: Distances


@inline
def _slot_for(side: Side, code: int) -> int:
    slot = (shift_right(scramble(code), 32) * len(side.slots)) >> 32
    while side.slots[slot] != NO_NODE and side.nodes[side.slots[slot]].code != code:
        slot = slot + 1 if slot + 1 < len(side.slots) else 0
    return slot


@inline
def _add(side: Side, code: int, moves: int, parent: int, priority: int) -> None:
    slot = _slot_for(side, code)
    if side.slots[slot] == NO_NODE or moves < side.nodes[side.slots[slot]].moves:
        state = side.state
        node = side.nodes[state.node_count]
        node.code, node.moves, node.parent = code, moves, parent
        node.next_in_line = side.lines[priority]
        side.slots[slot] = side.lines[priority] = state.node_count
        state.node_count += 1
        state.least_priority = min(state.least_priority, priority)


@inline
def _unpack(state: Record, code: int) -> None:
    for group in range(state.group_count):
        state.entry[group] = state.table_start[group]
    for disk in range(state.disks):
        code, peg = divmod(code, state.pegs)
        state.places[disk] = peg
        state.entry[state.group[disk]] += peg * state.table_weight[disk]


@inline
def _expand(side: Side, number: int) -> None:
    state, code, moves = side.state, side.nodes[number].code, side.nodes[number].moves + 1
    _unpack(state, code)
    ahead = behind = 0
    for group in range(state.group_count):
        ahead += side.ahead[state.entry[group]]
        behind += side.behind[state.entry[group]]
    open_pegs = (1 << state.pegs) - 1
    for disk in range(state.disks):
        source, entry = state.places[disk], state.entry[state.group[disk]]
        targets = state.targets[source] & open_pegs if (open_pegs >> source) & 1 else 0
        open_pegs &= ~(1 << source)
        while targets:
            step = lowest_bit(targets) - source
            targets &= targets - 1
            moved = entry + step * state.table_weight[disk]
            still_ahead = ahead - side.ahead[entry] + side.ahead[moved]
            if moves + still_ahead < state.too_long:
                now_behind = behind - side.behind[entry] + side.behind[moved]
                guess = state.ahead_weight * still_ahead - state.behind_weight * now_behind
                _add(side, code + step * state.code_weight[disk], moves, number, 2 * moves + guess)


@kernel
def advance(side: Side, node_limit: int, stop: Words) -> None:
    """Expand nodes in order of priority until there are `node_limit`, or up to MOST_MOVES more.

    `least_priority` is left at that of the next node, or at the end of `lines` if there is none.
    """
    state = side.state
    side.slots[_slot_for(side, side.nodes[ROOT].code)] = ROOT
    while state.least_priority < len(side.lines):
        number = side.lines[state.least_priority]
        if number == NO_NODE:
            state.least_priority += 1
        elif state.node_count >= node_limit or is_stopped(stop):
            return
        else:
            side.lines[state.least_priority] = side.nodes[number].next_in_line
            if side.slots[_slot_for(side, side.nodes[number].code)] == number:
                _expand(side, number)


class Meeting(NamedTuple):
    """A position that both sides have reached, and the length of the solution through it."""

    length: int
    node: int
    other_node: int


@kernel
def best_meeting(side: Side, other: Side, first: int, stop: Words) -> Meeting:
    """The shortest among the nodes from `first` on."""
    best = Meeting(side.state.too_long, widen(NO_NODE), widen(NO_NODE))
    for number in range(first, side.state.node_count):
        if is_stopped(stop):
            break
        twin = widen(other.slots[_slot_for(other, side.nodes[number].code)])
        if twin != NO_NODE and side.nodes[number].moves + other.nodes[twin].moves < best.length:
            best = Meeting(side.nodes[number].moves + other.nodes[twin].moves, number, twin)
    return best
