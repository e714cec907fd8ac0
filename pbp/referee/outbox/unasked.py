"""Sending what needs no decision of the GM's: read-backs, questions, and other words to one player."""

from datetime import timedelta

from pbp.errors import PbpError
from pbp.referee.drafts.read_backs import draft_read_backs
from pbp.referee.outbox.posting import send
from pbp.referee.store.journal import SENT_UNASKED, Draft
from pbp.referee.store.table import Table
from pbp.referee.turns.progress import current_slots

LONGEST_RUN = timedelta(minutes=4)
"""Flood control makes each message wait. Those that are left go on the next run."""
RETRY = timedelta(minutes=5)


def goes_unasked(table: Table, draft: Draft) -> bool:
    return draft.kind in SENT_UNASKED and table.reads_back


def send_unasked(table: Table) -> None:
    """A player who cannot be reached holds up neither the others nor the game."""
    if not table.reads_back or table.turn.heir or not table.turn.number:
        return
    if table.config.auto_post and table.turn.rolled and table.turn.procedure.sealed:
        return  # The time that they take would show in that of the summary.
    with table.change():
        draft_read_backs(table, current_slots(table))
    began = table.now()
    for draft in table.turn.pending:
        if goes_unasked(table, draft) and _may_go(table, draft) and table.now() - began < LONGEST_RUN:
            try:
                send(table, draft)
            except PbpError:
                table.note("not_delivered", draft.kind, draft.who)
    routine = ("drafted", "redrafted", "posted")
    table.news[:] = [told for told in table.news if told.code not in routine or told.name not in SENT_UNASKED]


def _may_go(table: Table, draft: Draft) -> bool:
    """Never one that may have arrived. After a refusal on the next run, then ever more rarely."""
    turn = table.turn
    if draft not in turn.pending or turn.in_transit(draft):
        return False
    refusals = turn.steps("refused", draft)
    return not refusals or table.now() - refusals[-1].at >= RETRY * (len(refusals) - 1) ** 2
