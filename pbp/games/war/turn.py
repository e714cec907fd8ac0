"""A turn: a round, or the step to the next scenario. And the same turn again, from public facts alone."""

from collections.abc import Mapping

from pbp.dice.rolls import Dice
from pbp.games.protocol import Facts, Replay
from pbp.games.war.events import Event, Grenade, Melee, Roll, ScenarioBegan, Shot, Wound
from pbp.games.war.facts import fallen, publish, read_facts
from pbp.games.war.orders import Order, parse_order
from pbp.games.war.round import play_round
from pbp.games.war.state import Battle


def play_turn(battle: Battle, orders: Mapping[str, Order], dice: Dice) -> tuple[Battle, list[Event]]:
    if battle.outcome and (key := battle.next_scenario):
        from pbp.games.war.setup.scenes import next_scenario

        return next_scenario(battle, key), [ScenarioBegan(key)]
    return (battle, []) if battle.scene.ended else play_round(battle, orders, dice)


def replay(before: Facts, orders: Mapping[str, str], dice: Dice, claimed: Facts) -> Replay:
    battle = read_facts(before, falling=fallen(claimed))
    parsed = {who: parse_order(battle, who, order) for who, order in orders.items()}
    after, events = play_turn(battle, parsed, dice)
    killed = {event.target for event in events if isinstance(event, Shot) and event.result == "crit"}
    wounds = (wound for event in events for wound in _wounds(event))
    hurt = {wound.victim for wound in wounds if wound.damage} - killed
    unchecked = [
        f"whether {one.who} {'stays up' if one.up else 'falls'}: their hit points are private"
        for one in after.fighters
        if one.who in hurt and not one.hp_shown
    ]
    rolls = (roll for event in events for roll in _rolls(event))
    unchecked += [
        f"the dice of {roll.who} ({'+'.join(map(str, roll.faces))}): they were typed in a post"
        for roll in rolls
        if roll.typed
    ]
    return Replay(publish(after), tuple(unchecked))


def _wounds(event: Event) -> tuple[Wound, ...]:
    if isinstance(event, Shot | Melee):
        return (event.wound,) if event.wound else ()
    return event.wounds if isinstance(event, Grenade) else ()


def _rolls(event: Event) -> tuple[Roll, ...]:
    if isinstance(event, Melee):
        return event.attacker, event.defender
    return (event.roll,) if isinstance(event, Shot | Grenade) else ()
