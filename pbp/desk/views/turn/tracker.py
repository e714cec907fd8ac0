"""The game's book-keeping, such as hit points and whose move it is, each change in a click."""

from typing import Any

from pbp.desk.fields.controls import field_control
from pbp.desk.web.forms import form_text
from pbp.desk.web.game_pages import Act, address_of, require_same_stamp
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.gm import rulings
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    turn = table.turn
    writer, rows = table.writer(turn, language=language()), dict[str, list[Any]]()
    for field in table.game.fields(turn.state):
        if field.routine:
            rows.setdefault(field.who, []).append((field, field_control(writer, field, ())))
    return {"rows": rows, "called": {person.handle: person.name for person in table.people(turn)}}


def _track(table: Table) -> str:
    require_same_stamp(table)
    value = form_text("choice") or form_text("value").strip()
    if not value:
        raise PbpError(_("Type the change first."), field="value")
    if sign := form_text("sign"):
        value = sign + value.lstrip("+-−")
    rulings.override(table, form_text("whose"), form_text("field"), value)
    return address_of(table, "turn", _anchor="tracker")


SECTION = Section[Act]("turn/tracker.html", {"track": _track}, _context)
