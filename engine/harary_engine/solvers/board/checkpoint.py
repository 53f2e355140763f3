"""Keeping the table's costlier entries in a file, so that a killed search can go on.

The file's version also covers how positions are hashed.
"""

from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from harary_engine.games.board import BoardPosition
from harary_engine.solvers.board.growing_table import GrowingTable
from harary_engine.solvers.common.checkpoint_file import CheckpointFile
from harary_engine.stop import Stop

# An answer that took fewer nodes than this is as quickly found again.
_LEAST_WORK = 4


class Checkpoint:
    """Fills `table` from the file if there is one, and writes the file at once either way."""

    def __init__(self, path: Path, position: BoardPosition, table: GrowingTable) -> None:
        self._file = CheckpointFile(path, " ".join([position.game.name, *position.moves]))
        self._table = table
        for entries in self._file.read(entries=table.entries.dtype) or ():
            table.make_room(len(entries) * _LEAST_WORK, Stop())
            table.insert(entries)
        self.save()

    def save_if_due(self) -> None:
        if self._file.is_due:
            self.save()

    def save(self) -> None:
        """Safe while threads search: an entry that is caught half written matches nothing."""
        self._file.save(self._costlier_entries)

    def _costlier_entries(self) -> dict[str, NDArray[Any]]:
        entries = self._table.entries
        return {"entries": entries[entries["work"] >= _LEAST_WORK]}
