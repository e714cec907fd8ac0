"""A mock Discourse, whose addresses, headers and answers follow Discourse's source and API schema."""

import base64
import itertools
import json
import re
from urllib.parse import parse_qs, urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import padding

from pbp.forum.http.credentials import Credentials
from tests.fake_forum import Answer, LoopbackServer
from tests.forum.visits import visit

USERS = {"gm": 1, "masha": 2, "stranger": 3}
KEY = Credentials("gm", api_key="SECRET")
FOR_CRAWLERS = (
    '<html><head><meta name="generator" content="Discourse 3.4.0"></head><body class="crawler">'
    '<div id="post_1" class="topic-body crawler-post"><span class="creator">gm</span>'
    '<div class="post">Welcome</div></div></body></html>'
)


def answer(status=200, **fields):
    return Answer(json.dumps(fields), status)


class MockDiscourse(LoopbackServer):
    """Topic 7 is public. The others are the GM's conversations, listed two a page, the latest first."""

    def __init__(self):
        super().__init__(self._route)
        self.topics, self.titles, self.verdict = {7: []}, {}, None
        self.thread_url = f"{self.url}/forum/t/the-game/7/33"
        self.page_size, self.second_factor = 2, False
        self._ids = itertools.count(100, 3)

    def add(self, author, text, topic=7, title="", **more):
        self.titles |= {topic: title} if title else {}
        post = {
            "id": next(self._ids),
            "username": author,
            "user_id": USERS.setdefault(author, len(USERS) + 1),
            "post_type": 1,
        }
        post |= {"cooked": f"<p>{text}</p>", "created_at": "2027-01-13T21:00:00.000Z", "version": 1, **more}
        self.topics.setdefault(topic, []).append(post)
        return str(post["id"])

    def message(self, sender, to, subject, text):
        return self.add(sender, text, max(self.topics) + 1, subject)

    def visit(self, credentials=None, **options):
        return visit(self.thread_url, credentials, **options)

    def approve(self, link):
        """The code that a member is shown after approving an application."""
        query = {name: value for name, (value,) in parse_qs(urlsplit(link).query).items()}
        assert query.keys() >= {"application_name", "client_id"} and query["scopes"] == "read,write"
        payload = json.dumps({"key": "OWN", "nonce": query["nonce"], "push": False, "api": 4}).encode()
        public = serialization.load_pem_public_key(query["public_key"].encode())
        return base64.encodebytes(public.encrypt(payload, padding.PKCS1v15())).decode()

    def _route(self, request):
        served = self._serve(request)
        if "_t=GOOD" in request.headers.get("Cookie", ""):
            served.headers["X-Discourse-Username"] = "gm"
        return served

    def _log_in(self, form):
        if (form["login"], form["password"]) != ("gm", "PASSWORD"):
            return answer(error="Incorrect username, email or password")
        if self.second_factor:
            return answer(error="The method is invalid.", reason="invalid_second_factor_method")
        return Answer("{}", 200, {"Set-Cookie": "_t=GOOD; Path=/"})

    def _serve(self, request):
        address, key = urlsplit(request.path), request.headers.get("Api-Key")
        path, query = address.path.removeprefix("/forum"), parse_qs(address.query)
        if key and (key, request.headers.get("Api-Username", "gm")) != ("SECRET", "gm"):
            return answer(403, errors=["The API username or key is invalid."], error_type="invalid_access")
        key = key or request.headers.get("User-Api-Key") == "OWN"
        member = key or "_t=GOOD" in request.headers.get("Cookie", "")
        if path == "/session/csrf.json":
            return answer(csrf="TOKEN")
        if request.method == "POST" and not key and request.headers.get("X-CSRF-Token") != "TOKEN":
            return Answer('["BAD CSRF"]', 403)
        if path == "/session":
            return self._log_in(request.form)
        if not path.endswith(".json"):
            return Answer(FOR_CRAWLERS)
        if (found := re.fullmatch(r"/t/(\d+)(/posts)?\.json", path)) and (member or found[1] == "7"):
            posts = self.topics[int(found[1])]
            if found[2]:
                batch = [post for post in posts if str(post["id"]) in query["post_ids[]"]]
                return answer(post_stream={"posts": batch[:20]})
            return answer(post_stream={"posts": posts[:20], "stream": [post["id"] for post in posts]})
        if member and path == "/session/current.json":
            return answer(current_user={"id": 1, "username": "gm"})
        if member and path == "/topics/private-messages/gm.json":
            return self._inbox(int(query["page"][0]))
        if member and (request.method, path) == ("POST", "/posts.json"):
            form = request.form
            topic = int(form.get("topic_id", 99))
            return self.verdict or answer(id=self.add("gm", form["raw"], topic, form.get("title", "")))
        return Answer("", 404)

    def _inbox(self, page):
        listed = [
            {
                "id": topic,
                "title": self.titles[topic],
                "highest_post_number": len(self.topics[topic]),
                "posters": [{"user_id": user} for user in {post["user_id"] for post in self.topics[topic]}],
            }
            for topic in sorted(self.titles, key=lambda topic: -self.topics[topic][-1]["id"])
        ]
        start, end = self.page_size * page, self.page_size * (page + 1)
        more = {"more_topics_url": f"?page={page + 1}"} if listed[end:] else {}
        users = [{"id": user, "username": name} for name, user in USERS.items()]
        return answer(users=users, topic_list={"topics": listed[start:end], **more})
