"""How an order sits with the position, supposing that everyone else stays where they are."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache

from pbp.dice.odds import sum_chance
from pbp.games.protocol import Advice
from pbp.games.war import tables
from pbp.games.war.attacks import handicaps, least_hit, melee_terms, obstacle, target_terms
from pbp.games.war.events import Term
from pbp.games.war.fight import Fight
from pbp.games.war.movement import position_of
from pbp.games.war.orders import Heal, Move, Order
from pbp.games.war.round import take_positions
from pbp.games.war.state import Battle, Fighter
from pbp.language.reading import Problem

_LIKELY_HEALING = (5, 3, 10)
_MOST_READINGS = 5
_at_least = cache(sum_chance)


def advise(battle: Battle, who: str, order: Order) -> Advice:
    if battle.between_scenarios or battle.scene.ended:
        # No round is played, so nothing about an order can hold the turn up.
        return Advice()
    if not battle.fighter(who).up:
        return Advice(warnings=(Problem("out_of_the_fight"),))
    fight = Fight(battle, {who: order})
    take_positions(fight)
    fighter = fight.fighters[who]
    warnings = (*_attack_warnings(fight, fighter, order), *_other_warnings(fight, fighter, order))
    return Advice(warnings, tuple(_questions(battle, fighter, order)), _chance(fight, fighter, order))


def _chance(fight: Fight, fighter: Fighter, order: Order) -> Fraction | None:
    """Of hitting, of a grenade doing more than stun, or of winning the first exchange."""
    target = next((fight.fighters[who] for who in order.targets if fight.fighters[who].up), None)
    if not order.attack or not target or obstacle(fighter, order.attack):
        return None
    if order.attack == "grenade":
        return _at_least(1, 10, tables.FRAGMENT_FROM + fighter.stun)
    if order.attack == "shoot":
        needed = least_hit(fight.rules, _sum(target_terms(fight, fighter, target))) - _sum(handicaps(fighter))
        return _at_least(fighter.sheet.firearm, 10, min(needed, tables.CRIT_FROM[fighter.sheet.firearm]))
    if fight.distance(fighter.who, target.who) > tables.REACH:
        return None
    # A d10 taken away is spread like a d10 added, less 11.
    edge = _sum(melee_terms(fighter)) - _sum(melee_terms(target))
    return _at_least(2 * tables.MELEE_DICE, 10, 11 * tables.MELEE_DICE - edge + 1)


def _attack_warnings(fight: Fight, fighter: Fighter, order: Order) -> Iterator[Problem]:
    if order.attack and (hindrance := obstacle(fighter, order.attack)):
        yield Problem(hindrance)
        return
    for target in (fight.fighters[who] for who in order.targets):
        metres = fight.distance(fighter.who, target.who)
        details: dict[str, str | int] = {"target": target.who, "metres": metres}
        if not target.up:
            yield Problem("target_out", details=details)
            continue
        if target.side == fighter.side:
            yield Problem("friendly_fire", details=details)
        # A standing charge takes as many rounds as it needs, and that is no slip to warn of.
        if order.attack == "melee" and metres > tables.REACH and fighter.behaviour in (None, "gm"):
            yield Problem("out_of_reach", details=details)
        if order.attack == "shoot" and _engaged(fight, fighter, fighter):
            yield Problem("shot_from_melee", details=details)
        elif order.attack == "shoot" and _engaged(fight, target, fighter):
            yield Problem("shot_into_melee", details=details)


def _engaged(fight: Fight, fighter: Fighter, shooter: Fighter) -> bool:
    """B19: whether a foe other than the shooter is within reach."""
    foes = (foe.who for foe in fight.before.foes(fighter) if foe.who != shooter.who)
    return any(fight.distance(fighter.who, foe) <= tables.REACH for foe in foes)


def _other_warnings(fight: Fight, fighter: Fighter, order: Order) -> Iterator[Problem]:
    if order.typed_faces:
        yield Problem("typed_dice" if fight.rules.forum_dice else "typed_dice_ignored")
    if order.heal:
        patient = fight.fighters[order.heal.patient]
        metres = fight.distance(fighter.who, patient.who)
        if patient.dead:
            yield Problem("patient_dead", details={"target": patient.who})
        elif metres > tables.REACH:
            yield Problem("patient_far", details={"target": patient.who, "metres": metres})


def _questions(battle: Battle, fighter: Fighter, order: Order) -> Iterator[Problem]:
    move, care = order.move, order.heal
    if move and not move.way and order.attack != "melee":
        yield Problem("no_destination", readings=_likely_moves(battle, order, move))
    if move and move.goal != "" and position_of(battle, move.goal) is None:
        yield Problem("unknown_place", "", _likely_moves(battle, order, move), {"place": move.goal})
    if care and care.amount is None and not battle.named[care.patient].dead:
        yield healing_question(fighter.who, order, care)


def healing_question(who: str, order: Order, care: Heal) -> Problem:
    """B28: the GM says how much. An amount that the player proposed is offered first."""
    amounts = dict.fromkeys(amount for amount in (care.amount, *_LIKELY_HEALING) if amount)
    readings = tuple(str(order.swapped(care, replace(care, amount=amount))) for amount in amounts)
    return Problem(
        "heal_amount", readings=readings, details={"who": who, "target": care.patient}, for_gm=True
    )


def _likely_moves(battle: Battle, order: Order, move: Move) -> tuple[str, ...]:
    from difflib import get_close_matches

    places = [mark.name for mark in battle.scene.landmarks]
    alike = get_close_matches(str(move.goal), places, cutoff=0.6) if move.way else order.targets[:1]
    way = move.way or "to"
    likely = [Move(move.pace, way, goal) for goal in alike]
    likely += [Move(move.pace, "forward"), Move(move.pace, "away")]
    likely += [Move(move.pace, way, place) for place in places if place not in alike]
    return tuple(str(order.swapped(move, other)) for other in (*likely[: _MOST_READINGS - 1], None))


def _sum(terms: tuple[Term, ...]) -> int:
    return sum(term.value for term in terms)
