"""A run with nothing due loads no game, and nothing that is due is ever taken for nothing."""

from datetime import timedelta

import pytest

from pbp.referee.gm import rulings, timing
from pbp.referee.outbox import posting
from pbp.referee.running import idle
from pbp.referee.running.watch import run_folder
from tests.club import Club, new_club  # noqa: F401


@pytest.fixture
def pasted(tmp_path, monkeypatch):
    club = Club(tmp_path / "pasted", None, schedule={"remind_before": "3h"})
    monkeypatch.setattr(idle.time, "time", lambda: club.now.timestamp())
    club.act(posting.approve)
    assert settled(club)
    return club


def settled(club):
    """A run that changes anything proves nothing of the next, so it takes two."""
    assert [run_folder(club.folder, club.clock).error for _ in range(2)] == [None, None]
    return idle.is_idle(club.folder)


def test_a_change_of_the_config_or_the_record_makes_work(pasted):
    pasted.edit_config('"3h"', '"4h"')
    assert not idle.is_idle(pasted.folder) and settled(pasted)
    pasted.act(rulings.enter_order, "Ваня", "start 2")
    assert not idle.is_idle(pasted.folder)


def test_the_clock_makes_work_at_the_reminder_and_the_deadline(pasted):
    pasted.now = pasted.turn.deadline - timedelta(hours=3)
    assert not idle.is_idle(pasted.folder) and settled(pasted)
    assert pasted.draft.kind == "reminder"
    pasted.act(posting.approve, "reminder")
    assert settled(pasted)
    pasted.to_deadline()
    assert not idle.is_idle(pasted.folder)


def test_a_thread_is_always_polled(new_club):  # noqa: F811
    assert not settled(new_club().begin())


def test_a_waiting_summary_makes_work_when_its_template_its_file_or_its_deadline_must_change(pasted):
    pasted.act(timing.close_now)
    assert settled(pasted)
    next(pasted.folder.glob("drafts/turn-*")).unlink()
    assert not idle.is_idle(pasted.folder) and settled(pasted)
    (pasted.folder / "templates" / "en").mkdir(parents=True)
    (pasted.folder / "templates" / "en" / "channel.j2").write_text("Write to me.")
    assert not idle.is_idle(pasted.folder) and settled(pasted)
    pasted.now = pasted.draft.deadline - timedelta(hours=8)
    assert not idle.is_idle(pasted.folder)
