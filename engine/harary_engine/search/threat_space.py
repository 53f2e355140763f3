"""VCT (victory by continuous threats), or threat-space search: wins by threatening a VCF.

The attacker tries only moves that bring a set within two turns. The defender tries every move
that could matter, counter-threats included, so a win found here is proved.
"""

from typing import NamedTuple

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.machine import Words
from harary_engine.kernel.records import widen
from harary_engine.search.board import (
    current_ply,
    finishing_set,
    is_out_of_budget,
    lift,
    mover,
    need_of,
    nodes_spent,
    place,
    position_key,
)
from harary_engine.search.direct_threats import NO_WIN, null_move_threat, vcf
from harary_engine.search.moves import (
    CELL_MASK,
    keep_zone_moves,
    list_blocks,
    next_move,
    pack_move,
    rank_by_tally,
    tally_set,
    top_move,
)
from harary_engine.search.state import MAX_PLY, NO_CELL, NO_SET, WIN
from harary_engine.search.table import AT_LEAST, AT_MOST, DEEPEST, EXACT, Entry, probe, store

# Keeps each attacker's entries apart from the other's and from alpha-beta's.
ATTACKER_KEY = 0x1F83D9ABFB41BD6B
UNKNOWN = -1


class _MoveList(NamedTuple):
    length: int
    depth_below: int
    unlisted_plies: int
    """Of the win that holds without these moves: the attacker's VCF, now or after any other."""


@routine
def _list_attacks(state: Record) -> int:
    """List the cells of the mover's sets that need two or three stones."""
    if state.turn_stones > 1:
        return 0
    player, count = mover(state), widen(0)
    for set_id in range(state.set_count):
        need = need_of(state, player, set_id)
        if need <= 3:
            # A lone direct threat seldom leads anywhere, so it counts for no more than the rest.
            count = tally_set(state, set_id, widen(2 if need == 3 else 3), count)
    rank_by_tally(state, count)
    return count


@routine
def _list_defences(state: Record) -> int:
    """List the zone, with the cells that spoil most of the attacker's sets first."""
    player, moves, count = mover(state), state.moves[current_ply(state)], 0
    for cell in range(state.cell_count):
        if state.zone[cell] == state.zone_stamp and state.empty[cell]:
            priority = widen(1)
            for i in range(state.cell_start[cell], state.cell_start[cell + 1]):
                priority += 2 * state.weight[state.need[1 - player, state.cell_sets[i]]]
                priority += state.weight[state.need[player, state.cell_sets[i]]]
            moves[count] = pack_move(cell, priority)
            count += 1
    return count


@inline
def _table_cutoff(state: Record, entry: Entry, depth: int) -> int:
    """The plies of a stored win, NO_WIN if a search this deep has failed, or else UNKNOWN."""
    if entry.score != NO_WIN:
        state.best_move[current_ply(state)] = entry.cell
        return entry.score
    if entry.bound != EXACT or entry.depth < depth:
        return UNKNOWN
    if entry.depth < DEEPEST:
        state.depth_cuts += 1
    return NO_WIN


@inline
def _attacker_moves(state: Record, depth: int) -> _MoveList:
    """None if a VCF wins. A forced block takes no depth."""
    plies = vcf(state)
    if plies != NO_WIN:
        state.won_by_vcf = True
        return _MoveList(0, depth, plies)
    blocks = list_blocks(state)
    if blocks:
        return _MoveList(blocks, depth, NO_WIN)
    if depth > 0:
        return _MoveList(_list_attacks(state), depth - 1, NO_WIN)
    state.depth_cuts += 1
    return _MoveList(0, depth, NO_WIN)


@inline
def _defender_moves(state: Record, depth: int) -> _MoveList:
    """None if the attack has failed: the defender wins first, or may pass unharmed."""
    if finishing_set(state) != NO_SET:
        return _MoveList(0, depth, NO_WIN)
    blocks = list_blocks(state)
    if blocks:
        return _MoveList(blocks, depth, NO_WIN)
    plies = null_move_threat(state)
    if plies != NO_WIN:
        return _MoveList(_list_defences(state), depth, plies)
    return _MoveList(0, depth, NO_WIN)


@routine
def _prove(state: Record, table: Words, flag: Words, attacker: int, depth: int) -> int:
    """The plies within which the attacker wins, or NO_WIN.

    The attacker has `depth` free moves before the final VCF.
    """
    state.threat_nodes += 1
    state.won_by_vcf = False
    ply, is_attacking = current_ply(state), mover(state) == attacker
    if is_out_of_budget(state, flag) or ply >= MAX_PLY - 2:
        return NO_WIN

    # Step 1. Transposition table, for the attacker only: most attacks threaten nothing, and the
    # defender's node sees that faster than a miss in the table.
    key = position_key(state) ^ (ATTACKER_KEY * (attacker + 1))
    plies = _table_cutoff(state, probe(table, key), depth) if is_attacking else UNKNOWN
    if plies != UNKNOWN:
        return plies

    # Step 2. VCF and move generation.
    cuts_before = state.depth_cuts
    moves = _attacker_moves(state, depth) if is_attacking else _defender_moves(state, depth)
    longest, result = NO_WIN, moves.unlisted_plies
    move = top_move(state, moves.length)
    while move:
        cell = move & CELL_MASK
        place(state, cell)
        plies = _prove(state, table, flag, attacker, moves.depth_below)
        lift(state, cell)

        # Step 3. Relevance zone: the VCF that beat this defence beats all those outside its zone.
        if state.won_by_vcf and not is_attacking:
            keep_zone_moves(state, moves.length)
        state.won_by_vcf = False

        # Step 4. The attacker needs one move that wins, and the defender one that does not lose.
        if plies > longest:
            longest, state.best_move[ply], result = plies, cell, max(result, plies + 1)
        if is_attacking and plies != NO_WIN:
            break
        if plies == NO_WIN and (state.aborted or not is_attacking):
            return NO_WIN
        move = next_move(state, moves.length, move)

    # Step 5. Store the result. A failure that met no depth limit holds at every depth.
    if is_attacking and moves.length and not state.aborted:
        is_final = result != NO_WIN or state.depth_cuts == cuts_before
        cell = NO_CELL if result == NO_WIN else state.best_move[ply]
        store(table, key, Entry(cell, EXACT, DEEPEST if is_final else depth, result), state.age)
    return result


@routine
def vct(state: Record, table: Words, flag: Words, attacker: int, nodes: int) -> tuple[int, int]:
    """The plies within which `attacker` wins from here or NO_WIN, and the best move if so.

    It deepens iteratively, and tells alpha-beta of a win through the table.
    """
    state.aborted, state.grace_nodes = False, 0
    state.node_limit = min(state.most_nodes, nodes_spent(state) + nodes)
    for depth in range(MAX_PLY // 2):
        state.depth_cuts = 0
        plies = _prove(state, table, flag, attacker, depth)
        if plies != NO_WIN:
            cell, is_attacking = state.best_move[current_ply(state)], mover(state) == attacker
            bound, score = (AT_LEAST, WIN - plies) if is_attacking else (AT_MOST, plies - WIN)
            store(table, position_key(state), Entry(cell, bound, DEEPEST, score), state.age)
            return plies, cell
        if state.aborted or state.depth_cuts == 0:
            break
    return NO_WIN, NO_CELL
