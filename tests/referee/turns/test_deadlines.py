"""When a turn closes, and what is in time."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from pbp.errors import PbpError
from pbp.referee.gm import rulings, timing
from pbp.referee.outbox import posting
from pbp.referee.setup.schedule import read_duration, read_slots
from tests.club import GM


def test_nothing_closes_before_the_deadline(club):
    for who in club.slots:
        club.say(who, "hold")
    club.to_deadline(seconds=-1)
    assert club.run() == []


def test_a_game_may_close_when_everyone_is_in(new_club):
    club = new_club(schedule={"close_early": True}).begin()
    for who, cell in zip(club.slots, (5, 2, 6, 9), strict=True):
        assert club.turn.phase == "open"
        club.say(who, f"start {cell}")
        club.run()
    assert club.turn.phase == "rolled"


def test_a_poll_within_the_grace_counts_whole(club):
    club.to_deadline(minutes=1)
    club.say("Ваня", "move 2")
    club.run()
    assert club.draft.block.orders == {"Ваня": "move 2"}


def test_a_later_poll_goes_by_the_forums_times(club):
    club.say("Ваня", "move 2")
    edited = club.say("Леня", "move 7")
    deleted = club.say("Петя", "move 8")
    club.run()
    club.to_deadline(minutes=30)
    club.say("Маша", "move 3")
    club.forum.edit(edited, "move 9")
    club.forum.delete(deleted)
    club.wait(hours=6)
    club.run()
    assert club.questions == {"Маша": "late", "Леня": "maybe_late", "Петя": "withdrawn_late"}
    club.act(rulings.answer, "Маша", accept=True)
    club.act(rulings.answer, "Леня", accept=False)
    assert club.turn.phase == "frozen"
    club.act(rulings.answer, "Петя", accept=True)
    assert club.draft.block.orders == {"Ваня": "move 2", "Маша": "move 3", "Леня": "move 7"}


def test_late_chatter_and_a_mended_typo_ask_nothing(club):
    post = club.say("Ваня", "двежение на 2")
    club.run()
    club.to_deadline(hours=1)
    club.forum.edit(post, "движение на 2", time=club.now)
    club.say("Маша", "Всем доброй ночи.")
    club.run()
    assert club.draft.block.orders == {"Ваня": "move 2"}


def test_an_unattended_game_holds_what_is_late_or_unclear(new_club):
    club = new_club(orders={"unclear": "hold"}).begin().play()
    club.say("Ваня", "move 2")
    club.say("Ваня", "Бегу на 3 или на 4")
    club.to_deadline(hours=1)
    club.say("Маша", "move 3")
    club.run()
    assert club.draft.block.orders == {}
    assert "Ваня: [i]the order was unclear" in club.text
    assert "Маша: [i]the order came late" in club.text


def test_a_late_order_never_slides_into_the_next_turn(club):
    club.close()
    draft = club.draft
    club.say("Ваня", "move 2")
    club.run()
    assert club.questions == {"Ваня": "late"}
    club.say("Маша", "move 3")
    club.paste(draft)
    assert (club.turn.number, club.orders, club.questions) == (3, {}, {})
    assert club.notes == ["too_late", "too_late"]


def test_nor_does_it_when_the_gm_approves_before_pasting(club):
    club.close()
    draft = club.act(posting.approve, anyway=True)
    club.say("Ваня", "move 2")
    club.run()
    club.paste(draft)
    assert (club.turn.number, club.orders) == (3, {})


def test_one_run_a_night_serves_a_whole_turn(club):
    club.close()
    club.wait(hours=11)
    club.say(GM, club.text)
    club.say("Ваня", "move 2")
    club.wait(hours=19)
    club.run()
    assert (club.draft.turn, club.draft.block.orders) == (3, {"Ваня": "move 2"})


def test_a_waiting_draft_gets_a_new_deadline_and_never_new_dice(club):
    club.say(club.holder, "throw 5")
    club.close()
    first = club.draft
    for _ in range(3):
        club.wait(days=1)
        club.run()
    assert club.turn.number == first.turn
    assert club.draft.deadline == first.deadline + timedelta(days=3)
    assert club.draft.block == first.block
    assert first.block.dice


def test_a_stale_deadline_moves_to_the_next_slot_with_a_notice(club):
    club.close()
    stale = club.draft
    club.wait(hours=23)
    club.paste(stale)
    assert club.turn.deadline == stale.deadline + timedelta(days=1)
    assert club.draft.kind == "notice"
    club.paste()
    assert club.turn.pending == []


def test_an_extension_thaws_the_turn_and_drafts_a_notice(club):
    deadline = club.turn.deadline
    club.to_deadline(hours=1)
    club.say("Маша", "move 3")
    club.run()
    club.act(timing.extend, "", "the forum was down")
    assert (club.turn.phase, club.turn.deadline) == ("open", deadline + timedelta(days=1))
    assert (club.orders, club.questions) == ({"Маша": "move 3"}, {})
    assert "the forum was down" in club.text
    club.paste()
    with pytest.raises(PbpError, match="taken back"):
        club.act(rulings.undo)
    club.close()
    assert "was extended" in club.text


def test_a_paused_game_never_closes(club):
    club.act(timing.pause, "holidays")
    club.paste()
    club.wait(days=20)
    club.say("Ваня", "move 2")
    assert club.run() == []
    club.act(timing.resume)
    assert "goes on" in club.text
    club.close()
    assert club.draft.block.orders == {"Ваня": "move 2"}


def test_a_reminder_is_drafted_once_and_follows_who_is_missing(new_club):
    club = new_club(schedule={"remind_before": "3h"}, language="ru").begin()
    club.to_deadline(hours=-2)
    club.run()
    assert "от Вани, Маши, Лени и Пети" in club.text
    club.say("Маша", "старт 2")
    club.run()
    assert "от Вани, Лени и Пети" in club.text
    club.paste()
    assert club.turn.pending == []


@pytest.mark.parametrize(
    ("text", "after", "expected"),
    [
        ("21:00", "2027-03-01T20:00", "2027-03-02T20:00"),
        ("Mon, THU 9.30", "2027-03-01T12:00", "2027-03-04T08:30"),
        ("пт–пн 09:00, 21:00", "2027-03-02T00:00", "2027-03-05T08:00"),
        ("every 30m", "2027-03-01T12:10", "2027-03-01T12:30"),
        ("02:30", "2027-03-27T02:00", "2027-03-28T01:30"),
        ("02:30", "2027-10-31T00:30", "2027-11-01T01:30"),
    ],
)
def test_the_next_slot_in_berlin(text, after, expected):
    moment = datetime.fromisoformat(after).replace(tzinfo=UTC)
    assert read_slots(text).after(moment, ZoneInfo("Europe/Berlin")).isoformat()[:16] == expected


@pytest.mark.parametrize("text", ["", "25:00", "soon", "every 0m", "every 9999d", "mon", "21:00 mon"])
def test_a_bad_schedule_is_refused(text):
    with pytest.raises(ValueError, match=r"not a|limit"):
        read_slots(text)


def test_lengths_of_time():
    assert read_duration(" 8 Hours") == read_duration("480м") == timedelta(hours=8)
