"""Threat-space search: wins by threats to win with direct threats.

The attacker tries only moves that bring a set within two turns. The defender tries every move
that could matter, counter-threats included, so a win found here is proved.

Guided by the network, the attacker instead tries any likely move, at more depth the less likely it
is. That finds long wins sooner, quiet moves included, but each node costs more.
"""

from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.machine import Words
from harary_engine.search.board import (
    current_ply,
    finishing_set,
    is_out_of_budget,
    lift,
    mover,
    need_of,
    nodes_searched,
    place,
    position_key,
)
from harary_engine.search.direct_threats import NO_WIN, threatened_win, win_by_direct_threats
from harary_engine.search.evaluation import make_move, unmake_move
from harary_engine.search.moves import (
    BEFORE_ALL,
    CELL_MASK,
    entry_priority,
    keep_zone_moves,
    list_blocks,
    list_by_priority,
    move_entry,
    next_entry,
    rank_by_tally,
    tally_set,
)
from harary_engine.search.state import MAX_PLY, NO_CELL, NO_SET, PRIORITY_ONE, WIN
from harary_engine.search.table import (
    AT_LEAST,
    AT_MOST,
    DEEPEST,
    EXACT,
    NO_ENTRY,
    entry_cell,
    entry_depth,
    entry_score,
    make_entry,
    probe,
    store,
)

# Keeps each attacker's entries apart from the other's and from alpha-beta's.
ATTACKER_KEY = 0x1F83D9ABFB41BD6B
UNKNOWN = -1
# The depth that a guided attack pays for a move that threatens nothing.
QUIET_DEPTH = 3


@routine
def _list_attacks(state: Record) -> int:
    """List the cells of the mover's sets that need two or three stones; if guided, all."""
    if state.turn_stones > 1:
        return 0
    if state.guides_threats:
        return list_by_priority(state, False)
    player, count = mover(state), 0
    for set_id in range(state.set_count):
        need = need_of(state, player, set_id)
        if need <= 3:
            # A lone direct threat seldom leads anywhere, so it counts for no more than the rest.
            count = tally_set(state, set_id, 2 if need == 3 else 3, count)
    rank_by_tally(state, count)
    return count


@routine
def _list_defences(state: Record) -> int:
    """List the zone, with the cells that spoil most of the attacker's sets first."""
    if state.guides_threats:
        return list_by_priority(state, True)
    player, entries, count = mover(state), state.moves[current_ply(state)], 0
    for cell in range(state.cell_count):
        if state.zone[cell] == state.zone_stamp and state.empty[cell]:
            priority = 1
            for i in range(state.cell_start[cell], state.cell_start[cell + 1]):
                priority += 2 * state.weight[state.need[1 - player, state.cell_sets[i]]]
                priority += state.weight[state.need[player, state.cell_sets[i]]]
            entries[count] = move_entry(cell, priority)
            count += 1
    return count


@inline
def _recall(state: Record, table: Words, key: int, depth: int) -> int:
    """The plies of a stored win, NO_WIN if a search this deep has failed, or else UNKNOWN."""
    entry = probe(table, key)
    if entry_score(entry) != NO_WIN:
        state.best_move[current_ply(state)] = entry_cell(entry)
        return entry_score(entry)
    if entry == NO_ENTRY or entry_depth(entry) < depth:
        return UNKNOWN
    if entry_depth(entry) < DEEPEST:
        state.depth_cuts += 1
    return NO_WIN


@inline
def _remember(state: Record, table: Words, key: int, depth: int, plies: int) -> None:
    cell = NO_CELL if plies == NO_WIN else state.best_move[current_ply(state)]
    store(table, key, make_entry(cell, EXACT, depth, plies), state.age)


@inline
def _expand(state: Record, is_attacking: bool, depth: int) -> tuple[int, int, int]:
    """List a node's moves. Returns their count, the depth below, and the plies of the win that
    holds without them: the attacker's at once, or after any defence that is not listed."""
    if is_attacking:
        plies = win_by_direct_threats(state)
        if plies != NO_WIN:
            state.zone_is_whole = True
            return 0, depth, plies
    elif finishing_set(state) != NO_SET:
        return 0, depth, NO_WIN
    blocks = list_blocks(state)
    if blocks:
        return blocks, depth, NO_WIN
    if not is_attacking:
        plies = threatened_win(state)
        if plies == NO_WIN and state.guides_threats:
            if depth >= QUIET_DEPTH:
                return list_by_priority(state, False), depth - QUIET_DEPTH, NO_WIN
            state.depth_cuts += 1
        return (0 if plies == NO_WIN else _list_defences(state)), depth, plies
    if depth == 0:
        state.depth_cuts += 1
        return 0, depth, NO_WIN
    return _list_attacks(state), depth - 1, NO_WIN


@inline
def _play(state: Record, cell: int) -> None:
    if state.guides_threats:
        make_move(state, cell)
    else:
        place(state, cell)


@inline
def _take_back(state: Record, cell: int) -> None:
    if state.guides_threats:
        unmake_move(state, cell)
    else:
        lift(state, cell)


@routine
def _prove(state: Record, table: Words, flag: Words, attacker: int, depth: int) -> int:
    """The plies within which the attacker wins, or NO_WIN.

    The attacker has `depth` free moves before the final run of direct threats.
    """
    state.threat_nodes += 1
    state.zone_is_whole = False
    ply, is_attacking = current_ply(state), mover(state) == attacker
    if is_out_of_budget(state, flag) or ply >= MAX_PLY - 2:
        return NO_WIN
    key = position_key(state) ^ ATTACKER_KEY * (attacker + 1)
    # Most attacks threaten nothing, and the defender's node sees that faster than a table miss.
    recalled = _recall(state, table, key, depth) if is_attacking else UNKNOWN
    if recalled != UNKNOWN:
        return recalled

    cuts_before = state.depth_cuts
    count, depth_below, result = _expand(state, is_attacking, depth)
    longest, entry = NO_WIN, next_entry(state, count, BEFORE_ALL)
    favourite, is_chosen_freely = entry, is_attacking and depth_below < depth
    while entry:
        cell, depth_left = entry & CELL_MASK, depth_below
        if state.guides_threats and is_chosen_freely:
            depth_left -= (entry_priority(favourite) - entry_priority(entry)) // PRIORITY_ONE
        if depth_left < 0:
            state.depth_cuts += 1
            break
        _play(state, cell)
        plies = _prove(state, table, flag, attacker, depth_left)
        _take_back(state, cell)
        if state.zone_is_whole and not is_attacking:
            # The same run of threats beats every other defence outside its zone.
            keep_zone_moves(state, count)
        state.zone_is_whole = False
        if plies > longest:
            longest, state.best_move[ply] = plies, cell
            result = max(result, plies + 1)
        if is_attacking == (plies != NO_WIN):
            result = result if is_attacking else NO_WIN
            break
        entry = next_entry(state, count, entry)

    if is_attacking and count and not state.aborted:
        is_final = result != NO_WIN or state.depth_cuts == cuts_before
        _remember(state, table, key, DEEPEST if is_final else depth, result)
    return result


@kernel
def prove_win(
    state: Record, table: Words, flag: Words, node_limit: int, attacker: int
) -> tuple[int, int, int]:
    """The plies within which `attacker` wins from here or NO_WIN, the best move if so, and the
    nodes since the search began. Alpha-beta is told of a win through the table."""
    state.node_limit, state.aborted = node_limit, False
    for depth in range(MAX_PLY // 2):
        state.depth_cuts = 0
        plies = _prove(state, table, flag, attacker, depth)
        if plies != NO_WIN:
            cell = state.best_move[current_ply(state)]
            if mover(state) == attacker:
                entry = make_entry(cell, AT_LEAST, DEEPEST, WIN - plies)
            else:
                entry = make_entry(cell, AT_MOST, DEEPEST, plies - WIN)
            store(table, position_key(state), entry, state.age)
            return plies, cell, nodes_searched(state)
        if state.aborted or state.depth_cuts == 0:
            break
    return NO_WIN, NO_CELL, nodes_searched(state)
