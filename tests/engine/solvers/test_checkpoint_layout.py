"""A change to a stored layout needs a new version, and a migration of the files that users have."""

import hashlib

import numpy as np
import pytest

from harary_engine import HararyError
from harary_engine.solvers.board import checkpoint as board
from harary_engine.solvers.board.table import entry_type
from harary_engine.solvers.common.checkpoint_file import CheckpointFile
from harary_engine.solvers.plane.cards import checkpoint as cards
from harary_engine.solvers.plane.cards.library import CARD, LINK
from harary_engine.solvers.plane.cards.network import WEIGHTS
from harary_engine.solvers.plane.cards.state import EXAMPLE

STORED = np.dtype([("cost", "<f4"), ("work", "<i2")])


def test_the_cards_keep_the_layout_of_version_1():
    layout = repr([each.descr for each in cards.LAYOUT.values()]).encode()
    assert (cards.VERSION, hashlib.sha256(layout).hexdigest()[:12]) == (1, "2110e058dced")


def test_the_kernels_fields_are_in_the_stored_order():
    """Fields are converted by their place. One that is renamed on purpose is mapped here."""
    assert list(cards.LAYOUT.values()) == [CARD, LINK, WEIGHTS, EXAMPLE]
    assert all(board.stored_entry(width) == entry_type(width) for width in (64, 512))


def test_renaming_a_kernels_field_does_not_change_the_file(tmp_path):
    file = CheckpointFile(tmp_path / "run", "game", 1, {"records": STORED})
    records = np.array([(0.5, 7)], [("price", "f4"), ("nodes", "i2")])
    file.save(lambda: [records])
    with np.load(tmp_path / "run") as saved:
        assert (saved["records"].dtype, saved["records"].tolist()) == (STORED, [(0.5, 7)])
    [again] = file.read(records.dtype)
    assert (again["price"], again["nodes"]) == (0.5, 7)


def test_each_kind_of_file_has_a_version_of_its_own(tmp_path):
    older, newer = (CheckpointFile(tmp_path / "run", "game", n, {"a": STORED}) for n in (1, 2))
    newer.save(lambda: [np.zeros(1, STORED)])
    assert len(newer.read(STORED)) == 1
    with pytest.raises(HararyError, match="format version 2, and this harary reads up to 1"):
        older.read(STORED)
