"""The built-in weapons, armour, enemy types and starters, and the GM's additions to them."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from pbp.games.blame import Where
from pbp.games.war.setup.config import ArsenalTable, Named, Starter
from pbp.games.war.setup.sheets import Outfitter
from pbp.games.war.state import ArmourType, Arsenal, EnemyType, Fighter, Names, Weapon, WeaponType
from pbp.settings import checked

PLAIN_ENEMY = Fighter("", "enemy", hp_shown=False, behaviour="gm")


@cache
def built_in(language: str) -> Arsenal:
    table = checked(ArsenalTable, data("arsenal", language), "arsenal.toml")
    return stocked(table, Arsenal(), language)


def outfitter(own: Arsenal, language: str) -> Outfitter:
    return Outfitter(own + built_in(language), language)


@cache
def starter(key: str, language: str) -> Starter:
    return checked(Starter, data("starters", language)[key], "starters.toml")


def stocked(table: ArsenalTable, base: Arsenal, language: str) -> Arsenal:
    """The entries of `table` alone. They may use each other and those of `base`."""
    weapons = tuple(
        WeaponType(_names(name, entry), entry.kind, Weapon(name, entry.power, entry.reload, entry.ammo))
        for name, entry in table.weapons.items()
    )
    suits = []
    for name, suit in table.armour.items():
        with Where(f"[options.armour] {name}", f"options.armour.{name}.protects").blamed():
            worn = Outfitter(base, language).set(PLAIN_ENEMY, "armour", suit.protects)
        suits.append(ArmourType(_names(name, suit), worn.sheet.armour))
    gear = Arsenal(weapons, tuple(suits))
    fitter = Outfitter(gear + base, language)
    enemies = tuple(
        EnemyType(
            _names(name, entry),
            fitter.fitted(
                PLAIN_ENEMY,
                entry.all_entries(),
                Where(f"[options.enemy_types] {name}", f"options.enemy_types.{name}"),
            ),
            entry.gender,
        )
        for name, entry in table.enemy_types.items()
    )
    return replace(gear, enemies=enemies)


@cache
def data(name: str, language: str) -> Any:
    """A built-in file, with each `{ en = ..., ru = ... }` replaced by its value in `language`."""
    text = (files("pbp.games.war") / "data" / f"{name}.toml").read_text(encoding="utf-8")
    return _in_language(tomllib.loads(text), "ru" if language == "ru" else "en")


def _in_language(value: Any, language: str) -> Any:
    if isinstance(value, list):
        return [_in_language(item, language) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"en", "ru"}:
        return value[language]
    return {key: _in_language(item, language) for key, item in value.items()}


def _names(name: str, entry: Named) -> Names:
    return Names(name, entry.ru or name, entry.aliases)
