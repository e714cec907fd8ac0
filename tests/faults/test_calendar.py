"""Deadlines through clock changes, sleep and a clock that jumps."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from pbp.referee.setup.schedule import read_slots

ZONES = ["Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "Europe/Moscow"]


def unattended(new_club, zone, start):
    schedule = {"deadline": "02:30", "timezone": zone}
    club = new_club(game="freeform", start=start, login=True, auto_post=True, schedule=schedule)
    club.post()
    return club


def deadlines(club):
    return club.look(lambda table: [table.turn_at(turn).deadline for turn in range(1, table.turn.number + 1)])


@pytest.mark.parametrize("zone", ZONES)
@pytest.mark.parametrize("clock", ["00:00", "01:30", "02:15", "02:30"])
def test_a_year_has_one_slot_a_day(zone, clock):
    zone = ZoneInfo(zone)
    moment, days = datetime.combine(date(2026, 12, 31), time(12), zone), []
    for _ in range(365):
        moment = read_slots(clock).after(moment, zone)
        days.append(moment.astimezone(zone).date())
    assert days == [date(2027, 1, 1) + timedelta(days=day) for day in range(365)]


def test_both_clock_changes_resolve_one_turn_a_night(new_club):
    club = unattended(new_club, "Europe/Berlin", datetime(2027, 3, 27, 12, tzinfo=UTC))
    for night in (datetime(2027, 3, 27, 23, tzinfo=UTC), datetime(2027, 10, 30, 23, tzinfo=UTC)):
        club.now = night - timedelta(hours=11)
        club.run()
        club.say("Ваня", "I keep watch.")  # An unattended story waits until somebody writes.
        first = club.turn.number
        for step in range(12):
            club.now = night + timedelta(minutes=20 * step)
            club.run()
        assert club.turn.number == first + 1


def test_a_week_asleep_resolves_one_turn_and_says_so(new_club):
    club = unattended(new_club, "UTC", datetime(2027, 5, 1, 12, tzinfo=UTC))
    club.say("Ваня", "/roll d6")
    club.wait(days=8)
    assert "overslept" in club.run()
    assert club.run() == []
    assert (club.turn.number, club.turn.deadline) == (2, datetime(2027, 5, 10, 2, 30, tzinfo=UTC))
    assert club.verify().dice == 1


def test_a_clock_set_back_does_not_meet_a_deadline_twice(new_club):
    club = new_club(game="freeform").begin()
    met = club.turn.deadline
    club.close()
    club.wait(days=-2)
    club.run()
    club.paste()
    club.now = met + timedelta(minutes=1)
    club.run()
    assert (club.turn.number, club.turn.phase) == (2, "open")


@pytest.mark.long
@pytest.mark.parametrize("zone", ZONES)
def test_a_year_unattended(new_club, zone):
    start = datetime(2027, 1, 1, 6, tzinfo=ZoneInfo(zone)).astimezone(UTC)
    club = unattended(new_club, zone, start)
    jumps = {400: timedelta(days=7), 700: timedelta(days=-2), 900: timedelta(days=2)}
    step, told = 0, 0
    club.say("Ваня", "/roll d20")
    while club.now < start + timedelta(days=365):
        step += 1
        club.now += jumps.get(step, timedelta(hours=5))
        turn = club.turn.number
        told += "overslept" in club.run()
        assert club.turn.number - turn in (0, 1)
        if club.turn.number > turn:
            club.say("Ваня", "/roll d20")
    gaps = [later - earlier for earlier, later in pairwise(deadlines(club))]
    assert min(gaps) >= timedelta(hours=23)
    assert sum(gap > timedelta(hours=25) for gap in gaps) == told == 2
    verdict = club.verify()
    assert verdict.turns == verdict.dice > 350
