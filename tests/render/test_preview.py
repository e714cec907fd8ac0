import re

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.language.text import bbcode
from pbp.render.dialects import dialect, dialect_names
from pbp.render.preview import to_html
from tests.render.nasty import PIECES

ATTACKS = [
    *[
        "[url=javascript:go()]x[/url]",
        '[url=http://x.org/"onclick="go()]x[/url]',
        "[img]http://x.org/i[/img]",
    ],
    *[
        '[quote="<img src=x>"]',
        "[spoiler=<b>]",
        "![a](http://x.org/i)",
        "![a](data:x)",
        "[a](javascript:go())",
    ],
    *["[a](//x.org)", "<javascript:go>", "<img src=x onerror=go()>", '\n[details="<i>"]\n', "\n[/details]\n"],
    *[
        "\n[/quote]\n",
        "```<x>\n",
        "[table][tr][td]",
        "[/td][/tr][/table]",
        "[/url]",
        "\x00",
        "&#xD800;",
        "&#1;",
    ],
]
posts = st.lists(st.sampled_from(PIECES + ATTACKS) | st.text(max_size=3), max_size=25).map("".join)
SAFE_TAGS = (
    "div p br hr a b i u s em strong ins del code pre blockquote cite details summary sub sup ul ol li"
)
SAFE_TAGS += " table thead tbody tr td th h1 h2 h3 h4 h5 h6"


@settings(max_examples=400)
@given(posts, st.sampled_from([*dialect_names(), *["discourse"] * 6]))
def test_any_post_is_safe(text, forum):
    html = to_html(text, dialect(forum))
    assert html.count("<div") == html.count("</div")
    for element in lxml.html.fragment_fromstring(f"<div>{html}</div>").iter():
        assert element.tag in SAFE_TAGS.split()
        assert set(element.attrib) <= {"href", "rel", "title", "class", "start", "style"}
        assert re.match("(?i)https?://", element.get("href", "http://"))
        assert element.get("style", "text-align:").startswith("text-align:")


@pytest.mark.parametrize(
    ("forum", "text", "html"),
    [
        ("phpbb", "[B]a[/b]\n<i>", "<strong>a</strong><br>&lt;i&gt;"),
        ("phpbb", "[spoiler=T][i]a[/i][/spoiler]", "[spoiler=T]<em>a</em>[/spoiler]"),
        ("xenforo", '[spoiler="T"]\na\n[/spoiler]', "<details><summary>T</summary>a</details>"),
        ("phpbb", "a\n[code]\n [b]x[/b]\n[/code]\nb", "a<pre><code> [b]x[/b]</code></pre>b"),
        ("dmam", "[noparse][b][/noparse]", "[b]"),
        (
            "phpbb",
            "[img]http://x.org[/img]",
            '<a href="http://x.org" rel="noopener noreferrer">http://x.org</a>',
        ),
        ("discourse", "**a** [u]b[/u] \\<b>", "<div><p><strong>a</strong> <u>b</u> &lt;b&gt;</p>\n</div>"),
        (
            "discourse",
            '[details="T"]\na\n[/details]',
            "<div><details><summary>T</summary><p>a</p>\n</details></div>",
        ),
    ],
)
def test_what_is_shown(forum, text, html):
    assert to_html(text, dialect(forum)) == html


@pytest.mark.parametrize("forum", ["phpbb", "discourse"])
@pytest.mark.parametrize("opener", ["[quote]\n", "[b]", "> ", "["])
def test_deep_nesting_is_shown(forum, opener):
    assert "deep" in to_html("deep\n\n" + opener * 2000 + "x" + "\n[/quote][/b]" * 2000, dialect(forum))


@settings(max_examples=300)
@given(posts)
def test_any_text_parses_and_loses_only_tags(text):
    kept = iter(text)
    parsed = bbcode.parse(text).text()
    assert all(letter in kept for letter in parsed)
    assert parsed == text or "[/" in text


@pytest.mark.parametrize(
    ("text", "tags", "left"),
    [
        ("[see [b]this[/b] here]", ["b"], "[see this here]"),
        ("[code][x [/code] y]", ["code"], "[x  y]"),
        ("[s][i mean [/s] it]", ["s"], "[i mean  it]"),
        ('[quote="[GM] Ann"]a[/quote]', ["quote"], "a"),
    ],
)
def test_brackets_in_prose_hide_no_tag(text, tags, left):
    root = bbcode.parse(text)
    assert [child.tag for child in root.children if not isinstance(child, str)] == tags
    assert root.text() == left
