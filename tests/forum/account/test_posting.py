"""Posting exactly once, and the inbox, on the phpBB look-alike."""

import pytest

from pbp.forum.account.outcomes import HeldForModeration, NotPosted
from pbp.forum.account.sending import ATTEMPTS
from pbp.forum.errors import ForumError
from tests import fake_pages
from tests.fake_forum import Answer
from tests.forum.visits import as_gm, ids, publish, requests_to, stored_in, visit

REPLY = "POST /posting.php"


def texts(fake):
    return [post.text for post in fake.posts[1:]]


def answer_with(fake, part, answer):
    serve = fake.respond
    fake.respond = lambda one: answer if part in f"{one.method} {one.path}" else serve(one)


@pytest.mark.parametrize("fault", ["lost answer", "cut off", "half page"])
def test_a_reply_whose_answer_is_lost_is_found_and_not_sent_again(fake, fault):
    fake.fail(fault, when=REPLY)
    assert publish(as_gm(fake), "Summary").id == fake.posts[-1].id
    assert len(requests_to(fake, REPLY)) == 1


def test_a_reply_that_shows_up_late_is_waited_for(fake):
    fake.fail("504", when=REPLY)
    forum = as_gm(fake, sleep=lambda seconds: seconds == 5 and fake.add("gm", "Summary"))
    assert publish(forum, "Summary").text == "Summary"
    assert len(requests_to(fake, REPLY)) == 1


@pytest.mark.parametrize("fault", ["lost request", "500", "404"])
def test_silence_is_an_unknown_fate_and_never_a_reason_to_send_again(fake, fault):
    fake.fail(fault, when=REPLY)
    with pytest.raises(ForumError, match="not known") as error:
        publish(as_gm(fake), "Summary")
    assert not isinstance(error.value, NotPosted)
    assert len(requests_to(fake, REPLY)) == 1


@pytest.mark.parametrize("fault", ["429", "login page"])
def test_a_sure_refusal_is_tried_again(fake, fault):
    fake.fail(fault, when=REPLY)
    publish(as_gm(fake), "Summary")
    assert texts(fake) == ["Summary"]


def test_flood_control_the_post_review_and_an_expired_login_in_one_go(fake):
    def meddle(request):
        if request.method == "POST" and "posting" in request.path:
            match len(requests_to(fake, REPLY)):
                case 1:
                    fake.add("Маша", "Me first")
                case 3:
                    fake.end_sessions()

    fake.flood, fake.before = 1, meddle
    publish(as_gm(fake), "Summary")
    assert (texts(fake), len(requests_to(fake, REPLY))) == (["Me first", "Summary"], 4)


def test_the_thread_is_read_before_a_retry(fake):
    fake.flood = 1
    publish(as_gm(fake, sleep=lambda seconds: seconds == 16 and fake.add("gm", "Summary")), "Summary")
    assert texts(fake) == ["Summary"]


def test_endless_flood_control_ends_in_a_sure_no(fake):
    fake.flood = 99
    with pytest.raises(NotPosted, match="so soon"):
        publish(as_gm(fake), "Summary")
    assert len(requests_to(fake, REPLY)) == ATTEMPTS


def test_a_bot_check_is_not_pressed(fake):
    fake.fail("bot check", times=None, when=REPLY)
    with pytest.raises(NotPosted, match="bot check"):
        publish(as_gm(fake), "Summary")
    assert len(requests_to(fake, REPLY)) == 1


def test_a_moderated_reply_is_sent_once(fake):
    fake.moderated = True
    with pytest.raises(HeldForModeration):
        publish(as_gm(fake), "Summary")
    assert len(requests_to(fake, REPLY)) == 1


def test_a_message_goes_to_a_member_and_to_no_one_else(fake):
    fake.add("Маша", "Hello")
    as_gm(fake).send_message("Маша", "Turn", "Secret")
    for to in ("Nobody", "Маша\ngm"):
        with pytest.raises(NotPosted):
            as_gm(fake).send_message(to, "Turn", "Secret")
    assert [(message.to, message.text) for message in fake.messages] == [("Маша", "Secret")]


def test_a_message_whose_form_has_moved_does_not_pass_for_sent(fake):
    serve = fake.respond
    moved = Answer("", 307, {"Location": "/new/ucp.php"})
    fake.respond = lambda request: moved if "post" in request.form else serve(request)
    with pytest.raises(ForumError, match="not known"):
        as_gm(fake).send_message("gm", "Turn", "Secret")


def tagged(envelope):
    return envelope.sender == "Маша" and "pbp" in envelope.subject


def test_a_paged_inbox_is_read_back_to_what_is_known_and_the_rest_stays_shut(fake, tmp_path):
    wanted = []
    for number in range(12):
        wanted.append(fake.message("Маша", "gm", "pbp", f"[quote]hold[/quote]move {number}"))
        fake.message("Маша", "gm", "PRIVATE", "PRIVATE")
        fake.message("Stranger", "gm", "pbp", "PRIVATE")
    messages = as_gm(fake, cache=tmp_path).inbox(tagged)
    assert [message.words for message in messages] == [f"move {number}" for number in range(12)]
    assert [request.path.rpartition("=")[2] for request in requests_to(fake, "mode=view")] == wanted
    assert "PRIVATE" not in stored_in(tmp_path)
    fake.log.clear()
    assert ids(as_gm(fake, cache=tmp_path).inbox(tagged, known=wanted[:-1])) == wanted[-1:]
    assert len(requests_to(fake, "ucp.php")) == 2


@pytest.mark.parametrize("fault", ["half page", "login page", "bot check", "404"])
@pytest.mark.parametrize("where", ["folder=inbox", "mode=view"])
def test_a_failed_inbox_is_never_an_empty_one(fake, fault, where):
    fake.message("Маша", "gm", "pbp", "move 3")
    fake.fail(fault, times=None, when=where)
    with pytest.raises(ForumError):
        as_gm(fake).inbox(tagged)


def test_a_full_inbox_is_an_error(fake):
    held = '<form id="viewfolder"><a href="./ucp.php?i=pm&amp;release=1">Release</a></form>'
    answer_with(fake, "i=pm", Answer(fake_pages.frame("Inbox", held, "gm")))
    with pytest.raises(ForumError, match="is full"):
        as_gm(fake).inbox(tagged)


def test_a_subject_is_cut_to_the_forms_length(fake):
    as_gm(fake).send_message("gm", "s" * 200, "Text")
    assert fake.messages[0].subject == "s" * 120


def test_a_guest_sends_nothing(fake):
    with pytest.raises(NotPosted, match="only with a login"):
        publish(visit(fake.thread_url), "Summary")
    assert not requests_to(fake, "POST")
