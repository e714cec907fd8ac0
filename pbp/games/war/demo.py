"""The demo's cast, and what its players do."""

from copy import deepcopy
from random import Random

from pbp.games.protocol import Player, Setup
from pbp.games.war.behaviour import behave
from pbp.games.war.orders import Attack, Order, Part
from pbp.games.war.setup.arsenal import data
from pbp.games.war.state import Battle, Fighter
from pbp.language.people import Person

_GRENADE_CHANCE = 0.4


def sample(language: str) -> Setup:
    table = deepcopy(data("sample", language))
    players = (
        Player(Person(one["name"], one["name"], one["gender"], (one["alias"],)), one["sheet"])
        for one in table["players"]
    )
    return Setup(tuple(players), table["options"], language)


def demo_orders(battle: Battle, whim: Random) -> dict[str, Order]:
    if battle.outcome:
        return {}
    return {one.who: _order(battle, one, whim) for one in battle.players if one.up and not one.behaviour}


def _order(battle: Battle, player: Fighter, whim: Random) -> Order:
    order = behave(battle, player, "fight", whim)
    if order.attack != "shoot":
        return order
    target = whim.choice([order.targets[0], *(foe.who for foe in battle.foes(player))])
    if player.grenades and whim.random() < _GRENADE_CHANCE:
        return Order((Attack("grenade", target),))
    care: list[tuple[Part, ...]] = [()]
    if player.stance == "standing":
        care += [("prone",), ("sitting",)]
    if not player.cover:
        care.append(("cover",))
    return Order((*whim.choice(care), Attack("shoot", target)))
