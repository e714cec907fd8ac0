"""The public state as lines of a proof block, and back again."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pbp.errors import PbpError
from pbp.games.protocol import Facts
from pbp.games.war import values
from pbp.games.war.state import Battle, Distance, Fighter, Landmark, Modifier, Rules, Scene, Sheet, Weapon
from pbp.games.war.tables import CRIT_FROM, MAX_FIGHTERS, MAX_STUN, ZONES

_UNKNOWN_HP = 10**12
"""Stands for hidden hit points that no round can exhaust."""

_N = "[0-9]{1,9}"
_RULES = re.compile(
    rf"hit (beat|meet), prone target ({_N}), stun ({_N}), (dead|down) at 0"
    "(, armour in melee only)?(, forum dice)?"
)
_SCENARIO = re.compile(r"([a-z]+)(?:, campaign (\w+))?(, ended)?")
_SCENE = re.compile(rf"visibility ([a-z ]+)(?:, cover ([a-z ]+))?(?:, last round ({_N}))?")
_SHEET = re.compile(
    rf"(?P<side>player|ally|enemy)(?: (?P<seat>{_N}))?, melee (?P<melee>{_N})(?P<weapon>[+-]{_N})"
    rf"(?:, gun (?P<firearm>[{min(CRIT_FROM)}-{max(CRIT_FROM)}])d10)?(?:, power (?P<power>-?{_N}))?"
    rf"(?:, reload (?P<reload>{_N}))?(?:, armour (?P<armour>[a-z0-9= ]+))?(?:, size (?P<size>[a-z0-9.]+))?"
    r"(?P<immune>, crit immune)?"
)
_FIGHTER = re.compile(
    rf"(?:hp (?P<hp>{_N})/(?P<full>{_N})|damage (?P<damage>{_N}))(?:, (?P<out>dead|down))?, at (?P<at>-?{_N})"
    rf"(?:, (?P<stance>sitting|prone))?(?:, cover (?P<cover>[a-z ]+))?(?:, stun (?P<stun>[1-{MAX_STUN}]))?"
    rf"(?:, ammo (?P<ammo>{_N}))?(?:, unloaded (?P<unloaded>{_N}))?(?:, grenades (?P<grenades>{_N}))?"
    rf"(?:, grenade stun (?P<grenade_stun>[1-{MAX_STUN}]))?"
    rf"(?:, (?P<lasting>lasting )?modifier (?P<modifier>[+-]{_N}) \((?P<reason>[\w -]+)\))?"
)


def publish(battle: Battle) -> dict[str, str]:
    rules, scene = battle.rules, battle.scene
    counts = (f"{side} {len(battle.standing(side))}" for side in values.SIDE.keys)
    return {
        "rules": _line(
            f"hit {rules.hit}, prone target {rules.prone_target}, stun {rules.stun}, {rules.at_zero_hp} at 0",
            not rules.armour_stops_bullets and "armour in melee only",
            rules.forum_dice and "forum dice",
        ),
        "scenario": _line(
            scene.key, battle.campaign and f"campaign {battle.language}", scene.ended and "ended"
        ),
        "scene": _line(
            f"visibility {scene.visibility}",
            _item("cover", " ".join(scene.cover)),
            _item("last round", scene.rounds),
        ),
        "round": str(battle.round),
        "standing": _line(*counts, battle.outcome),
        **{f"place {mark.name}": str(mark.at) for mark in scene.landmarks},
        **{f"distance {' / '.join(one.pair)}": str(one.metres) for one in scene.distances},
        **{f"sheet {fighter.who}": _sheet_line(fighter) for fighter in battle.fighters},
        **{f"fighter {fighter.who}": _fighter_line(fighter) for fighter in battle.fighters},
    }


def read_facts(facts: Facts, falling: Collection[str] = ()) -> Battle:
    """The battle that `facts` describe. Where hit points are hidden, `falling` fall at their next wound."""
    try:
        battle = _battle(facts, falling)
    except KeyError as error:
        raise _malformed(f'the line "{error.args[0]}" is missing') from None
    # Whatever does not come back word for word was not written by this game.
    again = publish(battle)
    for key in (*facts, *again):
        if facts.get(key) != again.get(key):
            raise _malformed(f'the line "{key}" does not fit the others')
    return battle


def _line(*items: object) -> str:
    return ", ".join(str(item) for item in items if item)


def _item(name: str, value: object) -> str:
    return f"{name} {value}" if value else ""


def _sheet_line(fighter: Fighter) -> str:
    sheet, gun = fighter.sheet, fighter.sheet.gun
    return _line(
        _item("player", fighter.seat) or ("ally" if fighter.side == "players" else "enemy"),
        f"melee {sheet.melee}{sheet.weapon.power:+}",
        gun and _line(f"gun {sheet.firearm}d10", _item("power", gun.power), _item("reload", gun.reload)),
        _item("armour", " ".join(f"{zone}={value}" for zone, value in sheet.armoured)),
        sheet.size != "human" and f"size {sheet.size}",
        sheet.crit_immune and "crit immune",
    )


def _fighter_line(fighter: Fighter) -> str:
    given = fighter.modifier
    return _line(
        f"hp {fighter.hp}/{fighter.sheet.hp}" if fighter.hp_shown else f"damage {fighter.damage}",
        not fighter.up and ("dead" if fighter.dead else "down"),
        f"at {fighter.at}",
        fighter.stance != "standing" and fighter.stance,
        _item("cover", " ".join(fighter.cover)),
        _item("stun", fighter.stun),
        fighter.ammo is not None and f"ammo {fighter.ammo}",
        _item("unloaded", fighter.unloaded),
        fighter.grenades is not None and f"grenades {fighter.grenades}",
        _item("grenade stun", fighter.grenade_stun),
        given and f"{'lasting ' if given.lasting else ''}modifier {given.value:+} ({given.reason})",
    )


def _battle(facts: Facts, falling: Collection[str]) -> Battle:
    rules, scenario, scene = (
        _matched(facts, key, form)
        for key, form in (("rules", _RULES), ("scenario", _SCENARIO), ("scene", _SCENE))
    )
    names = [who for who, _ in _prefixed(facts, "fighter ")]
    if len(names) > MAX_FIGHTERS:
        raise _malformed(f"it has over {MAX_FIGHTERS} fighters")
    landmarks = (Landmark(name, values.position(at)) for name, at in _prefixed(facts, "place "))
    distances = (
        Distance(pair.partition(" / ")[::2], abs(values.position(metres)))
        for pair, metres in _prefixed(facts, "distance ")
    )
    return Battle(
        fighters=tuple(_fighter(facts, who, who in falling) for who in names),
        scene=Scene(
            key=values.SCENARIO(scenario[1]),
            visibility=values.CONDITION(scene[1]),
            cover=values.zones(scene[2] or ""),
            rounds=int(scene[3] or 0),
            landmarks=tuple(landmarks),
            distances=tuple(distances),
            ended=bool(scenario[3]),
        ),
        rules=Rules(rules[1], int(rules[2]), not rules[5], int(rules[3]), rules[4], bool(rules[6])),
        round=values.number(facts["round"], 1, 10**9),
        campaign=bool(scenario[2]),
        language=scenario[2] or "en",
    )


def _fighter(facts: Facts, who: str, falls: bool) -> Fighter:
    fixed, now = _matched(facts, f"sheet {who}", _SHEET), _matched(facts, f"fighter {who}", _FIGHTER)
    full = int(now["full"] or (1 if falls else _UNKNOWN_HP))
    worn = values.armour(re.sub("(?<=[0-9]) ", ",", fixed["armour"] or ""), lambda _: (0,) * len(ZONES))
    sheet = Sheet(hp=full, melee=int(fixed["melee"]), weapon=Weapon(power=int(fixed["weapon"])), gun=None)
    if fixed["firearm"]:
        gun = Weapon(power=int(fixed["power"] or 0), reload=int(fixed["reload"] or 0))
        sheet = replace(sheet, firearm=int(fixed["firearm"]), gun=gun)
    counted = ("damage", "at", "stun", "ammo", "unloaded", "grenades", "grenade_stun")
    numbers: dict[str, Any] = {key: int(now[key]) for key in counted if now[key]}
    return Fighter(
        who,
        "enemy" if fixed["side"] == "enemy" else "players",
        int(fixed["seat"] or 0),
        replace(
            sheet, armour=worn, size=values.SIZE(fixed["size"] or "human"), crit_immune=bool(fixed["immune"])
        ),
        hp=0 if now["out"] else int(now["hp"] or full),
        hp_shown=bool(now["full"]),
        dead=now["out"] == "dead",
        stance=now["stance"] or "standing",
        cover=values.zones(now["cover"] or ""),
        modifier=now["modifier"] and Modifier(int(now["modifier"]), now["reason"], bool(now["lasting"])),
        **numbers,
    )


def fallen(facts: Facts) -> set[str]:
    lines = ((who, _FIGHTER.fullmatch(line)) for who, line in _prefixed(facts, "fighter "))
    return {who for who, found in lines if found and found["out"]}


def _prefixed(facts: Mapping[str, str], prefix: str) -> Iterator[tuple[str, str]]:
    return ((key.removeprefix(prefix), line) for key, line in facts.items() if key.startswith(prefix))


def _matched(facts: Facts, key: str, form: re.Pattern[str]) -> Any:
    if not (found := form.fullmatch(facts[key])):
        raise _malformed(f'the line "{key}" cannot be read')
    return found


def _malformed(fault: str) -> PbpError:
    return PbpError(f"The published position is damaged: {fault}. Compare the post with the GM's draft.")
