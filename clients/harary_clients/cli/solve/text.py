"""An answer in words and drawings."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace

from harary_clients.cli.shared.wording import LINE_WIDTH, describe_value, list_moves
from harary_clients.cli.solve.paving_pictures import paving_text
from harary_clients.cli.solve.question import Answer
from harary_engine import Game, Position, Solution
from harary_engine.games.board import BoardGame, PlaneGame
from harary_engine.games.integers import decimal_text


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
