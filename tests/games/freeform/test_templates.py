from dataclasses import replace

import pytest

from pbp.dice.requests import find_requests
from pbp.games.freeform import GAME
from pbp.language.text import live_words
from pbp.render.dialects import dialect
from pbp.render.writer import Writer

pytestmark = pytest.mark.parametrize("language", ["en", "ru"])


def table(language):
    setup = GAME.sample(language)
    people = [player.person for player in setup.players]
    return GAME.start(setup), Writer(language, game="freeform", people=people)


def test_each_demo_post_asks_for_dice_that_roll(language):
    state, writer = table(language)
    rolls = []
    for played in range(state.turns):
        for seat in state.seats:
            context = {"state": replace(state, played=played), "who": seat.who, "order": "post", "variant": 0}
            requests = find_requests(live_words(writer.plain("freeform/demo_post.j2", **context)))
            assert requests and not any(request.refusal for request in requests)
            rolls += [request.expression for request in requests]
    assert len(set(rolls)) == 10


def test_the_help_s_examples_roll_but_not_from_the_help(language):
    state, writer = table(language)
    examples = find_requests(writer.plain("freeform/help.j2", state=state))
    assert [request.expression for request in examples] == ["1d20+5", "4d6kh3", "2d6+1 >= 8"]
    (post,) = writer.post("freeform/help.j2", dialect("bbcode"), 5000, lambda *_: "end", state=state)
    assert not find_requests(live_words(post))


def test_an_order_is_a_one_line_excerpt_of_a_public_post(language):
    state, writer = table(language)

    def line(words):
        return writer.plain(
            "freeform/order.j2", state=state, who=state.seats[0].who, order="post", words=words
        )

    assert line("I wait.\n\n[roll]d6[/roll]")[1:-1] == "I wait. d6"
    assert len(line("word\n" * 500)) < 90 and "…" in line("word\n" * 500)
    assert line("") == {"en": "posted", "ru": "пост получен"}[language]


def test_the_position_tells_of_absences_and_the_end(language):
    before, writer = table(language)
    first, *_, last = (seat.who for seat in before.seats)
    state, events = GAME.resolve(replace(before, played=2), {first: "post"}, None)
    context = {"before": before, "state": state, "board": None}
    absences, ending = writer.plain("freeform/position.j2", **context).splitlines()
    assert last in absences and first not in absences
    assert {"en": "over", "ru": "окончена"}[language] in ending
    assert last in writer.plain("freeform/intro.j2", **context)
    assert writer.plain("freeform/title.j2", state=state, turn=3).endswith(" 3")
    assert writer.plain("freeform/events.j2", events=events, **context) == ""
