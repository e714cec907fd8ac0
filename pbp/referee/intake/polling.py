"""Reading the forum: the public thread, private threads, and tagged messages from the roster."""

from datetime import datetime
from urllib.parse import urlsplit

from pbp.errors import PbpError
from pbp.forum.posts import Post
from pbp.messages import stored
from pbp.referee.intake.collect import absorb, live_ids
from pbp.referee.intake.messages import read_messages
from pbp.referee.intake.topic_change import follow_thread, former_thread
from pbp.referee.setup.config import Terms
from pbp.referee.store.journal import PUBLIC, load
from pbp.referee.store.table import Table
from pbp.referee.turns.config_changes import adopt_config


def poll(table: Table) -> datetime:
    """Read every channel whole, or raise. Returns when the poll began."""
    began = table.now()
    try:
        if not table.turn.number:  # The config decides which opening post is this game's.
            with table.change():
                adopt_config(table)
        read_thread(table, PUBLIC, began)
        with table.change():  # The roster decides whose messages are opened.
            adopt_config(table)
        for address in _private_threads(table):
            read_thread(table, address, began)
        if table.via == "messages" and table.has_account:
            read_messages(table, began)
    except PbpError as error:
        table.record.remember("failure", stored(error))
        raise
    table.record.remember("failure", {})
    if heir := table.turn.heir:
        table.record.remember("polled after", heir.revision)
    return began


def _private_threads(table: Table) -> list[str]:
    seats = table.config.players
    if table.via == "threads" != table.next_channel.via:  # They serve to the end of the turn.
        seats += load(Terms, table.turn.opened.standing.terms).players
    return list(dict.fromkeys(seat.private_thread for seat in seats if seat.private_thread))


def read_thread(table: Table, channel: str, seen: datetime) -> None:
    address = table.config.forum.thread if channel == PUBLIC else channel
    former_read = channel == PUBLIC and _read_former_thread(table, seen)
    posts = _fetch(table, channel, address)
    with table.change():
        if channel == PUBLIC:
            table.record.remember("engine", table.forum.engine)
            follow_thread(table, posts, former_read=former_read)
        intake = absorb(table, channel, posts, seen, pasted=False, whole=True)
        if start := intake.anchor if channel == PUBLIC else intake.last_earlier:
            table.record.remember(f"bookmark {address}", [start.id, start.page])


def _read_former_thread(table: Table, seen: datetime) -> bool:
    """A last look at the topic that the game is leaving. It may be gone, which must not stop the game."""
    address = former_thread(table)
    if urlsplit(address).netloc != urlsplit(table.config.forum.thread).netloc:
        return False
    try:
        posts = _fetch(table, PUBLIC, address)
    except PbpError:
        return False
    absorb(table, PUBLIC, posts, seen, pasted=False, whole=False)
    return True


def _fetch(table: Table, channel: str, address: str) -> list[Post]:
    from pbp.forum.client import Bookmark

    bookmark = table.record.recall(f"bookmark {address}")
    return table.forum.thread(
        address, Bookmark(*bookmark) if bookmark else None, live_ids(table, channel, table.turn.number).keys()
    )
