"""All that the terminal prints goes through here, to come out in the locale's language."""

import errno
import os
import sys
from typing import TextIO

from pbp.errors import PbpError
from pbp.files import os_cause
from pbp.messages import Audience, Joined, _, system_language


def say(*parts: object, language: str | None = None) -> str:
    return Joined(parts).worded(Audience(language or system_language()))


def show(*parts: object, language: str | None = None) -> None:
    """One line of the command's result."""
    _write(sys.stdout, say(*parts, language=language))


def remark(*parts: object) -> None:
    """One line for the GM alone, which must not get into a file or a pipe with the result."""
    _write(sys.stderr, say(*parts))


def _write(stream: TextIO, line: str) -> None:
    """If the reader leaves, as `head` does, the command still finishes its work."""
    try:
        print(
            f"{line}\n", end="", file=stream, flush=True
        )  # In one write: games report from several threads.
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports a closed pipe as the latter.
            raise PbpError(_("Cannot write the output: {cause}.", cause=os_cause(error))) from error
