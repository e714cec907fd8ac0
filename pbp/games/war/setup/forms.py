"""The config as forms: a player's sheet, the scene, the GM's own arms, and the house rules."""

from pbp.games.protocol import Field, OptionForm, OptionList, Setup
from pbp.games.war import values
from pbp.games.war.setup.arsenal import built_in
from pbp.games.war.setup.scenes import start
from pbp.games.war.state import STARTERS, Arsenal, Fighter, Rules

SHEET_FORM = (
    Field("role"),
    Field("hp", kind="counter", hint="full_hp"),
    Field("melee", kind="number"),
    Field("weapon", blank="0"),
    Field("firearm", kind="number"),
    Field("gun", blank="-"),
    Field("ammo", kind="number", blank="∞"),
    Field("grenades", kind="number", blank="∞"),
    Field("armour", blank="-"),
    Field("at", kind="number"),
)

HOUSE_RULES = (
    Field("hit", Rules.hit, choices=("beat", "meet")),
    Field("prone_target", str(Rules.prone_target), kind="number"),
    Field("armour_stops_bullets", str(Rules.armour_stops_bullets).lower(), kind="flag"),
    Field("stun", str(Rules.stun), kind="number"),
    Field("at_zero_hp", Rules.at_zero_hp, choices=("dead", "down")),
    Field("forum_dice", str(Rules.forum_dice).lower(), kind="flag"),
)

_SCENE = (
    Field("scenario", STARTERS[0], choices=values.SCENARIO.keys),
    Field("title"),
    Field("rounds", kind="number"),
    Field("campaign", "false", kind="flag"),
    Field("briefing", kind="prose"),
    Field("visibility", choices=("", *values.CONDITION.keys)),
    Field("landmarks"),
    Field("cover", hint="scene_cover"),
)
_WEAPONS = (
    Field("item_name"),
    Field("kind", choices=("", "melee", "shoot")),
    Field("power", kind="number"),
    Field("reload", kind="number"),
    Field("ammo", kind="number"),
)


def option_forms(language: str) -> list[OptionForm]:
    weapons = OptionList("weapons", "one_weapon", _WEAPONS, named=True)
    armour = OptionList("armour", "armour", (Field("item_name"), Field("protects")), named=True)
    arsenal = built_in(language)
    sheet = _enemy_sheet(arsenal, language)
    behaviour = Field("behaviour", choices=("", *values.BEHAVIOUR.keys))
    enemy = (
        Field("name"),
        Field("type", suggestions=tuple(one.names.spoken(language) for one in arsenal.enemies)),
        Field("count", kind="number"),
        Field("at", kind="number"),
        behaviour,
        Field("group"),
    )
    types = OptionList(
        "enemy_types", "type", (Field("item_name"), *sheet[:5], behaviour), sheet[5:], named=True
    )
    return [
        OptionForm("scene", _SCENE, (OptionList("enemies", "one_enemy", enemy, sheet),), leading=True),
        OptionForm("arsenal", lists=(weapons, armour), leading=True),
        OptionForm("bestiary", lists=(types,), leading=True),
    ]


def _enemy_sheet(arsenal: Arsenal, language: str) -> tuple[Field, ...]:
    def weapons(kind: str) -> tuple[str, ...]:
        return tuple(one.names.spoken(language) for one in arsenal.weapons if one.kind == kind)

    return (
        Field("hp", kind="counter", hint="full_hp"),
        Field("melee", kind="number"),
        Field("weapon", suggestions=weapons("melee")),
        Field("gun", suggestions=weapons("shoot")),
        Field("armour", suggestions=tuple(one.names.spoken(language) for one in arsenal.armour)),
        Field("firearm", kind="number"),
        Field("ammo", kind="number"),
        Field("grenades", kind="number"),
        Field("stance", choices=("", *values.STANCE.keys)),
        Field("cover"),
        Field("pace", choices=("", *values.PACE.keys)),
        Field("size", choices=("", *values.SIZE.keys)),
        Field("crit_immune", choices=("", *values.ANSWER.keys)),
        Field("side", choices=("", *values.SIDE.keys)),
        Field("show_hp", choices=("", *values.ANSWER.keys)),
        Field("aliases", kind="list"),
    )


def sheet_values(setup: Setup) -> list[dict[str, str]]:
    battle = start(setup)
    return [_written(player, battle.language) for player in battle.players]


def _written(fighter: Fighter, language: str) -> dict[str, str]:
    sheet = fighter.sheet
    found = {
        "role": sheet.role,
        "hp": sheet.hp,
        "melee": sheet.melee,
        "weapon": sheet.weapon.name or sheet.weapon.power or None,
        "firearm": sheet.firearm,
        "gun": sheet.gun.name if sheet.gun else values.ANSWER.spoken("no", language),
        "ammo": fighter.ammo,
        "grenades": fighter.grenades,
        "armour": _armour_name(fighter, language),
        "at": fighter.at,
    }
    return {key: "" if value is None else str(value) for key, value in found.items()}


def _armour_name(fighter: Fighter, language: str) -> str:
    suit = next((one for one in built_in(language).armour if one.armour == fighter.sheet.armour), None)
    return suit.names.spoken(language) if suit else values.written_armour(fighter.sheet, language)
