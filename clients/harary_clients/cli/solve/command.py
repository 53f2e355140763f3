"""`harary solve`: prove the result of a position, or of a file of them."""

import atexit
import gc
import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from harary_clients.cli.shared.exit_status import USER_MISTAKE
from harary_clients.cli.shared.options import GAME_HELP, AsJson, Played, all_cores
from harary_clients.cli.shared.progress import exit_if_interrupted, progress_line, stop_on_interrupt
from harary_clients.cli.solve.batch import Record, answer_here, answer_on_cluster, read_batch
from harary_clients.cli.solve.paving_pictures import paving_svg
from harary_clients.cli.solve.question import SolveOptions, answer, set_up
from harary_clients.cli.solve.text import describe_answer
from harary_clients.system.cluster import open_cluster
from harary_clients.system.game_files import open_game
from harary_engine import HararyError, Solution
from harary_engine.files import write_text
from harary_engine.games.board import PlaneGame
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.dispatch import check_limits

OBJECTS_BETWEEN_COLLECTIONS = 100_000


def solve(
    game: Annotated[str | None, Argument(help=GAME_HELP)] = None,
    moves: Played = None,
    shortest: Annotated[
        bool, Option("--shortest", help="Also prove the least length of a win.")
    ] = False,
    all_moves: Annotated[bool, Option("--all-moves", help="Value every legal move.")] = False,
    seconds: Annotated[
        float | None,
        Option(
            "--time",
            metavar="SECONDS",
            help="Give up on a position after this long; on the plane, by default after a minute.",
        ),
    ] = None,
    threads: Annotated[
        int | None, Option(metavar="N", help="By default all cores, or one a line on a cluster.")
    ] = None,
    memory: Annotated[
        int, Option(metavar="MB", help="The most that the search may take.")
    ] = Task.memory_mb,
    proof: Annotated[
        Path | None, Option(metavar="FILE", help="Write a certificate for harary verify.")
    ] = None,
    simplify: Annotated[
        float,
        Option(
            metavar="SECONDS",
            show_default=False,
            help="With --proof: spend up to this much longer on a proof with fewer cases.",
        ),
    ] = 0.0,
    checkpoint: Annotated[
        Path | None, Option(metavar="FILE", help="Save the search here, and go on from it.")
    ] = None,
    svg: Annotated[
        Path | None, Option(metavar="FILE", help="For board=plane: draw the paving here.")
    ] = None,
    within: Annotated[
        int | None, Option(metavar="SIDE", help="For board=plane: win inside this square.")
    ] = None,
    batch: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Read a game and its moves from each line (- is standard input), and print a "
            "line of JSON for each.",
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Spread --batch, or a search of the plane, over Dask."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Prove who wins a position, or find a puzzle's best solution.

    A search that runs out of time, or that Ctrl-C ends, prints what it has proved so far.
    """
    if threads is None:
        threads = 1 if scheduler and batch else all_cores()
    check_limits(seconds, threads, memory)
    if simplify and not proof:
        raise HararyError("--simplify shortens a certificate; give --proof FILE too")
    options = SolveOptions(
        shortest, seconds, threads, memory, all_moves, proof, checkpoint, simplify, within
    )
    if batch:
        if game:
            raise HararyError("--batch reads each game from its line; name none beside it")
        if proof or checkpoint or svg:
            raise HararyError(
                "--proof, --checkpoint and --svg are for one position, not for --batch"
            )
        lines = read_batch(batch)
        _print_records(
            answer_on_cluster(lines, options, scheduler)
            if scheduler
            else answer_here(lines, options)
        )
    elif game:
        _solve_one(game, moves or [], options, as_json, svg, scheduler)
    else:
        raise HararyError("name a game, as in harary solve tictactoe, or give --batch FILE")


def _solve_one(
    game: str,
    moves: list[str],
    options: SolveOptions,
    as_json: bool,
    svg: Path | None,
    scheduler: str | None,
) -> None:
    # Searching numba's objects for garbage, as it loads and at exit, is a quarter of a short run.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    subject = set_up(open_game(game), moves)
    if svg and not isinstance(subject, PlaneGame):
        raise HararyError("--svg draws a paving of the plane, as for fatty:board=plane")
    if scheduler and not isinstance(subject, PlaneGame):
        raise HararyError(
            "--scheduler spreads a search of board=plane, or the lines of --batch FILE"
        )
    with (
        open_cluster(scheduler) if scheduler else nullcontext() as cluster,
        stop_on_interrupt() as stop,
        progress_line() as show,
    ):
        found = answer(subject, options, stop, show, cluster)
    print(json.dumps(found.as_json()) if as_json else describe_answer(found))
    if options.proof and found.solution.result == "unknown":
        print(f"Nothing was settled, so {options.proof} was not written", file=sys.stderr)
    if svg and isinstance(subject, PlaneGame):
        _draw(svg, subject, found.solution)
    exit_if_interrupted(stop)


def _draw(path: Path, game: PlaneGame, solution: Solution) -> None:
    if solution.paving:
        write_text(path, paving_svg(game, solution.paving))
    else:
        print(f"There is no paving to draw, so {path} was not written", file=sys.stderr)


def _print_records(records: Iterator[Record]) -> None:
    has_mistakes = False
    for record in records:
        print(json.dumps(record), flush=True)
        if "error" in record:
            has_mistakes = True
            print(f"harary: line {record['line']}: {record['error']}", file=sys.stderr)
    if has_mistakes:
        raise typer.Exit(USER_MISTAKE)
