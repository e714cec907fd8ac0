"""What each note says to the GM."""

from pbp.messages import ByFrontEnd, Joined, Wordable, _
from pbp.referee.store.journal import Note

DRAFT_NAMES = {
    "opening": _("opening post"),
    "summary": _("summary"),
    "erratum": _("erratum"),
    "notice": _("notice"),
    "handover": _("handover notice"),
    "rolls": _("answer to the rolls"),
    "interim": _("count of the orders so far"),
    "reminder": _("reminder"),
    "private": _("private message to a player"),
    "prod": _("prod for a player"),
    "question": _("question to a player"),
    "readback": _("read-back of orders"),
}


def note_message(note: Note) -> Wordable:
    name, draft = note.name, DRAFT_NAMES.get(note.name)
    messages: dict[str, Wordable] = {
        "drafted": _("A draft is ready: the {draft}.", draft=draft),
        "redrafted": _("The draft has changed: the {draft}.", draft=draft),
        "posted": _("The {draft} is sent.", draft=draft)
        if name == "question"
        else _("The {draft} is posted.", draft=draft),
        "unmarked": _("The {draft} is no longer marked as posted, and waits again.", draft=draft),
        "moderated": _(
            "The forum holds the {draft} for a moderator. Do not post it again unless it is rejected.",
            draft=draft,
        ),
        "not_delivered": Joined(
            (
                _(
                    "The forum did not take the {draft} ({who}), or did not say so.",
                    draft=draft,
                    who=note.key or _("for the thread"),
                ),
                ByFrontEnd(
                    _("`pbp draft --draft {kind}` shows it, if you would send it yourself.", kind=name),
                    _("It is on the Draft page, if you would send it yourself."),
                ),
            )
        ),
        "held_post": _(
            "A post by {name} is hidden until a moderator decides. What pbp read in it before still counts.",
            name=name,
        ),
        "held_unread": _(
            "A post by {name} is hidden until a moderator decides, and does not count so far. If it "
            "holds an order, ask the player, and enter it yourself.",
            name=name,
        ),
        "replies_in_a_row": _(
            "Discourse refuses a fourth reply in a row, "
            "unless you opened the topic yourself or are staff. "
            "Ask a player to post something when that happens, "
            "or move the game to a topic of your own."
        ),
        "folded_spoiler": _(
            "The post of {name} was copied without the text of a folded spoiler. Unfold it in the "
            "browser, and paste again.",
            name=name,
        ),
        "untagged_skipped": _(
            "Messages left out, since their subject lacks the game's tag: {name}.", name=name
        ),
        "frozen": ByFrontEnd(
            terminal=_("Turn {name} is closed to orders.", name=name), desk=_("The turn is closed to orders.")
        ),
        "rolled": ByFrontEnd(
            terminal=_("The dice of turn {name} are rolled.", name=name), desk=_("The dice are rolled.")
        ),
        "moved": _("The posted deadline left players too little time, so the next slot applies."),
        "deadline_unknown": _("pbp could not tell which deadline that post names, so the next slot applies."),
        "overslept": _(
            "This turn closed so late that later deadlines have passed too. They resolve nothing: the"
            " next summary names a new one."
        ),
        "question": Joined(
            (
                _("There is a question about the order of {name}.", name=name),
                ByFrontEnd(terminal=_("See `pbp status`.")),
            )
        ),
        "paste_due": ByFrontEnd(
            terminal=_(
                "The deadline has passed. Paste the orders with `pbp import`, or close the turn with `pbp"
                " draft --now`."
            ),
            desk=_("The deadline has passed, and the orders need pasting."),
        ),
        "caught_up": _(
            "A post of turn {name} was rebuilt from its proof in the thread. Overrides of private "
            "numbers in it must be entered again.",
            name=name,
        ),
        "stays_sealed": _(
            "The game's secrets stay sealed, in case you resume it. To open them for the players, resume it "
            "and call it off among the changes to the position."
        ),
        "too_late": _(
            "An order from {name} came before the last summary was posted. It counts in neither turn;"
            " enter it yourself if it was meant for this one.",
            name=name,
        ),
        "old_post_edited": _(
            "{name} edited a post from before this turn. The edit counts in no turn; if it is an "
            "order for this one, enter it yourself or ask for a new post.",
            name=name,
        ),
        "same_minute": _(
            "Posts by {name} with one time and different words were pasted separately, and count as "
            "separate posts. If one is an edit of the other, paste the thread from the last summary "
            "on.",
            name=name,
        ),
        "near_miss": _(
            "Posts and messages by {name} are ignored: a player's account has nearly that name, but "
            "the letter case or the forum id differs. If it is theirs, correct the account.",
            name=name,
        ),
        "near_tag": _(
            "A message from {name} was not opened: its subject has something like the game's tag, but"
            " not the tag itself. If it is an order for this game, paste it or ask for it again.",
            name=name,
        ),
        "wrong_account": _(
            "The draft stands in the thread under the account {name}, which is not the GM's account "
            "in the settings. If it is yours, correct that setting.",
            name=name,
        ),
        "wrong_zone": _(
            "The forum's times disagree with this computer's clock, so they settle nothing this turn."
            " Check the forum's time zone in the settings."
        ),
        "post_edited": _(
            "The post of turn {name} was edited in the thread. Nothing is rolled back; if its proof "
            "changed, it will not verify.",
            name=name,
        ),
        "post_differs": _(
            "The post of turn {name} lacks some of the draft's text. Nothing is rolled back; if its "
            "proof changed, edit the draft's text back in.",
            name=name,
        ),
        "post_deleted": Joined(
            (
                _(
                    "The post of turn {name}, or a part of it, is no longer in the thread. Nothing is rolled "
                    "back; post it again, or the game will not verify.",
                    name=name,
                ),
                ByFrontEnd(
                    _('Its text is in drafts/, with "again" in the file\'s name.'),
                    _("Its text is on the Draft page."),
                ),
            )
        ),
        "wrong_clock": _(
            "This computer's clock and the forum's differ by more than five minutes, so no turn closes by "
            "itself. Set the clock right. If it is the forum's that is wrong, close each turn yourself."
        ),
        "file_held": _(
            "Another program is holding the file “{name}” in the game's drafts, so it is out of "
            "date. Close that program before you copy from the file.",
            name=name,
        ),
        "unquoted": ByFrontEnd(
            terminal=_(
                "The orders count, but nothing shows that their text is from the public thread, so no "
                "summary or "
                "story will quote it. If it is public, import it again with --public."
            ),
            desk=_(
                "The orders count, but nothing shows that their text is from the public thread, so no "
                "summary or story will quote it. If it is public, paste it again and say so."
            ),
        ),
        "not_in_thread": _(
            "The post of turn {name} is marked as posted but is not in the thread. Paste it from the "
            "history, or the game will not verify.",
            name=name,
        ),
        "stale_draft": _(
            "The thread holds an earlier draft of turn {name}, without your last changes. The game "
            "goes on from the thread's; correct the turn if they matter.",
            name=name,
        ),
        "restored_notice": _(
            "The thread holds a notice that this backup does not know, so the game is paused. Resume "
            "it when you are ready."
        ),
        "restart_waits": Joined(
            (
                _(
                    "The changed settings would start the game afresh and wipe the position, so they are "
                    "not in force yet."
                ),
                ByFrontEnd(
                    terminal=_("`pbp restart` confirms them; or change them back."),
                    desk=_("Save any form under Settings to confirm them, or change them back."),
                ),
            )
        ),
        "channel_waits": _(
            "The new channel or tag for orders applies from the next summary, which will announce it."
            " Until then orders come as the thread was told."
        ),
        "paste_first": _(
            "Paste the hidden orders that you have received before you post the notice: the new GM "
            "cannot read them."
        ),
        "thread_moved": _(
            "The game has moved to a new topic. Orders already in the old one stand, but it is no "
            "longer read: send players to the new one. To verify the game, give both addresses in "
            "order."
        ),
        "former_thread_unread": _(
            "The old topic could not be read one last time. If it has orders that pbp has not seen, "
            "paste them."
        ),
        "round_stays": _(
            "The notice was not in the thread before this turn's beacon round came out, so that round"
            " stays. The summary will say that you could have known the dice before orders closed."
        ),
        "two_versions": _(
            "The thread holds two different drafts of turn {name}. The first counts; delete the other.",
            name=name,
        ),
    }
    return messages[note.code]
