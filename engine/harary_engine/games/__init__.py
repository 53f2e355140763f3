"""Rules and game names, in plain Python."""

from harary_engine.errors import GameError, HararyError, IllegalMoveError
from harary_engine.games.base import SEATS, Game, Outcome, Position, Seat
from harary_engine.games.catalog import example_games, load_game

__all__ = [
    "SEATS",
    "Game",
    "GameError",
    "HararyError",
    "IllegalMoveError",
    "Outcome",
    "Position",
    "Seat",
    "example_games",
    "load_game",
]
