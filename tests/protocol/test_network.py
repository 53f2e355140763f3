import asyncio
import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from harary_protocol.server.client import _framed
from harary_protocol.server.network import is_own_origin, listen


async def test_small_messages_are_sent_without_delay():
    listener, accepted = listen("127.0.0.1", 0), asyncio.Queue()
    async with await asyncio.start_server(lambda _, w: accepted.put_nowait(w), sock=listener):
        _, caller = await asyncio.open_connection(*listener.getsockname())
        callee = await accepted.get()
        option = callee.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        caller.close()
        callee.close()
    assert option


async def test_only_the_servers_own_page_may_connect(room):
    await room.connect(origin=room.server.page_url.rstrip("/"))
    with pytest.raises(InvalidStatus, match="403"):
        await room.connect(origin="https://elsewhere.example")


@pytest.mark.parametrize(
    ("origin", "host", "bound", "allowed"),
    [
        ("http://laptop.local:8765", "Laptop.local:8765", "0.0.0.0", True),
        ("http://laptop.local:9000", "laptop.local:8765", "0.0.0.0", False),
        ("http://[::1]:8765", "[::1]:8765", "::1", True),
        ("http://rebound.example:8765", "rebound.example:8765", "127.0.0.1", False),
        ("https://tunnel.example", "localhost:8765", "127.0.0.1", True),
        ("null", "", "0.0.0.0", False),
        ("http://[", "localhost", "127.0.0.1", False),
    ],
)
def test_origins(origin, host, bound, allowed):
    assert is_own_origin(origin, host, bound, ["https://tunnel.example"]) == allowed


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_frames_are_written_as_the_library_writes_them(size):
    payload = b"x" * size
    assert _framed(payload) == Frame(Opcode.BINARY, payload).serialize(mask=False)
    text = "é" + payload[2:].decode()
    assert _framed(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
