"""Telling players how their orders were read, and how long such a reading has stood."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Any

from pbp.language.reading import Problem
from pbp.referee.drafts.drafting import compose, withdraw
from pbp.referee.drafts.play import turn_title
from pbp.referee.drafts.questions import account_of, is_for_the_player, is_private
from pbp.referee.orders.answers import agrees
from pbp.referee.orders.counting import Slot
from pbp.referee.orders.readings import read_posts
from pbp.referee.store.journal import Draft, Unread
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn

TIME_TO_OBJECT = timedelta(hours=1)
PUBLIC_LEAD = timedelta(hours=2)
"""How long before the deadline public orders are read back: the hour, and room for a slow poll."""


@dataclass(frozen=True)
class ReadBackLine:
    who: str
    order: Any
    """None if only the GM can settle it."""
    likely: bool
    warnings: tuple[Problem, ...]
    chance: Fraction | None


def draft_read_backs(table: Table, slots: list[Slot]) -> None:
    """One message to each player who has said something new, and one post a turn for the public orders."""
    turn, due = table.turn, {}
    if table.reads_back and not table.game.told_in_prose and not turn.closed:
        speakers = [slot for slot in slots if account_of(turn, slot.who) and _has_news(slot)]
        public = [slot for slot in speakers if not is_private(table, slot.who)]
        due = {slot.who: [slot] for slot in speakers if slot not in public}
        # An interim shows the sure orders itself.
        orders = [
            slot
            for slot in public
            if not slot.question and (slot.likely or turn.procedure.interim_every is None)
        ]
        if earlier := next((one for one in _sent(turn) if not one.to), None):
            # An unattended game would otherwise wait for the GM, and the thread has had its one post.
            missed = [slot for slot in orders if table.config.auto_post and slot.likely]
            due |= {slot.who: [slot] for slot in missed if not _covers(earlier, slot)}
        elif orders and _public_one_is_due(table, orders):
            due[""] = orders
    for who, listed in due.items():
        _draft(table, who, listed)
    for draft in turn.pending:
        if draft.kind == "readback" and draft.who not in due and (draft.to or not turn.has_left(draft)):
            withdraw(table, draft)


def _has_news(slot: Slot) -> bool:
    """A question to the player is itself the answer to their post."""
    if slot.question:
        return bool(slot.question.source) and not is_for_the_player(slot.question)
    return slot.origin == "post"


def _public_one_is_due(table: Table, orders: list[Slot]) -> bool:
    turn = table.turn
    if turn.phase != "open":
        return table.config.auto_post and any(slot.likely for slot in orders)
    if not turn.deadline:
        return False
    return table.now() >= turn.deadline - min(PUBLIC_LEAD, (turn.deadline - turn.opened.latest) / 2)


def _sent(turn: Turn) -> list[Draft]:
    return [draft for draft in turn.all(Draft) if draft.kind == "readback" and turn.went_out(draft)]


def _draft(table: Table, who: str, slots: list[Slot]) -> None:
    turn, lines = table.turn, [_line(slot) for slot in slots]
    topic = repr([(_last_order_post(slot), str(line.order)) for slot, line in zip(slots, lines, strict=True)])
    last = next(
        (
            one
            for one in reversed(turn.all(Draft))
            if one.who == who and turn.went_out(one) and one.kind in ("readback", "question")
        ),
        None,
    )
    if last and last.topic == topic:
        if (waiting := turn.waiting_for(who, "readback")) != last:
            withdraw(table, waiting)
        return
    compose(
        table,
        "readback",
        table.writer(turn),
        {"turn_title": turn_title(table, turn), "state": turn.state, "private": bool(who), "orders": lines},
        deadline=turn.deadline if turn.phase == "open" else None,
        who=who,
        to=account_of(turn, who),
        topic=topic,
        orders={line.who: str(line.order) for line in lines if line.order is not None},
    )


def _last_order_post(slot: Slot) -> int:
    if slot.question and slot.question.source:
        return slot.question.source.number
    return max(
        (one.number for one in (*slot.posts, slot.source) if one and one.content.reading.order), default=0
    )


def _line(slot: Slot) -> ReadBackLine:
    if slot.question:
        return ReadBackLine(slot.who, None, False, slot.question.problems[:1], None)
    return ReadBackLine(slot.who, slot.order, slot.likely, slot.advice.warnings, slot.advice.chance)


def _covers(draft: Draft, slot: Slot) -> bool:
    return draft.orders.get(slot.who) == str(slot.order) and draft.through >= _last_order_post(slot)


def unopposed_from(table: Table, slots: list[Slot]) -> datetime | None:
    """When every likely reading will have stood read back for an hour. None if one needs the GM."""
    moments = [_read_back_at(table, slot) for slot in slots if slot.likely]
    if None in moments:
        return None
    return max(
        (moment + TIME_TO_OBJECT for moment in moments if moment), default=datetime.min.replace(tzinfo=UTC)
    )


def _read_back_at(table: Table, slot: Slot) -> datetime | None:
    """None if it never was, or if the player has since written anything but agreement."""
    turn, order = table.turn, str(slot.order)
    steps = [step for step in turn.steps("posted") if _covers(turn.drafts[step.revision], slot)]
    if not steps:
        return None
    through = turn.drafts[steps[-1].revision].through
    replies = (one for one in read_posts(table, turn) if one.number > through and one.content.who == slot.who)
    agreed = all(one.content.reading.order == order or agrees(one.own_words) for one in replies)
    unopened = Unread(slot.who) in turn.entries[turn.entries.index(steps[-1]) :]
    return steps[-1].at if agreed and not unopened else None
