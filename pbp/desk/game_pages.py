"""What the pages of one game share: reading without the lock, acting with it, and refusing a stale tab."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from flask import abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from pbp.desk.forms import answer, chosen, shelf, typed
from pbp.desk.shelf import game_key
from pbp.desk.wording import language, refusal, say_or
from pbp.messages import Audience
from pbp.referee.running import look_at_game, open_game
from pbp.referee.status import Overview, overview, worded_note
from pbp.referee.store import Opened, Ruling, Table

PATIENCE = 10.0
"""Seconds that a change waits for a poll to end."""

Act = Callable[[Table], str | None]
"""It may return the address to go on to."""


def game_folder(key: str) -> Path:
    return shelf().games().get(key) or abort(404)


def game_page(key: str, acts: Mapping[str, Act], draw: Callable[[Table], str]) -> ResponseReturnValue:
    folder = game_folder(key)

    def act() -> str:
        action = chosen(acts)
        with open_game(folder, shelf().clock, PATIENCE) as table:
            schedule = table.turn.deadline, table.config
            address = action(table)
            tell_news(table)
            rescheduled = schedule != (table.turn.deadline, table.config)
        if rescheduled:
            shelf().reschedule(folder)
        return address or request.path

    def look() -> str:
        with look_at_game(folder, shelf().clock) as table:
            return draw(table)

    return answer(act, look)


def tell_news(table: Table) -> None:
    writer = table.writer(table.turn_at(0), language=language())
    for note in dict.fromkeys(table.news):
        flash(say_or(f"news.{note.code}", name=note.name) or worded_note(writer, note))


def address_of(table: Table, page: str, **more: Any) -> str:
    return url_for(page, key=game_key(table.folder), **more)


def next_page(table: Table) -> str:
    """The draft if that is all that remains to be done, or else the turn."""
    return address_of(table, "draft" if overview(table).step == "post" else "turn")


def fault(table: Table, view: Overview) -> str:
    error = shelf().faults.get(table.folder)
    return view.failure or (error.worded(Audience(language(), at_desk=True)) if error else "")


def render_game(template: str, table: Table, **context: Any) -> str:
    view = context.pop("view", None) or overview(table, language())
    return render_template(
        template,
        table=table,
        view=view,
        key=game_key(table.folder),
        fault=fault(table, view),
        sight=sight(table),
        pulse=pulse(table),
        **context,
    )


def sight(table: Table) -> str:
    """What a ruling takes for granted: the turn, how far it has got, and the rulings before it."""
    turn = table.turn
    return f"{turn.number} {turn.phase} {len(turn.all(Opened))} {len(turn.all(Ruling))}"


def require_same_turn(table: Table) -> None:
    if typed("sight").partition(" ")[0] != str(table.turn.number):
        raise refusal("stale")


def require_same_sight(table: Table) -> None:
    if typed("sight") != sight(table):
        raise refusal("stale")


def pulse(table: Table) -> str:
    return "-".join(map(str, table.record.extent()))


def pulse_page(key: str) -> ResponseReturnValue:
    """An open tab asks for this, to learn that it is out of date."""
    with look_at_game(game_folder(key), shelf().clock) as table:
        return pulse(table), {"Content-Type": "text/plain"}
