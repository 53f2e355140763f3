import random
import re

import pytest
from hypothesis import given

from harary_engine import GameError, IllegalMoveError, load_game
from harary_engine.games.hanoi.pegs import spell
from tests.support.hanoi import pair_game, plain_moves, small_pairs


@given(small_pairs())
def test_the_rules_are_the_plain_ones(pair):
    places, goal, pegs, graph = pair
    game, chance = pair_game(*pair), random.Random(places)
    assert load_game(game.name).start().key == game.start().key
    position = game.start()
    while position.move_count < 10 and places != goal:
        expected = dict(plain_moves(places, pegs, graph))
        assert position.legal_moves == list(expected)
        move = chance.choice(position.legal_moves)
        position, places = position.play(move), expected[move]
        assert spell(position.places) == places
    assert bool(position.outcome) == (places == goal)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("Hanoi : pegs=3, disks=8, from=A, to=c, graph=free", "hanoi"),
        ("hanoi:pegs=4,disks=12", "hanoi:disks=12,pegs=4"),
        ("hanoi:to=bbb,from=aaa", "hanoi:disks=3,to=B"),
        ("hanoi:graph=star,disks=3,from=bba", "hanoi:from=BBA,graph=star"),
    ],
)
def test_canonical_names(typed, canonical):
    assert load_game(typed).name == canonical


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("disks=0", "from 1 to 10000"),
        ("pegs=2", "from 3 to 26"),
        ("disk=3", "did you mean disks?"),
        ("graph=cycle", "did you mean cyclic?"),
        ("from=ABD", "try pegs=4"),
        ("from=112", "each disk's peg"),
        ("from=AB,to=ABC", "from places 2 disks, but the game has 3"),
        ("disks=5,to=ABC", "to places 3 disks, but the game has 5"),
        pytest.param("from=" + "A" * 10_001, "the limit is 10000", id="too many"),
    ],
)
def test_a_bad_name_says_why(options, cause):
    with pytest.raises(GameError, match=re.escape(cause)):
        load_game(f"hanoi:{options}")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("CB", "peg C is empty"),
        ("AB", "disk 2 on A cannot go onto the smaller disk 1 on B"),
        ("AC", "only to a neighbouring peg"),
        ("AA", "two different pegs"),
        ("AD", "no peg D; pegs run A to C"),
        ("a1", "name two pegs"),
    ],
)
def test_an_illegal_move_says_why(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        load_game("hanoi:graph=linear").position(["a -> b"]).play(move)


def test_description_and_drawing():
    game = load_game("hanoi:disks=3,graph=cyclic")
    goal = {"A": [], "B": [], "C": [3, 2, 1]}
    assert game.describe() == {
        "disks": 3,
        "graph": "cyclic",
        "routes": ["AB", "BC", "CA"],
        "goal": goal,
    }
    position = game.position(["AB"])
    assert position.describe() == {"pegs": {"A": [3, 2], "B": [1], "C": []}}
    assert str(position).splitlines()[2:4] == [" ==2==     |       |", "===3===   =1=      |"]


@pytest.mark.parametrize(("disks", "pegs"), [(1, 3), (12, 3), (20, 16), (9, 26), (10_000, 26)])
def test_any_scrambled_game_is_unsolved_repeatable_and_fits_a_terminal(disks, pegs):
    game = load_game(f"hanoi:disks={disks},pegs={pegs}")
    scrambled = game.scrambled(7)
    assert load_game(scrambled.name) == scrambled == game.scrambled(7)
    assert not scrambled.start().outcome
    lines = str(scrambled).splitlines()
    assert len(lines) <= 26
    assert max(map(len, lines)) <= 80
