"""Keeping the search's cards, network and latest lessons in a file.

They hold for the animal under any handicap or limit, so one file serves all its searches.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harary_engine.games.board import PlaneGame
from harary_engine.games.catalog import with_options
from harary_engine.solvers.common.checkpoint_file import CheckpointFile
from harary_engine.solvers.plane.cards.library import CARD, LINK
from harary_engine.solvers.plane.cards.network import WEIGHTS
from harary_engine.solvers.plane.cards.prover import Knowledge, Prover
from harary_engine.solvers.plane.cards.state import LESSON
from harary_engine.solvers.plane.cards.stock import Pack


class Checkpoint:
    def __init__(self, path: Path, game: PlaneGame) -> None:
        self._file = CheckpointFile(path, with_options(game.name, handicap=0, q=1).name)

    def read(self) -> Knowledge | None:
        arrays = self._file.read(cards=CARD, links=LINK, weights=WEIGHTS, lessons=LESSON)
        if not arrays:
            return None
        cards, links, weights, lessons = arrays
        is_linked = np.all(cards["first_link"] + cards["link_count"] <= len(links))
        if not (len(weights) == 1 and is_linked and np.all(links["card"] < len(cards))):
            raise self._file.refusal("is damaged")
        return Knowledge(Pack(cards, links), weights, lessons)

    def save_if_due(self, prover: Prover) -> None:
        if self._file.is_due:
            self.save(prover)

    def save(self, prover: Prover) -> None:
        def gather() -> dict[str, NDArray[Any]]:
            pack, weights, lessons = prover.knowledge()
            return {**pack._asdict(), "weights": weights, "lessons": lessons}

        self._file.save(gather)
