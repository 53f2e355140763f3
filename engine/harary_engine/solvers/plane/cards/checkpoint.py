"""Keeping the search's cards, network and latest examples in a file.

They hold for the animal under any handicap or limit, so one file serves all its searches.
"""

from pathlib import Path

import numpy as np

from harary_engine.games.board import PlaneGame
from harary_engine.games.catalog import with_options
from harary_engine.solvers.common.checkpoint_file import CheckpointFile, stored_bits
from harary_engine.solvers.plane.cards.card_graphs import CardGraph
from harary_engine.solvers.plane.cards.library import CARD, LINK
from harary_engine.solvers.plane.cards.network import WEIGHTS
from harary_engine.solvers.plane.cards.prover import Knowledge
from harary_engine.solvers.plane.cards.state import EXAMPLE

VERSION = 1
"""It covers the layout below, and also how the window numbers its cells and symmetries."""

_CELLS = stored_bits(512)
_CARD = [
    ("stones", _CELLS),
    ("zone", _CELLS),
    *((name, "<f4") for name in ("cost", "work", "uses")),
    ("first_link", "<i4"),
    *((name, "<i2") for name in ("link_count", "pivot", "height")),
]
_POSITION = [("stones", _CELLS), ("blocked", _CELLS), ("turn", "<i4"), ("spare_stones", "<i4")]
_LAYER_ROWS = {"kinds": 512, "inward": 64, "outward": 64, "mix": 32, "mix_bias": 1, "update": 32}
_TURN_ROWS = {"start": [1], "policy": [1], "pools": [2, 32], "pool_bias": [1], "value": [1]}
_LAYER = [(name, "<f4", (rows, 32)) for name, rows in _LAYER_ROWS.items()]
_TURN = [(name, "<f4", (*rows, 32)) for name, rows in _TURN_ROWS.items()]
LAYOUT = {
    "cards": np.dtype(_CARD, align=True),
    "links": np.dtype([("card", "<i4"), ("symmetry", "<i2"), ("shift", "<i2")]),
    "weights": np.dtype([("layers", _LAYER, 5), ("turns", _TURN, 2)]),
    "lessons": np.dtype([("position", _POSITION), ("move", "<i4"), ("chance", "<f4")]),  # examples
}


class Checkpoint(CheckpointFile):
    def __init__(self, path: Path, game: PlaneGame) -> None:
        super().__init__(path, with_options(game.name, handicap=0, q=1).name, VERSION, LAYOUT)

    def load(self) -> Knowledge | None:
        if not (arrays := self.read(CARD, LINK, WEIGHTS, EXAMPLE)):
            return None
        cards, links, weights, examples = arrays
        is_linked = np.all(cards["first_link"] + cards["link_count"] <= len(links))
        if not (len(weights) == 1 and is_linked and np.all(links["card"] < len(cards))):
            raise self.refusal("is damaged")
        return Knowledge(CardGraph(cards, links), weights, examples)
