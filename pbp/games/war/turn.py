"""A turn: a round, or the step to the next scenario. And the same turn again, from public facts alone."""

from collections.abc import Mapping
from dataclasses import replace

from pbp.dice.rolls import Dice
from pbp.games.protocol import UNKNOWN, Facts, Replay, Story
from pbp.games.war.events import Event, Grenade, Melee, Roll, ScenarioBegan, Shot, Wound
from pbp.games.war.facts import fallen, publish, read_facts
from pbp.games.war.orders import Order, parse_order
from pbp.games.war.round import play_round
from pbp.games.war.state import Battle, Fighter
from pbp.messages import _


def play_turn(battle: Battle, orders: Mapping[str, Order], dice: Dice) -> tuple[Battle, list[Event]]:
    if battle.outcome and (key := battle.next_scenario):
        from pbp.games.war.setup.scenes import next_scenario

        return next_scenario(battle, key), [ScenarioBegan(key)]
    return (battle, []) if battle.scene.ended else play_round(battle, orders, dice)


def replay(before: Facts, orders: Mapping[str, str], dice: Dice, claimed: Facts) -> Replay:
    battle = _with_names_unknown(read_facts(before, falling=fallen(claimed)))
    parsed = {who: parse_order(battle, who, order) for who, order in orders.items()}
    after, events = play_turn(battle, parsed, dice)
    killed = {event.target for event in events if isinstance(event, Shot) and event.result == "crit"}
    wounds = (wound for event in events for wound in _wounds(event))
    hurt = {wound.victim for wound in wounds if wound.damage} - killed
    unchecked = [
        _("whether {who} stays up: their hit points are private", who=one.who)
        if one.up
        else _("whether {who} falls: their hit points are private", who=one.who)
        for one in after.fighters
        if one.who in hurt and not one.hp_shown
    ]
    rolls = (roll for event in events for roll in _rolls(event))
    unchecked += [
        _(
            "the dice of {who} ({faces}): they were typed in a post",
            who=roll.who,
            faces="+".join(map(str, roll.faces)),
        )
        for roll in rolls
        if roll.typed
    ]
    return Replay(publish(after), tuple(unchecked), Story(battle, after, events))


def _with_names_unknown(battle: Battle) -> Battle:
    """The facts give neither the weapons' names nor the scene's."""

    def armed(fighter: Fighter) -> Fighter:
        weapon = replace(fighter.sheet.weapon, name=UNKNOWN)
        return replace(fighter, sheet=replace(fighter.sheet, weapon=weapon))

    fighters = tuple(map(armed, battle.fighters))
    return replace(battle, fighters=fighters, scene=replace(battle.scene, title=UNKNOWN))


def _wounds(event: Event) -> tuple[Wound, ...]:
    if isinstance(event, Shot | Melee):
        return (event.wound,) if event.wound else ()
    return event.wounds if isinstance(event, Grenade) else ()


def _rolls(event: Event) -> tuple[Roll, ...]:
    if isinstance(event, Melee):
        return event.attacker, event.defender
    return (event.roll,) if isinstance(event, Shot | Grenade) else ()
