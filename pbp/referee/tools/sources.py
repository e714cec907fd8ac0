"""Posts from an address or a file, for the commands that need no game."""

from collections.abc import Sequence
from pathlib import Path

from pbp.files import read_bytes
from pbp.forum.paste import read_saved
from pbp.forum.posts import Page, Post
from pbp.forum.text import ReadingHints


def is_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def one_page(source: str, url: str | None, hints: ReadingHints) -> Page:
    if not is_address(source):
        return read_saved(read_bytes(Path(source)), source, url, hints)
    from pbp.forum.client import Forum

    with Forum(source, hints) as forum:
        return forum.page()


def whole_thread(sources: Sequence[str], hints: ReadingHints, cookies: Path | None = None) -> list[Post]:
    """Each address from its first page, as a guest unless `cookies` is given, and each file, in order."""
    posts: list[Post] = []
    for source in sources:
        if is_address(source):
            from pbp.forum.client import Forum
            from pbp.forum.http import load_credentials

            with Forum(source, hints, credentials=load_credentials(Path(), None, cookies)) as forum:
                posts += forum.thread()
        else:
            posts += one_page(source, None, hints).posts
    return posts
