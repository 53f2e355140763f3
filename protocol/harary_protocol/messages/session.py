"""Saying who you are."""

# msgspec copies an empty default for each instance.
# ruff: noqa: RUF012

from typing import Annotated, Literal

from msgspec import Meta

from harary_protocol.messages.base import PROTOCOL_VERSION, Count, GameName, Key, Reply, Request

Feature = Literal["ready", "undo_consent", "race_progress", "lasting_challenges"]


class Hello(Request, tag="hello", kw_only=True):
    """The first message on a connection. Answer: `welcome`. After an `error`, send another."""

    protocol: Count
    """1."""
    name: Key | None = None
    """Up to 40 characters in any script. With no name, `token` or `code`, you are a guest."""
    token: Key | None = None
    """From an earlier `welcome`: come back as that player, in place of an older connection."""
    code: Key | None = None
    """A personal code, from the roster or from `readmit`. It decides the name."""
    join_code: Key | None = None
    """The class's code, if the teacher has set one. Not needed with a `token` or `code`."""
    secret: Key | None = None
    """The engine's secret, with the name `engine`; or the teacher's, which needs no code."""
    accepts: Annotated[list[GameName], Meta(max_length=100)] = []
    """Games in which any challenge is taken at once. `elly` means any Elly, `*` any game."""
    features: Annotated[list[Key], Meta(max_length=100)] = []
    """What a client for people asks for, such as `undo_consent`. Unknown words are ignored."""


class Welcome(Reply, tag="welcome", kw_only=True):
    """Followed by `start` and `state` for each match that is unfinished or ended meanwhile."""

    token: str
    """Keep it to come back as the same player. Empty for an engine, and without a name."""
    name: str | None = None
    """Your name as others see it."""
    role: Literal["player", "guest", "teacher", "engine"] = "player"
    """A guest only looks on, and may say `hello` again. A teacher with a name may also play."""
    needs: Literal["name", "join_code", "code"] = "name"
    """What a newcomer must give to play: a name, a name and the join code, or a personal code."""
    protocol: int = PROTOCOL_VERSION
    """The version that the server speaks."""


class SignOut(Request, tag="sign_out", kw_only=True):
    """End your challenges and resign your matches, so that your name is free. Answer: `ok`.

    With a roster, matches that count are kept, since your code brings you back to them.
    """


class Ping(Request, tag="ping", kw_only=True):
    """Check that the connection lives, where websocket pings cannot be seen. Answer: `ok`."""
