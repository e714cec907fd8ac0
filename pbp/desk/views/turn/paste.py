"""Posts and messages that the GM brings by hand."""

from pbp.desk.web.forms import form_text, pasted, uploads
from pbp.desk.web.game_pages import (
    Act,
    next_page,
    require_same_turn,
)
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import tell
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.intake import import_posts
from pbp.referee.store import Table

_SEPARATOR = "<!--pbp: next paste-->"
"""paste.js puts it between the pastes that the box holds."""


def _clippings(table: Table) -> list[tuple[str, bytes]]:
    """The box as the clipboard's HTML, then the saved pages. Nothing where its plain text must do."""
    if not (form_text("html") and form_text("text").strip()):
        return []
    from pbp.forum.paste import from_clipboard

    signed = bool(form_text("author"))
    read = [
        from_clipboard(html, table.hints, table.profile, signed=signed)
        for html in form_text("html").split(_SEPARATOR)
    ]
    return [*(("text", one) for one in read), *uploads("files")] if all(read) else []


def _paste(table: Table) -> str:
    require_same_turn(table)
    if not (sources := _clippings(table) or pasted()):
        raise PbpError(_("Paste some text or choose a saved page first."))
    private = {"private": True, "public": False}.get(form_text("channel"))
    intake = import_posts(table, sources, private=private, author=form_text("author"))
    tell(_("New or changed posts: {count}.", count=intake.new))
    if intake.earlier:
        tell(_("Written before this turn opened, and not counted in it: {count}.", count=intake.earlier))
    if "" in intake.strangers:
        tell(
            _(
                "The text before the first author's name was ignored. "
                "If it is a post, paste it again and say whose it is."
            ),
            "warning",
        )
    if strangers := sorted(intake.strangers - {""}):
        tell(_("Not on the roster, so ignored: {names}.", names=", ".join(strangers)[:200]), "warning")
    return next_page(table)


SECTION = Section[Act]("turn/paste.html", {"paste": _paste})
