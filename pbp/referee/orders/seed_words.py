"""Which seeds count, and when. Only the deadline announced with the commitment decides; no ruling does."""

from datetime import datetime

from pbp.referee.orders.readings import read_posts
from pbp.referee.store.journal import Moved, Opened, Version
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


def seeds_to_list(table: Table, turn: Turn) -> tuple[str, ...] | None:
    """What the summary of this rolled turn lists. None if it lists no seeds, as while more may come."""
    start = turn.opened.standing
    assert turn.rolled
    if not start.seeding:
        return None
    if not start.seeding_since:
        return turn.rolled.seeds
    until = _first_deadline(table.turn_at(start.seeding_since))
    if is_ahead_of_seeds(table, turn) and not turn.procedure.sealed:
        return None
    standing: dict[tuple[str, str], str] = {}
    for asked in map(table.turn_at, range(start.seeding_since, turn.number + 1)):
        known: set[str] = set()
        for one in read_posts(table, asked):
            post = one.version.post
            written = post.edited_at if post.id in known else post.last_written
            known.add(post.id)
            if not until or _in_time(
                table, one.version, written if asked.trusts_forum_times else None, until
            ):
                standing[one.content.who, post.id] = one.content.seed
    return tuple(sorted(set({who: seed for (who, _post), seed in standing.items() if seed}.values())))


def is_ahead_of_seeds(table: Table, turn: Turn) -> bool:
    """Rolled while more seeds may come. Sealed dice, which cannot wait, then take those that are in."""
    start = turn.opened.standing
    until = (
        _first_deadline(table.turn_at(start.seeding_since)) if start.seeding and start.seeding_since else None
    )
    return bool(until and turn.rolled and turn.rolled.at < until)


def _first_deadline(turn: Turn) -> datetime | None:
    """As the turn opened, or as pbp itself moved it because the post went out too late."""
    return moved[0].deadline if (moved := turn.all(Moved)) else turn.all(Opened)[0].deadline


def _in_time(table: Table, version: Version, written: datetime | None, until: datetime) -> bool:
    """A paste with no time may be late, but leaving it out would be the GM's choice too."""
    if written and not version.gone:
        return min(written, version.seen) <= until
    return version.pasted or version.seen <= until + table.config.schedule.grace
