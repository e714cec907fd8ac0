"""The drand quicknet beacon: public randomness that nobody knows before its time."""

import hashlib
import json
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta

from pbp.errors import PbpError
from pbp.messages import Joined, _

CHAIN_HASH = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
RELAYS = (
    "https://api.drand.sh",
    "https://api2.drand.sh",
    "https://api3.drand.sh",
    "https://drand.cloudflare.com",
    "https://api.drand.secureweb3.com:6875",
)
GENESIS = datetime.fromtimestamp(1692803367, UTC)
PERIOD = timedelta(seconds=3)
PUBLIC_KEY = bytes.fromhex(
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451"
    "0d1fec758c921cc22b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)
_DOMAIN = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
_SIGNATURE_BYTES = 48
_LAST_ROUND = (datetime.max.replace(tzinfo=UTC) - GENESIS) // PERIOD


class BeaconError(PbpError):
    pass


def round_after(moment: datetime) -> int:
    """The first round that is not out before `moment`."""
    return max(1, 1 - (GENESIS - moment) // PERIOD)


def round_time(number: int) -> datetime:
    _check_round(number)
    return GENESIS + (number - 1) * PERIOD


def _check_round(number: int) -> None:
    if not 1 <= number <= _LAST_ROUND:
        raise BeaconError(_("The beacon has no round with that number. Check where the number came from."))


def randomness(number: int, signature: bytes) -> bytes:
    """A round's randomness, if `signature` is the beacon's own for that round."""
    _check_round(number)
    # A padded signature can pass the pairing and still hash to other randomness.
    if len(signature) != _SIGNATURE_BYTES or not _is_signed(number, signature):
        raise BeaconError(
            _(
                "This is not the beacon's signature for round {number}. Do not trust dice made from it.",
                number=number,
            )
        )
    return hashlib.sha256(signature).digest()


def _is_signed(number: int, signature: bytes) -> bool:
    from py_arkworks_bls12381 import GT, G1Point, G2Point

    try:
        point = G1Point.from_compressed_bytes(signature)
    except ValueError:
        return False
    message = G1Point.hash_to_curve(hashlib.sha256(number.to_bytes(8)).digest(), _DOMAIN)
    return bool(GT.pairing_check([point, -message], [G2Point(), G2Point.from_compressed_bytes(PUBLIC_KEY)]))


def fetch_signature(number: int, relays: Iterable[str], get: Callable[[str], bytes]) -> bytes:
    """The checked signature from the first relay that has it.

    Ask only after `round_time`, since a relay's "not found" may be cached.
    """
    faults = []
    for relay in relays:
        try:
            signature = _signature_in(get(f"{relay.rstrip('/')}/{CHAIN_HASH}/public/{number}"), number)
            randomness(number, signature)
        except PbpError as error:
            faults.append(Joined((relay, error), ": "))
        else:
            return signature
    waits = _(
        "No relay gave round {number} of the beacon, so the turn waits. Try again later.", number=number
    )
    raise BeaconError(Joined((waits, *faults), "\n"))


def _signature_in(reply: bytes, number: int) -> bytes:
    try:
        fields = json.loads(reply)
        given, signature = fields["round"], bytes.fromhex(fields["signature"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BeaconError(_("The reply is not a beacon round.")) from None
    if given != number:
        raise BeaconError(_("The reply holds another round."))
    return signature
