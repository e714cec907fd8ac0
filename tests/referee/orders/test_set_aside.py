"""Every post or message from the roster is counted, asked about, or set aside with a reason."""

import pytest

from pbp.referee.gm import rulings
from pbp.referee.gm.config_editing import replace_account
from pbp.referee.orders.set_aside import set_aside


def reasons(club):
    return [(one.who, one.reason) for one in club.look(set_aside)]


def test_each_post_that_does_not_count_has_its_reason(club):
    club.say("Ваня", "Order: hold")
    club.say("Ваня", "Order: move 3")
    club.say("Маша", "Good evening!")
    deleted = club.say("Леня", "Order: hold")
    club.run()
    club.forum.delete(deleted)
    club.close()
    club.say("Петя", "Order: hold")
    club.run()
    club.act(rulings.answer, "Петя", accept=False)
    assert reasons(club) == [
        ("Ваня", "replaced"),
        ("Маша", "no_order"),
        ("Леня", "deleted"),
        ("Петя", "refused"),
    ]


def test_what_an_unattended_game_holds_is_set_aside(new_club):
    club = new_club(orders={"unclear": "hold"}).begin()
    club.say("Ваня", "Order: start 2 or 3")
    club.close()
    club.say("Маша", "start 4")
    club.run()
    assert reasons(club) == [("Ваня", "unclear"), ("Маша", "late")]


def test_a_message_with_no_tag_is_set_aside_unopened(new_club):
    club = new_club(login=True, orders={"via": "messages"})
    club.whisper("Маша", "An old letter.", subject="Hello")
    club.begin()
    club.whisper("Ваня", "start 2", subject="my move")
    club.run()
    assert reasons(club) == [("Ваня", "untagged")]
    assert not any("mode=view" in request.path for request in club.forum.log)
    assert reasons(club.play()) == []


def test_a_post_above_the_opening_is_set_aside(new_club):
    club = new_club()
    club.say("Ваня", "start 2")
    assert reasons(club.begin()) == [("Ваня", "before_opening")]


@pytest.mark.parametrize("via", ["public", "messages"])
@pytest.mark.parametrize("polled", [True, False])
@pytest.mark.parametrize("account", ["newbie", ""])
def test_an_order_stands_when_its_player_is_replaced_and_their_next_is_set_aside(
    new_club, via, polled, account
):
    club = new_club(login=True, orders={"via": via}).begin()
    write = club.say if via == "public" else club.whisper
    write("Ваня", "start 2")
    if polled:
        club.run()
    club.wait(minutes=5)
    club.act(replace_account, "Ваня", account)
    write("Ваня", "start 4")
    club.run()
    assert (club.orders, reasons(club)) == ({"Ваня": "start 2"}, [("Ваня", "former_account")])


def test_a_player_replaced_after_the_roll_gives_no_order_in_the_next_turn(club):
    club.close()
    club.act(replace_account, "Ваня", "newbie")
    for part in club.draft.parts:
        club.say("Referee", part)
    club.say("Ваня", "Order: hold")
    club.wait(minutes=5)
    club.run()
    assert (club.turn.number, club.orders) == (3, {})
