"""How cost grows: with a game's age, with what there is to verify, and with the number of games watched."""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from shutil import copytree

from pbp.forum.pages.page import ReadingHints
from pbp.forum.paste.saved import read_saved, write_post
from pbp.referee.intake.importing import import_posts
from pbp.referee.outbox import posting
from pbp.referee.proof.thread_check import verify
from pbp.referee.store.table import system_clock
from tests.club import GM, Club
from tests.fake_forum import FakeForum

Row = tuple[str, str, str, bool]


def played(folder: Path, turns: int, players: int, chatter: int = 0) -> tuple[Club, bytes]:
    """A freeform game fed by pastes, with the next turn open, and its thread."""
    seats = [{"name": f"Hero {number}", "account": f"user{number}"} for number in range(players)]
    club, thread = Club(folder, None, game="freeform", players=seats), []
    for turn in range(turns + 1):
        thread += [write_post(GM, club.now, part) for part in club.draft.parts]
        club.act(posting.approve)
        if turn < turns:
            thread += resolve(club)
            thread += [write_post("crowd", club.now, f"Well played, {n}! " * 20) for n in range(chatter)]
    return club, "\n".join(thread).encode()


def resolve(club: Club) -> list[str]:
    """Open the game, take in a turn's posts, roll and draft."""
    turn = club.turn
    written = turn.deadline - timedelta(hours=1)
    posts = [write_post(seat.account, written, "I attack.\n/roll 4d6kh3+2") for seat in turn.terms.players]
    club.now = turn.deadline + timedelta(minutes=1)
    club.act(import_posts, [("paste", "\n".join(posts).encode())])
    return posts


def ageing(young: Club, old: Club) -> Row:
    """The two take turns, each on a fresh copy of its folder, so that both meet the same machine."""
    sources, times = (young.folder, old.folder), ([], [])
    for run in range(15):
        for club, source, taken in zip((young, old), sources, times, strict=True):
            club.folder = copytree(source, source.with_name(f"{source.name} {run}"))
            os.sync()
            start = time.perf_counter()
            resolve(club)
            taken.append(time.perf_counter() - start)
    early, late = map(min, times)
    measured = f"{late / early:.2f}x ({late * 1000:.0f} ms against {early * 1000:.0f} ms)"
    return "Resolving turn 500 against turn 5", measured, "under 1.3x", late / early < 1.3


def cost(work: Callable[[], object]) -> tuple[float, int]:
    """The best time, and the peak of memory allocated."""
    times = []
    for _ in range(7):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def verifying(what: str, small: bytes, large: bytes) -> Row:
    (short, little), (long, much) = (
        cost(lambda thread=thread: verify(read_saved(thread, "thread", None, ReadingHints()).posts))
        for thread in (small, large)
    )
    measured = f"{long / short:.1f}x the time ({long * 1000:.0f} ms), {much / little:.1f}x the memory"
    return f"Verifying ten times the {what}", measured, "under 12x", max(long / short, much / little) < 12


def watching(folder: Path, games: int) -> Row:
    """Every game has a turn due, with Russian prose to read, on a loopback forum."""
    with FakeForum() as forum:
        club = Club(folder / "0", forum, language="ru", start=datetime.now(UTC) - timedelta(days=2)).begin()
        club.say("Ваня", "Начинаю на второй клетке")
        forum.clock = system_clock
        folders = [club.folder, *(copytree(club.folder, folder / str(number)) for number in range(1, games))]
        with subprocess.Popen(
            [sys.executable, "-m", "pbp", "watch", *folders], stdout=subprocess.PIPE
        ) as watch:
            for _ in range(games):
                next(line for line in watch.stdout if b"A draft is ready" in line)
            status = Path(f"/proc/{watch.pid}/status").read_text()
            watch.kill()
    peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
    return (
        f"`watch` with {games} games, each resolving a turn",
        f"{peak:.0f} MB at peak",
        "under 200 MB",
        peak < 200,
    )


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        old, long_thread = played(root / "old", 499, 4)
        table = [ageing(played(root / "young", 4, 4)[0], old)]
        for what, small, large in (
            ("turns (50, 499)", (50, 4), None),
            ("players (20, 200)", (5, 20), (5, 200)),
            ("posts (1,000, 10,000)", (5, 4, 195), (5, 4, 1995)),
        ):
            larger = played(root / f"{what} large", *large)[1] if large else long_thread
            table.append(verifying(what, played(root / what, *small)[1], larger))
        if sys.platform == "linux":
            table.append(watching(root / "watched", 200))
    return table
