"""Taking notes down once the GM has mended their cause. `own_posts` does so for those about the thread."""

from collections.abc import Callable
from functools import cache
from itertools import takewhile

from pbp.referee.orders.accounts import Accounts
from pbp.referee.orders.counting import Slot, tally
from pbp.referee.store.journal import Note, Ruling
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn
from pbp.referee.turns.config_changes import would_restart


def settle_notes(table: Table) -> None:
    slots = cache(lambda: tally(table, table.turn))
    for note in table.turn.notes:
        if _is_mended(table, note, slots):
            table.settle(note.code, note.name, note.key)


def _is_mended(table: Table, note: Note, slots: Callable[[], list[Slot]]) -> bool:
    turn = table.turn
    match note.code:
        case "near_miss":
            return not Accounts(table, turn).near_miss(note.name, note.key or None)
        case "wrong_zone":
            return note.key not in ("", table.config.forum_zone)
        case "restart_waits":
            return not would_restart(table)
        case "near_tag" if not note.key:
            return any(slot.who == note.name and not slot.awaited for slot in slots())
        case "wrong_account":
            return all(draft.kind != note.key for draft in turn.pending)
        case "not_delivered":
            return all((draft.kind, draft.who) != (note.name, note.key) for draft in turn.pending)
        case "too_late":
            return _entered_since(turn, note)
        case "old_post_edited" | "near_tag":
            sources = (slot.source for slot in slots() if slot.who == note.name)
            return _entered_since(turn, note) or any(
                one and one.number > int(note.key or 0) for one in sources
            )
        case "channel_waits":
            return table.channel(turn) == table.next_channel
        case "round_stays":
            return bool(turn.deadline) and not turn.beacon_precedes_deadline
        case "restored_notice":
            return not turn.paused
    return False


def _entered_since(turn: Turn, note: Note) -> bool:
    since = takewhile(lambda entry: entry != note, reversed(turn.entries))
    return any(isinstance(one, Ruling) and (one.kind, one.who) == ("order", note.name) for one in since)
