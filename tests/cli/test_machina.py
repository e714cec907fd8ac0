"""Whole matches on a real forum, through the command line and the real clock."""

import subprocess
import time

from pbp.referee.running.session import look_at_game
from tests.command import PBP, pbp
from tests.machina.server import machina  # noqa: F401

NAMES = ("Ваня", "Маша", "Леня", "Петя")


def new_match(forum, folder, prefix, *options):
    gm = forum.user(f"{prefix}_gm")
    players = {name: forum.user(f"{prefix}_{name}") for name in NAMES}
    topic = gm.start_topic("Стритбол", "Скоро начнём.")
    (folder / "config.toml").write_text(
        f'game = "streetball"\nlanguage = "ru"\n[options]\nrounds = 2\novertime = 0\n'
        f'[forum]\ngm = "{gm.name}"\nthread = "{topic}"\ngap = 0\n'
        + "\n".join(options)
        + "".join(f'\n[[players]]\nname = "{name}"\naccount = "{one.name}"' for name, one in players.items()),
        "utf-8",
    )
    return gm, players, topic


def turn_of(folder):
    with look_at_game(folder) as table:
        return table.turn


def test_a_public_match_with_an_edit_a_quote_a_late_post_and_an_absent_player(machina, tmp_path):  # noqa: F811
    gm, players, topic = new_match(machina, tmp_path, "open", '[orders]\nvia = "public"')
    assert "*/5 * * * *" in pbp("init", tmp_path).stdout
    for number in range(14):
        gm.reply(topic, f"Пост номер {number}, чтобы в теме было несколько страниц.")
    gm.reply(topic, pbp("draft", tmp_path).stdout)
    players["Ваня"].reply(topic, "старт 2\nзерно: первый снег")
    gm.reply(topic, pbp("draft", "--now", tmp_path).stdout)

    edited = players["Ваня"].reply(topic, "движение на 3")
    players["Маша"].reply(topic, "[quote]движение на 3[/quote]Хороший план.")
    deleted = players["Маша"].reply(topic, "движение на 4")
    pbp("run", tmp_path)
    assert pbp("run", tmp_path).stdout == ""
    players["Ваня"].edit(topic, edited, "[s]движение на 3[/s] движение на 4, перехват")
    players["Маша"].delete(topic, deleted)
    pbp("draft", "--now", tmp_path)
    players["Леня"].reply(topic, "движение на 7")
    assert "question" in pbp("run", tmp_path).stdout
    assert "--accept" in pbp("status", tmp_path).stdout
    pbp("order", "Леня", "--refuse", "--reason", "после срока", cwd=tmp_path)
    summary = pbp("draft", tmp_path).stdout
    assert turn_of(tmp_path).pending[0].block.orders == {"Ваня": "move 4, intercept"}
    assert "Петя: [i]заявки не было" in summary
    gm.reply(topic, summary)

    for _ in range(2):
        assert "has just begun" in pbp("draft", "--now", tmp_path, code=1).stderr
        gm.reply(topic, pbp("draft", "--now", tmp_path).stdout)
    pbp("run", tmp_path)
    assert (turn_of(tmp_path).phase, turn_of(tmp_path).notes) == ("over", [])
    report = pbp("verify", topic).stdout
    assert f"Trusted account: {gm.name}" in report
    assert "OK: 4 turns" in report
    assert "Warning" not in report


def test_a_hidden_match_by_private_message_with_login_and_posting(machina, tmp_path):  # noqa: F811
    gm, players, topic = new_match(machina, tmp_path, "hid", 'login = "hid_gm"', '[orders]\ntag = "кубок"')
    secret = {"env": {"PBP_PASSWORD": gm.password}}
    pbp("init", tmp_path, **secret)
    pbp("approve", "--post", tmp_path, **secret)
    players["Маша"].message(gm.name, "Не про игру", "Личное: walrus")
    for order in ("старт 3", "Бегу на 4 и перехватываю. Никому не говори: zebra", "стою", "повышаю Резкость"):
        players["Ваня"].message(gm.name, "Кубок, заявка", order)
        pbp("draft", "--now", tmp_path, **secret)
        pbp("approve", "--post", tmp_path, **secret)
    assert turn_of(tmp_path).phase == "over"
    assert "Ваня: move 4, intercept" in pbp("history", cwd=tmp_path).stdout
    assert "OK: 4 turns" in pbp("verify", topic).stdout
    assert "zebra" not in pbp("read", topic).stdout
    kept = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert gm.password.encode() not in kept
    assert b"walrus" not in kept


def test_watch_resolves_a_turn_unattended(machina, tmp_path):  # noqa: F811
    schedule = '[schedule]\ndeadline = "every 2s"\nmin_window = "2s"\npoll = "1s"'
    gm, players, topic = new_match(machina, tmp_path, "auto", '[orders]\nvia = "public"', schedule)
    pbp("init", tmp_path)
    gm.reply(topic, pbp("draft", tmp_path).stdout)
    players["Ваня"].reply(topic, "старт 2")
    summary = tmp_path / "drafts" / "turn-001-summary.txt"
    with subprocess.Popen([*PBP, "watch", tmp_path], stdout=subprocess.DEVNULL) as watcher:
        try:
            patience = time.monotonic() + 90
            while not summary.exists() and time.monotonic() < patience:
                time.sleep(0.2)
        finally:
            watcher.kill()
    assert "Ваня: start 2" in summary.read_text("utf-8")
