"""A bot that speaks the protocol itself, with only `websockets` and `msgpack`.

It plays one match of any game. Change `choose` to make it yours; docs/protocol.md has the messages.

    python websocket_bot.py ws://localhost:8765/ws elly:board=4x4 engine
"""

import argparse
import os
import random
import sys
from typing import Any

import msgpack
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

Message = dict[str, Any]


def choose(start: Message, state: Message) -> str:
    """On a board, complete a winning set, or else block one. Otherwise, move at random."""
    legal: list[str] = state["legal"]
    if start["family"] == "board":
        for mark in "XO" if state["seat"] == "first" else "OX":
            for cells in start["winning_sets"]:
                missing: list[str] = [cell for cell in cells if mark_at(state, cell) != mark]
                if len(missing) == 1 and missing[0] in legal:
                    return missing[0]
    return random.choice(legal)


def mark_at(state: Message, cell: str) -> str:
    rows: list[str] = state["board"]  # The top row comes first, and a1 is at the bottom left.
    return rows[-int(cell[1:])][ord(cell[0]) - ord("a")]


def send(socket: ClientConnection, **message: object) -> None:
    socket.send(msgpack.packb(message))


def play(socket: ClientConnection, name: str, game: str, opponent: str) -> Message:
    """Say hello, ask for a match, and answer each state. Returns the last one."""
    send(socket, type="hello", protocol=1, name=name)
    start: Message = {}
    while True:
        message: Message = msgpack.unpackb(socket.recv())
        # Other types of message may come too, and are safe to ignore.
        match message["type"]:
            case "error":
                sys.exit(message["message"])
            case "welcome":
                send(socket, type="play", game=game, opponent=opponent, seat="random")
            case "start":
                start = message
            case "state" if message["result"]:
                return message
            case "state" if message["your_turn"]:
                # Echoing `ply` tells the server which position this move answers.
                move = choose(start, message)
                send(socket, type="move", match=message["match"], ply=message["ply"], move=move)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one match on a harary server.")
    parser.add_argument("url", nargs="?", default="ws://localhost:8765/ws")
    parser.add_argument("game", nargs="?", default="elly:board=4x4")
    parser.add_argument("opponent", nargs="?", default="engine")
    parser.add_argument("--name", default=f"python-{os.getpid()}")
    options = parser.parse_args()
    try:
        with connect(options.url, proxy=None) as socket:
            state = play(socket, options.name, options.game, options.opponent)
    except (OSError, WebSocketException) as error:
        sys.exit(f"no connection to {options.url}: {error}")
    winner = state["result"]["winner"]
    print("draw" if winner is None else "won" if winner == state["seat"] else "lost")


if __name__ == "__main__":
    main()
