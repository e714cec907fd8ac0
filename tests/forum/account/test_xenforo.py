"""XenForo 2, on a mock."""

import re

import pytest

from pbp.forum.account.outcomes import HeldForModeration
from pbp.forum.errors import ForumError
from pbp.forum.http.credentials import Credentials
from pbp.forum.profiles.account_profile import load_account
from tests.club import GM, Club
from tests.forum.fake_xenforo import FakeXenForo
from tests.forum.visits import as_gm, ids, publish, requests_to, stored_in, visit


@pytest.fixture
def site():
    with FakeXenForo() as server:
        server.add("gm", "Welcome")
        yield server


def orders(envelope):
    return envelope.sender == "masha" and "pbp" in envelope.subject


def test_a_reply_waits_out_flood_control_and_stands_once(site):
    slept, site.flood = [], 1
    assert publish(as_gm(site, sleep=slept.append), "Итоги").author == "gm"
    assert (slept, len(site.posts), requests_to(site, "POST")[0].form["remember"]) == ([18], 2, "1")


@pytest.mark.parametrize("fault", ["", "lost answer"])
def test_a_held_reply_redirects_as_a_success_and_is_not_one(site, fault):
    site.moderated = True
    site.fail(fault, when="add-reply")
    with pytest.raises(HeldForModeration):
        publish(as_gm(site), "Итоги")
    assert len(site.queue) == 1


def test_a_wrong_password_and_a_second_factor_are_named(site):
    with pytest.raises(ForumError, match=r"refused the password.*Incorrect password"):
        visit(site.thread_url, Credentials("gm", "wrong")).thread()
    site.two_step = True
    with pytest.raises(ForumError, match="second factor"):
        as_gm(site).thread()


def test_only_the_senders_messages_come_from_a_long_conversation(site, tmp_path):
    site.message("gm", "masha", "pbp turn 1", "Your move?")
    site.message("masha", "gm", "PRIVATE", "PRIVATE")
    known = [site.converse(site.conversations[0], "masha", f"move {number}") for number in range(25)]
    assert ids(as_gm(site, cache=tmp_path).inbox(orders)) == known
    assert not requests_to(site, "talk.2") and "PRIVATE" not in stored_in(tmp_path)
    site.conversations[0].messages[-1].text = "edited"
    assert as_gm(site, cache=tmp_path).inbox(orders, known, thorough=False) == []
    assert as_gm(site, cache=tmp_path).inbox(orders, known)[-1].words == "edited"
    site.converse(site.conversations[0], "masha", "again")
    assert as_gm(site, cache=tmp_path).inbox(orders, known, thorough=False)[-1].words == "again"


@pytest.mark.parametrize(
    ("thread", "login"),
    [
        ("threads/a.1/page-2", "login/"),
        ("index.php?threads/a.1/", "index.php?login/"),
        ("f/posts/5/", "f/login/"),
    ],
)
def test_addresses_follow_the_threads(thread, login):
    account = load_account("xenforo2")
    assert account.address(account.login_url, f"https://f.example/{thread}") == f"https://f.example/{login}"


def test_a_hidden_turn_is_played_and_an_edited_order_is_seen_before_it_closes(site, tmp_path):
    club = Club(tmp_path / "game", site, login=True, orders={"via": "messages"})
    club.post()
    club.close()
    club.post()
    club.whisper("Ваня", "move 3")
    club.run()
    site.conversations[-1 - (site.conversations[-1].members[0] == GM)].messages[0].text = "move 4"
    club.close()
    assert "4" in club.orders["Ваня"]
    club.post()
    club.act(lambda table: table.forum.send_message("ivan", "pbp", "Read as: move 4"))
    assert (club.turn.number, site.conversations[-1].members) == (3, (GM, "ivan"))


def test_a_theme_that_names_senders_only_in_attributes(site):
    def restyled(request):
        answer = serve(request)
        answer.body = re.sub(r'<(ul class="structItem-parts"|h4).*?</(ul|h4)>', "", answer.body)
        answer.body = re.sub(r'--conversation(Message)?"', r'\g<0> data-author="masha"', answer.body)
        return answer

    serve, site.respond = site.respond, restyled
    site.message("masha", "gm", "pbp", "move 3")
    assert [(one.author, one.words) for one in as_gm(site).inbox(orders)] == [("masha", "move 3")]
