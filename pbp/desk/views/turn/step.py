"""What the game waits for, with the buttons that move it on."""

from pbp.desk.web.game_pages import (
    Act,
    next_page,
    require_same_stamp,
)
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import tell
from pbp.messages import _
from pbp.referee.gm import timing
from pbp.referee.running import run
from pbp.referee.store import Table


def _check(table: Table) -> None:
    seen = table.record.last_version()
    run(table)
    tell(_("Checked. New or changed posts: {count}.", count=table.record.last_version() - seen))


def _close(table: Table) -> str:
    require_same_stamp(table)
    timing.close_now(table)
    return next_page(table)


SECTION = Section[Act]("turn/step.html", {"check": _check, "close": _close})
