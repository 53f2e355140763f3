"""Placing and lifting stones, and what the needs of the sets say about a position."""

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.machine import Words
from harary_engine.kernel.records import widen
from harary_engine.kernel.words import is_stopped
from harary_engine.search.state import BLOCKED, NO_CELL, NO_SET, ONE_TURN, TWO_TURNS


@inline
def mover(state: Record) -> int:
    return widen(state.owner[state.step])


@inline
def current_ply(state: Record) -> int:
    ply: int = state.step - state.root_step
    return ply


@inline
def has_one_stone_a_turn(state: Record) -> bool:
    """From here on: the first turn may be longer than the rest."""
    return bool(state.turn_stones == 1 and state.stones_left[state.step] == 1)


@inline
def need_of(state: Record, player: int, set_id: int) -> int:
    return widen(state.need[player, set_id])


@inline
def position_key(state: Record) -> int:
    key: int = state.key ^ state.step_keys[state.step]
    return key


@inline
def key_after(state: Record, cell: int) -> int:
    key: int = state.key ^ state.stone_keys[mover(state), cell] ^ state.step_keys[state.step + 1]
    return key


@inline
def nodes_spent(state: Record) -> int:
    spent: int = state.nodes + state.threat_nodes
    return spent


@inline
def is_out_of_budget(state: Record, flag: Words) -> bool:
    spent = nodes_spent(state)
    if (spent >= state.node_limit or is_stopped(flag)) and spent >= state.grace_nodes:
        state.aborted = True
    return bool(state.aborted)


@inline
def watch(state: Record, player: int, which: int, set_id: int) -> None:
    count = state.watched_count[state.step, player, which]
    state.watched[player, which, count] = set_id
    state.watched_count[state.step, player, which] = count + 1


@inline
def pass_step(state: Record) -> None:
    """Go to the next step with no stone placed. `state.step -= 1` undoes it."""
    step = state.step
    for player in range(2):
        for which in range(2):
            state.watched_count[step + 1, player, which] = state.watched_count[step, player, which]
    state.step = step + 1


@routine
def place(state: Record, cell: int) -> None:
    player = mover(state)
    pass_step(state)
    state.empty[cell] = 0
    state.key ^= state.stone_keys[player, cell]
    own, other, turn_stones = state.need[player], state.need[1 - player], state.turn_stones
    for i in range(state.cell_start[cell], state.cell_start[cell + 1]):
        set_id = state.cell_sets[i]
        need = own[set_id] - 1
        own[set_id] = need
        other[set_id] += BLOCKED
        if need <= 2 * turn_stones:
            if need == turn_stones:
                watch(state, player, ONE_TURN, set_id)
            elif need == 2 * turn_stones:
                watch(state, player, TWO_TURNS, set_id)


@routine
def lift(state: Record, cell: int) -> None:
    """Undo `place`."""
    state.step -= 1
    player = mover(state)
    state.empty[cell] = -1
    state.key ^= state.stone_keys[player, cell]
    own, other = state.need[player], state.need[1 - player]
    for i in range(state.cell_start[cell], state.cell_start[cell + 1]):
        set_id = state.cell_sets[i]
        own[set_id] += 1
        other[set_id] -= BLOCKED


@inline
def nearest_threat(state: Record, player: int, most_need: int) -> int:
    """The player's threat with the least need, if that is at most `most_need`; else NO_SET."""
    nearest = NO_SET
    for i in range(state.watched_count[state.step, player, ONE_TURN]):
        set_id = widen(state.watched[player, ONE_TURN, i])
        if state.need[player, set_id] <= most_need:
            nearest, most_need = set_id, need_of(state, player, set_id) - 1
    return nearest


@routine
def finishing_set(state: Record) -> int:
    """The set that the mover can complete soonest within this turn, or NO_SET."""
    player, stones_left = mover(state), widen(state.stones_left[state.step])
    if stones_left <= state.turn_stones:
        return nearest_threat(state, player, stones_left)
    # A long first turn reaches further than the watch lists do.
    nearest = NO_SET
    for set_id in range(state.set_count):
        if state.need[player, set_id] <= stones_left:
            nearest, stones_left = set_id, need_of(state, player, set_id) - 1
    return nearest


@inline
def first_empty_cell(state: Record, set_id: int) -> int:
    for i in range(state.set_start[set_id], state.set_start[set_id + 1]):
        if state.empty[state.set_cells[i]]:
            return widen(state.set_cells[i])
    return NO_CELL
