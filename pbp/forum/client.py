"""One forum, as the referee uses it: threads and the inbox in, replies and messages out."""

import time
from collections.abc import Callable, Collection
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Self

from pbp.forum.account.discourse_api import Discourse
from pbp.forum.account.discourse_session import is_topic
from pbp.forum.account.inbox import InboxFull, Wanted, forget_inbox, read_inbox
from pbp.forum.account.inbox_pages import InboxPages
from pbp.forum.account.sending import Outcome, held, message_once, post_once
from pbp.forum.account.visitor import Visitor
from pbp.forum.account.writing import try_message, try_reply
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.http.cache import Cache
from pbp.forum.http.credentials import Credentials
from pbp.forum.http.gateway import Gateway
from pbp.forum.pages.whole_thread import Bookmark, ThreadReader, settled
from pbp.forum.posts import Page, Post, precedes
from pbp.forum.profiles.account_profile import load_account
from pbp.forum.text.hints import ReadingHints
from pbp.forum.text.source_text import own_text
from pbp.language.text import bare
from pbp.messages import Setting, _

__all__ = ["Bookmark", "Forum", "engine_can"]

_ENDING = 12
"""Words."""


def engine_can(engine: str, folder: Path | None = None) -> bool:
    """Whether pbp can log in, read the inbox and post there."""
    account = load_account(engine, folder)
    return account.can_post and account.has_inbox


def _require(possible: bool) -> None:
    if not possible:
        raise ForumError(
            _(
                "pbp posts and uses private messages only with a login, on phpBB, MyBB, SMF, XenForo 2, "
                "Discourse and machina. Set a login, or paste the text yourself."
            )
        )


class Forum:
    """`cache` is a private folder for what one run leaves to the next; `gap` is seconds between requests."""

    def __init__(
        self,
        thread_url: str,
        hints: ReadingHints,
        *,
        credentials: Credentials | None = None,
        cache: Path | None = None,
        gap: float = 1.0,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._url, self._cache = thread_url, Cache(cache)
        self._gateway = Gateway(thread_url, cache=self._cache, gap=gap, sleep=sleep)
        self._visitor = Visitor(self._gateway, thread_url, hints, credentials, self._cache)
        self._held: dict[str, dict[str, Post]] = {}
        self._sorts = False
        keyed = credentials and (credentials.api_key or credentials.user_key) and is_topic(thread_url)
        self._visitor.engine = (
            self._visitor.engine or self._cache.note("engine", thread_url) or ("discourse" if keyed else "")
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._gateway.close()

    @property
    def engine(self) -> str:
        if not self._visitor.engine:
            self._html_page(self._url)
        return self._visitor.engine

    def now(self) -> datetime | None:
        """By the forum's own clock, to a second or two. None until an answer of its own has told it."""
        return self._gateway.forum_time()

    def _html_page(self, url: str) -> Page | None:
        """None if the forum is, or turns out to be, Discourse."""
        try:
            page = None if self._visitor.engine == "discourse" else self._visitor.page(url)
        except NotAThread:
            if self._visitor.engine != "discourse":
                raise
        return None if self._visitor.engine == "discourse" else page

    @property
    def can_post(self) -> bool:
        return bool(self._visitor.credentials and self.engine and self._visitor.account.can_post)

    @property
    def has_inbox(self) -> bool:
        return bool(self._visitor.credentials and self.engine and self._visitor.account.has_inbox)

    def log_in(self) -> None:
        """Try the secret, though it was refused before or an older login still holds."""
        if self._visitor.login:
            self._visitor.login.start_afresh()
        self.page()

    @property
    def limits_replies(self) -> bool:
        """Whether the thread, as last read, may refuse several of the GM's posts in a row."""
        opener = self._discourse.opened_by if self._visitor.engine == "discourse" else ""
        return opener.casefold() not in ("", self._visitor.own_name.casefold())

    @cached_property
    def _discourse(self) -> Discourse:
        return Discourse(self._visitor)

    def page(self, url: str | None = None) -> Page:
        url = url or self._url
        return self._html_page(url) or self._discourse.page(url)

    def thread(
        self, url: str | None = None, since: Bookmark | None = None, known: Collection[str] = ()
    ) -> list[Post]:
        """Every post once, from the page that holds `since` or from the first, to the end; or an error.

        A post in `known` is believed deleted only after a second reading.
        """
        address = url or self._url
        ahead = self._look_ahead(since.page if since and since.page else address)
        engine = self.engine

        withheld = self._held[address] = {}

        def noting(page: Page) -> Page:
            withheld.update((post.id, post) for post in page.held)
            return page

        def fetch(url: str) -> Page:
            return noting(self._in_order(url, ahead.pop(url, None)))

        def read() -> list[Post]:
            if engine == "discourse":
                return list(noting(self._discourse.thread(address, since)).posts)
            profile = self._visitor.profile
            first = profile.first_page(address)
            if engine == "dmam":
                return self._room(first, since)
            return ThreadReader(fetch, first, known, profile.page_beyond).posts(since)

        posts = settled(read, since, known, withheld)
        self._cache.set_note("engine", self._url, self._visitor.engine)
        return posts

    def held(self, url: str | None = None) -> list[Post]:
        """What the last reading of a thread left out, since it waits for a moderator."""
        return list(self._held.get(url or self._url, {}).values())

    def _in_order(self, url: str, page: Page | None) -> Page:
        """Once a member's own order of posts shows, it is overridden where the address can do that."""
        profile = self._visitor.profile
        self._sorts |= bool(profile.oldest_first) and profile.oldest_first in url
        if not self._sorts:
            page = page or self._visitor.page(url)
            unordered = page.newest_first or any(precedes(b.id, a.id) for a, b in pairwise(page.posts))
            if not (unordered and profile.oldest_first and self._visitor.login):
                return page
            self._sorts = True
        return self._visitor.page(profile.sorted_page(url))

    def _look_ahead(self, url: str) -> dict[str, Page]:
        """An engine not yet known is learnt from a page that is needed anyway."""
        try:
            page = None if self._visitor.engine else self._html_page(url)
        except NotAThread as error:
            if error.cause != "missing":
                raise
            return {}
        return {url: page} if page else {}

    def _room(self, url: str, since: Bookmark | None) -> list[Post]:
        """DM.am shows a room's last page only, and another page size moves where that page begins."""
        sizes = (200, 150, 110)
        views = (self._visitor.page(url.replace("pagesize=200", f"pagesize={size}")).posts for size in sizes)
        if since is None:
            return max(map(list, views), key=len)
        for posts in views:
            if any(post.id == since.post_id for post in posts):
                return list(posts)
        raise ForumError(
            _(
                "The room's last page does not reach back to the last summary, so orders could be missed. "
                "Clear {setting} for this turn, and paste the room instead.",
                setting=Setting("forum.thread"),
            ),
            field="forum.thread",
        )

    def inbox(
        self, wanted: Wanted, known: Collection[str] = (), *, every_page: bool = False, thorough: bool = True
    ) -> list[Post]:
        """Oldest first. Only what `wanted` accepts is opened, and `every_page` forgets what was passed over.

        A `thorough` look also finds what a quick one cannot: an edit in a conversation, and on SMF a
        message that the GM has read.
        """
        _require(self.has_inbox)
        listing = (
            self._discourse if self.engine == "discourse" else InboxPages(self._visitor, thorough=thorough)
        )
        if every_page:
            forget_inbox(self._cache, self._gateway.viewer)
        messages = read_inbox(
            listing,
            self._cache,
            self._gateway.viewer,
            wanted,
            known,
            every_page=every_page,
            thorough=thorough,
        )
        if isinstance(listing, InboxPages) and listing.is_full:
            raise InboxFull(messages)
        return messages

    def delete_messages(self, wanted: Wanted, known: Collection[str]) -> int:
        """Those in `known` that `wanted` accepts. Returns how many are gone."""
        _require(self.has_inbox)
        if not self._visitor.account.delete_box:
            raise ForumError(_("pbp deletes messages only on phpBB. Delete them on the forum yourself."))
        pages = InboxPages(self._visitor, thorough=True)
        return pages.delete(lambda row: row.id in known and any(map(wanted, row.envelopes)))

    def reply(self, text: str, *, find: Callable[[], Post | None], subject: str) -> Post:
        """Post once. `find` reads the thread back, before any retry and to confirm. See `outcomes`."""
        # A post of ours ends with the line that names its draft and part.
        ending = " ".join(bare(own_text(text)).split()[-_ENDING:])

        def refuse_if_held() -> None:
            if any(bare(post.text).endswith(ending) for post in self.held()):
                raise held()

        def attempt() -> Outcome:
            _require(self.can_post)
            refuse_if_held()
            if self.engine == "discourse":
                return self._discourse.try_reply(text)
            return try_reply(self._visitor, subject, text)

        def look() -> Post | None:
            if (post := find()) is None:
                refuse_if_held()
            return post

        return post_once(attempt, look, self._gateway.sleep)

    def send_message(self, to: str, subject: str, text: str) -> None:
        def attempt() -> Outcome:
            _require(self.has_inbox)
            if self.engine == "discourse":
                return self._discourse.try_message(to, subject, text)
            return try_message(self._visitor, to, subject, text)

        message_once(attempt, self._gateway.sleep)
