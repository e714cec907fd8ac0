"""The whole config as text, for what the forms do not cover. It opens from a link."""

import hashlib
from typing import Any

from pbp.desk.web.forms import confirmed, form_text
from pbp.desk.web.game_pages import Act
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import tell
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.gm import config_editing
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    return {"text": config_editing.config_text(table), "config_stamp": _stamp(table)}


def _stamp(table: Table) -> str:
    return hashlib.sha256(config_editing.config_text(table).encode()).hexdigest()[:16]


def _save(table: Table) -> None:
    if form_text("config_stamp") != _stamp(table):
        raise PbpError(
            _(
                "The settings have changed since this text was shown, so nothing was saved. "
                "Saving again will undo those changes."
            )
        )
    config_editing.replace_config(table, form_text("toml"), confirmed=confirmed())
    tell(_("Saved."))


SECTION = Section[Act]("settings/config_text.html", {"toml": _save}, _context)
