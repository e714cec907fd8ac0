"""What stands where in a game's folder."""

import itertools
import os
from contextlib import suppress
from pathlib import Path

CONFIG = "config.toml"
SOUND_CONFIG = ".config.sound.toml"
SPOILT_CONFIG = "config.spoilt.toml"
RECORD = "game.sqlite3"
DRAFTS = "drafts"
TEMPLATES = "templates"
PROFILES = "profiles"
CACHE = ".cache"
LOCK = ".lock"
TRASH = ".trash"
"""Beside the games' folders, and not in one."""


def is_game(folder: Path) -> bool:
    return os.path.isfile(folder / RECORD)


def games_in(place: Path) -> list[Path]:
    """The game in `place`, or else the games in its folders."""
    if is_game(place):
        return [place]
    with suppress(OSError):
        inside = sorted(path for path in place.iterdir() if not path.name.startswith("."))
        return [path.resolve() for path in inside if is_game(path)]
    return []


def free_folder(place: Path, stem: str) -> Path:
    """`stem`, or else `stem-2` and so on."""
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(place / name for name in names if not os.path.lexists(place / name))
