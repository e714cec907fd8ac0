"""What the record holds. These shapes are the stored format: add fields only with defaults."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, TypeAdapter, ValidationError

from pbp.board import Board
from pbp.dice.requests import Request
from pbp.errors import PbpError
from pbp.forum.posts import Post
from pbp.messages import _
from pbp.referee.proof.block import Block
from pbp.referee.store.record import RESTORE

PUBLIC = "public"
INBOX = "inbox"
"""Channels. A private thread's channel is its address."""

DraftKind = Literal[
    "opening",
    "summary",
    "erratum",
    "notice",
    "handover",
    "rolls",
    "interim",
    "reminder",
    "private",
    "prod",
    "question",
    "readback",
]
SENT_UNASKED = ("private", "prod", "question", "readback")
"""Kinds that a run sends by itself in a game with read-backs."""
RulingKind = Literal[
    "order",
    "accept",
    "refuse",
    "override",
    "extend",
    "pause",
    "resume",
    "reopen",
    "undo",
    "correct",
    "account",
    "config",
    "reveal",
]


@dataclass(frozen=True)
class Standing:
    """Where a turn starts: the state, and what the thread has been told."""

    state: str
    terms: str
    facts: dict[str, str] = field(default_factory=dict)
    rules: str = ""
    seal: str = ""
    seeds: tuple[str, ...] = ()
    seeding: bool = False
    """A post has committed to a chain, and no summary has listed the players' words since."""
    over: bool = False
    names: dict[str, str] = field(default_factory=dict)
    seeding_since: int = 0
    """The first turn to gather them. 0 after a commitment in format 1, which promised them to that turn."""
    sealed: dict[str, str] = field(default_factory=dict)
    """The game's facts that are still sealed."""
    secret_rolls: tuple[str, ...] = ()
    """The names of those that are still sealed."""
    secret_count: int = 0
    """How many have been sealed since the last commitment."""
    private_events: str = "[]"
    """Every event so far that was for one player alone."""

    @property
    def takes_own_seeds(self) -> bool:
        return self.seeding and not self.seeding_since


@dataclass(frozen=True)
class Outcome:
    title: str
    standing: Standing
    board: Board | None
    events: str = "[]"


@dataclass(frozen=True)
class Channel:
    """How players are told to send their orders."""

    via: str
    tag: str = ""
    """Only for messages."""


@dataclass(frozen=True)
class Opened:
    """The turn begins, or begins again after an erratum."""

    standing: Standing
    earliest: datetime
    latest: datetime
    """The post that opened it appeared between these two moments."""
    deadline: datetime | None = None
    beacon_round: int | None = None
    channel: Channel | None = None


@dataclass(frozen=True)
class Configured:
    terms: str


@dataclass(frozen=True)
class Ruling:
    kind: RulingKind
    at: datetime
    reason: str = ""
    who: str = ""
    key: str = ""
    value: str = ""
    private: bool = False
    through: int = 0
    """The last version of any post that the GM could have seen."""
    phase: str = "open"
    number: int = 0
    source: int = 0
    """The late version that it answers."""
    locked: tuple[str, ...] = ()
    """Those whose orders an extension fixes as they stand."""
    words: str = ""
    """What the GM typed for a character, in a game that is told in prose."""
    routine: bool = False

    @property
    def is_restart(self) -> bool:
        """A change of the config that threw the position away. The new terms follow it."""
        return (self.kind, self.key) == ("config", "restart")

    @property
    def moment(self) -> datetime | None:
        """The new deadline, for a ruling that sets one."""
        return (
            datetime.fromisoformat(self.value) if self.kind in ("extend", "resume") and self.value else None
        )


@dataclass(frozen=True)
class Moved:
    """The posted deadline left too little time, so a later one applies."""

    deadline: datetime
    quietly: bool = False
    """Nobody had written, and the thread is not told."""


@dataclass(frozen=True)
class Frozen:
    at: datetime
    through: int
    grace: timedelta


@dataclass(frozen=True)
class Rolled:
    at: datetime
    seeds: tuple[str, ...] = ()
    beacon: str = ""
    unclear_holds: bool = False


@dataclass(frozen=True)
class FixedRoll:
    """A request whose faces someone may have seen."""

    who: str
    number: int
    request: Request
    source: str = ""
    """The post that asked for it."""
    movable: bool = False
    """That post was pasted, or is unknown, so the same request in another may be this one."""
    by_gm: bool = False
    serial: int = 0
    """A secret roll's place among all of them, which picks its secret."""


@dataclass(frozen=True)
class Prose:
    text: str


def _with_format(stored: Any) -> Any:
    """Blocks in format 1 were stored without its number."""
    return {"version": 1, **stored} if isinstance(stored, dict) else stored


@dataclass(frozen=True)
class Draft:
    kind: DraftKind
    turn: int
    revision: str
    parts: tuple[str, ...]
    at: datetime
    dialect: str
    who: str = ""
    """The player whom a question is for."""
    to: str = ""
    """The account that gets it privately; empty for the public thread."""
    topic: str = ""
    """What it is about. Once one is posted, no other is drafted on the same topic."""
    deadline: datetime | None = None
    block: Annotated[Block, BeforeValidator(_with_format)] | None = None
    outcome: Outcome | None = None
    channel: Channel | None = None
    rebuilt: bool = False
    """Another copy of the game drafted it, and this one found it in the thread."""
    through: int = 0
    """The last version of any post that had been seen."""
    choices: tuple[str, ...] = ()
    """The orders that a question numbers."""
    orders: dict[str, str] = field(default_factory=dict, hash=False)
    """Those that a read-back tells of."""

    @property
    def beacon_round(self) -> int | None:
        return int(self.block.next_round) if self.block and self.block.next_round else None


@dataclass(frozen=True)
class Progress:
    """A step on a draft's way to the forum."""

    step: Literal[
        "shown",
        "approved",
        "sending",
        "sent",
        "refused",
        "moderated",
        "seen",
        "posted",
        "unmarked",
        "missed",
        "withdrawn",
    ]
    """`shown`: printed for the GM, or copied. `sent`: a part of a private message has gone.

    `unmarked`: the GM took back their word that it was posted.
    `missed`: marked as posted, but still not in the thread once the beacon round was out."""
    revision: str
    at: datetime
    part: int = 0
    post: Post | None = None


@dataclass(frozen=True)
class Unopened:
    """The post that opened this turn was not out after all, so the turn before is the present one again."""

    through: int
    """The versions filed under this turn up to this one are void."""


@dataclass(frozen=True)
class Departed:
    """An account no longer plays this character. What it wrote until then stands."""

    account: str
    who: str
    at: datetime
    through: int


@dataclass(frozen=True)
class Unread:
    """A player's message was left unopened, because its subject lacks the game's tag."""

    who: str


@dataclass(frozen=True)
class Inherited:
    """A new GM has taken the game over."""

    at: datetime


@dataclass(frozen=True)
class Note:
    """Something that the GM should know. `status/note_wording.py` words it."""

    code: str
    name: str = ""
    key: str = ""
    """What else it takes to tell that the cause is gone."""


@dataclass(frozen=True)
class Settled:
    """The cause of a note is gone."""

    note: Note


Entry = (
    Opened
    | Configured
    | Ruling
    | Moved
    | Frozen
    | Rolled
    | FixedRoll
    | Prose
    | Draft
    | Progress
    | Unopened
    | Departed
    | Unread
    | Inherited
    | Note
    | Settled
)
ENTRY_TYPES: dict[str, type[Entry]] = {kind.__name__: kind for kind in Entry.__args__}


@dataclass(frozen=True)
class Version:
    """A post as it stood when we saw it."""

    channel: str
    post: Post
    seen: datetime
    gone: bool = False
    pasted: bool = False
    doubtful: bool = False
    """It may have been written for the turn before."""
    reverted: bool = False
    """Pasted words that had since been replaced: an old paste, or a change of mind."""
    foreign: bool = False
    """A message whose subject may name another game."""
    early: bool = False
    """Sent in private during the turn before, which took orders only in the thread."""


Stored = TypeVar("Stored")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object) -> str:
    kind: Any = type(value)
    return _adapter(kind).dump_json(value).decode()


def load(kind: type[Stored], data: str) -> Stored:
    try:
        value: Stored = _adapter(kind).validate_json(data)  # type: ignore[arg-type]
    except ValidationError:
        raise PbpError(_("An entry in the game's record is damaged."), RESTORE) from None
    return value
