"""A vote or a night action, and its canonical English."""

import re
from dataclasses import dataclass

from pbp.errors import PbpError
from pbp.games.mafia.state import ACTIONS, USE, Town
from pbp.language.text import visible
from pbp.messages import _

NO_ELIMINATION = "no elimination"
EFFECTS = (*ACTIONS, "nothing")


@dataclass(frozen=True)
class Order:
    action: str
    target: str = ""
    effect: str = ""
    """What the host rules that `use` does: one of EFFECTS, or `tell` and the words for the player."""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.action, self.target))) + (
            f", {self.effect}" if self.effect else ""
        )


def parse(town: Town, who: str, canonical: str) -> Order:
    deed, _comma, effect = canonical.partition(", ")
    action, _space, target = deed.partition(" ")
    plain: tuple[str, ...]
    aimed: tuple[str, ...]
    if town.phase == "day":
        plain, aimed = ("unvote", NO_ELIMINATION), ("vote",)
    else:
        plain, aimed = ("hold",), town.role_of(who).actions if town.phase == "night" else ()
    if canonical in plain and who in town.living:
        return Order(canonical)
    ruled = action == USE and (effect in EFFECTS or effect.startswith("tell "))
    if action not in aimed or who not in town.living or (effect and not ruled):
        forms = [*(f"{one} …" for one in aimed), *plain]
        raise PbpError(
            _("{name} can give only these orders now: {orders}.", name=who, orders=", ".join(forms))
        )
    if target not in town.living:
        raise PbpError(_("{name} is not a living player.", name=target))
    if target == who and action != "vote":
        raise PbpError(_("A night action cannot be aimed at oneself."))
    return Order(action, target, _as_a_fact(effect))


def _as_a_fact(words: str) -> str:
    """With the punctuation that a proof can hold."""
    kept = re.sub(r"[^\w,.()-]|_|-{2,}", " ", visible(words).translate(str.maketrans("!?;:", "..,,")))
    return " ".join(kept.split()).rstrip(".")
