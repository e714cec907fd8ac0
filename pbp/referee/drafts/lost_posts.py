"""Posts that the record has as posted and the thread lacks. Without them the game does not verify."""

from datetime import datetime

from pbp.dice.beacon import round_time
from pbp.referee.store.journal import Draft, Note, Progress
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


def posts_of(table: Table, number: int) -> list[tuple[Turn, Draft]]:
    """A turn's posted summary and errata, each with the turn whose journal holds it."""
    turn, following = table.turn_at(number), table.turn_at(number + 1)
    errata = [(following, draft) for draft in following.posted if draft.kind == "erratum"]
    return [(turn, turn.summary), *errata] if turn.summary else []


def lasting_notes(turn: Turn) -> list[Note]:
    """Those that pass from turn to turn until the post is back."""
    return [note for note in turn.notes if note.code in ("not_in_thread", "post_deleted")]


def lost_parts(table: Table) -> list[tuple[Draft, int]]:
    """Each part that was deleted from the thread, for the GM to post again."""
    return [
        (draft, part)
        for note in table.turn.notes
        if note.code == "post_deleted"
        for _, draft in posts_of(table, int(note.name))
        for part in range(1, len(draft.parts) + 1)
        if not note.key or f"{draft.revision}/{part}" in note.key.split()
    ]


def report_lost(table: Table, number: int, parts: list[tuple[Draft, int]]) -> None:
    """These, and no others of that turn's posts, are gone."""
    key = " ".join(f"{draft.revision}/{part}" for draft, part in parts)
    for note in table.turn.notes:
        if (note.code, note.name) == ("post_deleted", str(number)) and not (key and note.key == key):
            table.settle(note.code, note.name, note.key)
    if key:
        table.note("post_deleted", str(number), key)


def watched_turns(table: Table) -> list[int]:
    """The turns whose posts are looked for in the thread: the last, and any with a post missing."""
    last = max(table.turn.number - 1, 0)
    return list(dict.fromkeys([last, *(int(note.name) for note in lasting_notes(table.turn))]))


def unseen_posts(table: Table) -> list[Draft]:
    """Marked as posted by hand, and never yet seen whole."""
    return [
        draft
        for number in watched_turns(table)
        for turn, draft in posts_of(table, number)
        if len(turn.seen(draft)) < len(draft.parts)
    ]


def report_unseen(table: Table, seen: datetime, *, whole: bool) -> None:
    """Only a `whole` reading of the thread shows that a post is absent."""
    unseen = {draft.turn for draft in unseen_posts(table)}
    for number in watched_turns(table):
        if number not in unseen:
            table.settle("not_in_thread", str(number))
        elif whole:
            table.note("not_in_thread", str(number))
    for notice in () if table.turn.rolled else table.turn.posted:
        if notice.kind == "notice" and notice.beacon_round:
            _check_round(table, notice, seen if whole else None)


def _check_round(table: Table, notice: Draft, read_whole: datetime | None) -> None:
    """A notice names a later beacon round only if the thread had it before the earlier one was out."""
    turn = table.turn
    earlier = turn.round_before(notice)
    absent = not turn.seen(notice) and not turn.steps("missed", notice)
    if absent and earlier and read_whole and read_whole >= round_time(earlier):
        table.write(Progress("missed", notice.revision, read_whole))
    if table.turn.beacon_round == earlier:
        table.note("round_stays")
