"""What comes next, as each front end says it. The terminal's words follow "Next:"."""

from pbp.messages import ByFrontEnd, Joined, Wordable, _
from pbp.referee.status.note_wording import DRAFT_NAMES
from pbp.referee.store.journal import Draft
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn

STEPS = {
    "answer": ByFrontEnd(
        _("answer the questions that `pbp status` lists, with `pbp order`."),
        _("An order needs your decision."),
    ),
    "already_out": ByFrontEnd(
        _(
            "is the summary already out? Orders were pasted that may answer it. If you have posted it, say "
            "`pbp approve`, and they pass to the next turn. If not, answer any question that `pbp status` "
            "lists, then post it."
        ),
        _(
            "Is the summary already out? Orders were pasted that may answer it. If you have posted it, mark"
            " it as posted, and they pass to the next turn. If not, decide on any late order, then post it."
        ),
    ),
    "send": ByFrontEnd(
        _(
            "send each player their private message. `pbp draft --draft private` shows the next one; "
            "once it is sent, say `pbp approve --draft private`."
        ),
        _("Private messages are waiting to be sent to the players."),
    ),
    "wait": ByFrontEnd(
        _("wait for orders. `pbp draft --now` closes the turn early."), _("Waiting for the deadline.")
    ),
    "all_in": ByFrontEnd(
        _("everyone is in, so wait for the deadline or close the turn with `pbp draft --now`."),
        _("Everyone is in. You can close the turn without waiting for the deadline."),
    ),
    "archived": ByFrontEnd(
        _("nothing: the game is in the archive. `pbp archive --undo` brings it back."),
        _("This game is in the archive."),
    ),
    "paste": ByFrontEnd(
        _(
            "the deadline has passed. Paste the orders with `pbp import`; `pbp draft --now` closes "
            "the turn with those that are in."
        ),
        _("The deadline has passed. Paste the orders, or close the turn with those that are in."),
    ),
    "run": ByFrontEnd(
        _("`pbp run` moves the game on. If cron should have done so, check its line."),
        _("The turn goes on at the next check of the forum."),
    ),
    "beacon": ByFrontEnd(
        _("wait for the beacon's round; `pbp run` rolls once it is out."),
        _("The dice are waiting for the beacon."),
    ),
    "untimed": ByFrontEnd(
        _("wait for posts. This turn has no deadline: `pbp draft --now` closes it."),
        _("This turn has no deadline. Close it when you are ready."),
    ),
    "paused": ByFrontEnd(_("`pbp resume` sets a new deadline."), _("The game is paused.")),
    "over": ByFrontEnd(
        _("nothing: the game is over. `pbp export story.html` saves it."), _("The game is over.")
    ),
    "send_backup": ByFrontEnd(
        _("send the new GM the file from `pbp backup game.zip`; they open it with `pbp restore`."),
        _("The game is handed over. Send the new GM a backup."),
    ),
}
_READY = {
    "opening": _("The opening post is ready."),
    "summary": _("The summary is ready to post."),
    "erratum": _("An erratum is waiting to be posted."),
    "notice": _("Players have not been told of the changed deadline."),
    "rolls": _("The answer to the rolls is ready to post."),
    "handover": _("The handover notice is waiting to be posted."),
}
POSTING_STEPS = ("post", "post_rest", "moderated", "sending")


def posting_step(turn: Turn, draft: Draft) -> str:
    """One of `POSTING_STEPS`."""
    if transit := turn.in_transit(draft):
        return transit.step
    return "post_rest" if turn.seen(draft) else "post"


def posting_advice(table: Table, draft: Draft) -> Wordable:
    kind, name, left = draft.kind, DRAFT_NAMES[draft.kind], table.turn.parts_left(draft)
    by_login = (
        ByFrontEnd(terminal=_("Or `pbp approve --post` posts it for you.")) if table.config.logs_in else ""
    )
    match posting_step(table.turn, draft):
        case "moderated":
            return ByFrontEnd(
                _(
                    "wait: the forum holds the {draft} for a moderator, and pbp will see it when it appears. "
                    "Post it again only if it was rejected; `pbp draft --draft {kind}` shows it.",
                    draft=name,
                    kind=kind,
                ),
                _(
                    "The forum holds the post for a moderator; pbp will see it when it appears. Do not post "
                    "it again unless it is rejected."
                ),
            )
        case "sending":
            return ByFrontEnd(
                _(
                    "look at the forum, which may already have the {draft}. Post it again only if it is "
                    "surely not coming; `pbp draft --draft {kind}` shows it.",
                    draft=name,
                    kind=kind,
                ),
                _("The forum may already have the post. Look there before you post it again."),
            )
        case "post_rest":
            first, last = ", ".join(map(str, left[:-1])), left[-1]
            parts = (
                _("parts {first} and {last}", first=first, last=last)
                if first
                else _("part {number}", number=last)
            )
            rest = ByFrontEnd(
                terminal=_(
                    "post only {parts} of the {draft}: the rest is already in the thread. `pbp draft` shows "
                    "what is left.",
                    parts=parts,
                    draft=name,
                )
            )
            return ByFrontEnd(
                Joined((rest, by_login)), _("Part of the draft is already in the thread. Post only the rest.")
            )
    by_hand = (
        ByFrontEnd(terminal=_("post the draft. `pbp draft` shows it; paste it, and pbp will notice."))
        if table.config.forum.thread
        else ByFrontEnd(terminal=_("post the draft. `pbp draft` shows it; paste it, then say `pbp approve`."))
    )
    return ByFrontEnd(Joined((by_hand, by_login)), _READY.get(kind, ""))
