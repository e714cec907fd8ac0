"""Whole commands, from process start to exit: the best of several runs."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

PBP = str(Path(sys.executable).with_name("pbp"))


def best(command: list[str], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return min(times)


def rows() -> list[tuple[str, str, str, bool]]:
    bare, table = best([sys.executable, "-c", "pass"], 30), []
    with tempfile.TemporaryDirectory() as folder:
        for game in ("freeform", "war", "streetball"):
            seconds = best([PBP, "demo", game, "--dir", folder, "--lang", "ru"], 3)
            table.append((f"`pbp demo {game} --lang ru`", f"{seconds:.2f} s", "under 3 s", seconds < 3))
        for name, words, limit in (("--help", ["--help"], 8), ("status", ["status", folder], 20)):
            seconds = best([PBP, *words], 15)
            measured = f"{seconds / bare:.1f}x ({seconds * 1000:.0f} ms against {bare * 1000:.0f} ms)"
            table.append((f"`pbp {name}`", measured, f"under {limit}x bare Python", seconds / bare < limit))
        for name, words in (
            ("verify`, a match", ["verify", f"{folder}/thread.txt"]),
            ("roll`", ["roll", "4d6kh3"]),
        ):
            table.append((f"`pbp {name}", f"{best([PBP, *words], 5) * 1000:.0f} ms", "", True))
    return table
