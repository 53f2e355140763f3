"""Players' accounts: who may come in, under which name, and who is online."""

import hashlib
import secrets
from collections.abc import Callable
from difflib import get_close_matches
from typing import Literal

from msgspec.structs import replace

from harary_engine.errors import quoted
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import ENGINE, Configure, Hello
from harary_protocol.server.client import Client, Role
from harary_protocol.server.names import clean_name, name_key
from harary_protocol.server.store import ClassroomSettings, Player, Store

# Without the characters that are misread for one another.
CODE_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
CODE_LENGTH = 8
SECRET_LENGTH = 20


def random_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


class Accounts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.settings = store.settings() or ClassroomSettings(teacher_secret="", engine_secret="")
        if not self.settings.teacher_secret:
            self.renew_secrets()
        self.online: dict[str, Client] = {}
        """The connected players, by their keys."""

    @property
    def needs(self) -> Literal["name", "join_code", "code"]:
        if self.settings.roster:
            return "code"
        return "join_code" if self.settings.join_code else "name"

    def configure(self, given: Configure) -> None:
        """Change the settings that are given. An empty text clears its setting."""
        switches = {"analysis": given.analysis, "paused": given.paused}
        texts = {"round": given.round, "join_code": given.join_code}
        self._save(
            **{name: on for name, on in switches.items() if on is not None},
            **{name: text.strip() or None for name, text in texts.items() if text is not None},
        )

    def renew_secrets(self) -> None:
        self._save(
            teacher_secret=random_code(SECRET_LENGTH), engine_secret=random_code(SECRET_LENGTH)
        )

    def _save(self, **changes: str | bool | None) -> None:
        settings = replace(self.settings, **changes)
        self._store.save_settings(settings)
        self.settings = settings

    def find(self, name: str) -> Client:
        player = self._store.player_called(name)
        client = self.online.get(player.key) if player else None
        if client is None:
            raise ProtocolError("unknown_player", f"nobody called {quoted(name)} is connected")
        return client

    def known(self, name: str) -> Player:
        """The player of that name, whether connected or not."""
        if player := self._store.player_called(name):
            return player
        nearest = get_close_matches(name, [player.name for player in self._store.players()], n=1)
        hint = f"; did you mean {nearest[0]}?" if nearest else ""
        raise ProtocolError("unknown_player", f"nobody called {quoted(name)} has been here{hint}")

    def key_of(self, name: str) -> str:
        """The account of the player of that name, or else the one that a newcomer would get."""
        if player := self._store.player_called(name):
            return player.key
        key = name_key(name)
        # The first holder of this name may have another by now.
        return f"{key} {random_code()}" if self._store.player(key) else key

    def check_may_look(self, client: Client) -> None:
        if self.is_stranger(client):
            raise ProtocolError("forbidden", "this class is closed to guests; join it first")

    def is_stranger(self, client: Client) -> bool:
        return client.role == "guest" and self.needs != "name"

    def admit(
        self, hello: Hello, is_playing: Callable[[str], bool]
    ) -> tuple[Role, Player | None, str]:
        """The role that `hello` earns, and the player and token if it names one."""
        if hello.name and name_key(hello.name) == ENGINE:
            if not hello.secret:
                raise ProtocolError("name_taken", "the name engine needs the engine's secret")
            _check_secret(hello.secret, self.settings.engine_secret, "engine")
            return "engine", None, ""
        if hello.secret:
            _check_secret(hello.secret, self.settings.teacher_secret, "teacher")
        role: Role = "teacher" if hello.secret else "player"
        attends = role == "player" and not hello.accepts
        if hello.token:
            player = self._returning(hello.token, role)
            if player.attends != attends:
                self._store.save_player(player._replace(attends=attends))
            return role, player, hello.token
        if not hello.code and hello.name is None:
            return "teacher" if hello.secret else "guest", None, ""
        token = secrets.token_urlsafe(24)
        with self._store.transaction():
            if hello.code:
                player = self._with_code(hello.code)
            else:
                player = self._newcomer(hello, role, is_playing)
            self._store.save_player(
                player._replace(
                    token_hash=_hashed(token), verified=bool(hello.code), attends=attends
                )
            )
        return role, player, token

    def _returning(self, token: str, role: Role) -> Player:
        player = self._store.player_with_token(_hashed(token))
        if player is None:
            raise ProtocolError("bad_token", "that token is not valid; say hello without it")
        _check_not_removed(player)
        if self.settings.roster and role != "teacher" and not (player.enrolled and player.verified):
            raise needs_code()
        return player

    def _with_code(self, code: str) -> Player:
        player = self._store.player_with_code(name_key(code))
        if player is None:
            raise ProtocolError("bad_code", "that personal code is wrong; ask the teacher for it")
        _check_not_removed(player)
        if self.settings.roster and not player.enrolled:
            raise ProtocolError("bad_code", "you are no longer on the roster; ask the teacher")
        return player

    def _newcomer(self, hello: Hello, role: Role, is_playing: Callable[[str], bool]) -> Player:
        if role != "teacher":
            self._check_open_to(hello)
        name = clean_name(hello.name or "")
        key = self.key_of(name)
        known = self._store.player(key) or Player(key, name)
        _check_not_removed(known)
        if key in self.online or is_playing(key) or (self.settings.roster and known.enrolled):
            raise ProtocolError(
                "name_taken",
                f"the name {quoted(name)} is in use; choose another, or if it is yours, "
                "ask the teacher to let you back in",
            )
        self._store.forget_sessions(key)
        # A code that is not on a roster was given to the last holder of the name.
        code = known.code if known.listed_name else None
        return known._replace(name=name, code=code, enrolled=False)

    def _check_open_to(self, hello: Hello) -> None:
        if self.settings.roster:
            raise needs_code()
        wanted = self.settings.join_code
        if wanted and not _same(name_key(hello.join_code or ""), name_key(wanted)):
            problem = "that join code is wrong" if hello.join_code else "this class has a join code"
            raise ProtocolError("bad_join_code", f"{problem}; ask the teacher for it")

    def save_roster(self, players: list[Player], *, is_on: bool) -> None:
        """`players` are those who change."""
        with self._store.transaction():
            for player in players:
                self._store.save_player(player)
            settings = replace(self.settings, roster=is_on)
            self._store.save_settings(settings)
        self.settings = settings

    def remove(self, name: str) -> Player:
        player = self.known(name)
        self._store.save_player(player._replace(removed=True))
        return player

    def readmit(self, name: str, *, is_new: bool) -> None:
        if name_key(name) == ENGINE:
            raise ProtocolError("bad_name", "the engine comes in with its secret, not with a code")
        if is_new and not self._store.player_called(name):
            player = Player(self.key_of(name), clean_name(name), attends=True)
        else:
            player = self.known(name)
        code = player.code or random_code()
        self._store.save_player(
            player._replace(code=code, removed=False, enrolled=True, verified=True)
        )


def _hashed(token: str) -> str:
    # A token is too random to be guessed, so a fast hash without salt is enough.
    return hashlib.sha256(token.encode()).hexdigest()


def _same(given: str, wanted: str) -> bool:
    return secrets.compare_digest(given.encode(), wanted.encode())


def _check_secret(given: str, wanted: str, whose: str) -> None:
    if not _same(given, wanted):
        raise ProtocolError("bad_secret", f"that is not the {whose}'s secret")


def _check_not_removed(player: Player) -> None:
    if player.removed:
        raise ProtocolError("removed", "the teacher has removed you, and can let you back in")


def needs_code() -> ProtocolError:
    return ProtocolError("bad_code", "this class has a roster; give your personal code")
