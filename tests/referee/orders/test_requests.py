"""A player's several posts in a turn, and the dice that they ask for."""

import pytest

from pbp.dice.requests import find_requests
from pbp.errors import PbpError
from pbp.referee.gm import rulings
from pbp.referee.orders.readings import Content
from pbp.referee.orders.reposts import merge_reposts
from pbp.referee.outbox import posting
from tests.pasting import in_round_one, paste, written

ATTACK = "I attack the orc. /roll 1d20+5"


@pytest.mark.parametrize(
    ("posts", "rolled"),
    [
        ([ATTACK] * 3, ["1d20+5"]),
        (["I attack teh orc. /roll 1d20+5", ATTACK], ["1d20+5"]),
        (["Бью орак. Кидаю к20", "Ой, опечатка. Бью орка. Кидаю к20"], ["1d20"]),
        ([ATTACK, "/roll d20 + 5"], ["1d20+5"]),
        ([f"{ATTACK} # atack", "No, the goblin! /roll 1d20+5 # attack"], ["1d20+5"]),
        ([f"{ATTACK}\n/roll d8", "I attack the orc. /roll 1d20+6"], ["1d20+6", "1d8"]),
        ([ATTACK, f"{ATTACK}\n/roll 1d20+5"], ["1d20+5", "1d20+5"]),
        (["/roll d6\n/roll d6"] * 2, ["1d6", "1d6"]),
        ([ATTACK, "And damage: /roll 1d8"], ["1d20+5", "1d8"]),
        ([ATTACK, "Then I search the room. /roll 1d20+5"], ["1d20+5", "1d20+5"]),
        ([ATTACK, "I attack the orc again. /roll 1d20+5"], ["1d20+5", "1d20+5"]),
        ([f"{ATTACK} # sword", f"{ATTACK} # dagger"], ["1d20+5", "1d20+5"]),
        ([f"{ATTACK} # attack A", f"{ATTACK} # attack B"], ["1d20+5", "1d20+5"]),
        (["I shoot orc 1. /roll d20", "I shoot orc 2. /roll d20"], ["1d20", "1d20"]),
        (["/roll 1d20+5", "/roll 1d20+3"], ["1d20+5", "1d20+3"]),
        (["/roll 1d2o", "/roll 1d20"], [None, "1d20"]),
    ],
)
def test_a_repost_is_one_roll_and_every_request_is_accounted_for(posts, rolled):
    contents = [Content(text=text, requests=find_requests(text)) for text in posts]
    standing, replaced = merge_reposts(contents)
    assert [request.expression for request in standing] == rolled
    assert len(standing) + len(replaced) == sum(len(content.requests) for content in contents)


@pytest.fixture
def story(tmp_path):
    return in_round_one(tmp_path, game="freeform")


def test_a_repost_accepted_after_the_roll_gets_the_same_dice_and_the_summary_says_so(story):
    paste(story, written(story, "ivan", ATTACK))
    story.act(rulings.close_now)
    dice = story.draft.block.dice
    paste(story, written(story, "ivan", ATTACK.replace("+5", "+6")))
    story.act(rulings.answer, "Ваня", accept=True, reason="a typo")
    assert (story.draft.block.requests, story.draft.block.dice) == ({"Ваня roll 1": "1d20+6"}, dice)
    assert "1d20+5: asked for again" in story.text


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "Posted: Ваня."), ("ru", "Написали: Ваня.")],
)
def test_the_summary_names_who_posted_and_repeats_no_post(tmp_path, language, line):
    club = in_round_one(tmp_path, game="freeform", language=language)
    paste(club, *(written(club, "ivan", text) for text in ("I sneak.", "OOC: away", "I sneak.")))
    paste(club, written(club, "ivan", "I steal the purse."), private=True)
    club.act(rulings.close_now)
    assert line in club.text and "sneak" not in club.text and "purse" not in club.text


def test_dice_in_the_gms_text_are_refused_with_a_way_that_works(story):
    text = "I climb. /roll 2d6 # climb"
    with pytest.raises(PbpError, match=r"not for an order that you enter.*import --as"):
        story.act(rulings.enter_order, "Ваня", text)
    assert not story.turn.rulings
    paste(story, text, author="Ваня")
    story.act(rulings.close_now)
    assert story.draft.block.requests == {"Ваня roll 1": "2d6"}
    story.act(posting.approve)
    with pytest.raises(PbpError, match="cannot add or change a roll"):
        story.act(rulings.correct, "Ваня", "I climb. /roll 3d6", "misread")
    with pytest.raises(PbpError, match='reads as "post"'):
        story.act(rulings.correct, "Ваня", "I swim.", "misread")


@pytest.mark.parametrize(("second", "rolls"), [("dagger", 2), ("sword", 1)])
def test_comments_tell_hidden_rolls_apart_and_stay_hidden(story, second, rolls):
    for weapon in ("sword", second):
        text = f"I sneak up behind the orc and strike at him. /roll 1d20+5 # {weapon}"
        paste(story, written(story, "ivan", text), private=True)
    story.act(rulings.close_now)
    assert len(story.draft.block.requests) == rolls
    assert "sword" not in story.text
    assert "dagger" not in story.text


def test_the_same_hidden_aside_does_not_make_two_open_rolls_one(story):
    for deed in ("I climb the wall.", "Then I pick the lock."):
        paste(story, written(story, "ivan", f"{deed} /roll d20\n[hide]I wink[/hide]"))
    story.act(rulings.close_now)
    assert len(story.draft.block.requests) == 2
