"""Players that read JSON lines and answer with moves."""

import json
import re
from typing import Any

from harary_clients.connection.state import State
from harary_clients.players.faults import PlayerError, Reason
from harary_clients.players.runner import LATE_SECONDS, Runner, legal_move
from harary_engine import Game
from harary_protocol import codec, messages
from harary_protocol.messages import Start

# Such a line is an attempt to move, even if illegal: a cell, and in a puzzle also two pegs or some
# passengers. A bot that answers a puzzle with a cell would otherwise be waited for until it hangs.
_CELL_LIKE = re.compile(r"[a-zA-Z]\d+")
_PUZZLE_MOVE_LIKE = re.compile(r"[a-zA-Z]\d+|[A-Z]{2}|[\w-]+([+*@][\w-]+)+")
_LONGEST_MOVE = 1000
_OWN_FAULTS: tuple[Reason, ...] = ("crash", "illegal_move", "memory")


class ProgramRunner(Runner):
    """Any program. It gives no sign of being ready, so start-up is part of its first move."""

    _started_match: str | None = None

    @property
    def needs_startup(self) -> bool:
        # Until it has played twice, it may be one that exits after each game.
        return self.games_answered < 2

    async def _move(self, state: State) -> str:
        has_played_before = self.games_answered > 0 and self._is_new(state)
        try:
            return await super()._move(state)
        except PlayerError as error:
            if error.reason != "crash" or not has_played_before:
                raise
        # It exited after its last game, which is no fault.
        await self._launch()
        return await super()._move(state)

    def game_over(self, state: State) -> None:
        self._send(state)

    async def _launch(self) -> None:
        await super()._launch()
        self._started_match = None

    async def _get_ready(self, game: Game, seed: int | None) -> None:
        pass

    async def _ask(self, state: State) -> None:
        self._send(state)

    def _send(self, state: State) -> None:
        if self._started_match != state.match:
            self._started_match = state.match
            self.process.send(_line(state.start))
        self.process.send(_line(state.message))

    def _move_in(self, line: str, state: State) -> str | None:
        if line.startswith("{"):
            return self._move_in_message(_json_object(line), state)
        text = line.strip('"')
        if not text or len(text) > _LONGEST_MOVE:
            return None
        try:
            return legal_move(text, state)
        except PlayerError:
            if (_PUZZLE_MOVE_LIKE if state.game.is_puzzle else _CELL_LIKE).fullmatch(text):
                raise
            return None

    def _move_in_message(self, message: dict[str, Any], state: State) -> str | None:
        if message.get("type") == "resign":
            raise PlayerError("resign", "resigned")
        if message.get("type", "move") != "move" or "move" not in message:
            return None
        if message.get("match", state.match) != state.match:
            return None
        if message.get("ply", state.ply) != state.ply:
            return None
        return legal_move(str(message["move"]), state)


class HostedRunner(ProgramRunner):
    """A built-in or a Python file, in the process of `host`."""

    @property
    def needs_startup(self) -> bool:
        return False

    @property
    def _lateness_fix(self) -> str:
        return "return within state.seconds"

    async def _move(self, state: State) -> str:
        return await Runner._move(self, state)

    async def _launch(self) -> None:
        await super()._launch()
        self.process.speaks_on_stdout = False

    async def _why_silent(self, asked: State, unfinished: str) -> str:
        return (
            f"it was still thinking {LATE_SECONDS:g} s later; "
            "look for an endless loop, and return within state.seconds"
        )

    async def _get_ready(self, game: Game, seed: int | None) -> None:
        request = {
            "type": "prepare",
            "game": game.name,
            "definition": game.definition,
            "seed": seed,
            "count": self.restrictions.count_positions and self.spec.kind == "python",
        }
        self._expanded = 0 if request["count"] else None
        self.process.send(json.dumps(request).encode() + b"\n")
        while (message := _json_object(await self.process.read_line())).get("type") != "ready":
            self._raise_fault(message)

    def _move_in_message(self, message: dict[str, Any], state: State) -> str | None:
        if self._expanded is not None and type(count := message.get("expanded")) is int:
            self._expanded = count
        self._raise_fault(message)
        return super()._move_in_message(message, state)

    def _raise_fault(self, message: dict[str, Any]) -> None:
        if message.get("type") == "fault":
            # The bot shares the process, and so could write this line itself.
            text, details = str(message.get("message")), str(message.get("details"))
            self.log.write(f"{details}\n".encode(errors="replace"))
            reason = next((r for r in _OWN_FAULTS if r == message.get("reason")), _OWN_FAULTS[0])
            raise PlayerError(reason, text, details)


def _line(message: Start | messages.State) -> bytes:
    return f"{codec.encode(message, binary=False)!s}\n".encode()


def _json_object(line: str) -> dict[str, Any]:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}
