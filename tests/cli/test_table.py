"""A role-playing table through the commands: the demo, and a real forum under `watch`."""

import os
import re
import subprocess
import time

import pytest
import requests

from tests.command import PBP, pbp
from tests.machina.server import machina  # noqa: F401


@pytest.mark.parametrize(
    ("language", "signs"),
    [
        ("en", ["initiative 1d20", "(secret #1), 1d20+3", "hp 14 → ", "its time is up"]),
        ("ru", ["инициатива 1d20", "(тайный №1), 1d20+3", " → ", "прошло"]),
    ],
)
def test_the_demo_is_a_fight_that_verifies_until_an_early_answer_is_altered(tmp_path, language, signs):
    shown = pbp("demo", "freeform", "--lang", language, "--dir", tmp_path).stdout
    assert all(sign in shown for sign in signs)
    thread = tmp_path / "thread.txt"
    assert "The summaries say what really happened" in pbp("verify", thread).stdout
    thread.write_text(re.sub(r"(\] \+ 4 = \[b\])", r"\g<1>1", thread.read_text("utf-8"), count=1), "utf-8")
    assert subprocess.run([*PBP, "verify", thread], capture_output=True).returncode == 1


def test_under_watch_a_request_is_answered_once_through_a_kill(machina, tmp_path):  # noqa: F811
    gm, nora = machina.user("table_gm"), machina.user("table_nora")
    topic = gm.start_topic("The lighthouse", "Soon.")
    (tmp_path / "config.toml").write_text(
        f'game = "freeform"\nauto_rolls = true\n[schedule]\ndeadline = "none"\npoll = "1s"\n'
        f'[forum]\ngm = "{gm.name}"\nlogin = "{gm.name}"\nthread = "{topic}"\ngap = 0\n'
        f'[[players]]\nname = "Nora"\naccount = "{nora.name}"\nsheet = {{ hp = "9/9", bow = "d20+5" }}\n'
    )
    secret = {"PBP_PASSWORD": gm.password}
    pbp("init", tmp_path, env=secret)
    pbp("approve", "--post", tmp_path, env=secret)
    for number in (1, 2):
        nora.reply(topic, f"Arrow {number}.\n/roll bow")
        with subprocess.Popen(
            [*PBP, "watch", tmp_path], stdout=subprocess.DEVNULL, env=os.environ | secret
        ) as watcher:
            try:
                patience = time.monotonic() + 90
                while f"Nora roll {number}" not in requests.get(topic).text and time.monotonic() < patience:
                    time.sleep(0.02)
            finally:
                watcher.kill()
    pbp("run", tmp_path, env=secret)
    assert re.findall(r"Nora #\d", pbp("read", topic).stdout) == ["Nora #1", "Nora #2"]
    assert "GM #1, 1d6: [" in pbp("roll", "d6", "--as", "gm", cwd=tmp_path).stdout
    assert "9 → 4/9" in pbp("set", "hp", "-5", "--for", "Nora", cwd=tmp_path).stdout
    pbp("draft", "--now", tmp_path, env=secret)
    pbp("approve", "--post", tmp_path, env=secret)
    assert "3 dice verified" in pbp("verify", topic).stdout


def test_status_counts_every_post_of_a_story_and_words_its_order(tmp_path):
    pbp("init", tmp_path, "--game", "freeform", "--gm", "Host", "--player", "Ann=ann")
    pbp("draft", tmp_path)
    pbp("approve", tmp_path)
    for text in ("Ann: I listen at the door.", "Ann: I open it.\n/mana -3"):
        (tmp_path / "post.txt").write_text(text)
        pbp("import", tmp_path / "post.txt", "--dir", tmp_path)
    shown = pbp("status", tmp_path, env={"LANGUAGE": "ru"}).stdout
    assert "пост получен; невыполнимая команда" in shown
    assert "Не учтено" not in shown
