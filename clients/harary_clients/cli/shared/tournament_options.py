"""The options that `harary tournament` and `harary check` share. None leaves the default."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from harary_clients.tournament import Settings

LIMITS = "Limits"


def _seconds(help_text: str, default: str | bool = False) -> Any:  # noqa: ANN401
    return Option(metavar="SECONDS", help=help_text, show_default=default, rich_help_panel=LIMITS)


Config = Annotated[
    Path | None, Option(metavar="FILE", help="A TOML file of settings; options override it.")
]
Time = Annotated[float | None, _seconds("For each move.", "no clock")]
Clock = Annotated[float | None, _seconds("For all of a player's moves in a game.")]
Increment = Annotated[float | None, _seconds("Added to --clock after each move.")]
Margin = Annotated[float | None, _seconds("How late a move may be.", "0.1")]
Patience = Annotated[
    float | None, _seconds("With no clock, silence this long is a hang.", "10; remote 120")
]
Startup = Annotated[float | None, _seconds("For a player's process to start.", "10")]
Memory = Annotated[
    int | None,
    Option(
        metavar="MB",
        help="For a player; 0 is no limit.",
        show_default="1024",
        rich_help_panel=LIMITS,
    ),
]
ForbidEngine = Annotated[
    bool,
    Option(
        "--forbid-engine",
        help="Python entrants cannot import the engine's search.",
        rich_help_panel=LIMITS,
    ),
]
Restart = Annotated[
    bool, Option("--restart", help="Start a new process for each game.", rich_help_panel=LIMITS)
]


def settings_from(config: Path | None, options: dict[str, Any]) -> "Settings":
    """The file's settings, if there is one, under the options that were given."""
    from harary_clients.tournament import Settings, load_settings

    given = {
        key: value for key, value in options.items() if value is not None and value is not False
    }
    return load_settings(config, **given) if config else Settings(**given)
