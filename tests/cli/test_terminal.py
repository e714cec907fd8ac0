"""The terminal's language, and its pipes."""

import os
import re
import subprocess
from pathlib import Path

import click
import pytest
from babel.messages.extract import extract_from_dir
from click.testing import CliRunner

from pbp.cli.app import COMMANDS, app
from pbp.cli.click_wording import MESSAGES
from tests.command import PBP, pbp

RUSSIAN = {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": "ru_RU.UTF-8"}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("terminal") / "игра"
    pbp("demo", "freeform", "--dir", folder, "--lang", "ru")
    return folder


def english_in(text):
    """Two Latin words in a row, outside a command."""
    return re.findall(r"[A-Za-z][a-z]+ [a-z]{2,}", re.sub(r"`.*?`|pbp \w+", "", text))


def test_help_and_usage_errors_follow_the_locale():
    for words, code in ((["--help"], 0), (["init", "--help"], 0), (["order"], 2), (["undo", "x"], 2)):
        done = pbp(*words, code=code, env=RUSSIAN)
        assert "Вызов:" in done.stdout + done.stderr and not english_in(done.stdout + done.stderr)


def test_every_command_has_help():
    assert all(
        command.help and "Options" in CliRunner().invoke(app, [command.name, "--help"]).stdout
        for command in COMMANDS
    )


def test_click_still_has_the_messages_that_we_translate():
    found = extract_from_dir(Path(click.__file__).parent)
    theirs = {message if isinstance(message, str) else message[0] for _file, _line, message, *_rest in found}
    assert {message.code for message in MESSAGES} - theirs == {
        "required"
    }  # It passes that one in a variable.


def test_the_saved_status_is_in_the_language_of_whoever_asks(game):
    for env, word in (({}, "game over"), (RUSSIAN, "игра окончена"), (RUSSIAN, "Дальше:"), ({}, "Next:")):
        assert word in pbp("status", game, env=env).stdout


def test_errors_follow_the_locale(game, tmp_path):
    (tmp_path / "config.toml").write_text('game = "war"\nauto_post = "maybe"\n[forum]\ngap = -1\n')
    for folder, words in ((game, "Игра окончена"), (tmp_path, "forum.gap: должно быть не меньше 0")):
        told = pbp("pause", folder, code=1, env=RUSSIAN).stderr
        assert words in told and not english_in(told.replace(str(folder), ""))


def test_json_is_the_same_in_every_locale():
    words = ("check", "--as", "Ваня", "--json", "move 3 or move 4")
    assert pbp(*words, env=RUSSIAN).stdout == pbp(*words).stdout


@pytest.mark.parametrize("words", [["history"], ["status"], ["odds", "d100"], ["init", "new"]])
def test_a_command_whose_reader_has_left_finishes_quietly(game, words):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*PBP, *words],
        cwd=game,
        stdout=writing,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
