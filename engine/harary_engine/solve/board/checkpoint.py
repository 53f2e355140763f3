"""Keeping the table's costlier entries in a file, so that a killed search can go on.

The file is a NumPy .npz archive. Its version also covers how positions are hashed.
"""

import time
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harary_engine.games import HararyError
from harary_engine.games.board import BoardPosition
from harary_engine.games.errors import quoted
from harary_engine.solve.board.growing_table import GrowingTable
from harary_engine.stop import Stop

VERSION = 1
LEAST_SECONDS_APART = 2.0
# Saving takes at most this part of the time.
_TIME_SHARE = 0.03
# An answer that took fewer nodes than this is as quickly found again.
_LEAST_WORK = 4


class Checkpoint:
    """Fills `table` from the file if there is one, and writes the file at once either way."""

    def __init__(self, path: Path, position: BoardPosition, table: GrowingTable) -> None:
        self._path, self._table = path, table
        self._subject = " ".join([position.game.name, *position.moves])
        self._due = 0.0
        if path.exists():
            entries = self._read()
            table.make_room(len(entries) * _LEAST_WORK, Stop())
            table.insert(entries)
        self.save()

    def save_if_due(self) -> None:
        if time.monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        """Safe while threads search: an entry that is caught half written matches nothing."""
        started, entries = time.monotonic(), self._table.entries
        unfinished = self._path.with_name(self._path.name + ".part")
        try:
            with unfinished.open("wb") as file:
                np.savez(
                    file,
                    harary_checkpoint=VERSION,
                    subject=self._subject,
                    entries=entries[entries["work"] >= _LEAST_WORK],
                )
            unfinished.replace(self._path)
        except OSError as error:
            raise HararyError(f"cannot write {self._path}: {error.strerror}") from None
        now = time.monotonic()
        self._due = now + max(LEAST_SECONDS_APART, (now - started) / _TIME_SHARE)

    def _read(self) -> NDArray[Any]:
        try:
            with self._path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
                version = int(archive["harary_checkpoint"])
                if version == VERSION:
                    subject = str(archive["subject"])
                    entries: NDArray[Any] = archive["entries"]
        except OSError as error:
            raise HararyError(f"cannot read {self._path}: {error.strerror}") from None
        except (zipfile.BadZipFile, KeyError, ValueError, TypeError, EOFError):
            raise self._refusal("is damaged or is not a checkpoint") from None
        if version != VERSION:
            raise self._refusal(f"has format version {version}, and this harary reads {VERSION}")
        if subject != self._subject:
            raise self._refusal(f"is the checkpoint of another position, {quoted(subject)}")
        if entries.dtype != self._table.entries.dtype or entries.ndim != 1:
            raise self._refusal("is damaged")
        return entries

    def _refusal(self, problem: str) -> HararyError:
        return HararyError(f"{self._path} {problem}; delete it or name another file")
