"""What came of reading a post."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pbp.language.people import Person


@dataclass(frozen=True)
class Problem:
    """Something to tell a person, as data. `words.toml` words it under `[problems]`, by `code`."""

    code: str
    quote: str = ""
    """The player's own words that caused it."""
    readings: tuple[str, ...] = ()
    """Whole orders in canonical form that the player may have meant, likeliest first."""
    details: Mapping[str, str | int] = field(default_factory=dict)
    for_gm: bool = False
    """Only the GM may choose among the readings, so the player is not asked."""


@dataclass(frozen=True)
class Reading:
    status: Literal["ok", "unclear", "none"]
    order: str | None = None
    """Canonical English, when the status is `ok`."""
    problems: tuple[Problem, ...] = ()
    spans: tuple[tuple[int, int], ...] = ()
    """Where the words that counted stand in the text that was read."""
    marked: bool = False
    """The player called it an order, with `Заявка:`, `Order:` or `[order]`."""
    sure: bool = True
    """False for a likely order: one that stands out of other words, so that a person must see the reading."""
    amends: bool = False
    """It is worded as a change or an addition, so the rest of an earlier post's order may still stand."""
    fragment: tuple[str, ...] = ()
    """If it gives a target and no deed, as `no, on 7` does: each part of an order that it could be."""


@dataclass(frozen=True)
class Cast:
    """The names and words of one table."""

    people: tuple[Person, ...]
    vocabulary: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The GM's additions: a concept of the game's vocabulary, and more words for it."""
