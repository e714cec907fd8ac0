"""Freeform, as the referee sees it. docs/new-game.md walks through it as the model for a new game."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from pbp.dice.rolls import Dice
from pbp.errors import PbpError
from pbp.games import protocol
from pbp.games.freeform import config, demo, facts, overrides, tracker
from pbp.games.freeform.orders import POST, changes_in, read_order
from pbp.games.freeform.sheets import applied, is_public
from pbp.games.freeform.state import Story
from pbp.games.protocol import Actor, Facts, Field, Game, Replay, Setup
from pbp.language.people import Person
from pbp.language.reading import Cast, Reading
from pbp.messages import _


class Freeform(Game[Story, str]):
    name = "freeform"
    rules_version = 1
    state_type = Story
    headline = ("played",)
    told_in_prose = True

    def sample(self, language: str) -> Setup:
        return demo.sample(language)

    def start(self, setup: Setup) -> Story:
        return config.start(setup)

    def amend(self, state: Story, before: Setup, after: Setup) -> Story:
        return config.amend(state, before, after)

    def option_fields(self) -> Sequence[Field]:
        return config.OPTION_FIELDS

    def actors(self, state: Story) -> Sequence[Actor]:
        return () if state.over else _actors(state)

    def extras(self, state: Story) -> Sequence[Person]:
        return [Person(one.who, one.who) for one in state.monsters]

    def read_order(self, state: Story, cast: Cast, who: str, text: str) -> Reading:
        if not re.search(r"[^\W_]", text):
            return Reading("none")
        return Reading("ok", read_order(state, text), spans=((0, len(text)),))

    def parse_order(self, state: Story, who: str, canonical: str) -> str:
        changes_in(canonical)
        return canonical

    def public_order(self, state: Story, who: str, canonical: str) -> str:
        return ", ".join([POST, *(str(one) for one in changes_in(canonical) if is_public(state, who, one))])

    def combine(self, earlier: str, later: str) -> str:
        return earlier + later.removeprefix(POST)

    def named_rolls(self, state: Story, who: str, order: str | None) -> Mapping[str, str]:
        for change in changes_in(order or POST):
            if change.kind == "name":
                state = applied(state, who, change)
        return state.character(who).names if any(one.who == who for one in state.everyone) else {}

    def resolve(self, state: Story, orders: Mapping[str, str], dice: Dice) -> tuple[Story, Sequence[object]]:
        for actor in _actors(state):
            if actor.who in orders:
                for change in changes_in(orders[actor.who]):
                    state = applied(state, actor.who, change)
            elif actor.expected:
                seat = state.character(actor.who)
                state = state.with_character(replace(seat, missed=seat.missed + 1))
        state = tracker.next_move(tracker.roll_initiative(tracker.end_move(state), dice))
        return replace(state, played=state.played + 1, changes=()), state.changes

    def is_over(self, state: Story) -> bool:
        return state.over

    def fields(self, state: Story) -> Sequence[Field]:
        return list(overrides.fields(state))

    def change(self, state: Story, who: str, key: str, value: str) -> Story:
        return overrides.change(state, who, key, value)

    def publish(self, state: Story) -> Facts:
        return facts.publish(state)

    def replay(self, before: Facts, orders: Mapping[str, str], dice: Dice, claimed: Facts) -> Replay:
        state = facts.from_facts(before)
        if strangers := orders.keys() - {seat.who for seat in state.seats}:
            raise PbpError(_("{who} has an order but is not in the game.", who=min(strangers)))
        after, events = self.resolve(state, orders, dice)
        return Replay(self.publish(after), story=protocol.Story(state, after, events))

    def demo_orders(self, state: Story, whim: Random) -> Mapping[str, str]:
        return {actor.who: POST for actor in self.actors(state) if actor.expected}

    def demo_changes(
        self, state: Story, language: str, totals: Mapping[str, Sequence[int]]
    ) -> Sequence[Field]:
        return list(demo.gm_changes(state, language, totals))


def _actors(state: Story) -> list[Actor]:
    return [Actor(seat.who, expected=state.up in ("", seat.who)) for seat in state.seats]
