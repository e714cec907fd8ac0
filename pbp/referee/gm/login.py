"""The GM's account on the forum: giving pbp a way in, and making room in its inbox."""

from contextlib import suppress

from pbp.errors import PbpError
from pbp.forum import account
from pbp.forum.http import Cache, Credentials, SecretKind, is_in_environment, save_secret
from pbp.messages import ByFrontEnd, _
from pbp.referee.gm.config_editing import edit_config, turn_read_backs_on
from pbp.referee.intake.messages import delete_recorded_messages
from pbp.referee.intake.polling import poll
from pbp.referee.setup.layout import CACHE
from pbp.referee.store.table import SECRETS_HOME, Table
from pbp.referee.turns.progress import advance


def log_in(table: Table, secret: str, kind: SecretKind = "password") -> None:
    """Try a password or a key. Only if the forum takes it is it kept, and the login turned on."""
    thread, settings = _thread(table), table.config.forum
    name = settings.login or settings.gm
    table.hang_up()
    with table.visit(Credentials.of(name, {kind: secret})) as forum:
        forum.log_in()
    save_secret(table.folder, thread, **{str(kind): secret})
    if is_in_environment(secret):
        table.record.remember(SECRETS_HOME, thread)
    if not settings.login:
        edit_config(table, lambda document: document.get("forum", {}).update(login=name))
    if not table.turn.number:
        edit_config(table, turn_read_backs_on)
    poll(table)
    advance(table)


def key_request(table: Table) -> "account.KeyRequest":
    """Discourse's link at which the GM approves pbp, the same until its code is brought back."""
    return account.KeyRequest(_thread(table), Cache(table.folder / CACHE))


def log_in_with_code(table: Table, code: str) -> None:
    request = key_request(table)
    log_in(table, request.key_from(code), "user_key")
    request.close()


def clear_inbox(table: Table) -> int:
    """Delete from the forum this game's messages that the record holds, and read those that this lets in."""
    table.require_charge()
    _thread(table)
    with suppress(account.InboxFull):
        poll(table)
    deleted = delete_recorded_messages(table)
    poll(table)
    advance(table)
    return deleted


def _thread(table: Table) -> str:
    if not table.config.forum.thread:
        raise PbpError(
            ByFrontEnd(
                terminal=_("Put the thread's address in config.toml first, as forum.thread."),
                desk=_("Give the thread's address first."),
            ),
            field="forum.thread",
        )
    return table.config.forum.thread
