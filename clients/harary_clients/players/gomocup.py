"""Engines that speak the Gomocup protocol, as they really speak it."""

import asyncio
import os
import re
import time

from harary_clients.connection.state import State
from harary_clients.players.archives import MEGABYTE
from harary_clients.players.faults import PlayerError
from harary_clients.players.runner import FLUSH_HINT, Runner, legal_move
from harary_engine import Game, load_game
from harary_engine.errors import quoted
from harary_engine.games.board import BoardGame
from harary_protocol.records.gomoku import cell_from_top_left

UNCLOCKED_SECONDS = 1.0
# Gomocup's own limit. Told of more, an engine may spend its first move clearing a huge table.
MOST_MEMORY_MB = 350
# Rapfi drops a command that arrives straight after its own move.
REST_SECONDS = 0.02
_UNLIMITED = 2**31 - 1
_OWN, _OPPONENTS = 1, 2
_POINT = re.compile(r"(?:SUGGEST\s+)?(-?\d{1,9})\s*,\s*(-?\d{1,9})")


def gomocup_game(game: Game, player: str) -> BoardGame:
    """`game`, if it is one that a Gomocup engine plays."""
    if isinstance(game, BoardGame) and game.rules.k == 5:
        plain = load_game(f"gomoku:board={game.layout.width}x{game.layout.height}")
        if game.describe() == plain.describe():
            return game
    raise PlayerError(
        "no_start",
        f"{player} is a Gomocup engine, which plays only five in a row on a plain board, "
        f"not {game.title}; try gomoku",
    )


class GomocupRunner(Runner):
    """It never sends ABOUT or a blank line, and START for each game, which every engine takes."""

    _game: BoardGame
    _stones_known: int | None = None
    _rested_at = 0.0

    def game_over(self, state: State) -> None:
        """The protocol has no word for it."""

    async def stop(self, grace: float = 0.0) -> None:
        if self.is_alive:
            self._send("END")
        await super().stop(grace)

    @property
    def _startup_fix(self) -> str:
        return f"answer START with OK, and {FLUSH_HINT}"

    async def _get_ready(self, game: Game, seed: int | None) -> None:
        self._game, self._stones_known = gomocup_game(game, self.spec.name), None
        width, height = self._game.layout.width, self._game.layout.height
        command = f"START {width}" if width == height else f"RECTSTART {width},{height}"
        await self._rest()
        self._send(command)
        while (line := await self.process.read_line()).upper() != "OK":
            self.log.write(f"{line}\n".encode())
            if line.upper().startswith(("ERROR", "UNKNOWN")):
                raise PlayerError("no_start", f"answered {command} with {quoted(line)}")
        memory_mb = min(self.restrictions.memory_mb or MOST_MEMORY_MB, MOST_MEMORY_MB)
        self._send(f"INFO max_memory {memory_mb * MEGABYTE}", "INFO rule 0", "INFO game_type 1")

    async def _ask(self, state: State) -> None:
        await self._rest()
        moves = state.message.moves
        if self._stones_known == len(moves) - 1:
            question = [f"TURN {self._point(moves[-1])}"]
        elif not moves:
            question = ["BEGIN"]
        else:
            # In the order of play, because some engines ignore the colours.
            stones = [
                f"{self._point(move)},{_OPPONENTS if (len(moves) - index) % 2 else _OWN}"
                for index, move in enumerate(moves)
            ]
            question = ["BOARD", *stones, "DONE"]
        self._send(*self._time_limits(state), *question)
        self._stones_known = len(moves) + 1

    def _time_limits(self, state: State) -> list[str]:
        clock = state.start.clock
        turn = clock and (clock.per_move or clock.total)
        total, left = 0, _UNLIMITED
        if clock and clock.total:
            total, left = _milliseconds(clock.total), _milliseconds(state.seconds or 0)
        limits = {"timeout_turn": _milliseconds(turn or UNCLOCKED_SECONDS), "timeout_match": total}
        caps = {"max_node": state.start.max_nodes, "max_depth": state.start.max_depth}
        limits |= {key: cap for key, cap in caps.items() if cap}
        told = {} if self._stones_known else limits
        return [f"INFO {key} {value}" for key, value in (told | {"time_left": left}).items()]

    def _move_in(self, line: str, state: State) -> str | None:
        point = _POINT.fullmatch(line)
        if not point:
            return None
        layout = self._game.layout
        x, y = int(point[1]), int(point[2])
        if not (0 <= x < layout.width and 0 <= y < layout.height):
            raise PlayerError("illegal_move", f"made an illegal move: {x},{y} is off the board")
        if line.startswith("SUGGEST"):
            self._send(f"PLAY {x},{y}")
            return None
        self._rested_at = time.monotonic() + REST_SECONDS
        return legal_move(cell_from_top_left(x, y, layout.width, layout.height), state)

    def _point(self, move: str) -> str:
        layout = self._game.layout
        x, y = layout.points[layout.numbers[move]]
        return f"{x},{layout.height - 1 - y}"

    async def _rest(self) -> None:
        await asyncio.sleep(self._rested_at - time.monotonic())

    def _send(self, *lines: str) -> None:
        self.process.send("".join(line + os.linesep for line in lines).encode())


def _milliseconds(seconds: float) -> int:
    return max(1, round(seconds * 1000))
