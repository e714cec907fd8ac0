"""Knowing that nothing is due without loading the game, as cron asks every few minutes.

A run that leaves a game with only the clock to wait for notes until when, and all else that this rests on.
"""

import time
import zlib
from contextlib import closing, suppress
from pathlib import Path

from pbp import __version__
from pbp.errors import PbpError
from pbp.referee.setup.layout import DRAFTS, PROFILES, RECORD, TEMPLATES
from pbp.referee.status.saved_status import STATUS, config_stamp
from pbp.referee.store.record import Record, storage_faults

_IDLE = "idle"


def grounds_of(folder: Path) -> list[object] | None:
    """Whatever could make work before the clock does. None if that cannot be read: a full run says why."""
    with (
        suppress(PbpError),
        storage_faults(folder),
        closing(Record(folder / RECORD, writable=False)) as record,
    ):
        scratch = [item for item in record.scratch().items() if item[0] not in (_IDLE, STATUS)]
        stamp = zlib.crc32(repr(scratch).encode())
        return [__version__, config_stamp(folder), record.extent(), stamp, _files(folder)]
    return None


def _files(folder: Path) -> list[object]:
    """Those that a draft is made from, or written to."""
    paths = sorted(path for name in (TEMPLATES, PROFILES, DRAFTS) for path in (folder / name).rglob("*"))
    return [
        [str(path.relative_to(folder)), zlib.crc32(path.read_bytes())] for path in paths if path.is_file()
    ]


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
