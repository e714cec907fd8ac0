"""Which known post a pasted one is, where its author wrote several in one minute."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count

from rapidfuzz.fuzz import ratio

from pbp.forum.posts import Page, Post
from pbp.referee.orders.accounts import Accounts
from pbp.referee.store.journal import PUBLIC, Version, load
from pbp.referee.store.table import Table

ALIKE = 75
"""Per cent."""


def matched(table: Table, channel: str, pages: Sequence[Page]) -> list[Post]:
    """Each post once, as the last page has it, under the id that the record knows it by.

    A pasted post's id counts its author's posts of that minute within the paste. The count is right only if
    the paste runs on from an earlier, known post of the thread. Otherwise the words decide.
    """
    matcher = _Matcher(table, channel)
    for page in pages:
        matcher.take(page.posts)
    return list(matcher.posts.values())


class _Matcher:
    def __init__(self, table: Table, channel: str) -> None:
        self.table, self.channel = table, channel
        self.posts: dict[str, Post] = {}

    def take(self, posts: Sequence[Post]) -> None:
        minutes: dict[str, list[Post]] = {}
        known_since: datetime | None = None
        for post in posts:
            stem = post.id.rpartition(":")[0]
            if not (post.is_text and post.time):
                continue
            if stem in minutes or not (known_since and known_since < post.time):
                minutes.setdefault(stem, []).append(post)
            if self.channel == PUBLIC and not known_since and self._texts(post.id):
                known_since = post.time
        renamed = {key: one for stem, group in minutes.items() for key, one in self._renamed(stem, group)}
        for post in posts:
            one = renamed.get(post.id, post)
            self.posts[one.id] = one

    def _texts(self, key: str) -> list[str]:
        texts = [
            load(Version, data).post.text for _, data in self.table.record.versions_of(self.channel, key)
        ]
        return [*texts, self.posts[key].text] if key in self.posts else texts

    def _renamed(self, stem: str, group: Sequence[Post]) -> Iterator[tuple[str, Post]]:
        """The same words are the same post, a near copy or a marked edit is an edit, and the rest are new."""
        keys = (f"{stem}:{number}" for number in count(1))
        known: dict[str, list[str]] = {}
        while texts := self._texts(free := next(keys)):
            known[free] = texts
        left = {post.id: post for post in group}
        for exact in (True, False):
            for post in list(left.values()):
                if key := _likest(post, known, exact=exact):
                    del known[key], left[post.id]
                    yield post.id, replace(post, id=key)
        # It may be an edit after all, so its time must not prove that it met the deadline.
        unsure = bool(known) and self.channel == PUBLIC
        for post in left.values():
            yield post.id, replace(post, id=free, edited=post.edited or unsure)
            free = next(keys)
            if unsure and (who := Accounts(self.table, self.table.turn).player(post.author, None)):
                self.table.note("same_minute", who)


def _likest(post: Post, known: dict[str, list[str]], *, exact: bool) -> str | None:
    if exact:
        return next((key for key, texts in known.items() if post.text in texts), None)
    key = max(known, key=lambda key: ratio(known[key][-1], post.text), default=None)
    return key if key and (post.edited or ratio(known[key][-1], post.text) >= ALIKE) else None
