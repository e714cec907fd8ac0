"""Reading a war post: the exact syntax, and the conditions and corrections that it allows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType

from pbp.games.war import reading_deeds, reading_omissions, reading_order
from pbp.games.war.reading_attacks import ATTACKS, WEAPONS
from pbp.games.war.reading_field import Field
from pbp.games.war.reading_moves import PACES
from pbp.language.orders.reader import read_post
from pbp.language.parts import Deed, Leftover, Part
from pbp.language.reading import Cast, Reading
from pbp.language.text.tokens import Term

_MOVE = re.compile(rf"(?:{'|'.join(PACES)})(?: (?:away|forward|(?:to|away from) (.+)))?")
_EMPTY = frozenset({"filler", "also", "be", "he", "it", "name", "article", "I", "my", "can", "wait", "now"})
_NEEDS = {
    "shoot": ("ammo", "firearm"),
    "reload": ("ammo",),
    "grenade": ("grenade",),
    "melee": ("blade",),
    "heal": ("dressing", "hurt"),
}
"""What each action cannot do without."""


def _is_empty(term: Term) -> bool:
    """`If I have one left`, `если она при мне`."""
    return term.concept in _EMPTY or term.word in ("left", "got")


def read(
    text: str,
    who: str,
    cast: Cast,
    *,
    foes: frozenset[str],
    landmarks: tuple[str, ...],
    weapons: Mapping[str, str] = MappingProxyType({}),
) -> Reading:
    """`weapons` gives the attack, `melee`, `shoot` or `grenade`, that each of the GM's weapons makes."""
    arms = [
        (concept, tuple(name for name, made in weapons.items() if made == kind))
        for concept, kind in WEAPONS.items()
    ]
    table = replace(cast, vocabulary=(("place", landmarks), *arms, *cast.vocabulary))
    field = Field(who, tuple(person.handle for person in cast.people), foes, landmarks)
    return read_post(text, who, table, _Rules(field))


@dataclass
class _Rules:
    field: Field
    package: str = "pbp.games.war"
    dice_are_orders: bool = True
    often_others: frozenset[str] = frozenset({*ATTACKS, "attack", "cover"})

    def exact(self, piece: str) -> Part | None:
        fighters = self.field.fighters
        kind, _, target = piece.partition(" ")
        if piece in ("standing", "sitting", "prone"):
            return Part("stance", piece)
        if piece in ("cover", "reload", "wait"):
            return Part(piece, piece)
        if kind in ATTACKS and target in fighters and (kind == "grenade" or target != self.field.who):
            return Part("action", kind, target)
        if kind == "heal" and (target in fighters or re.sub(" by [1-9][0-9]{0,4}$", "", target) in fighters):
            return Part("action", kind, target)
        if found := _MOVE.fullmatch(piece):
            goal = found[1]
            if not goal or goal in (*fighters, *self.field.landmarks) or re.fullmatch("-?[0-9]{1,9}", goal):
                return Part("move", kind, target)
        return None

    def parts(self, deed: Deed) -> list[Part]:
        return reading_deeds.parts(deed, self.field)

    def assemble(self, parts: list[Part]) -> list[Part]:
        return reading_order.assemble(parts)

    def lacks(self, order: list[Part]) -> frozenset[str]:
        return frozenset({"action", "stance"} - {part.slot.split()[0] for part in order})

    def omits(self, order: list[Part], leftover: Leftover) -> bool:
        return reading_omissions.omits(order, leftover, self.field)

    def restates(self, condition: Sequence[Term], part: Part) -> bool:
        """`If he is still alive` and `if I have a cartridge` go without content (B20, B27)."""
        telling = [term for term in condition if term.negated or not _is_empty(term)]
        named = {who for term in condition if term.concept == "name" for who in term.people}
        needs = {"alive", "manage", "usable", *_NEEDS.get(part.kind, ())}
        # `если она у меня есть`
        has_it = bool(telling) or ("be" in {term.concept for term in condition} and not named)
        if not has_it or not named <= {part.target.removeprefix("to "), self.field.who}:
            return False
        return all(term.concept in needs and not term.negated for term in telling)

    def replaces(self, new: Part, old: Part) -> bool:
        slots = {new.slot, old.slot}
        return len(slots) == 1 or slots == {"action", "hint"} or "wait" in slots
