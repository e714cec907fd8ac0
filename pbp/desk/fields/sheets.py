"""What a player's sheet holds until the GM changes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from pbp.errors import PbpError
from pbp.games.protocol import AnyGame, Player, Setup
from pbp.language.people import Person


def sheet_defaults(
    game: AnyGame, options: Mapping[str, Any], seats: int, language: str
) -> Sequence[Mapping[str, str]]:
    """For each seat. Options that the game refuses give none, and saving them says why."""
    players = tuple(Player(Person(f"seat {seat}", f"seat {seat}")) for seat in range(seats))
    try:
        return game.sheet_values(Setup(players, options, language))
    except PbpError:
        return [{}] * seats
