"""Keeps today's templates for `verify`, with threads that every later release must still check in full."""

import zipfile
from pathlib import Path

from pbp.games.registry import game_names
from pbp.messages import LANGUAGES
from pbp.referee.proof.text.editions import keep
from tests.referee.proof.demos import demo_text

THREADS = Path(__file__).with_name("editions")

if __name__ == "__main__":
    THREADS.mkdir(exist_ok=True)
    with zipfile.ZipFile(THREADS / f"{keep()}.zip", "w") as archive:
        for game in game_names():
            for language in LANGUAGES:
                thread = demo_text(game, language)
                archive.writestr(zipfile.ZipInfo(f"{game}-{language}.txt"), thread, zipfile.ZIP_DEFLATED)
