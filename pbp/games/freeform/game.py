"""The whole of freeform. docs/new-game.md walks through it as the model for a new game."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from pydantic import NonNegativeInt

from pbp.dice.rolls import Dice
from pbp.errors import PbpError, suggest
from pbp.games.protocol import Actor, Facts, Field, Game, Player, Replay, Setup
from pbp.language.people import Person
from pbp.language.reading import Cast, Reading
from pbp.messages import Audience
from pbp.settings import Settings, checked

POST = "post"
"""The only order: the player has written."""

_ANSWERS = {"yes": True, "да": True, "true": True, "no": False, "нет": False, "false": False}
_CASTS = {
    "en": (Person("Nora", "Nora", "f"), Person("Bram", "Bram", "m"), Person("Tilly", "Tilly", "f")),
    "ru": (Person("Нора", "Нора", "f"), Person("Борис", "Борис", "m"), Person("Тася", "Тася", "f")),
}


class Options(Settings):
    turns: NonNegativeInt = 0
    """The game ends after so many turns; with 0, only when the GM ends it."""


@dataclass(frozen=True)
class Seat:
    who: str
    missed: int = 0


@dataclass(frozen=True)
class Story:
    seats: tuple[Seat, ...]
    turns: int = 0
    played: int = 0
    ended: bool = False

    @property
    def over(self) -> bool:
        return self.ended or 0 < self.turns <= self.played


class Freeform(Game[Story, str]):
    name = "freeform"
    rules_version = 1
    state_type = Story
    headline = ("played",)

    def sample(self, language: str) -> Setup:
        return Setup(tuple(map(Player, _CASTS.get(language, _CASTS["en"]))), {"turns": 3}, language)

    def start(self, setup: Setup) -> Story:
        return Story(_seats(setup, ()), _turns(setup))

    def amend(self, state: Story, before: Setup, after: Setup) -> Story:
        turns = state.turns if _turns(before) == _turns(after) else _turns(after)
        return replace(state, seats=_seats(after, state.seats), turns=turns)

    def option_fields(self) -> Sequence[Field]:
        return (Field("turns", "0", kind="number"),)

    def actors(self, state: Story) -> Sequence[Actor]:
        return () if state.over else [Actor(seat.who) for seat in state.seats]

    def read_order(self, state: Story, cast: Cast, who: str, text: str) -> Reading:
        if not re.search(r"[^\W_]", text):
            return Reading("none")
        return Reading("ok", POST, spans=((0, len(text)),))

    def parse_order(self, state: Story, who: str, canonical: str) -> str:
        if canonical != POST:
            raise PbpError(
                f'The only order in a freeform game is "{POST}".',
                ru=f"В свободной игре есть только одна заявка: «{POST}».",
            )
        return POST

    def resolve(self, state: Story, orders: Mapping[str, str], dice: Dice) -> tuple[Story, Sequence[object]]:
        seats = tuple(replace(seat, missed=seat.missed + (seat.who not in orders)) for seat in state.seats)
        return replace(state, seats=seats, played=state.played + 1), ()

    def is_over(self, state: Story) -> bool:
        return state.over

    def fields(self, state: Story) -> Sequence[Field]:
        return (
            Field("ended", "yes" if state.ended else "no", choices=("no", "yes")),
            Field("turns", str(state.turns), kind="number"),
            *(Field("missed", str(seat.missed), seat.who, kind="number") for seat in state.seats),
        )

    def change(self, state: Story, who: str, key: str, value: str) -> Story:
        if (who, key) == ("", "ended"):
            return replace(state, ended=_answer(value))
        if (who, key) == ("", "turns"):
            return replace(state, turns=_count(value))
        if key == "missed" and any(seat.who == who for seat in state.seats):
            seats = tuple(Seat(who, _count(value)) if seat.who == who else seat for seat in state.seats)
            return replace(state, seats=seats)
        known = [f"{field.who} {field.key}".strip() for field in self.fields(state)]
        asked = f"{who} {key}".strip()
        raise PbpError(
            f'A freeform game has no field "{asked}". {suggest(asked, known)}',
            ru=f"В свободной игре нет поля «{asked}». {suggest(asked, known).worded(Audience('ru'))}",
        )

    def publish(self, state: Story) -> Facts:
        whole = {
            "played": str(state.played),
            "turns": str(state.turns),
            "ended": "yes" if state.ended else "no",
        }
        return whole | {f"missed {seat.who}": str(seat.missed) for seat in state.seats}

    def replay(self, before: Facts, orders: Mapping[str, str], dice: Dice, claimed: Facts) -> Replay:
        missed = {key.removeprefix("missed "): n for key, n in before.items() if key.startswith("missed ")}
        state = Story(
            tuple(Seat(who, _count(times)) for who, times in missed.items()),
            _count(before.get("turns", "")),
            _count(before.get("played", "")),
            _answer(before.get("ended", "")),
        )
        if strangers := orders.keys() - missed.keys():
            raise PbpError(f"{min(strangers)} has an order but is not in the game.")
        parsed = {who: self.parse_order(state, who, order) for who, order in orders.items()}
        return Replay(self.publish(self.resolve(state, parsed, dice)[0]))

    def demo_orders(self, state: Story, whim: Random) -> Mapping[str, str]:
        # The last player sits out the second turn, to show how an absence is reported.
        present = state.seats[:-1] if state.played == 1 else state.seats
        return {seat.who: POST for seat in present}


def _turns(setup: Setup) -> int:
    return checked(Options, setup.options, "config.toml [options]").turns


def _seats(setup: Setup, earlier: Sequence[Seat]) -> tuple[Seat, ...]:
    for player in setup.players:
        if player.sheet:
            raise PbpError(
                f"A freeform game has no character sheets. Remove the sheet of {player.person.name}.",
                ru=f"В свободной игре нет листов персонажей. Уберите лист: {player.person.name}.",
            )
    missed = {seat.who: seat.missed for seat in earlier}
    handles = [player.person.handle for player in setup.players if player.seated]
    return tuple(Seat(who, missed.get(who, 0)) for who in handles)


def _count(value: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", value.strip()):
        raise PbpError(
            f'"{value}" is not a number of turns. Give a whole number from 0 up.',
            ru=f"«{value}» — не число ходов. Укажите целое число от 0.",
        )
    return int(value)


def _answer(value: str) -> bool:
    answer = _ANSWERS.get(value.strip().lower())
    if answer is None:
        raise PbpError(
            f'"{value}" is not an answer. Give yes or no.', ru=f"«{value}» не подходит. Укажите да или нет."
        )
    return answer
