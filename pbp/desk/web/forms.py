"""A form's round trip. Every form posts to its own page; one that fails comes back as it was typed."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from flask import abort, current_app, g, redirect, request
from flask.typing import ResponseReturnValue

from pbp.desk.web.served_games import ServedGames
from pbp.desk.web.wording import say
from pbp.errors import PbpError

Action = TypeVar("Action")


def served() -> ServedGames:
    found: ServedGames = current_app.extensions["served"]
    return found


def form_text(name: str) -> str:
    return request.form.get(name, "").replace("\r\n", "\n")


def uploads(name: str) -> list[tuple[str, bytes]]:
    return [(file.filename, file.read()) for file in request.files.getlist(name) if file.filename]


def pasted() -> list[tuple[str, bytes]]:
    """The paste box, then the saved pages."""
    text = form_text("text")
    return [*([("text", text.encode())] if text.strip() else []), *uploads("files")]


def chosen(actions: Mapping[str, Action]) -> Action:
    """What the pressed button stands for. A button with a value of its own leaves that to the form."""
    return actions.get(form_text("act") or form_text("usual")) or abort(400)


def answer(act: Callable[[], str | None], draw: Callable[[], str]) -> ResponseReturnValue:
    """On a POST, `act` and go to the address that it returns. If it returns none, or fails, `draw`."""
    if request.method == "POST":
        try:
            if address := act():
                return redirect(address, 303)
        except PbpError as error:
            g.error = error
            return draw(), 422
    return draw()


def was_sent(form: str) -> bool:
    return request.method == "POST" and form_text("form") == form


def kept(form: str, name: str, otherwise: str = "") -> str:
    if not was_sent(form):
        return otherwise
    g.setdefault("kept", set()).add(name)
    return form_text(name)


def error_of(form: str | None = None) -> str:
    """The error, shown once: at its field, or in the form that failed, or else at the top of the page."""
    return say(g.pop("error", "")) if form is None or was_sent(form) else ""


def error_at(form: str, name: str) -> str:
    """The error, if it is about this field or about something within it."""
    return error_of(form) if "error" in g and f"{g.error.field}.".startswith(f"{name}.") else ""


def unplaced() -> str:
    """Typed text whose box is no longer on the page, because the game has moved on."""
    lost = [form_text(name) for name in ("prose", "text") if name not in g.get("kept", ())]
    return "\n\n".join(filter(None, lost))
