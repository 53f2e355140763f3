"""clients/examples/websocket_bot.py, in a process of its own against a real server."""

import ast
import asyncio
import runpy
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from harary_engine import load_game

BOT = Path(__file__).parents[2] / "clients/examples/websocket_bot.py"


async def run_bot(*arguments):
    process = await asyncio.create_subprocess_exec(
        sys.executable, BOT, *arguments, stdout=PIPE, stderr=PIPE
    )
    out, err = await process.communicate()
    return process.returncode, out.decode().strip(), err.decode().strip()


def test_it_needs_only_websockets_and_msgpack():
    nodes = list(ast.walk(ast.parse(BOT.read_text(encoding="utf-8"))))
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    packages = {name.partition(".")[0] for name in names} - sys.stdlib_module_names
    assert packages == {"websockets", "msgpack"}


@pytest.mark.parametrize("game", ["tictactoe", "hanoi:disks=1"])
async def test_it_plays_a_match_and_reports_the_servers_result(room, game):
    ada = await room.join("ada", accepts=["*"])
    bot = asyncio.create_task(run_bot(room.server.url, game, "ada"))
    while not (state := await ada.expect("state"))["result"]:
        if state["your_turn"]:
            await ada.send("move", match=state["match"], ply=state["ply"], move=state["legal"][-1])
    verdict = {None: "draw", state["seat"]: "lost"}.get(state["result"]["winner"], "won")
    assert await bot == (0, verdict, "")
    assert state["result"]["reason"] in ("shape", "board_full", "lower_cost", "equal_cost")


def test_it_wins_before_it_blocks():
    choose = runpy.run_path(str(BOT))["choose"]
    start = {"family": "board", **load_game("tictactoe").describe()}
    for moves, wanted in ((["a1", "a3", "b1"], "c1"), (["a1", "a3", "b1", "b3", "c2"], "c3")):
        position = load_game("tictactoe").position(moves)
        state = {"seat": "second", "legal": position.legal_moves, **position.describe()}
        assert choose(start, state) == wanted


async def test_it_passes_on_a_refusal(room):
    status, _, complaint = await run_bot(room.server.url, "tictactoo")
    assert status == 1 and "did you mean tictactoe" in complaint
