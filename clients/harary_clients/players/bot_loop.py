"""A built-in or a Python bot answering JSON lines, as any program on standard I/O does.

Beside the lines of any such program it has three of its own: it answers `prepare` with `ready`,
and reports an exception as a `fault`. If `prepare` asks for it, each answer tells how many
positions the bot has `expanded` in the game.
"""

import json
from pathlib import Path
from typing import BinaryIO

from harary_clients.connection.state import Matches
from harary_clients.players.python.bot import Bot
from harary_clients.players.python.calling import BotCaller
from harary_clients.players.python.counting import ExpansionCounter
from harary_clients.players.python.errors import BotError
from harary_clients.players.python.loading import load_bot
from harary_engine import load_game
from harary_protocol import codec


def serve_bot(kind: str, source: str, requests: BinaryIO, answers: BinaryIO) -> None:

    def answer(**fields: object) -> None:
        answers.write(json.dumps(fields).encode() + b"\n")

    matches, counter = Matches(), ExpansionCounter()
    try:
        path = Path(source) if kind == "python" else None
        caller = BotCaller(load_bot(path) if path else _builtin_bot(source), path)
        # An engine keeps its table from game to game, unless its games are to be repeatable.
        is_reseeded = not path and (not source.startswith("engine") or "seed=" in source)
        for line in requests:
            plain = codec.unpack(line.decode())
            message = codec.decode_reply(plain)
            if message is None:
                if is_reseeded and plain["seed"] is not None:
                    caller = BotCaller(_builtin_bot(source, plain["seed"]))
                # Playing a move builds the game's tables, off the clock.
                position = load_game(plain["game"], plain["definition"]).start()
                for move in position.legal_moves[:1]:
                    position.play(move)
                if plain["count"]:
                    counter.restart(type(position))
                answer(type="ready")
            elif (state := matches.update(message)) and not state.result:
                answer(move=caller.move(state), expanded=counter.count)
            elif state:
                try:
                    caller.game_over(state)
                except BotError as error:
                    print(error, error.details, sep="\n")
    except BotError as error:
        answer(
            type="fault",
            reason=_reason(error),
            message=str(error),
            details=error.details,
            expanded=counter.count,
        )


def _reason(error: BotError) -> str:
    if isinstance(error.__cause__, MemoryError):
        return "memory"
    # An exception is its cause; without one, the bot returned something wrong.
    return "crash" if error.__cause__ else "illegal_move"


def _builtin_bot(text: str, seed: int | None = None) -> Bot:
    # A Python bot starts sooner without this, and its sandbox may have no engine.
    from harary_clients.players.builtin import builtin_bot

    return builtin_bot(text, seed)
