"""Rule cases: one round from a position written in TOML."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from pbp.games.blame import Where
from pbp.games.war import values
from pbp.games.war.events import Event, Shot
from pbp.games.war.setup.arsenal import outfitter
from pbp.games.war.setup.config import RulesTable, SheetTable, Typed
from pbp.games.war.setup.overrides import with_hp_now
from pbp.games.war.setup.scenes import scene_with
from pbp.games.war.state import Arsenal, Battle, Fighter, Scene
from pbp.games.war.tables import AVERAGE_HP, MAX_FIGHTERS, MAX_HP
from pbp.language.people import Person
from pbp.language.text import bare
from pbp.messages import _
from pbp.settings import Settings, checked


class CaseFighter(SheetTable):
    side: Typed = Field(min_length=1)
    at: Typed = Field(min_length=1)
    stun: Typed | None = None
    modifier: Typed | None = None
    unloaded: Typed | None = None


class Position(Settings):
    fighters: dict[str, CaseFighter] = Field(min_length=1, max_length=MAX_FIGHTERS)
    visibility: Typed = "good"
    landmarks: Typed = ""


class Case(Settings):
    before: Position
    options: RulesTable = Field(default_factory=RulesTable)


def case_state(table: Mapping[str, Any]) -> Battle:
    case = checked(Case, table, _("the case"))
    rules, scene = case.options.rules(), Scene()
    for key in ("visibility", "landmarks"):
        with Where(f"before.{key}").blamed():
            scene = scene_with(scene, key, getattr(case.before, key))
    language = "en" if "".join(case.before.fighters).isascii() else "ru"
    fitter = outfitter(Arsenal(), language)
    fighters: dict[str, Fighter] = {}
    for seat, (name, sheet) in enumerate(case.before.fighters.items(), 1):
        key, who = f"before.fighters.{name}", bare(name)
        where = Where(key, key)
        if not who or who in fighters:
            raise where.error(_("a name needs letters or digits that no other fighter has. Rename it."))
        entries = [
            entry for entry in sheet.entries("side", "stun", "modifier", "unloaded") if entry[0] != "hp"
        ]
        fighter = fitter.fitted(Fighter(who, "players"), entries, where)
        with where.at("hp").blamed():
            fighter = with_hp_now(fighter, values.number(sheet.hp or str(AVERAGE_HP), 0, MAX_HP), rules)
        fighters[who] = replace(fighter, seat=seat if fighter.side == "players" else 0, behaviour="gm")
    people = tuple(Person(bare(name), name) for name in case.before.fighters)
    return Battle(tuple(fighters.values()), scene, rules, language=language, extras=people)


def case_outcome(battle: Battle, events: Sequence[Event]) -> dict[str, Any]:
    names = {who: who for who in battle.named} | {person.handle: person.name for person in battle.extras}
    outcome = {
        key: {names[fighter.who]: getattr(fighter, key) for fighter in battle.fighters}
        for key in ("hp", "at", "stance", "stun")
    }
    shots = (event for event in events if isinstance(event, Shot))
    return outcome | {"target_number": {names[shot.who]: shot.target_number for shot in shots}}
