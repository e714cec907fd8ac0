"""This turn's rulings, and taking one back."""

from typing import Any

from flask import request

from pbp.desk.web.forms import form_text
from pbp.desk.web.game_pages import (
    Act,
    require_same_stamp,
)
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import tell
from pbp.messages import _
from pbp.referee.gm import rulings
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    return {"undoable": rulings.undoable(table)}


def _undo(table: Table) -> None:
    require_same_stamp(table)
    rulings.undo(table, request.form.get("ruling", 0, type=int), form_text("reason"))
    tell(_("The ruling is taken back."))


SECTION = Section[Act]("turn/rulings.html", {"undo": _undo}, _context)
