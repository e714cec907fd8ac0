"""The Settings page: the config as forms, the login, and moving the game."""

import hashlib
from typing import Any

import tomlkit
from flask import abort, request
from flask.typing import ResponseReturnValue

from pbp.desk.fields import controls
from pbp.desk.fields.controls import Control, filled, write_control
from pbp.desk.views import login
from pbp.desk.web.forms import form_text, served
from pbp.desk.web.game_pages import Act, address_of, game_folder, game_page, require_same_turn
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language, tell
from pbp.errors import PbpError
from pbp.forum.profiles import Profiles
from pbp.messages import _
from pbp.referee.gm import config_editing, hand_over
from pbp.referee.running import backup, look_at_game
from pbp.referee.status import Overview
from pbp.referee.store import Table


def page(key: str) -> ResponseReturnValue:
    return game_page(key, SECTIONS)


def backup_file(key: str) -> ResponseReturnValue:
    with look_at_game(game_folder(key), served().clock) as table:
        return backup(table), {"Content-Type": "application/zip", "Content-Disposition": "attachment"}


def _sections(table: Table) -> dict[str, list[Control]]:
    writer, config = table.writer(table.turn, language=language()), table.config.model_dump()
    sections = {
        "game": controls.game_controls(),
        "schedule": controls.schedule_controls(),
        "forum": controls.thread_controls() + controls.forum_controls(Profiles(table.folder)),
        "orders": controls.order_controls(),
        "unattended": controls.unattended_controls(),
        "options": controls.option_controls(table.game, writer),
        "vocabulary": controls.vocabulary_controls(),
    }
    return {name: filled(section, config) for name, section in sections.items() if section}


def _seat(table: Table) -> int | None:
    """The player whose form is open. One past the last is a new player."""
    seat = request.values.get("seat", type=int)
    return seat if seat is not None and 0 <= seat <= len(table.config.players) else None


def _seat_controls(table: Table, seat: int) -> list[Control]:
    writer = table.writer(table.turn, language=language())
    name, *own = controls.person_controls(seat) + controls.sheet_controls(table.game, writer, seat)
    if seat == len(table.config.players):
        return [name, controls.account_control(seat), *own]
    return filled([name, *own], table.config.model_dump())


def _context(table: Table, view: Overview) -> dict[str, Any]:
    seat = _seat(table)
    return {
        "sections": _sections(table),
        "seat": seat,
        "seat_controls": [] if seat is None else _seat_controls(table, seat),
        **login.context(table),
        "zones": controls.zones(),
        "text": config_editing.config_text(table),
        "config_stamp": _stamp(table),
    }


def _stamp(table: Table) -> str:
    return hashlib.sha256(config_editing.config_text(table).encode()).hexdigest()[:16]


def _require_same_config(table: Table) -> None:
    if form_text("config_stamp") != _stamp(table):
        raise PbpError(
            _(
                "The settings have changed since this page was shown, so nothing was saved. "
                "Check the form and save again."
            )
        )


def _write_changes(document: tomlkit.TOMLDocument, shown: list[Control]) -> None:
    """Only what the GM changed, so that the file keeps its own spelling of the rest."""
    for control in shown:
        if control.sent not in (None, control.value):
            write_control(document, control)


def _save(table: Table) -> None:
    _require_same_config(table)
    shown = [control for section in _sections(table).values() for control in section]
    config_editing.edit_config(table, lambda document: _write_changes(document, shown))
    tell(_("Saved."))


def _save_player(table: Table) -> None:
    _require_same_config(table)
    if (seat := _seat(table)) is None:
        abort(400)
    shown = _seat_controls(table, seat)

    def edit(document: tomlkit.TOMLDocument) -> None:
        players = document.get("players", [])
        if seat < len(players):
            _write_changes(document, shown)
            return
        players.append({})
        for control in shown:
            write_control(document, control)

    config_editing.edit_config(table, edit)
    tell(_("Saved."))


def _remove_player(table: Table) -> None:
    _require_same_config(table)
    if (seat := _seat(table)) in (None, len(table.config.players)):
        abort(400)
    config_editing.edit_config(table, lambda document: document.get("players", []).__delitem__(seat))
    tell(_("Saved."))


def _replace_account(table: Table) -> None:
    config_editing.replace_account(table, form_text("who"), form_text("account").strip())
    tell(_("Saved."))


def _save_text(table: Table) -> None:
    _require_same_config(table)
    config_editing.replace_config(table, form_text("toml"))
    tell(_("Saved."))


def _hand_over(table: Table) -> str:
    require_same_turn(table)
    hand_over(table, form_text("heir"))
    return address_of(table, "draft" if table.turn.waiting("handover") else "settings")


_ACTS: dict[str, Act] = {
    "save": _save,
    "player": _save_player,
    "remove": _remove_player,
    "replace": _replace_account,
    "toml": _save_text,
    **login.ACTS,
    "handover": _hand_over,
}
SECTIONS = [Section[Act]("settings.html", _ACTS, _context)]
