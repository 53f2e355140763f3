"""Every search keeps to its limits in any game. Work is counted in nodes and calls, not in time."""

import sys
import threading
import tracemalloc
from contextlib import contextmanager
from random import Random

import pytest

from harary_engine import Choice, Engine, Limits, Stop, load_game, solve
from harary_engine.proofs.pairings import MOST_GAPS, PairingClaim
from harary_engine.search.setup import BRIEF_CELLS
from harary_engine.solvers.board.oracle import Oracle, Question
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.plane.pavings import NoPaving, PavingSearch
from harary_engine.solvers.plane.solver import find_win
from harary_engine.stop import StoppedError
from tests.support.games import FAMILIES, draw_game, draw_position, extreme_requests
from tests.support.searches import searches

EXTREMES = extreme_requests()
# Python makes about this many calls in 50 ms. An answer that lists every move needs more.
CALLS_AFTER_A_STOP, CALLS_A_LISTED_MOVE = 120_000, 30
# Only for a search that stays in its kernel, and so never makes the call that would stop it.
SECONDS = 0.02


@pytest.fixture(scope="module")
def engine():
    solve(load_game("domino:board=plane"))
    return Engine(table_mb=1, seed=0)


@contextmanager
def stop_after(calls, most_calls_more):
    """A `Stop` that is set after so many calls of functions, on any thread."""
    stop, made = Stop(), 0

    def count(frame, event, argument):
        nonlocal made
        made += event.endswith("call")
        if made >= calls:
            stop.set()
        if made > calls + most_calls_more:
            pytest.fail(f"{frame.f_code.co_qualname} is running long after the stop")

    threading.setprofile(count)
    sys.setprofile(count)
    try:
        yield stop
    finally:
        sys.setprofile(None)
        threading.setprofile(None)


def assert_every_search_stops(engine, game, chance):
    subject = game if game.family == "plane" else draw_position(chance, game, most_moves=20)
    listed = 0 if subject is game else len(subject.legal_moves)
    for name, search in searches(engine, subject, SECONDS).items():
        budget = CALLS_AFTER_A_STOP + CALLS_A_LISTED_MOVE * listed * ("value" in name)
        for calls in (0, int(10 ** chance.uniform(1, 4))):
            with stop_after(calls, budget) as stop:
                answer = search(stop)
            if isinstance(answer, Choice):
                assert subject.play(answer.move).last_move == answer.move


@pytest.mark.parametrize("seed", range(8))
def test_every_search_stops_in_a_drawn_game(engine, seed):
    chance = Random(seed)
    assert_every_search_stops(engine, draw_game(chance, [FAMILIES[seed % len(FAMILIES)]]), chance)


@pytest.mark.parametrize("label", ["torus, long turns", "plane, many", "scattered, 26 star pegs"])
def test_every_search_stops_in_an_extreme_game(engine, label):
    assert_every_search_stops(engine, load_game(*EXTREMES[label]), Random(label))


def test_a_large_river_stops_in_its_set_up_and_then_goes_on_with_it(engine):
    source = load_game("fox-goose-beans").source
    idle_rules = [{"when": f"fox > {number}"} for number in range(1, 190)]
    position = load_game("river", {**source, "forbid": source["forbid"] + idle_rules}).start()
    with stop_after(0, CALLS_AFTER_A_STOP) as stop:
        assert solve(position, stop=stop).note == "Stopped before the search began."
    assert solve(position).length == 7


@pytest.mark.parametrize("seed", range(24))
def test_a_limit_in_nodes_bounds_the_search_of_any_board(engine, seed):
    chance = Random(seed)
    game = draw_game(chance, ["board"]) if seed else load_game(*EXTREMES["long turns"])
    position, nodes = draw_position(chance, game), chance.choice((0, 1, 300))
    brief = BRIEF_CELLS // (sum(map(len, game.winning_sets)) + game.cell_count)
    for level in (1, 5, 10):
        choice = engine.choose(position, Limits(nodes=nodes), level=level)
        assert choice.move in position.legal_moves
        # The first iteration and the last node's two searches for threats may each be finished.
        assert choice.nodes <= nodes + 3 * brief + 200


@pytest.mark.parametrize("name", ["snaky:board=plane", "snaky:board=plane,p=2"])
def test_a_stopped_search_of_the_plane_gives_a_table_an_answer(name):
    with stop_after(0, CALLS_AFTER_A_STOP) as stop:
        assert find_win(load_game(name), Task(stop)).result == "unknown"


def test_a_search_that_is_cut_short_claims_no_draw(engine):
    for label in ("long turns", "torus, long turns", "small, dense, long turns"):
        choice = engine.choose(load_game(*EXTREMES[label]).start(), Limits(nodes=0))
        assert choice.result == "unknown"


def test_a_stop_that_is_already_set_still_blocks_a_four(engine):
    position = load_game("gomoku").position(["h8", "g8", "i8", "a1", "j8", "a3", "k8"])
    with stop_after(0, CALLS_AFTER_A_STOP) as stop:
        assert engine.choose(position, stop=stop).move == "l8"


def test_the_search_for_a_pairing_looks_at_the_stop(engine):
    position, stop = load_game("skinny:board=9x9,rules=weak").start(), Stop()
    oracle = Oracle(position, Task(stop, memory_mb=16))
    threading.Timer(SECONDS, stop.set).start()
    # Skinny wins here, so there is no pairing, and this many steps would take years.
    with pytest.raises(StoppedError):
        oracle.pairing(Question.at(position, 0), steps=1 << 60)


@contextmanager
def within_megabytes(most):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most << 20
    finally:
        tracemalloc.stop()


def test_a_pairing_of_the_plane_is_checked_in_little_memory():
    game = load_game(*EXTREMES["plane, wide"])
    with within_megabytes(32):
        assert 0 < len(PairingClaim(game, [], 0, [], (26, 26)).uncovered()) < MOST_GAPS


def test_a_paving_is_not_looked_for_beyond_the_memory():
    rules = load_game("fatty:board=plane").rules
    assert PavingSearch(rules, Stop(), memory_mb=0).run() is NoPaving.NOT_FOUND
