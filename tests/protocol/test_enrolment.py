"""A student is an account that keeps its code and its marks, whatever roster is loaded."""

import pytest

from tests.support.coursework import TWO_DISKS, begin, load_roster, marks, set_task, table
from tests.support.server_room import play_moves, start

NAMESAKES = "学籍番号,氏名\n2024001,佐藤　翔\n2024002,鈴木　花子\n2024003,佐藤　翔\n"


async def test_namesakes_have_their_own_codes_games_and_marks(room):
    teacher = await room.teacher()
    codes = await load_roster(teacher, NAMESAKES)
    assert set(codes) == {"佐藤 翔 (2024001)", "佐藤 翔 (2024003)", "鈴木 花子"}
    one, other = [await room.join(code=codes[f"佐藤 翔 ({n})"]) for n in (2024001, 2024003)]
    assignment = await set_task(teacher, title="T")
    await play_moves(await begin(one, assignment), [one], TWO_DISKS)
    await other.ask("resign", match=await begin(other, assignment))
    assert [(row["id"], row["name"], row["T"]) for row in await table(teacher, "marks")] == [
        ("2024001", "佐藤 翔", "1.0"),
        ("2024002", "鈴木 花子", ""),
        ("2024003", "佐藤 翔", "0.0"),
    ]
    assert [row["first_id"] for row in await table(teacher, "results")] == ["2024001", "2024003"]
    for name in ("standings", "codes"):
        assert {row["id"] for row in await table(teacher, name)} == {f"202400{n}" for n in "123"}


async def test_a_student_keeps_everything_under_a_new_name_and_the_old_name_gets_none(room):
    teacher = await room.teacher()
    code = (await load_roster(teacher, "id,name\n2024001,Kim Vale\n"))["Kim Vale"]
    kim, assignment = await room.join(code=code), await set_task(teacher)
    match = await begin(kim, assignment)
    codes = await load_roster(teacher, "id,name\n2024001,Kim Moor\n2025007,Kim Vale\n")
    assert codes["Kim Moor"] == code != codes["Kim Vale"]
    assert await (await room.join(code=codes["Kim Vale"])).drain() == []
    await play_moves(match, [await room.join(code=code)], TWO_DISKS)
    assert await marks(teacher) == {"Kim Moor": [1], "Kim Vale": [None]}
    assert len((await teacher.ask("get_matches", player="Kim Moor"))["matches"]) == 1


async def test_places_in_a_list_do_not_pass_one_students_code_to_another(room):
    teacher = await room.teacher()
    old = await load_roster(teacher, "id,name\n1,Bo Lind\n2,Kim Vale\n3,Lee Moor\n")
    new = await load_roster(teacher, "id,name\n1,Al Ross\n2,Bo Lind\n3,Lee Moore\n")
    assert (new["Bo Lind"], new["Lee Moore"]) == (old["Bo Lind"], old["Lee Moor"])
    assert new["Al Ross"] not in old.values()


@pytest.mark.parametrize("wrong", ["", "Apples\nPears\n", "id,name\n1,Cy\n2,Di\n"])
async def test_codes_survive_a_wrong_or_empty_file(room, wrong):
    teacher, right = await room.teacher(), "id,name\n1,Ada\n2,Bob\n"
    codes = await load_roster(teacher, right)
    ada = await room.join(code=codes["Ada"])
    match = await start(ada, "hanoi")
    await load_roster(teacher, wrong)
    if not wrong:
        await room.leave(await room.join("Bob"))
    assert await load_roster(teacher, right) == codes
    await (await room.join(token=ada.welcome["token"])).expect("state", match=match, result=None)


@pytest.mark.parametrize("keep_marks", [False, True])
async def test_a_roster_puts_out_those_without_a_code(room, keep_marks):
    teacher, squatter, visitor = await room.teacher(), await room.join("ada"), await room.join("v")
    done, begun = await set_task(teacher), await set_task(teacher)
    await play_moves(await begin(squatter, done), [squatter], TWO_DISKS)
    await begin(squatter, begun)
    preview = await teacher.ask("preview_roster", csv="Ada\n")
    assert (preview["put_out"], preview["unverified"]) == (["ada", "v"], ["Ada"])
    codes = await load_roster(teacher, "Ada\n", keep_marks=keep_marks)
    for outsider in (squatter, visitor):
        assert (await outsider.expect("error"))["code"] == "bad_code"
        await outsider.socket.wait_closed()
    assert await marks(teacher) == {"Ada": [1 if keep_marks else None, None]}
    ada = await room.join(code=codes["Ada"])
    await play_moves(await begin(ada, begun), [ada], TWO_DISKS)
    await teacher.ask("strike", assignment=done, student="Ada", struck=False)
    await load_roster(teacher, "Ada\nBob\n")
    assert await marks(teacher) == {"Ada": [1, 1], "Bob": [None, None]}


async def test_the_preview_shows_the_choice_and_changes_nothing(room):
    teacher, text = await room.teacher(), "Name;Vorname;Nr\nKoch;Anna;7\nBerg;Jonas;8\n"
    codes = await load_roster(teacher, "Anna Koch\nOla Ek\n")
    doubtful = await teacher.ask("preview_roster", csv=text)
    assert doubtful["rows"][1] == ["Koch", "Anna", "7"] and "Vorname" in doubtful["problem"]
    assert doubtful["layout"] == {"name_columns": [0], "id_column": None, "first_row": 1}
    layout = {"name_columns": [1, 0], "id_column": 2, "first_row": 1}
    chosen = await teacher.ask("preview_roster", csv=text, layout=layout)
    assert [chosen[key] for key in ("problem", "kept", "added", "dropped")] == [
        None,
        [{"name": "Anna Koch", "number": "7"}],
        [{"name": "Jonas Berg", "number": "8"}],
        [{"name": "Ola Ek", "number": None}],
    ]
    assert await teacher.refusal("set_roster", csv=text) == "bad_roster"
    await room.join(code=codes["Ola Ek"])
    assert (await load_roster(teacher, text, layout=layout))["Anna Koch"] == codes["Anna Koch"]


async def test_a_typo_makes_no_second_student(room):
    teacher = await room.teacher()
    await room.join("Jonas")
    assert [other["name"] for other in (await teacher.ask("get_classroom"))["others"]] == ["Jonas"]
    assert await teacher.refusal("readmit", name="Jonsa", new=False) == "unknown_player"
    [added] = (await teacher.ask("readmit", name="Late"))["students"]
    assert (await room.join(code=added["code"])).welcome["name"] == "Late"


@pytest.mark.parametrize("closing", [{"csv": "Ada"}, {"join_code": "otter"}])
async def test_strangers_see_no_games_of_a_closed_class(room, closing):
    teacher, guest = await room.teacher("teacher"), await room.join()
    live, over = await start(teacher, "hanoi:disks=2"), await start(teacher, "hanoi:from=C")
    await guest.ask("watch", match=live)
    await teacher.ask("set_roster" if "csv" in closing else "configure", **closing)
    await guest.drain()
    await play_moves(live, [teacher], TWO_DISKS[:1])
    for match in (live, over):
        assert await guest.refusal("watch", match=match) == "forbidden"
    assert await guest.refusal("analyse", match=over) == "forbidden"
    assert await guest.drain() == []


async def test_namesakes_whose_places_shift_are_refused_and_keep_their_codes(room):
    teacher, header = await room.teacher(), "id,name\n"
    codes = await load_roster(teacher, header + "3,Ken Sato\n4,Ken Sato\n")
    shifted = header + "3,Al Ross\n4,Ken Sato\n5,Ken Sato\n"
    assert "have shifted" in (await teacher.ask("set_roster", csv=shifted))["message"]
    again = await load_roster(teacher, header + "3,Ken Sato\n4,Ken Sato\n5,Al Ross\n")
    assert codes.items() < again.items()
