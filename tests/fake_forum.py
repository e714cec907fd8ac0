"""A small phpBB look-alike on a free loopback port, which a test fills, watches and breaks at will.

    with FakeForum() as forum:                      # or the `fake_forum` fixture
        post_id = forum.add("Маша", "move 3", time=moment)
        forum.edit(post_id, "move 4", time=later)   # with no time, the edit leaves no mark
        forum.delete(post_id)
        forum.message("Маша", "gm", "[game] orders", "pass Оля", time=moment)
        forum.fail("500", times=3, when="start=10")
        ...                                         # read forum.thread_url; log in with forum.password("gm")

Every name is a member. `add(..., topic=2)` fills another thread, at `topic_url(2)`.

To look at: `posts` (topic 1; each has id, author, text, time), `messages` (also subject, to) and `log`
(a `Request` for each: method, path, headers, form, status).

To set: `clock` (dates what is added with no time, and the `Date` header), `page_size`, `members_only`,
`moderated`, `flood` (refuse this many next posts as too soon), `login_extra` (HTML in the login form), and
`before` (called with each `Request` before it is served, to change the thread in mid-read).
`moderated` keeps replies in `queue`, where only their author sees them, until `approve()`. `newest_first` is
every member's setting, `miscount` makes pagers count that many posts more than there are, and `inbox_limit`
puts further messages on hold until their link is followed.
`end_sessions()` expires every login. Thread pages carry an ETag. A reply meets the post review if the thread
grew after its form was served.

`fail(kind, times=1, when="", ...)` spoils the next `times` requests (None: all, until `mend()`) whose
"METHOD /path" contains `when`. A client retries a read, so a lasting fault needs `times=None`. Kinds:
    "429" (with `retry_after=`), or any other status, such as "500" and "404"
    "half page"      the first half, as if it were the whole
    "cut off"        the connection closes half way
    "redirect loop", "login page", "bot check"
    "first page"     page 1, whichever was asked for
    "hang"           no answer until `mend()` or the end
    "drip"           a byte every 20 ms
    "lost answer"    the request takes effect and the connection closes; use when="POST /posting.php"
    "lost request"   the connection closes and nothing happens

pbp waits two seconds before it sends a phpBB form. Pass `sleep=`, or write `NO_FORM_DELAY` to the game's
profiles/phpbb.toml. To meet a hang sooner, patch `pbp.forum.http.gateway.LIMITS`.
"""

import hashlib
import itertools
import secrets
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests import fake_pages as pages

TOO_SOON = "You cannot make another post so soon after your last."
NO_FORM_DELAY = "[account]\nform_delay = 0\n"
BOT_CHECK = (
    "<html><head><title>Just a moment...</title></head><body><div id='challenge-form'></div></body></html>"
)


@dataclass
class Written:
    id: str
    author: str
    author_id: str
    text: str
    time: datetime
    edited_at: datetime | None = None
    subject: str = ""
    to: str = ""
    held: bool = False


@dataclass
class Request:
    method: str
    path: str
    headers: dict
    form: dict
    status: int | None = None
    fields: list = field(default_factory=list)
    """The form, with its repeated names."""


@dataclass
class Answer:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Fault:
    kind: str
    times: int | None
    when: str
    retry_after: int | str | None


class LoopbackServer:
    """Serves `respond(request) -> Answer`, with the log and the faults."""

    def __init__(self, respond):
        self.respond = respond
        self.log = []
        self.clock = lambda: datetime.now(UTC)
        self.before = lambda request: None
        self._faults = []
        self._lock = threading.RLock()
        self._mended = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.mend()
        self._server.shutdown()
        self._server.server_close()

    def fail(self, kind, times=1, when="", retry_after=None):
        self._mended.clear()
        self._faults.append(Fault(kind, times, when, retry_after))

    def mend(self):
        self._faults.clear()
        self._mended.set()

    def _take_fault(self, request):
        for fault in self._faults:
            if fault.times != 0 and fault.when in f"{request.method} {request.path}":
                fault.times = fault.times and fault.times - 1
                return fault
        return Fault("", 0, "", None)

    def _answer(self, request):
        """The answer, or None for silence, and the kind of fault."""
        with self._lock:
            self.log.append(request)
            self.before(request)
            fault = self._take_fault(request)
            match fault.kind:
                case status if status.isdigit():
                    wait = {} if fault.retry_after is None else {"Retry-After": str(fault.retry_after)}
                    answer = Answer(f"<html><body><h1>Error {status}</h1></body></html>", int(status), wait)
                case "redirect loop":
                    answer = Answer("", 302, {"Location": request.path})
                case "login page":
                    answer = Answer(pages.login())
                case "bot check":
                    answer = Answer(BOT_CHECK, 403)
                case "first page":
                    answer = self.respond(
                        Request("GET", request.path.split("&start=")[0], request.headers, {})
                    )
                case "hang" | "lost request":
                    answer = None
                case "" | "half page" | "cut off" | "drip" | "lost answer":
                    if fault.kind:
                        request.headers.pop("If-None-Match", None)
                    answer = self.respond(request)
                case unknown:
                    raise ValueError(f"No such fault: {unknown}")
            return answer, fault.kind


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        owner = self.server.owner
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = Request(
            self.command,
            self.path,
            dict(self.headers),
            dict(parse_qsl(sent)),
            fields=parse_qsl(sent, keep_blank_values=True),
        )
        answer, fault = owner._answer(request)
        if fault == "hang":
            owner._mended.wait()
        if answer is None or fault == "lost answer":
            self.connection.shutdown(socket.SHUT_RDWR)
            return
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        body = body[: len(body) // 2] if fault == "half page" else body
        request.status = answer.status
        self.send_response(answer.status)
        headers = {"Content-Type": "text/html; charset=UTF-8", "Content-Length": len(body), **answer.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        while fault == "drip" and body and not owner._mended.wait(0.02):
            body = body[self.wfile.write(body[:1]) :]
        self.wfile.write(body[: len(body) // 2] if fault == "cut off" else body)
        self.close_connection |= fault == "cut off"

    do_GET = do_POST = serve

    def date_time_string(self, timestamp=None):
        return super().date_time_string(self.server.owner.clock().timestamp())

    def handle(self):
        with suppress(OSError):  # The client hung up, or was killed.
            super().handle()

    def log_message(self, *_):
        pass


class FakeForum(LoopbackServer):
    def __init__(self, page_size=10):
        super().__init__(self._route)
        self.page_size = page_size
        self.members_only = self.moderated = self.newest_first = False
        self.queue = []
        self.miscount = 0
        self.inbox_limit = None
        self.flood = 0
        self.login_extra = ""
        self.posts = []
        self.messages = []
        self.thread_url = self.topic_url(1)
        self._topics = {1: self.posts}
        # As on a busy forum, the posts of one thread do not have consecutive ids.
        self._ids = map(str, itertools.count(101, 3))
        self._members = {}
        self._sessions = {}

    def topic_url(self, topic):
        return f"{self.url}/viewtopic.php?t={topic}"

    def password(self, name):
        return "pw-" + hashlib.sha256(name.encode()).hexdigest()[:12]

    def add(self, author, text, time=None, topic=1):
        post = self._write(author, text, time)
        self._topics.setdefault(topic, []).append(post)
        return post.id

    def edit(self, post_id, text, time=None):
        topic, place = self._locate(post_id)
        post = self._topics[topic][place]
        post.text, post.edited_at = text, time or post.edited_at

    def delete(self, post_id):
        topic, place = self._locate(post_id)
        del self._topics[topic][place]

    def message(self, sender, to, subject, text, time=None):
        held = self.inbox_limit is not None and len(self._inbox(to)) >= self.inbox_limit
        self.messages.append(self._write(sender, text, time, subject=subject, to=to, held=held))
        return self.messages[-1].id

    def approve(self):
        for post in self.queue:
            post.held = False
        self.posts[:] = sorted(self.posts + self.queue, key=lambda post: int(post.id))
        self.queue.clear()

    def end_sessions(self):
        self._sessions.clear()

    def _write(self, author, text, time, **more):
        author_id = self._members.setdefault(author, str(len(self._members) + 2))
        return Written(next(self._ids), author, author_id, text, time or self.clock(), **more)

    def _locate(self, post_id):
        for topic, posts in self._topics.items():
            for place, post in enumerate(posts):
                if post.id == post_id:
                    return topic, place
        return 0, 0

    def _route(self, request):
        address = urlsplit(request.path)
        query = dict(parse_qsl(address.query))
        viewer = self._sessions.get(request.headers.get("Cookie", "").partition("phpbb3_sid=")[2][:32])
        if query.get("mode") == "login":
            return self._login(request)
        if not viewer and (self.members_only or address.path in ("/ucp.php", "/posting.php")):
            return Answer(pages.login())
        match address.path, query.get("mode"):
            case "/viewtopic.php", _:
                return self._thread(request, query, viewer)
            case "/posting.php", "reply":
                return self._reply(request, int(query["t"]), viewer)
            case "/ucp.php", "compose":
                return self._compose(request, viewer)
            case "/ucp.php", "view" if "p" in query:
                return Answer(
                    pages.message(next(m for m in self._inbox(viewer) if m.id == query["p"]), viewer)
                )
            case "/ucp.php", _:
                return self._folder(request, query, viewer)
            case "/viewforum.php", _ if "f" not in query:
                return Answer(pages.notice("The forum you selected does not exist.", viewer), 404)
        return Answer(pages.frame("Index", "", viewer))

    def _inbox(self, viewer):
        return [message for message in reversed(self.messages) if message.to == viewer and not message.held]

    def _folder(self, request, query, viewer):
        marked = [value for name, value in request.fields if name.startswith("marked_msg_id")]
        if request.form.get("mark_option") == "delete_marked":
            return Answer(pages.confirmation(marked, viewer))
        if "confirm" in request.form:
            self.messages[:] = [message for message in self.messages if message.id not in marked]
            return Answer(pages.notice("Deleted.", viewer))
        on_hold = [message for message in self.messages if message.held and message.to == viewer]
        while "release" in query and on_hold and len(self._inbox(viewer)) < self.inbox_limit:
            on_hold.pop(0).held = False
        start = int(query.get("start", 0))
        return Answer(pages.inbox(self._inbox(viewer), start, self.page_size, viewer, bool(on_hold)))

    def _thread(self, request, query, viewer):
        topic, start = int(query.get("t", 0)), int(query.get("start", 0))
        if "p" in query:
            topic, start = self._locate(query["p"])
        if not (posts := self._topics.get(topic)):
            return Answer(pages.notice("The requested topic does not exist.", viewer), 404)
        posts = posts + [post for post in self.queue if post.author == viewer]
        if self.newest_first and viewer and query.get("sd") != "a":
            posts.reverse()
        if self.miscount and start >= len(posts):
            return Answer(pages.notice("The requested page does not exist.", viewer), 404)
        start = min(start, len(posts) - 1) // self.page_size * self.page_size
        page = pages.thread(
            topic, posts, start, self.page_size, viewer, "&amp;sd=a" * ("sd" in query), self.miscount
        ).encode()
        tag = f'"{hashlib.sha1(page).hexdigest()}"'
        unchanged = request.headers.get("If-None-Match") == tag
        return Answer(b"" if unchanged else page, 304 if unchanged else 200, {"ETag": tag})

    def _login(self, request):
        if request.method == "GET":
            return Answer(pages.login(extra=self.login_extra))
        name = request.form.get("username", "")
        if request.form.get("password") != self.password(name):
            return Answer(pages.login("You have specified an incorrect password."))
        session = secrets.token_hex(16)
        self._sessions[session] = name
        cookie = f"phpbb3_sid={session}; Path=/; HttpOnly"
        return Answer("", 302, {"Location": f"/index.php?sid={session}", "Set-Cookie": cookie})

    def _reply(self, request, topic, viewer):
        last, error = self._topics[topic][-1].id, ""
        if "post" in request.form and request.form["topic_cur_post_id"] == last:
            if self.flood:
                self.flood -= 1
                error = TOO_SOON
            elif self.moderated:
                self.queue.append(self._write(viewer, request.form["message"], None, held=True))
                return Answer(pages.notice("It awaits a moderator.", viewer, f"./viewtopic.php?t={topic}"))
            else:
                post_id = self.add(viewer, request.form["message"].replace("\r\n", "\n"), topic=topic)
                return Answer("", 302, {"Location": f"/viewtopic.php?p={post_id}#p{post_id}"})
        return Answer(pages.editor(request.path, {"topic_cur_post_id": last}, viewer, error))

    def _compose(self, request, viewer):
        form = request.form
        if "post" in form and "address_list" in form:
            if self.flood:
                self.flood -= 1
                return Answer(
                    pages.editor(request.path, {"address_list": form["address_list"]}, viewer, TOO_SOON)
                )
            sent = self.message(viewer, form["address_list"], form["subject"], form["message"])
            return Answer(pages.notice("Sent.", viewer, f"./ucp.php?i=pm&mode=view&p={sent}"))
        if "add_to" in form and form["username_list"] in self._members:
            return Answer(pages.editor(request.path, {"address_list": form["username_list"]}, viewer))
        return Answer(pages.editor(request.path, {}, viewer, "No such member." if form else ""))


@pytest.fixture
def fake_forum():
    with FakeForum() as forum:
        yield forum
