"""The file in which a search keeps its work: a NumPy .npz archive with a version and a subject."""

import time
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from harary_engine.errors import quoted
from harary_engine.games import HararyError

VERSION = 1
LEAST_SECONDS_APART = 2.0
# Saving takes at most this part of the time.
_TIME_SHARE = 0.03


class CheckpointFile:
    def __init__(self, path: Path, subject: str) -> None:
        self._path, self._subject, self._due = path, subject, 0.0

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def save(self, gather: Callable[[], Mapping[str, Any]]) -> None:
        """`gather` gives the arrays by name. The old file stays until the new one is whole."""
        started = time.monotonic()
        unfinished = self._path.with_name(self._path.name + ".part")
        try:
            with unfinished.open("wb") as file:
                np.savez(file, harary_checkpoint=VERSION, subject=self._subject, **gather())
            unfinished.replace(self._path)
        except OSError as error:
            raise HararyError(f"cannot write {self._path}: {error.strerror}") from None
        now = time.monotonic()
        self._due = now + max(LEAST_SECONDS_APART, (now - started) / _TIME_SHARE)

    def read(self, **types: np.dtype[Any]) -> list[NDArray[Any]] | None:
        """The flat arrays of these names and types, or None if there is no file yet."""
        if not self._path.exists():
            return None
        try:
            with self._path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
                version = int(archive["harary_checkpoint"])
                subject = str(archive["subject"]) if version == VERSION else None
                arrays = [archive[name] for name in types if subject == self._subject]
        except OSError as error:
            raise HararyError(f"cannot read {self._path}: {error.strerror}") from None
        except (zipfile.BadZipFile, KeyError, ValueError, TypeError, EOFError):
            raise self.refusal("is damaged or is not a checkpoint") from None
        if subject is None:
            raise self.refusal(f"has format version {version}, and this harary reads {VERSION}")
        if subject != self._subject:
            raise self.refusal(f"is the checkpoint of another position, {quoted(subject)}")
        if [(array.dtype, array.ndim) for array in arrays] != [
            (each, 1) for each in types.values()
        ]:
            raise self.refusal("is damaged")
        return arrays

    def refusal(self, problem: str) -> HararyError:
        return HararyError(f"{self._path} {problem}; delete it or name another file")
