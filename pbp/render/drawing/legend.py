"""What stands for whom and for what in a drawing."""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping

from pbp.board import Piece, Sign
from pbp.render.drawing.initials import signs

WIDTH = 44
"""Columns, for a phone."""
_LONGEST_NAME = 40


class Legend:
    """It explains only the signs that have been asked for."""

    def __init__(self, names: Mapping[str, str], sign: Callable[[str], Sign]) -> None:
        self.names = {who: printable(name) for who, name in names.items()}
        self.initials = signs(self.names)
        self._sign = sign
        self._used: dict[str, Sign] = {}

    def sign(self, key: str) -> str:
        if key not in self._used:
            self._used[key] = self._sign(key)
        return self._used[key].text

    def piece(self, piece: Piece) -> str:
        fallen = self.sign("fallen") if piece.fallen else ""
        return fallen + self.initials[piece.who] + "".join(map(self.sign, piece.shown_badges))

    def explained(self) -> list[str]:
        return wrapped(f"{sign.text} {sign.meaning}" for sign in self._used.values() if sign.meaning)


def printable(name: str) -> str:
    """With nothing that a forum could take for markup, or a reader for one of the signs."""
    kept = "".join(letter if letter.isalpha() or letter in "0123456789'.-" else " " for letter in name)
    return re.sub("-+", "-", " ".join(kept.split()))[:_LONGEST_NAME] or "?"


def wrapped(entries: Iterable[str], width: int = WIDTH) -> list[str]:
    """A list with commas, broken within an entry only if that is too long for a row."""
    rows: list[str] = []
    for entry in entries:
        if rows:
            rows[-1] += ","
        if rows and len(rows[-1]) + len(entry) + 2 <= width:
            rows[-1] += f" {entry}"
        else:
            rows += textwrap.wrap(entry, width - 1, break_on_hyphens=False)
    return rows
