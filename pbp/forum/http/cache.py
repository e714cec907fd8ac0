"""What one run leaves for the next: a login, a wait that the forum asked for, and pages with validators.

All of it can be rebuilt, so a file that cannot be read or written counts as absent.
"""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pbp.files import write_whole

MAX_PAGES = 40
MAX_PAGE_AGE = 14 * 24 * 3600


class KeptPage(NamedTuple):
    conditions: dict[str, str]
    """The headers that ask whether it has changed."""
    content_type: str
    body: bytes


class Cache:
    """Private files in `folder`. With no folder, notes last as long as this object and pages are not kept."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._notes: dict[str, Any] = {}

    def note(self, name: str, owner: str) -> Any:
        """What was noted for `owner`, a forum or an account; None if the note is another's."""
        if name not in self._notes:
            self._notes[name] = _loaded(self._read(f"{name}.json"))
        match self._notes[name]:
            case [noted_owner, value] if noted_owner == owner:
                return value
        return None

    def set_note(self, name: str, owner: str, value: object) -> None:
        if self.note(name, owner) != value:
            self._notes[name] = [owner, value]
            self._write(f"{name}.json", json.dumps([owner, value]).encode())

    def page(self, key: str) -> KeptPage | None:
        head, _, body = self._read(_page_name(key)).partition(b"\n")
        match _loaded(head):
            case [dict(conditions), str(content_type), digest] if digest == hashlib.sha256(body).hexdigest():
                return KeptPage(conditions, content_type, body)
        return None

    def set_page(self, key: str, page: KeptPage) -> None:
        head = json.dumps([page.conditions, page.content_type, hashlib.sha256(page.body).hexdigest()])
        self._write(_page_name(key), head.encode() + b"\n" + page.body)
        self._prune()

    def _prune(self) -> None:
        if self._folder is None:
            return
        with suppress(OSError):
            pages = sorted(
                ((path.stat().st_mtime, path) for path in self._folder.glob("*.page")), reverse=True
            )
            for place, (written, path) in enumerate(pages):
                if place >= MAX_PAGES or time.time() - written > MAX_PAGE_AGE:
                    path.unlink()

    def _read(self, name: str) -> bytes:
        try:
            return (self._folder / name).read_bytes() if self._folder else b""
        except OSError:
            return b""

    def _write(self, name: str, data: bytes) -> None:
        if self._folder:
            with suppress(OSError):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_whole(self._folder / name, data)


def _page_name(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:32] + ".page"


def _loaded(data: bytes) -> Any:
    try:
        return json.loads(data)
    except ValueError:
        return None
