"""Each family played to the end, the practice tools, and replays, with the real engine."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from harary_clients.hosting import supervised_engine
from tests.support.browser import PHONE, serving_the_page

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def server(browser):
    async with serving_the_page() as server, supervised_engine(server):
        yield server


async def test_a_name_and_two_clicks_begin_a_game_that_outlasts_a_reload(visit):
    ada = await visit()
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("Elly 4x4")
    await ada.cell("b2").click()
    await ada.counts(".stage .stone", 2)
    await ada.page.reload()
    await ada.counts(".stage .stone", 2)
    await expect(ada.cell("b2")).to_have_accessible_name("b2, X")

    # Elly on 4x4 is a win for the first player, so the hints must bring it home.
    turn_or_end = ada.page.locator(".stage .active, .stage .won")
    while "won" not in await turn_or_end.get_attribute("class"):
        await ada.press("Hint")
        await ada.place(await ada.page.locator(".cell:has(.hint)").get_attribute("data-cell"))
    await ada.sees(".status", "You won")
    await ada.counts(".winning", 4)


async def test_threats_values_and_undo(visit, wire, server):
    grace = await visit("Grace")
    teacher = await wire(secret=server.teacher_secret)
    terms = {"game": "tictactoe", "moves": ["b2", "a1", "c3"], "practice": True}
    await teacher.ask("create_match", players=["engine", "Grace"], **terms)
    await grace.press("Values")
    await expect(grace.cell("a3")).to_have_accessible_name("a3, draws")
    await expect(grace.cell("a2")).to_have_accessible_name("a2, loses")
    await grace.press("Values")
    await grace.press("Threats")
    await grace.place("c1")
    await expect(grace.cell("b3")).to_have_accessible_name("b3, danger")
    await grace.press("Undo")
    await grace.counts(".stage .stone", 3)


async def test_a_replay_marks_the_move_that_threw_away_the_draw(visit, wire, server):
    players = [await wire("Cy"), await wire("Di")]
    teacher = await wire(secret=server.teacher_secret)
    match = (await teacher.ask("create_match", game="tictactoe", players=["Cy", "Di"]))["match"]
    for ply, move in enumerate(["b2", "b1", "a1", "c3", "a3", "a2", "c1"]):
        await players[ply % 2].ask("move", match=match, ply=ply, move=move)
    stranger = await visit(route=f"#/game/{match}")
    await stranger.sees(".status", "Cy won")
    await expect(stranger.page.locator(".mistakes li")).to_contain_text(["b1? threw away the draw"])
    await stranger.page.locator(".mistakes button").click()
    await stranger.counts(".stage .stone", 2)
    await stranger.counts(".stage .hint", 1)
    await stranger.open("#/game/nothing")
    await stranger.sees(".notice", "There is no game at this address.")


async def test_hanoi_is_counted_against_the_optimum(visit):
    lin = await visit("Lin", device=PHONE)
    await lin.press("Options for Hanoi, 4 disks on 3 pegs")
    await lin.choose("Disks", "3")
    await lin.press("Play")
    await lin.move_disks("AB", "BC", "AB")
    await lin.page.reload()
    await lin.counts(".moves li", 3)
    await lin.move_disks("CB", "AC", "BA", "BC", "AC")
    await lin.sees(".status", "8 moves, against the optimum of 7 moves.")


async def test_the_river_says_why_and_leads_to_its_state_graph(visit):
    mo = await visit("Mo")
    await mo.press("Fox, goose and beans")
    await mo.row("near", "farmer", "beans")
    await mo.sees(".note", "The fox would eat the goose")
    await mo.press("Hint")
    await mo.counts("[data-piece=goose][data-place=boat]", 1)
    await mo.page.reload()
    with_farmer = ["+goose", "", "+fox", "+goose", "+beans", "", "+goose"]
    await mo.ferry(*(f"farmer{passenger}" for passenger in with_farmer))
    await mo.sees(".status", "7 moves: that is the optimum!")
    async with mo.page.context.expect_page() as opening:
        await mo.page.get_by_role("link", name="State graph").click()
    await expect((await opening.value).locator("body")).to_contain_text("17 states")
