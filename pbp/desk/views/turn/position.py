"""Changing the scene or a character."""

from collections.abc import Sequence
from typing import Any

from flask import request

from pbp.desk.fields.controls import field_control
from pbp.desk.web.forms import form_text
from pbp.desk.web.game_pages import (
    Act,
    address_of,
    require_same_stamp,
)
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language, tell
from pbp.errors import PbpError
from pbp.games.protocol import Field
from pbp.messages import _
from pbp.referee.gm import rulings
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    turn, game = table.turn, table.game
    writer = table.writer(turn, language=language())
    fields = [field for field in game.fields(turn.state) if not field.routine]
    owners = list(dict.fromkeys(field.who for field in fields))
    asked = request.values.get("whose", "")
    owner = asked if asked in owners else next(iter(owners), "")
    return {
        "called": {person.handle: person.name for person in table.people(turn)},
        "owners": owners,
        "owner": owner,
        "controls": [field_control(writer, field, ("field",)) for field in _own(fields, owner)],
    }


def _own(fields: Sequence[Field], owner: str) -> list[Field]:
    return [field for field in fields if field.who == owner]


def _override(table: Table) -> str:
    require_same_stamp(table)
    owner = form_text("whose")
    writer = table.writer(table.turn, language=language())
    shown = [
        field_control(writer, field, ("field",)) for field in _own(table.game.fields(table.turn.state), owner)
    ]
    changes = [control for control in shown if control.changed]
    if not changes:
        raise PbpError(_("No value was changed. Change one, then apply."))
    with table.change():
        for control in changes:
            try:
                rulings.override(table, owner, str(control.path[-1]), control.sent or "", form_text("reason"))
            except PbpError as error:
                error.field = "reason" if error.field == "reason" else control.name
                raise
    tell(_("The position is changed."))
    return address_of(table, "turn", whose=owner or None)


SECTION = Section[Act]("turn/position.html", {"override": _override}, _context)
