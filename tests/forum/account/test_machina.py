"""Against a real django-machina forum, with django-postman's messages."""

import itertools
from datetime import UTC, datetime, timedelta

import pytest

from pbp.forum.account.outcomes import HeldForModeration, NotPosted
from pbp.forum.client import Bookmark
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.http.credentials import Credentials
from pbp.forum.http.gateway import Gateway
from tests.forum.visits import ids, publish, stored_in, visit
from tests.machina.server import machina, running_forum  # noqa: F401

_numbers = itertools.count()


@pytest.fixture
def site(machina):  # noqa: F811
    return machina


@pytest.fixture
def gm(site):
    return site.user(f"net_gm{next(_numbers)}")


@pytest.fixture
def logins(monkeypatch):
    """The address of each login form that is sent."""
    sent, post = [], Gateway.post

    def watched(gateway, url, *rest):
        if "/login/" in url:
            sent.append(url)
        return post(gateway, url, *rest)

    monkeypatch.setattr(Gateway, "post", watched)
    return sent


def as_member(member, url, **options):
    return visit(url, Credentials(member.name, member.password), **options)


def is_recent(post):
    return timedelta(0) <= datetime.now(UTC) - post.time < timedelta(minutes=5)


def test_a_login_is_reused_and_renewed(gm, logins, tmp_path):
    topic = gm.start_topic("Secret game", "Welcome", members_only=True)
    with pytest.raises(NotAThread) as refusal:
        visit(topic).thread()
    assert refusal.value.cause == "login"
    for expected in (1, 1, 2):
        if expected == 2:
            gm.end_sessions()
        assert as_member(gm, topic, cache=tmp_path).thread()[0].text == "Welcome"
        assert len(logins) == expected
    assert gm.password not in stored_in(tmp_path)


def test_a_wrong_password_is_not_tried_again_until_it_changes(gm, logins, tmp_path):
    topic = gm.start_topic("A game", "Welcome")
    for _ in range(2):
        with pytest.raises(ForumError, match="refused the password"):
            visit(topic, Credentials(gm.name, "not this one"), cache=tmp_path).thread()
    assert len(logins) == 1
    assert as_member(gm, topic, cache=tmp_path).thread()


def test_a_missing_thread_is_not_blamed_on_the_login(site, gm):
    with pytest.raises(NotAThread) as refusal:
        as_member(gm, f"{site.url}/forum/forum/games-1/topic/gone-99999/").thread()
    assert refusal.value.cause == "missing"


def test_a_bookmark_outlives_its_page(gm):
    topic = gm.start_topic("A long game", "Welcome")
    written = [gm.reply(topic, f"Post {number}") for number in range(15)]
    forum = as_member(gm, topic)
    posts = forum.thread(f"{topic}?page=2")
    assert ids(posts)[1:] == written
    gm.delete(topic, written[0])
    assert ids(forum.thread(since=Bookmark(posts[-1].id, posts[-1].page)))[1:] == written[1:]


@pytest.mark.parametrize("ending", ["/", "", "/?page=1#top"])
def test_a_reply_is_posted_however_the_address_ends(gm, ending):
    topic = gm.start_topic("A game", "Welcome")
    post = publish(as_member(gm, topic.rstrip("/") + ending), "Ход 2: итоги")
    assert ids(visit(topic).thread())[1:] == [post.id]


def test_a_moderated_reply_is_told_from_a_lost_one(gm):
    topic = gm.start_topic("A game", "Welcome")
    gm.put_on_moderation()
    with pytest.raises(HeldForModeration):
        publish(as_member(gm, topic), "Summary")


def test_a_long_inbox_gives_the_wanted_messages_oldest_first(site, gm):
    player, stranger = site.user("net_Маша"), site.user("net_stranger")
    for number in range(22):
        player.message(gm.name, "pbp-1 orders" if number % 10 == 0 else "Chat", f"pbp-1 move {number}")
    stranger.message(gm.name, "pbp-1 orders", "move 99")
    forum = as_member(gm, gm.start_topic("A game", "Welcome"))

    def wanted(envelope):
        return (envelope.sender, envelope.subject) == (player.name, "pbp-1 orders")

    messages = forum.inbox(wanted)
    assert [message.words for message in messages] == ["pbp-1 move 0", "pbp-1 move 10", "pbp-1 move 20"]
    assert all(map(is_recent, messages))
    assert forum.inbox(wanted, known=ids(messages)[:2]) == messages[2:]


def converse(site, gm):
    player = site.user(f"{gm.name}_Оля")
    forum = as_member(gm, gm.start_topic("Игра", "Привет"))
    forum.send_message(player.name, "pbp-1", "Пишите так:\nдвижение 3")
    assert player.inbox() == [("pbp-1", "Пишите так:\nдвижение 3")]
    player.answer("пас Маше")
    (answer,) = forum.inbox(lambda envelope: "pbp-1" in envelope.subject)
    assert (answer.author, answer.words, is_recent(answer)) == (player.name, "пас Маше", True)
    with pytest.raises(NotPosted):
        forum.send_message("nobody_at_all", "pbp-1", "Hello")
    return forum


def test_an_answer_comes_without_the_words_that_it_quotes(site, gm):
    converse(site, gm)


def test_the_russian_interface(tmp_path):
    with running_forum(tmp_path, language="ru") as site:
        gm = site.user("Мастер")
        forum = converse(site, gm)
        post = publish(forum, "Итоги хода")
        assert is_recent(post)
        gm.edit(post.page, post.id, "Итоги хода, исправленные")
        edited = forum.thread()[-1]
        assert edited.edited
        assert edited.edited_at >= post.time
        with pytest.raises(ForumError, match=r"refused the password.*пароль"):
            visit(post.page, Credentials("Мастер", "не тот")).thread()
        gm.put_on_moderation()
        with pytest.raises(HeldForModeration):
            publish(forum, "Ещё итоги")
