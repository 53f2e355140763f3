"""A best-first search for a card that fits the position, run depth-first with budgets.

The attacker needs one move, and the defender's replies must all be answered. Only cards prove
anything: the table and the evaluation merely decide where to look.
"""

from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.machine import Words, atomic_store
from harary_engine.kernel.records import widen
from harary_engine.kernel.words import is_stopped
from harary_engine.search.board import (
    current_ply,
    finishing_set,
    mover,
    nearest_threat,
    position_key,
)
from harary_engine.search.direct_threats import NO_WIN, vcf
from harary_engine.search.moves import list_blocks, pack_move
from harary_engine.search.state import MAX_PLY, NO_CELL, NO_SET
from harary_engine.solvers.strong.cards import derive
from harary_engine.solvers.strong.cases import (
    answer_from_library,
    begin_replies,
    combine_cases,
    is_answered,
)
from harary_engine.solvers.strong.knowledge import (
    IMAGE,
    MOVE,
    SHAPE,
)
from harary_engine.solvers.strong.library import NO_CARD, Library, file_card, slot_of
from harary_engine.solvers.strong.selection import (
    Choice,
    choose_attack,
    choose_defence,
    list_attacks,
    static_cost,
)
from harary_engine.solvers.strong.table import (
    LEAST_COST,
    LOST,
    PROVED,
    Estimate,
    probe,
    record_work,
)
from harary_engine.solvers.strong.thread import (
    SYMMETRY_PLIES,
    advance,
    filing_key,
    retreat,
)

BUSY_SLOTS = 1 << 12
LEAF = -1


@kernel
def mark_busy(busy: Words, key: int) -> None:
    """Other threads put off a busy position while they have others to search (ABDADA)."""
    atomic_store(busy, slot_of(key, BUSY_SLOTS), key)


@routine
def _finishing_card(state: Record, thread: Record, library: Library, set_id: int) -> int:
    card = derive(state, thread, library, widen(SHAPE), set_id, widen(NO_CARD))
    for i in range(state.set_start[set_id], state.set_start[set_id + 1]):
        cell = widen(state.set_cells[i])
        if state.empty[cell]:
            card = derive(state, thread, library, widen(MOVE), cell, card)
    return card


@routine
def _after(state: Record, thread: Record, library: Library, pivot: int, card: int) -> int:
    """The attacker's card, led by the stone before it in the same turn if there is one."""
    return card if pivot == NO_CELL else derive(state, thread, library, widen(MOVE), pivot, card)


@routine
def _attacker_moves(state: Record, thread: Record, library: Library, known: Estimate) -> int:
    """List the moves to try and return their number, or LEAF for a new and quiet position."""
    ply = current_ply(state)
    if (known.work == 0 or known.cost == PROVED) and vcf(state) != NO_WIN:
        state.moves[ply, 0] = pack_move(state.best_move[ply], widen(1))
        return 1
    blocks = list_blocks(state)
    if blocks:
        return blocks
    return list_attacks(state, thread, library) if known.work else LEAF


@routine
def _file_case(state: Record, thread: Record, library: Library, card: int, work: int) -> None:
    """File the card that answers a reply, and near the root its mirror images too."""
    ply = current_ply(state)
    for symmetry in range(len(library.cell_images) if ply < SYMMETRY_PLIES else 1):
        image = derive(state, thread, library, widen(IMAGE), symmetry, card) if symmetry else card
        key = filing_key(state, thread, ply, symmetry)
        if image == NO_CARD or not file_card(library, key, image, float(work)):
            thread.is_full = True


@inline
def _moves_freely(state: Record, thread: Record) -> bool:
    """Whether the attacker is to move, and has no threat to block."""
    is_attacking: bool = mover(state) == thread.attacker
    return is_attacking and nearest_threat(state, 1 - mover(state), state.turn_stones) == NO_SET


@inline
def _must_leave(thread: Record, flag: Words) -> bool:
    return bool(thread.is_full) or is_stopped(flag)


@routine
def _enter(
    state: Record, thread: Record, library: Library, busy: Words, choice: Choice, is_free: bool
) -> None:
    ply = current_ply(state)
    thread.line_filing_keys[ply] = filing_key(state, thread, ply, widen(0))
    advance(state, thread, library, choice.cell, is_free)
    key = position_key(state) ^ thread.attacker_key
    thread.line_keys[ply], thread.line_work[ply] = key, choice.work
    if thread.has_company:
        mark_busy(busy, key)


@routine
def _leave(state: Record, thread: Record, busy: Words, cell: int) -> None:
    retreat(state, thread, cell)
    if thread.has_company:
        atomic_store(busy, slot_of(thread.line_keys[current_ply(state)], BUSY_SLOTS), 0)


@routine
def _visit(
    state: Record,
    thread: Record,
    library: Library,
    table: Words,
    busy: Words,
    flag: Words,
    pivot: int,
    budget: int,
) -> int:
    """Search for about `budget` nodes; returns a card or NO_CARD, and updates the table.

    `pivot` is the attacker's stone if he has just placed one. The card then begins with it.
    """
    first_node, ply = thread.nodes, current_ply(state)
    thread.nodes += 1
    key, is_attacking = position_key(state) ^ thread.attacker_key, mover(state) == thread.attacker
    known = probe(table, key)

    # Step 1. A mover who can complete a set ends the line, and so does its length.
    finishing = finishing_set(state)
    if finishing != NO_SET and is_attacking:
        return _after(
            state, thread, library, pivot, _finishing_card(state, thread, library, finishing)
        )
    if finishing != NO_SET or ply >= MAX_PLY - 2:
        record_work(table, key, LOST, widen(1))
        return NO_CARD

    # Step 2. A new position is judged by VCF and the evaluation, unless its move is forced.
    begin_replies(state, thread)
    count = _attacker_moves(state, thread, library, known) if is_attacking else widen(0)
    static = static_cost(state, thread) if is_attacking else 0.0
    if count == LEAF:
        record_work(table, key, static, widen(1))
        return NO_CARD
    is_free = _moves_freely(state, thread)

    card, cost, has_searched, last_seen = widen(NO_CARD), LOST, False, widen(0)
    while card == NO_CARD:
        # Step 3. Relevance zones: each card in the library may answer many replies.
        work = known.work + thread.nodes - first_node
        if is_attacking:
            choice = choose_attack(state, thread, table, busy, count, work, static)
        else:
            last_seen = answer_from_library(state, thread, library, last_seen)
            if is_answered(thread, ply):
                card, cost = combine_cases(state, thread, library, pivot), LEAST_COST
                break
            if work == 1 and vcf(state) != NO_WIN:
                break
            choice = choose_defence(state, thread, library, table, busy, work)
        cost, nodes_left = choice.cost, first_node + budget - thread.nodes
        is_spent = has_searched and nodes_left <= 0 and not choice.is_due
        if cost >= LOST or is_spent or _must_leave(thread, flag):
            break

        # Step 4. The 1 + epsilon trick: a child may go on until its work has grown by a share.
        allowed = max(1, min(nodes_left, int(thread.tuning.growth * choice.work)))
        stone = choice.cell if is_attacking else widen(NO_CELL)
        child_start, has_searched = thread.nodes - choice.work, True
        _enter(state, thread, library, busy, choice, is_free)
        found = _visit(state, thread, library, table, busy, flag, stone, allowed)
        _leave(state, thread, busy, choice.cell)

        # Step 5. The child's card wins for the attacker, or answers some replies.
        if is_attacking:
            card = _after(state, thread, library, pivot, found)
        elif found != NO_CARD:
            _file_case(state, thread, library, found, thread.nodes - child_start)

    # Step 6. A visit that was cut short may have no true estimate yet, so the old one stands.
    cost = known.cost if _must_leave(thread, flag) else cost
    if card != NO_CARD or known.work or not _must_leave(thread, flag):
        record_work(table, key, cost if card == NO_CARD else PROVED, thread.nodes - first_node)
    return card


@kernel
def search(
    state: Record,
    thread: Record,
    library: Library,
    table: Words,
    busy: Words,
    flag: Words,
    line: Words,
    budget: int,
) -> tuple[int, float]:
    """Returns a card that fits the position after `line` or NO_CARD, and that position's cost.

    The line is empty, or ends with the defender's turn.
    """
    for cell in line:
        begin_replies(state, thread)
        if mover(state) != thread.attacker:
            answer_from_library(state, thread, library, widen(0))
        advance(state, thread, library, cell, _moves_freely(state, thread))
    card = _visit(state, thread, library, table, busy, flag, widen(NO_CELL), budget)
    goal = probe(table, position_key(state) ^ thread.attacker_key)
    for ply in range(len(line) - 1, -1, -1):
        retreat(state, thread, line[ply])
        if card != NO_CARD and ply == len(line) - 1:
            _file_case(state, thread, library, card, goal.work)
    # What is filed is kept when room is made.
    if card != NO_CARD and len(line) == 0:
        file_card(library, position_key(state), card, float(thread.nodes))
    return card, goal.cost if goal.work else LEAST_COST
