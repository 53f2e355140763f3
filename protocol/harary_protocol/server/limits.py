"""The limits that keep one client from troubling the others. docs/protocol.md states them."""

from dataclasses import dataclass

MIB = 1 << 20


@dataclass(frozen=True)
class Limits:
    message_bytes: int = MIB
    messages_a_second: int = 500
    """Accepted moves and requests that begin a match are not counted."""
    message_burst: int = 2000
    unread_bytes: int = 8 * MIB
    connections: int = 2000
    connections_an_address: int = 1000
    hello_seconds: float = 60
    hellos: int = 20
    matches: int = 5000
    matches_a_player: int = 100
    """Unfinished matches; also challenges, and matches watched."""
    analyses_a_player: int = 8
    abandon_seconds: float | None = 30 * 60
    keepalive_seconds: float | None = 60
    """How long a ping may go unanswered."""
