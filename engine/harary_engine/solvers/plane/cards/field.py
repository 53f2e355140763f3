"""A position in the window. Maker builds; a blocked cell is Breaker's, or out of bounds."""

import numpy as np

from harary_engine.games.board.limits import MAX_SET_SIZE
from harary_engine.kernel.bits import Bits, empty_like, only
from harary_engine.kernel.jit import Record, inline, routine
from harary_engine.kernel.records import widen
from harary_engine.kernel.words import scramble
from harary_engine.solvers.plane.cards.window import CELL_SET, CELLS, MAX_SYMMETRIES, ORIGIN, POINTS

MAKER, BREAKER = 0, 1

# Marks add up: a winning set's marks, each shifted by its place, reach BLOCKED only if it is dead.
EMPTY, OWNED, BLOCKED = 0, 1, 1 << MAX_SET_SIZE

FIELD = np.dtype(
    [
        ("stones", CELL_SET),  # Maker's
        ("blocked", CELL_SET),
        ("turn", np.int64),
        ("spare_stones", np.int64),  # Maker's further moves before Breaker's first, if above 0
        ("keys", np.int64, MAX_SYMMETRIES),  # of the position under each symmetry
        ("marks", np.int32, POINTS),  # BLOCKED everywhere outside the window
    ],
    align=True,
)
POSITION = np.dtype(
    [("stones", CELL_SET), ("blocked", CELL_SET), ("turn", np.int32), ("spare_stones", np.int32)]
)


@inline
def _stone_key(window: Record, symmetry: int, cell: int, player: int) -> int:
    return scramble(2 * (ORIGIN + window.point[symmetry, cell]) + player)


@routine
def toggle(field: Record, window: Record, cell: int, player: int) -> None:
    """Put `player`'s stone on an empty cell, or take it off again."""
    field.marks[ORIGIN + window.point[0, cell]] ^= OWNED if player == MAKER else BLOCKED
    for symmetry in range(window.symmetry_count):
        field.keys[symmetry] ^= _stone_key(window, symmetry, cell, player)
    if player == MAKER:
        field.stones = _toggled(field.stones, cell)
    else:
        field.blocked = _toggled(field.blocked, cell)


@inline
def _toggled(cells: Bits, cell: int) -> Bits:
    return cells - only(cell) if cell in cells else cells | only(cell)


@inline
def turned_cell(window: Record, symmetry: int, cell: int) -> int:
    """NO_CELL where a hexagonal window's corner turns out of it."""
    return widen(window.cell_at[ORIGIN + window.point[symmetry, cell]])


@inline
def is_empty(field: Record, window: Record, cell: int) -> bool:
    return cell >= 0 and field.marks[ORIGIN + window.point[0, cell]] == EMPTY


@routine
def set_up(field: Record, window: Record, position: Record, symmetry: int) -> None:
    for cell in range(CELLS):
        field.marks[ORIGIN + window.point[0, cell]] = EMPTY
    # Play keeps this balance, so it tells apart like stones with different players to move.
    lead = len(position.stones) + position.spare_stones - len(position.blocked) - position.turn
    for view in range(MAX_SYMMETRIES):
        field.keys[view] = scramble(lead - POINTS)
    field.stones = field.blocked = empty_like(field.stones)
    field.turn, field.spare_stones = position.turn, position.spare_stones
    for cell in position.stones | position.blocked:
        image = turned_cell(window, symmetry, cell)
        if image >= 0:
            toggle(field, window, image, widen(BREAKER if cell in position.blocked else MAKER))


@inline
def play(field: Record, window: Record, cell: int) -> None:
    toggle(field, window, cell, field.turn)
    field.spare_stones -= field.turn == MAKER
    field.turn = BREAKER if field.turn == MAKER and field.spare_stones < 0 else MAKER


@inline
def take_back(field: Record, window: Record, cell: int, player: int) -> None:
    toggle(field, window, cell, player)
    field.spare_stones += player == MAKER
    field.turn = player


@routine
def key_after(field: Record, window: Record, cell: int) -> int:
    """The key that the position after a move shares with its turned and flipped copies."""
    least = field.keys[0] ^ _stone_key(window, 0, cell, field.turn)
    for symmetry in range(1, window.symmetry_count):
        least = min(least, field.keys[symmetry] ^ _stone_key(window, symmetry, cell, field.turn))
    return widen(least)


@inline
def key_view(field: Record, window: Record) -> int:
    """The symmetry whose key the position shares with its copies."""
    view = 0
    for symmetry in range(1, window.symmetry_count):
        if field.keys[symmetry] < field.keys[view]:
            view = symmetry
    return view
