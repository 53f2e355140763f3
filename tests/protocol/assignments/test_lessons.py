import json
from pathlib import Path

import pytest

from tests.support.coursework import set_task
from tests.support.server_room import open_room

OWN_PUZZLE = {"boat": {"seats": 2}, "pieces": {"cat": 3}}


async def test_the_ready_lessons_differ_between_languages_only_in_their_words(room):
    teacher = await room.teacher()
    english, japanese = [
        (await teacher.ask("get_lessons", language=language))["lessons"]
        for language in ("en", "ja")
    ]
    assert len(english) == 3
    for one, other in zip(english, japanese, strict=True):
        for task, twin in zip(one["tasks"], other["tasks"], strict=True):
            assert {key for key in task if task[key] != twin[key]} == {"title", "instructions"}
            assert task["title"].isascii() and not twin["title"].isascii()


async def test_a_saved_lesson_is_set_again_in_next_years_class(room):
    teacher = await room.teacher()
    await set_task(teacher, "river", definition=OWN_PUZZLE, mode="solo", title="猫", attempts=2)
    await set_task(teacher, "elly", moves=["b2"], seat="second", clock={"total": 60})
    tasks = [each["task"] for each in (await teacher.ask("get_marks"))["assignments"]]
    saved = await teacher.ask("save_lesson", lesson={"title": "Week 1/2", "tasks": tasks})
    assert Path(saved["filename"]).name == saved["filename"]
    async with open_room() as next_year:
        teacher = await next_year.teacher()
        as_notepad_saves_it = "\ufeff" + saved["text"].replace("\n", "\r\n")
        [lesson] = (await teacher.ask("open_lesson", text=as_notepad_saves_it))["lessons"]
        set_again = [await teacher.ask("set_assignment", task=task) for task in lesson["tasks"]]
        assert [answer["assignment"]["task"] for answer in set_again] == tasks


def lesson_text(**changes):
    fields = {"format": "harary lesson", "version": 1, "title": "T", "tasks": [{"game": "elly"}]}
    return json.dumps(fields | changes)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("name\nAda\n", "no lesson file"),
        ('{"game": "elly"}', "no lesson file"),
        (lesson_text(version=2), "upgrade harary"),
        (lesson_text(tasks=[{"game": "elly"}, {"game": "eli"}]), "task 2 of the lesson"),
        (lesson_text(tasks=[{"game": "elly", "atempts": 2}]), "atempts"),
    ],
)
async def test_a_wrong_file_is_refused_with_its_cause(room, text, phrase):
    refusal = await (await room.teacher()).ask("open_lesson", text=text)
    assert refusal["code"] == "bad_lesson" and phrase in refusal["message"]
