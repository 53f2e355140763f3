"""A network's file, the games that it serves, and the networks that are shipped."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from harary_engine.errors import HararyError
from harary_engine.files import MB, check_version, writing
from harary_engine.games import Game, load_game
from harary_engine.games.board import BoardGame
from harary_engine.kernel.records import LANES
from harary_engine.npz import read_arrays
from harary_engine.search.network.line_patterns import is_five_in_a_row
from harary_engine.search.network.set_patterns import distinct_shapes
from harary_engine.search.network.weights import Weights, views_of

VERSION = 4
"""Version 3 had no volatility. Version 2 also had no context, second layer or views from stones.
Version 1 also had no turn bias, and was always for five in a row."""
LARGEST_UNPACKED = 64 * MB
FIVE_IN_A_ROW = "five in a row"
# More would overflow the kernels' whole numbers.
LARGEST_WEIGHT = 30.0

WeightsFinder = Callable[[BoardGame], Weights | None]


class Network(NamedTuple):
    game: str
    """The name of the game on which it was trained."""
    subject: str
    weights: Weights

    def weights_for(self, game: BoardGame) -> Weights | None:
        """Its own if it serves the game, and otherwise any that are shipped."""
        return self.weights if subject_of(game) == self.subject else shipped_weights(game)

    def check_serves(self, game: Game) -> None:
        if not isinstance(game, BoardGame) or subject_of(game) != self.subject:
            raise HararyError(
                f"the network was trained for {self.game}, and cannot play {game.name}; "
                "harary train makes one for any board game"
            )


def subject_of(game: BoardGame) -> str:
    """What games must share to share a network. The board and the first turn may differ."""
    if is_five_in_a_row(game):
        return FIVE_IN_A_ROW
    rules = game.rules
    return f"{rules.grid.name} {distinct_shapes(rules)} p={rules.p} weak={rules.weak}"


def _read_unchecked(path: Path) -> Network:
    arrays = read_arrays(path, LARGEST_UNPACKED)
    try:
        version = check_version(path, arrays.get("version", np.array(1)).item(), VERSION)
        if version < 4:
            arrays["volatility"] = np.zeros((2, LANES))
        if version < 3:
            arrays |= dict.fromkeys(["context", "second"], np.zeros((LANES, LANES)))
            arrays |= dict.fromkeys(["second_bias", "second_output"], np.zeros(LANES))
        if version < 2:
            arrays |= {"game": np.array("gomoku"), "subject": np.array(FIVE_IN_A_ROW)}
            arrays["turn_bias"] = np.zeros(LANES)
        weights = Weights(*(arrays[name].astype(np.float32) for name in Weights._fields))
        return Network(str(arrays["game"]), str(arrays["subject"]), weights)
    except (KeyError, ValueError, TypeError):
        raise HararyError(f"{path} is not a network; harary train makes one") from None


def read_network(path: Path) -> Network:
    network = _read_unchecked(path)
    game = load_game(network.game)
    if isinstance(game, BoardGame) and subject_of(game) == network.subject:
        views, vectors = views_of(game), network.weights.view_vectors
        if vectors.shape == (views.from_empty_cells, LANES):
            vectors = np.pad(vectors, ((0, len(views.worth) - len(vectors)), (0, 0)))
            network = network._replace(weights=network.weights._replace(view_vectors=vectors))
        rows = [(len(views.worth),), (), (LANES,), (), (), (), (LANES,), (LANES,), (), (), (2,)]
        pairs = zip(network.weights, rows, strict=True)
        if all(a.shape == (*row, LANES) and (abs(a) <= LARGEST_WEIGHT).all() for a, row in pairs):
            return network
    raise HararyError(f"{path} is damaged: its weights do not suit {game.name}")


def write_network(path: Path, game: BoardGame, weights: Weights) -> None:
    labels = {"version": VERSION, "game": game.name, "subject": subject_of(game)}
    with writing(path) as file:
        np.savez_compressed(file, **cast(dict[str, Any], labels | weights._asdict()))


@cache
def _shipped() -> dict[str, Weights]:
    networks = map(_read_unchecked, sorted(Path(__file__).parent.glob("*.npz")))
    return {network.subject: network.weights for network in networks}


def shipped_weights(game: BoardGame) -> Weights | None:
    return _shipped().get(subject_of(game))
