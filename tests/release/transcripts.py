"""Websocket frames as they were sent: a line for each request, with the frames that followed it."""

import base64
import json
from contextlib import AsyncExitStack

import msgpack
from websockets.asyncio.client import connect

ENCODINGS = {"json": json.dumps, "msgpack": msgpack.packb}


def decoded(frame):
    return msgpack.unpackb(frame) if isinstance(frame, bytes) else json.loads(frame)


async def exchange(url, requests):
    """The frames that follow each request. Each `hello` opens a connection of its own."""
    answers = []
    async with AsyncExitStack() as sockets:
        for frame in requests:
            request = decoded(frame)
            if request["type"] == "hello":
                socket = await sockets.enter_async_context(connect(url, proxy=None))
            frames = await _frames_up_to_answer(socket, frame)
            encode = ENCODINGS["msgpack" if isinstance(frame, bytes) else "json"]
            ping = encode({"type": "ping", "id": "anything more?"})
            answers.append(frames + (await _frames_up_to_answer(socket, ping))[:-1])
    return answers


async def _frames_up_to_answer(socket, request):
    await socket.send(request)
    frames = [await socket.recv()]
    while decoded(frames[-1]).get("id") != decoded(request)["id"]:
        frames.append(await socket.recv())
    return frames


def write_transcript(path, requests, answers):
    def as_text(frame):
        return base64.b64encode(frame).decode() if isinstance(frame, bytes) else frame

    with path.open("w", encoding="utf-8", newline="") as file:
        for request, frames in zip(requests, answers, strict=True):
            print(json.dumps([as_text(frame) for frame in (request, *frames)]), file=file)


def read_transcript(path):
    """The requests, and the frames that followed each."""
    as_frame = base64.b64decode if path.stem == "msgpack" else str
    lines = [list(map(as_frame, json.loads(line))) for line in path.read_bytes().splitlines()]
    return [line[0] for line in lines], [line[1:] for line in lines]
