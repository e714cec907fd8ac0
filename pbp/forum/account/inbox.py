"""The GM's private messages. Only those that are wanted are opened, and no page of them is stored."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from pbp.forum.account.forms import Screen, within
from pbp.forum.account.identity import Visitor
from pbp.forum.errors import ForumError
from pbp.forum.pages.timestamps import Stamp, page_hints, stamp_of
from pbp.forum.pages.whole_thread import Shifted, number, precedes
from pbp.forum.posts import Post
from pbp.forum.profiles.account_profile import found
from pbp.forum.profiles.selectors import text_of
from pbp.forum.text.bodies import Texts, post_texts
from pbp.forum.text.documents import cut_out
from pbp.language.text import visible
from pbp.messages import _

MAX_INBOX_PAGES = 200


@dataclass(frozen=True)
class Envelope:
    id: str
    sender: str
    sender_id: str | None
    subject: str


Wanted = Callable[[Envelope], bool]


def read_inbox(visitor: Visitor, wanted: Wanted, known: Collection[str], *, every_page: bool) -> list[Post]:
    listed = _listed(visitor, () if every_page else known)
    fresh = {one.id: (one, url) for one, url in listed if one.id not in known and wanted(one)}
    return [_opened(visitor, *fresh[key]) for key in sorted(fresh, key=lambda key: number(key) or 0)]


def _listed(visitor: Visitor, known: Collection[str]) -> Iterator[tuple[Envelope, str]]:
    account, url, passed = visitor.account, visitor.account.inbox_url, set[str]()
    for _page in range(MAX_INBOX_PAGES):
        screen = visitor.screen(url)
        if not screen.find(account.inbox):
            raise screen.refusal()
        if screen.find(account.inbox_full):
            raise ForumError(
                _(
                    "Your inbox on the forum is full, so it is holding new messages back. Delete some old "
                    "ones."
                )
            )
        rows = list(_envelopes(visitor, screen))
        ids = [envelope.id for envelope, _url in rows]
        if passed and passed.issuperset(ids):
            raise Shifted
        passed.update(ids)
        yield from rows
        following = screen.find(account.inbox_next)
        caught_up = ids and precedes(ids[-1], ids[0]) and any(key in known for key in ids)
        if caught_up or not following:
            return
        url = screen.link(following[0])


def _envelopes(visitor: Visitor, screen: Screen) -> Iterator[tuple[Envelope, str]]:
    account = visitor.account
    for row in screen.find(account.inbox_row):
        # A row of the page's layout would pair one message's link with another's sender.
        if next(row.iterdescendants("tr"), None) is not None:
            continue
        links, senders = within(row, account.inbox_link), within(row, account.inbox_sender)
        key = found(account.message_id, links[0].get("href", "")) if links else None
        if key and senders:
            for excerpt in within(links[0], account.inbox_excerpt):
                cut_out(excerpt)
            subject = visible(text_of(links[0])).removesuffix(" -" if account.inbox_excerpt else "")
            sender_id = found(account.sender_id, senders[0].get("href", ""))
            envelope = Envelope(key, visible(text_of(senders[0])), sender_id, subject)
            yield envelope, screen.link(links[0])


def _opened(visitor: Visitor, envelope: Envelope, url: str) -> Post:
    account, screen = visitor.account, visitor.screen(url)
    bodies, dates = screen.find(account.message_body), screen.find(account.message_date)
    if not bodies:
        raise screen.refusal()
    stamp = stamp_of(dates[0]) if dates else Stamp()
    moment = stamp.moment(page_hints(screen.root, visitor.profile, [stamp], visitor.hints))
    quoted = re.compile(account.quoted_lines or r"(?!)")
    texts = Texts(
        *(
            "\n".join(line for line in part.split("\n") if not quoted.search(line)).strip()
            for part in post_texts(bodies[0], visitor.profile)
        )
    )
    time, step = moment or (None, 1)
    return Post(envelope.id, envelope.sender, envelope.sender_id, time, step, **texts._asdict())
