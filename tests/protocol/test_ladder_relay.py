"""The server only passes requests to the ladder, with who asks, and answers back."""

from harary_protocol.server.ladder_relay import CALLS_A_PLAYER


async def teacher_of(room):
    teacher = await room.connect()
    await teacher.hello(secret=room.server.teacher_secret)
    return teacher


async def student_of(room, **hello):
    student = await room.connect()
    await student.hello(**hello)
    return student


async def open_ladder(room):
    ladder = await teacher_of(room)
    await ladder.ask("configure", join_code="owl")
    assert (await ladder.ask("offer_ladder", title="Term"))["type"] == "ok"
    return ladder, await student_of(room, name="Ada", join_code="owl")


async def test_it_is_off_unless_a_teacher_offers_it_to_a_closed_class(room):
    teacher, ada = await teacher_of(room), await student_of(room, name="Ada")
    assert await ada.refusal("get_ladder") == "no_ladder"
    assert await ada.refusal("offer_ladder", title="Mine") == "forbidden"
    assert await teacher.refusal("offer_ladder", title="Term") == "no_ladder"
    await teacher.ask("configure", join_code="owl")
    await teacher.ask("offer_ladder", title="Term")
    assert (await ada.ask("get_lobby"))["ladder"] == "Term"
    assert await (await student_of(room)).refusal("get_ladder") == "forbidden"
    await teacher.ask("configure", join_code="")
    assert await ada.refusal("get_ladder") == "no_ladder"
    assert (await ada.ask("get_lobby"))["ladder"] is None


async def test_namesakes_are_told_apart_and_each_gets_their_own_answer(room):
    ladder = await teacher_of(room)
    classroom = await ladder.ask("set_roster", csv="id,name\n1,Sato\n2,Sato\n")
    await ladder.ask("offer_ladder", title="Term")
    students = [await student_of(room, code=each["code"]) for each in classroom["students"]]
    calls = []
    for student in students:
        await student.send("get_bot_log", version=1, id="log")
        calls.append(await ladder.expect("ladder_call"))
    assert calls[0]["account"] != calls[1]["account"]
    for call in reversed(calls):
        reply = {"type": "bot_log", "text": call["number"]}
        await ladder.send("ladder_answer", call=call["call"], reply=reply)
    assert [(await each.expect("bot_log", id="log"))["text"] for each in students] == ["1", "2"]


async def test_what_waits_is_bounded_and_is_refused_when_the_ladder_goes(room):
    ladder, ada = await open_ladder(room)
    for number in range(CALLS_A_PLAYER):
        await ada.send("get_ladder", id=f"waits {number}")
    assert await ada.refusal("get_ladder") == "limit"
    part = {"upload": "u", "filename": "a.py", "size": 1, "content": "A" * 200_000}
    assert await ada.refusal("submit_bot", **part) == "bad_message"
    await ladder.close()
    for number in range(CALLS_A_PLAYER):
        assert (await ada.expect("error", id=f"waits {number}"))["code"] == "no_ladder"


async def test_only_the_newest_ladder_answers_and_only_with_a_ladders_messages(room):
    older, ada = await open_ladder(room)
    newer = await teacher_of(room)
    assert await newer.refusal("ladder_answer", call=0, reply={"type": "ok"}) == "no_ladder"
    await newer.ask("offer_ladder", title="Again")
    await older.expect("error", code="replaced")
    await ada.send("get_ladder")
    call = (await newer.expect("ladder_call"))["call"]
    welcome = {"type": "welcome", "token": "t"}
    assert await newer.refusal("ladder_answer", call=call, reply=welcome) == "no_ladder"
