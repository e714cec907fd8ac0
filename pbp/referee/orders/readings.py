"""What each version of a post says: an order, dice requests, a seed."""

import hashlib
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pbp.dice.mentions import find_mentions
from pbp.dice.requests import Request, find_requests
from pbp.forum.posts import Post
from pbp.games.protocol import AnyGame
from pbp.language.orders.formatting import Formatting
from pbp.language.reading import Problem, Reading
from pbp.language.text import live_words
from pbp.referee.orders.accounts import Accounts
from pbp.referee.orders.answers import chosen
from pbp.referee.orders.post_reading import NOTHING, read_words
from pbp.referee.proof.block import find_markers
from pbp.referee.proof.seeds import split_seed
from pbp.referee.store.journal import INBOX, PUBLIC, Version, dump, load
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn

READER = 4
"""Raise it when a stored reading must not outlive an upgrade. Reader 1 knew no likely readings."""
_ONE_READER = threading.Lock()
"""Games that start together would each load the dictionaries, and reading gains nothing from threads."""


@dataclass(frozen=True)
class Content:
    who: str = ""
    """Empty if the author plays nobody in this game."""
    text: str = ""
    """The live words that `reading.spans` point into."""
    reading: Reading = NOTHING
    private: bool = False
    requests: tuple[Request, ...] = ()
    seed: str = ""
    mentions: tuple[Request, ...] = ()
    """Dice that it names without asking for them."""
    by_gm: bool = False

    @property
    def meaning(self) -> tuple[object, ...]:
        """An edit that leaves this alone changes nothing in the game."""
        doubts = tuple(problem.quote for problem in self.reading.problems)
        return self.reading.order, doubts, tuple(request.expression for request in self.requests)


@dataclass(frozen=True)
class ReadPost:
    number: int
    version: Version
    content: Content
    first: int = 0
    """The number of the post's first version, once a tally has looked it up."""
    is_answer: bool = False
    """It picks a numbered reading from a question."""

    @property
    def words(self) -> str:
        """For the GM's eyes. With no words of its own the post is shown whole: an order may be in a quote."""
        silent = self.version.gone or self.content.seed or find_markers(self.version.post.text)
        return (
            ""
            if silent and not self.content.text.strip()
            else self.own_words or self.version.post.text.strip()
        )

    @property
    def own_words(self) -> str:
        """Open and hidden, but for a seed."""
        post = self.version.post
        return "" if self.version.gone else split_seed(live_words(f"{post.words}\n{post.hidden}"))[1].strip()


def read_posts(table: Table, turn: Turn) -> list[ReadPost]:
    """Every version of the turn's posts that has been read, in the order seen."""
    posts, via = [], table.channel(turn).via
    last_sure: dict[str, int] = {}
    for number, version, _, data in table.record.versions(turn.number):
        if not data:
            continue
        content, answer = load(Content, data), None
        if content.private or via == "public":
            answer = chosen(turn, content.who, content.text, last_sure.get(content.who, 0), number)
        if content.reading.order and content.reading.sure and not answer:
            last_sure[content.who] = number
        content = replace(content, reading=answer) if answer else content
        posts.append(ReadPost(number, load(Version, version), content, is_answer=bool(answer)))
    return posts


def read_versions(table: Table, turn: Turn) -> None:
    """Read what is new. Until the roll, read all again when the cast or the channels change."""
    if turn.number == 0 or turn.phase == "over":
        return
    accounts, cast, via = Accounts(table, turn), table.cast(turn), table.channel(turn).via
    grounds = (READER, dump(turn.terms), dump(turn.state), via, sorted(accounts.ids.items()))
    basis = hashlib.sha256(repr(grounds).encode()).hexdigest()
    acting = {actor.who for actor in table.game.actors(turn.state)}

    def read(who: str, text: str, post: Post | None) -> Reading:
        if who not in acting:
            return NOTHING
        with _ONE_READER:
            return read_words(
                table.game, turn.state, cast, who, text, _formatting(post) if post else Formatting()
            )

    versions = table.record.versions(turn.number)
    unread = {number for number, _, was, _ in versions if was != basis and not (was and turn.rolled)}
    sheets = _SheetsSoFar(table.game, turn.state)
    for number, data, _, stored in versions if unread else ():
        if number not in unread:
            sheets.follow(load(Content, str(stored)))
            continue
        version = load(Version, data)
        post = version.post
        who = accounts.writer_of(number, version) or ""
        by_gm = not who and accounts.is_gm(post) and version.channel != INBOX
        content = Content(who)
        if (who or by_gm) and not version.gone and not (accounts.is_gm(post) and find_markers(post.text)):
            in_public = version.channel == PUBLIC
            content, public, hidden = read_parts(table.game, who, post, in_public, via, read)
            content = replace(content, reading=_in_its_turn(content, version, turn))
            sheets.follow(content)
            names = sheets.names(who)
            hidden = "" if who and turn.procedure.sealed else hidden  # A roll would show who wrote.
            content = replace(
                content,
                requests=(*find_requests(public, names), *map(unspoken, find_requests(hidden, names))),
                mentions=(*find_mentions(public, names), *map(unspoken, find_mentions(hidden, names))),
                by_gm=by_gm,
            )
        table.record.keep_reading(number, basis, dump(content))


def read_parts(
    game: AnyGame,
    who: str,
    post: Post,
    in_public: bool,
    via: str,
    read: Callable[[str, str, Post | None], Reading],
) -> tuple[Content, str, str]:
    """What a post says, and then its open and its hidden words."""
    seed, public = split_seed(live_words(post.words if in_public else ""))
    _, hidden = split_seed(live_words(post.hidden if in_public else f"{post.words}\n{post.hidden}"))
    shown = (
        split_seed(live_words(post.emphasised_words, game.markup))[1] if game.markup and in_public else public
    )
    content = _weigh(
        game,
        Content(who, shown, _in_the_open(read(who, shown, post if in_public else None), via), seed=seed),
        Content(who, hidden, read(who, hidden, None if in_public else post), private=True),
    )
    return content, public, hidden


def _formatting(post: Post) -> Formatting:
    """What the forum drew, or else the tags that it left as typed. With no `words`, `text` is all code."""
    typed = Formatting.of(post.emphasised_words)
    code = typed.code if post.words or post.hidden else post.text
    return Formatting(typed.highlighted, post.struck or typed.struck, code)


class _SheetsSoFar:
    """A post may use a named roll that it, or an earlier post of the turn, has only just named."""

    def __init__(self, game: AnyGame, state: Any) -> None:
        self._game, self._state = game, state
        self._orders: dict[str, Any] = {}

    def follow(self, content: Content) -> None:
        if self._game.told_in_prose and content.reading.order:
            earlier = self._orders.get(content.who)
            order = self._game.parse_order(self._state, content.who, content.reading.order)
            self._orders[content.who] = order if earlier is None else self._game.combine(earlier, order)

    def names(self, who: str) -> Mapping[str, str]:
        return self._game.named_rolls(self._state, who, self._orders.get(who)) if who else {}


def _in_the_open(reading: Reading, via: str) -> Reading:
    """Where orders are hidden, public prose may be a bluff or a recap; only a marked order is asked about.

    So is a withdrawal, which would otherwise leave standing an order that the player has taken back.
    """
    if via == "public":
        return reading
    withdraws = any(problem.code == "withdrawal" for problem in reading.problems)
    if not (reading.marked or withdraws) or reading.status == "none":
        return NOTHING
    problem = Problem("in_public", readings=(reading.order,) if reading.order else ())
    return replace(reading, status="unclear", order=None, problems=(problem, *reading.problems))


def _in_its_turn(content: Content, version: Version, turn: Turn) -> Reading:
    """Private words are no order where the game takes none, and one sent too soon must be confirmed."""
    reading = content.reading
    if (content.private and turn.procedure.public_only) or (version.early and not reading.order):
        return NOTHING
    if version.early:
        return Reading("unclear", problems=(Problem("too_early", readings=(reading.order or "",)),))
    return reading


def unspoken(request: Request) -> Request:
    """A hidden request keeps its dice and none of its words."""
    return replace(request, written="", comment="")


def _weigh(game: AnyGame, public: Content, hidden: Content) -> Content:
    """One post with an open and a hidden part."""
    chosen = (
        hidden
        if hidden.reading.status != "none" or (hidden.text.strip() and not public.text.strip())
        else public
    )
    reading = chosen.reading
    if game.told_in_prose and public.reading.order and hidden.reading.order:
        reading = replace(reading, order=game.combine(public.reading.order, hidden.reading.order))
    elif chosen is hidden and public.reading.order and reading.order not in (None, public.reading.order):
        both = (reading.order or "", public.reading.order)
        reading = Reading("unclear", problems=(Problem("two_orders", readings=both),), spans=reading.spans)
    return replace(chosen, reading=reading, seed=public.seed)
