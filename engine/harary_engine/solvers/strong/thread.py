"""The record that a thread keeps beside the playing search's state, and moving in both."""

from typing import Any

import numpy as np

from harary_engine.games.board.limits import MAX_CELLS, MAX_SETS
from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.records import widen
from harary_engine.search.board import current_ply, mover
from harary_engine.search.evaluation import make_move, make_pass, unmake_move
from harary_engine.search.state import MAX_PLY, NO_CELL
from harary_engine.solvers.strong.knowledge import (
    LONGEST_RECIPE,
)
from harary_engine.solvers.strong.library import Library
from harary_engine.solvers.strong.masks import add_cell, remove_cell
from harary_engine.solvers.strong.tuning import TUNING

PASS = -2
MOST_WORDS = -(-MAX_CELLS // 64)
MOST_SYMMETRIES = 12
# Symmetry is used only this near the root, as later positions seldom mirror each other.
SYMMETRY_PLIES = 6
# Past this many cards that fit a position, only those are kept that answer a further reply.
MOST_SPARE_CASES = 256
MOST_CASES = MOST_SPARE_CASES + MAX_CELLS

_POSITION: list[Any] = [
    ("attacker", np.int64),
    ("attacker_key", np.int64),
    ("words", np.int64),
    ("board", np.int64, MOST_WORDS),
    ("stones", np.int64, (2, MOST_WORDS)),  # by player
    # Hashes under each symmetry: of the attacker's free stones, and of all stones.
    ("free_keys", np.int64, (MAX_PLY, MOST_SYMMETRIES)),
    ("stone_keys", np.int64, (SYMMETRY_PLIES + 1, MOST_SYMMETRIES)),
]
_SEARCH: list[Any] = [
    ("nodes", np.int64),
    ("is_full", np.bool_),
    ("has_company", np.bool_),
    ("unanswered", np.int64, (MAX_PLY, MOST_WORDS)),  # the replies that no card answers yet
    ("has_case", np.uint8, MAX_PLY),
    ("winning_moves", np.int64, (MAX_PLY, MOST_WORDS)),  # those of the cards seen at that ply
    ("tuning", TUNING),
    # The line last searched, which ends with NO_CELL, and the position after each of its moves.
    ("line", np.int64, MAX_PLY),
    ("line_keys", np.int64, MAX_PLY),
    ("line_work", np.int64, MAX_PLY),
    ("line_filing_keys", np.int64, MAX_PLY),  # of the position before the move
]
_SCRATCH: list[Any] = [
    ("need", np.uint8, MAX_SETS),  # the defender's, narrowed to compare with a card's
    ("overlap", np.uint8, MAX_SETS),  # a set's cells in a zone
    ("recipe", np.int32, LONGEST_RECIPE),
    ("case_cards", np.int64, MOST_CASES),
    ("case_order", np.int64, MOST_CASES),
    ("dangers", np.int64, (MOST_CASES + 1, MOST_WORDS)),
    ("open_before", np.int64, (MOST_CASES + 1, MOST_WORDS)),
    ("open", np.int64, MOST_WORDS),
    ("named", np.int64, MOST_WORDS),
]
THREAD = np.dtype(_SCRATCH + _POSITION + _SEARCH, align=True)


@inline
def filing_key(state: Record, thread: Record, ply: int, symmetry: int) -> int:
    """Where the cards are filed that answer the defender's next stone."""
    waiting = widen(state.stones_left[state.step]) - 1
    key: int = thread.free_keys[ply, symmetry] ^ state.step_keys[waiting]
    return key


@routine
def advance(state: Record, thread: Record, library: Library, cell: int, is_free: bool) -> None:
    """Play a stone or PASS. `is_free` is for a stone of the attacker's that blocks no threat."""
    ply, player = current_ply(state), mover(state)
    thread.line[ply], thread.line[ply + 1] = cell, NO_CELL
    is_early = ply < SYMMETRY_PLIES
    for symmetry in range(len(library.cell_images) if is_early else 1):
        key = 0 if cell == PASS else state.stone_keys[player, library.cell_images[symmetry, cell]]
        thread.free_keys[ply + 1, symmetry] = thread.free_keys[ply, symmetry] ^ (key * is_free)
        if is_early:
            thread.stone_keys[ply + 1, symmetry] = thread.stone_keys[ply, symmetry] ^ key
    if cell == PASS:
        make_pass(state)
    else:
        add_cell(thread.stones[player], cell)
        make_move(state, cell)


@routine
def retreat(state: Record, thread: Record, cell: int) -> None:
    if cell == PASS:
        state.step -= 1
    else:
        unmake_move(state, cell)
        remove_cell(thread.stones[mover(state)], cell)
