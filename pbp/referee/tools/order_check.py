"""How a post would be read, with nothing recorded."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

from pbp.dice.requests import find_requests
from pbp.errors import PbpError
from pbp.forum.posts import Post
from pbp.games.protocol import Advice, AnyGame
from pbp.games.registry import load_game, package_templates
from pbp.language.orders.formatting import Formatting
from pbp.language.reading import Cast, Reading
from pbp.language.text import live_words
from pbp.referee import store
from pbp.referee.orders.post_reading import read_words
from pbp.referee.proof.seeds import split_seed
from pbp.referee.setup.people import find_person

if TYPE_CHECKING:
    from pbp.render.writer import Writer


@dataclass(frozen=True)
class Check:
    reading: Reading
    problems: list[str]
    warnings: list[str]
    chance: Fraction | None
    requests: list[str]
    in_words: Callable[[str], str]
    """Words a canonical order."""
    misplaced: bool
    """It is in the open, where this game takes no orders."""


def check_in_game(table: "store.Table", name: str, text: str, language: str = "en") -> Check:
    """As a post in the thread, or as a private one if that is how orders come."""
    turn, post = table.turn, None
    if table.via == "gm-text" and text.strip():
        from pbp.forum.paste import read_saved, write_post

        pasted = write_post(table.config.forum.gm, table.now(), text).encode()
        post = read_saved(pasted, "post", None, table.hints).posts[0]
    writer = cache(lambda: table.writer(turn, language=language))
    return _check(
        table.game, turn.state, table.cast(turn), writer, name, text, language, advised=True, split=post
    )


def check_with_demo_cast(game_name: str, name: str, text: str, language: str = "en") -> Check:
    game = load_game(game_name)
    setup = game.sample("ru")
    state = game.practice(setup)
    people = {
        person.handle: person for person in (*(one.person for one in setup.players), *game.extras(state))
    }

    @cache
    def writer() -> "Writer":
        from pbp.render.writer import Writer  # Most posts raise no problem, and Jinja is slow to load.

        return Writer(language, game=game.name, people=people.values(), folders=package_templates(game))

    return _check(game, state, Cast(tuple(people.values())), writer, name, text, language, advised=False)


def _check(
    game: AnyGame,
    state: Any,
    cast: Cast,
    writer: Callable[[], "Writer"],
    name: str,
    text: str,
    language: str,
    *,
    advised: bool,
    split: Post | None = None,
) -> Check:
    """`split` is the same text as a post with a part for the GM only, if the game takes its orders so."""

    def read(who: str, words: str, _post: Post | None = None) -> Reading:
        return read_words(game, state, cast, who, words, Formatting.of(text))

    def in_words(canonical: str) -> str:
        with suppress(PbpError):
            parsed = game.parse_order(state, who, canonical)
            return (
                writer().plain(f"{game.name}/order.j2", state=state, who=who, order=parsed, words="").strip()
            )
        return canonical

    who, (_, words) = find_person(name, list(cast.people)).handle, split_seed(live_words(text, game.markup))
    if split:
        from pbp.referee.orders.readings import read_parts  # It brings the store, which is slow to load.

        reading = read_parts(game, who, split, True, "gm-text", read)[0].reading
    else:
        reading = read(who, words)
    order = game.parse_order(state, who, reading.order) if reading.order and advised else None
    advice = Advice() if order is None else game.advise(state, who, order)
    requests = []
    for request in find_requests(words):
        declined = request.expression and game.screen_request(state, who, order, request.expression)
        remark = writer().problem(declined) if declined else request.why_refused(language)
        requests.append(f"{request.expression or request.written}{f' ({remark})' if remark else ''}")
    return Check(
        reading,
        [writer().problem(problem) for problem in reading.problems],
        [writer().problem(problem) for problem in (*advice.questions, *advice.warnings)],
        advice.chance,
        requests,
        in_words,
        split is not None and not split.hidden.strip(),
    )
