"""A task of Windows's Task Scheduler."""

import re
from html import escape
from pathlib import Path
from subprocess import list2cmdline
from tempfile import TemporaryDirectory

from pbp.scheduler.job import MINUTES, Job, State, ask, digest, order

# A task made from options alone would not run on a laptop's battery, nor catch up after a sleep.
_TASK = """<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>pbp: {place} ({stamp})</Description></RegistrationInfo>
  <Triggers>
    <TimeTrigger>
      <Repetition><Interval>PT{minutes}M</Interval></Repetition>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <ExecutionTimeLimit>PT1H</ExecutionTimeLimit>
  </Settings>
  <Actions><Exec><Command>{python}</Command><Arguments>{arguments}</Arguments></Exec></Actions>
</Task>
"""


class TaskScheduler:
    def state(self, job: Job) -> State:
        answer = ask("schtasks", "/Query", "/TN", job.name, "/XML")
        if answer.returncode or not answer.stdout.strip():
            return "off"
        # The answer's code page may lack the letters of a path, so the task carries a digest of it.
        return "on" if digest(job.python).encode() in answer.stdout.replace(b"\0", b"") else "stale"

    def install(self, job: Job) -> None:
        task = _TASK.format(
            place=escape(str(job.place)),
            stamp=digest(job.python),
            minutes=MINUTES,
            # This one opens no window.
            python=escape(re.sub(r"(?i)python\.exe$", "pythonw.exe", job.python)),
            arguments=escape(list2cmdline(job.command[1:])),
        )
        with TemporaryDirectory() as folder:
            path = Path(folder, "task.xml")
            path.write_text(task, encoding="utf-16")
            order("schtasks", "/Create", "/F", "/TN", job.name, "/XML", str(path))

    def remove(self, job: Job) -> None:
        order("schtasks", "/Delete", "/F", "/TN", job.name)
