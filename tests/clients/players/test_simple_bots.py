import pytest

from harary_clients.players.simple_bots import GreedyBot, RandomBot
from harary_clients.sdk import State
from harary_engine import load_game


def play_out(name, first, second):
    position = load_game(name).start()
    while not position.outcome and position.move_count < 2000:
        bot = first if position.turn == "first" else second
        position = position.play(bot.move(State.at(position)))
    return position


@pytest.mark.parametrize(
    ("name", "moves", "expected"),
    [
        ("tictactoe", "a1 b1 a2 b2", {"a3"}),
        ("tictactoe", "a1 b2 a2", {"a3"}),
        ("tictactoe:rules=weak", "a1 b1 c3 b2 a2", {"a3"}),
        ("mnk:board=6x6,k=4,p=2", "a1 a6 b6 f1 f3", {"c6", "d6"}),
    ],
)
def test_greedy_wins_if_it_can_and_else_blocks(name, moves, expected):
    state = State.at(load_game(name).position(moves.split()))
    assert {GreedyBot(seed).move(state) for seed in range(8)} <= expected


@pytest.mark.parametrize("name", ["gomoku:board=9x9", "elly:board=6x6,grid=hex"])
def test_greedy_beats_random_from_the_second_seat(name):
    for seed in range(5):
        assert play_out(name, RandomBot(seed), GreedyBot(seed)).outcome.winner == "second"


@pytest.mark.parametrize("name", ["hanoi:disks=4,pegs=4", "missionaries", "bridge", "family"])
def test_greedy_finds_its_way_through_a_small_puzzle(name):
    assert play_out(name, GreedyBot(0), None).outcome.reason == "solved"


def test_a_seed_repeats_a_game():
    games = [play_out("gomoku:board=6x6", RandomBot(s), RandomBot(9)).moves for s in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
