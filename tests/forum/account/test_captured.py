"""Exchanges captured from phpBB 3.3.15 and MyBB 1.8.37, replayed."""

from contextlib import nullcontext
from datetime import UTC, datetime

import pytest

from pbp.forum.account.inbox import InboxFull
from pbp.forum.account.outcomes import HeldForModeration, NotPosted
from pbp.forum.client import Bookmark
from pbp.forum.errors import ForumError, NotAThread
from tests.forum.replay import GM, POSTED, Replay, mock  # noqa: F401
from tests.forum.visits import ids
from tests.shared import needs_shared

pytestmark = needs_shared


@pytest.fixture
def phpbb(mock):  # noqa: F811
    return Replay(mock, "phpbb", "http://127.0.0.1:18081", "/viewtopic.php?t=2")


@pytest.fixture
def mybb(mock):  # noqa: F811
    return Replay(mock, "mybb", "http://127.0.0.1:18082", "/showthread.php?tid=1")


@pytest.fixture(params=["phpbb", "mybb"])
def either(request):
    return request.getfixturevalue(request.param)


PHPBB_LOGIN = "/ucp.php?mode=login&sid=55d4da62f44395ade91ab0cb7f3b8543"
PHPBB_REPLY = "/posting.php?mode=reply&t=2"
MYBB_REPLY = "/newreply.php?tid=1&processed=1"


def logins(site, *answers):
    if site.engine == "phpbb":
        site.on("GET", "/ucp.php?mode=login", "login")
        site.on("POST", PHPBB_LOGIN, *answers or ["/index.php"])
        site.on("GET", "/index.php", "index_after_login")
    else:
        site.on("GET", "/member.php?action=login", "login")
        site.on("POST", "/member.php", *answers or ["login_result"])


def replies(site, *answers, forms=("reply_form",)):
    phpbb = site.engine == "phpbb"
    site.on("GET", PHPBB_REPLY if phpbb else "/newreply.php?tid=1", *forms)
    site.on("POST", PHPBB_REPLY if phpbb else MYBB_REPLY, *answers)


def accepted(site):
    return "/viewtopic.php?p=35#p35" if site.engine == "phpbb" else "reply_result"


def reply(site, taken_at):
    """The post stands once that many forms have been sent."""
    return site.member().reply(
        "Ход 2", find=lambda: POSTED if len(site.sent) >= taken_at else None, subject="Итоги"
    )


def test_a_guests_view_leads_to_a_login_with_the_forms_own_fields(either):
    either.on("GET", either.thread, "thread_p1_guest", "thread_p1_user")
    logins(either)
    assert len(either.visit().page().posts) == 10
    (sent,) = either.sent
    assert (sent["username"], sent["password"]) == ("gm_bot", "test-pass-123")
    needed = {
        "phpbb": {"redirect", "creation_time", "form_token", "sid", "login", "autologin"},
        "mybb": {"remember", "action", "url", "my_post_key"},
    }
    assert sent.keys() >= needed[either.engine]


def test_a_wrong_password_is_sent_once(either):
    either.on("GET", either.thread, "thread_p1_guest")
    logins(either, "error_wrong_password")
    forum = either.visit()
    for _ in range(2):
        with pytest.raises(ForumError, match=r"refused the password.*(incorrect password|invalid username)"):
            forum.page()
    assert len(either.sent) == 1


def test_a_login_form_called_invalid_is_no_wrong_password(either):
    either.on("GET", either.thread, "thread_p1_guest", "thread_p1_user")
    if either.engine == "phpbb":
        logins(either, "error_login_form_invalid", "/index.php")
    else:
        logins(either, "error_form_invalid", "login_result")
    assert either.visit().page().posts


def test_phpbb_forms_wait_two_seconds(phpbb):
    phpbb.on("GET", phpbb.thread, "thread_p1_guest")
    logins(phpbb)
    replies(phpbb, accepted(phpbb))
    reply(phpbb, taken_at=2)
    assert len([pause for pause in phpbb.slept if pause > 2]) == len(phpbb.sent) == 2


def test_a_view_that_stays_a_guests_is_an_error(either):
    either.on("GET", either.thread, "thread_p1_guest")
    logins(either)
    with pytest.raises(NotAThread, match="as a guest"):
        either.visit().page()
    assert len(either.visit(None).page().posts) == 10


def test_only_the_wanted_message_is_opened_after_a_fresh_login(either):
    phpbb = either.engine == "phpbb"
    view = "/ucp.php?i=pm&mode=view&f=0&p=1" if phpbb else "/private.php?action=read&pmid=1"
    either.on(
        "GET", "/ucp.php?i=pm&folder=inbox" if phpbb else "/private.php", "pm_inbox_as_guest", "pm_inbox"
    )
    either.on("GET", view, "pm_view")
    logins(either)
    forum, envelopes = either.member(), []
    (message,) = forum.inbox(lambda one: envelopes.append(one) or one.sender == "alice")
    assert sorted((one.sender, one.subject) for one in envelopes) == [
        ("alice", "Ход 1"),
        ("Борис", "Ход Бориса"),
    ]
    assert (message.id, message.author, message.author_id) == ("1", "alice", "59" if phpbb else "3")
    assert message.words == "Тайный ход: иду на B2 :)"
    assert message.time == datetime(2027, 1, 2, 16, 50 if phpbb else 49, tzinfo=UTC)
    assert forum.inbox(lambda one: one.sender == "alice", known={"1"}) == []
    assert either.urls.count(either.site + view) == 1


def test_a_reply_has_no_signature_or_smileys_and_is_no_preview(either):
    replies(either, accepted(either))
    assert reply(either, taken_at=1) == POSTED
    (sent,) = either.sent
    assert (sent["subject"], sent["message"]) == ("Итоги", "Ход 2")
    needed = {
        "phpbb": {"post", "form_token", "topic_cur_post_id", "disable_smilies"},
        "mybb": {"submit", "my_post_key", "posthash", "tid", "postoptions[disablesmilies]"},
    }
    assert sent.keys() >= needed[either.engine]
    assert not sent.keys() & {"preview", "previewpost", "savedraft", "attach_sig", "postoptions[signature]"}


def test_a_guests_reply_form_is_not_filled_in(either):
    replies(either, accepted(either), forms=("reply_as_guest", "reply_form"))
    logins(either)
    reply(either, taken_at=2)
    assert ["message" in sent for sent in either.sent] == [False, True]


@pytest.mark.parametrize(
    ("engine", "refusal", "wait"),
    [
        ("phpbb", "error_form_invalid", 1),
        ("phpbb", "reply_post_review", 0),
        ("phpbb", "error_flood", 16),
        ("mybb", "error_form_invalid", 1),
        ("mybb", "error_flood", 53),
    ],
)
def test_a_passing_refusal_is_waited_out(request, engine, refusal, wait):
    site = request.getfixturevalue(engine)
    replies(site, refusal, accepted(site))
    assert reply(site, taken_at=2) == POSTED
    assert len(site.sent) == 2
    assert wait in site.slept


@pytest.mark.parametrize(
    ("engine", "refusal", "words"),
    [("phpbb", "error_font_size", "up to size 200"), ("mybb", "error_too_many_images", "12 images")],
)
def test_a_lasting_refusal_is_quoted_and_not_retried(request, engine, refusal, words):
    site = request.getfixturevalue(engine)
    replies(site, refusal)
    with pytest.raises(NotPosted, match=words):
        reply(site, taken_at=9)
    assert len(site.sent) == 1


def test_a_duplicate_on_mybb_means_that_the_post_stands(mybb):
    replies(mybb, "reply_duplicate")
    assert reply(mybb, taken_at=1) == POSTED
    assert len(mybb.sent) == 1


def test_a_reply_that_mybb_merges_is_found_in_the_earlier_post(mybb):
    replies(mybb, "reply_result")
    last_page = f"{mybb.thread}&page=4"
    mybb.on("GET", last_page, "thread_p4_after_merge")
    forum, since = mybb.member(), Bookmark("32", mybb.site + last_page)

    def find():
        return next((post for post in forum.thread(since=since) if "Второй подряд." in post.text), None)

    post = forum.reply("Второй подряд.", find=find, subject="Итоги")
    assert (post.id, post.text.startswith("Ход 2. Итоги."), len(mybb.sent)) == ("33", True, 1)


def test_a_message_on_phpbb_adds_its_recipient_first(phpbb):
    phpbb.on("GET", "/ucp.php?i=pm&mode=compose", "pm_compose")
    action = "/ucp.php?i=pm&mode=compose&action=post&sid=23359c79f5358d2fa4a1fb2336fff0f8"
    phpbb.on("POST", action, "pm_compose", "pm_sent")
    phpbb.member().send_message("alice", "Тема", "Текст")
    adding, sending = phpbb.sent
    assert (adding["username_list"], "add_to" in adding, "post" in adding) == ("alice", True, False)
    assert (sending["subject"], sending["message"], "post" in sending) == ("Тема", "Текст", True)


def test_a_message_on_mybb_goes_to_one_recipient(mybb):
    mybb.on("GET", "/private.php?action=send", "pm_compose")
    mybb.on("POST", "/private.php", "pm_sent")
    forum = mybb.member()
    forum.send_message("alice", "Тема", "Текст")
    with pytest.raises(NotPosted, match="several recipients"):
        forum.send_message("alice, Борис", "Тема", "Текст")
    (sent,) = mybb.sent
    assert (sent["to"], sent["bcc"], sent["message"]) == ("alice", "", "Текст")


def test_past_the_end_phpbb_shows_its_last_page(phpbb):
    path = f"{phpbb.thread}&start=990"
    phpbb.on("GET", path, "thread_past_end")
    assert ids(phpbb.visit(None).thread(since=Bookmark("33", phpbb.site + path))) == ["32", "33"]


def test_past_the_end_mybb_shows_page_one_which_is_never_taken_for_the_next(mybb):
    mybb.on("GET", mybb.thread, "thread_p1_guest")
    mybb.on("GET", f"{mybb.thread}&page=2", "thread_p2_guest")
    mybb.on("GET", f"{mybb.thread}&page=3", "thread_past_end")
    with pytest.raises(ForumError, match="do not follow on"):
        mybb.visit(None).thread()


@pytest.mark.parametrize("credentials", [None, GM])
def test_a_missing_thread_is_named_and_costs_no_login(either, credentials):
    either.on("GET", either.thread, "thread_missing", status=404 if either.engine == "phpbb" else 200)
    with pytest.raises(NotAThread) as refusal:
        either.visit(credentials).thread()
    assert (refusal.value.cause, either.sent) == ("missing", [])


@pytest.fixture
def second_phpbb(mock):  # noqa: F811
    return Replay(mock, "phpbb", "http://127.0.0.1:18201", "/viewtopic.php?t=5")


def test_a_reply_that_phpbb_or_mybb_holds_is_sent_once(either):
    replies(either, "reply_held")
    with pytest.raises(HeldForModeration):
        reply(either, taken_at=9)
    assert len(either.sent) == 1


@pytest.mark.parametrize(
    ("engine", "page", "standing"),
    [("phpbb", "thread_held_author", ["31", "32", "33"]), ("mybb", "thread_held_author_shown", ["32", "33"])],
)
def test_a_held_post_that_its_author_sees_does_not_stand_and_is_not_sent_again(
    request, engine, page, standing
):
    site = request.getfixturevalue(engine)
    site.on("GET", site.thread, page)
    forum = site.visit()
    assert (ids(forum.thread()), ids(forum.held())) == (standing, ["34"])
    with pytest.raises(HeldForModeration):
        forum.reply(forum.held()[0].text, find=lambda: None, subject="Итоги")
    assert site.sent == []


def test_newest_first_on_phpbb_is_overridden_in_the_address(second_phpbb):
    site = second_phpbb
    site.on("GET", site.thread, "thread_newest_first")
    site.on("GET", f"{site.thread}&sd=a&sk=t&st=0", "thread_newest_first_sd_a")
    site.on("GET", f"{site.thread}&start=10&sd=a&sk=t&st=0", "thread_missing", status=500)
    with pytest.raises(ForumError, match="HTTP 500"):
        site.visit().thread()
    assert [url.partition("t=5")[2] for url in site.urls[:3]] == [
        "",
        "&sd=a&sk=t&st=0",
        "&start=10&sd=a&sk=t&st=0",
    ]


@pytest.mark.parametrize("listed", ["pm_inbox_after_delete", "pm_inbox_full"])
def test_phpbb_is_asked_to_release_what_a_full_inbox_held(phpbb, listed):
    phpbb.on("GET", "/ucp.php?i=pm&folder=inbox", listed)
    release = "/ucp.php?i=ucp_pm&mode=view&folder=0&release=1"
    phpbb.on("GET", release, "pm_inbox_full" if "full" in listed else "pm_inbox_after_release")
    phpbb.on("GET", "/ucp.php?i=pm&mode=view&action=view_folder&f=0&st=0&sk=t&sd=d&start=25", "pm_inbox")
    subjects = []
    with pytest.raises(InboxFull) if "full" in listed else nullcontext():
        phpbb.member().inbox(lambda envelope: subjects.append(envelope.subject))
    assert ("Ход 2" in subjects, phpbb.urls.count(phpbb.site + release)) == ("full" not in listed, 1)
