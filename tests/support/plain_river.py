"""Random river puzzles, each with its rules worked out plainly and apart from the engine's."""

import heapq
import itertools
import operator
import random
from collections import Counter
from pathlib import Path

from harary_engine import GameError, load_game

EXAMPLES = Path(__file__).parents[2] / "clients" / "examples"
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class PlainPuzzle:
    """A state is a sorted tuple of (name, place), with one entry for each piece and the boat."""

    def __init__(self, chance):
        self.chance = chance
        self.places = ["near", *["isle", "rock"][: chance.choice([0, 0, 0, 1, 1, 2])], "far"]
        kinds = chance.randint(2, 6 - len(self.places))
        counts = {
            name: chance.choice([1, 1, 2, 3]) for name in ["ant", "bee", "cat", "dog"][:kinds]
        }
        self.names = list(counts)
        self.weight = {name: chance.randint(0, 3) for name in counts}
        self.time = {name: chance.randint(1, 4) for name in counts}
        self.by_time = chance.random() < 0.4
        self.limits = chance.choice(
            [{"seats": 2}, {"seats": 3}, {"weight": 4}, {"seats": 3, "weight": 5}]
        )
        self.rowers = chance.sample(self.names, chance.randint(1, kinds))
        pairs = list(itertools.combinations(self.places, 2))
        self.routes = chance.sample(pairs, chance.randint(len(self.places) - 1, len(pairs)))
        counts["boat"] = 1
        starts = {name: self._scatter("near", count) for name, count in counts.items()}
        self.start = tuple(sorted((name, at) for name in counts for at in starts[name].elements()))
        self.goals = {
            name: self._scatter("far", count) if chance.random() < 0.7 else None
            for name, count in counts.items()
        }
        self.situations = [self.random_situation(2) for _ in range(chance.randint(0, 2))]
        ends = {
            name: {"start": dict(starts[name]), "goal": dict(goal) if goal else "anywhere"}
            for name, goal in self.goals.items()
        }
        self.definition = {
            "minimize": "time" if self.by_time else "crossings",
            "islands": self.places[1:-1],
            "routes": [list(pair) for pair in self.routes],
            "boat": {"rowers": self.rowers, **self.limits, **ends["boat"]},
            "pieces": {
                name: {"count": counts[name], "weight": self.weight[name], "time": self.time[name]}
                | ends[name]
                for name in self.names
            },
            "groups": {"bugs": ["ant", "bee"]},
            "forbid": [{"when": text, "where": where} for text, where, _ in self.situations],
        }

    def _scatter(self, usual, count):
        choices = [usual] if self.chance.random() < 0.8 else self.places
        return Counter(self.chance.choices(choices, k=count))

    def random_situation(self, depth):
        """Its text, where it is looked for, and a test of the counts at a place."""
        where = self.chance.sample([*self.places, "boat"], self.chance.randint(1, 3))
        text, holds = self._condition(depth, may_place="boat" not in where)
        return text, where, holds

    def _condition(self, depth, may_place):
        chance = self.chance
        if not depth:
            (text, left), (other, right) = self._sum(may_place), self._sum(may_place)
            if chance.random() < 0.4:
                return text, lambda *where: left(*where) > 0
            sign = chance.choice(list(COMPARISONS))
            return f"{text} {sign} {other}", lambda *w: COMPARISONS[sign](left(*w), right(*w))
        (text, left), (other, right) = (self._condition(depth - 1, may_place) for _ in range(2))
        return chance.choice(
            [
                (f"({text}) and ({other})", lambda *w: left(*w) and right(*w)),
                (f"({text}) without ({other})", lambda *w: left(*w) and not right(*w)),
                (f"not (({text}) or ({other}))", lambda *w: not (left(*w) or right(*w))),
            ]
        )

    def _sum(self, may_place):
        chance, constant = self.chance, self.chance.choice([0, 0, 1, 2])
        members = {name: [name] for name in [*self.names, "boat"]}
        members |= {"bugs": ["ant", "bee"], "anyone": self.names}
        text, terms = str(constant), []
        for name in chance.sample(list(members), chance.randint(1, 2)):
            factor = chance.choice([1, 1, 1, -1, 3, -5])
            at = chance.choice(self.places) if may_place and chance.random() < 0.3 else None
            text += f" {'-' if factor < 0 else '+'} {abs(factor)}*{name}{f' at {at}' if at else ''}"
            terms += [(factor, member, at) for member in members[name]]
        return (
            text,
            lambda counts, here: (
                constant + sum(factor * counts[name, at or here] for factor, name, at in terms)
            ),
        )

    def meets(self, situation, state, party=()):
        _, where, holds = situation
        counts = Counter([*state, *((name, "boat") for name in party)])
        return any(holds(counts, place) for place in where if party or place != "boat")

    def is_goal(self, state):
        return all(
            Counter(at for other, at in state if other == name) == goal
            for name, goal in self.goals.items()
            if goal
        )

    def attempts(self, state):
        """Every party that could be named, with its spelling and target, legal or not."""
        source = dict(state)["boat"]
        present = [name for name, at in state if at == source and name != "boat"]
        targets = [b if a == source else a for a, b in self.routes if source in (a, b)]
        for size in range(1, len(present) + 1):
            for party in sorted(set(itertools.combinations(present, size))):
                text = "+".join(
                    name if n == 1 else f"{n}*{name}" for name, n in Counter(party).items()
                )
                for target in targets:
                    yield text + (f"@{target}" if len(targets) > 1 else ""), party, source, target

    def moves(self, state):
        """For each legal move: the next state, the cost, and who is in the boat."""
        moves = {}
        for text, party, source, target in self.attempts(state):
            if (
                len(party) > self.limits.get("seats", 99)
                or sum(self.weight[name] for name in party) > self.limits.get("weight", 99)
                or not set(party) & set(self.rowers)
            ):
                continue
            aboard, pieces = (*party, "boat"), list(state)
            for name in aboard:
                pieces[pieces.index((name, source))] = (name, target)
            reached = tuple(sorted(pieces))
            if not any(self.meets(situation, reached, aboard) for situation in self.situations):
                cost = max(self.time[name] for name in party) if self.by_time else 1
                moves[text] = reached, cost, aboard
        return moves

    def search(self, start, may_go=lambda state, reached, aboard: True):
        """The least cost of every state that can be reached, and the ways to get it."""
        costs, ways, waiting, closed = {start: 0}, {start: 1}, [(0, start)], set()
        while waiting:
            cost, state = heapq.heappop(waiting)
            if state in closed:
                continue
            closed.add(state)
            for reached, price, aboard in self.moves(state).values():
                if not may_go(state, reached, aboard):
                    continue
                if cost + price < costs.get(reached, float("inf")):
                    costs[reached], ways[reached] = cost + price, 0
                    heapq.heappush(waiting, (cost + price, reached))
                if cost + price == costs[reached]:
                    ways[reached] += ways[state]
        return costs, ways

    def optimum(self, costs):
        return min((cost for state, cost in costs.items() if self.is_goal(state)), default=None)


def random_puzzle(seed):
    """A plain puzzle whose start is safe and unsolved, and has a move; and the engine's game."""
    chance = random.Random(seed)
    while True:
        plain = PlainPuzzle(chance)
        is_unsafe = any(plain.meets(situation, plain.start) for situation in plain.situations)
        try:
            game = load_game("river", plain.definition)
        except GameError as error:
            assert is_unsafe, error
            continue
        assert not is_unsafe
        if plain.moves(plain.start) and not plain.is_goal(plain.start):
            return plain, game


def wander(plain, game, steps):
    """Each state and position along a random game."""
    state, position = plain.start, game.start()
    yield state, position
    for _ in range(steps):
        if position.outcome:
            return
        moves = plain.moves(state)
        move = plain.chance.choice(sorted(moves))
        state, position = moves[move][0], position.play(move)
        yield state, position
