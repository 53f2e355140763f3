"""The searches against plain minimax. Whatever they call proved must be true."""

import random

import numba
import numpy as np
import pytest

from harary_engine import Stop, load_game, solve
from harary_engine.kernel.compiler import prepare
from harary_engine.play.board_player import BoardPlayer
from harary_engine.search.direct_threats import vcf
from harary_engine.search.parameters import SearchParameters
from harary_engine.search.proved_scores import stones_within
from harary_engine.search.searcher import Searcher
from harary_engine.search.table import new_table
from harary_engine.search.threat_space import vct
from tests.support.minimax import minimax, random_positions


@pytest.fixture(autouse=True)
def compiled():
    prepare("search")


@numba.njit
def _vct(state, table, flag, attacker, nodes):
    return vct(state, table, flag, attacker, nodes)


@numba.njit
def _vcf(state):
    return vcf(state)


def threat_space_win(position, attacker):
    searcher = Searcher(new_table(1), lambda game: None)
    searcher.begin(position, SearchParameters(), 20_000, np.random.default_rng(0))
    return _vct(searcher.state, searcher.table, Stop().flag, attacker, 20_000)[0] or None


def test_the_search_finds_the_value_and_a_move_that_keeps_it():
    player, decided = BoardPlayer(1, 1, seed=0), 0
    for position in random_positions(seed=1, count=250):
        result, length = minimax(position)
        choice = player.choose(position, SearchParameters(threat_share=0.25), 100_000, Stop())
        assert minimax(position.play(choice.move))[0] == result, position
        if result == "draw":
            assert choice.result in ("draw", "unknown"), position
        else:
            assert choice.result == result, position
            assert choice.length >= length, position
            decided += 1
    assert 50 < decided < 240


def test_threat_space_wins_are_sound_where_counter_threats_abound():
    """The exact solver is the judge here, since minimax cannot reach positions this open."""
    chance, wins, slow_wins = random.Random(2), 0, 0
    games = [
        "mnk:board=5x5,k=4",
        "skinny:board=6x5",
        "l5:board=5x5",
        "y5:board=5x5",
        "n5:board=5x5",
    ]
    for _ in range(400):
        game = load_game(chance.choice(games))
        position = game.position(chance.sample(game.layout.names, 6))
        for attacker, seat in enumerate(("first", "second")):
            if plies := threat_space_win(position, attacker):
                truth = solve(position, shortest=True, memory_mb=16)
                assert truth.result == seat, position
                assert truth.length <= stones_within(position, attacker, plies), position
                wins += 1
                slow_wins += truth.length > 3
    assert wins > 100
    assert slow_wins > 30


def finishing_cells(position, mark):
    for cells in position.game.winning_sets:
        missing = [cell for cell in cells if position.marks[cell] != mark]
        if len(missing) == 1 and position.empty_mask >> missing[0] & 1:
            yield missing[0]


def wins_by_threats(position, count):
    """Whether the first player has a run of so many threats, of which the last has two ends."""
    if any(True for _ in finishing_cells(position, "O")):
        return False
    for after in map(position.play, position.legal_moves):
        blocks = set(finishing_cells(after, "X"))
        if len(blocks) > 1:
            return True
        if blocks and count > 1 and wins_by_threats(after.play(*blocks), count - 1):
            return True
    return False


@pytest.mark.parametrize("name", ["mnk:board=5x5,k=4", "y5:board=5x5", "n5:board=5x5"])
def test_direct_threats_find_every_win_by_a_threat_and_then_a_double_one(name):
    game, chance, wins = load_game(name), random.Random(4), 0
    searcher, numbers = Searcher(new_table(1), lambda game: None), np.random.default_rng(0)
    for _ in range(400):
        position = game.position(chance.sample(game.layout.names, 6 if "mnk" in name else 8))
        if not set(finishing_cells(position, "X")) and wins_by_threats(position, 2):
            searcher.begin(position, SearchParameters(vcf_nodes=9999), None, numbers)
            assert _vcf(searcher.state), position
            wins += not wins_by_threats(position, 1)
    assert wins >= 5


def test_a_double_three_wins_unless_the_defender_has_a_faster_attack():
    game = load_game("gomoku")
    double_three = ["h8", "a1", "i8", "a15", "j9", "o1", "j10", "o15"]
    assert threat_space_win(game.position(double_three), 0)
    open_three_against_it = ["h8", "c3", "i8", "c4", "j9", "c5", "j10", "o15", "j8"]
    assert threat_space_win(game.position(open_three_against_it), 0) is None
    assert threat_space_win(game.position(open_three_against_it), 1) == 3


def test_threads_that_share_a_table_stay_sound():
    player = BoardPlayer(3, 1, seed=0)
    for position in random_positions(seed=3, count=40):
        choice = player.choose(position, SearchParameters(threat_share=0.25), 20_000, Stop())
        assert choice.result in ("unknown", minimax(position)[0]), position
