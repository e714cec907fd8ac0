"""What a forum gives us, whatever its engine."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cmp_to_key


@dataclass(frozen=True)
class Post:
    """A post or a private message. Its texts are `language.text.visible`."""

    id: str
    author: str
    author_id: str | None = None
    time: datetime | None = None
    """With a zone. None where the page does not settle it."""
    time_step: int = 1
    """The real moment lies within this many seconds after `time` or `edited_at`: 60 for `21:00`."""
    edited: bool = False
    """The forum marks it as edited."""
    edited_at: datetime | None = None
    """Discourse dates an early edit without marking it."""
    text: str = ""
    """The author's own text, with spoilers and code; no quotes, struck text, signature or edit note."""
    words: str = ""
    """The public part of `text` that can hold an order: no code and no GM-only text."""
    hidden: str = ""
    """Words that the forum's server shows only to the author and the GM."""
    page: str = ""
    """The address of the page that it was read from, with no session id."""
    emphasised: str | None = None
    """`words` with runs in `[b]` and `[color]` tags. Empty if none; None if unknown."""
    struck: str = ""
    """Public words that the author struck out. They are in none of the other texts."""

    @property
    def last_written(self) -> datetime | None:
        """When it came to read as it does."""
        return self.edited_at if self.edited or self.edited_at else self.time

    @property
    def emphasised_words(self) -> str:
        """A vote tag that the forum drew is bold, as `[b]VOTE: Ann[/b]`. Any other stays as typed."""
        return self.emphasised or self.words

    @property
    def is_text(self) -> bool:
        """Read from plain text, so its id is ours and not the forum's."""
        return self.id.startswith("text:")


@dataclass(frozen=True)
class Page:
    engine: str
    posts: tuple[Post, ...]
    """Oldest first, however the page shows them."""
    next_url: str | None = None
    """Where later posts are."""
    previous_url: str | None = None
    breaks_off: bool = False
    """The thread goes on, though the page links to nothing."""
    held: tuple[Post, ...] = ()
    """Posts that wait for a moderator, so that the other readers do not see them."""
    newest_first: bool = False
    subjects: Mapping[str, str] | None = None
    """Only on a page of private messages: the subject of each, by its id."""
    folded: tuple[str, ...] = ()
    """The authors of posts that were copied without the text of a folded spoiler."""


def number(post_id: str) -> int | None:
    """Forums number posts in the order of writing, which places a post that is no longer there."""
    return int(post_id) if post_id.isascii() and post_id.isdigit() and len(post_id) < 20 else None


def precedes(post_id: str, other: str) -> bool:
    first, second = number(post_id), number(other)
    return first is not None and second is not None and first < second


def is_older(post: Post, other: Post) -> bool:
    """Posts copied or imported into a thread have ids out of order, so their times have the last word."""
    return precedes(post.id, other.id) and not (post.time and other.time and post.time > other.time)


def oldest_first(pages: Iterable[Page]) -> list[Page]:
    """A member who reads newest first saves them backwards, and a shell puts page 10 before page 9."""

    def compare(one: Page, other: Page) -> int:
        # The top post is no guide where there are others: it may be pinned to every page.
        return -bool(one.posts and other.posts and is_older(one.posts[:2][-1], other.posts[:2][-1]))

    return sorted(pages, key=cmp_to_key(compare))
