"""Setting up and playing each kind of game by mouse, touch and keyboard, in both languages."""

import math
from itertools import product

import pytest
import pytest_asyncio
from playwright.async_api import expect

from harary_engine import load_game
from harary_engine.games.board.geometry import outline
from harary_engine.games.board.grids import GRIDS
from tests.support.browser import PHONE, serving_the_page, visiting
from tests.support.wire import Wire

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


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def server():
    async with serving_the_page() as server:
        yield server


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bo(server):
    """A bot that takes any challenge, and moves only when a test makes it."""
    bot = await Wire.open(server.url)
    await bot.hello("Bo", accepts=["*"])
    yield bot
    await bot.close()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def hanako(browser, server):
    async with visiting(browser, server.page_url, "花子", device=PHONE, locale="ja-JP") as visitor:
        yield visitor


@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
async def test_cells_touch_on_the_screen_exactly_where_they_do_in_the_rules(ada, bo, seat, grid):
    game = load_game(f"domino:board=5x4,grid={grid}")
    await seat(ada, game.name, "Ada", "Bo")
    centres = await ada.page.locator(".stage [data-cell]").evaluate_all(
        "cells => cells.map(c => [c.dataset.cell, [c.getScreenCTM().e, c.getScreenCTM().f]])"
    )
    gaps = {frozenset((a, b)): math.dist(p, q) for a, p in centres for b, q in centres if a < b}
    nearest = min(gaps.values())
    touching = {pair for pair, gap in gaps.items() if gap < 1.01 * nearest}
    assert touching == set(map(frozenset, game.describe()["winning_sets"]))


@pytest.mark.parametrize("grid", GRIDS)
async def test_the_page_and_the_engine_give_a_cell_the_same_corners(ada, grid):
    cells = list(product(range(-1, 3), repeat=2))
    script = """async ([name, cells]) => {
        const grid = (await import("/js/views/grids.js")).GRIDS[name];
        return cells.map((cell) => [grid.centre(...cell), grid.corners(...cell)]);
    }"""
    drawn = await ada.page.evaluate(script, [grid, [list(cell) for cell in cells]])
    for cell, (centre, corners) in zip(cells, drawn, strict=True):
        points = [complex(*centre) + complex(*corner) for corner in corners]
        assert points == pytest.approx(outline(GRIDS[grid], cell))


async def test_a_keyboard_wins_across_the_edge_of_a_torus(ada, bo, seat):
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


async def test_on_a_phone_a_tiny_cell_takes_a_second_tap(hanako, bo, seat):
    await seat(hanako, "gomoku:board=19x19", "花子", "Bo")
    await hanako.cell("j9").tap()
    await hanako.cell("j10").tap()
    await hanako.sees(".note", "j10")
    await hanako.cell("j10").tap()
    await expect(hanako.page.locator(".moves li")).to_have_text(["1j10"])
    assert await hanako.fits_the_window()


async def test_disks_move_by_drag_press_and_key_and_a_refusal_says_why(ada, seat):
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


async def test_a_crowd_and_an_island(ada, seat):
    await seat(ada, "missionaries:n=100000,boat=4", "Ada")
    await ada.row("near", "cannibal", "cannibal", "missionary", "missionary")
    await ada.sees(".moves", "cannibal×2 + missionary×2")  # noqa: RUF001
    await ada.sees("[data-piece=cannibal][data-place=near]", "99998")
    await seat(ada, "jealous-husbands:island=optional", "Ada")
    await ada.page.locator("[data-piece=wife2]").press("Enter")
    await ada.press("Cross to the island")
    await ada.counts("[data-piece=wife2][data-place=island]", 1)


async def test_a_drawn_animal_is_played_with_its_options(ada, bo):
    await bo.drain()
    await ada.open("#/lobby")
    await ada.page.locator("li", has_text="Bo").get_by_role("button", name="Challenge").click()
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
    await ada.choose("Clock", "20 min")
    await ada.choose("Mode", "Practice")
    await ada.press("Play")
    start = await bo.expect("start")
    assert start["game"] == "animal:shape=..X/XXX,board=5x4,handicap=1"
    assert start["players"] == ["Bo", "Ada"]
    assert (start["clock"]["total"], start["practice"]) == (1200, True)
    await ada.sees(".status", "2 stones to place")


async def test_a_users_own_puzzle_is_played_and_its_words_stay_text(ada):
    await ada.open("#/")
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
    await ada.press("To the start")
    await ada.counts("[data-place=near]", 3)


async def test_a_japanese_browser_gets_japanese(hanako):
    await hanako.open("#/")
    await hanako.sees(".shelves", "五目並べ")
    assert await hanako.fits_the_window()
    await hanako.page.locator(".start", has_text="キツネとガチョウと豆").tap()
    await hanako.row("near", "farmer", "beans")
    await hanako.sees(".note", "キツネがガチョウを食べてしまいます")
    await hanako.press("English")
    await hanako.sees(".about", "Fox, goose and beans")
    await hanako.press("日本語")
    await hanako.sees(".about", "キツネとガチョウと豆")


async def test_a_race_hides_its_moves_until_both_finish(ada, bo, seat):
    match = await seat(ada, "hanoi:disks=1", "Ada", "Bo")
    await ada.move_disks("AC")
    await ada.sees(".status", "Waiting for the other player")
    for ply, move in enumerate(["AB", "BC"]):
        await bo.ask("move", match=match, ply=ply, move=move)
    await ada.sees(".status", "You won")
    await ada.press("Bo")
    await expect(ada.page.locator(".moves li")).to_have_text(["1A→B", "2B→C"])


async def test_a_tournaments_standings_are_shown_live(ada, wire, server):
    await ada.open("#/lobby")
    director = await wire(secret=server.teacher_secret)
    for points in ("1", "2"):
        table = {"title": "Cup", "columns": ["Player", "Points"], "rows": [["<b>ot", points]]}
        await director.ask("publish", table=table)
        await ada.sees("tbody tr", f"<b>ot{points}")
