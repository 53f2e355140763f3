import random
import tracemalloc
from collections import deque
from itertools import islice

import pytest

from harary_engine import Stop, load_game
from harary_engine.games.hanoi.pegs import move_name
from harary_engine.solvers.hanoi.construction import construct
from harary_engine.solvers.hanoi.frame_stewart import tower_length
from harary_engine.solvers.hanoi.problem import Problem
from harary_engine.solvers.hanoi.shifts import length_of, routes_of
from tests.support.hanoi import GRAPHS, LETTERS, pair_game, random_places


def plan_for(position):
    return construct(Problem.of(position))


def random_game(chance, graph, most_disks):
    pegs, disks = chance.choice([3, 4, 4, 5, 6, 9]), chance.randint(1, most_disks)
    start, goal = (
        random_places(chance, disks, pegs)
        if chance.random() < 0.7
        else chance.choice(LETTERS[:pegs]) * disks
        for _ in "ab"
    )
    return pair_game(start, goal, pegs, graph)


def moves_when_planning_afresh(position):
    seen = set()
    while not position.outcome:
        assert position.key not in seen
        seen.add(position.key)
        position = position.play(move_name(next(routes_of(plan_for(position)))))
    return len(seen)


@pytest.mark.parametrize("graph", GRAPHS)
def test_plans_are_legal_and_counted_exactly(graph):
    chance = random.Random(graph)
    for _ in range(100):
        game = random_game(chance, graph, 12 if graph in ("free", "star") else 7)
        plan = plan_for(game.start())
        position = game.position(map(move_name, routes_of(plan)))
        assert position.outcome
        assert position.move_count == length_of(plan, Stop())


@pytest.mark.parametrize("graph", GRAPHS)
def test_planning_afresh_after_every_move_reaches_the_goal(graph):
    chance = random.Random(graph)
    for _ in range(60):
        moves_when_planning_afresh(
            random_game(chance, graph, {"free": 9, "star": 7}.get(graph, 4)).start()
        )


@pytest.mark.parametrize(("disks", "pegs"), [(7, 3), (23, 4), (30, 5), (40, 9)])
def test_planning_afresh_keeps_to_frame_stewart(disks, pegs):
    start = load_game(f"hanoi:disks={disks},pegs={pegs}").start()
    assert moves_when_planning_afresh(start) == tower_length(disks, pegs)


def test_moves_stream_in_constant_memory():
    routes = routes_of(plan_for(load_game("hanoi:disks=10000,pegs=4").start()))
    deque(islice(routes, 50_000), 0)
    tracemalloc.start()
    deque(islice(routes, 200_000), 0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000
