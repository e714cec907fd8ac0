"""Which of the GM's private messages to open, and how far down the inbox to look for them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

from pbp.forum.errors import ForumError
from pbp.forum.http.cache import Cache
from pbp.forum.pages.messages import sent_order
from pbp.forum.posts import Post, number, precedes
from pbp.messages import ByFrontEnd, _

MAX_INBOX_PAGES = 200


@dataclass(frozen=True)
class Envelope:
    id: str
    sender: str
    sender_id: str | None
    subject: str


ListName = Literal["inbox", "unread"]
Wanted = Callable[[Envelope], bool]


@dataclass(frozen=True)
class Row:
    """A message in the inbox's list, or a conversation, which has an envelope for each other member."""

    id: str
    envelopes: tuple[Envelope, ...]
    url: str = ""
    latest: str = ""
    """Only of a conversation: what changes when it grows."""


class Listing(Protocol):
    @property
    def name(self) -> ListName: ...

    @property
    def is_only_list(self) -> bool:
        """Whether every message that is known was found in this list."""

    def pages(self) -> Iterator[Sequence[Row]]: ...

    def open(self, row: Row) -> list[Post]: ...


class InboxFull(ForumError):
    """`messages` are those that did get in."""

    def __init__(self, messages: list[Post]) -> None:
        super().__init__(
            _("Your inbox on the forum is full, so it is holding new messages back."),
            ByFrontEnd(
                terminal=_("`pbp clear-inbox` deletes this game's messages that pbp has already recorded."),
                desk=_(
                    "“Clear the inbox” in “Settings” deletes this game's messages that pbp has already "
                    "recorded."
                ),
            ),
            _("Or delete some old ones yourself."),
        )
        self.messages = messages


@dataclass(frozen=True)
class _Opened:
    latest: str
    ids: list[str]
    senders: list[str]


def forget_inbox(cache: Cache, owner: str) -> None:
    for name in get_args(ListName):
        cache.set_note(name, owner, None)


def read_inbox(
    listing: Listing,
    cache: Cache,
    owner: str,
    wanted: Wanted,
    known: Collection[str],
    *,
    every_page: bool,
    thorough: bool,
) -> list[Post]:
    """The list is left at the first page that shows something seen before. Only numbers are noted."""
    top, noted = cache.note(listing.name, owner) or ([], {})
    opened = {key: _Opened(*fields) for key, fields in noted.items()}
    # What the last run read may never have reached its record.
    if any(key not in known for one in opened.values() for key in one.ids):
        top, opened = [], {}
    awaited = _editable(opened) if thorough else set()
    chosen: list[tuple[Row, list[Envelope]]] = []
    first_page = None
    for rows in listing.pages():
        marks = [[row.id, row.latest] for row in rows]
        first_page = marks if first_page is None else first_page
        for row in rows:
            senders = [one for one in row.envelopes if wanted(one)]
            grown = row.id not in opened or opened[row.id].latest != row.latest
            if senders and (row.id in awaited or (grown and (row.latest or row.id not in known))):
                chosen.append((row, senders))
            awaited.discard(row.id)
        recorded = (
            listing.is_only_list
            and not every_page
            and any(not row.latest and row.id in known for row in rows)
        )
        if not awaited and _is_newest_first(rows) and (recorded or any(mark in top for mark in marks)):
            break
    messages: dict[str, Post] = {}
    for row, senders in sorted(chosen, key=lambda pair: number(pair[0].id) or 0):
        posts = [post for post in listing.open(row) if any(_is_from(post, one) for one in senders)]
        messages |= {post.id: post for post in posts}
        writers = sorted({post.author_id or "" for post in posts})
        opened[row.id] = _Opened(row.latest, [post.id for post in posts], writers)
    kept = {key: [one.latest, one.ids, one.senders] for key, one in opened.items() if key not in awaited}
    cache.set_note(listing.name, owner, [first_page or [], kept])
    return sorted(messages.values(), key=sent_order)


def _editable(opened: dict[str, _Opened]) -> set[str]:
    """The conversation in which each sender wrote last. An edit there leaves no trace in the list."""
    conversations = sorted(
        (number(one.ids[-1]) or 0, key) for key, one in opened.items() if one.latest and one.ids
    )
    return set({sender: key for _last, key in conversations for sender in opened[key].senders}.values())


def _is_from(post: Post, envelope: Envelope) -> bool:
    return (
        post.author_id == envelope.sender_id
        if post.author_id and envelope.sender_id
        else post.author == envelope.sender
    )


def _is_newest_first(rows: Sequence[Row]) -> bool:
    return bool(rows and (rows[0].latest or precedes(rows[-1].id, rows[0].id)))
