"""Reading and playing certificates on the Proof tab, with the real engine."""

import asyncio
import json
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import expect

from harary_clients.engine_service.installed import place_for
from harary_clients.hosting.engine_supervisor import supervised_engine
from harary_clients.reading import stored
from harary_engine import installed_proofs
from tests.support.browser import PHONE, serving_the_page
from tests.support.cards import PROOFS, STRONG, tic_certificate
from tests.support.known import outside_file
from tests.support.workbench import download, handout, lose_to_the_cards, study

pytestmark = pytest.mark.asyncio(loop_scope="module")

RELEASED = Path(__file__).parents[2] / "release/fixtures/v1/proofs"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def server(browser):
    async with serving_the_page() as server, supervised_engine(server):
        yield server


def route_of(visitor):
    return visitor.page.url.removeprefix(visitor.address)


async def test_a_whole_class_opens_the_same_installed_proof_at_once(wire):
    students = [await wire(f"Student {number}") for number in range(30)]

    async def first_answer(student):
        while (await student.ask("get_proof", proof="snaky-shortest"))["type"] == "verifying":
            await asyncio.sleep(1)
        return (await student.ask("play_proof", proof="snaky-shortest", replies=["a1"]))["card"]

    assert len(set(await asyncio.gather(*map(first_answer, students)))) == 1


async def test_snaky_is_one_press_in_the_gallery_and_cannot_be_stopped(visit):
    place_for(stored.file_name(PROOFS / "snaky-14x14.proof")).unlink(missing_ok=True)
    bea, frames = await visit("Bea"), []
    bea.page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    await bea.page.reload()
    await bea.page.get_by_role("button", name="Try to stop Snaky").click()
    await bea.sees(".status", "The engine is verifying this proof")
    await bea.sees(".status", "X wins with at most 25 stones")
    await bea.sees(".status", "Verified. Cards in all: 4,640")
    await bea.counts(".stage .in-zone", 14 * 14 - 1)
    await bea.place("a1")
    await bea.sees(".argument", "O at a1 spoils")
    await bea.sees(".argument", "It misses the zone of")
    await bea.counts(".stage .stone.first", 2)
    assert await lose_to_the_cards(bea) < 25
    await bea.counts(".stage .stone.first:not(.spare)", 6)
    about_the_proof = [frame for frame in frames if '"card' in frame]
    assert 0 < max(map(len, about_the_proof)) < 20_000
    await bea.press("Try again")
    await bea.counts(".stage .stone", 1)


async def test_gomoku_is_in_the_gallery_too(ada):
    await ada.open("#/")
    await ada.page.get_by_role("button", name="Try to stop Gomoku").click()
    await ada.sees(".status", "From the start, X wins")
    await ada.counts(".cases li", 15 * 15 - 1)
    await ada.counts(".stage .mark text", 0)
    await ada.place("i9")
    assert await lose_to_the_cards(ada) < installed_proofs.index()["gomoku"].length


async def test_a_place_among_the_cards_survives_a_reload_and_can_be_shared(ada, visit):
    await study(ada, "tictactoe", "proof")
    await ada.counts(".installed button", len(installed_proofs.index()))
    await ada.sees("[data-proof=snaky-shortest]", "Snaky 21x21 · O only blocks")
    await expect(ada.page.locator("[data-proof=snaky-strong]")).not_to_contain_text("blocks")
    await ada.page.locator("[data-proof=snaky-handicap-1]").click()
    for cell in ("a1", "j10", "a2"):
        await ada.place(cell)
    await ada.press("Take back")
    await ada.counts(".stage .stone.second", 2)
    argument = await ada.page.locator(".argument").inner_text()
    assert route_of(ada).endswith("proof=snaky-handicap-1&at=a1,j10")
    await ada.page.reload()
    await expect(ada.page.locator(".argument")).to_have_text(argument)

    guest = await visit(route=route_of(ada), device=PHONE, locale="ja")
    await guest.counts(".note", 1)
    await guest.join("Cy")
    await guest.sees(".argument", "O の j10 は")
    assert await guest.fits_the_window()


async def test_an_address_that_leads_nowhere_says_so(ada):
    await ada.open("#/study/proof=snaky-handicap-1&at=a1,a1")
    await ada.sees(".note", "'a1' cannot be played here")
    await ada.counts(".stage .stone", 2)
    await ada.open("#/study/proof=lost")
    await ada.sees(".note", "no longer has that proof")
    await ada.counts(".installed h2", 1)
    assert "lost" not in ada.page.url


async def test_a_place_in_a_tree_outlasts_the_engine_that_opened_it(visit):
    async with serving_the_page() as server:
        async with supervised_engine(server):
            di = await visit("Di", address=server.page_url)
            await study(di, "elly:board=4x4", "proof")
            await di.press("Prove this position")
            for case in ("Case 1", "Case 1.1"):
                await di.page.locator(".cases button").first.click()
                await expect(di.page.locator(".reader h2")).to_have_text(case)
            assert route_of(di).endswith("&at=first,1,1")
        async with supervised_engine(server):
            await di.page.reload()
            await expect(di.page.locator(".reader h2")).to_have_text("Case 1.1")
            await di.press("Up")
            await expect(di.page.locator(".reader h2")).to_have_text("Case 1")
            await di.open(route_of(di) + ",0")
            await di.sees(".note", "no such case")


async def test_a_file_of_cards_is_opened_saved_and_its_lemmas_printed(ada):
    file = (PROOFS / "snaky-shortest.proof").read_bytes()
    await study(ada, "tictactoe", "proof")
    await ada.upload(file)
    await ada.sees(".status", "X wins with at most 16 stones")
    await ada.counts(".stage [data-cell]", 21 * 21)
    assert (await download(ada, "Save")).read_bytes() == file
    paper = await handout(ada)
    await expect(paper.locator(".extract")).to_contain_text("only 24 of the proof's 1,710 cards")
    await expect(paper.locator("section:has(.offered)")).to_have_count(24)
    await expect(paper.locator("section").first).to_contain_text("Lemma 1X completes the shape")
    await paper.close()
    await ada.press("Close")
    await ada.counts(".installed h2", 1)


async def test_the_handout_of_a_small_proof_is_the_whole_of_it(ada):
    await study(ada, "tictactoe", "proof")
    await ada.upload(json.dumps(tic_certificate() | {"length": 2}).encode())
    await ada.sees(".note", "length is given as 2, but is 3")
    await ada.upload(json.dumps(tic_certificate()).encode())
    await ada.sees(".reader h2", "Lemma 3")
    paper = await handout(ada)
    await expect(paper.locator("section")).to_have_count(3)
    await expect(paper.locator(".extract")).to_have_count(0)
    await paper.close()


async def test_strong_cards_are_played_from_their_own_position_by_either_side(ada):
    await study(ada, "tictactoe", "proof")
    await ada.upload(json.dumps(STRONG["a win for O"]).encode())
    await ada.sees(".status", "After e5 b2 a5, O wins with at most 2 stones")
    await ada.sees(
        ".deed", "O plays c2. O needs at most 1 more move. Press any cell to reply for X"
    )
    await ada.place("a2")
    await ada.page.reload()
    await ada.sees(".argument", "X at a2 spoils 1 of the 2 smaller cards")
    await ada.sees(".deed", "O plays d2. That completes the shape.")
    await expect(ada.button("Handout")).to_have_count(0)


async def test_every_kind_of_certificate_from_the_first_release_opens(ada):
    for name, shown in [
        ("cards", ".deed"),
        ("tree-win", ".argument"),
        ("tree-draw", ".argument"),
        ("paving", ".stage .pair"),
    ]:
        await study(ada, "tictactoe", "proof")
        await ada.upload((RELEASED / f"{name}.proof").read_bytes())
        await expect(ada.page.locator(shown).first).to_be_attached()


async def test_cards_in_the_published_text_open_too(ada):
    await study(ada, "tictactoe", "proof")
    await ada.upload(b"6 00 9")
    await ada.sees(".note", "card 9 is used before it is given")
    await ada.upload(outside_file("snaky-21-cards.txt").read_bytes())
    await ada.sees(".status", "X wins with at most 21 stones")
    assert await lose_to_the_cards(ada) < 21
