"""Real pages, which the project does not ship."""

import json

import pytest

from pbp.forum.addresses import without_session
from pbp.forum.errors import NotAThread
from pbp.forum.pages.page import read_page
from tests.forum.sites import HINTS
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared
FORUMS = SHARED / "forums"
# The index lists no edits here, but these posts say "Last Edit".
UNLISTED_EDITS = {"smf/contribs-p1.html": ["174916", "174927", "176166"]}


def test_the_indexed_pages():
    for entry in json.loads((FORUMS / "pages/index.json").read_text("utf-8")):
        name, expected = entry["file"], entry["expected"]
        page = read_page((FORUMS / "pages" / name).read_bytes(), entry["url"], HINTS)
        assert page.engine == entry["engine"], name
        assert [post.id for post in page.posts] == expected["post_ids"], name
        assert [post.author for post in page.posts] == expected["authors"], name
        assert page.next_url == (expected["next_url"] and without_session(expected["next_url"])), name
        edited = expected["edited_post_ids"] or UNLISTED_EDITS.get(name, [])
        assert [post.id for post in page.posts if post.edited] == edited, name
        assert all(post.time and post.edited <= bool(post.edited_at) for post in page.posts), name
        assert page.engine == "discourse" or all(post.edited for post in page.posts if post.edited_at), name
        texts = {post.id: " ".join(post.text.split()) for post in page.posts}
        for sample in expected["samples"]:
            text = texts[sample["post_id"]]
            assert (sample["own_text"] or "") in text, name
            assert not any(words in text for key, words in sample.items() if key.startswith("only_in")), name


@pytest.mark.parametrize("engine", ["phpbb", "mybb"])
@pytest.mark.parametrize("view", ["guest", "user"])
def test_the_captured_threads(engine, view):
    folder = FORUMS / "captured" / engine
    pages = [read_page((folder / f"thread_p{n}_{view}.html").read_bytes(), None, HINTS) for n in (1, 2, 4)]
    assert [(len(page.posts), bool(page.previous_url), bool(page.next_url)) for page in pages] == [
        (10, False, True),
        (10, True, True),
        (2, True, False),
    ]
    posts = pages[0].posts
    assert [post.text for post in posts[1:4]] == [
        "Иду на север.\nVote: Борис",
        "А я иду на юг.",
        "Текст после вложенной цитаты.\nКонец.",
    ]
    assert "\n  +---+---+---+\n1 | @ |   | # |    <- вход" in posts[4].text
    assert posts[4].words == "Карта:\nПосле карты."
    assert [post.edited for post in posts] == [number == 6 for number in range(10)]


@pytest.mark.parametrize("engine", ["phpbb", "mybb"])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("login", "login"),
        ("reply_as_guest", "login"),
        ("thread_missing", "missing"),
        ("pm_view", "unknown engine"),
    ],
)
def test_the_captured_refusals(engine, name, cause):
    with pytest.raises(NotAThread) as refusal:
        read_page((FORUMS / "captured" / engine / f"{name}.html").read_bytes(), None, HINTS)
    assert refusal.value.cause == cause
