"""`harary check`."""

import asyncio
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from harary_clients.cli.shared import tournament_options as limits
from harary_engine import HararyError

if TYPE_CHECKING:
    from harary_clients.tournament import Settings


def check(
    players: Annotated[
        list[str] | None,
        Argument(help="Bots or folders of submissions; by default those of --config."),
    ] = None,
    game: Annotated[
        list[str] | None,
        Option("--game", metavar="GAME", show_default="tictactoe; gomoku for a Gomocup engine"),
    ] = None,
    config: limits.Config = None,
    time: limits.Time = None,
    clock: limits.Clock = None,
    increment: limits.Increment = None,
    margin: limits.Margin = None,
    patience: limits.Patience = None,
    startup: limits.Startup = None,
    memory: limits.Memory = None,
    forbid_engine: limits.ForbidEngine = False,
    restart: limits.Restart = False,
) -> None:
    """Try bots as a tournament would run them, and say how to mend what is wrong.

    The exit status is 1 if any of them has a fault.
    """
    options = dict(locals())  # All but `config` are fields of `Settings`.
    from harary_clients.players.submissions import find_players

    if not (players or config):
        raise HararyError("name a bot or a folder, as in harary check mybot.py --game gomoku")
    if not (game or config):
        kinds = {spec.kind for text in players or [] for spec in find_players(text).players}
        game = ["gomoku" if "gomocup" in kinds else "tictactoe"]
    del options["config"]
    options |= {"game": game or None, "players": players or None}
    if not asyncio.run(_all_pass(limits.settings_from(config, options))):
        raise typer.Exit(1)


async def _all_pass(settings: "Settings") -> bool:
    from harary_clients.tournament.check import check_players

    passes = []
    async for finding in check_players(settings):
        print(finding, flush=True)
        passes.append(finding.fault is None)
    if not passes:
        raise HararyError("only local players can be checked; name a file, a command or a folder")
    if len(passes) > 1:
        print(f"\n{sum(passes)} of {len(passes)} are ready.")
    return all(passes)
