"""What all messages share: the two directions, bounded values, and the plain answers."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from harary_engine.games.integers import LEAST_INEXACT
from harary_engine.games.names import LONGEST_NAME

PROTOCOL_VERSION = 1
LARGEST_EXACT_INTEGER = LEAST_INEXACT - 1
MOST_MOVES = 20_000
LONGEST_PLAYER_NAME = 40
LONGEST_KEY = 128
ENGINE = "engine"
FULL_STRENGTH = 10
LONGEST_ANALYSIS = 30.0

Count = Annotated[int, Meta(ge=0, le=LARGEST_EXACT_INTEGER)]
Key = Annotated[str, Meta(max_length=LONGEST_KEY)]
Sentence = Annotated[str, Meta(max_length=1000)]
RequestId = Annotated[int, Meta(ge=-LARGEST_EXACT_INTEGER, le=LARGEST_EXACT_INTEGER)] | Key
GameName = Annotated[str, Meta(max_length=LONGEST_NAME)]
Definition = dict[str, Any]
MoveText = Annotated[str, Meta(max_length=1000)]
Moves = Annotated[list[MoveText], Meta(max_length=MOST_MOVES)]
Level = Annotated[int, Meta(ge=1, le=FULL_STRENGTH)]
Seconds = Annotated[float, Meta(gt=0, le=LONGEST_ANALYSIS)]
BigInteger = Count | Annotated[str, Meta(pattern="^[0-9]+$", max_length=10_000)]

ErrorCode = Literal[
    "bad_message",
    "unknown_type",
    "unknown_field",
    "bad_request",
    "hello_first",
    "bad_protocol",
    "bad_name",
    "name_taken",
    "bad_token",
    "bad_secret",
    "bad_code",
    "bad_join_code",
    "removed",
    "replaced",
    "forbidden",
    "bad_game",
    "unknown_player",
    "unknown_match",
    "unknown_challenge",
    "not_your_match",
    "not_your_turn",
    "stale_move",
    "illegal_move",
    "match_over",
    "not_practice",
    "nothing_to_undo",
    "analysis_off",
    "analysis_failed",
    "cancelled",
    "bad_roster",
    "bad_lesson",
    "unknown_assignment",
    "assignment_closed",
    "no_attempts",
    "no_ladder",
    "ladder_refused",
    "limit",
    "storage",
    "internal",
]


class Request(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A message from a client to the server."""

    id: RequestId | None = None
    """Echoed by the answer."""


class Reply(Struct, kw_only=True):
    """A message from the server to a client."""

    id: RequestId | None = None
    """The `id` of the request that this answers, if it had one."""


class Ok(Reply, tag="ok", kw_only=True):
    """The answer to a request that succeeded and has nothing to report."""


class Error(Reply, tag="error", kw_only=True):
    """A request was refused, and changed nothing."""

    match: str | None = None
    """The match that the request named."""
    code: str
    """The cause, as a word that never changes."""
    message: str
    """The cause and the likely fix, in English."""
