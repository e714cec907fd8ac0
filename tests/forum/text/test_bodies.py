# ruff: noqa: E501
import pytest

from tests.forum.sites import SITES

SWITCH = '<input type="button" value="Show" onclick="unfold(this)">'
FOLDED = '<div style="display: none;">shoot</div>'


def read(body, name="phpBB 3.3"):
    return SITES[name].read(SITES[name].html(body)).posts[0]


@pytest.mark.parametrize(
    "spoiler",
    [
        "<details><summary>Spoiler</summary>shoot</details>",
        '<div class="spoiler"><div class="spoiler_header">Click</div><div class="spoiler_body">shoot</div></div>',
        f'<div><div class="quotetitle"><b>Secret:</b> {SWITCH}</div><div class="quotecontent">{FOLDED}</div></div>',
        f'<div><div class="quotetitle">Спойлер {SWITCH}</div><div class="quotecontent"><div>shoot</div></div></div>',
        f'<blockquote class="uncited"><div><div>Text {SWITCH}</div>{FOLDED}</div></blockquote>',
        f'<blockquote><cite>Spoiler <a onclick="toggle(this)">show</a></cite>{FOLDED}</blockquote>',
        f'<dl class="codebox"><dt><a onclick="show(this)">Open</a></dt><dd>{FOLDED}</dd></dl>',
        f'<div style="margin:20px"><div class="smallfont">Spoiler {SWITCH}</div><div class="alt2">{FOLDED}</div></div>',
        '<div style="margin:20px"><div class="smallfont">Spoiler:</div><div class="alt2">shoot</div></div>',
        '<div><button><span>Spoiler: a</span></button><div class="bbCodeSpoiler-content">shoot</div></div>',
        '<div><p><span class="spoiler" onclick="show(this)">shoot</span></p><div></div></div>',
        '<span style="color: red">sh</span><b>oot</b>',
    ],
)
@pytest.mark.parametrize("name", ["phpBB 3.3", "vBulletin 3", "MyBB 1.8"])
def test_a_spoiler_counts_unless_it_is_quoted(spoiler, name):
    assert read(spoiler, name).words == "shoot"
    assert read(SITES[name].quote.format(spoiler) + "pass", name).text == "pass"


@pytest.mark.parametrize(
    "dead",
    [
        "<s>shoot</s>",
        "<del><b>shoot</b></del>",
        '<span style="color: red; TEXT-DECORATION: line-through">shoot</span>',
        '<span class="mycode_s">shoot</span>',
        '<span class="bbc_strike">shoot</span>',
        f'<blockquote><cite onclick="toggle(this)">Bob wrote:</cite>{FOLDED}</blockquote>',
        "<script>shoot()</script><!-- shoot -->",
        '<img class="smilie" alt="Shoot"><img src="a.png" alt="shoot">',
    ],
)
def test_not_the_authors_live_words(dead):
    assert read(f"{dead} pass").text == "pass"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "phpBB 3.3",
            '<div class="codebox"><p>Code: Select all</p><pre><code>  a  b\n\n c</code></pre></div>',
        ),
        (
            "phpBB 3.0",
            '<dl class="codebox"><dt>Code</dt><dd><code>&nbsp; a&nbsp; b<br><br> c</code></dd></dl>',
        ),
        (
            "MyBB 1.8",
            '<div class="codeblock"><div class="title">Code:</div><code>  a  b<br>\n<br>\n c</code></div>',
        ),
        ("django-machina", "<code>  a  b<br /><br /> c</code>"),
        ("SMF 2.1", '<div class="codeheader">Code</div><code class="bbc_code">  a  b<br><br> c</code>'),
        (
            "vBulletin 3",
            '<div style="margin:20px"><div class="smallfont">Code:</div><pre>  a  b\r\n\r\n c</pre></div>',
        ),
    ],
)
def test_code_keeps_its_shape_and_is_no_order(name, code):
    post = read(f"before{code}after", name)
    assert (post.text, post.words) == ("before\n  a  b\n\n c\nafter", "before\nafter")


def test_smileys_give_back_what_was_typed():
    assert read('(move <img class="smilies" alt="8)"> <img class="emoji" alt="🎲">').words == "(move 8) 🎲"
    assert read('order<img class="smilie" alt="Confused">hoot', "MyBB 1.8").words == "order:shoot"


def test_an_indent_on_vbulletin_is_no_quote():
    assert read("<blockquote><div>shoot</div></blockquote>", "vBulletin 4").words == "shoot"


def test_only_the_servers_hiding_is_hidden():
    box = '<div class="quote-box {}"><cite>Скрытый текст:</cite><blockquote><p>{}</p></blockquote></div>'
    post = read("привет" + box.format("hide-box", "пас"), "mybb.ru")
    assert (post.text.split(), post.words, post.hidden) == (["привет", "пас"], "привет", "пас")
    assert read(box.format("hide-box usershow-box", "пас"), "mybb.ru").hidden == ""
    assert read(box.format("answer-box", box.format("hide-box", "пас")), "mybb.ru").hidden == ""
    assert read(box.format("hide-box", "Для просмотра скрытого текста войдите"), "mybb.ru").text == ""
    spoiler = '<div class="quote-box spoiler-box"><div>Свёрнуто</div><blockquote>пас</blockquote></div>'
    assert (read(spoiler, "mybb.ru").words, read(spoiler, "mybb.ru").hidden) == ("пас", "")
