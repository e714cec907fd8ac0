"""What the network tests share: a client that never really sleeps, and the look for a post."""

from zoneinfo import ZoneInfo

from pbp.forum.client import Forum
from pbp.forum.http.credentials import Credentials
from pbp.forum.pages.page import ReadingHints

HINTS = ReadingHints(zone=ZoneInfo("UTC"))


def visit(url, credentials=None, *, cache=None, hints=HINTS, sleep=lambda seconds: None):
    return Forum(url, hints, credentials=credentials, cache=cache, gap=0, sleep=sleep)


def as_gm(fake, **options):
    return visit(fake.thread_url, Credentials("gm", fake.password("gm")), **options)


def publish(forum, text):
    def find():
        return next((post for post in forum.thread() if text in post.text), None)

    return forum.reply(text, find=find, subject="Turn")


def ids(posts):
    return [post.id for post in posts]


def requests_to(server, part):
    return [request for request in server.log if part in f"{request.method} {request.path}"]


def stored_in(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir()).decode()
