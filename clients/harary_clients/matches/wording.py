"""Results and faults in words, for a terminal."""

import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from harary_clients.connection.state import State
from harary_clients.players.faults import PlayerError
from harary_clients.players.python.errors import BotError
from harary_engine import HararyError
from harary_engine.games import SEATS
from harary_engine.games.board import BoardPosition
from harary_engine.games.integers import counted
from harary_engine.games.river import RiverGame
from harary_protocol.messages import Optimum, Run

_CONTROL_CATEGORIES = ("Cc", "Cf", "Cs")
# Persian, Indic scripts and emoji need the joiners.
_HARMLESS = "\n\t\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_LOSERS_FATE = {
    "resigned": "resigned",
    "time": "ran out of time",
    "abandoned": "left the game",
    "forfeit": "forfeited",
    "removed": "was removed",
}
_UNSOLVED = {
    "playing": "stopped after",
    "stuck": "had no legal move after",
    "move_cap": "reached the limit of",
    "time": "ran out of time after",
}


def printable(text: str) -> str:
    """`text` without the control characters by which a stranger could drive the terminal."""
    return "".join(
        "\ufffd" if unicodedata.category(c) in _CONTROL_CATEGORIES and c not in _HARMLESS else c
        for c in text
    )


def is_timed(state: State) -> bool:
    """Whether the puzzle's cost is its time and not its number of moves."""
    return isinstance(state.game, RiverGame) and state.game.puzzle.by_time


def describe_result(state: State) -> str:
    """How a finished match ended."""
    result, players = state.result, state.start.players
    assert result
    runs = zip(players, state.message.runs or [], strict=False)
    sentences = [f"{name} {_describe_run(state, run)}." for name, run in runs]
    if len(players) > 1:
        sentences.append(_verdict(state))
    if result.detail:
        sentences.append(result.detail)
    return printable(" ".join(sentences))


def describe_optimum(state: State, found: Optimum | None) -> str:
    optimum, is_proved = (found.optimum, found.optimum_proved) if found else (None, False)
    if optimum is None:
        return "The puzzle has no solution." if is_proved else "The optimum is not known."
    cost = f"a time of {optimum}" if is_timed(state) else counted(optimum, "move")
    if not is_proved:
        return f"The best solution known takes {cost}; that is not proved least."
    position = state.position
    is_perfect = position.outcome and position.cost == optimum
    return f"The optimum is {cost}{': perfect!' if is_perfect else '.'}"


@contextmanager
def explaining_faults() -> Iterator[None]:
    """Print the details of a bot's fault on its way out, where its one line will follow."""
    try:
        yield
    except HararyError as error:
        _show_details(error)
        raise


def _show_details(error: HararyError) -> None:
    if isinstance(error, BotError | PlayerError) and error.details:
        print(f"{printable(error.details)}\n", file=sys.stderr)


def report_fault(error: HararyError) -> None:
    _show_details(error)
    print(printable(f"{error}\nIt resigns that match."), file=sys.stderr)


def _describe_run(state: State, run: Run) -> str:
    moves = counted(run.move_count, "move")
    if run.status != "solved":
        return f"{_UNSOLVED.get(run.status, _UNSOLVED['playing'])} {moves}"
    return f"solved it in {moves}" + (f" and a time of {run.cost}" if is_timed(state) else "")


def _verdict(state: State) -> str:
    result, players = state.result, state.start.players
    assert result
    if result.winner is None:
        if result.reason == "aborted":
            return "The match was called off."
        return "Draw: the board is full." if result.reason == "board_full" else "Draw."
    winner = SEATS.index(result.winner)
    if fate := _LOSERS_FATE.get(result.reason):
        return f"{players[winner]} wins: {players[1 - winner]} {fate}."
    position = state.position
    if isinstance(position, BoardPosition) and position.winning_mask:
        cells = " ".join(position.game.cell_names(position.winning_mask))
        return f"{players[winner]} wins with {cells}."
    return f"{players[winner]} wins."
