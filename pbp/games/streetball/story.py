"""A replayed turn for the templates. The facts leave out what the GM wrote: perks, and the tables' rows."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.games.protocol import UNKNOWN, Story
from pbp.games.streetball.events import Event, HarshWorld
from pbp.games.streetball.state import Perk, Season


def story_of(before: Season, after: Season, events: Sequence[Event]) -> Story:
    sheets = tuple(replace(sheet, has=(Perk(UNKNOWN),)) for sheet in after.sheets)
    return Story(before, replace(after, sheets=sheets), [_with_rows_unknown(event) for event in events])


def _with_rows_unknown(event: Event) -> Event:
    if not isinstance(event, HarshWorld):
        return event
    return replace(event, rolls=tuple(replace(roll, text=UNKNOWN) for roll in event.rolls))
