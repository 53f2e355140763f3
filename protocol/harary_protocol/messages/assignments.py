"""Assignments: setting them, working on them, and keeping them as lessons."""

# msgspec copies an empty default for each instance.
# ruff: noqa: RUF012

from typing import Annotated, Literal

from msgspec import Meta, Struct

from harary_engine.games import Seat
from harary_protocol.messages.base import (
    FULL_STRENGTH,
    BigInteger,
    Definition,
    GameName,
    Key,
    Level,
    Moves,
    Reply,
    Request,
    Sentence,
)
from harary_protocol.messages.play import Clock
from harary_protocol.messages.study import Pairs, Period

MOST_STUDENTS = 2000
MOST_TASKS = 200
LONGEST_LESSON = 500_000

Names = Annotated[list[Key], Meta(max_length=MOST_STUDENTS)]
Moment = Annotated[float, Meta(ge=0, le=10**11)]


class Task(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """What an assignment asks for. It names no students and no dates, so a lesson can hold it."""

    title: Key = ""
    """By default, the game's title."""
    instructions: Sentence = ""
    """The teacher's words to the students."""
    game: GameName
    """A game's name. Only a `pairing` may have `board=plane`."""
    definition: Definition | None = None
    """The rules of your own puzzle."""
    moves: Moves = []
    """The moves to the position at which the work begins."""
    mode: Literal["engine", "solo", "pairs", "pairing"] = "engine"
    """Play or race the `engine`; solve a puzzle `solo`; meet in `pairs`, for a race or for a board
    game on each side; or hand in a `pairing`."""
    seat: Seat = "first"
    """The students' side against the engine. A `pairing` has to stop the other side."""
    level: Level = FULL_STRENGTH
    """The engine's strength."""
    clock: Clock | None = None
    """The time control."""
    attempts: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many each student has. The best one gives the mark."""
    goal: Literal["win", "draw"] = "win"
    """What earns the whole mark at a board."""
    depth: Annotated[int, Meta(ge=1, le=1000)] | None = None
    """Give each student a position of their own. At a board, with the mode `engine`, it is proved
    to be won with this many stones and no fewer. In a `solo` puzzle, this is its optimum."""


class Attempt(Struct, kw_only=True):
    """One try at an assignment."""

    attempt: str
    """Its identifier."""
    matches: list[str]
    """Its match; two for pairs at a board, and none for a pairing."""
    mark: float | None
    """From 0 to 1. Null until it ends."""
    cost: BigInteger | None = None
    """In a puzzle that the student solved: the cost of their own solution."""
    optimum: BigInteger | None = None
    """The least that `cost` can be, if that is proved."""
    struck: bool = False
    """Whether it is left out of the mark. It still uses up an attempt."""
    pairing: str | None = None
    """The pairing that was handed in, as a file for `harary verify`."""


class Work(Struct, kw_only=True):
    """What one student has done about one assignment."""

    mark: float | None
    """That of the best attempt that is not struck; null if there is none."""
    cost: BigInteger | None = None
    """That attempt's."""
    optimum: BigInteger | None = None
    """That attempt's."""
    attempts: list[Attempt] = []
    """The oldest first. One that was stopped through no fault of the student's is left out."""
    attempts_left: int = 0
    """How many more the student may begin now; 0 once the assignment is closed to them."""
    match: str | None = None
    """The match that the student has yet to finish."""


class Assignment(Struct, kw_only=True):
    """A task that has been set."""

    assignment: str
    """Its identifier."""
    task: Task
    """With its title filled in, and the game's canonical name."""
    puzzle: bool
    """Whether its game is a puzzle."""
    created: float
    """When it was set, in seconds since 1970."""
    round: str | None
    """The round that it and its matches belong to."""
    deadline: float | None
    """When it closes by itself."""
    open: bool
    """False once the teacher has closed it or the deadline has passed."""
    students: list[str] | None = None
    """For a teacher: the chosen students, or null for everybody, including latecomers."""
    positions: int | None = None
    """With a `depth`: how many different positions were drawn. More students than that share."""
    work: Work | None = None
    """For a student: their own."""


class GetAssignments(Request, tag="get_assignments", kw_only=True):
    """Answer: `assignments`."""

    follow: bool = False
    """Whether to get the list again after each change, at most twice a second. A teacher also
    gets it when a mark changes."""


class Assignments(Reply, tag="assignments", kw_only=True):
    """A student's assignments, or for a teacher all of them."""

    assignments: list[Assignment]
    """The newest first, open or not."""


class BeginAttempt(Request, tag="begin_attempt", kw_only=True):
    """Begin an attempt, or return to your unfinished one. Answer: `start`."""

    assignment: Key
    """From `assignments`. If it is for pairs, you play the engine, or solve the puzzle alone."""


class HandIn(Request, tag="hand_in", kw_only=True):
    """Have a pairing checked and marked, even while analysis is off. Answer: `pairing`."""

    assignment: Key
    """An assignment with the mode `pairing`. It gives the game, the position and the side."""
    pairs: Pairs = []
    """As in `check_pairing`."""
    period: Period | None = None
    """As in `check_pairing`."""
    draft: bool = False
    """Only lay the pairs out. No attempt is used, and `uncovered` is empty whatever is true."""


class SetAssignment(Request, tag="set_assignment", kw_only=True):
    """Set a task. Answer: `assignment`, which with a `depth` waits for the engine to draw."""

    task: Task
    """What to do."""
    students: Names | None = None
    """Who is to do it, whether connected or not. By default everybody, including latecomers."""
    deadline: Moment | None = None
    """When it closes, in seconds since 1970."""
    start: bool = False
    """Begin an attempt at once for those who are connected. Always so for `pairs`."""


class ChangeAssignment(Request, tag="change_assignment", kw_only=True):
    """Change what is given. Answer: `assignment`."""

    assignment: Key
    """Which one."""
    open: bool | None = None
    """False closes it, and stops its unfinished matches with no loss. True opens it again, and
    drops a deadline that has passed."""
    deadline: Moment | None = None
    """The new deadline; 0 for none."""
    title: Key | None = None
    """The new title."""
    students: Names | None = None
    """More students to give it to."""


class AssignmentInfo(Reply, tag="assignment", kw_only=True):
    """An assignment as it now stands."""

    assignment: Assignment
    """As a teacher sees it."""


class DeleteAssignment(Request, tag="delete_assignment", kw_only=True):
    """Close an assignment and take it out of the gradebook. Its matches stay. Answer: `ok`."""

    assignment: Key
    """Which one."""


class ReplacePartner(Request, tag="replace_partner", kw_only=True):
    """Let one of a pair go on without the other, who loses no attempt. Answer: `matches`.

    At a board, the match is aborted and the engine takes over the position in a new one. In a race,
    the other student finishes alone. The answer lists the match in which they go on.
    """

    match: Key
    """An unfinished match between two students."""
    leaver: Key
    """The name of the one who has left."""


class Lesson(Struct, kw_only=True, forbid_unknown_fields=True):
    """Tasks to set one by one, with any class."""

    title: Key
    """Its name."""
    summary: Sentence = ""
    """What it teaches."""
    tasks: Annotated[list[Task], Meta(min_length=1, max_length=MOST_TASKS)]
    """In the order in which to set them."""


class GetLessons(Request, tag="get_lessons", kw_only=True):
    """List the lessons that come with harary. Answer: `lessons`."""

    language: Literal["en", "ja"] = "en"
    """The language of their texts."""


class OpenLesson(Request, tag="open_lesson", kw_only=True):
    """Read a lesson file. Answer: `lessons`, with that one. Nothing is set."""

    text: Annotated[str, Meta(max_length=LONGEST_LESSON)]
    """The text of the file."""


class Lessons(Reply, tag="lessons", kw_only=True):
    """Some lessons."""

    lessons: list[Lesson]
    """Give any of their tasks to `set_assignment`."""


class SaveLesson(Request, tag="save_lesson", kw_only=True):
    """Write a lesson as a file. Answer: `lesson_file`."""

    lesson: Lesson
    """Usually the tasks of some assignments."""


class LessonFile(Reply, tag="lesson_file", kw_only=True):
    """A file for `open_lesson`."""

    filename: str
    """A name to save it under."""
    text: str
    """Save it as UTF-8."""
