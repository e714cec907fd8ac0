"""Which sentence tells of a ruling, and what that sentence may know."""

from dataclasses import dataclass, field
from typing import Any

from pbp.referee.store.journal import Ruling
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn

Values = dict[str, dict[str, str]]
"""Each field's value, by whose it is and by its key."""


@dataclass(frozen=True)
class RulingWording:
    key: str
    """Under `[rulings]`."""
    was: Values = field(default_factory=dict)
    now: Values = field(default_factory=dict)
    """Around an override that stands: what it came to may differ from what was typed."""


def ruling_wording(table: Table, turn: Turn, ruling: Ruling) -> RulingWording:
    if ruling.kind in ("accept", "refuse") and ruling.key not in ("", "maybe late"):
        return RulingWording(f"{ruling.kind}_{ruling.key}")
    return RulingWording(
        ruling.kind, *(_public(table, state) for state in turn.overridden.get(ruling.number, ()))
    )


def _public(table: Table, state: Any) -> Values:
    values: Values = {}
    for one in table.game.fields(state):
        if not one.private:
            values.setdefault(one.who, {})[one.key] = one.value
    return values
