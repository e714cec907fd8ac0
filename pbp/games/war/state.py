"""Everything that the game remembers between rounds."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from pbp.errors import PbpError, suggest
from pbp.games.war.tables import AVERAGE_HP, ZONES, Pace, Side, Stance, Zone
from pbp.language.people import Person
from pbp.language.text import folded
from pbp.messages import _

Behaviour = Literal["gm", "hold", "shoot", "charge", "fight", "flee"]
Outcome = Literal["won", "lost", "held", "ended"]

STARTERS = ("spain", "aztecs", "jungle", "pirates", "crusade", "prison")
OWN_SCENE = "own"


@dataclass(frozen=True)
class Rules:
    hit: Literal["beat", "meet"] = "beat"
    prone_target: int = 4
    armour_stops_bullets: bool = True
    stun: int = 3
    at_zero_hp: Literal["dead", "down"] = "dead"
    forum_dice: bool = False


@dataclass(frozen=True)
class Weapon:
    name: str = ""
    power: int = 0
    """A melee weapon's coefficient, or what a gun adds to a bullet's damage."""
    reload: int = 0
    """Rounds of reloading after each shot."""
    ammo: int | None = None
    """Shots that it is issued with; None if they are not counted."""


@dataclass(frozen=True)
class Sheet:
    role: str = ""
    hp: int = AVERAGE_HP
    melee: int = 1
    weapon: Weapon = Weapon()
    firearm: int = 3
    gun: Weapon | None = Weapon()
    armour: tuple[int, ...] = (0,) * len(ZONES)
    size: str = "human"
    crit_immune: bool = False
    pace: Pace = "run"
    """How fast a standing behaviour moves them."""

    @property
    def armoured(self) -> tuple[tuple[Zone, int], ...]:
        return tuple((zone, value) for zone, value in zip(ZONES, self.armour, strict=True) if value)


@dataclass(frozen=True)
class Modifier:
    """The GM's bonus or penalty to a fighter's shots and melee totals."""

    value: int
    reason: str
    lasting: bool = False


@dataclass(frozen=True)
class Fighter:
    who: str
    side: Side
    seat: int = 0
    """Which player's character this is, from 1; 0 for the game's own."""
    sheet: Sheet = Sheet()
    hp: int = AVERAGE_HP
    hp_shown: bool = True
    damage: int = 0
    """Damage seen in the thread, less healing. Not capped by `hp`, which that would give away."""
    dead: bool = False
    at: int = 0
    stance: Stance = "standing"
    cover: tuple[Zone, ...] = ()
    stun: int = 0
    modifier: Modifier | None = None
    ammo: int | None = None
    unloaded: int = 0
    """Rounds of reloading before the next shot."""
    grenades: int | None = None
    grenade_stun: int = 0
    """How hard their next grenade stuns; 0 leaves it to the rules."""
    behaviour: Behaviour | None = None
    """None if a player gives the orders."""
    groups: tuple[str, ...] = ()

    @property
    def up(self) -> bool:
        return self.hp > 0

    def with_hp(self, hp: int, rules: Rules) -> "Fighter":
        """B27: at 0 a fighter is dead or down, and has no stun."""
        if hp > 0:
            return replace(self, hp=hp, dead=False)
        return replace(self, hp=0, stun=0, dead=self.dead or rules.at_zero_hp == "dead")

    def healed(self, amount: int) -> "Fighter":
        return replace(self, hp=min(self.sheet.hp, self.hp + amount), damage=max(0, self.damage - amount))


@dataclass(frozen=True)
class Landmark:
    name: str
    at: int


@dataclass(frozen=True)
class Distance:
    """The GM's word on how far apart two fighters are, whatever the line says."""

    pair: tuple[str, str]
    """In alphabetical order."""
    metres: int


@dataclass(frozen=True)
class Scene:
    key: str = OWN_SCENE
    title: str = ""
    briefing: str = ""
    visibility: str = "good"
    cover: tuple[Zone, ...] = ("legs", "belly")
    """What the order `cover` hides here."""
    rounds: int = 0
    """Whoever is up after this round has survived; 0 for a fight to the end."""
    landmarks: tuple[Landmark, ...] = ()
    distances: tuple[Distance, ...] = ()
    ended: bool = False

    def landmark(self, name: str) -> Landmark | None:
        return next((mark for mark in self.landmarks if folded(mark.name) == folded(name)), None)

    @cached_property
    def _set_distances(self) -> dict[tuple[str, str], int]:
        return {distance.pair: distance.metres for distance in self.distances}

    def distance(self, one: Fighter, other: Fighter) -> int:
        on_the_line = abs(one.at - other.at)
        return self._set_distances.get(pair_of(one.who, other.who), on_the_line)


@dataclass(frozen=True)
class Names:
    """What an entry of the arsenal is called."""

    en: str
    ru: str
    aliases: tuple[str, ...] = ()

    def spoken(self, language: str) -> str:
        return self.ru if language == "ru" else self.en

    @property
    def all(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.en, self.ru, *self.aliases)))


@dataclass(frozen=True)
class WeaponType:
    names: Names
    kind: Literal["melee", "shoot"]
    weapon: Weapon


@dataclass(frozen=True)
class ArmourType:
    names: Names
    armour: tuple[int, ...]


@dataclass(frozen=True)
class EnemyType:
    names: Names
    model: Fighter
    gender: Literal["m", "f"] | None = None


@dataclass(frozen=True)
class Arsenal:
    weapons: tuple[WeaponType, ...] = ()
    armour: tuple[ArmourType, ...] = ()
    enemies: tuple[EnemyType, ...] = ()

    def __add__(self, other: "Arsenal") -> "Arsenal":
        """A name is looked up from the left, so the left one's entries win."""
        return Arsenal(self.weapons + other.weapons, self.armour + other.armour, self.enemies + other.enemies)


@dataclass(frozen=True)
class Battle:
    fighters: tuple[Fighter, ...]
    scene: Scene = Scene()
    rules: Rules = Rules()
    round: int = 1
    """The round to be played next."""
    campaign: bool = False
    language: str = "en"
    extras: tuple[Person, ...] = ()
    own_arsenal: Arsenal = Arsenal()

    @cached_property
    def named(self) -> dict[str, Fighter]:
        return {fighter.who: fighter for fighter in self.fighters}

    def fighter(self, who: str) -> Fighter:
        if who not in self.named:
            raise PbpError(
                _('There is no fighter "{who}" in this scene.', who=who), suggest(who, list(self.named))
            )
        return self.named[who]

    def standing(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side == side and fighter.up]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        return self.standing("enemy" if fighter.side == "players" else "players")

    def nearest_foes(self, fighter: Fighter) -> list[Fighter]:
        """All who are equally near, by name, so that the order of the roster decides nothing."""
        ranged = [(self.scene.distance(fighter, foe), foe) for foe in self.foes(fighter)]
        least = min((metres for metres, _ in ranged), default=0)
        return sorted((foe for metres, foe in ranged if metres == least), key=lambda foe: foe.who)

    def with_fighter(self, changed: Fighter) -> "Battle":
        return replace(self, fighters=tuple((self.named | {changed.who: changed}).values()))

    @property
    def players(self) -> list[Fighter]:
        return sorted((fighter for fighter in self.fighters if fighter.seat), key=lambda player: player.seat)

    @property
    def outcome(self) -> Outcome | None:
        """It follows from the position, so reinforcements or healing reopen a scenario."""
        if self.scene.ended:
            return "ended"
        if not any(player.up for player in self.players):
            return "lost"
        if any(fighter.side == "enemy" for fighter in self.fighters) and not self.standing("enemy"):
            return "won"
        return "held" if 0 < self.scene.rounds < self.round else None

    @property
    def next_scenario(self) -> str | None:
        """W1: the starter that follows this scene in a campaign."""
        order = (OWN_SCENE, *STARTERS)
        later = order[order.index(self.scene.key) + 1 :]
        return later[0] if self.campaign and later else None

    @property
    def between_scenarios(self) -> bool:
        return self.outcome is not None and self.next_scenario is not None


def pair_of(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)
