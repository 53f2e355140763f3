"""The process of a built-in or a Python file, which it presents as a program on standard I/O."""

import os
import runpy
import sys
from functools import partial
from pathlib import Path
from typing import BinaryIO

from harary_clients.players.engine_ban import FORBID_ENGINE, forbid_engine
from harary_clients.system.own_process import take_input


def main(kind: str, source: str, *flags: str) -> None:
    if kind == "script":
        run = partial(_run_script, source)
    else:
        # A script starts sooner without this.
        from harary_clients.players.bot_loop import serve_bot

        run = partial(serve_bot, kind, source, *_take_pipes())
    if FORBID_ENGINE in flags and kind != "builtin":
        forbid_engine()
    run()


def _run_script(source: str) -> None:
    sys.argv = [source]
    # Last on the path, so that a neighbour called random.py hides nothing.
    sys.path.append(str(Path(source).resolve().parent))
    runpy.run_path(source, run_name="__main__")


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes to ourselves: the bot's prints go to its log, and it has no input."""
    pipes = os.fdopen(take_input(), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


if __name__ == "__main__":
    main(*sys.argv[1:])
