"""The process of a built-in or a Python file, which it presents as a program on standard I/O.

Beside the lines of any such program it has three of its own: it answers `prepare` with `ready`,
and reports an exception as a `fault`.
"""

import json
import os
import runpy
import sys
from collections.abc import Sequence
from importlib.abc import MetaPathFinder
from pathlib import Path
from typing import BinaryIO

from harary_clients.players.spec import FORBID_ENGINE
from harary_clients.system.own_process import take_input

_SEARCH_MODULES = (
    "harary_engine.kernel",
    "harary_engine.play",
    "harary_engine.search",
    "harary_engine.solvers.board",
    "harary_engine.solvers.hanoi",
    "harary_engine.solvers.plane",
    "harary_engine.solvers.river",
)


class _EngineBan(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        if name.startswith(_SEARCH_MODULES):
            raise ImportError("this tournament forbids the engine's search; the rules are allowed")


def main(kind: str, source: str, *flags: str) -> None:
    if FORBID_ENGINE in flags and kind != "builtin":
        for name in [name for name in sys.modules if name.startswith(_SEARCH_MODULES)]:
            del sys.modules[name]
        sys.meta_path.insert(0, _EngineBan())
    if kind == "script":
        sys.argv = [source]
        # Last on the path, so that a neighbour called random.py hides nothing.
        sys.path.append(str(Path(source).parent))
        runpy.run_path(source, run_name="__main__")
    else:
        _serve(kind, source, *_take_pipes())


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes to ourselves: the bot's prints go to its log, and it has no input."""
    pipes = os.fdopen(take_input(), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


def _serve(kind: str, source: str, requests: BinaryIO, answers: BinaryIO) -> None:
    from harary_clients.connection.state import Matches
    from harary_clients.players.builtin import builtin_bot
    from harary_clients.players.python.calling import BotCaller
    from harary_clients.players.python.errors import BotError
    from harary_clients.players.python.loading import load_bot
    from harary_engine import load_game
    from harary_protocol import codec

    def answer(**fields: str) -> None:
        answers.write(json.dumps(fields).encode() + b"\n")

    matches = Matches()
    try:
        path = Path(source) if kind == "python" else None
        caller = BotCaller(load_bot(path) if path else builtin_bot(source), path)
        for line in requests:
            plain = codec.unpack(line.decode())
            message = codec.decode_reply(plain)
            if message is None:
                if not path and not source.startswith("engine") and plain["seed"] is not None:
                    caller = BotCaller(builtin_bot(source, plain["seed"]))
                # Playing a move builds the game's tables, off the clock.
                position = load_game(plain["game"], plain["definition"]).start()
                for move in position.legal_moves[:1]:
                    position.play(move)
                answer(type="ready")
            elif (state := matches.update(message)) and not state.result:
                answers.write(f"{caller.move(state)}\n".encode())
            elif state:
                try:
                    caller.game_over(state)
                except BotError as error:
                    print(error, error.details, sep="\n")
    except BotError as error:
        # An exception is its cause; without one, the bot returned something wrong.
        reason = "crash" if error.__cause__ else "illegal_move"
        answer(type="fault", reason=reason, message=str(error), details=error.details)


if __name__ == "__main__":
    main(*sys.argv[1:])
