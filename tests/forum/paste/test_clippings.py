"""HTML from a browser's clipboard, which lacks the elements around a selection."""

import re

import pytest

from pbp.forum.errors import NotAThread
from pbp.forum.paste.clipboard import from_clipboard
from pbp.forum.paste.saved import read_saved
from tests.forum.sites import HINTS, SITES
from tests.shared import SHARED, needs_shared


def inside(post):
    return re.fullmatch(r"<[^>]*>(.*)</\w+>", post)[1]


@pytest.mark.parametrize(
    "name",
    [
        "phpBB 3.0",
        "MyBB 1.8",
        "XenForo 1",
        "XenForo 2",
        "vBulletin 4",
        "SMF 2.1",
        "Invision 4",
        "FluxBB",
        "mybb.ru",
    ],
)
def test_one_post_copied_with_its_authors_name(name):
    site = SITES[name]
    html = inside(site.post.format(id=11, body=site.quote.format("пас") + "<s>стою</s> иду", edit=""))
    (post,) = read_saved(from_clipboard(html, HINTS, None, signed=False), "text", None, HINTS).posts
    assert (post.author, post.words) == ("Анна", "иду")


def test_a_name_below_the_text_is_not_its_authors():
    html = '<div class="content">иду</div><p>Thanks: <a class="username">Bob</a></p>'
    assert from_clipboard(html, HINTS, None, signed=False) == b""


@needs_shared
@pytest.mark.parametrize("name", ["phpbb/pm_inbox", "mybb/pm_inbox", "smf/pm_sent"])
def test_a_list_of_messages_is_called_one(name):
    with pytest.raises(NotAThread, match="Open the message"):
        read_saved((SHARED / f"forums/captured/{name}.html").read_bytes(), name, None, HINTS)
