import json
import tracemalloc

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harary_engine.games.integers import json_safe
from harary_protocol.codec import REQUESTS, decode_reply, decode_request, echoes, encode, to_plain
from harary_protocol.errors import ProtocolError
from harary_protocol.messages import Clock, Move, Play, State

STATE = State(
    match="m",
    game="g",
    seat="first",
    ply=1,
    moves=["a1"],
    your_turn=False,
    legal=[],
    result=None,
    details={"board": ["X."]},
)


@pytest.mark.parametrize("binary", [True, False])
def test_messages_survive_both_encodings(binary):
    for request in (
        Play(id="é", game="elly", clock=Clock(total=3, increment=1)),
        Move(match="m", ply=0, move="a1"),
    ):
        assert decode_request(encode(request, binary=binary)) == request
    assert decode_reply(encode(STATE, binary=binary)) == STATE


def test_details_stand_at_the_top_level_for_other_libraries():
    plain = to_plain(STATE)
    assert plain["board"] == ["X."] and "details" not in plain
    assert msgpack.unpackb(encode(STATE)) == json.loads(encode(STATE, binary=False)) == plain


def test_a_client_ignores_what_it_does_not_know():
    assert decode_reply('{"type": "fireworks"}') is None
    assert decode_reply('{"type": "ok", "id": 3, "colour": "red"}').id == 3


def test_null_is_a_field_left_out_and_a_whole_float_is_an_integer():
    play = {"type": "play", "game": "el", "level": None, "clock": {"total": 9, "increment": None}}
    assert decode_request(json.dumps(play)) == Play(game="el", clock=Clock(total=9))
    move = decode_request('{"type": "move", "match": "m", "ply": 3.0, "move": "a1"}')
    assert move.ply == 3 and isinstance(move.ply, int)


def test_large_integers_become_strings():
    assert [json_safe(n) for n in (2**53 - 1, 2**53)] == [2**53 - 1, "9007199254740992"]


@pytest.mark.parametrize(
    ("frame", "code", "phrase"),
    [
        ("{", "bad_message", "JSON"),
        (b"\xc1", "bad_message", "MessagePack"),
        ("[1]", "bad_message", "map"),
        ('{"match": "m", "ply": 0, "move": "a1"}', "bad_message", "needs a type"),
        ('{"type": "mvoe"}', "unknown_type", "did you mean move"),
        ('{"type": "move", "match": "m", "ply": 0}', "bad_message", "move"),
        ('{"type": "move", "match": "m", "ply": true, "move": "a1"}', "bad_message", "ply"),
        ('{"type": "move", "match": "m", "ply": 0.5, "move": "a1"}', "bad_message", "ply"),
        ('{"type": "hello", "protocol": 2, "novelty": 1}', "bad_protocol", "1, not 2"),
        ('{"type": "ping", "colour": null}', "unknown_field", "colour"),
        ('{"type": "play", "game": "el", "oponent": "x"}', "unknown_field", "oponent"),
        ('{"type": "play", "game": "el", "clock": {"totl": 1}}', "unknown_field", "totl"),
        ('{"type": "play", "game": "el", "level": 11}', "bad_message", "level"),
        (msgpack.packb({"type": "ping", 1: 2}), "bad_message", "keys"),
        (
            msgpack.packb({"type": "play", "game": "el", "clock": {"total": float("nan")}}),
            "bad_message",
            "total",
        ),
        pytest.param("[" * 100_000, "bad_message", "JSON", id="deep JSON"),
        pytest.param(b"\x91" * 100_000, "bad_message", "MessagePack", id="deep MessagePack"),
        (b"\xdd\xff\xff\xff\xff", "bad_message", "MessagePack"),
    ],
)
def test_a_bad_request_is_named(frame, code, phrase):
    with pytest.raises(ProtocolError, match=phrase) as raised:
        decode_request(frame)
    assert raised.value.code == code


def test_an_error_echoes_only_what_is_well_formed():
    assert echoes('{"id": 7, "match": "m"}') == (7, "m")
    assert echoes('{"id": [7], "match": 1}') == echoes("}") == (None, None)


FIELDS = sorted({field for kind in REQUESTS.values() for field in kind.__struct_fields__})
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.sampled_from(["", "elly", "x" * 2000, b"\xff"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from([0, "total", "x"]), inner),
    max_leaves=4,
)


@given(
    st.sampled_from(sorted(REQUESTS)), st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=2)
)
def test_any_map_is_a_request_or_a_short_refusal(kind, fields):
    try:
        assert isinstance(decode_request(msgpack.packb({"type": kind, **fields})), REQUESTS[kind])
    except ProtocolError as error:
        assert len(str(error)) < 500


@pytest.mark.parametrize("filler", [b"\xc1", b"\x00"])
def test_false_list_lengths_claim_no_memory(filler):
    length = 100_000
    frame = (b"\xdd" + length.to_bytes(4)) * 100 + filler * length
    tracemalloc.start()
    try:
        with pytest.raises(ProtocolError, match="must be MessagePack"):
            decode_request(frame)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * len(frame)
