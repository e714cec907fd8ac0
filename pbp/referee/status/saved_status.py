"""The stored copy of a game's status. Reading it loads neither the game nor its config."""

import time
import zlib
from contextlib import closing
from pathlib import Path

from pbp.messages import system_language
from pbp.referee.setup.layout import CONFIG, RECORD
from pbp.referee.store.record import Record, storage_faults

STATUS = "status"


def config_stamp(folder: Path) -> int:
    return zlib.crc32((folder / CONFIG).read_bytes())


def kept_status(folder: Path) -> str | None:
    """None if there is none, or if the config, the record, the locale or the clock has changed since."""
    if not (folder / CONFIG).is_file():
        return None
    with storage_faults(folder), closing(Record(folder / RECORD, writable=False)) as record:
        kept = record.recall(STATUS)
        grounds = {"config": config_stamp(folder), "written": record.extent(), "language": system_language()}
        if not kept or any(kept.get(key) != value for key, value in grounds.items()):
            return None
    return None if kept["until"] and time.time() >= kept["until"] else str(kept["text"])
