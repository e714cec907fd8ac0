import hashlib
import json
from datetime import UTC, datetime, timedelta

import pytest

from pbp.dice import beacon
from pbp.dice.beacon import CHAIN_HASH, BeaconError, fetch_signature, randomness, round_after, round_time
from pbp.errors import PbpError
from pbp.messages import Audience
from tests.dice.rounds import RANDOMNESS, ROUNDS

SIGNATURE = bytes.fromhex(ROUNDS[1000])
RELAYS = ("https://one.invalid", "https://two.invalid/")


def reply(number, signature):
    return json.dumps({"round": number, "signature": signature}).encode()


def relays_saying(*answers):
    asked = []

    def get(url):
        asked.append(url)
        answer = answers[len(asked) - 1]
        if isinstance(answer, PbpError):
            raise answer
        return answer

    return get, asked


@pytest.mark.parametrize("number", ROUNDS)
def test_real_rounds_verify(number):
    assert randomness(number, bytes.fromhex(ROUNDS[number])).hex() == RANDOMNESS[number]


def test_the_chain_hash_covers_our_constants():
    group = bytes.fromhex("f477d5c89f21a17c863a7f937c6a6d15859414d2be09cd448d4279af331c5d3e")
    head = beacon.PERIOD.seconds.to_bytes(4) + int(beacon.GENESIS.timestamp()).to_bytes(8)
    assert hashlib.sha256(head + beacon.PUBLIC_KEY + group + b"quicknet").hexdigest() == CHAIN_HASH


@pytest.mark.parametrize(
    "signature",
    [
        bytes.fromhex(ROUNDS[1001]),
        SIGNATURE + b"\0",
        SIGNATURE[:-1],
        SIGNATURE[:-1] + b"\1",
        bytes([SIGNATURE[0] ^ 0x20]) + SIGNATURE[1:],
        b"\xc0" + bytes(47),
        b"\xff" * 48,
        b"",
    ],
    ids=["another round", "padded", "short", "altered", "negated", "infinity", "no point", "empty"],
)
def test_a_bad_signature_is_refused(signature):
    with pytest.raises(BeaconError, match="round 1000"):
        randomness(1000, signature)


@pytest.mark.parametrize("number", [0, -1, 2**64, 10**5000], ids=["zero", "negative", "large", "vast"])
def test_an_impossible_round_is_refused(number):
    with pytest.raises(BeaconError):
        randomness(number, SIGNATURE)
    with pytest.raises(BeaconError):
        round_time(number)


def test_a_future_round_is_never_out_before_its_moment():
    assert round_time(1) == datetime(2023, 8, 23, 15, 9, 27, tzinfo=UTC)
    assert round_after(round_time(1000)) == 1000
    assert round_after(round_time(1000) + timedelta(microseconds=1)) == 1001
    assert round_after(round_time(1000) - timedelta(seconds=2)) == 1000
    assert round_after(datetime(2020, 1, 1, tzinfo=UTC)) == 1


@pytest.mark.parametrize(
    "first",
    [
        PbpError("500"),
        reply(1001, ROUNDS[1001]),
        reply(1000, ROUNDS[1001]),
        reply(1000, ROUNDS[1000] + "00"),
        reply(1000, None),
        b"<html>Bad gateway</html>",
        b"[]",
        b"\xff\xfe\xfd",
        b"[" * 5000,
    ],
    ids=["down", "wrong round", "wrong signature", "padded", "null", "html", "list", "binary", "deep"],
)
def test_a_bad_relay_gives_way_to_the_next(first):
    get, asked = relays_saying(first, reply(1000, ROUNDS[1000]))
    assert fetch_signature(1000, RELAYS, get) == SIGNATURE
    assert asked == [f"https://{host}.invalid/{CHAIN_HASH}/public/1000" for host in ("one", "two")]


def test_in_an_outage_the_turn_waits():
    get, _ = relays_saying(PbpError("timed out"), reply(42, ROUNDS[42]))
    with pytest.raises(BeaconError, match=r"(?s)the turn waits.*timed out.*another round") as refusal:
        fetch_signature(1000, RELAYS, get)
    assert "ход ждёт" in refusal.value.worded(Audience("ru"))
