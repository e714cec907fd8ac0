import tomllib
from pathlib import Path

import pytest

from pbp.dice.rolls import ListedDice
from pbp.errors import PbpError
from pbp.games.war import GAME
from tests.shared import SHARED, needs_shared


def cases_in(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))["case"]


def check(case):
    state = GAME.case_state({key: case[key] for key in ("before", "options") if key in case})
    orders = {who: GAME.parse_order(state, who, order) for who, order in case["orders"].items()}
    dice = ListedDice(case.get("dice", {}))
    outcome = GAME.case_outcome(*GAME.resolve(state, orders, dice))
    assert not dice.unused(), case["name"]
    for field, values in case["after"].items():
        assert {who: outcome[field][who] for who in values} == values, case["name"]


@needs_shared
def test_every_shared_case():
    cases = cases_in(SHARED / "cases" / "war.toml")
    assert cases
    for case in cases:
        check(case)


@pytest.mark.parametrize(
    "case", cases_in(Path(__file__).with_name("cases.toml")), ids=lambda case: case["name"]
)
def test_corner_case(case):
    check(case)


def test_every_fighter_of_a_case_is_named_for_the_reader():
    fighters = {"O'Neil": {"side": "players", "at": 0}, "orc": {"side": "enemy", "at": 5}}
    state = GAME.case_state({"before": {"fighters": fighters}})
    assert [(one.handle, one.name) for one in GAME.extras(state)] == [("O Neil", "O'Neil"), ("orc", "orc")]
    assert GAME.case_outcome(state, [])["hp"] == {"O'Neil": 20, "orc": 20}


@pytest.mark.parametrize(
    ("fighter", "message"),
    [
        ({"side": "players"}, "at is missing"),
        ({"side": "players", "at": 0, "firearm": 6}, "firearm.*from 3 to 5"),
        ({"side": "players", "at": 0, "armor": {}}, 'Did you mean "armour"'),
        ({"side": "players", "at": 0, "cover": ["hed"]}, 'cover.*Did you mean "head"'),
        ({"side": "players", "at": 0, "hp": -1}, "hp.*from 0"),
        ({"side": "players", "at": 0.5}, "whole number"),
        ({"side": "players", "at": [[1]]}, "plain list"),
        ({"side": "", "at": 0}, "side"),
        ({"side": "players", "at": ""}, "at"),
    ],
)
def test_a_bad_case_says_what_is_wrong(fighter, message):
    with pytest.raises(PbpError, match=message):
        GAME.case_state({"before": {"fighters": {"A": fighter}}})
