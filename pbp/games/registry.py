"""Finding a game by name, through the `pbp.games` entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pbp.errors import PbpError, suggest
from pbp.games.protocol import AnyGame
from pbp.messages import Audience


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="pbp.games")}


def game_names() -> list[str]:
    return sorted(_entry_points())


def load_game(name: str) -> AnyGame:
    point = _entry_points().get(name.strip().lower())
    if point is None:
        raise PbpError(
            f'No game called "{name}" is installed. {suggest(name, game_names())}',
            ru=f"Игра «{name}» не установлена. {suggest(name, game_names()).worded(Audience('ru'))}",
        )
    game: AnyGame = point.load()
    return game
