"""Which of the GM's messages are this game's."""

from datetime import timedelta

import pytest

from pbp.errors import PbpError
from pbp.referee.gm import rulings
from pbp.referee.gm.config_editing import replace_account
from pbp.referee.outbox import posting
from pbp.referee.setup.tags import has_tag, resembles_tag
from tests.club import GM, Club


@pytest.fixture
def cup(new_club):
    return new_club(login=True, title="Summer league", orders={"via": "messages", "tag": "cup"}).begin()


@pytest.mark.parametrize(
    ("tag", "subject", "matches"),
    [
        ("cup", "Re:[CUP] turn 2", True),
        ("cup", "cup - my order", True),
        ("cup", "cup-2", False),
        ("cup", "cup\u20132", False),
        ("cup", "world-cup", False),
        ("cup-2", "cup-2: order", True),
        ("cup-2", "cup-22", False),
        ("ёлка", "елка", True),
        ("елка", "Ёлка", True),
    ],
)
def test_a_tag_is_a_whole_word(tag, subject, matches):
    assert has_tag(subject, tag) == matches


@pytest.mark.parametrize(
    ("tag", "subject", "near"),
    [
        ("cup-2", "Re: cup 2", True),
        ("cup", "turn1cup", True),
        ("бой", "бойход2", True),
        ("бой", "Что с тобой?", False),
        ("cup", "Occupied today", False),
        ("cup", "Epic update", False),
    ],
)
def test_letters_inside_ordinary_words_are_not_nearly_the_tag(tag, subject, near):
    assert resembles_tag(subject, tag) == near


def test_another_games_message_is_not_taken(cup):
    cup.whisper("Ваня", "start 2", subject="cup")
    cup.whisper("Ваня", "start 4", subject="cup-2")
    assert (cup.run(), cup.orders) == ([], {"Ваня": "start 2"})


@pytest.mark.parametrize("tag", ["cup 2", "cup.2", "cup/2"])
def test_a_tag_that_would_hold_another_is_refused(new_club, tag):
    with pytest.raises(PbpError, match=r'one word.*"cup-2"'):
        new_club(orders={"tag": tag})


def test_a_questions_subject_holds_no_word_but_the_tag(cup):
    cup.whisper("Ваня", "start 2 or start 3")
    cup.run()
    cup.act(posting.post, "question")
    assert cup.forum.messages[-1].subject == "cup"


def test_a_new_players_earlier_message_is_read_from_any_page(cup):
    cup.forum.page_size = 3
    cup.whisper("newbie", "start 2")
    for who, cell in (("Маша", 3), ("Леня", 7), ("Петя", 8)):
        cup.whisper(who, f"start {cell}")
    cup.wait(hours=1)
    cup.run()
    cup.act(replace_account, "Ваня", "newbie")
    assert (cup.run(), cup.orders["Ваня"]) == ([], "start 2")
    cup.forum.log.clear()
    cup.run()
    assert sum("ucp.php" in request.path for request in cup.forum.log) == 1


def test_a_new_players_message_from_an_earlier_turn_is_no_order(cup):
    cup.whisper("newbie", "hold")
    cup.play().run()
    cup.act(replace_account, "Ваня", "newbie")
    assert (cup.run(), cup.orders, cup.questions) == ([], {}, {})


def test_a_tagged_message_from_nearly_a_players_account_is_noted_and_not_opened(cup):
    cup.whisper("Masha", "start 4", subject="About Saturday")
    cup.whisper("Ivan", "start 2")
    assert (cup.run(), cup.run(), cup.orders) == (["near_miss"], [], {})
    assert not any("mode=view" in request.path for request in cup.forum.log)
    cup.act(replace_account, "Ваня", "Ivan")
    assert (cup.run(), cup.notes, cup.orders) == ([], [], {"Ваня": "start 2"})


def test_nearly_the_tag_is_noted_once_and_until_the_order_is_in(cup):
    cup.whisper("Ваня", "start 2", subject="cup-turn1")
    assert (cup.run(), cup.orders) == (["near_tag"], {})
    assert not any("mode=view" in request.path for request in cup.forum.log)
    cup.whisper("Ваня", "start 2")
    assert cup.run() == cup.notes == cup.play().notes == []


def test_a_new_players_message_is_opened_by_the_very_poll_that_freezes(new_club):
    club = new_club(login=True, orders={"via": "messages"}).begin()
    club.close()
    club.act(replace_account, "Ваня", "newcomer")
    deadline = club.draft.deadline
    club.say(GM, club.text)
    club.whisper("newcomer", "move 3")
    club.now = deadline + timedelta(hours=6)
    club.run()
    assert club.draft.block.orders == {"Ваня": "move 3"}


def test_a_change_sent_under_a_mistyped_tag_is_noted_though_an_order_is_in(new_club):
    club = new_club(login=True, orders={"via": "messages"}).begin()
    club.whisper("Ваня", "start 2")
    club.whisper("Ваня", "start 4", subject=club.look(lambda table: table.tag).replace("-", " "))
    assert club.run() == club.notes == ["near_tag"]
    club.close()
    assert club.notes == ["near_tag"]
    club.act(rulings.enter_order, "Ваня", "start 4", "His second message.")
    assert club.notes == []


def test_a_mistyped_tag_that_the_player_has_put_right_needs_no_note(cup):
    cup.whisper("Ваня", "start 4", subject="c u p")
    cup.whisper("Ваня", "start 4")
    assert cup.run() == cup.notes == []


@pytest.mark.parametrize("subject", ["cup 2", "Re: Cup #2", "cup b", "world cup"])
def test_a_message_that_may_be_another_games_is_a_question(cup, subject):
    Club(cup.folder.with_name("other"), None, orders={"tag": "world-cup"})
    cup.whisper("Ваня", "start 2", subject="cup, turn 1")
    cup.whisper("Ваня", "start 4", subject=subject)
    cup.close()
    assert (cup.orders, cup.questions) == ({"Ваня": "start 2"}, {"Ваня": "which_game"})
    cup.act(rulings.answer, "Ваня", accept=False)
    assert cup.draft.block.orders == {"Ваня": "start 2"}


def test_an_unattended_game_waits_for_the_gm_while_a_mistyped_change_is_unopened(new_club):
    club = new_club(login=True, auto_post=True, orders={"via": "messages", "tag": "cup"}).begin()
    club.whisper("Ваня", "start 2")
    club.whisper("Ваня", "start 4", subject="c u p")
    club.close()
    assert (club.turn.number, club.draft.kind) == (1, "summary")
    club.post()
    assert club.turn.number == 2
