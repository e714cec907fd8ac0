"""Streetball behind the `Game` protocol. What needs pydantic or the dictionaries is imported on use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from pbp.board import Board, Mark, Piece
from pbp.dice.rolls import Dice
from pbp.errors import PbpError
from pbp.games.protocol import Actor, Advice, Facts, Field, Game, OptionForm, Player, Replay, Setup, Whims
from pbp.games.streetball import advice, bot, facts, orders, turn
from pbp.games.streetball.events import Event
from pbp.games.streetball.orders import Order, Play
from pbp.games.streetball.state import LEFT, RIGHT, Season
from pbp.games.streetball.story import story_of
from pbp.language.people import Person
from pbp.language.reading import Cast, Problem, Reading
from pbp.messages import _

_SAMPLE = (
    (Person("Ваня", "Ваня", "m", ("Vanya",)), {"agility": "d8"}),
    (Person("Маша", "Маша", "f", ("Masha",)), {"accuracy": "d8"}),
    (Person("Леня", "Леня", "m", ("Lenya",)), {"toughness": "d8"}),
    (Person("Петя", "Петя", "m", ("Petya",)), {"accuracy": "d8"}),
)


class Streetball(Game[Season, Order]):
    name = "streetball"
    rules_version = 1
    state_type = Season
    secret_orders = True
    headline = facts.HEADLINE

    def sample(self, language: str) -> Setup:
        players = []
        for person, sheet in _SAMPLE:
            if language != "ru":
                latin = person.aliases[0]
                person = Person(latin, latin, person.gender, (person.name,))
            players.append(Player(person, dict(sheet)))
        return Setup(tuple(players), language=language)

    def start(self, setup: Setup) -> Season:
        from pbp.games.streetball.setup import config

        return config.start(setup)

    def amend(self, state: Season, before: Setup, after: Setup) -> Season:
        from pbp.games.streetball.setup.amend import amend

        return amend(state, self.start(before), self.start(after))

    def sheet_fields(self, seat: int) -> Sequence[Field]:
        from pbp.games.streetball.setup.forms import SHEET_FORM

        return SHEET_FORM

    def option_fields(self) -> Sequence[Field]:
        from pbp.games.streetball.setup.forms import HOUSE_RULES

        return HOUSE_RULES

    def option_forms(self, language: str) -> Sequence[OptionForm]:
        from pbp.games.streetball.setup.forms import OPTION_FORMS

        return OPTION_FORMS

    def concepts(self) -> Sequence[str]:
        acts = ("move", "feint", "block", "steal", "pass", "throw", "shoot", "pickup", "intercept", "idle")
        return (*acts, "cell", "hoop", "ball", "teammate", "gesture")

    def actors(self, state: Season) -> Sequence[Actor]:
        match = state.match
        return [
            Actor(
                who,
                run_by="itself" if state.sheet(who).bot else "player",
                expected=match.phase != "raises" or bool(state.raises(who)),
            )
            for who in match.players
            if match.phase != "over"
        ]

    def read_order(self, state: Season, cast: Cast, who: str, text: str) -> Reading:
        from pbp.games.streetball.reading import Position, read

        players = state.match.players
        on_court = replace(cast, people=tuple(one for one in cast.people if one.handle in (*players, who)))
        if who not in players:
            return read(text, who, on_court, None)
        me = state.match.place(who)
        position = Position(me.cell, state.rules.hoop(me.side), state.rules.court)
        reading = read(text, who, on_court, state.match.teammate(who).who, position)
        if state.match.phase not in ("jump", "restart"):
            return reading
        problems = tuple(
            replace(problem, readings=tuple(self._as_placing(state, who, each) for each in problem.readings))
            for problem in reading.problems
        )
        order = reading.order and self._as_placing(state, who, reading.order)
        return replace(reading, order=order, problems=problems)

    def _as_placing(self, state: Season, who: str, canonical: str) -> str:
        """While players take their places, "I go to 3" can only mean that."""
        order = self.parse_order(state, who, canonical)
        if order.play is None or order.play != Play(order.play.move) or order.start is not None:
            return canonical
        if state.match.phase == "restart" and order.restart is None:
            return str(replace(order, play=None, restart=order.play.move))
        return str(replace(order, play=None, start=order.play.move))

    def parse_order(self, state: Season, who: str, canonical: str) -> Order:
        return orders.parse(canonical, [sheet.who for sheet in state.sheets])

    def combine(self, earlier: Order, later: Order) -> Order:
        return earlier.updated(later)

    def stands_alone(self, order: Order) -> bool:
        return replace(order, restart=None, carry=None) != orders.NO_ORDER

    def advise(self, state: Season, who: str, order: Order) -> Advice:
        return advice.advise(state, who, order)

    def advise_gm(self, state: Season, who: str, orders: Mapping[str, Order]) -> Advice:
        return advice.advise_gm(state, who, orders)

    def standing_orders(self, state: Season, whims: Whims) -> Mapping[str, Order]:
        return bot.orders(state, [sheet.who for sheet in state.sheets if sheet.bot], whims, bot.TO_WIN)

    def screen_request(self, state: Season, who: str, order: Order | None, expression: str) -> Problem | None:
        return Problem("gm_rolls", quote=expression)

    def resolve(
        self, state: Season, orders: Mapping[str, Order], dice: Dice
    ) -> tuple[Season, Sequence[Event]]:
        return turn.resolve(state, orders, dice)

    def is_over(self, state: Season) -> bool:
        return state.match.phase == "over"

    def board(self, state: Season) -> Board:
        match, rules = state.match, state.rules
        pieces = tuple(
            Piece(place.who, place.cell, place.side, badges=("ball",) * (place.who == match.holder))
            for place in match.places
        )
        hoops = (Mark(cell, "hoop", fixed=True) for cell in (1, rules.court))
        ball = () if match.loose is None else (Mark(match.loose, "ball"),)
        centre = sorted({rules.centre(LEFT), rules.centre(RIGHT) - 1})
        return Board("cells", 1, rules.court, pieces, (*hoops, *ball), tuple(centre))

    def fields(self, state: Season) -> Sequence[Field]:
        from pbp.games.streetball.setup import overrides

        return list(overrides.fields(state))

    def change(self, state: Season, who: str, key: str, value: str) -> Season:
        from pbp.games.streetball.setup import overrides

        return overrides.change(state, who, key, value)

    def publish(self, state: Season) -> Facts:
        return facts.publish(state)

    def replay(self, before: Facts, orders: Mapping[str, str], dice: Dice, claimed: Facts) -> Replay:
        state = facts.read(before)
        for who in orders:
            if who not in state.match.players:
                raise PbpError(_("The proof has an order for {who}, who is not on the court.", who=who))
        parsed = {who: self.parse_order(state, who, order) for who, order in orders.items()}
        after, events = turn.resolve(state, parsed, dice)
        return Replay(facts.publish(after), story=story_of(state, after, events))

    def names(self, state: Season) -> Mapping[str, str]:
        return {f"team {number}": team.name for number, team in enumerate(state.teams, 1)}

    def with_names(self, state: Season, names: Mapping[str, str]) -> Season:
        teams = (replace(team, name=names.get(f"team {n}", "")) for n, team in enumerate(state.teams, 1))
        return replace(state, teams=tuple(teams))

    def practice(self, setup: Setup) -> Season:
        """The second round, with everyone where the jump ball left them and the first player dribbling."""
        state = self.start(setup)
        match = state.match
        places = tuple(replace(place, restart=place.cell) for place in match.places)
        match = replace(match, places=places, phase="play", round=min(2, state.rules.rounds), stopped=False)
        return replace(state, match=replace(match, holder=match.players[0]))

    def demo_orders(self, state: Season, whim: Random) -> Mapping[str, Order]:
        return bot.orders(state, state.match.players, lambda _: whim, bot.FOR_SHOW)

    def case_state(self, case: Mapping[str, Any]) -> Season:
        from pbp.games.streetball.setup import cases

        return cases.case_state(case)

    def case_outcome(self, state: Season, events: Sequence[Event]) -> Mapping[str, Any]:
        from pbp.games.streetball.setup import cases

        return cases.case_outcome(state, events)
