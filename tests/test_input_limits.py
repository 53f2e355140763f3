"""Input past a stated limit is refused before memory grows with it."""

import gzip
import io
import json
import os
import threading
import tracemalloc
import unicodedata
import zipfile
from contextlib import contextmanager, suppress

import numpy as np
import pytest

from harary_clients.cli.solve.batch import answer_here, read_batch
from harary_engine import HararyError, load_game
from harary_engine.files import MB, cut_lines
from harary_engine.games import names
from harary_engine.npz import read_arrays
from harary_engine.proofs import cards, verify
from harary_engine.solvers.common.checkpoint_file import CheckpointFile
from harary_protocol.errors import ProtocolError
from harary_protocol.records.openings import read_openings
from harary_protocol.records.reading import read_games
from harary_protocol.server.roster import RosterTable
from tests.support.proofs import tree_certificate, verify_json

GAME = b'{"game": "tictactoe", "moves": ["a1"]}\n'


@contextmanager
def at_most(megabytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * MB
    finally:
        tracemalloc.stop()


def openings(path):
    return read_openings(path, load_game("gomoku"))


@pytest.mark.parametrize(
    ("read", "name", "megabytes"),
    [(read_games, "a.psq", 1), (read_games, "a.sgf", 64), (openings, "a.txt", 8)],
)
def test_a_file_is_measured_before_it_is_read(tmp_path, read, name, megabytes):
    with (tmp_path / name).open("wb") as file:
        file.truncate(megabytes * MB + 1)
    with at_most(1), pytest.raises(HararyError, match=f"the limit is {megabytes} MB"):
        read(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_an_endless_stream_of_games_is_refused(tmp_path):
    def write():
        with suppress(BrokenPipeError), pipe.open("wb", buffering=0) as file:
            while True:
                file.write(GAME * 10_000)

    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=write, daemon=True).start()
    with at_most(70), pytest.raises(HararyError, match="64 MB for a pipe"):
        read_games(pipe)


def test_games_are_read_as_they_are_needed(tmp_path):
    (tmp_path / "games").write_bytes(GAME * 100_000)
    (tmp_path / "other").write_bytes(b"y\n" * MB + GAME)
    with at_most(2):
        assert next(read_games(tmp_path / "games")).moves == ["a1"]
        with pytest.raises(HararyError, match=r"line 1: .* read as JSON Lines"):
            read_games(tmp_path / "other")


def test_one_huge_game_in_an_sgf_is_refused(tmp_path):
    (tmp_path / "a.sgf").write_bytes(b"(;C[" + b"x" * 2 * MB + b"])")
    with pytest.raises(HararyError, match="a game may have 2 MB"):
        read_games(tmp_path / "a.sgf")


def test_a_long_line_of_a_batch_is_a_mistake_of_that_line_alone(tmp_path):
    (tmp_path / "batch").write_text("tictactoe" + " a1" * 5_000_000 + "\ntictactoe a1 a1\n")
    with at_most(8):
        long, short = answer_here(read_batch(tmp_path / "batch"), None)
    assert long == {"line": 1, "error": "the line is too long; the limit is 1,000,000 characters"}
    assert short == {"line": 2, "error": "move 2: a1 is taken"}


def test_a_line_is_cut_only_when_it_is_past_the_limit():
    text = io.StringIO("abc\nabcd\nabcdefg\nabcdefgh\n\nabc")
    assert list(cut_lines(text, 3)) == ["abc", "abcd", "abcd", "abcd", "", "abc"]


def test_a_roster_is_not_read_past_its_most_students():
    text = "name\n" + "Ada\n" * 300_000
    with at_most(10), pytest.raises(ProtocolError, match="at most 2000 students"):
        RosterTable(text).read()


@pytest.mark.parametrize("threats", [["b1 " * MB], ["b1"] * (MB // 2)], ids=["long", "many"])
def test_a_huge_step_of_a_certificate_is_refused_unparsed(tmp_path, threats):
    steps = [{"type": "replies", "threats": threats}]
    text = json.dumps(tree_certificate("tictactoe", "a1", "first", 3, steps, first=0))
    (tmp_path / "proof").write_bytes(gzip.compress(text.encode(), 1))
    # Reading reserves 64 MB, most of which it never touches.
    with at_most(64 + 12), pytest.raises(HararyError, match="larger than the limit of 1 MB"):
        verify(tmp_path / "proof")


def test_cards_are_counted_before_they_are_parsed(monkeypatch):
    monkeypatch.setattr(cards, "MAX_CARDS", 2)
    header = tree_certificate("domino:board=plane", "", "first", None, []) | {"kind": "cards"}
    for count, problem in (2, "malformed"), (3, "more cards than the limit of 2"):
        with pytest.raises(HararyError, match=problem):
            verify_json(header | {"proof": {"cards": [{"pivot": None}] * count}})


def test_a_checkpoint_that_unpacks_hugely_is_refused(tmp_path):
    path, entries = tmp_path / "long.npz", np.zeros(8 * MB, np.uint8)
    np.savez_compressed(path, harary_checkpoint=1, subject="game", entries=entries)
    with at_most(1), pytest.raises(HararyError, match="damaged or is not a checkpoint"):
        CheckpointFile(path, "game", 1, {"entries": entries.dtype}).read(entries.dtype)


def test_an_array_that_only_claims_to_be_huge_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.npz", "w") as archive, archive.open("a.npy", "w") as member:
        header = {"descr": "<i8", "fortran_order": False, "shape": (1 << 40,)}
        np.lib.format.write_array_header_1_0(member, header)
    with pytest.raises(HararyError, match="damaged"):
        read_arrays(tmp_path / "a.npz", MB)


def test_a_long_run_of_accents_is_normalised_in_pieces():
    """To sort the whole run, as one call would, takes time that grows as its square."""
    above, below = "\N{COMBINING ACUTE ACCENT}", "\N{COMBINING GRAVE ACCENT BELOW}"
    assert names.fold("1" + (above + below) * 5000).index(above) < 200
    ordinary = "\uff3aoe\N{COMBINING DIAERESIS} \uff76\uff9e " * 100
    assert names.normalised(ordinary) == unicodedata.normalize("NFKC", ordinary)
