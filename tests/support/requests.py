"""Every kind of request that a student can make about a game, as a type and its fields."""

import base64
import json
from typing import get_args

from harary_engine.games.board import BoardPosition
from harary_engine.proofs import case_trees
from harary_protocol.messages import Kind


def named(position):
    game = position.game
    return {"game": game.name} | ({"definition": game.definition} if game.definition else {})


def practice_match(position):
    return named(position) | {"practice": True, "moves": position.moves}


def look_ups(position, match):
    """The server answers these by itself. `match` is one of the student's, in that position."""
    return [
        ("get_position", named(position) | {"moves": position.moves}),
        ("watch", {"match": match}),
        ("unwatch", {"match": match}),
        ("get_lobby", {}),
        ("get_matches", {"limit": 200}),
        ("get_games", {}),
        ("ping", {}),
    ]


def questions(position, match, seconds):
    """The server passes these on to an engine."""
    anywhere = named(position) | {"moves": position.moves}
    asked = [
        ("analyse", subject | {"kind": kind, "seconds": seconds})
        for kind in get_args(Kind)
        for subject in (anywhere, {"match": match})
    ]
    if not isinstance(position, BoardPosition):
        return asked
    layout = position.game.layout
    empty = [list(layout.points[layout.numbers[move]]) for move in position.legal_moves]
    tree = {"format": case_trees.FORMAT, "version": case_trees.VERSION, **anywhere}
    tree |= {
        "prover": "first",
        "aim": "win",
        "lines": [{"moves": " ".join(position.legal_moves[:2])}],
    }
    return [
        *asked,
        ("check_pairing", anywhere | {"pairs": list(zip(empty[::2], empty[1::2], strict=False))}),
        ("find_pairing", anywhere),
        ("check_cases", {"text": json.dumps(tree)}),
        ("prove", anywhere | {"seconds": seconds}),
        ("open_proof", {"certificate": base64.b64encode(bytes(600_000)).decode()}),
        ("read_proof", {"proof": "none", "prover": "first"}),
    ]
