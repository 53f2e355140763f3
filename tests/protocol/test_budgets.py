"""Whatever the game, no request takes more than its budget of work, counted in function calls."""

import sys
from contextlib import contextmanager
from random import Random

import msgpack
import pytest

from harary_engine.games import catalog, load_game
from harary_protocol.server import router, throttle
from harary_protocol.server.limits import MIB
from tests.support import requests
from tests.support.games import PLAYABLE, draw_game, draw_position, extreme_requests
from tests.support.server_room import open_room
from tests.support.wire import Wire

GAMES_OF_A_FAMILY = 4
COSTLIEST = {"board": "torus, full", "hanoi": "scattered, 26 free pegs", "river": "many moves"}
# Everyone waits for the event loop. The test's own client runs on it too, and is counted.
LOOP_CALLS = 5000
# Others wait for a thread until its piece of work is done. Loading a game is the longest.
LOADING_CALLS = {"board": 400_000, "hanoi": 100_000, "river": 3_000_000}
OTHER_CALLS = 100_000


@contextmanager
def counting(counts):
    counts.append(0)
    place = len(counts) - 1

    def count(frame, event, argument):
        counts[place] += event in ("call", "c_call")

    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(None)


@pytest.fixture
def pieces(monkeypatch):
    """The calls in each piece of work that a thread did. No clock decides where one ends."""
    counts, timed = [], throttle.Throttle._timed

    def counted(self, work):
        with counting(counts):
            return timed(self, work)

    monkeypatch.setattr(throttle.Throttle, "_timed", counted)
    monkeypatch.setattr(throttle, "SLICE_SECONDS", 0)
    monkeypatch.setattr(throttle, "SHARE_OF_A_CORE", 1000)
    monkeypatch.setattr(router, "TICK_SECONDS", 1000)
    return counts


@pytest.mark.parametrize("family", PLAYABLE)
async def test_every_request_keeps_to_its_budget(family, pieces):
    async def ask(wire, kind, /, **fields):
        on_loop = []
        pieces.clear()
        with counting(on_loop):
            answer = await wire.ask(kind, **fields)
        case = kind, position.game.name[:200]
        assert answer.get("code") != "internal", case
        assert len(msgpack.packb(answer)) < MIB, case
        assert on_loop[0] < LOOP_CALLS + 200 * len(pieces), case
        most = LOADING_CALLS[family] if kind == "play" else OTHER_CALLS
        assert max(pieces, default=0) < most, case
        assert len(pieces) <= position.move_count + 5, case
        return answer

    chance = Random(family)
    async with open_room(message_burst=10**6) as room:
        ada, bob = await Wire.open(room.server.url), await Wire.open(room.server.url)
        room.wires += [ada, bob]
        await ada.hello("ada")
        await bob.hello("bob")
        await ada.ask("get_games")
        games = [draw_game(chance, [family]) for _ in range(GAMES_OF_A_FAMILY)]
        for game in [*games, load_game(*extreme_requests()[COSTLIEST[family]])]:
            position = draw_position(chance, game, most_moves=10)
            # The server must load the game itself, and not find this one.
            catalog._load_named.cache_clear()
            terms = requests.practice_match(position)
            for ending in ("decline", "accept"):
                offer = await ask(ada, "play", **terms, opponent="bob", seat=position.turn)
                answer = await ask(bob, ending, challenge=offer["challenge"])
            match = answer["match"]
            for kind, fields in requests.look_ups(position, match):
                await ask(ada, kind, **fields)
            for kind, fields in requests.questions(position, match, 1):
                await ask(Cancelling(ada), kind, **fields)
            for move in ("z" * 1000, *position.legal_moves[-1:]):
                ply = position.move_count
                await ask(ada, "move", match=match, ply=ply, move=move)
            await ask(ada, "undo", match=match)
            for kind in ("resign", "watch", "rematch"):
                offer = await ask(ada, kind, match=match)
            await ask(ada, "decline", challenge=offer["challenge"])
            for wire in (ada, bob):
                await wire.drain()


class Cancelling:
    """With no engine there, a question has been dealt with once it can be cancelled."""

    def __init__(self, wire):
        self._wire = wire

    async def ask(self, kind, /, **fields):
        await self._wire.send(kind, id="question", **fields)
        await self._wire.ask("cancel")
        return await self._wire.expect("error", id="question", code="cancelled")
