"""The Draft page: each waiting post as the forum will show it, and the GM's prose."""

import hashlib

from flask import flash, request
from flask.typing import ResponseReturnValue

from pbp.desk.forms import typed
from pbp.desk.game_pages import Act, address_of, game_page, render_game, require_same_turn
from pbp.desk.wording import refusal, say
from pbp.referee.gm import set_prose
from pbp.referee.outbox import posting
from pbp.referee.status import posting_step, preview
from pbp.referee.store import Draft, Table
from pbp.referee.turns import advance


def page(key: str) -> ResponseReturnValue:
    return game_page(key, _ACTS, _draw)


def _draw(table: Table) -> str:
    return render_game(
        "draft.html", table, preview=preview, posting_step=posting_step, prose_stamp=_prose_stamp(table)
    )


def _prose_stamp(table: Table) -> str:
    return hashlib.sha256(table.turn.prose.encode()).hexdigest()[:16]


def _save_prose(table: Table) -> bool:
    """True if it changed."""
    before = table.turn.prose
    if "prose" not in request.form or typed("prose").strip() == before:
        return False
    if typed("prose_stamp") != _prose_stamp(table):
        raise refusal("other_prose")
    set_prose(table, typed("prose"))
    return table.turn.prose != before


def _seen_draft(table: Table) -> Draft:
    """The draft that the tab shows, if it is still the one that waits."""
    found = next((draft for draft in table.turn.pending if draft.revision == typed("revision")), None)
    if not found:
        raise refusal("stale_draft")
    return found


def _prose(table: Table) -> None:
    require_same_turn(table)
    _save_prose(table)
    flash(say("done.prose"))


def _copy(table: Table) -> None:
    """The page asks for this before it copies a draft that may be out of date, or lack the prose."""
    _seen_draft(table)
    _save_prose(table)


def _post(table: Table) -> str:
    # Whatever else would change the draft comes first, so that the prose is the only change left unseen.
    advance(table)
    draft = _seen_draft(table)
    if _save_prose(table):
        draft = posting.chosen_draft(table, draft.kind)
    posting.post(table, draft.revision)
    return _onwards(table)


def _approve(table: Table) -> str:
    draft = _seen_draft(table)
    if _save_prose(table):
        raise refusal("copy_again")
    posting.approve(table, draft.revision)
    return _onwards(table)


def _onwards(table: Table) -> str:
    return address_of(table, "draft" if table.turn.pending else "turn")


_ACTS: dict[str, Act] = {"prose": _prose, "copy": _copy, "post": _post, "approve": _approve}
