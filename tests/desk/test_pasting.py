"""Copying from each engine's page in Chromium, and pasting into the desk."""
# ruff: noqa: E501

import re
import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from pbp.desk.app import create_app
from pbp.desk.web.served_games import ServedGames, game_key
from pbp.forum.pages.page import read_page
from pbp.forum.paste.clipboard import FRAGMENT
from pbp.forum.paste.saved import read_saved
from pbp.forum.text.documents import decode_page
from pbp.language.text import bare
from pbp.referee.store.journal import Version, load
from pbp.render.dialects import dialect
from pbp.render.preview import to_html
from tests.club import GM
from tests.desk.chromium import press
from tests.forum.sites import HINTS, HOST, POSTED, SITES
from tests.pasting import in_round_one
from tests.shared import SHARED, needs_shared

DISCOURSE = replace(
    SITES["XenForo 2"],
    engine="discourse",
    post='<div class="topic-post"><article id="post_{id}" data-post-id="{id}" data-user-id="7"><div class="names">'
    '<a data-user-card="Анна">Анна</a></div><div class="post-date"><span class="relative-date" '
    'data-time="1799874000000">2d</span></div><div class="cooked">{body}</div></article></div>',
    quote='<aside class="quote"><div class="title">Bob:</div><blockquote>{}</blockquote></aside>',
)
ENGINES = {site.engine: site for site in reversed([*SITES.values(), DISCOURSE])} | {"smf": SITES["SMF 2.1"]}
CHROME = "<ul><li>Forums</li><li>Members</li><li>Search</li><li>ivan: online</li></ul>"
# As a mouse selects: from the first letter to the last.
SELECT = """() => {
  const walker = document.createTreeWalker(document.getElementById('posts'), NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) if (walker.currentNode.data.trim()) texts.push(walker.currentNode);
  getSelection().setBaseAndExtent(texts[0], 0, texts.at(-1), texts.at(-1).length);
}"""


def thread_of(site, *posts):
    shown = (
        site.post.replace("Анна", author).format(id=11 + place, body=body, edit="")
        for place, (author, body) in enumerate(posts)
    )
    numbered = (
        re.sub(r'(?<=["=/.?])7(?=["/-])', str(20 + len(author) * 31 + ord(author[0])), post)
        for post, (author, _body) in zip(shown, posts, strict=True)
    )
    return f"<body>{CHROME}<div id='posts'>{''.join(numbered)}</div><p>Powered by a forum</p></body>"


def copy(page, html, select=None):
    """From a tab of its own, with no style sheet, script or image from anywhere."""
    forum = page.context.new_page()
    body = re.sub(r"(?is)<script.*?</script>|<iframe[^>]*/>", "", html)
    forum.route("**/*", lambda route: route.abort())
    forum.route(HOST, lambda route: route.fulfill(body=body, content_type="text/html; charset=utf-8"))
    forum.goto(HOST)
    forum.evaluate(select) if select else forum.keyboard.press("Control+A")
    forum.keyboard.press("Control+C")
    forum.close()


@pytest.fixture
def game(tmp_path, page):
    """A match with no thread's address, open at its Turn page."""
    club = in_round_one(tmp_path / "game", start=POSTED - timedelta(hours=2))
    server = make_server("127.0.0.1", 0, None, threaded=True)
    server.app = create_app(ServedGames([club.folder], club.clock), "token", server.server_port)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    page.goto(
        f"http://127.0.0.1:{server.server_port}/game/{game_key(club.folder.resolve())}/turn?token=token"
    )
    yield club
    server.shutdown()


def paste(page):
    page.get_by_label("Text copied from the forum").focus()
    page.keyboard.press("Control+V")


def words_of(club):
    versions = club.look(lambda table: table.record.versions(table.turn.number))
    return [
        (post.author, post.words, post.hidden) for post in (load(Version, one[1]).post for one in versions)
    ]


@pytest.mark.parametrize("select", [None, SELECT], ids=["page", "selection"])
@pytest.mark.parametrize("site", ENGINES.values(), ids=ENGINES)
def test_our_summary_and_the_posts_under_it_are_read_right(page, game, site, select):
    summary = game.look(lambda table: table.turn_at(1).summary)
    posts = [
        (GM, to_html(summary.parts[0], dialect(summary.dialect)) + "<br>Маша: move 9<br>Петя: move 8"),
        ("ivan", site.quote.format("leon: move 2") + "<s>move 7</s> move 5"),
        ("lurker99", "move 1"),
        ("masha", "move 4"),
    ]
    copy(page, thread_of(site, *posts), select)
    paste(page)
    expect(page.get_by_text("Pasted with the page's layout")).to_be_visible()
    press(page, "Read it")
    expect(page.get_by_text("Not on the roster, so ignored: lurker99.").first).to_be_visible()
    assert words_of(game) == [("ivan", "move 5", ""), ("lurker99", "move 1", ""), ("masha", "move 4", "")]
    assert (set(game.orders) | set(game.questions), game.notes) == ({"Ваня", "Маша"}, [])


def test_two_pastes_are_both_read_and_an_edit_leaves_only_the_text(page, game):
    site = ENGINES["xenforo2"]
    copy(page, thread_of(site, ("ivan", "move 5"), ("leon", "move 2")))
    paste(page)
    page.keyboard.type("x")
    press(page, "Read it")
    expect(page.get_by_role("alert")).to_contain_text("does not show for sure who wrote what")
    page.get_by_label("Text copied from the forum").press("Control+A")
    paste(page)
    copy(page, thread_of(site, ("masha", "move 4")).replace("post-11", "post-19"))
    paste(page)
    press(page, "Read it")
    expect(page.get_by_text("New or changed posts: 3.")).to_be_visible()


def test_a_folded_spoiler_is_not_lost_in_silence(page, game):
    spoiler = (
        '<div class="bbCodeSpoiler"><button>Spoiler</button><div style="display: none">move 5</div></div>'
    )
    copy(page, thread_of(ENGINES["xenforo2"], ("ivan", spoiler), ("masha", "move 4")))
    paste(page)
    press(page, "Read it")
    expect(
        page.get_by_text("The post of Ваня was copied without the text of a folded spoiler").first
    ).to_be_visible()


def test_a_selection_within_one_post_is_read_as_whose_the_gm_says(page, game):
    game.edit_config("[forum]", '[forum]\nengine = "mybbru"')
    page.reload()
    body = '<span id="part">Hi <s>move 7</s><div class="quote-box hide-box"><cite>Скрытый текст:</cite><blockquote>move 5</blockquote></div> all</span>'
    copy(page, thread_of(ENGINES["mybbru"], ("ivan", body)), SELECT.replace("posts", "part"))
    paste(page)
    page.get_by_label("Whose it is").select_option("Ваня")
    press(page, "Read it")
    expect(page.get_by_text("New or changed posts: 1.")).to_be_visible()
    assert [(author, words.split(), hidden) for author, words, hidden in words_of(game)] == [
        ("ivan", ["Hi", "all"], "move 5")
    ]


@needs_shared
def test_real_pages_read_from_the_clipboard_as_they_do_when_saved(page, game):
    forums = SHARED / "forums"
    for path in sorted([*forums.glob("pages/*/*.html"), *forums.glob("captured/*/thread_p1_user.html")]):
        copy(page, decode_page(path.read_bytes()))
        page.get_by_label("Text copied from the forum").press("Control+A")
        paste(page)
        copied = read_saved((FRAGMENT + page.input_value("[name=html]")).encode(), "text", None, HINTS)
        saved = read_page(path.read_bytes(), None, HINTS)
        assert [(post.id, post.author) for post in copied.posts] == [
            (post.id, post.author) for post in saved.posts
        ], path.name
        for one, other in zip(copied.posts, saved.posts, strict=True):
            assert (
                bare(one.words.replace(":D", "")) == bare(other.words.replace(":D", ""))
                or one.author in copied.folded
            ), (
                path.name,
                one.id,
            )


@pytest.mark.parametrize("engine", ["", "dmam"])
def test_a_dmam_room_is_read_right(page, game, engine):
    game.edit_config("[forum]", f'[forum]\nengine = "{engine}"')
    summary = game.look(lambda table: table.turn_at(1).summary)
    posts = [
        (f"DungeonMaster {GM}", to_html(summary.parts[0], dialect(summary.dialect))),
        ("Ваня ivan", "move 5<br>Получатели: Маша."),
    ]
    room = "".join(
        f"<div>{name}</div><div>13.01.2027 21:0{place}</div><div>=</div><div>{body}</div><div>{place + 1}</div>"
        for place, (name, body) in enumerate(posts)
    )
    copy(page, f"<body>{CHROME}{room}</body>".replace("<details>", "<details open>"))
    paste(page)
    press(page, "Read it")
    expect(page.get_by_text("New or changed posts: 1.")).to_be_visible()
    assert words_of(game) == [("ivan", "", "move 5")]
