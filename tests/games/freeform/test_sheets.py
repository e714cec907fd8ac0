"""Counters, conditions, named rolls and the order of a fight."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.dice.rolls import KeyedDice, ListedDice
from pbp.errors import PbpError
from pbp.games.freeform import GAME
from pbp.games.protocol import Player, Setup
from pbp.language.people import Person
from pbp.language.reading import Cast

SHEETS = {
    "Nora": {"HP": "20/20", "dex": 3, "stress": 71, "spell slots": 2},
    "Bram": {"hp": "30/30", "dex": -1, "initiative": 2},
}
OPTIONS = {"counters": "hp, Spell Slots", "hidden": ["stress"], "initiative": "d20+dex"}


def setup(sheets=SHEETS, **options):
    return Setup(tuple(Player(Person(who, who), sheet) for who, sheet in sheets.items()), OPTIONS | options)


START = GAME.start(setup())


def read(text, state=START):
    return GAME.read_order(state, Cast(()), "Nora", text).order


def changed(state, *changes):
    for change in changes:
        state = GAME.change(state, *change)
    return state


def played(state, orders=None, **faces):
    """One turn, which must also replay from what is published."""
    listed = {f"{who.replace('_', ' ')} initiative": [face] for who, face in faces.items()}
    after, events = GAME.resolve(state, orders or {}, ListedDice(listed))
    assert GAME.replay(GAME.publish(state), orders or {}, ListedDice(listed), {}).facts == GAME.publish(after)
    return after, events


def fight(state=START):
    state = changed(state, ("", "monster", "Rat x2: hp 777/777, dex 0, bite d20+4"), ("", "fight", "start"))
    return played(state, Nora=15, Bram=9, Rat_1=20, Rat_2=1)[0]


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("Ouch. /hp −5 from the fall", "counter hp = -5"),
        ("/HP 12/25\n!spell slots -1", "counter hp = 12/25, counter spell slots = -1"),
        ("I duck (/condition prone) and /hp +2.", "condition prone = 0, counter hp = +2"),
        ("/состояние Оглушён на 2 раунда\n/cond prone off", "condition оглушён = 2, condition prone = off"),
        ("/set long bow d20+dex; d8, str = -1", "name long bow = d20+dex,d8, name str = -1"),
        ("/hp -2d6\n/hp -3 - 4\n/set", ", ".join(["refused command = unread"] * 3)),
        ("/mana -1\n/stress +1", "refused command = unknown, counter stress = +1"),
    ],
)
def test_a_players_commands(text, changes):
    assert read(text) == f"post, {changes}"


@pytest.mark.parametrize(
    "text", ["/roll 2d6", "/r 1d20+5", "Do I type /hp -5?", "/me waves", "and/or 5", "/gmroll 1d4"]
)
def test_other_slashes_are_no_commands(text):
    assert read(text) == "post"


def test_counters_add_up_over_posts_and_healing_stops_at_the_maximum():
    order = GAME.combine(read("/hp -5"), read("/hp +9\n/hp -25"))
    state, events = played(START, {"Nora": order})
    assert [(event.was, event.now) for event in events] == [("20", "15/20"), ("15", "20/20"), ("20", "-5/20")]
    assert all(GAME.change(state, field.who, field.key, field.value) == state for field in GAME.fields(state))


def test_a_named_roll_serves_at_once_and_later():
    order = read("/set bow d20+dex")
    assert GAME.named_rolls(START, "Nora", order) == {"dex": "3", "bow": "d20+dex"}
    assert "bow" in GAME.named_rolls(played(START, {"Nora": order})[0], "Nora", None)


def test_what_is_hidden_is_in_no_fact_and_no_event():
    state = changed(fight(), ("Rat 1", "hp", "-111"), ("Nora", "stress", "+1"))
    after, events = played(state)
    assert after.character("Rat 1").counters["hp"].value == 666
    assert not any(
        secret in f"{GAME.publish(after)} {events}" for secret in ("777", "666", "72", "stress", "bite")
    )


def test_the_move_passes_down_the_order_and_only_its_player_is_awaited():
    state, moves = fight(), []
    assert [(one.who, one.initiative) for one in state.order] == [
        ("Rat 1", 20),
        ("Nora", 18),
        ("Bram", 10),
        ("Rat 2", 1),
    ]
    for _ in range(3):
        moves.append((state.round, state.moving, [one.who for one in GAME.actors(state) if one.expected]))
        state = played(state, {state.up: "post"})[0]
    assert moves == [
        (1, ["Rat 1", "Nora"], ["Nora"]),
        (1, ["Bram"], ["Bram"]),
        (2, ["Rat 2", "Rat 1", "Nora"], ["Nora"]),
    ]
    assert [seat.missed for seat in state.seats] == [1, 1]


@pytest.mark.parametrize(("moves", "turns"), [("one", 4), ("all", 3)])
def test_a_condition_lasts_through_so_many_of_its_bearers_moves(moves, turns):
    state = changed(fight(GAME.start(setup(moves=moves))), ("Bram", "condition", "stunned 2, cursed"))
    for _ in range(turns):
        assert "stunned" in state.character("Bram").conditions
        state, events = played(state)
    assert [(event.kind, event.name) for event in events] == [("expired", "stunned")]
    assert list(state.character("Bram").conditions) == ["cursed"]


def test_a_newcomer_rolls_and_the_move_leaves_a_player_who_goes():
    state = played(changed(fight(), ("", "monster", "Rat x1: dex 1")), Rat_3=4)[0]
    assert (state.character("Rat 3").initiative, state.up) == (5, "Bram")
    state = GAME.amend(state, setup(), setup({"Nora": SHEETS["Nora"]}))
    assert state.up == "Nora"
    assert not changed(state, ("", "fight", "end")).order


def test_an_edited_sheet_changes_only_what_was_edited():
    state = changed(START, ("Nora", "hp", "-7"))
    after = setup(
        SHEETS | {"Nora": SHEETS["Nora"] | {"spell slots": 4}}, counters=["hp", "spell slots", "dex"]
    )
    counters = GAME.amend(state, setup(), after).character("Nora").counters
    assert {name: str(it) for name, it in counters.items()} == {
        "hp": "13/20",
        "stress": "71",
        "spell slots": "4",
        "dex": "3",
    }


@pytest.mark.parametrize(
    "change",
    [
        *[
            ("", "monster", text)
            for text in ("nora: hp 3", "Rat hp 7/7", "Rat x101", "Rat: bite d20+str", "Rat: ???")
        ],
        *[
            ("Nora", "hp", "lots"),
            ("Nora", "sheet", "d6 3"),
            ("Nora", "remove", "out"),
            ("Nora", "condition", "2"),
        ],
    ],
)
def test_a_slip_of_the_gms_is_refused(change):
    with pytest.raises(PbpError):
        GAME.change(START, *change)


def test_a_missing_value_for_initiative_is_named():
    with pytest.raises(PbpError, match="initiative of Rat"):
        changed(START, ("", "monster", "Rat"), ("", "fight", "start"))


WORDS = [
    "/hp",
    "/set",
    "/condition",
    " ",
    " ",
    "\n",
    "-",
    "5",
    "/",
    ",",
    ", ",
    "=",
    ":",
    ";",
    "d6",
    "dex",
    "off",
    "İ",
    "²",
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=14).map("".join))
def test_any_post_gives_an_order_that_plays_and_replays(text):
    order = GAME.parse_order(START, "Nora", read(f"Hi.\n{text}"))
    after = GAME.resolve(START, {"Nora": order}, KeyedDice(b""))[0]
    assert ";" not in order and ": " not in order
    assert played(replace(after, changes=()))[0].played == 2
