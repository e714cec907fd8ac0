"""Hidden orders, and posting through the GM's account."""

import pytest

from pbp.errors import PbpError
from pbp.referee.gm import rulings
from pbp.referee.outbox import posting
from pbp.referee.status.saved_status import kept_status
from tests.club import ACCOUNTS, GM
from tests.fake_forum import Answer, LoopbackServer


@pytest.fixture
def hidden(new_club):
    return new_club(login=True, orders={"via": "messages"}).begin().play()


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_only_tagged_messages_from_the_roster_are_opened(hidden):
    hidden.whisper("Ваня", "Моя тайна: zebra.\nЗаявка: бегу на 3")
    hidden.whisper("Маша", "move 4 and a private matter: walrus", subject="About Saturday")
    hidden.whisper("stranger", "move 4 walrus")
    hidden.run()
    assert hidden.orders == {"Ваня": "move 3"}
    assert b"walrus" not in everything_in(hidden.folder)
    assert b"move 3" not in everything_in(hidden.folder / "drafts")
    assert "move 3" not in kept_status(hidden.folder).replace("--orders", "")
    hidden.close()
    assert hidden.draft.block.orders == {"Ваня": "move 3"}
    assert "zebra" not in hidden.text


def test_public_prose_is_no_order_and_a_marked_one_is_a_question(hidden):
    hidden.say("Ваня", "Бегу на 3")
    hidden.say("Маша", "Заявка: бегу на 4")
    hidden.run()
    assert (hidden.orders, hidden.questions) == ({}, {"Маша": "in_public"})


def test_a_vanished_message_withdraws_nothing(hidden):
    hidden.whisper("Ваня", "move 3")
    hidden.run()
    hidden.forum.messages.clear()
    hidden.run()
    assert hidden.orders == {"Ваня": "move 3"}


def test_a_question_about_a_hidden_order_goes_privately(hidden):
    hidden.whisper("Ваня", "Бегу на 3 или на 4")
    hidden.run()
    posts = len(hidden.forum.posts)
    hidden.act(posting.post, "question")
    assert len(hidden.forum.posts) == posts
    assert hidden.forum.messages[-1].to == "ivan"
    assert "Бегу на 3" in hidden.forum.messages[-1].text
    assert hidden.turn.pending == []


def test_a_late_message_stays_with_its_turn(hidden):
    hidden.close()
    hidden.whisper("Ваня", "move 3")
    hidden.wait(minutes=5)
    hidden.say(GM, hidden.text)
    hidden.wait(minutes=5)
    hidden.whisper("Маша", "move 4")
    hidden.run()
    assert (hidden.orders, hidden.notes) == ({"Маша": "move 4"}, ["too_late"])


def test_a_hidden_dice_comment_is_never_printed(new_club):
    club = new_club(game="freeform", login=True, orders={"via": "messages"}).begin()
    club.whisper("Ваня", "I creep up on Masha.\n/roll 2d6 # to poison her\n/roll 0d6 # to hide the poison")
    club.close()
    assert club.draft.block.requests == {"Ваня roll 1": "2d6"}
    assert "poison" not in club.text
    assert "creep" not in club.text


def test_private_threads_serve_as_the_hidden_channel(new_club, tmp_path):
    club = new_club()
    seats = [
        {"name": name, "account": account, "private_thread": club.forum.topic_url(2 + index // 2)}
        for index, (name, account) in enumerate(ACCOUNTS.items())
    ]
    club = type(club)(tmp_path / "threads", club.forum, players=seats, orders={"via": "threads"})
    for topic in (2, 3):
        club.say(GM, "Your orders go here.", topic=topic)
    club.begin()
    club.say("Ваня", "start 2", topic=2)
    club.play()
    club.say("Леня", "move 7", topic=3)
    club.close()
    assert club.draft.block.orders == {"Леня": "move 7"}


def test_posting_happens_once_even_if_the_answer_is_lost(hidden):
    hidden.close()
    revision = hidden.draft.revision
    hidden.forum.fail("lost answer", when="POST /posting.php")
    hidden.post()
    hidden.run()
    assert sum(revision in post.text for post in hidden.forum.posts) == 1
    assert hidden.turn.number == 3


def test_a_post_held_for_a_moderator_is_never_sent_again(hidden):
    hidden.close()
    hidden.forum.moderated = True
    with pytest.raises(PbpError, match="moderator"):
        hidden.post()
    hidden.forum.log.clear()
    hidden.wait(hours=1)
    hidden.run()
    with pytest.raises(PbpError, match="moderator"):
        hidden.post()
    assert not any(request.method == "POST" for request in hidden.forum.log)


def test_a_late_order_stops_the_post_until_it_is_answered(hidden):
    hidden.close()
    hidden.whisper("Ваня", "move 3")
    with pytest.raises(PbpError, match="Nothing was posted"):
        hidden.post()
    hidden.act(rulings.answer, "Ваня", accept=False)
    hidden.post()
    assert hidden.turn.number == 3


def test_auto_post_posts_only_a_turn_with_no_questions(new_club):
    club = new_club(login=True, auto_post=True)
    club.run()
    assert club.turn.number == 0
    club.post()
    club.close()
    assert club.turn.number == 2
    club.say("Ваня", "Бегу на 3 или на 4")
    club.close()
    assert club.turn.number == 2
    assert club.verify().turns == 1


def test_notifications_are_sent_once_and_hold_no_order(new_club):
    with LoopbackServer(lambda request: Answer("{}")) as phone:
        club = new_club(login=True, orders={"via": "messages"}, notify=[phone.url.replace("http", "form")])
        club.begin().play()
        phone.log.clear()
        club.whisper("Ваня", "Бегу на 3 или на 4")
        club.run()
        club.run()
        club.forum.fail("bot check", times=None)
        for _ in range(5):
            with pytest.raises(PbpError):
                club.run()
    assert [request.form["message"] for request in phone.log] == [
        "Turn 2: a question about an order is waiting for you.",
        "The game has failed to run several times in a row. The desk says why.",
    ]
