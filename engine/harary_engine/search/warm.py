"""Calls every kernel of this package once."""

from harary_engine.games import load_game
from harary_engine.games.board import BoardPosition
from harary_engine.play.board_player import BoardPlayer
from harary_engine.play.levels import Level
from harary_engine.stop import Stop


def warm_up() -> None:
    position = load_game("tictactoe").start()
    assert isinstance(position, BoardPosition)
    BoardPlayer(1, 1, 0).choose(position, Level(depth=1, threat_share=0.25), None, Stop())
