"""A GM's turn at the command line."""

import json

from tests.command import pbp

CONFIG = """
game = "war"
forum.gm = "gm"
players = [{ name = "Ann", account = "ann" }, { name = "Bob", account = "bob" }]
[options]
campaign = true
scenario = "spain"
enemies = [{ name = "Otto", type = "German", at = 900, hp = 7391, behaviour = "hold" }]
"""


def opened(folder):
    (folder / "config.toml").write_text(CONFIG, encoding="utf-8")
    pbp("init", "--rehearsal", "--seed", "x", cwd=folder)
    opening = pbp("draft", cwd=folder).stdout
    pbp("approve", cwd=folder)
    return opening


def test_the_gm_settles_a_player_s_healing_and_hidden_hit_points_stay_out_of_the_posts(tmp_path):
    opening = opened(tmp_path)
    pbp("import", "-", stdin="ann: heal Bob by 20\n", cwd=tmp_path)
    status = pbp("status", cwd=tmp_path).stdout
    assert "heal Bob by 20" in status
    assert "Warning" not in status, "the zombies' standing charge is no slip"
    pbp("order", "Ann", "heal Bob by 4", cwd=tmp_path)
    pbp("set", "hp", "10", "--for", "Bob", cwd=tmp_path)
    pbp("set", "hp", "6543", "--for", "Otto", cwd=tmp_path)
    summary = pbp("draft", "--now", cwd=tmp_path).stdout
    assert "healing 4 HP" in summary
    story = (opening + summary).split()
    assert not [word for word in story if len(word) < 10 and ("7391" in word or "6543" in word)]


def test_an_open_question_does_not_hold_up_a_scenario_that_the_gm_has_ended(tmp_path):
    opened(tmp_path)
    pbp("order", "Ann", "heal Bob", cwd=tmp_path)
    pbp("set", "ended", "yes", cwd=tmp_path)
    assert "Tenochtitlan" in pbp("draft", "--now", cwd=tmp_path).stdout


def test_a_case_labels_its_dice_with_names_as_they_are_written(tmp_path):
    case = """
    game = "war"
    [[case]]
    before.fighters = { "O'Neil" = { side = "players", at = 0 }, orc = { side = "enemy", at = 5 } }
    orders = { "O'Neil" = "grenade orc" }
    dice = { "O'Neil grenade" = [9] }
    """
    (tmp_path / "case.toml").write_text(case, encoding="utf-8")
    after = json.loads(pbp("try", tmp_path / "case.toml", "--json").stdout)["after"]
    assert after["hp"] == {"O'Neil": 20, "orc": 0}
