"""What particular engines do to posts, and what the referee makes of it."""

import json
from datetime import timedelta

import pytest

from pbp.errors import PbpError
from pbp.forum.paste.saved import write_post
from pbp.referee.gm import rulings, timing
from pbp.referee.intake.importing import import_posts
from pbp.referee.outbox import posting
from pbp.referee.running.create import create_game
from pbp.render.dialects import dialect
from pbp.render.preview import shown_text, to_html
from tests import fake_pages
from tests.club import GM, Club
from tests.fake_forum import Written
from tests.forum.fake_discourse import MockDiscourse
from tests.pasting import in_round_one, paste


class DiscourseClub(Club):
    def __init__(self, folder, site, **settings):
        super().__init__(folder, None, forum={"thread": site.thread_url}, **settings)
        self.forum, site.clock = site, self.clock
        self.say(GM, "A game starts here soon.")

    def say(self, who, text, **more):
        self.wait(minutes=1)
        cooked = to_html(text, dialect("discourse"))
        return self.forum.add(who, "", cooked=cooked, created_at=self.now.isoformat(), **more)


@pytest.fixture
def topic(tmp_path):
    with MockDiscourse() as site:
        yield DiscourseClub(tmp_path / "game", site).begin().play()


def test_a_flagged_post_keeps_its_order_and_the_gm_is_told(topic):
    topic.say("ivan", "move 3")
    topic.run()
    topic.say("masha", "move 4")
    for post in topic.forum.topics[7][-2:]:
        post["cooked_hidden"] = True
    topic.run()
    assert (set(topic.orders), topic.notes) == ({"Ваня"}, ["held_post", "held_unread"])
    for post in topic.forum.topics[7][-2:]:
        del post["cooked_hidden"]
    topic.run()
    assert (set(topic.orders), topic.notes) == ({"Ваня", "Маша"}, [])


def test_whispers_are_refused_with_the_way_out_and_the_open_turns_still_count(topic):
    topic.edit_config('via = "public"', 'via = "gm-text"')
    topic.say("ivan", "move 3", post_type=4)
    with pytest.raises(PbpError, match='via = "messages"'):
        topic.run()
    topic.edit_config('via = "gm-text"', 'via = "messages"')
    topic.run()
    assert set(topic.orders) == {"Ваня"}


def test_no_game_is_made_with_whispers(tmp_path):
    settings = {"game": "freeform", "forum": {"gm": GM, "engine": "discourse"}, "orders": {"via": "gm-text"}}
    with pytest.raises(PbpError, match="whisper") as refusal:
        create_game(tmp_path / "game", settings | {"players": [{"name": "Ann", "account": "ann"}]})
    assert (refusal.value.field, (tmp_path / "game").exists()) == ("orders.via", False)


@pytest.mark.parametrize(("stream", "phase"), [([1], "rolled"), ([1, 2], "open")])
def test_a_saved_first_page_of_discourse_closes_nothing(tmp_path, stream, phase):
    club = in_round_one(tmp_path / "game")
    club.wait(hours=1)
    post = {"id": 1, "username": "ivan", "cooked": "<p>move 3</p>", "created_at": club.now.isoformat()}
    club.to_deadline(minutes=1)
    paste(club, json.dumps({"post_stream": {"posts": [post], "stream": stream}}))
    assert (club.turn.phase == "open") == (phase == "open")


def test_cron_queues_a_held_summary_once_and_takes_it_for_posted_only_when_it_is_let_through(new_club):
    club = new_club(login=True, auto_post=True)
    club.post()
    club.forum.moderated = True
    club.forum.fail("lost answer", when="POST /posting.php")
    club.to_deadline(minutes=1)
    with pytest.raises(PbpError, match="moderator"):
        club.run()
    for _ in range(6):
        club.wait(minutes=11)
        club.run()
    assert (len(club.forum.queue), club.turn.number) == (1, 1)
    club.forum.approve()
    club.run()
    assert club.turn.number == 2


def message_page(club, subject, text):
    club.wait(minutes=1)
    return fake_pages.message(Written("9", "ivan", "5", text, club.now, subject=subject), GM).encode()


@pytest.mark.parametrize("private", [None, False])
def test_a_saved_message_is_taken_only_as_private(tmp_path, private):
    club = in_round_one(tmp_path / "game")
    sources = [("message.html", message_page(club, "Hello", "move 3"))]
    with pytest.raises(PbpError, match="private messages"):
        club.act(import_posts, sources, private=private)
    club.act(import_posts, sources, private=True)
    assert set(club.orders) == {"Ваня"}


@pytest.mark.parametrize("cut", [None, -400])
def test_the_lines_of_our_own_summary_are_nobodys_posts(tmp_path, cut):
    club = in_round_one(tmp_path / "game")
    paste(club, "Ваня: move 3\nМаша: move 4\nЛеня: move 5")
    club.act(timing.close_now)
    shown = shown_text(club.text, dialect(club.draft.dialect))
    club.act(posting.approve)
    with pytest.raises(PbpError, match="who wrote what"):
        paste(club, shown[shown.index("Ваня:") : cut])
    assert club.orders == {}


def test_mybbrus_hidden_text_is_not_quoted_in_the_summary(tmp_path):
    club = Club(tmp_path / "game", None, game="freeform", forum={"engine": "mybbru"})
    club.act(posting.approve)
    paste(club, "ivan: Машу рукой.\nСкрытый текст:\nКраду ключ.")
    club.act(timing.close_now)
    assert (set(club.orders), "ключ" in club.text) == ({"Ваня"}, False)


@pytest.mark.parametrize(
    ("engine", "prose", "shown"),
    [
        ("mybb", "Brand (c) (tm) ends", "Brand © ™ ends"),
        ("dmam", "A [spoiler]folded word[/spoiler] ends", "A ends"),
    ],
)
def test_what_a_forum_redraws_or_folds_is_not_lacking(tmp_path, engine, prose, shown):
    club = Club(tmp_path / "game", None, game="freeform", forum={"engine": engine})
    club.act(posting.approve)
    club.act(timing.close_now)
    club.act(rulings.set_prose, prose)
    assert prose in club.text
    club.wait(minutes=1)
    paste(club, write_post(GM, club.now, club.text.replace(prose, shown)))
    assert (club.turn.number, club.notes) == (2, [])


def test_an_early_edit_after_the_deadline_is_late(topic):
    topic.to_deadline(minutes=-2)
    topic.say("ivan", "move 3", updated_at=(topic.now + timedelta(minutes=4)).isoformat())
    topic.wait(hours=1)
    topic.run()
    assert topic.orders == {}
