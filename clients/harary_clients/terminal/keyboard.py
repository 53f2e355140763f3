"""Lines from standard input, without blocking the event loop."""

import asyncio
import os
import threading
from concurrent.futures import Future
from queue import SimpleQueue

from harary_engine.files import cut_lines

STANDARD_INPUT = 0
LONGEST_LINE = 10_000


class Keyboard:
    """Reads a line only when one is wanted, so that a piped game keeps in step with its turns."""

    def __init__(self) -> None:
        self.is_terminal = os.isatty(STANDARD_INPUT)
        self._wanted: SimpleQueue[Future[str | None]] = SimpleQueue()
        # A daemon, because a blocked read cannot be interrupted when the game ends.
        threading.Thread(target=self._read, daemon=True).start()

    async def line(self) -> str | None:
        """The next line without its outer spaces, or None at the end of input."""
        answer: Future[str | None] = Future()
        answer.set_running_or_notify_cancel()
        self._wanted.put(answer)
        line = await asyncio.wrap_future(answer)
        return line and line.strip()

    def _read(self) -> None:
        with open(STANDARD_INPUT, encoding="utf-8-sig", errors="replace", closefd=False) as typed:
            lines = cut_lines(typed, LONGEST_LINE)
            while answer := self._wanted.get():
                answer.set_result(next(lines, None))
