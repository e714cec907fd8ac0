"""Reading the forum: the public thread, private threads, and tagged messages from the roster."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit

from pbp.errors import PbpError
from pbp.forum.posts import Post
from pbp.messages import stored
from pbp.referee.intake.collect import absorb, live_ids
from pbp.referee.intake.deletions import watch_for_deletions
from pbp.referee.intake.held_posts import with_held
from pbp.referee.intake.messages import read_messages
from pbp.referee.intake.topic_change import follow_thread, former_thread
from pbp.referee.setup.config import Terms
from pbp.referee.setup.whispers import refuse_whispers
from pbp.referee.store.journal import PUBLIC, load
from pbp.referee.store.table import Table
from pbp.referee.turns.config_changes import adopt_config

CLOCK_TOLERANCE = timedelta(minutes=5)


def poll(table: Table, *, closing: bool = False) -> datetime:
    """Read every channel whole, or raise. Returns when the poll began.

    `closing` says that the turn may close on it, although its deadline has not come.
    """
    try:
        if not table.turn.number:  # The config decides which opening post is this game's.
            with table.change():
                adopt_config(table)
        began = read_thread(table, PUBLIC)
        (table.note if table.clock_error else table.settle)("wrong_clock")
        with table.change():  # The roster decides whose messages are opened.
            adopt_config(table)
        if not table.turn.procedure.public_only:  # Otherwise they wait for a turn that can use them.
            _read_private_channels(table, began, closing)
        refuse_whispers(table.config, table.engine)
    except PbpError as error:
        table.record.remember("failure", stored(error))
        raise
    table.record.remember("failure", {})
    if heir := table.turn.heir:
        table.record.remember("polled after", heir.revision)
    return began


def _read_private_channels(table: Table, began: datetime, closing: bool) -> None:
    for address in _private_threads(table):
        read_thread(table, address)
    # Whoever has been sent a message may answer it, wherever orders are meant to go.
    if (table.via == "messages" or table.turn.steps("sent")) and table.has_account:
        read_messages(table, began, closing=closing)


def _private_threads(table: Table) -> list[str]:
    seats = table.config.players
    if table.via == "threads" != table.next_channel.via:  # They serve to the end of the turn.
        seats += load(Terms, table.turn.opened.standing.terms).players
    return list(dict.fromkeys(seat.private_thread for seat in seats if seat.private_thread))


def read_thread(table: Table, channel: str) -> datetime:
    """Returns when the reading began."""
    address = table.config.forum.thread if channel == PUBLIC else channel
    former = _read_former_thread(table) if channel == PUBLIC else None
    from_the_top = not table.record.recall(f"bookmark {address}")
    seen, posts = _fetch(table, channel, address)
    with table.change():
        if channel == PUBLIC:
            follow_thread(table, posts, former)
            table.record.remember("engine", table.forum.engine)
            if table.forum.limits_replies and table.record.recall("told of replies") != address:
                table.note("replies_in_a_row")
                table.record.remember("told of replies", address)
        posts = with_held(table, channel, posts, table.forum.held(address))
        intake = absorb(table, channel, posts, seen, pasted=False, whole=True)
        if start := intake.anchor if channel == PUBLIC else intake.last_earlier:
            table.record.remember(f"bookmark {address}", [start.id, start.page])
    if channel == PUBLIC:
        watch_for_deletions(table, posts, intake.anchor, from_the_top=from_the_top)
    return seen


def _read_former_thread(table: Table) -> list[Post] | None:
    """A last look at the topic that the game is leaving. It may be gone, which must not stop the game."""
    address = former_thread(table)
    if urlsplit(address).netloc != urlsplit(table.config.forum.thread).netloc:
        return None
    try:
        seen, posts = _fetch(table, PUBLIC, address)
    except PbpError:
        return None
    absorb(table, PUBLIC, posts, seen, pasted=False, whole=False)
    return posts


def _fetch(table: Table, channel: str, address: str) -> tuple[datetime, list[Post]]:
    """When the reading began, by the forum's clock if ours is wrong, and the posts."""
    from pbp.forum.client import Bookmark

    def read() -> tuple[datetime, list[Post]]:
        began, known = table.now(), live_ids(table, channel, table.turn.number).keys()
        return began, table.forum.thread(address, Bookmark(*bookmark) if bookmark else None, known)

    bookmark = table.record.recall(f"bookmark {address}")
    reading = read()
    error = table.now() - (table.forum.now() or table.now())
    if abs(error) <= CLOCK_TOLERANCE:
        return reading
    table.clock_error += error
    table.hang_up()  # Such dates as "yesterday" were read by the wrong clock.
    return read()
