"""Calls every kernel of this package once."""

from harary_engine.games import load_game
from harary_engine.games.board import BoardPosition
from harary_engine.search.parallel import ParallelSearch
from harary_engine.search.parameters import SearchParameters
from harary_engine.stop import Stop


def warm_up() -> None:
    position, search = load_game("tictactoe").start(), ParallelSearch(1, 1, 0)
    assert isinstance(position, BoardPosition)
    best = search.race(position, SearchParameters(depth=1, threat_share=0.25), None, None, Stop())
    search.main.expected_line(best.cell, 2)
