"""A position as the search sees it: only the cells that can still matter, numbered from 0."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame, BoardPosition
from harary_engine.games.board.rules import FIRST, SECOND
from harary_engine.proofs.tree_rules import live_sets, members, union
from harary_engine.solvers.board.state import MAX_SYMMETRIES, WIDTHS
from harary_engine.stop import Stop

# With no more, setting up takes only a few milliseconds.
SETS_DESPITE_A_STOP = 1000


class CellMap:
    def __init__(self, position: BoardPosition, stop: Stop) -> None:
        is_brief = position.outcome or len(position.game.winning_sets) <= SETS_DESPITE_A_STOP
        stop = Stop() if is_brief else stop
        stop.check()
        self._live = union(live_sets(position, FIRST) + live_sets(position, SECOND))
        self.board_cells = list(members(self._live))
        """The board's number for each of the search's cells."""
        self.width = next(width for width in WIDTHS if width >= len(self.board_cells))
        self.is_narrow = self.width == WIDTHS[0]
        self._bits = [0] * position.game.cell_count
        for number, cell in enumerate(self.board_cells):
            self._bits[cell] = 1 << number
        self.sets = [
            self._packed_sets(position, player) for player in stop.checking((FIRST, SECOND))
        ]
        """For each player, the empty cells of each set that he can still complete."""
        stop.check()
        self.symmetries = self._live_symmetries(position.game)

    def packed(self, mask: int) -> int:
        """The live cells of a mask, in the search's numbering."""
        mask &= self._live
        if (self._live & (self._live + 1)) == 0:
            return mask
        return sum(self._bits[cell] for cell in members(mask))

    def _packed_sets(self, position: BoardPosition, player: int) -> list[int]:
        game, blocked, bit_of = position.game, position.stones[1 - player], self._bits.__getitem__
        sets = zip(game.winning_sets, game.winning_masks, strict=True)
        return [
            sum(map(bit_of, cells))
            for cells, mask in (sets if game.rules.builds(player) else ())
            if not mask & blocked
        ]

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
    symmetries, width, height = game.symmetries, game.layout.width, game.layout.height
    turns = symmetries.turns[: -(-MAX_SYMMETRIES // len(symmetries.shifts))]
    y, x = np.divmod(np.array(turns, np.int16)[:, None], width)
    dx, dy = np.array(symmetries.shifts, np.int16).T[:, :, None]
    images: NDArray[np.int16] = (y + dy) % height * width + (x + dx) % width
    return images.reshape(-1, game.cell_count)[:MAX_SYMMETRIES]
