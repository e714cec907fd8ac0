"""Reading a whole page from the clipboard, with the styles that a browser writes into it."""

from datetime import UTC

from benchmarks.pages import best, generated
from pbp.forum.paste.clipboard import FRAGMENT
from pbp.forum.paste.saved import read_saved
from pbp.forum.text.hints import ReadingHints

STYLE = ' style="' + "box-sizing: border-box; margin: 0px; font-weight: 400; " * 8 + '" class='
TARGET_MS = 5


def rows() -> list[tuple[str, str, str, bool]]:
    found = []
    for count in (20, 200, 2000):
        html = (FRAGMENT + generated("xenforo2", count).replace(" class=", STYLE)).encode()
        posts, seconds = best(
            lambda html=html: len(read_saved(html, "text", None, ReadingHints(zone=UTC)).posts)
        )
        met = posts == count and seconds * 1000 < TARGET_MS * count
        found.append(
            (
                f"Reading {count:,} posts from the clipboard",
                f"{seconds * 1000:.0f} ms",
                f"{TARGET_MS} ms a post",
                met,
            )
        )
    return found
