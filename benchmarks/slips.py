"""What second thoughts cost: taking a mark back, reopening a turn, and finding a deleted summary."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.growth import Row, played
from pbp.referee.gm import timing
from pbp.referee.outbox import posting, shown_draft, take_back
from tests.club import Club
from tests.fake_forum import FakeForum


def cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def undoing(folder: Path, turns: int) -> float:
    club, _thread = played(folder, turns, players=4)
    times = []
    for _ in range(5):
        times.append(cpu(lambda: (club.act(take_back), club.act(timing.reopen))))
        club.act(timing.close_now)
        club.act(shown_draft)
        club.act(posting.approve)
    return min(times)


def noticing(folder: Path, posts: int) -> float:
    with FakeForum(page_size=25) as forum:
        club = Club(folder, forum).begin()
        opening = forum.posts[-1]
        for _ in range(posts):
            forum.add("crowd", "What a game that was.")
        club.play(2)
        forum.delete(opening.id)
        spent = cpu(club.run)
        assert club.notes == ["post_deleted"]
    return spent


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as home:
        early, late = (undoing(Path(home, f"turn {turns}"), turns) for turns in (5, 200))
        short, long = (noticing(Path(home, f"{posts} posts"), posts) for posts in (200, 2000))
    return [
        (
            "Taking a mark back and reopening, in turn 200 against turn 5",
            f"{late / early:.2f}x ({late * 1000:.0f} ms against {early * 1000:.0f} ms)",
            "under 1.3x",
            late / early < 1.3,
        ),
        (
            "Finding a deleted opening post under ten times the posts (200, 2,000)",
            f"{long / short:.1f}x the time ({long * 1000:.0f} ms)",
            "under 12x",
            long / short < 12,
        ),
    ]
