"""Changing `config.toml` for the GM, keeping their comments. A failed change leaves the file as it was."""

from collections.abc import Callable

import tomlkit

from pbp.errors import PbpError, Unconfirmed
from pbp.files import decode, parse_toml, read_bytes, write_whole
from pbp.language.text import bare, folded
from pbp.messages import _
from pbp.referee.setup.account_names import check_accounts
from pbp.referee.setup.alert_addresses import check_addresses
from pbp.referee.setup.config import Config
from pbp.referee.setup.layout import CONFIG
from pbp.referee.setup.people import find_person
from pbp.referee.setup.whispers import refuse_whispers
from pbp.referee.store.journal import load
from pbp.referee.store.table import Table
from pbp.referee.turns.config_changes import (
    confirm_restart,
    keeping_handles,
    restart_is_confirmed,
    would_restart,
)
from pbp.referee.turns.progress import advance, current_slots, try_ahead
from pbp.settings import checked


def config_text(table: Table) -> str:
    path = table.folder / CONFIG
    return decode(read_bytes(path), str(path))


def replace_config(table: Table, text: str, *, confirmed: bool = False) -> None:
    """`confirmed` is the GM's yes to a change that throws the position away."""
    config, before = checked(Config, parse_toml(text, CONFIG), CONFIG), table.config
    if config.game != before.game:
        raise PbpError(_("A folder's game cannot change. Make a new game instead."), field="game")
    refuse_whispers(
        config, table.record.recall("engine", "") if config.forum.thread == before.forum.thread else ""
    )
    check_accounts(config, table.record.authors(), before)
    check_addresses(config.notify, before.notify)
    table.game.start(config.setup())
    waiting = table.turn.waiting("summary")
    if waiting and waiting.outcome:  # The change waits for the next turn, which must be able to take it.
        state, terms = load(table.game.state_type, waiting.outcome.standing.state), table.turn.terms
        table.game.amend(state, terms.setup(), keeping_handles(terms, config.terms()).setup())
    table.hang_up()
    table.config = config
    try:
        with table.change():
            if confirmed:
                confirm_restart(table)
            elif would_restart(table) and not restart_is_confirmed(table):
                raise Unconfirmed(
                    _(
                        "This starts the game afresh: the present position, with everyone's wounds, is "
                        "wiped. "
                        "You can undo that until this turn's summary is posted."
                    )
                )
            current_slots(table)
            table.record.remember("failure", {})  # It was about other settings; the next run will tell.
            try_ahead(table)
            write_whole(table.folder / CONFIG, text)
    except BaseException:
        table.config = before
        raise
    advance(table)


def edited(text: str, edit: Callable[[tomlkit.TOMLDocument], None]) -> str:
    document = tomlkit.parse(text.replace("\xa0", " "))
    _lower_keys(document)
    edit(document)
    return tomlkit.dumps(document)


def edit_config(
    table: Table, edit: Callable[[tomlkit.TOMLDocument], None], *, confirmed: bool = False
) -> None:
    replace_config(table, edited(config_text(table), edit), confirmed=confirmed)


def turn_read_backs_on(document: tomlkit.TOMLDocument) -> None:
    """On in a new game. The key's default stays off, so that no running game starts writing to people."""
    document.setdefault("orders", {}).setdefault("read_back", True)


def confirm_edited_config(table: Table) -> None:
    """Say yes to a restart that was typed into the file."""
    if not would_restart(table):
        raise PbpError(_("The config holds no change that would start the game afresh."))
    replace_config(table, config_text(table), confirmed=True)


def restore_options(table: Table) -> None:
    """Put the options that the turn is played under back into the file, once a restart is undone."""
    options = table.turn.terms.options
    edit_config(table, lambda document: document.update(options=options))


def _lower_keys(node: object) -> None:
    """Keys may be typed in any letter case; an edit must find them all the same."""
    if isinstance(node, list):
        for item in node:
            _lower_keys(item)
    elif isinstance(node, dict):
        for key in list(node):
            if key.lower() not in ("options", "vocabulary", "sheet"):
                _lower_keys(node[key])
            if key != key.lower():
                node[key.lower()] = node.pop(key)


def seat_named(table: Table, name: str) -> int:
    people = [seat.person for seat in table.config.players]
    return people.index(find_person(name, people))


def replace_account(table: Table, name: str, account: str) -> None:
    """Give a character to another forum account, or with none to the game's bot."""
    table.require_charge()
    index = seat_named(table, name)
    was = table.config.players[index]

    def edit(document: tomlkit.TOMLDocument) -> None:
        seat = document.get("players", [])[index]
        seat["account"] = account
        seat.pop("account_id", None)
        names = {folded(one) for other in table.config.players for one in (other.name, *other.aliases)}
        if was.account in (was.name, *was.aliases) and bare(account) and folded(account) not in names:
            seat["aliases"] = [
                *was.aliases,
                account,
            ]  # A seat that went by its account goes by the new one too.

    edit_config(table, edit)
