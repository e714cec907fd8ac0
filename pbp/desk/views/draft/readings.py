"""The likely readings and the posts read as no order, which the GM confirms by posting the summary."""

from typing import Any

from pbp.desk.display.player_posts import highlighted
from pbp.desk.views.turn import orders
from pbp.desk.web.game_pages import Act
from pbp.desk.web.sections import Section
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    return {"highlighted": highlighted, "last_version": table.record.last_version()}


SECTION = Section[Act](
    "draft/readings.html", {name: orders.SECTION.acts[name] for name in ("order", "refuse")}, _context
)
