"""The table of animals: winner or loser, and the least board, moves and handicap."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeVar, cast

from harary_engine.errors import quoted
from harary_engine.games import Game, HararyError
from harary_engine.games.board import PlaneGame
from harary_engine.games.board.grids import Grid
from harary_engine.games.board.limits import MAX_HANDICAP
from harary_engine.games.board.shapes import ANIMALS, format_shape, parse_shape
from harary_engine.games.catalog import with_options
from harary_engine.games.names import fold, parse_name
from harary_engine.kernel.compiler import prepare
from harary_engine.proofs.paving import Paving
from harary_engine.solvers.common.attempts import subtask
from harary_engine.solvers.common.task import Solution, Task
from harary_engine.solvers.dispatch import check_limits, prepare_solver
from harary_engine.solvers.plane.boards import Rounds, square_boards
from harary_engine.solvers.plane.pavings import NoPaving, PavingSearch
from harary_engine.solvers.plane.polyforms import flattest, polyforms
from harary_engine.solvers.plane.solver import find_win
from harary_engine.solvers.tables.table import Entry, Table

T = TypeVar("T")

LARGEST_SIZE = 8
COLUMNS = ("animal", "verdict", "paving", "board", "moves", "least_moves", "handicap")
NOTE = (
    "verdict is for the plane, and paving is the period of one that beats the animal. board is "
    "the side of the least square board that the first player wins, and moves the fewest stones "
    "he needs there. least_moves and handicap are the least on any board up to the limit; a "
    "board of none means no win within it. A cell that ran out of time shows its bounds, as in "
    "6..7 or >=6."
)


@dataclass(frozen=True)
class TableSettings:
    grid: Grid
    most_side: int
    weak: bool
    seconds: float
    """For each cell."""
    handicaps: bool = True


class Bounds(NamedTuple):
    """A least value lies from `low` to `high`. No `high` is known; no `low` means there is none."""

    low: int | None
    high: int | None

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    @property
    def entry(self) -> Entry:
        if self.is_exact:
            return "none" if self.low is None else self.low
        return f">={self.low}" if self.high is None else f"{self.low}..{self.high}"


def animals_of_size(grid: Grid, size: int) -> list[str]:
    """Each by its name, or where it has none by its drawing."""
    if not 1 <= size <= LARGEST_SIZE:
        raise HararyError(f"the size must be from 1 to {LARGEST_SIZE} cells, not {size}")
    names = {
        flattest(grid, parse_shape(animal.drawing)): name
        for name, animal in ANIMALS.items()
        if grid.name == "square"
    }
    return [names.get(shape) or format_shape(shape) for shape in polyforms(grid, size)]


def animal_table(animals: Sequence[str], settings: TableSettings, task: Task) -> Table:
    """A row for each name or drawing. Once `task` is stopped, the rows so far."""
    check_limits(settings.seconds, task.threads, task.memory_mb)
    games = [_on_the_plane(animal, settings.grid) for animal in animals]
    prepare("solvers.board")
    rows = []
    for number, (animal, game) in enumerate(zip(animals, games, strict=True), start=1):
        if not task.stop.is_set():
            row_task = subtask(task, f"{animal} ({number} of {len(animals)})")
            rows.append([animal.strip(), *_Row(game, settings, row_task).entries()])
    rules = "weak" if settings.weak else "strong"
    title = f"Animals: {settings.grid.name} grid, {rules} rules, sides up to {settings.most_side}"
    return Table(title, COLUMNS if settings.handicaps else COLUMNS[:-1], rows, NOTE)


def _on_the_plane(animal: str, grid: Grid) -> PlaneGame:
    is_drawing = set(fold(animal)) <= set("x./+")
    name = f"animal:shape={animal}" if is_drawing else animal
    for key in ("board", "rules", "handicap", "grid"):
        if key in parse_name(name)[1]:
            raise HararyError(f"the table sets {key} itself; leave it out of {quoted(animal)}")
    if with_options(name).is_puzzle:
        raise HararyError(f"{quoted(animal)} is a puzzle, and this table is of animals")
    return cast(PlaneGame, with_options(name, board="plane", grid=grid.name))


class _Row:
    def __init__(self, game: PlaneGame, settings: TableSettings, task: Task) -> None:
        self._game, self._settings, self._task = game, settings, task
        self._size = min(map(len, game.rules.shapes))
        self._known: dict[Game, Solution] = {}
        self._boards = self._boards_with(handicap=0)

    def entries(self) -> Iterator[Entry]:
        paving = self._in_time(lambda task: PavingSearch(self._game.rules, task.stop).run())
        if isinstance(paving, Paving):
            yield from ("loser", f"{paving.width}x{paving.height}", None, None, None)
            first_handicap = 1
        else:
            side = self._narrow(partial(_least_side, boards=self._boards))
            is_winner = side.high or self._wins_beyond_the_limit()
            yield "winner" if is_winner else "unknown"
            yield "none" if is_winner or paving is NoPaving.IMPOSSIBLE else "not found"
            yield side.entry
            yield from self._move_entries(side)
            first_handicap = 0
        if self._settings.handicaps:
            # One stone short of the shape, a handicap wins on the first turn.
            handicaps = range(first_handicap, min(self._size, MAX_HANDICAP + 1))
            yield self._narrow(lambda rounds: self._least_handicap(rounds, handicaps)).entry

    def _move_entries(self, side: Bounds) -> Iterator[Entry]:
        if side.low is None or side.high is None:
            yield from (None, None)
            return
        larger = [board for n, board in self._boards.items() if n >= side.low]
        for boards in ([self._boards[side.high]], larger):
            yield self._narrow(partial(self._least_moves, boards=boards)).entry

    def _wins_beyond_the_limit(self) -> bool:
        prepare_solver(self._game)
        return self._in_time(partial(find_win, self._game)).result == "first"

    def _least_moves(self, rounds: Rounds, boards: list[Game]) -> Bounds:
        lows, highs = [], []
        for board in boards:
            found = rounds.search(board, shortest=True)
            if found.result == "first" and found.length:
                highs.append(found.length)
            if found.result in ("first", "unknown"):
                least = found.length if found.optimal else found.lower_bound
                lows.append(max(least or 0, self._size))
            if self._size in highs:
                break
        return Bounds(min(lows, default=None), min(highs, default=None))

    def _least_handicap(self, rounds: Rounds, handicaps: range) -> Bounds:
        def wins_somewhere(handicap: int) -> bool | None:
            side = _least_side(rounds, self._boards_with(handicap))
            return bool(side.high) if side.high or side.is_exact else None

        return _least(handicaps, wins_somewhere)

    def _boards_with(self, handicap: int) -> dict[int, Game]:
        rules = "weak" if self._settings.weak else "strong"
        return square_boards(self._game, self._settings.most_side, rules=rules, handicap=handicap)

    def _narrow(self, measure: Callable[[Rounds], Bounds]) -> Bounds:
        """Measure in ever longer rounds, until the bounds meet or the cell's time is over."""

        def narrow(task: Task) -> Bounds:
            rounds = Rounds(task, self._known)
            for _ in rounds:
                if (bounds := measure(rounds)).is_exact:
                    break
            return bounds

        return self._in_time(narrow)

    def _in_time(self, work: Callable[[Task], T]) -> T:
        with self._task.stop.within(self._settings.seconds) as deadline:
            return work(replace(self._task, stop=deadline))


def _least_side(rounds: Rounds, boards: dict[int, Game]) -> Bounds:
    def wins(side: int) -> bool | None:
        result = rounds.search(boards[side]).result
        return None if result == "unknown" else result == "first"

    return _least(boards, wins)


def _least(values: Iterable[int], holds: Callable[[int], bool | None]) -> Bounds:
    """Bounds on the least of rising `values` that `holds`, where None is not known."""
    low = None
    for value in values:
        verdict = holds(value)
        if low is None and verdict is not False:
            low = value
        if verdict:
            return Bounds(low, value)
    return Bounds(low, None)
