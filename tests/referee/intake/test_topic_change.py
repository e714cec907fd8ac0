"""A game that moves to a new topic in mid-turn."""

import pytest

from pbp.errors import PbpError
from pbp.forum.pages.page import ReadingHints
from pbp.referee.proof.thread_check import verify
from pbp.referee.tools.sources import whole_thread
from pbp.referee.turns import current_slots
from tests.club import GM


def move(club):
    club.say(GM, f"Part two. pbp {club.look(lambda table: table.id)}", topic=2)
    club.edit_config("t=1", "t=2")


def test_orders_in_the_old_topic_stand_and_both_topics_verify(club):
    club.say("Ваня", "move 4")
    club.say("Петя", "move 8")
    club.run()
    club.say("Леня", "move 9")
    move(club)
    club.say("Маша", "move 5", topic=2)
    club.say("Петя", "move 7", topic=2)
    club.wait(hours=1)
    assert (club.run(), club.run(), club.notes) == (["thread_moved"], [], ["thread_moved"])
    club.close()
    orders = {"Ваня": "move 4", "Маша": "move 5", "Леня": "move 9", "Петя": "move 7"}
    assert club.draft.block.orders == orders
    club.say(GM, club.text, topic=2)
    club.run()
    (verdict,) = verify(whole_thread([club.forum.topic_url(topic) for topic in (1, 2)], ReadingHints()))
    assert (verdict.turns, club.notes) == (2, [])


def test_an_old_topic_that_cannot_be_read_stops_nothing_and_is_reported(club):
    club.say("Ваня", "move 4")
    club.run()
    move(club)
    club.forum.posts.clear()
    assert (club.run(), club.orders) == (["thread_moved", "former_thread_unread"], {"Ваня": "move 4"})


def test_a_post_that_the_new_topic_held_before_this_turn_is_no_order(club):
    club.say("Ваня", "move 4", topic=2)
    club.play()
    move(club)
    club.run()
    assert (club.orders, club.questions) == ({}, {})


def test_another_address_of_the_same_topic_is_no_move(club):
    post = club.say("Ваня", "move 4")
    club.run()
    club.edit_config("t=1", "f=2&t=1")
    assert (club.run(), club.orders) == ([], {"Ваня": "move 4"})
    club.forum.delete(post)
    assert (club.run(), club.orders) == ([], {})


def test_an_address_corrected_before_the_opening_is_no_move(new_club):
    club = new_club()
    club.run()
    move(club)
    assert (club.run(), club.notes) == (["redrafted"], [])


def test_nothing_is_taken_from_a_topic_with_no_link_to_the_game(club):
    club.say("Ваня", "move 4")
    club.say(GM, f"Our chat is at {club.forum.topic_url(21)}")
    club.say(GM, f"Chat about {club.forum.thread_url} here.", topic=2)
    club.say("Ваня", "move 2", topic=2)
    club.edit_config("t=1", "t=2")
    club.to_deadline(minutes=1)
    with pytest.raises(PbpError, match="Nothing links the topic"):
        club.run()
    club.act(current_slots)
    assert (club.orders, club.turn.phase) == ({"Ваня": "move 4"}, "open")
    club.edit_config("t=2", "t=1")
    club.run()
    assert (club.draft.block.orders, club.notes) == ({"Ваня": "move 4"}, [])


@pytest.mark.parametrize("shortened", [True, False])
def test_a_link_from_the_old_topic_moves_the_game(club, shortened):
    club.say(GM, "Part two.", topic=2)
    club.say(GM, f"We go on at {'viewtopic.php?t=2' if shortened else club.forum.topic_url(2)}.")
    club.edit_config("t=1", "t=2")
    assert club.run() == ["thread_moved"]
