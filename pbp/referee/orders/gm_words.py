"""What the GM has written after one of pbp's posts, where the forum has merged the two."""

import re
from collections.abc import Iterator

from pbp.language.text import bare, live_words
from pbp.referee.proof.block import find_markers, has_block
from pbp.referee.store.journal import PUBLIC, Version, load
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn

_SEAL = re.compile(r"[ \t]*seal: ")


def merged_words(table: Table, turn: Turn) -> Iterator[tuple[str, str]]:
    """Each post's id and those words, for the post that opened the turn and pbp's posts since."""
    before = table.turn_at(turn.number - 1)
    opened = list(before.seen(before.summary).values())[-1:] if before.summary else []
    since = [post for draft in turn.posted if not draft.outcome for post in turn.seen(draft).values()]
    for key in dict.fromkeys(post.id for post in (*opened, *since)):
        for _number, data in table.record.versions_of(PUBLIC, key)[-1:]:
            post = load(Version, data).post
            lines = post.text.split("\n")
            ends = [
                at
                for at, line in enumerate(lines)
                if _SEAL.match(line) or (find_markers(line) and not has_block(line))
            ]
            added = {bare(line) for line in lines[ends[-1] + 1 :]} - {""} if ends else set()
            if added:
                yield (
                    key,
                    "\n".join(line for line in live_words(post.words).split("\n") if bare(line) in added),
                )
