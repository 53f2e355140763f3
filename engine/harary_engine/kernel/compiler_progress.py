"""Showing how far a compile is, on standard error: a bar on a terminal, plain lines elsewhere."""

import sys
import time
from typing import Self

BAR_WIDTH = 30
PLAIN_STEP_PERCENT = 25


def say(line: str, end: str = "\n") -> None:
    print(line, end=end, file=sys.stderr, flush=True)


class ProgressBar:
    """It leaves the cursor alone, as an engine may be killed while it compiles."""

    def __init__(self) -> None:
        self._on_terminal = bool(sys.stderr and sys.stderr.isatty())
        self._started = time.monotonic()
        self._bar = ""
        self._steps_said = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            say(" " * len(self._bar), end="\r")

    def show(self, share: float) -> None:
        percent, seconds = int(100 * share), time.monotonic() - self._started
        if self._on_terminal:
            self._bar = f"[{'#' * int(BAR_WIDTH * share):.<{BAR_WIDTH}}] {percent}% {seconds:.0f} s"
            say(self._bar, end="\r")
        elif percent // PLAIN_STEP_PERCENT > self._steps_said:
            self._steps_said = percent // PLAIN_STEP_PERCENT
            say(f"Compiled {percent}% in {seconds:.0f} s.")
