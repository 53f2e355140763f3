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
from harary_engine.play.choice import Choice
from harary_engine.play.engine import Engine
from harary_engine.play.limits import Limits
from harary_engine.solvers import Solution, solve
from harary_engine.solvers.move_values import value_moves
from harary_engine.stop import Stop

__all__ = [
    "Choice",
    "Engine",
    "Game",
    "GameError",
    "HararyError",
    "IllegalMoveError",
    "Limits",
    "Outcome",
    "Position",
    "Solution",
    "Stop",
    "load_game",
    "solve",
    "value_moves",
]
