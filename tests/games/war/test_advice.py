"""Orders, advice on them, and dice in players' posts."""

import pytest

from pbp.errors import PbpError
from pbp.games.war import GAME
from pbp.games.war.player_dice import with_typed_dice
from pbp.messages import Audience
from tests.games.war.playing import duel, play, table, writer


def worded(problem):
    return all(writer(table(language=language)).problem(problem) for language in ("en", "ru"))


def advice_on(state, order):
    return GAME.advise(state, "Ann", GAME.parse_order(state, "Ann", order))


@pytest.mark.parametrize(
    "order",
    [
        "",
        "dance",
        "shoot Nobody",
        "shoot Ann",
        "shoot Orc, shoot Bob",
        "shoot Orc, melee Orc",
        "shoot Orc, heal Bob",
        "run to 5, walk to 9",
        "prone, shoot Orc, standing",
        "run to 999999999999",
        "run to [b]",
        "shoot Orc, rolled 11",
    ],
)
def test_an_impossible_order_is_refused(order):
    with pytest.raises(PbpError) as refusal:
        GAME.parse_order(duel(), "Ann", order)
    assert refusal.value.worded(Audience("ru")) != str(refusal.value)


@pytest.mark.parametrize(
    ("sheet", "orc", "order", "codes"),
    [
        ({}, {"at": 30}, "prone, shoot Orc", []),
        ({}, {}, "shoot Orc", ["shot_from_melee"]),
        ({"at": -30}, {}, "shoot Orc", ["shot_into_melee"]),
        ({"ammo": 0}, {}, "shoot Orc", ["no_ammo"]),
        ({"gun": "none"}, {}, "shoot Orc", ["no_gun"]),
        ({"grenades": 0}, {}, "grenade Orc", ["no_grenades"]),
        ({}, {"at": 25}, "melee Orc", []),
        ({}, {"at": 26}, "melee Orc", ["out_of_reach"]),
        ({}, {}, "melee Bob", ["friendly_fire"]),
        ({"at": -30}, {}, "heal Bob by 3", ["patient_far"]),
        ({}, {}, "grenade Orc, rolled 9", ["typed_dice_ignored"]),
    ],
)
def test_warnings(sheet, orc, order, codes):
    advice = advice_on(duel(sheet, orc), order)
    assert ([warning.code for warning in advice.warnings], advice.questions) == (codes, ())
    assert all(map(worded, advice.warnings))


def test_a_dead_target_earns_a_warning_and_no_chance():
    advice = advice_on(GAME.change(duel(), "Orc", "hp", "0"), "shoot Orc")
    assert (advice.warnings[0].code, advice.chance) == ("target_out", None)


@pytest.mark.parametrize(
    ("order", "code", "likeliest"),
    [
        ("walk, prone", "no_destination", "walk forward, prone"),
        ("run, shoot Orc", "no_destination", "run to Orc, shoot Orc"),
        ("run to old church", "unknown_place", "run to church"),
        ("heal Bob", "heal_amount", "heal Bob by 5"),
    ],
)
def test_every_likely_reading_settles_its_question(order, code, likeliest):
    state = duel(landmarks={"cart": 3, "church": 40})
    (question,) = advice_on(state, order).questions
    assert (question.code, question.readings[0]) == (code, likeliest)
    assert worded(question)
    assert not any(advice_on(state, reading).questions for reading in question.readings)


@pytest.mark.parametrize(
    ("order", "expression", "code"),
    [
        ("shoot Orc", "4d10", "action_roll"),
        ("shoot Orc", "4d10 > 21", "action_roll"),
        ("shoot Orc", "4d10+2", "own_modifier"),
        ("shoot Orc", "5d10", "wrong_pool"),
        ("shoot Orc", "4d10!", "wrong_pool"),
        ("shoot Orc", "1d20", "wrong_pool"),
        ("shoot Orc", "1d10", "location_roll"),
        ("shoot Orc", "1d100", None),
        ("shoot Orc", "2d6", None),
        ("melee Orc", "2d10+5+3", "action_roll"),
        ("melee Orc", "2d10+9", "own_modifier"),
        ("grenade Orc", "1d10", "action_roll"),
        ("cover", "4d10", None),
    ],
)
def test_dice_requests(order, expression, code):
    state = duel({"firearm": 4, "melee": 5, "weapon": "sword"})
    problem = GAME.screen_request(state, "Ann", GAME.parse_order(state, "Ann", order), expression)
    assert (problem and problem.code) == code
    assert not problem or worded(problem)


@pytest.mark.parametrize(
    ("order", "text", "faces"),
    [
        ("shoot Orc", 'Результат броска 3D10: 3 + 10 + 4 = 17 - "в орка"', (3, 10, 4)),
        ("shoot Orc", "1) 1D6: 2\n2) 3D10: (3 + 5 + 1) = 9 # раз\n3) 3D10: (9 + 9 + 9) = 27", (3, 5, 1)),
        ("melee Orc", "Результат броска 2d10+8: 7+4+8 = 19", (7, 4)),
        ("melee Orc", "1) 2Д10 + 5 + 3: (7 + 4) + 5 + 3 = 19", (7, 4)),
        ("melee Orc, melee Bob", "1) 2D10: (1 + 2) = 3\n2) 2D10: (3 + 4) = 7", (1, 2, 3, 4)),
        ("grenade Orc", "Результат броска 1D10: 10", (10,)),
        ("grenade Orc", "Результат броска 1D100: 6", ()),
        ("melee Orc", "2d10+8: 9 + 8 = 17", ()),
        ("shoot Orc", "5D10: 9 + 9 + 9 + 9 + 9 = 45", ()),
        ("shoot Orc", "3D10E: *13 + 1 + 3 = 17", ()),
        ("shoot Orc", "3D10: 3 + 3 + 3 = 29", ()),
        ("shoot Orc", "3д10 = 29", ()),
    ],
)
def test_faces_typed_in_a_post(order, text, faces):
    state = duel(forum_dice=True)
    read = with_typed_dice(state.named["Ann"], GAME.parse_order(state, "Ann", order), text)
    assert read.typed_faces == faces


def test_typed_faces_count_only_where_the_game_allows_them():
    order = {"Ann": "shoot Orc, rolled 10+10+10"}
    assert play(duel(forum_dice=True), order)[0].named["Orc"].dead
    assert not play(duel(), order, {"Ann shot": [1, 1, 1]})[0].named["Orc"].dead
