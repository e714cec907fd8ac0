import json
import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from pbp.forum.pages.page import read_page
from pbp.forum.paste.saved import read_saved, write_post
from tests.fake_forum import Written
from tests.fake_pages import thread
from tests.forum.visits import HINTS

NOON = datetime(2027, 1, 3, 12, tzinfo=UTC)


def on_a_page(html):
    page = thread(1, [Written("1", "ann", "2", "BODY", NOON)], 0, 10, None).replace("BODY", html)
    return read_page(page.encode(), None, HINTS).posts[0]


def on_discourse(html):
    topic = {"post_stream": {"posts": [{"id": 1, "username": "ann", "cooked": html}]}}
    return read_page(json.dumps(topic).encode(), None, HINTS).posts[0]


def as_text(source):
    return read_saved(write_post("ann", NOON, source).encode(), "thread.txt", None, HINTS).posts[0]


@pytest.mark.parametrize("read", [on_a_page, on_discourse])
@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ("So: <strong>Vote: Bob</strong> now", "So: [b]Vote: Bob[/b] now"),
        ('<span style="font-weight: bold">Vote: Bob</span>', "[b]Vote: Bob[/b]"),
        ('<span class="bbcode-b">Vote:</span> <b>Bob</b>', "[b]Vote: Bob[/b]"),
        ('<span class="bbvote" title="Official">VOTE: Bob</span>', "[b]VOTE: Bob[/b]"),
        ('<b>Vote: <font color="red">B</font><i>o</i><b>b</b></b>!', "[b]Vote: [color]B[/color]ob[/b]!"),
        (
            '<span style="color:red">Bob <b>and</b></span> Cy',
            "[color]Bob[/color] [b][color]and[/color][/b] Cy",
        ),
        ("<b>Unvote<br>Vote: Bob</b>", "[b]Unvote[/b]\n[b]Vote: Bob[/b]"),
        ("<blockquote><b>Vote: Bob</b></blockquote><s><b>Vote: Cy</b></s>no", "no"),
        ("<b><code>Vote: Bob</code></b> no", "no"),
        ('<span style="font-weight: 400">Vote: Bob</span>', "Vote: Bob"),
    ],
)
def test_bold_in_html(read, html, shown):
    post = read(html)
    assert post.emphasised_words == shown
    assert post.words == re.sub(r"\[/?(b|color)\]", "", shown)


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("So: [B]Vote: [color=red]Bob[/color][/B] now", "So: [b]Vote: [color]Bob[/color][/b] now"),
        ("**Vote: Bob** and __Unvote__", "[b]Vote: Bob[/b] and [b]Unvote[/b]"),
        ("[unvote][/unvote]\n[vote]Bob[/vote]", "[unvote][/unvote]\n[vote]Bob[/vote]"),
        ("[quote][b]Vote: Bob[/b][/quote]\n> **Vote: Cy**\n[b]> Vote: Di[/b]\nno", "no"),
        ("[code][vote]Bob[/vote][/code] ~~**Vote: Cy**~~ no", "no"),
        ("Vote: Bob[/b]", "Vote: Bob[/b]"),
        ("[b]Vote: Bob", "[b]Vote: Bob"),
        ("[hide][b]Vote: Bob[/b][/hide] [b]hello[/b]", "[b]hello[/b]"),
    ],
)
def test_bold_in_text(source, shown):
    assert as_text(source).emphasised_words == shown


def test_a_post_stored_before_bold_was_kept_gives_its_words():
    assert replace(as_text("[b]hold[/b]"), emphasised=None).emphasised_words == "hold"
