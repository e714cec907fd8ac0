"""The games that one desk serves, and where new ones go."""

import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path

from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.running import deleted_games
from pbp.referee.setup import free_folder, games_in, is_game
from pbp.referee.store import Clock, system_clock

HOME = "~/pbp-games"


def game_key(folder: Path) -> str:
    """Names a game in addresses, so that no path ever comes from a request."""
    return hashlib.sha256(os.fsencode(folder)).hexdigest()[:10]


class ServedGames:
    """Each place is a game, or a folder that holds games."""

    def __init__(self, places: list[Path], clock: Clock = system_clock) -> None:
        places = places or [Path.cwd() if games_in(Path.cwd()) else Path(HOME)]
        self.places = [place.expanduser().resolve() for place in places]
        for place in self.places:
            if place.exists() and not place.is_dir():
                raise PbpError(
                    _("{place} is a file. Name a game's folder, or a folder that holds games.", place=place)
                )
        self.home = next((place for place in self.places if not is_game(place)), self.places[0].parent)
        self.clock = clock
        self._running: set[Path] = set()
        self._run: Callable[[Path], None] = lambda folder: None
        self._stop: Callable[[Path], None] = self._run
        self._emptied: set[Path] = set()
        """Where a game was deleted."""

    def games(self) -> dict[str, Path]:
        """By key. A game that has appeared since the last look starts running."""
        found = [folder for place in self.places for folder in games_in(place)]
        for folder in set(found) - self._running:
            self.reschedule(folder)
        return {game_key(folder): folder for folder in found}

    def keep_running(self, watch: Callable[[Path], None], forget: Callable[[Path], None]) -> None:
        self._run, self._stop = watch, forget
        self._running.clear()
        self.games()

    def reschedule(self, folder: Path) -> None:
        self._running.add(folder)
        self._run(folder)

    def others(self, folder: Path) -> list[Path]:
        return [other for other in self.games().values() if other != folder]

    def deleted(self) -> dict[str, Path]:
        beside = {
            self.home,
            *(place.parent if is_game(place) else place for place in self.places),
            *self._emptied,
        }
        return {game_key(folder): folder for place in sorted(beside) for folder in deleted_games(place)}

    def drop(self, folder: Path) -> None:
        self._running.discard(folder)
        self._emptied.add(folder.parent)
        self._stop(folder)

    def new_folder(self, title: str) -> Path:
        """A folder that does not exist yet, named after `title`."""
        stem = "-".join(re.findall(r"\w+", title.lower()))[:40] or "game"
        return free_folder(self.home, stem)

    def add(self, folder: Path) -> None:
        if folder.parent not in self.places:
            self.places.append(folder)
        self.reschedule(folder)
