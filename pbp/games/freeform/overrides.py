"""What the GM sets in a running game, with `pbp set` or at the desk."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, islice
from typing import TypeVar

from pbp.errors import PbpError, suggest
from pbp.games.freeform import tracker
from pbp.games.freeform.sheets import (
    applied,
    check_names,
    condition_change,
    counter_change,
    entry_changes,
    plain,
)
from pbp.games.freeform.state import Character, Event, Story
from pbp.games.protocol import Field
from pbp.language.text import bare, folded
from pbp.messages import _

MAX_MONSTERS = 100
Choice = TypeVar("Choice")
_ANSWERS = {"yes": True, "да": True, "true": True, "no": False, "нет": False, "false": False}
_FIGHT = {"roll": True, "start": True, "начать": True, "бросить": True, "end": False, "закончить": False}
_MONSTERS = re.compile(r"(?P<name>[^:]+?)(?: [xх×](?P<count>[0-9]{1,3}))? ?(?::(?P<sheet>.*))?")


def fields(state: Story) -> Iterator[Field]:
    yield Field("ended", "yes" if state.ended else "no", choices=("no", "yes"))
    yield Field("turns", str(state.turns), kind="number")
    yield Field("monster", private=True, routine=True)
    yield Field(
        "fight",
        choices=("start", "end") if tracker.is_fighting(state) else ("start",),
        kind="button",
        routine=True,
    )
    if state.round:
        yield Field("round", str(state.round), kind="number", routine=True)
    if state.up:
        players = tuple(one.who for one in state.order if not state.is_monster(one.who))
        yield Field("move", state.up, choices=players, kind="button", routine=True)
    counters = state.counter_names
    for one in state.everyone:
        for name in counters:
            shown = str(one.counters.get(name, ""))
            value = f"={shown}" if shown.startswith("-") else shown
            yield Field(
                name, value, one.who, kind="counter", private=state.hides(one.who, name), routine=True
            )
        conditions = ", ".join(f"{name} {it.rounds or ''}".strip() for name, it in one.conditions.items())
        yield Field(
            "condition", conditions, one.who, tuple(f"-{name}" for name in one.conditions), routine=True
        )
        names = ", ".join(f"{name} = {value}" for name, value in one.names.items())
        yield Field("sheet", names, one.who, private=True, routine=True)
        if tracker.is_fighting(state):
            place = "" if one.initiative is None else str(one.initiative)
            yield Field("initiative", place, one.who, kind="number", routine=True)
        if state.is_monster(one.who):
            yield Field("remove", "", one.who, choices=("out",), kind="button", routine=True)
        else:
            yield Field("missed", str(one.missed), one.who, kind="number")


def change(state: Story, who: str, key: str, value: str) -> Story:
    known = {f"{one.who} {one.key}".strip(): one for one in fields(state)}
    asked, value = f"{who} {key}".strip(), plain(value)
    if asked not in known:
        raise PbpError(_('A freeform game has no field "{field}".', field=asked), suggest(asked, list(known)))
    if value == known[asked].value:
        return state
    return (
        _change_character(state, state.character(who), key, value)
        if who
        else _change_table(state, key, value)
    )


def _change_table(state: Story, key: str, value: str) -> Story:
    match key:
        case "ended":
            return replace(state, ended=_chosen(value, _ANSWERS))
        case "turns":
            return replace(state, turns=_count(value))
        case "monster":
            return _with_monsters(state, value)
        case "fight":
            return tracker.start_fight(state) if _chosen(value, _FIGHT) else tracker.end_fight(state)
        case "round":
            return replace(state, round=max(1, _count(value)))
        case _:
            players = {one.who.lower(): one.who for one in state.order if not state.is_monster(one.who)}
            return replace(state, up=_chosen(value, players))


def _change_character(state: Story, one: Character, key: str, value: str) -> Story:
    match key:
        case "missed":
            return state.with_character(replace(one, missed=_count(value)))
        case "initiative":
            place = -_count(value[1:]) if value.startswith("-") else _count(value)
            return state.with_character(replace(one, initiative=place, rolling=""))
        case "remove" if _chosen(value, {"out": True, **_ANSWERS}):
            left = tuple(other for other in state.monsters if other != one)
            return replace(state, monsters=left).telling(Event("left", one.who))
        case "remove":
            return state
        case "condition":
            changes = [condition_change(written) for written in re.split("[,;]", value)]
        case "sheet":
            changes = entry_changes(state, value)
        case _:
            changes = [counter_change(key, value)]
    for it in changes:
        state = applied(state, one.who, it)
    check_names(state, one.who, changes)
    return state


def _with_monsters(state: Story, written: str) -> Story:
    found = _MONSTERS.fullmatch(written)
    name = bare(found["name"]) if found else ""
    if not found or not name[:1].isalpha() or len(name) > 36 or "/" in found["name"]:
        raise PbpError(
            _('Write a monster like "Goblin: hp 7/7, bite d20+4", or several like "Goblin x3: hp 7/7".')
        )
    wanted = int(found["count"] or 1)
    if len(state.monsters) + wanted > MAX_MONSTERS:
        raise PbpError(_("The table holds at most {most} monsters. Remove some first.", most=MAX_MONSTERS))
    taken = {folded(one.who) for one in state.everyone}
    if not found["count"] and folded(name) in taken:
        raise PbpError(_("There is already a character called {who}. Choose another name.", who=name))
    numbered = (f"{name} {number}" for number in count(1) if folded(f"{name} {number}") not in taken)
    fighting, told = tracker.is_fighting(state), state.changes
    for who in islice(numbered, wanted) if found["count"] else [name]:
        state = replace(state, monsters=(*state.monsters, Character(who)))
        state = _change_character(state, state.character(who), "sheet", found["sheet"] or "")
        if fighting:
            state = state.with_character(tracker.called_to_roll(state, state.character(who)))
        told += (Event("joined", who),)
    return replace(state, changes=told)


def _count(value: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", value):
        raise PbpError(_('"{value}" does not suit. Give a whole number from 0 up.', value=value))
    return int(value)


def _chosen(value: str, choices: Mapping[str, Choice]) -> Choice:
    if value.lower() not in choices:
        raise PbpError(_('"{value}" does not suit.', value=value), suggest(value, list(choices)))
    return choices[value.lower()]
