"""Every kind of request that a student can make about a game, as a type and its fields."""

import base64
from typing import get_args

from harary_engine.games.board import BoardPosition
from harary_protocol import messages as m
from harary_protocol.codec import to_plain
from tests.support.searches import study_requests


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
        for kind in get_args(m.Kind)
        for subject in (anywhere, {"match": match})
    ]
    if not isinstance(position, BoardPosition):
        return asked
    studies = [
        *study_requests(position).values(),
        m.OpenProof(certificate=base64.b64encode(bytes(600_000)).decode()),
        m.ReadProof(proof="none", prover="first"),
    ]
    return asked + [(fields.pop("type"), fields) for fields in map(to_plain, studies)]
