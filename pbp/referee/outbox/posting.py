"""Getting a draft into the thread exactly once: by the GM's hand, or through the GM's account."""

from datetime import datetime, timedelta

from pbp.errors import PbpError, Unconfirmed
from pbp.forum.account import HeldForModeration, NotPosted
from pbp.forum.posts import Post
from pbp.messages import ByFrontEnd, _
from pbp.referee.drafts.read_backs import unopposed_from
from pbp.referee.intake.own_posts import mark_posted
from pbp.referee.intake.polling import poll, read_thread
from pbp.referee.orders.counting import questions
from pbp.referee.outbox.shown import chosen_draft, last_shown, pasted_version, require_unchanged
from pbp.referee.store.journal import PUBLIC, SENT_UNASKED, Draft, Progress
from pbp.referee.store.table import Table
from pbp.referee.turns.progress import advance, current_slots

PATIENCE = timedelta(minutes=10)
"""How long a reply of unknown fate may take to show up before it is sent again."""
MAX_SUBJECT = 60
MODERATION = timedelta(days=1)
"""After this long the GM, though never cron, may send again a post that a moderator has not let through."""


def _require_shown(table: Table, draft: Draft, which: str) -> None:
    if not which and last_shown(table.turn, draft) != draft:
        raise PbpError(
            ByFrontEnd(
                terminal=_(
                    "No summary is waiting, but a {kind} is. `pbp draft --draft {kind}` shows it, and after "
                    "that you can approve it.",
                    kind=draft.kind,
                ),
                desk=_("No summary is waiting."),
            )
        )


def approve(table: Table, which: str = "", *, anyway: bool = False, on_screen: Draft | None = None) -> Draft:
    """The GM says that a draft has been pasted: the revision named, or else the one that they were shown.

    `on_screen` is the waiting draft that a page shows. One that the thread lacks is marked only `anyway`.
    """
    table.require_charge()
    if not table.turn.number:  # A copy that seats other players must not open on the first table's chain.
        advance(table)
    number, named = table.turn.number, _named_version(table, which)
    draft = named or on_screen or chosen_draft(table, which)
    if not (draft.outcome or on_screen):
        _require_shown(table, draft, which)
    earlier = len(table.turn.posted)
    absent = bool(table.config.forum.thread) and not draft.to and _could_look(table, draft)
    found = [
        one
        for one in table.turn_at(number).posted[earlier:]
        if (one.kind, one.who) == (draft.kind, draft.who)
    ]
    if not found:
        if absent:
            _ask_first(draft, anyway)
        if table.turn.number != number:
            raise PbpError(_("The game has moved on to the next turn, so nothing was marked."))
        draft = named or pasted_version(table, draft, on_screen=bool(on_screen))
        with table.change():
            mark_posted(table, table.turn, draft, min(draft.at, table.now()), table.now())
    advance(table)
    return found[0] if found else draft


def _named_version(table: Table, revision: str) -> Draft | None:
    """Any version of a post that may still go out, also one that has been redrafted or withdrawn."""
    turn = table.turn
    draft = turn.drafts.get(revision)
    spent = draft in turn.posted or (draft and draft.kind == "erratum" and turn.first_roll)
    return None if spent else draft


def _could_look(table: Table, draft: Draft) -> bool:
    """Nothing is read after a handover, so the thread must show that its notice is there."""
    try:
        poll(table)
    except PbpError:
        if draft.kind == "handover":
            raise
        return False
    return True


def _ask_first(draft: Draft, anyway: bool) -> None:
    if draft.kind == "handover":
        raise PbpError(
            _(
                "The handover notice is not in the thread yet, so the game is still yours. Paste it, and "
                "pbp will notice."
            )
        )
    if not anyway:
        raise Unconfirmed(
            _(
                "This post is not in the thread, or not all of it, so nothing was marked. Paste it, and pbp"
                " will notice."
            ),
            ByFrontEnd(
                _("If you are sure that it is posted, add --anyway."),
                _("Mark it as posted all the same?"),
            ),
        )


def post(table: Table, which: str = "") -> Draft:
    """Post a draft through the GM's account, after a last look at the thread."""
    table.require_charge()
    if not (table.config.forum.thread and table.config.logs_in):
        raise PbpError(
            ByFrontEnd(
                terminal=_(
                    "To post by itself pbp needs forum.thread and forum.login in config.toml. Add them, or "
                    "paste the draft yourself."
                ),
                desk=_(
                    "To post by itself pbp needs the thread's address and your login. Give them under "
                    "Settings, or paste the draft yourself."
                ),
            )
        )
    number, draft = table.turn.number, chosen_draft(table, which)
    if draft.kind in (
        "interim",
        "reminder",
        "rolls",
        *SENT_UNASKED,
    ):  # These draft themselves, and the GM may expect a summary.
        _require_shown(table, draft, which)
    poll(table)
    advance(table)
    if draft in table.turn_at(number).posted or table.turn.number > number:
        return draft
    if not table.has_account:
        raise PbpError(
            _("pbp cannot post on {engine} forums. Paste the draft yourself.", engine=table.engine)
        )
    draft = chosen_draft(table, which or (draft.revision if draft.who else draft.kind))
    if which != draft.revision:
        require_unchanged(table, draft)
    if draft.kind == "summary" and not table.turn.closed and questions(current_slots(table)):
        raise PbpError(_("An order came in after the roll. Accept or refuse it first. Nothing was posted."))
    send(table, draft)
    return draft


def post_what_is_due(table: Table, polled: datetime) -> None:
    """Finish a posting that was cut short, and in an unattended game post what needs no decision."""
    for draft in table.turn.pending if table.has_account and not table.turn.heir else ():
        turn = table.turn
        transit = turn.in_transit(draft)
        if draft not in turn.pending or draft.to or (transit and transit.step == "moderated"):
            continue
        unfinished = turn.steps("approved", draft) and (
            turn.has_left(draft) or not turn.steps("refused", draft)
        )
        routine = table.config.posts_unattended(draft.kind) and not turn.seen(draft)
        if routine and draft.kind == "summary" and not turn.closed:
            slots = current_slots(table)
            unopposed = unopposed_from(table, slots)
            routine = not questions(slots) and unopposed is not None and unopposed <= polled
            # An unopened message may change an order.
            mistyped = any(note.code == "near_tag" and note.key for note in table.turn.notes)
            routine = routine and not (mistyped and table.config.orders.unclear == "ask")
        if (unfinished or routine) and not _is_recent(table, draft, "sending", PATIENCE):
            send(table, draft)


def _is_recent(table: Table, draft: Draft, step: str, wait: timedelta) -> bool:
    """A part has been in transit, at this step, for less than `wait`."""
    transit = table.turn.in_transit(draft)
    return transit is not None and transit.step == step and abs(table.now() - transit.at) < wait


def send(table: Table, draft: Draft) -> None:
    number = table.turn.number
    if author := table.record.recall("astray", {}).get(draft.revision):
        raise PbpError(
            _(
                "This post already stands in the thread, but under the account {author}, while the GM's "
                "in the settings is {gm}. Make them agree; pbp will not post it again.",
                author=author,
                gm=table.config.forum.gm,
            )
        )
    if _is_recent(table, draft, "moderated", MODERATION):
        raise PbpError(
            _(
                "The forum holds this post for a moderator. pbp will see it when it appears. If it was "
                "rejected, paste it yourself, or post it again after a day."
            )
        )
    if _is_recent(table, draft, "sending", PATIENCE):
        raise PbpError(
            _(
                "The forum may already have this post. pbp will see it when it appears. Wait ten minutes,"
                " or look at the thread and paste it yourself if it is surely not coming."
            )
        )
    table.write(Progress("approved", draft.revision, table.now()))
    subject = _subject(table, draft)
    for part, text in enumerate(draft.parts, 1):

        def find(part: int = part) -> Post | None:
            read_thread(table, PUBLIC)
            return table.turn_at(number).seen(draft).get(part)

        if part not in table.turn_at(number).parts_left(draft):
            continue
        table.write(Progress("sending", draft.revision, table.now(), part), number)
        try:
            if draft.to:
                table.forum.send_message(draft.to, subject, text)
                table.write(Progress("sent", draft.revision, table.now(), part), number)
            else:
                table.forum.reply(text, find=find, subject=subject)
        except (NotPosted, HeldForModeration) as error:
            moderated = isinstance(error, HeldForModeration)
            table.write(
                Progress("moderated" if moderated else "refused", draft.revision, table.now(), part), number
            )
            raise
    if draft.to:
        mark_posted(table, table.turn, draft, table.now(), table.now())
    else:
        poll(table)  # Whatever private channels hold by now was written before the summary.
    advance(table)


def _subject(table: Table, draft: Draft) -> str:
    # An answer repeats a message's subject, and a word of the title may be another game's tag.
    if draft.to:
        return table.tag
    game = table.config.title or table.writer(table.turn).label(table.game.name)
    turn = f". {draft.outcome.title}" if draft.outcome and draft.outcome.title else ""
    return (game[: max(MAX_SUBJECT - len(turn), MAX_SUBJECT // 2)].strip() + turn)[:MAX_SUBJECT]
