"""Leaving at once, from any thread."""

import os
from contextlib import suppress
from typing import NoReturn


def exit_at_once() -> NoReturn:
    """End this process without waiting for its searches, and any compiler that it started."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(0)
