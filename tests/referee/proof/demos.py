"""Each demo's thread, played once for all the tests that read it."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pbp.forum.paste import read_saved
from pbp.forum.text import ReadingHints
from pbp.games.registry import game_names
from pbp.referee.tools.demo import play_demo

GAMES = game_names()


@cache
def demo_text(game, language):
    with TemporaryDirectory() as folder:
        return "\n".join(play_demo(game, Path(folder), language))


def posts_in(text):
    return list(read_saved(text.encode(), "thread", None, ReadingHints()).posts)
