"""Labelled dice: every die belongs to a label, and labels do not disturb each other."""

import hmac
from collections.abc import Mapping, Sequence
from typing import Protocol

from pbp.errors import PbpError
from pbp.messages import _

Log = dict[str, list[tuple[int, int]]]
"""For each label, in order of first use: the sides and face of every die."""


class Dice(Protocol):
    log: Log

    def roll(self, label: str, sides: int) -> int:
        """The next die of `label`."""


class KeyedDice:
    """Die k of a label is 1 + HMAC-SHA256(key, "LABEL#k") mod sides, with k counted from 1."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self.log: Log = {}

    def roll(self, label: str, sides: int) -> int:
        thrown = self.log.setdefault(label, [])
        digest = hmac.digest(self._key, f"{label}#{len(thrown) + 1}".encode(), "sha256")
        face = 1 + int.from_bytes(digest) % sides
        thrown.append((sides, face))
        return face


class ListedDice:
    """Faces given in advance, for rule cases."""

    def __init__(self, faces: Mapping[str, Sequence[int]]) -> None:
        self._faces = faces
        self.log: Log = {}

    def roll(self, label: str, sides: int) -> int:
        thrown = self.log.setdefault(label, [])
        listed = self._faces.get(label, ())
        die = {"label": label, "sides": sides, "number": len(thrown) + 1}
        if len(thrown) == len(listed):
            raise PbpError(_('"{label}" needs a d{sides} as die {number}. Add it to `dice`.', **die))
        face = listed[len(thrown)]
        if not 1 <= face <= sides:
            raise PbpError(
                _('Die {number} of "{label}" is a d{sides}, which cannot show {face}.', face=face, **die)
            )
        thrown.append((sides, face))
        return face

    def unused(self) -> dict[str, Sequence[int]]:
        rest = {label: faces[len(self.log.get(label, ())) :] for label, faces in self._faces.items()}
        return {label: faces for label, faces in rest.items() if faces}
