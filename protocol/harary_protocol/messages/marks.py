"""The gradebook, which only a teacher may see and change."""

from msgspec import Struct

from harary_protocol.messages.assignments import Assignment, Work
from harary_protocol.messages.base import Definition, Key, Reply, Request


class MarksRow(Struct, kw_only=True):
    """One student's line in the gradebook."""

    name: str
    """The name by which messages know the student."""
    number: str | None
    """The student's number, from the roster."""
    work: list[Work | None]
    """One for each of `assignments`; null where it was not given to this student."""
    total: float
    """The sum of the marks."""


class GetMarks(Request, tag="get_marks", kw_only=True):
    """Answer: `marks`."""

    round: Key | None = None
    """Only this round's assignments; by default the whole term's."""


class Marks(Reply, tag="marks", kw_only=True):
    """The gradebook. Only assignments count in it."""

    assignments: list[Assignment]
    """The columns, the oldest first."""
    rows: list[MarksRow]
    """The roster, or without one all who have been here; and anyone else who has done some work."""


class Strike(Request, tag="strike", kw_only=True):
    """Leave a result out of a student's mark, or put it back. Answer: `ok`."""

    assignment: Key
    """Which assignment."""
    student: Key
    """The student's name."""
    attempt: Key | None = None
    """Which attempt; by default all that the student has made."""
    struck: bool = True
    """False puts it back."""


class Reopen(Request, tag="reopen", kw_only=True):
    """Let a student make one more attempt, even at a closed assignment. Answer: `ok`.

    Asking again before that attempt is made changes nothing. Closing the assignment withdraws it.
    """

    assignment: Key
    """Which assignment."""
    student: Key
    """The student's name."""


class WrongMove(Struct, kw_only=True):
    """A move that is proved to give up a win or a draw, or to waste steps."""

    move: str
    """The move."""
    students: list[str]
    """Who played it."""


class HardPosition(Struct, kw_only=True):
    """A position in which students went wrong, by whatever moves they came to it."""

    game: str
    """The game's canonical name."""
    definition: Definition | None
    """The rules of a user's own puzzle."""
    moves: list[str]
    """One way to it, for `get_position`."""
    students: int
    """How many went wrong here."""
    wrong: list[WrongMove]
    """What they played, the commonest first."""
    better: str | None
    """A move that was right."""


class GetMistakes(Request, tag="get_mistakes", kw_only=True):
    """Have the engine review an assignment's finished attempts. Answer: `mistakes`, at once."""

    assignment: Key
    """Which assignment."""


class Mistakes(Reply, tag="mistakes", kw_only=True):
    """The positions that most of the class got wrong."""

    assignment: str
    """As requested."""
    students: int
    """How many students' games have been reviewed."""
    pending: int
    """How many games are still to be reviewed. Ask again until it is 0."""
    positions: list[HardPosition]
    """At most ten, the one with the most students first."""
