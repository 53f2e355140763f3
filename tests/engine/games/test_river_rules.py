import pickle

import msgpack
import pytest

from harary_engine import GameError, IllegalMoveError, Outcome, load_game
from harary_engine.games.river import EXAMPLES
from tests.support.plain_river import random_puzzle, wander

ISLAND = "jealous-husbands:island=optional"


@pytest.mark.parametrize("seed", range(60))
def test_the_rules_agree_with_plain_ones(seed):
    plain, game = random_puzzle(seed)
    for state, position in wander(plain, game, 5):
        assert bool(position.outcome) == plain.is_goal(state)
        if position.outcome:
            break
        legal = plain.moves(state)
        assert sorted(position.legal_moves) == sorted(legal)
        for move, *_ in plain.attempts(state):
            if move in legal:
                after = position.play(move)
                assert (after.last_move, after.cost) == (move, position.cost + legal[move][1])
            else:
                with pytest.raises(IllegalMoveError):
                    position.play(move)


@pytest.mark.parametrize(
    ("name", "typed", "spelled"),
    [
        ("fox-goose-beans", " Goose + FARMER ", "farmer+goose"),
        ("fox-goose-beans", "farmer, goose @far", "farmer+goose"),
        ("fox-goose-beans", "farmer and goose to far", "farmer+goose"),
        ("fox-goose-beans", "fa g", "farmer+goose"),
        ("missionaries", "cannibal+cannibal", "2*cannibal"),
        ("missionaries", "2 cannibals", "2*cannibal"),
        ("missionaries", "cannibal * 2", "2*cannibal"),
        ("missionaries", "2x cannibal", "2*cannibal"),
        ("missionaries", "\uff12c", "2*cannibal"),
        ("missionaries:boat=4", "3 missionaries 1 cannibal", "cannibal+3*missionary"),
        ("bridge", "1+10", "walker1+walker10"),
        ("bridge", "2 1", "walker1+walker2"),
        (ISLAND, "w2+w1@i", "wife1+wife2@island"),
    ],
)
def test_a_move_may_be_typed_loosely(name, typed, spelled):
    assert load_game(name).start().play(typed).moves == [spelled]


@pytest.mark.parametrize(
    ("name", "moves", "cause"),
    [
        ("fox-goose-beans", ["farmer+beans"], "the fox would eat the goose (on the near bank)"),
        ("fox-goose-beans", ["goose"], "nobody in the boat can row; it needs farmer"),
        ("fox-goose-beans", ["farmer+goose+fox"], "the boat holds 2, not 3"),
        ("fox-goose-beans", ["farmer+goose", "farmer+fox"], "no fox on the far bank"),
        ("fox-goose-beans", ["farmer+gose"], "did you mean goose?"),
        ("fox-goose-beans", ["f"], "could be farmer or fox"),
        ("fox-goose-beans", [""], "never travels empty"),
        ("fox-goose-beans", ["farmer@near"], "end the move with @far"),
        ("fox-goose-beans", ["farmer@"], "no place"),
        ("fox-goose-beans", ["**"], "cannot read"),
        ("fox-goose-beans", ["\x1b[2J"], r"\x1b"),
        ("fox-goose-beans", ["f" * 5000], "at most"),
        ("missionaries", ["4*cannibal"], "only 3 cannibal"),
        ("soldiers", ["soldier+boy"], "a weight of 2, and this load is 3"),
        ("family", ["father+daughter"], "without the mother (in the boat)"),
        (ISLAND, ["wife1"], "@island or @far"),
        ("jealous-husbands:island=required", ["wife1@far"], "end the move with @island"),
    ],
)
def test_an_illegal_move_says_why(name, moves, cause):
    with pytest.raises(IllegalMoveError) as caught:
        load_game(name).position(moves)
    assert cause in str(caught.value)


def test_a_place_is_spelled_only_where_there_is_a_choice():
    position = load_game("jealous-husbands:n=1,island=required").position(["wife1@island"])
    assert position.moves == ["wife1"]
    assert position.legal_moves == ["wife1@near", "wife1@far"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Missionaries: boat=2, n=3", "missionaries"),
        ("jealous-husbands:island=optional,n=4", "jealous-husbands:n=4,island=optional"),
        ("bridge:times=8+1+1", "bridge:times=1+1+8"),
        ("missionaries:from=boat+2c", "missionaries:from=2*cannibal+boat@far"),
    ],
)
def test_names_have_one_spelling(typed, name):
    assert load_game(typed).name == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("river", ".toml"),
        ("family:n=2", "no option"),
        ("missionaries:n=0", "from 1 to"),
        ("missionaries:n=1000000,boat=1000000", "smaller boat"),
        ("jealous-husbands:n=50,boat=9", "smaller boat"),
        ("jealous-husbands:island=yes", "optional"),
        ("bridge:times=1+x", "each time"),
        ("missionaries:from=4*cannibal", "only 3"),
        ("missionaries:from=cannibal@moon", "no place"),
        ("missionaries:from=missionary", "outnumber"),
    ],
)
def test_a_bad_name_says_why(name, cause):
    with pytest.raises(GameError, match=cause):
        load_game(name)


@pytest.mark.parametrize("name", EXAMPLES)
def test_games_and_positions_travel(name):
    game = load_game(name).scrambled(1)
    assert load_game(game.name, game.definition) == game != load_game(name)
    position = game.start().play(game.start().legal_moves[0])
    assert pickle.loads(pickle.dumps(position)).key == position.key
    described = game.describe() | position.describe()
    assert msgpack.unpackb(msgpack.packb(described)) == described


def test_a_position_is_described_and_drawn():
    position = load_game("fox-goose-beans").position(["farmer+goose"])
    assert position.describe() == {
        "boat": "far",
        "banks": {"near": {"beans": 1, "fox": 1}, "far": {"farmer": 1, "goose": 1}},
    }
    near, water, boat, far = str(position).splitlines()
    assert (near, far) == ("near | beans  fox", " far | farmer  goose")
    assert "\\____/" in boat and "\\" not in water


def test_a_start_with_no_move_is_stuck():
    assert load_game("fox-goose-beans:from=boat").start().outcome == Outcome(None, "stuck")


@pytest.mark.parametrize(("name", "count"), [("fox-goose-beans", 17), ("missionaries", 29)])
def test_the_graph_with_unsafe_states_and_a_sink(name, count):
    game = load_game(name)
    safe, unsafe = [game.puzzle.start], set()
    for state in safe:
        for crossing in game.crossings(state):
            if crossing.danger:
                unsafe.add(crossing.state)
            elif crossing.state not in safe:
                safe.append(crossing.state)
    assert len(safe) + len(unsafe) + 1 == count


def test_the_wolf_the_goat_and_the_cabbage_are_the_fox_the_goose_and_the_beans():
    assert load_game("Wolf-Goat-Cabbage") == load_game("fox-goose-beans")


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("jealous-husbands:n=4,island=optional", "Jealous husbands (4 couples, with an island)"),
        ("missionaries:n=5,boat=3", "Missionaries and cannibals (5 pairs, 3 at once)"),
        ("bridge:times=9+1+2", "Bridge and torch (times 1, 2, 9)"),
        ("soldiers:n=1", "Soldiers and boys (1 soldier)"),
    ],
)
def test_a_title_says_the_options_in_words(name, title):
    assert load_game(name).title == title
