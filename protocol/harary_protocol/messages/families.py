"""The fields that each family of games adds to `start` and `state`.

The server passes on whatever a game describes, so these types serve only the schema and the
reference. A test holds them to the games.
"""

from typing import Literal

from msgspec import Struct


class BoardStart(Struct):
    """What a board game adds to `start`."""

    winning_sets: list[list[str]]
    """Each set of cells that wins for a player who owns all of it. A bot needs no more."""
    width: int
    """Columns, lettered from `a` at the left."""
    height: int
    """Rows, numbered from 1 at the bottom."""
    grid: Literal["square", "hex", "triangle"]
    """A hex row lies half a cell right of the row below. Triangles alternate; `a1` points up."""
    wrap: Literal["none", "torus"]
    """Whether opposite edges are joined."""
    shapes: list[str]
    """The shapes to build, such as `X../XXX`: rows from the top."""
    k: int | None
    """The length of the line, if the game is k in a row."""
    rules: Literal["strong", "weak"]
    """Under weak rules only the first player builds, and a full board is a draw."""
    handicap: int
    """Further stones on the first turn."""
    q: int
    """Stones on the first turn, before the handicap."""
    p: int
    """Stones on each later turn."""


class BoardState(Struct):
    """What a board game adds to `state`."""

    board: list[str]
    """The rows from the top: `X` for the first player, `O` for the second, `.` for empty."""
    stones_left: int
    """The stones still to place in this turn."""
    winning_set: list[str] | None
    """The cells that won the game."""


class HanoiStart(Struct):
    """What the Tower of Hanoi adds to `start`."""

    disks: int
    """How many there are. Disk 1 is the smallest."""
    graph: Literal["free", "cyclic", "linear", "star"]
    """How the pegs are joined."""
    routes: list[str]
    """The moves that the graph allows, such as `AB`."""
    goal: dict[str, list[int]]
    """Where the disks must end, in the form of `pegs`."""


class HanoiState(Struct):
    """What the Tower of Hanoi adds to `state`."""

    pegs: dict[str, list[int]]
    """Each peg's disks from the bottom up, by the peg's letter."""


class Piece(Struct):
    """A kind of traveller in a river puzzle."""

    name: str
    """What a move calls it."""
    count: int
    """How many alike there are."""
    rows: bool
    """Whether it can row."""
    weight: int
    """What it counts against `weight_limit`."""
    time: int
    """A crossing takes as long as its slowest passenger."""
    icon: str | None
    """A short text to draw it with, such as an emoji."""
    goal: dict[str, int] | None
    """How many must end in each place; null if anywhere will do."""


class Forbidden(Struct):
    """A situation that no move may bring about."""

    when: str
    """The condition on who is together."""
    where: list[str]
    """The places, and perhaps `boat`, in which it is forbidden."""
    say: str
    """Why."""


class RiverStart(Struct):
    """What a river puzzle adds to `start`."""

    places: list[str]
    """The near bank, any islands, and the far bank."""
    routes: dict[str, list[str]]
    """Where the boat can go from each place."""
    seats: int | None
    """The most passengers."""
    weight_limit: int | None
    """The most weight."""
    boat_goal: str | None
    """Where the boat must end, if that matters."""
    minimize: Literal["crossings", "time"]
    """What a solution's cost counts."""
    pieces: list[Piece]
    """The travellers."""
    forbidden: list[Forbidden]
    """The rules."""


class RiverState(Struct):
    """What a river puzzle adds to `state`."""

    boat: str
    """The place where the boat is."""
    banks: dict[str, dict[str, int]]
    """For each place, how many of each piece are there."""


STARTS: dict[str, type[Struct]] = {"board": BoardStart, "hanoi": HanoiStart, "river": RiverStart}
STATES: dict[str, type[Struct]] = {"board": BoardState, "hanoi": HanoiState, "river": RiverState}
