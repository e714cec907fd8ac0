"""The GM's account on the forum, in Settings."""

from typing import Any

from pbp.desk.web.forms import form_text
from pbp.desk.web.game_pages import Act
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import tell
from pbp.errors import PbpError
from pbp.forum.account import is_topic
from pbp.messages import _
from pbp.referee import gm
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    """Only a members-only Discourse has no known engine before its first login, and its address tells it."""
    thread = table.config.forum.thread
    approves = thread and is_topic(thread) and table.engine in ("", "discourse")
    return {"approval_link": gm.key_request(table).url if approves else ""}


def _log_in(table: Table) -> None:
    if not form_text("password"):
        raise PbpError(_("Type the password first."), field="password")
    gm.log_in(table, form_text("password"), "api_key" if form_text("secret") == "api_key" else "password")
    tell(_("Logged in."))


def _log_in_with_code(table: Table) -> None:
    gm.log_in_with_code(table, form_text("code"))
    tell(_("Logged in."))


def _clear_inbox(table: Table) -> None:
    count = gm.clear_inbox(table)
    tell(_("Messages deleted from the forum: {count}. The game's record keeps their text.", count=count))


_ACTS: dict[str, Act] = {"login": _log_in, "login-code": _log_in_with_code, "clear-inbox": _clear_inbox}
SECTION = Section[Act]("settings/login.html", _ACTS, _context)
REQUEST = Section[Act]("settings/password_request.html", _ACTS)
"""For the top of another page, where it shows only while the password is missing."""
