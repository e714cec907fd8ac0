"""Running games on their own schedules, each apart from the others."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pbp.dice.beacon import round_time
from pbp.errors import PbpError
from pbp.messages import Wordable
from pbp.referee.drafts.roll_answers import answers_at_once
from pbp.referee.running.due_work import idle_until, news, run
from pbp.referee.running.idle import grounds_of, note_idle
from pbp.referee.running.session import open_game
from pbp.referee.store.journal import Version, load
from pbp.referee.store.table import Clock, Table, system_clock

WORKERS = 8
AFTER_A_FAULT = timedelta(minutes=5)
BUSY_POLL, BUSY_FOR = timedelta(seconds=45), timedelta(hours=1)
READY_POLL, READY_FOR = timedelta(seconds=90), timedelta(weeks=1)
CLOCK_JUMP = 30


@dataclass(frozen=True)
class Report:
    folder: Path
    news: list[Wordable]
    error: PbpError | None
    next_run: datetime


def run_folder(folder: Path, clock: Clock = system_clock) -> Report:
    told: list[Wordable] = []
    next_run = clock() + AFTER_A_FAULT
    grounds = grounds_of(folder)
    try:
        with open_game(folder, clock) as table:
            try:
                until = idle_until(table)
                run(table)
            finally:
                told, next_run = news(table), _next_run(table)
        if grounds and until:
            note_idle(folder, grounds, until)
    except PbpError as error:
        return Report(folder, told, error, next_run)
    return Report(folder, told, None, next_run)


def run_folders(folders: Sequence[Path]) -> Iterator[Report]:
    """Side by side, so that a slow forum holds up no other game."""
    with ThreadPoolExecutor(WORKERS) as pool:
        yield from pool.map(run_folder, folders)


def _next_run(table: Table) -> datetime:
    """The next poll, or sooner: the deadline, or the beacon's round. By this computer's own clock."""
    turn, now = table.turn, table.now()
    due = (turn.deadline, round_time(turn.beacon_round) if turn.beacon_round else None)
    just_after = [moment + timedelta(seconds=1) for moment in due if moment and not turn.rolled]
    soonest = min([now + _poll_gap(table), *(moment for moment in just_after if moment > now)])
    return soonest + table.clock_error


def _poll_gap(table: Table) -> timedelta:
    """Shorter at a table that answers dice at once, unless it has fallen silent or the forum complains."""
    config, turn = table.config, table.turn
    usual = config.schedule.poll
    if not (config.forum.thread and answers_at_once(table)) or table.record.recall("failure"):
        return usual
    seen = [load(Version, data).seen for _, data, _, _ in table.record.versions(turn.number)[-1:]]
    silence = table.now() - max([turn.opened.latest, *seen])
    if silence < BUSY_FOR:
        return min(usual, BUSY_POLL)
    # Whoever breaks the silence waits for an answer too, where pbp gives it by itself.
    return min(usual, READY_POLL) if silence < READY_FOR and config.posts_unattended("rolls") else usual


class Watcher:
    """Runs each game at once and then whenever it is due, until the `with` block ends."""

    def __init__(self, report: Callable[[Report], None]) -> None:
        from apscheduler.executors import pool
        from apscheduler.schedulers.background import BackgroundScheduler

        self._report = report
        self._stopping = threading.Event()
        self._scheduler = BackgroundScheduler(
            timezone=UTC,
            executors={"default": pool.ThreadPoolExecutor(WORKERS)},
            job_defaults={"coalesce": True, "misfire_grace_time": None},
        )

    def __enter__(self) -> "Watcher":
        self._scheduler.start()
        threading.Thread(target=self._mind_the_clock, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._scheduler.shutdown(wait=False)

    def watch(self, folder: Path) -> None:
        """Add a game, or run one now because its schedule may have changed."""
        self._scheduler.add_job(
            self._run,
            # The interval is a safety net: every run sets the time of the next.
            "interval",
            seconds=AFTER_A_FAULT.total_seconds(),
            args=[folder],
            id=str(folder),
            replace_existing=True,
            next_run_time=system_clock(),
        )

    def forget(self, folder: Path) -> None:
        if self._scheduler.get_job(str(folder)):
            self._scheduler.remove_job(str(folder))

    def _run(self, folder: Path) -> None:
        report = run_folder(folder)
        if not self._stopping.is_set() and self._scheduler.get_job(str(folder)):
            soonest = system_clock() + timedelta(seconds=0.5)
            self._scheduler.modify_job(str(folder), next_run_time=max(report.next_run, soonest))
        self._report(report)

    def _mind_the_clock(self) -> None:
        """After a sleep or a reset clock the scheduler's waits are all wrong, so start them afresh."""
        offset = time.time() - time.monotonic()
        while not self._stopping.wait(5):
            before, offset = offset, time.time() - time.monotonic()
            if abs(offset - before) > CLOCK_JUMP:
                for job in self._scheduler.get_jobs():
                    self.watch(job.args[0])
