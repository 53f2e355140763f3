"""A river puzzle as checked data, and its rules in their plainest form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from harary_engine.games.river.conditions import (
    ABOARD,
    NEVER,
    AtLeast,
    Condition,
    Counts,
    Term,
    all_of,
    any_of,
)

NEAR, FAR, BOAT = "near", "far", "boat"

Load: TypeAlias = tuple[int, ...]
"""How many there are of each kind of piece. The boat counts as the last kind."""
State: TypeAlias = tuple[Load, ...]
"""Who is at each place."""


class Move(NamedTuple):
    load: Load
    source: int
    target: int


@dataclass(frozen=True)
class Piece:
    """One kind of piece. Pieces of a kind are not told apart."""

    name: str
    count: int
    rows: bool
    weight: int
    time: int
    icon: str | None


@dataclass(frozen=True)
class Situation:
    """A condition, and the places where it is looked for."""

    text: str
    cases: Mapping[int, Condition]
    """The condition as it reads at each of those places, ABOARD among them."""
    is_local: bool
    """False if every count in it names its own place."""

    @property
    def ashore(self) -> Condition:
        return any_of(case for place, case in self.cases.items() if place != ABOARD)

    @property
    def aboard(self) -> Condition:
        return self.cases.get(ABOARD, NEVER)

    def place_in(self, state: State, load: Load | None = None) -> int | None:
        """Where the condition holds, if anywhere: in the boat that carries `load`, or on land."""
        if load and self.aboard.holds([load]):
            return ABOARD
        on_land = (place for place in range(len(state)) if place in self.cases)
        return next((place for place in on_land if self.cases[place].holds(state)), None)


class Rule(NamedTuple):
    forbidden: Situation
    sentence: str


@dataclass(frozen=True, eq=False)
class Puzzle:
    """Every move can be undone at the same cost, as routes run both ways and the boat's rules see
    only its passengers. Scrambling and the solver rely on that."""

    title: str
    summary: str
    places: tuple[str, ...]
    """The near bank, any islands, the far bank."""
    exits: tuple[tuple[int, ...], ...]
    """Where the boat can go from each place."""
    pieces: tuple[Piece, ...]
    """Sorted by name."""
    names: Mapping[str, Sequence[int]]
    """The kinds that each name in a condition counts."""
    seats: int | None
    weight_limit: int | None
    by_time: bool
    rules: tuple[Rule, ...]
    start: State
    goals: tuple[tuple[int, ...] | None, ...]
    """For each kind, how many must end at each place; None where it does not matter."""

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return (*(piece.name for piece in self.pieces), BOAT)

    @cached_property
    def goal(self) -> Condition:
        # Kinds that end all in one place share a single sum, which is quicker to test.
        gathered: list[Term] = []
        parts, heads = [], 0
        for kind, counts in enumerate(self.goals):
            if counts and max(counts) == sum(counts):
                gathered.append(Term(counts.index(max(counts)), kind, 1))
                heads += sum(counts)
            elif counts:
                parts += [AtLeast((Term(place, kind, 1),), n) for place, n in enumerate(counts)]
        return all_of([AtLeast(tuple(gathered), heads), *parts])

    @cached_property
    def safe_ashore(self) -> Condition:
        return any_of(rule.forbidden.ashore for rule in self.rules).negated()

    def cost(self, load: Load) -> int:
        """One crossing, or the time of the slowest passenger."""
        if not self.by_time:
            return 1
        return max(piece.time for piece, count in zip(self.pieces, load, strict=False) if count)

    def describe_place(self, place: int) -> str:
        if place == ABOARD:
            return "in the boat"
        name = self.places[place]
        return f"on the {name} bank" if name in (NEAR, FAR) else f"on the {name}"

    def broken_rule(self, state: State, load: Load | None = None) -> str | None:
        """The sentence of the first rule that `state`, or a boat with `load`, breaks."""
        for forbidden, sentence in self.rules:
            if (place := forbidden.place_in(state, load)) is not None:
                where = f" ({self.describe_place(place)})" if forbidden.is_local else ""
                return sentence + where
        return None

    def obstacle(self, state: State, move: Move) -> str | None:
        """Why the boat cannot even set out, if it cannot."""
        party = [(piece, n) for piece, n in zip(self.pieces, move.load, strict=False) if n]
        for name, wanted, there in zip(self.kinds, move.load, state[move.source], strict=True):
            if wanted > there:
                few = f"only {there}" if there else "no"
                return f"there is {few} {name} {self.describe_place(move.source)}, with the boat"
        heads = sum(count for _, count in party)
        if self.seats is not None and heads > self.seats:
            return f"the boat holds {self.seats}, not {heads}"
        weight = sum(piece.weight * count for piece, count in party)
        if self.weight_limit is not None and weight > self.weight_limit:
            return f"the boat carries a weight of {self.weight_limit}, and this load is {weight}"
        if not any(piece.rows for piece, _ in party):
            rowers = " or ".join(piece.name for piece in self.pieces if piece.rows)
            return f"nobody in the boat can row; it needs {rowers}"
        return None


def boat_place(state: Counts) -> int:
    return next(place for place, counts in enumerate(state) if counts[-1])


def after(state: State, move: Move) -> State:
    places = list(state)
    for place, sign in ((move.source, -1), (move.target, 1)):
        places[place] = tuple(n + sign * m for n, m in zip(state[place], move.load, strict=True))
    return tuple(places)
