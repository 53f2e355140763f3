"""What is to be graded: read from a task file, or made from games on the command line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_type_hints

from harary_clients.course.tasks import MatchTask, PositionsTask, PuzzleTask, Share, Task
from harary_clients.players.submissions import find_player
from harary_clients.system.game_files import open_game
from harary_clients.system.settings_files import SettingsFile
from harary_clients.tournament.player_limits import read_limits, with_clock_read
from harary_clients.tournament.settings import SettingError, Settings
from harary_clients.tournament.toml_settings import SETTING_TYPES, game_beside
from harary_engine import HararyError
from harary_engine.errors import quoted

FORMAT_VERSION = 1
MOST_TASKS = 200
_SHARED_WITH_TOURNAMENTS = (
    *("title", "out", "seed", "time", "clock", "increment", "cpu_time", "margin", "patience"),
    *("startup", "memory", "forbid_engine", "restart", "sandbox", "container", "concurrency"),
    "scheduler",
)
_FILE_TYPES = {key: SETTING_TYPES[key] for key in _SHARED_WITH_TOURNAMENTS} | {
    "submissions": str | list[str],
    "pass_mark": Share,
}
_CLOCK_KEYS = ("time", "clock", "increment")
_KINDS = {PuzzleTask: "a puzzle", MatchTask: "a match", PositionsTask: "positions"}
_TASK_TYPES = {kind: get_type_hints(kind, include_extras=True) for kind in _KINDS}
_TASK_KEYS = {key for types in _TASK_TYPES.values() for key in types} - {"limits"} | {*_CLOCK_KEYS}
_PERCENTAGE = re.compile(r"[0-9]{1,4}(\.[0-9]+)? ?%")


@dataclass(frozen=True)
class Course:
    tasks: Sequence[Task]
    settings: Settings
    """The limits and the place to play; its `players` are the submissions."""
    folder: Path = Path()
    """Where the paths of opponents start."""
    pass_mark: float = 1.0


def course_of_games(games: Sequence[str], submissions: Sequence[str], **options: Any) -> Course:  # noqa: ANN401
    """A point for each game: a puzzle as it is named, or two matches against greedy."""
    tasks = [
        (PuzzleTask if open_game(game).is_puzzle else MatchTask)(name=game, game=game)
        for game in dict.fromkeys(games)
    ]
    return Course(tasks, _settings(tasks, players=submissions, **options))


def load_course(path: Path, submissions: Sequence[str] = (), **options: Any) -> Course:  # noqa: ANN401
    """`submissions` replace the file's own, and then its folder of results is left alone."""
    file = SettingsFile(path, [*_FILE_TYPES, "task"], FORMAT_VERSION)
    tasks = _read_tasks(file)
    values = {key: file.converted(key, _FILE_TYPES[key]) for key in file.values if key != "task"}
    listed, out = values.pop("submissions", []), values.pop("out", None)
    pass_mark = values.pop("pass_mark", 1.0)
    try:
        values = with_clock_read(values)
    except HararyError as error:
        raise file.error("clock", str(error)) from None
    if submissions:
        values["players"] = submissions
    elif listed:
        values["players"] = [listed] if isinstance(listed, str) else listed
        values |= {"players_folder": path.parent, "out": out and path.parent / out}
    else:
        raise HararyError(f"name a bot or a folder of submissions after {path}")
    if options.keys() & {"time", "clock", "cpu_time"}:
        values = {k: v for k, v in values.items() if k not in (*_CLOCK_KEYS, "cpu_time")}
    try:
        return Course(tasks, _settings(tasks, **values | options), path.parent, pass_mark)
    except SettingError as error:
        raise (error if error.key in options else file.error(error.key, str(error))) from None


def _settings(tasks: Sequence[Task], **values: Any) -> Settings:  # noqa: ANN401
    values.setdefault("restart", True)
    return Settings(**values, game=[task.game for task in tasks], count_positions=True)


def _read_tasks(file: SettingsFile) -> list[Task]:
    tables = file.tables("task", _TASK_KEYS)
    if not 1 <= len(tables) <= MOST_TASKS:
        raise HararyError(f"{file.path} needs 1 to {MOST_TASKS} tasks, each under a line [[task]]")
    tasks: dict[str, Task] = {}
    for table in tables:
        task = _read_task(table)
        if tasks.setdefault(task.name, task) is not task:
            raise table.error("name", f"two tasks are called {quoted(task.name)}; name each")
    return list(tasks.values())


def _read_task(table: SettingsFile) -> Task:
    if "game" not in table.values:
        raise table.error("game", 'this task needs a line such as game = "hanoi:disks=5"')
    typed = table.converted("game", str)
    name = game_beside(typed, table.path.parent)
    try:
        is_puzzle = open_game(name).start().game.is_puzzle
    except HararyError as error:
        raise table.error("game", str(error)) from None
    kind = PuzzleTask if is_puzzle else PositionsTask if "positions" in table.values else MatchTask
    values: dict[str, Any] = {"name": typed}
    for key in table.values:
        if key in _TASK_TYPES[kind]:
            values[key] = table.converted(key, _TASK_TYPES[kind][key])
        elif key not in _CLOCK_KEYS:
            raise table.error(key, f"{key} does not apply to {_KINDS[kind]}; leave it out")
    if clock := {key: value for key, value in table.values.items() if key in _CLOCK_KEYS}:
        try:
            values["limits"] = read_limits(clock)
        except HararyError as error:
            raise table.error(next(iter(clock)), str(error)) from None
    values["game"] = name
    task = kind(**values)
    _check_task(task, table)
    return task


def _check_task(task: Task, table: SettingsFile) -> None:
    if isinstance(task, PuzzleTask):
        if isinstance(task.budget, str) and not _PERCENTAGE.fullmatch(task.budget):
            raise table.error("budget", 'a budget is a number, or a share as in budget = "50%"')
        if task.optimum and not task.instances:
            raise table.error("optimum", "optimum is for drawn starts; add instances = 3")
    elif isinstance(task, MatchTask):
        try:
            opponent = find_player(task.opponent, table.path.parent)
        except HararyError as error:
            raise table.error("opponent", str(error)) from None
        if opponent.problem or opponent.kind == "remote":
            problem = opponent.problem or "it is remote"
            raise table.error("opponent", f"this opponent cannot be run: {problem}")
    elif isinstance(task.positions, list):
        for key in sorted(table.values.keys() & {"depth", "defend", "seat"}):
            raise table.error(key, f"{key} is for drawn positions, as in positions = 10")
