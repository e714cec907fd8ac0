"""Posts through the real reader."""

import re
from dataclasses import replace

import pytest

from pbp.games.war import GAME
from pbp.games.war.state import STARTERS
from pbp.language.reading import Cast
from pbp.language.text import live_words
from pbp.render.dialects import dialect
from tests.games.war.playing import table, turns, writer
from tests.games.war.test_cases import cases_in
from tests.shared import SHARED, needs_shared

SETUPS = [
    pytest.param(setup, id=f"{setup.options.get('scenario', 'sample')} {language}")
    for language in ("en", "ru")
    for setup in (GAME.sample(language), *(table(4, language, scenario=key) for key in STARTERS))
]


def read(setup, state, who, text):
    cast = Cast((*(player.person for player in setup.players), *GAME.extras(state)))
    return GAME.read_order(state, cast, who, live_words(text))


def posted(write, template, **context):
    return write.post(template, dialect("bbcode"), 10_000, lambda part, parts: "", **context)[0]


@pytest.mark.parametrize("setup", SETUPS)
def test_every_demo_post_reads_back_as_its_order(setup):
    state = GAME.start(setup)
    write, players = writer(setup, state), [player.person.handle for player in setup.players]
    given = {turn.orders[who]: who for turn in turns(state, 2) for who in players if who in turn.orders}
    for first, (order, who) in enumerate(given.items()):
        for variant in range(first * 4, first * 4 + 4):
            text = posted(write, "war/demo_post.j2", state=state, who=who, order=order, variant=variant)
            assert read(setup, state, who, text).order == str(order), text


@pytest.mark.parametrize("setup", SETUPS)
def test_every_example_in_the_help_is_an_order(setup):
    state = GAME.start(setup)
    text = posted(writer(setup, state), "war/help.j2", state=state)
    examples = re.search(r"\[code\](.*)\[/code\]", text, re.DOTALL)[1].strip().splitlines()
    for example in examples:
        order = read(setup, state, state.players[1].who, example).order
        assert order, example
        advice = GAME.advise(
            state, state.players[1].who, GAME.parse_order(state, state.players[1].who, order)
        )
        assert {question.code for question in advice.questions} <= {"heal_amount"}, example


@needs_shared
def test_the_orders_of_the_shared_cases_read_as_themselves():
    for case in cases_in(SHARED / "cases" / "war.toml"):
        state = GAME.case_state({"before": case["before"]})
        for who, order in case["orders"].items():
            assert GAME.read_order(state, Cast(()), who, order).order == order


@pytest.mark.parametrize(("allowed", "order"), [(True, "melee зомби, rolled 7+4"), (False, "melee зомби")])
def test_the_forum_s_dice_join_the_order(allowed, order):
    setup = GAME.sample("ru")
    setup = replace(setup, options={**setup.options, "forum_dice": allowed})
    text = "Рублю зомби саблей\nРезультаты бросков:\n1) 2D10 + 8: (7 + 4) + 8 = 19"
    assert read(setup, GAME.start(setup), "Пабло", text).order == order


def test_a_player_does_not_choose_how_much_they_heal():
    setup = GAME.sample("en")
    state = GAME.start(setup)
    reading = read(setup, state, "Monica", "heal Pablo by 20")
    assert (reading.status, reading.order) == ("unclear", None)
    assert reading.problems[0].readings[:2] == ("heal Pablo by 20", "heal Pablo by 5")
    assert read(setup, state, "German 1", "heal German 2 by 4").order == "heal German 2 by 4"


def test_two_actions_are_unclear():
    setup = GAME.sample("ru")
    reading = read(setup, GAME.start(setup), "Моника", "Стреляю в зомби и перевязываю Пабло")
    assert (reading.status, reading.order) == ("unclear", None)
    assert set(reading.problems[0].readings) == {"shoot зомби", "heal Пабло"}
