"""The arguments and options that unrelated commands have in common."""

from typing import Annotated

from typer import Argument, Option

from harary_engine.cores import usable_cores
from harary_engine.solvers.dispatch import LEAST_MEMORY_MB, MAX_THREADS

GAME_HELP = "A name such as elly:board=4x4, or a puzzle file."

Played = Annotated[list[str] | None, Argument(metavar="[MOVE...]", help="The moves played so far.")]
Seconds = Annotated[
    float | None, Option("--time", metavar="SECONDS", help="Search for at most this long.")
]
Memory = Annotated[
    int, Option(metavar="MB", min=LEAST_MEMORY_MB, help="The most that a search may take.")
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


def all_cores() -> int:
    return min(usable_cores(), MAX_THREADS)
