"""Solving a file of positions, here or on a cluster: a game and its moves on each line."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from harary_clients.cli.shared.progress import exit_if_interrupted, progress_line, stop_on_interrupt
from harary_clients.cli.solve.question import SolveOptions, answer, set_up
from harary_clients.system.cluster import open_cluster
from harary_clients.system.game_files import open_game
from harary_engine import Game, HararyError, Position
from harary_engine.files import Line, stream_lines, too_long
from harary_engine.games.typed import LONGEST_LINE, split_name, tidied

Record = dict[str, Any]
Job = tuple[int, Game | Position | HararyError]
"""A line's number, and its position or its mistake."""

# A task costs a cluster about 10 ms, so easy positions travel together.
SECONDS_A_TASK = 1.0
MOST_LINES_A_TASK = 64

_PUZZLE_FILE = re.compile(r"(.*?\.toml)(?:[ ,;]|$)(.*)", re.IGNORECASE)


def read_batch(path: Path) -> Iterator[Line]:
    """A line that is too long is passed on as it was cut, to be answered as a mistake."""
    for line in stream_lines(path, LONGEST_LINE):
        yield from [line] if len(line.text) > LONGEST_LINE else tidied([line])


def answer_here(lines: Iterable[Line], options: SolveOptions) -> Iterator[Record]:
    """A record for each line. Ctrl-C ends the run after the bounds of the current position."""
    for job in map(_job, lines):
        with stop_on_interrupt() as stop, progress_line() as show:
            record = _record(job, options, stop=stop, on_progress=show)
        yield record
        exit_if_interrupted(stop)


def answer_on_cluster(
    lines: Iterable[Line], options: SolveOptions, address: str
) -> Iterator[Record]:
    """Lines are read here, so that the workers need none of the puzzle files."""
    jobs = map(_job, lines)
    size = 1
    with open_cluster(address) as cluster:
        tasks = iter(lambda: list(islice(jobs, size)), [])
        for records in cluster.map(partial(_records, options=options), tasks):
            yield from records
            was_quick = sum(record.get("seconds", 0) for record in records) < SECONDS_A_TASK
            size = min(2 * len(records), MOST_LINES_A_TASK) if was_quick else 1


def _job(line: Line) -> Job:
    if len(line.text) > LONGEST_LINE:
        return line.number, HararyError(too_long(LONGEST_LINE))
    puzzle_file = _PUZZLE_FILE.match(line.text)
    name, moves = puzzle_file.groups() if puzzle_file else split_name(line.text)
    try:
        return line.number, set_up(open_game(name), [moves])
    except HararyError as error:
        return line.number, error


def _records(jobs: list[Job], options: SolveOptions) -> list[Record]:
    return [_record(job, options) for job in jobs]


def _record(job: Job, options: SolveOptions, **watching: Any) -> Record:  # noqa: ANN401
    number, subject = job
    try:
        if isinstance(subject, HararyError):
            raise subject
        return answer(subject, options, **watching).as_json()
    except HararyError as error:
        return {"line": number, "error": str(error)}
