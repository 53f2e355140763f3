"""The options that `play` and `bot` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Opponent = Annotated[
    str | None,
    Option(
        metavar="PLAYER",
        help="engine, random, greedy, a bot's file, a command, or a name on the server.",
        show_default="engine; nobody in a puzzle",
    ),
]
Level = Annotated[
    int | None, Option(metavar="1..10", help="The engine's strength.", show_default="10")
]
Book = Annotated[
    Path | None, Option(metavar="FILE", help="A certificate of cards for the engine to play from.")
]
Seat = Annotated[str | None, Option(metavar="first|second|random", help="The side to take.")]
MoveTime = Annotated[
    float | None, Option("--time", metavar="SECONDS", help="The time for each move.")
]
GameTime = Annotated[
    str | None,
    Option(metavar="SECONDS+INCREMENT", help="The time for the whole game, as in 300+2."),
]
Url = Annotated[
    str | None,
    Option("--url", metavar="URL", help="A server's address. Without it, none is needed."),
]
Name = Annotated[str | None, Option("--name", metavar="NAME", help="What others call you.")]
Code = Annotated[
    str | None, Option("--code", metavar="CODE", help="Your personal code, from the teacher.")
]
JoinCode = Annotated[str | None, Option(metavar="CODE", help="The class's code, if it has one.")]
