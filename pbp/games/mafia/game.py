"""Mafia behind the `Game` protocol."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from pbp.dice.rolls import Dice
from pbp.errors import PbpError
from pbp.games.mafia import facts, orders, phases, reading, setup
from pbp.games.mafia.orders import EFFECTS, Order
from pbp.games.mafia.state import USE, Status, Town
from pbp.games.protocol import Actor, Advice, Facts, Field, Game, Player, Procedure, Replay, Setup, Story
from pbp.games.voting.ballots import EMPHASIS
from pbp.games.voting.majority import Count
from pbp.language.people import Person
from pbp.language.reading import Cast, Problem, Reading
from pbp.language.text import folded
from pbp.messages import _

_CASTS = {
    "en": "Marigold Bertram QuietHeron Ivo Tansy Rook Wilhelmina Osric Juniper",
    "ru": "Агата Богдан Варвара Глеб Дарья Ефим Зоя Игнат Клавдия",
}
_STATUSES: dict[str, Status] = {
    "alive": "alive",
    "в игре": "alive",
    "removed": "leaving",
    "удален": "leaving",
}
_ENDINGS = {"play on": False, "играть дальше": False, "call off": True, "прервать": True}


class Mafia(Game[Town, Order]):
    name = "mafia"
    rules_version = 1
    state_type = Town
    headline = ("phase",)
    keeps_secrets = True
    markup = EMPHASIS

    def sample(self, language: str) -> Setup:
        players = tuple(Player(Person(name, name)) for name in _CASTS.get(language, _CASTS["en"]).split())
        return Setup(players, {"setup": "blocked"}, language)

    def start(self, setup_: Setup) -> Town:
        return setup.start(setup_)

    def amend(self, state: Town, before: Setup, after: Setup) -> Town:
        return setup.amend(state, after)

    def option_fields(self) -> Sequence[Field]:
        return (
            Field("setup", "classic", choices=tuple(setup.built_in()["setups"])),
            Field("deck"),
            Field("deadline", "majority", choices=("majority", "plurality")),
            Field("count_every", "25", kind="number"),
        )

    def procedure(self, state: Town) -> Procedure:
        if state.phase == "day":
            return Procedure(hidden=False, interim_every=state.count_every)
        return Procedure(hidden=state.phase == "night", sealed=state.phase != "over")

    def actors(self, state: Town) -> Sequence[Actor]:
        return (
            []
            if state.phase == "over"
            else [Actor(who, expected=state.phase == "day") for who in state.living]
        )

    def read_order(self, state: Town, cast: Cast, who: str, text: str) -> Reading:
        return reading.read(state, cast, who, text)

    def parse_order(self, state: Town, who: str, canonical: str) -> Order:
        return orders.parse(state, who, canonical)

    def advise(self, state: Town, who: str, order: Order) -> Advice:
        if order.action != USE or order.effect:
            return Advice()
        readings = tuple(str(replace(order, effect=effect)) for effect in EFFECTS)
        details = {"role": state.role_of(who).name, "target": order.target}
        return Advice(questions=(Problem("host_resolves", readings=readings, details=details),))

    def is_decided(self, state: Town, orders: Mapping[str, Order]) -> bool:
        return state.phase == "day" and phases.votes(state, orders).majority is not None

    def interim(self, state: Town, orders: Mapping[str, Order]) -> Count:
        return phases.votes(state, orders)

    def resolve(self, state: Town, orders: Mapping[str, Order], dice: Dice) -> tuple[Town, Sequence[object]]:
        return phases.play(state, orders, dice)

    def is_over(self, state: Town) -> bool:
        return state.phase == "over"

    def fields(self, state: Town) -> Sequence[Field]:
        statuses = [
            Field("status", "alive" if seat.status == "alive" else "removed", seat.who, ("alive", "removed"))
            for seat in state.seats
            if seat.status in ("alive", "leaving")
        ]
        ending = Field(
            "ending", "call off" if state.called_off else "play on", choices=("play on", "call off")
        )
        return [*statuses, ending] if state.phase in ("day", "night") else []

    def change(self, state: Town, who: str, key: str, value: str) -> Town:
        word, offered = folded(value), (who, key) in [(field.who, field.key) for field in self.fields(state)]
        if not offered or word not in (_STATUSES if who else _ENDINGS):
            raise PbpError(
                _(
                    "Once the roles are dealt, you can set a living player's status to “removed”, "
                    "or the ending to “call off”."
                )
            )
        if not who:
            return replace(state, called_off=_ENDINGS[word])
        status = _STATUSES[word]
        return replace(
            state,
            seats=tuple(replace(seat, status=status) if seat.who == who else seat for seat in state.seats),
        )

    def publish(self, state: Town) -> Facts:
        return facts.publish(state)

    def secrets(self, state: Town) -> Facts:
        return facts.secrets(state)

    def replay(self, before: Facts, orders: Mapping[str, str], dice: Dice, claimed: Facts) -> Replay:
        town = facts.town_of(before, claimed)
        try:
            after, events = phases.play(
                town, {who: self.parse_order(town, who, one) for who, one in orders.items()}, dice
            )
        except KeyError as role:
            raise PbpError(_("A role is missing, or is not in the deck: {role}.", role=role)) from None
        return Replay(facts.publish(after), story=Story(town, after, events), secrets=facts.secrets(after))

    def practice(self, setup: Setup) -> Town:
        return replace(self.start(setup), phase="day")

    def demo_orders(self, state: Town, whim: Random) -> Mapping[str, Order]:
        living = whim.sample(state.living, len(state.living))
        if state.phase == "day":
            accused, rival = living[:2]
            voters = living[1 : 2 + len(living) // 2]
            return {accused: Order("vote", rival)} | {who: Order("vote", accused) for who in voters}
        acts = {}
        for who in living if state.phase == "night" else ():
            if actions := (role := state.role_of(who)).actions:
                targets = [
                    one
                    for one in living
                    if one != who and not role.team == state.role_of(one).team == "mafia"
                ]
                acts[who] = Order(whim.choice(actions), whim.choice(targets))
        return acts
