"""The deal, a day and a night, and how their orders are read."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from pbp.dice.rolls import KeyedDice, ListedDice
from pbp.errors import PbpError
from pbp.games.mafia import GAME
from pbp.games.protocol import Player, PrivateEvent, Setup
from pbp.language.people import Person
from pbp.language.reading import Cast

ROLES = {
    "Ann": "townie",
    "Bob": "townie",
    "Cora": "cop",
    "Dov": "doctor",
    "Vera": "vigilante",
    "Trix": "tracker",
    "Олег": "oracle",
    "Gus": "goon",
    "Rex": "roleblocker",
    "Fay": "godfather",
}
OWN = {"oracle": {"action": "foresee"}, "godfather": {"team": "mafia", "appears": "town"}}


def setup(names, **options):
    return Setup(tuple(Player(Person(name, name)) for name in names), options)


def town(phase, roles=ROLES, **options):
    start = GAME.start(setup(roles, deck=", ".join(roles.values()), roles=OWN, **options))
    return replace(start, phase=phase, seats=tuple(replace(one, role=roles[one.who]) for one in start.seats))


def play(state, **orders):
    parsed = {who: GAME.parse_order(state, who, order) for who, order in orders.items()}
    return GAME.resolve(state, parsed, ListedDice({}))


def outcome(state, **orders):
    after, events = play(state, **orders)
    told = {one.to: (one.kind, one.found) for one in events if isinstance(one, PrivateEvent)}
    return sorted(set(state.living) - set(after.living)), told


def test_every_way_of_dealing_is_as_likely():
    start = GAME.start(setup("ABCD", deck="goon, cop, doctor"))
    deals = Counter()
    for faces in product((1, 2, 3, 4), (1, 2, 3), (1, 2), (1,)):
        dice = ListedDice({f"{who} role": [face] for who, face in zip("ABCD", faces, strict=True)})
        deals[tuple(seat.role for seat in GAME.resolve(start, {}, dice)[0].seats)] += 1
    assert (len(deals), set(deals.values())) == (24, {1})


def test_only_the_mafia_is_told_who_is_in_it():
    after, events = GAME.resolve(GAME.start(setup("ABCDEFGHI")), {}, KeyedDice(b"key"))
    mafia = {who for who in after.living if after.role_of(who).team == "mafia"}
    assert len(mafia) == 2
    assert {one.to: set(one.partners) for one in events[1:]} == {
        who: mafia - {who} if who in mafia else set() for who in after.living
    }


@pytest.mark.parametrize(
    ("orders", "dead", "told"),
    [
        ({}, [], {}),
        ({"Gus": "kill Ann", "Vera": "kill Bob"}, ["Ann", "Bob"], {}),
        ({"Gus": "kill Ann", "Vera": "kill Ann", "Dov": "protect Ann"}, [], {}),
        ({"Gus": "kill Ann", "Dov": "protect Ann", "Rex": "block Dov"}, ["Ann"], {}),
        ({"Gus": "kill Vera", "Vera": "kill Gus"}, ["Gus", "Vera"], {}),
        ({"Fay": "kill Bob", "Gus": "kill Ann", "Trix": "track Fay"}, ["Ann"], {"Trix": ("track", "")}),
        ({"Cora": "investigate Gus"}, [], {"Cora": ("investigate", "mafia")}),
        ({"Cora": "investigate Fay"}, [], {"Cora": ("investigate", "town")}),
        ({"Cora": "investigate Gus", "Rex": "block Cora"}, [], {"Cora": ("no_result", "")}),
        ({"Cora": "investigate Gus", "Gus": "kill Cora"}, ["Cora"], {}),
        ({"Trix": "track Dov", "Dov": "protect Ann"}, [], {"Trix": ("track", "Ann")}),
        ({"Trix": "track Dov", "Dov": "protect Ann", "Rex": "block Dov"}, [], {"Trix": ("track", "")}),
        ({"Олег": "use Ann, protect", "Gus": "kill Ann"}, [], {}),
        ({"Олег": "use Gus, block", "Gus": "kill Ann"}, [], {}),
        ({"Олег": "use Ann, tell she is honest"}, [], {"Олег": ("tell", "she is honest")}),
    ],
)
def test_a_night(orders, dead, told):
    assert outcome(town("night"), **orders) == (dead, told)


def test_a_role_that_the_engine_does_not_know_waits_for_the_host():
    night = town("night")
    (question,) = GAME.advise(night, "Олег", GAME.parse_order(night, "Олег", "use Ann")).questions
    assert "use Ann, kill" in question.readings
    assert read(night, "Олег", "use Ann, kill").order is None


@pytest.mark.parametrize(
    ("deadline", "votes", "out"),
    [
        ("majority", ["vote Gus"] * 6, ["Gus"]),
        ("majority", ["vote Gus"] * 5, []),
        ("plurality", ["vote Gus"] * 2 + ["vote Ann", "unvote"], ["Gus"]),
        ("plurality", ["vote Gus", "vote Ann"], []),
        ("plurality", ["vote Gus", "no elimination", "no elimination"], []),
        ("plurality", [], []),
    ],
)
def test_a_day(deadline, votes, out):
    assert outcome(town("day", deadline=deadline), **dict(zip(ROLES, votes, strict=False)))[0] == out


def test_who_wins():
    small = {"Ann": "townie", "Bob": "townie", "Gus": "goon"}
    assert play(town("day", small), Ann="vote Gus", Bob="vote Gus")[0].winner == "town"
    assert play(town("night", small), Gus="kill Ann")[0].winner == "mafia"
    assert not GAME.is_over(play(town("day", small))[0])
    assert GAME.is_over(play(GAME.change(town("night", small), "Gus", "status", "removed"))[0])


def read(state, who, text):
    return GAME.read_order(state, Cast(tuple(Person(name, name) for name in ROLES)), who, text)


@pytest.mark.parametrize(
    ("who", "text", "expected"),
    [
        ("Cora", "Hi! I'll check Gus tonight, thanks.", "investigate Gus"),
        ("Cora", "[b]Investigate: gus[/b]", "investigate Gus"),
        ("Cora", "Gus", "investigate Gus"),
        ("Dov", "Лечу Олега", "protect Олег"),
        ("Trix", "слежу за Олегом", "track Олег"),
        ("Gus", "N1: we kill Tri", "kill Trix"),
        ("Vera", "No action tonight", "hold"),
        ("Vera", "никого", "hold"),
        ("Rex", "Ann", "unclear"),
        ("Rex", "block Ann and kill Bob", "unclear"),
        ("Vera", "Don't kill Gus", "unclear"),
        ("Vera", "Kill Gus?", "unclear"),
        ("Vera", "Tri", "unclear"),
        ("Vera", "kill Gus or Rex", "unclear"),
        ("Vera", "If Gus flips town I might kill Rex", "unclear"),
        ("Vera", "Cancel that", "unclear"),
        ("Dov", "protect Dov", "unclear"),
        ("Dov", "protect myself", "unclear"),
        ("Ann", "kill Gus", "unclear"),
        ("Cora", "When is the deadline?", "none"),
        ("Ann", "Good night!", "none"),
    ],
)
def test_a_night_action_is_sure_or_a_question(who, text, expected):
    reading = read(town("night"), who, text)
    assert (reading.order or reading.status, reading.sure) == (expected, True)


def test_a_vote_for_the_dead_is_a_question():
    day = play(town("night"), Gus="kill Ann")[0]
    assert read(day, "Bob", "[vote]Ann[/vote]").problems[0].code == "vote_dead"


def test_set_ups():
    def deck(players, **options):
        return Counter(role.name for role in GAME.start(setup(map(str, range(players)), **options)).deck)

    assert deck(9) == {"townie": 5, "goon": 2, "cop": 1, "doctor": 1}
    assert deck(13, setup="Blocked") == {"townie": 8, "goon": 2, "roleblocker": 1, "cop": 1, "doctor": 1}
    assert deck(7, deck="2 goons, Комиссар; tracker x2") == {"townie": 2, "goon": 2, "cop": 1, "tracker": 2}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"deck": "cop"}, "do not suit"),
        ({"deck": "3 goon"}, "do not suit"),
        ({"deck": "gon"}, '"goon"'),
        ({"setup": "clasic"}, '"classic"'),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(options, said):
    with pytest.raises(PbpError, match=said):
        GAME.start(setup("ABCDEF", **options))


def test_the_roster_is_fixed_by_the_deal():
    with pytest.raises(PbpError, match="have been dealt"):
        GAME.amend(replace(GAME.start(setup("ABCDE")), phase="day"), setup("ABCDE"), setup("ABCDEF"))
