"""A player's order, and its canonical English."""

import re
from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from pbp.errors import PbpError
from pbp.games.streetball.state import Trait
from pbp.messages import _

Action = Literal["block", "pass", "throw", "shoot", "pickup", "intercept", "hold"]


@dataclass(frozen=True)
class Play:
    """What a player does in a round: at most one move, then at most one action."""

    move: int | None = None
    feint: bool = False
    action: Action | None = None
    cell: int | None = None
    """The steal cell of a block, or the target of a throw."""
    receiver: str | None = None
    trait: Trait | None = None

    def __str__(self) -> str:
        parts = [] if self.move is None else [f"{'feint' if self.feint else 'move'} {self.move}"]
        if self.action:
            words = (self.action, self.cell, self.receiver, self.trait)
            parts.append(" ".join(str(word) for word in words if word is not None))
        return ", ".join(parts)


HOLD = Play(action="hold")


@dataclass(frozen=True)
class Order:
    """A play, the choices that may go with any order, or both."""

    play: Play | None = None
    start: int | None = None
    jump: str | None = None
    restart: int | None = None
    carry: str | None = None
    raises: tuple[Trait, ...] | None = None
    """Empty for a player who has declined to raise anything."""

    def __str__(self) -> str:
        choices = {"start": self.start, "jump": self.jump, "restart": self.restart, "carry": self.carry}
        parts = [str(self.play)] if self.play else []
        parts += [f"{word} {value}" for word, value in choices.items() if value is not None]
        if self.raises is not None:
            parts += [f"raise {trait}" for trait in self.raises or ("none",)]
        return ", ".join(parts)

    def updated(self, later: "Order") -> "Order":
        """A later order replaces only what it speaks of: the play as a whole, and each choice."""
        given = {field.name: getattr(later, field.name) for field in fields(later)}
        return replace(self, **{name: value for name, value in given.items() if value is not None})


NO_ORDER = Order()

_CELL = r"-?[0-9]{1,9}"
_SKILL = "accuracy|agility|toughness"
_ORDER = re.compile(
    rf"""
    (?: (?P<stands>hold|block(?:\ (?P<steal>{_CELL}))?),\ |
        (?:(?P<pace>move|feint)\ (?P<move>{_CELL}),\ )?
        (?:(?P<acts>pass\ (?P<receiver>[^,]+)|throw\ (?P<aim>{_CELL})|shoot(?:\ (?P<trait>{_SKILL}))?
            |pickup|intercept),\ )? )
    (?:start\ (?P<start>{_CELL}),\ )?
    (?:jump\ (?P<jump>[^,]+),\ )?
    (?:restart\ (?P<restart>{_CELL}),\ )?
    (?:carry\ (?P<carry>[^,]+),\ )?
    (?: (?P<declines>raise\ none,\ ) | (?:raise\ (?P<lesson>{_SKILL}),\ )? (?:raise\ (?P<flair>flair),\ )? )
    """,
    re.VERBOSE,
)


def parse(canonical: str, handles: Collection[str]) -> Order:
    """The inverse of `str(order)`. Whether the order is legal is for the rules to say."""
    found = _ORDER.fullmatch(f"{canonical}, ")
    if not found:
        raise PbpError(
            _(
                '"{text}" is not a streetball order. Write a move, an action or both, such as "move '
                '6, shoot"; "block" and "hold" take no move.',
                text=canonical[:80],
            )
        )
    for name in found.group("receiver", "jump", "carry"):
        if name is not None and name not in handles:
            raise PbpError(
                _('Nobody here is called "{who}".', who=name[:80]),
                _("The players are {players}.", players=", ".join(handles)),
            )
    raises: Any = tuple(trait for trait in found.group("lesson", "flair") if trait)
    return Order(
        _play(found),
        start=_number(found["start"]),
        jump=found["jump"],
        restart=_number(found["restart"]),
        carry=found["carry"],
        raises=raises if raises or found["declines"] else None,
    )


def _play(found: re.Match[str]) -> Play | None:
    deed = found["stands"] or found["acts"]
    if not deed and not found["pace"]:
        return None
    # The pattern has already limited these words to their fixed choices.
    action: Any = deed.split()[0] if deed else None
    trait: Any = found["trait"]
    cell = _number(found["steal"] or found["aim"])
    return Play(_number(found["move"]), found["pace"] == "feint", action, cell, found["receiver"], trait)


def _number(digits: str | None) -> int | None:
    return None if digits is None else int(digits)
