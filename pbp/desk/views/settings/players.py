"""The roster: a player's sheet, joining and leaving, and giving a character to another account."""

from dataclasses import replace
from typing import Any

import tomlkit
from flask import g, request

from pbp.desk.fields import controls
from pbp.desk.fields.config_values import filled, write_changes
from pbp.desk.fields.controls import Control
from pbp.desk.fields.sheets import sheet_defaults
from pbp.desk.web.forms import confirmed, form_text
from pbp.desk.web.game_pages import Act, address_of
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language, show_at, tell
from pbp.errors import PbpError, Unconfirmed
from pbp.messages import _
from pbp.referee.gm import config_editing
from pbp.referee.status import Overview
from pbp.referee.store import Table


def _seat(table: Table) -> int | None:
    """The player whose form is open. One past the last is a new player."""
    seat = request.values.get("seat", type=int)
    return seat if seat is not None and 0 <= seat <= len(table.config.players) else None


def _holder(table: Table, seat: int | None) -> str:
    return table.config.players[seat].who if seat is not None and seat < len(table.config.players) else ""


def _sent_seat(table: Table) -> int:
    if (seat := _seat(table)) is None or form_text("holder") != _holder(table, seat):
        raise PbpError(
            _(
                "The list of players has changed since this page was shown, so nothing was saved. "
                "Check the form."
            )
        )
    return seat


def _controls(table: Table, seat: int) -> list[Control]:
    game, config = table.game, table.config
    writer = table.writer(table.turn, language=language())
    name, *person = controls.person_controls(seat)
    sheet = controls.sheet_controls(game, writer, seat)
    defaults = sheet_defaults(game, config.options, seat + 1, config.language)[seat]
    if seat == len(config.players):
        sheet = [replace(one, value=defaults.get(str(one.path[-1]), one.value)) for one in sheet]
        return [name, controls.account_control(seat), *sheet, *person]
    shown = config.model_dump()
    own = shown["players"][seat]
    own["sheet"] = {**defaults, **{key.lower(): value for key, value in own["sheet"].items()}}
    return filled([name, *sheet, *person], shown)


def _context(table: Table, view: Overview) -> dict[str, Any]:
    seat = _seat(table)
    g.place = {} if seat is None else {"seat": seat}  # The link to the other language keeps it.
    return {
        "seat": seat,
        "holder": _holder(table, seat),
        "seat_controls": [] if seat is None else _controls(table, seat),
    }


def _save(table: Table) -> str:
    seat = _sent_seat(table)
    shown = _controls(table, seat)
    if not shown[0].sent:
        raise PbpError(_("Give the character a name."), field=shown[0].name)

    def edit(document: tomlkit.TOMLDocument) -> None:
        if not _holder(table, seat):
            document.get("players", []).append({})
        write_changes(document, shown)

    config_editing.edit_config(table, edit)
    tell(_("Saved."))
    return address_of(table, "settings", seat=seat)


def _remove(table: Table) -> None:
    seat = _sent_seat(table)
    config_editing.edit_config(table, lambda document: document.get("players", []).__delitem__(seat))
    tell(_("Saved."))


def _replace_account(table: Table) -> None:
    who, account = form_text("who"), form_text("account").strip()
    if not who:
        raise PbpError(_("Choose the character first."), field="who")
    if not account and not confirmed():
        raise Unconfirmed(_("No account is given, so the bot will play {name} from now on.", name=who))
    for seat in range(len(table.config.players)):
        show_at(f"players.{seat}.account", "account")
    config_editing.replace_account(table, who, account)
    tell(_("Saved."))


SECTION = Section[Act](
    "settings/players.html", {"player": _save, "remove": _remove, "replace": _replace_account}, _context
)
