"""Reading the files that people bring, and writing ours so that a crash leaves no half file."""

import errno
import os
import re
import sys
from pathlib import Path
from typing import Any

from pbp.errors import PbpError
from pbp.messages import ByFrontEnd, Wordable, _

MAX_FILE_BYTES = 32 * 2**20
MAX_TOML_BYTES = 4 * 2**20


def os_cause(error: Exception) -> Wordable | str:
    """The system's reason, which Python gives in English whatever the locale."""
    causes: dict[object, Wordable] = {
        errno.ENOENT: _("No such file or directory"),
        errno.EACCES: _("Permission denied"),
        errno.EISDIR: _("Is a directory"),
        errno.ENOTDIR: _("Not a directory"),
        errno.ENOSPC: _("No space left on device"),
        errno.EROFS: _("Read-only file system"),
    }
    return causes.get(getattr(error, "errno", None)) or str(getattr(error, "strerror", None) or error)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """A user's file, or standard input for `-`. Refuses an empty or oversized one."""
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise PbpError(
            _(
                "Cannot read {path}: {cause}. Check the name and its permissions.",
                path=path,
                cause=os_cause(error),
            )
        ) from error
    if len(data) > limit:
        raise PbpError(
            _(
                "{path} is over the limit of {limit} MB. Split it or check the name.",
                path=path,
                limit=limit // 2**20,
            )
        )
    if not data.strip():
        raise PbpError(_("{path} is empty. Save it again.", path=path))
    return data


def decode(data: bytes, source: Wordable | str) -> str:
    """Plain text with Unix line ends. `source` names it in an error."""
    import logging

    from bs4 import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # It would print to a cron job's mail.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1251"]).unicode_markup or ""
    refuse_binary(text, source)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def refuse_binary(text: str, source: Wordable | str) -> None:
    if re.search(r"[\x00-\x06]", text):
        raise PbpError(
            _(
                "{source} is a binary file, not text. Save it as plain text or as a web page (HTML only).",
                source=source,
            )
        )


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(decode(read_bytes(path, MAX_TOML_BYTES), str(path)), str(path))


def parse_toml(text: str, path: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(re.sub("[\xa0\u202f\u2007]", " ", text))
    except RecursionError:
        raise PbpError(
            _("{path} nests brackets too deeply to be a pbp file. Check the name.", path=path)
        ) from None
    except ValueError as error:
        place = re.search(r"line (\d+)", str(error))
        line = place[1] if place else len(text.splitlines())
        raise PbpError(
            ByFrontEnd(
                terminal=_("{path} is not valid TOML at line {line}.", path=path, line=line),
                desk=_("Line {line} is not valid TOML.", line=line),
            ),
            ByFrontEnd(terminal=f"({error})"),
            _('Mend that line; text goes in straight "quotes".'),
        ) from error


def write_whole(path: Path, data: str | bytes) -> None:
    """Replace `path` in one step, readable by its owner only."""
    draft = path.with_name(f".{path.name}.new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
