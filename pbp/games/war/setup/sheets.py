"""Setting one thing about a fighter. The config, rule cases and the GM's overrides all come through here."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pbp.games.blame import Where
from pbp.games.war import values
from pbp.games.war.state import ArmourType, Arsenal, EnemyType, Fighter, Weapon, WeaponType
from pbp.games.war.tables import CRIT_FROM, MAX_HP, MAX_STUN
from pbp.language.text import bare, folded

Entry = TypeVar("Entry", WeaponType, ArmourType, EnemyType)

_ON_THE_SHEET: dict[str, Callable[[str], Any]] = {
    "role": str,
    "melee": lambda text: values.number(text, 1, 10),
    "firearm": lambda text: values.number(re.sub("(?i)[dдк]10$", "", text), min(CRIT_FROM), max(CRIT_FROM)),
    "size": values.SIZE,
    "crit_immune": values.flag,
    "pace": values.PACE,
}
_IN_THE_SCENE: dict[str, Callable[[str], Any]] = {
    "side": values.SIDE,
    "at": values.position,
    "stance": values.STANCE,
    "cover": values.zones,
    "stun": lambda text: values.number(text, 0, MAX_STUN),
    "grenade_stun": lambda text: values.number(text, 0, MAX_STUN),
    "modifier": values.modifier,
    "ammo": values.stock,
    "unloaded": lambda text: values.number(text, 0, 99),
    "grenades": values.stock,
    "behaviour": values.BEHAVIOUR,
}


@dataclass(frozen=True)
class Outfitter:
    arsenal: Arsenal
    language: str

    def fitted(self, fighter: Fighter, entries: Iterable[tuple[str, str]], where: Where) -> Fighter:
        for key, text in entries:
            with where.at(key).blamed():
                fighter = self.set(fighter, key, text)
        return fighter

    def set(self, fighter: Fighter, key: str, text: str) -> Fighter:
        if key in _IN_THE_SCENE:
            return replace(fighter, **{key: _IN_THE_SCENE[key](text)})
        if key == "show_hp":
            return replace(fighter, hp_shown=values.flag(text))
        if key == "group":
            return replace(fighter, groups=tuple(filter(None, map(bare, values.items(text)))))
        if key == "hp":
            if text.startswith(("+", "-")):
                text = str(fighter.sheet.hp + values.number(text, -MAX_HP, MAX_HP))
            return with_full_hp(fighter, values.number(text, 1, MAX_HP))
        if key == "gun":
            gun = None if values.is_nothing(text) else self._weapon(text, "shoot")
            ammo = None if not gun else fighter.ammo if gun.ammo is None else gun.ammo
            return replace(fighter, sheet=replace(fighter.sheet, gun=gun), ammo=ammo, unloaded=0)
        return replace(fighter, sheet=replace(fighter.sheet, **{key: self._sheet_value(key, text)}))

    def enemy_type(self, name: str) -> EnemyType:
        return _look_up(self.arsenal.enemies, name)

    def _sheet_value(self, key: str, text: str) -> Any:
        if key == "armour":
            return values.armour(text, lambda name: _look_up(self.arsenal.armour, name).armour)
        if key != "weapon":
            return _ON_THE_SHEET[key](text)
        if values.is_nothing(text):
            return Weapon()
        if re.fullmatch(r"[+-]?\d+", text):
            return Weapon(power=values.number(text, 0, 99))
        return self._weapon(text, "melee")

    def _weapon(self, name: str, kind: str) -> Weapon:
        entry = _look_up([entry for entry in self.arsenal.weapons if entry.kind == kind], name)
        return replace(entry.weapon, name=entry.names.spoken(self.language))


def with_full_hp(fighter: Fighter, full: int) -> Fighter:
    """A new maximum keeps the wounds, and neither fells nor raises anyone."""
    hp = max(1, fighter.hp + full - fighter.sheet.hp) if fighter.up else 0
    return replace(fighter, hp=hp, sheet=replace(fighter.sheet, hp=full))


def find(entries: Iterable[Entry], name: str) -> Entry | None:
    return next((entry for entry in entries if folded(name) in map(folded, entry.names.all)), None)


def _look_up(entries: Iterable[Entry], name: str) -> Entry:
    if entry := find(entries, name):
        return entry
    raise values.unknown(name, [one.names.en for one in entries], [one.names.ru for one in entries])
