"""The short posts: a changed deadline, a reminder, a handover."""

from datetime import datetime, timedelta

from pbp.dice.beacon import round_time
from pbp.referee.drafts.drafting import compose, round_for, withdraw
from pbp.referee.drafts.play import turn_title
from pbp.referee.orders.counting import Slot
from pbp.referee.proof.block import Block, proof_safe
from pbp.referee.store.journal import Moved, Ruling
from pbp.referee.store.table import Table
from pbp.referee.store.turn import END, Turn

UNTIMED_REMINDER = timedelta(days=1)


def draft_notice(table: Table) -> None:
    """Whenever the thread's idea of the deadline is not the one in force."""
    turn = table.turn
    later_round = _later_round(table, turn)
    # A pause and an ending both leave no deadline, so the topic tells their notices apart.
    told = [draft.topic for draft in turn.posted if draft.kind == "notice"]
    topic = END if turn.ended else ""
    known = turn.announced == turn.deadline and topic == (told or [""])[-1] and not later_round
    if known or not (turn.phase == "open" or turn.ended):
        withdraw(table, turn.waiting("notice"))
        return
    causes = [
        entry
        for entry in turn.entries
        if isinstance(entry, Moved) or (entry in turn.rulings and entry.kind in ("extend", "pause", "resume"))
    ]
    ruling = causes[-1] if causes and isinstance(causes[-1], Ruling) else None
    block = Block(table.id, "notice", turn.number, next_round=str(later_round)) if later_round else None
    compose(
        table,
        "notice",
        table.writer(turn),
        {"turn_title": turn_title(table, turn), "ruling": ruling},
        deadline=turn.deadline,
        block=block and block.sealed(""),
        topic=topic,
    )


def _later_round(table: Table, turn: Turn) -> int | None:
    number, deadline, moved = turn.beacon_round, turn.deadline, turn.last(Moved)
    if not (number and deadline) or moved == Moved(deadline, quietly=True):
        return None
    return round_for(table, deadline) if table.now() < round_time(number) < deadline else None


def reminder_time(table: Table) -> datetime | None:
    turn, before = table.turn, table.config.schedule.remind_before
    if turn.deadline:
        return turn.deadline - before
    return turn.opened.latest + UNTIMED_REMINDER if before and not turn.paused else None


def draft_reminder(table: Table, slots: list[Slot], *, asked: bool = False) -> None:
    """Once a deadline: when it draws near, or when the GM asks."""
    turn = table.turn
    named = (
        not turn.procedure.sealed and turn.procedure.interim_every is None
    )  # An interim names them itself.
    missing = [slot.who for slot in slots if named and slot.awaited and not slot.question]
    waiting, topic = turn.waiting("reminder"), f"reminder {turn.deadline}"
    if turn.phase != "open" or turn.paused or not missing or (turn.deadline and table.now() >= turn.deadline):
        withdraw(table, waiting)
        return
    near = (moment := reminder_time(table)) and table.now() >= moment > turn.opened.latest
    if asked or waiting or (near and not _said(turn, topic)):
        context = {"turn_title": turn_title(table, turn), "missing": missing}
        compose(
            table,
            "reminder",
            table.writer(turn),
            context,
            deadline=turn.deadline,
            topic=topic,
        )


def draft_handover(table: Table, account: str) -> None:
    turn = table.turn
    block = Block(table.id, "notice", turn.number, gm=proof_safe(account)).sealed("")
    compose(
        table,
        "handover",
        table.writer(turn),
        {"heir": account},
        deadline=turn.deadline,
        block=block,
        topic=account,
    )


def _said(turn: Turn, topic: str) -> bool:
    return any(draft.topic == topic for draft in turn.posted)
