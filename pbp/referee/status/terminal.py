"""The overview as plain text. The record keeps a copy, so that `pbp status` answers at once."""

import shlex

from pbp.referee.outbox.draft_files import draft_paths
from pbp.referee.status.game_overview import Entrant, Overview, overview
from pbp.referee.status.saved_status import STATUS, config_stamp
from pbp.referee.status.step_wording import POSTING_STEPS, posting_advice
from pbp.referee.store.table import Table

_PHASES = {"open": "taking orders", "frozen": "orders closed", "rolled": "dice rolled", "over": "game over"}


def status_text(table: Table, view: Overview, *, show_hidden: bool = False) -> str:
    turn = view.turn
    phase = "paused" if turn.paused else _PHASES[turn.phase] if turn.number else "not begun"
    lines = [" · ".join(filter(None, [view.title, view.turn_title, phase]))]
    if view.deadline and not turn.rolled:
        lines.append(f"Deadline: {view.deadline}")
    if table.via == "messages" and turn.phase == "open":
        lines.append(f"Orders come by private message, with {table.tag} in the subject.")
    width = max((len(entrant.name) for entrant in view.entrants), default=0)
    for entrant in view.entrants:
        lines += _entrant_lines(entrant, width, show_hidden)
    lines += [
        f"Ruling {ruling.number}: {text}"
        for ruling, text in view.rulings
        if show_hidden or not _tells(table, ruling.kind)
    ]
    return "\n".join([*lines, *_advice(table, view)])


def _tells(table: Table, kind: str) -> bool:
    return kind == "order" and table.via != "public" and not table.turn.rolled


def _entrant_lines(entrant: Entrant, width: int, show_hidden: bool) -> list[str]:
    slot, veiled = entrant.slot, entrant.hidden and not show_hidden
    state = {"question": "QUESTION", "missing": "no order", "idle": "-"}.get(entrant.state) or (
        "in (hidden; --orders shows it)" if veiled else f"in: {slot.order}"
    )
    details = [*entrant.problems, *(() if veiled else (f"Warning: {text}" for text in entrant.warnings))]
    if slot.question:
        command = f"pbp order {shlex.quote(slot.who)}"
        if slot.question.kind == "untimely":
            details += [f"It reads: {order}" for order, _ in entrant.readings[:1]]
            details.append(f"Answer: {command} --accept   or   {command} --refuse")
        else:
            details += [
                f"Answer: {command} {shlex.quote(order)}" for order, _ in entrant.readings or [("ORDER", "")]
            ]
    return [f"  {entrant.name:{width}}  {state}", *(f"      {detail}" for detail in details)]


def _advice(table: Table, view: Overview) -> list[str]:
    """What the GM should know and do. It holds no order."""
    lines = [f"Note: {note}" for note in view.notes]
    if view.failure:
        lines.append(f"The last poll failed: {view.failure}")
    for draft in view.drafts:
        if paths := draft_paths(table, draft).values():
            files = ", ".join(f"{path.parent.name}/{path.name}" for path in paths)
            lines.append(f"Draft: {files}" + (f" (PRIVATE: send it to {draft.to} only)" if draft.to else ""))
        elif draft != view.drafts[0] or view.step not in POSTING_STEPS:
            lines.append(f"The {draft.kind} was sent: {posting_advice(table, draft)}")
    return [*lines, next_step(view)]


def next_step(view: Overview) -> str:
    return f"Next: {view.advice}"


def keep_status(table: Table) -> str:
    """Store the status, and return the notes that go beside the drafts."""
    view = overview(table)
    deadline = view.turn.deadline
    table.record.remember(
        STATUS,
        {
            "text": status_text(table, view),
            "config": config_stamp(table.folder),
            "written": table.record.extent(),
            "until": deadline.timestamp() if deadline and view.step == "wait" else None,
        },
    )
    return "\n".join(_advice(table, view)) + "\n"
