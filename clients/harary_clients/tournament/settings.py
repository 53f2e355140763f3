"""Everything that an organiser can choose. The names are those of the flags and the TOML keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from harary_clients.players.restrictions import Restrictions
from harary_clients.tournament.player_limits import PlayerLimits, read_limits
from harary_engine import HararyError
from harary_engine.errors import quoted, suggestion

Format = Literal["round-robin", "gauntlet", "swiss", "knockout"]

DEFAULT_GAMES = 2
MOST_SPRT_GAMES = 20_000
PATIENCE, REMOTE_PATIENCE = 10.0, 120.0
_HOUR, _WEEK = 3600.0, 7 * 24 * 3600.0
# A float bound allows fractions.
_RANGES: dict[str, tuple[float, float]] = {
    "games": (1, 1_000_000),
    "rounds": (1, 100),
    "time": (0.001, _WEEK),
    "clock": (0.001, _WEEK),
    "cpu_time": (0.001, _HOUR),
    "increment": (0.0, _HOUR),
    "margin": (0.0, _HOUR),
    "patience": (0.001, _WEEK),
    "startup": (0.001, _HOUR),
    "memory": (0, 1 << 30),
    "seed": (0, 2**63 - 1),
    "opening_moves": (0, 100),
    "sprt_error": (0.0001, 0.4),
    "concurrency": (1, 256),
    "port": (0, 65_535),
    "wait": (0.0, _WEEK),
}
_MOST_ELO = 1000
# These decide what a result means, so a folder holds games under only one set of them.
_RULES = (
    *("format", "time", "clock", "increment", "margin", "patience", "startup", "memory"),
    *("seed", "opening_moves", "sprt", "sprt_error", "forbid_engine", "restart", "cpu_time"),
)


class SettingError(HararyError):
    def __init__(self, key: str, problem: str, item: str = "") -> None:
        super().__init__(problem)
        self.key, self.item = key, item


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Times are in seconds, and memory is in MB. docs/tournaments.md explains each setting."""

    game: str | Sequence[str]
    players: Sequence[str]
    format: Format = "round-robin"
    games: int | None = None
    rounds: int | None = None
    time: float | None = None
    clock: float | None = None
    increment: float = 0.0
    limits: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """For a player's name, its own `time`, `clock`, `increment`, `nodes` and `depth`."""
    margin: float = 0.1
    patience: float | None = None
    startup: float = 10.0
    memory: int = 1024
    seed: int = 0
    openings: str | Path | None = None
    opening_moves: int | None = None
    sprt: tuple[float, float] | None = None
    sprt_error: float = 0.05
    forbid_engine: bool = False
    restart: bool = False
    cpu_time: float | None = None
    sandbox: bool = False
    container: str | None = None
    count_positions: bool = False
    """Whether the records say how many positions each Python bot expanded."""
    concurrency: int | None = None
    out: str | Path | None = None
    title: str | None = None
    url: str | None = None
    secret: str | None = None
    port: int | None = None
    wait: float = 120.0
    scheduler: str | None = None
    players_folder: Path = Path()
    """Where the paths and commands in `players` start."""

    def __post_init__(self) -> None:
        for key, (least, most) in _RANGES.items():
            _check_number(key, getattr(self, key), least, most)
        object.__setattr__(self, "format", "-".join(self.format.lower().replace("_", " ").split()))
        if self.format not in get_args(Format):
            fix = suggestion(self.format, get_args(Format))
            raise SettingError("format", f"there is no format {quoted(self.format)}; {fix}")
        if not self.game_names:
            raise SettingError("game", "name a game, such as gomoku")
        if self.sprt and not -_MOST_ELO <= self.sprt[0] < self.sprt[1] <= _MOST_ELO:
            raise SettingError("sprt", f"sprt takes two rising Elo figures within ±{_MOST_ELO}")
        self._check_combinations()
        for name in self.limits:
            self._check_limits(name)

    @property
    def game_names(self) -> list[str]:
        return [self.game] if isinstance(self.game, str) else list(self.game)

    @property
    def games_a_pair(self) -> int:
        return self.games or (MOST_SPRT_GAMES if self.sprt else DEFAULT_GAMES)

    def limits_of(self, name: str) -> PlayerLimits:
        """A player's own limits, with the tournament's clock unless it has one of its own."""
        own = self.limits.get(name, {})
        if own.keys() & {"time", "clock"}:
            return read_limits(own)
        shared = {"time": self.time, "clock": self.clock, "increment": self.increment}
        return read_limits({**shared, **own})

    def rules(self) -> dict[str, Any]:
        # None is what a folder from before there was a sandbox has.
        sandbox = self.container or self.sandbox or None
        return {key: getattr(self, key) for key in _RULES} | {"sandbox": sandbox}

    def restrictions(self) -> Restrictions:
        return Restrictions(
            startup=self.startup,
            memory_mb=self.memory,
            forbid_engine=self.forbid_engine,
            cpu_time=self.cpu_time,
            margin=self.margin,
            sandbox=self.sandbox,
            container=self.container,
            count_positions=self.count_positions,
        )

    def _check_limits(self, name: str) -> None:
        try:
            own = self.limits_of(name)
        except HararyError as error:
            raise SettingError("limits", f"the limits of {name}: {error}", name) from None
        if (own.time or own.clock) and not (self.time or self.clock):
            problem = f"{name} has a clock of its own; give time or clock for the other players"
            raise SettingError("limits", problem, name)

    def _check_combinations(self) -> None:
        is_paired = self.format in ("swiss", "knockout")
        for key, is_wrong, problem in (
            ("clock", self.time and self.clock, "give time (a move) or clock (a game), not both"),
            ("cpu_time", self.cpu_time and (self.time or self.clock), "cpu_time is for no clock"),
            ("increment", self.increment and not self.clock, "an increment needs a clock"),
            ("patience", self.patience and (self.time or self.clock), "patience is for no clock"),
            ("rounds", self.rounds and self.format != "swiss", "only swiss takes rounds"),
            ("sprt", self.sprt and is_paired, f"sprt does not go with {self.format}"),
            ("sprt", self.sprt and self.games_a_pair % 2, "sprt needs an even number of games"),
            (
                "opening_moves",
                self.openings and self.opening_moves is not None,
                "give openings (a file) or opening_moves (seeded), not both",
            ),
            ("port", self.url and self.port is not None, "give url or port, not both"),
            ("scheduler", self.url and self.scheduler, "give url or scheduler, not both"),
            ("url", self.url and not self.secret, "give the secret that harary serve printed"),
        ):
            if is_wrong:
                raise SettingError(key, problem)


def _check_number(key: str, value: object, least: float, most: float) -> None:
    if value is None:
        return
    is_whole = isinstance(least, int)
    if not isinstance(value, int if is_whole else (int, float)) or not least <= value <= most:
        kind = "a whole number" if is_whole else "a number"
        raise SettingError(key, f"{key} must be {kind} from {least} to {most}, not {value!r}")
