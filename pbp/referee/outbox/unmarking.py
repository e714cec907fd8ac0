"""Taking back "Mark as posted", for a post that players have not seen."""

from contextlib import suppress
from dataclasses import replace

from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.intake.polling import poll
from pbp.referee.store.journal import (
    Configured,
    Departed,
    Draft,
    Frozen,
    Inherited,
    Moved,
    Note,
    Opened,
    Progress,
    Prose,
    Ruling,
    Settled,
    Unopened,
    Unread,
    Version,
    dump,
    load,
)
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn
from pbp.referee.turns.progress import advance

_DISPENSABLE = (
    Opened
    | Moved
    | Frozen
    | Configured
    | Departed
    | Draft
    | Progress
    | Prose
    | Ruling
    | Note
    | Settled
    | Unread
)
"""Anything else that has happened since the mark, such as a roll, must stand."""


def last_mark(table: Table) -> tuple[Turn, Draft] | None:
    """The last post, if only the GM's word says that it is out and no die has been cast since."""
    now = table.turn
    turn = now if now.posted or not now.number else table.turn_at(now.number - 1)
    if not turn.posted or turn.has_left(draft := turn.posted[-1]) or draft.rebuilt:
        return None
    since = now.entries[now.entries.index(turn.steps("posted")[-1]) :] if turn is now else now.entries
    if draft.outcome:
        spent = not all(isinstance(entry, _DISPENSABLE) for entry in since) or any(
            map(now.has_left, now.pending)
        )
    else:
        spent = any(isinstance(entry, Inherited) for entry in since) or bool(now.rolled)
    return None if spent else (turn, draft)


def take_back(table: Table) -> Draft:
    """The draft waits again, with the same dice. Posts that came meanwhile belong to its turn."""
    if table.config.forum.thread and not table.turn.heir:
        with suppress(PbpError):
            poll(table)
    if not (mark := last_mark(table)):
        raise PbpError(
            _(
                "There is no mark to take back: the last post has been seen in the thread, or dice have been "
                "rolled since."
            )
        )
    (turn, draft), now = mark, table.turn
    # Only a summary's mark has opened a turn, whose rulings would go with it.
    if turn is not now and any(ruling.kind in ("order", "override", "correct") for ruling in now.rulings):
        raise PbpError(_("You have made rulings since that mark, which would be lost. Undo them first."))
    with table.change():
        table.settle("not_in_thread", str(draft.turn))
        table.write(Progress("unmarked", draft.revision, table.now()), turn.number)
        if turn is not now:
            versions = [
                load(Version, data) for _number, data, _basis, _reading in table.record.versions(now.number)
            ]
            table.write(Unopened(table.record.last_version()))
            for version in versions:
                table.record.add_version(
                    turn.number, version.channel, version.post.id, dump(replace(version, doubtful=False))
                )
        table.tell("unmarked", draft.kind)
    advance(table)
    return draft
