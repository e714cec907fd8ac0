"""Exchanges captured from running forums, served again through `responses`."""

from urllib.parse import parse_qsl

import pytest
import responses

from pbp.forum.http.credentials import Credentials
from pbp.forum.posts import Post
from tests.forum.visits import visit
from tests.shared import SHARED

GM = Credentials("gm_bot", "test-pass-123")
POSTED = Post("35", "gm_bot")


class Replay:
    """Each address answers with its pages in turn, and then repeats the last. A path is a redirect."""

    def __init__(self, mock, engine, site, thread):
        self.mock, self.engine, self.site, self.thread = mock, engine, site, thread
        self.slept = []

    def on(self, method, path, *pages, status=200):
        query_matters = [
            lambda request: (request.url.partition("?")[2] == path.partition("?")[2], "another query")
        ]
        url = self.site + path.partition("?")[0]
        for page in pages:
            if page.startswith("/"):
                answer = {"status": 302, "headers": {"Location": page, "Set-Cookie": "sid=fresh; Path=/"}}
            else:
                body = (SHARED / "forums" / "captured" / self.engine / f"{page}.html").read_bytes()
                answer = {"status": status, "body": body}
            self.mock.add(method, url, match=query_matters, **answer)

    def visit(self, credentials=GM, path=None):
        return visit(self.site + (path or self.thread), credentials, sleep=self.slept.append)

    def member(self):
        self.on("GET", self.thread, "thread_p1_user")
        forum = self.visit()
        assert forum.engine == self.engine
        return forum

    @property
    def sent(self):
        posts = (call.request for call in self.mock.calls if call.request.method == "POST")
        return [dict(parse_qsl(request.body, keep_blank_values=True)) for request in posts]

    @property
    def urls(self):
        return [call.request.url for call in self.mock.calls]


@pytest.fixture
def mock():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield mock
