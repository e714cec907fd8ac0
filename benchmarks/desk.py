"""How long each of the desk's pages takes for a game of 200 turns. Run it from the project's root."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from pbp.desk.app import create_app
from pbp.desk.web.served_games import ServedGames, game_key
from pbp.forum.paste.saved import write_post
from pbp.referee.gm.rulings import answer, override
from pbp.referee.gm.timing import close_now
from pbp.referee.intake.importing import import_posts
from pbp.referee.orders.counting import questions
from pbp.referee.outbox.posting import approve
from pbp.referee.running.create import create_game, sample_players
from pbp.referee.running.session import open_game
from pbp.referee.store.table import Table
from pbp.referee.turns.progress import current_slots

TURNS = 200
REPEATS = 15
TARGET_MS = 100
PAGES = {
    "games": "/",
    "new game": "/new",
    "turn": "{game}/turn",
    "draft": "{game}/draft",
    "history": "{game}/history",
    "history, turn 100": "{game}/history?turn=100",
    "settings": "{game}/settings",
    "a player's sheet": "{game}/settings?seat=0",
    "tools": "/tools",
}


def players_posts(table: Table, whim: Random) -> Iterator[str]:
    state, writer = table.turn.state, table.writer(table.turn)
    for who, order in table.game.demo_orders(state, whim).items():
        context = {"state": state, "who": who, "order": order, "variant": whim.randrange(1000)}
        yield write_post(who, table.now(), writer.plain("streetball/demo_post.j2", **context))


def play(folder: Path) -> datetime:
    """A streetball match with a post from each player in each turn; the next summary is left waiting."""
    now, whim = datetime(2027, 1, 4, tzinfo=UTC), Random(1)
    settings = {
        "game": "streetball",
        "forum": {"gm": "GM"},
        "orders": {"via": "public"},
        "players": sample_players("streetball", "en"),
        "options": {"rounds": 99},
    }
    create_game(folder, settings, seed="benchmark", clock=lambda: now)
    with open_game(folder, lambda: now) as table:
        while table.turn.number <= TURNS:
            approve(table, "summary" if table.turn.number else "opening")
            if table.turn.number % 90 == 0:
                override(table, "", "round", "1")  # No match has 200 rounds.
            now += timedelta(hours=1)
            import_posts(table, [("posts", "\n".join(players_posts(table, whim)).encode())])
            for slot in questions(current_slots(table)):
                answer(table, slot.who, accept=False)
            close_now(table)
            now += timedelta(hours=1)
    return now


def rows() -> list[tuple[str, str, str, bool]]:
    """Work, measured, target, met. Each figure is a median, in process, after one request to warm up."""
    found = []
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place).resolve()
        now = play(folder)
        client = create_app(ServedGames([folder], lambda: now), "token", 80).test_client()
        client.get("/?token=token")
        for name, address in PAGES.items():
            times = []
            for _ in range(REPEATS + 1):
                began = time.perf_counter()
                response = client.get(address.format(game=f"/game/{game_key(folder)}"))
                times.append((time.perf_counter() - began) * 1000)
                assert response.status_code == 200, response.text
            median = statistics.median(times[1:])
            work = f"Desk page after {TURNS} turns: {name}"
            found.append((work, f"{median:.0f} ms", f"under {TARGET_MS} ms", median < TARGET_MS))
    return found
