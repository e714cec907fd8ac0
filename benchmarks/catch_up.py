"""Catching up on a long thread after one new post: a whole pbp run against forum-dl 0.3.0 reading it.

Both read the same loopback forum, 25 posts a page, with no gap between requests and their imports done.
forum-dl keeps no place, so it reads every page.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET = 50
CHATTER = "[quote=Bob]I hold.[/quote]" + "What a [b]game[/b] that was, and no mistake.\n" * 6


def theirs(url: str) -> None:
    """Runs in the peer's interpreter, and prints the posts read and the best time."""
    from forum_dl.extractors.common import ExtractorOptions, Thread
    from forum_dl.extractors.phpbb import PhpbbExtractor
    from forum_dl.session import Session, SessionOptions

    options = SessionOptions(
        timeout=30, retries=1, retry_sleep=0, retry_sleep_multiplier=1, warc_output="",
        user_agent="bench", get_urls=False
    )  # fmt: skip
    times = []
    for _ in range(3):
        reader = PhpbbExtractor(Session(options), url, ExtractorOptions(path=False))
        start = time.perf_counter()
        count = sum(1 for _ in reader.posts(Thread(path=("1",), url=url, origin=url, data={}, title="")))
        times.append(time.perf_counter() - start)
    print(count, min(times))


def measure(length: int) -> tuple[float, float]:
    from pbp.referee.running.watch import run_folder
    from tests.club import Club
    from tests.fake_forum import FakeForum

    with tempfile.TemporaryDirectory() as folder, FakeForum(page_size=25) as forum:
        club = Club(Path(folder) / "game", forum)
        for _ in range(length - 15):
            forum.add("crowd", CHATTER)
        club.begin().play()
        times = []
        for cell in range(12):
            club.say("Ваня", f"Бегу на {cell % 5 + 1} и перехватываю")
            start = time.perf_counter()
            assert run_folder(club.folder, club.clock).error is None
            times.append(time.perf_counter() - start)
        assert club.orders == {"Ваня": "move 2, intercept"}
        command = [os.environ["PEER_PYTHON"], __file__, forum.thread_url]
        count, peer_time = subprocess.run(command, capture_output=True, check=True).stdout.split()
        assert int(count) == len(forum.posts) == length
    return min(times), float(peer_time)


def rows() -> list[tuple[str, str, str, bool]]:
    table = []
    for length in (2000, 10_000):
        own, peer = measure(length)
        measured = f"{peer / own:.0f}x ({own * 1000:.0f} ms against {peer * 1000:.0f} ms)"
        work = f"Catching up on a {length:,}-post thread after one new post"
        table.append((work, measured, f"{TARGET}x forum-dl", peer / own >= TARGET))
    return table


if __name__ == "__main__":
    theirs(sys.argv[1])
