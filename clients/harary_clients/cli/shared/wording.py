"""A solution in words."""

import textwrap

from harary_engine import Game, Solution
from harary_engine.games.integers import counted, decimal_text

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


def list_moves(label: str, moves: list[str]) -> str:
    text = f"{label}: {' '.join(moves[:MOST_MOVES_SHOWN])}"
    if len(moves) > MOST_MOVES_SHOWN:
        text += f" ... (--json lists all {len(moves):,})"
    return textwrap.fill(text, LINE_WIDTH, subsequent_indent="    ", break_on_hyphens=False)
