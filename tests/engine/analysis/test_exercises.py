from itertools import islice

import pytest

from harary_engine import Stop, load_game
from harary_engine.analysis.exercises import draw_exercises


def drawn(name, depth, count, **options):
    exercises = draw_exercises(load_game(name).start(), depth, seed=1, stop=Stop(), **options)
    return list(islice(exercises, count))


def wins_within(position, seat, stones):
    if position.outcome:
        return position.outcome.winner == seat
    after = map(position.play, position.legal_moves)
    if position.turn == seat:
        return stones > 0 and any(wins_within(each, seat, stones - 1) for each in after)
    return stones > 0 and all(wins_within(each, seat, stones) for each in after)


def fewest_moves(position):
    seen = layer = {position}
    moves = 0
    while not any(each.outcome for each in layer):
        layer = {each.play(move) for each in layer for move in each.legal_moves} - seen
        seen, moves = seen | layer, moves + 1
    return moves


@pytest.mark.parametrize(
    ("name", "seat", "depth"), [("tictactoe", "first", 3), ("elly:board=4x4", "second", 2)]
)
def test_each_position_is_won_at_the_depth_and_no_sooner(name, seat, depth):
    positions = drawn(name, depth, 6, seat=seat)
    assert len(set(positions)) == 6 and positions == drawn(name, depth, 6, seat=seat)
    for position in positions:
        assert position.turn == seat
        assert wins_within(position, seat, depth) and not wins_within(position, seat, depth - 1)


@pytest.mark.parametrize(("name", "depth"), [("hanoi:disks=4", 11), ("jealous-husbands", 7)])
def test_each_scrambled_puzzle_has_the_same_optimum(name, depth):
    games = [position.game for position in drawn(name, depth, 3)]
    starts = [load_game(game.name, game.definition).start() for game in games]
    assert len({start.key for start in starts}) == 3
    assert list(map(fewest_moves, starts)) == [depth] * 3


def test_a_depth_that_no_position_has_gives_none():
    assert drawn("hanoi:disks=2", 4, 1) == []
