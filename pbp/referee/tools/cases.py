"""Rule cases: one round each, played through the real reader and engine with dice given in advance."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from pbp.dice.rolls import ListedDice
from pbp.errors import PbpError, suggest
from pbp.files import read_toml
from pbp.games.protocol import AnyGame
from pbp.games.registry import load_game
from pbp.language.people import Person
from pbp.language.reading import Cast
from pbp.language.text import bare, live_words
from pbp.messages import Joined, Wordable, _
from pbp.referee.setup.people import find_person
from pbp.referee.store.table import template_folders
from pbp.render.writer import Writer
from pbp.settings import Settings, checked


class _File(Settings):
    game: str
    case: Annotated[list[dict[str, Any]], Field(min_length=1)]


class _Case(Settings):
    name: str = ""
    rules: list[str] = Field(default_factory=list)
    orders: dict[str, str] = Field(default_factory=dict)
    dice: dict[str, list[int]] = Field(default_factory=dict)
    after: dict[str, Any] = Field(default_factory=dict)


@dataclass(frozen=True)
class Trial:
    name: Wordable | str
    after: Mapping[str, Any] | None
    working: str
    faults: list[Wordable]


def try_cases(path: Path, language: str | None) -> Iterator[Trial]:
    """With no language the working is left out."""
    file = checked(_File, read_toml(path), str(path))
    game = load_game(file.game)
    for number, written in enumerate(file.case, 1):
        table = {key.lower(): value for key, value in written.items()}
        # A slip in one of these keys is ours to name; every other key is the game's.
        own = [key for key in table if get_close_matches(key, _Case.model_fields, cutoff=0.8)]
        case = checked(
            _Case,
            {key: table.pop(key) for key in own},
            _("{path}, case {number}", path=path, number=number),
        )
        name = case.name or _("Case {number}", number=number)
        try:
            yield _play(game, name, case, game.case_state(table), language)
        except PbpError as error:
            yield Trial(name, None, "", [error])


def _play(game: AnyGame, name: Wordable | str, case: _Case, state: Any, language: str | None) -> Trial:
    known = {
        person.handle: person
        for person in (*(one.person for one in game.sample("ru").players), *game.extras(state))
    }
    people = [known.get(actor.who, Person(actor.who, actor.who)) for actor in game.actors(state)]
    everyone = list(
        {**{person.handle: person for person in game.extras(state)}, **{p.handle: p for p in people}}.values()
    )
    orders = {}
    for written, text in case.orders.items():
        who = find_person(written, everyone).handle
        reading = game.read_order(state, Cast(tuple(everyone)), who, live_words(text))
        if not reading.order:
            raise PbpError(
                _('The order of {who}, "{text}", is not clear. `pbp check` shows why.', who=who, text=text)
            )
        orders[who] = game.parse_order(state, who, reading.order)
    listed: dict[str, list[int]] = {}
    for label, faces in case.dice.items():
        # A label holds handles, which drop the punctuation of a name such as O'Neil.
        listed.setdefault(bare(label), []).extend(faces)
    dice = ListedDice(listed)
    after, events = game.resolve(state, orders, dice)
    outcome = game.case_outcome(after, events)
    faults: list[Wordable] = [
        _('The dice {faces} of "{label}" were not used.', faces=list(faces), label=label)
        for label, faces in dice.unused().items()
    ]
    faults += _differences(case.after, outcome, "after")
    working = ""
    if language:
        writer = Writer(language, game=game.name, people=everyone, folders=template_folders(game))
        lines = [f"{who}: {order}" for who, order in orders.items()]
        working = "\n".join(
            [*lines, writer.plain(f"{game.name}/events.j2", before=state, state=after, events=events)]
        )
    return Trial(name, outcome, working, faults)


def _differences(expected: Any, actual: Any, where: str) -> Iterator[Wordable]:
    """`expected` may leave fields out."""
    if isinstance(expected, Mapping) and isinstance(actual, Mapping):
        keys = {key.casefold(): key for key in actual}
        for key, value in expected.items():
            if key.casefold() in keys:
                yield from _differences(value, actual[keys[key.casefold()]], f"{where}.{key}")
            else:
                yield Joined(
                    (
                        _("{key} is expected, but the round gives none.", key=f"{where}.{key}"),
                        suggest(key, list(actual)),
                    )
                )
    elif _plain(expected) != _plain(actual):
        yield _(
            "{key} should be {expected}, but is {actual}.",
            key=where,
            expected=repr(expected),
            actual=repr(actual),
        )


def _plain(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else list(value) if isinstance(value, tuple) else value
