"""How a turn's public orders stand so far, such as a day's votes."""

from typing import Any

from pbp.desk.display.position_text import as_html
from pbp.desk.web.game_pages import Act
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language
from pbp.referee.drafts import interim_context
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    if table.turn.procedure.interim_every is None or not view.entrants:
        return {"count": ""}
    context = interim_context(table, [one.slot for one in view.entrants])
    writer = table.writer(table.turn, language=language())
    return {"count": as_html(writer, f"{table.game.name}/interim.j2", **context)}


SECTION = Section[Act]("turn/count.html", {}, _context)
