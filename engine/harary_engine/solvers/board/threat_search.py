"""Borrowing the playing engine's threat-space search, which is quicker to a long attack on a large
board because it looks only at threats. It can prove a win, but never a draw."""

from harary_engine.games import Game, Position
from harary_engine.games.board import BoardPosition
from harary_engine.kernel.compiler import Part

_MOST_EMPTY_CELLS_WITHOUT = 64
_FIVE_IN_A_ROW_NODES = 8_000_000
_MOST_TABLE_MB = 32


def kernels(subject: Game | Position) -> list[Part]:
    """What solving `subject` takes besides the kernels of its family."""
    return ["search"] if suits(subject) else []


def suits(position: Game | Position) -> bool:
    return (
        isinstance(position, BoardPosition)
        and not position.game.rules.weak
        and position.empty_mask.bit_count() > _MOST_EMPTY_CELLS_WITHOUT
    )


def table_mb(position: BoardPosition, memory_mb: int) -> int:
    """Its share of the memory."""
    return min(_MOST_TABLE_MB, memory_mb // 2) if suits(position) else 0


def head_start(position: BoardPosition) -> int:
    """Its nodes before the exact search begins. In five in a row it is far likelier to succeed."""
    return _FIVE_IN_A_ROW_NODES if position.game.rules.k == 5 else 0
