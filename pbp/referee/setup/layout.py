"""What stands where in a game's folder."""

import os
from contextlib import suppress
from pathlib import Path

CONFIG = "config.toml"
RECORD = "game.sqlite3"
DRAFTS = "drafts"
TEMPLATES = "templates"
PROFILES = "profiles"
CACHE = ".cache"
LOCK = ".lock"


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
