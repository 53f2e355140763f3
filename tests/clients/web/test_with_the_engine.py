"""Each family played to the end, the practice tools, and replays, with the real engine."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from harary_clients.hosting.engine_supervisor import engine_command, supervised_engine
from tests.support.browser import serving_the_page
from tests.support.cards import PROOFS

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def server(browser):
    command = engine_command(PROOFS / "snaky-handicap-1.proof")
    async with serving_the_page() as server, supervised_engine(server, command):
        yield server


async def test_a_name_and_two_clicks_begin_a_game_that_outlasts_a_reload(visit):
    grace = await visit()
    await grace.page.get_by_label("Your name").fill("Grace")
    await grace.press("Elly 4x4")
    await grace.cell("b2").click()
    await grace.counts(".stage .stone", 2)
    await grace.page.reload()
    await grace.counts(".stage .stone", 2)
    await expect(grace.cell("b2")).to_have_accessible_name("b2, X")

    # Elly on 4x4 is a win for the first player, so the hints must bring it home.
    turn_or_end = grace.page.locator(".stage .active, .stage .won")
    while "won" not in await turn_or_end.get_attribute("class"):
        await grace.press("Hint")
        await grace.place(await grace.page.locator(".cell:has(.hint)").get_attribute("data-cell"))
    await grace.sees(".status", "You won")
    await grace.counts(".winning", 4)


async def test_threats_values_and_undo(ada, seat):
    await seat(ada, "tictactoe", "engine", "Ada", moves=["b2", "a1", "c3"])
    await ada.press("Values")
    await expect(ada.cell("a3")).to_have_accessible_name("a3, draws")
    await expect(ada.cell("a2")).to_have_accessible_name("a2, loses")
    await ada.press("Values")
    await ada.press("Threats")
    await ada.place("c1")
    await expect(ada.cell("b3")).to_have_accessible_name("b3, danger")
    await ada.press("Undo")
    await ada.counts(".stage .stone", 3)


async def test_the_zone_shows_why_a_game_against_the_book_is_lost(ada, seat):
    await seat(ada, "snaky:board=15x15,rules=weak,handicap=1", "engine", "Ada")
    await ada.counts(".stage .stone", 2)
    await ada.press("Zone")
    await ada.sees(".legend", "X wins within")
    zone = ada.page.locator(".cell:has(.zone)")
    assert 30 < await zone.count() < 100
    await ada.place(await zone.first.get_attribute("data-cell"))
    await ada.counts(".stage .stone", 4)
    await ada.sees(".legend", "X wins within")


async def test_a_replay_marks_the_move_that_threw_away_the_draw(ada, wire, server):
    players = [await wire("Cy"), await wire("Di")]
    teacher = await wire(secret=server.teacher_secret)
    match = (await teacher.ask("create_match", game="tictactoe", players=["Cy", "Di"]))["match"]
    for ply, move in enumerate(["b2", "b1", "a1", "c3", "a3", "a2", "c1"]):
        await players[ply % 2].ask("move", match=match, ply=ply, move=move)
    await ada.open(f"#/game/{match}")
    await ada.sees(".status", "Cy won")
    await expect(ada.page.locator(".mistakes li")).to_contain_text(["b1? threw away the draw"])
    await ada.page.locator(".mistakes button").click()
    await ada.counts(".stage .stone", 2)
    await ada.counts(".stage .hint", 1)
    await ada.open("#/game/nothing")
    await ada.sees(".notice", "There is no game at this address.")


async def test_hanoi_is_counted_against_the_optimum(ada):
    await ada.open("#/")
    await ada.press("Options for Hanoi, 4 disks on 3 pegs")
    await ada.choose("Disks", "3")
    await ada.press("Play")
    await ada.move_disks("AB", "BC", "AB")
    await ada.page.reload()
    await ada.counts(".moves li", 3)
    await ada.move_disks("CB", "AC", "BA", "BC", "AC")
    await ada.sees(".status", "8 moves, against the optimum of 7 moves.")


async def test_the_river_says_why_and_leads_to_its_state_graph(ada):
    await ada.open("#/")
    await ada.press("Fox, goose and beans")
    await ada.row("near", "farmer", "beans")
    await ada.sees(".note", "The fox would eat the goose")
    await ada.press("Hint")
    await ada.counts("[data-piece=goose][data-place=boat]", 1)
    await ada.page.locator(".river-controls button").click()
    await ada.counts(".moves li", 1)
    await ada.press("Undo")
    await ada.counts(".moves li", 0)
    with_farmer = ["+goose", "", "+fox", "+goose", "+beans", "", "+goose"]
    await ada.ferry(*(f"farmer{passenger}" for passenger in with_farmer))
    await ada.sees(".status", "7 moves: that is the optimum!")
    async with ada.page.context.expect_page() as opening:
        await ada.page.get_by_role("link", name="State graph").click()
    explorer = await opening.value
    await expect(explorer.locator("body")).to_contain_text("17 states")
    await expect(explorer.locator("#picture [data-place=near]")).to_have_count(4)
