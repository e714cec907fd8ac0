"""A post's words as an order that this scene can take."""

from dataclasses import replace

from pbp.errors import PbpError
from pbp.games.war.advice import healing_question
from pbp.games.war.orders import Attack, Order, TypedDice, parse_order, parse_parts, rival_parts
from pbp.games.war.player_dice import with_typed_dice
from pbp.games.war.reading import Position, read
from pbp.games.war.setup.arsenal import built_in
from pbp.games.war.state import Battle, Fighter
from pbp.language.reading import Cast, Problem, Reading


def read_order(battle: Battle, cast: Cast, who: str, text: str) -> Reading:
    if battle.between_scenarios:
        return Reading("none")
    fighter = battle.fighter(who)
    people = {person.handle: person for person in (*battle.extras, *cast.people)}
    arsenal = built_in(battle.language) + battle.own_arsenal
    reading = read(
        text,
        who,
        replace(cast, people=tuple(person for person in people.values() if person.handle in battle.named)),
        foes=frozenset(other.who for other in battle.fighters if other.side != fighter.side),
        landmarks=tuple(mark.name for mark in battle.scene.landmarks),
        weapons={name: entry.kind for entry in arsenal.weapons for name in entry.names.all},
        position=Position(fighter.at, _way_forward(battle, fighter)),
    )
    if reading.order is None:
        return reading
    try:
        order = parse_order(battle, who, reading.order)
    except PbpError:
        return replace(
            reading, status="unclear", order=None, problems=(_refusal(battle, who, reading.order),)
        )
    if order.heal and order.heal.amount is not None and fighter.behaviour is None:
        # B28: a player's own amount is only a proposal. The GM enters one in the exact syntax.
        question = healing_question(who, order, order.heal)
        return replace(reading, status="unclear", order=None, problems=(question,))
    if battle.rules.forum_dice and not order.every(TypedDice):
        order = with_typed_dice(fighter, order, text)
    return replace(reading, order=str(order))


def _way_forward(battle: Battle, fighter: Fighter) -> int:
    """Toward the nearest foe; face to face, each side keeps its own direction."""
    gap = next((foe.at - fighter.at for foe in battle.nearest_foes(fighter)), 0)
    return 1 if gap > 0 or (gap == 0 and fighter.side == "players") else -1


def _refusal(battle: Battle, who: str, canonical: str) -> Problem:
    try:
        order = parse_parts(battle, canonical)
    except PbpError:
        return Problem("impossible_order")
    rivals = rival_parts(order)
    choices = (
        Order(tuple(part for part in order.parts if part == kept or part not in rivals)) for kept in rivals
    )
    sound = [
        str(choice)
        for choice in choices
        if not rival_parts(choice) and all(attack.target != who for attack in choice.every(Attack))
    ]
    return Problem("too_much" if rivals else "impossible_order", readings=tuple(sound))
