"""A forum that fails."""

import queue
from dataclasses import replace
from functools import partial

import pytest

from pbp.forum import client
from pbp.forum.http import gateway
from pbp.referee.running.watch import Watcher, run_folder
from tests.club import Club
from tests.fake_forum import FakeForum


@pytest.mark.parametrize("where", ["/viewtopic.php", "/ucp.php", "POST /posting.php"])
def test_every_fault_is_an_error_that_the_next_run_recovers_from(due_turn, monkeypatch, where):
    turn = due_turn()
    club = turn.club
    monkeypatch.setattr(gateway, "RETRY_PAUSES", ())
    monkeypatch.setattr(client, "Forum", partial(client.Forum, sleep=lambda seconds: None))
    for fault in (
        "429",
        "500",
        "half page",
        "cut off",
        "redirect loop",
        "login page",
        "hang",
        "lost request",
    ):
        if where.startswith("POST") and fault in ("half page", "cut off"):
            continue  # The reply is taken all the same.
        turn.rewind()
        club.forum.fail(fault, times=None, when=where)
        with monkeypatch.context() as patch:
            patch.setattr(
                gateway, "LIMITS", replace(gateway.LIMITS, read=1) if fault == "hang" else gateway.LIMITS
            )
            report = run_folder(club.folder, club.clock)
        assert report.error, fault
        assert club.turn.phase == ("rolled" if where.startswith("POST") else "open"), fault
        club.forum.mend()
        turn.check_recovery(str(report.error), *report.news)


def test_a_hanging_forum_does_not_stall_another_game(tmp_path):
    reports = queue.Queue()
    with FakeForum() as hanging, FakeForum() as sound:
        stuck, fine = Club(tmp_path / "stuck", hanging), Club(tmp_path / "fine", sound)
        hanging.fail("hang", times=None)
        with Watcher(reports.put) as watcher:
            watcher.watch(stuck.folder)
            watcher.watch(fine.folder)
            first = reports.get(timeout=60)
            hanging.mend()
            second = reports.get(timeout=60)
    assert (first.folder, first.error, second.folder) == (fine.folder, None, stuck.folder)
