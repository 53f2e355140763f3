"""Hanoi by plain breadth-first search, written apart from the engine's rules and solver."""

from collections import deque
from itertools import permutations

from hypothesis import strategies as st

from harary_engine import load_game

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
GRAPHS = {
    "free": lambda a, b, pegs: True,
    "cyclic": lambda a, b, pegs: (b - a) % pegs == 1,
    "linear": lambda a, b, pegs: abs(a - b) == 1,
    "star": lambda a, b, pegs: a * b == 0,
}


def plain_moves(places, pegs, graph):
    """Each legal move from a string such as `BBA`, with the string after it."""
    tops = [places.find(letter) for letter in LETTERS[:pegs]]
    for a, b in permutations(range(pegs), 2):
        if tops[a] >= 0 and not 0 <= tops[b] < tops[a] and GRAPHS[graph](a, b, pegs):
            yield LETTERS[a] + LETTERS[b], places[: tops[a]] + LETTERS[b] + places[tops[a] + 1 :]


def plain_distances(start, pegs, graph):
    distances, queue = {start: 0}, deque([start])
    while queue:
        places = queue.popleft()
        for _, after in plain_moves(places, pegs, graph):
            if after not in distances:
                distances[after] = distances[places] + 1
                queue.append(after)
    return distances


def pair_game(start, goal, pegs, graph="free"):
    return load_game(f"hanoi:disks={len(start)},pegs={pegs},from={start},to={goal},graph={graph}")


def random_places(chance, disks, pegs):
    return "".join(chance.choices(LETTERS[:pegs], k=disks))


@st.composite
def small_pairs(draw, pegs=range(3, 10), most_positions=1100):
    """The arguments of `pair_game`."""
    pegs = draw(st.sampled_from(pegs))
    sizes = [disks for disks in range(12, 0, -1) if pegs**disks <= most_positions]
    disks = draw(st.sampled_from(sizes))
    places = st.text(LETTERS[:pegs], min_size=disks, max_size=disks)
    return draw(places), draw(places), pegs, draw(st.sampled_from(list(GRAPHS)))


def assert_solves(position, solution):
    assert solution.result == "solved"
    assert len(solution.moves) == solution.length
    assert solution.best_move == next(iter(solution.moves), None)
    for move in solution.moves:
        position = position.play(move)
    assert position.outcome.reason == "solved"
