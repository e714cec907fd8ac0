"""Starting a game only once its forum has answered, and starting the same game again."""

import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pbp.errors import PbpError
from pbp.files import write_whole
from pbp.messages import ByFrontEnd, _
from pbp.referee.gm.config_editing import config_text, edited
from pbp.referee.gm.login import log_in
from pbp.referee.intake.polling import poll
from pbp.referee.running.create import create_game
from pbp.referee.running.session import open_game
from pbp.referee.setup.account_names import check_accounts
from pbp.referee.setup.layout import CONFIG, DRAFTS, RECORD, free_folder
from pbp.referee.store.record import storage_faults
from pbp.referee.store.table import Clock, Table
from pbp.referee.turns.progress import advance


@contextmanager
def _removed_on_failure(folder: Path) -> Iterator[None]:
    with storage_faults(folder):
        if folder.exists():
            raise PbpError(
                ByFrontEnd(
                    terminal=_(
                        "{path} already exists. Choose another name; nothing was changed.", path=folder
                    ),
                    desk=_("Its folder is already in use. Try again."),
                )
            )
        try:
            yield
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise


def launch_game(
    folder: Path,
    settings: Mapping[str, Any],
    *,
    password: str,
    seed: str,
    clock: Clock,
    authors: Collection[str] = (),
) -> None:
    """Nothing is left behind if the thread cannot be read, the login fails or a name is misspelt.

    `authors` are names already seen in the thread. With them a misspelt login is not blamed on the password.
    """
    with _removed_on_failure(folder):
        create_game(folder, settings, seed=seed, clock=clock)
        with open_game(folder, clock) as table:
            check_accounts(table.config, authors)
            if password or table.config.forum.thread:
                _connect(table, password)
                check_accounts(table.config, table.record.authors())


def _connect(table: Table, password: str) -> None:
    """The first look at the thread also settles the markup that the opening post is written in."""
    from pbp.forum.errors import LOG_IN_AGAIN, NotAThread
    from pbp.forum.http.exchange import Unreachable

    try:
        if password:
            log_in(table, password)
        else:
            poll(table)
            advance(table)
    except PbpError as error:
        of_address = isinstance(error, Unreachable) or (
            isinstance(error, NotAThread) and error.cause != "login"
        )
        refused = password and not table.config.forum.login and not of_address
        error.args = tuple(one for one in error.args if one is not LOG_IN_AGAIN)  # There is no game yet.
        error.field = error.field or ("password" if refused else "forum.thread")
        raise


def rematch(table: Table, folder: Path | None = None) -> Path:
    """A new game with new dice, and this one's settings, templates and login. Returns its folder."""
    if table.turn.phase != "over":
        raise PbpError(
            _("This game is not over yet."),
            ByFrontEnd(terminal=_("`pbp end` ends it."), desk=_("End it first, under Settings.")),
        )
    source = table.folder.resolve()
    folder = folder or free_folder(source.parent, source.name)
    title = _next_title(table.config.title or table.writer(table.turn).label(table.game.name))
    with _removed_on_failure(folder):
        own = shutil.ignore_patterns(".*", f"{RECORD}*", CONFIG, DRAFTS, folder.name)
        shutil.copytree(source, folder, ignore=own)
        # The GM gets to change the players before anything is posted.
        changes = {"title": title} | ({"auto_post": False} if table.config.auto_post else {})
        write_whole(folder / CONFIG, edited(config_text(table), lambda document: document.update(changes)))
        create_game(
            folder, None, seed="rehearsal" if table.record.recall("rehearsal") else "", clock=table.now
        )
        with open_game(folder, table.now) as fresh:
            fresh.record.remember("engine", table.record.recall("engine", ""))
            advance(fresh)
    return folder


def _next_title(title: str) -> str:
    stem, _space, last = title.rpartition(" ")
    return f"{stem} {int(last) + 1}" if stem and last.isdecimal() and len(last) < 3 else f"{title[:190]} 2"
