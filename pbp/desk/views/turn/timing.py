"""Extending, reopening, pausing and reminding."""

from pbp.desk.web.forms import form_text
from pbp.desk.web.game_pages import (
    Act,
    address_of,
    require_same_stamp,
)
from pbp.desk.web.sections import Section
from pbp.referee.gm import timing
from pbp.referee.store import Table


def _announced(act: Act) -> Act:
    """An act that drafts a short post, which the GM is then shown."""

    def announced(table: Table) -> str:
        require_same_stamp(table)
        act(table)
        return address_of(table, "draft" if table.turn.waiting("notice", "interim", "reminder") else "turn")

    return announced


def _extend(table: Table) -> None:
    timing.extend(table, form_text("until"), form_text("reason"), lock=form_text("lock") == "true")


SECTION = Section[Act](
    "turn/timing.html",
    {
        "extend": _announced(_extend),
        "reopen": _announced(lambda table: timing.reopen(table, form_text("reason"))),
        "pause": _announced(lambda table: timing.pause(table, form_text("reason"))),
        "resume": _announced(timing.resume),
        "remind": _announced(timing.remind),
    },
)
