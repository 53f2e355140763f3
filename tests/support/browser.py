"""Headless Chromium, and a person in front of the page."""

import csv
import io
import os
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from harary_clients.hosting.page import add_page
from harary_protocol.server import running_server

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Long enough for an engine that is still compiling on a loaded machine.
PATIENCE_MS = 200_000

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


@asynccontextmanager
async def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("HARARY_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up(f"the page's tests need one of these on PATH: {', '.join(BROWSERS)}")
    expect.set_options(timeout=PATIENCE_MS)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS) as browser,
    ):
        yield browser


@asynccontextmanager
async def serving_the_page(**options):
    async with running_server(**options) as server:
        add_page(server)
        yield server


class Visitor:
    """One browser profile with the page open. It notes script errors and blocked requests."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.faults = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        page.on("console", self._check_policy)

    def _check_policy(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    async def open(self, route=""):
        await self.page.goto(self.address + route)

    async def join(self, name):
        await self.page.locator(".sign-in input:visible").first.fill(name)
        await self.page.keyboard.press("Enter")
        await expect(self.page.locator(".me")).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def press(self, name):
        """Press a button; one in a dialog comes before those behind it."""
        await self.button(name).last.click()

    async def choose(self, label, option):
        await self.page.get_by_label(label, exact=True).last.select_option(label=option)

    async def fill(self, label, text):
        await self.page.get_by_label(label, exact=True).last.fill(text)

    async def confirm(self, name):
        """Press the button that closes the only dialog."""
        await self.page.locator("dialog").get_by_role("button", name=name, exact=True).click()
        await self.counts("dialog", 0)

    async def download(self, name):
        """The rows of the CSV file that a button saves."""
        async with self.page.expect_download() as saving:
            await self.press(name)
        text = (await (await saving.value).path()).read_bytes().decode("utf-8")
        assert text.startswith("\ufeff")
        return list(csv.DictReader(io.StringIO(text[1:])))

    async def upload(self, content):
        file = {"name": "file.txt", "mimeType": "text/plain", "buffer": content}
        await self.page.locator("[type=file]").set_input_files(file)

    def cell(self, name):
        return self.page.locator(f".stage [data-cell={name}]")

    async def sees(self, selector, text):
        await expect(self.page.locator(selector).first).to_contain_text(text)

    async def counts(self, selector, count):
        await expect(self.page.locator(selector)).to_have_count(count)

    async def place(self, cell):
        await self.counts(".stage .active", 1)
        await self.cell(cell).click()
        await self.counts(f".stage [data-cell={cell}] .stone", 1)

    async def move_disks(self, *moves):
        for source, target in moves:
            made = await self.page.locator(".moves li").count()
            await self.page.locator(f".stage [data-peg={source}]").click()
            await self.page.locator(f".stage [data-peg={target}]").click()
            await self.counts(".moves li", made + 1)

    async def row(self, source, *passengers):
        for name in passengers:
            figure = f".stage [data-piece={name}][data-place={source}]:visible"
            await self.page.locator(figure).first.click()
        await self.page.locator(".river-controls button").first.click()

    async def ferry(self, *crossings):
        """Row each party across a plain river, beginning on the near bank."""
        for made, party in enumerate(crossings):
            await self.row(("near", "far")[made % 2], *party.split("+"))
            await self.counts(".moves li", made + 1)

    async def fits_the_window(self):
        return await self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@asynccontextmanager
async def visiting(browser, address, name=None, *, route="", device=PROJECTOR, locale="en-GB"):
    """The page in a fresh profile, joined if there is a name. A fault on it fails the block."""
    profile = browser.new_context(locale=locale, reduced_motion="reduce", **device)
    async with await profile as context:
        visitor = Visitor(await context.new_page(), address)
        await visitor.open(route)
        if name:
            await visitor.join(name)
        yield visitor
    assert visitor.faults == []
