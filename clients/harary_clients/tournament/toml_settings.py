"""Settings from a TOML file."""

from os import PathLike
from pathlib import Path
from typing import Any, get_type_hints

import msgspec

from harary_clients.system.settings_files import SettingsFile
from harary_clients.tournament.entrants import find_entrants
from harary_clients.tournament.events import load_events
from harary_clients.tournament.player_limits import with_clock_read
from harary_clients.tournament.settings import SettingError, Settings
from harary_engine import HararyError

_TYPES: dict[str, Any] = get_type_hints(Settings) | {"openings": str, "out": str, "format": str}
_TYPES["clock"] = float | str
del _TYPES["players_folder"]
_EXAMPLES = {"game": '"gomoku"', "players": '["engine", "alice.py"]', "sprt": "[0, 10]"}


def load_settings(path: str | PathLike[str], **changes: Any) -> Settings:  # noqa: ANN401
    """The file's settings with `changes` on top. The file's paths start at its own folder."""
    file = SettingsFile(Path(path), _TYPES)
    values = {key: _converted(file, key) for key in file.values}
    try:
        values = with_clock_read(values)
    except HararyError as error:
        raise file.error("clock", str(error)) from None
    folder = file.path.parent
    for key in values.keys() & {"openings", "out"}:
        values[key] = folder / str(values[key])
    if "game" in values:
        names = [values["game"]] if isinstance(values["game"], str) else values["game"]
        values["game"] = [str(folder / name) if _is_puzzle_file(name) else name for name in names]
    if "players" not in changes:
        values["players_folder"] = folder
    values |= changes
    for key in ("game", "players"):
        if key not in values:
            raise HararyError(f"{path} needs a line such as {key} = {_EXAMPLES[key]}")
    try:
        settings = Settings(**values)
        load_events(settings)
        find_entrants(settings)
    except SettingError as error:
        if error.key in changes:
            raise
        raise file.error(error.key, str(error), error.item) from None
    return settings


def _is_puzzle_file(name: str) -> bool:
    return name.strip().lower().endswith(".toml")


def _converted(file: SettingsFile, key: str) -> Any:  # noqa: ANN401
    value = file.values[key]
    if key == "players" and isinstance(value, str):
        return [value]
    try:
        return msgspec.convert(value, _TYPES[key], strict=False)
    except msgspec.ValidationError as error:
        example = f", as in {key} = {_EXAMPLES[key]}" if key in _EXAMPLES else ""
        problem = str(error).replace("`", "").replace(" | null", "").lower()
        raise file.error(key, f"{key}: {problem}{example}") from None
