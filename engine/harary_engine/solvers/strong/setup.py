"""Setting up a thread's records for a position."""

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import BoardGame, BoardPosition
from harary_engine.kernel.records import aligned_records
from harary_engine.proofs.tree_rules import members
from harary_engine.search.network.files import shipped_weights
from harary_engine.search.parameters import SearchParameters
from harary_engine.search.searcher import Searcher, centrality
from harary_engine.search.state import BLOCKED
from harary_engine.solvers.strong.library import Library
from harary_engine.solvers.strong.thread import MOST_SYMMETRIES, MOST_WORDS, THREAD
from harary_engine.solvers.strong.tuning import (
    WITH_LINE_NETWORK,
    WITH_POTENTIALS,
    WITH_SET_NETWORK,
)

PARAMETERS = SearchParameters(vcf_nodes=32)
# Keeps the two attackers' estimates apart.
ATTACKER_KEY = 0x1F83D9ABFB41BD6B


class Worker:
    def __init__(self, root: BoardPosition) -> None:
        searcher = Searcher(np.zeros(0, np.int64), shipped_weights)
        searcher.begin(root, PARAMETERS, None, np.random.default_rng(0))
        self.state = searcher.state
        self.thread = aligned_records(THREAD).view(np.recarray)[0]
        self._stones = [list(members(stones)) for stones in root.stones]
        self.state.jitter[: root.game.cell_count] = centrality(root.game)
        self.thread.board[:] = _words((1 << root.game.cell_count) - 1)
        self.thread.stones[:] = [_words(stones) for stones in root.stones]
        self.thread.need[:] = BLOCKED
        with_network = WITH_LINE_NETWORK if self.state.sees_lines else WITH_SET_NETWORK
        self.thread["tuning"] = with_network if self.state.uses_network else WITH_POTENTIALS

    def pose(self, attacker: int, library: Library) -> None:
        thread, images = self.thread, library.cell_images
        thread.attacker, thread.attacker_key = attacker, ATTACKER_KEY * attacker
        thread.words = library.masks.shape[2]
        keys = [
            np.bitwise_xor.reduce(self.state.stone_keys[player][images[:, cells]], axis=1)
            for player, cells in enumerate(self._stones)
        ]
        thread.free_keys[0, : len(images)] = keys[attacker]
        thread.stone_keys[0, : len(images)] = keys[0] ^ keys[1]


def symmetries_of(game: BoardGame) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """How the turns of the board permute its cells and its winning sets."""
    turns = game.symmetries.turns[:MOST_SYMMETRIES]
    cell_images = np.array(turns, np.int16)
    # A set is told by the sum of random numbers for its cells.
    numbers = np.random.default_rng(0).integers(1 << 58, size=game.cell_count)
    cells = np.concatenate(game.winning_sets)
    starts = np.cumsum([0, *map(len, game.winning_sets[:-1])])
    sums = np.add.reduceat(numbers[cell_images[:, cells]], starts, axis=1)
    order = np.argsort(sums[0])
    return cell_images, order[np.searchsorted(sums[0], sums, sorter=order)].astype(np.int16)


def _words(mask: int) -> NDArray[np.int64]:
    return np.frombuffer(mask.to_bytes(8 * MOST_WORDS, "little"), "<i8")
