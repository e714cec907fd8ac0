"""A day and a night on a real forum, with no act of the host's after the opening post."""

import time

from pbp.referee.outbox import posting
from pbp.referee.running import create_game, look_at_game, open_game, run_folder
from tests.command import pbp
from tests.machina.server import machina  # noqa: F401

NAMES = ["Аграфена", "Богдан", "Варвара", "Глеб", "Дарья"]


def test_a_day_and_a_night_run_unattended(machina, tmp_path, monkeypatch):  # noqa: F811
    host, players = (
        machina.user("town_host"),
        {name: machina.user(f"town_{n}") for n, name in enumerate(NAMES)},
    )
    topic = host.start_topic("Мафия", "Набор закрыт.")
    monkeypatch.setenv("PBP_PASSWORD", host.password)
    settings = {
        "game": "mafia",
        "language": "ru",
        "auto_post": True,
        "forum": {"thread": topic, "gm": host.name, "login": host.name, "gap": 0},
        "orders": {"tag": "город"},
        "schedule": {"deadline": "every 2s", "min_window": "15s"},
        "players": [{"name": name, "account": one.name} for name, one in players.items()],
        "options": {"deck": "мафиози, комиссар"},
    }
    create_game(tmp_path, settings)
    with open_game(tmp_path) as table:
        posting.post(table)

    def cron_until(phase):
        """The state, once that phase has begun."""
        for _ in range(200):
            assert run_folder(tmp_path).error is None
            with look_at_game(tmp_path) as table:
                if table.turn.state.phase == phase:
                    return table.turn.state
            time.sleep(0.5)
        raise AssertionError(f"no {phase} came")

    state = cron_until("day")
    (cop,), (goon,), (first, second, _third) = (
        [who for who in NAMES if state.role_of(who).name == role] for role in ("cop", "goon", "townie")
    )
    for voter in (cop, goon, second):
        players[voter].reply(topic, f"Пора решать.\n[b]Голос: {first[:4]}[/b]")
    assert first not in cron_until("night").living
    players[cop].message(host.name, "город", f"Проверяю {goon}")
    players[goon].message(host.name, "город", f"убиваю {second}")
    assert second not in cron_until("day").living
    run_folder(tmp_path)

    role, read_back, result = (body for _subject, body in players[cop].inbox())
    assert ("Комиссар" in role, "проверить" in read_back, "мафии" in result) == (True, True, True)
    assert "проверить" not in pbp("read", topic).stdout
    assert f"role {cop}" in pbp("verify", topic).stdout
