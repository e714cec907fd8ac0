"""The dice asked for in a turn, by players and by the GM, each under its number.

A roll is fixed in the record before anyone can see its faces. From then on it stands, whatever becomes of
the post that asked for it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pbp.dice.expression import pools
from pbp.dice.notation import parse_canonical
from pbp.dice.requests import Request, find_requests, refused
from pbp.dice.roller import RollResult
from pbp.dice.wording import in_words
from pbp.language.reading import Problem
from pbp.language.text import live_words
from pbp.messages import Audience, _
from pbp.referee.orders.counting import Slot
from pbp.referee.orders.gm_words import merged_words
from pbp.referee.orders.readings import ReadPost, read_posts
from pbp.referee.proof.early_answers import GM, roll_label
from pbp.referee.proof.secret_rolls import secret_label
from pbp.referee.store.journal import FixedRoll
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn

MAX_ROLLS = 100
MAX_DICE = 2000
"""For one character in one turn."""
EXCESS = _(
    "The limit for one character in a turn is {rolls} requests and {dice} dice. "
    "This roll and any after it were not made.",
    rolls=MAX_ROLLS,
    dice=MAX_DICE,
)
_SEALED = _("It is a secret roll.")
_PROSE = "prose"


@dataclass(frozen=True)
class RequestLine:
    who: str
    label: str
    """Empty if it is not rolled. Only rolls take a number, so that `verify` can see that none was skipped."""
    request: Request
    declined: Problem | None = None
    rolled: RollResult | None = None
    roll: FixedRoll | None = None
    source: str = ""
    withdrawn: bool = False
    """Its post has since been deleted, or no longer asks for it."""
    nth: int = 1
    """Among this character's rolls with the same dice and comment."""
    sealed_in: int = 0
    """The turn of a secret roll that is shown with its result."""

    @property
    def key(self) -> str:
        return self.label or f"{self.source} {self.request.expression or self.request.written!r}"

    @property
    def is_open(self) -> bool:
        return bool(self.label) and not self.request.secret

    @property
    def public(self) -> "RequestLine":
        """A secret roll keeps only whose it is, and its number."""
        if not self.request.secret:
            return self
        return replace(self, request=replace(refused("", _SEALED), secret=True), rolled=None, nth=1)

    def reading(self, language: str) -> str:
        return in_words(parse_canonical(self.request.expression or "")).worded(Audience(language))


@dataclass(frozen=True)
class _Source:
    """A post as it counts now, or the GM's words for the summary."""

    who: str
    key: str
    requests: Sequence[Request]
    pasted: bool = False
    slot: Slot | None = None


def request_lines(table: Table, turn: Turn, slots: Sequence[Slot]) -> list[RequestLine]:
    """The fixed rolls, and then every other request, numbered as it would be if it were fixed now."""
    fixed, sources = turn.all(FixedRoll), list(_sources(table, turn, slots))
    own: dict[tuple[str, str], list[FixedRoll]] = defaultdict(list)
    known = {source.key for source in sources}
    for roll in fixed:
        # A pasted post gives way to its polled copy, and a restored game knows no roll's post.
        own[roll.who, "" if roll.movable and roll.source not in known else roll.source].append(roll)
    rest = []
    for source in sources:
        mine, strays = own[source.who, source.key], own[source.who, ""]
        unmatched = [
            one for one in source.requests if not (_take(mine, one) or _take(strays, one, movable=True))
        ]
        outdone = list(mine)
        for request in unmatched:
            rest.append((source, request, _declined(table, turn, source, request, outdone)))
    withdrawn = {roll for (_who, key), rolls in own.items() if key for roll in rolls}
    lines = [fixed_line(roll, withdrawn=roll in withdrawn) for roll in fixed]
    return _counted([*lines, *_numbered(fixed, rest)])


def _sources(table: Table, turn: Turn, slots: Sequence[Slot]) -> Iterator[_Source]:
    def of(who: str, post: ReadPost, slot: Slot | None = None) -> _Source:
        version = post.version
        return _Source(
            who, f"{version.channel} {version.post.id}", post.content.requests, version.pasted, slot
        )

    for slot in slots:
        yield from (of(slot.who, post, slot) for post in slot.posts)
    latest = {
        (post.version.channel, post.version.post.id): post
        for post in read_posts(table, turn)
        if post.content.by_gm or post.version.gone
    }
    yield from (of(GM, post) for post in latest.values() if post.content.by_gm)
    yield from (_Source(GM, f"after {key}", find_requests(words)) for key, words in merged_words(table, turn))
    yield _Source(GM, _PROSE, find_requests(live_words(turn.prose)) if turn.prose else ())


def _take(rolls: list[FixedRoll], request: Request, *, movable: bool = False) -> bool:
    """Takes out the roll that answers the request. A named roll may have changed its dice since."""
    for roll in rolls:
        asked = roll.request
        same = asked.expression == request.expression or "" != asked.written == request.written
        if same and (roll.movable or not movable):
            rolls.remove(roll)
            return True
    return False


def _declined(
    table: Table, turn: Turn, source: _Source, request: Request, outdone: list[FixedRoll]
) -> Problem | None:
    """`outdone` are the rolls that this post asked for before it was edited."""
    if not request.expression:
        return None
    for roll in outdone:
        if _sides(roll.request) & _sides(request):
            outdone.remove(roll)
            return Problem("edited_roll", details={"number": roll.number})
    slot = None if request.secret else source.slot
    return table.game.screen_request(turn.state, slot.who, slot.order, request.expression) if slot else None


def _sides(request: Request) -> set[int]:
    return {pool.sides for pool in pools(parse_canonical(request.expression or "").term)}


def dice_in(request: Request) -> int:
    return parse_canonical(request.expression).dice_count if request.expression else 0


def last_numbers(fixed: Sequence[FixedRoll]) -> Counter[tuple[str, bool]]:
    """Each character's open rolls and secret rolls are numbered apart."""
    return Counter({(roll.who, roll.request.secret): roll.number for roll in fixed})


def _numbered(
    fixed: list[FixedRoll], asked: list[tuple[_Source, Request, Problem | None]]
) -> Iterator[RequestLine]:
    requests, dice, stopped = Counter(roll.who for roll in fixed), Counter[str](), set()
    numbers = last_numbers(fixed)
    for roll in fixed:
        dice[roll.who] += dice_in(roll.request)
    for source, request, declined in asked:
        who = source.who
        if who in stopped:
            continue
        requests[who] += 1
        dice[who] += 0 if declined else dice_in(request)
        if requests[who] > MAX_ROLLS or dice[who] > MAX_DICE:
            stopped.add(who)
            yield RequestLine(who, "", refused("", EXCESS), source=who)
        elif declined or not request.expression:
            yield RequestLine(who, "", request, declined, source=source.key)
        else:
            numbers[who, request.secret] += 1
            yield fixed_line(
                FixedRoll(who, numbers[who, request.secret], request, source.key, movable=source.pasted)
            )


def fixed_line(roll: FixedRoll, *, withdrawn: bool = False) -> RequestLine:
    label = (secret_label if roll.request.secret else roll_label)(roll.who, roll.number)
    return RequestLine(roll.who, label, roll.request, roll=roll, withdrawn=withdrawn)


def _counted(lines: list[RequestLine]) -> list[RequestLine]:
    seen, counted = Counter[object](), []
    for line in lines:
        like = (line.who, line.request.secret, line.request.expression, line.request.comment.casefold())
        seen[like] += bool(line.label)
        counted.append(replace(line, nth=seen[like]))
    return counted


def unasked_rolls(turn: Turn, slots: Sequence[Slot]) -> list[tuple[str, Request]]:
    """Dice that a post names without asking for them, which the GM has not yet rolled for its author."""
    made = Counter((roll.who, roll.request.expression) for roll in turn.all(FixedRoll) if roll.by_gm)
    offers = []
    for slot in slots:
        for request in [one for post in slot.posts for one in post.content.mentions][:MAX_ROLLS]:
            made[slot.who, request.expression] -= 1
            if made[slot.who, request.expression] < 0:
                offers.append((slot.who, request))
    return offers
