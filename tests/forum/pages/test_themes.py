"""The ways in which themes, add-ons and older versions depart from an engine's stock markup."""
# ruff: noqa: E501

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from pbp.forum.errors import NotAThread
from pbp.forum.pages.page import ReadingHints, read_page
from tests.forum.sites import EDITED, HINTS, HOST, PHPBB, POSTED, SITES

every_site = pytest.mark.parametrize("site", SITES.values(), ids=SITES)
OLD_PHPBB = SITES["phpBB 3.0"]
MEMBER = '<a class="username" href="memberlist.php?mode=viewprofile&amp;u={}">{}</a>'
ANNA = MEMBER.format(7, "Анна")
THANKS = f'<div class="thanks">{MEMBER.format(8, "Bob")}</div>'
DATE = "Wed Jan 13, 2027 9:00 pm"


def restyled(name, *changes):
    site = SITES[name]
    post = site.post
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in post
        post = post.replace(old, new)
    return replace(site, post=post)


THEMES = {
    "phpBB with no post class": restyled("phpBB 3.0", 'class="post"', 'class="well"'),
    "phpBB with a heading above the content": replace(
        OLD_PHPBB,
        post=f'<div id="p{{id}}"><header>{ANNA} <span><i class="fa fa-clock-o"></i> {DATE}</span></header>'
        f'<div class="postbody"><div id="post_content{{id}}"><div class="content">{{body}}</div>{{edit}}{THANKS}</div></div></div>',
        edit='<p class="notice muted"><small>Last edited by Анна on 13 Jan 2027, 21h30</small></p>',
    ),
    "phpBB with closed profiles": replace(
        OLD_PHPBB,
        post='<div id="p{id}" class="post"><dl class="postprofile"><dt><span class="username">Анна</span></dt>'
        '<dd><a href="search.php?author_id=7&amp;sr=posts">12</a></dd><dd><div class="content">Online</div></dd>'
        '<dd class="profile-joined"><time datetime="2020-01-01T10:00:00Z">then</time></dd></dl><div class="postbody">'
        f'<p class="author">#3</p><span class="timestamp">{DATE}</span><div class="content">{{body}}</div>{{edit}}</div></div>',
    ),
    "SMF 1.1": replace(
        SITES["SMF 2.0"],
        post='<table><tr><td rowspan="2"><b><a href="index.php?action=profile;u=7">Анна</a></b></td><td><table><tr><td>'
        '<div id="subject_{id}"><a href="#">Due 01.02.2027 10:00</a></div><div class="smalltext">« <b>Reply #2027 on:</b> '
        'January 13, 2027, 09:00:00 PM »</div></td></tr></table><div class="post">{body}</div></td></tr><tr><td>'
        '<table><tr><td id="modified_{id}">{edit}</td></tr></table><div class="signature">motto</div></td></tr></table>',
    ),
    "SMF with the edit note under the frame": restyled(
        "SMF 2.0", '<div class="post_wrapper">', "<article><div>", '<div id="modified_', '</div><div><div id="modified_', "motto</div></div>", "motto</div></div></article>"
    ),
    "SMF with a card for the poster": restyled("SMF 2.1", "<h4>", '<span class="name">', "</h4>", "</span>", 'a class="smalltext"', 'a href="?msg=1"'),
    "MyBB with its own date": restyled("MyBB 1.8", "post_date", "post-time"),
    "vBulletin 3 with the number first": restyled(
        "vBulletin 3", '<td class="thead"><a name="post{id}"></a>', '<td class="thead"><a name="post{id}"></a>#4</td><td class="thead">'
    ),
    "vBulletin 3 with a plain edit note": replace(
        SITES["vBulletin 3"], edit='<div class="smallfont"><hr><em>Last edited by Анна; 01-13-2027 at 09:30 PM</em></div>'
    ),
    "vBulletin 4 with a renamed body": restyled("vBulletin 4", '"postcontent"', '"restore"'),
    "XenForo 1 with a renamed body": restyled(
        "XenForo 1", '<blockquote class="messageText">{body}</blockquote>', '<div class="messageContent"><article><blockquote>{body}</blockquote></article></div>'
    ),
    "XenForo 2 as cards": restyled(
        "XenForo 2", ' data-author="Анна"', "", "message-name", "card-name", "message-body", "card-body", "message-attribution", "card-top"
    ),
    "Invision with renamed panes": restyled("Invision 4", "cAuthorPane_author", "who", "cPost_contentWrap", "what", "ipsComment_meta", "when"),
    "FluxBB with renamed boxes": restyled(
        "FluxBB", "blockpost", "card", "postleft", "side", "<dt>", "<dt><strong>", "</dt>", "</strong></dt>"
    ),
}  # fmt: skip


@pytest.mark.parametrize("site", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("count", [1, 3])
def test_a_theme_reads_as_the_stock_one(site, edited, count):
    page = site.read(site.html(*[site.quote.format("пас") + "иду"] * count, edited=edited))
    assert (page.engine, page.next_url) == (site.engine, HOST + site.pages[2])
    assert [(p.author, p.author_id, p.time, p.edited_at, p.text) for p in page.posts] == [
        ("Анна", "7", POSTED, EDITED if edited else None, "иду")
    ] * count


@every_site
@pytest.mark.parametrize(("place", "copied"), [(0, 5), (0, 12), (0, 99), (1, 5), (1, 11)])
def test_a_quoted_copy_of_a_post_is_not_a_post(site, place, copied):
    copy = site.post.format(id=copied, body="forged", edit=site.edit.format(id=copied))
    bodies = ["own", "own"]
    bodies[place] += f'<blockquote class="quote">{copy}</blockquote>'
    posts = site.read(site.html(*bodies)).posts
    assert [(post.id, post.text, post.edited) for post in posts] == [
        ("11", "own", False),
        ("12", "own", False),
    ]


@pytest.mark.parametrize("name", [name for name in SITES if name != "PunBB 1.4"])
def test_a_quote_left_open_loses_no_post(name):
    site = SITES[name]
    posts = site.read(site.html("one<blockquote>" + "<div>" * 6, "two", "three")).posts
    assert [post.text.split()[0] for post in posts] == ["one", "two", "three"]


@every_site
def test_a_footer_stands_for_closing_tags(site):
    html = site.html("one").replace("</body></html>", "<footer>Club</footer>")
    assert site.read(html).posts[0].text == "one"


def test_a_guest_cannot_borrow_an_id_from_a_signature_or_thanks():
    site = restyled("phpBB 3.3", "motto</div>", f'<p class="author">{ANNA}</p></div>{THANKS}')
    member = '<a href="./memberlist.php?mode=viewprofile&amp;u=7" class="username">Анна</a>'
    (post,) = site.read(site.html("hi").replace(member, '<span class="username">Гость</span>')).posts
    assert (post.author, post.author_id) == ("Гость", None)


def test_digits_in_a_name_are_no_id():
    site = restyled("vBulletin 4", "member.php?7-Anna", "members/2pac.html")
    assert site.read(site.html("hi")).posts[0].author_id is None


def test_a_spoiler_drawn_as_a_blockquote():
    body = '<blockquote class="ipsStyle_spoiler">иду</blockquote><div class="sp-foot">[close]</div>'
    assert PHPBB.read(PHPBB.html(body + '<div class="post-signature">motto</div>')).posts[0].text == "иду"


@pytest.mark.parametrize(
    "pager",
    [
        '<a href="{0}">Back</a><a href="{2}">Next ›</a><a href="/viewtopic.php?t=5&start=90">»</a>',
        '<ul class="pagination"><li class="active">2</li></ul><a href="{2}">3</a>',
    ],
)
def test_pagers_of_a_theme(pager):
    assert PHPBB.read(replace(PHPBB, pager=pager).html("hi")).next_url == HOST + PHPBB.pages[2]


def test_the_last_page_reached_by_a_link_to_a_post():
    pager = '<a href="{0}">1</a> <a href="{1}">2</a> 3'
    html = (
        replace(PHPBB, pager=pager)
        .html("hi")
        .replace("<head>", f'<head><link rel="canonical" href="{HOST}{PHPBB.pages[2]}">')
    )
    page = read_page(html.encode(), HOST + "viewtopic.php?t=5&p=11", HINTS)
    assert (page.previous_url, page.next_url) == (HOST + PHPBB.pages[1], None)


def test_rewritten_addresses_with_a_pager_of_their_own():
    pager = '<a href="game-t5.html">1</a> 2 <a href="game-t5-20.html">3</a> <a href="other-t6-15.html">2</a>'
    page = read_page(replace(PHPBB, pager=pager).html("hi").encode(), HOST + "game-t5-10.html", HINTS)
    assert (page.previous_url, page.next_url) == (HOST + "game-t5.html", HOST + "game-t5-20.html")


@pytest.mark.parametrize(
    ("footer", "hours"),
    [
        ('<li>All times are <span title="Europe/Berlin">UTC+02:00</span></li>', 1),
        ('<li>Часовой пояс: <span title="Европа/Москва">UTC+03:00</span></li>', 3),
        ('<li>All times are <span title="Middle/Earth">UTC+04:00</span></li>', 4),
    ],
)
def test_a_zone_in_a_footer_of_the_theme(footer, hours):
    html = OLD_PHPBB.html("hi").replace("</body>", footer + "</body>")
    summer = ReadingHints(now=datetime(2027, 7, 1, tzinfo=UTC))
    assert OLD_PHPBB.read(html, summer).posts[0].time == POSTED - timedelta(hours=hours)


@pytest.mark.parametrize("stray", [b"\xd0", b"\xe9", b"\x98"])
def test_a_stray_byte_spoils_one_character(stray):
    html = PHPBB.html(*["Я иду вперёд, пас Борису"] * 8, "пас * Борису").replace(
        "<head>", '<head><meta charset="UTF-8">'
    )
    posts = read_page(html.encode().replace(b"*", stray), None, HINTS).posts
    assert (posts[-1].author, posts[-1].text) == ("Анна", "пас \ufffd Борису")


@pytest.mark.parametrize("text", ["13-Янв-27 21:00", "13 Jan '27, 21:00", "Styczeń 13, 2027, 21:00:00"])
def test_date_formats_that_a_board_may_choose(text):
    assert OLD_PHPBB.read(OLD_PHPBB.html("hi").replace("13 янв 2027, 21:00", text)).posts[0].time == POSTED


def test_many_stray_bytes_are_named():
    html = PHPBB.html(*["Я иду вперёд, пас * Борису"] * 60).replace("<head>", '<head><meta charset="UTF-8">')
    with pytest.raises(NotAThread, match="encoding"):
        read_page(html.encode().replace(b"*", b"\x98"), None, HINTS)


@pytest.mark.parametrize("name", ["vBulletin 3", "vBulletin 4"])
@pytest.mark.parametrize(
    "quote",
    [
        '<div><div class="smallfont">Quote:</div><div class="panel">пас</div></div>',
        '<div><b>Цитата:</b><br><div class="panel">пас</div></div>',
        '<br>Quote:<div class="panel">пас</div>',
        '<blockquote><font size="1">quote:</font><hr>пас<hr></blockquote>',
        '<div>QUOTE:&nbsp;<!-- theme --><p class="panel">пас</p></div>',
        "<div>Quote: Originally Posted by <b>Bob</b></div><blockquote>пас</blockquote>",
        "<fieldset><legend>Quote</legend>пас</fieldset>",
        "<table><tr><td>Zitat:</td></tr><tr><td>пас</td></tr></table>",
    ],
)
def test_a_quote_drawn_as_a_label_and_a_panel(name, quote):
    site = SITES[name]
    (post,) = site.read(site.html(f'иду{quote}<div align="center">стою</div>')).posts
    assert post.text.split() == ["иду", "стою"]


def test_a_label_with_words_after_it_heads_no_quote():
    site = SITES["vBulletin 3"]
    (post,) = site.read(site.html('<b>Quote:</b> to be<br><div align="center">стою</div>')).posts
    assert post.text == "Quote: to be\nстою"


@pytest.mark.parametrize(
    "badge",
    ['<span class="ipsBadge ipsBadge_small">OP</span></a>', "<span>OP</span></a>", "<sup>Author</sup></a>"],
)
@pytest.mark.parametrize("name", ["Invision 4", "Invision 5"])
def test_a_badge_is_no_part_of_a_name(name, badge):
    site = restyled(name, "Анна</a>", f"Анна {badge}")
    assert site.read(site.html("hi")).posts[0].author == "Анна"


@pytest.mark.parametrize(
    "stub",
    [
        '<div class="message message--simple" data-content="post-5"><div class="messageNotice messageNotice--deleted">Spam</div></div>',
        '<article class="message" data-author="Bob" data-content="post-5">This post was deleted.</article>',
        '<article class="message" data-content="post-5"><div class="message-inner">Gelöscht</div></article>',
        '<li id="post-5" class="message" data-author="Bob"><div>Removed from public view.</div></li>',
    ],
)
def test_a_stub_for_a_deleted_post_is_no_post(stub):
    site = SITES["XenForo 1" if stub.startswith("<li") else "XenForo 2"]
    assert [
        post.text for post in site.read(site.html("I deleted it").replace("</body>", f"{stub}</body>")).posts
    ] == ["I deleted it"]


@pytest.mark.parametrize(
    "post",
    [
        f'<div id="p{{id}}" class="post"><div class="avatar-username">{ANNA}</div><div class="postbody"><p class="author"><a href="#">{DATE} <span>#2</span></a></p><div class="content">{{body}}</div></div></div>',
        f'<div id="p_{{id}}" class="post postrow"><dl class="postprofile" data-uid="7"><dt><span class="display_username">Анна</span></dt></dl><div class="postbody"><p class="author"><span class="timespan" title="{DATE}">2y</span></p><div class="content noskim">{{body}}</div></div></div>',
    ],
)
def test_a_phpbb_on_tapatalk(post):
    site = replace(PHPBB, post=post)
    assert [(p.id, p.author, p.time, p.text) for p in site.read(site.html("a", "b")).posts] == [
        ("11", "Анна", POSTED, "a"),
        ("12", "Анна", POSTED, "b"),
    ]


def test_smfs_code_block_of_one_line_is_a_line_of_its_own():
    site = SITES["SMF 2.1"]
    body = 'Proof<div class="codeheader">Code</div><code class="bbc_code">pbp 1a2b</code>Next'
    assert site.read(site.html(body)).posts[0].text == "Proof\npbp 1a2b\nNext"


def test_struck_words_are_kept_apart_unless_quoted():
    (post,) = PHPBB.read(PHPBB.html("<s>пас</s> иду<blockquote><s>стою</s></blockquote>")).posts
    assert (post.words, post.struck) == ("иду", "пас")
