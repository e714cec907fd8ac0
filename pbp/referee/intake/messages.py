"""The GM's inbox. Only tagged messages from the roster are opened."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

from pbp.errors import PbpError
from pbp.forum.posts import precedes
from pbp.referee.intake.collect import absorb, forget_reading
from pbp.referee.orders.accounts import Accounts
from pbp.referee.setup.config import load_config
from pbp.referee.setup.layout import games_in
from pbp.referee.setup.tags import has_tag, names_another, resembles_tag
from pbp.referee.store.journal import INBOX, Unread
from pbp.referee.store.table import Table

if TYPE_CHECKING:
    from pbp.forum.account import Envelope


def read_messages(table: Table, seen: datetime, *, closing: bool) -> None:
    from pbp.forum.account import InboxFull

    accounts, tag = Accounts(table, table.turn), table.tag
    opened: list[Envelope] = []
    passed_over: list[Envelope] = []

    def wanted(envelope: "Envelope") -> bool:
        sender = envelope.sender, envelope.sender_id
        ours = bool(accounts.player(*sender) or accounts.departed(*sender)) and has_tag(envelope.subject, tag)
        (opened if ours else passed_over).append(envelope)
        return ours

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
        others = cache(lambda: _other_tags(table))
        foreign = {one.id for one in opened if names_another(one.subject, tag, others())}
        absorb(table, INBOX, messages, seen, pasted=False, whole=False, foreign=foreign)
        _report_passed_over(table, passed_over, opened, others)
    if full:
        raise full


def _other_tags(table: Table) -> list[str]:
    """Those of the games that are kept beside this one."""
    tags = []
    for folder in games_in(table.folder.resolve().parent):
        with suppress(PbpError):
            tags.append(load_config(folder).orders.tag)
    return tags


def delete_recorded_messages(table: Table) -> int:
    """A pasted post may have a message's number, so the subject must hold one of the game's tags too."""
    tags = {table.tag, *(table.channel(table.turn_at(number)).tag for number in range(table.turn.number))}
    others = _other_tags(table)

    def only_ours(one: "Envelope") -> bool:
        return any(
            tag and has_tag(one.subject, tag) and not names_another(one.subject, tag, others) for tag in tags
        )

    return table.forum.delete_messages(only_ours, table.record.post_ids(INBOX))


def _report_passed_over(
    table: Table, envelopes: "list[Envelope]", opened: "list[Envelope]", others: Callable[[], list[str]]
) -> None:
    """From the listing alone, and once for each message."""
    turn, accounts, record = table.turn, Accounts(table, table.turn), table.record
    last_tag = table.channel(table.turn_at(max(turn.number - 1, 0))).tag
    told, known = set(record.recall("near misses", [])), record.post_ids(INBOX)
    listed = record.recall("listed")
    untagged = []
    for one in envelopes:
        if one.id in told or one.id in known:
            continue
        who = accounts.player(one.sender, one.sender_id)
        if who and any(resembles_tag(one.subject, tag) for tag in (table.tag, last_tag)):
            told.add(one.id)
            if any(later.sender == one.sender and precedes(one.id, later.id) for later in opened):
                continue
            # What may well be for another game matters only while the player has no order in this one.
            elsewhere = names_another(one.subject, table.tag, others())
            table.note("near_tag", who, "" if elsewhere else str(record.last_version()))
        elif accounts.near_miss(one.sender, one.sender_id) and has_tag(one.subject, table.tag):
            table.note("near_miss", one.sender, one.sender_id or "")
            told.add(one.id)
        if who:
            untagged.append(one.id)
            # The first listing holds all that was ever sent.
            if listed is not None and one.id not in listed:
                table.write(Unread(who))
    record.remember("near misses", sorted(told))
    record.remember("listed", sorted({*(listed or ()), *untagged}))
