"""The store's contents as tables for a spreadsheet, and as game records."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain
from pathlib import Path

import msgspec

from harary_engine.errors import quoted, suggestion
from harary_engine.games import SEATS, HararyError
from harary_protocol.records.json_lines import json_line
from harary_protocol.records.sgf import sgf_game
from harary_protocol.server.database import open_for_reading
from harary_protocol.server.store import Store
from harary_protocol.server.stored_match import StoredMatch
from harary_protocol.spreadsheet import BYTE_ORDER_MARK, Cell, csv_lines

Pages = Iterator[list[list[Cell]]]
"""A table's rows, the headings first, in lots small enough not to hold up the server."""


def _results(store: Store, round_name: str | None) -> Pages:
    yield [
        [
            *("match", "round", "started", "ended", "game", "first", "second", "level", "practice"),
            *("winner", "reason", "detail", "first_points", "second_points"),
            *("moves", "first_cost", "second_cost"),
        ]
    ]
    for page in store.finished_in_pages(round_name):
        yield [_result_row(stored) for stored in page]


def _result_row(stored: StoredMatch) -> list[Cell]:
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
    ]


def _for_both_seats(first: Cell, second: Cell = None) -> tuple[Cell, Cell]:
    return first, second


def _local_time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M:%S}"


def _standings(store: Store, round_name: str | None) -> Pages:
    yield [["name", "points", "games", "wins", "draws", "losses"]]
    yield [list(msgspec.structs.astuple(row)) for row in store.standings(round_name)]


def _codes(store: Store, _round_name: str | None) -> Pages:
    yield [["name", "code"]]
    yield [[student.name, student.code] for student in store.students() if student.code]


TABLES: dict[str, Callable[[Store, str | None], Pages]] = {
    "results": _results,
    "standings": _standings,
    "codes": _codes,
}


@contextmanager
def exported(database: Path, what: str, round_name: str | None) -> Iterator[Iterator[bytes]]:
    """The pieces of a file that holds one of `TABLES`, or `games`, or `sgf`."""
    with open_for_reading(database) as connection:
        store = Store(connection)
        if round_name is not None and round_name not in (rounds := store.rounds()):
            fix = suggestion(round_name, rounds) if rounds else "no match belongs to one"
            raise HararyError(f"there is no round {quoted(round_name)}; {fix}")
        if what in TABLES:
            texts = chain([BYTE_ORDER_MARK], map(csv_lines, TABLES[what](store, round_name)))
            yield (text.encode() for text in texts)
        else:
            finished = chain.from_iterable(store.finished_in_pages(round_name))
            records = map(StoredMatch.game_record, finished)
            yield filter(None, map(sgf_game if what == "sgf" else json_line, records))
