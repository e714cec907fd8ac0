"""What a GM types into the forms means what their hints say."""

from dataclasses import replace

import pytest

from pbp.games.protocol import Player, Setup
from pbp.games.war import GAME
from pbp.language.people import Person


def setup(sheet=None, **options):
    return Setup((Player(Person("Оля", "Оля"), sheet or {}),), options, "ru")


def olya(battle):
    return battle.named["Оля"]


def test_hit_points_with_a_sign_are_added_to_the_roles():
    assert olya(GAME.start(setup({"hp": "+5"}))).sheet.hp == 25
    assert olya(GAME.change(GAME.start(setup()), "Оля", "max_hp", "-3")).sheet.hp == 17


def test_hit_points_and_their_maximum_changed_together_are_both_kept():
    battle, typed = GAME.start(setup()), {"hp": "15", "max_hp": "30"}
    for field in GAME.fields(battle):
        if field.who == "Оля" and field.key in typed:
            battle = GAME.change(battle, "Оля", field.key, typed[field.key])
    assert (olya(battle).hp, olya(battle).sheet.hp) == (15, 30)


def test_another_gun_takes_over_the_shots_that_are_left():
    assert olya(GAME.change(GAME.start(setup(scenario="prison")), "Оля", "gun", "винтовка")).ammo == 8
    weapons = {"наган": {"kind": "shoot", "ammo": 7}}
    before, after = (setup({"gun": gun}, weapons=weapons) for gun in ("наган", "винтовка"))
    battle = GAME.start(before)
    assert olya(GAME.amend(battle.with_fighter(replace(olya(battle), ammo=2)), before, after)).ammo == 2


def test_blank_armour_is_none_and_unmentioned_armour_is_the_roles():
    assert olya(GAME.start(setup({"armour": ""}))).sheet.armoured == ()
    assert GAME.sheet_values(setup())[0]["armour"] == "шлем"


@pytest.mark.parametrize("scenario", ["spain", "crusade", "prison"])
def test_a_sheet_written_back_as_shown_changes_nothing(scenario):
    (shown,) = GAME.sheet_values(setup(scenario=scenario))
    assert GAME.start(setup(shown, scenario=scenario)) == GAME.start(setup(scenario=scenario))


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("2 немца на 60", "2 Germans at 60"),
        ("5 скелетов на 30 метров", "skeleton x5 at 30"),
        ("трое конкистадоров на 45 м", "3 conquistador at 45"),
        ("two imps at 20", "imp x2 at 20"),
        ("3 мертвяка на -10", "zombie x3 at -10"),
    ],
)
def test_reinforcements_are_named_as_one_speaks(typed, plain):
    battle = GAME.start(setup(scenario="own"))
    assert GAME.change(battle, "", "reinforcements", typed) == GAME.change(
        battle, "", "reinforcements", plain
    )
