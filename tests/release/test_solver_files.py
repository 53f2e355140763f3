"""Proofs, checkpoints, puzzle files and graphs from each earlier release."""

import gzip
import json
import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

from harary_engine import Engine, Limits, Stop, load_game, solve
from harary_engine.proofs import verify
from tests.release.common import CHECKPOINTS, GRAPHS, assert_holds, harary, read_json

FIXTURES = Path(__file__).parent / "fixtures"
# The sentence may be reworded, but not these parts of what it claims.
CLAIM = re.compile(r"\S+:\S*\w|\b[a-z]?\d+(?:x\d+)?\b|\b(?:Verified|first|second|draw|win|stop)")


def test_every_proof_proves_what_it_did(release):
    verdicts = read_json(release / "verdicts.json")
    assert set(verdicts) == {path.name for path in (release / "proofs").iterdir()}
    for name, verdict in verdicts.items():
        path = release / "proofs" / name
        printed = harary("verify", path)
        assert set(CLAIM.findall(printed)) >= set(CLAIM.findall(verdict)), name
        if path.suffix == ".proof":
            assert verify(path) in printed


def test_a_case_tree_of_version_2_proves_what_it_did():
    printed = harary("verify", FIXTURES / "cases-2/any-other-reply.json")
    assert "Verified: in tic:board=4x4, from the start, the first player wins" in printed


def test_a_certificate_of_cards_is_a_book(release):
    path = release / "proofs" / "cards.proof"
    certificate = json.loads(gzip.decompress(path.read_bytes()))
    game = load_game(certificate["game"].replace("plane", "9x9,rules=weak"))
    choice = Engine(book=path, table_mb=1).choose(game.start())
    assert (choice.result, choice.length, choice.nodes) == ("first", certificate["length"], 0)


def unpacked_checkpoint(release, name):
    path = release / "checkpoints" / name
    path.write_bytes(gzip.decompress(path.with_suffix(".gz").read_bytes()))
    return path


def arrays_in(path):
    with np.load(path) as archive:
        return dict(archive)


def test_a_board_checkpoint_spares_the_search_its_work(release):
    game, path = load_game(CHECKPOINTS["board"]), unpacked_checkpoint(release, "board")
    old = arrays_in(path)["entries"]
    afresh, resumed = solve(game), solve(game, checkpoint=path)
    assert (resumed.result, resumed.length) == (afresh.result, afresh.length)
    assert resumed.nodes < afresh.nodes / 5
    # The file is written anew from the table, in which a new entry may displace an old one.
    assert np.isin(old["lock"], arrays_in(path)["entries"]["lock"]).mean() > 0.95


def test_strong_cards_and_their_checkpoint_of_version_2_still_win(tmp_path):
    position = load_game("gomoku").position(["h8", "a1", "i9", "o1"])
    assert "after h8 a1 i9 o1, the first player wins" in verify(FIXTURES / "strong-2/cards.proof")
    path = tmp_path / "run"
    path.write_bytes(gzip.decompress((FIXTURES / "strong-2/checkpoint.gz").read_bytes()))
    old = arrays_in(path)
    assert solve(position, checkpoint=path).result == "first"
    new = arrays_in(path)
    assert len(new["recipe_lengths"]) >= len(old["recipe_lengths"]) > 100
    assert np.isin(old["filings"]["key"], new["filings"]["key"]).all()


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("training-1/five_in_a_row", "gomoku"),
        ("training-1/y5", "y5:board=8x8"),
        ("network-3/y5", "y5:board=8x8"),
        ("network-4/y5", "y5:board=8x8"),
    ],
)
def test_a_network_of_each_version_plays(name, game):
    engine, start = Engine(network=FIXTURES / f"{name}.npz"), load_game(game).start()
    engine.network.check_serves(start.game)
    assert engine.choose(start, Limits(nodes=1000)).move in start.legal_moves


@pytest.mark.slow
def test_training_goes_on_from_a_checkpoint_of_version_1(tmp_path):
    path = tmp_path / "run"
    path.write_bytes(gzip.decompress((FIXTURES / "training-1/checkpoint.gz").read_bytes()))
    old = arrays_in(path)["examples"]
    harary("train", "y5:board=8x8", "--time", "1", "--out", tmp_path / "new", "--checkpoint", path)
    assert arrays_in(path)["examples"][-len(old) :].tobytes() == old.tobytes()


def test_a_plane_checkpoint_wins_at_once_and_keeps_all_it_knew(release):
    assert_wins_at_once_and_keeps_all(unpacked_checkpoint(release, "plane"))


def test_a_plane_checkpoint_of_version_2_does_so_too(tmp_path):
    path = tmp_path / "run"
    path.write_bytes(gzip.decompress((FIXTURES / "plane-2/checkpoint.gz").read_bytes()))
    assert arrays_in(path)["inputs"]["wall_steps"].any()
    assert_wins_at_once_and_keeps_all(path)


def test_a_checkpoint_of_towers_needs_no_more_search(tmp_path):
    path = tmp_path / "run"
    path.write_bytes(gzip.decompress((FIXTURES / "towers-1/checkpoint.gz").read_bytes()))
    solution = solve(load_game("hanoi:disks=35,pegs=6"), checkpoint=path)
    assert (solution.length, solution.optimal, solution.nodes) == (209, True, 0)


def assert_wins_at_once_and_keeps_all(path):
    def one_round(**options):
        stop = Stop()
        return solve(
            game, stop=stop, on_progress=lambda at: at.nodes > 500 and stop.set(), **options
        )

    def cards(arrays):
        return set(arrays["cards"][["stones", "zone", "height"]].tolist())

    game, old = load_game(CHECKPOINTS["plane"]), arrays_in(path)
    assert one_round().result == "unknown"
    assert one_round(checkpoint=path).result == "first"
    # The search has written the file anew, from what it held in memory.
    new = arrays_in(path)
    assert cards(new) >= cards(old)
    for name in {"weights", "lessons", "inputs", "stones_left"} & set(old):
        assert len(old[name])
        assert new[name].tobytes() == old[name].tobytes(), name


def test_a_puzzle_file_has_the_same_rules(release):
    """The transcripts of the class hold its pieces and rules field by field."""
    path = release / "river.toml"
    by_command = json.loads(harary("solve", path, "--json"))
    by_call = solve(load_game("river", tomllib.loads(path.read_text("utf-8"))))
    for answer in (by_command.get, lambda name: getattr(by_call, name)):
        assert [answer(name) for name in ("length", "solutions", "states")] == [6, 2, 90]


@pytest.mark.parametrize("family", GRAPHS)
def test_a_graph_is_written_as_before(release, family):
    """Only other programs read a graph, so it is the writer that must stay the same."""
    new = json.loads(harary("graph", GRAPHS[family], "--format", "json"))
    assert_holds(read_json(release / "graphs" / f"{family}.json"), new, varying={"summary", "note"})
