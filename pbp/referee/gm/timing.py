"""The GM closes a turn, or gives it more time."""

from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.drafts.drafting import next_deadline
from pbp.referee.drafts.interim import draft_interim
from pbp.referee.drafts.short_posts import draft_reminder
from pbp.referee.gm.acts import (
    TURN_SHOWN,
    act,
    checked_reason,
    giving_time,
    just_begun,
    look_first,
    not_while,
    ruling_reason,
)
from pbp.referee.setup.schedule import read_moment
from pbp.referee.store.table import Table
from pbp.referee.turns.progress import advance, current_slots, freeze, is_held_up


def tell_of_turn(table: Table) -> None:
    """The GM has been told which turn it is."""
    table.record.remember(TURN_SHOWN, table.turn.number)


def close_shown_turn(table: Table) -> None:
    """For a front end that shows no page: cron may have opened a turn of which the GM knows nothing."""
    look_first(table, needed=True)
    slots = current_slots(table)
    untouched = any(slot.awaited for slot in slots) and not any(slot.posts or slot.question for slot in slots)
    unshown = max(table.record.recall(TURN_SHOWN, table.turn.number), 1) < table.turn.number
    if table.turn.phase == "open" and untouched and unshown:
        raise just_begun(table)
    _close(table)


def close_now(table: Table) -> None:
    """Freeze on the GM's word, after a last poll."""
    look_first(table, needed=True)
    _close(table)


def _close(table: Table) -> None:
    if table.turn.phase in ("frozen", "rolled"):
        advance(table)
        return
    with act(table, "open"):
        turn = table.turn
        if turn.beacon_round and not turn.first_roll and (not turn.deadline or table.now() < turn.deadline):
            raise PbpError(
                _(
                    "This turn's dice hang on a beacon round after the deadline, so it cannot close early. "
                    "Wait for the deadline."
                )
            )
        if is_held_up(table):
            raise not_while("held_up")
        freeze(table)


def reopen(table: Table, reason: str = "") -> None:
    """Take orders again in a turn whose summary is not out. Its dice stay."""
    look_first(table, needed=False)
    with act(table, "open", "frozen", "rolled"):
        if table.turn.phase == "open":
            raise PbpError(_("This turn is not closed, so there is nothing to reopen."))
        _reopen(table, checked_reason(reason, required=False))


def _reopen(table: Table, reason: str = "") -> None:
    deadline = table.turn.deadline
    overdue = deadline is not None and deadline <= table.now()
    if table.turn.phase != "open":
        table.rule("reopen", "" if overdue else reason)
    if overdue:
        later = next_deadline(table) or table.config.schedule.slot_after(table.now())
        table.rule("extend", reason, value=later.isoformat())


def extend(table: Table, until: str = "", reason: str = "", *, lock: bool = False) -> None:
    """By a length of time, to a date, or with neither to the next slot. `lock` fixes the orders in hand."""
    with giving_time(table, look=lock) as slots:
        locked = tuple(
            slot.who for slot in slots if lock and slot.origin in ("post", "gm") and not slot.question
        )
        turn, schedule = table.turn, table.config.schedule
        if turn.paused:
            raise not_while("paused")
        start = max(turn.deadline or table.now(), table.now())
        deadline = (
            read_moment(until, start, schedule.zone, table.now())
            if until.strip()
            else schedule.slot_after(start)
        )
        if deadline <= start:
            raise PbpError(
                _("The new deadline must be later than the present one, and in the future."), field="until"
            )
        table.rule(
            "extend",
            ruling_reason(table, reason, self_evident=True),
            key="locked" if lock else "",  # Whether anyone has an order in may be a secret.
            value=deadline.replace(microsecond=0).isoformat(),
            locked=locked,
        )


def pause(table: Table, reason: str = "") -> None:
    with giving_time(table):
        if table.turn.paused:
            raise not_while("paused")
        if not table.turn.deadline:
            raise PbpError(_("This turn has no deadline, so there is nothing to pause."))
        table.rule("pause", ruling_reason(table, reason, self_evident=True))


def resume(table: Table) -> None:
    with act(table, "open", *(["over"] if table.turn.ended else [])):
        if not (table.turn.paused or table.turn.ended):
            raise PbpError(_("The game is not paused, so there is nothing to resume."))
        deadline = next_deadline(table)
        table.rule("resume", value=deadline.isoformat() if deadline else "")


def remind(table: Table) -> None:
    """Once the deadline has passed, a reminder needs a new one."""
    with giving_time(table):
        if table.turn.procedure.sealed:
            raise PbpError(
                _(
                    "This turn has no reminder, which would show who has acted. "
                    "Prod a player in private instead."
                )
            )
        _reopen(table)
        draft_reminder(table, current_slots(table), asked=True)
        draft_interim(table, current_slots(table), asked=True)
        if not table.turn.waiting("reminder", "interim"):
            raise PbpError(_("Nobody is missing, or the game is paused, so there is no reminder to draft."))
