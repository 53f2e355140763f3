"""What has been sent to clients and not yet read, which the server has to hold meanwhile."""

from asyncio import WriteTransport

from harary_protocol.server.limits import Limits

# An engine or a director may be sent the start of very many matches at once.
TRUSTED_FACTOR = 16
SLIGHT_BYTES = 16 << 10


class Backlogs:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._behind: set[WriteTransport] = set()

    def check(self, transport: WriteTransport, is_trusted: bool) -> None:
        """Drop this connection if it is too far behind, or the furthest if all together are."""
        unread = _unread(transport)
        if unread > self._limits.unread_bytes * (TRUSTED_FACTOR if is_trusted else 1):
            transport.abort()
        elif unread > SLIGHT_BYTES and not is_trusted:
            self._behind = {each for each in (*self._behind, transport) if _unread(each)}
            while sum(map(_unread, self._behind)) > self._limits.all_unread_bytes:
                max(self._behind, key=_unread).abort()


def _unread(transport: WriteTransport) -> int:
    return 0 if transport.is_closing() else transport.get_write_buffer_size()
