import asyncio

from harary_clients.players import pool
from harary_clients.players.lineup import open_player
from harary_clients.players.spec import parse_player
from harary_clients.sdk import State
from harary_engine import load_game


async def test_a_program_that_does_not_flush_is_told_so(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(pool, "SILENT_SECONDS", 0)
    (tmp_path / "mute.py").write_text("import sys\nfor line in sys.stdin: print('a1')")
    async with open_player(parse_player("mute.py", tmp_path)) as player:
        turn = asyncio.create_task(player.move(State.at(load_game("tictactoe").start())))
        while not turn.done() and "mute has not moved yet" not in caplog.text:
            await asyncio.sleep(0.01)
        assert turn.cancel() and "flush" in caplog.text
        await asyncio.wait([turn])
