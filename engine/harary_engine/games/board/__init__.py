"""Generalized tic-tac-toe: animals and k in a row, on any grid."""

from harary_engine.games.board.game import BoardGame, BoardPosition, PlaneGame
from harary_engine.games.board.naming import EXAMPLES, NAMES, load
from harary_engine.games.board.rules import Rules

__all__ = ["EXAMPLES", "NAMES", "BoardGame", "BoardPosition", "PlaneGame", "Rules", "load"]
