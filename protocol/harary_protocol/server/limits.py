"""The limits that keep one client from troubling the others. docs/protocol.md states them."""

from dataclasses import dataclass

MIB = 1 << 20


@dataclass(frozen=True)
class Limits:
    message_bytes: int = MIB
    messages_a_second: int = 500
    """Accepted moves and requests that begin a match are not counted."""
    message_burst: int = 2000
    all_request_bytes: int = 4 * MIB
    """Past this much in all the queues of requests, a large one is refused."""
    unread_bytes: int = 8 * MIB
    all_unread_bytes: int = 24 * MIB
    connections: int = 2000
    connections_an_address: int = 1000
    hello_seconds: float = 60
    hellos: int = 20
    matches: int = 5000
    matches_a_player: int = 100
    """Unfinished matches; also challenges, and matches watched."""
    match_bytes: int = 72 * MIB
    match_bytes_a_player: int = 12 * MIB
    """The memory that unfinished matches and challenges could grow to, with their games."""
    return_seconds: float = 30
    """How long a challenge waits for a player who has `lasting_challenges` to come back."""
    analyses_a_player: int = 8
    analysis_bytes: int = 16 * MIB
    analysis_bytes_a_player: int = 4 * MIB
    abandon_seconds: float | None = 30 * 60
    keepalive_seconds: float | None = 60
    """How long a ping may go unanswered."""
