"""Secrets under one commitment, any of which can be shown without giving away another: a Merkle tree."""

import hashlib
import hmac
from collections.abc import Sequence
from functools import lru_cache

DEPTH = 11
LEAVES = 1 << DEPTH


def leaf_secret(key: bytes, place: int) -> bytes:
    """Places count from 0."""
    return hmac.digest(key, str(place).encode(), "sha256")


def root_of(key: bytes) -> bytes:
    return _levels(key)[-1][0]


def path_to(key: bytes, place: int) -> list[bytes]:
    """The node beside each one on the way up from a leaf."""
    return [level[(place >> height) ^ 1] for height, level in enumerate(_levels(key)[:-1])]


def root_from(secret: bytes, place: int, path: Sequence[bytes]) -> bytes:
    node = _node(secret)
    for height, beside in enumerate(path):
        node = _node(beside + node if place >> height & 1 else node + beside)
    return node


@lru_cache(maxsize=8)
def _levels(key: bytes) -> list[list[bytes]]:
    levels = [[_node(leaf_secret(key, place)) for place in range(LEAVES)]]
    while len(below := levels[-1]) > 1:
        levels.append([_node(left + right) for left, right in zip(below[::2], below[1::2], strict=True)])
    return levels


def _node(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]
