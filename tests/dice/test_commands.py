import re

import pytest
from click.testing import CliRunner

from pbp.cli.app import app


def run(*words):
    return CliRunner().invoke(app, words)


def test_roll_takes_several_words():
    result = run("roll", "2к6", "+", "1", "#", "урон")
    first, second, total = map(
        int, re.fullmatch(r"2d6\+1: \[(.), (.)\] \+ 1 = (\d+)  # урон\n", result.stdout).groups()
    )
    assert total == first + second + 1


@pytest.mark.parametrize("words", [("roll", "d1!"), ("odds", "4d0"), ("odds", "500d1000")])
def test_a_refusal_exits_with_2(words):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (2, "") and "limit" in result.stderr


def test_odds_show_fractions_percentages_and_a_histogram():
    shown = run("odds", "2d6", "vs", "7").stdout
    assert re.search(r"7 +16\.67% +58\.33% +#{30} +1/6\n", shown)
    assert "Mean: 7 = 7.00" in shown and "Chance of >= 7: 7/12 = 58.33%" in shown


def test_odds_show_the_tail_of_an_exploding_die():
    assert re.search(r"\d+\+ +<0\.01%", run("odds", "d6!").stdout)


def test_odds_gather_many_totals_into_runs():
    assert re.search(r" 1\.\.9 .* 9/1000\n", run("odds", "d1000").stdout)
