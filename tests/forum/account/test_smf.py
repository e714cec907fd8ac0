"""Exchanges captured from SMF 2.1.4, replayed."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from pbp.forum.account.outcomes import HeldForModeration, NotPosted
from pbp.forum.client import Bookmark
from pbp.forum.errors import ForumError, NotAThread
from tests.forum.replay import GM, POSTED, Replay, mock  # noqa: F401
from tests.forum.visits import HINTS, ids, visit
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

LOGIN = "/index.php?PHPSESSID=bfip4bvkf1crjtti3j6rgun8vb&action=login2"
FORM, REPLY = "/index.php?action=post;topic=2.0", "/index.php?action=post2;start=0;board=1"
POPUP, FOLDER = "/index.php?action=pm;sa=popup", "/index.php?action=pm;f=inbox;start=0;sort=date;desc"
TAKEN = "/index.php?topic=2.new#new"


@pytest.fixture
def smf(mock):  # noqa: F811
    return Replay(mock, "smf", "http://127.0.0.1:18203", "/index.php?topic=2.0")


def logins(smf, *answers):
    smf.on("GET", smf.thread, "thread_p1_guest", "thread_p1_user")
    smf.on("GET", "/index.php?action=login", "login")
    for answer in answers:
        smf.on("POST", LOGIN, answer, status=403 if "too_soon" in answer else 200)
    smf.on("GET", "/index.php?action=login2;sa=check;member=2", "/index.php")
    smf.on("GET", "/index.php", "index_after_login")


def reply(smf, taken_at):
    return smf.member().reply(
        "Ход 2", find=lambda: POSTED if len(smf.sent) >= taken_at else None, subject="Итоги"
    )


@pytest.mark.parametrize("first", [[], ["error_login_too_soon"]])
def test_a_login_sends_the_forms_fields_of_random_name(smf, first):
    logins(smf, *first, "/index.php?action=login2;sa=check;member=2")
    assert len(smf.visit().page().posts) == 15
    assert smf.sent[-1].keys() == {"user", "passwrd", "cookielength", "cfa7560291", "bb464f50"}
    assert len([pause for pause in smf.slept if pause > 2]) == len(smf.sent) == len(first) + 1


def test_a_wrong_password_is_sent_once(smf):
    smf.on("GET", smf.thread, "thread_p1_guest", "thread_p1_guest")
    logins(smf, "error_wrong_password")
    forum = smf.visit()
    for _ in range(2):
        with pytest.raises(ForumError, match=r"refused the password.*Password incorrect"):
            forum.page()
    assert len(smf.sent) == 1


def test_a_missing_topic_is_named(smf):
    smf.on("GET", smf.thread, "thread_missing")
    with pytest.raises(NotAThread) as refusal:
        smf.visit(None).thread()
    assert refusal.value.cause == "missing"


def test_a_reply_has_no_smileys_and_is_no_preview_or_draft(smf):
    smf.on("GET", FORM, "reply_form")
    smf.on("POST", REPLY, TAKEN)
    assert reply(smf, taken_at=1) == POSTED
    (sent,) = smf.sent
    assert sent.keys() >= {"topic", "subject", "message", "last_msg", "seqnum", "edad29dae3f9", "ns", "post"}
    assert not sent.keys() & {"preview", "save_draft", "attachment[]"}


@pytest.mark.parametrize(
    ("refusal", "status", "wait"),
    [("error_flood", 403, 6), ("reply_new_replies_warning", 200, 1), ("error_seqnum_reused", 403, 1)],
)
def test_a_passing_refusal_is_waited_out_with_a_fresh_form(smf, refusal, status, wait):
    smf.on("GET", FORM, "reply_form")
    smf.on("POST", REPLY, refusal, TAKEN, status=status)
    assert reply(smf, taken_at=2) == POSTED
    assert (wait in smf.slept, len(smf.sent), smf.urls.count(smf.site + FORM)) == (True, 2, 2)


def test_a_post_that_is_too_long_is_not_retried(smf):
    smf.on("GET", FORM, "reply_form")
    smf.on("POST", REPLY, "error_too_long")
    with pytest.raises(NotPosted, match="20000 characters"):
        reply(smf, taken_at=9)
    assert len(smf.sent) == 1


def test_the_form_tells_that_a_post_will_be_held(smf):
    form = (SHARED / "forums/captured/smf/reply_form.html").read_text("utf-8")
    field = '<input type="hidden" name="not_approved" value="2">'
    smf.mock.get(smf.site + FORM, re.sub('(?=<input type="hidden" name="last_msg")', field, form))
    smf.on("POST", REPLY, TAKEN)
    with pytest.raises(HeldForModeration):
        reply(smf, taken_at=9)


def test_a_held_post_does_not_stand(smf):
    page = "/index.php?topic=2.15"
    smf.on("GET", page, "thread_held_author")
    forum = smf.visit()
    assert ids(forum.thread(since=Bookmark("17", smf.site + page))) == ["17", "18", "19", "20", "21"]
    assert ids(forum.held()) == ["22"]


def test_newest_first_is_read_oldest_first_and_leaves_no_page_to_return_to(smf):
    smf.on("GET", smf.thread, "thread_p1_newest_first")
    posts = smf.visit().thread(since=Bookmark("9", ""))
    assert (ids(posts), {post.page for post in posts}) == (list(map(str, range(4, 19))), {""})


def opened(smf, wanted, **options):
    for number, page in ((1, "pm_view"), (3, "pm_view_bcc"), (5, "pm_view_answer_with_quote")):
        smf.on("GET", f"/index.php?action=pm;f=inbox;pmsg={number}", page)
    smf.on("GET", smf.thread, "thread_p1_user")
    hints = replace(HINTS, now=datetime(2027, 1, 4, 17, tzinfo=UTC))
    return visit(smf.site + smf.thread, GM, hints=hints).inbox(wanted, **options)


@pytest.mark.parametrize(
    ("address", "page"), [(POPUP, "pm_popup"), (FOLDER, "pm_inbox_all"), (FOLDER, "pm_inbox_one")]
)
def test_messages_are_their_senders_in_any_list(smf, address, page):
    smf.on("GET", address, page)
    messages = opened(
        smf, lambda one: one.sender == "alice" and "Ход 1" in one.subject, thorough=address == FOLDER
    )
    assert [(post.id, post.author, post.author_id, post.words) for post in messages] == [
        ("1", "alice", "3", "Тайный ход: иду на B2 :)"),
        ("5", "alice", "3", "Потом на B3."),
    ]
    assert messages[0].time == datetime(2027, 1, 4, 16, 42, tzinfo=UTC)


def test_a_conversation_gives_the_senders_messages_and_not_the_gms_answers(smf):
    smf.on("GET", FOLDER, "pm_inbox_conversation")
    smf.on("GET", "/index.php?action=pm;f=inbox;pmsg=5", "pm_inbox_conversation")
    assert ids(opened(smf, lambda one: one.subject == "Re: Ход 1")) == ["1", "5"]


def test_a_quick_look_with_nothing_wanted_marks_nothing_read(smf):
    smf.on("GET", POPUP, "pm_popup")
    assert opened(smf, lambda one: False, thorough=False) == []
    assert [url for url in smf.urls if "action=pm" in url] == [smf.site + POPUP]


def test_an_expired_login_is_renewed_for_the_inbox(smf):
    logins(smf, "/index.php?action=login2;sa=check;member=2")
    smf.on("GET", POPUP, "pm_inbox_as_guest", "pm_popup")
    assert smf.visit().inbox(lambda one: False, thorough=False) == []
    assert len(smf.sent) == 2


def test_a_message_is_sent_without_following_the_redirect_that_marks_all_read(smf):
    smf.on("GET", "/index.php?action=pm;sa=send", "pm_compose")
    smf.on("POST", "/index.php?action=pm;sa=send2", "/index.php?action=pm;f=inbox;l=-1;done=sent")
    smf.member().send_message("Smith, J.", "Тема", "Текст")
    (sent,) = smf.sent
    assert (sent["to"], sent["bcc"], sent["subject"], sent["message"]) == ('"Smith, J."', "", "Тема", "Текст")
    assert smf.urls[-1].endswith("send2")
