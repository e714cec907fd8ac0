"""Posts from an address or a file, for the commands that need no game."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pbp.files import read_bytes
from pbp.forum import http
from pbp.forum.paste import read_saved
from pbp.forum.posts import Page, Post, oldest_first
from pbp.forum.text import ReadingHints

if TYPE_CHECKING:
    from pbp.forum.client import Forum


def is_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def _visit(address: str, hints: ReadingHints, cookies: Path | None = None) -> "Forum":
    from pbp.forum.client import Forum  # A saved page needs no HTTP.

    return Forum(address, hints, credentials=http.load_credentials(Path(), None, cookies))


def one_page(source: str, url: str | None, hints: ReadingHints) -> Page:
    if not is_address(source):
        return read_saved(read_bytes(Path(source)), source, url, hints)
    with _visit(source, hints) as forum:
        return forum.page()


def whole_thread(sources: Sequence[str], hints: ReadingHints, cookies: Path | None = None) -> list[Post]:
    """Each address from its first page, as a guest unless `cookies` is given, and each file."""
    pages: list[Page] = []
    for source in sources:
        if is_address(source):
            with _visit(source, hints, cookies) as forum:
                posts = tuple(forum.thread())
                pages.append(Page(forum.engine, posts))
        else:
            pages.append(one_page(source, None, hints))
    return [post for page in oldest_first(pages) for post in page.posts]
