"""A term of three lessons on the page, with a restart of the server between them."""

import re
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from playwright.async_api import expect

from harary_clients.hosting.engine_supervisor import supervised_engine
from harary_engine import load_game
from tests.support.browser import PHONE, PROJECTOR, serving_the_page
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="module")

EVE = "<img src=x onerror=alert(1)>"
SATO = "佐藤 翔 (7003)"
TOWER = "<b>Tower"
ROSTER = f"Class 2B\nSeat,Who,Matric\n1,佐藤 翔,7001\n2,Ada,7002\n3,佐藤 翔,7003\n4,{EVE},7004\n"


class Term:
    """The teacher and Sato keep their pages open all term; the others have no browser."""

    def __init__(self, database):
        self.database, self.port = database, 0
        self.server = self.watcher = self.teacher = self.sato = self.codes = None

    @asynccontextmanager
    async def lesson(self):
        async with AsyncExitStack() as self.stack:
            serving = serving_the_page(port=self.port, database=self.database)
            self.server = await self.stack.enter_async_context(serving)
            self.port = int(re.search(r":(\d+)/", self.server.url)[1])
            await self.stack.enter_async_context(supervised_engine(self.server))
            self.watcher = await self.connect(secret=self.server.teacher_secret)
            lobby = await self.watcher.ask("get_lobby", follow=True)
            while "engine" not in [player["name"] for player in lobby["players"]]:
                lobby = await self.watcher.expect("lobby")
            yield

    async def connect(self, number=None, **hello):
        client = await Wire.open(self.server.url)
        self.stack.push_async_callback(client.close)
        await client.hello(**(hello or {"code": self.codes[number]}))
        return client

    async def begin_round(self, name, *present):
        await self.teacher.press("Live boards")
        for student in (*present, "Who is here"):
            await self.teacher.sees(".present", student)
        await self.teacher.press("Round")
        await self.teacher.fill(re.compile("recorded under"), name)
        await self.teacher.confirm("Save")


async def play(student, match, *moves, ply=0):
    for offset, move in enumerate(moves):
        answer = await student.ask("move", match=match, ply=ply + offset, move=move)
        assert answer["type"] == "state", answer


async def load_the_roster(term):
    teacher = term.teacher
    early = await term.connect(name="Early bird")
    await teacher.press("Roster")
    await teacher.upload(ROSTER.encode())
    await teacher.choose("First student's row", "3")
    await teacher.page.get_by_label("Name", exact=True).select_option("1")
    await teacher.page.get_by_label("Student number").select_option("2")
    await expect(teacher.page.locator("dialog .tag.good")).to_have_text(
        ["7001 佐藤 翔", "7002 Ada", "7003 佐藤 翔", f"7004 {EVE}"]
    )
    await teacher.sees("dialog .tag.bad", "Early bird")
    await teacher.confirm("Use this roster")
    await early.expect("error", code="bad_code")
    term.codes = {row["id"]: row["code"] for row in await teacher.download("Codes (CSV)")}

    await teacher.upload(b"")
    await teacher.sees("[role=alert]", "That file is empty.")
    await teacher.upload(b"id,name\n7002,Of another class\n")
    await teacher.sees("dialog .tag.partly", "Ada → Of another class")
    await teacher.counts("dialog .tag.bad", 3)
    await teacher.confirm("Cancel")


async def a_puzzle_and_a_late_student(term, visit):
    teacher = term.teacher
    ada, eve = await term.connect("7002"), await term.connect("7004")
    await term.begin_round("Week 1", "Ada", EVE)
    await teacher.press("New assignment")
    await teacher.choose("Game", "Hanoi, 4 disks on 3 pegs")
    await teacher.page.get_by_text("The game's options").click()
    await teacher.choose("Disks", "2")
    await teacher.sees("dialog .about", "2 disks")
    await teacher.fill("Title", TOWER)
    await teacher.fill("Deadline, if any (Europe/London)", "2100-01-15T09:30")
    await teacher.confirm("Set it")
    match = (await ada.expect("start"))["match"]
    await play(ada, match, "AB", "AC", "BA", "AC")
    await eve.ask("resign", match=(await eve.expect("start"))["match"])
    own = await eve.ask("play", game="hanoi:disks=1")
    await play(eve, own["match"], "AC")
    await teacher.sees(".assignments", "2 of 4 done")

    phone = PHONE | {"timezone_id": "Asia/Tokyo"}
    sato = term.sato = await visit(
        address=term.server.page_url, route=f"#/game/{match}", device=phone, locale="ja"
    )
    await sato.counts(".sign-in", 1)
    await sato.counts(".stage", 0)
    await sato.join(term.codes["7003"])
    await sato.sees(".me", SATO)
    await sato.open("#/")
    await sato.sees(".work", TOWER)
    await sato.sees(".work", "18:30")
    assert await sato.fits_the_window()
    await sato.press("開始")
    await sato.move_disks("AB")


async def a_position_each_and_a_partner_who_leaves(term):
    teacher, sato = term.teacher, term.sato
    ada, eve = await term.connect("7002"), await term.connect("7004")
    await term.begin_round("Week 2", "Ada", EVE, SATO)

    async def set_for(students, game, task, **choices):
        await teacher.press("New assignment")
        await teacher.choose("Game", game)
        await teacher.sees("dialog .about", game)
        for label, option in {"Task": task, "Given to": "Chosen students", **choices}.items():
            await teacher.choose(label, option)
        for student in students:
            await teacher.page.get_by_role("checkbox", name=student).check()
        await teacher.confirm("Set it")

    # Last week's game is still on Sato's screen, and makes way for the new one.
    await set_for([SATO], "Tic-tac-toe", "Win from here: a position each", **{"Stones to win": "1"})
    await sato.sees(".brief", "この局面から 1 手で勝つ")
    await term.watcher.ask("watch", match=sato.page.url.rpartition("/")[2])
    state = await term.watcher.expect("state")
    position = load_game("tictactoe").position(state["moves"])
    await sato.place(next(m for m in position.legal_moves if position.play(m).outcome))
    await sato.sees(".standing", "1 / 1 点")
    await sato.page.get_by_role("link", name="あなたの課題").click()
    await sato.page.locator(".work").get_by_role("button", name="続ける").click()
    await sato.counts(".moves li", 1)
    await sato.move_disks("AC", "BC")
    await sato.sees(".standing", "最短 3")

    await set_for(["Ada", EVE], "Domino", "In pairs")
    await ada.expect("start")
    await eve.close()
    await teacher.sees(".leavers", f"{EVE} has left the game with Ada.")
    await teacher.press("Give Ada the engine")
    for _ in ("first game", "return game"):
        start = await ada.expect("start")
        assert "engine" in start["players"]
        await ada.ask("resign", match=start["match"])


async def a_ready_lesson(term):
    teacher, sato = term.teacher, term.sato
    await term.begin_round("Week 3", SATO)
    await teacher.press("Lessons")
    boxes = teacher.page.locator(".lesson input")
    await expect(boxes.last).to_be_checked()
    for box in (await boxes.all())[:-1]:
        await box.uncheck()
    await teacher.confirm("Set those ticked")
    await teacher.press("Analysis is on")

    await sato.sees(".toast", "新しい課題")
    await sato.open("#/")
    await sato.page.get_by_role("link", name="開始").click()
    await sato.choose("横の周期", "2")
    await sato.choose("縦の周期", "2")
    for cells, verdict in [(("a1", "b1"), "0 / 1 点"), (("b2", "c2"), "1 / 1 点")]:
        for cell in cells:
            await sato.cell(cell).click()
        await sato.press("提出する")
        await sato.sees(".standing", verdict)
    assert await sato.fits_the_window()

    await teacher.press("Assignments")
    await teacher.press("Save as a lesson")
    await teacher.page.get_by_role("checkbox", name=TOWER).check()
    async with teacher.page.expect_download() as saving:
        await teacher.confirm("Save")
    await teacher.press("Lessons")
    await teacher.upload((await (await saving.value).path()).read_bytes())
    await teacher.sees(".lesson .check", f"{TOWER} already set")
    await teacher.counts(".lesson .check", 2)
    await teacher.confirm("Cancel")


async def second_thoughts_about_the_tower(term):
    teacher = term.teacher
    await teacher.page.locator(".entry", has_text=TOWER).click()
    await teacher.press("Show where the class went wrong")
    await teacher.sees(".hard-positions", "1 of 3 went wrong")
    await teacher.sees(".hard-positions", "Played: B→A (1)")
    await teacher.press("Close the assignment")
    await teacher.press("Close it")
    await teacher.sees("dialog", "Reopen")
    await teacher.confirm("Close")

    await teacher.press("Marks")
    rows = teacher.page.locator(".gradebook tbody tr")
    await rows.nth(1).get_by_role("button", name="4 / 3").click()
    await teacher.press("Strike")
    await teacher.sees("dialog", "Put back")
    await teacher.confirm("Close")
    await rows.nth(3).get_by_role("button").first.click()
    await teacher.press("Allow another attempt")
    await teacher.sees("dialog", "1 attempt left")
    await teacher.confirm("Close")
    eve = await term.connect("7004")
    tower = (await eve.ask("get_assignments"))["assignments"][-1]["assignment"]
    start = await eve.ask("begin_attempt", assignment=tower)
    await play(eve, start["match"], "AB", "AC", "BC")


async def test_a_term_of_three_lessons_gives_marks_that_are_right(visit, tmp_path):
    term = Term(tmp_path / "term.db")
    async with term.lesson():
        term.teacher = teacher = await visit(
            address=term.server.page_url,
            route=f"#/teacher/{term.server.teacher_secret}",
            device=PROJECTOR | {"timezone_id": "Europe/London"},
        )
        await load_the_roster(term)
        await a_puzzle_and_a_late_student(term, visit)
    async with term.lesson():
        await a_position_each_and_a_partner_who_leaves(term)
    async with term.lesson():
        await a_ready_lesson(term)
        await second_thoughts_about_the_tower(term)
        cells = teacher.page.locator(".gradebook tbody td")
        none, three_moves = "\N{EN DASH}", "1" + "3 / 3"
        await expect(cells).to_have_text(
            [
                *(none, "", "", none, "0"),
                *("struck", "", "0", none, "0"),
                *(three_moves, "1", "", "1", "3"),
                *(three_moves, "", none, none, "1"),
            ]
        )
        saved = await teacher.download("Marks (CSV)")
    assert [(row["id"], row["name"], row[TOWER], float(row["total"])) for row in saved] == [
        ("7001", "佐藤 翔", "", 0),
        ("7002", "Ada", "", 0),
        ("7003", "佐藤 翔", "1.0", 3),
        ("7004", EVE, "1.0", 1),
    ]


async def test_every_finished_game_can_be_reached(visit, wire, server):
    ada = await wire("Ada")
    for _ in range(52):
        await play(ada, (await ada.ask("play", game="hanoi:disks=1"))["match"], "AC")
    teacher = await visit(route=f"#/teacher/{server.teacher_secret}")
    await teacher.press("All games")
    await teacher.counts(".all-games li", 50)
    await teacher.press("Show older games")
    await teacher.counts(".all-games li", 52)
    await play(ada, (await ada.ask("play", game="hanoi:disks=1"))["match"], "AC")
    await ada.close()
    await teacher.counts(".all-games li", 53)
    await expect(teacher.button("Show older games")).to_be_hidden()


async def test_a_race_from_a_position_goes_on_without_the_one_who_left(visit, wire, server):
    ada, bo = await wire("Ada"), await wire("Bo")
    teacher = await visit(route=f"#/teacher/{server.teacher_secret}")
    await teacher.press("New assignment")
    await teacher.choose("Game", "Fox, goose and beans")
    await teacher.sees("dialog .about", "Fox")
    await teacher.choose("Task", "In pairs")
    await teacher.page.get_by_label("Start from a position").check()
    for name in ("farmer", "goose"):
        await teacher.page.locator(f"dialog [data-piece={name}]:visible").first.click()
    await teacher.press("Cross to the far bank")
    await teacher.sees("dialog", "farmer + goose")
    await teacher.confirm("Set it")
    assert (await ada.expect("state"))["moves"] == ["farmer+goose"]
    await bo.close()
    await teacher.press("Let Ada finish alone")
    await teacher.counts(".leavers", 0)
