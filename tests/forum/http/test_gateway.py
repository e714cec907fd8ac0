"""Politeness, limits, and where secrets may go."""

import gzip
import socket
import stat
import time
from datetime import UTC, datetime, timedelta
from email.utils import formatdate

import pytest
import responses

from pbp.forum.errors import ForumError
from pbp.forum.http.cache import MAX_PAGES, Cache, KeptPage
from pbp.forum.http.credentials import Cookie
from pbp.forum.http.exchange import TooSlow, Unreachable
from pbp.forum.http.gateway import Gateway, Limits, RateLimited
from tests.fake_forum import Answer, LoopbackServer
from tests.forum.visits import visit


def gateway(server, **options):
    return Gateway(server.url, **{"gap": 0, "sleep": lambda seconds: None, **options})


@pytest.fixture
def server():
    with LoopbackServer(lambda request: Answer("Hello")) as server:
        yield server


def test_it_says_who_it_is_and_leaves_a_gap(server):
    slept = []
    polite = gateway(server, gap=50, sleep=slept.append)
    for _ in range(3):
        assert polite.get(server.url).body == b"Hello"
    assert len(slept) == 2
    assert all(0 < pause <= 50 for pause in slept)
    assert server.log[0].headers["User-Agent"].startswith("pbp-referee/")


def test_an_unchanged_page_is_not_sent_again_and_an_edit_is_seen(fake, tmp_path):
    def text():
        return visit(fake.thread_url, cache=tmp_path).thread()[0].text

    assert text() == text() == "Welcome"
    fake.edit(fake.posts[0].id, "Edited")
    assert text() == "Edited"
    assert [request.status for request in fake.log] == [200, 304, 200]


def test_a_spoilt_cache_counts_as_none(fake, tmp_path):
    visit(fake.thread_url, cache=tmp_path).thread()
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    assert visit(fake.thread_url, cache=tmp_path).thread()[0].text == "Welcome"


def test_a_short_retry_after_is_waited_out(server):
    slept = []
    server.fail("429", retry_after=20)
    assert gateway(server, sleep=slept.append, clock=lambda: 1000.0).get(server.url).status == 200
    assert 20 in slept


@pytest.mark.parametrize("status", ["429", "503"])
@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_retry_after_holds_later_runs_back(server, tmp_path, status, as_date):
    now = time.time()
    server.fail(status, retry_after=formatdate(now + 600, usegmt=True) if as_date else 600)

    def run(later):
        return gateway(server, cache=Cache(tmp_path), clock=lambda: now + later).get(server.url)

    for later in (0, 300):
        with pytest.raises(RateLimited, match="Try again in"):
            run(later)
    assert len(server.log) == 1
    assert run(601).status == 200


@pytest.mark.parametrize("nonsense", ["soon", "-5", "1e9", "Sun, 99 Foo 99999999 25:61:61 GMT"])
def test_a_senseless_retry_after_is_ignored(server, nonsense):
    server.fail("429", retry_after=nonsense)
    assert gateway(server).get(server.url).status == 200


@pytest.mark.parametrize("fault", ["hang", "drip"])
def test_the_total_time_is_bounded(server, fault):
    server.respond = lambda request: Answer("x" * 10_000)
    server.fail(fault, times=None)
    with pytest.raises(TooSlow):
        gateway(server, limits=Limits(total=0.1)).get(server.url)


@pytest.mark.parametrize("packed", [False, True])
def test_the_size_is_bounded_after_unpacking(server, packed):
    body = b"x" * (2**20 + 1)
    answer = Answer(gzip.compress(body), headers={"Content-Encoding": "gzip"}) if packed else Answer(body)
    server.respond = lambda request: answer
    assert gateway(server).get(server.url).body == body
    with pytest.raises(ForumError, match="limit of 1 MB"):
        gateway(server, limits=Limits(size=2**20)).get(server.url)


def test_no_connection_is_told_from_no_answer():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/?sid=SESSION"
        with pytest.raises(Unreachable) as error:
            Gateway(url, gap=0).post(url, [], {})
    assert "SESSION" not in str(error.value)


@pytest.mark.parametrize("form", ["ftp://{}/", "{}/thread", "http://gm:SECRET@{}/", "http://[{}/", ""])
def test_an_unusable_address_is_refused_unquoted(server, form):
    with pytest.raises(ForumError, match="not a web address") as error:
        Gateway(form.format(server.url.removeprefix("http://")))
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize("status", [301, 302, 307])
def test_secrets_do_not_follow_a_redirect_to_another_origin(server, status):
    back = Answer("", 302, {"Location": f"{server.url}/back", "Set-Cookie": "sid=PLANTED; Path=/"})
    with LoopbackServer(lambda request: back) as other:
        away = Answer("", status, {"Location": other.url})
        server.respond = lambda request: Answer("Home") if request.path == "/back" else away
        ours = gateway(server)
        ours.secret_headers = {"Api-Key": "SECRET"}
        ours.set_cookies([Cookie("127.0.0.1", "/", False, None, "sid", "SECRET")])
        assert ours.get(server.url).body == b"Home"
        assert ours.post(server.url, [("password", "SECRET")], {}).status == status
    assert len(other.log) == 1
    assert "SECRET" not in str(other.log)
    assert {(one.headers["Api-Key"], one.headers["Cookie"]) for one in server.log} == {
        ("SECRET", "sid=SECRET")
    }


@pytest.mark.parametrize(
    ("host", "kept"),
    [
        ("forum.club.example", ["forum.club.example", ".club.example"]),
        ("localhost", ["localhost", ".localhost"]),
    ],
)
def test_a_browsers_cookies_for_other_sites_are_dropped(host, kept):
    ours = Gateway(f"https://{host}/")  # Nothing is fetched.
    others = ["club.example", ".lub.example", "mail.club.example", ".bank.example"]
    ours.set_cookies(Cookie(domain, "/", False, None, domain, "1") for domain in kept + others)
    assert {cookie.name for cookie in ours.cookies()} == set(kept)


def test_reads_are_retried_and_writes_are_not(server):
    server.fail("500", times=2)
    assert gateway(server).get(server.url).status == 200
    server.fail("500")
    with pytest.raises(ForumError, match="500"):
        gateway(server).post(server.url, [], {})
    assert [request.method for request in server.log] == ["GET", "GET", "GET", "POST"]


def with_secrets(url, host):
    ours = Gateway(url, gap=0)
    ours.secret_headers = {"Api-Key": "key"}
    ours.set_cookies([Cookie(host, "/", False, None, "session", "value")])
    return ours


def test_no_form_is_sent_elsewhere_and_no_netrc_is_read(server, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password mine")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    with LoopbackServer(lambda request: Answer("", 302, {"Location": server.url})) as forum:
        ours = with_secrets(forum.url, "127.0.0.1")
        ours.get(forum.url)
        with pytest.raises(ForumError, match="another address"):
            ours.post(server.url, [("password", "mine")], {})
    assert {"Api-Key", "Cookie", "Authorization"} & set(forum.log[0].headers) == {"Api-Key", "Cookie"}
    assert [{"Api-Key", "Cookie", "Authorization"} & set(seen.headers) for seen in server.log] == [set()]


@responses.activate
def test_secrets_follow_an_upgrade_but_no_downgrade():
    responses.get("http://forum.test/a", status=301, headers={"Location": "https://forum.test/b"})
    responses.get("https://forum.test/b", status=301, headers={"Location": "http://forum.test/c"})
    responses.get("http://forum.test/c", body="end")
    with_secrets("http://forum.test/", "forum.test").get("http://forum.test/a")
    for header in ("Api-Key", "Cookie"):
        assert [header in call.request.headers for call in responses.calls] == [True, True, False]


def test_kept_pages_are_private_and_few(tmp_path):
    cache = Cache(tmp_path / "cache")
    for number in range(MAX_PAGES + 3):
        cache.set_page(str(number), KeptPage({"If-None-Match": "1"}, "", b"hidden"))
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "cache").iterdir()]
    assert modes == [0o600] * MAX_PAGES


def test_the_forums_clock_is_told_by_its_answers(fake):
    moment = datetime(2031, 5, 6, 7, 8, 9, tzinfo=UTC)
    fake.clock = lambda: moment
    with visit(fake.thread_url) as forum:
        assert forum.now() is None
        forum.thread()
        assert moment <= forum.now() < moment + timedelta(minutes=1)
