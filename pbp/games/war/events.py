"""What happens in a round, as data for the templates. No event holds anyone's hit points."""

from dataclasses import dataclass
from typing import Literal

from pbp.games.war.orders import Move
from pbp.games.war.tables import Stance, Zone

Obstacle = Literal[
    "target_out", "out_of_reach", "no_gun", "no_ammo", "unloaded", "no_grenades", "patient_dead", "no_amount"
]


@dataclass(frozen=True)
class Term:
    """One addend of a target number or of a total."""

    key: str
    value: int
    detail: str | int = ""


@dataclass(frozen=True)
class Roll:
    who: str
    faces: tuple[int, ...]
    terms: tuple[Term, ...]
    typed: bool
    """The faces were typed in a post, so nobody can verify them."""

    @property
    def natural(self) -> int:
        return sum(self.faces)

    @property
    def total(self) -> int:
        return self.natural + sum(term.value for term in self.terms)


@dataclass(frozen=True)
class Wound:
    victim: str
    force: int
    """The damage before armour."""
    zone: Zone | None = None
    location_die: int = 0
    damage_die: int = 0
    power: int = 0
    """The gun's share of `force`."""
    armour: int = 0
    covered: bool = False

    @property
    def damage(self) -> int:
        return max(0, self.force - self.armour)


@dataclass(frozen=True)
class Moved:
    who: str
    move: Move
    start: int
    end: int
    lost_cover: bool
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True)
class TookStance:
    who: str
    stance: Stance
    after_attack: bool
    kind: Literal["stance"] = "stance"


@dataclass(frozen=True)
class TookCover:
    who: str
    zones: tuple[Zone, ...]
    kind: Literal["cover"] = "cover"


@dataclass(frozen=True)
class Reloaded:
    who: str
    rounds_left: int
    kind: Literal["reloaded"] = "reloaded"


@dataclass(frozen=True)
class Healed:
    who: str
    patient: str
    amount: int
    """What came back, which is less than was ordered if the wounds were less."""
    kind: Literal["healed"] = "healed"


@dataclass(frozen=True)
class Lapsed:
    who: str
    target: str
    obstacle: Obstacle
    kind: Literal["lapsed"] = "lapsed"


@dataclass(frozen=True)
class Shot:
    who: str
    target: str
    terms: tuple[Term, ...]
    target_number: int
    roll: Roll
    result: Literal["miss", "hit", "crit"]
    crit_resisted: bool
    wound: Wound | None
    kind: Literal["shot"] = "shot"


@dataclass(frozen=True)
class Grenade:
    who: str
    victims: tuple[str, ...]
    roll: Roll
    score: int
    effect: Literal["stun", "fragment", "blast"]
    stun: int
    wounds: tuple[Wound, ...]
    kind: Literal["grenade"] = "grenade"


@dataclass(frozen=True)
class Melee:
    attacker: Roll
    defender: Roll
    mutual: bool
    wound: Wound | None
    kind: Literal["melee"] = "melee"


@dataclass(frozen=True)
class Fell:
    who: str
    dead: bool
    kind: Literal["fell"] = "fell"


@dataclass(frozen=True)
class ScenarioBegan:
    key: str
    kind: Literal["scenario"] = "scenario"


Event = (
    Moved
    | TookStance
    | TookCover
    | Reloaded
    | Healed
    | Lapsed
    | Shot
    | Grenade
    | Melee
    | Fell
    | ScenarioBegan
)
