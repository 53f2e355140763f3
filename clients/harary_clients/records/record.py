"""A recorded game, whatever file it came from."""

from dataclasses import dataclass

from harary_engine import Game, HararyError, load_game


class RecordError(HararyError):
    """A file of games or openings, or a part of one, cannot be used."""


@dataclass(frozen=True)
class GameRecord:
    game: Game
    moves: list[str]
    """As recorded: `game.position(moves)` checks them."""
    players: list[str]
    """The first player first; empty where the file names none."""
    result: str | None = None
    """How the file says that the game ended, in words."""


def gomoku(width: int, height: int) -> Game:
    return load_game(f"gomoku:board={width}x{height}")


def cell_from_top_left(x: int, y: int, width: int, height: int) -> str:
    """The name of a cell that gomoku programs count from 0, with y growing downwards."""
    if not (0 <= x < width and 0 <= y < height):
        raise RecordError(f"a stone is off the {width}x{height} board")
    return f"{chr(ord('a') + x)}{height - y}"
