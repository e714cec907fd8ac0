"""Telling the GM through apprise. A notification holds no secret, no order and no forum text."""

import hashlib
from collections.abc import Iterable

from pbp.errors import PbpError
from pbp.messages import Audience, ByFrontEnd, Message, _
from pbp.referee.drafts.questions import questions_for_the_gm
from pbp.referee.drafts.read_backs import unopposed_from
from pbp.referee.orders.counting import tally
from pbp.referee.setup.alert_addresses import check_addresses, courier
from pbp.referee.store.journal import SENT_UNASKED, Note
from pbp.referee.store.table import Table

FAILURES_BEFORE_ALARM = 3
_URGENT_NOTES = ("near_tag", "wrong_clock", "post_deleted")
"""Even a GM who leaves the game to itself must hear of these."""


def notify(table: Table, *, failing: bool) -> None:
    """Send each call for the GM once to each address. One that fails is tried again on the next run."""
    if not table.config.notify:
        return
    failures = table.record.recall("failed runs", 0) + 1 if failing else 0
    table.record.remember("failed runs", failures)
    due = {} if failing else {key: call.code for key, call in waiting_on_gm(table).items()}
    if failures >= FAILURES_BEFORE_ALARM:
        due["failing"] = "failing"
    reached = [_bring_up_to_date(table, address, due, failing) for address in table.config.notify]
    if not all(reached) and not failing:
        raise PbpError(
            _("The game is up to date, but its notification could not be sent."),
            ByFrontEnd(
                terminal=_("Check `notify` in config.toml."), desk=_("Check the addresses for notifications.")
            ),
            field="notify",
        )


def _bring_up_to_date(table: Table, address: str, due: dict[str, str], failing: bool) -> bool:
    """A run that failed does not know which calls have ended, so it forgets none."""
    place = f"notified {hashlib.sha256(address.encode()).hexdigest()[:16]}"
    sent = table.record.recall(place, table.record.recall("notified", []))
    fresh = [code for key, code in due.items() if key not in sent]
    if fresh and not _deliver(
        table, address, [_alert(code, table.turn.number) for code in dict.fromkeys(fresh)]
    ):
        return False
    table.record.remember(place, list(dict.fromkeys([*(sent if failing else ()), *due])))
    return True


def waiting_on_gm(table: Table) -> dict[str, Note]:
    """What needs the GM now, each under a key that lasts as long as the need."""
    turn = table.turn
    calls, slots = {}, tally(table, turn)
    goes_by_itself = (
        table.config.auto_post and any(slot.likely for slot in slots) and unopposed_from(table, slots)
    )
    for draft in turn.pending:
        transit = turn.in_transit(draft)
        if transit and transit.step == "moderated":
            calls[f"moderated {turn.number} {draft.kind}"] = Note("moderated", draft.kind)
        elif (
            not transit
            and draft.kind not in SENT_UNASKED
            and not (draft.kind == "summary" and goes_by_itself)
        ):
            calls[f"draft {turn.number} {draft.kind} {draft.topic}"] = Note("drafted", draft.kind)
    for slot in questions_for_the_gm(table, slots):
        source = slot.question and slot.question.source
        calls[f"question {turn.number} {slot.who} {source and source.number}"] = Note("question", slot.who)
    for note in turn.notes:
        if note.code in _URGENT_NOTES:
            calls[f"{note.code} {note.name} {note.key}"] = note
    if table.fed_by_pastes and turn.phase == "open" and turn.deadline and table.now() >= turn.deadline:
        calls[f"paste {turn.number}"] = Note("paste_due")
    return calls


def _alert(code: str, turn: int) -> Message:
    return {
        "drafted": _("A draft is ready to post."),
        "question": _("Turn {turn}: a question about an order is waiting for you.", turn=turn),
        "paste_due": _("Turn {turn}: the deadline has passed, and the orders need pasting.", turn=turn),
        "moderated": _("The forum holds a post for a moderator."),
        "near_tag": _("Turn {turn}: a player's message has a mistyped tag, and was not opened.", turn=turn),
        "wrong_clock": _("This computer's clock differs from the forum's, so no turn closes by itself."),
        "post_deleted": _("A post of the game was deleted from the thread, and needs posting again."),
        "failing": _("The game has failed to run several times in a row. The desk says why."),
    }[code]


def _deliver(table: Table, address: str, messages: Iterable[Message]) -> bool:
    body = "\n".join(message.worded(Audience(table.config.language)) for message in messages)
    title = f"pbp: {table.config.title or table.folder.resolve().name}"
    return bool(courier(address).notify(title=title, body=body))


def send_test_notification(table: Table) -> None:
    if not table.config.notify:
        raise PbpError(_("Give an address for notifications first."), field="notify")
    check_addresses(table.config.notify)
    test = _("This is a test: this game's notifications reach you.")
    addresses = enumerate(table.config.notify, 1)
    if failed := [str(number) for number, address in addresses if not _deliver(table, address, [test])]:
        raise PbpError(
            _(
                "Nothing could be sent to address {numbers}. Check it, and your connection.",
                numbers=", ".join(failed),
            ),
            field="notify",
        )
