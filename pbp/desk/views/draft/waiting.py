"""Each waiting post as the forum will show it, and sending it."""

from typing import Any

from pbp.desk.views.draft.prose import prose_stamp, save_prose
from pbp.desk.web.forms import confirmed, form_text
from pbp.desk.web.game_pages import Act, address_of, tell_news
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import tell
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.outbox import chosen_draft, last_mark, posting, shown_draft
from pbp.referee.status import Overview, posting_advice, posting_step, preview
from pbp.referee.store import Draft, Table
from pbp.referee.turns import advance


def _context(table: Table, view: Overview) -> dict[str, Any]:
    return {
        "preview": preview,
        "posting_step": posting_step,
        "posting_advice": posting_advice,
        "prose_stamp": prose_stamp(table),
    }


def _seen_draft(table: Table) -> Draft:
    """The draft that the tab shows, if it is still the one that waits."""
    found = next((draft for draft in table.turn.pending if draft.revision == form_text("revision")), None)
    if not found:
        raise PbpError(
            _(
                "That draft has changed or was posted since this page was shown, so nothing was approved. "
                "This is what waits now."
            )
        )
    return found


def _copy(table: Table) -> None:
    """The page asks for this before it copies a draft, so that the record knows which text the GM took."""
    draft = _seen_draft(table)
    shown_draft(table, draft.kind if save_prose(table) else draft.revision)


def _post(table: Table) -> str:
    # Whatever else would change the draft comes first, so that the prose is the only change left unseen.
    advance(table)
    draft = _seen_draft(table)
    if save_prose(table):
        draft = chosen_draft(table, draft.kind)
    posting.post(table, draft.revision)
    return _onwards(table)


def _send_all(table: Table) -> str:
    """Those that the tab showed. After a failure the rest still wait."""
    for revision in form_text("revisions").split():
        if any(draft.revision == revision and draft.to for draft in table.turn.pending):
            posting.post(table, revision)
    return _onwards(table)


def _approve(table: Table) -> str:
    draft = _seen_draft(table)
    if save_prose(table):
        raise PbpError(
            _(
                "Your prose is now saved, so the draft has changed. "
                "Copy and post this version, then mark it as posted."
            )
        )
    posting.approve(table, anyway=confirmed(), on_screen=draft)
    tell_news(table)
    if last_mark(table):
        tell(_("If that was a mistake, take the mark back on the Draft page."))
    return _onwards(table)


def _onwards(table: Table) -> str:
    return address_of(table, "draft" if table.turn.pending else "turn")


SECTION = Section[Act](
    "draft/waiting.html",
    {"copy": _copy, "post": _post, "send_all": _send_all, "approve": _approve},
    _context,
)
