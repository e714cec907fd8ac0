"""Where the record and the thread may disagree: an outdated copy, a mark to take back, a deleted post."""

from typing import Any

from pbp.desk.web.forms import form_text
from pbp.desk.web.game_pages import Act, next_page, require_same_stamp, require_same_turn
from pbp.desk.web.sections import Section
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.drafts import lost_parts
from pbp.referee.outbox import last_mark, outdated_copy, posting, take_back
from pbp.referee.status import DRAFT_NAMES, Overview, preview
from pbp.referee.store import Table


def _context(table: Table, view: Overview) -> dict[str, Any]:
    mark = last_mark(table)
    return {
        "copy": outdated_copy(table.turn),
        "marked": mark and mark[1],
        "lost": lost_parts(table),
        "preview": preview,
        "draft_names": DRAFT_NAMES,
    }


def _mark_version(table: Table) -> str:
    require_same_turn(table)
    posting.approve(table, form_text("version"), anyway=True)
    return next_page(table)


def _take_back(table: Table) -> None:
    require_same_stamp(table)
    if not (mark := last_mark(table)) or mark[1].revision != form_text("marked"):
        raise PbpError(_("That mark can no longer be taken back."))
    take_back(table)


SECTION = Section[Act]("draft/marks.html", {"mark_version": _mark_version, "take_back": _take_back}, _context)
