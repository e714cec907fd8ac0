"""Only the author's own live words count."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.language.text import live_words
from tests.language.tables import outcome, read_streetball

DEAD = [
    "[quote]{}[/quote]",
    '[QUOTE="Маша, post: 12"]{}[/QUOTE]',
    "[quote=Леня][quote=Маша]ага[/quote]{}[/quote]",
    "> {}",
    "[b]> {}[/b]",
    "[s]{}[/s]",
    "[strike]{}[/strike]",
    "~~{}~~",
    "<del>{}</del>",
    "[code]{}[/code]",
    "```\n{}\n```",
    "`{}`",
]
LIVE = [
    "[spoiler]{}[/spoiler]",
    "[spoiler=Мастеру]{}[/spoiler]",
    "[color=#ff0000]{}[/color]",
    "[b][i]{}[/i][/b]",
    "**{}**",
    "[center]{}[/center]",
    "[b]{}",
]


@pytest.mark.parametrize("wrapper", DEAD)
def test_quoted_struck_and_code_text_is_never_obeyed(wrapper):
    dead = wrapper.format("бегу на 9, подбор")
    is_quoted = "quote" in wrapper.lower() or "> " in wrapper
    assert outcome(read_streetball(dead)) == ("none" if is_quoted else "unclear")
    assert outcome(read_streetball(f"{dead}\nВеду на 6, пас Маше")) == "move 6, pass Маша"


def test_text_struck_letter_by_letter_is_never_obeyed():
    struck = "".join(letter + "\u0336" for letter in "бегу на 9")
    assert outcome(read_streetball(f"{struck} перехват")) == "intercept"


@pytest.mark.parametrize("wrapper", LIVE)
def test_spoilers_and_colours_count(wrapper):
    assert outcome(read_streetball(wrapper.format("бегу на 9, подбор"))) == "move 9, pickup"


@pytest.mark.parametrize(
    "text",
    ["[quote=Маша]бегу на 9", "[s]бегу на 9", "~~бегу на 9", "бегу на 9[/quote]", "[quote]Заявка: бегу на 9"],
)
def test_an_order_under_a_broken_tag_is_a_question(text):
    reading = read_streetball(text)
    assert [problem.code for problem in reading.problems] == ["broken_tag"]
    assert reading.problems[0].readings == ("move 9",)


def test_a_joined_emoji_stays_whole():
    assert live_words("ма\u200dма \U0001f469\u200d\U0001f4bb") == "мама \U0001f469\u200d\U0001f4bb"


def test_order_and_dice_tags_stay():
    text = "[order]move 4[/order] [roll=damage]1d6[/roll] [dice]2d6[/dice]"
    assert live_words(f"[b]{text}[/b]") == text


def test_tags_that_uncover_each_other_without_end_are_a_question():
    text = "[" * 20 + "[b][/b]" + "b][/b]" * 20 + "бегу на 9"
    assert outcome(read_streetball(text)) == "unclear"


PIECES = [
    "[b]",
    "[/b]",
    "[quote]",
    "[/quote]",
    "[s]",
    "[/s]",
    "[code]",
    "[/code]",
    "[order]",
    "[/order]",
    "[spoiler=a]",
]
PIECES += ["[/spoiler]", "[", "]", "b", "/", ">", "~~", "`", "```", "\n", " ", "да", "\u200b", "\u0336", "\r"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_it_is_idempotent(text):
    once = live_words(text)
    assert live_words(once) == once
