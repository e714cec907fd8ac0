"""The GM's account on the forum, in Settings."""

from typing import Any

from pbp.desk.web.forms import form_text, served
from pbp.desk.web.game_pages import Act
from pbp.desk.web.wording import tell
from pbp.errors import PbpError
from pbp.forum.account import is_topic
from pbp.messages import _
from pbp.referee import gm
from pbp.referee.store import Table


def context(table: Table) -> dict[str, Any]:
    """Only a members-only Discourse has no known engine before its first login, and its address tells it."""
    thread = table.config.forum.thread
    approves = thread and is_topic(thread) and table.engine in ("", "discourse")
    return {"approval_link": gm.key_request(table).url if approves else ""}


def _log_in(table: Table) -> None:
    if not form_text("password"):
        raise PbpError(_("Type the password first."))
    gm.log_in(table, form_text("password"), "api_key" if form_text("secret") == "api_key" else "password")
    _logged_in(table)


def _log_in_with_code(table: Table) -> None:
    gm.log_in_with_code(table, form_text("code"))
    _logged_in(table)


def _logged_in(table: Table) -> None:
    served().faults.pop(table.folder, None)
    tell(_("Logged in."))


def _clear_inbox(table: Table) -> None:
    count = gm.clear_inbox(table)
    served().faults.pop(table.folder, None)
    tell(_("Messages deleted from the forum: {count}. The game's record keeps their text.", count=count))


ACTS: dict[str, Act] = {"login": _log_in, "login-code": _log_in_with_code, "clear-inbox": _clear_inbox}
