"""Opening a game's folder. One writer at a time; readers never wait."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from pbp.errors import PbpError
from pbp.messages import ByFrontEnd, _
from pbp.referee.outbox.draft_files import write_draft_files
from pbp.referee.running.sound_config import keep_sound_config
from pbp.referee.setup.config import load_config
from pbp.referee.setup.layout import LOCK, RECORD
from pbp.referee.status.terminal import keep_status, status_text
from pbp.referee.store.record import Record, storage_faults
from pbp.referee.store.table import Clock, Table, system_clock
from pbp.referee.turns.progress import current_slots

LOCK_WAIT = 60.0


class Busy(PbpError):
    """Another process holds the game."""

    def __init__(self, folder: Path) -> None:
        super().__init__(
            _(
                "Another pbp is still working on {game}. Nothing was changed; try again in a minute.",
                game=ByFrontEnd(terminal=str(folder), desk=folder.name),
            )
        )


@contextmanager
def look_at_game(folder: Path, clock: Clock = system_clock) -> Iterator[Table]:
    """The game as it stands at one moment, read-only."""
    with storage_faults(folder):
        config = load_config(folder)
        with closing(Record(folder / RECORD, writable=False)) as record, record.transaction():
            yield Table(folder, config, record, clock)


@contextmanager
def open_game(folder: Path, clock: Clock = system_clock, wait: float = LOCK_WAIT) -> Iterator[Table]:
    """The game to act on. On leaving, its draft files and status follow the record."""
    with storage_faults(folder), ExitStack() as stack:
        load_config(folder)
        record = stack.enter_context(closing(Record(folder / RECORD, writable=True)))
        try:
            stack.enter_context(FileLock(folder / LOCK, timeout=wait))
        except Timeout:
            raise Busy(folder) from None
        # Read again: whoever held the lock may have changed it.
        table = Table(folder, load_config(folder), record, clock)
        stack.callback(table.hang_up)
        try:
            yield table
        except PbpError:
            with suppress(PbpError):
                _tidy(table)
            raise
        _tidy(table)


def fresh_status(folder: Path, *, show_hidden: bool) -> str:
    """With the config taken up first, where the folder can be written and nobody else is at work on it."""
    if os.access(folder / RECORD, os.W_OK) and os.access(folder, os.W_OK):
        with suppress(Busy), open_game(folder, wait=0) as table:
            current_slots(table)
    with look_at_game(folder) as table:
        return status_text(table, show_hidden=show_hidden)


def _tidy(table: Table) -> None:
    write_draft_files(table, keep_status(table))
    keep_sound_config(table.folder, table.game.name)
