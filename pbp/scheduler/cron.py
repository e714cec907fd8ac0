"""A line in the user's crontab."""

import os
import re
import shlex

from pbp.errors import PbpError
from pbp.messages import _
from pbp.scheduler.job import MINUTES, Job, State, ask, complaint, order, refusal


class Cron:
    @staticmethod
    def line(job: Job) -> str:
        return f"*/{MINUTES} * * * * {_quoted(job.command)}"

    def state(self, job: Job) -> State:
        ours = [line for line in _crontab() if _runs(line, job)]
        return "on" if self.line(job) in ours else "stale" if ours else "off"

    def install(self, job: Job) -> None:
        if "\n" in self.line(job):
            raise PbpError(_("A folder with a line break in its name cannot be scheduled. Rename it."))
        _save([*(line for line in _crontab() if not _runs(line, job)), self.line(job)])

    def remove(self, job: Job) -> None:
        _save([line for line in _crontab() if not _runs(line, job)])


def _quoted(words: list[str]) -> str:
    return shlex.join(words).replace("%", r"\%")


def _runs(line: str, job: Job) -> bool:
    """Only a line of the very shape that pbp writes: one that the GM has made their own is left to them."""
    python = r"""(?:[^\s'"]|'[^']*'|"'")+"""
    return bool(
        re.fullmatch(rf"\*/{MINUTES} \* \* \* \* {python} {re.escape(_quoted(job.command[1:]))}", line)
    )


def _crontab() -> list[str]:
    answer = ask("crontab", "-l")
    # Taking any other failure for an empty table would wipe the user's own jobs.
    if answer.returncode and not re.search("no crontab|No such file", complaint(answer)):
        raise refusal("crontab", complaint(answer))
    return os.fsdecode(answer.stdout).removesuffix("\n").split("\n") if answer.stdout else []


def _save(lines: list[str]) -> None:
    order("crontab", "-", given=os.fsencode("".join(f"{line}\n" for line in lines)))
