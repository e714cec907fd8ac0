"""An order: its parts in the order written, and its canonical English."""

import re
from dataclasses import dataclass
from typing import Literal, TypeVar, cast

from pbp.errors import PbpError
from pbp.games.war.state import Battle
from pbp.games.war.tables import MAX_METRES, SHOOTER_STANCE, SPEED, Pace, Stance
from pbp.language.text import bare
from pbp.messages import ByFrontEnd, _

AttackKind = Literal["melee", "shoot", "grenade"]


@dataclass(frozen=True)
class Move:
    pace: Pace = "run"
    way: Literal["", "to", "away", "away from", "forward"] = ""
    goal: str | int = ""
    """A fighter, a landmark or a position in metres."""

    def __str__(self) -> str:
        return f"{self.pace} {self.way} {self.goal}".strip()


@dataclass(frozen=True)
class Attack:
    kind: AttackKind
    target: str

    def __str__(self) -> str:
        return f"{self.kind} {self.target}"


@dataclass(frozen=True)
class Heal:
    patient: str
    amount: int | None = None

    def __str__(self) -> str:
        return f"heal {self.patient}" + ("" if self.amount is None else f" by {self.amount}")


@dataclass(frozen=True)
class TypedDice:
    """Faces that the forum rolled for the attack (B2)."""

    faces: tuple[int, ...]

    def __str__(self) -> str:
        return "rolled " + "+".join(map(str, self.faces))


Word = Stance | Literal["cover", "reload", "wait"]
Part = Move | Attack | Heal | TypedDice | Word
Kind = TypeVar("Kind", Move, Attack, Heal, TypedDice)


@dataclass(frozen=True)
class Order:
    parts: tuple[Part, ...] = ("wait",)

    def __str__(self) -> str:
        return ", ".join(map(str, self.parts))

    def every(self, kind: type[Kind]) -> list[Kind]:
        return [part for part in self.parts if isinstance(part, kind)]

    def swapped(self, old: Part, new: Part | None) -> "Order":
        """The same order with one part replaced, or left out."""
        parts = (new if part == old else part for part in self.parts)
        return Order(tuple(part for part in parts if part) or ("wait",))

    @property
    def move(self) -> Move | None:
        return next(iter(self.every(Move)), None)

    @property
    def heal(self) -> Heal | None:
        return next(iter(self.every(Heal)), None)

    @property
    def attack(self) -> AttackKind | None:
        return next((attack.kind for attack in self.every(Attack)), None)

    @property
    def targets(self) -> list[str]:
        return [attack.target for attack in self.every(Attack)]

    @property
    def typed_faces(self) -> tuple[int, ...]:
        return next((typed.faces for typed in self.every(TypedDice)), ())

    def stance(self, *, after_attack: bool) -> Stance | None:
        """B29: a stance written after the attack applies after all attacks."""
        attacked = False
        for part in self.parts:
            attacked = attacked or isinstance(part, Attack)
            if part in SHOOTER_STANCE and attacked == after_attack:
                return part
        return None


WAIT = Order()

_MOVE = re.compile(rf"({'|'.join(SPEED)})(?: (away|forward)| (to|away from) (.+))?")
_ATTACK = re.compile(r"(melee|shoot|grenade) (.+)")
_HEAL = re.compile(r"heal (.+?)(?: by ([1-9][0-9]{0,4}))?")
_TYPED = re.compile(r"rolled ((?:10|[1-9])(?:\+(?:10|[1-9]))*)")


def parse_order(battle: Battle, who: str, canonical: str) -> Order:
    battle.fighter(who)
    order = parse_parts(battle, canonical)
    if rivals := rival_parts(order):
        raise PbpError(
            _("A round allows one move, one action and one change of stance."),
            ByFrontEnd(terminal=_("Keep one of: {parts}.", parts=" / ".join(map(str, rivals)))),
        )
    if order.attack != "grenade" and who in order.targets:
        raise PbpError(_("{who} cannot be the target of their own attack. Name another fighter.", who=who))
    return order


def parse_parts(battle: Battle, canonical: str) -> Order:
    """Every part, whether or not a round has room for them all."""
    return Order(tuple(dict.fromkeys(_part(battle, written) for written in canonical.split(", "))))


def rival_parts(order: Order) -> list[Part]:
    """B29: parts of which a round allows only one. One melee or grenade may have several targets."""
    attacks = order.every(Attack)
    if order.attack != "shoot" and all(attack.kind == order.attack for attack in attacks):
        attacks = attacks[:1]
    limited: list[list[Part]] = [
        [*order.every(Move)],
        [*attacks, *order.every(Heal)],
        [part for part in order.parts if part in SHOOTER_STANCE],
        [*order.every(TypedDice)],
    ]
    return next((parts for parts in limited if len(parts) > 1), [])


def _part(battle: Battle, written: str) -> Part:
    if written in SHOOTER_STANCE or written in ("cover", "reload", "wait"):
        return cast(Word, written)
    if found := _ATTACK.fullmatch(written):
        return Attack(cast(AttackKind, found[1]), battle.fighter(found[2]).who)
    if found := _HEAL.fullmatch(written):
        return Heal(battle.fighter(found[1]).who, int(found[2]) if found[2] else None)
    if found := _TYPED.fullmatch(written):
        return TypedDice(tuple(map(int, found[1].split("+"))))
    if (found := _MOVE.fullmatch(written)) and (goal := _goal(battle, found[4] or "")) is not None:
        return Move(cast(Pace, found[1]), found[2] or found[3] or "", goal)  # type: ignore[arg-type]
    examples = "prone; run to 20; shoot NAME; melee NAME; grenade NAME; heal NAME by 5; cover; reload; wait"
    raise PbpError(
        _('"{text}" is not part of an order.', text=written[:80]),
        ByFrontEnd(terminal=_("Examples: {examples}.", examples=examples)),
    )


def _goal(battle: Battle, written: str) -> str | int | None:
    if written not in battle.named and re.fullmatch(r"-?[0-9]+", written):
        return int(written) if len(written) < 10 and abs(int(written)) <= MAX_METRES else None
    return written if written == bare(written) else None
