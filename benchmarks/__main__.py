"""Prints the table of docs/speed.md. `make bench [ONLY=NAME]` installs the peers and runs this."""

import sys
from importlib import import_module

NAMES = (
    "pages",
    "pasting",
    "catch_up",
    "rolls",
    "table",
    "reading",
    "war_round",
    "posts",
    "votes",
    "commands",
    "start_up",
    "growth",
    "slips",
    "desk",
    "bot",
)

print("| Work | Measured | Target |\n|---|---|---|")
for name in sys.argv[1:] or NAMES:
    for work, measured, target, met in import_module(f"benchmarks.{name}").rows():
        print(f"| {work} | {measured} | {target}{'' if met else ': **missed**'} |", flush=True)
