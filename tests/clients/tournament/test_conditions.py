"""What is played and under which limits, and what the record keeps of it."""

import re
from collections import deque

import pytest

from harary_clients.tournament import Settings, load_settings, run_tournament
from harary_clients.tournament.events import load_events
from harary_clients.tournament.player_limits import split_limits
from harary_engine import Engine, HararyError, Limits, load_game
from harary_protocol.records.reading import read_games
from harary_protocol.records.record import Fixture
from tests.support.tournament_bots import quick_bots, read_records, write_files

START = 'game = "gomoku"\nplayers = ["random", "greedy"]\n'


def instances(game, **options):
    (event,) = load_events(Settings(game=game, players=[], **options))
    return {event.plan(Fixture(0, 0, opening, ("a", "b"))).game_name for opening in range(20)}


def test_a_puzzle_is_played_as_named_if_it_names_its_start_or_has_no_opening():
    named = "hanoi:from=AABBC,to=CCAAB"
    assert instances(named) == instances(named, opening_moves=0) == {load_game(named).name}
    assert instances("bridge", opening_moves=0) == {"bridge"}


def breadth_first(game):
    queue, seen = deque([game.start()]), set()
    while not (position := queue.popleft()).outcome:
        if position not in seen:
            seen.add(position)
            queue.extend(map(position.play, position.legal_moves))
    return position


def test_a_scrambled_puzzle_is_about_as_hard_as_the_named_one():
    for name in instances("bridge"):
        # One walker comes back with the torch, and then all four cross in 17 at best.
        solved = breadth_first(load_game(name))
        assert solved.cost - load_game(name).position(solved.moves[:1]).cost > 17
    assert min(breadth_first(load_game(name)).cost for name in instances("family")) >= 12


def test_sprt_takes_no_verdict_from_games_that_repeat(tmp_path):
    players = quick_bots(tmp_path, "new", "old")
    options = {"game": "mnk:board=3x3,k=2", "opening_moves": 0, "sprt": (0, 200)}
    results = run_tournament(Settings(players=players, **options))
    assert (results.sprt.verdict, sum(results.sprt.pairs), results.sprt.repeats) == (None, 1, 50)
    assert "left out 50 repeated pairs; vary the games" in str(results.sprt)


def test_each_player_has_its_own_limits_and_the_record_has_each_moves_time(tmp_path):
    told = "print(start['clock']['total'], start['max_depth'], state['clocks'], file=sys.stderr)"
    programs = {
        f"{name}.py": (
            "import json, sys, time\n"
            "for state in map(json.loads, sys.stdin):\n"
            "    start = state if state['type'] == 'start' else start\n"
            "    if state.get('your_turn'):\n"
            f"        {told}; time.sleep({pause}); print(state['legal'][0], flush=True)\n"
        )
        for name, pause in (("slow", 0.05), ("quick", 0))
    }
    out = tmp_path / "out"
    options = {"game": "tictactoe", "players": write_files(tmp_path, programs), "out": out}
    limits = {"slow": {"clock": "900+7", "depth": 4}}
    run_tournament(Settings(clock=500, limits=limits, **options))
    slow, quick = ((out / f"logs/{name}.log").read_text() for name in ("slow", "quick"))
    assert slow.startswith("900.0 4 ") and quick.startswith("500.0 None ")
    assert re.search(r"'first': (90[1-9]|9[12]\d)\.\d+, 'second': (500|4\d\d)", slow)
    assert re.search(r"'first': (500|4\d\d)\.\d+, 'second': (90[1-9]|9[12]\d)", slow)
    records = read_records(out)
    for record in records:
        assert sum(map(len, record["move_seconds"])) == len(record["moves"]) - 1
        assert min(record["move_seconds"][record["players"].index("slow")]) >= 0.01
    exported = [(list(game.players), game.moves) for game in read_games(out / "games.sgf")]
    assert exported == [(record["players"], record["moves"]) for record in records]

    assert run_tournament(Settings(clock=500, limits=limits, **options)).games_resumed == 2
    assert run_tournament(Settings(clock=500, **options)).games_resumed == 0


def test_the_engine_keeps_to_a_depth():
    position = load_game("gomoku").position(["h8", "i9"])
    assert Engine(seed=1).choose(position, Limits(depth=3)).depth == 3


def test_limits_and_clocks_are_read_as_typed(tmp_path):
    text = f'{START}clock = "30+1"\n[limits.greedy]\nnodes = 9\n'
    settings = load_settings(*write_files(tmp_path, {"odds.toml": text}))
    assert str(settings.limits_of("greedy")) == "clock=30,increment=1,nodes=9"
    assert split_limits("engine:level=3:Time=2") == ("engine:level=3", {"time": "2"})


@pytest.mark.parametrize(
    ("limits", "phrase"),
    [
        ({"greedy": {"time": 1}}, "give time or clock for the other players"),
        ({"greedy": {"node": 1}}, "did you mean nodes"),
        ({"greedy": {"depth": 0}}, "the limits of greedy: expected int >= 1"),
        ({"gredy": {"depth": 2}}, "did you mean greedy"),
    ],
)
def test_limits_that_cannot_apply_are_refused(limits, phrase):
    with pytest.raises(HararyError, match=phrase):
        run_tournament(Settings(game="tictactoe", players=["random", "greedy"], limits=limits))
