"""What a browser puts on the clipboard: the HTML of a whole page, or of a selection from it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from pbp.forum.pages.account_page import AccountPage
from pbp.forum.pages.dmam import room_lines
from pbp.forum.pages.messages import saved_messages
from pbp.forum.pages.page import find_posts, read_posts
from pbp.forum.pages.post_bounds import Frames
from pbp.forum.posts import Page, Post
from pbp.forum.profiles.reading_profile import Profile
from pbp.forum.profiles.selectors import Element, every, first, text_of
from pbp.forum.text.bodies import post_texts
from pbp.forum.text.documents import cut_out, parse_html
from pbp.forum.text.hints import ReadingHints
from pbp.forum.text.source_text import identity

FRAGMENT = "<!--StartFragment-->"
"""How Windows marks clipboard HTML. It tells a selection from a page that broke off."""

_LONE = "pbp-lone-post"
_SPOILERS = (".//details", ".//*[contains(@class, 'poiler')]", ".//div[div/input[@type='button']]")
_LABELS = (
    "summary, button, [onclick], .smallfont, [class*=itle], [class*=head], [class*=abel], [class*=oggle]",
    "./div[input[@type='button']]",
)


def from_clipboard(html: str, hints: ReadingHints, profile: Profile | None, *, signed: bool) -> bytes:
    """What `read_saved` can take of clipboard HTML. Nothing if it shows no more than its plain text.

    `profile` is that of the game's forum, and `signed` says that the GM names the author.
    """
    source = FRAGMENT + html
    page = read_clipping(source, hints)
    if page and any(post.author for post in page.posts):
        return source.encode(errors="replace")
    if profile and profile.name == "dmam":
        return "\n".join(room_lines(parse_html(html), profile)).encode()
    return _one_post(parse_html(html), profile).encode() if profile and signed else b""


def _one_post(root: Element, profile: Profile) -> str:
    """A selection within a post, without its quotes and struck text."""
    body = first(root, (*profile.body, "/html/body"))
    texts = post_texts(root if body is None else body, profile)
    hidden = f"\n[hide]{texts.hidden}[/hide]" if texts.hidden else ""
    return texts.words + hidden


def read_clipping(source: str, hints: ReadingHints) -> Page | None:
    page = AccountPage(source, "")
    if messages := saved_messages(page, hints):
        return messages
    # The browser writes the style sheet's colours into the copy, and a link's is not its author's choice.
    for link in page.find("a[style]"):
        del link["style"]
    # A copy of one post lacks the element around it.
    for body in page.find("body"):
        body.name, body["id"] = "div", _LONE
        body.wrap(page.soup.new_tag("body"))
    page = AccountPage(str(page.soup), "")
    frames = find_posts(page.tree, hints) or find_posts(page.tree, hints, f"#{_LONE}")
    if not frames or _is_named_below(frames):
        return None
    headless = _cut_unfinished(frames)
    folded = set(_cut_folded_spoilers(frames))
    read = read_posts(page.tree, frames, None, hints)
    authors = tuple(post.author for post in read.posts if post.id in folded)
    posts = (replace(post, id=_made_up_id(post)) if post.id == _LONE else post for post in read.posts)
    return replace(read, posts=(*headless, *posts), folded=authors)


def _is_named_below(frames: Frames) -> bool:
    """Under the text of a post that lacks its frame, a name may be that of someone who liked it."""
    frame, body = frames.frame_and_body(next(iter(frames.marks.values())))
    if body is None or frame.get("id") != _LONE:
        return False
    above = set(takewhile(lambda one: one is not body, frame.iter()))
    names = every(frame, frames.profile.author)
    return bool(names) and above.isdisjoint(names)


def _made_up_id(post: Post) -> str:
    """The one that it has as plain text."""
    moment = (post.time, post.time_step) if post.time else None
    return f"text:{identity(post.author, moment, post.text)}:1"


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
        _frame, body = frames.frame_and_body(mark)
        boxes = [] if body is None else every(body, _SPOILERS)
        inner = {one for box in boxes for one in box.iterdescendants()}
        for box in boxes:
            if box not in inner and _is_only_a_label(box):
                cut_out(box)
                yield post_id


def _is_only_a_label(box: Element) -> bool:
    labels = [label for label in every(box, _LABELS) if label is not box]
    emptied = len(box) > 1 and box[-1].tag == "div" and not (text_of(box[-1]) or every(box[-1], ("img",)))
    return emptied or any(text_of(label) == text_of(box) for label in labels)
