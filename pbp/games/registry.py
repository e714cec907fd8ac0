"""Finding a game by name, through the `pbp.games` entry points."""

import sys
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from pbp.errors import PbpError, suggest
from pbp.games.protocol import AnyGame
from pbp.messages import _


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="pbp.games")}


def game_names() -> list[str]:
    return sorted(_entry_points())


def load_game(name: str) -> AnyGame:
    point = _entry_points().get(name.strip().lower())
    if point is None:
        raise PbpError(
            _('No game called "{name}" is installed.', name=name), suggest(name, game_names()), field="game"
        )
    game: AnyGame = point.load()
    return game


def package_templates(game: AnyGame) -> list[Path]:
    """The folder of templates that a game's own package brings, if it does."""
    folder = Path(sys.modules[type(game).__module__].__file__ or "").with_name("templates")
    return [folder] if folder.is_dir() else []
