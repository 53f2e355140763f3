import asyncio
import random
import ssl
import subprocess
import sys
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import trustme
from websockets.exceptions import ConnectionClosed

from tests.support.command import assert_one_line_mistake, run_harary
from tests.support.ctrl_c import OWN_CONSOLE, press_ctrl_c
from tests.support.server_room import play_moves, start
from tests.support.serving import harary_serve
from tests.support.tournament_bots import is_gone, wait_until
from tests.support.wine import without_wines_noise
from tests.support.wire import Wire

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's process controls")


@pytest.fixture
def database(tmp_path):
    return tmp_path / "class.db"


def has_numba(process):
    """macOS does not list a process's libraries."""
    return not psutil.MACOS and any("numba" in part.path for part in process.memory_maps())


async def join(served, name=None, **fields):
    wire = await Wire.open(served.url)
    assert (await wire.hello(name, **fields))["type"] == "welcome"
    return wire


async def pair(served, game, **terms):
    ada, bob = await join(served, "ada"), await join(served, "bob", accepts=["*"])
    return ada, bob, await start(ada, game, opponent="bob", **terms)


async def test_a_killed_server_keeps_every_acknowledged_move_and_charges_no_downtime(database):
    cells = [f"{column}{row}" for column in "abcdefghijklmnopqrstuvwxyz" for row in range(1, 27)]
    random.Random(1).shuffle(cells)
    acknowledged, warmed_up = {}, asyncio.Event()

    async def play_until_killed(wires, match):
        with suppress(ConnectionClosed):
            for ply, cell in enumerate(cells):
                acknowledged[match] = await play_moves(match, wires, [cell], ply)
                if ply == 20:
                    warmed_up.set()

    terms = {"clock": {"total": 600}}
    with harary_serve(database) as served:
        ada, bob, match = await pair(served, "mnk:board=26x26,k=16", **terms)
        playing = asyncio.create_task(play_until_killed([ada, bob], match))
        await warmed_up.wait()
        served.kill()
        await playing
    with harary_serve(database) as served:
        guest = await join(served)
        await guest.ask("watch", match=match)
        state, last = await guest.expect("state"), acknowledged[match]
        assert state["ply"] - last["ply"] in (0, 1) and state["moves"] == cells[: state["ply"]]
        mover = last["seat"]
        assert state["clocks"][mover] == last["clocks"][mover] and not state["clocks"]["running"]
        wires = [await join(served, token=wire.welcome["token"]) for wire in (ada, bob)]
        assert (await guest.expect("state"))["clocks"]["running"] == [state["turn"]]
        await play_moves(match, wires, [cells[state["ply"]]], state["ply"])


async def test_clients_that_vanish_flood_or_never_read_trouble_nobody(database):
    with harary_serve(database, stderr=subprocess.PIPE) as served:
        ada, bob, match = await pair(served, "tictactoe")
        vanishing, flooding, deaf = [await join(served, name) for name in "xyz"]
        await vanishing.ask("watch", match=match)
        vanishing.socket.transport.abort()
        deaf.socket.transport.pause_reading()
        with suppress(ConnectionClosed):
            for _ in range(100):
                await deaf.send("play", id="again", game="snaky:board=26x26", opponent="engine")
        with suppress(ConnectionClosed):
            for _ in range(100):
                await flooding.socket.send(" " * 500_000)
        await play_moves(match, [ada, bob], ["a1", "a2", "b1", "b2", "c1"])
        async with asyncio.timeout(120):
            while len((await ada.ask("get_lobby"))["players"]) > 2:
                await asyncio.sleep(0.05)
        served.process.terminate()
        assert served.process.stderr.read() == ""


async def test_a_stalled_server_forfeits_nobody(database):
    with harary_serve(database) as served:
        ada, _, match = await pair(served, "tictactoe", clock={"total": 600})
        process = served.interpreter
        loop = asyncio.get_running_loop()
        began = loop.time()
        await ada.ask("watch", match=match)
        *_, before = await ada.drain()
        process.suspend()
        await asyncio.sleep(1)
        process.resume()
        after = await play_moves(match, [ada], ["a1"])
        charged = before["clocks"]["first"] - after["clocks"]["first"]
        assert charged < loop.time() - began - 0.8


@on_linux
async def test_a_full_disk_refuses_moves_and_loses_none(database):
    with harary_serve(database, stderr=subprocess.PIPE) as served:
        ada, bob, match = await pair(served, "tictactoe")
        await play_moves(match, [ada, bob], ["a1", "a2"])
        process = psutil.Process(served.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        error = await ada.ask("move", match=match, ply=2, move="b1")
        assert error["code"] == "storage" and "disk is full" in error["message"]
        assert "disk is full" in served.process.stderr.readline()
        await ada.drain()
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        await ada.expect("state", ply=2, your_turn=True)
        last = await play_moves(match, [ada, bob], ["b1", "b2", "c1"], ply=2)
        assert last["result"]["winner"] == "first"


async def test_the_engine_is_restarted_mid_game_over_tls_and_dies_with_the_server(tmp_path):
    authority, pem, trusting = trustme.CA(), tmp_path / "server.pem", ssl.create_default_context()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    authority.configure_trust(trusting)
    with harary_serve(tmp_path / "class.db", "--cert", pem, engine=True) as served:
        assert served.url.startswith("wss://")
        ada = await Wire.open(served.url, ssl=trusting, ping_interval=None)
        await ada.hello("ada")
        match = await start(ada, "elly:board=4x4", opponent="engine", seat="second")
        server, killed = served.interpreter, None
        while not (state := await ada.expect("state"))["result"]:
            if state["your_turn"]:
                if not killed:
                    [killed] = server.children()
                    killed.kill()
                await ada.send("move", match=match, ply=state["ply"], move=state["legal"][0])
        assert state["result"] == {"winner": "first", "reason": "shape", "detail": None}
        assert not has_numba(server)
        [engine] = server.children()
        served.kill()
        wait_until(lambda: is_gone(engine))


async def test_the_engine_takes_a_network_and_still_plays_other_games(database):
    network = Path(__file__).parents[2] / "release/fixtures/network-3/y5.npz"
    with harary_serve(database, "--network", network, engine=True) as served:
        assert "y5.npz, trained for y5:board=8x8\n" in served.banner
        assert not has_numba(served.interpreter)
        ada = await join(served, "ada")
        for game in "y5:board=9x9", "elly:board=4x4":
            match = await start(ada, game, opponent="engine", seat="second", level=6)
            while not (state := await ada.expect("state"))["result"]:
                if state["your_turn"]:
                    await ada.send("move", match=match, ply=state["ply"], move=state["legal"][0])
            assert state["result"] == {"winner": "first", "reason": "shape", "detail": None}


async def test_ctrl_c_stops_the_server_and_its_engine_quietly_and_the_game_goes_on(database):
    with harary_serve(database, engine=True, stderr=subprocess.PIPE, **OWN_CONSOLE) as served:
        ada, _, match = await pair(served, "tictactoe", seat="first")
        await ada.ask("move", match=match, ply=0, move="b2")
        while len((await ada.ask("get_lobby"))["players"]) < 3:  # The third is the engine.
            await asyncio.sleep(0.1)
        family = served.interpreter.children(recursive=True)
        press_ctrl_c(served.process)
        _, errors = await asyncio.to_thread(served.process.communicate)
    assert served.process.returncode == 0 and "Traceback" not in without_wines_noise(errors)
    wait_until(lambda: all(map(is_gone, family)))
    with harary_serve(database) as again:
        ada = await join(again, token=ada.welcome["token"])
        assert (await ada.expect("state", match=match))["moves"] == ["b2"]


async def test_options_are_kept_and_the_page_is_served(database, tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_text("no;名;姓;組\r\n1;花子;山田;A\r\n", encoding="utf-8-sig")
    columns = ["--name-column", "姓", "--name-column", "名", "--id-column", "no"]
    with harary_serve(database, "--roster", roster, *columns, "--round", "Week 1") as served:
        assert served.banner.startswith(f"Serving at http://127.0.0.1:{served.port}/\n")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"<html" in direct.open(served.page_url).read()
        busy = run_harary("serve", "--port", served.port, "--db", tmp_path / "other.db")
        assert_one_line_mistake(busy, f"port {served.port} is in use")
        assert not (tmp_path / "other.db").exists()
    assert served.process.returncode == 0 or sys.platform == "win32"
    with harary_serve(database, "--new-secrets") as renewed:
        assert renewed.teacher_secret != served.teacher_secret
        classroom = await (await join(renewed, secret=renewed.teacher_secret)).ask("get_classroom")
        assert (classroom["round"], classroom["students"][0]["name"]) == ("Week 1", "山田 花子")
        assert classroom["students"][0]["number"] == "1"


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["--db", "."], "cannot use ."),
        (["--roster", "none.csv"], "cannot read none.csv"),
        (["--cert", "none.pem"], "cannot use none.pem"),
        (["--origin", "example.org"], "https://"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, arguments, phrase):
    finished = run_harary("serve", "--port", 0, "--db", "class.db", *arguments, cwd=tmp_path)
    assert_one_line_mistake(finished, phrase)
