"""How orders are written, as the players are told."""

from typing import Any

from pbp.desk.display.position_text import as_html
from pbp.desk.web.game_pages import (
    Act,
)
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    turn, game = table.turn, table.game
    writer = table.writer(turn, language=language())
    return {"help": as_html(writer, f"{game.name}/help.j2", state=turn.state) if view.entrants else ""}


SECTION = Section[Act]("turn/help.html", {}, _context)
