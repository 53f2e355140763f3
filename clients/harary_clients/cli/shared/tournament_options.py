"""The options that `harary tournament` and `harary check` share. None leaves the default."""

from collections.abc import Callable
from functools import partial
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Option

from harary_clients.tournament import Settings, load_settings
from harary_clients.tournament.player_limits import with_clock_read

Command = TypeVar("Command", bound=Callable[..., None])

Config = Annotated[
    Path | None, Option(metavar="FILE", help="A TOML file of settings; options override it.")
]
_limit = partial(Option, rich_help_panel="Limits")


def _seconds(text: str, default: str | bool = False) -> object:
    return _limit(metavar="SECONDS", help=text, show_default=default)


def _limits(
    *,
    time: Annotated[float | None, _seconds("For each move.", "no clock")] = None,
    clock: Annotated[
        str | None,
        _limit(metavar="SECONDS[+INCREMENT]", help="For all of a player's moves, as in 30+1."),
    ] = None,
    increment: Annotated[float | None, _seconds("Added to --clock after each move.")] = None,
    cpu_time: Annotated[
        float | None, _seconds("CPU time for each move, in place of a clock.")
    ] = None,
    margin: Annotated[float | None, _seconds("How late a move may be.", "0.1")] = None,
    patience: Annotated[
        float | None, _seconds("With no clock, silence this long is a hang.", "10; remote 120")
    ] = None,
    startup: Annotated[float | None, _seconds("For a player's process to start.", "10")] = None,
    memory: Annotated[
        int | None, _limit(metavar="MB", help="For a player; 0 is no limit.", show_default="1024")
    ] = None,
    forbid_engine: Annotated[
        bool, _limit("--forbid-engine", help="Python entrants cannot import the engine's search.")
    ] = False,
    restart: Annotated[
        bool, _limit("--restart", help="Start a new process for each game.")
    ] = False,
    sandbox: Annotated[
        bool, _limit("--sandbox", help="Confine each bot and its build, or refuse to run.")
    ] = False,
    container: Annotated[
        str | None,
        _limit(
            metavar='"ENGINE IMAGE"', help="A container as the sandbox, in place of bubblewrap."
        ),
    ] = None,
) -> None:
    """Only its signature is used. The names are fields of `Settings`."""


def with_limits(command: Command) -> Command:
    """Give a command the options of `_limits`, which reach it as `**limits`."""
    *own, _ = signature(command).parameters.values()
    whole = Signature([*own, *signature(_limits).parameters.values()])
    command.__signature__ = whole  # type: ignore[attr-defined]
    command.__annotations__ |= _limits.__annotations__
    return command


def given_options(options: dict[str, Any]) -> dict[str, Any]:
    return with_clock_read(
        {key: value for key, value in options.items() if value is not None and value is not False}
    )


def settings_from(config: Path | None, options: dict[str, Any]) -> Settings:
    """The file's settings, if there is one, under the options that were given."""
    given = given_options(options)
    return load_settings(config, **given) if config else Settings(**given)
