"""Getting a draft into the thread exactly once: by the GM's hand, or through the GM's account."""

from datetime import timedelta

from pbp.errors import PbpError
from pbp.forum.account import HeldForModeration, NotPosted
from pbp.forum.posts import Post
from pbp.referee.intake.own_posts import mark_posted
from pbp.referee.intake.polling import poll, read_thread
from pbp.referee.orders.counting import questions
from pbp.referee.refusals import refusal
from pbp.referee.store.journal import PUBLIC, Draft, Progress
from pbp.referee.store.table import Table
from pbp.referee.turns.progress import advance, current_slots

PATIENCE = timedelta(minutes=10)
"""How long a reply of unknown fate may take to show up before it is sent again."""
MODERATION = timedelta(days=1)
"""After this long the GM, though never cron, may send again a post that a moderator has not let through."""


def chosen_draft(table: Table, which: str = "") -> Draft:
    """The waiting draft with this revision or kind, or the weightiest."""
    pending = table.turn.pending
    found = [draft for draft in pending if which in ("", draft.revision, draft.kind)]
    if found:
        return found[0]
    if which and pending:
        listed = ", ".join(f"{draft.kind} {draft.revision}" for draft in pending)
        raise PbpError(
            f'The draft "{which}" has changed or was posted. Look at what is waiting now: {listed}.',
            ru="Этот черновик уже изменился или отправлен. Посмотрите текущий.",
        )
    raise PbpError(
        "No draft is waiting. `pbp status` says what the game is waiting for.",
        ru="Нет черновика, ждущего отправки.",
    )


def shown_draft(table: Table, which: str = "") -> Draft:
    """The draft to show the GM, who may then approve it without naming it."""
    draft = chosen_draft(table, which)
    table.record.remember("shown", draft.revision)
    return draft


def _require_shown(table: Table, draft: Draft, which: str) -> None:
    if not which and table.record.recall("shown") != draft.revision:
        raise PbpError(
            f"No summary is waiting, but a {draft.kind} is. `pbp draft --draft {draft.kind}` shows it, "
            "and after that you can approve it."
        )


def approve(table: Table, which: str = "") -> Draft:
    """The GM says that the draft has been pasted."""
    table.require_charge()
    draft = chosen_draft(table, which)
    if not draft.outcome:
        _require_shown(table, draft, which)
    if draft.kind == "handover" and table.config.forum.thread:
        poll(table)  # Nothing is read after a handover, so the thread must show that the notice is there.
        if draft not in table.turn.posted:
            raise refusal("handover_unseen")
    else:
        with table.change():
            mark_posted(table, table.turn, draft, min(draft.at, table.now()), table.now())
    advance(table)
    return draft


def post(table: Table, which: str = "") -> Draft:
    """Post a draft through the GM's account, after a last look at the thread."""
    table.require_charge()
    if not (table.config.forum.thread and table.config.logs_in):
        raise PbpError(
            "To post by itself pbp needs forum.thread and forum.login in config.toml. "
            "Add them, or paste the draft yourself.",
            ru="Чтобы отправлять посты, нужны адрес темы и вход на форум. "
            "Настройте их или вставьте черновик сами.",
        )
    number, draft = table.turn.number, chosen_draft(table, which)
    if draft.kind in ("reminder", "question"):  # These draft themselves, and the GM may expect a summary.
        _require_shown(table, draft, which)
    poll(table)
    advance(table)
    if draft in table.turn_at(number).posted or table.turn.number > number:
        return draft
    if not table.has_account:
        raise PbpError(
            f"pbp cannot post on {table.engine} forums. Paste the draft yourself.",
            ru=f"pbp не умеет отправлять посты на форумы {table.engine}. Вставьте черновик сами.",
        )
    draft = chosen_draft(table, which or (draft.revision if draft.kind == "question" else draft.kind))
    if draft.kind == "summary" and not table.turn.closed and questions(current_slots(table)):
        raise PbpError(
            "An order came in after the roll. Accept or refuse it first. Nothing was posted.",
            ru="После бросков пришла заявка. Сначала примите или отклоните её. Ничего не отправлено.",
        )
    _send(table, draft)
    return draft


def post_what_is_due(table: Table) -> None:
    """Finish a posting that was cut short, and in an unattended game post what needs no decision."""
    for draft in table.turn.pending if table.has_account and not table.turn.heir else ():
        turn = table.turn
        transit = turn.in_transit(draft)
        if draft not in turn.pending or draft.to or (transit and transit.step == "moderated"):
            continue
        unfinished = turn.steps("approved", draft) and (
            turn.has_left(draft) or not turn.steps("refused", draft)
        )
        routine = table.config.auto_post and draft.kind in ("summary", "notice") and not turn.seen(draft)
        if routine and draft.kind == "summary" and not turn.closed:
            routine = not questions(current_slots(table))
        if (unfinished or routine) and not _is_recent(table, draft, "sending", PATIENCE):
            _send(table, draft)


def _is_recent(table: Table, draft: Draft, step: str, wait: timedelta) -> bool:
    """A part has been in transit, at this step, for less than `wait`."""
    transit = table.turn.in_transit(draft)
    return transit is not None and transit.step == step and abs(table.now() - transit.at) < wait


def _send(table: Table, draft: Draft) -> None:
    number = table.turn.number
    if author := table.record.recall("astray", {}).get(draft.revision):
        raise PbpError(
            f"This post already stands in the thread, but under the account {author}, while the GM's in the "
            f"settings is {table.config.forum.gm}. Make them agree; pbp will not post it again.",
            ru=f"Этот пост уже стоит в теме, но от имени {author}, а в настройках мастер — "
            f"{table.config.forum.gm}. Исправьте настройку; повторно pbp его не отправит.",
        )
    if _is_recent(table, draft, "moderated", MODERATION):
        raise PbpError(
            "The forum holds this post for a moderator. pbp will see it when it appears. If it was "
            "rejected, paste it yourself, or post it again after a day.",
            ru="Пост ждёт модератора; pbp заметит его, когда он появится. Если его отклонили, "
            "вставьте пост сами или отправьте снова через сутки.",
        )
    if _is_recent(table, draft, "sending", PATIENCE):
        raise PbpError(
            "The forum may already have this post. pbp will see it when it appears. Wait ten minutes, "
            "or look at the thread and paste it yourself if it is surely not coming.",
            ru="Возможно, форум уже принял этот пост; pbp заметит его, когда он появится. "
            "Подождите десять минут или проверьте тему и вставьте пост сами.",
        )
    table.write(Progress("approved", draft.revision, table.now()))
    # A reply repeats a message's subject, and a word of the title may be another game's tag.
    subject = table.tag if draft.to else f"{table.tag} {table.config.title}"[:60].strip()
    for part, text in enumerate(draft.parts, 1):

        def find(part: int = part) -> Post | None:
            read_thread(table, PUBLIC, table.now())
            return table.turn_at(number).seen(draft).get(part)

        if part in table.turn_at(number).seen(draft):
            continue
        table.write(Progress("sending", draft.revision, table.now(), part), number)
        try:
            if draft.to:
                table.forum.send_message(draft.to, subject, text)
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
