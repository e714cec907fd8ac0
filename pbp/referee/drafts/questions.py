"""Asking a player which order they meant."""

from typing import Any

from pbp.errors import PbpError
from pbp.referee.drafts.drafting import compose, withdraw
from pbp.referee.drafts.play import turn_title
from pbp.referee.orders.answers import in_answering_order
from pbp.referee.orders.counting import Question, Slot
from pbp.referee.orders.readings import read_posts
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


def account_of(turn: Turn, who: str) -> str:
    return next((seat.account for seat in turn.terms.players if seat.who == who), "")


def is_private(table: Table, who: str) -> bool:
    """Whether what is said to this player about their order must stay out of the thread."""
    return table.via != "public" or any(
        one.content.private and one.content.who == who for one in read_posts(table, table.turn)
    )


def is_for_the_player(question: Question) -> bool:
    return (
        question.kind == "unclear"
        and bool(question.source)
        and not any(problem.for_gm for problem in question.problems)
    )


def _topic(slot: Slot) -> str:
    """Empty unless there is something to ask the player."""
    question = slot.question
    return (
        f"question {question.source.number}"
        if question and question.source and is_for_the_player(question)
        else ""
    )


def was_asked(turn: Turn, slot: Slot) -> bool:
    return bool(_topic(slot)) and any(draft.topic == _topic(slot) for draft in turn.posted)


def questions_for_the_gm(table: Table, slots: list[Slot]) -> list[Slot]:
    """Where pbp itself has asked the player, the GM is left in peace until orders close."""
    turn = table.turn
    patient = table.reads_back and turn.phase == "open"
    return (
        []
        if turn.closed
        else [slot for slot in slots if slot.question and not (patient and was_asked(turn, slot))]
    )


def draft_questions(table: Table, slots: list[Slot]) -> None:
    turn = table.turn
    asking = [
        slot
        for slot in ([] if turn.rolled else slots)
        if _topic(slot) and not was_asked(turn, slot) and account_of(turn, slot.who)
    ]
    for slot in asking:
        waiting = turn.waiting_for(slot.who, "question")
        if not (waiting and waiting.topic == _topic(slot) and turn.has_left(waiting)):
            _draft(table, slot)
    for draft in turn.pending:
        if draft.kind == "question" and all(slot.who != draft.who for slot in asking):
            withdraw(table, draft)


def _draft(table: Table, slot: Slot) -> None:
    assert slot.question
    turn, standing = table.turn, slot.order if slot.origin == "post" else None
    orders = {str(order): order for order in (*parsed_readings(table, slot), standing) if order is not None}
    choices = in_answering_order(list(orders))
    context = {
        "turn_title": turn_title(table, turn),
        "state": turn.state,
        "who": slot.who,
        "problems": slot.question.problems,
        "readings": [orders[choice] for choice in choices],
        "standing": standing,
    }
    compose(
        table,
        "question",
        table.writer(turn),
        context,
        deadline=turn.deadline if turn.phase == "open" else None,
        who=slot.who,
        to=account_of(turn, slot.who) if is_private(table, slot.who) else "",
        topic=_topic(slot),
        choices=tuple(choices),
    )


def parsed_readings(table: Table, slot: Slot) -> list[Any]:
    """The readings of a slot's question that the game accepts as orders."""
    orders = []
    for reading in slot.question.readings if slot.question else ():
        try:
            orders.append(table.game.parse_order(table.turn.state, slot.who, reading))
        except PbpError:
            continue
    return orders
