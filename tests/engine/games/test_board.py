import copy
import pickle
import random

import pytest

from harary_engine import GameError, IllegalMoveError, Outcome, load_game
from harary_engine.games import example_games
from harary_engine.games.board.grids import GRIDS
from harary_engine.games.board.shapes import ANIMALS, parse_shape


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("elly", "elly:board=4x4"),
        (" ELLY : Board = 5 x 4 , rules=strong,", "elly:board=5x4"),
        ("\uff45\uff4c\uff4c\uff59\uff1aboard=4\u00d74", "elly:board=4x4"),
        ("tictactoe", "mnk:board=3x3,k=3"),
        ("gomoku:board=9x9", "mnk:board=9x9,k=5"),
        ("gomoku:k=6", "mnk:board=15x15,k=6"),
        ("skinny + fatty:q=2,board=4x4,p=2", "fatty+skinny:board=4x4,p=2,q=2"),
        ("animal:board=5x5,shape=..../.xx/..xx", "animal:shape=XX./.XX,board=5x5"),
        ("fatty:board=plane,rules=weak", "fatty:board=plane"),
        ("tic:grid=hex,wrap=torus,handicap=1", "tic:board=4x4,handicap=1,wrap=torus,grid=hex"),
    ],
)
def test_names_have_one_spelling(typed, canonical):
    assert load_game(typed).name == canonical
    assert load_game(canonical) == load_game(typed)


def test_every_example_loads_again_by_its_name():
    for game in example_games():
        assert load_game(game.name, game.definition) == game
        assert game.start().legal_moves


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("ely", "did you mean elly?"),
        ("fatty+skiny", "did you mean skinny?"),
        ("elly:bord=4x4", "did you mean board?"),
        ("elly:board=4x4,board=5x5", "given twice"),
        ("elly:4x4", "key=value"),
        ("elly:board=4", "board=5x4"),
        ("elly:board=27x4", "26x26"),
        ("elly:board=999999999x999999999", "26x26"),
        ("elly:rules=week", "did you mean weak?"),
        ("elly:p=0", "from 1 to"),
        ("elly:handicap=" + "9" * 5000, "from 0 to"),
        ("skinny:board=3x3", "at least board=4x1"),
        ("skinny:board=3x3,wrap=torus", "does not fit"),
        ("elly:k=6", "no option 'k'"),
        ("family:n=3", "the only choice is from"),
        ("hanoi+elly", "'hanoi' is none"),
        ("family+elly", "'family' is none"),
        ("animal", "needs a drawing"),
        ("animal:shape=XO", "holds 'O'"),
        ("animal:shape=...", "0 cells"),
        ("f5+l5+n5+p5+y5:board=26x26", "too many ways to win"),
        ("elly:board=plane,rules=strong", "weak rules"),
        ("tic:board=5x4,grid=triangle,wrap=torus", "even width"),
        ("x" * 100_000, "at most"),
        ("el\nly\x1b[2J", "no game"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_name_gets_one_line_with_the_fix(name, phrase):
    with pytest.raises(GameError) as raised:
        load_game(name)
    assert phrase in str(raised.value)
    assert str(raised.value).isprintable()


@pytest.mark.parametrize(
    ("moves", "phrase"),
    [
        ("b2 B2", "move 2: b2 is taken"),
        ("d1", "off the board; cells run a1 to c3"),
        ("2b", "not a cell"),
        ("a1 b1 a2 b2 a3 c3", "move 6: the game is over"),
    ],
)
def test_an_illegal_move_says_why(moves, phrase):
    with pytest.raises(IllegalMoveError, match=phrase):
        load_game("tictactoe").position(moves.split())


def test_the_turn_order_follows_handicap_q_and_p():
    position, turns = load_game("snaky:handicap=1,q=2,p=2").start(), []
    for _ in range(8):
        turns.append(f"{position.turn[0]}{position.stones_left}")
        position = position.play(position.legal_moves[0])
    assert turns == ["f3", "f2", "f1", "s2", "s1", "f2", "f1", "s2"]


def test_only_the_first_player_builds_in_the_weak_game():
    moves = ["a1", "b1", "c3", "b2", "a3", "b3"]
    assert load_game("tictactoe").position(moves).outcome == Outcome("second", "shape")
    assert load_game("tictactoe:rules=weak").position(moves).outcome is None


def test_a_shape_wraps_only_on_a_torus():
    moves = ["d1", "a3", "a1", "c3", "b1"]
    assert load_game("tic:wrap=torus").position(moves).describe()["winning_set"] == [
        "a1",
        "b1",
        "d1",
    ]
    assert load_game("tic").position(moves).outcome is None


def test_the_named_pentominoes_are_all_twelve():
    shapes = [parse_shape(animal.drawing) for name, animal in ANIMALS.items() if name[-1] == "5"]
    forms = {form for shape in shapes for form in GRIDS["square"].orientations(shape)}
    assert (len(shapes), len(forms)) == (12, 63)


@pytest.mark.parametrize(
    ("name", "sets", "symmetries"),
    [
        ("elly", 48, 8),
        ("elly:board=5x4", 68, 4),
        ("gomoku", 572, 8),
        ("tic:board=4x3,wrap=torus", 16, 48),
        ("domino:board=3x3,grid=hex", 16, 4),
        ("tic:board=4x4,grid=hex,wrap=torus", 48, 192),
        ("domino:board=5x2,grid=triangle", 10, 4),
        ("domino:board=4x4,grid=triangle,wrap=torus", 24, 32),
    ],
)
def test_sets_and_symmetries(name, sets, symmetries):
    game = load_game(name)
    assert (len(game.winning_sets), len(game.symmetries)) == (sets, symmetries)
    for permutation in game.symmetries:
        moved = {tuple(sorted(permutation[cell] for cell in cells)) for cells in game.winning_sets}
        assert moved == set(game.winning_sets)


def test_a_position_draws_itself_with_a1_at_the_bottom_left():
    position = load_game("tictactoe").position(["a1", "c2"])
    assert str(position) == " 3  . . .\n 2  . . O\n 1  X . .\n    a b c"


def test_a_long_game_can_be_copied_and_pickled():
    game = load_game("mnk:board=26x26,k=16,rules=weak")
    position = game.position(random.Random(1).sample(game.layout.names, 600))
    assert (
        pickle.loads(pickle.dumps(position)).moves
        == copy.deepcopy(position).moves
        == position.moves
    )


def test_mnk_rules_agree_with_open_spiel():
    pyspiel = pytest.importorskip("pyspiel")
    chance = random.Random(0)
    for _ in range(150):
        width, height = chance.randint(3, 8), chance.randint(3, 8)
        k = chance.randint(2, min(5, max(width, height)))
        game = load_game(f"mnk:board={width}x{height},k={k}")
        position = game.start()
        state = pyspiel.load_game("mnk", {"m": width, "n": height, "k": k}).new_initial_state()
        while not state.is_terminal():
            assert position.legal_moves == [game.layout.names[a] for a in state.legal_actions()]
            action = chance.choice(state.legal_actions())
            state.apply_action(action)
            position = position.play(game.layout.names[action])
        assert position.outcome.winner == {1: "first", -1: "second", 0: None}[state.returns()[0]]
