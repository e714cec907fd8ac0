import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from html import escape
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbp.errors import PbpError
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.pages.page import ReadingHints, read_page
from pbp.forum.profiles.reading_profile import Profiles
from tests.forum.sites import EDITED, HINTS, HOST, PHPBB, POSTED, SITES

every_site = pytest.mark.parametrize("site", SITES.values(), ids=SITES)


def cause_of(html):
    with pytest.raises(NotAThread) as refusal:
        read_page(html.encode(), HOST, HINTS)
    return refusal.value.cause


@every_site
@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("count", [1, 3])
def test_posts(site, edited, count):
    page = site.read(site.html(*[site.quote.format("пас") + "иду<br>вперёд"] * count, edited=edited))
    assert page.engine == site.engine
    assert [post.id for post in page.posts] == ["11", "12", "13"][:count]
    for post in page.posts:
        assert (post.author, post.author_id, post.time) == ("Анна", "7", POSTED)
        assert (post.edited, post.edited_at) == (edited, EDITED if edited else None)
        assert (post.text, post.words, post.hidden) == ("иду\nвперёд", "иду\nвперёд", "")
        assert post.page == HOST + site.pages[1]


@every_site
def test_neighbouring_pages(site):
    page = site.read(site.html('<a rel="next" class="pagination_next" href="/elsewhere">3</a>'))
    assert (page.previous_url, page.next_url) == (HOST + site.pages[0], HOST + site.pages[2])
    assert Profiles().named(site.engine).first_page(f"{HOST}{site.pages[2]}#p9") == HOST + site.pages[0]


@every_site
def test_half_a_page_is_partial(site):
    html = site.html("one", "two", "three")
    assert cause_of(html[: html.index("two")]) == "partial"


@every_site
def test_windows_1251(site):
    html = site.html("Ёж бежит").replace("<head>", '<head><meta charset="windows-1251">')
    assert read_page(html.encode("cp1251"), None, HINTS).posts[0].text == "Ёж бежит"


@pytest.mark.parametrize("spoil", [lambda text: text.encode("cp1251"), lambda text: text.encode() + b"\xd0"])
def test_a_false_encoding_is_read_right_or_named(spoil):
    html = PHPBB.html(*["Иду"] * 9).replace("<head>", '<head><meta charset="UTF-8">' + "<link>" * 5000)
    try:
        outcome = read_page(spoil(html), None, HINTS).posts[0].author
    except NotAThread as refusal:
        outcome = str(refusal)
    assert outcome == "Анна" or "encoding" in outcome


def test_a_theme_with_its_own_pager():
    pager = '<nav><a href="{0}">1</a> 2 <a href="{2}">3</a> <a href="/viewtopic.php?t=6&start=15">2</a></nav>'
    page = PHPBB.read(replace(PHPBB, pager=pager).html("hi"))
    assert (page.previous_url, page.next_url) == (HOST + PHPBB.pages[0], HOST + PHPBB.pages[2])


def test_a_next_link_to_another_thread_is_no_next_page():
    site = replace(PHPBB, pager='<a rel="next" href="/viewtopic.php?t=6">Next</a>')
    assert site.read(site.html("hi")).next_url is None


def test_an_open_tag_does_not_swallow_later_posts():
    page = PHPBB.read(PHPBB.html("one" + "<div>" * 4, "two", "three"))
    assert [post.text.split()[0] for post in page.posts] == ["one", "two", "three"]
    assert "two" not in page.posts[0].text


def test_an_early_closing_tag_does_not_end_the_page():
    html = PHPBB.html("one", "two").replace('<div id="p12"', '</body></html><div id="p12"')
    assert [post.text for post in PHPBB.read(html).posts] == ["one", "two"]
    assert cause_of(html[: html.index("two")]) == "partial"


def test_adverts_and_deleted_posts_are_not_posts():
    advert = '<div id="p0" class="post"><div class="content">Buy</div></div><div class="post">Notice</div>'
    html = PHPBB.html("one", "two", "three").replace(
        '<div id="p12" class="post', advert + '<div id="p12" class="post deleted'
    )
    assert [post.id for post in PHPBB.read(html).posts] == ["11", "13"]


def test_an_unreadable_post_is_an_error():
    ignored = '<div id="p99" class="post"><div class="ignore">On your ignore list.</div></div></body>'
    with pytest.raises(ForumError, match="post 99"):
        PHPBB.read(PHPBB.html("one").replace("</body>", ignored))


def test_a_guest_cannot_borrow_a_name_from_their_text():
    member = '<a href="./memberlist.php?mode=viewprofile&amp;u=7" class="username">Анна</a>'
    html = PHPBB.html("BODY").replace(member, '<span class="username">Гость</span>')
    (post,) = PHPBB.read(html.replace("BODY", f'<p class="author">{member}</p>')).posts
    assert (post.author, post.author_id) == ("Гость", None)


@pytest.mark.parametrize(
    ("note", "zone", "hours"),
    [
        ("All times are UTC + 3 hours", None, 3),
        ("All times are UTC - 5 hours [ DST ]", None, -4),
        ("Часовой пояс: UTC+05:30", ZoneInfo("Europe/Moscow"), 5.5),
        ("", ZoneInfo("Europe/Moscow"), 3),
    ],
)
def test_the_zone_that_the_page_states_wins(note, zone, hours):
    site = SITES["phpBB 3.0"]
    html = site.html("UTC+9").replace("</body>", f'<p class="datetime">{note}</p></body>')
    assert site.read(html, ReadingHints(zone=zone)).posts[0].time == POSTED - timedelta(hours=hours)


def test_no_zone_no_time():
    site = SITES["phpBB 3.0"]
    assert site.read(site.html("hi"), ReadingHints()).posts[0].time is None


def test_day_and_month():
    site = SITES["vBulletin 3"]
    stock = site.html("a", "b").replace("01-13-2027", "01-02-2027")
    assert site.read(stock).posts[0].time == datetime(2027, 1, 2, 21, tzinfo=UTC)
    french = stock.replace("<html>", '<html lang="fr">')
    assert site.read(french).posts[0].time is None
    assert site.read(french.replace("01-02", "31-01", 1)).posts[1].time == datetime(
        2027, 2, 1, 21, tzinfo=UTC
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<form><input name="username"><input type="password"></form>', "login"),
        ('<div class="error">Вы не авторизованы.</div><input type="password">', "login"),
        ("<h1>Just a moment...</h1>", "bot check"),
        ("<script>window._cf_chl_opt={}</script>", "bot check"),
        ("<h1>429 Too Many Requests</h1>", "rate limit"),
        ('<input type="password"><div id="message">The requested topic does not exist.</div>', "missing"),
        ('<div id="message">You are not authorised to read this forum.</div>', "no access"),
        ("<p>A blog.</p>", "unknown engine"),
        ('<input type="password">' + "<p>The page was not found, they said.</p>" * 200, "unknown engine"),
    ],
    ids=lambda value: value[:30],
)
def test_a_page_that_is_no_thread_names_its_cause(body, cause):
    assert cause_of(f"<html><body>{body}</body></html>") == cause


@pytest.mark.parametrize(
    ("data", "word"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (PHPBB.html("one", "<div>" * 3000, "three").encode(), "nested"),
        (b'{"a":' * 100_000, "nested"),
        (b"<br>" * 500_001, "limit"),
    ],
    ids=["empty", "binary", "deep page", "deep JSON", "many tags"],
)
def test_bad_input(data, word):
    with pytest.raises(PbpError, match=word):
        read_page(data, None, HINTS)


@given(st.sampled_from(list(SITES.values())), st.integers(0, 1500), st.integers(0, 200), st.text(max_size=20))
def test_a_damaged_page_gives_posts_or_our_error(site, start, length, noise):
    html = site.html("one", "two", edited=True)
    try:
        page = site.read(html[:start] + noise + html[start + length :])
    except PbpError:
        return
    assert all(post.author and post.id for post in page.posts)


def topic(*changes):
    post = {"username": "anna", "user_id": 7, "version": 1, "created_at": "2027-01-13T21:00:00.250Z"}
    post |= {"updated_at": "2027-01-13T21:30:00Z", "cooked": '<aside class="quote">pass</aside><p>shoot</p>'}
    return json.dumps({"post_stream": {"posts": [post | {"id": n} | c for n, c in enumerate(changes, 1)]}})


@pytest.mark.parametrize(
    "wrap",
    [
        str,
        lambda text: (
            f'<div id="data-preloaded" data-preloaded="{escape(json.dumps({"topic_5": text}))}"></div>'
        ),
    ],
)
def test_discourse(wrap):
    source = topic({}, {"version": 2}, {"post_type": 3}, {"post_type": 4}, {"user_deleted": True})
    plain, edited, whisper = read_page(wrap(source).encode(), None, HINTS).posts
    assert (plain.author, plain.author_id, plain.time, plain.text) == ("anna", "7", POSTED, "shoot")
    assert (plain.edited, edited.edited, edited.edited_at) == (False, True, EDITED)
    assert (whisper.id, whisper.words, whisper.hidden) == ("4", "", "shoot")


def test_discourse_refusals():
    assert cause_of(topic({})[:-9]) == "partial"
    assert cause_of(topic({"cooked": None})) == "partial"
    assert cause_of('{"errors": ["Slow down"], "error_type": "rate_limit"}') == "rate limit"


@pytest.mark.parametrize(
    ("raw", "cooked", "words"),
    [
        ("2d6*10+1d4*5", "2d6<em>10+1d4</em>5", "2d6*10+1d4*5"),
        ("2d6 *10+1d4* 5", "2d6 <em>10+1d4</em> 5", "2d6 *10+1d4* 5"),
        ("d6*2 and d8*3", "d6<em>2 and d8</em>3", "d6*2 and d8*3"),
        ("I *really* roll **2d6**", "I <em>really</em> roll <strong>2d6</strong>", "I really roll 2d6"),
    ],
)
def test_markdown_eats_no_asterisk_of_a_formula(raw, cooked, words):
    (post,) = read_page(topic({"raw": raw, "cooked": f"<p>{cooked}</p>"}).encode(), None, HINTS).posts
    assert post.words == words


def test_an_early_edit_on_discourse_is_dated_though_it_makes_no_version():
    early, redrawn = read_page(topic({"updated_at": "2027-01-13T21:04:00Z"}, {}).encode(), None, HINTS).posts
    assert (early.last_written, redrawn.last_written) == (POSTED.replace(minute=4), POSTED)


@pytest.mark.parametrize(("stream", "breaks_off"), [([1, 2], False), ([1, 2, 3], True)])
def test_a_saved_discourse_page_knows_whether_it_is_the_last(stream, breaks_off):
    source = json.loads(topic({}, {"cooked_hidden": True}))
    source["post_stream"]["stream"] = stream
    page = read_page(json.dumps(source).encode(), None, HINTS)
    assert (page.breaks_off, len(page.posts), [post.id for post in page.held]) == (breaks_off, 1, ["2"])


@pytest.mark.parametrize(
    ("cooked", "words"),
    [
        ('<ol start="5">\n<li></li>\n</ol>', "5."),
        ("<ol><li>run</li><li>pass</li></ol>", "run\npass"),
        (
            '<p><span class="chcklst-box checked fa fa-square-check-o"></span> Plan Lantern</p>',
            "[x] Plan Lantern",
        ),
    ],
)
def test_markdown_eats_no_number_or_vote_mark(cooked, words):
    (post,) = read_page(topic({"cooked": cooked}).encode(), None, HINTS).posts
    assert post.words == words


def test_a_flagged_post_is_held_for_staff_too():
    page = read_page(topic({}, {"hidden": True}).encode(), None, HINTS)
    assert [post.id for post in page.held] == ["2"]
