"""A town: who sits in it, with which roles, and what time it is."""

from dataclasses import dataclass
from typing import Literal

Team = Literal["town", "mafia"]
Status = Literal["alive", "leaving", "eliminated", "killed", "removed"]
"""The host has removed whoever is `leaving`; the next summary shows their role."""

ACTIONS = ("block", "protect", "kill", "investigate", "track")
"""In the order in which a night resolves them."""
NO_ACTION = "none"
USE = "use"
"""The action of a role that the host resolves."""


@dataclass(frozen=True)
class Role:
    name: str
    team: Team
    action: str
    """Empty for none."""
    appears: Team
    """What a cop is told."""
    ability: str = ""
    """The host's own word for an action that is USE."""

    @classmethod
    def of(cls, name: str, team: Team, word: str, appears: Team) -> "Role":
        if word in ("", NO_ACTION, *ACTIONS):
            return cls(name, team, "" if word == NO_ACTION else word, appears)
        return cls(name, team, USE, appears, word)

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.action, "kill" if self.team == "mafia" else ""))))


@dataclass(frozen=True)
class Seat:
    who: str
    status: Status = "alive"
    role: str = ""
    """Empty before the deal, and where a replay from public facts cannot know it."""


@dataclass(frozen=True)
class Town:
    seats: tuple[Seat, ...]
    deck: tuple[Role, ...]
    """One role for each seat, in no seat's order."""
    phase: Literal["deal", "day", "night", "over"] = "deal"
    day: int = 1
    plurality: bool = False
    """At the deadline the most votes eliminate, with no majority needed."""
    count_every: int = 25
    called_off: bool = False
    """The host has ended the game with no winner, and this turn is not played."""

    @property
    def living(self) -> list[str]:
        return [seat.who for seat in self.seats if seat.status == "alive"]

    @property
    def shown(self) -> list[Seat]:
        """Those whose roles everyone knows."""
        return [
            seat for seat in self.seats if self.phase == "over" or seat.status not in ("alive", "leaving")
        ]

    @property
    def roles(self) -> dict[str, Role]:
        return {role.name: role for role in self.deck}

    def role_of(self, who: str) -> Role:
        return self.roles[next(seat.role for seat in self.seats if seat.who == who)]

    @property
    def winner(self) -> Team | Literal["nobody"] | None:
        """By the roles of the dead alone, so that anyone can work it out."""
        mafia = sum(role.team == "mafia" for role in self.deck) - sum(
            self.roles[seat.role].team == "mafia" for seat in self.shown if seat.status != "alive"
        )
        if not mafia:
            return "town" if self.living else "nobody"
        return "mafia" if 2 * mafia >= len(self.living) else None
