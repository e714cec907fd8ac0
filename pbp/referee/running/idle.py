"""Knowing that nothing is due without loading the game, as cron asks every few minutes.

A run that leaves a game with only the clock to wait for notes until when, and all else that this rests on.
"""

import time
from contextlib import closing, suppress
from pathlib import Path

from pbp import __version__
from pbp.errors import PbpError
from pbp.referee.setup.layout import RECORD
from pbp.referee.status.saved_status import config_stamp
from pbp.referee.store.record import Record, storage_faults

_IDLE = "idle"


def grounds_of(folder: Path) -> list[object] | None:
    """Whatever could make work before the clock does. None if that cannot be read: a full run says why."""
    with (
        suppress(PbpError),
        storage_faults(folder),
        closing(Record(folder / RECORD, writable=False)) as record,
    ):
        return [__version__, config_stamp(folder), record.extent()]
    return None


def note_idle(folder: Path, grounds: list[object], until: float) -> None:
    """`grounds` are from before the run, so that no change made meanwhile passes for taken up."""
    with storage_faults(folder), closing(Record(folder / RECORD, writable=True)) as record:
        record.remember(_IDLE, [grounds, until])


def is_idle(folder: Path) -> bool:
    if not (grounds := grounds_of(folder)):
        return False
    with storage_faults(folder), closing(Record(folder / RECORD, writable=False)) as record:
        noted, until = record.recall(_IDLE, [None, 0])
    return bool(noted == grounds and time.time() < until)
