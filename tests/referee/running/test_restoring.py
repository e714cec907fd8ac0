"""A backup that the thread has left behind."""

import pytest

from pbp.forum.http.credentials import save_secret
from pbp.referee.gm import rulings, timing
from pbp.referee.running.archive import backup, restore
from tests.club import GM


def restored(club, saved):
    club.folder = club.folder.with_name("restored")
    restore(saved, club.folder, club.clock)
    return club.run()


def test_a_backup_from_before_the_opening_catches_up_with_it_and_with_an_erratum(new_club):
    club = new_club()
    saved = club.act(backup)
    club.act(rulings.set_prose, "Welcome!")
    club.begin().play(2)
    club.act(rulings.correct, "Ваня", "move 2", "misread")
    club.paste()
    standing = club.turn.opened.standing
    restored(club, saved)
    assert club.turn.opened.standing == standing
    assert club.play().verify().turns == 3


@pytest.mark.parametrize("via", ["public", "messages"])
def test_a_restored_backup_keeps_the_deadline_and_reports_only_what_was_not_played(new_club, via):
    club = new_club(login=True, orders={"via": via}).begin()
    saved, send = club.act(backup), club.say if via == "public" else club.whisper
    send("Маша", "start 3")
    club.play()
    send("Ваня", "move 3")
    send("Ваня", "move 4")
    club.close()
    send("Леня", "move 7")
    club.paste()
    deadline = club.turn.deadline
    club.to_deadline(hours=-6)
    club.folder = club.folder.with_name("restored")
    restore(saved, club.folder, club.clock)
    save_secret(club.folder, password=club.forum.password(GM))
    assert set(club.run()) == {"caught_up", "posted", "too_late"}
    assert (club.turn.deadline, club.turn.pending) == (deadline, [])
    assert [note.name for note in club.turn.notes] == ["Леня"]


def test_a_backup_that_missed_a_notice_pauses(club):
    saved = club.act(backup)
    club.act(timing.extend, "3d")
    club.paste()
    assert "restored_notice" in restored(club, saved)
    assert club.turn.paused


def test_a_backup_that_missed_a_handover_stands_down(club):
    saved = club.act(backup)
    club.act(rulings.hand_over, "Heir")
    club.paste()
    restored(club, saved)
    assert club.turn.heir.topic == "Heir"


def test_a_mistaken_handover_is_called_off_with_a_new_chain(club):
    club.act(rulings.hand_over, "Hier")
    club.paste()
    club.act(rulings.hand_over, GM)
    club.paste()
    verdict = club.play(2).verify()
    assert (verdict.turns, len(verdict.commitments), verdict.warnings) == (3, 2, [])


def test_an_order_above_a_summary_that_was_posted_again_is_noted_by_a_restored_copy(club):
    saved = club.look(backup)
    club.say("Ваня", "Order: hold")
    summary = club.play().forum.posts[-1]
    club.wait(hours=1)
    club.say("Ваня", "Order: hold")
    club.forum.delete(summary.id)
    club.say(GM, summary.text)
    assert "too_late" in restored(club, saved)


def test_a_correction_is_not_taken_for_one_that_the_backup_missed(club):
    saved = club.play().act(backup)
    club.act(rulings.correct, "Ваня", "move 2", "misread")
    club.paste()
    restored(club, saved)
    club.act(rulings.correct, "Маша", "move 4", "misread too")
    assert club.draft.block.orders == {"Ваня": "move 2", "Маша": "move 4"}
    assert len(club.draft.block.rulings) == 2
    club.paste()
    assert club.play().verify().turns == 3


def test_a_backup_catches_up_past_a_change_of_the_config_that_was_waiting_in_it(club):
    club.close()
    club.edit_config('account = "ivan"', 'account = "ivan"\nsheet = { accuracy = 8 }')
    saved = club.act(backup)
    club.paste()
    standing = club.play().turn.opened.standing
    restored(club, saved)
    assert club.turn.opened.standing == standing


def test_a_backup_catches_up_past_a_reopening_that_took_up_its_waiting_config(club):
    club.close()
    club.edit_config('account = "ivan"', 'account = "ivan"\nsheet = { accuracy = 8 }')
    saved = club.act(backup)
    club.act(timing.reopen)
    club.run()
    club.paste()
    standing = club.play().turn.opened.standing
    restored(club, saved)
    assert club.turn.opened.standing == standing
