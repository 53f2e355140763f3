"""Calls every kernel of the board solver once."""

from harary_engine.games import load_game
from harary_engine.games.board import BoardPosition
from harary_engine.solve.board.oracle import Oracle, Question
from harary_engine.solve.task import Task


def warm_up() -> None:
    position = load_game("tictactoe").start()
    assert isinstance(position, BoardPosition)
    # This much effort makes the table grow.
    Oracle(position, Task(), lambda: None).attempt(Question.at(position, position.player), 5000)
