"""Following the game to a new topic. What the old one held still stands."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from pbp.errors import PbpError
from pbp.forum.posts import Post
from pbp.messages import Setting, _
from pbp.referee.intake.collect import LEFT_BEHIND, forget_reading, left_behind, live_ids
from pbp.referee.intake.deletions import FIRST_TURN_HERE
from pbp.referee.orders.accounts import Accounts
from pbp.referee.proof.block import find_markers
from pbp.referee.store.journal import PUBLIC, Progress
from pbp.referee.store.table import Table


def former_thread(table: Table) -> str:
    """The address that was last read, if the config now gives another."""
    address = table.record.recall("thread", "")
    return "" if address == table.config.forum.thread else str(address)


def follow_thread(table: Table, posts: Sequence[Post], former: Sequence[Post] | None) -> None:
    """`posts` are from the config's address, and `former` from the one before, if that could be read.

    A post that is absent after a move was not deleted.
    """
    turn, listed = table.turn, {post.id for post in posts}
    left = left_behind(table, PUBLIC)
    if table.record.recall("thread") != table.config.forum.thread:
        if turn.number and not _is_linked(table, posts, former or ()):
            raise _unlinked(table)
        here = [one.turn for post in posts for one in find_markers(post.text) if one.game == table.id]
        table.record.remember(FIRST_TURN_HERE, min([*here, turn.number]))
    if former_thread(table):
        steps = (*table.turn_at(max(turn.number - 1, 0)).all(Progress), *turn.all(Progress))
        known = {*live_ids(table, PUBLIC, turn.number), *(step.post.id for step in steps if step.post)}
        left |= known
        begun = turn.number or turn.closed
        if begun and known and not known & listed:  # Otherwise it is the same topic under another address.
            table.note("thread_moved")
            if former is None:
                table.note("former_thread_unread")
        forget_reading(table, PUBLIC)
    table.record.remember(LEFT_BEHIND, sorted(left - listed))
    table.record.remember("thread", table.config.forum.thread)


def _is_linked(table: Table, posts: Sequence[Post], former: Sequence[Post]) -> bool:
    """The GM has named the game in this topic, or this topic in the old one, or it is the old one."""
    accounts = Accounts(table, table.turn)
    address = urlsplit(table.config.forum.thread)
    # Forums shorten the text of a link to their own pages.
    tail = "?".join(filter(None, [address.path.rstrip("/").rpartition("/")[2], address.query]))
    link = re.compile(rf"(?:/|(?<!\S)(?=\S*\?)){re.escape(tail)}(?![\w-])")
    return (
        any(accounts.is_gm(post) and table.id in post.text for post in posts)
        or any(accounts.is_gm(post) and tail and link.search(post.text) for post in former)
        or not {(post.id, post.author) for post in former}.isdisjoint(
            (post.id, post.author) for post in posts
        )
    )


def _unlinked(table: Table) -> PbpError:
    return PbpError(
        _(
            "Nothing links the topic at {setting} to this game, so nothing was taken from it. If the address "
            "is wrong, correct it. If the game is moving there, write this in the new topic: pbp {game}",
            setting=Setting("forum.thread"),
            game=table.id,
        ),
        field="forum.thread",
    )
