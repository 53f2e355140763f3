"""The board as other gomoku programs see it."""

from harary_engine.games import load_game
from harary_protocol.records.record import RecordError


def gomoku_name(width: int, height: int) -> str:
    return load_game(f"gomoku:board={width}x{height}").name


def cell_from_top_left(x: int, y: int, width: int, height: int) -> str:
    """The name of a cell that is counted from 0, with y growing downwards."""
    if not (0 <= x < width and 0 <= y < height):
        raise RecordError(f"a stone is off the {width}x{height} board")
    return f"{chr(ord('a') + x)}{height - y}"
