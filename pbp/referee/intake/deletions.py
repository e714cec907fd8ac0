"""Noticing that a post of the referee's, of any age, is no longer in the thread.

A poll reads only the open turn's pages. A deletion above them moves their posts up, and only then is the
whole thread read. Not every forum closes the gap, so it is also read whole now and then.
"""

from collections import Counter
from collections.abc import Sequence

from pbp.errors import PbpError
from pbp.forum.posts import Post
from pbp.referee.drafts.lost_posts import lost_parts, posts_of, report_lost
from pbp.referee.intake.collect import left_behind
from pbp.referee.orders.accounts import Accounts
from pbp.referee.proof.block import find_markers
from pbp.referee.store.journal import PUBLIC, Draft
from pbp.referee.store.table import Table

FIRST_TURN_HERE = "first turn here"
"""The record's key for the first turn whose summary belongs in the present topic."""


def watch_for_deletions(
    table: Table, posts: Sequence[Post], anchor: Post | None, *, from_the_top: bool
) -> None:
    """`posts` are what a poll has read, and `anchor` the one among them that opened the turn."""
    record, number = table.record, table.turn.number
    last, signs = max(number - 1, 0), _signs([anchor] if anchor else posts[-1:], posts)
    # After a move that an older pbp followed, nothing says which posts stayed behind.
    first = record.recall(FIRST_TURN_HERE, last if left_behind(table, PUBLIC) else 0)
    if table.engine == "dmam":  # It shows a room's last page and no other.
        first, from_the_top = max(first, last), True
    elif not from_the_top and _calls_for_a_whole_reading(table, posts):
        try:
            posts, from_the_top = table.forum.thread(table.config.forum.thread), True
        except PbpError:
            return  # An old page that cannot be read must not stop the game, and the next poll tries again.
    with table.change():
        lost, thread = lost_parts(table), _Thread(table, posts)
        for turn in sorted({*(draft.turn for draft, _ in lost), *range(first, number * from_the_top)}):
            report_lost(table, turn, [one for one in thread.lacks(turn) if from_the_top or one in lost])
        record.remember("signs", signs)
        if from_the_top:
            record.remember("read whole in", number)


def _calls_for_a_whole_reading(table: Table, posts: Sequence[Post]) -> bool:
    number, read_in = table.turn.number, table.record.recall("read whole in", -5)
    return (
        # Ever more seldom, so that a long game pays no more for it than a short one.
        number >= read_in * 1.25 + 5
        or not set(table.record.recall("signs", [])) <= set(_signs(posts, posts))
        or (number > read_in and bool(_Thread(table, posts).lacks(number - 1)))
    )


def _signs(landmarks: Sequence[Post], posts: Sequence[Post]) -> list[str]:
    """Where each landmark stands on its page, and the markers from the first of them on."""
    places: Counter[str] = Counter()
    signs, ids = [], {post.id for post in landmarks}
    for post in posts:
        places[post.page] += 1
        if post.id in ids:
            signs.append(f"{post.id} {places[post.page]} {post.page}")
        if signs:
            signs += map(str, find_markers(post.text))
    return signs


class _Thread:
    def __init__(self, table: Table, posts: Sequence[Post]) -> None:
        self.table, self.left = table, left_behind(table, PUBLIC)
        self.texts = {post.id: post.text for post in posts}
        own = filter(Accounts(table, table.turn).is_gm, posts)
        self.marked = {(marker.revision, marker.part) for post in own for marker in find_markers(post.text)}

    def lacks(self, number: int) -> list[tuple[Draft, int]]:
        """The parts of a turn's posts that once stood in this topic, and are not among these posts."""
        return [
            (draft, part)
            for turn, draft in posts_of(self.table, number)
            for part, seen in sorted(turn.seen(draft).items())
            if (draft.revision, part) not in self.marked
            and seen.id not in self.left
            and not self.texts.get(seen.id, "").startswith(seen.text)
        ]
