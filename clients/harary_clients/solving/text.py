"""An answer in words and drawings."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace

from harary_clients.solving.paving_pictures import paving_text
from harary_clients.solving.question import Answer
from harary_engine import Game, Position, Solution
from harary_engine.games.board import BoardGame, PlaneGame
from harary_engine.games.integers import decimal_text

LINE_WIDTH = 100
MOST_MOVES_SHOWN = 1_100
RESULTS = {
    "first": "the first player (X) wins",
    "second": "the second player (O) wins",
    "draw": "draw",
    "solved": "solved",
    "unsolvable": "unsolvable",
    "unknown": "unknown",
}


def describe_answer(answer: Answer) -> str:
    subject = answer.subject
    game = subject if isinstance(subject, Game) else subject.game
    parts = [f"{_heading(subject)}\n{game.summary}"]
    if isinstance(game, BoardGame) and not game.rules.k:
        parts.append(str(game))
    parts.append(str(subject))
    if answer.solution.paving and isinstance(game, PlaneGame):
        parts.append(paving_text(game, answer.solution.paving))
    parts.append("\n".join(_findings(game, answer)))
    if answer.values and isinstance(subject, Position):
        parts.append("\n".join(_values(subject, answer.values)))
    return "\n\n".join(parts)


def describe_value(game: Game, solution: Solution) -> str:
    """The result and the length in a few words, with as much certainty as was proved."""
    words = RESULTS[solution.result]
    if solution.length and not game.is_puzzle:
        words += f" in {'' if solution.optimal else 'at most '}{counted(solution.length, 'move')}"
    elif solution.length is not None and game.is_puzzle:
        is_timed = game.describe().get("minimize") == "time"
        words += (
            f" in a time of {decimal_text(solution.length)}"
            if is_timed
            else f" in {counted(solution.length, 'move')}"
        )
        words += " (optimal)" if solution.optimal else " (not proved optimal)"
    if solution.lower_bound and solution.lower_bound > 1 and not solution.optimal:
        what = "solution" if game.is_puzzle else "win"
        words += f"; no {what} takes less than {decimal_text(solution.lower_bound)}"
    return words


def _heading(subject: Game | Position) -> str:
    if isinstance(subject, Game):
        return subject.name
    heading = subject.game.name
    if subject.moves:
        heading += f" after {' '.join(subject.moves)}"
    if not subject.game.is_puzzle and not subject.outcome:
        heading += f", {subject.turn} player to move"
    return heading


def _findings(game: Game, answer: Answer) -> Iterator[str]:
    solution = answer.solution
    yield f"Result: {describe_value(game, solution)}"
    if solution.note:
        yield textwrap.fill(solution.note, LINE_WIDTH)
    if solution.moves:
        yield list_moves("Solution" if game.is_puzzle else "Main line", solution.moves)
    elif solution.best_move:
        hint = " (harary hanoi moves prints them all)" if game.family == "hanoi" else ""
        yield f"First move: {solution.best_move}{hint}"
    if solution.solutions:
        yield f"Optimal solutions: {decimal_text(solution.solutions)}"
    if solution.states is not None:
        yield f"Reachable states: {decimal_text(solution.states)}"
    yield f"Searched {answer.nodes:,} nodes in {answer.seconds:.2f} s"


def list_moves(label: str, moves: list[str]) -> str:
    text = f"{label}: {' '.join(moves[:MOST_MOVES_SHOWN])}"
    if len(moves) > MOST_MOVES_SHOWN:
        text += f" ... (--json lists all {len(moves):,})"
    return textwrap.fill(text, LINE_WIDTH, subsequent_indent="    ", break_on_hyphens=False)


def _values(position: Position, values: dict[str, Solution]) -> Iterator[str]:
    """Moves of equal value together, the best for the mover first."""

    def rank(move: str) -> tuple[int, int]:
        result, length = values[move].result, values[move].length or 0
        if result in (position.turn, "solved"):
            return 0, length
        return {"draw": 1, "unknown": 2}.get(result, 3), -length

    groups: dict[str, list[str]] = {}
    for move in sorted(values, key=rank):
        value = replace(values[move], lower_bound=None)
        groups.setdefault(describe_value(position.game, value), []).append(move)
    yield "Every move:"
    for words, moves in groups.items():
        yield list_moves(f"  {words}", moves)


def counted(number: int, noun: str) -> str:
    return f"{decimal_text(number)} {noun}{'' if number == 1 else 's'}"
