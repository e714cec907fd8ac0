"""Exact rates, found by playing the engine down every branch of its dice."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from pbp.dice.rolls import ListedDice
from pbp.games.war import GAME
from tests.games.war.playing import duel


class Branching:
    """Follows a given path of faces, then shows 1s and notes the sides of each die."""

    def __init__(self, path):
        self.path, self.sides, self.log = path, [], {}

    def roll(self, label, sides):
        self.sides.append(sides)
        return self.path[len(self.sides) - 1] if len(self.sides) <= len(self.path) else 1


def chance(state, order, happened, path=()):
    dice = Branching(path)
    after, _ = GAME.resolve(state, {"Ann": GAME.parse_order(state, "Ann", order)}, dice)
    if len(dice.sides) == len(path):
        return Fraction(happened(after.named["Orc"]))
    sides = dice.sides[len(path)]
    return sum(chance(state, order, happened, (*path, face)) for face in range(1, sides + 1)) / sides


def advised(state, order):
    return GAME.advise(state, "Ann", GAME.parse_order(state, "Ann", order)).chance


def shot_results(state, pool):
    """A shot depends on the sum alone, so one throw stands for all with the same sum."""
    throws = list(product(range(1, 11), repeat=pool))
    weights, examples = Counter(map(sum, throws)), {sum(faces): faces for faces in throws}
    orders, results = {"Ann": GAME.parse_order(state, "Ann", "shoot Orc")}, Counter()
    for total, faces in examples.items():
        _, events = GAME.resolve(state, orders, ListedDice({"Ann shot": faces, "Ann location Orc": [9]}))
        results[events[0].result] += Fraction(weights[total], len(throws))
    return results


def against(target_number, pool, **options):
    return duel({"firearm": pool, "stance": "prone"}, {"at": (target_number - 16) * 10}, **options)


@pytest.mark.parametrize(
    ("pool", "crit", "beats", "meets", "only_crits"),
    [(3, "0.01", 22.00, 28.30, 27), (4, "0.021", 59.95, 66.28, 33), (5, "0.02998", 85.76, 89.00, 39)],
)
def test_hit_and_crit_rates(pool, crit, beats, meets, only_crits):
    for rule, percent in (("beat", beats), ("meet", meets)):
        state = against(20, pool, hit=rule)
        results = shot_results(state, pool)
        assert results["crit"] == Fraction(crit)
        assert round(float(1 - results["miss"]) * 100, 2) == percent
        assert advised(state, "shoot Orc") == 1 - results["miss"]
    assert shot_results(against(only_crits - 1, pool), pool)["hit"] > 0
    assert shot_results(against(only_crits, pool), pool)["hit"] == 0


def test_a_bullet_that_hits_kills_13_times_in_55():
    assert chance(duel(), "shoot Orc", lambda orc: orc.dead, path=(8, 8, 8)) == Fraction(13, 55)


def test_a_grenade_kills_81_times_in_275():
    assert chance(duel(), "grenade Orc", lambda orc: orc.dead) == Fraction(81, 275)


def test_the_advised_chance_of_a_melee_counts_both_sheets():
    wins = sum(a + b + 8 > c + d + 3 for a, b, c, d in product(range(1, 11), repeat=4))
    assert advised(duel({"melee": 5, "weapon": "sword"}, {"melee": 3}), "melee Orc") == Fraction(wins, 10**4)


@pytest.mark.parametrize("stun", [0, 3, 5])
def test_the_advised_chance_of_a_grenade_is_that_of_harm(stun):
    state = GAME.change(duel(), "Ann", "stun", str(stun))
    assert advised(state, "grenade Orc") == chance(state, "grenade Orc", lambda orc: orc.hp < 20)
