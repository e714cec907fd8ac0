"""`drafts/`: one file of postable text for each part that waits, and the GM's notes beside them."""

import hashlib
from pathlib import Path

from pbp.files import write_whole
from pbp.referee.drafts.lost_posts import lost_parts
from pbp.referee.setup.layout import DRAFTS
from pbp.referee.store.journal import Draft
from pbp.referee.store.table import Table

NOTES = "notes.txt"


def draft_paths(table: Table, draft: Draft) -> dict[int, Path]:
    """By number, the parts that the GM may paste: none while the forum may already have the next."""
    words = [f"turn-{draft.turn:03}", "private" if draft.to else "", draft.kind, draft.who.replace(" ", "-")]
    stem, count = "-".join(filter(None, words)), len(draft.parts)
    return {
        part: table.folder / DRAFTS / (f"{stem}.txt" if count == 1 else f"{stem}-{part}-of-{count}.txt")
        for part in ([] if table.turn.in_transit(draft) else table.turn.parts_left(draft))
    }


def again_name(draft: Draft, part: int) -> str:
    """The file of a part that was deleted from the thread."""
    return f"turn-{draft.turn:03}-{draft.kind}-again-{draft.revision}-{part}-of-{len(draft.parts)}.txt"


def write_draft_files(table: Table, notes: str) -> None:
    folder = table.folder / DRAFTS
    folder.mkdir(mode=0o700, exist_ok=True)
    wanted = {NOTES: notes.encode()} | {
        path.name: f"{draft.parts[part - 1]}\n".encode()
        for draft in table.turn.pending
        for part, path in draft_paths(table, draft).items()
    }
    for draft, part in lost_parts(table):
        wanted[again_name(draft, part)] = f"{draft.parts[part - 1]}\n".encode()
    written: dict[str, str] = table.record.recall("draft files", {})
    digests = {name: _digest(text) for name, text in wanted.items()}
    for name in sorted(written.keys() | wanted.keys()):
        path = folder / name
        if path.exists() and written.get(name) == digests.get(name):
            continue
        found = _digest(path.read_bytes()) if path.exists() else None
        if found and found not in (written.get(name), digests.get(name)):
            # The GM has written in it, and their words must outlive our redraft.
            path.replace(path.with_name(f"{path.stem}.edited-{found[:6]}.txt"))
        if name in wanted:
            write_whole(path, wanted[name])
        else:
            path.unlink(missing_ok=True)
    table.record.remember("draft files", digests)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
