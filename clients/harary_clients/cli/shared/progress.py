"""Watching a long search from a terminal: its progress, and Ctrl-C."""

import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from harary_clients.cli.shared.exit_status import INTERRUPTED
from harary_engine import Stop
from harary_engine.solvers import Progress

QUIET_SECONDS = 1.0
TERMINAL_INTERVAL = 0.2
LOG_INTERVAL = 10.0


@contextmanager
def stop_on_interrupt() -> Iterator[Stop]:
    """A flag that Ctrl-C sets, so that a search returns its bounds. A second one ends the run."""
    # A search that fails sets its flag too, so that alone is no sign of Ctrl-C.
    stop, was_interrupted = Stop(), False

    def interrupt(*_: object) -> None:
        nonlocal was_interrupted
        was_interrupted = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        stop.set()

    usual = signal.signal(signal.SIGINT, interrupt)
    try:
        yield stop
    except Exception:
        # Ctrl-C also reaches a compiler's process, whose failure is then no news.
        if was_interrupted:
            sys.exit(INTERRUPTED)
        raise
    finally:
        signal.signal(signal.SIGINT, usual)


def exit_if_interrupted(stop: Stop) -> None:
    if stop.is_set():
        sys.exit(INTERRUPTED)


@contextmanager
def progress_line() -> Iterator[Callable[[Progress], None]]:
    """Report on standard error: one line that changes on a terminal, else one now and then."""
    on_terminal = sys.stderr.isatty()
    started: float | None = None
    due, shown = QUIET_SECONDS, 0

    def show(progress: Progress) -> None:
        nonlocal started, due, shown
        # Counted from the first report, so that loading the engine is no part of it.
        started = started or time.monotonic()
        elapsed = time.monotonic() - started
        if elapsed < due:
            return
        due = elapsed + (TERMINAL_INTERVAL if on_terminal else LOG_INTERVAL)
        line = f"{elapsed:.0f} s, {progress.nodes:,} nodes: {progress.status}"
        if on_terminal:
            shown = shutil.get_terminal_size().columns - 1
            print(line[:shown].ljust(shown), end="\r", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(" " * shown, end="\r", file=sys.stderr, flush=True)
