"""The proof search: best first by estimated cost, and walked depth first.

Once Maker has moved, the cards that fit leave Breaker only the cells in all their zones. Each such
reply that is beaten gives a card that avoids it, and so narrows the rest. When none is left, those
cards make a new one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from harary_engine.kernel.bits import NO_CELL, with_bits
from harary_engine.kernel.jit import Record, inline, kernel, routine
from harary_engine.kernel.machine import atomic_load
from harary_engine.kernel.records import widen
from harary_engine.kernel.words import is_stopped
from harary_engine.solvers.plane.cards.combining import FORCING_COST, QUIET_COST, add_card
from harary_engine.solvers.plane.cards.field import (
    BREAKER,
    MAKER,
    key_view,
    play,
    set_up,
    take_back,
)
from harary_engine.solvers.plane.cards.lessons import note_match, note_result
from harary_engine.solvers.plane.cards.library import CARDS, NO_CARD, Library
from harary_engine.solvers.plane.cards.matching import add_matches, is_answered
from harary_engine.solvers.plane.cards.moves import list_moves, orient_moves, weigh_moves
from harary_engine.solvers.plane.cards.state import HOPELESS, Shared, find_node

ROOT = 0
LEAST_BUDGET = 50


@routine
def _match(worker: Record, shared: Shared, ply: int, last_move: int) -> None:
    """A card without the last stone would have fitted before it, so only the root tries those."""
    field, matches = worker.field, worker.matches
    matches.count, matches.most_height = 0, worker.most_stones - len(field.stones)
    for stone in field.stones:
        if ply == ROOT or stone == last_move:
            add_matches(matches, field, shared.window, shared.library, stone)


@routine
def _narrow_replies(worker: Record, shared: Shared, ply: int, last_move: int) -> None:
    """Look for Breaker's open replies, and leave a proof if there is none."""
    frame, matches, library = worker.frames[ply], worker.matches, shared.library
    published = atomic_load(library.counts, CARDS)
    if frame.cards_seen == published:
        return
    frame.cards_seen = published
    _match(worker, shared, ply, last_move)
    frame.replies, frame.is_narrowed = matches.replies, matches.count > 0
    for i in range(matches.count):
        if library.cards[matches.found[i].link.card].height <= 1:
            frame.step = FORCING_COST
    if worker.is_practice and matches.count and frame.node.work == 0:
        note_match(worker, shared)
    if is_answered(matches):
        owned, work = worker.field.stones, frame.node.work + 1
        worker.proof = add_card(matches, shared.window, library, owned, last_move, work)
        worker.is_library_full = worker.proof == NO_CARD


@inline
def _enter(worker: Record, shared: Shared, ply: int) -> Record:
    frame, field = worker.frames[ply], worker.field
    key = field.keys[key_view(field, shared.window)]
    frame.is_narrowed, frame.cards_seen, frame.best_move = False, NO_CARD, NO_CELL
    frame.step = 0.0 if field.turn == MAKER else QUIET_COST
    # Every reply at the root must be beaten, and the cards of the easy ones help with the hard.
    frame.takes_easiest = ply == ROOT and field.turn == BREAKER and not worker.is_practice
    frame.node = shared.table[find_node(shared.table, key)]
    if frame.node.key == key:
        orient_moves(worker, shared, frame)
    else:
        frame.node.key, frame.node.work, frame.node.move_count = key, 0.0, 0
        worker.nodes += 1
    return frame


@inline
def _leave(worker: Record, shared: Shared, frame: Record, spent: int) -> None:
    node = frame.node
    node.is_proved = worker.proof != NO_CARD
    if node.is_proved:
        node.cost = shared.library.cards[worker.proof].cost
    table, place = shared.table, find_node(shared.table, node.key)
    if table[place].key == node.key:
        # Other threads may have worked on it meanwhile.
        node.work = max(node.work, table[place].work + spent)
    table[place] = node


@inline
def _is_over(worker: Record, shared: Shared, node_limit: int) -> bool:
    return worker.nodes >= node_limit or worker.is_library_full or is_stopped(shared.flag)


@routine
def _weigh(worker: Record, shared: Shared, frame: Record, bound: float) -> bool:
    """Weigh the moves, listing more if none is left. Returns whether there is one to search."""
    if len(worker.field.stones) < worker.most_stones:
        if weigh_moves(worker, shared, frame, bound):
            return True
        list_moves(worker, shared, frame)
        frame.node.work += 1
        if weigh_moves(worker, shared, frame, bound):
            return True
    frame.node.cost = HOPELESS
    return False


@routine
def _search(
    worker: Record, shared: Shared, ply: int, last_move: int, bound: float, node_limit: int
) -> None:
    """Search until the node is proved, its cost passes `bound`, or the nodes reach the limit.

    The cost is left in the table. If the node is proved, `worker.proof` is a card that needs only
    the stones that Maker had when it was last his move.
    """
    field, window = worker.field, shared.window
    turn, nodes_before, cards = field.turn, worker.nodes, shared.library.cards
    frame = _enter(worker, shared, ply)
    shared.busy[frame.node.key & len(shared.busy) - 1] = frame.node.key
    while worker.proof == NO_CARD:
        if turn == BREAKER:
            _narrow_replies(worker, shared, ply, last_move)
        if worker.proof != NO_CARD or not _weigh(worker, shared, frame, bound):
            break
        if frame.node.cost > min(bound, HOPELESS - 1) or _is_over(worker, shared, node_limit):
            break
        move, nodes = frame.next_move, worker.nodes
        # A move's budget doubles its work, so that its rivals are weighed again now and then.
        limit = min(node_limit, nodes + widen(max(frame.next_work, LEAST_BUDGET)))
        play(field, window, move)
        _search(worker, shared, ply + 1, move, frame.next_bound, limit)
        take_back(field, window, move, turn)
        frame.node.work += worker.nodes - nodes
        if worker.proof != NO_CARD and turn == MAKER:
            frame.best_move = cards[worker.proof].pivot
        elif worker.proof != NO_CARD:
            frame.best_move = move if frame.best_move == NO_CELL else frame.best_move
            # A card that does without Maker's last stone proves the nodes above as it stands.
            if last_move in cards[worker.proof].stones:
                worker.proof = NO_CARD
    shared.busy[frame.node.key & len(shared.busy) - 1] = 0
    if ply != ROOT and worker.nodes == nodes_before:
        # A visit that finds nothing new still counts, or it could be repeated for ever.
        worker.nodes += 1
    _leave(worker, shared, frame, worker.nodes - nodes_before)
    if worker.is_practice:
        note_result(worker, frame, worker.nodes - nodes_before)


@kernel
def search(
    workers: NDArray[Any], shared: Shared, positions: NDArray[Any], last_move: int, nodes: int
) -> None:
    """Search `positions[0]`, and leave what is known of it in the first frame.

    `last_move` is Maker's, if Breaker is to move. With no nodes, the frame gets only what the
    library and the network say.
    """
    worker, (window, weights, library, table, busy, flag) = with_bits(workers)[0], shared
    cards, links, branches, entries, counts = library
    library = Library(with_bits(cards), with_bits(links), branches, entries, counts)
    shared = Shared(window, weights, library, with_bits(table), busy, flag)
    set_up(worker.field, shared.window, with_bits(positions)[0], widen(0))
    worker.proof, worker.is_library_full = NO_CARD, False
    root = widen(ROOT)
    if worker.field.turn == MAKER:
        _match(worker, shared, root, last_move)
        if worker.matches.count:
            worker.proof = worker.matches.found[0].link.card
    _search(worker, shared, root, last_move, np.float64(HOPELESS).item(), worker.nodes + nodes)
