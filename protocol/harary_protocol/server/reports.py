"""The store's contents as tables for a spreadsheet, and as game records."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from msgspec.structs import astuple, replace

from harary_engine.errors import quoted, suggestion
from harary_engine.games import SEATS, HararyError
from harary_protocol.records.json_lines import json_line
from harary_protocol.records.record import GameRecord
from harary_protocol.records.sgf import sgf_game
from harary_protocol.server.assignments.gradebook import Gradebook
from harary_protocol.server.assignments.marking import StoredAssignment
from harary_protocol.server.database import open_for_reading
from harary_protocol.server.game_cache import game_key
from harary_protocol.server.store import Store
from harary_protocol.server.stored_match import MatchHeader, StoredMatch
from harary_protocol.spreadsheet import BYTE_ORDER_MARK, Cell, csv_lines

Pages = Iterator[list[list[Cell]]]
"""A table's rows, the headings first, in lots small enough not to hold up the server."""


class _Context:
    """What the exports say about a match beyond what is stored with it."""

    def __init__(self, store: Store) -> None:
        self._store, self._assignments = store, Gradebook(store).assignments
        self._numbers = {player.key: player.number for player in store.players()}

    def numbers(self, header: MatchHeader) -> tuple[str | None, ...]:
        by_seat = {seat: self._numbers.get(key) for key, seat in header.seat_of.items()}
        return tuple(map(by_seat.get, range(len(header.players))))

    def assignment(self, header: MatchHeader) -> str | None:
        assignment = self._assignments.get(header.assignment or "")
        return assignment.task.title if assignment else None

    def optimum(self, header: MatchHeader) -> int | str | None:
        assignment = self._assignments.get(header.assignment or "")
        if assignment and assignment.optimum is not None:
            return assignment.optimum
        best = self._store.optimum(game_key(header.game, header.definition))
        return best.cost if best and not header.opening else None

    def game_record(self, stored: StoredMatch) -> GameRecord:
        numbers, title = self.numbers(stored.header), self.assignment(stored.header)
        return replace(
            stored.game_record(), ids=numbers if any(numbers) else None, assignment=title
        )


def _results(store: Store, round_name: str | None) -> Pages:
    yield [
        [
            *("match", "round", "started", "ended", "game", "first", "second", "level", "practice"),
            *("winner", "reason", "detail", "first_points", "second_points"),
            *("moves", "first_cost", "second_cost"),
            *("first_id", "second_id", "assignment", "optimum", "first_moves", "second_moves"),
        ]
    ]
    context = _Context(store)
    for page in store.finished_in_pages(round_name):
        yield [_result_row(stored, context) for stored in page]


def _result_row(stored: StoredMatch, context: _Context) -> list[Cell]:
    header, lines, result = stored.header, stored.progress.lines, stored.progress.result
    assert result and stored.ended
    points = [header.points(seat, result) for seat in range(len(header.players))]
    is_puzzle = header.move_cap is not None
    costs = [line.cost if is_puzzle and line.status == "solved" else None for line in lines]
    return [
        header.match,
        header.round,
        _local_time(header.started),
        _local_time(stored.ended),
        header.title if header.definition else header.game,
        *_for_both_seats(*header.players),
        header.level,
        "yes" if header.practice else "no",
        header.players[SEATS.index(result.winner)] if result.winner else None,
        result.reason,
        result.detail,
        *_for_both_seats(*points),
        sum(len(line.moves) for line in lines),
        *_for_both_seats(*costs),
        *_for_both_seats(*context.numbers(header)),
        context.assignment(header),
        context.optimum(header) if is_puzzle else None,
        *_for_both_seats(*(len(line.moves) if is_puzzle else None for line in lines)),
    ]


def _for_both_seats(first: Cell, second: Cell = None) -> tuple[Cell, Cell]:
    return first, second


def _local_time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M:%S}"


def _standings(store: Store, round_name: str | None) -> Pages:
    yield [["name", "points", "games", "wins", "draws", "losses", "id"]]
    yield [list(astuple(row)) for row in store.standings(round_name)]


def _codes(store: Store, _round_name: str | None) -> Pages:
    yield [["name", "code", "id"]]
    yield [[s.plain_name, s.code, s.number] for s in store.players() if s.enrolled]


def _marks(store: Store, round_name: str | None) -> Pages:
    gradebook, columns = Gradebook(store), []
    for column in gradebook.columns(round_name):
        columns.append(column)
        yield []
    assignments = [assignment for assignment, _ in columns]
    headings = ["id", "name"]
    for assignment in assignments:
        title = assignment.task.title
        titles = (title if n == 1 else f"{title} ({n})" for n in count(1))
        title = next(free for free in titles if free not in (*headings, "total"))
        headings += [title, f"{title}: moves", f"{title}: optimum"][: _width(assignment)]
    yield [[*headings, "total"]]
    for student, row in gradebook.rows(columns).items():
        cells: list[Cell] = [student.number, student.plain_name]
        for assignment, work in zip(assignments, row.work, strict=True):
            own = (work.mark, work.cost, work.optimum) if work else (None, None, None)
            cells += own[: _width(assignment)]
        yield [[*cells, row.total]]


def _width(assignment: StoredAssignment) -> int:
    """A puzzle's mark has the moves and the optimum beside it."""
    return 3 if assignment.puzzle else 1


TABLES: dict[str, Callable[[Store, str | None], Pages]] = {
    "results": _results,
    "standings": _standings,
    "codes": _codes,
    "marks": _marks,
}


@contextmanager
def exported(database: Path, what: str, round_name: str | None) -> Iterator[Iterator[bytes]]:
    """The pieces of a file that holds one of `TABLES`, or `games`, or `sgf`."""
    with open_for_reading(database) as connection:
        store = Store(connection)
        if round_name is not None and round_name not in (rounds := Gradebook(store).rounds()):
            fix = suggestion(round_name, rounds) if rounds else "no match belongs to one"
            raise HararyError(f"there is no round {quoted(round_name)}; {fix}")
        if what in TABLES:
            texts = chain([BYTE_ORDER_MARK], map(csv_lines, TABLES[what](store, round_name)))
            yield (text.encode() for text in texts)
        else:
            finished = chain.from_iterable(store.finished_in_pages(round_name))
            records = map(_Context(store).game_record, finished)
            yield filter(None, map(sgf_game if what == "sgf" else json_line, records))
