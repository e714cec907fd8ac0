"""A post in the course of a turn on how its public orders stand, such as a count of votes."""

from typing import Any

from pbp.referee.drafts.drafting import compose, withdraw
from pbp.referee.drafts.play import turn_title
from pbp.referee.orders.counting import Slot, standing_in_order
from pbp.referee.orders.readings import ReadPost
from pbp.referee.store.table import Table


def draft_interim(table: Table, slots: list[Slot], *, asked: bool = False) -> None:
    """Every so many of the players' posts, once when the deadline draws near, and when the GM asks."""
    turn = table.turn
    every, waiting = turn.procedure.interim_every, turn.waiting("interim")
    if every is None or turn.phase != "open":
        withdraw(table, waiting)
        return
    if waiting and turn.has_left(waiting):
        return
    round_ = sum(len(slot.posts) for slot in slots) // every if every else 0
    near = turn.deadline if turn.is_near_deadline(table.now(), table.config.schedule.remind_before) else None
    topic = f"interim {round_} {near}"
    if not (asked or waiting or ((round_ or near) and all(one.topic != topic for one in turn.posted))):
        return
    context = interim_context(table, slots)
    compose(table, "interim", table.writer(turn), context, deadline=turn.deadline, topic=topic)


def interim_context(table: Table, slots: list[Slot]) -> dict[str, Any]:
    turn = table.turn
    public = [slot for slot in standing_in_order(slots) if not _is_private(slot.source)]
    return {
        "turn_title": turn_title(table, turn),
        "state": turn.state,
        "interim": table.game.interim(turn.state, {slot.who: slot.order for slot in public}),
        "typed": {slot.who: _typed(slot) for slot in public},
        "unclear": [slot.who for slot in slots if slot.question and not _is_private(slot.question.source)],
    }


def _is_private(post: ReadPost | None) -> bool:
    return bool(post and post.content.private)


def _typed(slot: Slot) -> str:
    content = slot.source.content if slot.source else None
    return " ".join(content.text[start:end] for start, end in content.reading.spans) if content else ""
