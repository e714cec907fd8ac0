"""The GM's own words for the turn's post."""

import hashlib
from typing import Any

from flask import request

from pbp.desk.web.forms import form_text
from pbp.desk.web.game_pages import Act, require_same_turn
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import tell
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.gm import set_prose
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    return {"prose_stamp": prose_stamp(table)}


def prose_stamp(table: Table) -> str:
    return hashlib.sha256(table.turn.prose.encode()).hexdigest()[:16]


def save_prose(table: Table) -> bool:
    """True if it changed."""
    before = table.turn.prose
    if "prose" not in request.form or form_text("prose").strip() == before:
        return False
    if form_text("prose_stamp") != prose_stamp(table):
        raise PbpError(
            _("Other prose has been saved since this page was shown. Save again to put yours in its place.")
        )
    set_prose(table, form_text("prose"))
    return table.turn.prose != before


def _prose(table: Table) -> None:
    require_same_turn(table)
    save_prose(table)
    tell(_("Your prose is saved."))


SECTION = Section[Act]("draft/prose.html", {"prose": _prose}, _context)
