"""Load a game, play moves, ask for a move, solve. Importing this does not import numba."""

from harary_engine.games import (
    Game,
    GameError,
    HararyError,
    IllegalMoveError,
    Outcome,
    Position,
    load_game,
)
from harary_engine.solve import Solution, solve
from harary_engine.stop import Stop

__all__ = [
    "Game",
    "GameError",
    "HararyError",
    "IllegalMoveError",
    "Outcome",
    "Position",
    "Solution",
    "Stop",
    "load_game",
    "solve",
]
