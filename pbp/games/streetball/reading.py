"""Reading a streetball post. Its words and patterns are in `vocabulary.toml`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbp.errors import PbpError
from pbp.games.streetball.orders import parse
from pbp.language.orders import Rules, read_post
from pbp.language.reading import Cast, Reading

_CANONICAL_ORDER = ("move", "feint", "", "start", "jump", "restart", "carry", "raise")
"""The action stands at the empty string."""
_FLIGHTS = ("pass", "throw", "shoot")
_PLAY_AND_PLACING = re.compile("(?!start|jump|restart).+, (start|carry)")
_DISTANCE = re.compile(r"(move|feint) (forward|back) (\d+)")


@dataclass(frozen=True)
class Position:
    cell: int
    hoop: int
    """The one that the author attacks."""
    court: int


def read(text: str, who: str, cast: Cast, teammate: str | None, position: Position | None = None) -> Reading:
    team = (who, teammate) if teammate else (who,)

    def arrange(parts: Sequence[str]) -> str | None:
        return _order([_on_a_cell(part, position) for part in parts], team)

    values: dict[str, tuple[str, ...]] = {"partner": team[1:], "hoop_cell": (), "middle_cell": ()}
    if position:
        middle = (position.court + 1) // 2, position.court // 2 + 1
        values |= {"hoop_cell": (str(position.hoop),), "middle_cell": tuple(map(str, dict.fromkeys(middle)))}
    rules = Rules(
        "pbp.games.streetball",
        arrange,
        foes={person.handle for person in cast.people} - set(team),
        values=values,
        is_exact=lambda text: _order(text.split(", "), team) == text,
    )
    reading = _at_the_hoop(read_post(text, who, cast, rules), position, team)
    # Beside a play, `start on 6` may only say where the player stands, and `inbound` how the play begins.
    if reading.order and reading.order != text and _PLAY_AND_PLACING.match(reading.order):
        return replace(reading, sure=False)
    return reading


def _order(parts: list[str], team: tuple[str, ...]) -> str | None:
    kinds = [part.partition(" ")[0] for part in parts]
    moves = [place for place, kind in enumerate(kinds) if kind in ("move", "feint")]
    # A38: the move comes first, so a pass that is written before it may be meant from the old cell.
    if (moves and set(_FLIGHTS) & set(kinds[: moves[0]])) or f"pass {team[0]}" in parts:
        return None
    try:
        return str(parse(", ".join(sorted(parts, key=_place)), team)) or None
    except PbpError:
        return None


def _place(part: str) -> tuple[int, bool]:
    kind = part.partition(" ")[0]
    return _CANONICAL_ORDER.index(kind if kind in _CANONICAL_ORDER else ""), part == "raise flair"


def _on_a_cell(part: str, position: Position | None) -> str:
    """`move forward 3` as the cell where it ends."""
    found = _DISTANCE.fullmatch(part)
    if not found or not position:
        return part
    step = 1 if (position.hoop > 1) == (found[2] == "forward") else -1
    return f"{found[1]} {max(1, min(position.cell + step * int(found[3]), position.court))}"


def _at_the_hoop(reading: Reading, position: Position | None, team: tuple[str, ...]) -> Reading:
    """From the hoop's own cell, a throw with no target is likely a shot."""
    problem = reading.problems[0] if reading.problems else None
    if not position or not problem or problem.code != "shot_or_pass" or not problem.readings:
        return reading
    play = parse(problem.readings[0], team).play
    if play and play.action == "shoot" and (play.move or position.cell) == position.hoop:
        return replace(reading, status="ok", order=problem.readings[0], problems=(), sure=False)
    return reading
