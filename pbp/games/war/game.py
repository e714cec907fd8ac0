"""One Day of War behind the `Game` protocol. What needs pydantic or the dictionaries loads on first use."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Literal

from pbp.board import Board, Mark, Piece
from pbp.dice.rolls import Dice
from pbp.games.protocol import Actor, Advice, Facts, Field, Game, OptionForm, Replay, Setup, Whims
from pbp.games.war.behaviour import standing_orders
from pbp.games.war.events import Event
from pbp.games.war.facts import publish
from pbp.games.war.orders import Order, parse_order
from pbp.games.war.player_dice import screen_request
from pbp.games.war.state import Battle, Fighter
from pbp.games.war.turn import play_turn, replay
from pbp.language.people import Person
from pbp.language.reading import Cast, Problem, Reading


class War(Game[Battle, Order]):
    name = "war"
    rules_version = 1
    """It covers data/ too: `verify` rebuilds a campaign's next scenario from the starters."""
    state_type = Battle
    headline = ("round", "standing")

    def sample(self, language: str) -> Setup:
        from pbp.games.war.demo import sample

        return sample(language)

    def start(self, setup: Setup) -> Battle:
        from pbp.games.war.setup.scenes import start

        return start(setup)

    def amend(self, state: Battle, before: Setup, after: Setup) -> Battle:
        from pbp.games.war.setup.amend import amend

        return amend(state, before, after)

    def restarts(self, state: Battle, before: Setup, after: Setup) -> bool:
        from pbp.games.war.setup.amend import restarts

        return restarts(state, before, after)

    def sheet_fields(self, seat: int) -> Sequence[Field]:
        from pbp.games.war.setup.forms import SHEET_FORM

        return SHEET_FORM

    def option_fields(self) -> Sequence[Field]:
        from pbp.games.war.setup.forms import HOUSE_RULES

        return HOUSE_RULES

    def option_forms(self, language: str) -> Sequence[OptionForm]:
        from pbp.games.war.setup.forms import option_forms

        return option_forms(language)

    def concepts(self) -> Sequence[str]:
        acts = ("shoot", "melee", "throw", "heal", "reload", "cover", "standing", "sitting", "prone")
        return (*acts, "walk", "run", "retreat", "idle", "firearm", "blade", "grenade", "shelter", "gesture")

    def sheet_values(self, setup: Setup) -> Sequence[Mapping[str, str]]:
        from pbp.games.war.setup.forms import sheet_values

        return sheet_values(setup)

    def actors(self, state: Battle) -> Sequence[Actor]:
        fighting = state.outcome is None
        everyone = ("враги", "enemies") if state.language == "ru" else ("enemies", "враги")
        return [
            Actor(one.who, _run_by(one), fighting, one.groups + (everyone if one.side == "enemy" else ()))
            for one in state.fighters
            if one.up
        ]

    def extras(self, state: Battle) -> Sequence[Person]:
        return state.extras

    def read_order(self, state: Battle, cast: Cast, who: str, text: str) -> Reading:
        from pbp.games.war.posts import read_order

        return read_order(state, cast, who, text)

    def parse_order(self, state: Battle, who: str, canonical: str) -> Order:
        return parse_order(state, who, canonical)

    def advise(self, state: Battle, who: str, order: Order) -> Advice:
        from pbp.games.war.advice import advise

        return advise(state, who, order)

    def standing_orders(self, state: Battle, whims: Whims) -> Mapping[str, Order]:
        return standing_orders(state, whims)

    def screen_request(self, state: Battle, who: str, order: Order | None, expression: str) -> Problem | None:
        return screen_request(state, who, order, expression)

    def resolve(self, state: Battle, orders: Mapping[str, Order], dice: Dice) -> tuple[Battle, list[Event]]:
        return play_turn(state, orders, dice)

    def is_over(self, state: Battle) -> bool:
        return state.outcome is not None and state.next_scenario is None

    def board(self, state: Battle) -> Board:
        pieces = tuple(
            Piece(one.who, one.at, int(one.side == "enemy"), fallen=not one.up, badges=_badges(one))
            for one in state.fighters
        )
        marks = tuple(Mark(mark.at, "landmark", mark.name) for mark in state.scene.landmarks)
        places = [piece.at for piece in pieces] + [mark.at for mark in marks]
        return Board("metres", min(places), max(places), pieces, marks)

    def fields(self, state: Battle) -> Sequence[Field]:
        from pbp.games.war.setup.overrides import fields

        return fields(state)

    def change(self, state: Battle, who: str, key: str, value: str) -> Battle:
        from pbp.games.war.setup.overrides import change

        return change(state, who, key, value)

    def publish(self, state: Battle) -> Facts:
        return publish(state)

    def replay(self, before: Facts, orders: Mapping[str, str], dice: Dice, claimed: Facts) -> Replay:
        return replay(before, orders, dice, claimed)

    def demo_orders(self, state: Battle, whim: Random) -> Mapping[str, Order]:
        from pbp.games.war.demo import demo_orders

        return demo_orders(state, whim)

    def case_state(self, case: Mapping[str, Any]) -> Battle:
        from pbp.games.war.setup.cases import case_state

        return case_state(case)

    def case_outcome(self, state: Battle, events: Sequence[Event]) -> Mapping[str, Any]:
        from pbp.games.war.setup.cases import case_outcome

        return case_outcome(state, events)


def _run_by(fighter: Fighter) -> Literal["player", "gm", "itself"]:
    return "player" if fighter.behaviour is None else "gm" if fighter.behaviour == "gm" else "itself"


def _badges(fighter: Fighter) -> tuple[str, ...]:
    """Only what the thread knows: a wound shows by the damage seen where hit points are hidden."""
    wounded = fighter.hp < fighter.sheet.hp if fighter.hp_shown else fighter.damage
    badges = (wounded and "wounded", fighter.stun and "stunned", fighter.stance, fighter.cover and "cover")
    return tuple(str(badge) for badge in badges if badge and badge != "standing" and fighter.up)
