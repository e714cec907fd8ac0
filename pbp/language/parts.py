"""What the reader and a game hand each other: deeds one way, parts of an order the other."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal, NamedTuple, Protocol

from pbp.language.text.tokens import WORD, Term


class Footing(IntEnum):
    """How surely some words give the author's own deed of this turn."""

    NONE = 0
    """Someone else's, another time's, or praise."""
    MENTION = 1
    """In passing, as in `after a feint` or `hoping for a rebound`. Beside an order it may be part of it."""
    STRAY = 2
    """Probably not, but worth a question if it names a target."""
    FAINT = 3
    """Perhaps. Never obeyed, and a question if it would change the order."""
    TOLD = 4
    """Narrated. Obeyed when it is whole; otherwise colour, unless it names a target."""
    FIRM = 5


@dataclass(slots=True)
class Deed:
    """An action word with the words that go with it, or such words alone."""

    head: Term | None = None
    details: list[Term] = field(default_factory=list)
    footing: Footing = Footing.FIRM
    start: int = 0
    end: int = 0
    sentence: int = 0
    openers: tuple[str, ...] = ()
    """What leads into its clause, and the clause's `first`, `also` and `same`."""
    negated: bool = False
    unknown_verb: bool = False
    """The author does something that the vocabulary has no word for."""
    is_present: bool = False
    """That verb is in the first person and the present: `поджигаю`, `I barricade`."""
    leads: bool = False
    """Another action word follows in its clause, as in `go for the steal`."""
    heading: bool = False
    """It stands before a colon, as in `Move: none`."""
    alone: bool = False
    """Its clause is all of its sentence."""
    condition: list[Term] | None = None
    hedged: bool = False
    revision: int = 0
    """How many self-corrections come before it."""
    retracts: bool = False
    """The last of them takes something back, as `no, wait` does and `UPD` need not."""

    @property
    def concept(self) -> str:
        return self.head.concept if self.head else ""

    def find(self, *concepts: str) -> list[Term]:
        return [term for term in self.details if term.concept in concepts and not term.negated]

    @property
    def is_plain(self) -> bool:
        return not any(term.is_strange for term in self.details)

    @property
    def is_ordered(self) -> bool:
        """It has an action word, and is surely the author's."""
        return self.head is not None and self.footing == Footing.FIRM

    @property
    def form(self) -> str:
        return self.head.form if self.head else ""

    @property
    def leads_off(self) -> bool:
        """It tells of going somewhere: `к телеге`, `behind the wall`."""
        ways = [term for term in self.find(WORD) if term.link in ("toward", "behind")]
        return bool(ways) and (self.unknown_verb or ways[0] is self.details[0])

    def lower(self, ceiling: Footing) -> None:
        self.footing = min(self.footing, ceiling)


@dataclass(slots=True)
class Part:
    """One part of an order, or an attempt at one."""

    slot: str
    """An order has room for one part in each slot."""
    kind: str
    target: str = ""
    problem: str = ""
    """A code from `reader.toml`, if the part cannot stand as it is."""
    options: tuple["Part", ...] = ()
    """With a problem: what may have been meant."""
    pointed: bool = False
    """The words name something to aim at, so they are more than a figure of speech."""
    note: str = ""
    """For the game's own use in `Rules.assemble`."""
    yields_to: tuple[str, ...] = ()
    """Kinds of part that say the same more fully, and beside which this one is dropped."""
    near: int | None = None
    """A place that the words name only in passing."""
    takes: str = ""
    """The slot of a detail that it may have, such as the trait of a shot."""
    named: tuple[str, ...] = ()
    """With the problem `two_names`: everyone whom the name fits."""
    deed: Deed = field(default_factory=Deed)

    @property
    def candidates(self) -> tuple["Part", ...]:
        return self.options if self.problem else (self,)

    def __str__(self) -> str:
        return f"{self.kind} {self.target}".strip()


def doubtful(part: Part, problem: str, *others: Part) -> Part:
    """The same part as a question, with itself and `others` as the likely readings."""
    return replace(
        part, problem=problem, options=tuple(each for one in (part, *others) for each in one.candidates)
    )


MISSING = frozenset({"no_cell", "no_target", "no_weapon", "distance"})
"""The problems that neighbouring words may yet mend."""


class Doubt(NamedTuple):
    """Words that leave the whole post unclear."""

    code: str
    start: int
    end: int


Whose = Literal["", "own", "other", "thing"]
"""The subject that a clause plainly has, if any."""


class Leftover(NamedTuple):
    """The words of one clause that an order has not used."""

    terms: list[Term]
    follows: bool
    """They come after the order's first word or, with no order, are said of the author."""
    beside: bool
    """They are at most one sentence away from it."""
    whose: Whose

    def has(self, *concepts: str) -> bool:
        return any(term.concept in concepts for term in self.terms)

    @property
    def is_told(self) -> bool:
        """A verb of looking or saying comes before any word of the game, and so has them for itself."""
        first = next((term for term in self.terms if term.role or term.concept in ("gesture", "say")), None)
        return first is not None and not first.role


class Rules(Protocol):
    """What a game adds to the reader, for one author."""

    package: str
    """Holds the game's `vocabulary.toml`."""
    dice_are_orders: bool
    """Dice with no order ask for a question, since players roll for their own deeds."""

    often_others: frozenset[str]
    """The kinds of part that, mentioned in passing, are as a rule someone else's."""

    def exact(self, piece: str) -> Part | None:
        """The part that is written exactly so in the game's own syntax."""

    def parts(self, deed: Deed) -> list[Part]:
        """What the deed would mean if it were the author's, with its numbers and names accounted for."""

    def restates(self, condition: Sequence[Term], part: Part) -> bool:
        """Whether the condition says only what the part needs anyway."""

    def replaces(self, new: Part, old: Part) -> bool:
        """Whether a correction to `new` does away with `old`."""

    def lacks(self, order: list[Part]) -> frozenset[str]:
        """Which of an `action`, a `stance` and a `cell` the order may still have room for."""

    def omits(self, order: list[Part], leftover: Leftover) -> bool:
        """Whether the words may tell of a part for which the order has room."""

    def assemble(self, parts: list[Part]) -> list[Part]:
        """The parts in canonical order. Those that clash share a slot, and the reader asks about them."""
