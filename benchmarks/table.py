"""A role-playing table: from a pasted request to its drafted answer, and a flood of requests."""

import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from pbp.forum.paste import write_post
from pbp.games.registry import load_game
from pbp.referee.intake.importing import import_posts
from pbp.referee.running.create import create_game, sample_players
from pbp.referee.running.session import open_game

TARGET = 1.0
_START = datetime(2027, 1, 4, 6, tzinfo=UTC)


def _answering(posts: int, requests: int) -> float:
    """CPU seconds to take in one player's posts and draft the answer."""
    options = dict(load_game("freeform").sample("en").options)
    settings = {"game": "freeform", "forum": {"gm": "GM"}, "players": sample_players("freeform", "en")}
    texts = (f"Shot {number}.\n" + "/roll d20+dex\n" * requests for number in range(posts))
    thread = "\n".join(
        write_post("Nora", _START + timedelta(minutes=at), text) for at, text in enumerate(texts, 1)
    )
    with TemporaryDirectory() as name:
        create_game(Path(name), settings | {"options": options}, clock=lambda: _START)
        with open_game(Path(name), lambda: _START) as table:
            import_posts(
                table, [("opening", write_post("GM", _START, table.turn.pending[0].parts[0]).encode())]
            )
        began = time.process_time()
        with open_game(Path(name), lambda: _START + timedelta(hours=11)) as table:
            import_posts(table, [("thread", thread.encode())])
            assert table.turn.waiting("rolls")
        return time.process_time() - began


def rows() -> list[tuple[str, str, str, bool]]:
    work = {
        "Answering one roll": (1, 1),
        "600 dice requests in 30 posts": (30, 20),
        "600 dice requests in 600 posts": (600, 1),
    }
    seconds = {name: min(_answering(*size) for _ in range(3)) for name, size in work.items()}
    return [
        (name, f"{cost * 1000:.0f} ms", f"under {TARGET:.0f} s", cost < TARGET)
        for name, cost in seconds.items()
    ]
