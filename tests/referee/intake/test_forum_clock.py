"""The forum's clock outranks this computer's."""

from datetime import timedelta

from pbp.referee.running.watch import run_folder


def run_with_the_clock_off(club, **error):
    assert run_folder(club.folder, lambda: club.now + timedelta(**error)).error is None


def test_a_fast_clock_closes_nothing_and_is_noted_until_it_is_right(club):
    club.to_deadline(hours=-2, minutes=-48)
    run_with_the_clock_off(club, hours=3)
    assert (club.turn.phase, club.notes) == ("open", ["wrong_clock"])
    assert club.run() == club.notes == []


def test_a_slow_clock_lets_no_late_order_count(club):
    club.to_deadline(hours=1)
    club.say("Ваня", "Order: hold")
    run_with_the_clock_off(club, hours=-3)
    assert (club.turn.phase, club.notes) == ("open", ["wrong_clock"])
    club.run()
    assert (club.orders, club.questions) == ({}, {"Ваня": "late"})


def test_a_minute_is_no_real_difference(club):
    club.to_deadline(minutes=2)
    run_with_the_clock_off(club, minutes=-1)
    assert (club.turn.phase, club.notes) == ("rolled", [])
