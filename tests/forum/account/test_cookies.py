"""A browser's cookies on every engine, and a polled DM.am room."""

from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest

from pbp.forum.account.outcomes import NotPosted
from pbp.forum.client import Bookmark
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.http.credentials import Cookie, Credentials
from pbp.forum.http.gateway import Reply
from pbp.forum.pages.account_page import AccountPage
from pbp.forum.profiles.account_profile import load_account
from tests.fake_forum import Answer, LoopbackServer
from tests.forum.sites import SITES
from tests.forum.visits import HINTS, publish, requests_to, stored_in, visit
from tests.shared import SHARED, needs_shared

_VBULLETIN = (
    '<a href="login.php?do=logout&amp;logouthash=1562-6c9">Out</a>',
    '<a href="register.php">Join</a>',
)
_PUNBB = ('<li id="navlogout"><a href="login.php?action=out">Out</a></li>', '<li id="navlogin">In</li>')
# What each engine shows a member, and a guest. XenForo says it in the <html> tag.
DOORS = {
    "phpbb": (
        '<li class="icon-logout"><a href="./ucp.php?mode=logout&amp;sid=1">Out</a></li>',
        '<li class="icon-logout"><a href="./ucp.php?mode=login">In</a></li>',
    ),
    "mybb": ('<a href="member.php?action=logout&amp;logoutkey=1">Out</a>', '<a href="member.php">In</a>'),
    "xenforo1": ('<html class="Public NoJs LoggedIn">', '<html class="Public NoJs LoggedOut">'),
    "xenforo2": ('<html data-logged-in="true">', '<html data-logged-in="false">'),
    "vbulletin3": _VBULLETIN,
    "vbulletin4": _VBULLETIN,
    "smf": ('<a href="index.php?action=logout;a1=b2">Out</a>', '<a href="index.php?action=login">In</a>'),
    "invision": ('<a id="elUserLink" href="#elUserLink_menu">GM</a>', '<a id="elUserSignIn">In</a>'),
    "fluxbb": _PUNBB,
    "mybbru": _PUNBB,
}


def browser(value):
    return Credentials(cookies=(Cookie("127.0.0.1", "/", False, None, "session", value),))


def site_of(engine, body="move 3"):
    site = replace(next(site for site in SITES.values() if site.engine == engine), pager="")

    def respond(request):
        door = DOORS[engine][request.headers.get("Cookie") != "session=GOOD"]
        tag, markup = ("<html>", door) if door.startswith("<html") else ("<body>", f"<body>{door}")
        return Answer(site.html(body).replace(tag, markup))

    server = LoopbackServer(respond)
    server.thread_url = f"{server.url}/{site.pages[0]}"
    return server


@pytest.mark.parametrize("engine", DOORS)
def test_a_members_page_is_read_and_a_guests_is_an_error(engine, tmp_path):
    with site_of(engine) as server:
        assert visit(server.thread_url, browser("GOOD"), cache=tmp_path).thread()[0].words == "move 3"
        with pytest.raises(NotAThread, match="as a guest"):
            visit(server.thread_url, browser("STALE"), cache=tmp_path).thread()
    assert not requests_to(server, "POST")
    assert "GOOD" not in stored_in(tmp_path)


@pytest.mark.parametrize("engine", [engine for engine in DOORS if not engine.startswith("xenforo")])
def test_a_logout_link_in_a_post_does_not_pass_for_a_login(engine):
    with site_of(engine, DOORS[engine][0]) as server, pytest.raises(NotAThread, match="as a guest"):
        visit(server.thread_url, browser("STALE")).thread()


def test_cookies_are_not_enough_to_post_where_pbp_knows_no_form():
    with site_of("xenforo1") as server, pytest.raises(NotPosted, match="paste"):
        publish(visit(server.thread_url, browser("GOOD")), "Summary")
    assert not requests_to(server, "POST")


def test_a_cookie_that_the_forum_replaces_is_used_in_the_next_run(tmp_path):
    with site_of("smf") as server:
        serve = server.respond

        def rotate(request):
            expected = f"session={len(server.log)}"
            request.headers["Cookie"] = "session=GOOD" if request.headers["Cookie"] == expected else ""
            return replace(serve(request), headers={"Set-Cookie": f"session={len(server.log) + 1}; Path=/"})

        server.respond = rotate
        for _ in range(3):
            assert visit(server.thread_url, browser("1"), cache=tmp_path).thread()


@needs_shared
def test_only_members_pages_have_the_mark_of_a_login():
    members = set()
    for path in (SHARED / "forums/pages").glob("*/*.html"):
        if AccountPage.of(Reply(200, "", path.read_bytes())).signs(load_account(path.parent.name).member):
            members.add(path.stem)
    assert members - {"envytest-reconstructed"} == {"animesuki-p152", "sufficientvelocity-quest-p54"}


@pytest.fixture
def room():
    """As on DM.am, only the last page is shown."""

    def respond(request):
        size = int(parse_qs(urlsplit(request.path).query).get("pagesize", ["10"])[0])
        lines = ['<a href="/Account.aspx">Выход</a>' if "GOOD" in request.headers.get("Cookie", "") else ""]
        for place in range((server.length - 1) // size * size, server.length):
            lines += ["Маша masha", f"03.01.2027 {place // 60:02}:{place % 60:02}", "=", f"Ход {place}"]
            lines += ["Сообщение мастеру: пас Оле"] * bool(lines[0]) + [str(place + 1)]
        body = "".join(f"<div>{line}</div>" for line in lines)
        return Answer(
            f"<html><head><title>Игра | ходы игроков | Двор</title></head><body>{body}</body></html>"
        )

    with LoopbackServer(respond) as server:
        hints = replace(HINTS, authors=("gm", "masha"), characters=("Маша",))
        url = f"{server.url}/Session.aspx?module=1&room=2"
        server.visit = lambda credentials=None: visit(url, credentials, hints=hints)
        yield server


def test_a_room_is_followed_over_a_page_break_or_asks_for_a_paste(room):
    room.length = 195
    last = room.visit().thread()[-1]
    since = Bookmark(last.id, last.page)
    room.length = 203
    for posts in (room.visit().thread(since=since), room.visit().thread()):
        assert [post.words for post in posts[-9:]] == [f"Ход {place}" for place in range(194, 203)]
    room.length = 460
    with pytest.raises(ForumError, match="paste"):
        room.visit().thread(since=since)


def test_a_room_gives_messages_to_the_gm_only_with_live_cookies(room):
    room.length = 1
    (post,) = room.visit(browser("GOOD")).thread()
    assert (post.author, post.words, post.hidden) == ("masha", "Ход 0", "пас Оле")
    with pytest.raises(NotAThread, match="as a guest"):
        room.visit(browser("STALE")).thread()
