"""The table: who sits at it, what their sheets say, and whose move it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal


@dataclass(frozen=True)
class Counter:
    value: int = 0
    most: int | None = None

    def __str__(self) -> str:
        return str(self.value) if self.most is None else f"{self.value}/{self.most}"


@dataclass(frozen=True)
class Condition:
    rounds: int = 0
    """How many more of its bearer's moves it lasts; with 0, until it is lifted."""
    fresh: bool = False
    """It came in this turn, which does not count."""


@dataclass(frozen=True)
class Character:
    who: str
    missed: int = 0
    counters: Mapping[str, Counter] = field(default_factory=dict)
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    """Named rolls and values. They are never published."""
    initiative: int | None = None
    rolling: str = ""
    """The initiative roll that is made when the turn closes."""


@dataclass(frozen=True)
class Event:
    kind: Literal[
        "counter", "condition", "lifted", "expired", "joined", "left", "initiative", "peace", "refused"
    ]
    who: str = ""
    name: str = ""
    was: str = ""
    now: str = ""


@dataclass(frozen=True)
class Story:
    seats: tuple[Character, ...]
    turns: int = 0
    played: int = 0
    ended: bool = False
    monsters: tuple[Character, ...] = ()
    counters: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    shows_monsters: bool = False
    initiative: str = "1d20"
    together: bool = False
    """In a fight everyone posts each turn, so a turn is a whole round."""
    round: int = 0
    """0 outside a fight."""
    up: str = ""
    """The player whose move it is; empty when it is everyone's."""
    changes: tuple[Event, ...] = ()
    """What has changed in the open turn, for its summary to tell."""

    @property
    def over(self) -> bool:
        return self.ended or 0 < self.turns <= self.played

    @property
    def everyone(self) -> tuple[Character, ...]:
        return self.seats + self.monsters

    def character(self, who: str) -> Character:
        return next(one for one in self.everyone if one.who == who)

    def is_monster(self, who: str) -> bool:
        return any(one.who == who for one in self.monsters)

    def hides(self, who: str, counter: str) -> bool:
        return counter in self.hidden or (not self.shows_monsters and self.is_monster(who))

    def shown(self, one: Character) -> dict[str, Counter]:
        return {name: counter for name, counter in one.counters.items() if not self.hides(one.who, name)}

    @property
    def counter_names(self) -> tuple[str, ...]:
        held = (name for one in self.everyone for name in one.counters)
        return tuple(dict.fromkeys((*self.counters, *self.hidden, *held)))

    @property
    def order(self) -> list[Character]:
        """Those who have an initiative, highest first. On a tie players go first, and then names in order."""
        ranked = (one for one in self.everyone if one.initiative is not None)
        return sorted(ranked, key=lambda one: (-(one.initiative or 0), self.is_monster(one.who), one.who))

    @property
    def moving(self) -> list[str]:
        """Who moves in this turn: the player who is up, after the monsters that come just before."""
        if not self.up:
            return [one.who for one in (self.order if self.round else self.everyone)]
        order = [one.who for one in self.order]
        place = order.index(self.up)
        before = order[:place] if self.round == 1 else order[place + 1 :] + order[:place]
        moving = [self.up]
        while before and self.is_monster(before[-1]):
            moving.insert(0, before.pop())
        return moving

    def with_character(self, changed: Character) -> "Story":
        def swapped(group: tuple[Character, ...]) -> tuple[Character, ...]:
            return tuple(changed if one.who == changed.who else one for one in group)

        return replace(self, seats=swapped(self.seats), monsters=swapped(self.monsters))

    def telling(self, event: Event) -> "Story":
        return replace(self, changes=(*self.changes, event))
