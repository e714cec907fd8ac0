"""How a post would be read, with nothing recorded."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pbp.dice.requests import find_requests
from pbp.games.protocol import Advice, AnyGame
from pbp.games.registry import load_game, package_templates
from pbp.language.orders.formatting import Formatting
from pbp.language.reading import Cast, Problem, Reading
from pbp.language.text import live_words
from pbp.referee import store
from pbp.referee.orders.post_reading import read_words
from pbp.referee.proof.seeds import split_seed
from pbp.referee.setup.config import find_person


@dataclass(frozen=True)
class Check:
    reading: Reading
    problems: list[str]
    warnings: list[str]
    chance: Fraction | None
    requests: list[str]


def check_in_game(table: "store.Table", name: str, text: str, language: str = "en") -> Check:
    turn = table.turn
    word = table.writer(turn, language=language).problem
    return _check(table.game, turn.state, table.cast(turn), word, name, text, language, advised=True)


def check_with_demo_cast(game_name: str, name: str, text: str, language: str = "en") -> Check:
    game = load_game(game_name)
    setup = game.sample("ru")
    state = game.practice(setup)
    people = {
        person.handle: person for person in (*(one.person for one in setup.players), *game.extras(state))
    }

    def word(problem: Problem) -> str:
        from pbp.render.writer import Writer  # Most posts raise no problem, and Jinja is slow to load.

        return Writer(
            language, game=game.name, people=people.values(), folders=package_templates(game)
        ).problem(problem)

    return _check(game, state, Cast(tuple(people.values())), word, name, text, language, advised=False)


def _check(
    game: AnyGame,
    state: Any,
    cast: Cast,
    word: Callable[[Problem], str],
    name: str,
    text: str,
    language: str,
    *,
    advised: bool,
) -> Check:
    who, (_, words) = find_person(name, list(cast.people)).handle, split_seed(live_words(text, game.markup))
    reading = read_words(game, state, cast, who, words, Formatting.of(text))
    order = game.parse_order(state, who, reading.order) if reading.order and advised else None
    advice = Advice() if order is None else game.advise(state, who, order)
    requests = []
    for request in find_requests(words):
        declined = request.expression and game.screen_request(state, who, order, request.expression)
        remark = word(declined) if declined else request.why_refused(language)
        requests.append(f"{request.expression or request.written}{f' ({remark})' if remark else ''}")
    return Check(
        reading,
        [word(problem) for problem in reading.problems],
        [word(problem) for problem in (*advice.questions, *advice.warnings)],
        advice.chance,
        requests,
    )
