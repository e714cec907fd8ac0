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
    words = [
        f"turn-{draft.turn:03}",
        *dict.fromkeys(("private" if draft.to else "", draft.kind)),
        draft.who.replace(" ", "-"),
    ]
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
        if name in wanted and path.exists() and written.get(name) == digests[name]:
            continue
        try:
            if _follow(path, wanted.get(name), written.get(name)):
                digests[name] = _digest(b"")
        except PermissionError:
            table.tell("file_held", name)
            digests[name] = written.get(name, "")
    table.record.remember("draft files", digests)


def _follow(path: Path, text: bytes | None, last_written: str | None) -> bool:
    """Make the file hold `text`, or with None be gone. True if it could only be emptied."""
    found = _digest(path.read_bytes()) if path.exists() else None
    if found and found not in (last_written, text and _digest(text)):
        # The GM has written in it, and their words must outlive our redraft.
        path.replace(path.with_name(f"{path.stem}.edited-{found[:6]}.txt"))
    try:
        if text is None:
            path.unlink(missing_ok=True)
        else:
            write_whole(path, text)
    except PermissionError:
        # On Windows a file that another program holds open cannot be replaced, but as a rule can be written.
        path.write_bytes(text or b"")
        return text is None
    return False


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
