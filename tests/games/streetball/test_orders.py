from fractions import Fraction

import pytest

from pbp.errors import PbpError
from pbp.games.streetball import GAME
from pbp.language.reading import Cast
from tests.games.streetball.playing import cells, play, position, set_aside, setup

MID_MATCH = position("Ваня", (4, 3, 6, 9))
JUMP = GAME.start(setup(sheets={"Маша": {"agility": 8}}))


def order(text):
    return GAME.parse_order(MID_MATCH, "Ваня", text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "move",
        "move 3, block",
        "shoot, move 3",
        "hold, pickup",
        "pass Коля",
        "shoot flair",
        "move 1, move 2",
    ],
)
def test_what_is_not_canonical_is_refused(text):
    with pytest.raises(PbpError):
        order(text)


@pytest.mark.parametrize(
    ("earlier", "later", "stands"),
    [
        ("move 6, shoot", "restart 2", "move 6, shoot, restart 2"),
        ("restart 2, carry Маша", "block 4", "block 4, restart 2, carry Маша"),
        ("move 6, shoot, restart 2", "move 5, restart 1", "move 5, restart 1"),
        ("move 6, shoot", "hold", "hold"),
        ("raise agility", "raise none", "raise none"),
    ],
)
def test_a_later_order_replaces_only_what_it_speaks_of(earlier, later, stands):
    assert str(GAME.combine(order(earlier), order(later))) == stands


def test_a_choice_for_later_does_not_stand_alone():
    assert not GAME.stands_alone(order("restart 2, carry Маша"))
    assert GAME.stands_alone(order("hold, restart 2"))


@pytest.mark.parametrize(
    ("who", "text", "codes"),
    [
        ("Ваня", "move 7, shoot", []),
        ("Ваня", "shoot", ["throw_too_far"]),
        ("Ваня", "move 9, shoot agility", ["move_too_long", "trait_away_from_hoop"]),
        ("Ваня", "move 6, throw 10", ["throw_at_hoop_cell"]),
        ("Ваня", "throw 0", ["throw_off_court"]),
        ("Ваня", "pass Леня", ["pass_not_teammate"]),
        ("Маша", "move 8, shoot", ["needs_a_pass"]),
        ("Маша", "pass Ваня", ["no_ball"]),
        ("Леня", "block", ["block_without_cell"]),
        ("Леня", "block 4", ["steal_out_of_reach"]),
        ("Леня", "feint 5", ["feint_without_ball"]),
        ("Петя", "move 12, restart 5", ["restart_off_half", "move_off_court"]),
        ("Петя", "start 7, carry Ваня, raise flair", ["start_not_now", "raise_not_now", "carrier_not_ours"]),
    ],
)
def test_warnings(who, text, codes):
    assert [problem.code for problem in GAME.advise(MID_MATCH, who, order(text)).warnings] == codes


@pytest.mark.parametrize(
    ("who", "text", "chance"),
    [
        ("Ваня", "pass Маша", Fraction(5, 9)),
        ("Ваня", "move 5, shoot", Fraction(17, 81)),
        ("Леня", "intercept", Fraction(3, 4)),
        ("Ваня", "shoot", None),
        ("Леня", "shoot", None),
    ],
)
def test_the_chance_of_success(who, text, chance):
    assert GAME.advise(MID_MATCH, who, order(text)).chance == chance


def test_players_dice_are_refused():
    assert GAME.screen_request(MID_MATCH, "Ваня", None, "1d6").code == "gm_rolls"


@pytest.mark.parametrize(
    ("orders", "jumper", "left_cells", "reported"),
    [
        ({}, "Маша", (3, 5), []),
        ({"Ваня": "start 5"}, "Маша", (5, 5), []),
        ({"Ваня": "jump Ваня"}, "Ваня", (5, 5), []),
        ({"Маша": "start 1"}, "Ваня", (5, 1), []),
        ({"Ваня": "start 7"}, "Маша", (3, 5), [("Ваня", "start_off_half")]),
        ({"Ваня": "move 2, shoot"}, "Маша", (3, 5), [("Ваня", "play_while_placing")]),
        ({"Ваня": "jump Леня"}, "Маша", (3, 5), [("Ваня", "jumper_not_ours")]),
        ({"Ваня": "start 1", "Маша": "start 2"}, "Маша", (1, 5), [("Маша", "centre_empty")]),
        ({"Ваня": "jump Ваня", "Маша": "jump Маша"}, "Маша", (3, 5), [("Ваня", "jumpers_differ")]),
        ({"Ваня": "jump Маша", "Маша": "start 2"}, "Ваня", (5, 2), [("Ваня", "jumper_elsewhere")]),
    ],
)
def test_taking_places_for_the_jump(orders, jumper, left_cells, reported):
    state, events = play(JUMP, orders, {f"{jumper} jump": [3, 2, 2, 1], "Леня jump": [1, 3, 1, 1]})
    assert (state.match.holder, cells(state), set_aside(events)) == (jumper, (*left_cells, 6, 8), reported)


BASKET = {"Ваня shot": [5, 1]}


def under_the_hoop(**options):
    return GAME.change(GAME.practice(setup(**options)), "Ваня", "cell", "10")


def test_restart_choices_count_in_the_round_that_gives_them_and_then_stand():
    orders = {"Ваня": "shoot, restart 1", "Леня": "carry Петя", "Петя": "hold, restart 10"}
    state, _ = play(under_the_hoop(), orders, BASKET)
    assert (cells(state), state.match.holder) == ((1, 3, 6, 10), "Петя")
    state = GAME.change(GAME.change(state, "Ваня", "cell", "10"), "", "ball", "ваня")
    state, _ = play(state, {"Ваня": "shoot"}, BASKET)
    assert (cells(state), state.match.holder) == ((1, 3, 6, 10), "Петя")


def test_teammates_who_name_different_carriers_change_nothing():
    state, events = play(
        under_the_hoop(), {"Ваня": "shoot", "Леня": "carry Петя", "Петя": "carry Леня"}, BASKET
    )
    assert (state.match.holder, set_aside(events)) == ("Леня", [("Леня", "carriers_differ")])


def test_a_placing_turn_after_a_stoppage_costs_no_round():
    state, _ = play(under_the_hoop(restart="ask"), {"Ваня": "shoot"}, BASKET)
    assert (state.match.phase, state.match.round) == ("restart", 3)
    state, _ = play(state, {"Маша": "start 4", "Леня": "restart 9"})
    assert (state.match.phase, state.match.round) == ("play", 3)
    assert (cells(state), state.match.holder) == ((5, 4, 9, 8), "Петя")


def test_a_lone_move_is_a_placing_only_in_a_placing_turn():
    cast = Cast(tuple(player.person for player in setup().players))
    restart, _ = play(under_the_hoop(restart="ask"), {"Ваня": "shoot"}, BASKET)
    read = [GAME.read_order(state, cast, "Ваня", "бегу на 2").order for state in (JUMP, restart, MID_MATCH)]
    assert read == ["start 2", "restart 2", "move 2"]
