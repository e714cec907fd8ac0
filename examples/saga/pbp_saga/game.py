"""A race: each turn a player walks two steps, or runs as far as a die says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from pbp.dice.rolls import Dice
from pbp.errors import PbpError
from pbp.games.protocol import Actor, Facts, Game, Player, Replay, Setup, Story
from pbp.language.people import Person
from pbp.language.reading import Cast, Problem, Reading

GOAL = 10
ORDERS = ("walk", "run")


@dataclass(frozen=True)
class Race:
    steps: dict[str, int]


@dataclass(frozen=True)
class Moved:
    who: str
    steps: int
    kind: str = "moved"


class Saga(Game[Race, str]):
    name = "saga"
    rules_version = 1
    state_type = Race

    def sample(self, language: str) -> Setup:
        return Setup(tuple(Player(Person(name, name)) for name in ("Ada", "Ben")), {}, language)

    def start(self, setup: Setup) -> Race:
        return self.amend(Race({}), setup, setup)

    def amend(self, state: Race, before: Setup, after: Setup) -> Race:
        handles = (player.person.handle for player in after.players)
        return Race({who: state.steps.get(who, 0) for who in handles})

    def actors(self, state: Race) -> Sequence[Actor]:
        return [Actor(who) for who in state.steps]

    def read_order(self, state: Race, cast: Cast, who: str, text: str) -> Reading:
        words = re.findall(r"\w+", text.lower())
        named = tuple(order for order in ORDERS if order in words)
        if len(named) > 1:
            return Reading("unclear", problems=(Problem("both", readings=named),))
        # Among other words, as in "I will not run", an order is only likely, and a person must see it.
        return Reading("ok", named[0], sure=len(words) == 1) if named else Reading("none")

    def parse_order(self, state: Race, who: str, canonical: str) -> str:
        if canonical not in ORDERS:
            raise PbpError('An order is "walk" or "run".')
        return canonical

    def resolve(self, state: Race, orders: Mapping[str, str], dice: Dice) -> tuple[Race, Sequence[Moved]]:
        moves = {who: dice.roll(f"{who} run", 6) if order == "run" else 2 for who, order in orders.items()}
        after = Race({who: steps + moves.get(who, 0) for who, steps in state.steps.items()})
        return after, [Moved(who, steps) for who, steps in moves.items()]

    def is_over(self, state: Race) -> bool:
        return max(state.steps.values()) >= GOAL

    def publish(self, state: Race) -> Facts:
        return {who: str(steps) for who, steps in state.steps.items()}

    def replay(self, before: Facts, orders: Mapping[str, str], dice: Dice, claimed: Facts) -> Replay:
        state = Race({who: int(steps) for who, steps in before.items()})
        after, events = self.resolve(state, orders, dice)
        return Replay(self.publish(after), story=Story(state, after, events))

    def demo_orders(self, state: Race, whim: Random) -> Mapping[str, str]:
        return {who: whim.choice(ORDERS) for who in state.steps}
