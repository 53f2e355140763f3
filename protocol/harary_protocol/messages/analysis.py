"""Asking the engine about a position, and the jobs by which the server passes that on."""

# msgspec copies an empty default for each instance.
# ruff: noqa: RUF012

from typing import Literal

from msgspec import Struct

from harary_engine.games import Seat
from harary_protocol.messages.assignments import Task
from harary_protocol.messages.base import (
    BigInteger,
    Count,
    Definition,
    GameName,
    Key,
    Moves,
    MoveText,
    Reply,
    Request,
    RequestId,
    Seconds,
    Sentence,
)
from harary_protocol.messages.study import Report

Kind = Literal["hint", "threats", "values", "review", "solve", "zone"]
Verdict = Literal["first", "second", "draw", "solved", "unsolvable", "unknown"]


class Value(Struct, kw_only=True):
    """What the engine knows about the position after a move."""

    move: MoveText
    """The move."""
    result: Verdict = "unknown"
    """The result with best play from there on, if it is proved."""
    length: BigInteger | None = None
    """The winner's stones, or a puzzle's cost, still to come, counting this move."""
    optimal: bool = False
    """Whether `length` is proved least."""
    score: int | None = None
    """An estimate where nothing is proved; higher is better for the player who moves."""


class Threat(Struct, kw_only=True):
    """A cell that matters now."""

    cell: MoveText
    """The empty cell."""
    seat: Seat
    """Who threatens to play there."""
    kind: Key
    """`win` completes a shape, `forced_win` begins a forced win, `threat` threatens to complete."""


class Mistake(Struct, kw_only=True):
    """A move that is proved to lose, to give up a win, or to waste steps."""

    index: Count
    """Its place in `moves`, counted from 0."""
    before: Verdict
    """The result with best play before it; `unknown` if only what follows is proved."""
    after: Verdict
    """The result after it. In a puzzle both may be `solved`: the move wasted steps."""
    better: MoveText | None = None
    """A move that keeps the result; if that is `unknown`, one in which no loss was found."""


class Findings(Struct, kw_only=True):
    """The engine's answer. Fields that the kind of analysis does not fill keep their defaults."""

    move: MoveText | None = None
    """`hint`, `solve`: the best move found."""
    result: Verdict = "unknown"
    """`hint`, `solve`: the position's result, if it is proved."""
    length: BigInteger | None = None
    """`hint`, `solve`: the winner's stones, or a puzzle's cost, still to come."""
    optimal: bool = False
    """Whether `length` is proved least."""
    score: int | None = None
    """`hint`: an estimate; higher is better for the player to move."""
    line: Moves = []
    """`hint`, `solve`: the expected moves."""
    threats: list[Threat] = []
    """`threats`: the cells to mark."""
    values: list[Value] = []
    """`values`: one for each legal move. `review`: one for each move played, in order."""
    mistakes: list[Mistake] = []
    """`review`: the moves that threw away a win or a draw, or wasted steps."""
    zone: Moves = []
    """`zone`: the cells that the book's card needs unblocked; empty if no card fits. `result`,
    `length` and, on the first player's turn, `move` are then the card's."""
    card_stones: Moves = []
    """`zone`: the first player's stones that the card uses."""


class Analyse(Request, tag="analyse", kw_only=True):
    """Ask about a `match`, or about any `game` and `moves`. Answer: `analysis`, when it is done."""

    kind: Kind = "hint"
    """The best move, threat marks, each move's value, a review of the moves played, a proof, or the
    card of the engine's book that holds now."""
    match: Key | None = None
    """A practice game or a finished match."""
    seat: Seat | None = None
    """In a finished race, whose attempt; by default your own, or else the first player's."""
    game: GameName | None = None
    """A game's name. Refused while you are in a match that counts."""
    definition: Definition | None = None
    """The rules of your own puzzle."""
    moves: Moves = []
    """With `game`: the moves from the start."""
    seconds: Seconds | None = None
    """How long to think: by default 1, or 5 for a review. It is cut while others are waiting."""


class Analysis(Reply, tag="analysis", kw_only=True):
    """The answer to `analyse`."""

    kind: Kind
    """As requested."""
    match: str | None = None
    """As requested."""
    game: str
    """The game's canonical name."""
    moves: list[str]
    """The position that was analysed; the match may have moved on."""
    findings: Findings
    """What the engine found."""


class Cancel(Request, tag="cancel", kw_only=True):
    """Drop what you have asked of the engine; each gets the error `cancelled`. Answer: `ok`."""

    request: RequestId | None = None
    """Only the one with this `id`."""


class Job(Reply, tag="job", kw_only=True):
    """To an engine: analyse this, and send `job_done`. An engine has one search at a time."""

    job: int
    """The job's number."""
    kind: Kind
    """As in `analyse`. A puzzle's optimum is asked for with `solve`."""
    game: str
    """The game's canonical name."""
    definition: Definition | None = None
    """The rules of a user's own puzzle."""
    moves: list[str]
    """Legal moves from the start."""
    seconds: float
    """The time for the whole job."""


class DrawJob(Reply, tag="draw_job", kw_only=True):
    """To an engine: draw different positions of one `depth`, for the `drawn` of `job_done`."""

    job: int
    """The job's number."""
    task: Task
    """Its `game`, `definition`, `moves`, `seat` and `depth` say what to draw."""
    count: int
    """How many are wanted. Fewer will do if the time or the positions run out."""
    seconds: float
    """The time for the whole job."""


class Drawn(Struct, kw_only=True, frozen=True):
    """A position at which a student's work begins."""

    game: GameName
    """The game's canonical name. A scrambled puzzle is a game of its own."""
    definition: Definition | None = None
    """The rules of a river puzzle with another start."""
    moves: Moves = []
    """The moves from the start."""


class StopJob(Reply, tag="stop_job", kw_only=True):
    """To an engine: send this job's `job_done` at once, with whatever has been found so far."""

    job: int
    """The job's number."""


class JobDone(Request, tag="job_done", kw_only=True):
    """From an engine: the end of a job. Answer: `ok`."""

    job: Count
    """The job's number."""
    findings: Findings | None = None
    """What was found, unless the job failed."""
    report: Report | None = None
    """In place of `findings`: the answer to a `study_job`."""
    drawn: list[Drawn] = []
    """In place of `findings`: the answer to a `draw_job`."""
    error: Sentence | None = None
    """Why there is no answer."""
