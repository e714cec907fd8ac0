"""Posts that the forum has put out of sight until a moderator decides. Nobody withdrew their orders."""

from collections.abc import Sequence

from pbp.forum.posts import Post, precedes
from pbp.referee.intake.collect import live_ids
from pbp.referee.orders.accounts import Accounts
from pbp.referee.store.table import Table


def with_held(table: Table, channel: str, posts: Sequence[Post], held: Sequence[Post]) -> list[Post]:
    """The thread with each held post as it last stood there. The GM is told of those from players."""
    thread, keys = list(posts), {f"{channel} {post.id}" for post in held}
    for note in table.turn.notes:
        if (
            note.code in ("held_post", "held_unread")
            and note.key.startswith(f"{channel} ")
            and note.key not in keys
        ):
            table.settle(note.code, note.name, note.key)
    known = live_ids(table, channel, table.turn.number) if held else {}
    for post in held:
        if post.id in known:
            later = (place for place, one in enumerate(thread) if precedes(post.id, one.id))
            thread.insert(next(later, len(thread)), known[post.id].post)
        elif table.record.versions_of(channel, post.id):
            continue
        if who := Accounts(table, table.turn).player(post.author, post.author_id):
            table.note("held_post" if post.id in known else "held_unread", who, f"{channel} {post.id}")
    return thread
