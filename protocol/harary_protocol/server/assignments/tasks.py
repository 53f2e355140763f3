"""Whether a task can be set, and lessons: the files that hold tasks, and those that harary has."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from harary_engine.files import check_version
from harary_engine.games import Game, HararyError, load_game
from harary_protocol import messages as m
from harary_protocol.errors import ProtocolError
from harary_protocol.server.client import Client
from harary_protocol.server.clocks import check_clock
from harary_protocol.spreadsheet import BYTE_ORDER_MARK

LESSON_FORMAT, LESSON_VERSION = "harary lesson", 1
READY_LESSONS = Path(__file__).with_name("lessons")


class CheckedTask(NamedTuple):
    task: m.Task
    """With its title filled in, and in canonical spellings."""
    game: Game
    opening_cost: int


def checked_task(task: m.Task) -> CheckedTask:
    """It may be slow."""
    check_clock(task.clock)
    game = load_game(task.game, task.definition)
    if problem := _misfit(task, game):
        raise ProtocolError("bad_game" if game.family == "plane" else "bad_request", problem)
    position = None if game.family == "plane" else game.position(task.moves)
    if position and position.outcome and task.moves:
        raise ProtocolError("bad_request", "the game is over after those moves; leave some out")
    task = replace(
        task,
        title=" ".join(task.title.split()) or game.title[: m.LONGEST_KEY],
        game=game.name,
        definition=None if game.definition is None else dict(game.definition),
        moves=position.moves if position else [],
        level=m.FULL_STRENGTH if task.depth else task.level,
    )
    return CheckedTask(task, game, position.cost if position else 0)


def _misfit(task: m.Task, game: Game) -> str | None:
    if task.mode == "solo" and not game.is_puzzle:
        return "this game needs an opponent, such as engine"
    if task.mode == "pairing" and game.is_puzzle:
        return "a puzzle has no pairing; choose a board game"
    if game.family == "plane" and (task.mode != "pairing" or task.moves):
        return "the plane is only for a pairing, with no moves; choose a finite board"
    if task.depth and task.mode != ("solo" if game.is_puzzle else "engine"):
        return "a depth is for a puzzle that is solved alone, or a board game against the engine"
    if task.depth and task.moves and game.is_puzzle:
        return "a scrambled puzzle begins with no moves; leave out the moves or the depth"
    return None


def read_lesson(text: str) -> m.Lesson:
    try:
        fields = msgspec.json.decode(text.removeprefix(BYTE_ORDER_MARK), type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        raise ProtocolError("bad_lesson", f"that is no lesson file: {error}") from None
    if fields.pop("format", None) != LESSON_FORMAT:
        raise ProtocolError("bad_lesson", "that is no lesson file; open one that harary saved")
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise ProtocolError("bad_lesson", "the lesson is not in UTF-8; save it with that encoding")
    try:
        check_version("the lesson", fields.pop("version", None), LESSON_VERSION)
        return _checked(msgspec.convert(fields, m.Lesson))
    except (msgspec.ValidationError, HararyError) as error:
        raise ProtocolError("bad_lesson", str(error)) from None


def lesson_file(lesson: m.Lesson) -> m.LessonFile:
    fields = {"format": LESSON_FORMAT, "version": LESSON_VERSION}
    encoded = msgspec.json.encode(fields | msgspec.to_builtins(_checked(lesson)))
    text = msgspec.json.format(encoded).decode() + "\n"
    if len(text) > m.LONGEST_LESSON:
        raise ProtocolError("bad_lesson", "the lesson is too long for a file; save it in parts")
    stem = "-".join(re.findall(r"\w+", lesson.title.lower())) or "harary"
    return m.LessonFile(filename=f"{stem}.lesson.json", text=text)


def _checked(lesson: m.Lesson) -> m.Lesson:
    tasks = []
    for number, task in enumerate(lesson.tasks, start=1):
        try:
            tasks.append(checked_task(task).task)
        except HararyError as error:
            raise ProtocolError("bad_lesson", f"task {number} of the lesson: {error}") from None
    return replace(lesson, tasks=tasks)


def ready_lessons(language: str) -> list[m.Lesson]:
    files = sorted(READY_LESSONS.glob(f"*.{language}.json"))
    return [read_lesson(file.read_text(encoding="utf-8")) for file in files]


async def get_lessons(client: Client, request: m.GetLessons) -> None:
    lessons = await client.throttle.run(lambda: ready_lessons(request.language))
    client.answer(request, m.Lessons(lessons=lessons))


async def open_lesson(client: Client, request: m.OpenLesson) -> None:
    lesson = await client.throttle.run(lambda: read_lesson(request.text))
    client.answer(request, m.Lessons(lessons=[lesson]))


async def save_lesson(client: Client, request: m.SaveLesson) -> None:
    client.answer(request, await client.throttle.run(lambda: lesson_file(request.lesson)))
