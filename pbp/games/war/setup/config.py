"""The tables that a GM writes: sheets, weapons, enemies and `[options]`. Built-in data has the same form."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from pbp.errors import PbpError
from pbp.games.war import values
from pbp.games.war.state import Rules
from pbp.games.war.tables import MAX_FIGHTERS, MAX_STUN
from pbp.messages import _
from pbp.settings import Invalid, Settings


def _as_typed(value: Any) -> str:
    """A TOML value as a GM would type it at the desk, so that one reader serves both."""
    if isinstance(value, Mapping):
        value = [f"{key} {_scalar(item)}" for key, item in value.items()]
    text = (", ".join(map(_scalar, value)) or "none") if isinstance(value, list | tuple) else _scalar(value)
    try:
        return values.cleaned(text)
    except PbpError as error:
        raise Invalid(error) from None


def _scalar(value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise Invalid(_("should be a number, a word, or a plain list of them."))
    return str(value).lower() if isinstance(value, bool) else str(value)


Typed = Annotated[str, BeforeValidator(_as_typed)]


class SheetTable(Settings):
    role: Typed | None = None
    hp: Typed | None = None
    melee: Typed | None = None
    weapon: Typed | None = None
    firearm: Typed | None = None
    gun: Typed | None = None
    ammo: Typed | None = None
    grenades: Typed | None = None
    armour: Typed | None = None
    size: Typed | None = None
    crit_immune: Typed | None = None
    pace: Typed | None = None
    at: Typed | None = None
    stance: Typed | None = None
    cover: Typed | None = None
    behaviour: Typed | None = None

    def entries(self, *more: str) -> list[tuple[str, str]]:
        """What is filled in, of a sheet's keys and `more`. A gun comes before its ammunition."""
        texts = {key: getattr(self, key) for key in (*SheetTable.model_fields, *more)}
        return [(key, text) for key, text in texts.items() if text or (key, text) == ("armour", "")]


class Named(Settings):
    ru: str = ""
    aliases: tuple[str, ...] = ()


class WeaponTable(Named):
    kind: Literal["melee", "shoot"]
    power: int = Field(default=0, ge=-99, le=99)
    reload: int = Field(default=0, ge=0, le=99)
    ammo: int | None = Field(default=None, ge=0, le=9999)


class ArmourTable(Named):
    protects: Typed


class EnemyTypeTable(SheetTable, Named):
    gender: Literal["m", "f"] | None = None
    group: Typed | None = None
    show_hp: Typed | None = None
    side: Typed | None = None

    def all_entries(self) -> list[tuple[str, str]]:
        return self.entries("group", "show_hp", "side")


class EnemyTable(EnemyTypeTable):
    type: str = ""
    name: str = ""
    count: int = Field(default=1, ge=1, le=MAX_FIGHTERS)
    per_player: float = Field(default=0, ge=0, le=100)


class ArsenalTable(Settings):
    weapons: dict[str, WeaponTable] = Field(default_factory=dict)
    armour: dict[str, ArmourTable] = Field(default_factory=dict)
    enemy_types: dict[str, EnemyTypeTable] = Field(default_factory=dict)


class RulesTable(Settings):
    hit: Literal["beat", "meet"] = Rules.hit
    prone_target: int = Field(default=Rules.prone_target, ge=0, le=99)
    armour_stops_bullets: bool = Rules.armour_stops_bullets
    stun: int = Field(default=Rules.stun, ge=1, le=MAX_STUN)
    at_zero_hp: Literal["dead", "down"] = Rules.at_zero_hp
    forum_dice: bool = Rules.forum_dice

    def rules(self) -> Rules:
        return Rules(**{key: getattr(self, key) for key in RulesTable.model_fields})


class SceneTable(Settings):
    title: str = ""
    briefing: str = ""
    visibility: Typed | None = None
    cover: Typed | None = None
    rounds: Typed | None = None
    landmarks: Typed | None = None
    enemies: tuple[EnemyTable, ...] = ()


class Options(RulesTable, SceneTable, ArsenalTable):
    scenario: Typed | None = None
    campaign: bool = False


class Starter(SceneTable):
    roles: tuple[SheetTable, ...]
