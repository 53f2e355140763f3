"""The compiled network against its definition, and its training."""

import random
import subprocess
import sys

import numba
import numpy as np
import pytest

from harary_engine import HararyError, Stop, load_game
from harary_engine.kernel.compiler import prepare
from harary_engine.search.evaluation import evaluate, write_priorities
from harary_engine.search.network.files import (
    LARGEST_WEIGHT,
    read_network,
    shipped_weights,
    write_network,
)
from harary_engine.search.network.line_patterns import DIRECTIONS, SIDE_OFFSETS, SIDES
from harary_engine.search.network.weights import (
    FEATURE_ONE,
    FEATURE_TOP,
    HIDDEN_ONE,
    USUAL_ERROR,
    Weights,
    players_vectors,
    views_of,
)
from harary_engine.search.parameters import SearchParameters
from harary_engine.search.searcher import Searcher
from harary_engine.search.state import PRIORITY_ONE, PROVED, SCORE_ONE, VOLATILITY_ONE
from harary_engine.search.table import new_table
from harary_engine.training.fit import _slopes, fit, random_weights
from harary_engine.training.gradients import LEAST_ERROR, POLICY_SHARE
from harary_engine.training.self_play import Turn, _examples, example_type
from tests.support.games import draw_game, draw_position
from tests.support.known import known_rows

ONE_PLY = SearchParameters(depth=1, vcf_nodes=0)


@pytest.fixture(autouse=True)
def compiled():
    prepare("search")


def begin(position, weights, level=ONE_PLY, nodes=None):
    searcher = Searcher(new_table(1), lambda game: weights)
    searcher.begin(position, level, nodes, np.random.default_rng(0))
    return searcher


def search_again(searcher, position, depth):
    searcher.begin(position, SearchParameters(depth=depth), None, np.random.default_rng(0))
    searcher.search(Stop())


def plain_logit(position, weights):
    """The network in floating point, read straight off the board."""
    layout, own = position.game.layout, position.stones[position.player]
    digits = {
        point: 0 if position.empty_mask >> cell & 1 else 2 - (own >> cell & 1)
        for cell, point in enumerate(layout.points)
    }

    def side(x, y, dx, dy):
        ray = [digits[p] for i in range(1, 5) if (p := (x + i * dx, y + i * dy)) in digits]
        return SIDE_OFFSETS[len(ray)] + sum(digit * 3**i for i, digit in enumerate(ray))

    patterns = [
        [(digit * SIDES + side(x, y, -u, -v)) * SIDES + side(x, y, u, v) for u, v in DIRECTIONS]
        for (x, y), digit in digits.items()
    ]
    views = views_of(position.game)
    vectors = zip(players_vectors(weights.view_vectors, views), views.of_pattern, strict=True)
    features = sum(own[seen[patterns]].sum(axis=1) for own, seen in vectors)
    total = features.clip(0, FEATURE_TOP / FEATURE_ONE).sum(axis=0)
    # The totals are large, so the rounding of their weights shows.
    hidden = np.round(weights.hidden * HIDDEN_ONE) / HIDDEN_ONE
    units = np.maximum(total @ hidden + weights.hidden_bias, 0)
    second_units = np.maximum(units @ weights.second + weights.second_bias, 0)
    return units @ weights.output + second_units @ weights.second_output


@pytest.mark.parametrize("board", ["15x15", "9x7", "26x26"])
def test_the_kept_up_network_agrees_with_a_plain_one(board):
    game, chance = load_game(f"gomoku:board={board}"), random.Random(0)
    for stones in range(1, 8):
        position = game.position(chance.sample(game.layout.names, stones))
        # Volatility would take the search deeper than one ply.
        searcher = begin(position, shipped_weights(game)._replace(volatility=np.zeros((2, 32))))
        before = searcher.state.accumulator.copy()
        best = searcher.search(Stop())
        after = position.play(best.cell)
        # One ply deep, the score is the evaluation after the best move.
        assert -best.score / SCORE_ONE == pytest.approx(
            plain_logit(after, shipped_weights(position.game)), abs=0.15
        )
        search_again(searcher, position, depth=6)
        assert np.array_equal(searcher.state.accumulator, before)


def test_totals_that_need_all_sixteen_bits_keep_their_value():
    position = load_game("gomoku").position(["h8"])
    weights = random_weights(position.game, np.random.default_rng(0))
    weights = weights._replace(
        view_vectors=np.full_like(weights.view_vectors, 0.375),
        hidden=np.round(weights.hidden * 64) / 1024,
    )
    searcher = begin(position, weights)
    assert searcher.state.feature_total[0].view(np.uint16).min() > 1 << 15
    best = searcher.search(Stop())
    expected = plain_logit(position.play(best.cell), weights)
    assert -best.score / SCORE_ONE == pytest.approx(expected, abs=0.15)


def test_both_evaluations_prove_the_same_winners():
    level = SearchParameters(threat_share=0.25)
    for row in known_rows("gomoku-wins")[:5]:
        position = load_game("gomoku").position(row["moves"].split())
        for weights in (shipped_weights(position.game), None):
            score = begin(position, weights, level, 5_000_000).search(Stop()).score
            assert abs(score) >= PROVED
            assert (score > 0) == (position.turn == row["result"])


@pytest.mark.slow
def test_training_from_nothing_learns_to_predict_moves(tmp_path):
    options = ["--examples", "12000", "--nodes", "200", "--epochs", "4"]
    command = [sys.executable, "-m", "harary_engine.training", tmp_path / "new", *options]
    losses = [float(line.split()[-1]) for line in subprocess.check_output(command).splitlines()]
    # Most is learnt in the first epoch. Guessing among 200 cells would lose 5.3.
    assert losses[-1] < min(losses[0] - 0.1, 1.5)
    assert read_network(tmp_path / "new.npz").subject == "five in a row"


SET_GAMES = [
    "snaky:board=9x8",
    "l5+y5:board=7x7,wrap=torus",
    "mnk:board=9x9,k=6,p=2",
    "mnk:board=8x8,k=5,grid=hex,rules=weak",
    "mnk:board=12x6,k=5,grid=triangle",
    "mnk:board=12x12,k=11",
]


def any_weights(game, seed=0):
    chance = np.random.default_rng(seed)
    weights = random_weights(game, chance)
    noise = chance.normal(0, 0.02, weights.view_vectors.shape).astype(np.float32)
    context = chance.normal(0, 0.1, weights.context.shape).astype(np.float32)
    vectors = weights.view_vectors + noise
    return weights._replace(view_vectors=vectors, turn_bias=weights.policy, context=context)


def example_of(position, cell=0):
    turn = Turn(position, cell, 0, False, False)
    return np.array(list(_examples([turn])), example_type(position.game))


@numba.njit
def _write_priorities(state):
    write_priorities(state)


def priorities(position, weights):
    state = begin(position, weights).state
    _write_priorities(state)
    return state.moves[0, : position.game.cell_count]


def trained_logit(position, weights):
    """As the fit sees it: the loss with a value of 0, less that with 1."""
    game = position.game
    examples, losses = example_of(position), []
    for examples["value"] in (0, 1):
        losses.append(_slopes(game, weights, examples)[1][0])
    return losses[0] - losses[1]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*SET_GAMES, "gomoku"])
def test_the_search_and_the_fit_see_the_same_network(name):
    game, chance = load_game(name), random.Random(0)
    weights = any_weights(game)
    for stones in range(1, 7):
        position = game.position(chance.sample(game.layout.names, stones))
        searcher = begin(position, weights)
        before = searcher.state.accumulator.copy()
        best = searcher.search(Stop())
        after = position.play(best.cell)
        score = best.score / SCORE_ONE * (1 if after.player == position.player else -1)
        assert score == pytest.approx(trained_logit(after, weights), abs=0.15, rel=0.05)
        search_again(searcher, position, depth=4)
        assert np.array_equal(searcher.state.accumulator, before)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*SET_GAMES, "gomoku"])
def test_the_search_and_the_fit_give_moves_the_same_odds(name):
    game, chance = load_game(name), random.Random(0)
    weights = any_weights(game)
    for stones in range(2, 7):
        position = game.position(chance.sample(game.layout.names, stones))
        cells = np.flatnonzero(position.legal_mask)[::7]
        fitted = np.array([-_slopes(game, weights, example_of(position, c))[1][1] for c in cells])
        searched = priorities(position, weights)[cells] / PRIORITY_ONE
        assert searched - searched.mean() == pytest.approx(fitted - fitted.mean(), abs=0.3, rel=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["snaky:board=9x8", "gomoku"])
def test_no_weights_can_hide_a_move_from_a_proof(name):
    game, chance = load_game(name), np.random.default_rng(0)
    position = game.position(["d4", "e4", "d5", "e6", "c3"])
    for _ in range(20):
        arrays = (chance.uniform(-1, 1, array.shape) for array in any_weights(game))
        wild = Weights(*(np.float32(LARGEST_WEIGHT * array) for array in arrays))
        assert (priorities(position, wild) > 0).all()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mnk:board=9x9,k=6,p=2", "gomoku"])
def test_the_slopes_are_those_of_the_loss(name):
    game = load_game(name)
    examples = example_of(game.position(["d4", "e4", "d5", "e6", "c3"]), cell=game.layout.width * 3)
    weights = any_weights(game)

    def loss(**change):
        value, move = _slopes(game, weights._replace(**change), examples).losses
        return value + POLICY_SHARE * move

    slopes = _slopes(game, weights, examples)[0]._asdict()
    del slopes["volatility"]  # It has a loss of its own.
    for field, slope in slopes.items():
        # The views' vectors are rounded, so they move by whole steps.
        step = 1 / (FEATURE_ONE << views_of(game).extra_bits) if field == "view_vectors" else 1e-3
        nudge = np.float32(step * (abs(slope) == abs(slope).max()))
        up, down = (loss(**{field: getattr(weights, field) + by}) for by in (nudge, -nudge))
        assert (up - down) / 2 == pytest.approx((slope * nudge).sum(), rel=0.2), field


@numba.njit
def _evaluate(state):
    return evaluate(state)


@pytest.mark.slow
def test_the_volatility_learns_how_far_the_labels_lie_from_the_score():
    game, chance = load_game("gomoku"), np.random.default_rng(0)
    errors = {game.position(["h8", "a1"]): 0.3, game.position(["h8", "i9", "h9", "i8"]): 2.0}
    examples = np.concatenate([example_of(position) for position in errors] * 8000)
    logits = np.resize(list(errors.values()), len(examples)) * chance.choice([-1, 1], len(examples))
    examples["value"] = 1 / (1 + np.exp(-logits))
    *_, last = fit(game, random_weights(game, chance), examples, 4, chance, Stop())
    for position, error in errors.items():
        volatility = _evaluate(begin(position, last.weights).state).volatility / VOLATILITY_ONE
        assert USUAL_ERROR * np.exp(volatility) == pytest.approx(error + LEAST_ERROR, rel=0.2)


@pytest.mark.slow
def test_what_the_stones_see_does_not_change_the_odds_of_the_moves():
    game = load_game("gomoku")
    examples = example_of(game.position(["d4", "e4", "d5", "e6", "c3"]), cell=game.layout.width * 3)
    weights = any_weights(game)._replace(policy=np.ones(32, np.float32))
    weights.context[:] = 0
    before = _slopes(game, weights, examples).losses[1]
    weights.view_vectors[views_of(game).from_empty_cells :] = LARGEST_WEIGHT
    assert _slopes(game, weights, examples).losses[1] == pytest.approx(before)


@pytest.mark.parametrize("name", SET_GAMES)
def test_a_mirrored_position_has_the_mirrored_features(name):
    game = load_game(name)
    weights, cells = any_weights(game), random.Random(1).sample(range(game.cell_count), 6)
    features = begin(game.position(cells), weights).state.accumulator[: game.cell_count]
    assert features.any()
    for turn in game.symmetries.turns:
        mirrored = begin(game.position(turn[cell] for cell in cells), weights).state.accumulator
        assert np.array_equal(mirrored[list(turn)], features)


@pytest.mark.slow
def test_any_board_game_can_have_a_network():
    chance = random.Random(4)
    for _ in range(25):
        position = draw_position(chance, draw_game(chance, ["board"]), 6)
        best = begin(position, any_weights(position.game), nodes=200).search(Stop())
        assert position.legal_mask[best.cell], position.game.name


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"version": 5}, "upgrade harary"),
        ({"policy": np.zeros(3)}, "is damaged"),
        ({"output": np.full(32, np.nan)}, "is damaged"),
        ({"game": "elly"}, "is damaged"),
        ({"hidden": "text"}, "is not a network"),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, change, problem):
    game, path = load_game("snaky"), tmp_path / "network.npz"
    write_network(path, game, any_weights(game))
    read_network(path).check_serves(load_game("snaky:board=20x9,handicap=1"))
    with np.load(path) as archive:
        arrays = dict(archive)
    np.savez(path, **arrays | change)
    with pytest.raises(HararyError, match=problem):
        read_network(path)
