"""A GM's own templates began as copies of a release's, and stand beside today's built-in ones."""

from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import pytest

from pbp.referee.gm import reveal, roll_for, timing
from pbp.referee.tools.demo import play_demo
from tests.club import new_club  # noqa: F401

RELEASED = Path(__file__).with_name("templates-0.1.0.zip")
COPIES = {
    "everything": lambda path: True,
    "the posts": lambda path: path.suffix == ".j2" and len(path.parts) == 2,
    "the game's parts": lambda path: path.name == "parts.j2" or path.suffix == ".toml",
    "the rest of the game": lambda path: (
        path.suffix == ".j2" and len(path.parts) == 3 and path.name != "parts.j2"
    ),
}


@pytest.mark.parametrize("copied", COPIES)
@pytest.mark.parametrize(("game", "language"), [("streetball", "en"), ("war", "ru"), ("freeform", "en")])
def test_copies_of_a_releases_templates_still_write_a_game(tmp_path, game, language, copied):
    with ZipFile(RELEASED) as archive:
        names = [
            name for name in archive.namelist() if COPIES[copied](Path(name)) and "demo_post" not in name
        ]
        archive.extractall(tmp_path / "templates", names)
    summaries = (post for post in play_demo(game, tmp_path, language) if ", summary " in post)
    assert len(list(islice(summaries, 3))) == 3


def test_a_releases_summary_shows_opened_secret_rolls_and_needs_no_deadline(new_club):  # noqa: F811
    club = new_club(game="freeform", schedule={"deadline": "none"})
    with ZipFile(RELEASED) as archive:
        archive.extractall(club.folder / "templates", ["en/summary.j2", "en/opening.j2"])
    (line,) = club.begin().act(roll_for, "gm", "d100 # the butler", secret=True)
    club.act(reveal)
    club.act(timing.close_now)
    assert f"GM, 1d100 (the butler): {line.rolled.working}" in club.text
    assert "Next deadline: not set." in club.text
