"""The Settings page: the config as forms, the login, and moving the game."""

import hashlib

import tomlkit
from flask import abort, flash, request
from flask.typing import ResponseReturnValue

from pbp.desk import controls
from pbp.desk.controls import Control, filled, write_control
from pbp.desk.forms import shelf, typed
from pbp.desk.game_pages import Act, address_of, game_folder, game_page, render_game, require_same_turn
from pbp.desk.wording import language, refusal, say
from pbp.forum.profiles import Profiles
from pbp.referee.gm import config_editing, hand_over
from pbp.referee.running import backup, look_at_game
from pbp.referee.store import Table


def page(key: str) -> ResponseReturnValue:
    return game_page(key, _ACTS, _draw)


def backup_file(key: str) -> ResponseReturnValue:
    with look_at_game(game_folder(key), shelf().clock) as table:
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


def _draw(table: Table) -> str:
    seat = _seat(table)
    return render_game(
        "settings.html",
        table,
        sections=_sections(table),
        seat=seat,
        seat_controls=[] if seat is None else _seat_controls(table, seat),
        zones=controls.zones(),
        text=config_editing.config_text(table),
        config_stamp=_stamp(table),
    )


def _stamp(table: Table) -> str:
    return hashlib.sha256(config_editing.config_text(table).encode()).hexdigest()[:16]


def _require_same_config(table: Table) -> None:
    if typed("config_stamp") != _stamp(table):
        raise refusal("stale_config")


def _write_changes(document: tomlkit.TOMLDocument, shown: list[Control]) -> None:
    """Only what the GM changed, so that the file keeps its own spelling of the rest."""
    for control in shown:
        if control.sent not in (None, control.value):
            write_control(document, control)


def _save(table: Table) -> None:
    _require_same_config(table)
    shown = [control for section in _sections(table).values() for control in section]
    config_editing.edit_config(table, lambda document: _write_changes(document, shown))
    flash(say("done.saved"))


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
    flash(say("done.saved"))


def _remove_player(table: Table) -> None:
    _require_same_config(table)
    if (seat := _seat(table)) in (None, len(table.config.players)):
        abort(400)
    config_editing.edit_config(table, lambda document: document.get("players", []).__delitem__(seat))
    flash(say("done.saved"))


def _replace_account(table: Table) -> None:
    config_editing.replace_account(table, typed("who"), typed("account").strip())
    flash(say("done.saved"))


def _save_text(table: Table) -> None:
    _require_same_config(table)
    config_editing.replace_config(table, typed("toml"))
    flash(say("done.saved"))


def _log_in(table: Table) -> None:
    if not typed("password"):
        raise refusal("no_password")
    config_editing.log_in(table, typed("password"), is_api_key=typed("secret") == "api_key")
    shelf().faults.pop(table.folder, None)
    flash(say("done.logged_in"))


def _hand_over(table: Table) -> str:
    require_same_turn(table)
    hand_over(table, typed("heir"))
    return address_of(table, "draft" if table.turn.waiting("handover") else "settings")


_ACTS: dict[str, Act] = {
    "save": _save,
    "player": _save_player,
    "remove": _remove_player,
    "replace": _replace_account,
    "toml": _save_text,
    "login": _log_in,
    "handover": _hand_over,
}
