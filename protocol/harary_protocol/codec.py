"""Frames to messages and back. A binary frame is MessagePack, and a text frame is JSON."""

import threading
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeVar, cast

import msgpack
import msgspec

from harary_engine.errors import quoted, suggestion
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import (
    PROTOCOL_VERSION,
    Clock,
    Hello,
    Move,
    Reply,
    Request,
    RequestId,
    Start,
    State,
)
from harary_protocol.messages.base import Key

__all__ = ["decode_reply", "decode_request", "encode", "to_plain", "unpack"]

Frame = str | bytes
M = TypeVar("M", bound=msgspec.Struct)

LONGEST_COMPLAINT = 200
LONGEST_UNCHECKED_FRAME = 4096


def _tagged(base: type[M]) -> Iterator[tuple[str, type[M]]]:
    for kind in base.__subclasses__():
        if isinstance(tag := kind.__struct_config__.tag, str):
            yield tag, kind
        yield from _tagged(kind)


REQUESTS = dict(_tagged(Request))
REPLIES = dict(_tagged(Reply))
_WITH_DETAILS = (Start, State)
_UNREADABLE = (msgspec.DecodeError, msgpack.UnpackException, ValueError, TypeError, RecursionError)


class _PerThread(threading.local):
    """Making a packer for each frame is slow, and threads cannot share one."""

    def __init__(self) -> None:
        self.pack = msgpack.Packer(default=msgspec.to_builtins).pack


_per_thread = _PerThread()


def encode(message: Request | Reply | dict[str, Any], *, binary: bool = True) -> Frame:
    flat = flattened(message) if isinstance(message, _WITH_DETAILS) else message
    if binary:
        return cast(bytes, _per_thread.pack(flat))
    return msgspec.json.encode(flat).decode()


def to_plain(message: Request | Reply) -> dict[str, Any]:
    """The map that `message` is on the wire."""
    flat = flattened(message) if isinstance(message, _WITH_DETAILS) else message
    plain: dict[str, Any] = msgspec.to_builtins(flat)
    return plain


def flattened(message: Start | State) -> dict[str, Any]:
    """The message's fields with its `details` beside them, for `encode`."""
    fields = {"type": message.__struct_config__.tag, **msgspec.structs.asdict(message)}
    fields.update(fields.pop("details"))
    return fields


def unpack(frame: Frame) -> dict[str, Any]:
    """The map in a frame, not yet checked against any type of message."""
    try:
        plain = msgspec.json.decode(frame) if isinstance(frame, str) else _unpacked(frame)
    except _UNREADABLE:
        is_text = isinstance(frame, str)
        expected = "a text frame must be JSON" if is_text else "a binary frame must be MessagePack"
        raise ProtocolError("bad_message", f"cannot read the message: {expected}") from None
    if not isinstance(plain, dict):
        raise ProtocolError("bad_message", 'a message is a map, such as {"type": "hello", ...}')
    return plain


def _unpacked(frame: bytes) -> object:
    # msgpack makes room for each list as soon as it reads the length, so nested false lengths
    # claim far more than the frame's size. Skipping over it makes nothing, and fails on them.
    if len(frame) > LONGEST_UNCHECKED_FRAME:
        unpacker = msgpack.Unpacker(max_buffer_size=len(frame))
        unpacker.feed(frame)
        unpacker.skip()
    return msgpack.unpackb(frame, strict_map_key=False)


def decode_reply(message: Frame | Mapping[str, Any]) -> Reply | None:
    """What the server sent, or None for a type that this version does not know."""
    plain = unpack(message) if isinstance(message, str | bytes) else message
    kind = REPLIES.get(_type_name(plain))
    if kind is None:
        return None
    reply = _convert(plain, kind)
    if isinstance(reply, _WITH_DETAILS):
        reply.details = {key: plain[key] for key in plain.keys() - _known_keys(kind)}
    return reply


def decode_request(message: Frame | Mapping[str, Any]) -> Request:
    """What a client sent, or a `ProtocolError` that names what is wrong with it."""
    plain = unpack(message) if isinstance(message, str | bytes) else message
    name = _type_name(plain)
    if name == "move":
        # Nearly every request is a good move, which needs no diagnosis.
        try:
            return msgspec.convert(plain, Move)
        except msgspec.ValidationError:
            pass
    kind = REQUESTS.get(name)
    if kind is None:
        raise ProtocolError(
            "unknown_type", f"there is no message {quoted(name)}; {suggestion(name, REQUESTS)}"
        )
    given = _as_meant(plain)
    # Before the fields, since another version may have others.
    version = given.get("protocol")
    if kind is Hello and isinstance(version, int) and version != PROTOCOL_VERSION:
        problem = f"this server speaks protocol {PROTOCOL_VERSION}, not {version}"
        raise ProtocolError("bad_protocol", problem[:LONGEST_COMPLAINT])
    _refuse_unknown_fields(name, plain, kind)
    # Replies carry a clock too, so its type cannot refuse unknown fields by itself.
    if isinstance(clock := plain.get("clock"), dict):
        _refuse_unknown_fields("clock", clock, Clock)
        given["clock"] = _as_meant(clock)
    return _convert(given, kind)


def _as_meant(plain: Mapping[str, Any]) -> dict[str, Any]:
    """Many languages write null for a field that is not set, and 3.0 for the integer 3."""
    return {
        key: int(value) if isinstance(value, float) and value.is_integer() else value
        for key, value in plain.items()
        if value is not None
    }


def echoes(frame: Frame) -> tuple[RequestId | None, str | None]:
    """The `id` and `match` that an error repeats, from a request that may be malformed."""
    try:
        plain = _as_meant(unpack(frame))
    except ProtocolError:
        return None, None
    return _valid(plain.get("id"), RequestId), _valid(plain.get("match"), Key)


def _valid(value: object, kind: Any) -> Any:  # noqa: ANN401
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        return None


def _type_name(plain: Mapping[str, Any]) -> str:
    name = plain.get("type")
    if not isinstance(name, str):
        raise ProtocolError("bad_message", "a message needs a type, which is a string")
    return name


def _refuse_unknown_fields(name: str, plain: Mapping[str, Any], kind: type[msgspec.Struct]) -> None:
    known = _known_keys(kind)
    if plain.keys() <= known:
        return
    unknown = [key for key in plain if key not in known][:5]
    if not all(isinstance(key, str) for key in unknown):
        raise ProtocolError("bad_message", "the keys of a message are strings")
    listed, fix = ", ".join(map(quoted, unknown)), suggestion(unknown[0], kind.__struct_fields__)
    raise ProtocolError("unknown_field", f"{name} has no field {listed}; {fix}")


def _convert(plain: Mapping[str, Any], kind: type[M]) -> M:
    try:
        return msgspec.convert(plain, kind)
    except msgspec.ValidationError as error:
        complaint = str(error)[:LONGEST_COMPLAINT]
        raise ProtocolError("bad_message", f"in {plain['type']}: {complaint}") from None


@cache
def _known_keys(kind: type[msgspec.Struct]) -> frozenset[str]:
    return frozenset({"type", *kind.__struct_fields__})
