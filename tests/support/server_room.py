"""A server in the test's own loop, with clients whose every message is held to the schema."""

import json
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

from harary_protocol.codec import REPLIES
from harary_protocol.server import Limits, running_server
from tests.support.wire import Wire

DOCS = Path(__file__).parents[2] / "docs"
FIRST_WINS = ["a1", "a2", "b1", "b2", "c1"]
DRAW = ["b2", "a1", "c1", "a3", "a2", "c2", "b1", "b3", "c3"]
_checked_forms = set()


@cache
def validator(definition):
    schema = json.loads((DOCS / "protocol.schema.json").read_text(encoding="utf-8"))
    return Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{definition}"})


class CheckedWire(Wire):
    async def receive(self):
        message = await super().receive()
        # Validating is slow, so each combination of fields and their types is checked once.
        form = (message["type"], *((key, type(value)) for key, value in message.items()))
        if form not in _checked_forms:
            validator(REPLIES[message["type"]].__name__).validate(message)
            _checked_forms.add(form)
        return message


class Room:
    def __init__(self, server):
        self.server, self.wires = server, []

    async def connect(self, **options):
        self.wires.append(await CheckedWire.open(self.server.url, **options))
        return self.wires[-1]

    async def join(self, name=None, *, binary=False, **fields):
        wire = await self.connect(binary=binary)
        welcome = await wire.hello(name, **fields)
        assert welcome["type"] == "welcome", welcome
        return wire

    async def refusal(self, name=None, **fields):
        return (await (await self.connect()).hello(name, **fields))["code"]

    async def teacher(self, name=None):
        return await self.join(name, secret=self.server.teacher_secret)

    async def engine(self):
        return await self.join("engine", secret=self.server.engine_secret)

    async def pair(self, game="tictactoe", **terms):
        """ada, who plays first, and bob, with their match."""
        ada, bob = await self.join("ada"), await self.join("bob", binary=True, accepts=["*"])
        return ada, bob, await start(ada, game, opponent="bob", **terms)

    async def leave(self, wire):
        """Close a connection, and wait until the server has noticed."""
        await wire.close()
        await (await self.connect()).hello()


@asynccontextmanager
async def open_room(database=None, **limits):
    async with running_server(database=database, limits=Limits(**limits)) as server:
        room = Room(server)
        try:
            yield room
        finally:
            for wire in room.wires:
                wire.socket.transport.abort()


async def start(wire, game, **terms):
    answer = await wire.ask("play", game=game, **terms)
    assert answer["type"] == "start", answer
    return answer["match"]


async def play_moves(match, wires, moves, ply=0):
    """The players take turns. Returns the last answer."""
    for number, move in enumerate(moves, start=ply):
        state = await wires[number % len(wires)].ask("move", match=match, ply=number, move=move)
        assert state["type"] == "state", state
    return state
