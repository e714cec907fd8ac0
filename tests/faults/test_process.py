"""Killed, out of room, read-only, or not alone."""

import os
import shutil
import signal
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from pbp.referee.running.watch import Watcher
from tests.command import PBP
from tests.faults import victim


@pytest.mark.parametrize("kills", [8, pytest.param(200, marks=pytest.mark.long)])
def test_a_run_killed_at_any_point_is_finished_by_the_next(due_turn, kills):
    turn = due_turn()
    club = turn.club
    points, _ = victim.apart(victim.list_points, club.folder, club.now)
    for index in range(kills):
        turn.rewind()
        point = points[(2 * index + 1) * len(points) // (2 * kills)]
        assert victim.apart(victim.die_at, club.folder, club.now, point)[1] == -signal.SIGKILL, point
        turn.check_recovery()


def test_a_full_disk_is_a_clear_error_and_loses_nothing(due_turn):
    turn = due_turn()
    size = (turn.club.folder / "game.sqlite3").stat().st_size
    for room in (0, size, size + 4096, size + 12288):
        turn.rewind()
        error, code = victim.apart(victim.run_with_little_room, turn.club.folder, turn.club.now, room)
        assert (code, "free space" in error) == (0, True), error
        turn.check_recovery(error)


def test_a_read_only_folder_is_a_clear_error_and_status_still_works(due_turn):
    turn = due_turn()
    folder = turn.club.folder
    # Root writes anywhere, unless it gives that power up.
    powerless = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if powerless and not shutil.which("setpriv"):
        pytest.skip("as root this needs setpriv")
    paths = [folder, *folder.rglob("*")]
    for path in paths:
        path.chmod(path.stat().st_mode & ~0o200)
    run, status = (
        subprocess.run([*powerless, *PBP, *command, folder], capture_output=True, encoding="utf-8")
        for command in (["run"], ["status", "--orders"])
    )
    for path in paths:
        path.chmod(path.stat().st_mode | 0o200)
    assert (run.returncode, "permissions" in run.stderr, status.returncode) == (1, True, 0)
    turn.check_recovery(run.stdout, run.stderr)


def test_cron_watch_and_the_desk_at_once_post_one_summary(due_turn):
    turn = due_turn(start=datetime.now(UTC) - timedelta(days=4))
    club = turn.club
    club.forum.clock = lambda: datetime.now(UTC)
    before, reports = len(club.forum.posts), []
    commands = (["run"], ["run"], ["approve", "--post"], ["draft"])
    with Watcher(reports.append) as watcher:  # The desk runs its games through this too.
        others = [
            subprocess.Popen([*PBP, *command, club.folder], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
            for command in commands
        ]
        watcher.watch(club.folder)
        errors = [other.communicate(timeout=120)[1] for other in others]
    assert errors[:2] == [b"", b""]
    assert not any(b"Traceback" in error for error in errors)
    summary = club.look(lambda table: table.turn_at(2).summary)
    assert [post.text for post in club.forum.posts[before:]] == list(summary.parts)
    assert summary.block == turn.expected.block
    assert [report.error for report in reports] in ([], [None])
