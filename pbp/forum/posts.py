"""What a forum gives us, whatever its engine."""

from dataclasses import dataclass
from datetime import datetime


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
    edited_at: datetime | None = None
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
    next_url: str | None = None
    previous_url: str | None = None
