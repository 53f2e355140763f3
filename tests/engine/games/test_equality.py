import copy
import pickle
from collections import deque
from itertools import permutations

import pytest

from harary_engine import load_game


def own_river(**changes):
    return load_game("river", load_game("fox-goose-beans").source | changes)


def reachable(game):
    """A student's breadth-first search. It yields each position that it reaches, seen or not."""
    seen, queue = {game.start()}, deque([game.start()])
    while queue:
        position = queue.popleft()
        for move in position.legal_moves:
            yield (after := position.play(move))
            if after not in seen:
                seen.add(after)
                queue.append(after)


@pytest.mark.parametrize(
    ("name", "positions", "shortest"),
    [("tictactoe", 5478, 5), ("hanoi:disks=4", 81, 15), ("fox-goose-beans", 10, 7)],
)
def test_a_set_of_seen_positions_prunes_a_search(name, positions, shortest):
    game = load_game(name)
    reached = list(reachable(game))
    assert len({game.start(), *reached}) == positions
    assert next(position for position in reached if position.outcome).move_count == shortest


@pytest.mark.parametrize(
    "name",
    [
        "tic:board=3x2,p=2",
        "domino:board=3x2,handicap=1,rules=weak",
        "tic:board=4x2,grid=triangle",
        "hanoi:disks=3,graph=cyclic",
        "bridge",
        "jealous-husbands:n=2,island=optional",
    ],
)
def test_equal_positions_have_the_same_future(name):
    def future(position):
        following = [position.play(move) for move in position.legal_moves]
        steps = [(after.last_move, after.cost - position.cost, after) for after in following]
        return position.turn, position.outcome, position.describe(), steps

    futures = {}
    for position in reachable(load_game(name)):
        assert futures.setdefault(position, future(position)) == future(position)


def test_equal_positions_keep_their_own_past():
    start = load_game("bridge").start()
    there_and_back = start.play(start.legal_moves[0]).play(start.legal_moves[0])
    assert there_and_back == start
    assert (there_and_back.move_count, start.move_count) == (2, 0)
    assert there_and_back.cost > start.cost


@pytest.mark.parametrize(
    ("game", "same"),
    [
        (load_game("tictactoe"), load_game("mnk:k=3,board=3x3")),
        (load_game("hanoi"), load_game("Hanoi:disks=8")),
        (load_game("missionaries"), load_game("missionaries:n=3")),
        (own_river(), own_river()),
    ],
    ids=["board", "hanoi", "river", "own river"],
)
def test_games_and_positions_compare_by_value(game, same):
    move = game.start().legal_moves[0]
    position = game.position([move])
    for twin in (same.position([move]), pickle.loads(pickle.dumps(position)), copy.copy(position)):
        assert (twin, twin.game) == (position, game)
        assert (hash(twin), hash(twin.game)) == (hash(position), hash(game))
    assert position not in (game.start(), position.key, game, None)


@pytest.mark.parametrize(
    ("game", "other"),
    [
        (load_game("tictactoe"), load_game("tictactoe:rules=weak")),
        (load_game("hanoi"), load_game("hanoi:to=B")),
        (own_river(), own_river(forbid=[])),
    ],
    ids=["board", "hanoi", "own river"],
)
def test_the_same_key_in_another_game_is_another_position(game, other):
    assert game.start().key == other.start().key
    assert game.start() != other.start()


def test_the_positions_of_a_large_board_hash_apart():
    game = load_game("gomoku:board=26x26")
    positions = [game.position(pair) for pair in permutations(game.layout.names[::61], 2)]
    assert len(set(map(hash, positions))) == len(positions)


def test_a_position_is_shown_as_its_code_unless_that_is_long():
    game = load_game("hanoi:disks=3")
    assert repr(game.position(["ab"])) == "load_game('hanoi:disks=3').position(['AB'])"
    assert repr(game.position(["AB", "BA"] * 500)) == (
        "<Hanoi, 3 disks on 3 pegs, after 1000 moves, the last BA>"
    )
