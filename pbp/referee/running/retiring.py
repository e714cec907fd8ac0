"""Putting a game away: the archive, where it stays readable, and the trash. Both have a way back."""

import shutil
from pathlib import Path

from filelock import FileLock, Timeout

from pbp.errors import PbpError, Unconfirmed
from pbp.messages import ByFrontEnd, _
from pbp.referee.running.session import Busy
from pbp.referee.setup.layout import LOCK, TRASH, free_folder, games_in, is_game
from pbp.referee.store.record import storage_faults
from pbp.referee.store.table import ARCHIVED, Table

_LOCK_WAIT = 10.0


def archive_game(table: Table, *, confirmed: bool = False) -> None:
    turn = table.turn
    if not confirmed and not turn.heir and (turn.phase != "over" or turn.pending):
        raise Unconfirmed(
            _(
                "This game is not over, or its last post is not out. In the archive pbp will neither read "
                "its thread nor keep its deadlines, and the players will not be told."
            )
        )
    table.record.remember(ARCHIVED, True)


def unarchive_game(table: Table) -> None:
    table.record.remember(ARCHIVED, False)


def delete_game(folder: Path) -> Path:
    """Move it, even if it cannot be opened, into the trash beside it. Returns where it now is."""
    folder = folder.resolve()
    if not is_game(folder):
        raise PbpError(
            ByFrontEnd(terminal=_("{folder} is not a game's folder, so nothing was deleted.", folder=folder))
        )
    with storage_faults(folder):
        try:  # Only to let a poll finish: Windows moves no folder that has an open file.
            with FileLock(folder / LOCK, timeout=_LOCK_WAIT):
                (folder.parent / TRASH).mkdir(mode=0o700, exist_ok=True)
        except Timeout:
            raise Busy(folder) from None
        return folder.rename(free_folder(folder.parent / TRASH, folder.name))


def deleted_games(place: Path) -> list[Path]:
    return games_in(place / TRASH)


def undelete_game(deleted: Path) -> Path:
    with storage_faults(deleted):
        return deleted.rename(free_folder(deleted.parent.parent, deleted.name))


def erase_game(deleted: Path) -> None:
    """For good."""
    with storage_faults(deleted):
        shutil.rmtree(deleted)
