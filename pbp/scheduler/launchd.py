"""An agent of macOS's launchd, which also catches up after a sleep."""

import os
import plistlib
from pathlib import Path

from pbp.errors import PbpError
from pbp.files import os_cause, write_whole
from pbp.scheduler.job import MINUTES, Job, State, ask, order, refusal


class Launchd:
    def state(self, job: Job) -> State:
        if not _file(job).is_file():
            return "off"
        loaded = not ask("launchctl", "print", f"{_domain()}/{job.name}").returncode
        return "on" if loaded and _file(job).read_bytes() == _agent(job) else "stale"

    def install(self, job: Job) -> None:
        self.remove(job)
        try:
            _file(job).parent.mkdir(parents=True, exist_ok=True)
            write_whole(_file(job), _agent(job))
        except OSError as error:
            raise refusal("launchd", os_cause(error)) from error
        try:
            order("launchctl", "bootstrap", _domain(), str(_file(job)))
        except PbpError:
            _file(job).unlink()
            raise

    def remove(self, job: Job) -> None:
        ask("launchctl", "bootout", f"{_domain()}/{job.name}")
        _file(job).unlink(missing_ok=True)


def _domain() -> str:
    return f"gui/{os.getuid()}"


def _file(job: Job) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{job.name}.plist"


def _agent(job: Job) -> bytes:
    return plistlib.dumps({"Label": job.name, "ProgramArguments": job.command, "StartInterval": 60 * MINUTES})
