"""A form's round trip. Every form posts to its own page; one that fails comes back as it was typed."""

import secrets
from collections.abc import Callable, Mapping
from typing import TypeVar

from flask import abort, current_app, g, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from pbp.desk.web.served_games import ServedGames
from pbp.desk.web.wording import form_name, say
from pbp.errors import PbpError, Unconfirmed
from pbp.messages import Setting

Action = TypeVar("Action")
Held = TypeVar("Held")
_MOST_HELD = 4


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


def held(name: str, sent: Held) -> Held:
    """A password or a file, which no page can show again: as it was sent now, or with this form before."""
    values: dict[str, Held] = current_app.extensions.setdefault(f"held {name}", {})
    if value := sent or values.get(form_text("held")):
        g.held = form_text("held") or secrets.token_urlsafe()
        values[g.held] = value
        for token in list(values)[:-_MOST_HELD]:
            values.pop(token, None)
    return value or sent


def act_name() -> str:
    """What the pressed button stands for. A button with a value of its own leaves that to the form."""
    return form_text("act") or form_text("confirmed") or form_text("usual")


def chosen(actions: Mapping[str, Action]) -> Action:
    return actions.get(act_name()) or abort(400)


def confirmed() -> bool:
    """Whether the GM has said yes to the `Unconfirmed` that this act raised."""
    return bool(form_text("confirmed"))


def awaits_yes() -> str:
    """The act that the error, if there is one, asks about."""
    return act_name() if isinstance(g.get("error"), Unconfirmed) else ""


def answer(act: Callable[[], str | None], draw: Callable[[], str]) -> ResponseReturnValue:
    """On a POST, `act` and go to the address that it returns. If it returns none, or fails, `draw`.

    A form sent with `redraw` only comes back as it was typed, with a new row or in another language.
    """
    if request.method == "POST" and not form_text("redraw"):
        try:
            if address := act():
                return redirect(address, 303)
        except PbpError as error:
            g.error = error
            return draw(), 422
    return draw()


def _typed_in() -> dict[str, "MultiDict[str, str]"]:
    """By id: the form that was sent, and while a game's page is drawn, those that were left unsaved."""
    sent = {form_text("form"): request.form} if request.method == "POST" else {}
    return {**g.get("unsaved", {}), **sent}


def entered() -> dict[str, str]:
    """The last value of each name in them. A setting's name is its own on the whole page."""
    forms = _typed_in()
    if g.get("entered", (None,))[0] != list(forms):
        values = {
            name: each[-1].replace("\r\n", "\n") for form in forms.values() for name, each in form.lists()
        }
        g.entered = list(forms), values
    found: dict[str, str] = g.entered[1]
    return found


def was_sent(form: str) -> bool:
    return request.method == "POST" and form_text("form") == form


def was_restored(form: str) -> bool:
    return form in g.get("unsaved", {}) and not was_sent(form)


def kept(form: str, name: str, otherwise: str = "") -> str:
    if was_sent(form):
        g.setdefault("kept", set()).add(name)
        return form_text(name)
    return (_typed_in()[form].get(name, "") if was_restored(form) else otherwise).replace("\r\n", "\n")


def error_of(form: str | None = None) -> str:
    """The error, shown once: at its field, or in the form that failed, or else at the top of the page."""
    return say(g.pop("error", "")) if form is None or was_sent(form) else ""


def error_at(form: str, name: str) -> str:
    """The error, if it is about this field or about something within it."""
    at_fault = "error" in g and not awaits_yes() and f"{form_name(g.error.field)}.".startswith(f"{name}.")
    if not (at_fault and was_sent(form)):
        return ""
    # The field's label stands right above, so the complaint need not repeat it.
    label = say(Setting(g.error.field))
    complaint = error_of(form).removeprefix(f"{label}: ")
    return complaint if complaint.startswith("pbp") else complaint[:1].upper() + complaint[1:]


def unplaced() -> str:
    """Typed text whose box is no longer on the page, because the game has moved on."""
    lost = [form_text(name) for name in ("prose", "text") if name not in g.get("kept", ())]
    return "\n\n".join(filter(None, lost))
