"""VCF (victory by continuous fours): wins where the defender spends every stone on blocking.

A *direct threat* is to any game what a four is to gomoku. The defender has next to no choice, so
the search is cheap enough for every node; it misses any win that needs a quieter move.

With one stone a turn such a win is a single line, and comes with a *relevance zone*: one more
defending stone outside the zone would not stop it. The zone holds the cells played, the final set,
and the cells where a stone would turn one of the forced blocks into a counter-threat.
"""

from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.records import widen
from harary_engine.search.board import (
    current_ply,
    finishing_set,
    first_empty_cell,
    has_one_stone_a_turn,
    lift,
    mover,
    need_of,
    pass_step,
    place,
)
from harary_engine.search.moves import (
    BEFORE_ALL,
    CELL_MASK,
    list_blocks,
    next_move,
    rank_by_tally,
    tally_set,
)
from harary_engine.search.state import MAX_PLY, NO_CELL, NO_SET, TWO_TURNS

NO_WIN = 0


@inline
def _add_set_to_zone(state: Record, set_id: int) -> None:
    for i in range(state.set_start[set_id], state.set_start[set_id + 1]):
        state.zone[state.set_cells[i]] = state.zone_stamp


@inline
def _add_counter_threats_to_zone(state: Record, defender: int) -> None:
    for i in range(state.watched_count[state.step, defender, TWO_TURNS]):
        set_id = widen(state.watched[defender, TWO_TURNS, i])
        if state.need[defender, set_id] <= 2:
            _add_set_to_zone(state, set_id)


@inline
def _list_threat_makers(state: Record, oldest: int) -> int:
    """List the cells of the sets that this turn can make a threat, double threats first."""
    player, count = mover(state), widen(0)
    reach = state.turn_stones + state.stones_left[state.step]
    for i in range(oldest, widen(state.watched_count[state.step, player, TWO_TURNS])):
        set_id = widen(state.watched[player, TWO_TURNS, i])
        if state.need[player, set_id] <= reach:
            count = tally_set(state, set_id, widen(1), count)
    rank_by_tally(state, count)
    return count


@inline
def _holds(state: Record, set_id: int, cell: int) -> bool:
    found = False
    for i in range(state.set_start[set_id], state.set_start[set_id + 1]):
        found |= state.set_cells[i] == cell
    return found


@inline
def _only_block(state: Record, cell: int) -> int:
    """Of the threat that the mover makes on `cell`, or NO_CELL if that is a double threat."""
    needs, block = state.need[mover(state)], NO_CELL
    for i in range(state.cell_start[cell], state.cell_start[cell + 1]):
        set_id = state.cell_sets[i]
        if needs[set_id] == 2:
            for j in range(state.set_start[set_id], state.set_start[set_id + 1]):
                other = widen(state.set_cells[j])
                if state.empty[other] and other != cell and other != block:
                    if block != NO_CELL:
                        return NO_CELL
                    block = other
    return block


@inline
def _is_dead_end(state: Record, cell: int) -> bool:
    """Whether the block spoils every set that this threat prepares. Most threats are like that,
    and reading it off costs less than playing both stones."""
    needs, block = state.need[mover(state)], _only_block(state, cell)
    if block == NO_CELL:
        return False
    for i in range(state.cell_start[cell], state.cell_start[cell + 1]):
        set_id = widen(state.cell_sets[i])
        if needs[set_id] == 3 and not _holds(state, set_id, block):
            return False
    return True


@routine
def _follow_threats(state: Record, attacker: int, oldest: int) -> int:
    """The plies within which the attacker wins, or NO_WIN.

    Threats are made from entry `oldest` of the watch list on.
    """
    state.threat_nodes += 1
    state.vcf_nodes_left -= 1
    ply, is_attacking = current_ply(state), mover(state) == attacker

    # Step 1. A mover who can complete a set ends the line, and so does the budget.
    finishing = finishing_set(state)
    if finishing != NO_SET:
        if not is_attacking:
            return NO_WIN
        _add_set_to_zone(state, finishing)
        state.best_move[ply] = first_empty_cell(state, finishing)
        return need_of(state, attacker, finishing)
    if state.vcf_nodes_left < 0 or ply >= MAX_PLY - 1:
        return NO_WIN

    # Step 2. Either player must block a threat. Otherwise only the attacker has moves.
    count, must_build = list_blocks(state), False
    if count == 0 and is_attacking:
        count = _list_threat_makers(state, oldest)
        # Dependency-based search: later threats must use a set that the attack helped to build.
        # Independent threats are then not tried in every order, but a few wins are missed.
        must_build = has_one_stone_a_turn(state)
        if oldest == 0 and state.turn_stones == 1:
            oldest = widen(state.watched_count[state.step, attacker, TWO_TURNS])

    # Step 3. The attacker needs one move that wins, and the defender one that does not lose.
    # Past the budget, the attacker still looks briefly for a move that wins at once.
    longest, move = NO_WIN, widen(BEFORE_ALL)
    for _ in range(count):
        move = next_move(state, count, move)
        cell = move & CELL_MASK
        if must_build and _is_dead_end(state, cell):
            continue
        place(state, cell)
        plies = _follow_threats(state, attacker, oldest)
        lift(state, cell)
        if plies != NO_WIN:
            state.zone[cell] = state.zone_stamp
            if plies + 1 > longest:
                longest, state.best_move[ply] = plies + 1, cell
            if is_attacking:
                return longest
        elif not is_attacking or state.vcf_nodes_left < -state.brief_nodes:
            return NO_WIN

    # Step 4. Every block has lost, which holds only while none makes a counter-threat.
    if longest != NO_WIN:
        _add_counter_threats_to_zone(state, 1 - attacker)
    return longest


@routine
def vcf(state: Record) -> int:
    """The plies within which the mover wins, or NO_WIN. A win sets the zone and the best move."""
    state.zone_stamp += 1
    state.vcf_nodes_left = state.vcf_nodes
    return _follow_threats(state, mover(state), widen(0))


@routine
def null_move_threat(state: Record) -> int:
    """The plies within which the mover loses after any move outside the zone, or NO_WIN.

    It passes and runs the opponent's VCF. The mover must not be able to finish. Zones hold for one
    extra stone only, so longer turns give NO_WIN.
    """
    if not has_one_stone_a_turn(state):
        return NO_WIN
    pass_step(state)
    plies = vcf(state)
    state.step -= 1
    return NO_WIN if plies == NO_WIN else plies + 1
