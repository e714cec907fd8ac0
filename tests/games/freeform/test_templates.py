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
    for fighting in (0, 1):
        for seat in state.seats:
            context = {
                "state": replace(state, round=fighting),
                "who": seat.who,
                "order": "post",
                "variant": 0,
            }
            requests = find_requests(live_words(writer.plain("freeform/demo_post.j2", **context)), seat.names)
            assert requests and not any(request.refusal for request in requests)
            rolls += [request.expression for request in requests]
    assert len(set(rolls)) == 7


def test_the_help_s_examples_roll_but_not_from_the_help(language):
    state, writer = table(language)
    examples = find_requests(writer.plain("freeform/help.j2", state=state), state.seats[0].names)
    assert [request.expression for request in examples[:3]] == ["1d20+5", "4d6kh3", "2d6+1 >= 8"]
    assert all(request.expression for request in examples)
    (post,) = writer.post("freeform/help.j2", dialect("bbcode"), 5000, lambda *_: "end", state=state)
    assert not find_requests(live_words(post))


def test_an_order_repeats_no_post_but_keeps_what_the_gm_typed(language):
    state, writer = table(language)

    def line(words, order="post", **flags):
        who = state.seats[0].who
        return writer.plain("freeform/order.j2", state=state, who=who, order=order, words=words, **flags)

    assert line("I wait.\n\nd6", listed=True, typed=True)[1:-1] == "I wait. d6"
    assert line("word\n" * 500, listed=True) == ""
    assert line("") == {"en": "posted", "ru": "пост получен"}[language]
    assert line("", "post, counter hp = -5").endswith("; hp -5")


def test_the_position_tells_of_absences_and_the_end(language):
    before, writer = table(language)
    first, *_, last = (seat.who for seat in before.seats)
    state, events = GAME.resolve(replace(before, played=6), {first: "post"}, None)
    context = {"before": before, "state": state, "board": None}
    *_, absences, ending = writer.plain("freeform/position.j2", **context).splitlines()
    assert last in absences and first not in absences
    assert {"en": "over", "ru": "окончена"}[language] in ending
    assert last in writer.plain("freeform/intro.j2", **context)
    assert writer.plain("freeform/title.j2", state=state, turn=3).endswith(" 3")
    assert writer.plain("freeform/events.j2", events=events, **context) == ""


def test_conditions_that_do_not_fit_a_phone_go_under_the_name(language):
    state, writer = table(language)
    who = state.seats[0].who
    state = GAME.change(state, who, "condition", "frightened 2, poisoned, on fire 3, grappled by the crab")
    rows = writer.plain("freeform/position.j2", before=state, state=state, board=None).splitlines()
    assert max(map(len, rows)) <= 44
    assert rows[1].startswith(who) and rows[2].startswith(" frightened (2), ")
