"""Doing whatever is due, once. Cron, `watch` and the desk all come through here."""

import math

from pbp.errors import PbpError
from pbp.messages import Wordable, stored
from pbp.referee.drafts.drafting import next_deadline
from pbp.referee.drafts.lost_posts import lasting_notes, unseen_posts
from pbp.referee.drafts.short_posts import reminder_time
from pbp.referee.intake.polling import poll
from pbp.referee.orders.counting import Slot
from pbp.referee.outbox.posting import post_what_is_due
from pbp.referee.outbox.unasked import send_unasked
from pbp.referee.status.note_wording import note_message
from pbp.referee.status.push_alerts import notify, waiting_on_gm
from pbp.referee.store.journal import FixedRoll, Moved
from pbp.referee.store.table import Table
from pbp.referee.turns.progress import advance, current_slots, freeze, may_close_early


def run(table: Table) -> None:
    """Raises if anything failed. What happened, even then, is in `table.news`."""
    try:
        if not _is_finished(table):
            _do_what_is_due(table)
    except PbpError as error:
        table.record.remember("failure", stored(error))
        raise
    table.record.remember("failure", {})


def _do_what_is_due(table: Table) -> None:
    began = table.now()
    try:
        if table.config.forum.thread:
            _collect(table)
        advance(table)
        send_unasked(table)
        post_what_is_due(table, began)
    except PbpError:
        notify(table, failing=True)
        raise
    _call_the_gm(table)
    notify(table, failing=False)


def _is_finished(table: Table) -> bool:
    turn = table.turn
    over = turn.phase == "over" and not (turn.pending or unseen_posts(table) or lasting_notes(turn))
    return over or table.archived or bool(turn.heir and not table.owes_last_poll)


def idle_until(table: Table) -> float:
    """Before this timestamp another run would do nothing, unless something in the folder changes."""
    turn = table.turn
    if _is_finished(table):
        return math.inf
    if table.config.forum.thread or turn.phase == "frozen" or turn.waiting("erratum", "notice"):
        return 0
    if story := turn.waiting("opening", "summary"):  # It gets a later deadline once its own is too near.
        return (story.deadline - table.config.schedule.min_window).timestamp() if story.deadline else 0
    reminder = reminder_time(table)
    moment = reminder if reminder and table.now() < reminder else turn.deadline
    return moment.timestamp() if moment else math.inf


def _collect(table: Table) -> None:
    began = poll(table)
    slots, deadline = current_slots(table), table.turn.deadline
    if table.fed_by_pastes or table.clock_error:
        return
    due = deadline and began >= deadline
    if not due and table.via == "messages" and may_close_early(table, slots):
        poll(table, closing=True)
        slots = current_slots(table)
    if due and _nobody_wrote(table, slots) and (later := next_deadline(table)):
        table.write(Moved(later, quietly=True))
    elif due or may_close_early(table, slots):
        freeze(table)


def _nobody_wrote(table: Table, slots: list[Slot]) -> bool:
    """An unattended story waits for its players."""
    turn = table.turn
    if not (table.game.told_in_prose and table.config.auto_post and turn.phase == "open"):
        return False
    told = any(ruling.kind == "override" for ruling in turn.rulings) or turn.prose or turn.all(FixedRoll)
    return not told and all(slot.order is None for slot in slots)


def _call_the_gm(table: Table) -> None:
    """Say once that a question, or a paste, is waiting. A new draft or note has already been told of."""
    calls, made = waiting_on_gm(table), table.record.recall("calls", [])
    for key, call in calls.items():
        if key not in made and call.code != "drafted" and call not in table.turn.notes:
            table.news.append(call)
    table.record.remember("calls", list(calls))


def news(table: Table) -> list[Wordable]:
    return [note_message(note) for note in dict.fromkeys(table.news)]
