"""Short commands beside the first release's: processor time from process start to exit."""

import compileall
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pbp
from tests.fake_forum import FakeForum

RUNS = 7
PROGRAMS = (str(Path(sys.executable).with_name("pbp")), os.environ["RELEASED_PBP"])


def seconds(*command: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def side_by_side(
    name: str, words: Callable[[str], list[str]], target: float = 0.5
) -> tuple[str, str, str, bool]:
    """`words` sets a program's game up, and gives the command to time."""
    commands = [[program, *words(program)] for program in PROGRAMS]
    runs = [[seconds(*command) for command in commands] for _ in range(RUNS)]
    ours, released = map(min, zip(*runs, strict=True))
    measured = f"{ours / released:.2f}x ({ours * 1000:.0f} ms against {released * 1000:.0f} ms)"
    return name, measured, f"at most {target:g}x version 0.1.0", ours / released <= target


def rows() -> Iterator[tuple[str, str, str, bool]]:
    compileall.compile_dir(pbp.__path__[0], quiet=1)  # As pip has done for the release.
    with tempfile.TemporaryDirectory() as home, FakeForum() as forum:

        def finished(program: str) -> list[str]:
            seconds(program, "demo", "--lang", "ru", "--dir", folder := tempfile.mkdtemp(dir=home))
            return ["run", folder]

        def waiting(program: str) -> list[str]:
            seconds(program, "init", folder := tempfile.mkdtemp(dir=home))
            seconds(program, "approve", folder)
            return ["run", folder]

        def polled(program: str) -> list[str]:
            config = Path(folder := tempfile.mkdtemp(dir=home)) / "config.toml"
            config.write_text(
                f'game = "streetball"\n[forum]\ngm = "GM"\nthread = "{forum.thread_url}"\ngap = 0\n'
                + "".join(f'[[players]]\nname = "{name}"\n' for name in ("Ann", "Bob", "Cat", "Dan"))
            )
            forum.add("GM", "A game starts here soon.")
            seconds(program, "init", folder)
            forum.add("GM", next(config.parent.glob("drafts/turn-*")).read_text("utf-8"))
            return ["run", folder]

        check = ["check", "--as", "Ваня", "Бегу на восьмую, ловлю мяч"]
        yield side_by_side("`pbp check`, a Russian post", lambda program: check)
        yield side_by_side("`pbp run` with nothing due: a finished game", finished)
        yield side_by_side("`pbp run` with nothing due: waiting for pastes", waiting)
        yield side_by_side("`pbp run` that polls a thread and finds nothing new", polled, target=1)
