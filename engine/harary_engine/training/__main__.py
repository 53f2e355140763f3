"""`python -m harary_engine.training OUT.npz`: make the weights for five in a row from nothing.

It counts its rounds in examples, where `harary train` counts seconds, so a seed repeats a run.
"""

import argparse
from functools import partial
from operator import le
from pathlib import Path
from typing import cast

from harary_engine.errors import HararyError
from harary_engine.games import load_game
from harary_engine.games.board import BoardGame
from harary_engine.solvers.common.task import Task
from harary_engine.training.trainer import Trainer


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m harary_engine.training", description=__doc__)
    parser.add_argument("out", type=Path, help="written after every round")
    parser.add_argument("--examples", type=int, nargs="+", default=[50_000, 150_000, 320_000])
    parser.add_argument("--nodes", type=int, default=5000, help="for each move")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    out = Path(f"{str(arguments.out).removesuffix('.npz')}.npz")
    if not out.parent.is_dir():
        parser.error(f"there is no folder {out.parent}")

    gomoku = cast(BoardGame, load_game("gomoku"))
    trainer = Trainer(gomoku, out, Task(), arguments.nodes, arguments.seed)
    try:
        for count in arguments.examples:
            trainer.play(partial(le, count))
            trainer.fit(arguments.epochs, print)
    except HararyError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
