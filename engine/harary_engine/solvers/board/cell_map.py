"""A position as the search sees it: only the cells that can still matter, numbered from 0."""

from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame, BoardPosition
from harary_engine.games.board.rules import FIRST, SECOND
from harary_engine.proofs.tree_rules import live_sets, members, union
from harary_engine.solvers.board.state import MAX_SYMMETRIES, WIDTHS


class CellMap:
    def __init__(self, position: BoardPosition) -> None:
        sets = [live_sets(position, player) for player in (FIRST, SECOND)]
        self._live = union(sets[FIRST] + sets[SECOND])
        self.board_cells = list(members(self._live))
        """The board's number for each of the search's cells."""
        self.width = next(width for width in WIDTHS if width >= len(self.board_cells))
        self.is_narrow = self.width == WIDTHS[0]
        self._bits = {cell: 1 << number for number, cell in enumerate(self.board_cells)}
        self.sets = [[self.packed(mask) for mask in masks] for masks in sets]
        """For each player, the empty cells of each set that he can still complete."""
        self.symmetries = self._live_symmetries(position.game)

    def packed(self, mask: int) -> int:
        """The live cells of a mask, in the search's numbering."""
        mask &= self._live
        if (self._live & (self._live + 1)) == 0:
            return mask
        return sum(self._bits[cell] for cell in members(mask))

    def _live_symmetries(self, game: BoardGame) -> NDArray[np.int16]:
        """Those that keep the live cells, in the search's numbering. The identity comes first."""
        numbers = np.full(game.cell_count, -1, np.int16)
        numbers[self.board_cells] = range(len(self.board_cells))
        images = numbers[_symmetry_array(game)[:, self.board_cells]]
        kept: NDArray[np.int16] = images[(images >= 0).all(axis=1)]
        return kept


@lru_cache(maxsize=4)
def _symmetry_array(game: BoardGame) -> NDArray[np.int16]:
    """Any of the symmetries will do, and a large torus has too many to list in good time."""
    return np.array(list(islice(game.layout.symmetries(), MAX_SYMMETRIES)), np.int16)
