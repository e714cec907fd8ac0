"""A position as data to draw: games make one, posts and the desk draw it.

A badge or a mark's kind is a key under `[signs]` in the game's templates, which says how it looks.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Piece:
    who: str
    at: int
    side: int
    """Which side, counted from 0; it picks the row and the colour."""
    has_ball: bool = False
    """How the first release's records and games give the badge `ball`."""
    fallen: bool = False
    badges: tuple[str, ...] = ()
    """What they carry or suffer."""

    @property
    def shown_badges(self) -> tuple[str, ...]:
        return self.badges + ("ball",) * self.has_ball


@dataclass(frozen=True)
class Mark:
    at: int
    kind: str
    name: str = ""
    fixed: bool = False
    """It is part of the ground, as a goal is."""


@dataclass(frozen=True)
class Board:
    """Everyone stands on one line: numbered cells, or metres. It holds nothing private."""

    scale: Literal["cells", "metres"]
    first: int
    last: int
    pieces: tuple[Piece, ...]
    marks: tuple[Mark, ...] = ()
    lines: tuple[int, ...] = ()
    """The cells after which a line crosses the board."""


@dataclass(frozen=True)
class Sign:
    """How a badge or a kind of mark is shown, and what the legend calls it."""

    key: str
    text: str
    meaning: str
