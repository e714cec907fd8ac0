"""What the reader of a page is told beyond the page itself."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, tzinfo

from pbp.forum.profiles.reading_profile import DateOrder, Profiles


@dataclass(frozen=True)
class ReadingHints:
    zone: tzinfo | None = None
    """The zone in which the forum shows text dates."""
    now: datetime | None = None
    """When the page was served. Without it, "yesterday" and "5 minutes ago" give no time."""
    date_order: DateOrder | None = None
    engine: str | None = None
    profiles: Profiles | None = None
    authors: tuple[str, ...] = ()
    """The roster's account names, the GM's first, to split pasted text against."""
    characters: tuple[str, ...] = ()
    is_ours: Callable[[str], object] = lambda _line: False
    """Whether a line is the one that ends a post of the referee's."""
    gm_text: bool = False
    """Orders come as text for the GM alone, so the forum has such tags whatever its profile says."""
    language: str | None = None
    """The language of month names, such as `de`. A page that declares its own overrides it."""
