"""One forum, as the referee uses it: threads and the inbox in, replies and messages out."""

import time
from collections.abc import Callable, Collection
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Self

from pbp.forum.account.discourse_api import Discourse, is_topic
from pbp.forum.account.identity import Visitor
from pbp.forum.account.inbox import Wanted, read_inbox
from pbp.forum.account.sending import Outcome, message_once, post_once
from pbp.forum.account.writing import try_message, try_reply
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.http.cache import Cache
from pbp.forum.http.credentials import Credentials
from pbp.forum.http.gateway import Gateway
from pbp.forum.pages.whole_thread import Bookmark, ThreadReader, settled
from pbp.forum.posts import Page, Post
from pbp.forum.profiles.account_profile import load_account
from pbp.forum.text.hints import ReadingHints
from pbp.messages import Setting, _

__all__ = ["Bookmark", "Forum", "engine_can"]


def engine_can(engine: str, folder: Path | None = None) -> bool:
    """Whether pbp can log in, read the inbox and post there."""
    account = load_account(engine, folder)
    return account.can_post and account.has_inbox


def _require(possible: bool) -> None:
    if not possible:
        raise ForumError(
            _(
                "pbp posts and uses private messages only with a login, on phpBB, MyBB, Discourse and "
                "machina. Set a login, or paste the text yourself."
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
        keyed = credentials and credentials.api_key and is_topic(thread_url)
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

    def forget_refusal(self) -> None:
        """Have the password tried afresh, though it was refused or an older login still holds."""
        if self._visitor.login:
            self._visitor.login.forget()

    @cached_property
    def _discourse(self) -> Discourse:
        return Discourse(self._visitor, self._cache)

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

        def fetch(url: str) -> Page:
            return ahead.pop(url, None) or self._visitor.page(url)

        def read() -> list[Post]:
            if engine == "discourse":
                return self._discourse.thread(address, since)
            first = self._visitor.profile.first_page(address)
            if engine == "dmam":
                return self._room(first, since)
            return ThreadReader(fetch, first, known).posts(since)

        posts = settled(read, since, known)
        self._cache.set_note("engine", self._url, self._visitor.engine)
        return posts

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

    def inbox(self, wanted: Wanted, known: Collection[str] = (), *, every_page: bool = False) -> list[Post]:
        """Oldest first. Only what `wanted` accepts is opened; a known message returns if it can be edited.

        Without `every_page` the list may be left at the first page that holds a known message.
        """
        _require(self.has_inbox)
        if self.engine == "discourse":
            return self._discourse.inbox(wanted, known)
        return read_inbox(self._visitor, wanted, known, every_page=every_page)

    def reply(self, text: str, *, find: Callable[[], Post | None], subject: str) -> Post:
        """Post once. `find` reads the thread back, before any retry and to confirm. See `outcomes`."""

        def attempt() -> Outcome:
            _require(self.can_post)
            if self.engine == "discourse":
                return self._discourse.try_reply(text)
            return try_reply(self._visitor, subject, text)

        return post_once(attempt, find, self._gateway.sleep)

    def send_message(self, to: str, subject: str, text: str) -> None:
        def attempt() -> Outcome:
            _require(self.has_inbox)
            if self.engine == "discourse":
                return self._discourse.try_message(to, subject, text)
            return try_message(self._visitor, to, subject, text)

        message_once(attempt, self._gateway.sleep)
