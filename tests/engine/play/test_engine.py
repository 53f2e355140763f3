import random
import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from harary_engine import Engine, HararyError, Limits, Stop, load_game, solve
from harary_engine.play.limits import thinking_time
from tests.support.minimax import minimax, random_positions


def play_out(position, first, second, limits):
    while not position.outcome:
        engine = first if position.turn == "first" else second
        position = position.play(engine.choose(position, limits).move)
    return position


@pytest.mark.parametrize("level", [1, 5, 10])
def test_a_seed_and_a_node_limit_repeat_a_game(level):
    def game(seed):
        engine = Engine(level=level, seed=seed, table_mb=1)
        return play_out(load_game("gomoku").start(), engine, engine, Limits(nodes=3000)).moves

    assert game(1) == game(1)
    assert len({tuple(game(seed)) for seed in range(4)}) > 1


def test_full_strength_wins_soonest_and_resists_longest():
    engine = Engine(table_mb=1)
    for position in random_positions(seed=4, count=80):
        result, length = minimax(position)
        choice = engine.choose(position, Limits(seconds=60))
        after = minimax(position.play(choice.move))
        assert (choice.result, choice.length) == (result, length), position
        assert after == (result, length and length - (result == position.turn)), position


@pytest.mark.parametrize(("weak", "strong"), [(1, 4), (4, 7)])
def test_a_higher_level_beats_a_lower_one(weak, strong):
    losing, winning = (Engine(level=level, seed=0, table_mb=1) for level in (weak, strong))
    start, limits = load_game("gomoku").start(), Limits(nodes=10**6)
    winners = [play_out(start, losing, winning, limits).outcome.winner for _ in range(10)]
    assert winners.count("second") >= 7


def test_the_lowest_level_takes_a_win_and_sometimes_misses_a_block():
    engine, game = Engine(level=1, seed=0, table_mb=1), load_game("tictactoe")
    wins = {engine.choose(game.position(["a1", "a3", "b1", "b3"])).move for _ in range(30)}
    blocks = [engine.choose(game.position(["a1", "b2", "b1"])).move for _ in range(30)]
    assert wins == {"c1"}
    assert 3 < blocks.count("c1") < 27


@pytest.mark.parametrize(
    "name", ["hanoi:disks=6,pegs=4", "hanoi:disks=5", "missionaries", "bridge"]
)
def test_a_wandering_student_gets_the_best_way_on(name):
    chance, position = random.Random(5), load_game(name).start()
    for _ in range(4):
        position = position.play(chance.choice(position.legal_moves))
    engine = Engine(table_mb=1)
    finished = play_out(position, engine, None, Limits(seconds=60))
    assert finished.cost - position.cost == solve(position).length


def test_each_move_of_a_puzzle_gains_however_searches_are_cut_short():
    position = load_game("hanoi:pegs=4,from=BABCADCCACAA,to=CDBABCDBCDDC").start()
    engine, stopped, lengths = Engine(table_mb=1), Stop(), []
    stopped.set()
    while not position.outcome:
        has_time = len(lengths) == 8
        choice = engine.choose(position, Limits(seconds=60), stop=None if has_time else stopped)
        assert not lengths or choice.length < lengths[-1]
        assert choice.optimal == (len(lengths) >= 8)
        lengths.append(choice.length)
        position = position.play(choice.move)
    assert lengths[7] > lengths[8] + 1


def test_a_weak_level_solves_a_puzzle_with_detours():
    engine = Engine(level=1, seed=0, table_mb=1)
    finished = play_out(load_game("hanoi:disks=6").start(), engine, None, Limits(seconds=60))
    assert 63 < finished.cost < 600


@pytest.mark.parametrize("name", ["gomoku", "l5:board=6x6", "snaky:board=26x26,p=2,wrap=torus"])
def test_a_stop_ends_a_search_that_would_take_an_hour(name):
    engine, stop, position = Engine(threads=2, table_mb=1), Stop(), load_game(name).start()
    with ThreadPoolExecutor(1) as pool:
        choosing = pool.submit(engine.choose, position, Limits(seconds=3600), stop=stop)
        while not any(thread.name.startswith("harary-search") for thread in threading.enumerate()):
            assert not wait([choosing], 0.01).done
        stop.set()
    assert choosing.result().move in position.legal_moves


def test_with_no_time_at_all_it_still_blocks():
    position = load_game("gomoku").position(["a1", "h8", "a2", "h9", "a3", "o1", "a4"])
    assert Engine(table_mb=1).choose(position, Limits(clock=0)).move == "a5"


def test_a_clock_is_never_spent():
    clock = 1.0
    for _ in range(338):
        clock -= thinking_time(Limits(clock=clock))
        assert clock > 0
    assert thinking_time(Limits(clock=0.3, increment=5)) < 0.3
    assert thinking_time(Limits(clock=600, seconds=0.5)) < 0.5


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Engine(level=11),
        lambda: Engine(threads=0),
        lambda: Engine(table_mb=10**9),
        lambda: Limits(seconds=float("nan")),
        lambda: Engine(table_mb=1).choose(load_game("elam").position(["a1"])),
    ],
)
def test_mistakes_are_refused(mistake):
    with pytest.raises(HararyError):
        mistake()
