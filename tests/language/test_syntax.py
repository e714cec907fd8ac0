"""The canonical and the Russian syntax always read exactly, whatever the handles and numbers."""

from itertools import product

import pytest

from pbp.games.streetball import reading as streetball
from pbp.games.war import reading as war
from tests.language.tables import cast_of, outcome, read_streetball, read_war

HANDLES = ["Маша", "немец 12", "Big Joe", "Block", "Пас", "7", "no", "run away", "Jo by 2"]


@pytest.mark.parametrize("mate", HANDLES)
def test_canonical_streetball(mate):
    cast = cast_of("Me", mate, "Gus", "Hal")
    moves = ["", "move 12", "feint 1", "move -1"]
    actions = ["", f"pass {mate}", "throw 11", "shoot", "shoot agility", "pickup", "intercept"]
    plays = [
        *(", ".join(filter(None, play)) for play in product(moves, actions)),
        "block",
        "block 11",
        "hold",
    ]
    choices = [
        "",
        f"start 3, jump {mate}",
        "restart 12, carry Me",
        "raise none",
        "raise toughness, raise flair",
    ]
    for play, choice in product(plays, choices):
        if order := ", ".join(filter(None, (play, choice))):
            assert outcome(streetball.read(order, "Me", cast, mate)) == order


@pytest.mark.parametrize("mate", ["Маша", "немец 12", "Big Joe"])
def test_russian_streetball(mate):
    cast = cast_of("Я сам", mate, "Gus", "Hal")
    moves = {"": "", "движение 12": "move 12", "финт 11": "feint 11"}
    actions = {
        f"пас {mate}": f"pass {mate}",
        "бросок на 11": "throw 11",
        "бросок в кольцо": "shoot",
        "бросок в кольцо Резкостью": "shoot agility",
        "подбор": "pickup",
        "перехват": "intercept",
    }
    choices = {
        "": "",
        f"старт 4, вбрасывание {mate}": f"start 4, jump {mate}",
        "рестарт 12, ввод": "restart 12, carry Я сам",
        "повышаю Суровость": "raise toughness",
        "ничего не повышаю": "raise none",
    }
    still = {"блок": "block", "блок 11": "block 11", "стою": "hold"}
    for pieces in [
        *product(moves.items(), actions.items(), choices.items()),
        *product(still.items(), choices.items()),
    ]:
        text, order = (", ".join(filter(None, side)) for side in zip(*pieces, strict=True))
        assert outcome(streetball.read(text, "Я сам", cast, mate)) == order


@pytest.mark.parametrize("name", HANDLES)
def test_canonical_war(name):
    cast = cast_of("Me", name, "orc")
    moves = [
        "",
        "walk",
        f"sprint to {name}",
        "run to -15",
        "ride to old mill",
        "fly away",
        f"run away from {name}",
        "run forward",
    ]
    actions = [
        "",
        f"shoot {name}",
        f"melee {name}, melee orc",
        f"grenade orc, grenade {name}",
        f"heal {name}",
        f"heal {name} by 5",
        "reload",
    ]
    for before, move, action, after in product(["", "prone, cover"], moves, actions, ["", "sitting"]):
        order = ", ".join(filter(None, (before, move, action, "" if before else after))) or "wait"
        assert (
            outcome(war.read(order, "Me", cast, foes=frozenset({name, "orc"}), landmarks=("old mill",)))
            == order
        )


@pytest.mark.parametrize(
    "order",
    [
        "move 3, move 4",
        "move 3, block 4",
        "pickup, shoot",
        "pass Gus",
        "pass Me",
        "shoot, hold, block 3, pickup",
    ],
)
def test_what_a_round_has_no_room_for_is_unclear(order):
    assert streetball.read(order, "Me", cast_of("Me", "Ann", "Gus", "Hal"), "Ann").status == "unclear"


@pytest.mark.parametrize("frame", ["\n{}\n", "hi\n{}", "{}.", "Order: {}"])
def test_every_canonical_part_reads_the_same_among_fillers(frame):
    court = [
        "move 2",
        "feint 3",
        "block",
        "block 4",
        "pass Маша",
        "throw 9",
        "shoot agility",
        "pickup",
        "intercept",
    ]
    court += ["start 2", "jump Маша", "jump Ваня", "restart 3", "carry Маша", "raise agility", "raise none"]
    field = [
        "prone",
        "sitting",
        "standing",
        "cover",
        "reload",
        "walk forward",
        "run away from зомби",
        "fly to 20",
    ]
    field += [
        "sprint to Заря",
        "ride away",
        "melee зомби",
        "shoot немец 2",
        "grenade немец 1",
        "heal Заря by 3",
    ]
    for read, orders in ((read_streetball, court), (read_war, field)):
        assert [outcome(read(frame.format(order))) for order in orders] == orders
        assert all(read(f"Order: {order}").sure for order in orders)
