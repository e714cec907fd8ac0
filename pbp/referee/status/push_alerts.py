"""Telling the GM through apprise. A notification holds no secret, no order and no forum text."""

import logging

from pbp.errors import PbpError
from pbp.referee.orders.counting import questions, tally
from pbp.referee.store.journal import Note
from pbp.referee.store.table import Table

FAILURES_BEFORE_ALARM = 3


def notify(table: Table, *, failing: bool) -> None:
    """Send each call for the GM once. One that cannot be delivered is tried again on the next run."""
    if not table.config.notify:
        return
    failures = table.record.recall("failed runs", 0) + 1 if failing else 0
    table.record.remember("failed runs", failures)
    sent = table.record.recall("notified", [])
    due = (
        dict.fromkeys(sent, "") if failing else {key: call.code for key, call in waiting_on_gm(table).items()}
    )
    if failures >= FAILURES_BEFORE_ALARM:
        due["failing"] = "failing"
    fresh = [code for key, code in due.items() if key not in sent]
    if fresh and not _deliver(table, list(dict.fromkeys(fresh))):
        if failing:
            return
        raise PbpError(
            "The game is up to date, but its notification could not be sent. Check `notify` in config.toml.",
            ru="Игра в порядке, но уведомление отправить не удалось. Проверьте адреса уведомлений.",
        )
    table.record.remember("notified", list(due))


def waiting_on_gm(table: Table) -> dict[str, Note]:
    """What needs the GM now, each under a key that lasts as long as the need."""
    turn = table.turn
    calls = {}
    for draft in turn.pending:
        transit = turn.in_transit(draft)
        if transit and transit.step == "moderated":
            calls[f"moderated {turn.number} {draft.kind}"] = Note("moderated", draft.kind)
        elif not transit and draft.kind != "question":
            calls[f"draft {turn.number} {draft.kind} {draft.topic}"] = Note("drafted", draft.kind)
    for slot in [] if turn.closed else questions(tally(table, turn)):
        source = slot.question and slot.question.source
        calls[f"question {turn.number} {slot.who} {source and source.number}"] = Note("question", slot.who)
    if table.fed_by_pastes and turn.phase == "open" and turn.deadline and table.now() >= turn.deadline:
        calls[f"paste {turn.number}"] = Note("paste_due")
    return calls


def _deliver(table: Table, codes: list[str]) -> bool:
    try:
        import apprise
    except ImportError:
        raise PbpError(
            "`notify` needs apprise. Install pbp with its `notify` extra, or remove the key."
        ) from None
    # Its log lines can hold the addresses, which are credentials.
    logging.getLogger("apprise").disabled = True
    courier = apprise.Apprise()
    writer = table.writer(table.turn_at(0))
    body = "\n".join(writer.phrase("notifications", code, turn=table.turn.number) for code in codes)
    title = f"pbp: {table.config.title or table.folder.resolve().name}"
    return bool(courier.add(list(table.config.notify)) and courier.notify(title=title, body=body))
