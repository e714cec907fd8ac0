"""A poll that finds nothing new costs at most three requests, however full the inbox."""

import re

import pytest

from pbp.forum.client import Bookmark
from pbp.forum.http.credentials import Cookie, Credentials
from tests.fake_forum import Answer, FakeForum, LoopbackServer
from tests.forum.fake_discourse import KEY, MockDiscourse
from tests.forum.fake_xenforo import FakeXenForo
from tests.forum.visits import ids, visit
from tests.shared import SHARED, needs_shared


@pytest.mark.parametrize("orders", [0, 3])
@pytest.mark.parametrize(
    ("engine", "credentials"),
    [
        (FakeForum, None),
        (FakeXenForo, None),
        (MockDiscourse, KEY),
        (MockDiscourse, Credentials("gm", "PASSWORD")),
    ],
)
def test_with_600_other_conversations(tmp_path, engine, credentials, orders):
    with engine() as site:
        site.page_size = 30
        for _ in range(40):
            site.add("gm", "Hello")
        for number in range(orders + 600):
            site.message("masha" if number < orders else "stranger", "gm", "pbp", "move 3")
        known, since = [], None
        for new in (orders, 0, 1, 0):
            site.log.clear()
            with visit(
                site.thread_url, credentials or Credentials("gm", site.password("gm")), cache=tmp_path
            ) as forum:
                last = forum.thread(since=since)[-1]
                messages = forum.inbox(lambda one: one.sender == "masha", known, thorough=False)
            assert len(messages) == new
            assert since is None or len(site.log) <= 3 + new
            if since and not new:
                site.message("masha", "gm", "pbp", "move 4")
            known, since = known + ids(messages), Bookmark(last.id, last.page)


@needs_shared
@pytest.mark.parametrize(
    ("engine", "thread", "inbox", "row", "size"),
    [
        (
            "mybb",
            "thread_p4_user",
            "pm_inbox",
            r"<!-- start: private_messagebit -->.*?private_messagebit -->",
            20,
        ),
        (
            "smf",
            "thread_held_author",
            "pm_popup",
            r'<div class="unread_notify">.*?</div>\s*</div>\s*</div>',
            600,
        ),
    ],
)
def test_with_600_messages_in_a_captured_inbox(tmp_path, engine, thread, inbox, row, size):
    def captured(name):
        return (SHARED / f"forums/captured/{engine}/{name}.html").read_text("utf-8")

    def respond(request):
        if "game" in request.path:
            return Answer(re.sub(r'rel="prev"|pagination_\w+|nav_page|page=|topic=', "", captured(thread)))
        top = 600 - size * int(request.path.partition("page=")[2] or 0)
        first = re.search(row, captured(inbox), re.S)
        rows = "".join(re.sub(r"(pmid|pmsg)=1", rf"\1={top - place}", first[0]) for place in range(size))
        link = f'<a class="pagination_next" href="?page={(600 - top) // size + 1}">Next</a>' * (top > size)
        rest = re.sub(row, "", captured(inbox)[first.end() :], flags=re.S)
        return Answer(link + captured(inbox)[: first.start()] + rows + rest)

    browser = Credentials(cookies=(Cookie("127.0.0.1", "/", False, None, "session", "1"),))
    with LoopbackServer(respond) as site:
        for listed, requests in ((600, 1 + 600 // size), (size, 2)):
            envelopes = []
            site.log.clear()
            with visit(f"{site.url}/index.php?game", browser, cache=tmp_path) as forum:
                forum.thread()
                assert forum.inbox(envelopes.append, thorough=False) == []
            assert (len(envelopes), len(site.log)) == (listed, requests)


def test_what_was_read_but_never_recorded_is_read_again(tmp_path):
    with FakeXenForo() as site:
        site.add("gm", "Hello")
        order = site.message("masha", "gm", "pbp", "move 3")
        for _ in range(50):
            site.message("stranger", "gm", "Hello", "Hello")
        for _ in range(2):
            forum = visit(site.thread_url, Credentials("gm", site.password("gm")), cache=tmp_path)
            assert ids(forum.inbox(lambda one: one.sender == "masha", thorough=False)) == [order]
