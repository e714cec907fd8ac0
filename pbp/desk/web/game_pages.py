"""What the pages of one game share: reading without the lock, acting with it, and refusing a stale tab."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from flask import abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from pbp.desk.web.forms import answer, chosen, form_text, served
from pbp.desk.web.sections import Section, acts_of, drawn
from pbp.desk.web.served_games import game_key
from pbp.desk.web.unsaved import is_as_shown, keep_unsaved, unsaved_forms
from pbp.desk.web.wording import language, tell
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.running import look_at_game, news, open_game
from pbp.referee.status import overview
from pbp.referee.store import Opened, Ruling, Table
from pbp.referee.tools import is_practice, play_along

PATIENCE = 10.0
"""Seconds that a change waits for a poll to end."""

_CALLS = ("question", "paste_due", "paste_first", "moderated", "moved", "deadline_unknown")
"""News that asks something of the GM, though it leaves no note."""
_MOVED_ON = _(
    "The game has moved on since this page was shown, so nothing was changed. This is how it stands now."
)

Act = Callable[[Table], str | None]
"""It may return the address to go on to."""


def game_folder(key: str) -> Path:
    return served().games().get(key) or abort(404)


def game_page(key: str, sections: Sequence[Section[Act]]) -> ResponseReturnValue:
    folder = game_folder(key)

    def act() -> str:
        action = chosen(acts_of(sections))
        with open_game(folder, served().clock, PATIENCE) as table:
            _use_labels(table)
            schedule = table.turn.deadline, table.config
            place = _place(table, str(request.endpoint))
            address = action(table)
            keep_unsaved(folder, place, form_text("form"), {})
            tell_news(table)
            play_along(table)
            rescheduled = schedule != (table.turn.deadline, table.config)
        if rescheduled:
            served().reschedule(folder)
        return address or (url_for("games") if form_text("back") else request.path)

    def look() -> str:
        with look_at_game(folder, served().clock) as table:
            return _draw(table, sections)

    return answer(act, look)


def tell_news(table: Table) -> None:
    standing = {note.code for note in table.turn.notes}
    for note, message in zip(dict.fromkeys(table.news), news(table), strict=True):
        tell(message, "warning" if note.code in standing or note.code in _CALLS else "good")
    table.news.clear()


def _place(table: Table, page: str) -> str:
    """What is typed on these pages is about one turn."""
    return f"{page} {table.turn.number}" if page in ("turn", "draft", "history") else page


def unsaved_page(key: str, page: str) -> ResponseReturnValue:
    """An open tab sends a form here as it is typed in."""
    with look_at_game(game_folder(key), served().clock) as table:
        if form_text("stamp").partition(" ")[0] == str(table.turn.number) or page == "settings":
            form = {name: values for name, values in request.form.lists() if name not in ("csrf", "password")}
            nothing = "discard" in form or (page == "settings" and is_as_shown(form))
            keep_unsaved(table.folder, _place(table, page), form_text("form"), {} if nothing else form)
    return "", 204


def address_of(table: Table, page: str, **more: Any) -> str:
    return url_for(page, key=game_key(table.folder), **more)


def next_page(table: Table) -> str:
    """The draft if that is all that remains to be done, or else the turn."""
    return address_of(table, "draft" if overview(table).step == "post" else "turn")


def _use_labels(table: Table) -> None:
    g.game_label = table.writer(table.turn_at(0), language=language()).label


def _draw(table: Table, sections: Sequence[Section[Act]]) -> str:
    _use_labels(table)
    unsaved = unsaved_forms(table.folder, _place(table, str(request.endpoint)))
    g.unsaved = {form_id: MultiDict(form) for form_id, form in unsaved.items()}
    view = overview(table, language())
    turn = view.turn
    shared = {
        "table": table,
        "view": view,
        "turn": turn,
        "key": game_key(table.folder),
        "stamp": stamp(table),
        "can_rule": turn.number
        and turn.phase in ("open", "frozen", "rolled")
        and not (turn.closed or turn.heir or table.archived),
        "practice": is_practice(table),
    }
    body = drawn(sections, shared, table, view)
    return render_template("game.html", body=body, pulse=pulse(table), **shared)


def stamp(table: Table) -> str:
    """What a ruling takes for granted: the turn, how far it has got, and the rulings before it."""
    turn = table.turn
    return f"{turn.number} {turn.phase} {len(turn.all(Opened))} {len(turn.all(Ruling))}"


def require_same_turn(table: Table) -> None:
    if form_text("stamp").partition(" ")[0] != str(table.turn.number):
        raise PbpError(_MOVED_ON)


def require_same_stamp(table: Table) -> None:
    if form_text("stamp") != stamp(table):
        raise PbpError(_MOVED_ON)


def pulse(table: Table) -> str:
    return "-".join(map(str, table.record.extent()))


def pulse_page(key: str) -> ResponseReturnValue:
    """An open tab asks for this, to learn that it is out of date."""
    with look_at_game(game_folder(key), served().clock) as table:
        return pulse(table), {"Content-Type": "text/plain"}
