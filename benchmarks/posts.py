"""Writing for players: a battle's summary as the fighters multiply, and the story as the game ages."""

import tempfile
from pathlib import Path

from benchmarks.growth import Row, cost, played
from pbp.games.war import GAME
from pbp.referee.status.story import story_html
from tests.games.war.playing import summary, table, turns


def battle(enemies: int) -> float:
    setup = table(enemies=[{"type": "German", "count": enemies, "at": 30, "behaviour": "shoot"}])
    turn = next(turns(GAME.start(setup), seed=1))
    return cost(lambda: summary(setup, turn))[0]


def story(folder: Path, length: int) -> float:
    club = played(folder / str(length), length, 4)[0]
    return cost(lambda: club.look(story_html))[0]


def tenfold(work: str, small: float, large: float) -> Row:
    return work, f"{large / small:.1f}x the time ({large * 1000:.0f} ms)", "under 12x", large / small < 12


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        return [
            tenfold("A war summary with ten times the enemies (19, 190)", battle(19), battle(190)),
            tenfold(
                "The story of ten times the turns (10, 100)",
                story(Path(folder), 10),
                story(Path(folder), 100),
            ),
        ]
