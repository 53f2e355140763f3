"""For a process that another one drives: taking its input, and leaving at once."""

import os
from contextlib import suppress
from typing import NoReturn


def take_input() -> int:
    """A descriptor for standard input, which is empty for everything else from now on.

    On Windows, importing NumPy hangs while another thread waits on a pipe that is standard input.
    """
    taken, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return taken


def exit_at_once() -> NoReturn:
    """End this process without waiting for its searches, and any compiler that it started."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(0)
