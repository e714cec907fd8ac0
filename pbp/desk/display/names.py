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
    "answer": ("turn", _("Decide")),
    "paste": ("turn", _("Paste orders")),
    "post": ("draft", _("Review and post")),
    "post_rest": ("draft", _("Post the rest")),
    "already_out": ("draft", _("Go to the draft")),
    "send": ("draft", _("Go to the draft")),
    "over": ("history", _("See the history")),
    "send_backup": ("settings", _("Get the backup")),
}
"""The page where a step is taken, and the button that leads there."""
DRAFT_TITLES = {
    "opening": _("Opening post"),
    "summary": _("Summary of the turn"),
    "erratum": _("Erratum"),
    "notice": _("Notice"),
    "handover": _("Handover notice"),
    "interim": _("Count so far"),
    "reminder": _("Reminder"),
    "rolls": _("Answer to dice requests"),
    "private": _("Private message"),
    "prod": _("Prod"),
    "readback": _("How the orders were read"),
}
READINGS = {
    "none": _("No order here"),
    "public": _("Posted in public, so it is not an order"),
    "unclear": _("Unclear"),
}
"""Why a post holds no order."""
