"""Discourse, on a mock."""

import re
from urllib.parse import urlsplit

import pytest

from pbp.forum.account.outcomes import HeldForModeration, NotPosted
from pbp.forum.client import Bookmark
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.http.credentials import Cookie, Credentials
from pbp.forum.pages.page import read_page
from tests.fake_forum import BOT_CHECK, Answer
from tests.forum.fake_discourse import FOR_CRAWLERS, KEY, MockDiscourse, answer
from tests.forum.visits import HINTS, ids, publish, requests_to, stored_in


@pytest.fixture
def site():
    with MockDiscourse() as server:
        server.add("gm", "Welcome")
        yield server


def orders(envelope):
    return envelope.sender == "masha" and "pbp" in envelope.subject


def test_a_guest_finds_the_engine_and_reads_the_stream_in_batches(site):
    written = [site.add("masha", f"Post {number}") for number in range(30)]
    site.add("gm", "Pinned", post_type=3)
    written += [site.add("masha", f"Post {number}") for number in range(30)]
    forum = site.visit()
    assert ids(forum.thread())[1:] == written
    assert (forum.engine, len(requests_to(site, "posts.json"))) == ("discourse", 3)
    assert len(site.visit().page().posts) == 20


@pytest.mark.parametrize("deleted", [False, True])
def test_a_poll_of_2000_posts_begins_at_the_bookmark(site, tmp_path, deleted):
    written = [site.add("masha", "Hello") for _ in range(2000)]
    if deleted:
        del site.topics[7][-5]
    for requests in (3, 2):  # With a cold cache, and then with a warm one.
        site.log.clear()
        posts = site.visit(cache=tmp_path).thread(since=Bookmark(written[-5], f"{site.url}/forum/t/7"))
        assert (ids(posts), len(site.log)) == (written[-5 + deleted :], requests)


def test_a_deletion_between_the_stream_and_a_batch_means_reading_again(site):
    written = [site.add("masha", "Hello") for _ in range(30)]
    site.before = lambda request: len(site.log) == 2 and site.topics[7].pop(25)
    assert ids(site.visit(KEY).thread())[1:] == written[:24] + written[25:]


@pytest.mark.parametrize(
    ("page", "cause"),
    [(Answer('{"post_stream": {"po'), "partial"), (Answer(""), "partial"), (Answer("", 404), "missing")]
    + [(Answer(BOT_CHECK, status), "bot check") for status in (200, 403, 503)],
)
def test_anything_but_the_topic_names_its_cause(site, page, cause):
    site.respond = lambda request: page
    with pytest.raises(NotAThread) as refusal:
        site.visit(KEY).thread()
    assert refusal.value.cause == cause


def test_a_wrong_key_is_named_and_not_quoted(site, tmp_path):
    with pytest.raises(NotAThread, match="API key") as refusal:
        site.visit(Credentials("gm", api_key="WRONG"), cache=tmp_path).thread()
    assert "WRONG" not in str(refusal.value) + stored_in(tmp_path)


def test_a_name_that_no_header_can_carry_is_left_to_the_key(site):
    assert site.visit(Credentials("Мастер", api_key="SECRET")).thread()


def test_live_cookies_serve_while_stale_ones_and_wrong_passwords_are_errors(site):
    def cookies(value):
        return Credentials(cookies=(Cookie("127.0.0.1", "/", False, None, "_t", value),))

    message = site.add("masha", "move 3", 8, "pbp")
    assert ids(site.visit(cookies("GOOD")).inbox(orders)) == [message]
    assert publish(site.visit(cookies("GOOD")), "Summary").author == "gm"
    with pytest.raises(NotAThread, match="as a guest"):
        site.visit(cookies("STALE")).thread()
    with pytest.raises(ForumError, match="refused the password"):
        site.visit(Credentials("gm", "wrong")).thread()


def test_a_forum_that_shows_guests_nothing_is_still_known_for_discourse(site):
    serve, door = site.respond, re.sub("<div.*</div>", "Log in", FOR_CRAWLERS)
    site.respond = lambda request: serve(request) if ".json" in request.path else Answer(door)
    assert site.visit().engine == "discourse"


def test_only_wanted_conversations_are_opened_and_only_the_senders_posts_returned(site, tmp_path):
    site.add("gm", "Your move?", 8, "pbp turn 1")
    first = site.add("masha", "move 3", 8)
    site.add("stranger", "hold", 8)
    site.add("masha", "PRIVATE", 9, "PRIVATE")
    site.add("stranger", "PRIVATE", 10, "pbp")
    second = site.add("masha", "move 4", 11, "pbp turn 2")
    messages = site.visit(KEY, cache=tmp_path).inbox(orders)
    assert [(post.id, post.words) for post in messages] == [(first, "move 3"), (second, "move 4")]
    assert {urlsplit(one.path).path for one in requests_to(site, "/t/")} == {
        "/forum/t/8.json",
        "/forum/t/11.json",
    }
    assert not re.search("PRIVATE|SECRET|move", stored_in(tmp_path))


def test_later_polls_see_edits_and_answers_and_leave_old_conversations_shut(site, tmp_path):
    known = [site.add("masha", "move 3", 8, "pbp"), site.add("masha", "move 4", 9, "pbp")]

    def poll():
        return [post.words for post in site.visit(KEY, cache=tmp_path).inbox(orders, known)]

    poll()
    site.topics[9][0]["cooked"] = "move 5"
    assert poll() == ["move 5"]
    site.add("masha", "move 6", 8)
    assert poll()[-1] == "move 6"


@pytest.mark.parametrize(("fault", "tries"), [("429", 2), ("lost answer", 1), ("half page", 1), ("", 1)])
def test_a_reply_stands_once(site, fault, tries):
    slept = []
    site.fail(fault, when="POST", retry_after=7)
    assert publish(site.visit(KEY, sleep=slept.append), "Итоги").author == "gm"
    assert (len(site.topics[7]), len(requests_to(site, "POST"))) == (2, tries)
    assert (7 in slept) == (fault == "429")


@pytest.mark.parametrize(
    ("verdict", "error", "words"),
    [
        (answer(action="enqueued", success=True, pending_count=1), HeldForModeration, "moderator"),
        (answer(422, action="create_post", errors=["Body is too short"]), NotPosted, "too short"),
        (Answer("Too many", 429, {"Retry-After": "3600"}), NotPosted, "60 min"),
        (Answer("Bad gateway", 502), ForumError, "not known"),
    ],
)
def test_a_reply_that_does_not_stand_says_why(site, verdict, error, words):
    site.verdict = verdict
    with pytest.raises(error, match=words) as caught:
        publish(site.visit(KEY), "Итоги")
    assert (caught.type, len(requests_to(site, "POST"))) == (error, 1)


def test_a_message_is_private(site):
    site.visit(KEY).send_message("masha", "pbp turn 1", "Text")
    form = site.log[-1].form
    assert (form["archetype"], form["target_recipients"]) == ("private_message", "masha")
    assert len(site.topics[7]) == 1


def test_a_whisper_is_hidden_text(site):
    site.add("masha", "move 3", post_type=4)
    whisper = site.visit(KEY).thread()[-1]
    assert (whisper.words, whisper.hidden) == ("", "move 3")


def test_a_password_logs_in_once_and_then_posts_and_reads_messages(site, tmp_path):
    message = site.add("masha", "move 3", 8, "pbp")
    for text in ("One", "Two"):
        forum = site.visit(Credentials("gm", "PASSWORD"), cache=tmp_path)
        assert (publish(forum, text).author, ids(forum.inbox(orders))) == ("gm", [message])
    assert len(requests_to(site, "POST /forum/session")) == 1
    assert "PASSWORD" not in stored_in(tmp_path)


def test_a_second_factor_is_not_worked_around(site):
    site.second_factor = True
    with pytest.raises(ForumError, match=r"second factor.*--user-key"):
        site.visit(Credentials("gm", "PASSWORD")).thread()


def test_a_members_key_waits_out_its_minute(site):
    slept = []
    site.fail("429", retry_after=55)
    assert site.visit(Credentials("gm", user_key="OWN"), sleep=slept.append).thread()
    assert max(slept) > 50


def test_a_fourth_reply_in_a_row_says_what_to_do(site):
    site.verdict = answer(422, errors=["No more than 3 consecutive replies are allowed."])
    with pytest.raises(NotPosted, match="Ask a player to post"):
        publish(site.visit(KEY), "Итоги")


def test_an_empty_shell_is_not_called_a_login_page(site):
    shell = re.sub(
        "<div.*</div>", '<form id="hidden-login-form"><input type="password"></form>', FOR_CRAWLERS
    )
    site.respond = lambda request: Answer(shell)
    for read in (site.visit().thread, lambda: read_page(shell.encode(), None, HINTS)):
        with pytest.raises(NotAThread, match="loads them afterwards"):
            read()
