"""The GM's inbox. Only tagged messages from the roster are opened."""

from datetime import datetime
from typing import TYPE_CHECKING

from pbp.referee.intake.collect import absorb, forget_reading
from pbp.referee.orders.accounts import Accounts
from pbp.referee.setup.tags import has_tag, resembles_tag
from pbp.referee.store.journal import INBOX
from pbp.referee.store.table import Table

if TYPE_CHECKING:
    from pbp.forum.account import Envelope


def read_messages(table: Table, seen: datetime, *, closing: bool) -> None:
    from pbp.forum.account import InboxFull

    accounts, tag = Accounts(table, table.turn), table.tag
    passed_over: list[Envelope] = []

    def wanted(envelope: "Envelope") -> bool:
        if accounts.player(envelope.sender, envelope.sender_id) and has_tag(envelope.subject, tag):
            return True
        passed_over.append(envelope)
        return False

    # What was passed over under another roster or tag may be wanted now, on any page.
    sought = [tag, *([seat.account, seat.account_id] for seat in table.turn.terms.players)]
    afresh = sought != table.record.recall("inbox read for")
    turn, full = table.turn, None
    # A thorough look costs more, so it is taken where one turn's orders end and the next one's begin.
    due = turn.phase == "open" and turn.deadline is not None and seen >= turn.deadline
    begins = turn.number > 1 and table.record.recall(f"read {INBOX}", [None])[0] != turn.number
    try:
        messages = table.forum.inbox(
            wanted, table.record.post_ids(INBOX), every_page=afresh, thorough=closing or due or begins
        )
    except InboxFull as error:
        messages, full = error.messages, error
    with table.change():
        if afresh:
            forget_reading(table, INBOX)
            table.record.remember("inbox read for", sought)
        absorb(table, INBOX, messages, seen, pasted=False, whole=False)
        _report_near_misses(table, passed_over)
    if full:
        raise full


def delete_recorded_messages(table: Table) -> int:
    """A pasted post may have a message's number, so the subject must hold one of the game's tags too."""
    tags = {table.tag, *(table.channel(table.turn_at(number)).tag for number in range(table.turn.number))}
    return table.forum.delete_messages(
        lambda one: any(tag and has_tag(one.subject, tag) for tag in tags), table.record.post_ids(INBOX)
    )


def _report_near_misses(table: Table, envelopes: "list[Envelope]") -> None:
    """From the listing alone, and once for each message."""
    turn, accounts = table.turn, Accounts(table, table.turn)
    last_tag = table.channel(table.turn_at(max(turn.number - 1, 0))).tag
    told, opened = set(table.record.recall("near misses", [])), table.record.post_ids(INBOX)
    for one in envelopes:
        if one.id in told or one.id in opened:
            continue
        who = accounts.player(one.sender, one.sender_id)
        if who and any(resembles_tag(one.subject, tag) for tag in (table.tag, last_tag)):
            table.note("near_tag", who)
            told.add(one.id)
        elif accounts.near_miss(one.sender, one.sender_id) and has_tag(one.subject, table.tag):
            table.note("near_miss", one.sender, one.sender_id or "")
            told.add(one.id)
    table.record.remember("near misses", sorted(told))
