"""What happens, as data for the templates."""

from dataclasses import dataclass

from pbp.games.mafia.state import Role
from pbp.games.protocol import PrivateEvent
from pbp.games.voting.majority import Count


@dataclass(frozen=True)
class Dealt:
    kind: str = "dealt"


@dataclass(frozen=True)
class Voted:
    count: Count
    kind: str = "voted"


@dataclass(frozen=True)
class Left:
    who: str
    role: Role
    kind: str
    """`eliminated`, `killed` or `removed`."""


@dataclass(frozen=True)
class Quiet:
    kind: str
    """`no_elimination` or `no_death`."""


@dataclass(frozen=True)
class RoleGiven(PrivateEvent):
    role: Role
    partners: tuple[str, ...]
    """The rest of the mafia, for one of them."""
    kind: str = "role"


@dataclass(frozen=True)
class Result(PrivateEvent):
    night: int
    target: str
    kind: str
    """`investigate`, `track`, `tell`, or `no_result`."""
    found: str = ""
    """A team, whom the target visited, or the host's words."""


Event = Dealt | Voted | Left | Quiet | RoleGiven | Result
