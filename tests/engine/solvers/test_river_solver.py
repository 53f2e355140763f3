import json
import math
import os
import tracemalloc

import pytest

from harary_engine import Stop, load_game, solve
from harary_engine.games.river.definition import read_situation
from harary_engine.games.river.fields import Field
from harary_engine.kernel.compiler import prepare
from harary_engine.solvers.common.task import Task
from harary_engine.solvers.river import questions
from harary_engine.solvers.river.solver import optimal_solutions
from harary_engine.solvers.tables.river import missionaries_tables
from tests.support.command import run_harary
from tests.support.known import known_rows
from tests.support.plain_river import random_puzzle, wander

MOST_LISTED = 200


@pytest.fixture(autouse=True, scope="module")
def compiled():
    prepare("solvers.river")


def assert_solves(position, moves, length):
    end = position
    for move in moves:
        end = end.play(move)
    assert end.outcome.reason == "solved"
    assert end.cost - position.cost == length
    assert end.moves == position.moves + moves


def crowd(kinds, count=1, seats=2):
    pieces = {f"p{number}": count for number in range(kinds)}
    return load_game("river", {"boat": {"seats": seats}, "pieces": pieces})


@pytest.mark.parametrize("row", known_rows("river"), ids=lambda row: row["game"])
def test_known_answers(row):
    game = load_game(row["game"])
    found = solve(game)
    answer = [found.result, found.length or "", found.solutions, found.states]
    assert list(map(str, answer)) == [
        row[key] for key in ("result", "length", "solutions", "states")
    ]
    if found.result == "solved":
        assert found.optimal and found.best_move == found.moves[0]
        assert_solves(game.start(), found.moves, found.length)


@pytest.mark.parametrize("seed", range(80))
def test_random_positions_agree_with_a_plain_search(seed):
    plain, game = random_puzzle(seed)
    *_, (state, position) = wander(plain, game, seed % 4)
    costs, ways = plain.search(state)
    best = plain.optimum(costs)
    count = sum(ways[end] for end in costs if costs[end] == best and plain.is_goal(end))
    found = solve(position)
    assert found.result == ("unsolvable" if best is None else "solved")
    assert (found.length, found.solutions, found.states) == (best, count, len(costs))
    if best is not None:
        assert_solves(position, found.moves, best)
    if count <= MOST_LISTED:
        listed = list(optimal_solutions(position, Task())[1])
        assert len(listed) == len(set(map(tuple, listed))) == count
        for moves in listed:
            assert_solves(position, moves, best)


@pytest.mark.parametrize("seed", range(100, 160))
def test_verifying_agrees_with_a_plain_search(seed):
    plain, game = random_puzzle(seed)
    asked = text, where, _ = plain.random_situation(depth=1 + seed % 2)
    situation = read_situation(game.puzzle, Field(text), Field(where))
    at_start = plain.meets(asked, plain.start)

    def steps(moves):
        state = plain.start
        for move in moves:
            state, _, aboard = plain.moves(state)[move]
            yield plain.meets(asked, state, aboard)

    in_play, _ = plain.search(plain.start, lambda state, *_: not plain.is_goal(state))
    arrivals = [
        cost + price
        for state, cost in in_play.items()
        for reached, price, aboard in plain.moves(state).values()
        if not plain.is_goal(state) and plain.meets(asked, reached, aboard)
    ]
    found = questions.can_hold(game, situation, Task())
    assert found.length == (0 if at_start else min(arrivals, default=None))
    if found.length:
        assert game.position(found.moves).cost == found.length
        assert list(steps(found.moves))[-1]

    clear, _ = plain.search(plain.start, lambda _, *move: not plain.meets(asked, *move))
    found = questions.solution_avoiding(game, situation, Task())
    assert found.length == (None if at_start else plain.optimum(clear))
    if found.length:
        assert_solves(game.start(), found.moves, found.length)
        assert not any(steps(found.moves))


@pytest.mark.parametrize("seed", range(30))
def test_a_scrambled_puzzle_can_be_solved(seed):
    built_in = load_game(
        ["missionaries:n=4", "family", "jealous-husbands:island=required"][seed % 3]
    )
    for game in (built_in, random_puzzle(seed)[1]):
        scrambled = game.scrambled(seed)
        assert scrambled == game.scrambled(seed)
        if scrambled is not game or game is built_in:
            assert solve(load_game(scrambled.name, scrambled.definition)).length > 0


def test_the_answer_is_the_same_with_the_jit_off_where_every_index_is_checked():
    name = "missionaries:n=12,boat=11"
    finished = run_harary("solve", name, "--json", env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    assert "overflow" not in finished.stderr
    interpreted, compiled = json.loads(finished.stdout), solve(load_game(name))
    for field in ("moves", "solutions", "states", "nodes"):
        assert interpreted[field] == getattr(compiled, field)


def test_counts_outgrow_64_bits():
    # Any two go and any one returns, every time.
    expected = math.prod(math.comb(left, 2) * (13 - left + 2) for left in range(3, 14))
    assert solve(crowd(13)).solutions == expected > 2**64


def test_a_state_may_take_several_words():
    family = load_game("family").source
    # Rocks never move, but each takes 20 bits, and their names sort in among the family's.
    rock = {"count": 10**6, "weight": 2, "goal": "near"}
    pieces = {name: piece | {"weight": 0} for name, piece in family["pieces"].items()}
    pieces |= {f"{letter}_rock": rock for letter in "aegnptz"}
    forbid = [
        rule | {"when": rule["when"].replace("anyone", "people")} for rule in family["forbid"]
    ]
    changes = {"pieces": pieces, "groups": {"people": list(family["pieces"])}, "forbid": forbid}
    found = solve(load_game("river", family | changes | {"boat": family["boat"] | {"weight": 1}}))
    assert (found.length, found.solutions, found.states) == (17, 2, 52)


def test_a_solution_too_long_to_list_still_has_a_best_move():
    found = solve(load_game("soldiers:n=30000"))
    assert (found.length, found.solutions, found.states) == (120_001, 1, 180_004)
    assert (found.moves, found.best_move) == (None, "2*boy")


def test_a_stopped_search_says_what_it_knows():
    stop = Stop()
    found = solve(crowd(30), stop=stop, on_progress=lambda progress: progress.nodes and stop.set())
    assert found.result == "unknown" and "stopped" in found.note
    assert 1 <= found.lower_bound <= 57


def test_a_search_keeps_within_its_memory():
    game = crowd(30)
    tracemalloc.start()
    found = solve(game, memory_mb=16)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.result == "unknown" and "16 MB" in found.note
    assert 8 << 20 < peak < 17 << 20


def test_the_optimum_and_its_count_outlast_a_graph_that_does_not_fit():
    definition = crowd(30).source
    definition["pieces"] = {name: {"goal": "anywhere"} for name in definition["pieces"]} | {"p0": 1}
    found = solve(load_game("river", definition), memory_mb=16)
    assert (found.length, found.optimal, found.solutions, found.states) == (1, True, 30, None)


@pytest.mark.parametrize(
    ("name", "capacity", "size", "result"),
    [
        ("missionaries:boat=5", "seats", 2, "solved"),
        ("missionaries:n=5", "seats", 3, "solved"),
        ("jealous-husbands:n=6", "seats", 4, "solved"),
        ("soldiers", "weight", 2, "solved"),
        ("fox-goose-beans:from=boat", "seats", 4, "unsolvable"),
    ],
)
def test_the_least_boat(name, capacity, size, result):
    least, solution = questions.least_boat(load_game(name), capacity, Task())
    assert (least, solution.result) == (size, result)


def test_the_missionaries_table():
    lengths, solutions, states = missionaries_tables(6, 4)
    assert lengths.columns == ["n", "boat=2", "boat=3", "boat=4"]
    assert lengths.rows[3:] == [[4, None, 9, 5], [5, None, 11, 7], [6, None, None, 9]]
    assert (solutions.rows[5], states.rows[5]) == ([6, 0, 0, 155], [6, 15, 17, 34])
