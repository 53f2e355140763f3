"""Cards from the command line: finding them, checking them and playing them."""

import json
import re
import subprocess
import time

import numpy as np
import pytest

from harary_engine import Stop, load_game, solve
from tests.support.card_text import snaky_text
from tests.support.cluster import loopback_cluster
from tests.support.command import HARARY, assert_one_line_mistake, run_harary

WEAK_TIPPY = "tippy:board=5x5,rules=weak"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("books") / "Tippy, 4 moves.proof"
    solve(load_game("tippy:board=plane"), proof=path)
    return path


def test_verify_reads_the_published_format_and_rejects_a_broken_file(tmp_path):
    (tmp_path / "cards.txt").write_text(snaky_text("snaky-14x14.proof"), encoding="utf-8")
    verified = run_harary("verify", tmp_path / "cards.txt")
    assert verified.returncode == 0
    assert "at most 25 moves, on 196 cells within 14x14" in verified.stdout
    (tmp_path / "cut.txt").write_text(snaky_text("snaky-handicap-1.proof")[:-40], encoding="utf-8")
    rejected = run_harary("verify", tmp_path / "cut.txt")
    assert (rejected.returncode, rejected.stdout) == (1, "")


def test_the_terminal_shows_the_zone_and_the_book_wins(book):
    every_cell = "".join(f"{column}{row}\n" for column in "abcde" for row in "12345")
    shown = run_harary("play", WEAK_TIPPY, "--book", book, input=f"zone\n{every_cell}").stdout
    drawing = shown[shown.index(": zone") : shown.index("X wins with at most 3 more stones")]
    assert 8 < drawing.count("+") < 24
    assert "engine wins with" in shown.splitlines()[-1]


def test_a_player_with_a_book_keeps_its_paths_case_and_commas(book):
    arguments = "--game", WEAK_TIPPY, "--seat", "first", "--opponent", "greedy"
    finished = run_harary("bot", f"engine:seed=1,book={book.name}", *arguments, cwd=book.parent)
    assert finished.returncode == 0, finished.stderr
    assert "wins with" in finished.stdout


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["play", "tippy:board=5x5"], "it wins tippy:board=5x5,rules=weak, or larger"),
        (["play", WEAK_TIPPY, "--level", "3"], "only at full strength"),
        (["serve", "--no-engine"], "leave out --no-engine"),
    ],
)
def test_a_book_that_would_go_unused_is_a_mistake(book, arguments, phrase):
    assert_one_line_mistake(run_harary(*arguments, "--book", book), phrase)


def test_a_missing_book_is_told_before_anything_starts(tmp_path):
    missing = tmp_path / "missing"
    assert_one_line_mistake(run_harary("serve", "--book", missing), "cannot read")
    assert_one_line_mistake(run_harary("bot", f"engine:book={missing}"), "cannot read")


def test_a_killed_search_goes_on_from_its_checkpoint(tmp_path):
    command = ["solve", "snaky:board=plane", "--threads", "1", "--checkpoint", tmp_path / "run"]
    with subprocess.Popen([*HARARY, *command], stderr=subprocess.PIPE, text=True) as search:
        while saved_cards(tmp_path / "run") < 2:
            assert search.poll() is None
            time.sleep(0.05)
        search.kill()
    saved, stop = saved_cards(tmp_path / "run"), Stop()
    answer = solve(
        load_game("snaky:board=plane"),
        checkpoint=tmp_path / "run",
        stop=stop,
        on_progress=lambda progress: "cards" in progress.status and stop.set(),
    )
    assert int(re.search(r"made ([\d,]+) cards", answer.note)[1].replace(",", "")) >= saved


def saved_cards(checkpoint):
    if not checkpoint.exists():
        return 0
    with np.load(checkpoint) as archive:
        return len(archive["cards"])


def test_sub_goals_go_to_a_cluster(tmp_path):
    with loopback_cluster(workers=1) as cluster:
        options = "--scheduler", cluster.scheduler_address, "--threads", "1", "--json"
        proof = tmp_path / "proof"
        finished = run_harary("solve", "y5:board=plane", *options, "--proof", proof)
        assert finished.returncode == 0, finished.stderr
        assert "search_sub_goal" in cluster.scheduler.task_prefixes
    assert json.loads(finished.stdout)["result"] == "first"
    assert run_harary("verify", proof).returncode == 0
