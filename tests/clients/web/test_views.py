"""The board, the pegs and the river, by mouse, touch and keyboard, and in both languages."""

import math
import re

import pytest
from playwright.async_api import expect

from harary_clients.web.routes import STATIC
from harary_engine import IllegalMoveError, load_game
from harary_engine.games.catalog import example_games
from tests.support.browser import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")

OWN_PUZZLE = """\ufefftitle = "<i>Wolf</i> & goat"
[boat]
seats = 2
rowers = ["shepherd"]
[pieces]
shepherd = {}
wolf = {icon = "<b>"}
goat = {}
[[forbid]]
when = "wolf and goat and not shepherd"
say = "<img src=x> the wolf would eat the goat"
""".replace("\n", "\r\n")


@pytest.fixture
def seat(wire, server):
    """Starts a match for those named, as a teacher would, and waits for the visitor to see it."""

    async def seat(visitor, game, *players, **terms):
        teacher = await wire(secret=server.teacher_secret)
        start = await teacher.ask("create_match", game=game, players=players, **terms)
        await expect(visitor.page).to_have_url(re.compile(start["match"]))
        await visitor.sees(".about h1", start["title"])

    return seat


async def centre(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
async def test_cells_touch_on_the_screen_exactly_where_they_do_in_the_rules(
    visit, wire, seat, grid
):
    game = load_game(f"domino:board=5x4,grid={grid}")
    ada, _ = await visit("Ada"), await wire("Bo")
    await seat(ada, game.name, "Ada", "Bo")
    centres = await ada.page.locator(".stage [data-cell]").evaluate_all(
        "cells => cells.map(c => [c.dataset.cell, [c.getScreenCTM().e, c.getScreenCTM().f]])"
    )
    gaps = {frozenset((a, b)): math.dist(p, q) for a, p in centres for b, q in centres if a < b}
    nearest = min(gaps.values())
    touching = {pair for pair, gap in gaps.items() if gap < 1.01 * nearest}
    assert touching == set(map(frozenset, game.describe()["winning_sets"]))


async def test_a_keyboard_wins_across_the_edge_of_a_torus(visit, wire, seat):
    ada, _ = await visit("Ada"), await wire("Bo")
    await seat(ada, "tic:board=5x5,wrap=torus", "Ada", "Bo", moves=["e3", "a1", "d3", "b1"])
    await expect(ada.cell("b1")).to_have_accessible_name("b1, O, last move")
    await ada.page.locator(".stage [tabindex='0']").focus()
    for key in ("ArrowRight", "Enter"):
        await ada.page.keyboard.press(key)
    await ada.sees(".note", "d3 is taken")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        await ada.page.keyboard.press(key)
    await ada.sees(".status", "You won")
    winning = ada.page.locator("[data-cell]:has(.winning)")
    assert await winning.evaluate_all("c => c.map(c => c.dataset.cell)") == ["a3", "d3", "e3"]


async def test_on_a_phone_a_tiny_cell_takes_a_second_tap(visit, wire, seat):
    ada, _ = await visit("Ada", device=PHONE), await wire("Bo")
    assert await ada.fits_the_window()
    await seat(ada, "gomoku:board=19x19", "Ada", "Bo")
    await ada.cell("j9").tap()
    await ada.cell("j10").tap()
    await ada.sees(".note", "Tap j10 again")
    await ada.cell("j10").tap()
    await expect(ada.page.locator(".moves li")).to_have_text(["1j10"])
    assert await ada.fits_the_window()


async def test_disks_move_by_drag_press_and_key_and_a_refusal_says_why(visit, seat):
    ada = await visit("Ada")
    await seat(ada, "hanoi:disks=2", "Ada")
    peg = {letter: ada.page.locator(f".stage [data-peg={letter}]") for letter in "ABC"}
    await peg["A"].drag_to(peg["B"])
    await ada.counts(".moves li", 1)
    await peg["A"].click()
    await peg["B"].click()
    await ada.sees(".note", "Disk 2 on A cannot go onto the smaller disk 1 on B.")
    await ada.move_disks("AC")
    await peg["B"].press("Enter")
    await peg["C"].press(" ")
    await ada.sees(".status", "Solved")
    await ada.page.keyboard.press("ArrowLeft")
    await expect(peg["B"]).to_have_accessible_name("Peg B: 1")


async def test_a_crowd_and_an_island(visit, seat):
    ada = await visit("Ada")
    await seat(ada, "missionaries:n=100000,boat=4", "Ada", practice=True)
    await ada.row("near", "cannibal", "cannibal", "missionary", "missionary")
    await ada.sees(".moves", "cannibal×2 + missionary×2")  # noqa: RUF001
    await ada.sees("[data-piece=cannibal][data-place=near]", "99998")
    await seat(ada, "jealous-husbands:island=optional", "Ada")
    await ada.page.locator("[data-piece=wife2]").press("Enter")
    await ada.press("Cross to the island")
    await ada.counts("[data-piece=wife2][data-place=island]", 1)


async def test_a_drawn_animal_is_played_with_its_options(visit, wire):
    ada, bot = await visit("Ada"), await wire("bot", accepts=["*"])
    await ada.open("#/lobby")
    await ada.press("Challenge")
    await ada.choose("Game", "Draw your own animal")
    await ada.page.locator(".editor [data-cell=c3]").click()
    await ada.page.locator(".editor [data-cell=d3]").click()
    await expect(ada.page.locator("dialog .shape")).to_have_accessible_name("..X/XXX")
    await ada.choose("Width", "1")
    await ada.sees("dialog .problem", "does not fit on a 1x7 board")
    await ada.choose("Height", "4")
    await ada.choose("Width", "5")
    await ada.sees("dialog .about", "Animal 5x4")
    await ada.choose("Handicap", "1")
    await ada.choose("Side", "Second (O)")
    await ada.choose("Clock", "3 min + 2 s")
    await ada.press("Play")
    start = await bot.expect("start")
    assert start["game"] == "animal:shape=..X/XXX,board=5x4,handicap=1"
    assert start["players"] == ["bot", "Ada"]
    assert (start["clock"]["total"], start["clock"]["increment"]) == (180, 2)
    await ada.sees(".status", "2 stones to place")


async def test_a_users_own_puzzle_is_played_and_its_words_stay_text(visit):
    ada = await visit("Ada")
    await ada.press("Your own river puzzle")
    await ada.upload(OWN_PUZZLE.encode("utf-16"))
    await ada.sees("dialog .problem", "not UTF-8")
    await ada.upload(OWN_PUZZLE.replace("seats", "saets").encode())
    await ada.sees("dialog .problem", "saets")
    await ada.upload(OWN_PUZZLE.encode())
    await ada.sees("dialog .about", "<i>Wolf</i> & goat")
    await ada.press("Play")
    await ada.row("near", "shepherd")
    await ada.sees(".note", "<img src=x> the wolf would eat the goat")
    await ada.ferry("shepherd+wolf", "shepherd", "shepherd+goat")
    await ada.sees(".status", "Solved")
    await ada.page.reload()
    await ada.page.get_by_role("button", name="To the start").click()
    await ada.counts("[data-place=near]", 3)


async def test_a_japanese_browser_gets_japanese(visit):
    hanako = await visit("花子", locale="ja-JP", device=PHONE)
    await hanako.press("キツネとガチョウと豆")
    await hanako.row("near", "farmer", "beans")
    await hanako.sees(".note", "キツネがガチョウを食べてしまいます")
    await hanako.press("English")
    await hanako.sees(".about", "Fox, goose and beans")


def sentences_of_the_rules():
    variants = ["fatty+skinny:rules=weak,p=2", "hanoi:graph=star,to=ABC", "hanoi:graph=linear"]
    games = [*example_games(), *map(load_game, [*variants, "jealous-husbands:island=required"])]
    for game in games:
        yield game.summary
        if game.is_puzzle:
            yield game.title
        yield from (piece["name"] for piece in game.describe().get("pieces", []))
    for name, *moves in [
        ("elly", "a1", "a1"),
        ("hanoi", "AB", "AB"),
        ("hanoi:graph=cyclic", "AC"),
        ("fox-goose-beans", "fox"),
        ("fox-goose-beans", "farmer+fox"),
        ("missionaries", "3*cannibal"),
        ("missionaries", "missionary"),
        ("jealous-husbands", "husband1+wife2"),
        ("family", "father"),
        ("family", "officer"),
        ("soldiers", "soldier+boy"),
    ]:
        with pytest.raises(IllegalMoveError) as refusal:
            load_game(name).position(moves[:-1]).play(moves[-1])
        yield str(refusal.value)


async def test_every_sentence_of_the_page_and_the_rules_has_its_japanese(visit):
    page = (await visit()).page
    japanese = await page.evaluate("async () => (await import('/js/lang/ja.js')).JAPANESE")
    source = "".join(script.read_text(encoding="utf-8") for script in STATIC.rglob("*.js"))
    assert set(re.findall(r'\bt\(\s*"([^"]+)"', source)) == set(japanese)
    for english, translation in japanese.items():
        assert set(re.findall(r"{(\w+)", english)) == set(re.findall(r"{(\w+)", translation))
    translated = await page.evaluate(
        "async (all) => all.map((await import('/js/lang/ja-rules.js')).translateRules)",
        list(sentences_of_the_rules()),
    )
    assert [sentence for sentence in translated if re.search("[a-z]{2}", sentence)] == []
