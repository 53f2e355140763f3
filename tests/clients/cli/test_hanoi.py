import json
import subprocess

import pytest

from harary_engine import load_game
from harary_engine.kernel.compiler import prepare
from tests.support.command import HARARY, assert_one_line_mistake, run_harary


def test_moves_are_streamed_past_the_length_that_solve_lists():
    finished = run_harary("hanoi", "moves", "hanoi:disks=17", "AC")
    assert "131070 moves (optimal)" in finished.stderr
    assert load_game("hanoi:disks=17").position(["AC", *finished.stdout.split()]).outcome


def test_an_endless_stream_ends_quietly_when_its_reader_leaves():
    prepare("solvers.hanoi")
    command = [*HARARY, "hanoi", "moves", "hanoi:disks=64"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"AB"
        process.stdout.close()
        assert len(process.stderr.read().splitlines()) == 1


def test_census():
    found = json.loads(run_harary("hanoi", "census", "hanoi:disks=3", "--json").stdout)
    assert found["counts"] == [1, 2, 2, 4, 2, 4, 4, 8]
    assert (found["radius"], found["goal_distance"], found["frame_stewart"]) == (7, 7, 7)


def test_splits():
    found = json.loads(run_harary("hanoi", "splits", "hanoi:pegs=4", "--json").stdout)
    assert (found["length"], found["ways"], found["splits"]) == (33, 2, [[5, 2], [4, 3]])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("census", "elly"), "not a Tower of Hanoi"),
        (("census", "hanoi:disks=14,graph=linear"), "use fewer disks"),
        (("splits", "hanoi:graph=star"), "free pegs"),
    ],
)
def test_mistakes(arguments, cause):
    assert_one_line_mistake(run_harary("hanoi", *arguments), cause)
