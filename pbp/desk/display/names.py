"""What the desk calls the states of a game, of its players and of its drafts."""

from pbp.messages import _

PHASES = {
    "unopened": _("not begun"),
    "open": _("taking orders"),
    "paused": _("paused"),
    "frozen": _("orders closed"),
    "rolled": _("dice rolled"),
    "posted": _("posted"),
    "over": _("game over"),
}
STATES = {
    "in": _("in"),
    "missing": _("no order"),
    "question": _("question"),
    "idle": _("not awaited"),
}
STEPS = {
    "post_opening": _("The opening post is ready."),
    "post_summary": _("The summary is ready to post."),
    "post_erratum": _("An erratum is waiting to be posted."),
    "post_notice": _("Players have not been told of the changed deadline."),
    "post_handover": _("The handover notice is waiting to be posted."),
    "post_rest": _("Part of the draft is already in the thread. Post only the rest."),
    "moderated": _(
        "The forum holds the post for a moderator; pbp will see it when it appears. "
        "Do not post it again unless it is rejected."
    ),
    "sending": _("The forum may already have the post. Look there before you post it again."),
    "answer": _("An order needs your decision."),
    "wait": _("Waiting for the deadline."),
    "paste": _("The deadline has passed. Paste the orders, or close the turn with those that are in."),
    "run": _("The turn goes on at the next check of the forum."),
    "beacon": _("The dice are waiting for the beacon."),
    "paused": _("The game is paused."),
    "over": _("The game is over."),
    "send_backup": _("The game is handed over. Send the new GM a backup."),
}
STEP_BUTTONS = {
    "post": _("Review and post"),
    "post_rest": _("Post the rest"),
    "answer": _("Decide"),
    "paste": _("Paste orders"),
    "over": _("See the history"),
    "send_backup": _("Get the backup"),
}
STEP_PAGES = {"post": "draft", "post_rest": "draft", "over": "history", "send_backup": "settings"}
"""Where a step is taken, if not on the Turn page."""
DRAFT_TITLES = {
    "opening": _("Opening post"),
    "summary": _("Summary of the turn"),
    "erratum": _("Erratum"),
    "notice": _("Notice about the deadline"),
    "handover": _("Handover notice"),
    "reminder": _("Reminder"),
}
READINGS = {
    "none": _("No order here"),
    "public": _("Posted in public, so it is not an order"),
    "unclear": _("Unclear"),
}
"""Why a post holds no order."""
