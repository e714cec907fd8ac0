"""The commands, with no forum."""

import json
import re
import shlex
import stat
import subprocess
from pathlib import Path

import pytest

from pbp.cli.app import COMMANDS
from pbp.errors import PbpError
from pbp.referee.setup.config import Config, ForumSettings, OrderSettings, ScheduleSettings, Seat, load_config
from tests.command import pbp
from tests.shared import SHARED, needs_shared

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "config.example.toml"
CASE = """
game = "streetball"
[[case]]
name = "An overthrown pass"
options = { court = 7 }
orders = { "Ваня" = "движение на 6, ловлю мяч", "Маша" = "бросаю Ване" }
dice = { "Маша pass" = [2, 1], "Ваня intercept" = [5, 4] }
before = { ball = "Маша", cells = { "Ваня" = 1, "Маша" = 3, "Леня" = 5, "Петя" = 6 } }
after = { ball = "Ваня", cells = { "Ваня" = 6 } }
"""


@pytest.mark.parametrize(("game", "language"), [("streetball", "en"), ("war", "en"), ("freeform", "en")])
def test_a_demo_repeats_verifies_and_fails_when_tampered_with(tmp_path, game, language):
    shown = pbp("demo", game, "--dir", tmp_path, "--lang", language).stdout
    assert pbp("demo", game, "--dir", tmp_path, "--lang", language).stdout == shown
    thread = tmp_path / "thread.txt"
    assert "OK:" in pbp("verify", thread).stdout
    text = thread.read_text("utf-8")
    thread.write_text(
        re.sub(r"(: d\d+=)(\d)", lambda die: die[1] + "12"[die[2] == "1"], text, count=1), "utf-8"
    )
    told = r"a die was altered: .* Turn \d+: the (line|early answer to) `"
    assert re.search(told, pbp("verify", thread, code=1).stderr)


def test_the_readmes_summary_is_a_real_one(tmp_path):
    summary = (ROOT / "README.md").read_text("utf-8").split("```text\n")[1].split("```")[0]
    demo = pbp("demo", "--dir", tmp_path).stdout
    # The revision and `text` change with any template, whether or not this summary does.
    summary, demo = (re.sub(r"summary \w{6} |; text: .*", "", text) for text in (summary, demo))
    assert summary in demo


def test_a_game_by_pastes_from_init_to_verify(tmp_path):
    folder = tmp_path / "100% моя игра"
    made = pbp("init", folder, "--lang", "ru", "--gm", "Мастер", "--via", "public").stdout
    assert stat.S_IMODE((folder / "game.sqlite3").stat().st_mode) == 0o600
    cron = next(line for line in made.splitlines() if line.startswith("*/5"))
    command = cron.split(maxsplit=5)[5].replace(r"\%", "%")
    assert shlex.split(command)[-1] == str(folder)
    assert subprocess.run(command, shell=True, env={}, capture_output=True).returncode == 0
    thread = pbp("draft", cwd=folder).stdout
    pbp("approve", cwd=folder)
    pbp("import", "-", stdin="Ваня: старт 2\nМаша: встаю на 3 или на 4", cwd=folder)
    status = pbp("status", folder).stdout
    assert "in: start 2" in status
    assert "QUESTION" in status
    assert "No summary" in pbp("draft", "--now", cwd=folder, code=1).stderr
    pbp("order", "Маша", "старт", "5", cwd=folder)
    thread += pbp("draft", "--prose", "Жаркий полдень.", cwd=folder).stdout
    assert "Жаркий полдень." in thread
    pbp("approve", cwd=folder)
    assert "OK: 1 turn" in pbp("verify", "-", stdin=thread).stdout
    assert "Chance of success" in pbp("check", "--as", "Ваня", "перехват", cwd=folder).stdout
    pbp("backup", tmp_path / "game.zip", cwd=folder)
    pbp("restore", tmp_path / "game.zip", tmp_path / "again")
    assert pbp("status", tmp_path / "again").stdout == pbp("status", folder).stdout


def test_init_overwrites_nothing_and_a_live_game_refuses_a_seed(tmp_path):
    assert "guessed" in pbp("init", tmp_path, "--seed", "1234", code=1).stderr
    assert list(tmp_path.iterdir()) == []
    pbp("init", tmp_path)
    assert "already holds" in pbp("init", tmp_path, code=1).stderr
    assert "already holds" in pbp("demo", "--dir", tmp_path, code=1).stderr


def test_run_tells_cron_of_a_failure_and_still_runs_the_other_games(tmp_path):
    pbp("init", tmp_path / "good")
    config = tmp_path / "good" / "config.toml"
    config.write_text(config.read_text("utf-8").replace('title = ""', 'title = "Cup"'), "utf-8")
    done = pbp("run", tmp_path / "none", tmp_path / "good", code=1)
    assert "not a game's folder" in done.stderr
    assert "draft has changed" in done.stdout
    assert pbp("run", tmp_path).stdout == ""
    assert "Cup · not begun" in pbp("-C", tmp_path, "status").stdout


def test_check_prints_the_promised_json():
    def check(*words):
        return json.loads(pbp("check", "--json", *words).stdout)

    assert check("--as", "Маша", "метнулась на десятую — подбирать") == {
        "status": "ok",
        "order": "move 10, pickup",
        "sure": False,
        "problems": [],
    }
    assert check("--as", "Маша", "Бегу на 10, подбор")["sure"] is True
    assert check("--as", "Маша", "Всем привет")["sure"] is False
    assert check("--game", "war", "--as", "Pablo", "Стреляю в немца")["status"] == "unclear"
    assert check("--as", "Ваня", "- Привет всем!")["status"] == "none"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('ball = "Ваня"', 'ball = "Петя"', "after.ball should be"),
        ("after =", "aftr =", 'Did you mean "after"'),
        ("[5, 4]", "[5]", "needs a d6"),
        ("[5, 4]", "[5, 4, 1]", "not used"),
    ],
)
def test_try_fails_on_any_difference(tmp_path, old, new, message):
    path = tmp_path / "cases.toml"
    path.write_bytes(CASE.replace("\n", "\r\n").encode("cp1251"))
    assert json.loads(pbp("try", path, "--json").stdout)["after"]["stoppage"] == "none"
    path.write_text(CASE.replace(old, new), "utf-8-sig")
    done = pbp("try", path, code=1)
    assert message in done.stdout + done.stderr


@needs_shared
@pytest.mark.parametrize("game", ["streetball", "war"])
def test_every_shared_case_holds(game):
    assert "FAILED" not in pbp("try", SHARED / "cases" / f"{game}.toml").stdout


def test_the_example_config_is_complete_and_starts_a_game(tmp_path):
    text = EXAMPLE.read_text("utf-8")
    for model in (Config, ForumSettings, OrderSettings, ScheduleSettings, Seat):
        for key in model.model_fields:
            assert re.search(rf"^({key} =|\[+{key}\])", text, re.M), key
    offline = tmp_path / "offline.toml"
    offline.write_text(re.sub(r"(?m)^thread = .*", "", text), "utf-8")
    pbp("init", tmp_path / "game", "--config", offline)
    assert "summer-cup" in pbp("draft", tmp_path / "game").stdout


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("cp1251"),
        lambda text: text.replace(" = ", "\u00a0=\u00a0").encode(),
        lambda text: text.replace("[forum]", "[Forum]").replace("deadline =", "DEADLINE =").encode(),
        lambda text: text.replace('"messages"', '"Messages"').replace("Europe/", "europe/").encode(),
    ],
)
def test_a_config_reads_the_same_however_it_was_saved(tmp_path, saved):
    text, path = EXAMPLE.read_text("utf-8"), tmp_path / "config.toml"
    path.write_text(text, "utf-8")
    clean = load_config(tmp_path)
    path.write_bytes(saved(text))
    assert load_config(tmp_path) == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("min_window", "min_windw", 'Did you mean "min_window"'),
        ('deadline = "21:00"', 'deadline = "9pm"', "not a schedule"),
        ('"Europe/Moscow" # or', '"Europe/Moskow" # or', "not a time zone"),
        ('account = "pete"', 'account = "leonid"', "two players"),
        ('title = "Summer Cup"', "title = “Summer Cup”", "line 6"),
    ],
)
def test_a_bad_config_names_the_cause(tmp_path, old, new, message):
    (tmp_path / "config.toml").write_text(EXAMPLE.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(PbpError, match=message):
        load_config(tmp_path)


def test_the_reference_lists_every_command():
    reference = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [one.name for one in COMMANDS if f"`pbp {one.name}" not in reference] == []
    assert all(name in pbp("--help").stdout for name in ("verify", "desk"))
