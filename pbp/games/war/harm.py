"""The end of a round: healing, damage, falling and stun."""

from collections import Counter
from dataclasses import replace

from pbp.games.war.events import Fell, Healed
from pbp.games.war.fight import Fight


def heal(fight: Fight) -> None:
    """B28: the GM enters the amount. It mends earlier wounds, so it comes before this round's."""
    for healer, order in fight.acting():
        if not (care := order.heal):
            continue
        patient = fight.fighters[care.patient]
        if patient.dead:
            fight.lapse(healer.who, patient.who, "patient_dead")
        elif care.amount is None:
            fight.lapse(healer.who, patient.who, "no_amount")
        else:
            fight.fighters[patient.who] = healed = patient.healed(care.amount)
            # Hidden hit points must not show, so there the damage that the thread has seen is the measure.
            restored = healed.hp - patient.hp if patient.hp_shown else patient.damage - healed.damage
            fight.events.append(Healed(healer.who, patient.who, restored))


def take_damage(fight: Fight) -> None:
    """W22, B26, B27. This round's stun replaces the last one's."""
    dealt: Counter[str] = Counter()
    for wound in fight.wounds:
        dealt[wound.victim] += wound.damage
    for who, fighter in fight.fighters.items():
        if not fighter.up:
            continue
        killed = who in fight.killed
        marked = replace(
            fighter,
            damage=fighter.damage + dealt[who],
            dead=killed,
            stun=fight.stuns.get(who, 0),
            modifier=fighter.modifier if fighter.modifier and fighter.modifier.lasting else None,
        )
        hurt = fight.fighters[who] = marked.with_hp(0 if killed else fighter.hp - dealt[who], fight.rules)
        if not hurt.up:
            fight.events.append(Fell(who, hurt.dead))
