"""`harary games`: list and draw what there is to play."""

import json
from typing import Annotated

from typer import Argument, Option

from harary_clients.system.game_files import open_game
from harary_engine import Game
from harary_engine.games import example_games

OPTIONS = """\
Add options after a colon, as in elly:board=5x5,rules=weak. To see one game: harary games NAME
  boards            board=WxH  rules=weak  handicap=N  p=N  q=N  wrap=torus  grid=hex|triangle
  several animals   fatty+skinny
  your own animal   animal:shape=XX./.XX
  k in a row        mnk:k=4 (tictactoe and gomoku are short names)
  hanoi             disks=N  pegs=N  from=ABA  to=C  graph=cyclic|linear|star
  rivers            n=N  boat=N  island=optional|required  times=1+2+5+10, or a .toml file"""


def games(
    game: Annotated[str | None, Argument(help="Show only this game, with its board.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """List and draw the games."""
    shown = [open_game(game)] if game else example_games()
    if as_json:
        fields = ("name", "title", "family", "summary")
        print(json.dumps([{field: getattr(one, field) for field in fields} for one in shown]))
    elif game:
        _show(shown[0])
    else:
        _show_gallery(shown)


def _show(game: Game) -> None:
    print(f"{game.title} ({game.name})\n{game.summary}\n\n{game}")
    if game.family == "board":
        print(f"\n{game.start()}")


def _show_gallery(shown: list[Game]) -> None:
    from rich.columns import Columns
    from rich.console import Console
    from rich.text import Text

    def card(game: Game, *details: str) -> Text:
        lines = "\n".join([game.name, *details, str(game), ""])
        return Text.assemble((game.title, "bold"), "\n", lines)

    console = Console(highlight=False, markup=False)
    console.print("Build the shape before your opponent does, turned or flipped in any way.\n")
    console.print(Columns([card(game) for game in shown if not game.is_puzzle], padding=(0, 3)))
    for game in shown:
        if game.is_puzzle:
            console.print(card(game, game.summary))
    print(OPTIONS)
