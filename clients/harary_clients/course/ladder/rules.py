"""A ladder's TOML file: a tournament's games and limits, and the terms for handing in."""

from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from harary_clients.system.settings_files import SettingsFile
from harary_clients.tournament.settings import Settings
from harary_clients.tournament.toml_settings import settings_in

_TOURNAMENT_KEYS = (
    *("game", "players", "title", "out", "games", "concurrency", "seed", "openings"),
    *("opening_moves", "time", "clock", "increment", "cpu_time", "margin", "patience"),
    *("startup", "memory", "forbid_engine", "restart", "sandbox", "container"),
)
# Each with its default and its largest value. 5 MB stays within a player's burst of messages.
_LIMITS = {
    "upload_mb": (2, 5),
    "unpacked_mb": (20, 256),
    "files": (200, 5000),
    "uploads_a_day": (20, 1000),
}
GAMES_A_VERSION = 100


@dataclass(frozen=True, kw_only=True)
class Rules:
    """docs/ladder.md explains each."""

    settings: Settings
    title: str
    out: Path
    games: int
    deadline: float | None
    upload_mb: int
    unpacked_mb: int
    files: int
    uploads_a_day: int


def load_rules(path: Path, **changes: Any) -> Rules:  # noqa: ANN401
    """`changes` are settings from the command line."""
    file = SettingsFile(path, [*_TOURNAMENT_KEYS, *_LIMITS, "deadline"])
    deadline = _deadline(file)
    limits = {key: _limit(file, key) for key in _LIMITS}
    file.values = {"sandbox": True, "players": []} | file.values
    settings = settings_in(file, changes)
    return Rules(
        settings=settings,
        title=(settings.title or path.stem)[:100],
        out=Path(settings.out or path.with_name(f"{path.stem}-ladder")),
        games=settings.games or GAMES_A_VERSION,
        deadline=deadline,
        **limits,
    )


def _limit(file: SettingsFile, key: str) -> int:
    default, most = _LIMITS[key]
    value = file.values.pop(key, default)
    if type(value) is not int or not 1 <= value <= most:
        raise file.error(key, f"{key} must be a whole number from 1 to {most}, not {value!r}")
    return value


def _deadline(file: SettingsFile) -> float | None:
    """Without an offset it is this machine's time, and a day alone lasts to its end."""
    if "deadline" not in file.values:
        return None
    text = str(file.values.pop("deadline")).strip()
    try:
        if len(text) <= len("2030-01-31"):
            return datetime.combine(date.fromisoformat(text), time.max).timestamp()
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError, OSError):
        raise file.error("deadline", "write it as deadline = 2030-01-31 17:00:00") from None
