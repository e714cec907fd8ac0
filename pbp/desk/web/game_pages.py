"""What the pages of one game share: reading without the lock, acting with it, and refusing a stale tab."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from flask import abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pbp.desk.web.forms import answer, chosen, form_text, served
from pbp.desk.web.sections import Section, acts_of, drawn
from pbp.desk.web.served_games import game_key
from pbp.desk.web.wording import language, tell
from pbp.errors import PbpError
from pbp.messages import Wordable, _
from pbp.referee.running import look_at_game, news, open_game
from pbp.referee.status import Overview, overview
from pbp.referee.store import Opened, Ruling, Table

PATIENCE = 10.0
"""Seconds that a change waits for a poll to end."""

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
            address = action(table)
            tell_news(table)
            rescheduled = schedule != (table.turn.deadline, table.config)
        if rescheduled:
            served().reschedule(folder)
        return address or request.path

    def look() -> str:
        with look_at_game(folder, served().clock) as table:
            return _draw(table, sections)

    return answer(act, look)


def tell_news(table: Table) -> None:
    for message in news(table):
        tell(message)


def address_of(table: Table, page: str, **more: Any) -> str:
    return url_for(page, key=game_key(table.folder), **more)


def next_page(table: Table) -> str:
    """The draft if that is all that remains to be done, or else the turn."""
    return address_of(table, "draft" if overview(table).step == "post" else "turn")


def fault(table: Table, view: Overview) -> Wordable | str:
    error = served().faults.get(table.folder)
    return view.failure or error or ""


def _use_labels(table: Table) -> None:
    g.game_label = table.writer(table.turn_at(0), language=language()).label


def _draw(table: Table, sections: Sequence[Section[Act]]) -> str:
    _use_labels(table)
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
        and not (turn.closed or turn.heir),
    }
    body = drawn(sections, shared, table, view)
    return render_template("game.html", body=body, fault=fault(table, view), pulse=pulse(table), **shared)


def stamp(table: Table) -> str:
    """What a ruling takes for granted: the turn, how far it has got, and the rulings before it."""
    turn = table.turn
    return f"{turn.number} {turn.phase} {len(turn.all(Opened))} {len(turn.all(Ruling))}"


def require_same_turn(table: Table) -> None:
    if form_text("stamp").partition(" ")[0] != str(table.turn.number):
        raise PbpError(
            _(
                "The game has moved on since this page was shown, so nothing was changed. "
                "This is how it stands now."
            )
        )


def require_same_stamp(table: Table) -> None:
    if form_text("stamp") != stamp(table):
        raise PbpError(
            _(
                "The game has moved on since this page was shown, so nothing was changed. "
                "This is how it stands now."
            )
        )


def pulse(table: Table) -> str:
    return "-".join(map(str, table.record.extent()))


def pulse_page(key: str) -> ResponseReturnValue:
    """An open tab asks for this, to learn that it is out of date."""
    with look_at_game(game_folder(key), served().clock) as table:
        return pulse(table), {"Content-Type": "text/plain"}
