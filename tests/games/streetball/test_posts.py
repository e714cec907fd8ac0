import re
import tomllib
from dataclasses import replace
from importlib.resources import files
from random import Random
from typing import get_args

import pytest

from pbp.dice.rolls import KeyedDice
from pbp.games.streetball import GAME
from pbp.games.streetball.events import Event
from pbp.language.reading import Cast
from pbp.language.text import live_words
from pbp.render.dialects import dialect
from pbp.render.writer import Writer
from tests.games.streetball.playing import league, play, position, turns

LANGUAGES = ("ru", "en")


def pages(game, language):
    writer = Writer(language, game="streetball", people=[player.person for player in game.players])
    return writer, lambda name, **context: writer.plain(f"streetball/{name}.j2", **context)


def demo(language, seed):
    state, whim = GAME.start(GAME.sample(language)), Random(seed)
    dice = KeyedDice(str(seed).encode())
    while not GAME.is_over(state):
        orders = GAME.demo_orders(state, whim)
        yield state, orders
        state, _ = GAME.resolve(state, orders, dice)


@pytest.mark.parametrize("language", LANGUAGES)
def test_whole_seasons_are_worded_with_every_die(language):
    kinds = set()
    for seed, game in enumerate((league(), league(restart="ask", missed_dunk="drop"), league(rounds=2))):
        writer, page = pages(game, language)
        assert "Ястребы [b]-- №1" in page("intro", state=GAME.start(game), board=GAME.board(GAME.start(game)))
        for before, orders, key, state, events in turns(game, seed, overrides=True):
            told = page("events", before=before, state=state, events=events)
            lines = [page("title", state=before, turn=1)]
            lines += [
                page("order", state=before, who=who, order=order, words="") for who, order in orders.items()
            ]
            assert all(line and "\n" not in line for line in lines)
            lines += [
                told,
                page("help", state=before),
                page("position", before=before, state=state, board=GAME.board(state)),
            ]
            for who, order in orders.items():
                lines += [writer.problem(warning) for warning in GAME.advise(before, who, order).warnings]
            assert not re.search(r"None|[{}]| [,.]|\.\.", "\n".join(lines))
            dice = KeyedDice(key)
            GAME.resolve(before, orders, dice)
            for thrown in dice.log.values():
                assert re.search(".*".join(str(face) for _, face in thrown), told, re.S)
            kinds |= {type(event) for event in events}
    assert kinds == set(get_args(Event))


def test_russian_names_decline_and_verbs_agree():
    before = position("Маша", (1, 3, 5, 6), options={"court": 7})
    state, events = play(
        before,
        {"Ваня": "move 6, intercept", "Маша": "pass Ваня", "Леня": "block 6"},
        {"Маша pass": [2, 1], "Ваня intercept": [5, 4]},
    )
    assert pages(GAME.sample("ru"), "ru")[1](
        "events", before=before, state=state, events=events
    ).splitlines() == [
        "Леня поставил блок на клетке 5 с отбором на клетке 6.",
        "Ваня перебежал с клетки 1 на 6.",
        "Маша отдала пас Ване на клетку 6 (Чёткость к6: 2, дикая кость: 1, итог 2 при сложности 7). "
        "Перелёт: мяч полетел на клетку 7.",
        "Ваня поймал мяч (Резкость к6: 5, дикая кость: 4, итог 5 при сложности 4).",
        "Леня отобрал мяч у Вани на клетке 6.",
    ]


def test_both_languages_word_every_problem_and_field():
    words = [
        tomllib.loads(files("pbp.templates").joinpath(f"{each}/streetball/words.toml").read_text("utf-8"))
        for each in LANGUAGES
    ]
    assert words[0]["problems"].keys() == words[1]["problems"].keys()
    fields = [*GAME.fields(GAME.practice(league())), *GAME.option_fields(), *GAME.sheet_fields(0)]
    assert all(field.key in each["labels"] for field in fields for each in words)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_demo_post_reads_back_as_its_order(language):
    game = GAME.sample(language)
    page, cast, whim = (
        pages(game, language)[1],
        Cast(tuple(player.person for player in game.players)),
        Random(0),
    )
    for seed in range(12):
        for state, orders in demo(language, seed):
            for who, order in orders.items():
                post = page("demo_post", state=state, who=who, order=order, variant=whim.randrange(60))
                assert GAME.read_order(state, cast, who, live_words(post)).order == str(order), post


def test_demo_matches_have_baskets():
    ends = [list(demo("ru", seed))[-1][0] for seed in range(40)]
    assert sum(sum(state.match.score) for state in ends) >= 50


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_example_in_the_help_is_a_clear_order(language):
    game = GAME.sample(language)
    writer, cast = pages(game, language)[0], Cast(tuple(player.person for player in game.players))
    who, teammate = (person.handle for person in cast.people[:2])
    phases = {state.match.phase: state for state, *_ in turns(replace(game, options={"restart": "ask"}), 0)}
    assert len(phases) == 4
    for state in phases.values():
        (post,) = writer.post("streetball/help.j2", dialect("bbcode"), 9999, lambda *_: "", state=state)
        lines = "".join(re.findall(r"\[code\](.*?)\[/code\]", post, re.S)).splitlines()
        assert lines
        for line in filter(None, lines):
            example = re.sub(r"NAME|ИМЯ", teammate, line.split("  ")[0].split(": ")[-1]).replace(" N", " 3")
            assert GAME.read_order(state, cast, who, example).status == "ok", example
