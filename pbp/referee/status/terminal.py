"""The overview as plain text. The record keeps a copy, so that `pbp status` answers at once."""

import shlex
from collections.abc import Sequence

from pbp.language.text import visible
from pbp.messages import Audience, Joined, Wordable, _, system_language
from pbp.referee.orders.readings import ReadPost
from pbp.referee.outbox.draft_files import draft_paths
from pbp.referee.outbox.shown import outdated_copy
from pbp.referee.status.game_overview import Entrant, Overview, overview
from pbp.referee.status.note_wording import DRAFT_NAMES
from pbp.referee.status.saved_status import STATUS, config_stamp
from pbp.referee.status.set_aside_wording import worded_reasons
from pbp.referee.status.step_wording import POSTING_STEPS, posting_advice
from pbp.referee.store.journal import FixedRoll, Ruling
from pbp.referee.store.table import Table

_PHASES = {
    "open": _("taking orders"),
    "frozen": _("orders closed"),
    "rolled": _("dice rolled"),
    "over": _("game over"),
}
_STATES: dict[str, Wordable | str] = {"question": _("QUESTION"), "missing": _("no order"), "idle": "-"}


def status_text(table: Table, *, show_hidden: bool = False) -> str:
    """In the locale's language."""
    return _text(_status(table, overview(table, system_language()), show_hidden))


def _text(lines: Sequence[Wordable]) -> str:
    return Joined(tuple(lines), "\n").worded(Audience(system_language()))


def _line(*parts: object) -> Wordable:
    return Joined(parts)


def _status(table: Table, view: Overview, show_hidden: bool) -> list[Wordable]:
    turn = view.turn
    phase = _("paused") if turn.paused else _PHASES[turn.phase] if turn.number else _("not begun")
    lines: list[Wordable] = [Joined((view.title, view.turn_title, phase), " · ")]
    if view.deadline and not turn.rolled:
        lines.append(_("Deadline: {moment}", moment=view.deadline))
    if table.via == "messages" and turn.phase == "open":
        lines.append(_("Orders come by private message, with {tag} in the subject.", tag=table.tag))
    width = max((len(entrant.name) for entrant in view.entrants), default=0)
    for entrant in view.entrants:
        lines += _entrant_lines(entrant, width, show_hidden, in_words=table.game.told_in_prose)
    lines += _dice_lines(view) if show_hidden or table.via == "public" or turn.all(FixedRoll) else []
    lines += [
        numbered_ruling(ruling, text)
        for ruling, text in view.rulings
        if show_hidden or not _tells(table, ruling.kind)
    ]
    if view.review:
        lines.append(_("`pbp draft` also shows the readings to check before you post."))
    return [*lines, *_advice(table, view)]


def _dice_lines(view: Overview) -> list[Wordable]:
    lines = [_line(_("Dice:"), text) for text in (*view.secret_rolls, *view.rolls)]
    for who, request in view.unasked:
        roll = f"{request.expression} # {request.comment}".removesuffix(" # ")
        command = shlex.join(["pbp", "roll", roll, "--as", who])
        lines.append(
            _("{who} named dice, but asked for no roll. To make it: {command}", who=who, command=command)
        )
    return lines


def numbered_ruling(ruling: Ruling, text: str) -> Wordable:
    return _("Ruling {number}: {text}", number=ruling.number, text=text)


def _tells(table: Table, kind: str) -> bool:
    return kind == "order" and table.via != "public" and not table.turn.rolled


def _entrant_lines(entrant: Entrant, width: int, show_hidden: bool, *, in_words: bool) -> list[Wordable]:
    """Where orders have a syntax, they are shown in it: that is how the GM would type one."""
    slot, veiled = entrant.slot, entrant.hidden and not show_hidden
    state = _STATES.get(entrant.state) or (
        _("in (hidden; --orders shows it)")
        if veiled
        else _("in: {order}", order=entrant.order if in_words else slot.order)
    )
    details: list[object] = [*entrant.problems]
    details += [_("This is a likely reading, not a sure one.")] if slot.likely else []
    details += [_("The player has been asked.")] if entrant.asked else []
    details += [] if veiled else [_line(_("Warning:"), text) for text in entrant.warnings]
    if slot.question:
        answer, command = _("Answer:"), f"pbp order {shlex.quote(slot.who)}"
        orders = [order for order, _words in entrant.readings]
        if slot.question.kind == "untimely":
            details += [_("It reads: {order}", order=order) for order in orders[:1]]
            details.append(_line(answer, _("{command} --accept   or   {command} --refuse", command=command)))
        else:
            details += [_line(answer, command, shlex.quote(order)) for order in orders] or [
                _line(answer, command, _("ORDER"))
            ]
    details += worded_reasons(entrant.set_aside)
    return [_line(f"  {entrant.name:{width}} ", state), *(_line("     ", detail) for detail in details)]


def _advice(table: Table, view: Overview) -> list[Wordable]:
    """What the GM should know and do. It holds no order."""
    lines = [_line(_("Note:"), note) for note in view.notes]
    if view.failure:
        lines.append(_line(_("The last poll failed:"), view.failure))
    for draft in view.drafts:
        if paths := draft_paths(table, draft).values():
            files = ", ".join(f"{path.parent.name}/{path.name}" for path in paths)
            private = _("(PRIVATE: send it to {account} only)", account=draft.to)
            lines.append(_line(_("Draft:"), files, private if draft.to else ""))
        elif draft != view.drafts[0] or view.step not in POSTING_STEPS:
            lines.append(
                _(
                    "The {draft} was sent: {advice}",
                    draft=DRAFT_NAMES[draft.kind],
                    advice=posting_advice(table, draft),
                )
            )
    return [*lines, next_step(table, view)]


def cautions(view: Overview) -> list[Wordable]:
    """What the GM should know before they paste a summary."""
    notes = [_line(_("Note:"), note) for note in view.notes]
    first = [_line(_("Next:"), view.advice)] if view.step in ("answer", "already_out") else []
    return [*_review_lines(view), *notes, *first]


def _review_lines(view: Overview) -> list[Wordable]:
    """For the GM alone: they quote private words."""
    lines: list[Wordable] = []
    for entrant, found in view.review:
        slot, command = entrant.slot, f"pbp order {shlex.quote(entrant.slot.who)}"
        lines.append(_line(f"  {entrant.name}:", slot.order or _STATES["missing"]))
        lines += [_line("     ", _("likely reading of: {words}", words=_quoted(one))) for one in found.likely]
        lines += [
            _line("     ", _("read as no order: {words}", words=_quoted(one))) for one in found.no_order
        ]
        lines.append(_line("     ", _('To change it: {command} "ORDER"', command=command)))
        if found.likely:
            lines.append(_line("     ", _("If it is no order: {command} --refuse", command=command)))
    return [_("Check these readings. Posting the summary confirms them."), *lines] if lines else []


def _quoted(one: ReadPost) -> str:
    return '"' + " ".join(visible(one.words).split()) + '"'


def next_step(table: Table, view: Overview) -> Wordable:
    turn, step = view.turn, _line(_("Next:"), view.advice)
    # A summary that was never printed may still have been taken from its file.
    summaries = (draft for draft in reversed(turn.drafts.values()) if draft.kind == "summary")
    copy = outdated_copy(turn) or next(summaries, None)
    if not copy or turn.waiting(copy.kind) or table.config.forum.thread:
        return step
    advice = _(
        "If you had already posted the withdrawn draft, say `pbp approve --draft {revision}`.",
        revision=copy.revision,
    )
    return Joined((_line(_("Note:"), advice), step), "\n")


def keep_status(table: Table) -> str:
    """Store the status, and return the notes that go beside the drafts."""
    view = overview(table, system_language())
    deadline = view.turn.deadline
    table.record.remember(
        STATUS,
        {
            "text": _text(_status(table, view, show_hidden=False)),
            "language": system_language(),
            "config": config_stamp(table.folder),
            "written": table.record.extent(),
            "until": deadline.timestamp() if deadline and view.step in ("wait", "all_in") else None,
        },
    )
    return _text([*_review_lines(view), *_advice(table, view)]) + "\n"
