"""Orders sent to the old GM before the handover notice reach the new one."""

import pytest

from pbp.errors import PbpError
from pbp.referee.gm import rulings
from pbp.referee.outbox import posting
from pbp.referee.running.archive import backup, restore
from pbp.referee.running.watch import run_folder
from pbp.referee.status.game_overview import overview
from tests.club import GM
from tests.command import pbp


@pytest.fixture
def leaving(new_club):
    club = new_club(login=True, orders={"via": "messages"}).begin()
    club.act(rulings.hand_over, "Heir")
    club.whisper("Маша", "start 3")
    return club


def inherited_orders(club):
    saved, club.folder = club.look(backup), club.folder.with_name("heir")
    restore(saved, club.folder, club.clock)
    club.run()
    return club.orders


def test_approving_the_notice_reads_the_inbox(leaving):
    leaving.say(GM, leaving.text)
    leaving.act(posting.approve, "handover")
    assert inherited_orders(leaving) == {"Маша": "start 3"}


def test_a_notice_that_the_thread_lacks_hands_nothing_over(leaving):
    with pytest.raises(PbpError, match="still yours"):
        leaving.act(posting.approve, "handover")
    assert not leaving.turn.heir


def test_a_last_poll_that_failed_is_repeated_before_the_backup(leaving):
    leaving.forum.fail("bot check", times=None, when="ucp.php")
    with pytest.raises(PbpError):
        leaving.paste()
    assert (leaving.turn.heir.topic, leaving.look(overview).step) == ("Heir", "run")
    with pytest.raises(PbpError, match="could lack orders"):
        leaving.look(backup)
    leaving.forum.mend()
    leaving.run()
    assert leaving.look(overview).step == "send_backup"
    assert inherited_orders(leaving) == {"Маша": "start 3"}


def test_a_gm_who_pastes_hidden_orders_is_told_to_do_so_first(new_club):
    club = new_club(orders={"via": "messages"}).begin()
    news = club.act(lambda table: rulings.hand_over(table, "Heir") or table.news)
    assert news[-1].code == "paste_first"


def test_the_heir_is_told_to_make_a_backup_which_catches_up_where_the_sent_file_cannot(club, tmp_path):
    club.act(rulings.hand_over, "Heir")
    club.paste()
    (sent := tmp_path / "sent.zip").write_bytes(club.look(backup))
    club.folder = tmp_path / "heir"
    assert "Make a new backup now" in pbp("restore", sent, club.folder).stdout
    own = club.look(backup)
    club.close()
    club.paste(author="Heir")
    restore(sent.read_bytes(), (again := tmp_path / "again"), club.clock)
    assert "a backup that you made yourself" in str(run_folder(again, club.clock).error)
    club.folder = tmp_path / "own"
    restore(own, club.folder, club.clock)
    club.run()
    assert club.turn.number == 3


def test_the_heirs_first_summary_verifies_though_its_first_part_has_no_proof(new_club):
    club = new_club(forum={"max_length": 1000}).begin()
    club.act(rulings.hand_over, "Heir")
    club.paste()
    inherited_orders(club)
    club.close()
    assert "pbp proof" not in club.draft.parts[0]
    club.paste(author="Heir")
    assert club.verify().turns == 1


@pytest.mark.parametrize(
    ("lost", "author", "heir_has_posted"),
    [(1, GM, False), (1, GM, True), (2, GM, False), (2, "Heir", False), (2, "Heir", True)],
)
def test_a_handover_verifies_though_an_older_post_was_posted_again(club, lost, author, heir_has_posted):
    post = club.forum.posts[lost]
    club.act(rulings.hand_over, "Heir")
    club.paste()
    inherited_orders(club)
    club.close()
    summary = club.draft
    if heir_has_posted:
        club.paste(summary, "Heir")
    club.forum.delete(post.id)
    club.say(author, post.text)
    if not heir_has_posted:
        club.paste(summary, "Heir")
    assert club.verify().turns == 2
