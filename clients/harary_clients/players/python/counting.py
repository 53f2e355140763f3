"""Counting the positions that a bot expands. It changes the rules' classes in this process only."""

from typing import Any

from harary_engine import Position


class ExpansionCounter:
    """A position is expanded when its `legal_moves` are read; twice running counts once."""

    def __init__(self) -> None:
        self.count = 0
        self._last: Position | None = None
        self._watched: set[type[Position]] = set()

    def restart(self, kind: type[Position]) -> None:
        self.count, self._last = 0, None
        if kind not in self._watched:
            self._watched.add(kind)
            self._watch(kind)

    def _watch(self, kind: Any) -> None:  # noqa: ANN401
        list_moves = kind.legal_moves.fget

        def legal_moves(position: Position) -> list[str]:
            if position is not self._last:
                self._last = position
                self.count += 1
            moves: list[str] = list_moves(position)
            return moves

        kind.legal_moves = property(legal_moves)
