"""A turn's journal as it reads once the GM has taken back a "Mark as posted"."""

from collections.abc import Iterable

from pbp.referee.store.journal import Entry, Frozen, Moved, Opened, Progress, Prose, Unopened


def without_false_marks(entries: Iterable[Entry]) -> list[Entry]:
    """Such a mark, and what it opened, never happened. The GM's own words are kept for when it does."""
    kept: list[Entry] = []
    for entry in entries:
        if isinstance(entry, Unopened):
            kept = [one for one in kept if isinstance(one, Prose)]
        elif isinstance(entry, Progress) and entry.step == "unmarked":
            mark = max(
                place
                for place, one in enumerate(kept)
                if isinstance(one, Progress) and (one.step, one.revision) == ("posted", entry.revision)
            )
            kept[mark:] = [one for one in kept[mark + 1 :] if not isinstance(one, Opened | Moved | Frozen)]
        else:
            kept.append(entry)
    return kept
