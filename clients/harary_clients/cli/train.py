"""`harary train`: fit the engine's evaluation to a board game, by self-play."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from harary_clients.cli.shared.options import GAME_HELP, all_cores
from harary_clients.cli.shared.progress import exit_if_interrupted, progress_line, stop_on_interrupt
from harary_clients.system.game_files import open_game
from harary_engine import HararyError
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.dispatch import check_seconds, check_threads


def train(
    game: Annotated[str, Argument(metavar="GAME", help=GAME_HELP)],
    out: Annotated[
        Path, Option(metavar="FILE", help="The network. If it exists, training goes on from it.")
    ],
    seconds: Annotated[
        float, Option("--time", metavar="SECONDS", help="About how long to train.")
    ] = 1200,
    checkpoint: Annotated[
        Path | None, Option(metavar="FILE", help="Keep the positions played, for a later run.")
    ] = None,
    nodes: Annotated[
        int, Option(metavar="N", min=1, help="To search for each move. More suit longer training.")
    ] = 2000,
    threads: Annotated[int | None, Option(metavar="N", help="By default all cores.")] = None,
    seed: Annotated[int | None, Option(metavar="N", min=0, help="For the random openings.")] = None,
) -> None:
    """Train a network for a board game, for engine:network=FILE and harary serve --network.

    The file is written after each round of games, so Ctrl-C loses only the round in progress.
    """
    from harary_engine.training import trainer

    threads = all_cores() if threads is None else threads
    check_seconds(seconds)
    check_threads(threads)
    for path in filter(None, [out, checkpoint]):
        if path.is_dir() or not os.access(path.parent, os.W_OK):
            raise HararyError(f"cannot write {path}; name a file in a folder that you can write to")
    if checkpoint and checkpoint.resolve() == out.resolve():
        raise HararyError(f"the network and the checkpoint are both {out}; give each its own file")
    with stop_on_interrupt() as stop, progress_line() as show:
        task = Task(stop, threads=threads, checkpoint=checkpoint, on_progress=show)
        done = trainer.train(open_game(game), out, seconds, task, nodes, seed)
    if done.last_epoch:
        print(f"Played {done.positions_played:,} positions; {done.last_epoch}")
        print(f"To play with it, name the player engine:network={out}")
    elif not stop.is_set():
        raise HararyError(
            f"the games gave only {len(done.examples)} positions to learn from, so {out} was not "
            "written; give more --time, or a game that is not decided at once"
        )
    exit_if_interrupted(stop)
