import tomllib

import pytest

from pbp.errors import PbpError
from pbp.games.streetball import GAME
from tests.games.streetball.playing import FOUR, cells, play, position, setup
from tests.shared import SHARED, needs_shared


def outcome(state, orders, dice=None):
    return GAME.case_outcome(*play(state, orders, dice))


def test_the_authors_worked_example():
    state, _ = play(
        GAME.start(setup(court=7)),
        {"Ваня": "start 1", "Маша": "start 3", "Леня": "start 5", "Петя": "start 6"},
        {"Маша jump": [5, 2], "Леня jump": [4, 3]},
    )
    assert (cells(state), state.match.holder) == ((1, 3, 5, 6), "Маша")

    state, _ = play(
        state,
        {"Ваня": "move 6, intercept", "Маша": "pass Ваня", "Леня": "block 4", "Петя": "move 5, intercept"},
        {"Маша pass": [2, 1], "Ваня intercept": [5, 4]},
    )
    assert (cells(state), state.match.holder) == ((6, 3, 5, 5), "Ваня")

    state, events = play(
        state,
        {
            "Ваня": "feint 7, shoot agility",
            "Маша": "move 6, pickup",
            "Леня": "move 7, pickup",
            "Петя": "block 6",
        },
        {"Ваня shot": [4, 1]},
    )
    assert GAME.case_outcome(state, events) == {
        "score": [1, 0],
        "ball": "right",
        "cells": {"Ваня": 7, "Маша": 6, "Леня": 7, "Петя": 5},
        "stoppage": "basket",
        "result": "playing",
    }
    assert (cells(state), state.match.holder, state.match.round) == ((1, 3, 5, 6), "Леня", 3)


@needs_shared
def test_every_shared_case():
    cases = tomllib.loads((SHARED / "cases/streetball.toml").read_text("utf-8"))["case"]
    assert cases
    for case in cases:
        state = GAME.case_state({key: case[key] for key in ("before", "options", "traits") if key in case})
        assert outcome(state, case["orders"], case["dice"]) == case["after"], case["name"]


ROUNDS = {
    "an interceptor on a steal cell is robbed by the passer's teammate": (
        position("Ваня", (4, 5, 6, 9)),
        {"Ваня": "pass Маша", "Маша": "block 6", "Леня": "intercept"},
        {"Ваня pass": [5, 1], "Леня intercept": [4, 1]},
        "Маша",
    ),
    "a blocked dribbler loses a throw too": (
        position("Ваня", (4, 1, 6, 9)),
        {"Ваня": "move 7, throw 8", "Леня": "block"},
        {},
        "Ваня",
    ),
    "an overlong feint is still a feint": (
        position("Ваня", (5, 1, 6, 9)),
        {"Ваня": "feint 9", "Леня": "block 5"},
        {},
        "Ваня",
    ),
    "a pass to an opponent is not made": (position("Ваня", (4, 5, 6, 9)), {"Ваня": "pass Леня"}, {}, "Ваня"),
    "a good throw at a cell can be intercepted": (
        position("Ваня", (4, 1, 6, 9)),
        {"Ваня": "throw 5", "Леня": "intercept"},
        {"Ваня shot": [5, 1], "Леня intercept": [1, 4]},
        "Леня",
    ),
    "a receiver may throw at a cell": (
        position("Ваня", (4, 5, 8, 9)),
        {"Ваня": "pass Маша", "Маша": "throw 3"},
        {"Ваня pass": [5, 1], "Маша shot": [2, 1]},
        2,
    ),
    "a pickup is too late for a shot, and spends the action": (
        position(9, (8, 9, 1, 1)),
        {"Ваня": "pickup", "Маша": "shoot"},
        {},
        "Ваня",
    ),
    "off the trajectory on both sides, the higher result wins": (
        position("Ваня", (5, 5, 4, 6)),
        {"Ваня": "pass Маша", "Леня": "intercept", "Петя": "intercept"},
        {"Ваня pass": [4, 1], "Леня intercept": [5, 1], "Петя intercept": [4, 1]},
        "Леня",
    ),
    "the drop option leaves a miss from a distance alone": (
        position("Ваня", (9, 1, 6, 6), options={"missed_dunk": "drop"}),
        {"Ваня": "shoot"},
        {"Ваня shot": [2, 1]},
        "right",
    ),
    "a rebound goes to the picker who began nearer": (
        position("Ваня", (8, 4, 7, 1)),
        {"Ваня": "shoot", "Маша": "move 9, pickup", "Леня": "move 8, pickup"},
        {"Ваня shot": [3, 1]},
        "Леня",
    ),
}


@pytest.mark.parametrize("name", ROUNDS)
def test_who_ends_with_the_ball(name):
    state, orders, dice, ball = ROUNDS[name]
    assert outcome(state, orders, dice)["ball"] == ball


@pytest.mark.parametrize(
    ("number", "score", "result"),
    [(5, [2, 0], "playing"), (6, [0, 1], "right"), (6, [1, 1], "playing"), (10, [1, 1], "both lose")],
)
def test_when_a_match_ends(number, score, result):
    assert outcome(position("Ваня", (1, 2, 8, 9), round=number, score=score), {})["result"] == result


def test_a_modifier_changes_the_result_but_not_the_scatter():
    sheets = {"Ваня": {"has": ["Hook", "Sprain"]}}
    perks = [
        {"name": "Hook", "check": "shot", "modifier": 2},
        {"name": "Sprain", "check": "accuracy", "modifier": -1},
    ]
    state = GAME.change(GAME.practice(setup(sheets=sheets, techniques=perks)), "Ваня", "cell", "9")
    assert outcome(state, {"Ваня": "shoot"}, {"Ваня shot": [4, 1]})["stoppage"] == "basket"
    assert outcome(state, {"Ваня": "shoot"}, {"Ваня shot": [3, 1]})["ball"] == 9


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"before": {"ball": 5}}, "cells is missing"),
        ({"before": {"ball": 5, "cells": {"Ваня": 1}}}, "give Маша a cell"),
        ({"before": {"ball": True, "cells": dict.fromkeys(FOUR, 1)}}, "before.ball"),
        ({"before": {"ball": [], "cells": dict.fromkeys(FOUR, 1)}}, "before.ball"),
        ({"before": {"ball": 5, "round": 11, "cells": dict.fromkeys(FOUR, 1)}}, "ends by round 10"),
        ({"traits": {"Коля": {}}}, "Коля"),
        ({"traits": {"Ваня": {"agility": 7}}}, "d4, d6"),
        ({"options": {"cort": 7}}, 'Did you mean "court"'),
    ],
)
def test_a_bad_case_says_what_is_wrong(change, message):
    with pytest.raises(PbpError, match=message):
        GAME.case_state({"before": {"ball": 5, "cells": dict.fromkeys(FOUR, 1)}} | change)
