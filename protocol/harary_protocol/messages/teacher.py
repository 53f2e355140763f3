"""What a teacher or a tournament director may do, having given the teacher's secret."""

# msgspec copies an empty default for each instance.
# ruff: noqa: RUF012

from typing import Annotated, Literal

from msgspec import Meta, Struct

from harary_engine.games import Seat
from harary_protocol.messages.base import MOST_MOVES, Key, Moves, Reply, Request, Sentence
from harary_protocol.messages.lobby import Table
from harary_protocol.messages.play import Allowance, Clock, Duration, Terms


class Student(Struct, kw_only=True):
    """Someone whom the teacher can give a code, an assignment or a mark."""

    name: str
    """The name by which messages know the student. A namesake's has their number in brackets."""
    number: str | None = None
    """The student's number, from the roster."""
    code: str | None = None
    """The personal code to give in `hello`."""
    removed: bool = False
    """Whether the name is barred until `readmit`."""


class GetClassroom(Request, tag="get_classroom", kw_only=True):
    """Answer: `classroom`."""


class Classroom(Reply, tag="classroom", kw_only=True):
    """The teacher's settings. They outlast a restart."""

    addresses: list[str]
    """Where students can open the page, the likeliest first."""
    join_code: str | None
    """What a newcomer must give."""
    analysis: bool
    """Whether players may ask for analysis."""
    paused: bool
    """Whether the clocks are stopped."""
    round: str | None
    """The round that new matches belong to."""
    rounds: list[str]
    """Every round that has a match or an assignment, oldest first."""
    roster: bool
    """Whether only students with a personal code get in."""
    students: list[Student]
    """Those with a code, and those removed. `lobby` says who is here."""
    others: list[Student] = []
    """Everyone else who has been here or on a roster, up to 2,000. Their codes are left out."""


class Configure(Request, tag="configure", kw_only=True):
    """Change the settings that are given. Answer: `classroom`."""

    analysis: bool | None = None
    """False refuses all analysis to all but teachers."""
    paused: bool | None = None
    """True stops every clock; moves are still taken."""
    round: Key | None = None
    """Begin or resume the round of this name; empty for none."""
    join_code: Key | None = None
    """What a newcomer must give; empty for none."""


class RemovePlayer(Request, tag="remove_player", kw_only=True):
    """Disconnect a player, end their matches as losses and bar the name. Answer: `classroom`."""

    name: Key
    """The player."""


class Readmit(Request, tag="readmit", kw_only=True):
    """Let in a player who was removed or lost their token. Answer: `classroom`, with their code."""

    name: Key
    """The player."""
    new: bool = True
    """Whether a name that the server does not know adds a student. If false, it is refused."""


class Assign(Terms, tag="assign", kw_only=True):
    """Start one game for everybody. Answer: `matches`.

    Unless it is for practice, it is an assignment with one attempt, which a latecomer can begin.
    """

    pairing: Literal["engine", "pairs", "solo"] = "engine"
    """Pairs play a board game twice, changing sides; the odd one out meets the engine."""
    seat: Seat = "first"
    """The students' side against the engine."""
    players: Annotated[list[Key], Meta(max_length=1000)] | None = None
    """Who takes part; by default all who are connected, except bots and teachers."""


class CreateMatch(Terms, tag="create_match", kw_only=True):
    """Start a match without asking the players, and watch it. Answer: `start`."""

    players: Annotated[list[Key], Meta(min_length=1, max_length=2)]
    """Connected players or `engine`, the first player first; one name for a solo puzzle."""
    moves: Moves = []
    """The opening."""
    second_clock: Clock | None = None
    """For time odds: the second player's time control, in place of `clock`, which it needs."""
    move_cap: Annotated[int, Meta(ge=1, le=MOST_MOVES)] | None = None
    """In place of the puzzle's own cap."""
    round: Key | None = None
    """In place of the current round."""
    hosted: Annotated[list[Seat], Meta(max_length=2)] = []
    """Seats that this connection plays itself. Their names are only labels, and get no totals."""
    startup: Annotated[list[Allowance], Meta(max_length=2)] = []
    """For each seat, seconds of its first move that are free, so that a program can start."""
    patience: Duration | None = None
    """Without a clock: the seconds of silence after which a player has `abandoned` the match."""
    tied: bool = False
    """Abort the match if this connection ends. Always so with `hosted` seats."""


class EndMatch(Request, tag="end_match", kw_only=True):
    """End a match by forfeit, or abort it so that it does not count. Answer: `state`."""

    match: Key
    """The match's identifier."""
    loser: Seat | None = None
    """Who forfeits; leave it out to abort."""
    reason: Annotated[str, Meta(pattern="^[a-z_]{1,32}$")] = "forfeit"
    """The result's `reason` after a forfeit, such as `crash`."""
    detail: Sentence | None = None
    """The result's `detail`."""


class Publish(Request, tag="publish", kw_only=True):
    """Show standings in the lobby, in place of those with the same title. Answer: `ok`."""

    table: Table
    """A table without rows is taken down. The server keeps the newest five until it stops."""


class Standing(Struct, kw_only=True):
    """A player's totals over the finished matches that count."""

    name: str
    """The player."""
    points: float
    """1 for a win or a solved solo puzzle, and a half for a draw."""
    games: int
    """Wins, draws and losses together."""
    wins: int
    """Including solved solo puzzles."""
    draws: int
    """Drawn games and races."""
    losses: int
    """Including unsolved solo puzzles."""
    number: str | None = None
    """The student's number, from the roster."""


class GetStandings(Request, tag="get_standings", kw_only=True):
    """Answer: `standings`."""

    round: Key | None = None
    """Only this round; by default the whole term."""


class Standings(Reply, tag="standings", kw_only=True):
    """The class's totals."""

    round: str | None
    """As requested."""
    standings: list[Standing]
    """Most points first. Everyone on the roster is listed, and the engine is not."""


class GetCsv(Request, tag="get_csv", kw_only=True):
    """Answer: `csv`."""

    table: Literal["results", "standings", "codes", "marks"] = "results"
    """A row for each finished match, or each player's totals, code or marks."""
    round: Key | None = None
    """Only this round; by default the whole term."""


class Csv(Reply, tag="csv", kw_only=True):
    """A file for a spreadsheet."""

    filename: str
    """A name to save it under."""
    text: str
    """Save it as UTF-8. It begins with a byte-order mark."""
