"""Taking posts into the record: every version, each under the turn that it was written for."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

from pbp.forum.posts import Post
from pbp.referee.drafts.lost_posts import report_unseen
from pbp.referee.intake.own_posts import CLOCK_SLACK, opened_between, recognise
from pbp.referee.orders.accounts import Accounts
from pbp.referee.orders.readings import ReadPost, read_posts, read_versions
from pbp.referee.proof.block import find_markers
from pbp.referee.store.journal import PUBLIC, Version, dump, load
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn

Place = Literal["earlier", "this turn", "in doubt"]
LEFT_BEHIND = "left behind"
"""The record's key for the ids of posts that stand in a topic which is no longer read."""


@dataclass
class Intake:
    """Its counts leave out the GM's own posts."""

    new: int = 0
    earlier: int = 0
    """New posts that were written before the turn opened."""
    reaches_turn: bool = False
    """Some of it is surely from this game's open turn."""
    strangers: set[str] = field(default_factory=set)
    last_earlier: Post | None = None
    anchor: Post | None = None
    """The post that opened the turn."""


def live_ids(table: Table, channel: str, number: int) -> dict[str, Version]:
    """The posts of a turn that the last poll found in a thread."""
    latest, left = {}, left_behind(table, channel)
    for _, data, _, _ in table.record.versions(number):
        version = load(Version, data)
        if version.channel == channel and version.post.id not in left:
            latest[version.post.id] = version
    return {key: version for key, version in latest.items() if not version.gone and not version.pasted}


def left_behind(table: Table, channel: str) -> set[str]:
    return set(table.record.recall(LEFT_BEHIND, []) if channel == PUBLIC else ())


def forget_reading(table: Table, channel: str) -> None:
    """The next reading may bring up old posts, so being new to it must not date them."""
    table.record.remember(f"read {channel}", [None, None])


def absorb(
    table: Table,
    channel: str,
    posts: Sequence[Post],
    seen: datetime,
    *,
    pasted: bool,
    whole: bool,
    foreign: Collection[str] = (),
) -> Intake:
    """`whole` says that these are all of the turn's posts, so one that is absent was deleted.

    `foreign` are the ids of messages that may be for another game.
    """
    with table.change():
        Accounts(table, table.turn).learn(posts)
        if channel == PUBLIC:
            recognise(table, posts, pasted=pasted)
            report_unseen(table, seen, whole=whole)
        sorter = _Sorter(table, channel, posts, seen, pasted)
        sorter.foreign = foreign
        mark = table.record.last_version()
        present = {post.id for index, post in enumerate(posts) if sorter.file(index, post)}
        sorter.intake.reaches_turn = sorter.anchor is not None or any(
            post.id in present and sorter.accounts.player(post.author, post.author_id) for post in posts
        )
        for key, version in live_ids(table, channel, sorter.number).items():
            if key not in present and (whole or key in sorter.listed):
                if key in sorter.listed:  # It turns out to stand above the summary.
                    _report_orders(
                        table, (one for one in read_posts(table, table.turn) if one.version == version)
                    )
                table.record.add_version(
                    sorter.number, channel, key, dump(replace(version, seen=seen, gone=True))
                )
        if not pasted:
            table.record.remember(f"read {channel}", [table.turn.number, seen.isoformat()])
        if sorter.intake.earlier and sorter.number == table.turn.number > 1:
            _report_late_orders(table, mark)
    return sorter.intake


def _report_late_orders(table: Table, mark: int) -> None:
    before = table.turn_at(table.turn.number - 1)
    read_versions(table, before)
    fresh = (one for one in read_posts(table, before) if one.number > mark)
    _report_orders(table, (one for one in fresh if not _was_weighed(before, one)))


def _was_weighed(turn: Turn, one: ReadPost) -> bool:
    """A restored record meets for the first time what another copy of the game has already played."""
    summary, written = turn.summary, one.version.post.time
    if not (summary and summary.rebuilt and summary.block):
        return False
    played = summary.block.orders.get(one.content.who)
    if written and written < turn.opened.earliest:
        return True
    timely = written and turn.deadline and written <= turn.deadline
    # Only a ruling lets a late order in. Without one, the summary may have been posted again below it.
    return bool(played and (timely or (summary.block.rulings and played == one.content.reading.order)))


def _report_orders(table: Table, posts: Iterable[ReadPost]) -> None:
    for one in posts:
        if one.content.reading.status != "none":
            table.note("too_late", one.content.who)


class _Sorter:
    def __init__(
        self, table: Table, channel: str, posts: Sequence[Post], seen: datetime, pasted: bool
    ) -> None:
        self.table, self.channel, self.seen, self.pasted = table, channel, seen, pasted
        self.accounts = Accounts(table, table.turn)
        self.intake = Intake()
        self.foreign: Collection[str] = ()
        turn = table.turn
        summary = turn.waiting("opening", "summary")
        # With part of a summary out, players may already be writing for the turn after it.
        ahead = summary is not None and bool(turn.seen(summary))
        self.number = turn.number + ahead
        self.before = table.turn_at(max(self.number - 1, 0))
        summary = summary if ahead else self.before.summary
        parts = self.before.seen(summary) if summary else {}
        self.opener = parts[min(parts)] if parts and channel == PUBLIC else None
        self.revision = summary.revision if summary else ""
        self.listed = {post.id for post in posts}
        self.said = {(post.author, post.text) for post in posts}
        self.anchor = self._find(posts, self.opener) if self.opener else None
        self.intake.anchor = None if self.anchor is None else posts[self.anchor]
        read_in, read_at = table.record.recall(f"read {channel}", [None, None])
        self.last_read = datetime.fromisoformat(read_at) if read_at and not pasted else None
        self.read_since_opening = read_in == self.number and not pasted

    def is_summary(self, post: Post) -> bool:
        same_post = self.opener is not None and post.id == self.opener.id
        return same_post or (f" {self.revision} " in post.text and self.accounts.is_gm(post))

    def _find(self, posts: Sequence[Post], opener: Post) -> int | None:
        """Where the turn begins. A summary that was deleted and posted again does not move that."""
        for index, post in enumerate(posts):
            # A pasted copy of a polled post has another id.
            if post.id == opener.id or (post.is_text != opener.is_text and self.is_summary(post)):
                return index
        return None

    def file(self, index: int, post: Post) -> bool:
        """Record the post if it is new or changed. True if it belongs to this turn."""
        record = self.table.record
        history = [(turn, load(Version, data)) for turn, data in record.versions_of(self.channel, post.id)]
        ours = [version for turn, version in history if turn == self.number]
        place = self._place(index, post, [version for turn, version in history if turn < self.number], ours)
        if place != "this turn" and not history and self.channel != PUBLIC and self.follows_a_public_turn:
            self._add(self.number, post, early=True)
            self.intake.new += 1
            return True
        if place == "earlier":
            self.intake.last_earlier = post
            if not history:
                self._add(self.before.number, post)
                self.intake.earlier += not self._is_refereeing(post)
            elif not ours and all(one.post.text != post.text for _, one in history):
                self._report_old_edit(history[-1][0], post)
            return False
        last = ours[-1] if ours else None
        # A paste may be an old one, while a poll always shows the post as it is now.
        current = not self.pasted or (last is not None and _edited_after(post, last.post))
        returned = not current and any(_same(one.post, post) for one in ours)
        if last and last.gone and returned:
            return True
        if last and not last.gone and _same(last.post, post):
            settled = self.anchor is not None and place == "this turn" and last.doubtful
            if not settled and not (last.reverted and current):
                if self.pasted and self._goes_back(post):
                    again = replace(post, id=f"{post.id} {record.last_version()}")
                    self._add(self.number, again, reverted=True)
                    self.intake.new += 1
                return True
            returned = last.reverted and not current
        self._add(self.number, post, doubtful=place == "in doubt", reverted=returned)
        self.intake.new += not self._is_refereeing(post)
        self._check_author_and_time(post, fresh=not history)
        return True

    def _report_old_edit(self, turn: int, post: Post) -> None:
        """A player may have written this turn's order over an old one."""
        self._add(turn, post)
        who = self.accounts.player(post.author, post.author_id)
        if who and not self._is_refereeing(post):
            self.table.note("old_post_edited", who, str(self.table.record.last_version()))

    def _is_refereeing(self, post: Post) -> bool:
        """The GM's post, and not one for a character that the GM plays."""
        plays = self.accounts.player(post.author, post.author_id)
        return self.accounts.is_gm(post) and (not plays or bool(find_markers(post.text)))

    @cached_property
    def follows_a_public_turn(self) -> bool:
        return self.before.procedure.public_only and not self.table.turn.procedure.public_only

    @cached_property
    def last_words(self) -> dict[str, Post]:
        """Each author's latest version in this turn."""
        versions = (load(Version, data) for _, data, _, _ in self.table.record.versions(self.number))
        return {one.post.author: one.post for one in versions}

    def _goes_back(self, post: Post) -> bool:
        """Its author has since said something else, and no time tells this from a third post."""
        if not post.is_text or (post.time and self.anchor is not None):
            return False
        last = self.last_words.get(post.author, post)
        return (
            post.time in (None, last.time)
            and last.id not in self.listed
            and (last.author, last.text) not in self.said
        )

    def _add(self, turn: int, post: Post, **flags: bool) -> None:
        version = Version(
            self.channel, post, self.seen, pasted=self.pasted, foreign=post.id in self.foreign, **flags
        )
        if turn == self.number and self.pasted:
            self.last_words[post.author] = post
        self.table.record.add_version(turn, self.channel, post.id, dump(version))

    def _place(self, index: int, post: Post, earlier: list[Version], ours: list[Version]) -> Place:
        if self.number == 0:
            return "this turn"
        if self.anchor is not None and index <= self.anchor:
            return "earlier"
        rolled = self.before.rolled.at if self.before.rolled else self.seen
        spent = [one for one in earlier if not one.pasted or (post.time and one.seen <= rolled)]
        if spent and not ours:
            return "earlier" if _same(earlier[-1].post, post) or self.pasted else "in doubt"
        if self.anchor is not None and not spent:
            return "in doubt" if self._precedes_the_summarys_edit(post) else "this turn"
        if ours:
            return "in doubt" if ours[-1].doubtful else "this turn"
        if self.read_since_opening or (self.number == 1 and self.channel != PUBLIC and self.pasted):
            return "this turn"
        if self.number > self.table.turn.number:
            return "in doubt"
        if post.time is None:
            return "this turn" if self.pasted and not earlier else "in doubt"
        return self._place_by_time(post.time, post.time + timedelta(seconds=post.time_step - 1), rolled)

    def _precedes_the_summarys_edit(self, post: Post) -> bool:
        """The summary may have been edited into a post that stood there before it."""
        edit = self.opener.edited_at if self.opener else None
        return bool(edit and post.time and post.time + timedelta(seconds=post.time_step) <= edit)

    def _place_by_time(self, first: datetime, last: datetime, rolled: datetime) -> Place:
        if not self.table.turn.trusts_forum_times:
            return "in doubt"
        earliest, latest = opened_between(self.table)
        if self.number == 1:  # No turn came before, so nothing written since the game was made is late.
            return "this turn" if last >= rolled else "in doubt" if self.pasted else "earlier"
        if last < earliest:
            return "earlier"
        return "this turn" if first >= latest else "in doubt"

    def _check_author_and_time(self, post: Post, *, fresh: bool) -> None:
        if not self.accounts.player(post.author, post.author_id) and not self.accounts.is_gm(post):
            self.intake.strangers.add(post.author)
            if self.accounts.near_miss(post.author, post.author_id):
                self.table.note("near_miss", post.author, post.author_id or "")
        if fresh and self.last_read and post.time and post.time_step > 1 and self.read_since_opening:
            oldest = self.last_read - CLOCK_SLACK - timedelta(seconds=post.time_step)
            if not oldest <= post.time <= self.table.now() + CLOCK_SLACK:
                self.table.note("wrong_zone", key=self.table.config.forum_zone)


def _same(one: Post, other: Post) -> bool:
    """Bold alone can make a vote, but a copy that is plain text says nothing of it."""
    unknown = None in (one.emphasised, other.emphasised) or one.is_text or other.is_text
    texts = (one.text, one.words, one.hidden) == (other.text, other.words, other.hidden)
    return texts and (unknown or one.emphasised == other.emphasised)


def _edited_after(post: Post, other: Post) -> bool:
    before = other.edited_at or other.time
    return bool(post.edited_at and before and post.edited_at > before)
