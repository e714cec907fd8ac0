"""Having the system run `pbp run` every few minutes: through cron, launchd or the Task Scheduler."""

import sys

from pbp.scheduler.cron import Cron
from pbp.scheduler.job import MINUTES, Job, Scheduler
from pbp.scheduler.launchd import Launchd
from pbp.scheduler.task_scheduler import TaskScheduler

__all__ = ["MINUTES", "Cron", "Job", "Scheduler", "system_scheduler"]


def system_scheduler() -> Scheduler:
    schedulers: dict[str, Scheduler] = {"win32": TaskScheduler(), "darwin": Launchd()}
    return schedulers.get(sys.platform, Cron())
