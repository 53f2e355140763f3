"""Keeping the table's costlier entries in a file, so that a killed search can go on."""

from pathlib import Path
from typing import Any

import numpy as np

from harary_engine.games.board import BoardPosition
from harary_engine.solvers.board.growing_table import LEAST_WORK, GrowingTable
from harary_engine.solvers.common.checkpoint_file import CheckpointFile, stored_bits
from harary_engine.stop import Stop

VERSION = 1
"""It covers the stored entry, and also how positions are hashed."""


def stored_entry(width: int) -> np.dtype[Any]:
    hashes = [("lock", "<i8"), ("home", "<i8")]
    answer = [("prover", "<i2"), ("length", "<i2"), ("move", "<i2")]
    return np.dtype([*hashes, ("work", "<u2"), *answer, ("zone", stored_bits(width), 3)])


def open_checkpoint(path: Path, position: BoardPosition, table: GrowingTable) -> CheckpointFile:
    """Fills `table` from the file if there is one, and writes the file at once either way."""
    subject = " ".join([position.game.name, *position.moves])
    file = CheckpointFile(path, subject, VERSION, {"entries": stored_entry(table.width)})
    for entries in file.read(table.entries.dtype) or ():
        table.make_room(len(entries) * LEAST_WORK, Stop())
        table.insert(entries)
    file.save(table.costlier_entries)
    return file
