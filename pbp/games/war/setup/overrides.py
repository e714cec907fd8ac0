"""What the GM can change in a running game."""

import re
from collections.abc import Iterable
from dataclasses import replace

from pbp.errors import PbpError
from pbp.games.blame import Where
from pbp.games.protocol import Field
from pbp.games.war import values
from pbp.games.war.setup.arsenal import outfitter
from pbp.games.war.setup.config import EnemyTable
from pbp.games.war.setup.scenes import reinforced, scene_with
from pbp.games.war.setup.sheets import Outfitter, find
from pbp.games.war.state import Battle, Distance, Fighter, Rules, pair_of
from pbp.games.war.tables import MAX_FIGHTERS, MAX_HP, MAX_METRES, Zone
from pbp.language.text import folded
from pbp.messages import ByFrontEnd, _

_ARRIVAL = re.compile(
    r"(?:(\d+) )?(.+?)(?: [xх×*] ?(\d+))?(?: (?:at|на|в)| ?@) ?(-?\d+) ?(?:[mм]\.?|met\w+|метр\w*)?",
    re.IGNORECASE,
)


def fields(battle: Battle) -> list[Field]:
    return [
        *_scene_fields(battle),
        *(field for one in battle.fighters for field in _fighter_fields(battle, one)),
    ]


def change(battle: Battle, who: str, key: str, value: str) -> Battle:
    text = values.cleaned(value)
    offered = _fighter_fields(battle, battle.fighter(who)) if who else _scene_fields(battle)
    if key not in (keys := [field.key for field in offered]):
        raise PbpError(_("That cannot be changed now."), ByFrontEnd(terminal=values.unknown(key, keys, keys)))
    fitter = outfitter(battle.own_arsenal, battle.language)
    if key == "distance":
        return _with_distances(battle, who, text)
    if who:
        return battle.with_fighter(_changed(battle.named[who], key, text, fitter, battle.rules))
    if key == "reinforcements":
        for arrival in text.split(";"):
            battle = reinforced(battle, _arrival(arrival.strip(), fitter), fitter, 0, Where(arrival.strip()))
        return battle
    if key == "ended":
        return replace(battle, scene=replace(battle.scene, ended=values.flag(text)))
    return replace(battle, scene=scene_with(battle.scene, key, text))


def _scene_fields(battle: Battle) -> list[Field]:
    scene = battle.scene
    return [
        Field("visibility", scene.visibility, choices=values.CONDITION.keys),
        Field("landmarks", ", ".join(f"{mark.name} {mark.at}" for mark in scene.landmarks)),
        Field("cover", _zones(scene.cover, battle.language)),
        Field("rounds", str(scene.rounds), kind="number"),
        Field("reinforcements"),
        Field("ended", _answer(scene.ended), choices=values.ANSWER.keys),
    ]


def _fighter_fields(battle: Battle, fighter: Fighter) -> list[Field]:
    sheet, language, hidden = fighter.sheet, battle.language, not fighter.hp_shown
    nothing = values.ANSWER.spoken("no", language)
    distances = (
        f"{other} {distance.metres}"
        for distance in battle.scene.distances
        for other in distance.pair
        if fighter.who in distance.pair and other != fighter.who
    )
    found = [
        # A form's changes are made in this order, and a new maximum moves the hit points with it.
        Field("max_hp", str(sheet.hp), kind="number", private=hidden),
        Field("hp", str(fighter.hp), kind="number", private=hidden),
        Field("heal", kind="number"),
        Field("at", str(fighter.at), kind="number"),
        Field("stance", fighter.stance, choices=values.STANCE.keys),
        Field("cover", _zones(fighter.cover, language)),
        Field("stun", str(fighter.stun), kind="number"),
        Field("modifier", _modifier(fighter, language)),
        Field("distance", ", ".join(distances)),
        Field("melee", str(sheet.melee), kind="number"),
        Field("weapon", sheet.weapon.name or str(sheet.weapon.power)),
        Field("firearm", str(sheet.firearm), kind="number"),
        Field("gun", sheet.gun.name if sheet.gun else nothing),
        Field("ammo", "" if fighter.ammo is None else str(fighter.ammo)),
        Field("unloaded", str(fighter.unloaded), kind="number"),
        Field("grenades", "" if fighter.grenades is None else str(fighter.grenades)),
        Field("grenade_stun", str(fighter.grenade_stun), kind="number"),
        Field("armour", values.written_armour(sheet, language)),
        Field("size", sheet.size, choices=values.SIZE.keys),
        Field("crit_immune", _answer(sheet.crit_immune), choices=values.ANSWER.keys),
    ]
    if fighter.behaviour:
        found.append(Field("behaviour", fighter.behaviour, choices=values.BEHAVIOUR.keys, private=True))
        found.append(Field("pace", sheet.pace, choices=values.PACE.keys, private=True))
    if not fighter.seat:
        found.append(Field("side", fighter.side, choices=values.SIDE.keys))
        found.append(Field("show_hp", _answer(fighter.hp_shown), choices=values.ANSWER.keys))
    return [replace(field, who=fighter.who) for field in found]


def _changed(fighter: Fighter, key: str, text: str, fitter: Outfitter, rules: Rules) -> Fighter:
    if key == "hp":
        if text.startswith(("+", "-")):
            return with_hp_now(fighter, max(0, fighter.hp + values.number(text, -MAX_HP, MAX_HP)), rules)
        return with_hp_now(fighter, values.number(text, 0, MAX_HP), rules)
    if key != "heal":
        return fitter.set(fighter, "hp" if key == "max_hp" else key, text)
    if fighter.dead:
        raise PbpError(
            _(
                "{who} is dead and cannot be healed. To bring them back, set their hit points.",
                who=fighter.who,
            )
        )
    return fighter.healed(values.number(text, 1, MAX_HP))


def with_hp_now(fighter: Fighter, hp: int, rules: Rules) -> Fighter:
    roomy = replace(fighter, sheet=replace(fighter.sheet, hp=max(hp, fighter.sheet.hp)))
    return roomy.with_hp(hp, rules)


def _with_distances(battle: Battle, who: str, text: str) -> Battle:
    """The list replaces all of this fighter's distances."""
    handles = {folded(name): one.handle for one in battle.extras for name in (*one.aliases, one.name)}
    handles |= {folded(handle): handle for handle in battle.named}
    metres = {one.pair: one.metres for one in battle.scene.distances if who not in one.pair}
    for item in values.items(text):
        entry = values.name_and_number(item)
        other = battle.fighter(handles.get(folded(entry[0]), entry[0])).who if entry else who
        if not entry or other == who:
            raise values.malformed(item, _("German 1 = 50 (another fighter, metres)"))
        metres[pair_of(who, other)] = values.number(entry[1], 0, MAX_METRES)
    distances = tuple(Distance(pair, value) for pair, value in sorted(metres.items()))
    return replace(battle, scene=replace(battle.scene, distances=distances))


def _arrival(text: str, fitter: Outfitter) -> EnemyTable:
    """`zombie x3 at 40`, `3 zombie at 40`, or `Otto (German) at 40`."""
    if not (found := _ARRIVAL.fullmatch(text)):
        raise values.malformed(text, _("zombie x3 at 40"))
    first, _space, rest = found[2].partition(" ")
    spelt = rest and values.NUMERAL.find(first)
    number, who = (
        values.number(spelt or found[1] or found[3] or "1", 1, MAX_FIGHTERS),
        rest if spelt else found[2],
    )
    named = re.fullmatch(r"(.+?) ?\((.+)\)", who)
    name, kind = (named[1], named[2]) if named else ("", who)
    return EnemyTable(type=_type_named(kind, fitter), name=name, count=number, at=found[4])


def _type_named(written: str, fitter: Outfitter) -> str:
    """After a number a type is naturally typed as its group, or in a plural: `Germans`, `немца`."""
    kinds = fitter.arsenal.enemies
    if find(kinds, written):
        return written
    for kind in kinds:
        if folded(written) in map(folded, (*kind.model.groups, *(f"{name}s" for name in kind.names.all))):
            return kind.names.en
    return next(
        (kind.names.en for kind in kinds if any(_same_words(written, name) for name in kind.names.all)),
        written,
    )


def _same_words(one: str, other: str) -> bool:
    from pbp.language.lexicon.analyzer import analyzer

    forms = [[set(analyzer().normal_forms(word)) for word in folded(text).split()] for text in (one, other)]
    return len(forms[0]) == len(forms[1]) and all(map(set.intersection, *forms))


def _zones(zones: Iterable[Zone], language: str) -> str:
    return ", ".join(values.BODY_PART.spoken(zone, language) for zone in zones)


def _modifier(fighter: Fighter, language: str) -> str:
    if not (given := fighter.modifier):
        return ""
    lasting = ", всегда" if language == "ru" else ", always"
    return f"{given.value:+} {given.reason}{lasting if given.lasting else ''}"


def _answer(flag: bool) -> str:
    return "yes" if flag else "no"
