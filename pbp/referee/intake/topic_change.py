"""Following the game to a new topic. What the old one held still stands."""

from collections.abc import Sequence

from pbp.forum.posts import Post
from pbp.referee.intake.collect import LEFT_BEHIND, forget_reading, left_behind, live_ids
from pbp.referee.store.journal import PUBLIC, Progress
from pbp.referee.store.table import Table


def former_thread(table: Table) -> str:
    """The address that was last read, if the config now gives another."""
    address = table.record.recall("thread", "")
    return "" if address == table.config.forum.thread else str(address)


def follow_thread(table: Table, posts: Sequence[Post], *, former_read: bool) -> None:
    """`posts` are from the config's address. One that is absent after a move was not deleted."""
    turn, listed = table.turn, {post.id for post in posts}
    left = left_behind(table, PUBLIC)
    if former_thread(table):
        steps = (*table.turn_at(max(turn.number - 1, 0)).all(Progress), *turn.all(Progress))
        known = {*live_ids(table, PUBLIC, turn.number), *(step.post.id for step in steps if step.post)}
        left |= known
        begun = turn.number or turn.closed
        if begun and known and not known & listed:  # Otherwise it is the same topic under another address.
            table.note("thread_moved")
            if not former_read:
                table.note("former_thread_unread")
        forget_reading(table, PUBLIC)
    table.record.remember(LEFT_BEHIND, sorted(left - listed))
    table.record.remember("thread", table.config.forum.thread)
