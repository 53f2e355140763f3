"""Keeping the answers to open assignments from the students, while analysis is off.

A game has endless spellings and near twins, so what is withheld is its whole family.
"""

from collections.abc import Callable

from harary_protocol.errors import ProtocolError
from harary_protocol.server.accounts import Accounts
from harary_protocol.server.client import Client


class Secrecy:
    def __init__(self, accounts: Accounts, is_assigned: Callable[[str], bool]) -> None:
        """`is_assigned` tells whether anyone can still work on an assignment of a family."""
        self._accounts, self._is_assigned = accounts, is_assigned

    def covers(self, family: str) -> bool:
        return not self._accounts.settings.analysis and self._is_assigned(family)

    def withholds(self, client: Client, family: str) -> bool:
        """From everybody, since a student could ask as a guest or through a friend."""
        return self.covers(family) and not client.is_trusted

    def check(self, client: Client, family: str) -> None:
        if self.withholds(client, family):
            raise ProtocolError(
                "analysis_off", "that could give an assignment away; wait until it is closed"
            )
