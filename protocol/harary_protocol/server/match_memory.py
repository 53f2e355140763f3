"""The memory that matches and challenges take, and how much of it one player may have.

A match is counted at the size that it could grow to, so only its beginning is ever refused.
"""

from collections.abc import Collection, Sequence

from harary_protocol.errors import ProtocolError
from harary_protocol.server.game_cache import LoadedGame
from harary_protocol.server.limits import MIB, Limits
from harary_protocol.server.stored_match import MatchHeader

Held = tuple[MatchHeader, LoadedGame]

MATCH_BYTES = 4000
# A game shares the spellings of its moves, so a list of them holds only references.
MOVE_BYTES = 8
# A larger `start` is counted, since a client that comes back is sent all of its own at once.
USUAL_START_BYTES = 32_000
# The last third of the server's memory is kept for the players who hold less than this.
MODEST_BYTES = 4 * MIB
SHARE_OF_THE_IMMODEST = 2 / 3


def check_room(new: Held, own: Sequence[Held], everyones: Sequence[Held], limits: Limits) -> None:
    """Refuse `new` to a player who holds `own`. A first match may be of any game that loads."""
    wanted = bytes_held([*own, new])
    if own and wanted > limits.match_bytes_a_player:
        raise ProtocolError(
            "limit",
            f"your matches and challenges would take more than {limits.match_bytes_a_player // MIB}"
            " MiB of the server's memory; end one first, or choose a smaller game",
        )
    share = 1 if wanted <= MODEST_BYTES else SHARE_OF_THE_IMMODEST
    if bytes_held([*everyones, new]) > share * limits.match_bytes:
        raise ProtocolError(
            "limit",
            "the server's memory is full of matches; end one, choose a smaller game, or try later",
        )


def bytes_held(matches: Collection[Held]) -> int:
    """Each game is counted once, however many of the matches play it."""
    games = {loaded for _, loaded in matches}
    return sum(_match_bytes(*match) for match in matches) + sum(x.game.footprint for x in games)


def _match_bytes(header: MatchHeader, loaded: LoadedGame) -> int:
    lines = len(header.players) if loaded.game.is_puzzle else 1
    size = MATCH_BYTES + max(loaded.start_bytes - USUAL_START_BYTES, 0)
    size += lines * (loaded.game.position_footprint + MOVE_BYTES * (header.move_cap or 0))
    if header.opening:
        size += loaded.game.position_footprint + 2 * MOVE_BYTES * len(header.opening)
    return size
