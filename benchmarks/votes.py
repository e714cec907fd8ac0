"""`pbp votes` once loaded: reading a thread as text, and counting it."""

import time
from datetime import UTC, datetime, timedelta
from random import Random

from pbp.forum.paste import read_saved, write_post
from pbp.forum.text import ReadingHints
from pbp.referee.tools import count_votes, read_seats

BUDGET_MS = 83
"""For 1,000 posts: half of what the best public counter takes."""
_NAMES = [
    f"{first}{second}"
    for first in ("Amber", "Brisk", "Dusty", "Umbral")
    for second in ("Owl", "Kettle", "Moth")
]
_TALK = "I still think that the wagon grew too fast, and nobody has answered my question about yesterday. "


def thread(posts: int) -> bytes:
    """One post in six votes, one in three quotes, and no wagon ever reaches a majority."""
    chance, written, now = Random(posts), [], datetime(2027, 1, 1, tzinfo=UTC)
    for number in range(posts):
        seat = chance.randrange(len(_NAMES))
        target = _NAMES[(seat + chance.randint(1, 3)) % len(_NAMES)]
        typed = chance.choice([target, target, target.lower(), target[:7], target[:3] + target[4:]])
        vote = chance.choice([f"[vote]{typed}[/vote]"] * 2 + [f"[b]Unvote, vote {typed}[/b]"])
        quote = f'[quote="{target}"]{_TALK}{vote * (chance.random() < 0.3)}[/quote]' * (
            chance.random() < 0.33
        )
        talk = _TALK * chance.randint(1, 6) + "Why that vote?" * (chance.random() < 0.3)
        body = f"{quote}{talk}\n{vote * (chance.random() < 0.17)}"
        written.append(write_post(_NAMES[seat], now + timedelta(minutes=7 * number), body))
    return "".join(written).encode()


def _timed(data: bytes) -> tuple[float, float]:
    began = time.process_time()
    posts = read_saved(data, "thread", None, ReadingHints()).posts
    read = time.process_time()
    count_votes(posts, read_seats(",".join(_NAMES)))
    return (time.process_time() - began) * 1000, (time.process_time() - read) * 1000


def rows() -> list[tuple[str, str, str, bool]]:
    table = []
    for size in (1_000, 10_000):
        data, budget = thread(size), BUDGET_MS * size // 1000
        whole, counting = min(_timed(data) for _ in range(3))
        measured = f"{whole:.0f} ms of CPU, {counting:.0f} ms of it counting"
        table.append((f"Votes in {size:,} posts", measured, f"under {budget} ms", whole < budget))
    return table
