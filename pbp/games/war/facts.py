"""The public state as lines of a proof block, and back again."""

import re
from collections.abc import Collection
from dataclasses import replace

from pbp.games.forms import Form, read_line, require, require_same
from pbp.games.protocol import Facts
from pbp.games.war import values
from pbp.games.war.state import Battle, Distance, Fighter, Landmark, Modifier, Rules, Scene, Sheet, Weapon
from pbp.games.war.tables import CRIT_FROM, MAX_FIGHTERS, MAX_STUN, ZONES

_UNKNOWN_HP = 10**12
"""Stands for hidden hit points that no round can exhaust."""

_RULES = Form(
    "hit {hit:beat|meet}, prone target {prone_target}, stun {stun}, {at_zero_hp:dead|down} at 0"
    "[, {melee_only:armour in melee only}][, {forum_dice:forum dice}]"
)
_SCENARIO = Form(
    f"{{key:{'|'.join(values.SCENARIO.keys)}}}[, campaign {{language:en|ru}}][, {{ended:ended}}]"
)
_SCENE = Form("visibility {visibility:text}[, cover {cover:text}][, last round {rounds}]")
_SHEET = Form(
    "{side:player|ally|enemy}[ {seat}], melee {melee}{weapon:+}[, gun {firearm}d10][, power {power:-}]"
    "[, reload {reload}][, armour {armour:text}][, size {size:text}][, {crit_immune:crit immune}]"
)
_FIGHTER = Form(
    "[hp {hp}/{full}][damage {damage}][, {out:dead|down}], at {at:-}[, {stance:sitting|prone}]"
    "[, cover {cover:text}][, stun {stun}][, ammo {ammo}][, unloaded {unloaded}][, grenades {grenades}]"
    "[, grenade stun {grenade_stun}][, {modifier:modifier|lasting modifier} {value:+} ({reason:text})]"
)
_ROUND = Form("{round}")


def publish(battle: Battle) -> dict[str, str]:
    rules, scene = battle.rules, battle.scene
    counts = [f"{side} {len(battle.standing(side))}" for side in values.SIDE.keys]
    return {
        "rules": _RULES.write(rules, melee_only=not rules.armour_stops_bullets),
        "scenario": _SCENARIO.write(scene, language=battle.campaign and battle.language),
        "scene": _SCENE.write(scene, cover=" ".join(scene.cover) or None),
        "round": _ROUND.write(battle),
        "standing": ", ".join(filter(None, (*counts, battle.outcome))),
        **{f"place {mark.name}": str(mark.at) for mark in scene.landmarks},
        **{f"distance {' / '.join(one.pair)}": str(one.metres) for one in scene.distances},
        **{f"sheet {fighter.who}": _sheet_line(fighter) for fighter in battle.fighters},
        **{f"fighter {fighter.who}": _fighter_line(fighter) for fighter in battle.fighters},
    }


def _sheet_line(fighter: Fighter) -> str:
    sheet, gun = fighter.sheet, fighter.sheet.gun
    return _SHEET.write(
        sheet,
        side="player" if fighter.seat else "ally" if fighter.side == "players" else "enemy",
        seat=fighter.seat or None,
        weapon=sheet.weapon.power,
        firearm=gun and sheet.firearm,
        power=gun and (gun.power or None),
        reload=gun and (gun.reload or None),
        armour=" ".join(f"{zone}={value}" for zone, value in sheet.armoured) or None,
    )


def _fighter_line(fighter: Fighter) -> str:
    given = fighter.modifier
    return _FIGHTER.write(
        fighter,
        hp=fighter.hp_shown and fighter.hp,
        full=fighter.sheet.hp,
        damage=not fighter.hp_shown and fighter.damage,
        out=not fighter.up and ("dead" if fighter.dead else "down"),
        cover=" ".join(fighter.cover) or None,
        modifier=given and "lasting " * given.lasting + "modifier",
        value=given and given.value,
        reason=given and given.reason,
    )


def read_facts(facts: Facts, falling: Collection[str] = ()) -> Battle:
    """The battle that `facts` describe. Where hit points are hidden, `falling` fall at their next wound."""
    rules, scene = read_line(facts, "rules", _RULES), read_line(facts, "scene", _SCENE)
    scenario, number = read_line(facts, "scenario", _SCENARIO), read_line(facts, "round", _ROUND)["round"]
    names = _under(facts, "fighter ")
    require(len(names) <= MAX_FIGHTERS, "standing")
    require(number, "round")
    landmarks = (Landmark(name, values.position(at)) for name, at in _under(facts, "place ").items())
    distances = (
        Distance(pair.partition(" / ")[::2], abs(values.position(metres)))
        for pair, metres in _under(facts, "distance ").items()
    )
    battle = Battle(
        fighters=tuple(_fighter(facts, who, who in falling) for who in names),
        scene=Scene(
            key=scenario["key"],
            visibility=values.CONDITION(scene["visibility"]),
            cover=values.zones(scene.get("cover", "")),
            rounds=scene.get("rounds", 0),
            landmarks=tuple(landmarks),
            distances=tuple(distances),
            ended="ended" in scenario,
        ),
        rules=Rules(armour_stops_bullets=not rules.pop("melee_only", False), **rules),
        round=number,
        campaign="language" in scenario,
        language=scenario.get("language", "en"),
    )
    require_same(facts, publish(battle))
    return battle


def _fighter(facts: Facts, who: str, falls: bool) -> Fighter:
    fixed, now = read_line(facts, f"sheet {who}", _SHEET), read_line(facts, f"fighter {who}", _FIGHTER)
    require(fixed.get("firearm", Sheet.firearm) in CRIT_FROM, f"sheet {who}")
    require(max(now.get("stun", 0), now.get("grenade_stun", 0)) <= MAX_STUN, f"fighter {who}")
    shown, full, out = "full" in now, now.pop("full", 1 if falls else _UNKNOWN_HP), now.pop("out", "")
    sheet = Sheet(
        hp=full,
        melee=fixed["melee"],
        weapon=Weapon(power=fixed["weapon"]),
        gun=None,
        armour=values.armour(
            re.sub("(?<=[0-9]) ", ",", fixed.get("armour", "")), lambda _: (0,) * len(ZONES)
        ),
        size=values.SIZE(fixed.get("size", Sheet.size)),
        crit_immune="crit_immune" in fixed,
    )
    if "firearm" in fixed:
        gun = Weapon(power=fixed.get("power", 0), reload=fixed.get("reload", 0))
        sheet = replace(sheet, firearm=fixed["firearm"], gun=gun)
    if "modifier" in now:
        now["modifier"] = Modifier(now.pop("value"), now.pop("reason"), now["modifier"] != "modifier")
    now |= {"hp": 0 if out else now.get("hp", full), "cover": values.zones(now.get("cover", ""))}
    side = values.SIDE(fixed["side"])
    return Fighter(who, side, fixed.get("seat", 0), sheet, hp_shown=shown, dead=out == "dead", **now)


def fallen(facts: Facts) -> set[str]:
    return {who for who, line in _under(facts, "fighter ").items() if "out" in (_FIGHTER.read(line) or ())}


def _under(facts: Facts, prefix: str) -> dict[str, str]:
    return {key.removeprefix(prefix): line for key, line in facts.items() if key.startswith(prefix)}
