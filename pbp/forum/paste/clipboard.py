"""What a browser puts on the clipboard: the HTML of a whole page, or of a selection from it."""

from collections.abc import Iterator
from dataclasses import replace

from pbp.forum.errors import ForumError
from pbp.forum.pages.account_page import AccountPage
from pbp.forum.pages.messages import saved_messages
from pbp.forum.pages.page import find_posts, read_posts
from pbp.forum.pages.post_bounds import Frames
from pbp.forum.posts import Page, Post
from pbp.forum.profiles.selectors import Element, every, first, text_of
from pbp.forum.text.documents import cut_out
from pbp.forum.text.hints import ReadingHints

FRAGMENT = "<!--StartFragment-->"
"""How Windows marks clipboard HTML. It tells a selection from a page that broke off."""

_SPOILERS = (".//details", ".//*[contains(@class, 'poiler')]", ".//div[div/input[@type='button']]")
_LABELS = (
    "summary, button, [onclick], .smallfont, [class*=itle], [class*=head], [class*=abel], [class*=oggle]",
    "./div[input[@type='button']]",
)


def clipping_with_posts(html: str, hints: ReadingHints) -> bytes | None:
    """Clipboard HTML as `read_saved` takes it, or None if it shows no author and its text must do."""
    source = FRAGMENT + html
    try:
        page = read_clipping(source, hints)
    except ForumError:
        return None
    return source.encode(errors="replace") if page and any(post.author for post in page.posts) else None


def read_clipping(source: str, hints: ReadingHints) -> Page | None:
    page = AccountPage(source, "")
    if messages := saved_messages(page, hints):
        return messages
    # The browser writes the style sheet's colours into the copy, and a link's is not its author's choice.
    for link in page.find("a[style]"):
        del link["style"]
    page = AccountPage(str(page.soup), "")
    if not (frames := find_posts(page.tree, source, hints)):
        return None
    headless = _cut_unfinished(frames)
    folded = set(_cut_folded_spoilers(frames))
    read = read_posts(page.tree, frames, None, hints)
    authors = tuple(post.author for post in read.posts if post.id in folded)
    return replace(read, posts=(*headless, *read.posts), folded=authors)


def _cut_unfinished(frames: Frames) -> list[Post]:
    """A selection may begin below a post's author, or end above its text. The first is nobody's."""
    headless = []
    ids = list(frames.marks)
    for post_id in dict.fromkeys((ids[0], ids[-1])):
        mark = frames.marks[post_id]
        if frames.around(mark) is None:
            if post_id == ids[0] and first(mark, frames.profile.body) is not None:
                headless.append(Post(f"text:{post_id}:1", ""))
            cut_out(frames.marks.pop(post_id))
    return headless


def _cut_folded_spoilers(frames: Frames) -> Iterator[str]:
    """The ids of their posts. A browser copies a folded spoiler's label and none of its text."""
    for post_id, mark in frames.marks.items():
        frame = frames.around(mark)
        body = None if frame is None else first(frame, frames.profile.body)
        boxes = [] if body is None else every(body, _SPOILERS)
        inner = {one for box in boxes for one in box.iterdescendants()}
        for box in boxes:
            if box not in inner and _is_only_a_label(box):
                cut_out(box)
                yield post_id


def _is_only_a_label(box: Element) -> bool:
    labels = [label for label in every(box, _LABELS) if label is not box]
    return any(text_of(label) == text_of(box) for label in labels)
