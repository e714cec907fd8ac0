"""Carrying an edit of the config into a running game."""

from dataclasses import fields, replace
from itertools import count
from typing import TypeVar

from pbp.errors import PbpError
from pbp.games.protocol import Setup
from pbp.games.war.setup.scenes import configured, read_options, start
from pbp.games.war.setup.sheets import with_full_hp
from pbp.games.war.state import Battle, Fighter, Scene, Sheet
from pbp.messages import _

Record = TypeVar("Record", Fighter, Scene, Sheet)


def restarts(battle: Battle, before: Setup, after: Setup) -> bool:
    known = battle.scene.key, start(before).scene.key
    return bool(read_options(after).scenario) and start(after).scene.key not in known


def amend(battle: Battle, before: Setup, after: Setup) -> Battle:
    """Set the scene up under both configs, and apply only what differs between the two."""
    fresh = start(after)
    if restarts(battle, before, after):
        return fresh

    seats = {player.who: player.seat for player in battle.players}
    free_seats = count(max(seats.values(), default=0) + 1)
    for player in (*before.players, *after.players):
        if player.person.handle not in seats:
            seats[player.person.handle] = next(free_seats)
    # One headcount and one language for both, so that neither a new player nor a translation swaps enemies.
    old, new = (
        configured(replace(setup, language=battle.language), battle.scene.key, seats, len(before.players))
        for setup in (before, after)
    )
    new = replace(new, fighters=tuple(_recognised(fighter, old, new) for fighter in new.fighters))

    fighters = {}
    for who, fighter in battle.named.items():
        if who in old.named and who in new.named:
            fighters[who] = _refitted(fighter, old.named[who], new.named[who])
        elif who in new.named:
            raise PbpError(
                _('The scene already has a fighter called "{who}". Give the new one another name.', who=who)
            )
        elif who not in old.named:
            fighters[who] = fighter
    fighters |= {who: fighter for who, fighter in new.named.items() if who not in old.named}

    people = {person.handle: person for person in battle.extras}
    people |= {person.handle: person for person in new.extras if person not in old.extras}
    scene = _patched(battle.scene, old.scene, new.scene)
    distances = tuple(one for one in scene.distances if fighters.keys() >= set(one.pair))
    return replace(
        battle,
        fighters=tuple(fighters.values()),
        extras=tuple(person for person in people.values() if person.handle in fighters),
        scene=replace(scene, distances=distances),
        rules=new.rules,
        campaign=new.campaign,
        own_arsenal=new.own_arsenal,
    )


def _recognised(fighter: Fighter, old: Battle, new: Battle) -> Fighter:
    """The only `zombie` and the first of several, `zombie 1`, are one fighter, who keeps their handle."""
    if fighter.seat or fighter.who in old.named:
        return fighter
    former = {f"{fighter.who} 1", fighter.who.removesuffix(" 1")} & (old.named.keys() - new.named.keys())
    return replace(fighter, who=min(former)) if former else fighter


def _refitted(fighter: Fighter, old: Fighter, new: Fighter) -> Fighter:
    if old.sheet.hp != new.sheet.hp:
        fighter = with_full_hp(fighter, new.sheet.hp)
    sheet = _patched(fighter.sheet, old.sheet, new.sheet)
    if new.ammo is None and old.sheet.gun and old.ammo == old.sheet.gun.ammo and new.sheet.gun:
        new = replace(new, ammo=old.ammo)  # Another gun takes over the shots that are left.
    return replace(_patched(fighter, old, new), sheet=sheet, hp=fighter.hp)


def _patched(current: Record, old: Record, new: Record) -> Record:
    names = (field.name for field in fields(current))
    changed = {name: getattr(new, name) for name in names if getattr(new, name) != getattr(old, name)}
    return replace(current, **changed)
