"""What is scheduled, and what each system's scheduler does with it."""

import hashlib
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal, Protocol

from pbp.errors import PbpError
from pbp.files import os_cause
from pbp.messages import ByFrontEnd, _

MINUTES = 5
"""So that a poll falls within the default grace period."""
_PATIENCE = 30

State = Literal["off", "on", "stale"]
"""A stale job starts another copy of pbp than this one, which may have been moved or deleted."""


@dataclass(frozen=True)
class Job:
    place: Path
    """A game, or a folder that holds games. It is absolute."""
    python: str = sys.executable

    @property
    def command(self) -> list[str]:
        return [self.python, "-m", "pbp", "run", str(self.place)]

    @property
    def name(self) -> str:
        return f"pbp-{digest(str(self.place))}"


class Scheduler(Protocol):
    """It holds at most one job of ours for a place, and touches nothing else."""

    def state(self, job: Job) -> State: ...

    def install(self, job: Job) -> None: ...

    def remove(self, job: Job) -> None:
        """For a job that is not off."""


def digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:12]


def ask(*command: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    """Run one of the system's commands, whose answer may be no."""
    env = {**os.environ, "LC_ALL": "C"}
    try:
        # Not pipes: on Windows, one that a service has inherited is waited for beyond any timeout.
        with TemporaryFile() as out, TemporaryFile() as err:
            done = subprocess.run(command, input=given, stdout=out, stderr=err, timeout=_PATIENCE, env=env)
            out.seek(0)
            err.seek(0)
            return subprocess.CompletedProcess(command, done.returncode, out.read(), err.read())
    except (OSError, subprocess.TimeoutExpired) as error:
        raise refusal(command[0], os_cause(error)) from error


def order(*command: str, given: bytes = b"") -> None:
    if (answer := ask(*command, given=given)).returncode:
        raise refusal(command[0], complaint(answer))


def complaint(answer: subprocess.CompletedProcess[bytes]) -> str:
    return answer.stderr.decode("oem" if os.name == "nt" else "utf-8", "replace").strip().rstrip(".")


def refusal(program: str, cause: object) -> PbpError:
    return PbpError(
        _("This computer's scheduler is missing or has refused."),
        ByFrontEnd(
            terminal=_("`{program}`: {cause}. `pbp watch` needs no scheduler.", program=program, cause=cause),
            desk=_("The games still run while the desk is open."),
        ),
    )
