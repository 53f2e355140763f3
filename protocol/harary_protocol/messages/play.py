"""Starting, playing and watching matches."""

# msgspec copies an empty default for each instance.
# ruff: noqa: RUF012

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from harary_engine.games import Seat
from harary_protocol.messages.base import (
    FULL_STRENGTH,
    BigInteger,
    Count,
    Definition,
    GameName,
    Key,
    Level,
    Moves,
    MoveText,
    Reply,
    Request,
)

LONGEST_CLOCK = 7 * 24 * 3600
Duration = Annotated[float, Meta(gt=0, le=LONGEST_CLOCK)]
Allowance = Annotated[float, Meta(ge=0, le=3600)]


class Clock(Struct, kw_only=True, frozen=True):
    """A time control, in seconds: either `per_move`, or `total` with an optional `increment`."""

    per_move: Duration | None = None
    """For each move."""
    total: Duration | None = None
    """For the whole game."""
    increment: Allowance = 0.0
    """Added to `total` after each move."""
    grace: Allowance = 0.1
    """How late a move may arrive and still count."""


class Clocks(Struct, kw_only=True):
    """The seconds left when the message was sent."""

    first: float
    """For the first player."""
    second: float | None = None
    """For the second player; null in a solo puzzle."""
    running: list[Seat] = []
    """Whose clocks are counting down."""


class Result(Struct, kw_only=True, frozen=True):
    """How a match ended."""

    winner: Seat | None
    """Null for a draw, an unsolved solo puzzle, or a match that does not count."""
    reason: str
    """Why it ended."""
    detail: str | None = None
    """The teacher's or director's words, after `end_match`."""


class Run(Struct, kw_only=True):
    """One player's attempt at a puzzle."""

    status: str
    """`playing`, `solved`, `stuck`, `move_cap`, `time` or `abandoned`; in an assignment's race
    also `resigned` or `removed`."""
    move_count: int
    """The moves made so far."""
    cost: BigInteger | None = None
    """Their cost. In a race, null for others until the match ends."""
    moves: list[str] | None = None
    """The moves, once the match has ended, unless they could give an assignment away."""


class Terms(Request, kw_only=True):
    """What every request for a match says about it."""

    game: GameName
    """A game's name, such as `elly:board=4x4`."""
    definition: Definition | None = None
    """The rules of your own puzzle, with the game `river`."""
    level: Level = FULL_STRENGTH
    """The engine's strength, from 1 to 10."""
    clock: Clock | None = None
    """The time control, if any."""
    practice: bool = False
    """A practice game allows undo and analysis, and does not count."""


class Play(Terms, tag="play", kw_only=True):
    """Ask for a match. Answer: `start`, or `challenge` if the opponent must agree first."""

    opponent: Key | None = None
    """`engine` or a connected player. Leave it out to solve a puzzle alone."""
    seat: Seat | Literal["random"] = "first"
    """The side that you take."""
    moves: Moves = []
    """Moves already played when a practice game begins."""


class Rematch(Request, tag="rematch", kw_only=True):
    """`play` on the terms of one of your finished matches, with the seats swapped."""

    match: Key
    """The finished match."""
    swap: bool = True
    """False keeps the seats, so that a handicap stays with its player."""


class Challenge(Reply, tag="challenge", kw_only=True):
    """An offer of a match, sent to both players. It ends if either leaves."""

    challenge: str
    """What to name in `accept` or `decline`."""
    challenger: str
    """Who asked."""
    players: list[str]
    """The two names, the first player's first."""
    game: str
    """The game's canonical name."""
    title: str
    """Its name for people."""
    clock: Clock | None = None
    """The time control."""
    practice: bool = False
    """Whether it would be a practice game."""


class Accept(Request, tag="accept", kw_only=True):
    """Take a challenge. Answer: `start`. Asking the challenger for the same match does so too."""

    challenge: Key
    """From `challenge`."""


class Decline(Request, tag="decline", kw_only=True):
    """Refuse a challenge, or withdraw your own. Answer: `challenge_closed`."""

    challenge: Key
    """From `challenge`."""


class ChallengeClosed(Reply, tag="challenge_closed", kw_only=True):
    """A challenge is over. Sent to both players."""

    challenge: str
    """Which one."""
    reason: str
    """`accepted`, `declined`, `withdrawn`, or `left` if a player disconnected."""


class Start(Reply, tag="start", kw_only=True):
    """What never changes in a match. A `state` follows."""

    match: str
    """The match's identifier."""
    players: list[str]
    """The names, the first player's first. A solo puzzle has one."""
    seat: Seat | None = None
    """Your side; null for a watcher."""
    game: str
    """The game's canonical name."""
    definition: Definition | None = None
    """The rules of a user's own puzzle."""
    family: str
    """`board`, `hanoi` or `river`: it decides which further fields there are."""
    title: str
    """The game's name for people."""
    summary: str
    """Its aim, in English."""
    level: int | None = None
    """The engine's strength, if it plays."""
    clock: Clock | None = None
    """The time control. With time odds it is your own, or for a watcher the first player's."""
    max_nodes: int | None = None
    """For a tournament's local player: the most positions that it is asked to search for a move."""
    max_depth: int | None = None
    """Likewise, the most plies that it is asked to look ahead."""
    practice: bool = False
    """Whether undo and analysis are allowed."""
    round: str | None = None
    """The round that the match belongs to."""
    assignment: str | None = None
    """The assignment that it is an attempt at."""
    depth: int | None = None
    """If the position was drawn for the student: the stones that win it, or its optimum."""
    opening: list[str] = []
    """Moves that were set before play began."""
    move_cap: int | None = None
    """An attempt at a puzzle ends unsolved after this many moves."""
    details: dict[str, Any] = {}
    """`Game.describe()`. On the wire its keys, such as `winning_sets`, stand beside the others."""


class State(Reply, tag="state", kw_only=True):
    """The whole of a match as it stands. In a race, it is your own copy of the puzzle."""

    match: str
    """The match's identifier."""
    game: str
    """The game's canonical name."""
    seat: Seat | None
    """Your side; null for a watcher."""
    ply: int
    """What a `move` or `undo` must echo. It rises with every move and undo."""
    moves: list[str]
    """The moves that lead from the game's start to this position."""
    your_turn: bool
    """Whether the server is waiting for your move."""
    legal: list[str]
    """Your legal moves; empty unless it is your turn."""
    result: Result | None
    """Null until the match ends."""
    turn: Seat | None = None
    """Whose move it is; null once the match has ended, and in a race unless it is yours."""
    clocks: Clocks | None = None
    """Null without a time control."""
    runs: list[Run] | None = None
    """Puzzles only: how each player is doing, in the order of `players`."""
    optimum: BigInteger | None = None
    """Puzzles only: the cost of the engine's solution from the start, once it is known."""
    optimum_proved: bool = False
    """Whether `optimum` is proved least. With a null `optimum`: there is no solution."""
    unready: list[Seat] = []
    """Whose clocks wait for a `ready`."""
    undo_asked: Seat | None = None
    """Who has sent an `undo` that waits for the other's `answer_undo`."""
    details: dict[str, Any] = {}
    """`Position.describe()`. On the wire its keys, such as `board`, stand beside the others."""


class Optimum(Reply, tag="optimum", kw_only=True):
    """The engine has solved a match's puzzle. It may come after the match has ended."""

    match: str
    """The match's identifier."""
    optimum: BigInteger | None
    """As in `state`."""
    optimum_proved: bool
    """As in `state`."""


class Move(Request, tag="move", kw_only=True):
    """Make a move. Answer: `state`, once the move is stored."""

    match: Key
    """The match's identifier."""
    ply: Count
    """The `ply` of the state that this answers."""
    move: MoveText
    """One of `legal`. Letter case does not matter."""
    seat: Seat | None = None
    """Only for a director that hosts both seats of a race: which of them moves."""


class Undo(Request, tag="undo", kw_only=True):
    """In a practice game, take back your last move and any replies to it. Answer: `state`."""

    match: Key
    """The match's identifier."""
    ply: Count | None = None
    """The `ply` of the state that you see. With it, a repeated request does no harm."""


class AnswerUndo(Request, tag="answer_undo", kw_only=True):
    """Allow or refuse the `undo` that your opponent has asked for. Answer: `state`."""

    match: Key
    """The match's identifier."""
    ply: Count
    """The `ply` of the state that had `undo_asked`."""
    allow: bool
    """Whether the moves are taken back."""


class Ready(Request, tag="ready", kw_only=True):
    """The match is now before your eyes, so your clock may run. Answer: `ok`."""

    match: Key
    """The match's identifier."""


class Resign(Request, tag="resign", kw_only=True):
    """Give up a match. Answer: `state`."""

    match: Key
    """The match's identifier."""


class Watch(Request, tag="watch", kw_only=True):
    """Follow a live match, or fetch a finished one. Answer: `start`, then each `state`."""

    match: Key
    """The match's identifier."""


class Unwatch(Request, tag="unwatch", kw_only=True):
    """Stop following a match. Answer: `ok`."""

    match: Key
    """The match's identifier."""
