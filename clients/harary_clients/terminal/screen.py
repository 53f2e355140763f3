"""What the player sees."""

import math

from rich.console import Console
from rich.text import Text

from harary_clients.connection.state import State
from harary_clients.matches.wording import describe_optimum, describe_result, is_timed, printable
from harary_clients.terminal.drawing import MARK_STYLES, draw_with_target, draw_zone
from harary_engine.games import SEATS
from harary_engine.games.board import BoardPosition
from harary_engine.games.board.game import MARKS
from harary_engine.games.integers import counted
from harary_protocol.messages import Findings, Optimum

SAVE_CURSOR, RESTORE_CURSOR = "\x1b7", "\x1b8"


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False)
        self._is_prompting = False

    def say(self, text: str, style: str = "") -> None:
        self.end_prompt()
        self._console.print(Text(printable(text), style), soft_wrap=not self._console.is_terminal)

    def introduce(self, state: State) -> None:
        start = state.start
        names = [f"{name} (you)" if seat == state.seat else name for name, seat in _seats(state)]
        level = f", level {start.level}" if start.level and len(names) > 1 else ""
        self.say(f"{start.title}: {' v '.join(names)}{level}" if names[1:] else start.title, "bold")
        self.say(start.summary)
        example = f"a move such as {_example_move(state)}, or " if not state.result else ""
        extras = "hint, undo, " if start.practice else ""
        self.say(f"Type {example}{extras}resign or help.", "dim")

    def draw(self, state: State, optimum: Optimum | None) -> None:
        self.say("")
        self._console.print(draw_with_target(state.position))
        if status := _status(state, optimum):
            self.say(status)

    def draw_zone(self, state: State, found: Findings) -> None:
        assert isinstance(state.position, BoardPosition)
        self.say("")
        self._console.print(draw_zone(state.position, found.zone, found.card_stones))

    def conclude(self, state: State) -> None:
        has_won = state.result and state.result.winner == state.seat
        self.say(describe_result(state), "bold green" if has_won else "bold")

    def prompt(self, state: State) -> None:
        self.end_prompt()
        self._console.print(_prompt(state), end="")
        self._is_prompting = True

    def tick(self, state: State) -> None:
        """Bring the clock in the prompt up to date, leaving what has been typed after it."""
        console = self._console
        if self._is_prompting and console.is_terminal and not console.legacy_windows:
            console.file.write(f"{SAVE_CURSOR}\r")
            console.print(_prompt(state), end="")
            console.file.write(RESTORE_CURSOR)
            console.file.flush()

    def answered(self, echo: str | None) -> None:
        """A terminal has shown the line and its end already; piped input has to be echoed."""
        self._is_prompting = False
        if echo is not None:
            self.say(echo)

    def end_prompt(self) -> None:
        if self._is_prompting:
            self._is_prompting = False
            self._console.print()


def _seats(state: State) -> list[tuple[str, str]]:
    return list(zip(state.start.players, SEATS, strict=False))


def _example_move(state: State) -> str:
    moves = state.position.legal_moves
    return moves[len(moves) // 2]


def _status(state: State, optimum: Optimum | None) -> str:
    position, sentences = state.position, []
    if isinstance(position, BoardPosition):
        if played := _latest_turn(position):
            mover = state.start.players[position.game.rules.owner(position.move_count - 1)]
            sentences.append(f"{mover} played {' '.join(played)}.")
    elif not state.result:
        sentences.append(f"{'Time' if is_timed(state) else 'Moves'} so far: {position.cost}.")
        if optimum and optimum.optimum is not None:
            sentences.append(describe_optimum(state, optimum))
    clock, clocks = state.start.clock, state.message.clocks
    if clock and clock.total and clocks and not state.result:
        others = [(name, seat) for name, seat in _seats(state) if seat != state.seat]
        sentences += [f"{name} has {_clock_face(getattr(clocks, seat))}." for name, seat in others]
    return " ".join(sentences)


def _latest_turn(position: BoardPosition) -> list[str]:
    """The stones that the last player to move has placed in a row."""
    moves, owner = position.moves, position.game.rules.owner
    first = len(moves)
    while first and owner(first - 1) == owner(len(moves) - 1):
        first -= 1
    return moves[first:]


def _prompt(state: State) -> Text:
    position, seconds = state.position, state.seconds
    prompt = Text("" if seconds is None else f"[{_clock_face(seconds)}] ")
    prompt.append("Your move")
    if isinstance(position, BoardPosition):
        mark = MARKS[position.player]
        prompt.append(" as ").append(mark, MARK_STYLES[mark])
        if position.stones_left > 1:
            prompt.append(f" ({counted(position.stones_left, 'stone')} to place)")
    return prompt.append(": ")


def _clock_face(seconds: float) -> str:
    minutes, rest = divmod(max(0, math.ceil(seconds)), 60)
    return f"{minutes:02}:{rest:02}"
