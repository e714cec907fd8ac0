"""When a watched game runs next."""

from datetime import timedelta

import pytest

from pbp.referee.running.watch import run_folder


@pytest.mark.parametrize("hours", [3, -3])
def test_a_wrong_clock_leaves_the_gap_between_polls_as_it_is(club, hours):
    usual = run_folder(club.folder, club.clock).next_run - club.now
    ours = club.now + timedelta(hours=hours)
    assert abs(run_folder(club.folder, lambda: ours).next_run - ours - usual) < timedelta(seconds=2)
