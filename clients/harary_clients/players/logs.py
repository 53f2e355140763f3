"""Where a player's standard error and stray output go."""

import sys
from contextlib import suppress
from pathlib import Path

MOST_LOG_BYTES = 1 << 20
_CUT = b"\n[harary] The log is full: the rest of this player's output is dropped.\n"


class Log:
    """Passes everything to standard error."""

    def write(self, output: bytes) -> None:
        print(output.decode(errors="replace"), end="", file=sys.stderr, flush=True)

    def note(self, text: str) -> None:
        """Add a remark of our own."""
        self._append(f"[harary] {text}\n".encode(errors="replace"))

    def _append(self, output: bytes) -> None:
        Log.write(self, output)


class FileLog(Log):
    """Appends to a file, and takes a limited amount of output in each run."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._room = MOST_LOG_BYTES
        path.touch()

    def write(self, output: bytes) -> None:
        if self._room > 0:
            self._append(output if len(output) < self._room else output[: self._room] + _CUT)
            self._room -= len(output)

    def _append(self, output: bytes) -> None:
        # A full disk is reported when the next game is stored.
        with suppress(OSError), self._path.open("ab") as file:
            file.write(output)
