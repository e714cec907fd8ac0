"""Likely readings: what they may replace, who sees them, and when an unattended game plays them."""

import pytest

from pbp.forum.account import NotPosted
from pbp.forum.client import Forum
from pbp.forum.errors import ForumError
from pbp.referee.gm import rulings
from pbp.referee.orders.answers import agrees, in_answering_order
from pbp.referee.running.create import create_game
from pbp.referee.setup.config import load_config
from pbp.referee.status.game_overview import overview
from tests.club import GM, new_club  # noqa: F401
from tests.likely import PROSE, likely_prose  # noqa: F401


@pytest.fixture
def sent(monkeypatch):
    """Each private message that the forum took: the account and the text."""
    messages, send = [], Forum.send_message

    def send_message(self, to, subject, text):
        send(self, to, subject, text)
        messages.append((to, text))

    monkeypatch.setattr(Forum, "send_message", send_message)
    return messages


@pytest.fixture
def game(new_club):  # noqa: F811
    def make(via="messages", auto_post=False, **orders):
        club = new_club(
            login=True, auto_post=auto_post, orders={"via": via, "read_back": True} | orders
        ).begin()
        club.close()
        if not auto_post:
            club.paste()
        assert club.turn.number == 2
        return club

    return make


def read_backs_in_thread(club):
    return [post.text for post in club.public_posts() if post.author == GM and "orders so far" in post.text]


def test_a_likely_reading_never_replaces_a_different_order(game):
    club = game(read_back=False)
    club.whisper("Ваня", "move 3")
    club.whisper("Ваня", PROSE + "move 3")
    club.run()
    assert not club.slots["Ваня"].likely and not club.questions
    club.whisper("Ваня", PROSE + "move 4")
    club.run()
    assert (club.orders["Ваня"], club.slots["Ваня"].question.readings) == ("move 3", ("move 3", "move 4"))
    club.act(rulings.answer, "Ваня", accept=False)
    assert (club.orders["Ваня"], club.questions) == ("move 3", {})


def test_nor_does_one_that_is_edited_over_it(game):
    club = game("public", read_back=False)
    post = club.say("Ваня", "move 3")
    club.run()
    for text, order, asked in ((PROSE + "move 4", "move 3", ["Ваня"]), ("move 4", "move 4", [])):
        club.wait(minutes=1)
        club.forum.edit(post, text)
        club.run()
        assert (club.orders["Ваня"], list(club.questions)) == (order, asked)


def test_talk_does_not_cost_a_player_their_order_where_questions_answer_themselves(game):
    club = game(unclear="hold")
    club.whisper("Ваня", "move 3")
    club.whisper("Ваня", PROSE + "move 4")
    club.close()
    assert club.draft.block.orders == {"Ваня": "move 3"}


def test_the_gm_sees_likely_readings_and_ignored_posts_and_can_change_them(game):
    club = game(read_back=False)
    club.whisper("Ваня", PROSE + "move 3")
    club.whisper("Маша", "Lovely weather")
    club.whisper("Леня", "move 7")
    club.close()
    notes = (club.folder / "drafts" / "notes.txt").read_text("utf-8")
    assert "In passing: move 3" in notes and "Lovely weather" in notes and "move 7" not in notes
    assert "In passing" not in club.text and "weather" not in club.text
    club.act(rulings.answer, "Ваня", accept=False)
    club.act(rulings.enter_order, "Маша", "move 4")
    assert club.draft.block.orders == {"Маша": "move 4", "Леня": "move 7"}
    club.paste()
    assert club.verify().turns == 2


def test_each_order_is_read_back_once_to_its_author_alone(game, sent):
    club = game()
    club.whisper("Ваня", "move 3")
    club.whisper("Маша", "move 4")
    club.whisper("Петя", "Lovely weather")
    assert club.run() == club.run() == []
    assert [(to, "Маша" in text) for to, text in sent] == [("ivan", False), ("masha", True)]
    club.whisper("Ваня", "move 4")
    club.run()
    assert [to for to, _text in sent[2:]] == ["ivan"] and "4" in sent[2][1]
    assert (club.turn.pending, club.look(overview).step, read_backs_in_thread(club)) == ([], "wait", [])


@pytest.mark.parametrize(
    "reply", ["2", "2)", "Вариант 2, спасибо", "the second one", "[quote]1) x[/quote]№2"]
)
def test_a_player_answers_a_question_with_its_number(game, sent, reply):
    club = game()
    club.whisper("Ваня", "move 3 or move 4")
    assert club.run() == [] and "2) " in sent[0][1] and club.look(overview).step == "wait"
    club.whisper("Ваня", reply)
    club.run()
    assert (club.orders, club.questions, len(sent)) == ({"Ваня": "move 4"}, {}, 2)
    assert not club.slots["Ваня"].likely


def test_only_plain_agreement_is_no_objection():
    assert all(map(agrees, ["Yes, that's right.", "Всё верно, спасибо)", "👍", "OK"]))
    assert not any(map(agrees, ["❌", "ok?", "not right", "да нет", ":(", "-"]))


def test_a_number_in_a_reading_is_also_its_place_in_the_list():
    assert in_answering_order(["move 2", "move 3"]) == ["move 3", "move 2"]
    assert in_answering_order(["move 2", "move 1", "hold"]) == ["move 1", "move 2", "hold"]


def test_a_number_answers_no_question_that_a_whole_order_has_settled(game):
    club = game()
    club.whisper("Ваня", "move 3 or move 4")
    club.run()
    club.whisper("Ваня", "hold")
    club.whisper("Ваня", "2")
    club.run()
    assert club.orders["Ваня"] != "move 4"


def test_a_question_asked_at_the_deadline_can_still_be_answered(game):
    club = game(auto_post=True)
    club.whisper("Ваня", "move 3 or move 4")
    assert "question" in club.close()
    club.whisper("Ваня", "1")
    club.run()
    assert club.look(lambda table: table.turn_at(2).summary.block.orders) == {"Ваня": "move 3"}


@pytest.mark.parametrize(("reply", "posted"), [("", True), ("Да, спасибо!", True), ("Нет, не так", False)])
def test_an_unattended_game_waits_for_an_hour_without_objection(game, reply, posted):
    club = game(auto_post=True)
    club.to_deadline(minutes=-10)
    club.whisper("Ваня", PROSE + "move 3")
    club.run()
    club.close()
    if reply:
        club.whisper("Ваня", reply)
    club.wait(minutes=45)
    club.run()
    assert club.turn.phase == "rolled"
    club.wait(minutes=6)
    club.run()
    assert club.turn.number == 2 + posted
    assert posted or "waits for you" in str(club.look(overview).notes[-1])


def test_without_read_backs_an_unattended_game_leaves_a_likely_reading_to_the_gm(game, sent):
    club = game(auto_post=True, read_back=False)
    club.whisper("Ваня", PROSE + "move 3")
    club.close()
    club.wait(hours=5)
    club.run()
    assert (club.turn.phase, sent) == ("rolled", [])
    club.post()
    assert club.turn.number == 3


def test_public_orders_are_read_back_in_one_post_before_the_deadline(game, sent):
    club = game("public", auto_post=True)
    club.say("Ваня", PROSE + "move 3")
    club.say("Маша", "move 4")
    club.run()
    assert not read_backs_in_thread(club)
    club.to_deadline(minutes=-100)
    club.run()
    club.say("Леня", PROSE + "move 7")
    club.run()
    club.close()
    (post,) = read_backs_in_thread(club)
    assert "Ваня" in post and "Маша" in post and [to for to, _text in sent] == ["leon"]
    assert club.turn.number == 3 and club.verify().turns == 2


def test_read_backs_wait_out_flood_control(game, sent):
    club = game()
    profile = club.folder / "profiles" / "phpbb.toml"
    profile.write_text(profile.read_text() + "\nflood_wait = 0.01\n")
    club.whisper("Ваня", "move 3")
    club.whisper("Маша", "move 4")
    club.forum.flood = 2
    assert (club.run(), club.forum.flood, [to for to, _text in sent]) == ([], 0, ["ivan", "masha"])


@pytest.mark.parametrize(("fault", "tries"), [(NotPosted, 2), (ForumError, 1)])
def test_a_message_is_tried_again_only_if_it_surely_did_not_go(game, monkeypatch, fault, tries):
    club, tried = game(), []

    def send_message(self, to, subject, text):
        tried.append(to)
        if tried == ["ivan"]:
            raise fault("The forum says: too soon")

    monkeypatch.setattr(Forum, "send_message", send_message)
    club.whisper("Ваня", "move 3")
    club.whisper("Маша", "move 4")
    assert club.run() == ["not_delivered"] and tried == ["ivan", "masha"]
    club.run()
    club.run()
    assert (tried.count("ivan"), club.notes) == (tries, [] if tries == 2 else ["not_delivered"])


def test_read_backs_are_on_in_a_new_game_and_off_in_one_that_lacks_the_key(new_club):  # noqa: F811
    club = new_club(login=True)
    club.edit_config("read_back = false", "")
    assert not club.look(lambda table: table.config.orders.read_back)
    new = club.folder.with_name("new")
    new.mkdir()
    (new / "config.toml").write_bytes((club.folder / "config.toml").read_bytes())
    create_game(new, None)
    assert load_config(new).orders.read_back


@pytest.mark.parametrize("where", ["in the thread", "with no tag"])
def test_an_objection_counts_wherever_it_is_written(game, where):
    club = game(auto_post=True)
    club.whisper("Ваня", PROSE + "move 3")
    club.run()
    if where == "in the thread":
        club.say("Ваня", "The bot has misread me!")
    else:
        club.whisper("Ваня", "That is wrong.", subject="You misread me")
    club.close()
    assert (club.turn.number, club.turn.phase) == (2, "rolled")
