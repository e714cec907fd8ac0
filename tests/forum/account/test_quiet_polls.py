"""A poll that finds nothing new costs at most three requests, however full the inbox."""

import pytest

from pbp.forum.client import Bookmark
from pbp.forum.http.credentials import Credentials
from tests.fake_forum import FakeForum
from tests.forum.fake_discourse import KEY, MockDiscourse
from tests.forum.fake_xenforo import FakeXenForo
from tests.forum.visits import ids, visit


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


def test_what_was_read_but_never_recorded_is_read_again(tmp_path):
    with FakeXenForo() as site:
        site.add("gm", "Hello")
        order = site.message("masha", "gm", "pbp", "move 3")
        for _ in range(50):
            site.message("stranger", "gm", "Hello", "Hello")
        for _ in range(2):
            forum = visit(site.thread_url, Credentials("gm", site.password("gm")), cache=tmp_path)
            assert ids(forum.inbox(lambda one: one.sender == "masha", thorough=False)) == [order]
