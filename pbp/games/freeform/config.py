"""The config's options and sheets, at the start and when the GM edits them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, NonNegativeInt

from pbp.errors import PbpError
from pbp.games.freeform import tracker
from pbp.games.freeform.sheets import applied, check_names, checked_name, entry_change
from pbp.games.freeform.state import Character, Counter, Story
from pbp.games.protocol import Field, Setup
from pbp.messages import _
from pbp.settings import Settings, checked


def _listed(names: Any) -> Any:
    return [name for name in names.split(",") if name.strip()] if isinstance(names, str) else names


Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class Options(Settings):
    turns: NonNegativeInt = 0
    """The game ends after so many turns; with 0, only when the GM ends it."""
    counters: Names = ()
    hidden: Names = ()
    monsters: Literal["hidden", "shown"] = "hidden"
    initiative: str = "1d20"
    moves: Literal["one", "all"] = "one"


OPTION_FIELDS = (
    Field("turns", "0", kind="number"),
    Field("counters"),
    Field("hidden"),
    Field("monsters", "hidden", choices=("hidden", "shown")),
    Field("initiative", "1d20"),
    Field("moves", "one", choices=("one", "all")),
)


def start(setup: Setup) -> Story:
    return amend(Story(()), Setup(()), setup)


def amend(state: Story, before: Setup, after: Setup) -> Story:
    earlier, options = (
        checked(Options, one.options, "config.toml [options]", "options") for one in (before, after)
    )
    table = replace(
        state,
        turns=state.turns if earlier.turns == options.turns else options.turns,
        counters=tuple(map(checked_name, options.counters)),
        hidden=tuple(map(checked_name, options.hidden)),
        shows_monsters=options.monsters == "shown",
        initiative=options.initiative or "1d20",
        together=options.moves == "all",
    )
    sheets = {player.person.handle: player.sheet for player in after.players if player.seated}
    if twin := next((one.who for one in state.monsters if one.who in sheets), None):
        raise PbpError(_("There is already a character called {who}. Choose another name.", who=twin))
    table = _seated(table, list(sheets))
    old_sheets = {player.person.handle: player.sheet for player in before.players if player.seated}
    for who, sheet in sheets.items():
        table = _with_sheet(table, who, old_sheets.get(who, {}), sheet)
    table = tracker.with_everyone(table, partial(_with_named_counters, table))
    for seat in table.seats:
        if tracker.is_fighting(state) and all(seat.who != one.who for one in state.seats):
            table = table.with_character(tracker.called_to_roll(table, seat))
    # What the config now hides must not come out in the list of this turn's changes.
    told = (one for one in state.changes if not (one.kind == "counter" and table.hides(one.who, one.name)))
    return replace(table, changes=tuple(told))


def _seated(state: Story, handles: list[str]) -> Story:
    seats = {seat.who: seat for seat in state.seats}
    if state.up and (state.up not in handles or state.together):
        later = [one.who for one in state.order if one.who in handles or one.who == state.up]
        place = later.index(state.up)
        later = [] if state.together else later[place + 1 :] + later[:place]
        state = replace(state, up=next(iter(later), ""))
    # Newcomers go last, as they do in a proof's position, from which `verify` words the table.
    listed = dict.fromkeys([*(who for who in seats if who in handles), *handles])
    return replace(state, seats=tuple(seats.get(who, Character(who)) for who in listed))


def _with_sheet(state: Story, who: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> Story:
    """Only the entries that were edited, so that the rest stand as play has left them."""
    one, gone = state.character(who), set(map(checked_name, before)) - set(map(checked_name, after))
    counters = {name: counter for name, counter in one.counters.items() if name not in gone}
    names = {name: value for name, value in one.names.items() if name not in gone}
    state = state.with_character(replace(one, counters=counters, names=names))
    changes = [
        entry_change(state, name, str(value)) for name, value in after.items() if before.get(name) != value
    ]
    for change in changes:
        state = applied(state, who, change)
    check_names(state, who, changes)
    return state


def _with_named_counters(state: Story, one: Character) -> Character:
    """A plain number on a sheet becomes a counter once its name is one."""
    moved = {
        name: Counter(int(value))
        for name, value in one.names.items()
        if name in state.counter_names and re.fullmatch("[-+]?[0-9]+", value)
    }
    names = {name: value for name, value in one.names.items() if name not in moved}
    return replace(one, counters={**one.counters, **moved}, names=names)
