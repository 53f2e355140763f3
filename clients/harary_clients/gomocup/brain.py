"""`pbrain-harary`: the engine on the Gomocup protocol, for freestyle gomoku."""

import io
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import redirect_stderr, suppress
from importlib.metadata import version
from itertools import takewhile
from queue import Queue
from typing import NoReturn

from harary_clients.gomocup.info import PROCESS_MB, ManagerInfo
from harary_clients.gomocup.stones import OPPONENT, OWN, Stones, read_numbers
from harary_clients.system.own_process import exit_at_once, take_input
from harary_engine import Engine, HararyError, Position, Stop
from harary_engine.analysis.merit import ranked_moves
from harary_engine.errors import quoted
from harary_engine.files import cut_lines, too_long
from harary_engine.games.board.limits import MAX_CELLS
from harary_engine.kernel.compiler import PARTS, prepare

# Managers want OK within three seconds of START, and an exit within one of END.
START_SECONDS = 2.0
LAST_SEARCH_SECONDS = 0.5
POLL_SECONDS = 0.1
LONGEST_LINE = 10_000
MOST_LINES_WAITING = 2000


class Inbox:
    """The manager's lines, read on a thread so that `END` and `YXSTOP` can end a search."""

    def __init__(self) -> None:
        self._lines: Queue[tuple[str, float] | None] = Queue(MOST_LINES_WAITING)
        self.arrived = time.monotonic()
        """When the line last taken came in."""
        self.has_ended = False
        self.stop = Stop()
        threading.Thread(target=self._read, args=[take_input()], daemon=True).start()

    def __iter__(self) -> Iterator[str]:
        while arrival := self._lines.get():
            line, self.arrived = arrival
            yield line
        self._lines.put(None)

    def _read(self, pipe: int) -> None:
        with open(pipe, encoding="utf-8-sig", errors="replace") as lines:
            for line in filter(None, map(_tidied, cut_lines(lines, LONGEST_LINE))):
                self.has_ended = line.upper() == "END"
                if self.has_ended or line.upper() == "YXSTOP":
                    self.stop.set()
                if self.has_ended:
                    break
                self._lines.put((line, time.monotonic()))
        self._lines.put(None)


class Brain:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox = inbox
        self._info = ManagerInfo()
        self._stones: Stones | None = None
        self._loading = ThreadPoolExecutor(1).submit(_load_quietly)
        self._engine: Engine | None = None
        self._engine_size = (0, 0)
        self._last_reply = 0.0
        self._commands: dict[str, Callable[[str], str | None]] = {
            "ABOUT": lambda _: f'name="harary", version="{version("harary")}"',
            "INFO": self._info.note,
            "START": lambda size: self._start(*read_numbers(size, 1) * 2),
            "RECTSTART": lambda size: self._start(*read_numbers(size, 2)),
            "RESTART": lambda _: self._start(self._board.width, self._board.height),
            "BEGIN": lambda _: self._move(),
            "TURN": self._turn,
            "BOARD": self._set_up,
            "TAKEBACK": self._take_back,
            "SWAP2BOARD": self._decline_swap,
            "YXSTOP": lambda _: None,
        }

    def run(self) -> None:
        for line in self._inbox:
            word, _, argument = line.partition(" ")
            command = self._commands.get(word.upper())
            try:
                if len(line) > LONGEST_LINE:
                    raise HararyError(too_long(LONGEST_LINE))
                reply = command(argument) if command else f"UNKNOWN command {quoted(word)}"
            except HararyError as error:
                reply = f"ERROR {error}"
            if reply:
                _say(reply)
                self._last_reply = time.monotonic()

    @property
    def _board(self) -> Stones:
        if self._stones is None:
            raise HararyError("there is no board yet; send START first")
        return self._stones

    @property
    def _spent(self) -> float:
        """The time on this command. A script may send it long before the last was answered."""
        return time.monotonic() - max(self._inbox.arrived, self._last_reply)

    def _start(self, width: int, height: int) -> str:
        stones = Stones(width, height)
        stones.position()  # Refuses a size that cannot be played.
        # A manager allows for start-up only once.
        if self._stones is None:
            self._await_loading(within=START_SECONDS - self._spent)
        self._stones = stones
        return "OK"

    def _turn(self, point: str) -> str:
        x, y = read_numbers(point, 2)
        self._board.place(x, y, OPPONENT)
        return self._move()

    def _set_up(self, _: str) -> str:
        lines = self._lines_until_done()
        stones = Stones(self._board.width, self._board.height)
        for line in lines:
            stones.place(*read_numbers(line, 3))
        self._stones = stones
        return self._move()

    def _decline_swap(self, _: str) -> str:
        self._lines_until_done()
        return "UNKNOWN the swap2 opening is not played"

    def _lines_until_done(self) -> list[str]:
        """All are read, but one more than a full board is enough to show a mistake."""
        lines = takewhile(lambda line: line.upper() != "DONE", self._inbox)
        return [line for count, line in enumerate(lines) if count <= MAX_CELLS]

    def _take_back(self, point: str) -> str:
        self._board.take_back(*read_numbers(point, 2))
        return "OK"

    def _move(self) -> str:
        self._info.check_rule()
        x, y = self._board.point(self._choose(self._board.position()))
        self._board.place(x, y, OWN)
        return f"{x},{y}"

    def _choose(self, position: Position) -> str:
        stop = self._inbox.stop = Stop()
        if not self._await_loading(within=self._info.patience(self._spent)):
            _say("MESSAGE not yet loaded (the first run compiles), so this move has no search")
            return ranked_moves(position)[0]
        engine = self._sized_engine()
        with stop.within(LAST_SEARCH_SECONDS if self._inbox.has_ended else None) as deadline:
            choice = engine.choose(position, self._info.limits(self._spent), stop=deadline)
        _say(f"MESSAGE depth {choice.depth} score {choice.score} nodes {choice.nodes}")
        return choice.move

    def _await_loading(self, within: float | None) -> bool:
        ends = time.monotonic() + (math.inf if within is None else within)
        while not self._loading.done() and not self._inbox.stop.is_set():
            if (left := ends - time.monotonic()) <= 0:
                break
            wait([self._loading], min(left, POLL_SECONDS))
        if self._loading.done():
            self._loading.result()
        return self._loading.done()

    def _sized_engine(self) -> Engine:
        size = threads, table_mb = self._info.threads, self._info.table_mb
        if self._engine is None or size != self._engine_size:
            if self._info.has_too_little_memory:
                _say(f"MESSAGE max_memory is too small; this engine needs {PROCESS_MB} MB")
            self._engine = None  # The old table goes before the new one comes.
            self._engine, self._engine_size = Engine(threads=threads, table_mb=table_mb), size
        return self._engine


def main() -> NoReturn:
    with suppress(KeyboardInterrupt, BrokenPipeError):
        Brain(Inbox()).run()
    exit_at_once()


def _tidied(line: str) -> str:
    """A line that was cut stays too long."""
    return line if len(line) > LONGEST_LINE else " ".join(line.split())


def _load_quietly() -> None:
    # Managers read standard error as if it were an answer.
    with redirect_stderr(io.StringIO()):
        prepare(*PARTS, wait_for_others=False)


def _say(line: str) -> None:
    print(line.encode("ascii", "backslashreplace").decode(), flush=True)
