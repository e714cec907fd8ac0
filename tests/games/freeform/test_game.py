from dataclasses import replace
from random import Random

import pytest
from pydantic import TypeAdapter

from pbp.dice.rolls import ListedDice
from pbp.errors import PbpError
from pbp.games.freeform import GAME
from pbp.games.protocol import Player, Setup
from pbp.games.registry import load_game
from pbp.language.people import Person
from pbp.language.reading import Cast

SETUP = Setup(tuple(Player(Person(name, name)) for name in ("Nora", "Bram", "Tilly")), {"turns": 3})
START = GAME.start(SETUP)
DICE = ListedDice({})


def after(state, *posters):
    return GAME.resolve(state, dict.fromkeys(posters, "post"), DICE)[0]


def missed(state):
    return {seat.who: seat.missed for seat in state.seats}


def test_it_is_found_through_its_entry_point():
    assert load_game("freeform") is GAME


@pytest.mark.parametrize(
    ("text", "order"), [("Жду.", "post"), ("/roll d6", "post"), (" \n…", None), ("", None)]
)
def test_any_post_with_words_is_the_order(text, order):
    assert GAME.read_order(START, Cast(()), "Nora", text).order == order


def test_absences_are_counted_and_the_last_turn_ends_the_game():
    state = after(after(START, "Nora", "Bram"), "Nora")
    assert missed(state) == {"Nora": 0, "Bram": 1, "Tilly": 2} and not GAME.is_over(state)
    assert GAME.is_over(after(state)) and not GAME.actors(after(state))


def test_without_a_number_of_turns_only_the_gm_ends_it():
    state = after(after(after(GAME.start(replace(SETUP, options={})))))
    assert not GAME.is_over(state) and GAME.is_over(GAME.change(state, "", "ended", " Да"))


def test_every_field_takes_its_own_value():
    state = after(START, "Nora")
    assert all(GAME.change(state, field.who, field.key, field.value) == state for field in GAME.fields(state))
    assert missed(GAME.change(state, "Bram", "missed", "0"))["Bram"] == 0


@pytest.mark.parametrize("change", [("", "ended", "maybe"), ("", "turns", "-1"), ("Bob", "missed", "1")])
def test_a_bad_change_is_refused(change):
    with pytest.raises(PbpError):
        GAME.change(START, *change)


def test_players_join_and_leave_and_nothing_else_moves():
    state = GAME.change(after(START, "Nora"), "", "turns", "9")
    nora, bram, tilly = SETUP.players
    players = (nora, bram, replace(tilly, seated=False), Player(Person("Ив 2", "Ив #2")))
    state = GAME.amend(state, SETUP, replace(SETUP, players=players))
    assert (missed(state), state.turns, state.played) == ({"Nora": 0, "Bram": 1, "Ив 2": 0}, 9, 1)
    assert GAME.amend(state, SETUP, replace(SETUP, options={"turns": 5})).turns == 5


def test_a_mistyped_option_names_the_right_one():
    with pytest.raises(PbpError, match='"turns"'):
        GAME.start(replace(SETUP, options={"turn": 3}))


def test_a_turn_replays_from_public_facts_and_the_state_survives_json():
    state, adapter = START, TypeAdapter(GAME.state_type)
    while not GAME.is_over(state):
        orders, before = GAME.demo_orders(state, Random(0)), GAME.publish(state)
        state = after(state, *orders)
        assert GAME.replay(before, orders, DICE, {}).facts == GAME.publish(state)
        assert adapter.validate_json(adapter.dump_json(state)) == state


@pytest.mark.parametrize(
    ("facts", "orders"), [({"played": "x"}, {}), ({}, {"Bob": "post"}), ({}, {"Nora": "fly"})]
)
def test_a_tampered_turn_does_not_replay(facts, orders):
    with pytest.raises(PbpError):
        GAME.replay({**GAME.publish(START), **facts}, orders, DICE, {})
