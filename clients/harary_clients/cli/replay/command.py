"""`harary replay`: show a recorded game, and go over it with the engine."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from harary_clients.cli.replay.printing import list_games, replays, show_game, show_review
from harary_engine import HararyError
from harary_engine.solvers.dispatch import check_seconds
from harary_protocol.records.reading import read_games
from harary_protocol.records.record import RecordError


def replay(
    file: Annotated[
        Path, Argument(help="A .psq, .sgf or JSON Lines file, or a tournament's folder.")
    ],
    number: Annotated[
        int | None, Argument(help="Which game, from 1. Without it, several games are listed.")
    ] = None,
    steps: Annotated[
        bool, Option("--steps", help="Draw every position; in a terminal, Enter goes on.")
    ] = False,
    analyse: Annotated[
        bool, Option("--analyse", "--analyze", help="Value each move, and name the mistakes.")
    ] = False,
    seconds: Annotated[
        float, Option("--time", metavar="SECONDS", help="For the analysis of the whole game.")
    ] = 10,
) -> None:
    """Show a game from Piskvork, an SGF file, harary export or a tournament's folder."""
    check_seconds(seconds)
    games = list(replays(read_games(file)))
    if number is None and len(games) > 1:
        if steps or analyse:
            raise HararyError(f"{file} holds {len(games)} games; add the number of one")
        list_games(games)
        return
    if number is not None and not 1 <= number <= len(games):
        raise HararyError(f"the games in {file} run from 1 to {len(games)}, not {number}")
    game = games[(number or 1) - 1]
    if isinstance(game, RecordError):
        raise game
    show_game(game, steps)
    if analyse:
        show_review(game, seconds)
